//! The interface between the frame loop and a headset, and the states of a session.
//!
//! [`Session`](super::Session) is the real headset. Tests script another, for events that Monado cannot produce.

use openxr::SessionState;

use super::Error;
use crate::platform::headset::Picture;
use crate::platform::headset::haptics::Pulse;
use crate::platform::headset::input::HeadsetInput;
use crate::render::Quality;

pub trait Headset {
    /// The next pending event, if any.
    fn poll_event(&mut self) -> Result<Option<SessionEvent>, Error>;

    fn execute(&mut self, command: SessionCommand) -> Result<(), Error>;

    /// The size of the panel's texture.
    fn panel_pixels(&self) -> [u32; 2];

    /// The default quality for its graphics adapter.
    fn usual_quality(&self) -> Quality;

    /// Waits until the next frame is due. Nothing else paces the loop.
    fn begin_frame(&mut self) -> Result<HeadsetInput, Error>;

    /// Submits the frame. It must follow every `begin_frame`, even with no picture.
    fn end_frame(&mut self, picture: Option<Picture>) -> Result<(), Error>;

    /// `hand` is 0 for the left.
    fn vibrate(&mut self, hand: usize, pulse: Pulse) -> Result<(), Error>;
}

/// An event from the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    State(SessionState),
    /// The headset's sensor says that it is off the head. Some runtimes keep the focus all the same.
    TakenOff,
    PutOn,
    /// The reference space has moved, as when the player recentres through the runtime.
    Recentred,
    InstanceLost,
}

/// An OpenXR call that a change of state requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionCommand {
    Begin,
    End,
    RequestExit,
}

/// The life of an OpenXR session, as a state machine.
///
/// ```text
///            READY: Begin            FOCUSED
///   Waiting --------------> Running ---------> Focused
///      ^                     |   ^                |
///      +---------------------+   +----------------+
///          STOPPING: End          VISIBLE: Pause
/// ```
///
/// Taking the headset off may lead all the way back to `Waiting`, which is only a pause. EXITING ends a session,
/// and LOSS_PENDING loses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lifecycle {
    /// The session is not running, and no frames may be submitted.
    #[default]
    Waiting,
    /// Frames are due, but the runtime keeps the input, as while its own menu is open.
    Running,
    Focused,
    /// We have requested an exit. Frames are due until the runtime stops the session.
    Leaving,
    Over,
}

impl Lifecycle {
    pub fn wants_frames(self) -> bool {
        matches!(self, Self::Running | Self::Focused | Self::Leaving)
    }

    /// Follows the runtime into a new state.
    pub fn enter(&mut self, state: SessionState) -> Result<Option<SessionCommand>, Error> {
        let command;
        (*self, command) = match (*self, state) {
            (_, SessionState::LOSS_PENDING) => return Err(Error::Lost),
            (_, SessionState::EXITING) => (Self::Over, None),
            (Self::Waiting, SessionState::READY) => (Self::Running, Some(SessionCommand::Begin)),
            (Self::Running, SessionState::FOCUSED) => (Self::Focused, None),
            (Self::Focused, SessionState::VISIBLE | SessionState::SYNCHRONIZED) => (Self::Running, None),
            (Self::Running | Self::Focused, SessionState::STOPPING) => {
                (Self::Waiting, Some(SessionCommand::End))
            }
            (Self::Leaving, SessionState::STOPPING) => (Self::Over, Some(SessionCommand::End)),
            (unchanged, _) => (unchanged, None),
        };
        Ok(command)
    }

    /// Starts to quit. Only a running session can request an exit.
    pub fn leave(&mut self) -> Option<SessionCommand> {
        let command;
        (*self, command) = match *self {
            Self::Running | Self::Focused => (Self::Leaving, Some(SessionCommand::RequestExit)),
            Self::Leaving => (Self::Leaving, None),
            Self::Waiting | Self::Over => (Self::Over, None),
        };
        command
    }
}
