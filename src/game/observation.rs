//! The state of the bearer and the pole as the judge and the lessons sample it, twenty times a second.

use glam::{DVec2, Vec3Swizzles};

use crate::sim::math::{flip_forward, lean_of};
use crate::sim::technique::Blend;
use crate::sim::{Prop, Rig, State, TICK_RATE, Technique};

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
    /// The number of the bearer who has the pole, from 0.
    pub bearer: usize,
    pub team_size: usize,
    /// Whether the team is still raising the pole.
    pub is_raising: bool,
    /// Whether a hand-over has been asked for or is under way.
    pub is_handing_over: bool,
    pub hand_overs: usize,
    pub clean_hand_overs: usize,
    /// The prop that is in use, which needs a technique that leaves the hands free.
    pub prop: Prop,
    pub has_hat: bool,
}

impl Observation {
    /// Observations in a second.
    pub const RATE: u32 = 20;

    /// The observation at this state, if one is due and a bearer is holding the pole.
    pub fn due(rig: &Rig, state: &State) -> Option<Self> {
        let is_due = state.tick.is_multiple_of(u64::from(TICK_RATE / Self::RATE)) && state.ending.is_none();
        let (bearer, readings) = (state.bearer.as_ref().filter(|_| is_due)?, &state.readings);
        let overhead = readings.centre_of_mass.value - state.support().value;
        let (team, blend) = (state.team.as_deref(), bearer.motion.blend());
        Some(Self {
            time: state.time(rig),
            place: flip_forward(bearer.motion.stance.value),
            velocity: flip_forward(bearer.motion.seat.rate),
            top_speed: bearer.limits().top_speed(overhead.xz()),
            lean: lean_of(overhead),
            wind: flip_forward(readings.wind.xz()),
            stick: readings.input.stick(),
            cue: bearer.cue,
            blend,
            stamina: bearer.stamina(),
            extensions: state.extensions,
            lit: state.lit(),
            lanterns: state.touching.len(),
            bearer: state.bearer_number(),
            team_size: rig.scenario.team.size,
            is_raising: team.is_some_and(|team| team.is_raising()),
            is_handing_over: bearer.wants_hand_over() || team.is_some_and(|team| team.sharing().is_some()),
            hand_overs: team.map_or(0, |team| team.hand_overs),
            clean_hand_overs: team.map_or(0, |team| team.clean_hand_overs),
            prop: if blend.hands_free() >= IN_POSTURE { bearer.prop() } else { Prop::None },
            has_hat: rig.scenario.rig.flower_hat,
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
