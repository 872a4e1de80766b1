//! The player's taste in sticks.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlSettings {
    /// As a share of a stick's travel.
    pub dead_zone: f64,
    /// The lean's gain near the centre.
    pub lean_sensitivity: f64,
    pub look_sensitivity: f64,
    /// Swaps a stick's forward and back. Keys are rebound instead.
    pub invert_lean: bool,
    /// Swaps up and down.
    pub invert_look: bool,
    /// Swaps a pad's sticks.
    pub left_handed: bool,
    /// From 0 to 1.
    pub rumble: f64,
}

impl Default for ControlSettings {
    fn default() -> Self {
        Self {
            // It covers the rest position of a pad in fair condition.
            dead_zone: 0.1,
            lean_sensitivity: 1.0,
            look_sensitivity: 1.0,
            invert_lean: false,
            invert_look: false,
            left_handed: false,
            rumble: 1.0,
        }
    }
}

impl ControlSettings {
    /// The curve ends at 1 whatever its slope at 0, so a gentle setting can still catch a falling pole.
    pub(super) fn lean(&self, stick: DVec2, keys: DVec2) -> DVec2 {
        let push = (inverted(stick, self.invert_lean) + keys).clamp_length_max(1.0);
        push * (self.lean_sensitivity / (1.0 + (self.lean_sensitivity - 1.0) * push.length()))
    }

    pub(super) fn look(&self, turn: DVec2) -> DVec2 {
        inverted(turn, self.invert_look) * self.look_sensitivity
    }
}

fn inverted(vector: DVec2, invert: bool) -> DVec2 {
    if invert { vector.with_y(-vector.y) } else { vector }
}
