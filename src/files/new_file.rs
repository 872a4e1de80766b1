//! Atomic file creation, and unused file names.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// The longest chain of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.describe())]
pub struct WriteError {
    /// A path, or a name for what was being written.
    pub what: String,
    pub kind: ErrorKind,
    /// The system's message, if it gave one.
    pub reason: String,
}

impl WriteError {
    pub fn new(path: &Path, error: &io::Error) -> Self {
        let lacks_folder = error.kind() == ErrorKind::NotFound && !folder_of(&link_target(path)).exists();
        let reason = if lacks_folder { "its folder does not exist".to_owned() } else { error.to_string() };
        Self { what: path.display().to_string(), kind: error.kind(), reason }
    }

    fn describe(&self) -> String {
        let Self { what, kind, reason } = self;
        match kind {
            ErrorKind::AlreadyExists => format!("{what} already exists; add --force to overwrite it"),
            _ => format!("cannot write {what}: {reason}"),
        }
    }
}

/// A file that is written as a temporary draft and renamed when it is finished. Dropping it removes the draft.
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
        match path.metadata() {
            Ok(found) if !found.is_file() => {
                let file = File::options().write(true).open(path)?;
                return Ok(Self { file, path: path.to_owned(), draft: None, overwrite });
            }
            Ok(_) if !overwrite => return Err(ErrorKind::AlreadyExists.into()),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // Through a link, the file is replaced and the link kept.
        let path = link_target(path);
        let (file, draft) = draft_beside(&path)?.into_parts();
        Ok(Self { file, path, draft: Some(draft), overwrite })
    }

    /// Where [`Self::file`] is until it is finished, for another program to write.
    pub(crate) fn draft_path(&self) -> &Path {
        self.draft.as_deref().unwrap_or(&self.path)
    }

    /// A temporary file in the same folder, for intermediate data. Dropping it removes it.
    pub(crate) fn scratch(&self) -> io::Result<NamedTempFile> {
        draft_beside(&self.path)
    }

    pub(crate) fn failure(&self, error: &io::Error) -> WriteError {
        WriteError::new(&self.path, error)
    }

    /// Renames the draft. It inherits a replaced file's permissions and, if the system allows, its owner.
    pub fn finish(self) -> Result<(), WriteError> {
        let Self { file, path, draft, overwrite } = self;
        let Some(draft) = draft else { return Ok(()) };
        let named = || {
            if let (true, Ok(old)) = (overwrite, path.metadata()) {
                // Some disks report being full only on sync, which must happen before the old file is replaced.
                file.sync_all()?;
                inherit_access(&file, &old);
            }
            #[cfg_attr(target_family = "wasm", allow(clippy::drop_non_drop))]
            drop(file);
            Ok(if overwrite { draft.persist(&path) } else { draft.persist_noclobber(&path) }?)
        };
        named().map_err(|error| WriteError::new(&path, &error))
    }
}

/// A file that is useful even if it is never finished, such as a replay. It is written under its final name,
/// unless that would destroy an older file.
pub struct GrowingFile {
    pub file: File,
    /// If there is an older file, `file` is this draft, and finishing it replaces the older one.
    pub replacement: Option<NewFile>,
}

impl GrowingFile {
    /// Without `overwrite`, a file that exists is an `AlreadyExists` error.
    pub fn create(path: &Path, overwrite: bool) -> io::Result<Self> {
        let file = match path.metadata() {
            // A device or a pipe holds nothing that could be lost.
            Ok(found) if !found.is_file() || overwrite && found.len() == 0 => File::create(path)?,
            Ok(_) if overwrite => {
                let draft = NewFile::open(path, true)?;
                return Ok(Self { file: draft.file.try_clone()?, replacement: Some(draft) });
            }
            _ => File::create_new(link_target(path))?,
        };
        Ok(Self { file, replacement: None })
    }
}

/// Where a path's symbolic links lead, even if nothing is there yet.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

/// Whether writing to one path would write to the other. Neither need exist.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    // Open only regular files, because opening a pipe blocks until its other end is opened.
    if one.is_file() && other.is_file() && same_file::is_same_file(one, other).is_ok_and(|same| same) {
        return true;
    }
    let [one, other] = [one, other]
        .map(link_target)
        .map(|path| Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?)));
    one.is_some() && one == other
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Failures are ignored: only root may give a file away, and some file systems have no permissions.
fn inherit_access(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, None, Some(old.gid()));
        _ = fchown(file, Some(old.uid()), None);
    }
    _ = file.set_permissions(old.permissions());
}

/// `run.mcap` itself for 1, then `run_02.mcap` and so on, which sort after it.
pub(crate) fn numbered(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{number:02}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The first unused one of a path's [`numbered`] names.
pub(crate) fn free_name(path: &Path) -> PathBuf {
    (1..).map(|number| numbered(path, number)).find(|name| !name.exists()).unwrap_or_else(|| path.to_owned())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    // The draft of a private file is private from its first byte.
    #[cfg(unix)]
    if let Ok(old) = path.metadata() {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(old.mode() & 0o777 | 0o600);
    }
    tempfile::Builder::new().prefix(".kanto-").make_in(folder_of(path), |draft| options.open(draft))
}
