//! Where a flat picture is taken from: a camera, a tracked head, or the photo mode's free camera.

use glam::{Quat, Vec3};

use super::Viewpoint;
use crate::replay::{Error, Frame, Replay};
use crate::scene::{Camera, FreeCamera, Look};
use crate::snapshot::Pose;

/// A head is averaged over this long before and after the moment, s. The tremor that its owner never notices
/// is gone above 2 Hz, and since the window is centred, a turn of the head does not lag.
const SMOOTHING: f64 = 0.5;
/// On each side of the moment: one for each recorded pose, so that no tremor slips between them.
const SAMPLES: i32 = 15;
/// From the top of a head's picture to its bottom, rad. A headset's own would stretch a flat screen's edges.
pub(super) const HEAD_FIELD: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    Camera(Camera, Look),
    /// From a head in a headset.
    Head(Pose),
    Free(FreeCamera),
}

impl Shot {
    /// For a frame of a replay. With no viewpoint `chosen`, it is what the player saw.
    pub fn of_replay(replay: &Replay, frame: &Frame, chosen: Option<Viewpoint>) -> Result<Self, Error> {
        let recorded = Viewpoint::recorded(&frame.gaze);
        let is_bearer = recorded.camera == Camera::Bearer;
        // For a bearer in a headset, the bearer's camera is his head until the watcher turns it.
        let is_his_own =
            |chosen: Viewpoint| is_bearer && chosen.shot() == Viewpoint::new(Camera::Bearer).shot();
        if frame.gaze.head.is_some() && chosen.is_none_or(is_his_own) {
            return Ok(Self::Head(smoothed_head(replay, frame.snapshot.time)?));
        }
        Ok(chosen.unwrap_or(recorded).shot())
    }
}

/// The mean under a raised cosine. It keeps no state, so a moment looks the same in every film that has it.
fn smoothed_head(replay: &Replay, seconds: f64) -> Result<Pose, Error> {
    let camera = replay.frame_at(seconds)?.gaze.camera;
    let (mut total, mut position, mut orientation) = (0.0, Vec3::ZERO, Quat::IDENTITY * 0.0);
    for sample in 1 - SAMPLES..SAMPLES {
        let share = f64::from(sample) / f64::from(SAMPLES);
        let gaze = replay.frame_at(seconds + share * SMOOTHING)?.gaze;
        // A change of camera stays a cut.
        let Some(head) = gaze.head.filter(|_| gaze.camera == camera) else { continue };
        let weight = 1.0 + libm::cos(std::f64::consts::PI * share) as f32;
        total += weight;
        position += head.position * weight;
        // q and −q are one rotation, and must not cancel.
        orientation += head.orientation * weight.copysign(orientation.dot(head.orientation));
    }
    Ok(Pose { position: position / total, orientation: orientation.normalize() })
}
