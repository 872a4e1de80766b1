//! Raising a pole: one person holds the butt, and another swings the pole up with a fork under its lowest crossbar.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::event::Input;
use super::math::jet::Jet;
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surroundings::{Intervention, Push, Surroundings};

/// The fork's displacement, m, for each m/s of sway.
const SWAY_DAMPING: f64 = 0.7;
/// The time constant with which the fork adapts to the wind, s.
const WIND_LAG: f64 = 1.0;
/// A team's pole starts this far forward of upright, rad.
const STARTING_LEAN: f64 = 22f64.to_radians();
/// It has rested on the fork for this long before the run begins, s.
const RESTING_TIME: f64 = 4.0;

/// The path of the point that the fork pushes, measured from the support.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub from: DVec3,
    to: DVec3,
}

impl Swing {
    /// A placeholder for a pole that is not being raised.
    pub(crate) const UPRIGHT: Self = Self { from: DVec3::Y, to: DVec3::Y };

    /// From where the pole is now to upright.
    pub fn new(rig: &Rig, state: &State) -> Self {
        let kanto = state.kanto(rig);
        let distance = kanto.sites[0].distance;
        let from = kanto.pole.place(&state.pole, distance).point.value - state.support().value;
        Self { from, to: kanto.at_rest(distance) }
    }

    /// The push after `elapsed` seconds of a swing that takes `duration`. Call once a tick.
    pub fn push(&mut self, rig: &Rig, state: &State, elapsed: f64, duration: f64) -> Push {
        // The swing ends at the lean at which the weight's moment balances the wind's.
        let kanto = state.kanto(rig);
        let weight = (kanto.mass * rig.scenario.gravity).max(f64::MIN_POSITIVE);
        let slope =
            (state.readings.wind_force.with_y(0.0) / -weight).clamp(DVec3::splat(-0.3), DVec3::splat(0.3));
        let upright = kanto.at_rest(kanto.sites[0].distance);
        self.to += (upright + slope * upright.y - self.to) * (rig.dt() / WIND_LAG);

        let time =
            Jet { value: (elapsed / duration).clamp(0.0, 1.0), rate: duration.recip(), acceleration: 0.0 };
        let chord = Jet::constant(self.from) + Jet::constant(self.to - self.from) * time.smootherstep();
        let arm = chord.normalize() * self.to.length();

        // Most of the weight overhangs the fork and would sway on it, so the fork moves against that sway.
        let centre = state.readings.centre_of_mass - state.support();
        let leverage = centre.value.length() / arm.value.length();
        let sway = (centre.rate / leverage - arm.rate).reject_from(arm.value);
        Push { goal: state.support() + Jet { value: arm.value - sway * SWAY_DAMPING, ..arm } }
    }

    /// The bearer stands still while the fork pushes.
    pub(super) fn intervention(
        &mut self,
        rig: &Rig,
        state: &State,
        elapsed: f64,
        duration: f64,
    ) -> Intervention {
        let push = Some(self.push(rig, state, elapsed, duration));
        Intervention { acceleration: state.support().rate.xz() * -2.0, push }
    }
}

/// Replaces a new state with one whose pole rests on the fork, ready to be raised.
pub(super) fn lean_on_fork(rig: &Rig, state: &mut State, work: &mut Scratch) -> Swing {
    let (sin, cos) = libm::sincos(STARTING_LEAN);
    *state =
        State::placed(rig, state.extensions, DVec3::new(0.0, cos, -sin), super::Technique::Nagashi, work);
    let (mut swing, fresh, mut events) = (Swing::new(rig, state), state.clone(), Vec::new());
    for _ in 0..(RESTING_TIME / rig.dt()) as u64 {
        let intervention = Some(swing.intervention(rig, state, 0.0, 1.0));
        super::step_among(
            rig,
            state,
            Input::default(),
            &Surroundings { intervention, ..Surroundings::default() },
            work,
            &mut events,
        );
        // Time does not pass, so there is no wind yet.
        state.tick = 0;
    }
    state.relight(rig, 1.0);
    (state.sparks, state.wind) = (fresh.sparks, fresh.wind);
    if let Some(bearer) = &mut state.bearer {
        bearer.moves.execute(super::Command::Technique(rig.scenario.support.technique), 0, false);
    }
    swing
}
