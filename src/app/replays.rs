//! Listing and opening replays, and what leads out of one: taking it over, racing it and exporting it.

use std::path::PathBuf;

use super::play::{Occasion, RunPlan};
use super::{App, ExportFailure, Screen, Task};
use crate::files::Format;
use crate::game::scores::{Best, Class};
use crate::i18n::Text;
use crate::input::ViewerAction;
use crate::replay::{self, Replay};
use crate::run::Run;
use crate::scene::Camera;
use crate::sim::{Control, Scenario};
use crate::ui::menu::{Choice, Item, Notice, Page};
use crate::viewer::export::{ExportProgress, ExportRequest, Part};
use crate::viewer::library::{Label, Origin};
use crate::viewer::{self, Ghost, Viewer};

/// A replay that storage is opening.
pub(super) struct Opening {
    pub origin: Origin,
    pub purpose: Purpose,
    /// The best score that the replay must hold, if it was chosen as one.
    pub best: Option<Best>,
}

pub(super) enum Purpose {
    Watch,
    /// Play this class beside the replay.
    Ghost(Class),
}

impl App {
    /// Opens the replay screen.
    pub fn watch(&mut self, origin: Origin, replay: Replay) -> Result<(), replay::Error> {
        let viewer = Viewer::new(origin, replay)?;
        if let Some(warning) = viewer.replay().warning() {
            self.warn(viewer.origin().explain(&warning));
        }
        self.set_screen(Screen::Replay(Box::new(viewer)));
        self.seat_spectator();
        self.request_edit();
        Ok(())
    }

    /// Asks storage for a replay, and watches it.
    pub(super) fn request_replay(&mut self, origin: Origin) {
        self.open_replay(Opening { origin, purpose: Purpose::Watch, best: None });
    }

    pub(super) fn watch_entry(&mut self, index: usize) {
        if let Some(entry) = self.library.entries.get(index) {
            self.request_replay(entry.origin.clone());
        }
    }

    /// Finishes the replay first. If it then fails to open, the rest of the run goes to a new file.
    pub(super) fn watch_this_run(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let Some(file) = play.replay_file().filter(|file| !file.is_stream) else {
            return self.inform(Text::NothingRecorded);
        };
        let origin = Origin::File(file.path.clone());
        play.attempt.finish_recording(&mut self.outbox);
        play.attempt.recording.take_if(|_| !play.attempt.live.run().is_decided());
        self.request_replay(origin);
    }

    pub(super) fn open_replay(&mut self, opening: Opening) {
        self.outbox.push(Task::OpenReplay(opening.origin.clone()));
        self.pending.opening = Some(opening);
    }

    pub(super) fn replay_opened(&mut self, origin: Origin, replay: Result<Replay, replay::Error>) {
        let Some(opening) = self.pending.opening.take_if(|opening| opening.origin == origin) else { return };
        if opening.best.is_some_and(|best| !replay.as_ref().is_ok_and(|replay| holds(replay, &best))) {
            return self.notify(Notice::Plain(Text::BestHasNoReplay.into()));
        }
        let opened = replay.and_then(|replay| match opening.purpose {
            Purpose::Watch => self.watch(opening.origin, replay),
            Purpose::Ghost(class) => {
                self.begin(
                    &self.scenario_of(class),
                    Camera::Bearer,
                    Occasion::Ordinary,
                    Some(Ghost::new(replay)),
                );
                Ok(())
            }
        });
        if let Err(error) = opened {
            self.warn(origin.explain(&error));
        }
    }

    pub(super) fn replays_listed(&mut self, files: Vec<(PathBuf, Label)>) {
        // The player may have moved on while the folder was read.
        if self.menu().is_none_or(|menu| menu.selected() != Item::Open(Page::Replays)) {
            return;
        }
        self.library.fill(files);
        self.refresh_menu();
        self.open_page(Page::Replays);
        self.request_summaries();
    }

    /// Asks storage about the rows of the replay list that have come into view.
    pub(super) fn request_summaries(&mut self) {
        let Some(rows) = self.menu().filter(|menu| menu.page == Page::Replays).map(|menu| menu.visible())
        else {
            return;
        };
        for entry in self.library.entries.iter_mut().take(rows.end).skip(rows.start) {
            if !std::mem::replace(&mut entry.is_requested, true) {
                self.outbox.push(Task::SummariseReplay(entry.origin.clone()));
            }
        }
    }

    pub(super) fn act_in_viewer(&mut self, action: ViewerAction) {
        let (is_locked, is_browser) = (self.is_locked(), self.host.is_browser());
        let Some(viewer) = self.viewer_mut() else { return };
        match action {
            ViewerAction::Menu | ViewerAction::PlayOrPause if viewer.editor.preview().is_some() => {
                self.end_preview()
            }
            _ if viewer.editor.preview().is_some() => {}
            ViewerAction::Export | ViewerAction::MarkShot if is_locked => {}
            ViewerAction::MarkShot if is_browser => {}
            ViewerAction::Export if is_browser => self.choose(Choice::DownloadReplay),
            ViewerAction::MarkShot => self.mark_shot(),
            ViewerAction::TakeOver => self.take_over(),
            ViewerAction::Menu => self.open_menu(Page::Viewer, None),
            ViewerAction::Export => {
                self.open_menu(Page::Viewer, None);
                self.open_page(Page::Export);
            }
            _ => {
                if let Err(error) = viewer.act(action) {
                    self.warn_of_replay(&error);
                }
            }
        }
    }

    pub(super) fn open_replays_sheet(&mut self) {
        match self.viewer().and_then(Viewer::score_sheet) {
            Some(Ok(_)) => self.open_page(Page::ReplaySheet),
            Some(Err(error)) => self.warn_of_replay(&error.to_string()),
            None => {}
        }
    }

    pub(super) fn take_over(&mut self) {
        let Some(viewer) = self.viewer() else { return };
        match viewer.resume() {
            Ok(run) if run.is_decided() => self.inform(Text::TooLateToTakeOver),
            Ok(start) => self.start_from_replay(RunPlan::new(start)),
            Err(error) => self.warn_of_replay(&error),
        }
    }

    pub(super) fn play_against_ghost(&mut self) {
        let Some(viewer) = self.viewer() else { return };
        match race(viewer.replay().clone(), self.setup.scenario().control) {
            Ok(plan) => self.start_from_replay(plan),
            Err(error) => self.warn_of_replay(&error),
        }
    }

    pub(super) fn move_ghost(&mut self) {
        let Some(play) = self.play_mut() else { return };
        let Some(RunPlan { ghost: slot, .. }) = &mut play.plan else { return };
        if let Some(Err(error)) = slot.as_mut().map(|ghost| ghost.seek(play.attempt.live.shown().time)) {
            *slot = None;
            self.warn(Text::GhostLost.with("reason", error.to_string()));
        }
    }

    pub(super) fn start_or_cancel_export(&mut self) {
        if self.pending.export.is_some() {
            return self.outbox.push(Task::CancelExport);
        }
        let Some(viewer) = self.viewer() else { return };
        let edit = match self.export_options.part {
            _ if !self.export_options.is_moving() => None,
            Part::Film if viewer.editor.edit.clips.is_empty() => return self.inform(Text::FilmIsEmpty),
            Part::Film => Some(viewer.editor.edit.clone()),
            Part::Highlight => Some(crate::ui::text::highlight(viewer.replay(), self.language())),
            _ => None,
        };
        let request = ExportRequest::new(viewer, self.export_options, self.language(), edit);
        self.outbox.push(Task::Export(Box::new(request)));
        (self.pending.export, self.toasts.shown) = (Some(ExportProgress::default()), None);
    }

    pub(super) fn export_ended(&mut self, result: Result<PathBuf, ExportFailure>) {
        self.pending.export = None;
        match result {
            Ok(path) => self.announce_file(&path),
            // A warning is also logged, which is all that a player who is quitting can see.
            Err(ExportFailure::Cancelled) if self.pending.is_closing => self.warn(Text::ExportCancelled),
            Err(ExportFailure::Cancelled) => self.inform(Text::ExportCancelled),
            Err(ExportFailure::NoEncoder) => {
                self.export_options = self.export_options.in_format(Format::Gif);
                self.warn(Text::NoEncoder);
            }
            Err(ExportFailure::Other(reason)) => self.warn(Text::ExportFailed.with("reason", reason)),
        }
    }

    pub(super) fn warn_of_replay(&mut self, problem: &dyn std::fmt::Display) {
        if let Some(words) = self.viewer().map(|viewer| viewer.origin().explain(problem)) {
            self.warn(words);
        }
    }

    fn start_from_replay(&mut self, plan: RunPlan) {
        match plan.start.scenario().control {
            Control::Direct if !self.is_in_headset => return self.inform(Text::NeedsTrackedHands),
            Control::Auto => self.inform(Text::TakenOverInAuto),
            _ => self.toasts.shown = None,
        }
        self.start(Some(plan));
    }
}

/// Whether this is the replay of that best. Another run may have been recorded over the file.
fn holds(replay: &Replay, best: &Best) -> bool {
    let is_its_class = |scenario| Class::nearest(&scenario).is_some_and(|class| best.is_of(class));
    replay.score() == Some(best.score)
        && replay.physics_version() == best.physics
        && replay.scenario().ok().is_none_or(is_its_class)
}

/// The replay's pole and gusts from their start, beside its ghost. If the replay was not steered with a stick, the
/// player uses `own_control`.
fn race(replay: Replay, own_control: Control) -> Result<RunPlan, viewer::Error> {
    // A run from time zero needs only the scenario, so its ghost survives a change to the physics.
    let start = if replay.start() > 0.0 {
        replay.resume_at(replay.start())?
    } else {
        let scenario = replay.scenario()?;
        let by_stick = matches!(scenario.control, Control::Guided | Control::Balance);
        let control = if by_stick { scenario.control } else { own_control };
        // The ghost takes the other circle.
        Run::new(&Scenario { control, rival: None, ..scenario })?
    };
    Ok(RunPlan { ghost: Some(Ghost::new(replay)), ..RunPlan::new(start) })
}
