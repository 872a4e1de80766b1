//! The light of ten thousand lanterns, as a small picture of the street from above.
//!
//! Each pole adds a soft pool. A vertex then reads the whole street's light with one sample, where summing
//! the poles would take hundreds.

use glam::{Vec2, Vec3A, Vec3Swizzles, vec2};

use crate::scene::Setting;
use crate::scene::town::Town;

/// Cells across and along the street, and the side of one, m. `common.wgsl` knows what they span.
const CELLS: [usize; 2] = [20, 256];
const CELL: f32 = 4.0;
/// Cells across a pool.
const POOL: usize = 14;
/// A pool is half as bright this far from its middle, m.
const HALF_BRIGHT: f32 = 6.0;
/// The strength under a square metre of glowing paper. A float's is low down, and counts for this many.
const STRENGTH: f32 = 0.0095;
const FLOAT_PAPER: f32 = 7.0;

pub struct LightMap {
    /// The way to the light along x and z, from −16 to 16 m, and the square root of its strength.
    pub texels: Vec<[u8; 4]>,
    /// The same ways, weighted by the strength, and the strength.
    sums: Vec<Vec3A>,
}

impl Default for LightMap {
    fn default() -> Self {
        let cells = CELLS[0] * CELLS[1];
        Self { texels: vec![[0; 4]; cells], sums: vec![Vec3A::ZERO; cells] }
    }
}

impl LightMap {
    pub const SIZE: [u32; 2] = [CELLS[0] as u32, CELLS[1] as u32];

    pub fn fill(&mut self, setting: &Setting) {
        self.sums.fill(Vec3A::ZERO);
        for pole in &setting.street.poles {
            let size = &setting.street.sizes[pole.size];
            let paper = (size.lantern_diameter * size.lantern_height) as f32 * pole.lanterns.len() as f32;
            self.add_pool(pole.spine[6].xz(), paper * pole.lit);
        }
        for float in setting.venue.iter().flat_map(|&venue| &Town::of(venue).floats) {
            self.add_pool(float.middle.xz(), FLOAT_PAPER);
        }
        for (texel, sum) in self.texels.iter_mut().zip(&self.sums) {
            let way = sum.xy() / (32.0 * sum.z + 1e-6) + 0.5;
            *texel = [way.x, way.y, sum.z.sqrt(), 0.0].map(|part| (255.0 * part + 0.5) as u8);
        }
    }

    fn add_pool(&mut self, middle: Vec2, paper: f32) {
        let place = middle / CELL + vec2(CELLS[0] as f32, CELLS[1] as f32) / 2.0 - 0.5;
        // A pool is the product of its fall along each axis, which is cheap and near enough round.
        let [(first_column, columns), (first_row, rows)] = place.to_array().map(|place| {
            let first = (place + 1.0 - POOL as f32 / 2.0) as usize;
            let falls: [(f32, f32); POOL] = std::array::from_fn(|step| {
                let way = (place - (first + step) as f32) * CELL;
                let rim = (1.0 - (2.0 * way / (POOL as f32 * CELL)).powi(2)).max(0.0);
                (way, rim / (1.0 + (way / HALF_BRIGHT).powi(2)))
            });
            (first, falls)
        });
        let columns = columns.map(|(across, share)| (Vec3A::new(across, 0.0, 1.0), STRENGTH * paper * share));
        for (row, (along, fall)) in self.sums.chunks_exact_mut(CELLS[0]).skip(first_row).zip(rows) {
            for (sum, (way, share)) in row[first_column.min(CELLS[0])..].iter_mut().zip(&columns) {
                *sum += (way + Vec3A::Y * along) * (fall * share);
            }
        }
    }
}
