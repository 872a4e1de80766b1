//! Where a film or the viewer looks from: a camera of the user's choice, or wherever the player looked.

use glam::{DQuat, DVec3};

use crate::replay::{Error, Frame, Gaze, Pose, Replay};
use crate::scene::{Camera, FieldOfView, Look, Scene, Venue, View};

/// A head is averaged over this long before and after the moment, s. The tremor that its owner never notices
/// is gone above 2 Hz, and since the window is centred, a turn of the head does not lag.
const SMOOTHING: f64 = 0.5;
/// On each side of the moment: one for each recorded pose, so that no tremor slips between them.
const SAMPLES: i32 = 15;
/// From the top of a head's picture to its bottom, rad. A headset's own would stretch a flat screen's edges.
const HEAD_FIELD: f32 = 1.3;

/// The camera that the player had, and how far he had turned it.
pub fn recorded(gaze: &Gaze) -> (Camera, Look) {
    let camera = Camera::ALL.into_iter().find(|camera| camera.key() == gaze.camera);
    (camera.unwrap_or(Camera::Audience), Look { yaw: gaze.look.x as f32, pitch: gaze.look.y as f32 })
}

/// `camera` is `None` for the player's.
pub fn view(
    replay: &Replay,
    frame: &Frame,
    camera: Option<Camera>,
    venue: Venue,
    aspect: f32,
) -> Result<View, Error> {
    let Frame { snapshot, gaze } = frame;
    let (recorded, look) = recorded(gaze);
    if gaze.head.is_some() && camera.is_none_or(|camera| camera == Camera::Bearer && camera == recorded) {
        let Pose { position, orientation } = smoothed_head(replay, snapshot.time)?;
        return Ok(View {
            position: position.as_vec3(),
            world_from_view: orientation.as_quat(),
            field: FieldOfView::symmetric(HEAD_FIELD, aspect),
            first_person: recorded == Camera::Bearer,
            subject: None,
        });
    }
    let (camera, look) = camera.map_or((recorded, look), |camera| (camera, Look::default()));
    Ok(camera.at(venue).view(replay.dimensions(), snapshot, look, aspect))
}

/// A head under the pole saw it where it truly is, and not staged as for a screen, and any head saw its
/// own hands. Call after `add_kanto`, for a view from the head.
pub fn embody(scene: &mut Scene, replay: &Replay, Frame { snapshot, gaze }: &Frame) {
    if let Some(head) = gaze.head.filter(|_| gaze.camera == Camera::Bearer.key()) {
        scene.embody(
            replay.dimensions(),
            snapshot,
            head.position.as_vec3(),
            if gaze.left_handed { -1.0 } else { 1.0 },
        );
    }
    for hand in gaze.hands.iter().flatten() {
        scene.add_controller(hand.position.as_vec3(), hand.orientation.as_quat());
    }
}

/// The mean under a raised cosine. It keeps no state, so a moment looks the same in every film that has it.
fn smoothed_head(replay: &Replay, seconds: f64) -> Result<Pose, Error> {
    let camera = replay.frame_at(seconds)?.gaze.camera;
    let (mut total, mut position, mut orientation) = (0.0, DVec3::ZERO, DQuat::IDENTITY * 0.0);
    for sample in 1 - SAMPLES..SAMPLES {
        let share = f64::from(sample) / f64::from(SAMPLES);
        let gaze = replay.frame_at(seconds + share * SMOOTHING)?.gaze;
        // A change of camera stays a cut.
        let Some(head) = gaze.head.filter(|_| gaze.camera == camera) else { continue };
        let weight = 1.0 + libm::cos(std::f64::consts::PI * share);
        total += weight;
        position += head.position * weight;
        // q and −q are one rotation, and must not cancel.
        orientation += head.orientation * weight.copysign(orientation.dot(head.orientation));
    }
    Ok(Pose { position: position / total, orientation: orientation.normalize() })
}
