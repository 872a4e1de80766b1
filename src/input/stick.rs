//! Shapes directional input: a stick's dead zone and response curve, the keys' ramp, and menu repeat.
//!
//! Vectors are (right, up), at most 1 long.

use glam::DVec2;

use super::Direction;

/// Seconds for a held key to reach full input. A tap is then a small correction, not a lurch.
const KEY_RISE: f64 = 0.45;
/// Seconds for it to fall back. Letting go must take effect sooner than pressing does.
const KEY_FALL: f64 = 0.15;

/// How far a stick must be pushed to count as a direction in a menu.
const FLICK: f64 = 0.55;
const FIRST_REPEAT: f64 = 0.45;
const LATER_REPEATS: f64 = 0.12;

/// Exactly zero within `radius` of the centre, and from there rising without a jump to 1 at the rim.
/// It is radial, so the direction is never bent toward an axis.
pub fn dead_zone(raw: DVec2, radius: f64) -> DVec2 {
    let length = raw.length();
    if length > radius { raw / length * ((length - radius) / (1.0 - radius)).min(1.0) } else { DVec2::ZERO }
}

impl Direction {
    pub fn vector(self) -> DVec2 {
        match self {
            Self::Up => DVec2::Y,
            Self::Down => DVec2::NEG_Y,
            Self::Left => DVec2::NEG_X,
            Self::Right => DVec2::X,
        }
    }

    /// The direction in which a stick is clearly pushed, if any.
    pub(super) fn of(stick: DVec2) -> Option<Self> {
        let along = |direction: &Self| direction.vector().dot(stick);
        let nearest = [Self::Up, Self::Down, Self::Left, Self::Right].into_iter();
        nearest.max_by(|a, b| along(a).total_cmp(&along(b))).filter(|direction| along(direction) > FLICK)
    }
}

/// Ramps four keys into an analogue stick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ramp(DVec2);

impl Ramp {
    pub fn advance(&mut self, held: DVec2, elapsed: f64) -> DVec2 {
        let goal = held.normalize_or_zero();
        for axis in 0..2 {
            let gap = goal[axis] - self.0[axis];
            let step = elapsed / if gap * self.0[axis] < 0.0 { KEY_FALL } else { KEY_RISE };
            self.0[axis] += gap.clamp(-step, step);
        }
        self.0
    }
}

/// Repeats a held direction, as a keyboard does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Repeat {
    held: Option<Direction>,
    wait: f64,
}

impl Repeat {
    pub fn advance(&mut self, held: Option<Direction>, elapsed: f64) -> Option<Direction> {
        if held != self.held {
            *self = Self { held, wait: FIRST_REPEAT };
            return None;
        }
        // One slow frame must not turn a tap into a hold.
        self.wait -= elapsed.min(LATER_REPEATS);
        if self.wait > 0.0 {
            return None;
        }
        self.wait = LATER_REPEATS;
        held
    }

    /// Stops the repeats until the direction is let go.
    pub fn silence(&mut self) {
        self.wait = f64::INFINITY;
    }
}

/// The player's settings for sticks and the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlSettings {
    /// The dead zone's radius, as a share of a stick's travel.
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
    /// The strength of rumble and haptics, from 0 to 1.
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
