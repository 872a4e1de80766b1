//! The scripted recovery of a street pole: a trip, the fall, relighting, and raising it again.
//!
//! The bearer holds the butt throughout. A helper sets a long fork under the lowest crossbar and swings the
//! pole up. He steadies it, leaning it into the wind, and lets go.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::sim::body::{Body, Carry};
use crate::sim::math::at_height;
use crate::sim::raising::Swing;
use crate::sim::technique::Blend;
use crate::sim::{Intervention, Rig, State, Technique};
use crate::snapshot::StreetSnapshot;

/// The length of each stage, s.
const STUMBLING: f64 = 0.9;
const LYING: f64 = 7.0;
const RELIGHTING: f64 = 3.0;
const RAISING: f64 = 8.0;
const STEADYING: f64 = 3.0;
/// When the crews let go after the whistle, s.
pub(crate) const ALL_UP: f64 = StreetSnapshot::WHISTLE + RAISING + STEADYING;
/// A fallen pole is raised slowly enough to keep its candles: this many seconds for each metre of its length.
const RAISING_AGAIN: f64 = 1.05;
/// Before the whistle, the poles lean this far down the street, rad.
const READY_LEAN: f64 = 64f64.to_radians();
/// The bearer's acceleration in a stumble, m/s².
const STUMBLE: f64 = 2.5;
/// The natural frequency of the critically damped walk back to the mark, rad/s.
const RETURNING: f64 = 0.9;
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
    /// With the fork in place, until the whistle.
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
    swing: Swing,
    pub body: Body,
    pub carry: Carry,
}

/// The direction of a pole that lies ready for the whistle.
pub(crate) fn ready_direction() -> DVec3 {
    DVec3::new(0.0, libm::cos(READY_LEAN), -libm::sin(READY_LEAN))
}

impl Recovery {
    pub(crate) fn standing_by(rig: &Rig) -> Self {
        Self::new(Stage::Balanced, STANDING_BY * rig.scenario.rig.preset.bearer_scale(), Swing::UPRIGHT)
    }

    /// A helper whose fork is under a pole that lies ready.
    pub(crate) fn ready(rig: &Rig, state: &State) -> Self {
        let recovery = Self::new(Stage::Ready, DVec2::ZERO, Swing::new(rig, state));
        Self::new(Stage::Ready, recovery.helper_target(rig, state), recovery.swing)
    }

    fn new(stage: Stage, stance: DVec2, swing: Swing) -> Self {
        let carry = Carry {
            scale: 1.0,
            blend: Blend::only(Technique::Hand),
            support: at_height(stance, Technique::Hand.height()),
            stance,
            stance_velocity: DVec2::ZERO,
            relaxed: if stage == Stage::Balanced { 1.0 } else { 0.0 },
            heading: 0.0,
        };
        Self { stage, elapsed: 0.0, raising: RAISING, swing, body: Body::new(&carry), carry }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.stage == Stage::Balanced
    }

    pub(crate) fn is_pushing(&self) -> bool {
        matches!(self.stage, Stage::Ready | Stage::Raising | Stage::Steadying)
    }

    pub(crate) fn start_stumble(&mut self, toward: DVec2) {
        self.enter(Stage::Stumbling(toward));
    }

    pub(crate) fn start_fall(&mut self) {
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
        let support = state.support();
        let returning = (support.value.xz() * RETURNING + support.rate.xz() * 2.0) * -RETURNING;
        let (acceleration, swung) = match self.stage {
            Stage::Balanced => return None,
            Stage::Stumbling(toward) => (toward * STUMBLE, None),
            Stage::Lying => (support.rate.xz() * -2.0, None),
            Stage::Relighting => {
                state.relight(rig, rig.dt() / RELIGHTING);
                (returning, None)
            }
            Stage::Ready => (returning, Some(0.0)),
            Stage::Raising => (returning, Some(self.elapsed)),
            Stage::Steadying => (support.rate.xz() * -2.0, Some(self.raising)),
        };
        let push = swung.map(|elapsed| self.swing.push(rig, state, elapsed, self.raising));
        Some(Intervention { acceleration, push })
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
                self.swing = Swing::new(rig, state);
                self.raising = RAISING_AGAIN * rig.kanto(state.extensions).pole.bamboo.length();
            }
            self.enter(next);
        }
    }

    /// Where the helper should stand: under the pole while it is down, and nearer the bearer as it rises.
    fn helper_target(&self, rig: &Rig, state: &State) -> DVec2 {
        let side = self.swing.from.xz().normalize_or(DVec2::NEG_Y);
        let support = state.support().value.xz();
        match self.stage {
            Stage::Balanced | Stage::Stumbling(_) => STANDING_BY * rig.scenario.rig.preset.bearer_scale(),
            Stage::Lying | Stage::Relighting => {
                support + (state.readings.centre_of_mass.value.xz() - support) * 0.6 + DVec2::new(0.0, 0.6)
            }
            Stage::Ready => support + self.swing.from.xz() * 1.1,
            Stage::Raising | Stage::Steadying => {
                let left = if self.stage == Stage::Raising { 1.0 - self.elapsed / self.raising } else { 0.0 };
                support + side * (1.6 + left * (1.1 * self.swing.from.xz().length() - 1.6))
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
