//! The state of the bearer and the pole as the judge and the lessons sample it, twenty times a second.

use glam::{DVec2, Vec3Swizzles};

use crate::sim::math::{flip_forward, lean_of};
use crate::sim::technique::Blend;
use crate::sim::{Rig, State, TICK_RATE, Technique};

/// A posture counts once its blend weight reaches this.
const IN_POSTURE: f64 = 0.8;

/// Every vector is in stick axes: (right, forward).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub time: f64,
    /// The bearer's stance, relative to his mark, m.
    pub place: DVec2,
    /// The support's velocity, m/s.
    pub velocity: DVec2,
    /// The bearer's top speed toward the lean, m/s.
    pub top_speed: f64,
    /// rad.
    pub lean: DVec2,
    /// At 10 m, m/s.
    pub wind: DVec2,
    pub stick: DVec2,
    pub cue: Option<DVec2>,
    pub blend: Blend,
    /// The stamina of the muscles in use, from 1 (fresh) to 0 (spent).
    pub stamina: f64,
    pub extensions: usize,
    /// The number of lit candles.
    pub lit: usize,
    pub lanterns: usize,
}

impl Observation {
    /// Observations in a second.
    pub const RATE: u32 = 20;

    /// The observation at this state, if one is due and a bearer is holding the pole.
    pub fn due(rig: &Rig, state: &State) -> Option<Self> {
        let is_due = state.tick.is_multiple_of(u64::from(TICK_RATE / Self::RATE)) && state.ending.is_none();
        let (bearer, readings) = (state.bearer.as_ref().filter(|_| is_due)?, &state.readings);
        let overhead = readings.centre_of_mass.value - state.support().value;
        Some(Self {
            time: state.time(rig),
            place: flip_forward(bearer.motion.stance.value),
            velocity: flip_forward(bearer.motion.seat.rate),
            top_speed: bearer.limits().top_speed(overhead.xz()),
            lean: lean_of(overhead),
            wind: flip_forward(readings.wind.xz()),
            stick: readings.input.stick(),
            cue: bearer.cue,
            blend: bearer.motion.blend(),
            stamina: bearer.stamina(),
            extensions: state.extensions,
            lit: state.lit(),
            lanterns: state.touching.len(),
        })
    }

    /// The duration of `count` observations, s.
    pub fn seconds(count: f64) -> f64 {
        count / f64::from(Self::RATE)
    }

    pub(crate) fn shows(&self, technique: Technique) -> bool {
        self.blend.weight(technique) >= IN_POSTURE
    }

    pub(crate) fn is_in_circle(&self) -> bool {
        self.place.length() <= crate::sim::venue::CIRCLE_RADIUS
    }
}
