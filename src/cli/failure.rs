//! The ways in which a command can fail, and their exit statuses.

use std::io::Write;
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// Status 1: the machine lacks something, or the solver stopped.
    Unable(String),
    /// Status 2: the user's input is wrong.
    BadInput(String),
    /// Status 0: the reader of stdout closed the pipe, as `head` does.
    PipeClosed,
    /// Status 130, as a shell gives for Ctrl-C.
    Interrupted,
}

impl Failure {
    pub(super) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Unable(message) => (message, 1),
            Self::BadInput(message) => (message, 2),
            Self::Interrupted => ("interrupted, so the file was not written".to_owned(), 130),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        print_message(&message);
        ExitCode::from(status)
    }

    pub(super) fn of_replay(path: &std::path::Path, error: &crate::replay::Error) -> Self {
        let message = format!("{}: {error}", path.display());
        if matches!(error, crate::replay::Error::OtherPhysics(_)) {
            Self::Unable(message)
        } else {
            Self::BadInput(message)
        }
    }
}

/// Writes a message on stderr.
pub(crate) fn print_message(message: &str) {
    // If stderr is closed, the exit status still reports a failure.
    let _ = writeln!(std::io::stderr(), "kanto: {}", printable(message));
}

/// Replaces control characters, so that quoted user input cannot send escape codes to the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

impl From<crate::scenario::Error> for Failure {
    fn from(error: crate::scenario::Error) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<crate::sim::IllConditioned> for Failure {
    fn from(error: crate::sim::IllConditioned) -> Self {
        Self::Unable(error.to_string())
    }
}
