//! Reads a user's PNG as a crest.

use std::io::{Cursor, Read};
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage};

const MAX_BYTES: u64 = 20_000_000;
/// In pixels.
const LONGEST_SIDE: u32 = 4096;
/// The side of a stored crest, in pixels. It is a little finer than a lantern's paper, and small enough for a scenario.
const SIDE: u32 = 384;

pub fn read_crest(path: &Path) -> Result<Vec<u8>, String> {
    read_crest_from(super::disk::open(path))
}

pub(crate) fn read_crest_from(opened: std::io::Result<impl Read>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    opened
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("it cannot be read: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than the {} MB allowed", MAX_BYTES / 1_000_000));
    }
    normalise_crest(&bytes)
}

/// Centres the picture on a white square, and encodes that afresh. This drops the metadata, which may name a path.
pub fn normalise_crest(png: &[u8]) -> Result<Vec<u8>, String> {
    let broken = |error: image::ImageError| format!("it is not a whole PNG image ({error})");
    let decoder = PngDecoder::new(Cursor::new(png)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("it is {width}x{height} pixels, and a side may have at most {LONGEST_SIDE}"));
    }
    let picture = DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8();
    // White is bare paper. Compositing comes before resizing, or the colour of clear pixels would bleed in.
    let on_white = DynamicImage::from(RgbImage::from_fn(width, height, |x, y| {
        let [colour @ .., opacity] = picture.get_pixel(x, y).0;
        colour.map(|channel| 255 - (u16::from(255 - channel) * u16::from(opacity) / 255) as u8).into()
    }));
    let fitted = on_white.resize(SIDE, SIDE, FilterType::Triangle).into_rgb8();
    let mut square = RgbImage::from_pixel(SIDE, SIDE, [255; 3].into());
    let [x, y] = [fitted.width(), fitted.height()].map(|side| i64::from((SIDE - side) / 2));
    imageops::replace(&mut square, &fitted, x, y);
    let mut bytes = Cursor::new(Vec::new());
    square.write_to(&mut bytes, ImageFormat::Png).map_err(broken)?;
    Ok(bytes.into_inner())
}
