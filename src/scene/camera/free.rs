//! The free camera of the photo mode and of films.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use crate::scene::view::{FieldOfView, View};

/// The range of the vertical field of view, rad.
const FIELDS: RangeInclusive<f32> = 0.1..=1.9;
/// The limit of the pitch, just short of the zenith, rad.
const STEEPEST: f32 = 1.55;

/// A camera that the player moves, turns and zooms. It never rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeCamera {
    position: Vec3,
    /// The angle to the left of −z, rad.
    yaw: f32,
    pitch: f32,
    field: f32,
}

impl FreeCamera {
    /// The corners of the box that the camera stays in, m: above the road and the stands, and clear of the buildings.
    pub const ROOM: [Vec3; 2] = [vec3(-23.0, 0.15, -420.0), vec3(23.0, 60.0, 420.0)];

    /// Starts at another view's position and direction.
    pub fn new(view: &View) -> Self {
        let (yaw, pitch, _) = view.world_from_view.to_euler(EulerRot::YXZ);
        Self { position: view.position, yaw, pitch, field: view.field.up - view.field.down }.limited()
    }

    /// `angles` are the yaw, the pitch and the vertical field of view, rad.
    pub fn placed(position: Vec3, [yaw, pitch, field]: [f32; 3]) -> Self {
        Self { position, yaw, pitch, field }.limited()
    }

    /// The arguments of [`Self::placed`].
    pub fn placing(&self) -> (Vec3, [f32; 3]) {
        (self.position, [self.yaw, self.pitch, self.field])
    }

    /// The camera a `share` of the way to another. It turns by the shorter way.
    #[must_use]
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        let turn = (other.yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        let angles = [
            self.yaw + turn * share,
            self.pitch.lerp(other.pitch, share),
            self.field.lerp(other.field, share),
        ];
        Self::placed(self.position.lerp(other.position, share), angles)
    }

    /// Moves by (right, up, forward), m. Forward is horizontal at any pitch.
    pub fn travel(&mut self, by: Vec3) {
        let position = self.position + Quat::from_rotation_y(self.yaw) * by.with_z(-by.z);
        *self = Self { position, ..*self }.limited();
    }

    /// Turns to the right and up, rad.
    pub fn turn(&mut self, right: f32, up: f32) {
        *self = Self { yaw: (self.yaw - right + PI).rem_euclid(TAU) - PI, pitch: self.pitch + up, ..*self }
            .limited();
    }

    /// Magnifies the picture by `factor`.
    pub fn zoom(&mut self, factor: f32) {
        *self = Self { field: 2.0 * ((self.field / 2.0).tan() / factor).atan(), ..*self }.limited();
    }

    /// The vertical field of view, rad. Scale a turn by it, so that the camera turns more slowly when zoomed in.
    pub fn field(&self) -> f32 {
        self.field
    }

    /// The view for a picture `aspect` times as wide as it is high.
    pub fn view(&self, aspect: f32) -> View {
        let world_from_view = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch);
        View::new(self.position, world_from_view, FieldOfView::symmetric(self.field, aspect))
    }

    fn limited(self) -> Self {
        Self {
            position: self.position.clamp(Self::ROOM[0], Self::ROOM[1]),
            pitch: self.pitch.clamp(-STEEPEST, STEEPEST),
            field: self.field.clamp(*FIELDS.start(), *FIELDS.end()),
            ..self
        }
    }
}
