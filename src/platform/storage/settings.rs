//! The settings file.
//!
//! Only the player's changes are written, over what the file holds at that moment. So a flag for one launch is not
//! stored, and an edit made while the program runs is not lost.

use std::io;
use std::path::{Path, PathBuf};

use super::file_name;
use crate::app::{App, SettingsChange};
use crate::files::new_file::WriteError;
use crate::files::stored::StoredFile;
use crate::files::{disk, text};
use crate::i18n::{Text, Words};
use crate::input::Bindings;
use crate::settings::{self, Settings, UncertainKeys};

pub struct SettingsFile {
    file: StoredFile,
    /// What the file held when it was last read.
    stored: Settings,
    /// About the settings that the program started with.
    uncertain: UncertainKeys,
    /// The changes that could not be written, in order. They are tried again with the next change.
    unsaved: Vec<SettingsChange>,
}

impl SettingsFile {
    /// Gives the app the file's settings, and warns of mistakes. The file is never moved, even if it is unreadable.
    pub fn load(path: PathBuf, app: &mut App) -> Self {
        let file = StoredFile::at(path);
        let (stored, uncertain, warning) =
            match disk::exists(file.path()).then(|| settings::read(file.path())) {
                None if disk::is_out_of_reach(file.path()) => (Settings::default(), UncertainKeys::ALL, None),
                None => (Settings::default(), UncertainKeys::default(), None),
                Some(Err(error)) => {
                    let warning = Text::SettingsUnreadable.with("reason", error.to_string());
                    (Settings::default(), UncertainKeys::ALL, Some(warning))
                }
                Some(Ok(reading)) => {
                    // The screen has room for one mistake. The log has them all.
                    reading.mistakes.iter().skip(1).for_each(|mistake| tracing::warn!("{mistake}"));
                    let warning = reading.mistakes.first().map(|first| {
                        Text::SettingsMistake
                            .with("count", reading.mistakes.len())
                            .with("reason", first.to_string())
                    });
                    (reading.settings, reading.uncertain, warning)
                }
            };
        app.override_settings(|settings| settings.clone_from(&stored));
        if let Some(warning) = warning {
            app.queue_warning(warning);
        }
        Self { file, stored, uncertain, unsaved: Vec::new() }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn uncertain(&self) -> UncertainKeys {
        self.uncertain
    }

    /// `current` has the values of the changed keys.
    pub fn change(&mut self, changes: Vec<SettingsChange>, current: &Settings) -> Result<(), Words> {
        self.unsaved.extend(changes);
        let contents = self.changed_contents(current);
        let contents = contents.map_err(|problem| WriteError::new(self.path(), &io::Error::other(problem)));
        let saved = contents.and_then(|contents| self.file.save(contents));
        saved.map_err(|error| Text::SettingsNotSaved.with("reason", error.to_string()))?;
        self.unsaved.clear();
        Ok(())
    }

    /// What the file holds now, with the player's changes.
    fn changed_contents(&mut self, current: &Settings) -> Result<Vec<u8>, String> {
        let bytes = disk::exists(self.path()).then(|| text::read_bytes(self.path())).transpose()?;
        if let Some(bytes) = &bytes {
            let reading = settings::parse(&file_name(self.path()), &text::decode(bytes));
            self.stored = reading.map_err(|error| error.to_string())?.settings;
        }
        for &change in &self.unsaved {
            match change {
                SettingsChange::Value(key) => key.copy(current, &mut self.stored),
                // The menu has already checked that this binding is allowed.
                SettingsChange::Rebind(target, button) => _ = self.stored.bindings.rebind(target, button),
                SettingsChange::DefaultBindings => self.stored.bindings = Bindings::default(),
            }
        }
        match bytes {
            Some(bytes) => {
                settings::edit(&bytes, &self.stored).ok_or_else(|| "its layout cannot be edited".to_owned())
            }
            None => Ok(settings::write(&self.stored).into_bytes()),
        }
    }
}
