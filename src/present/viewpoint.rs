//! The camera state: which camera has been chosen, and how far it is turned.

use glam::DVec2;

use super::Shot;
use crate::replay::Gaze;
use crate::scene::{Camera, Look};

/// The bearer's eyes go back to the pole after this many seconds without a turn.
const GLANCE: f64 = 1.5;
/// The time constant of their return, s.
const RETURN: f64 = 0.35;
/// The time constant with which a held button looks up, s.
const LOOK_UP: f64 = 0.12;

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
    pub fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }

    /// The one that a replay's player had.
    pub fn recorded(gaze: &Gaze) -> Self {
        let camera = Camera::ALL.into_iter().find(|camera| camera.key() == gaze.camera);
        let look = Look { yaw: gaze.look.x as f32, pitch: gaze.look.y as f32 };
        Self { look, ..Self::new(camera.unwrap_or(Camera::Audience)) }
    }

    /// As a replay keeps it.
    pub fn gaze(&self) -> Gaze {
        let look = DVec2::new(self.look.yaw.into(), self.look.pitch.into());
        Gaze { camera: self.camera.key(), look, ..Gaze::default() }
    }

    pub fn shot(&self) -> Shot {
        Shot::Camera(self.camera, self.look)
    }

    pub fn switch_to(&mut self, camera: Camera) {
        (self.camera, self.look) = (camera, Look::default());
    }

    pub fn next_camera(&mut self) {
        self.switch_to(self.camera.next());
    }

    /// Steps back to see the whole kantō as the lab opens, and returns as it closes.
    pub fn study(&mut self, in_lab: bool) {
        if in_lab {
            self.before_lab = Some(self.camera);
            self.switch_to(Camera::Orbit);
        } else if let Some(camera) = self.before_lab.take() {
            self.switch_to(camera);
        }
    }

    /// `by` is (right, up), rad.
    pub fn turn(&mut self, by: DVec2) {
        let look = Look { yaw: self.look.yaw + by.x as f32, pitch: self.look.pitch + by.y as f32 };
        self.look = self.camera.limit(look);
    }

    /// One frame of play: turns `by`, and lets a camera that goes with the bearer drift back to the pole.
    /// While `looks_up`, that camera closes in on the lanterns.
    pub fn advance(&mut self, by: DVec2, looks_up: bool, elapsed: f64) {
        self.idle = if by == DVec2::ZERO { self.idle + elapsed } else { 0.0 };
        if self.camera.goes_with_bearer() && (looks_up || self.idle > GLANCE) {
            let (pitch, time) = if looks_up { (Look::CLOSE_UP, LOOK_UP) } else { (0.0, RETURN) };
            let kept = libm::exp(-elapsed / time) as f32;
            self.look = Look { yaw: self.look.yaw * kept, pitch: pitch + (self.look.pitch - pitch) * kept };
        }
        if looks_up {
            // The view comes back as soon as the button is released.
            self.idle = GLANCE;
        }
        self.turn(by);
    }
}
