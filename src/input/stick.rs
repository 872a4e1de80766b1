//! Shaping of directions: a stick's dead zone, the keys' ramp, and the repeat of a held direction.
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

    /// The way that a stick is plainly pushed, if any.
    pub(super) fn of(stick: DVec2) -> Option<Self> {
        let along = |direction: &Self| direction.vector().dot(stick);
        let nearest = [Self::Up, Self::Down, Self::Left, Self::Right].into_iter();
        nearest.max_by(|a, b| along(a).total_cmp(&along(b))).filter(|direction| along(direction) > FLICK)
    }
}

/// Makes a stick of four keys.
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
