//! Prints results on stdout, and turns write errors into failures.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

use super::Failure;
use crate::files::new_file::{WriteError, is_same_file};

pub fn print(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| cannot_print(&error))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(value).map_err(|error| cannot_print(&error.into()))?)
}

fn cannot_print(error: &io::Error) -> Failure {
    WriteError { what: "the results".to_owned(), kind: error.kind(), reason: error.to_string() }.into()
}

/// Fails if two arguments name the same file. Each is a label for the message, and a path if one was given.
pub(crate) fn refuse_same_file(
    one: (&str, Option<&Path>),
    other: (&str, Option<&Path>),
) -> Result<(), Failure> {
    match (one, other) {
        ((first, Some(path)), (second, Some(other))) if is_same_file(path, other) => {
            Err(Failure::BadInput(format!("{first} and {second} name the same file, {}", path.display())))
        }
        _ => Ok(()),
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error.kind {
            ErrorKind::BrokenPipe => Self::PipeClosed,
            ErrorKind::AlreadyExists
            | ErrorKind::NotFound
            | ErrorKind::IsADirectory
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidFilename => Self::BadInput(error.to_string()),
            _ => Self::Unable(error.to_string()),
        }
    }
}
