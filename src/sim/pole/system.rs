//! The linear system of one tick: how the accelerations must change to balance the forces.
//!
//! It is banded in the model's coordinates. The spin of a dropped pole turns every crossbar at once,
//! so it borders the band as one more row, and is eliminated by its Schur complement.

use super::newmark::Newmark;
use super::place::{Extent, Loads, Places};
use super::virtual_work::{VirtualWork, spread_bare_forces, spread_forces};
use crate::sim::math::banded::{BLOCK, Banded, dot, padded};
use crate::sim::math::lanes::widest;

#[derive(Clone, Debug)]
pub struct System {
    size: usize,
    /// All that resists a correction, except the bamboo's own stiffness and damping.
    inertia: Banded,
    /// The generalised forces that are not yet balanced, except the bamboo's own.
    pub force: Vec<f64>,
    /// `inertia` with the bamboo's part; then its factors.
    matrix: Banded,
    /// The last solution.
    change: Vec<f64>,
    /// The sum of the solutions since the reset.
    total: Vec<f64>,
    total_spin: f64,
    spin: Option<Spin>,
    border: Vec<f64>,
    solved_border: Vec<f64>,
    work: Box<VirtualWork>,
}

#[derive(Clone, Copy, Debug)]
struct Spin {
    inertia: f64,
    torque: f64,
}

impl System {
    pub fn with_capacity(size: usize) -> Self {
        let (matrix, vector) = (Banded::with_capacity(size), vec![0.0; padded(size)]);
        Self {
            size: 0,
            inertia: matrix.clone(),
            force: vector.clone(),
            matrix,
            change: vector.clone(),
            total: vector.clone(),
            total_spin: 0.0,
            spin: None,
            border: vector.clone(),
            solved_border: vector,
            work: Box::default(),
        }
    }

    /// Starts afresh, with the spin locked, and with no inertia but the bamboo's own `mass`.
    pub fn reset(&mut self, size: usize, mass: Option<&Banded>) {
        self.size = size;
        match mass {
            Some(mass) => self.inertia.copy_from(mass),
            None => self.inertia.reset(size),
        }
        self.force[..padded(size)].fill(0.0);
        self.total[..padded(size)].fill(0.0);
        (self.spin, self.total_spin) = (None, 0.0);
    }

    /// Lets the pole spin, with this inertia and torque of its own. Call it before adding loads.
    pub fn free_spin(&mut self, inertia: f64, torque: f64) {
        self.border.fill(0.0);
        self.spin = Some(Spin { inertia, torque });
    }

    /// Adds loads by their virtual work.
    pub fn add(&mut self, places: &[Places], loads: &[Loads]) {
        widest(
            #[inline(always)]
            || {
                // Groups on the same coordinates, as a modal pole's all are, are summed before they are spread.
                let mut is_first = true;
                for (group, (own, loads)) in places.iter().zip(loads).enumerate() {
                    if is_first && loads.extent == Extent::Forces {
                        spread_bare_forces(own, loads, &mut self.force);
                        continue;
                    } else if is_first {
                        self.work.add::<true>(own, loads)
                    } else {
                        self.work.add::<false>(own, loads)
                    }
                    is_first = places.get(group + 1).is_none_or(|next| next.blocks != own.blocks);
                    if is_first {
                        spread_forces(&self.work.force, own.blocks, &mut self.force);
                        self.work.spread_mass(own.blocks, &mut self.inertia);
                    }
                    if self.spin.is_some() {
                        self.add_spin(own, loads);
                    }
                }
            },
        );
    }

    fn add_spin(&mut self, places: &Places, loads: &Loads) {
        let Some(spin) = &mut self.spin else { return };
        let (force, leverage) = (loads.mass[1].times(places.spins), loads.mass[2].times(places.spins));
        spin.inertia += places.spins.dot(leverage).sum();
        spin.torque += places.spins.dot(loads.leverage).sum();
        for k in 0..places.count {
            let entries = if k < places.slides {
                force.axes()[k]
            } else {
                places.moves[k].dot(force) + places.turns[k].dot(leverage)
            };
            for (block, entry) in places.blocks.into_iter().zip(entries.0) {
                self.border[BLOCK * block + k] += entry;
            }
        }
    }

    /// Factorises `inertia` with whatever `add_stiffness` adds to it, which is lent some memory to work in.
    pub fn factorise(&mut self, add_stiffness: impl FnOnce(&mut Banded, &mut VirtualWork)) {
        self.matrix.copy_from(&self.inertia);
        add_stiffness(&mut self.matrix, &mut self.work);
        widest(
            #[inline(always)]
            || self.matrix.factorise(),
        );
        if self.spin.is_some() {
            self.solved_border.copy_from_slice(&self.border);
            solve(&self.matrix, &mut self.solved_border);
        }
    }

    /// Solves for `change`, against `force` and whatever `add_forces` adds. Gives the spin's change.
    pub fn solve(&mut self, add_forces: impl FnOnce(&mut [f64])) -> f64 {
        self.change[..padded(self.size)].copy_from_slice(&self.force[..padded(self.size)]);
        add_forces(&mut self.change);
        solve(&self.matrix, &mut self.change);
        let mut spin_change = 0.0;
        if let Some(spin) = self.spin {
            spin_change = (spin.torque - dot(&self.border, self.changes()))
                / (spin.inertia - dot(&self.border, &self.solved_border));
            for (change, solved) in self.change.iter_mut().zip(&self.solved_border) {
                *change -= solved * spin_change;
            }
        }
        for (total, change) in self.total.iter_mut().zip(&self.change[..self.size]) {
            *total += change;
        }
        self.total_spin += spin_change;
        spin_change
    }

    /// Takes from `force` what the last solution has balanced, ready for another.
    pub fn account_for(&mut self, spin_change: f64) {
        widest(
            #[inline(always)]
            || self.inertia.subtract_product(&self.change, &mut self.force),
        );
        if let Some(spin) = &mut self.spin {
            spin.torque -= spin.inertia * spin_change + dot(&self.border, &self.change[..self.size]);
            for (force, border) in self.force.iter_mut().zip(&self.border) {
                *force -= border * spin_change;
            }
        }
    }

    pub fn changes(&self) -> &[f64] {
        &self.change[..self.size]
    }

    /// Brings places from the prediction to the solution.
    pub fn correct(&self, places: &mut [Places], newmark: &Newmark) {
        widest(
            #[inline(always)]
            || {
                for places in places {
                    places.correct(newmark, &self.total, self.total_spin);
                }
            },
        );
    }
}

fn solve(factors: &Banded, vector: &mut [f64]) {
    widest(
        #[inline(always)]
        || factors.solve(vector),
    );
}
