//! A small file that the program keeps for its user, such as the settings or the scores.
//!
//! It is replaced atomically, and a file that cannot be read is never overwritten.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::files::disk;
use crate::files::new_file::{WriteError, link_target};

const SET_ASIDE: &str = "unreadable";

#[derive(Clone, Debug)]
pub struct StoredFile {
    path: PathBuf,
    /// An unreadable file is still at `path`, since it could not be moved.
    is_blocked: bool,
}

/// A file that could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub problem: String,
    /// Where it is now: under a new name, or under its own if it could not be moved.
    pub kept_as: PathBuf,
}

impl StoredFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path, is_blocked: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The result of `read`, or `None` if the file does not exist yet. If `read` fails, the file is moved
    /// aside.
    pub fn load<T, E: Display>(
        &mut self,
        read: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<Option<T>, Unreadable> {
        self.is_blocked = false;
        if !disk::exists(&self.path) {
            return Ok(None);
        }
        read(&self.path).map(Some).map_err(|problem| {
            let moved = self.move_aside();
            self.is_blocked = moved.is_err();
            Unreadable { problem: problem.to_string(), kept_as: moved.unwrap_or_else(|_| self.path.clone()) }
        })
    }

    /// Creates the folder if necessary. After a crash or a power cut, the file holds either the old contents or
    /// the new.
    pub fn save(&self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        if self.is_blocked && disk::exists(&self.path) {
            let error = io::Error::other("it could not be read, and is left as it is");
            return Err(WriteError::new(&self.path, &error));
        }
        disk::replace(&self.path, contents.as_ref())
    }

    /// Whether data may exist that [`Self::load`] did not return: in a file that was unreadable at this or an
    /// earlier start, behind a broken link, or in a folder without permission.
    pub fn has_unread_contents(&self) -> bool {
        let path = link_target(&self.path);
        let prefix = format!("{}.{SET_ASIDE}-", path.file_stem().unwrap_or_default().display());
        self.is_blocked
            || disk::is_out_of_reach(&self.path)
            || disk::names_beside(&path).iter().any(|name| name.starts_with(&prefix))
    }

    /// Renames `scores.toml` to `scores.unreadable-N.toml`, with the first free N. A symbolic link is left in
    /// place.
    fn move_aside(&self) -> io::Result<PathBuf> {
        let path = link_target(&self.path);
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| path.with_extension(format!("{SET_ASIDE}-{number}.{ending}")));
        let free =
            names.find(|name| !disk::exists(name) && !name.is_symlink()).ok_or(ErrorKind::AlreadyExists)?;
        disk::rename(&path, &free).map(|()| free)
    }
}
