//! Forces and masses as they act on the coordinates of one element in each lane, or on a modal pole's.

use super::place::{Extent, Loads, Places};
use crate::sim::math::banded::{BAND, BLOCK, Banded};
use crate::sim::math::lanes::{LANES, Lanes, Symmetric, Vectors, one_round_at_a_time};

#[derive(Clone, Debug, Default)]
pub struct VirtualWork {
    pub force: [Lanes; BAND],
    /// By columns, from the diagonal down.
    pub mass: [[Lanes; BAND]; BAND],
}

impl VirtualWork {
    /// Adds loads to the sums, or replaces the sums by them if they are the `FIRST`.
    #[inline(always)]
    pub fn add<const FIRST: bool>(&mut self, places: &Places, loads: &Loads) {
        let (Places { moves, turns, .. }, [mass, moment, inertia]) = (places, &loads.mass);
        let (slides, count) = (places.slides, places.count.min(BAND));
        let add = |sum: &mut Lanes, term: Lanes| *sum = if FIRST { term } else { *sum + term };
        if slides > 0 {
            for (j, (force, column)) in
                loads.force.axes().into_iter().zip(Symmetric::columns(mass)).enumerate()
            {
                add(&mut self.force[j], force);
                for (k, entry) in column.axes().into_iter().enumerate() {
                    add(&mut self.mass[j][k], entry);
                }
            }
        }
        for j in slides..count {
            let (mut work, mut force) = (moves[j].dot(loads.force), mass.times(moves[j]));
            if loads.extent == Extent::AlongArms {
                work += turns[j].dot(loads.leverage);
                force += moment.times(turns[j]);
                let leverage = moment.times(moves[j]) + inertia.times(turns[j]);
                for k in j..count {
                    one_round_at_a_time();
                    add(&mut self.mass[j][k], moves[k].dot(force) + turns[k].dot(leverage));
                }
            } else {
                for (entry, moved) in self.mass[j][j..count].iter_mut().zip(&moves[j..count]) {
                    one_round_at_a_time();
                    add(entry, moved.dot(force));
                }
            }
            add(&mut self.force[j], work);
            if slides > 0 {
                let Vectors { x, y, z } = force;
                add(&mut self.mass[0][j], x);
                add(&mut self.mass[1][j], y);
                add(&mut self.mass[2][j], z);
            }
        }
        if FIRST {
            for unused in count..BAND {
                self.force[unused] = Lanes::default();
                self.mass.iter_mut().for_each(|column| column[unused] = Lanes::default());
            }
        }
    }

    /// Adds each lane's mass to a matrix, at its block.
    #[inline(always)]
    pub fn spread_mass(&self, blocks: [usize; LANES], matrix: &mut Banded) {
        if blocks == [blocks[0]; LANES] {
            return matrix.add(blocks[0], |column, row| self.mass[column][row].sum());
        }
        for (lane, block) in blocks.into_iter().enumerate() {
            matrix.add(block, |column, row| self.mass[column][row].0[lane]);
        }
    }
}

/// Adds loads that are forces at the points and no more, as the wind on a beam is.
#[inline(always)]
pub fn spread_bare_forces(places: &Places, loads: &Loads, vector: &mut [f64]) {
    let mut forces = [Lanes::default(); BAND];
    forces[..3].copy_from_slice(&loads.force.axes());
    for (force, moved) in forces.iter_mut().zip(&places.moves).take(places.count).skip(places.slides) {
        one_round_at_a_time();
        *force = moved.dot(loads.force);
    }
    spread_forces(&forces, places.blocks, vector);
}

/// Adds each lane's forces to a vector, at its block.
#[inline(always)]
pub fn spread_forces(forces: &[Lanes; BAND], blocks: [usize; LANES], vector: &mut [f64]) {
    for (lane, block) in blocks.into_iter().enumerate() {
        for (sum, force) in vector[BLOCK * block..][..BAND].iter_mut().zip(forces) {
            *sum += force.0[lane];
        }
    }
}
