//! The bearer's estimate of the pole (a Kalman filter), and the commands that are on their way to his limbs.
//!
//! He knows where his own seat is. Of the pole he measures only three points, with noise: never its true state,
//! and never the wind. Every vector here is a horizontal (x, z).

use std::collections::VecDeque;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::gains::{Gains, Predictor};
use super::plant::{POSITION, STATES, VELOCITY, WIND};
use crate::sim::event::Command;
use crate::sim::math::banded::dot;
use crate::sim::math::jet::Jet;
use crate::sim::math::random::{Random, Stream};

/// However far he has been carried off, he walks back no harder than from here, m.
const FURTHEST_POSITION: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimator {
    estimate: [DVec2; STATES],
    /// The delay line, with the oldest first.
    pending: VecDeque<MotorCommand>,
    noise: Random,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MotorCommand {
    /// Of the seat, m/s².
    pub acceleration: DVec2,
    pub command: Option<Command>,
}

fn weigh(weights: &[f64], vectors: impl IntoIterator<Item = DVec2>) -> DVec2 {
    weights.iter().zip(vectors).fold(DVec2::ZERO, |sum, (&weight, vector)| sum + vector * weight)
}

impl Estimator {
    pub fn new(gains: &Gains, seed: u64) -> Self {
        Self {
            estimate: [DVec2::ZERO; STATES],
            pending: vec![MotorCommand::default(); gains.delay].into(),
            noise: Random::new(seed, Stream::Senses),
        }
    }

    /// Takes another's estimate and pending commands without allocating. The noise stays this bearer's own.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.estimate = other.estimate;
        self.pending.clone_from(&other.pending);
    }

    /// The measurement update. `offsets` are the watched sites' distances from their balanced places, and `blur`
    /// is a factor on the noise with which he sees them.
    pub fn measure(&mut self, gains: &Gains, offsets: [DVec2; 3], blur: f64, seat: Jet<DVec2>) {
        let innovations: [DVec2; 3] = std::array::from_fn(|site| {
            let error = DVec2::new(self.noise.noise(), self.noise.noise()) * (gains.noise[site] * blur);
            offsets[site] + error - weigh(&gains.watched[site], self.estimate)
        });
        for (k, estimate) in self.estimate.iter_mut().enumerate() {
            *estimate += weigh(&gains.kalman.each_ref().map(|gain| gain[k]), innovations);
        }
        self.estimate[POSITION] = seat.value.clamp_length_max(FURTHEST_POSITION);
        self.estimate[VELOCITY] = seat.rate;
    }

    /// Starts from the pole as it stands: he has had it still for a while before the run begins.
    pub(crate) fn settle(&mut self, gains: &Gains, offsets: [DVec2; 3]) {
        self.fit(gains, offsets, &std::array::from_fn(|k| f64::from(u8::from(k == 0))));
    }

    /// While others hold the pole, he takes whatever lean they give it to be the one that the wind needs.
    pub(crate) fn assume_standing(&mut self, gains: &Gains, offsets: [DVec2; 3]) {
        self.fit(gains, offsets, &gains.standing);
    }

    /// Sets the estimate to the multiple of `pattern` that best fits what he sees.
    fn fit(&mut self, gains: &Gains, offsets: [DVec2; 3], pattern: &[f64; STATES]) {
        let seen = gains.watched.each_ref().map(|row| dot(row, pattern));
        if dot(&seen, &seen) > 0.0 {
            let amount = weigh(&seen, offsets) / dot(&seen, &seen);
            self.estimate = pattern.map(|part| amount * part);
        }
    }

    /// The lean that he takes the wind to need, toward (x, z), rad.
    pub(crate) fn lean_into_wind(&self, gains: &Gains) -> DVec2 {
        self.estimate[WIND] * gains.lean_into_wind
    }

    /// In ticks.
    pub fn delay(&self) -> usize {
        self.pending.len()
    }

    pub(crate) fn predict(&self, predictor: &Predictor) -> DVec2 {
        let pending = self.pending.iter().map(|pending| pending.acceleration);
        weigh(&predictor.on_estimate, self.estimate) + weigh(&predictor.on_pending, pending)
    }

    /// Sends a command, and returns the one that has just arrived.
    pub fn send(&mut self, command: MotorCommand) -> MotorCommand {
        let arrived = self.pending.pop_front().unwrap_or(command);
        self.pending.push_back(command);
        arrived
    }

    /// The time update, given the acceleration that the seat really had.
    pub fn advance(&mut self, gains: &Gains, acceleration: DVec2) {
        let before = self.estimate;
        for ((estimate, row), input) in self.estimate.iter_mut().zip(&gains.transition).zip(gains.input) {
            *estimate = weigh(row, before) + acceleration * input;
        }
    }
}
