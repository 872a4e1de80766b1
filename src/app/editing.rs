//! The film editor: marking shots in the viewer, changing them in the menu, and the preview.

use super::{App, Task};
use crate::i18n::{Localise, Text};
use crate::scene::{Camera, FreeCamera, Look};
use crate::ui::menu::{Choice, Item, Notice, Page};
use crate::ui::options::{Setting, cycle_text};
use crate::ui::text;
use crate::viewer::edit::{Angle, Edit};
use crate::viewer::export::{ExportOptions, Part};
use crate::viewer::library::Origin;
use crate::viewer::{ClipField, Editor, Viewer};

/// A shot that is added from the menu lasts this long, in seconds of the run.
const USUAL_SHOT: f64 = 5.0;

impl App {
    /// Asks storage for the edit of the open replay. A person may have changed its file since it was last read.
    pub(super) fn request_edit(&mut self) {
        if let Some(viewer) = self.viewer() {
            self.outbox.push(Task::ReadEdit(viewer.origin().clone(), viewer.replay().clone()));
        }
    }

    pub(super) fn edit_read(&mut self, origin: &Origin, edit: Result<Edit, String>) {
        let Some(Viewer { editor, .. }) = self.viewer_mut().filter(|viewer| viewer.origin() == origin) else {
            return;
        };
        (editor.problem, editor.edit) = (edit.clone().err(), edit.unwrap_or_default());
        self.refresh_menu();
    }

    /// Changes the edit, and has it saved.
    pub(super) fn change_edit(&mut self, change: impl FnOnce(&mut Editor, &crate::replay::Replay)) {
        let Some(viewer) = self.viewer_mut() else { return };
        if let Some(problem) = viewer.editor.problem.clone() {
            return self.warn(Text::EditUnreadable.with("reason", problem));
        }
        let (before, origin, replay) =
            (viewer.editor.edit.clone(), viewer.origin().clone(), viewer.replay().clone());
        change(&mut viewer.editor, &replay);
        if viewer.editor.edit != before {
            let versions = Box::new([before, viewer.editor.edit.clone()]);
            self.outbox.push(Task::SaveEdit(origin, replay, versions));
            self.refresh_menu();
        }
    }

    /// The first press marks a shot's in point, and the second its out point.
    pub(super) fn mark_shot(&mut self) {
        let Some(viewer) = self.viewer_mut() else { return };
        let now = viewer.transport().position();
        viewer.show_bar();
        match viewer.editor.marked.take() {
            None => viewer.editor.marked = Some(now),
            Some(marked) => self.add_shot([marked, now]),
        }
    }

    pub(super) fn add_shot_here(&mut self) {
        let Some(viewer) = self.viewer() else { return };
        let from = viewer.transport().position().min(viewer.replay().end() - USUAL_SHOT);
        self.add_shot([from, from + USUAL_SHOT]);
    }

    fn add_shot(&mut self, times: [f64; 2]) {
        let Some(viewer) = self.viewer() else { return };
        let (speed, camera, mut message) = (viewer.transport().speed(), viewer.chosen_camera(), None);
        self.change_edit(|editor, replay| {
            let is_added = editor.add(times, speed, camera, replay);
            message = Some(if is_added {
                Text::ShotAdded.with("number", editor.edit.clips.len())
            } else {
                Text::ShotTooShort.into()
            });
        });
        message.into_iter().for_each(|message| self.inform(message));
    }

    pub(super) fn remove_shot(&mut self, index: usize) {
        self.leave_page();
        self.change_edit(|editor, _| {
            _ = editor.edit.clips.drain(index..(index + 1).min(editor.edit.clips.len()))
        });
    }

    pub(super) fn move_shot_earlier(&mut self, index: usize) {
        self.leave_page();
        self.change_edit(|editor, _| editor.edit.clips.swap(index, index.saturating_sub(1)));
    }

    /// Fills an empty edit with the highlight, for the player to change.
    pub(super) fn start_from_highlight(&mut self) {
        let language = self.language();
        self.change_edit(|editor, replay| editor.edit = text::highlight(replay, language));
    }

    /// Exports the film or the highlight, as a video unless a GIF has been chosen.
    pub(super) fn choose_film_export(&mut self, part: Part) {
        let options = ExportOptions { part, ..self.export_options };
        self.export_options =
            if options.is_moving() { options } else { options.in_format(crate::files::Format::Mp4) };
        match part {
            Part::Highlight if self.pending.export.is_none() => self.start_or_cancel_export(),
            _ => self.open_page(Page::Export),
        }
    }

    pub(super) fn step_clip(&mut self, index: usize, field: ClipField, by: isize) {
        let (placing, language) = (self.placing_of(index, 0), self.language());
        let (_, snapshot) = self.subject();
        let suggestions =
            text::caption_suggestions(snapshot).map(|words| words.localise(language).into_owned());
        self.change_edit(|editor, replay| match (field, editor.edit.clips.get_mut(index)) {
            (ClipField::Caption, Some(clip)) => clip.caption = cycle_text(&suggestions, &clip.caption, by),
            _ => editor.step(index, field, by, replay, placing),
        });
    }

    pub(super) fn step_title(&mut self, by: isize) {
        let mode = self.scenario().map_or(Text::Replay, |scenario| text::mode(scenario.mode));
        let [festival, mode] =
            [Text::FilmTitleSuggestion, mode].map(|text| text.localise(self.language()).into_owned());
        self.change_edit(|editor, _| {
            let now = editor.edit.title.as_ref().map_or("", |title| &title.text);
            editor.set_title(cycle_text(&[String::new(), festival, mode], now, by));
        });
    }

    /// The free camera at a shot's start (0) or end (1). If the shot has none, it starts in the audience.
    pub(super) fn placing_of(&self, index: usize, end: usize) -> FreeCamera {
        if let Some(Angle::Free(placings)) =
            self.viewer().and_then(|viewer| Some(viewer.editor.edit.clips.get(index)?.angle))
        {
            return placings[end];
        }
        let (dimensions, snapshot) = self.subject();
        FreeCamera::new(&Camera::Audience.view(dimensions, snapshot, Look::default(), 16.0 / 9.0))
    }

    pub(super) fn preview(&mut self) {
        match self.viewer_mut() {
            Some(viewer) if !viewer.editor.edit.clips.is_empty() => {
                viewer.editor.start_preview();
                self.overlays.menu = None;
            }
            _ => self.notify(Notice::Plain(Text::FilmIsEmpty.into())),
        }
    }

    pub(super) fn end_preview(&mut self) {
        self.open_menu(Page::Viewer, None);
        self.open_page(Page::Film);
    }

    /// Shows the frame that the selected row is about behind the menu. Call it once a frame.
    pub(super) fn follow_editor(&mut self) {
        if self.menu().is_none()
            && self.viewer().and_then(|viewer| viewer.editor.preview()).is_some_and(|share| share >= 1.0)
        {
            self.end_preview();
        }
        let Some(Viewer { editor, .. }) = self.viewer() else { return };
        let shown = match self.menu().map(|menu| (menu.page, menu.selected())) {
            None if editor.preview().is_some() => return,
            Some((
                Page::Shot(index),
                Item::Setting(Setting::Shot(_, ClipField::To)) | Item::Choose(Choice::PlaceCamera(_, 1), _),
            )) => Some(editor.edit.start_of(index + 1) - 1e-6),
            Some((Page::Shot(index), _) | (_, Item::Open(Page::Shot(index)))) => {
                Some(editor.edit.start_of(index))
            }
            Some((_, Item::Setting(Setting::FilmTitle | Setting::TitleSeconds))) => Some(0.0),
            _ => None,
        };
        // Damage is reported when playback reaches it.
        _ = self.viewer_mut().map(|viewer| viewer.show_film_at(shown));
    }
}
