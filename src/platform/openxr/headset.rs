//! What the frame loop needs of a headset. [`Session`](super::Session) is the real one; tests have another,
//! for the turns that a runtime cannot be made to take.

use super::Error;
use super::haptics::Pulse;
use super::input::HeadsetInput;
use super::lifecycle::{SessionCommand, SessionEvent};
use crate::render::{ComfortMask, Quality};
use crate::scene::Scene;
use crate::snapshot::Pose;
use crate::ui::Layout;

pub trait Headset {
    /// The next thing that has happened, if any.
    fn poll_event(&mut self) -> Result<Option<SessionEvent>, Error>;

    fn execute(&mut self, command: SessionCommand) -> Result<(), Error>;

    /// The size of the panel's texture.
    fn panel_pixels(&self) -> [u32; 2];

    /// What its graphics adapter is good for.
    fn usual_quality(&self) -> Quality;

    /// Waits until the next frame is due. Nothing else paces the loop.
    fn begin_frame(&mut self) -> Result<HeadsetInput, Error>;

    /// Must follow every `begin_frame`, with a picture or without.
    fn end_frame(&mut self, picture: Option<Picture>) -> Result<(), Error>;

    /// `hand` is 0 for the left.
    fn vibrate(&mut self, hand: usize, pulse: Pulse) -> Result<(), Error>;
}

/// All that a frame shows. The eyes are not in it: they are located last, just before the drawing.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    pub world_from_floor: Pose,
    pub veil: ComfortMask,
    pub quality: Quality,
    /// Of each side of the size that the runtime recommends.
    pub render_scale: f64,
    /// The panel's pose in the floor frame, and what is on it.
    pub panel: Option<(Pose, Layout)>,
}
