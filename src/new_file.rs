//! Files that appear whole or not at all, and names for them that are free.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.describe())]
pub struct WriteError {
    /// A path, or a name for what was being written.
    pub what: String,
    pub kind: ErrorKind,
}

impl WriteError {
    fn new(path: &Path, error: &io::Error) -> Self {
        Self { what: path.display().to_string(), kind: error.kind() }
    }

    fn describe(&self) -> String {
        let Self { what, kind } = self;
        match kind {
            ErrorKind::AlreadyExists => format!("{what} already exists; add --force to overwrite it"),
            ErrorKind::NotFound => format!("cannot write {what}: its folder does not exist"),
            _ => format!("cannot write {what}: {kind}"),
        }
    }
}

/// A file that is written under another name, and takes its own only when it is finished. Dropping it
/// removes the draft.
pub struct NewFile {
    pub file: File,
    path: PathBuf,
    /// `None` for a pipe or a device, which is written directly.
    draft: Option<TempPath>,
    overwrite: bool,
}

impl NewFile {
    pub fn create(path: &Path, overwrite: bool) -> Result<Self, WriteError> {
        Self::open(path, overwrite).map_err(|error| WriteError::new(path, &error))
    }

    fn open(path: &Path, overwrite: bool) -> io::Result<Self> {
        let path = match path.metadata() {
            Ok(found) if !found.is_file() => {
                let file = File::options().write(true).open(path)?;
                return Ok(Self { file, path: path.to_owned(), draft: None, overwrite });
            }
            Ok(_) if !overwrite => return Err(ErrorKind::AlreadyExists.into()),
            // Through a link, the file is replaced and the link kept.
            Ok(_) => path.canonicalize()?,
            Err(_) => path.to_owned(),
        };
        let (file, draft) = draft_beside(&path)?.into_parts();
        Ok(Self { file, path, draft: Some(draft), overwrite })
    }

    /// Where [`Self::file`] is until it is finished, for another program to write.
    pub fn draft_path(&self) -> &Path {
        self.draft.as_deref().unwrap_or(&self.path)
    }

    /// Room for other work toward this file, on the same disk. Dropping it removes it.
    pub fn scratch(&self) -> io::Result<NamedTempFile> {
        draft_beside(&self.path)
    }

    pub fn failure(&self, error: &io::Error) -> WriteError {
        WriteError::new(&self.path, error)
    }

    pub fn finish(self) -> Result<(), WriteError> {
        let Self { file, path, draft, overwrite } = self;
        drop(file);
        let named = match draft {
            Some(draft) if overwrite => draft.persist(&path),
            Some(draft) => draft.persist_noclobber(&path),
            None => Ok(()),
        };
        named.map_err(|failed| WriteError::new(&path, &failed.error))
    }
}

/// `run.mcap` itself for 1, then `run_02.mcap` and so on, which sort after it.
pub fn numbered(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{number:02}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The first of a path's [`numbered`] names that no file has.
pub fn free_name(path: &Path) -> PathBuf {
    (1..).map(|number| numbered(path, number)).find(|name| !name.exists()).unwrap_or_else(|| path.to_owned())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::InvalidFilename)?;
    tempfile::Builder::new().prefix(".kanto-").make_in(folder, |draft| File::create_new(draft))
}
