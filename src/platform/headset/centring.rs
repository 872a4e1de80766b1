//! Decides when to take the player's centre, heading and height.
//!
//! The program usually starts with the headset lying on a desk. So the centre is provisional, and follows the headset
//! whenever that comes to rest somewhere new, until the headset is worn and the player has pressed a button or begun a run.

use glam::{Vec3, Vec3Swizzles};

use crate::app::App;
use crate::snapshot::Pose;

/// With no presence sensor, a headset below this height is taken to be on a desk, m.
const LOWEST_EYES: f32 = 0.9;
/// The head is at rest once it has stayed within this distance, m, for this long, s.
const REST_RADIUS: f32 = 0.04;
const REST_SECONDS: f64 = 0.5;

/// How far the head may be from the centre before the centre is taken again.
struct Tolerance {
    /// In metres.
    height: f32,
    distance: f32,
    /// In radians.
    yaw: f32,
}

/// Before he is ready, the player may lean and look all round without the street moving.
const WHILE_WAITING: Tolerance = Tolerance { height: 0.2, distance: 0.5, yaw: f32::INFINITY };
/// The yaw allows for looking at the title menu, which is to one side.
const WHEN_READY: Tolerance = Tolerance { height: 0.08, distance: 0.25, yaw: 0.7 };

impl Tolerance {
    /// The centre to take if `head` is too far from `centre`. A yaw that is within tolerance is kept.
    fn correct(&self, centre: Pose, head: Pose) -> Option<Pose> {
        let offset = head.position - centre.position;
        let has_turned = (centre.inverse() * Pose::level(head.position, head.yaw())).yaw().abs() > self.yaw;
        let has_moved = offset.y.abs() > self.height || offset.xz().length() > self.distance;
        let keeps_yaw = !has_turned && self.yaw.is_finite();
        (has_turned || has_moved)
            .then(|| Pose::level(head.position, if keeps_yaw { centre.yaw() } else { head.yaw() }))
    }
}

/// What is known of the player in one frame. Poses are in the floor frame.
pub struct Observation {
    pub head: Pose,
    pub centre: Pose,
    pub has_floor: bool,
    pub pressed_button: bool,
}

#[derive(Default)]
pub struct Centring {
    /// What the presence sensor last said, if the headset has one.
    pub presence: Option<bool>,
    is_final: bool,
    /// Whether the headset has been off the head, and has not yet come to rest on it.
    is_absent: bool,
    rest_position: Vec3,
    rest_seconds: f64,
}

impl Centring {
    pub(crate) fn is_absent(&self) -> bool {
        self.is_absent
    }

    /// The player has chosen the centre himself.
    pub(crate) fn confirm(&mut self) {
        (self.is_final, self.is_absent) = (true, false);
    }

    /// Returns a new centre, if one is due.
    pub fn update(&mut self, app: &App, seen: Observation, elapsed: f64) -> Option<Pose> {
        // Whoever comes next may be someone else.
        let awaits_visitor = app.is_locked() && app.is_at_title();
        if awaits_visitor || self.presence == Some(false) && (app.is_locked() || app.is_at_title()) {
            self.is_final = false;
        }
        if self.is_final {
            return None;
        }
        self.rest_seconds += elapsed;
        if seen.head.position.distance(self.rest_position) > REST_RADIUS {
            (self.rest_position, self.rest_seconds) = (seen.head.position, 0.0);
        }
        if !self.presence.unwrap_or(!seen.has_floor || seen.head.position.y > LOWEST_EYES) {
            (self.is_absent, self.rest_seconds) = (true, 0.0);
            return None;
        }
        let is_at_rest = self.rest_seconds >= REST_SECONDS;
        if self.is_absent {
            self.is_absent = !(is_at_rest || seen.pressed_button);
            return (!self.is_absent).then_some(seen.head);
        }
        self.is_final = seen.pressed_button || app.menu().is_none() && !app.is_arriving();
        if self.is_final {
            WHEN_READY.correct(seen.centre, seen.head)
        } else {
            WHILE_WAITING.correct(seen.centre, seen.head).filter(|_| is_at_rest)
        }
    }
}
