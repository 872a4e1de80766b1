use super::{Error, Input, Scenario};
use crate::run::Run;
use crate::sim::{self, Control, TICK_RATE};

/// One kantō in motion. It uses no clock or device. Clone it to save its state.
///
/// Positions are `[x, y, z]` in metres. y is up, and the bearer starts at the origin facing −z, with +x on
/// his right.
#[derive(Clone)]
pub struct Simulation(Run);

/// The angle of the line from the support to the centre of mass, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lean {
    /// Toward −z.
    pub pitch: f64,
    /// Toward +x.
    pub roll: f64,
}

/// How a performance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The bearer lost the pole. Further steps simulate the fall.
    Fell,
    /// The bamboo was stressed past its strength.
    Broke,
    /// The solver failed, and the state is the last good one.
    Diverged,
}

impl Simulation {
    /// Starts at time zero. Fails if the solver cannot handle the pole, or if `control` is `direct`, which
    /// needs a tracked hand. The scenario's street is not simulated, because it never affects this pole.
    pub fn new(scenario: &Scenario) -> Result<Self, Error> {
        let scenario = scenario.resolve()?;
        if scenario.control == Control::Direct {
            return Err(Error::new("`control` can be direct only in VR"));
        }
        Run::new(&scenario).map(Self).map_err(Error::new)
    }

    /// Advances by [`Self::time_step`]. The same versions of this crate and of its dependencies give the same
    /// bits on every machine.
    pub fn step(&mut self, input: Input) {
        self.0.tick(input.0);
    }

    /// The length of a step, s.
    pub fn time_step(&self) -> f64 {
        f64::from(TICK_RATE).recip()
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.0.seconds()
    }

    /// `None` while the pole is up.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome {
            sim::Outcome::Fell => Outcome::Fell,
            sim::Outcome::Broke => Outcome::Broke,
            sim::Outcome::Diverged => Outcome::Diverged,
        })
    }

    /// How far the kantō is from upright.
    pub fn lean(&self) -> Lean {
        let [roll, pitch] = self.0.snapshot().lean.to_array().map(f64::to_degrees);
        Lean { pitch, roll }
    }

    /// Where the pole is held.
    pub fn support(&self) -> [f64; 3] {
        self.0.snapshot().support.to_array()
    }

    /// Points along the pole's centre line, from its butt to its tip. Their number may change.
    pub fn pole(&self) -> Vec<[f64; 3]> {
        self.0.snapshot().pole.iter().map(|node| node.position.to_array()).collect()
    }

    /// The lanterns' centres, crossbar by crossbar, each from its −x end.
    pub fn lanterns(&self) -> Vec<[f64; 3]> {
        let (lanterns, cord) = (self.0.snapshot().lanterns, self.0.dimensions().hang_length);
        lanterns.iter().map(|lantern| (lantern.hang_point + lantern.cord * cord).to_array()).collect()
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("time", &self.time()).field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}
