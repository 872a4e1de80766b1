//! What the runtime reports of one frame, as plain data.
//!
//! Poses here are in the *floor* frame: the runtime's own, with y up from the real floor, in metres.

use glam::{DVec2, Quat, Vec3};
use openxr::{self as xr, SpaceLocationFlags as Flags};

use crate::snapshot::Pose;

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
