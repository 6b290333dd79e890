//! Turning whatever a phone sends into two plain JPEGs. Only pixels are carried over, so a position in EXIF is not.

use std::io::Cursor;

use anyhow::Context;
use base::{Result, refusals};
use image::codecs::jpeg::JpegEncoder;
use image::error::{LimitError, LimitErrorKind};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, Rgb, RgbImage};

/// The longer side, in pixels.
const LARGE_SIDE: u32 = 1600;
const SMALL_SIDE: u32 = 480;
const JPEG_QUALITY: u8 = 82;
const MOST_PIXELS: u64 = 65_000_000;
const MOST_DECODED_BYTES: u64 = 256 << 20;

refusals! {
    enum PictureRefusal {
        NotAnImage = (415, "not_an_image",
            "That is not a JPEG, PNG or WebP picture, or it is damaged.", "这不是 JPEG、PNG 或 WebP 图片，或者文件已损坏。"),
        TooManyPixels = (413, "too_large",
            "That picture has too many pixels. Take it again at a lower resolution.", "图片像素过高，请调低分辨率后重新拍摄。"),
    }
}

pub struct Scaled {
    pub width: u32,
    pub height: u32,
    pub large: Vec<u8>,
    pub small: Vec<u8>,
}

pub fn scale(file: &[u8]) -> Result<Scaled> {
    let (original, orientation) = decode(file).map_err(|error| match error {
        ImageError::Limits(_) => PictureRefusal::TooManyPixels,
        _ => PictureRefusal::NotAnImage,
    })?;
    let mut large = on_white(fit(original, LARGE_SIDE));
    large.apply_orientation(orientation);
    let (width, height) = (large.width(), large.height());
    Ok(Scaled { width, height, large: encode(&large)?, small: encode(&fit(large, SMALL_SIDE))? })
}

fn decode(file: &[u8]) -> ImageResult<(DynamicImage, Orientation)> {
    let (mut reader, mut limits) = (ImageReader::new(Cursor::new(file)).with_guessed_format()?, Limits::default());
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    // A small file can promise a huge picture, so its header is judged before any memory is taken.
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(ImageError::Limits(LimitError::from_kind(LimitErrorKind::DimensionError)));
    }
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

fn fit(picture: DynamicImage, side: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > side { picture.thumbnail(side, side) } else { picture }
}

/// JPEG has no transparency, and what lies under a transparent pixel is usually black.
fn on_white(picture: DynamicImage) -> DynamicImage {
    let source = picture.into_rgba8();
    let blended = RgbImage::from_fn(source.width(), source.height(), |x, y| {
        let [red, green, blue, alpha] = source.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|level| (255 - (255 - level) * alpha / 255) as u8))
    });
    blended.into()
}

fn encode(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)).context("encoding a photo")?;
    Ok(jpeg)
}

/// A JPEG with nothing in it, for trying a service.
pub fn blank() -> Result<Vec<u8>> {
    encode(&RgbImage::new(SMALL_SIDE, SMALL_SIDE).into())
}
