//! The replays that the menu lists: the demonstration, then the player's own, newest first.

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

pub struct Entry {
    pub origin: Origin,
    /// A folder may hold thousands of replays, so a summary is requested only when its row is visible.
    pub is_requested: bool,
    /// The summary, or the reason why the file cannot be read. `None` until storage has replied.
    pub summary: Option<Result<ReplayInfo, replay::Error>>,
}

#[derive(Default)]
pub struct Library {
    pub entries: Vec<Entry>,
    /// `None` where the platform has no folder for the user's data.
    pub folder: Option<PathBuf>,
}

impl Library {
    /// Replaces the entries with the demonstration and these files.
    pub fn fill(&mut self, files: Vec<PathBuf>) {
        let origins = [Origin::Demonstration].into_iter().chain(files.into_iter().map(Origin::File));
        self.entries = origins.map(|origin| Entry { origin, is_requested: false, summary: None }).collect();
    }
}
