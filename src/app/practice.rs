//! Changing the set-up of free practice, and remembering it from one launch to the next.

use std::path::PathBuf;

use super::App;
use crate::files::stored::Stored;
use crate::i18n::Text;
use crate::ui::menu::Notice;

impl App {
    /// Takes the set-up from this file, and keeps the player's changes there. `has_headset` says whether `direct`
    /// can be played in this launch.
    pub fn keep_setup_in(&mut self, path: PathBuf, has_headset: bool) {
        let mut file = Stored::at(path);
        match file.load(|path| self.setup.recall(path, has_headset)) {
            Ok(Some(())) => self.follow_setup(),
            Ok(None) => {}
            Err(unreadable) => self.report_unreadable(Text::SetupUnreadable, &unreadable),
        }
        self.setup_file = Some(file);
    }

    /// Takes several `KEY=VALUE`s at once.
    pub(super) fn change_setup(&mut self, assignments: &[String]) {
        let before = self.setup.scenario().clone();
        match self.setup.change(assignments) {
            Err(error) => self.notify(Notice::Plain(error.to_string().into())),
            Ok(()) if *self.setup.scenario() != before => self.follow_setup(),
            Ok(()) => {}
        }
    }

    pub(super) fn reset_setup(&mut self) {
        self.setup.reset();
        self.follow_setup();
        self.notify(Notice::Plain(Text::Restored.into()));
    }

    /// Writes the changes once the player has left their pages, so that a held button does not wait for the disk.
    pub(super) fn tend_setup(&mut self) {
        if !self.menu().is_some_and(|menu| menu.page.is_setup()) {
            self.save_setup();
        }
    }

    pub(super) fn save_setup(&mut self) {
        if let Some(file) = &self.setup_file
            && let Some(text) = self.setup.take_unsaved()
            && let Err(error) = file.save(text)
        {
            self.warn(Text::SetupNotSaved.with("reason", error.to_string()));
        }
    }

    fn follow_setup(&mut self) {
        self.end_comparison();
        self.challenge = None;
        self.restart();
    }
}
