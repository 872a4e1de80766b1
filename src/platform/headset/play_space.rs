//! Places the player's real room in the street. All the comfort rules concern this one pose.
//!
//! The *centre* frame is on the ground under the head at the last recentring, with the head's yaw. It is put at a
//! [`Placement`], which only slides over the ground. So the horizon stays level, and only the player's own body and
//! settings change his height.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::render::ComfortMask;
use crate::scene::avatar;
use crate::settings::Comfort;
use crate::sim::technique::Blend;
use crate::snapshot::{Bearer, Pose};

/// A seated player's eyes are raised to this, m.
const EYE_HEIGHT: f32 = 1.6;
/// Where a player who only steers stands from the stance, (x, z) in m: where the next bearer waits. His own
/// hands are not on the pole, so the simulated bearer carries it. The lanterns hang in one plane, and this is far
/// enough out of it for every row to show. On the right, the bearer's body hides no support.
const STEERING_PLACE: Vec2 = vec2(1.0, 2.1);
/// The fade from black after a teleport, s.
const FADE_IN_SECONDS: f32 = 0.4;
/// No bearer moves this fast, m/s, so a faster placement means a retry or a seek, and is a teleport.
const TELEPORT_SPEED: f32 = 4.0;
/// The speeds, m/s, at which the vignette begins and is at its narrowest.
const VIGNETTE_SPEEDS: [f32; 2] = [0.08, 0.7];
/// Seconds for the vignette to close, and to open. It must not flutter with each step.
const VIGNETTE_CLOSING: f32 = 0.25;
const VIGNETTE_OPENING: f32 = 0.9;

/// A place to stand on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// (x, z), m.
    pub place: Vec2,
    /// To the left of −z, rad.
    pub yaw: f32,
}

impl Placement {
    /// In the bearer's place if the player `carries` the pole, and otherwise behind him. It follows his stance,
    /// and never his head, which bobs and sways.
    pub fn of(bearer: &Bearer, comfort: &Comfort, carries: bool) -> Self {
        let from_stance = if carries {
            head_from_stance(&bearer.blend, comfort.side())
        } else {
            STEERING_PLACE + Vec2::Y * comfort.stand_back as f32
        };
        Self { place: bearer.stance.as_vec2() + from_stance, yaw: 0.0 }
    }
}

/// Where a level head is from the stance, (x, z) in m, when the point of him that carries the pole is at the stance.
fn head_from_stance(blend: &Blend, side: f32) -> Vec2 {
    -blend.mix(|technique| avatar::seat(technique, Pose::default(), side.into())).xz().as_vec2()
}

#[derive(Clone, Copy, Debug)]
pub struct PlaySpace {
    floor_from_centre: Pose,
    /// The eyes at the last recentring, made level, in the floor frame.
    eye_origin: Pose,
    /// The sum of the snap turns since then, to the left, rad.
    turn: f32,
    /// How far the real floor is above the street.
    lift: f32,
    placement: Placement,
    mask: ComfortMask,
}

impl PlaySpace {
    pub(crate) fn around(head: Pose) -> Self {
        Self {
            floor_from_centre: Pose::level(head.position.with_y(0.0), head.yaw()),
            eye_origin: Pose::level(head.position, head.yaw()),
            turn: 0.0,
            lift: 0.0,
            placement: Placement::default(),
            mask: ComfortMask { vignette: 0.0, darkness: 1.0 },
        }
    }

    pub fn world_from_floor(&self) -> Pose {
        let Placement { place, yaw } = self.placement;
        Pose::level(vec3(place.x, self.lift, place.y), yaw) * self.floor_from_centre.inverse()
    }

    /// The floor as it would be from the bearer's stance if the player stood in his place, wherever he
    /// watches from.
    pub(crate) fn stance_from_floor(&self, blend: &Blend, side: f32) -> Pose {
        let head = head_from_stance(blend, side);
        Pose::at(vec3(head.x, self.lift, head.y)) * self.floor_from_centre.inverse()
    }

    /// The resting eyes in the floor frame. A snap turn does not move them, so the HUD stays in front of the body.
    pub fn eye_origin(&self) -> Pose {
        self.eye_origin
    }

    /// How far to the left of the bearer's forward the player's own forward points, rad.
    pub(crate) fn heading(&self) -> f32 {
        self.placement.yaw + self.turn
    }

    pub fn mask(&self) -> ComfortMask {
        self.mask
    }

    /// Turns the player `angle` rad to the left at once, about his own head.
    pub(crate) fn snap_turn(&mut self, head: Vec3, angle: f32) {
        self.turn += angle;
        let pivot = Pose::at(head.with_y(0.0));
        self.floor_from_centre =
            pivot * Pose::level(Vec3::ZERO, -angle) * pivot.inverse() * self.floor_from_centre;
    }

    /// Advances the fade, and applies the height settings.
    pub fn advance(&mut self, comfort: &Comfort, has_floor: bool, elapsed: f32) {
        let raised = if comfort.seated || !has_floor { EYE_HEIGHT - self.eye_origin.position.y } else { 0.0 };
        self.lift = raised + comfort.height as f32;
        self.mask.darkness = (self.mask.darkness - elapsed / FADE_IN_SECONDS).max(0.0);
    }

    /// Teleports to `placement` behind a fade. A glide would be motion that the player sees and does not feel.
    pub(crate) fn cut_to(&mut self, placement: Placement) {
        (self.placement, self.mask) = (placement, ComfortMask { vignette: 0.0, darkness: 1.0 });
    }

    /// Follows a moving placement, and closes the vignette while it moves.
    pub(crate) fn slide_to(&mut self, placement: Placement, comfort: &Comfort, elapsed: f32) {
        let speed = placement.place.distance(self.placement.place) / elapsed.max(1e-3);
        if speed > TELEPORT_SPEED && placement.place.distance(self.placement.place) > 0.2 {
            return self.cut_to(placement);
        }
        let walking =
            ((speed - VIGNETTE_SPEEDS[0]) / (VIGNETTE_SPEEDS[1] - VIGNETTE_SPEEDS[0])).clamp(0.0, 1.0);
        let wanted = if comfort.vignette { walking.sqrt() } else { 0.0 };
        self.mask.vignette +=
            (wanted - self.mask.vignette).clamp(-elapsed / VIGNETTE_OPENING, elapsed / VIGNETTE_CLOSING);
        self.placement = placement;
    }

    /// Takes the head's place and bearing as the centre.
    pub fn recentre(&mut self, head: Pose) {
        *self = Self { placement: self.placement, ..Self::around(head) };
    }
}

/// A place in the street from which a flat camera's subject fills a headset's wider view.
pub(crate) fn in_the_street(camera: Pose, subject: Vec2) -> Placement {
    Placement { place: camera.position.xz().lerp(subject, 0.2), yaw: camera.yaw() }
}
