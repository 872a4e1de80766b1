//! The `direct` control: the support follows a tracked hand, with no delay and no help.
//!
//! A controller weighs nothing and a kantō 50 kg, so they are joined by a spring of limited force. The
//! hand is given from the stance, which walks: a room is smaller than a bearer's range.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::math::at_height;
use crate::sim::math::jet::Jet;

/// The spring's natural frequency, rad/s. It is critically damped.
const STIFFNESS: f64 = 20.0;
/// The most that it gives the support, m/s². Sideways it moves only the butt; upward, the whole kantō.
const SIDEWAYS: f64 = 10.0;
const UPWARD: f64 = 3.0;
/// The hand counts only within this of the stance, and between these heights, m.
const FURTHEST: f64 = 1.0;
const HEIGHTS: [f64; 2] = [0.4, 2.5];
/// He steps once the hand is this far out, and at full speed this much further out, m. It is the same in every
/// technique, because a player under the forehead or the hip takes the first step with his own feet.
const STEPPING_REACH: f64 = 0.25;
const STEPPING_RANGE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandTracking {
    /// The hand as last tracked, from the ground under the stance, m.
    hand: DVec3,
    pub height: Jet<f64>,
}

impl HandTracking {
    pub fn new(height: f64) -> Self {
        Self { hand: DVec3::Y * height, height: Jet::constant(height) }
    }

    pub(crate) fn track(&mut self, hand: DVec3) {
        self.hand = at_height(hand.xz().clamp_length_max(FURTHEST), hand.y.clamp(HEIGHTS[0], HEIGHTS[1]));
    }

    /// The way that the hand is leading him, as a share of his top speed.
    pub(crate) fn lead(&self) -> DVec2 {
        let out = self.hand.xz();
        (out - out.clamp_length_max(STEPPING_REACH)) / STEPPING_RANGE
    }

    /// Moves the height on, and gives the support's horizontal acceleration.
    pub fn pull(&mut self, support: Jet<DVec2>, stance: Jet<DVec2>, dt: f64) -> DVec2 {
        let upward =
            spring(DVec2::X * (self.hand.y - self.height.value), DVec2::X * -self.height.rate, UPWARD);
        self.height = self.height.after(upward.x, dt);
        spring(stance.value + self.hand.xz() - support.value, stance.rate - support.rate, SIDEWAYS)
    }
}

/// It closes a gap no faster than it could stop in, so that its limit never makes it overshoot.
fn spring(gap: DVec2, gap_rate: DVec2, limit: f64) -> DVec2 {
    let closing = (gap * (STIFFNESS / 2.0)).clamp_length_max((limit * gap.length()).sqrt());
    ((closing + gap_rate) * (2.0 * STIFFNESS)).clamp_length_max(limit)
}
