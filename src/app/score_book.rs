//! The scores, and the file that they are kept in.

use std::path::PathBuf;

use crate::files::new_file::WriteError;
use crate::files::stored::{Stored, Unreadable};
use crate::files::text;
use crate::game::hint::Hint;
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Scores};

#[derive(Debug)]
pub enum Error {
    Unreadable(Unreadable),
    Unwritable(WriteError),
}

pub enum Change {
    Pass(Lesson),
    Learn(Hint),
    ForgetLessons,
    Offer { class: Class, score: f64, replay: Option<String> },
}

impl Change {
    /// Returns whether the scores are any different for it.
    fn apply(&self, scores: &mut Scores) -> bool {
        let before = scores.clone();
        match self {
            Self::Pass(lesson) => scores.pass(*lesson),
            Self::Learn(hint) => scores.learn(*hint),
            Self::ForgetLessons => scores.forget_lessons(),
            Self::Offer { class, score, replay } => _ = scores.offer(*class, *score, replay.clone()),
        }
        *scores != before
    }
}

/// The default keeps them only until the program ends.
#[derive(Default)]
pub struct ScoreBook {
    file: Option<Stored>,
    scores: Scores,
    /// Those that the file lacks, since it could not be written. They are made again after each reading of it.
    unsaved: Vec<Change>,
}

impl ScoreBook {
    pub fn at(path: PathBuf) -> Self {
        Self { file: Some(Stored::at(path)), ..Self::default() }
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// False while a file of scores that could not be read may name bests that these lack.
    pub fn is_complete(&self) -> bool {
        !self.file.as_ref().is_some_and(Stored::has_unread_contents)
    }

    /// A file that cannot be read is moved aside, and the scores in hand stay.
    pub fn load(&mut self) -> Result<(), Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        if let Some(scores) =
            file.load(|path| Scores::parse(&text::read(path)?)).map_err(Error::Unreadable)?
        {
            self.scores = scores;
            self.unsaved.retain(|change| change.apply(&mut self.scores));
        }
        Ok(())
    }

    /// Reads the file again first, since another kanto may have written it meanwhile. The change holds in this
    /// program whatever becomes of the file. Returns whether it made a difference, and what went wrong.
    pub fn change(&mut self, change: Change) -> (bool, Result<(), Error>) {
        let loaded = self.load();
        let has_effect = change.apply(&mut self.scores);
        if has_effect {
            self.unsaved.push(change);
        }
        let saved = if self.unsaved.is_empty() && loaded.is_ok() { Ok(()) } else { self.save() };
        (has_effect, loaded.and(saved))
    }

    /// A hint is learned in the middle of a run, which must not wait for the disk. It is written with the next
    /// change, or by [`Self::retry`].
    pub fn learn(&mut self, hint: Hint) {
        if !self.scores.has_learned(hint) {
            self.scores.learn(hint);
            self.unsaved.push(Change::Learn(hint));
        }
    }

    /// Tries again to write what could not be written before.
    pub fn retry(&mut self) -> Result<(), Error> {
        if self.unsaved.is_empty() { Ok(()) } else { self.load().and(self.save()) }
    }

    fn save(&mut self) -> Result<(), Error> {
        if let Some(file) = &self.file {
            file.save(self.scores.to_toml()).map_err(Error::Unwritable)?;
        }
        self.unsaved.clear();
        Ok(())
    }
}
