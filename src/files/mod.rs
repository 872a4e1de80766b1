//! Reads TOML that people have typed, and writes files atomically.

#[cfg_attr(feature = "web", path = "local_storage.rs")]
pub(crate) mod disk;
mod format;
pub(crate) mod new_file;
pub mod picture;
pub mod stored;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tree;

pub use format::Format;

/// What is wrong with a file that a person has typed, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{location}: {problem}")]
pub struct ReadError {
    location: Location,
    problem: String,
}

impl ReadError {
    pub(crate) fn new(location: &Location, problem: impl ToString) -> Self {
        Self { location: location.clone(), problem: problem.to_string() }
    }

    /// The line number, from 1. `None` for an override, or for a file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.location.line
    }
}

/// A file, one of its lines, or an override.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    name: String,
    line: Option<usize>,
}

impl Location {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), line: None }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}", self.name),
            None => write!(out, "{}", self.name),
        }
    }
}
