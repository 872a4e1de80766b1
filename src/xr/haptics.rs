//! What the bearer feels, for a controller's one motor: load is a hum, slip a rasp, and a knock a tap.

use glam::{Vec3, Vec3Swizzles};

use crate::input::Motors;
use crate::snapshot::Snapshot;

const HUM: f32 = 60.0;
const TAP: f32 = 160.0;
const RASP: f32 = 280.0;
/// The sideways share of the support's force, from where skin begins to creep to where it would let go.
const CREEP: [f32; 2] = [0.22, 0.45];
/// The same for how far the support trails a tracked hand that has moved faster than the pole can, m.
const TRAILING: [f32; 2] = [0.06, 0.2];
/// No motor turns for less.
const FAINTEST: f32 = 0.02;
/// The weight of the largest kantō, N, and the hum of holding that still. It is faint, so as not to numb the hand.
const FULL_WEIGHT: f32 = 490.0;
const RESTING_HUM: f32 = 0.06;
/// The hum of a change in the load as large as that weight, and the time constant in which it fades, s.
const CHANGE_HUM: f32 = 1.6;
const ADAPTATION: f32 = 0.35;

/// The pole's load on a player who carries it.
///
/// A motor cannot push, but skin notices a change of pressure far more than the pressure itself. So the hum
/// follows the change: a heavy surge as he takes the weight, and a swell whenever he lifts or swings it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// N.
    force: Vec3,
    /// The force that he has grown used to, N.
    adapted: Vec3,
}

impl Load {
    /// `force` is the support's, N, or `None` while the pole is not on him.
    pub fn follow(&mut self, force: Option<Vec3>, elapsed: f32) {
        let adapted = self.force + (self.adapted - self.force) * (-elapsed / ADAPTATION).exp();
        *self = force.map_or_else(Self::default, |force| Self { force, adapted });
    }

    /// From 0 to 1.
    pub fn hum(&self) -> f32 {
        let newtons = RESTING_HUM * self.force.length() + CHANGE_HUM * self.force.distance(self.adapted);
        (newtons / FULL_WEIGHT).min(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    /// From 0 to 1.
    pub amplitude: f32,
    pub hertz: f32,
}

/// The strongest of the three, if any can be felt.
pub fn pulse(motors: Motors, slip: f32) -> Option<Pulse> {
    let pulses = [(motors.strong as f32, HUM), (slip, RASP), (motors.weak as f32, TAP)];
    let strongest = pulses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    strongest.map(|(amplitude, hertz)| Pulse { amplitude, hertz }).filter(|pulse| pulse.amplitude >= FAINTEST)
}

/// How near the butt is to sliding off, 0 to 1. `hand` is where `direct` wants it, from the stance.
pub fn slip(snapshot: &Snapshot, hand: Option<Vec3>) -> f32 {
    let Some(bearer) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding) else { return 0.0 };
    let ramp = |value: f32, [from, to]: [f32; 2]| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let sideways = snapshot.support_force.normalize_or_zero().xz().length() as f32;
    let reach = (snapshot.support.xz() - bearer.stance).as_vec2();
    ramp(sideways, CREEP).max(hand.map_or(0.0, |hand| ramp(hand.xz().distance(reach), TRAILING)))
}
