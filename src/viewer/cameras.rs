//! Where the viewer looks from: wherever the player looked, until the watcher chooses for himself.

use glam::DVec2;

use super::Viewer;
use crate::export::film::viewpoint;
use crate::scene::{Camera, Look, View};
use crate::sim::Scenario;

impl Viewer {
    /// The camera that the watcher has chosen, or `None` while he sees what the player saw.
    pub fn chosen_camera(&self) -> Option<Camera> {
        self.camera
    }

    /// The camera in use, and how far it is turned.
    pub fn viewpoint(&self) -> (Camera, Look) {
        self.camera.map_or_else(|| viewpoint::recorded(&self.frame.gaze), |camera| (camera, self.look))
    }

    /// For a flat picture. A run from a headset is seen from the player's head, smoothed as in a film.
    pub fn view(&self, aspect: f32) -> View {
        let venue = self.scenario().map(Scenario::venue).unwrap_or_default();
        let recorded =
            self.camera.is_none().then(|| viewpoint::view(&self.replay, &self.frame, None, venue, aspect));
        // Damage just ahead of the moment is reported when the moment gets there.
        recorded.and_then(Result::ok).unwrap_or_else(|| {
            let (camera, look) = self.viewpoint();
            camera.at(venue).view(self.replay.dimensions(), self.shown(), look, aspect)
        })
    }

    pub fn switch_to(&mut self, camera: Option<Camera>) {
        (self.camera, self.look) = (camera, Look::default());
    }

    /// Looking about takes the camera over from the recording, where it stands.
    pub(super) fn turn(&mut self, by: DVec2) {
        if by != DVec2::ZERO {
            let (camera, look) = self.viewpoint();
            let look = Look { yaw: look.yaw + by.x as f32, pitch: look.pitch + by.y as f32 };
            (self.camera, self.look) = (Some(camera), camera.limit(look));
        }
    }

    /// Each camera in turn, and then the recorded view again. The first press skips the one that was
    /// recorded, so that the picture always changes.
    pub(super) fn next_camera(&mut self) {
        let (recorded, _) = viewpoint::recorded(&self.frame.gaze);
        self.switch_to(match self.camera {
            Some(camera) if camera == recorded => None,
            chosen => Some(chosen.unwrap_or(recorded).next()),
        });
    }
}
