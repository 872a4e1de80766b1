//! Writing results: lines on stdout, and files that appear whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::TempPath;

use super::Failure;

pub fn print(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| cannot_write("the results", &error))
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(value).map_err(|error| cannot_write("the results", &error.into()))?)
}

pub fn cannot_write(what: impl std::fmt::Display, error: &io::Error) -> Failure {
    let message = format!("cannot write {what}: {}", error.kind());
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        ErrorKind::AlreadyExists => {
            Failure::BadInput(format!("{what} already exists; add --force to overwrite it"))
        }
        ErrorKind::NotFound => Failure::BadInput(format!("cannot write {what}: its folder does not exist")),
        ErrorKind::IsADirectory | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => {
            Failure::BadInput(message)
        }
        _ => Failure::Unable(message),
    }
}

/// A file that is written under another name, and takes its own only when it is finished.
pub struct NewFile {
    pub file: File,
    path: PathBuf,
    /// `None` for a pipe or a device, which is written directly.
    draft: Option<TempPath>,
    overwrite: bool,
}

impl NewFile {
    pub fn create(path: &Path, overwrite: bool) -> Result<Self, Failure> {
        Self::open(path, overwrite).map_err(|error| cannot_write(path.display(), &error))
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
        let folder = path.parent().ok_or(ErrorKind::InvalidFilename)?;
        let draft =
            tempfile::Builder::new().prefix(".kanto-").make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        Ok(Self { file, path, draft: Some(draft), overwrite })
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        cannot_write(self.path.display(), error)
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Self { file, path, draft, overwrite } = self;
        drop(file);
        let named = match draft {
            Some(draft) if overwrite => draft.persist(&path),
            Some(draft) => draft.persist_noclobber(&path),
            None => Ok(()),
        };
        named.map_err(|failed| cannot_write(path.display(), &failed.error))
    }
}
