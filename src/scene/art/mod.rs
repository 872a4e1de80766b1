//! Every texture, painted at start-up by a function from a point to a colour.
//!
//! Detail that a shader would compute for each pixel is computed here once, and its mip levels keep it from
//! shimmering in the distance. Colours are stored as the square root of linear light, which is close to sRGB.

mod brush;
mod clothes;
mod materials;
mod paper;

use glam::{Vec2, Vec4};
use rayon::prelude::*;

pub use clothes::{FAN_SPREAD, INDIGO, SKIN};
pub use materials::WINDOWS_PER_TILE;

const PATTERN_SIZE: [u32; 2] = [512, 512];
const PAPER_SIZE: [u32; 2] = [1024, 512];

/// The layers of [`patterns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    /// Cloud cover in the red channel. `sky.wgsl` knows its number.
    Cloud,
    Bamboo,
    Rope,
    Road,
    Windows,
    Tree,
    Coat,
    Headband,
    Face,
    Fan,
}

/// Gives the colour and opacity at a point of the unit square, with v up.
type Painter = fn(Vec2) -> Vec4;

/// In the order of [`Pattern`].
const PAINTERS: [Painter; 11] = [
    |_| Vec4::ONE,
    materials::cloud,
    materials::bamboo,
    materials::rope,
    materials::road,
    materials::windows,
    materials::tree,
    clothes::coat,
    clothes::headband,
    clothes::face,
    clothes::fan,
];

/// A texture of one or more layers, each followed by its mip levels.
#[derive(Clone, Debug)]
pub struct Painting {
    /// Powers of two.
    pub size: [u32; 2],
    pub layers: u32,
    pub texels: Vec<[u8; 4]>,
}

impl Painting {
    fn new(size: [u32; 2], painters: &[Painter]) -> Self {
        let texels = painters.par_iter().flat_map_iter(|&painter| paint_layer(size, painter)).collect();
        Self { size, layers: painters.len() as u32, texels }
    }

    pub fn levels(&self) -> u32 {
        level_count(self.size)
    }
}

pub fn patterns() -> Painting {
    Painting::new(PATTERN_SIZE, &PAINTERS)
}

/// How much of each colour a lantern's paper lets through.
pub fn lantern_paper() -> Painting {
    Painting::new(PAPER_SIZE, &[paper::paper])
}

fn level_count([width, height]: [u32; 2]) -> u32 {
    width.min(height).ilog2() + 1
}

fn paint_layer(size: [u32; 2], painter: Painter) -> Vec<[u8; 4]> {
    let [mut width, height] = size.map(|side| side as usize);
    let texel = Vec2::new(width as f32, height as f32).recip();
    let centre = |index: usize| (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) * texel;
    // Levels are averaged in linear light, or a distant lantern would be darker than a near one.
    let to_linear = |stored: Vec4| stored * stored.with_w(1.0);
    let mut level: Vec<Vec4> = (0..width * height).map(|index| to_linear(painter(centre(index)))).collect();
    let mut texels = Vec::new();
    for _ in 0..level_count(size) {
        texels.extend(level.iter().map(|&linear| store(linear)));
        level = halved(&level, width);
        width /= 2;
    }
    texels
}

fn store(linear: Vec4) -> [u8; 4] {
    [linear.x.sqrt(), linear.y.sqrt(), linear.z.sqrt(), linear.w].map(|part| (255.0 * part + 0.5) as u8)
}

fn halved(level: &[Vec4], width: usize) -> Vec<Vec4> {
    let row_pairs = level.chunks_exact(2 * width).map(|rows| rows.split_at(width));
    let blocks = row_pairs.flat_map(|(low, high)| low.chunks_exact(2).zip(high.chunks_exact(2)));
    blocks.map(|(low, high)| (low[0] + low[1] + high[0] + high[1]) / 4.0).collect()
}
