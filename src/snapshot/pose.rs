//! The rigid transform that heads, hands, cameras, listeners and a model's nodes all use.

use std::ops::Mul;

use glam::{DAffine3, Quat, Vec3};

/// A rotation and then a translation, in metres. Whatever has a pose looks along its −z, with +y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub orientation: Quat,
}

impl Pose {
    pub fn at(position: Vec3) -> Self {
        Self { position, orientation: Quat::IDENTITY }
    }

    /// Upright, and turned `yaw` rad to the left.
    pub fn level(position: Vec3, yaw: f32) -> Self {
        Self { position, orientation: Quat::from_rotation_y(yaw) }
    }

    pub fn inverse(self) -> Self {
        let orientation = self.orientation.inverse();
        Self { position: orientation * -self.position, orientation }
    }

    /// The unit direction in which it looks.
    pub fn ahead(self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// The rotation's twist about the vertical, rad. Unlike the bearing of the line of sight, it is defined
    /// for a head that looks straight up.
    pub fn yaw(self) -> f32 {
        2.0 * self.orientation.y.atan2(self.orientation.w)
    }
}

impl Mul<Vec3> for Pose {
    type Output = Vec3;

    fn mul(self, point: Vec3) -> Vec3 {
        self.position + self.orientation * point
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self {
            position: self * inner.position,
            orientation: (self.orientation * inner.orientation).normalize(),
        }
    }
}

/// For arithmetic in f64, beside the skeleton.
impl From<Pose> for DAffine3 {
    fn from(pose: Pose) -> Self {
        Self::from_rotation_translation(pose.orientation.as_dquat().normalize(), pose.position.as_dvec3())
    }
}
