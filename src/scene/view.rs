//! A view: a pose and four field angles, as in OpenXR. On a screen its lens may also be curved.
//!
//! A flat (rectilinear) lens divides a point's position by its depth, and cannot show both the road and the zenith.
//! A curved lens divides by (1 − c) depth + c distance, where c is [`View::curvature`]. At c = ½ that is the
//! stereographic projection, which preserves small shapes and magnifies twofold at 90° from its axis. The shaders
//! apply it to each vertex: see `to_clip` in `common.wgsl`.

use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, Vec4};

use crate::snapshot::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub position: Vec3,
    /// The view looks along its −z, with +y up the screen.
    pub world_from_view: Quat,
    pub field: FieldOfView,
    /// 0 for a flat lens. It must stay under ½, so that the near plane cuts off what is straight behind.
    pub curvature: f32,
    /// Whether this is the bearer's own view.
    pub first_person: bool,
    /// The point of interest. Other poles that stand between it and the camera are culled.
    pub subject: Option<Vec3>,
}

/// The angles of the picture's edges from the line of sight, rad. `left` and `down` are negative.
///
/// Their tangents are the edges' positions on the image plane. With a curved lens, only the tangents are
/// meaningful.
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

    /// Left, right, up and down, on the image plane at unit distance.
    pub fn edges(self) -> [f32; 4] {
        [self.left, self.right, self.up, self.down].map(f32::tan)
    }

    pub fn from_edges(edges: [f32; 4]) -> Self {
        let [left, right, up, down] = edges.map(f32::atan);
        Self { left, right, up, down }
    }
}

/// The distance from the centre of the image plane at which a lens shows a direction `angle` rad off its axis.
pub(super) fn image_height(angle: f32, curvature: f32) -> f32 {
    angle.sin() / angle.cos().lerp(1.0, curvature).max(0.05)
}

impl View {
    /// The distance of the near plane, m. There is no far plane.
    pub const NEAR: f32 = 0.025;

    /// A third-person view through a flat lens.
    pub fn new(position: Vec3, world_from_view: Quat, field: FieldOfView) -> Self {
        Self { position, world_from_view, field, curvature: 0.0, first_person: false, subject: None }
    }

    /// The first-person view from a tracked head or eye.
    pub fn from_head(head: Pose, field: FieldOfView) -> Self {
        Self { first_person: true, ..Self::new(head.position, head.orientation, field) }
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.position, orientation: self.world_from_view }
    }

    /// A third-person view of `target`, with a level horizon.
    pub fn looking_at(position: Vec3, target: Vec3, field: FieldOfView) -> Self {
        Self::new(position, level_rotation(target - position), field)
    }

    /// Whether this is a view from under the pole: first-person, or over the bearer's shoulder.
    pub fn is_under_the_pole(&self) -> bool {
        self.first_person || self.curvature > 0.0
    }

    pub fn view_from_world(&self) -> Mat4 {
        Mat4::from_quat(self.world_from_view.inverse()) * Mat4::from_translation(-self.position)
    }

    /// An infinite, reversed-Z projection: depth is 1 at the near plane and 0 at infinity, which suits a float
    /// buffer.
    pub fn clip_from_view(&self) -> Mat4 {
        debug_assert!((0.0..0.5).contains(&self.curvature));
        let [left, right, up, down] = self.field.edges();
        let (width, height) = (right - left, up - down);
        Mat4::from_cols(
            Vec4::new(2.0 / width, 0.0, 0.0, 0.0),
            Vec4::new(0.0, 2.0 / height, 0.0, 0.0),
            Vec4::new((right + left) / width, (up + down) / height, 0.0, -1.0),
            Vec4::new(0.0, 0.0, Self::NEAR, 0.0),
        )
    }

    /// Where a point falls in the picture, from (0, 0) at the top left to (1, 1). `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.view_from_world().transform_point3(point);
        let divisor = (-seen.z).lerp(seen.length(), self.curvature);
        let clip = self.clip_from_view() * seen.with_z(-divisor).extend(1.0);
        (clip.w > Self::NEAR).then(|| Vec2::new(clip.x, -clip.y) / (2.0 * clip.w) + 0.5)
    }
}

/// The rotation that looks along `direction` with a level horizon.
fn level_rotation(direction: Vec3) -> Quat {
    let yaw = (-direction.x).atan2(-direction.z);
    let pitch = direction.y.atan2(direction.x.hypot(direction.z));
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch)
}
