//! Keeps a kiosk's folder of replays within its size. This is the only code that deletes a replay.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::viewer::library::{ENDING, NAME_FORMAT};

/// The most that one run may take, in bytes: about a quarter of an hour of the largest kantō.
const LONGEST_RUN: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub struct Quota {
    pub bytes: u64,
    /// The replays of the best scores. They count, but are never deleted.
    pub kept: Vec<PathBuf>,
    /// False unless the size and the bests are known for certain.
    pub may_delete: bool,
}

impl Quota {
    /// Deletes the oldest replays until a run would fit. Returns the bytes that the run may take.
    ///
    /// Only files named as we name them count, so nothing that staff have put there is touched.
    pub fn make_room(&self, folder: &Path) -> io::Result<u64> {
        let mut replays = Vec::new();
        for entry in folder.read_dir()? {
            let (path, file) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?)))?;
            if file.is_file() && is_ours(&path) {
                replays.push((file.modified()?, path, file.len()));
            }
        }
        replays.sort();
        let wanted = LONGEST_RUN.min(self.bytes / 2);
        let mut used: u64 = replays.iter().map(|(.., bytes)| bytes).sum();
        replays.retain(|(_, path, _)| self.may_delete && !self.kept.contains(path));
        // Deleting is of no use where no room would come of it, as under a quota of nothing.
        if used - replays.iter().map(|(.., bytes)| bytes).sum::<u64>() >= self.bytes {
            return Ok(0);
        }
        for (_, path, bytes) in &replays {
            // One that cannot be deleted, as while it is open on Windows, goes on counting.
            if used + wanted > self.bytes && std::fs::remove_file(path).is_ok() {
                used -= bytes;
            }
        }
        Ok(self.bytes.saturating_sub(used).min(LONGEST_RUN))
    }
}

fn is_ours(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_numbering = |rest: &str| rest.chars().all(|letter| letter == '_' || letter.is_ascii_digit());
    path.extension().is_some_and(|ending| ending == ENDING)
        && chrono::NaiveDateTime::parse_and_remainder(&stem, NAME_FORMAT)
            .is_ok_and(|(_, rest)| is_numbering(rest))
}

/// A file that takes no more than `room` bytes. A replay that fills it is good up to there.
pub struct Limited<W> {
    pub file: W,
    pub room: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        self.file.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
