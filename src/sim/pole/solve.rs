//! Corrects a pole's predicted motion until the forces on it balance.

use serde::{Deserialize, Serialize};

use super::beam::{Beam, NODE_COORDINATES};
use super::newmark::Newmark;
use super::system::System;
use super::{MAX_NODES, Pole, PoleState};
use crate::sim::math::banded::{Factors, Inverse};

/// An ordinary tick takes one or two iterations, and a crash on the ground a few more.
const MAX_ITERATIONS: usize = 30;
/// Modified Newton: the matrix is kept for this many iterations.
const ITERATIONS_PER_MATRIX: usize = 3;
/// The last correction of any acceleration, m/s², and that as a share of the largest acceleration.
const TOLERANCE: f64 = 1e-3;
const RELATIVE_TOLERANCE: f64 = 1e-4;
/// Past this, in m/s², the motion has run away, though its numbers may still be finite.
const ABSURD_ACCELERATION: f64 = 1e9;
/// The assumed contraction of the iteration grows by this factor in each tick, until it is measured again.
const CONTRACTION_GROWTH: f64 = 1.3;
const LEAST_CONTRACTION: f64 = 1e-5;
/// A dropped beam has at least this much damping over stiffness, s, which is less than any preset's.
/// With none, hitting the ground sends ripples along it that are too fast for the tick.
const CRASH_DAMPING_TIME: f64 = 0.008;
/// The most that an earlier tick's matrix may correct an acceleration by, m/s².
const LARGEST_KEPT_CORRECTION: f64 = 2.0;

/// What the solver keeps from one tick to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolverCache {
    /// What an iteration is expected to leave of the error, as a share.
    contraction: f64,
    /// Of a `modal` pole's matrix, while that changes only slowly.
    inverse: Option<Inverse>,
    /// The factors of a `beam`'s matrix, kept in the same way. The inverse of a banded matrix is dense.
    factors: Factors,
}

impl Default for SolverCache {
    fn default() -> Self {
        Self { contraction: 1.0, inverse: None, factors: Factors::default() }
    }
}

impl SolverCache {
    pub(crate) fn has_matrix(&self) -> bool {
        self.inverse.is_some() || self.factors.size() > 0
    }

    pub(crate) fn forget_matrix(&mut self) {
        self.inverse = None;
        self.factors.clear();
    }

    /// Forgets everything, and makes room for a whole `beam`'s factors.
    pub(crate) fn reset_for_beam(&mut self) {
        self.forget_matrix();
        self.contraction = 1.0;
        self.factors.reserve(NODE_COORDINATES * MAX_NODES);
    }
}

impl PoleState {
    /// Drops a `beam`'s factors just before a new matrix is due. A replay's checkpoints fall on those ticks, and the
    /// factors would double their size.
    pub(crate) fn discard_factors(&mut self) {
        self.memory.factors.clear();
    }
}

/// The Newton iteration reached its cap, or met a number that is not finite.
#[derive(Clone, Copy, Debug)]
pub struct NotConverged;

/// The larger of a size and a magnitude. Like `f64::max` it ignores NaN, but it is quicker.
fn greater(size: f64, number: f64) -> f64 {
    if number.abs() > size { number.abs() } else { size }
}

impl Pole {
    /// Solves with the matrix that was kept, which needs only the loads' forces. Says whether it could.
    ///
    /// The forces are exact, and after an extrapolation the correction is O(dt²). The old matrix gets a
    /// small share of that wrong, so the step stays second order.
    pub(crate) fn solve_with_kept_matrix(
        &self,
        state: &mut PoleState,
        newmark: &Newmark,
        system: &mut System,
    ) -> bool {
        let (beam, unknowns) = (self.beam(state), self.unknowns(state));
        let (coordinates, memory) = (&mut state.coordinates[..unknowns], &state.memory);
        let is_solved = match (&self.modal, &memory.inverse) {
            (Some(modal), Some(inverse)) => {
                let add_forces = |forces: &mut [f64]| modal.add_forces(coordinates, forces);
                system.solve_with_inverse(inverse, add_forces, LARGEST_KEPT_CORRECTION)
            }
            (None, _) if memory.factors.size() == unknowns => {
                let add_forces = |forces: &mut [f64]| beam.add_forces(coordinates, forces);
                system.solve_with_factors(&memory.factors, add_forces, LARGEST_KEPT_CORRECTION)
            }
            _ => false,
        };
        if is_solved {
            for (coordinate, &change) in coordinates.iter_mut().zip(system.totals().0) {
                coordinate.correct(newmark, change);
            }
        }
        is_solved
    }

    /// Keeps the matrix that [`Self::solve`] has just used.
    pub(crate) fn keep_matrix(&self, state: &mut PoleState, system: &System) {
        match self.modal {
            Some(_) => state.memory.inverse = Some(system.inverse()),
            None => system.copy_factors(&mut state.memory.factors),
        }
    }

    /// Solves by a modified Newton iteration, on a new matrix.
    pub(crate) fn solve(
        &self,
        state: &mut PoleState,
        newmark: &Newmark,
        system: &mut System,
        dropped: bool,
    ) -> Result<(), NotConverged> {
        debug_assert!(self.could_have(state));
        state.memory.forget_matrix();
        let least_damping = if dropped { CRASH_DAMPING_TIME } else { 0.0 };
        let beam = Beam { damping_time: self.damping_time.max(least_damping), ..self.beam(state) };
        let (unknowns, mut last_correction) = (self.unknowns(state), 0.0);
        for iteration in 0..MAX_ITERATIONS {
            let coordinates = &mut state.coordinates[..unknowns];
            // Assemble and factorise the tangent matrix. A broken-off piece is light, and turns too fast for an old one.
            if iteration % ITERATIONS_PER_MATRIX == 0 || !state.breaks.is_empty() {
                system.factorise(|matrix, work| match &self.modal {
                    Some(modal) => modal.add_stiffness(coordinates, newmark, matrix),
                    None => beam.add_stiffness(coordinates, newmark, matrix, work),
                });
            }
            // Solve for the change in acceleration that balances the residual force, and apply it.
            let spin_change = system.solve(|forces| match &self.modal {
                Some(modal) => modal.add_forces(coordinates, forces),
                None => beam.add_forces(coordinates, forces),
            });
            state.spin.correct(newmark, spin_change);
            let (mut largest, mut correction) = (0.0, 0.0);
            for (coordinate, &change) in coordinates.iter_mut().zip(system.changes()) {
                coordinate.correct(newmark, change);
                (largest, correction) =
                    (greater(largest, coordinate.acceleration), greater(correction, change));
            }
            // Test for convergence. After the first correction, the last ticks predict the size of a second.
            let error =
                if iteration == 0 && !dropped { correction * state.memory.contraction } else { correction };
            state.memory.contraction = match iteration {
                0 => (state.memory.contraction * CONTRACTION_GROWTH).max(LEAST_CONTRACTION),
                1 => correction / last_correction,
                _ => 1.0,
            }
            .min(1.0);
            last_correction = correction;
            if error < TOLERANCE + RELATIVE_TOLERANCE * largest {
                let sound =
                    largest < ABSURD_ACCELERATION && system.changes().iter().all(|change| change.is_finite());
                return if sound { Ok(()) } else { Err(NotConverged) };
            }
            system.subtract_solution(spin_change);
        }
        Err(NotConverged)
    }
}
