//! Where the viewer looks from: wherever the player looked, until the watcher chooses for himself.

use glam::DVec2;

use super::Viewer;
use crate::present::{Shot, Viewpoint};
use crate::scene::Camera;

impl Viewer {
    /// The camera that the watcher has chosen, or `None` while he sees what the player saw.
    pub fn chosen_camera(&self) -> Option<Camera> {
        self.chosen.map(|chosen| chosen.camera)
    }

    /// The camera in use, and how far it is turned.
    pub fn viewpoint(&self) -> Viewpoint {
        self.chosen.unwrap_or_else(|| Viewpoint::recorded(&self.frame.gaze))
    }

    pub(super) fn shot(&self) -> Shot {
        // Damage just ahead of the moment is reported when the moment gets there.
        Shot::of_replay(&self.replay, &self.frame, self.chosen).unwrap_or_else(|_| self.viewpoint().shot())
    }

    pub fn switch_to(&mut self, camera: Option<Camera>) {
        self.chosen = camera.map(Viewpoint::new);
    }

    /// Looking about takes the camera over from the recording, where it stands.
    pub(super) fn turn(&mut self, by: DVec2) {
        if by != DVec2::ZERO {
            self.chosen.insert(self.viewpoint()).turn(by);
        }
    }

    /// Each camera in turn, and then the recorded view again. The first press skips the one that was
    /// recorded, so that the picture always changes.
    pub(super) fn next_camera(&mut self) {
        let recorded = Viewpoint::recorded(&self.frame.gaze).camera;
        self.switch_to(match self.chosen_camera() {
            Some(camera) if camera == recorded => None,
            chosen => Some(chosen.unwrap_or(recorded).next()),
        });
    }
}
