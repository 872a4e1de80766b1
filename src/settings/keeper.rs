//! Keeps the file in step with the menu.
//!
//! Only what the player has changed is written, over what the file holds at that moment. So a flag for one
//! launch is not kept, and an edit made while the program runs is not lost.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Key, Settings};
use crate::new_file::WriteError;
use crate::scenario::text;
use crate::stored::{Stored, Unreadable};

/// Seconds of quiet before a change is written, so that a held stick does not wait on the disk at each notch.
const SETTLE: f64 = 0.5;

#[derive(Debug)]
pub enum Trouble {
    Unreadable(Unreadable),
    Unwritable(WriteError),
}

pub struct Keeper {
    file: Stored,
    /// What the file held when it could last be read.
    kept: Settings,
    changed_keys: BTreeSet<Key>,
    changed_bindings: bool,
    /// Seconds until the changes are written.
    due_in: Option<f64>,
}

impl Keeper {
    /// The file in the user's config folder, if the platform has one.
    pub fn platform_path() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "kanto")
            .map(|folders| folders.config_dir().join("settings.toml"))
    }

    /// Nothing is read until [`Self::load`].
    pub fn of(path: PathBuf) -> Self {
        let (file, kept) = (Stored::at(path), Settings::default());
        Self { file, kept, changed_keys: BTreeSet::new(), changed_bindings: false, due_in: None }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn kept(&self) -> &Settings {
        &self.kept
    }

    pub fn load(&mut self) -> Result<(), Trouble> {
        if let Some(settings) = self.file.load(super::read).map_err(Trouble::Unreadable)? {
            self.kept = settings;
        }
        Ok(())
    }

    pub fn note(&mut self, key: Key) {
        self.changed_keys.insert(key);
        self.due_in = Some(SETTLE);
    }

    pub fn note_bindings(&mut self) {
        (self.changed_bindings, self.due_in) = (true, Some(SETTLE));
    }

    /// Lets time pass, and writes the changes if they are due. Those that fail are tried again with the next.
    pub fn advance(&mut self, elapsed: f64, settings: &Settings) -> Result<(), Trouble> {
        self.due_in = self.due_in.map(|seconds| seconds - elapsed);
        if self.due_in.take_if(|seconds| *seconds <= 0.0).is_none() {
            return Ok(());
        }
        let loaded = self.load();
        self.changed_keys.iter().for_each(|key| key.copy(settings, &mut self.kept));
        if self.changed_bindings {
            self.kept.bindings = settings.bindings.clone();
        }
        let edited = text::read(self.path()).ok().and_then(|typed| super::edit(&typed, &self.kept));
        self.file.save(&edited.unwrap_or_else(|| super::write(&self.kept))).map_err(Trouble::Unwritable)?;
        (self.changed_keys, self.changed_bindings) = Default::default();
        loaded
    }
}
