//! Signed distance functions of 2D shapes, negative inside, and the brush lettering.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use image::GrayImage;

/// The characters of `assets/lettering.png`, which has one square for each.
pub(super) const CHARACTERS: [char; 20] = [
    '七', '夕', '若', '竿', '燈', '祭', '豊', '穂', '稲', '米', '福', '寿', '光', '月', '風', '雲', '星',
    '花', '宝', '秋',
];

static LETTERING: LazyLock<GrayImage> = LazyLock::new(|| {
    let sheet = image::load_from_memory(include_bytes!("../../../assets/lettering.png"));
    sheet.map(|sheet| sheet.into_luma8()).unwrap_or_default()
});

pub(crate) const fn rgb(red: u8, green: u8, blue: u8) -> Vec3 {
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Converts a signed distance to coverage from 0 to 1, with an edge `blur` wide.
#[inline]
pub(crate) fn coverage(distance: f32, blur: f32) -> f32 {
    (0.5 - distance / blur).clamp(0.0, 1.0)
}

/// The coverage of a character at a point. The character fills the square from −½ to ½.
pub(crate) fn character(character: char, point: Vec2) -> f32 {
    if point.abs().max_element() >= 0.5 {
        return 0.0;
    }
    let Some(square) = CHARACTERS.iter().position(|&known| known == character) else { return 0.0 };
    let side = LETTERING.height() as f32;
    let (x, y) = ((square as f32 + 0.5 + point.x) * side - 0.5, (0.5 - point.y) * side - 0.5);
    image::imageops::interpolate_bilinear(&*LETTERING, x, y).map_or(0.0, |ink| f32::from(ink[0]) / 255.0)
}

/// An approximate distance to an ellipse, which is accurate near the edge.
#[inline]
pub(crate) fn ellipse(point: Vec2, half_axes: Vec2) -> f32 {
    let scaled = (point / half_axes).length().max(1e-6);
    (scaled - 1.0) * scaled / (point / (half_axes * half_axes)).length().max(1e-6)
}

#[inline]
pub(crate) fn rectangle(point: Vec2, half_size: Vec2) -> f32 {
    (point.abs() - half_size).max_element()
}

#[inline]
pub fn line(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    leaf(point, from, to, 0.0)
}

/// A stroke that swells from a point at each end to `half_width` in the middle: a leaf, a grain, an eye.
#[inline]
pub(crate) fn leaf(point: Vec2, from: Vec2, to: Vec2, half_width: f32) -> f32 {
    let span = to - from;
    let t = ((point - from).dot(span) / span.length_squared()).clamp(0.0, 1.0);
    point.distance(from + span * t) - half_width * 4.0 * t * (1.0 - t)
}

/// The offset from the nearest whole multiple of `period`.
#[inline]
pub fn repeat(value: f32, period: f32) -> f32 {
    // A cast replaces `floor`, which is a slow library call on baseline x86-64.
    value - period * ((value / period + 256.5) as i32 - 256) as f32
}

#[inline]
pub(crate) fn disc(point: Vec2, centre: Vec2, radius: f32) -> f32 {
    point.distance(centre) - radius
}

/// A band along the edge of a shape, given the distance from that shape.
#[inline]
pub(crate) fn outline(distance: f32, half_width: f32) -> f32 {
    distance.abs() - half_width
}

/// Folds the plane for dihedral symmetry: a shape along +y is mirrored, and repeated `count` times round the
/// origin.
pub(crate) fn folded(point: Vec2, count: u32) -> Vec2 {
    let angle = repeat(point.x.atan2(point.y), std::f32::consts::TAU / count as f32).abs();
    let (sin, cos) = angle.sin_cos();
    Vec2::new(sin, cos) * point.length()
}
