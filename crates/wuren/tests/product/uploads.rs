//! Photos: what is accepted, and what is kept of them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage};

use crate::support::*;

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const BLUE: Rgb<u8> = Rgb([0, 0, 255]);

/// Red on the left and blue on the right.
fn halves(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| if x < width / 2 { RED } else { BLUE })
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

async fn upload(sandbox: &Sandbox, file: Vec<u8>) -> Value {
    sandbox.owner.send_bytes("POST", "/admin/uploads", &[], file).await.1
}

async fn fetch(sandbox: &Sandbox, upload: &Value, query: &str) -> sim::Reply {
    sandbox.anyone.raw("GET", &format!("/api/v1/uploads/{}{query}", id(upload)), &[], Vec::new()).await.unwrap()
}

fn pixels(reply: &sim::Reply) -> RgbImage {
    image::load_from_memory_with_format(&reply.body, ImageFormat::Jpeg).unwrap().into_rgb8()
}

#[track_caller]
fn assert_near(actual: &Rgb<u8>, expected: Rgb<u8>) {
    assert!(actual.0.iter().zip(expected.0).all(|(level, expected)| level.abs_diff(expected) < 16), "{actual:?}");
}

#[test]
fn a_photo_is_scaled_down_and_outlives_a_restart() {
    scenario(async |sandbox| {
        let photo = upload(sandbox, saved(halves(3200, 100), ImageFormat::Png)).await;
        has(&photo, json!({"width": 1600, "height": 50}));
        sandbox.restart("").await;
        assert_eq!(pixels(&fetch(sandbox, &photo, "").await).dimensions(), (1600, 50));
        assert_eq!(pixels(&fetch(sandbox, &photo, "?size=small").await).dimensions(), (480, 15));
        assert_eq!(sandbox.anyone.status(&format!("/uploads/upl_{}", "0".repeat(32))).await, 404);
        assert_eq!(sandbox.anyone.status("/uploads/..%2Fsecret.key").await, 404);
    });
}

#[test]
fn a_photo_is_turned_upright_and_loses_its_metadata() {
    scenario(async |sandbox| {
        // One tag, which says "turn a quarter clockwise", and then something private.
        let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0my home address";
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(exif.into()).unwrap();
        halves(64, 32).write_with_encoder(encoder).unwrap();
        let tells_address = |file: &[u8]| String::from_utf8_lossy(file).contains("my home address");
        assert!(tells_address(&file));

        let reply = fetch(sandbox, &upload(sandbox, file).await, "").await;
        let upright = pixels(&reply);
        assert_eq!(upright.dimensions(), (32, 64));
        assert_near(upright.get_pixel(16, 8), RED);
        assert_near(upright.get_pixel(16, 56), BLUE);
        assert!(!tells_address(&reply.body));
    });
}

#[test]
fn what_is_transparent_becomes_white() {
    scenario(async |sandbox| {
        let photo = upload(sandbox, saved(RgbaImage::new(8, 8), ImageFormat::WebP)).await;
        assert_near(pixels(&fetch(sandbox, &photo, "").await).get_pixel(4, 4), Rgb([255; 3]));
    });
}

#[test]
fn only_whole_pictures_of_a_sane_size_are_taken() {
    scenario(async |sandbox| {
        let png = saved(halves(64, 64), ImageFormat::Png);
        let svg = b"<svg xmlns='http://www.w3.org/2000/svg'/>";
        for file in [&b""[..], svg, b"GIF89a\x01\0\x01\0", &png[..png.len() / 2]] {
            has(&upload(sandbox, file.into()).await, json!({"status": 415, "code": "not_an_image"}));
        }

        let mut boastful = saved(halves(8, 8), ImageFormat::Jpeg);
        let frame = boastful.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        boastful[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
        has(&upload(sandbox, boastful).await, json!({"status": 413, "code": "too_large"}));
        assert_eq!(sandbox.texts("select id from uploads").await, [""; 0]);
    });
}
