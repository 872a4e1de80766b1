//! The light of all the street's lanterns, baked each frame into a small top-down light map.
//!
//! Each pole adds a soft pool of light. A vertex then reads the whole street's light with one sample, instead of
//! summing hundreds of poles.

use glam::{Vec2, Vec3Swizzles};

use crate::scene::town::Town;
use crate::scene::{Environment, Scene};
use crate::sim::math::lanes::with_simd;

/// The number of cells across and along the street, and a cell's side, m. `MAPPED` in `common.wgsl` must match.
const CELLS: [usize; 2] = [20, 256];
const CELL: f32 = 4.0;
/// A pool's diameter, in cells.
const POOL: usize = 14;
/// A pool is half as bright this far from its middle, m.
const HALF_BRIGHT: f32 = 6.0;
/// The light's strength per square metre of glowing paper, and the equivalent area of a float's low lanterns, m².
const STRENGTH: f32 = 0.0095;
const FLOAT_PAPER: f32 = 7.0;

pub struct LightMap {
    /// The offset to the light along x and z, from −16 to 16 m, and the square root of its strength.
    pub texels: Vec<[u8; 4]>,
    sums: Vec<Row>,
}

/// The sums for one row of cells: the offsets weighted by strength, and the strength. They are separate arrays for
/// SIMD.
#[derive(Clone, Copy, Default)]
struct Row {
    across: [f32; CELLS[0]],
    along: [f32; CELLS[0]],
    strength: [f32; CELLS[0]],
}

impl Default for LightMap {
    fn default() -> Self {
        Self { texels: vec![[0; 4]; CELLS[0] * CELLS[1]], sums: vec![Row::default(); CELLS[1]] }
    }
}

impl LightMap {
    pub const SIZE: [u32; 2] = [CELLS[0] as u32, CELLS[1] as u32];

    pub fn fill(&mut self, scene: &Scene) {
        with_simd(
            #[inline(always)]
            || {
                self.add_pools(&scene.environment);
                self.store();
            },
        );
    }

    #[inline(always)]
    fn add_pools(&mut self, environment: &Environment) {
        self.sums.fill(Row::default());
        for pole in &environment.street.poles {
            let size = &environment.street.sizes[pole.size];
            let paper = (size.lantern_diameter * size.lantern_height) as f32 * pole.lanterns.len() as f32;
            self.add_pool(pole.spine[6].xz(), paper * pole.lit);
        }
        for float in environment.venue.iter().flat_map(|&venue| &Town::of(venue).floats) {
            self.add_pool(float.middle.xz(), FLOAT_PAPER);
        }
    }

    /// Adds one pool. Its falloff is separable in x and z, which is cheap and nearly round.
    #[inline(always)]
    fn add_pool(&mut self, middle: Vec2, paper: f32) {
        let [column, row] = [0, 1].map(|axis| middle[axis] / CELL + CELLS[axis] as f32 / 2.0 - 0.5);
        let first_row = (row + 1.0 - POOL as f32 / 2.0) as usize;
        let (across, shares) = falls::<{ CELLS[0] }>(column);
        let (along, row_shares) = falls::<POOL>(row - first_row as f32);
        for ((sums, along), row_share) in self.sums.iter_mut().skip(first_row).zip(along).zip(row_shares) {
            for cell in 0..CELLS[0] {
                let strength = shares[cell] * (STRENGTH * paper * row_share);
                sums.across[cell] += strength * across[cell];
                sums.along[cell] += strength * along;
                sums.strength[cell] += strength;
            }
        }
    }

    #[inline(always)]
    fn store(&mut self) {
        for (texels, sums) in self.texels.as_chunks_mut::<{ CELLS[0] }>().0.iter_mut().zip(&self.sums) {
            for (cell, texel) in texels.iter_mut().enumerate() {
                let strength = sums.strength[cell];
                let way = |sum: f32| byte(sum / (32.0 * strength + 1e-6) + 0.5);
                let parts = way(sums.across[cell]) | way(sums.along[cell]) << 8 | byte(strength.sqrt()) << 16;
                *texel = parts.to_le_bytes();
            }
        }
    }
}

/// For each cell of a line: its offset to a pool that is `place` cells from the first, m, and the pool's falloff
/// there.
#[inline(always)]
fn falls<const N: usize>(place: f32) -> ([f32; N], [f32; N]) {
    let (mut ways, mut shares) = ([0.0; N], [0.0; N]);
    for cell in 0..N {
        let way = (place - cell as f32) * CELL;
        let rim = (1.0 - way * way * (2.0 / (POOL as f32 * CELL)).powi(2)).max(0.0);
        (ways[cell], shares[cell]) = (way, rim / (1.0 + way * way * HALF_BRIGHT.powi(-2)));
    }
    (ways, shares)
}

/// Rounds a value in [0, 1] to a byte. Adding 2²³ leaves the result in the float's lowest bits. Unlike a cast, this
/// vectorises.
#[inline(always)]
fn byte(share: f32) -> u32 {
    (255.0 * share.clamp(0.0, 1.0) + 8_388_608.0).to_bits() & 0xff
}
