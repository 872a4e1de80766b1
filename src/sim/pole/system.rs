//! The linear system of one tick: how the accelerations must change to balance the forces.
//!
//! It is banded in the model's coordinates. The spin of a dropped pole turns every crossbar at once,
//! so it borders the band as one more row, and is eliminated by its Schur complement.

use super::mass_matrix::{Derivatives, Masses};
use super::place::{Extent, Loads, Places};
use crate::sim::math::banded::{BAND, BLOCK, Banded, Factors, Inverse, dot, padded};
use crate::sim::math::lanes::{LANES, Lanes, Vectors, with_simd};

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
    derivatives: Box<Derivatives>,
    masses: Box<Masses>,
}

#[derive(Clone, Copy, Debug)]
struct Spin {
    inertia: f64,
    torque: f64,
}

/// Where a group of loads stands among consecutive groups on the same coordinates.
#[derive(Clone, Copy)]
pub(super) struct RunOfGroups {
    pub is_first: bool,
    pub is_last: bool,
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
            derivatives: Box::default(),
            masses: Box::default(),
        }
    }

    /// Starts afresh, with no forces and with the spin locked.
    pub(crate) fn reset_forces(&mut self, size: usize) {
        self.size = size;
        self.force[..padded(size)].fill(0.0);
        self.total[..padded(size)].fill(0.0);
        (self.spin, self.total_spin) = (None, 0.0);
    }

    /// Resets the inertia to the bamboo's own mass matrix, or to zero.
    pub(crate) fn reset_inertia(&mut self, mass: Option<&Banded>) {
        match mass {
            Some(mass) => self.inertia.copy_from(mass),
            None => self.inertia.reset(self.size),
        }
    }

    /// Adds a symmetric matrix on one block and the next, as [`Banded::add`] does.
    pub(super) fn add_inertia(&mut self, block: usize, entry: impl Fn(usize, usize) -> f64) {
        self.inertia.add(block, entry);
    }

    /// Lets the pole spin, with this inertia and torque of its own. Call it before adding masses.
    pub(crate) fn free_spin(&mut self, inertia: f64, torque: f64) {
        self.border.fill(0.0);
        self.spin = Some(Spin { inertia, torque });
    }

    /// To be filled in before each [`Self::add_masses`].
    pub(super) fn derivatives(&mut self) -> &mut Derivatives {
        &mut self.derivatives
    }

    /// Adds the masses of one group of loads, which is one of a run of groups on the same `blocks`.
    #[inline(always)]
    pub(super) fn add_masses(
        &mut self,
        places: &Places,
        loads: &Loads,
        blocks: [usize; LANES],
        RunOfGroups { is_first, is_last }: RunOfGroups,
    ) {
        if is_first {
            self.masses.add::<true>(&self.derivatives, loads);
        } else {
            self.masses.add::<false>(&self.derivatives, loads);
        }
        if is_last {
            self.masses.spread(blocks, &mut self.inertia);
        }
        if self.spin.is_some() && loads.extent == Extent::AlongArms {
            self.add_spin(places.spins(), loads, blocks);
        }
    }

    fn add_spin(&mut self, spins: Vectors, loads: &Loads, blocks: [usize; LANES]) {
        let (Some(spin), Derivatives { count, slides, moves, turns }) = (&mut self.spin, &*self.derivatives)
        else {
            return;
        };
        let (force, leverage) = (loads.mass[1].times(spins), loads.mass[2].times(spins));
        spin.inertia += spins.dot(leverage).sum();
        spin.torque += spins.dot(loads.leverage).sum();
        for k in 0..*count {
            let entries =
                if k < *slides { force.axes()[k] } else { moves[k].dot(force) + turns[k].dot(leverage) };
            for (block, entry) in blocks.into_iter().zip(entries.0) {
                self.border[BLOCK * block + k] += entry;
            }
        }
    }

    /// Factorises `inertia` with whatever `add_stiffness` adds to it, which is given scratch memory.
    pub(crate) fn factorise(&mut self, add_stiffness: impl FnOnce(&mut Banded, &mut Masses)) {
        self.matrix.copy_from(&self.inertia);
        add_stiffness(&mut self.matrix, &mut self.masses);
        with_simd(
            #[inline(always)]
            || self.matrix.factorise(),
        );
        if self.spin.is_some() {
            self.solved_border.copy_from_slice(&self.border);
            solve(&self.matrix, &mut self.solved_border);
        }
    }

    /// Solves for `change`, against `force` and whatever `add_forces` adds. Gives the spin's change.
    pub(crate) fn solve(&mut self, add_forces: impl FnOnce(&mut [f64])) -> f64 {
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

    /// Subtracts the last solution's inertial force from `force`, ready for the next iteration.
    pub(crate) fn subtract_solution(&mut self, spin_change: f64) {
        with_simd(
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

    pub(crate) fn changes(&self) -> &[f64] {
        &self.change[..self.size]
    }

    /// The sums of the solutions since the reset: the coordinates', padded with zeros, and the spin's.
    pub(super) fn totals(&self) -> (&[f64], f64) {
        (&self.total, self.total_spin)
    }

    /// The inverse of the matrix last factorised, which must be a modal pole's.
    pub(super) fn inverse(&self) -> Inverse {
        with_simd(
            #[inline(always)]
            || self.matrix.inverse(),
        )
    }

    /// Copies the factors of the matrix last factorised.
    pub(super) fn copy_factors(&self, to: &mut Factors) {
        self.matrix.copy_factors(to);
    }

    /// As [`Self::solve_with_inverse`], by an earlier matrix's factors.
    pub(super) fn solve_with_factors(
        &mut self,
        factors: &Factors,
        add_forces: impl FnOnce(&mut [f64]),
        most: f64,
    ) -> bool {
        let total = &mut self.total[..padded(self.size)];
        total.copy_from_slice(&self.force[..total.len()]);
        add_forces(total);
        let is_small = with_simd(
            #[inline(always)]
            || {
                factors.solve(total);
                total.iter().fold(true, |is_small, change| is_small & (change.abs() < most))
            },
        );
        if !is_small {
            total.fill(0.0);
        }
        is_small
    }

    /// As [`Self::solve`], by an inverse. It changes nothing and returns false if any change would be past `most`.
    #[inline(always)]
    pub(super) fn solve_with_inverse(
        &mut self,
        inverse: &Inverse,
        add_forces: impl FnOnce(&mut [f64]),
        most: f64,
    ) -> bool {
        let mut forces = [0.0; BAND];
        forces.copy_from_slice(&self.force[..BAND]);
        add_forces(&mut forces);
        with_simd(
            #[inline(always)]
            || {
                let changes = inverse.times(&forces);
                let is_small =
                    changes.iter().all(|change| (Lanes::splat(most) - change.abs()).all_positive());
                if is_small {
                    for (total, change) in self.total.chunks_exact_mut(LANES).zip(changes) {
                        total.copy_from_slice(&change.0);
                    }
                }
                is_small
            },
        )
    }
}

fn solve(factors: &Banded, vector: &mut [f64]) {
    with_simd(
        #[inline(always)]
        || factors.solve(vector),
    );
}
