//! The linear system of one tick: how the accelerations must change to balance the forces.
//!
//! It is banded in the model's coordinates. The spin of a dropped pole turns every crossbar at once,
//! so it borders the band as one more row, and is eliminated by its Schur complement.

use glam::{DMat3, DVec3};

use super::newmark::Newmark;
use super::place::{Load, Place};
use crate::sim::math::banded::{BAND, Banded, dot};

#[derive(Clone, Debug)]
pub struct System {
    size: usize,
    /// All that resists a correction, except the bamboo's own stiffness and damping.
    pub inertia: Banded,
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
}

#[derive(Clone, Copy, Debug)]
struct Spin {
    inertia: f64,
    torque: f64,
}

impl System {
    pub fn with_capacity(size: usize) -> Self {
        let (matrix, vector) = (Banded::with_capacity(size), vec![0.0; size + BAND]);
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
        }
    }

    /// Starts afresh, with the spin locked.
    pub fn reset(&mut self, size: usize) {
        self.size = size;
        self.inertia.reset(size);
        self.force.fill(0.0);
        self.total.fill(0.0);
        (self.spin, self.total_spin) = (None, 0.0);
    }

    /// Lets the pole spin, with this inertia and torque of its own. Call it before adding loads.
    pub fn free_spin(&mut self, inertia: f64, torque: f64) {
        self.border.fill(0.0);
        self.spin = Some(Spin { inertia, torque });
    }

    /// Adds a load by its virtual work.
    pub fn add(&mut self, place: &Place, load: &Load) {
        let (moves, turns) = (&place.moves[..place.count], &place.turns[..place.count]);
        for (k, force) in self.force[place.first..][..place.count].iter_mut().enumerate() {
            *force += moves[k].dot(load.force) + turns[k].dot(load.leverage);
        }
        let [mass, moment, inertia] = load.mass;
        if inertia != DMat3::ZERO {
            for j in 0..place.count {
                let (force, leverage) =
                    (mass * moves[j] + moment * turns[j], moment * moves[j] + inertia * turns[j]);
                for (entry, k) in self.inertia.column(place.first + j).iter_mut().zip(j..place.count) {
                    *entry += moves[k].dot(force) + turns[k].dot(leverage);
                }
            }
        } else if mass != DMat3::ZERO {
            for j in 0..place.count {
                let force = mass * moves[j];
                for (entry, moved) in self.inertia.column(place.first + j).iter_mut().zip(&moves[j..]) {
                    *entry += moved.dot(force);
                }
            }
        }
        if let Some(spin) = &mut self.spin {
            let (force, leverage) = (moment * place.spins, inertia * place.spins);
            spin.inertia += place.spins.dot(leverage);
            spin.torque += place.spins.dot(load.leverage);
            for (k, entry) in self.border[place.first..][..place.count].iter_mut().enumerate() {
                *entry += moves[k].dot(force) + turns[k].dot(leverage);
            }
        }
    }

    /// Factorises `inertia` with whatever `add_stiffness` adds to it.
    pub fn factorise(&mut self, add_stiffness: impl FnOnce(&mut Banded)) {
        self.matrix.copy_from(&self.inertia);
        add_stiffness(&mut self.matrix);
        self.matrix.factorise();
        if self.spin.is_some() {
            self.solved_border.copy_from_slice(&self.border);
            self.matrix.solve(&mut self.solved_border);
        }
    }

    /// Solves for `change`, against `force` and whatever `add_forces` adds. Gives the spin's change.
    pub fn solve(&mut self, add_forces: impl FnOnce(&mut [f64])) -> f64 {
        self.change.copy_from_slice(&self.force);
        add_forces(&mut self.change);
        self.matrix.solve(&mut self.change);
        let mut spin_change = 0.0;
        if let Some(spin) = self.spin {
            spin_change = (spin.torque - dot(&self.border, &self.change))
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
        self.inertia.subtract_product(&self.change, &mut self.force);
        if let Some(spin) = &mut self.spin {
            spin.torque -= spin.inertia * spin_change + dot(&self.border, &self.change);
            for (force, border) in self.force.iter_mut().zip(&self.border) {
                *force -= border * spin_change;
            }
        }
    }

    pub fn changes(&self) -> &[f64] {
        &self.change[..self.size]
    }

    /// Brings a place from the prediction to the solution, and gives the change in its acceleration.
    pub fn correct(&self, place: &mut Place, newmark: &Newmark) -> DVec3 {
        place.correct(newmark, &self.total, self.total_spin)
    }
}
