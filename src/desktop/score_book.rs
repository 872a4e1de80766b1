//! The scores, and the file that they are kept in.

use std::path::PathBuf;

use crate::game::scores::Scores;
use crate::scenario::text;
use crate::settings::Trouble;
use crate::stored::Stored;

/// The default keeps them only until the program ends.
#[derive(Default)]
pub struct ScoreBook {
    file: Option<Stored>,
    scores: Scores,
}

impl ScoreBook {
    pub fn at(path: PathBuf) -> Self {
        Self { file: Some(Stored::at(path)), scores: Scores::default() }
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// A file that cannot be read is moved aside, and the scores in hand stay.
    pub fn load(&mut self) -> Result<(), Trouble> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let loaded = file.load(|path| Scores::parse(&text::read(path)?)).map_err(Trouble::Unreadable)?;
        loaded.into_iter().for_each(|scores| self.scores = scores);
        Ok(())
    }

    /// Reads the file again first, since another kanto may have written it meanwhile. The change holds in
    /// this program whatever becomes of the file.
    pub fn change(&mut self, change: impl FnOnce(&mut Scores)) -> Result<(), Trouble> {
        let loaded = self.load();
        let before = self.scores.clone();
        change(&mut self.scores);
        let file = self.file.as_ref().filter(|_| self.scores != before || loaded.is_err());
        loaded.and(file.map_or(Ok(()), |file| file.save(&self.scores.to_toml())).map_err(Trouble::Unwritable))
    }
}
