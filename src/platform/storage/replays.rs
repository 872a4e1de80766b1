//! The replay files. Only the player or a kiosk's quota deletes one, and only `--force` replaces one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::app::{RecordingId, ReplayFile};
use crate::files::new_file::{GrowingFile, numbered};
use crate::replay::{self, Batch, Replay, Writer};
use crate::run::Run;
use crate::viewer::library::{NAME_FORMAT, Origin};

const EXTENSION: &str = "mcap";
/// `cargo run --example demonstration` makes it.
const DEMONSTRATION: &[u8] = include_bytes!("../../../assets/demo.mcap");
/// Under a quota, the most that one run may take, in bytes: about a quarter of an hour of the largest kantō.
const LONGEST_RUN: u64 = 20_000_000;
/// A replay up to this size is held in memory, so that playing it never waits for the disk. It is over three hours.
const LARGEST_IN_MEMORY: u64 = 256_000_000;

/// Where runs are recorded.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    /// `None` where the platform has no folder for the user's data.
    pub folder: Option<PathBuf>,
    /// If there is one, the first run goes to this file and later runs go beside it.
    pub named: Option<NamedFile>,
}

/// A file that the player has named with `--record`.
#[derive(Clone, Debug)]
pub struct NamedFile {
    pub path: PathBuf,
    pub overwrite: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this user has no home folder to keep replays in; name a file with --record")]
    NoFolder,
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, #[source] io::Error),
}

/// A kiosk's limit on the size of its replay folder.
pub struct Quota {
    pub bytes: u64,
    /// The starred replays and those of the best scores, relative to the folder. They count, but are never deleted.
    pub kept: Vec<PathBuf>,
    /// False unless the limit and those replays are known for certain.
    pub may_delete: bool,
}

pub fn open_replay(origin: &Origin) -> Result<Replay, replay::Error> {
    match origin {
        Origin::Demonstration => Replay::from_bytes(DEMONSTRATION),
        Origin::File(path)
            if path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_IN_MEMORY) =>
        {
            Replay::from_bytes(std::fs::read(path)?)
        }
        Origin::File(path) => Replay::open(path),
    }
}

pub struct Replays {
    archive: Archive,
    named_is_used: bool,
    /// There may be two, while the lab has suspended a run.
    open: BTreeMap<RecordingId, (PathBuf, Writer)>,
}

impl Replays {
    pub fn new(archive: Archive) -> Self {
        Self { archive, named_is_used: false, open: BTreeMap::new() }
    }

    /// Creates the file for a run. Returns `None` if the quota leaves no room.
    pub(crate) fn begin(
        &mut self,
        id: RecordingId,
        run: &Run,
        quota: Option<Quota>,
    ) -> Result<Option<ReplayFile>, Error> {
        let room = match quota {
            Some(quota) => {
                let folder = self.make_folder()?;
                self.make_room(folder, &quota).map_err(unwritable(folder))?
            }
            None => u64::MAX,
        };
        if room == 0 {
            return Ok(None);
        }
        let (path, GrowingFile { file, replacement }) = self.create()?;
        let writer = Writer::new(Limited { file, room }, replacement, run).map_err(unwritable(&path))?;
        // A relative name where possible, so that the data folder can be moved.
        let name = match self.archive.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok()) {
            Some(name) => Some(name.to_owned()),
            None => std::path::absolute(&path).ok(),
        };
        self.open.insert(id, (path.clone(), writer));
        let name_in_scores = name.and_then(|name| name.into_os_string().into_string().ok());
        Ok(Some(ReplayFile { is_stream: is_stream(&path), path, name_in_scores }))
    }

    /// After an error the replay is closed, and later batches are ignored.
    pub(crate) fn append(&mut self, id: RecordingId, batch: &Batch) -> Result<(), Error> {
        let Some((path, writer)) = self.open.get_mut(&id) else { return Ok(()) };
        writer.write(batch).map_err(unwritable(path)).inspect_err(|_| _ = self.open.remove(&id))
    }

    pub fn finish(&mut self, id: RecordingId, is_complete: bool) -> Result<(), Error> {
        match self.open.remove(&id) {
            Some((path, writer)) if is_complete => writer.finish().map_err(unwritable(&path)),
            _ => Ok(()),
        }
    }

    /// The replays in the folder, newest first. A missing or unreadable folder has none.
    pub fn list(&self) -> Vec<PathBuf> {
        let listed = self.archive.folder.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let is_replay = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
                && path.is_file()
        };
        let with_time = |path: PathBuf| (path.metadata().and_then(|file| file.modified()).ok(), path);
        let mut files: Vec<_> = listed.map(|file| file.path()).filter(is_replay).map(with_time).collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| path).collect()
    }

    fn make_folder(&self) -> Result<&Path, Error> {
        let folder = self.archive.folder.as_deref().ok_or(Error::NoFolder)?;
        std::fs::create_dir_all(folder).map_err(unwritable(folder))?;
        Ok(folder)
    }

    fn create(&mut self) -> Result<(PathBuf, GrowingFile), Error> {
        match &self.archive.named {
            Some(NamedFile { path, overwrite }) if !std::mem::replace(&mut self.named_is_used, true) => {
                Ok((path.clone(), GrowingFile::create(path, *overwrite).map_err(unwritable(path))?))
            }
            Some(named) if !is_stream(&named.path) => create_numbered(&named.path),
            _ => {
                let now = chrono::Local::now().format(NAME_FORMAT);
                create_numbered(&self.make_folder()?.join(format!("{now}.{EXTENSION}")))
            }
        }
    }

    /// Deletes the oldest replays until a run would fit. Returns the bytes that the run may take.
    ///
    /// Only files with our own form of name count, so nothing that staff have put in the folder is touched.
    fn make_room(&self, folder: &Path, quota: &Quota) -> io::Result<u64> {
        let mut replays = Vec::new();
        for entry in folder.read_dir()? {
            let (path, file) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?)))?;
            if file.is_file() && is_ours(&path) {
                replays.push((file.modified()?, path, file.len()));
            }
        }
        replays.sort();
        let wanted = LONGEST_RUN.min(quota.bytes / 2);
        let mut used: u64 = replays.iter().map(|(.., bytes)| bytes).sum();
        let is_kept = |path: &PathBuf| {
            quota.kept.iter().any(|kept| folder.join(kept) == *path)
                || self.open.values().any(|(open, _)| open == path)
        };
        replays.retain(|(_, path, _)| quota.may_delete && !is_kept(path));
        // Nothing is deleted if that would still leave no room, as under a quota of zero.
        if used - replays.iter().map(|(.., bytes)| bytes).sum::<u64>() >= quota.bytes {
            return Ok(0);
        }
        for (_, path, bytes) in &replays {
            // A file that cannot be deleted still counts. On Windows that includes one that is open.
            if used + wanted > quota.bytes && std::fs::remove_file(path).is_ok() {
                used -= bytes;
            }
        }
        Ok(quota.bytes.saturating_sub(used).min(LONGEST_RUN))
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    let path = path.to_owned();
    move |error| Error::Unwritable(path, error)
}

/// Whether the path is a pipe or a device, beside which no numbered file should go.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

fn is_ours(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_numbering = |rest: &str| rest.chars().all(|letter| letter == '_' || letter.is_ascii_digit());
    path.extension().is_some_and(|extension| extension == EXTENSION)
        && chrono::NaiveDateTime::parse_and_remainder(&stem, NAME_FORMAT)
            .is_ok_and(|(_, rest)| is_numbering(rest))
}

/// Creates `wanted`, or the first of its numbered names that is free. The file system decides which is free, so two
/// programs that start in the same second cannot take the same name.
fn create_numbered(wanted: &Path) -> Result<(PathBuf, GrowingFile), Error> {
    let mut number = 1;
    loop {
        let path = numbered(wanted, number);
        match File::create_new(&path) {
            Ok(file) => return Ok((path, GrowingFile { file, replacement: None })),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Error::Unwritable(path, error)),
        }
    }
}

/// A file that accepts at most `room` bytes. A replay that fills it is readable up to that point.
struct Limited {
    file: File,
    room: u64,
}

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        self.file.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
