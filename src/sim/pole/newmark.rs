//! Newmark time steps, in the Hilber–Hughes–Taylor weighting.
//!
//! The plain trapezoidal rule lets motion too fast for the tick (a 100 Hz ring along the pole) flip
//! sign for ever. This weighting halves such motion each tick, stays second order, and takes under
//! 0.01 % a minute from a 0.5 Hz sway. The equations of motion hold at the end of the step, and the
//! Newmark formulas use a mixture of the old and new accelerations.

use serde::{Deserialize, Serialize};

use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::Vectors;

/// The old acceleration's share of the mixture.
const ALPHA: f64 = 1.0 / 3.0;
const GAMMA: f64 = 0.5 + ALPHA;
const BETA: f64 = (1.0 + ALPHA) * (1.0 + ALPHA) / 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Newmark {
    /// The tick, s.
    pub dt: f64,
    /// How far a coordinate moves for each unit of correction to its acceleration, s².
    pub to_value: f64,
    /// How much its rate changes, s.
    pub to_rate: f64,
}

impl Newmark {
    pub fn new(dt: f64) -> Self {
        Self { dt, to_value: BETA * (1.0 - ALPHA) * dt * dt, to_rate: GAMMA * (1.0 - ALPHA) * dt }
    }

    /// The mass that a spring and a damper seem to have when the acceleration is corrected.
    pub(crate) fn apparent_mass(&self, stiffness: f64, damping: f64) -> f64 {
        stiffness * self.to_value + damping * self.to_rate
    }

    /// Changes an acceleration at the end of the step, and all that follows from it.
    #[inline(always)]
    pub(crate) fn correct(&self, jet: &mut Jet<Vectors>, change: Vectors) {
        jet.value += change * self.to_value;
        jet.rate += change * self.to_rate;
        jet.acceleration += change;
    }
}

/// One of the pole's generalised coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coordinate {
    pub value: f64,
    pub rate: f64,
    pub acceleration: f64,
    mixed_acceleration: f64,
}

impl Coordinate {
    pub(crate) fn jet(&self) -> Jet<f64> {
        Jet { value: self.value, rate: self.rate, acceleration: self.acceleration }
    }

    /// For the start of a motion, which has no past to mix in.
    pub(crate) fn set_acceleration(&mut self, acceleration: f64) {
        (self.acceleration, self.mixed_acceleration) = (acceleration, acceleration);
    }

    /// The predictor, assuming that the acceleration stays as it is.
    pub(crate) fn predict(&mut self, newmark: &Newmark) {
        let (dt, old, new) = (newmark.dt, self.mixed_acceleration, self.acceleration);
        self.value += dt * (self.rate + dt * ((0.5 - BETA) * old + BETA * new));
        self.rate += dt * ((1.0 - GAMMA) * old + GAMMA * new);
        self.mixed_acceleration = new;
    }

    /// The predictor, assuming that the acceleration changes as it did in the last step.
    pub(crate) fn extrapolate(&mut self, newmark: &Newmark) {
        let last_change = (self.acceleration - self.mixed_acceleration) * ALPHA.recip();
        self.predict(newmark);
        self.correct(newmark, last_change);
    }

    /// As [`Newmark::correct`].
    pub(crate) fn correct(&mut self, newmark: &Newmark, change: f64) {
        self.value += newmark.to_value * change;
        self.rate += newmark.to_rate * change;
        self.acceleration += change;
        self.mixed_acceleration += (1.0 - ALPHA) * change;
    }
}
