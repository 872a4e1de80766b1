//! Where each run's replay goes. Only a kiosk's quota deletes a file, and only `--force` replaces one.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::quota::Quota;
use crate::files::new_file::{GrowingFile, numbered};
use crate::replay::Pace;
use crate::viewer::library::{ENDING, NAME_FORMAT};

/// A file that the player has asked for by name.
#[derive(Clone, Debug)]
pub struct NamedFile {
    pub path: PathBuf,
    pub overwrite: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("this user has no home folder to keep replays in; name a file with --record")]
    NoFolder,
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, #[source] io::Error),
}

#[derive(Clone, Debug)]
pub struct Archive {
    /// `None` where the platform has no place for the user's data.
    folder: Option<PathBuf>,
    named: Option<NamedFile>,
    named_is_used: bool,
    /// Whoever plays faster than real time must wait for the disk.
    pub pace: Pace,
}

impl Archive {
    /// The first run goes to `named` if there is one, and later runs beside it.
    pub fn new(folder: Option<PathBuf>, named: Option<NamedFile>) -> Self {
        Self { folder, named, named_is_used: false, pace: Pace::Live }
    }

    /// Where the platform keeps the user's data.
    pub fn data_folder() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "kanto").map(|folders| folders.data_dir().to_owned())
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Returns the bytes that the next run may take.
    pub(super) fn make_room(&self, quota: &Quota) -> Result<u64, ArchiveError> {
        let folder = self.made_folder()?;
        quota.make_room(folder).map_err(|error| ArchiveError::Unwritable(folder.to_owned(), error))
    }

    fn made_folder(&self) -> Result<&Path, ArchiveError> {
        let folder = self.folder().ok_or(ArchiveError::NoFolder)?;
        std::fs::create_dir_all(folder)
            .map_err(|error| ArchiveError::Unwritable(folder.to_owned(), error))?;
        Ok(folder)
    }

    /// Creates the file for a run that starts now.
    pub fn create(&mut self) -> Result<(PathBuf, GrowingFile), ArchiveError> {
        match &self.named {
            Some(named) if !std::mem::replace(&mut self.named_is_used, true) => {
                let file = GrowingFile::create(&named.path, named.overwrite)
                    .map_err(|error| ArchiveError::Unwritable(named.path.clone(), error))?;
                Ok((named.path.clone(), file))
            }
            Some(named) if !named.is_stream() => create_beside(&named.path),
            _ => {
                let folder = self.made_folder()?;
                let now = chrono::Local::now().format(NAME_FORMAT);
                create_beside(&folder.join(format!("{now}.{ENDING}")))
            }
        }
    }
}

impl NamedFile {
    /// Whether it is a pipe or a device, which holds nothing to overwrite and has nothing beside it.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|found| !found.is_file())
    }
}

/// Creates `wanted`, or the first of its numbered names that is free. The file system decides what is free,
/// so two programs that start in the same second cannot take the same name.
fn create_beside(wanted: &Path) -> Result<(PathBuf, GrowingFile), ArchiveError> {
    let mut number = 1;
    loop {
        let path = numbered(wanted, number);
        match File::create_new(&path) {
            Ok(file) => return Ok((path, GrowingFile { file, replacement: None })),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(ArchiveError::Unwritable(path, error)),
        }
    }
}
