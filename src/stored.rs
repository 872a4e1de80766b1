//! A small file that the program keeps for its user, such as the settings or the scores.
//!
//! It is replaced whole or not at all, and one that cannot be read is never overwritten.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::new_file::{NewFile, WriteError};

#[derive(Clone, Debug)]
pub struct Stored {
    path: PathBuf,
    /// An unreadable file is still at `path`, since it could not be moved.
    is_blocked: bool,
}

/// A file that could not be read, and what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub problem: String,
    /// Where it is now: under a new name, or under its own if it could not be moved.
    pub kept_as: PathBuf,
}

impl Stored {
    pub fn at(path: PathBuf) -> Self {
        Self { path, is_blocked: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What `read` makes of the file, or `None` if there is none yet. A file that `read` refuses is moved aside.
    pub fn load<T, E: Display>(
        &mut self,
        read: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<Option<T>, Unreadable> {
        if !self.path.exists() {
            return Ok(None);
        }
        read(&self.path).map(Some).map_err(|problem| {
            let moved = self.move_aside();
            self.is_blocked = moved.is_err();
            Unreadable { problem: problem.to_string(), kept_as: moved.unwrap_or_else(|_| self.path.clone()) }
        })
    }

    /// Makes its folder if need be. After a crash or a power cut the file holds the old contents or the new.
    pub fn save(&self, contents: &str) -> Result<(), WriteError> {
        let failure = |kind| WriteError { what: self.path.display().to_string(), kind };
        if self.is_blocked && self.path.exists() {
            return Err(failure(ErrorKind::InvalidData));
        }
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| failure(error.kind()))?;
        let mut new = NewFile::create(&self.path, true)?;
        let written = new.file.write_all(contents.as_bytes()).and_then(|()| new.file.sync_all());
        written.map_err(|error| new.failure(&error))?;
        new.finish()
    }

    /// `settings.toml` becomes `settings.unreadable-1.toml`, or takes the first number that is free.
    fn move_aside(&self) -> io::Result<PathBuf> {
        let ending = self.path.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| self.path.with_extension(format!("unreadable-{number}.{ending}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
        std::fs::rename(&self.path, &free).map(|()| free)
    }
}
