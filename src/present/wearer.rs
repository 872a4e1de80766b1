//! A player in a headset, from what a replay kept of him.

use super::Viewpoint;
use crate::replay::Frame;
use crate::scene::Camera;
use crate::scene::embodied::{HANDING_OVER, Wearer};
use crate::sim::Control;

/// `None` for a run that was played on a screen. `control` is the replay's.
pub fn recorded_wearer(Frame { snapshot, gaze }: &Frame, control: Control) -> Option<Wearer> {
    Some(Wearer {
        world_from_head: gaze.head?,
        world_from_grips: gaze.hands,
        main_hand: usize::from(!gaze.left_handed),
        is_bearer: control == Control::Direct && Viewpoint::recorded(gaze).camera == Camera::Bearer,
        // The run's clock starts as he takes the pole.
        handover: (snapshot.time / HANDING_OVER).clamp(0.0, 1.0),
    })
}
