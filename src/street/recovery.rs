//! The scripted recovery of a street pole: a trip, the fall, relighting, and raising it again.
//!
//! The bearer holds the butt throughout. A helper sets a long prop under the lowest crossbar and swings the
//! pole up. He steadies it, leaning it into the wind, and lets go.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::sim::body::{Body, Carry};
use crate::sim::math::at_height;
use crate::sim::math::jet::Jet;
use crate::sim::technique::Blend;
use crate::sim::{Intervention, Push, Rig, State, Technique};
use crate::snapshot::StreetSnapshot;

/// The length of each stage, s.
const STUMBLING: f64 = 0.9;
const LYING: f64 = 7.0;
const RELIGHTING: f64 = 3.0;
const RAISING: f64 = 8.0;
const STEADYING: f64 = 3.0;
/// When the crews let go after the whistle, s.
pub const ALL_UP: f64 = StreetSnapshot::WHISTLE + RAISING + STEADYING;
/// A fallen pole is raised slowly enough to keep its candles: this many seconds for each metre of its length.
const RAISING_AGAIN: f64 = 1.05;
/// Before the whistle, the poles lean this far down the street, rad.
const READY_LEAN: f64 = 64f64.to_radians();
/// The bearer's acceleration in a stumble, m/s².
const STUMBLE: f64 = 2.5;
/// The natural frequency of the critically damped walk back to the mark, rad/s.
const RETURNING: f64 = 0.9;
/// Damping gain: the prop's displacement, m, per m/s of sway.
const SWAY_DAMPING: f64 = 0.7;
/// The time constant with which the helper adapts to the wind, s.
const WIND_LAG: f64 = 1.0;
/// Where the helper waits, relative to the mark, m at adult scale.
const STANDING_BY: DVec2 = DVec2::new(1.8, 1.4);
/// The helper's top speed, m/s, and the gain with which he approaches his target, 1/s.
const WALKING: (f64, f64) = (1.4, 3.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Balanced,
    /// The bearer lurches in this direction.
    Stumbling(DVec2),
    Lying,
    Relighting,
    /// With the prop in place, until the whistle.
    Ready,
    Raising,
    Steadying,
}

#[derive(Clone, Debug)]
pub struct Recovery {
    stage: Stage,
    /// Seconds in that stage.
    elapsed: f64,
    /// How long the raising takes, s.
    raising: f64,
    /// The vector from the support to the prop's contact point, at the start and at the end of the raising.
    from: DVec3,
    to: DVec3,
    pub body: Body,
    pub carry: Carry,
}

/// The direction of a pole that lies ready for the whistle.
pub fn ready_direction() -> DVec3 {
    DVec3::new(0.0, libm::cos(READY_LEAN), -libm::sin(READY_LEAN))
}

/// From the support to the pole at its lowest crossbar.
fn propped(rig: &Rig, state: &State) -> DVec3 {
    let kanto = rig.kanto(state.extensions);
    kanto.pole.place(&state.pole, kanto.sites[0].distance).point.value - state.support().value
}

/// Most of the weight overhangs the prop and would sway on it. This damps the sway by moving the prop against
/// unintended motion of the centre of mass.
fn steadied(arm: Jet<DVec3>, state: &State) -> Jet<DVec3> {
    let centre = state.readings.centre_of_mass - state.support();
    let leverage = centre.value.length() / arm.value.length();
    let sway = (centre.rate / leverage - arm.rate).reject_from(arm.value);
    Jet { value: arm.value - sway * SWAY_DAMPING, ..arm }
}

impl Recovery {
    pub fn standing_by(rig: &Rig) -> Self {
        Self::new(Stage::Balanced, STANDING_BY * rig.scenario.rig.preset.bearer_scale())
    }

    /// A helper whose prop is under a pole that lies ready.
    pub fn ready(rig: &Rig, state: &State) -> Self {
        let mut recovery = Self::new(Stage::Ready, DVec2::ZERO);
        recovery.plan_raising(rig, state);
        Self {
            from: recovery.from,
            to: recovery.to,
            ..Self::new(Stage::Ready, recovery.helper_target(rig, state))
        }
    }

    fn new(stage: Stage, stance: DVec2) -> Self {
        let carry = Carry {
            scale: 1.0,
            blend: Blend::only(Technique::Hand),
            support: at_height(stance, Technique::Hand.height()),
            stance,
            stance_velocity: DVec2::ZERO,
            relaxed: if stage == Stage::Balanced { 1.0 } else { 0.0 },
        };
        Self {
            stage,
            elapsed: 0.0,
            raising: RAISING,
            from: DVec3::Y,
            to: DVec3::Y,
            body: Body::new(&carry),
            carry,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.stage == Stage::Balanced
    }

    pub fn is_pushing(&self) -> bool {
        matches!(self.stage, Stage::Ready | Stage::Raising | Stage::Steadying)
    }

    pub fn start_stumble(&mut self, toward: DVec2) {
        self.enter(Stage::Stumbling(toward));
    }

    pub fn start_fall(&mut self) {
        self.enter(Stage::Lying);
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.elapsed) = (stage, 0.0);
    }

    /// Advances one tick. Returns the intervention that replaces balancing, if there is one.
    pub fn tick(&mut self, rig: &Rig, state: &mut State) -> Option<Intervention> {
        self.elapsed += rig.dt();
        self.advance_stage(rig, state);
        self.walk(self.helper_target(rig, state), rig.dt());
        self.lean_into_wind(rig, state);
        let support = state.support();
        let returning = (support.value.xz() * RETURNING + support.rate.xz() * 2.0) * -RETURNING;
        let (acceleration, arm) = match self.stage {
            Stage::Balanced => return None,
            Stage::Stumbling(toward) => (toward * STUMBLE, None),
            Stage::Lying => (support.rate.xz() * -2.0, None),
            Stage::Relighting => {
                state.relight(rig, rig.dt() / RELIGHTING);
                (returning, None)
            }
            Stage::Ready => (returning, Some(Jet::constant(self.from))),
            Stage::Raising => (returning, Some(self.swinging_up())),
            Stage::Steadying => (support.rate.xz() * -2.0, Some(Jet::constant(self.to))),
        };
        Some(Intervention {
            acceleration,
            push: arm.map(|arm| Push { goal: support + steadied(arm, state) }),
        })
    }

    fn advance_stage(&mut self, rig: &Rig, state: &mut State) {
        let (length, next) = match self.stage {
            Stage::Balanced => return,
            Stage::Stumbling(_) => (STUMBLING, Stage::Lying),
            Stage::Lying => (LYING, Stage::Relighting),
            Stage::Relighting => (RELIGHTING, Stage::Raising),
            Stage::Ready => (StreetSnapshot::WHISTLE, Stage::Raising),
            Stage::Raising => (self.raising, Stage::Steadying),
            Stage::Steadying => (STEADYING, Stage::Balanced),
        };
        if self.elapsed >= length - rig.dt() / 2.0 {
            if self.stage == Stage::Relighting {
                state.relight(rig, 1.0);
                self.plan_raising(rig, state);
                self.raising = RAISING_AGAIN * rig.kanto(state.extensions).pole.bamboo.length();
            }
            self.enter(next);
        }
    }

    fn plan_raising(&mut self, rig: &Rig, state: &State) {
        let kanto = rig.kanto(state.extensions);
        (self.from, self.to) = (propped(rig, state), kanto.at_rest(kanto.sites[0].distance));
    }

    /// Tilts the target to the lean at which the weight's moment balances the wind's.
    fn lean_into_wind(&mut self, rig: &Rig, state: &State) {
        if self.is_pushing() {
            let kanto = rig.kanto(state.extensions);
            let slope =
                (state.readings.wind_force / (kanto.mass * -rig.scenario.gravity)).clamp_length_max(0.3);
            let upright = kanto.at_rest(kanto.sites[0].distance);
            self.to += (upright + slope.with_y(0.0) * upright.y - self.to) * (rig.dt() / WIND_LAG);
        }
    }

    fn swinging_up(&self) -> Jet<DVec3> {
        let time = Jet { value: self.elapsed / self.raising, rate: 1.0 / self.raising, acceleration: 0.0 };
        let chord = Jet::constant(self.from) + Jet::constant(self.to - self.from) * time.smootherstep();
        chord.normalize() * self.to.length()
    }

    /// Where the helper should stand: under the pole while it is down, and nearer the bearer as it rises.
    fn helper_target(&self, rig: &Rig, state: &State) -> DVec2 {
        let side = self.from.xz().normalize_or(DVec2::NEG_Y);
        let support = state.support().value.xz();
        match self.stage {
            Stage::Balanced | Stage::Stumbling(_) => STANDING_BY * rig.scenario.rig.preset.bearer_scale(),
            Stage::Lying | Stage::Relighting => {
                support + (state.readings.centre_of_mass.value.xz() - support) * 0.6 + DVec2::new(0.0, 0.6)
            }
            Stage::Ready => support + self.from.xz() * 1.1,
            Stage::Raising | Stage::Steadying => {
                let left = if self.stage == Stage::Raising { 1.0 - self.elapsed / self.raising } else { 0.0 };
                support + side * (1.6 + left * (1.1 * self.from.xz().length() - 1.6))
            }
        }
    }

    fn walk(&mut self, helper_target: DVec2, dt: f64) {
        let (carry, lowering) = (self.carry, if self.is_pushing() { -dt } else { dt });
        if carry.relaxed == 1.0 && lowering > 0.0 && carry.stance.distance_squared(helper_target) < 1e-8 {
            return;
        }
        let stance_velocity = ((helper_target - carry.stance) * WALKING.1).clamp_length_max(WALKING.0);
        let stance = carry.stance + stance_velocity * dt;
        let (support, relaxed) =
            (at_height(stance, carry.support.y), (carry.relaxed + lowering).clamp(0.0, 1.0));
        self.carry = Carry { support, stance, stance_velocity, relaxed, ..carry };
        self.body.advance(&self.carry, dt);
    }
}
