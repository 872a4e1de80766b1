//! The files that a person chooses or keeps by name: edits, scenarios and crests, and the folders that hold them.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::app::Document;
use crate::files::new_file::{NewFile, free_name};
use crate::files::stored::StoredFile;
use crate::files::{picture, text};
use crate::replay::Replay;
use crate::scenario::Source;
use crate::viewer::edit::Edit;
use crate::viewer::library::{FileKind, Listing, Origin};

/// Windows forbids these in a file's name.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

pub struct Documents {
    /// For the demonstration's edit.
    pub replays: PathBuf,
    pub scenarios: Option<PathBuf>,
}

impl Documents {
    /// An edit that does not exist yet is empty.
    pub fn read_edit(&self, origin: &Origin, replay: &Replay) -> Result<Edit, String> {
        let path = self.edit_path(origin);
        let parse = |text: String| {
            Edit::parse(&super::file_name(&path), &text, replay).map_err(|error| error.to_string())
        };
        read_if_present(&path)?.map_or(Ok(Edit::default()), parse)
    }

    /// Refuses to replace a file that holds anything but `before`, since a person must then have changed it.
    pub fn save_edit(
        &self,
        origin: &Origin,
        replay: &Replay,
        [before, after]: &[Edit; 2],
    ) -> Result<(), String> {
        let path = self.edit_path(origin);
        if self.read_edit(origin, replay)?.to_toml(None) != before.to_toml(None) {
            return Err(format!("{} has been changed by another program", super::file_name(&path)));
        }
        let text = after.to_toml(read_if_present(&path)?.as_deref());
        StoredFile::at(path).save(text).map_err(|error| error.to_string())
    }

    /// Saves under a name that is free, and returns the path.
    pub fn save_scenario(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let folder = self.scenarios.as_deref().ok_or("this user has no home folder")?;
        let name = name.replace(FORBIDDEN, "_");
        let path = free_name(
            &super::exports::make_folder(folder)?.join(format!("{}.toml", name.trim_start_matches('.'))),
        );
        let mut new = NewFile::create(&path, false).map_err(|error| error.to_string())?;
        new.file.write_all(text.as_bytes()).map_err(|error| new.failure(&error).to_string())?;
        new.finish().map(|()| path).map_err(|error| error.to_string())
    }

    /// Without a folder, it starts where such files usually are.
    pub fn list(&self, kind: FileKind, folder: Option<PathBuf>) -> Result<Listing, String> {
        let saved = self.scenarios.clone().filter(|folder| kind == FileKind::Scenario && folder.is_dir());
        let folder = folder
            .filter(|folder| folder.is_dir())
            .or(saved)
            .or_else(std::env::home_dir)
            .unwrap_or_else(|| ".".into());
        let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
        let shown = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let mut paths = Vec::from_iter(shown.map(|entry| (entry.path(), entry.path().is_dir())));
        paths.retain(|(path, is_folder)| *is_folder || FileKind::of(path) == Some(kind) && path.is_file());
        paths.sort_by_cached_key(|(path, is_folder)| (!is_folder, super::file_name(path).to_lowercase()));
        // On Windows the other drives have no common parent.
        let drives = ('C'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
        let above = match folder.parent() {
            Some(parent) => vec![parent.to_owned()],
            None => drives.filter(|drive| cfg!(windows) && *drive != folder && drive.is_dir()).collect(),
        };
        paths.splice(..0, above.into_iter().map(|path| (path, true)));
        Ok(Listing { kind, folder, paths })
    }

    fn edit_path(&self, origin: &Origin) -> PathBuf {
        match origin {
            Origin::File(path) => path.with_extension("film.toml"),
            Origin::Demonstration => self.replays.join("demonstration.film.toml"),
        }
    }
}

pub fn read_crest(path: &Path) -> Result<Document, String> {
    picture::read_crest(path).map(Document::Crest).map_err(|problem| format!("{}: {problem}", path.display()))
}

pub fn read_scenario(path: &Path) -> Result<Document, String> {
    let scenario = Source::open(path).and_then(|source| source.resolve());
    scenario.map(|scenario| Document::Scenario(Box::new(scenario))).map_err(|error| error.to_string())
}

fn read_if_present(path: &Path) -> Result<Option<String>, String> {
    let text = path.exists().then(|| text::read(path)).transpose();
    text.map_err(|problem| format!("{}: {problem}", super::file_name(path)))
}
