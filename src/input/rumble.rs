//! What the bearer feels, as the strengths of a pad's two motors.
//!
//! The heavy motor carries the load and the fall; the light one carries knocks. Each warning has a feel of its own:
//! a slip buzzes the light motor, lost footing thumps the heavy one, and a joint near breaking rattles both.

use glam::Vec3Swizzles;

use crate::sim::Event;
use crate::snapshot::Snapshot;

/// The sideways share of the support's force, from where it is first felt to where it is felt in full.
/// It is about the tangent of the lean.
const SIDE_LOAD: (f64, f64) = (0.04, 0.25);
/// Load alone never uses more of the motor than this, so that a fall still stands out.
const FULL_LOAD: f64 = 0.5;
/// A warning starts at the first of these strengths, so that it is felt at once, and grows to the second.
const WARNING: (f64, f64) = (0.3, 0.9);
/// The pulses of lost footing and of a joint near breaking, in a second of the run's time.
const THUMPS: f64 = 3.0;
const RATTLES: f64 = 8.0;
/// The light motor's strength when the bearer is nearly spent, and trembles.
const TREMOR: f64 = 0.2;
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
    pub(crate) fn scaled(self, by: f64) -> Self {
        Self { strong: self.strong * by, weak: self.weak * by }
    }
}

/// The rumble from recent events, which fades with time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rumble(Motors);

impl Rumble {
    /// Call before the frame's events, so that even a slow frame's jolt is felt at its full strength.
    pub(crate) fn fade(&mut self, elapsed: f64) {
        self.0.strong = (self.0.strong - elapsed / FALL_FADE).max(0.0);
        self.0.weak = (self.0.weak - elapsed / KNOCK_FADE).max(0.0);
    }

    pub(crate) fn feel(&mut self, event: &Event) {
        match event {
            // The root lifts light knocks above the strength at which a motor starts to turn.
            Event::Contact { impulse, .. } => {
                self.0.weak = self.0.weak.max((impulse / HARDEST_KNOCK).sqrt().min(1.0));
            }
            Event::Ended(_) => self.0.strong = 1.0,
            Event::Snapped { .. } => self.0 = Motors { strong: 1.0, weak: 1.0 },
            _ => {}
        }
    }

    pub fn motors(&self, snapshot: &Snapshot) -> Motors {
        let warnings = snapshot.warnings();
        let strength_of =
            |warning: f64| if warning > 0.0 { WARNING.0 + (WARNING.1 - WARNING.0) * warning } else { 0.0 };
        let pulsed = |warning, rate: f64| {
            if (snapshot.time * rate).fract() < 0.5 { strength_of(warning) } else { 0.0 }
        };
        let rattle = pulsed(warnings.breaking, RATTLES);
        Motors {
            strong: self
                .0
                .strong
                .max(FULL_LOAD * load(snapshot))
                .max(pulsed(warnings.footing, THUMPS))
                .max(rattle),
            weak: self.0.weak.max(strength_of(warnings.slip)).max(TREMOR * warnings.fatigue).max(rattle),
        }
    }
}

/// How hard the pole is to hold, 0 to 1.
fn load(snapshot: &Snapshot) -> f64 {
    if !snapshot.bearer.as_ref().is_some_and(|bearer| bearer.holding) {
        return 0.0;
    }
    let sideways = snapshot.support_force.normalize_or_zero().xz().length();
    ((sideways - SIDE_LOAD.0) / (SIDE_LOAD.1 - SIDE_LOAD.0)).clamp(0.0, 1.0)
}
