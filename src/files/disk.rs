//! The file system, as far as the small stored files need it. In a browser, `local_storage.rs` takes its place.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::new_file::{NewFile, WriteError};

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether the file may exist but cannot be reached, as on a disk that is not mounted.
pub fn is_out_of_reach(path: &Path) -> bool {
    path.try_exists().map_or(true, |exists| !exists && path.is_symlink())
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    File::open(path)
}

/// Writes the file atomically, and creates its folder if necessary.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| WriteError::new(path, &error))?;
    let mut new = NewFile::create(path, true)?;
    let written = new.file.write_all(contents).and_then(|()| new.file.sync_all());
    written.map_err(|error| new.failure(&error))?;
    new.finish()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// The names of the files in the same folder.
pub fn names_beside(path: &Path) -> Vec<String> {
    let entries = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}
