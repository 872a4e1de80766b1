//! The small files that the program keeps for its user: the settings, scores, labels, set-up, town and pad mappings.

use std::path::{Path, PathBuf};

use super::labels::Labels;
use super::merged::MergedFile;
use super::scores::ScoreFile;
use super::settings::SettingsFile;
use super::{describe_unreadable, file_name};
use crate::app::{App, Record, Reply, StorageInfo};
use crate::files::new_file::WriteError;
use crate::files::stored::StoredFile;
use crate::files::text;
use crate::i18n::{Text, Words};
use crate::input::PadMappings;

/// Whatever has no path lasts only until the program ends.
pub(crate) struct RecordFiles {
    pub settings: Option<PathBuf>,
    pub pad_mappings: Option<PathBuf>,
    pub scores: Option<PathBuf>,
    pub setup: Option<PathBuf>,
    pub town: Option<PathBuf>,
    pub replay_folder: Option<PathBuf>,
}

pub(crate) struct Records {
    pub settings: Option<SettingsFile>,
    pub scores: ScoreFile,
    pub labels: Labels,
    setup: Option<StoredFile>,
    town: Option<MergedFile>,
    pad_mappings: Option<MergedFile>,
}

impl Records {
    /// Reads the files into the app. Call before the first frame. `has_headset` says whether a stored set-up may use
    /// `direct`.
    pub fn load(files: RecordFiles, app: &mut App, records_runs: bool, has_headset: bool) -> Self {
        // The settings come first, since they choose the language of the other warnings.
        let settings = files.settings.map(|path| SettingsFile::load(path, app));
        let mut scores = ScoreFile::new(files.scores);
        if let Err(warning) = scores.load() {
            app.queue_warning(warning);
        }
        let setup = files.setup.map(|path| load_setup(path, app, has_headset));
        let town = files.town.map(|path| MergedFile::new(load_town(path, app), app.town_to_toml()));
        let pad_mappings =
            files.pad_mappings.map(|path| MergedFile::new(load_pad_mappings(path, app), String::new()));
        let labels = Labels::in_folder(files.replay_folder.as_deref());
        let info = StorageInfo {
            records: records_runs,
            replay_folder: files.replay_folder,
            settings_file: settings.as_ref().map(|file| file.path().to_owned()),
            uncertain: settings.as_ref().map(SettingsFile::uncertain).unwrap_or_default(),
        };
        for (applies, warning) in [
            (info.uncertain.staff_key, Text::KioskKeyUnknown),
            (info.uncertain.quota && !info.uncertain.staff_key, Text::KioskQuotaUnknown),
            (!scores.is_complete(), Text::KioskBestsUnknown),
        ] {
            if app.is_locked() && applies {
                app.queue_warning(warning);
            }
        }
        app.connect_storage(info, scores.scores().clone());
        Self { settings, scores, labels, setup, town, pad_mappings }
    }

    pub fn store(&mut self, record: Record, reply: impl FnOnce(Reply)) -> Result<(), Words> {
        let report = |saved: Option<Result<(), WriteError>>, failure: Text| {
            saved.unwrap_or(Ok(())).map_err(|error| failure.with("reason", error.to_string()))
        };
        match record {
            Record::Scores(change) => {
                let changed = self.scores.change(change);
                reply(Reply::Scores(self.scores.scores().clone()));
                changed
            }
            Record::Settings(changes, settings) => {
                self.settings.as_mut().map_or(Ok(()), |file| file.change(changes, &settings))
            }
            Record::Label(path, label) => self.labels.set(&path, &label),
            Record::Setup(text) => {
                report(self.setup.as_ref().map(|file| file.save(text)), Text::SetupNotSaved)
            }
            Record::Town(text) => report(self.town.as_mut().map(|file| file.save(text)), Text::NotSaved),
            Record::PadMappings(text) => {
                report(self.pad_mappings.as_mut().map(|file| file.save(text)), Text::SettingsNotSaved)
            }
        }
    }
}

pub(crate) fn read_pad_mappings(path: &Path) -> Result<PadMappings, String> {
    PadMappings::parse(&text::read(path)?)
}

fn load_setup(path: PathBuf, app: &mut App, has_headset: bool) -> StoredFile {
    let mut file = StoredFile::at(path);
    let restore = |path: &Path| app.restore_setup(&file_name(path), &text::read(path)?, has_headset);
    if let Err(unreadable) = file.load(restore) {
        app.queue_warning(describe_unreadable(Text::SetupUnreadable, unreadable));
    }
    file
}

fn load_town(path: PathBuf, app: &mut App) -> StoredFile {
    let mut file = StoredFile::at(path);
    if let Err(unreadable) = file.load(|path| app.restore_town(&file_name(path), &text::read(path)?)) {
        app.queue_warning(describe_unreadable(Text::TownUnreadable, unreadable));
    }
    file
}

fn load_pad_mappings(path: PathBuf, app: &mut App) -> StoredFile {
    let mut file = StoredFile::at(path);
    match file.load(read_pad_mappings) {
        Ok(mappings) => app.restore_pad_mappings(mappings.unwrap_or_default()),
        Err(unreadable) => app.queue_warning(describe_unreadable(Text::MappingsUnreadable, unreadable)),
    }
    file
}
