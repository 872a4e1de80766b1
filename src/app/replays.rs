//! The rules that lead into and out of replays: watching one, taking it over, and playing against it.

use super::{App, Challenge};
use crate::i18n::Text;
use crate::input::{Intent, ViewerAction};
use crate::replay::{self, Replay};
use crate::run::Run;
use crate::sim::{Control, Scenario};
use crate::ui::menu::Page;
use crate::viewer::library::{Library, Origin};
use crate::viewer::{self, Ghost, Viewer};

impl App {
    /// Leaves whatever is going on for the viewer.
    pub fn watch(&mut self, origin: Origin) -> Result<(), replay::Error> {
        let viewer = Viewer::open(origin)?;
        if let Some(warning) = viewer.replay().warning() {
            self.warn(viewer.origin().explain(&warning));
        }
        self.set_lab(None);
        (self.menu, self.challenge, self.viewer) = (None, None, Some(viewer));
        self.seat_spectator();
        self.restart();
        Ok(())
    }

    pub(super) fn watch_or_warn(&mut self, origin: Origin) {
        if let Err(error) = self.watch(origin.clone()) {
            self.warn(origin.explain(&error));
        }
    }

    /// The run cannot go on afterwards, since its replay has been closed.
    pub(super) fn watch_this_run(&mut self) {
        let Some(path) = self.replay_path().filter(|path| path.is_file()).map(Into::into) else {
            return self.tell(Text::NothingRecorded);
        };
        self.restart();
        self.recordings.wait();
        self.watch_or_warn(Origin::File(path));
    }

    pub(super) fn list_replays(&mut self) {
        self.recordings.wait();
        self.library = Library::of(self.recordings.folder());
        if let Some(menu) = &mut self.menu {
            menu.open_replays(self.library.entries.len());
        }
    }

    pub(super) fn play_replay(&mut self, elapsed: f64, intent: &Intent) {
        let Some(viewer) = &mut self.viewer else { return };
        if let Err(error) = viewer.advance(elapsed, intent.scrub, intent.look) {
            self.warn_of_replay(&error);
        }
    }

    pub(super) fn act_in_viewer(&mut self, action: ViewerAction) {
        let is_locked = self.is_locked();
        let Some(viewer) = &mut self.viewer else { return };
        match action {
            ViewerAction::Export if is_locked => {}
            ViewerAction::TakeOver => self.take_over(),
            ViewerAction::Export => self.open_viewer_menu(Page::Export),
            ViewerAction::Menu => self.open_viewer_menu(Page::Viewer),
            _ => {
                if let Err(error) = viewer.act(action) {
                    self.warn_of_replay(&error);
                }
            }
        }
    }

    pub(super) fn read_replays_sheet(&mut self) {
        match self.viewer().and_then(Viewer::score_sheet) {
            Some(Ok(_)) => self.menu.iter_mut().for_each(|menu| menu.open(Page::ReplaySheet)),
            Some(Err(error)) => self.warn_of_replay(&error.to_string()),
            None => {}
        }
    }

    pub(super) fn take_over(&mut self) {
        let Some(viewer) = &self.viewer else { return };
        match viewer.resume() {
            Ok(run) if run.is_decided() => self.tell(Text::TooLateToTakeOver),
            Ok(start) => self.accept(Challenge::of(start)),
            Err(error) => self.warn_of_replay(&error),
        }
    }

    pub(super) fn play_against_ghost(&mut self) {
        let Some(viewer) = &self.viewer else { return };
        match race(viewer.replay().clone(), self.setup.scenario().control) {
            Ok(challenge) => self.accept(challenge),
            Err(error) => self.warn_of_replay(&error),
        }
    }

    pub(super) fn move_ghost(&mut self) {
        let Some(Challenge { ghost: slot, .. }) = &mut self.challenge else { return };
        if let Some(Err(error)) = slot.as_mut().map(|ghost| ghost.keep_up(self.performance.shown().time)) {
            *slot = None;
            self.warn(Text::GhostLost.with("reason", error.to_string()));
        }
    }

    fn open_viewer_menu(&mut self, page: Page) {
        self.open_menu(Page::Viewer, None);
        self.menu.iter_mut().filter(|menu| menu.page != page).for_each(|menu| menu.open(page));
    }

    fn warn_of_replay(&mut self, problem: &dyn std::fmt::Display) {
        if let Some(words) = self.viewer.as_ref().map(|viewer| viewer.origin().explain(problem)) {
            self.warn(words);
        }
    }

    fn accept(&mut self, challenge: Challenge) {
        match challenge.start.scenario().control {
            Control::Direct if !self.is_in_headset() => return self.tell(Text::NeedsTrackedHands),
            Control::Auto => self.tell(Text::TakenOverInAuto),
            _ => self.toast = None,
        }
        (self.menu, self.viewer, self.challenge) = (None, None, Some(challenge));
        self.restart();
    }
}

/// The replay's own pole and gusts, from its start, beside its ghost.
///
/// Where no stick held the pole, the player has his `own_control` instead.
fn race(replay: Replay, own_control: Control) -> Result<Challenge, viewer::Error> {
    // From time zero the scenario is all that it takes, so a ghost outlives a change of the physics.
    let start = if replay.start() > 0.0 {
        replay.resume_at(replay.start())?
    } else {
        let scenario = replay.scenario()?;
        let by_stick = matches!(scenario.control, Control::Guided | Control::Balance);
        let control = if by_stick { scenario.control } else { own_control };
        Run::new(&Scenario { control, ..scenario })?
    };
    Ok(Challenge { ghost: Some(Ghost::new(replay)), ..Challenge::of(start) })
}
