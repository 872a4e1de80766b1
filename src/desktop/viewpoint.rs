//! Which camera the player has chosen, and how far he has turned it.

use glam::DVec2;

use crate::replay::Gaze;
use crate::scene::{Camera, Look};

/// The bearer's eyes go back to the lanterns after this many seconds without a turn.
const GLANCE: f64 = 1.5;
/// The time constant of their return, s.
const RETURN: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    pub camera: Camera,
    pub look: Look,
    /// Seconds since the last turn.
    idle: f64,
    /// The camera to go back to when the lab closes.
    before_lab: Option<Camera>,
}

impl Viewpoint {
    /// As a replay keeps it.
    pub fn gaze(&self) -> Gaze {
        let look = DVec2::new(self.look.yaw.into(), self.look.pitch.into());
        Gaze { camera: self.camera.key(), look, ..Gaze::default() }
    }

    pub(super) fn next_camera(&mut self) {
        self.switch_to(self.camera.next());
    }

    /// Steps back to see the whole kantō as the lab opens, and returns as it closes.
    pub(super) fn study(&mut self, in_lab: bool) {
        if in_lab {
            self.before_lab = Some(self.camera);
            self.switch_to(Camera::Orbit);
        } else if let Some(camera) = self.before_lab.take() {
            self.switch_to(camera);
        }
    }

    /// `by` is (right, up), rad.
    pub(super) fn turn(&mut self, by: DVec2, elapsed: f64) {
        self.idle = if by == DVec2::ZERO { self.idle + elapsed } else { 0.0 };
        let returning = self.camera == Camera::Bearer && self.idle > GLANCE;
        let kept = if returning { libm::exp(-elapsed / RETURN) as f32 } else { 1.0 };
        let look =
            Look { yaw: self.look.yaw * kept + by.x as f32, pitch: self.look.pitch * kept + by.y as f32 };
        self.look = self.camera.limit(look);
    }

    pub(super) fn switch_to(&mut self, camera: Camera) {
        (self.camera, self.look) = (camera, Look::default());
    }
}
