//! Vibration for a controller's single motor: load is a low hum, slip a high rasp, and a knock a tap.
//!
//! The warnings are computed for a gamepad's two motors, and keep their rhythms here: lost footing is a slow thump
//! at the hum's frequency, and a joint near breaking is a fast rattle of taps.

use glam::{Vec3, Vec3Swizzles};

use crate::input::Motors;
use crate::sim::presets::OWAKA_WEIGHT;
use crate::snapshot::Snapshot;

/// Frequencies, Hz.
const HUM: f32 = 60.0;
const TAP: f32 = 160.0;
const RASP: f32 = 280.0;
/// How far the support trails a player who has moved faster than the pole can, m: first felt, and felt in full.
const TRAILING: [f32; 2] = [0.06, 0.2];
/// The smallest amplitude that a motor can produce.
const MIN_AMPLITUDE: f32 = 0.02;
/// The hum of holding the largest kantō still. It is faint, so as not to numb the hand.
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
    /// The low-passed force, which stands for what the skin has adapted to, N.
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
        (newtons / OWAKA_WEIGHT).min(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    /// From 0 to 1.
    pub amplitude: f32,
    pub hertz: f32,
}

/// The strongest of the three, if any can be felt. The light motor `is_slip` while the butt nears sliding, and
/// `drag` is from [`drag`].
pub fn pulse(motors: Motors, is_slip: bool, drag: f32) -> Option<Pulse> {
    let light = if is_slip { RASP } else { TAP };
    let pulses = [(motors.strong as f32, HUM), (drag, RASP), (motors.weak as f32, light)];
    let strongest = pulses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    strongest
        .map(|(amplitude, hertz)| Pulse { amplitude, hertz })
        .filter(|pulse| pulse.amplitude >= MIN_AMPLITUDE)
}

/// How hard he is dragging at the butt under `direct`, 0 to 1. `wanted` is where he wants it, from the stance.
pub(crate) fn drag(snapshot: &Snapshot, wanted: Vec3) -> f32 {
    let Some(bearer) = &snapshot.bearer else { return 0.0 };
    let behind = wanted.xz().distance((snapshot.support.xz() - bearer.stance).as_vec2());
    ((behind - TRAILING[0]) / (TRAILING[1] - TRAILING[0])).clamp(0.0, 1.0)
}
