//! The life of an OpenXR session, as a state machine with no runtime in it.
//!
//! ```text
//!            READY: Begin            FOCUSED
//!   Waiting --------------> Running ---------> Focused
//!      ^                     |   ^                |
//!      +---------------------+   +----------------+
//!          STOPPING: End          VISIBLE: Pause
//! ```
//!
//! Taking the headset off may lead all the way back to `Waiting`. That is a pause, never the end: only
//! EXITING ends a session, and LOSS_PENDING loses it.

use openxr::SessionState;

use super::Error;

/// What the runtime has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    State(SessionState),
    /// The headset's sensor says that it is off the head. Some runtimes keep the focus all the same.
    TakenOff,
    /// The player has recentred through the runtime's own menu.
    Recentred,
    InstanceLost,
}

/// A call that the session needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionCommand {
    Begin,
    End,
    RequestExit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lifecycle {
    /// No frames may be asked for.
    #[default]
    Waiting,
    /// Frames are due, but the controllers are someone else's.
    Running,
    Focused,
    /// We have asked to leave, and frames are due until the runtime stops us.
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

    /// The program wants to quit. Only a running session can ask to be stopped.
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
