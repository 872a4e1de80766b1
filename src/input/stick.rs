//! Shapes directional input: a stick's dead zone and response curve, the keys' ramp, and menu repeat.
//!
//! Vectors are (right, up), at most 1 long.

use glam::DVec2;

use super::Direction;

/// Seconds for a held key to reach full input. A tap is then a small correction, not a lurch.
const KEY_RISE: f64 = 0.45;
/// Seconds for it to fall back. Letting go must take effect sooner than pressing does.
const KEY_FALL: f64 = 0.15;

/// A stick points in a direction once it is pushed beyond the first deflection, and until it is back within the second.
const FLICK: [f64; 2] = [0.55, 0.3];
/// For this long after its release, a stick that points the opposite way is springing back, s.
const SPRING_BACK: f64 = 0.08;
/// A deliberate push moves a stick at least this far from where it has been lying.
const DELIBERATE_TRAVEL: f64 = 0.2;
/// The time constant with which that resting position follows the stick, s. Drift is slower than this.
const DRIFT_SECONDS: f64 = 2.0;
/// Seconds before a held direction first repeats, and between its later repeats.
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
}

/// A timer that starts after the current frame, because an event's time within its frame is unknown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cooldown {
    seconds_left: f64,
    is_new: bool,
}

impl Cooldown {
    pub fn start(seconds: f64) -> Self {
        Self { seconds_left: seconds, is_new: true }
    }

    pub(crate) fn is_running(self) -> bool {
        self.seconds_left > 0.0
    }

    /// Call at the end of each frame. Returns whether it is still running.
    pub fn advance(&mut self, elapsed: f64) -> bool {
        if !std::mem::take(&mut self.is_new) {
            self.seconds_left -= elapsed;
        }
        self.is_running()
    }
}

/// A stick's raw position, and a detector that tells a push from drift, trembling and a release.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stick {
    pub position: DVec2,
    /// Where it has been lying: the low-passed position, reset by each large move.
    rest: DVec2,
}

impl Stick {
    /// Returns whether the move is a deliberate push to beyond `deflection`.
    pub fn move_to(&mut self, position: DVec2, deflection: f64) -> bool {
        let is_outward = position.length() > self.position.length();
        let is_large = position.distance(self.rest) > DELIBERATE_TRAVEL;
        let is_push = is_large && is_outward && position.length() > deflection;
        if is_push || is_large && position.length() < self.rest.length() {
            self.rest = position;
        }
        self.position = position;
        is_push
    }

    pub fn advance(&mut self, elapsed: f64) {
        self.rest = self.rest.lerp(self.position, (elapsed / DRIFT_SECONDS).min(1.0));
    }
}

/// Turns a stick into single moves. Hysteresis hides its trembling, and a short lockout hides its spring-back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flick {
    direction: Option<Direction>,
    /// The direction last released. It counts while `spring_back` runs.
    released: DVec2,
    spring_back: Cooldown,
}

impl Flick {
    /// The direction in which the stick is being held.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// Returns the direction in which the stick has just been pushed, if any.
    pub fn update(&mut self, stick: DVec2) -> Option<Direction> {
        let along = |direction: &Direction| direction.vector().dot(stick);
        if let Some(released) = self.direction.take_if(|held| along(held) < FLICK[1]) {
            (self.released, self.spring_back) = (released.vector(), Cooldown::start(SPRING_BACK));
        }
        if self.direction.is_some() || self.spring_back.is_running() && self.released.dot(stick) < -FLICK[1] {
            return None;
        }
        let directions = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        let nearest = directions.into_iter().max_by(|a, b| along(a).total_cmp(&along(b)));
        self.direction = nearest.filter(|direction| along(direction) > FLICK[0]);
        self.direction
    }

    /// Call at the end of each frame.
    pub fn advance(&mut self, elapsed: f64) {
        self.spring_back.advance(elapsed);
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

    /// Stops the repeats until the direction that is `held` is released.
    pub(crate) fn silence(&mut self, held: Option<Direction>) {
        *self = Self { held, wait: f64::INFINITY };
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
