//! Drawings that stand in for photos: a table and its seats, seen from above.

use std::io::Cursor;

use anyhow::Result;
use axum::http::Method;
use image::{ImageFormat, Rgb, RgbImage};
use sim::{Client, Created};

const WIDTH: i32 = 480;
const HEIGHT: i32 = 320;
const FLOOR: [Rgb<u8>; 2] = [Rgb([226, 208, 180]), Rgb([216, 196, 166])];
const WOOD: Rgb<u8> = Rgb([110, 72, 44]);
const SEAT: Rgb<u8> = Rgb([168, 92, 68]);

/// Uploads a drawing of this kind of space, and returns its id.
pub async fn upload(staff: &Client, kind: &str) -> Result<String> {
    let (top, half_width, half_depth) = match kind {
        "mahjong" => (Rgb([38, 122, 84]), 78, 78),
        "billiards" => (Rgb([30, 104, 150]), 170, 90),
        _ => (Rgb([184, 138, 92]), 130, 62),
    };
    let picture = RgbImage::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
        let (across, along) = ((x as i32 - WIDTH / 2).abs(), (y as i32 - HEIGHT / 2).abs());
        let is_seat_at = |seat_x: i32, seat_y: i32| (across - seat_x).pow(2) + (along - seat_y).pow(2) < 28 * 28;
        match (across - half_width).max(along - half_depth) {
            ..-10 => top,
            -10..0 => WOOD,
            _ if kind != "billiards" && (is_seat_at(half_width + 40, 0) || is_seat_at(0, half_depth + 40)) => SEAT,
            _ => FLOOR[y as usize / 32 % 2],
        }
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png)?;
    let reply = staff.send(Method::POST, "/api/v1/admin/uploads", &[], file.into_inner()).await?;
    Ok(serde_json::from_slice::<Created>(&reply.body)?.id)
}
