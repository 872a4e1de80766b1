//! What the bearer feels, as the strengths of a pad's two motors.
//!
//! The heavy motor carries the load and the fall; the light one carries knocks.

use glam::Vec3Swizzles;

use crate::sim::Event;
use crate::snapshot::Snapshot;

/// The sideways share of the support's force, from where it is first felt to where it is felt in full.
/// It is about the tangent of the lean.
const SIDE_LOAD: (f64, f64) = (0.04, 0.25);
/// The same for the bamboo's stress over its strength.
const STRAIN: (f64, f64) = (0.5, 1.0);
/// Load alone never uses more of the motor than this, so that a fall still stands out.
const FULL_LOAD: f64 = 0.5;
/// The impulse of a knock that runs the light motor flat out, N s.
const HARDEST_KNOCK: f64 = 0.8;
/// Seconds in which a full jolt dies away.
const KNOCK_FADE: f64 = 0.25;
const FALL_FADE: f64 = 0.9;

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motors {
    pub strong: f64,
    pub weak: f64,
}

impl Motors {
    #[must_use]
    pub fn scaled(self, by: f64) -> Self {
        Self { strong: self.strong * by, weak: self.weak * by }
    }
}

/// The jolts that are still dying away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rumble(Motors);

impl Rumble {
    /// Call before the frame's events, so that even a slow frame's jolt is felt at its full strength.
    pub fn fade(&mut self, elapsed: f64) {
        self.0.strong = (self.0.strong - elapsed / FALL_FADE).max(0.0);
        self.0.weak = (self.0.weak - elapsed / KNOCK_FADE).max(0.0);
    }

    pub fn feel(&mut self, event: &Event) {
        match event {
            // The root lifts light knocks above the strength at which a motor starts to turn.
            Event::Contact { impulse, .. } => {
                self.0.weak = self.0.weak.max((impulse / HARDEST_KNOCK).sqrt().min(1.0));
            }
            Event::Ended(_) => self.0.strong = 1.0,
            _ => {}
        }
    }

    pub fn motors(&self, snapshot: &Snapshot) -> Motors {
        Motors { strong: self.0.strong.max(FULL_LOAD * load(snapshot)), weak: self.0.weak }
    }
}

/// How hard the pole is to hold, 0 to 1.
fn load(snapshot: &Snapshot) -> f64 {
    if !snapshot.bearer.as_ref().is_some_and(|bearer| bearer.holding) {
        return 0.0;
    }
    let ramp = |value: f64, (from, to): (f64, f64)| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let sideways = snapshot.support_force.normalize_or_zero().xz().length();
    let strain = snapshot.pole.iter().map(|node| node.stress_share).fold(0.0, f64::max);
    ramp(sideways, SIDE_LOAD).max(ramp(strain, STRAIN))
}
