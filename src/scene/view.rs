//! A view is a pose and four angles, as OpenXR gives them, on the desktop too.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

/// Nothing nearer the eye than this is drawn, m. There is no far plane.
const NEAR: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub position: Vec3,
    /// The view looks along its −z, with +y up the screen.
    pub world_from_view: Quat,
    pub field: FieldOfView,
    /// Whether this is the bearer's own view, which shows his arms and not his body.
    pub first_person: bool,
    /// What an onlooker has come to see. Other poles that stand in the way of it are left out.
    pub subject: Option<Vec3>,
}

/// The angles of the picture's edges from the line of sight, rad. `left` and `down` are negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldOfView {
    pub left: f32,
    pub right: f32,
    pub up: f32,
    pub down: f32,
}

impl FieldOfView {
    /// A centred field, `vertical` rad from top to bottom, for a picture `aspect` times as wide as high.
    pub fn symmetric(vertical: f32, aspect: f32) -> Self {
        let up = vertical / 2.0;
        let right = (up.tan() * aspect).atan();
        Self { left: -right, right, up, down: -up }
    }
}

impl View {
    /// An onlooker's view of `target` with a level horizon.
    pub fn looking_at(position: Vec3, target: Vec3, field: FieldOfView) -> Self {
        Self {
            position,
            world_from_view: level_rotation(target - position),
            field,
            first_person: false,
            subject: None,
        }
    }

    /// The same view, taking in `scale` times as much across and up. At 1 it is unchanged.
    pub fn widened(self, scale: f32) -> Self {
        let FieldOfView { left, right, up, down } = self.field;
        let [left, right, up, down] = [left, right, up, down].map(|angle| (angle.tan() * scale).atan());
        Self { field: FieldOfView { left, right, up, down }, ..self }
    }

    pub fn view_from_world(&self) -> Mat4 {
        Mat4::from_quat(self.world_from_view.inverse()) * Mat4::from_translation(-self.position)
    }

    /// Depth runs from 1 at the near plane to 0 at infinity, which suits a float depth buffer.
    pub fn clip_from_view(&self) -> Mat4 {
        let FieldOfView { left, right, up, down } = self.field;
        let [left, right, up, down] = [left, right, up, down].map(f32::tan);
        let (width, height) = (right - left, up - down);
        Mat4::from_cols(
            Vec4::new(2.0 / width, 0.0, 0.0, 0.0),
            Vec4::new(0.0, 2.0 / height, 0.0, 0.0),
            Vec4::new((right + left) / width, (up + down) / height, 0.0, -1.0),
            Vec4::new(0.0, 0.0, NEAR, 0.0),
        )
    }

    /// Where a point falls in the picture, from (0, 0) at the top left to (1, 1). `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_view() * self.view_from_world() * point.extend(1.0);
        (clip.w > NEAR).then(|| Vec2::new(clip.x, -clip.y) / (2.0 * clip.w) + 0.5)
    }
}

/// The rotation that looks along `direction` with a level horizon.
pub(super) fn level_rotation(direction: Vec3) -> Quat {
    let yaw = (-direction.x).atan2(-direction.z);
    let pitch = direction.y.atan2(direction.x.hypot(direction.z));
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch)
}
