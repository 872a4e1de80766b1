//! A TOML file that the app writes whole, and that another instance of the program may write meanwhile.

use toml_edit::{DocumentMut, Item, TableLike};

use crate::files::new_file::WriteError;
use crate::files::stored::StoredFile;
use crate::files::text;

pub(super) struct MergedFile {
    file: StoredFile,
    /// The text that this instance last read or wrote, before any merge.
    base: String,
}

impl MergedFile {
    /// `usual` is the text that a missing file stands for.
    pub fn new(file: StoredFile, usual: String) -> Self {
        Self { base: text::read(file.path()).unwrap_or(usual), file }
    }

    /// Saves `text`, but keeps the file's value for each key that this instance has not changed.
    pub fn save(&mut self, text: String) -> Result<(), WriteError> {
        let parse = |text: &str| text.parse::<DocumentMut>().ok();
        let theirs = text::read(self.file.path()).ok().and_then(|text| parse(&text));
        match (parse(&text), parse(&self.base), theirs) {
            (Some(mut ours), Some(base), Some(theirs)) => {
                merge(ours.as_table_mut(), base.as_item(), theirs.as_table());
                self.file.save(ours.to_string())?;
            }
            _ => self.file.save(&text)?,
        }
        self.base = text;
        Ok(())
    }
}

/// A three-way merge.
fn merge(ours: &mut dyn TableLike, base: &Item, theirs: &dyn TableLike) {
    for (key, theirs) in theirs.iter() {
        let base = base.get(key).unwrap_or(&Item::None);
        match (ours.get_mut(key), theirs.as_table_like()) {
            (Some(ours), Some(theirs)) => {
                ours.as_table_like_mut().into_iter().for_each(|ours| merge(ours, base, theirs))
            }
            (Some(ours), _) if ours.to_string() == base.to_string() => *ours = theirs.clone(),
            (None, _) if base.is_none() => _ = ours.insert(key, theirs.clone()),
            _ => {}
        }
    }
}
