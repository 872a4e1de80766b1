//! The replays that the menu offers: the demonstration, then the player's own from the newest down.

use std::path::{Path, PathBuf};

use crate::replay::{self, Peek, Replay};

/// Of a replay's file name.
pub const ENDING: &str = "mcap";
/// A run is named by the local time at which it began, so that names sort as runs do.
pub const NAME_FORMAT: &str = "%Y-%m-%d_%H-%M-%S";
/// `cargo run --example demonstration` makes it.
const DEMONSTRATION: &[u8] = include_bytes!("../../assets/demo.mcap");

/// Where a replay comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Demonstration,
    File(PathBuf),
}

impl Origin {
    pub fn open(&self) -> Result<Replay, replay::Error> {
        match self {
            Self::Demonstration => Replay::from_bytes(DEMONSTRATION),
            Self::File(path) => Replay::open(path),
        }
    }

    /// What is wrong with the replay, after its name.
    pub fn explain(&self, problem: &dyn std::fmt::Display) -> String {
        match self {
            Self::Demonstration => format!("the demonstration: {problem}"),
            Self::File(path) => format!("{}: {problem}", path.display()),
        }
    }
}

pub struct Entry {
    pub origin: Origin,
    /// What is in it, or why it cannot be read. `None` until it has been in sight.
    pub glance: Option<Result<Peek, replay::Error>>,
}

#[derive(Default)]
pub struct Library {
    pub entries: Vec<Entry>,
    pub folder: Option<PathBuf>,
}

impl Library {
    /// Opens no file: a folder may hold thousands. One that is missing or unreadable holds none.
    pub fn of(folder: Option<&Path>) -> Self {
        let listed = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let is_replay = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING)) && path.is_file()
        };
        let with_time = |path: PathBuf| (path.metadata().and_then(|file| file.modified()).ok(), path);
        let mut files: Vec<_> = listed.map(|file| file.path()).filter(is_replay).map(with_time).collect();
        files.sort();
        let files = files.into_iter().rev().map(|(_, path)| Origin::File(path));
        let origins = [Origin::Demonstration].into_iter().chain(files);
        Self {
            entries: origins.map(|origin| Entry { origin, glance: None }).collect(),
            folder: folder.map(Path::to_owned),
        }
    }

    /// Looks into these entries, unless it has already.
    pub fn glance_at(&mut self, indices: std::ops::Range<usize>) {
        for Entry { origin, glance } in self.entries.iter_mut().take(indices.end).skip(indices.start) {
            glance.get_or_insert_with(|| origin.open().map(|replay| replay.peek()));
        }
    }
}
