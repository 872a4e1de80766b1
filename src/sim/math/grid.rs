//! The broad phase: finds the pairs of near points at a cost in proportion to the number of points.
//!
//! Space is cut into cubes twice the search distance wide, kept in a hash table. All that is near a
//! point then lies in the two nearest cubes along each axis: eight in all.

use glam::{DVec3, IVec3};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Grid {
    /// For each bucket, the last point put in it.
    heads: Vec<u32>,
    entries: Vec<Entry>,
    pairs: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    position: DVec3,
    cell: IVec3,
    next_in_bucket: u32,
}

impl Grid {
    pub fn with_capacity(points: usize, pairs: usize) -> Self {
        Self {
            heads: vec![NONE; (4 * points).next_power_of_two()],
            entries: Vec::with_capacity(points),
            pairs: Vec::with_capacity(pairs),
        }
    }

    /// Every (earlier, later) pair of points that are nearer than `distance`.
    pub fn near_pairs(&mut self, points: impl Iterator<Item = DVec3>, distance: f64) -> &[(usize, usize)] {
        self.heads.fill(NONE);
        self.entries.clear();
        self.pairs.clear();
        for (index, position) in points.enumerate() {
            // The offset keeps the cast, which rounds toward zero, a floor. It is faster than `floor`.
            let scaled = position * (0.5 / distance) + DVec3::splat(1e9);
            let lowest = (scaled - 0.5).as_ivec3();
            for corner in 0..8 {
                let cell = lowest.wrapping_add(IVec3::new(corner & 1, (corner >> 1) & 1, corner >> 2));
                let mut other = self.heads[self.bucket(cell)];
                while let Some(entry) = self.entries.get(other as usize) {
                    if entry.cell == cell && entry.position.distance_squared(position) < distance * distance {
                        self.pairs.push((other as usize, index));
                    }
                    other = entry.next_in_bucket;
                }
            }
            let cell = scaled.as_ivec3();
            let bucket = self.bucket(cell);
            self.entries.push(Entry { position, cell, next_in_bucket: self.heads[bucket] });
            self.heads[bucket] = index as u32;
        }
        &self.pairs
    }

    fn bucket(&self, cell: IVec3) -> usize {
        let mixed = cell.wrapping_mul(IVec3::new(73_856_093, 19_349_663, 83_492_791));
        (mixed.x ^ mixed.y ^ mixed.z) as u32 as usize & (self.heads.len() - 1)
    }
}
