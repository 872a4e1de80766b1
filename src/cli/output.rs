//! Writing results on stdout and notices on stderr, and the status that a failed write gives.

use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use super::Failure;
use crate::new_file::WriteError;

pub fn print(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| cannot_write("the results", &error))
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(value).map_err(|error| cannot_write("the results", &error.into()))?)
}

pub fn cannot_write(what: impl std::fmt::Display, error: &io::Error) -> Failure {
    WriteError { what: what.to_string(), kind: error.kind() }.into()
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
