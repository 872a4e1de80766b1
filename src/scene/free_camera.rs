//! The camera of photo mode, which goes wherever it is steered.

use std::ops::RangeInclusive;

use glam::{EulerRot, Quat, Vec3, vec3};

use super::view::{FieldOfView, View};

/// Opposite corners of the space that it may roam, m: over the road and the stands, and short of the walls.
const ROOM: [Vec3; 2] = [vec3(-23.0, 0.15, -420.0), vec3(23.0, 60.0, 420.0)];
/// From the top of the picture to its bottom, rad.
const FIELDS: RangeInclusive<f32> = 0.1..=1.9;
/// Just short of the zenith, rad.
const STEEPEST: f32 = 1.55;

/// Its horizon is always level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeCamera {
    position: Vec3,
    /// To the left of −z, rad.
    yaw: f32,
    pitch: f32,
    field: f32,
}

impl FreeCamera {
    /// Takes over from another camera, where that one stands.
    pub fn new(view: &View) -> Self {
        let (yaw, pitch, _) = view.world_from_view.to_euler(EulerRot::YXZ);
        Self { position: view.position, yaw, pitch, field: view.field.up - view.field.down }.limited()
    }

    /// Moves by (right, up, forward), m. Forward is level, wherever it looks.
    pub fn travel(&mut self, by: Vec3) {
        let position = self.position + Quat::from_rotation_y(self.yaw) * by.with_z(-by.z);
        *self = Self { position, ..*self }.limited();
    }

    /// Turns to the right and up, rad.
    pub fn turn(&mut self, right: f32, up: f32) {
        *self = Self { yaw: self.yaw - right, pitch: self.pitch + up, ..*self }.limited();
    }

    /// Makes things this many times as large.
    pub fn zoom(&mut self, factor: f32) {
        *self = Self { field: 2.0 * ((self.field / 2.0).tan() / factor).atan(), ..*self }.limited();
    }

    /// From the top of the picture to its bottom, rad. Scale a turn by it, to keep a long lens steady.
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
            position: self.position.clamp(ROOM[0], ROOM[1]),
            pitch: self.pitch.clamp(-STEEPEST, STEEPEST),
            field: self.field.clamp(*FIELDS.start(), *FIELDS.end()),
            ..self
        }
    }
}
