//! The files that the menus list: the replays with their labels, and a folder to choose a file from.

use std::path::PathBuf;

use crate::replay::{self, ReplayInfo};

/// A replay is named by the local time at which its run began, so that names sort in the order of the runs.
pub(crate) const NAME_FORMAT: &str = "%Y-%m-%d_%H-%M-%S";

/// Where a replay comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Demonstration,
    File(PathBuf),
}

impl Origin {
    /// Formats an error message that starts with the replay's name.
    pub fn explain(&self, problem: &dyn std::fmt::Display) -> String {
        match self {
            Self::Demonstration => format!("the demonstration: {problem}"),
            Self::File(path) => format!("{}: {problem}", path.display()),
        }
    }
}

/// What the player has noted about a replay. Its file keeps its own name, because a best score refers to that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Empty for none.
    pub name: String,
    pub is_starred: bool,
}

pub struct Entry {
    pub origin: Origin,
    pub label: Label,
    /// A folder may hold thousands of replays, so a summary is requested only when its row is visible.
    pub is_requested: bool,
    /// The summary, or the reason why the file cannot be read. `None` until storage has replied.
    pub summary: Option<Result<ReplayInfo, replay::Error>>,
}

/// What a file is opened as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Replay,
    Crest,
    Scenario,
}

/// The contents of one folder, for choosing a file.
#[derive(Clone, Debug)]
pub struct Listing {
    pub kind: FileKind,
    pub folder: PathBuf,
    /// The parent, the other folders, and then the files of that kind. Each says whether it is a folder.
    pub paths: Vec<(PathBuf, bool)>,
}

#[derive(Default)]
pub struct Library {
    /// The demonstration, the starred replays and then the others, newest first.
    pub entries: Vec<Entry>,
    /// `None` where the platform has no folder for the user's data.
    pub folder: Option<PathBuf>,
    pub listing: Option<Listing>,
}

impl FileKind {
    /// The kind that a path's extension names.
    pub fn of(path: &std::path::Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Replay, Self::Crest, Self::Scenario]
            .into_iter()
            .find(|kind| extension.eq_ignore_ascii_case(kind.ending()))
    }

    pub fn ending(self) -> &'static str {
        ["mcap", "png", "toml"][self as usize]
    }
}

impl Library {
    /// Replaces the entries with the demonstration and these files, which are newest first.
    pub fn fill(&mut self, mut files: Vec<(PathBuf, Label)>) {
        files.sort_by_key(|(_, label)| !label.is_starred);
        let files = files.into_iter().map(|(path, label)| (Origin::File(path), label));
        let all = [(Origin::Demonstration, Label::default())].into_iter().chain(files);
        self.entries =
            all.map(|(origin, label)| Entry { origin, label, is_requested: false, summary: None }).collect();
    }

    /// The name that the player has given a replay, if it is in the list.
    pub fn name_of(&self, origin: &Origin) -> &str {
        self.entries.iter().find(|entry| entry.origin == *origin).map_or("", |entry| &entry.label.name)
    }
}
