//! Keeps the file in step with the menu.
//!
//! Only what the player has changed is written, over what the file holds at that moment. So a flag for one
//! launch is not kept, and an edit made while the program runs is not lost.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::{Doubts, Key, Settings};
use crate::files::new_file::WriteError;
use crate::files::stored::Stored;
use crate::files::{ReadError, text};
use crate::input::{Bindable, Bindings, Button};

/// Seconds of quiet before a change is written, so that a held stick does not wait on the disk at each notch.
const SETTLE: f64 = 0.5;

pub struct SettingsStore {
    file: Stored,
    /// What the file held when it could last be read.
    kept: Settings,
    /// About the settings that the program started with.
    doubts: Doubts,
    changed_keys: BTreeSet<Key>,
    /// Whether the default buttons were restored, before any of `rebindings`.
    restored_bindings: bool,
    /// In order. They are made again on the file's bindings, which another kanto may have changed.
    rebindings: Vec<(Bindable, Button)>,
    /// Seconds until the changes are written.
    due_in: Option<f64>,
}

impl SettingsStore {
    /// The file in the user's config folder, if the platform has one.
    pub fn platform_path() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "kanto")
            .map(|folders| folders.config_dir().join("settings.toml"))
    }

    /// Nothing is read until [`Self::load`].
    pub fn of(path: PathBuf) -> Self {
        Self {
            file: Stored::at(path),
            kept: Settings::default(),
            doubts: Doubts::ALL,
            changed_keys: BTreeSet::new(),
            restored_bindings: false,
            rebindings: Vec::new(),
            due_in: None,
        }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn kept(&self) -> &Settings {
        &self.kept
    }

    pub fn doubts(&self) -> Doubts {
        self.doubts
    }

    /// Returns the mistakes that were skipped. The file is never moved, even if nothing in it can be read.
    pub fn load(&mut self) -> Result<Vec<ReadError>, ReadError> {
        if !self.path().exists() {
            self.doubts = if self.file.is_out_of_reach() { Doubts::ALL } else { Doubts::default() };
            return Ok(Vec::new());
        }
        let reading = super::read(self.path())?;
        (self.kept, self.doubts) = (reading.settings, reading.doubts);
        Ok(reading.mistakes)
    }

    pub fn note(&mut self, key: Key) {
        self.changed_keys.insert(key);
        self.due_in = Some(SETTLE);
    }

    pub fn note_rebinding(&mut self, job: Bindable, button: Button) {
        self.rebindings.push((job, button));
        self.due_in = Some(SETTLE);
    }

    pub fn note_default_bindings(&mut self) {
        self.rebindings.clear();
        (self.restored_bindings, self.due_in) = (true, Some(SETTLE));
    }

    /// Lets time pass, and writes the changes if they are due. Those that fail are tried again with the next.
    pub fn advance(&mut self, elapsed: f64, settings: &Settings) -> Result<(), WriteError> {
        self.due_in = self.due_in.map(|seconds| seconds - elapsed);
        if self.due_in.take_if(|seconds| *seconds <= 0.0).is_none() {
            return Ok(());
        }
        let contents = self.changed_file(settings);
        self.file
            .save(contents.map_err(|problem| WriteError::new(self.path(), &io::Error::other(problem)))?)?;
        (self.changed_keys, self.restored_bindings, self.rebindings) = Default::default();
        Ok(())
    }

    /// What the file holds now, with the player's changes.
    fn changed_file(&mut self, settings: &Settings) -> Result<Vec<u8>, String> {
        let typed = self.path().exists().then(|| text::read_bytes(self.path())).transpose()?;
        if let Some(typed) = &typed {
            let name = self.path().file_name().unwrap_or_default().to_string_lossy();
            let reading = super::reading::parse(&name, &text::decode(typed));
            self.kept = reading.map_err(|error| error.to_string())?.settings;
        }
        self.changed_keys.iter().for_each(|key| key.copy(settings, &mut self.kept));
        if self.restored_bindings {
            self.kept.bindings = Bindings::default();
        }
        for &(job, button) in &self.rebindings {
            // The menu has checked that the job may have this button.
            _ = self.kept.bindings.rebind(job, button);
        }
        match typed {
            Some(typed) => {
                super::edit(&typed, &self.kept).ok_or_else(|| "its layout cannot be edited".to_owned())
            }
            None => Ok(super::write(&self.kept).into_bytes()),
        }
    }
}
