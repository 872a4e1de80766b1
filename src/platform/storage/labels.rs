//! The names and stars of the replays, in one file in their folder. It has a table for each labelled file.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::{describe_unreadable, file_name};
use crate::files::stored::StoredFile;
use crate::files::text;
use crate::i18n::{Text, Words};
use crate::viewer::library::Label;

const NAME: &str = "labels.toml";

#[derive(Default)]
pub struct Labels {
    file: Option<StoredFile>,
    tables: Table,
}

impl Labels {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self { file: folder.map(|folder| StoredFile::at(folder.join(NAME))), tables: Table::new() }
    }

    /// Reads the file again, since another instance may have changed it.
    pub fn load(&mut self) -> Result<(), Words> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let loaded =
            file.load(|path| text::read(path)?.parse::<Table>().map_err(|error| error.message().to_owned()));
        self.tables =
            loaded.map_err(|error| describe_unreadable(Text::LabelsUnreadable, error))?.unwrap_or_default();
        Ok(())
    }

    /// Whether every star is known.
    pub fn is_complete(&self) -> bool {
        self.file.as_ref().is_none_or(|file| !file.has_unread_contents())
    }

    /// Each replay with its label.
    pub fn attach(&self, replays: Vec<PathBuf>) -> Vec<(PathBuf, Label)> {
        replays.into_iter().map(|path| (path.clone(), self.of(&path))).collect()
    }

    fn of(&self, replay: &Path) -> Label {
        let value = |key: &str| self.tables.get(&file_name(replay))?.get(key);
        Label {
            name: value("name").and_then(Value::as_str).unwrap_or_default().to_owned(),
            is_starred: value("starred").and_then(Value::as_bool).unwrap_or(false),
        }
    }

    /// The file names of the starred replays.
    pub fn starred(&self) -> impl Iterator<Item = PathBuf> {
        self.tables.keys().map(PathBuf::from).filter(|name| self.of(name).is_starred)
    }

    pub fn set(&mut self, replay: &Path, label: &Label) -> Result<(), Words> {
        let loaded = self.load();
        if self.of(replay) == *label {
            return loaded;
        }
        let mut table = self
            .tables
            .remove(&file_name(replay))
            .and_then(|old| old.try_into::<Table>().ok())
            .unwrap_or_default();
        table.extend([
            ("name".to_owned(), label.name.as_str().into()),
            ("starred".to_owned(), label.is_starred.into()),
        ]);
        if *label != Label::default() {
            self.tables.insert(file_name(replay), table.into());
        }
        let saved = self.file.as_ref().map_or(Ok(()), |file| file.save(self.tables.to_string()));
        saved.map_err(|error| Text::NotSaved.with("reason", error.to_string())).and(loaded)
    }
}
