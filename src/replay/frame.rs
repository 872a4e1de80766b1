//! One frame of the pose track: the kantō, and the player's view of it.

use glam::DVec2;

use crate::snapshot::{Pose, Snapshot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub snapshot: Snapshot,
    pub gaze: Gaze,
}

/// The player's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// The camera's key.
    pub camera: &'static str,
    /// The camera's rotation by the player: (right, up), rad.
    pub look: DVec2,
    /// In a headset, the pose midway between the eyes, in the world.
    pub head: Option<Pose>,
    /// The grip poses of the left and right controllers, while they are tracked.
    pub hands: [Option<Pose>; 2],
    /// In a headset, whether the player carries the pole in the left hand.
    pub left_handed: bool,
}

impl Default for Gaze {
    fn default() -> Self {
        Self { camera: "bearer", look: DVec2::ZERO, head: None, hands: [None; 2], left_handed: false }
    }
}

impl Frame {
    /// Interpolates to `time`, between this frame and `later`.
    pub(super) fn toward(&self, later: &Self, time: f64) -> Self {
        let phase = (time - self.snapshot.time) / (later.snapshot.time - self.snapshot.time);
        let between = |earlier: Option<Pose>, later: Option<Pose>| {
            let blend = |(a, b): (Pose, Pose)| Pose {
                position: a.position.lerp(b.position, phase as f32),
                orientation: a.orientation.lerp(b.orientation, phase as f32),
            };
            earlier.zip(later).map(blend).or(later)
        };
        let (from, to) = (&self.gaze, &later.gaze);
        // An orbit's yaw wraps round, and a new camera starts from its own look.
        let turning = from.camera == to.camera && from.look.distance(to.look) < std::f64::consts::PI;
        let gaze = Gaze {
            camera: to.camera,
            look: if turning { from.look.lerp(to.look, phase) } else { to.look },
            head: between(from.head, to.head),
            hands: [0, 1].map(|hand| between(from.hands[hand], to.hands[hand])),
            left_handed: to.left_handed,
        };
        Self {
            snapshot: Snapshot { time, ..crate::pacing::interpolate(&self.snapshot, &later.snapshot, phase) },
            gaze,
        }
    }
}
