//! The scores file.

use std::path::PathBuf;

use super::describe_unreadable;
use crate::app::ScoreChange;
use crate::files::stored::StoredFile;
use crate::files::text;
use crate::game::scores::Scores;
use crate::i18n::{Text, Words};

pub struct ScoreFile {
    /// `None` keeps the scores only until the program ends.
    file: Option<StoredFile>,
    scores: Scores,
    /// The changes that could not be written. They are applied again each time that the file is read.
    unsaved: Vec<ScoreChange>,
}

impl ScoreFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { file: path.map(StoredFile::at), scores: Scores::default(), unsaved: Vec::new() }
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// False while an unreadable scores file may name bests that these scores lack.
    pub(crate) fn is_complete(&self) -> bool {
        !self.file.as_ref().is_some_and(StoredFile::has_unread_contents)
    }

    /// An unreadable file is moved aside, and the scores in memory are kept.
    pub fn load(&mut self) -> Result<(), Words> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let loaded = file.load(|path| Scores::parse(&text::read(path)?));
        if let Some(scores) = loaded.map_err(|file| describe_unreadable(Text::ScoresUnreadable, file))? {
            self.scores = scores;
            self.unsaved.retain(|change| change.apply(&mut self.scores));
        }
        Ok(())
    }

    /// Reads the file first, since another instance may have written it. The change holds in memory even if the file
    /// cannot be read or written.
    pub fn change(&mut self, change: ScoreChange) -> Result<(), Words> {
        let loaded = self.load();
        if change.apply(&mut self.scores) {
            self.unsaved.push(change);
        }
        let written = if self.unsaved.is_empty() && loaded.is_ok() { Ok(()) } else { self.write() };
        loaded.and(written)
    }

    /// Tries again to write any changes that failed.
    pub fn save(&mut self) -> Result<(), Words> {
        if self.unsaved.is_empty() { Ok(()) } else { self.load().and(self.write()) }
    }

    fn write(&mut self) -> Result<(), Words> {
        if let Some(file) = &self.file {
            let written = file.save(self.scores.to_toml());
            written.map_err(|error| Text::ScoresNotSaved.with("reason", error.to_string()))?;
        }
        self.unsaved.clear();
        Ok(())
    }
}
