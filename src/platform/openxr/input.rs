//! What the runtime reports of one frame, as plain data.
//!
//! Poses here are in the *floor* frame: the runtime's own, with y up from the real floor, in metres.

use std::ops::Mul;

use glam::{DAffine3, DVec2, Quat, Vec3};
use openxr::{self as xr, SpaceLocationFlags as Flags};

/// Takes points from one frame to another. Whatever has a pose looks along its −z, with +y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub orientation: Quat,
}

/// Where the runtime believes something to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackedPose {
    /// Good enough to draw, though it may be a guess.
    pub estimate: Option<Pose>,
    /// These two are both valid and tracked, and only they may move the pole.
    pub position: Option<Vec3>,
    pub orientation: Option<Quat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controller {
    pub grip: TrackedPose,
    pub aim: TrackedPose,
    /// Each from 0 to 1.
    pub trigger: f32,
    pub squeeze: f32,
    /// (right, forward), raw.
    pub stick: DVec2,
    pub a: bool,
    pub b: bool,
    pub menu: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadsetInput {
    /// When the frame will be seen, in seconds on the runtime's clock. Every pose is predicted for then.
    pub time: f64,
    /// False when nobody would see the picture.
    pub visible: bool,
    /// False when the runtime knows of no floor, and its origin is wherever the head began.
    pub has_floor: bool,
    /// Midway between the eyes.
    pub head: TrackedPose,
    /// The left and the right.
    pub hands: [Controller; 2],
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

    pub fn ahead(self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// Its turn about the vertical, rad. The line of sight has no bearing for a head that looks straight
    /// up, as ours do, so this is the twist of the whole rotation.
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

impl From<Pose> for DAffine3 {
    fn from(pose: Pose) -> Self {
        Self::from_rotation_translation(pose.orientation.as_dquat().normalize(), pose.position.as_dvec3())
    }
}

impl From<xr::Posef> for Pose {
    fn from(xr::Posef { position: p, orientation: q }: xr::Posef) -> Self {
        Self { position: Vec3::new(p.x, p.y, p.z), orientation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
    }
}

impl From<Pose> for xr::Posef {
    fn from(Pose { position: p, orientation: q }: Pose) -> Self {
        Self {
            position: xr::Vector3f { x: p.x, y: p.y, z: p.z },
            orientation: xr::Quaternionf { x: q.x, y: q.y, z: q.z, w: q.w },
        }
    }
}

impl From<xr::SpaceLocation> for TrackedPose {
    fn from(location: xr::SpaceLocation) -> Self {
        let (pose, has) = (Pose::from(location.pose), |flag| location.location_flags.contains(flag));
        let position = (has(Flags::POSITION_VALID) && pose.position.is_finite()).then_some(pose.position);
        let orientation =
            Some(pose.orientation.normalize()).filter(|it| has(Flags::ORIENTATION_VALID) && it.is_finite());
        Self {
            estimate: position.zip(orientation).map(|(position, orientation)| Pose { position, orientation }),
            position: position.filter(|_| has(Flags::POSITION_TRACKED)),
            orientation: orientation.filter(|_| has(Flags::ORIENTATION_TRACKED)),
        }
    }
}
