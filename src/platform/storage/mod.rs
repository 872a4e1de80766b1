//! The user's files. `records` has the small ones, on any platform. The rest is native: `worker` carries out the app's
//! tasks on a thread.

#[cfg(feature = "window")]
mod documents;
#[cfg(feature = "window")]
mod exports;
mod labels;
mod merged;
pub(crate) mod records;
#[cfg(feature = "window")]
mod replays;
mod scores;
mod settings;
#[cfg(feature = "window")]
mod worker;

use std::path::Path;

#[cfg(feature = "window")]
pub use replays::{Archive, NamedFile, open_replay};
#[cfg(feature = "window")]
pub use worker::{Locations, Storage, data_folder};
#[cfg(feature = "window")]
pub(crate) use {
    records::read_pad_mappings,
    worker::{pad_mappings_path, settings_path},
};

use crate::files::stored::Unreadable;
use crate::i18n::{Text, Words};

/// `message` has a `$file` and a `$reason`.
fn describe_unreadable(message: Text, Unreadable { problem, kept_as }: Unreadable) -> Words {
    message.with("file", file_name(&kept_as)).with("reason", problem)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
