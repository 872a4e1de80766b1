//! Keeping work: naming, starring and deleting replays, and opening a file that is chosen or dropped.

use std::path::{Path, PathBuf};

use super::{App, Document, Record, Task};
use crate::i18n::Text;
use crate::sim::town::{Crest, Town};
use crate::ui::menu::{Notice, Page};
use crate::viewer::library::{FileKind, Label, Listing, Origin};

impl App {
    pub(super) fn change_label(&mut self, index: usize, change: impl FnOnce(&mut Label)) {
        if let Some(entry) = self.library.entries.get_mut(index)
            && let Origin::File(path) = &entry.origin
        {
            change(&mut entry.label);
            self.outbox.store(Record::Label(path.clone(), entry.label.clone()));
        }
    }

    /// Call from the page that confirms it. The row goes once storage has deleted the file.
    pub(super) fn delete_replay(&mut self, index: usize) {
        if let Some(Origin::File(path)) = self.library.entries.get(index).map(|entry| &entry.origin) {
            self.outbox.push(Task::DeleteReplay(path.clone()));
        }
        self.leave_page();
        self.leave_page();
    }

    pub(super) fn replay_deleted(&mut self, path: PathBuf) {
        // A page about one replay names it by its place in the list, which is about to change.
        while self
            .menu()
            .is_some_and(|menu| matches!(menu.page, Page::ManageReplay(_) | Page::DeleteReplay(_)))
        {
            self.leave_page();
        }
        self.typing = None;
        let origin = Origin::File(path);
        self.library.entries.retain(|entry| entry.origin != origin);
        self.refresh_menu();
        self.request_summaries();
    }

    /// Starts in the folder where a file of this kind was last looked for.
    pub(super) fn browse(&mut self, kind: FileKind) {
        let last = self.library.listing.as_ref().filter(|listing| listing.kind == kind);
        self.outbox.push(Task::ListFolder(kind, last.map(|listing| listing.folder.clone())));
    }

    pub(super) fn folder_listed(&mut self, listing: Listing) {
        // The player may have moved on while the folder was read.
        let page = Page::Browse(listing.kind);
        match self.menu() {
            Some(menu) if menu.page == page => self.leave_page(),
            Some(menu) if menu.selected() == crate::ui::menu::Item::Open(page) => {}
            _ => return,
        }
        self.library.listing = Some(listing);
        self.refresh_menu();
        self.open_page(page);
    }

    pub(super) fn choose_file(&mut self, index: usize) {
        let Some(Listing { kind, paths, .. }) = &self.library.listing else { return };
        match paths.get(index).cloned() {
            Some((folder, true)) => self.outbox.push(Task::ListFolder(*kind, Some(folder))),
            Some((file, false)) => self.open_file(file),
            None => {}
        }
    }

    /// A file has been dropped on the window.
    pub(super) fn receive_drop(&mut self, path: PathBuf) {
        // A drop must not end a run unasked, and a kiosk's visitors open no files.
        if self.is_locked() {
            return;
        }
        if self.play().is_some_and(|play| {
            (play.plan.is_some() || play.run().judge().is_some()) && !play.run().is_decided()
        }) {
            self.pause(None);
            self.inform(Text::LeaveRunToOpen);
        } else {
            self.open_file(path);
        }
    }

    fn open_file(&mut self, path: PathBuf) {
        match FileKind::of(&path) {
            Some(FileKind::Crest) => self.outbox.push(Task::ReadCrest(path)),
            Some(FileKind::Scenario) => self.outbox.push(Task::ReadScenario(path)),
            // The reader says what is wrong with any other file.
            _ => self.request_replay(Origin::File(path)),
        }
    }

    pub(super) fn document_read(&mut self, document: Document) {
        // The change is to free practice, so the result of any other run is left first.
        if self.play().is_some_and(|play| play.plan.is_some())
            || self.menu().is_some_and(|menu| menu.root.is_result())
        {
            self.go_to_title();
        }
        if self.menu().is_some_and(|menu| matches!(menu.page, Page::Browse(_))) {
            self.leave_page();
        }
        match document {
            Document::Crest(png) => {
                self.inform(Text::CrestChosen);
                self.change_town(&Town {
                    crest: Crest::Picture(png.into()),
                    ..self.setup.scenario().town.clone()
                });
            }
            Document::Scenario(scenario) => match self.setup.load(&scenario, self.is_in_headset) {
                Ok(()) => {
                    self.setup_changed();
                    self.inform(Text::ScenarioLoaded);
                }
                Err(error) => self.warn(error.to_string()),
            },
        }
    }

    pub(super) fn announce_file(&mut self, path: &Path) {
        let message = if self.host.is_browser() { Text::Downloaded } else { Text::Exported };
        self.inform(message.with("file", path.display().to_string()));
    }

    pub(super) fn save_scenario(&mut self, name: String) {
        match toml::to_string(self.setup.scenario()) {
            Ok(_) if name.is_empty() => {}
            Ok(text) => self.outbox.push(Task::SaveScenario { name, text }),
            Err(error) => self.notify(Notice::Plain(error.to_string().into())),
        }
    }
}
