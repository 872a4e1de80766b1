//! Assembles Jᵀ M J: the mass matrix that the loads' masses give on a beam element's coordinates, or a modal pole's.

use super::place::{Extent, Loads, Places};
use crate::sim::math::banded::{BAND, Banded};
use crate::sim::math::lanes::{LANES, Lanes, Symmetric, Vectors, keep_loop_scalar};

/// How four places follow a run of `count` coordinates, which starts at each one's block.
#[derive(Clone, Debug, Default)]
pub struct Derivatives {
    pub count: usize,
    /// 3 if the first three slide the whole pole along x, y and z, and otherwise 0. Those are left out of
    /// `moves` and `turns`.
    pub slides: usize,
    /// Of the points.
    pub moves: [Vectors; BAND],
    /// Of the slopes, and later of the arms.
    pub turns: [Vectors; BAND],
}

impl Derivatives {
    #[inline(always)]
    pub(crate) fn carry_to_arms(&mut self, places: &Places) {
        for turn in &mut self.turns[self.slides..self.count] {
            keep_loop_scalar();
            *turn = places.on_arm(*turn);
        }
    }
}

/// A symmetric matrix in each lane, by columns, from the diagonal down.
#[derive(Clone, Debug, Default)]
pub struct Masses(pub [[Lanes; BAND]; BAND]);

impl Masses {
    /// Adds loads' masses to the sums, or replaces the sums by them if they are the `FIRST`.
    #[inline(always)]
    pub fn add<const FIRST: bool>(&mut self, derivatives: &Derivatives, loads: &Loads) {
        let (Derivatives { moves, turns, .. }, [mass, moment, inertia]) = (derivatives, &loads.mass);
        let (slides, count) = (derivatives.slides, derivatives.count.min(BAND));
        let add = |sum: &mut Lanes, term: Lanes| *sum = if FIRST { term } else { *sum + term };
        if slides > 0 {
            for (j, column) in Symmetric::columns(mass).into_iter().enumerate() {
                for (k, entry) in column.axes().into_iter().enumerate() {
                    add(&mut self.0[j][k], entry);
                }
            }
        }
        for j in slides..count {
            let mut force = mass.times(moves[j]);
            if loads.extent == Extent::AlongArms {
                force += moment.times(turns[j]);
                let leverage = moment.times(moves[j]) + inertia.times(turns[j]);
                for k in j..count {
                    keep_loop_scalar();
                    add(&mut self.0[j][k], moves[k].dot(force) + turns[k].dot(leverage));
                }
            } else {
                for (entry, moved) in self.0[j][j..count].iter_mut().zip(&moves[j..count]) {
                    keep_loop_scalar();
                    add(entry, moved.dot(force));
                }
            }
            if slides > 0 {
                let Vectors { x, y, z } = force;
                add(&mut self.0[0][j], x);
                add(&mut self.0[1][j], y);
                add(&mut self.0[2][j], z);
            }
        }
        if FIRST {
            for unused in count..BAND {
                self.0.iter_mut().for_each(|column| column[unused] = Lanes::default());
            }
        }
    }

    /// Adds each lane's to a matrix, at its block.
    #[inline(always)]
    pub(crate) fn spread(&self, blocks: [usize; LANES], matrix: &mut Banded) {
        if blocks == [blocks[0]; LANES] {
            return matrix.add(blocks[0], |column, row| self.0[column][row].sum());
        }
        for (lane, block) in blocks.into_iter().enumerate() {
            matrix.add(block, |column, row| self.0[column][row].0[lane]);
        }
    }
}
