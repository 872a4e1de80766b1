//! What is on show: the replay that is open, or else the run in hand.

use super::App;
use crate::game::Judge;
use crate::game::scores::Standing;
use crate::scene::{Camera, View};
use crate::settings::SettingsStore;
use crate::sim::{Mode, Scenario};
use crate::snapshot::{Dimensions, Snapshot};
use crate::ui::UiState;
use crate::ui::game_view::Game;
use crate::viewer::Viewer;

impl App {
    /// The kantō on show: the replay's, or the run's.
    pub fn subject(&self) -> (&Dimensions, &Snapshot) {
        match &self.viewer {
            Some(viewer) => (viewer.replay().dimensions(), viewer.shown()),
            None => (self.performance.run().dimensions(), self.performance.shown()),
        }
    }

    /// The camera that it is seen through.
    pub fn camera(&self) -> Camera {
        match &self.viewer {
            Some(viewer) => viewer.viewpoint().camera,
            None if self.is_at_title() || self.is_arriving() => Camera::Audience,
            None => self.viewpoint.camera,
        }
    }

    /// `None` for a replay whose scenario cannot be read.
    pub(super) fn subjects_scenario(&self) -> Option<&Scenario> {
        self.viewer().map_or(Some(self.performance.run().scenario()), Viewer::scenario)
    }

    /// What the UI shows over the given main view.
    pub fn ui_state(&self, view: View) -> UiState<'_> {
        let (snapshot, history) = match &self.viewer {
            Some(viewer) => (viewer.shown(), viewer.history()),
            None => (self.performance.shown(), self.performance.history()),
        };
        let choosing = self.is_at_title() || self.menu().is_some_and(|menu| menu.page.is_setup());
        let (run, coach) = (self.performance.run(), self.performance.coach());
        let game = Game {
            judge: run.judge().filter(|_| self.viewer.is_none()),
            sheet: match self.viewer() {
                Some(viewer) => viewer.score_sheet().and_then(Result::ok).cloned(),
                None => run.judge().filter(|_| self.menu.is_some()).map(Judge::sheet),
            },
            is_assisted: run.is_assisted(),
            standing: self
                .viewer()
                .map_or(self.standing, |viewer| viewer.replay().is_assisted().then_some(Standing::Assisted)),
            progress: coach.progress(),
            extensions_asked: snapshot.extensions
                + run.state().bearer.as_ref().map_or(0, |bearer| bearer.extensions_waiting()),
            fall: coach.why_it_fell(run),
            scores: self.scores(),
            class: self.class(Mode::Contest),
            viewfinder: self.viewfinder(),
            attendance: self.attendance(),
            is_locked: self.is_locked(),
        };
        let own = if choosing { self.setup.scenario() } else { run.scenario() };
        UiState {
            scenario: self.viewer().and_then(Viewer::scenario).unwrap_or(own),
            game,
            snapshot,
            history,
            held_seconds: run.held_seconds(),
            outcome: run.outcome(),
            is_over: run.is_over(),
            menu: self.menu(),
            lab: self.lab(),
            viewer: self.viewer(),
            library: &self.library,
            export: self.export(),
            toast: self.toast(),
            count_in: self.count_in,
            awaited: self.awaited(),
            settings: &self.settings,
            settings_file: self.keeper.as_ref().map(SettingsStore::path),
            in_headset: self.is_in_headset,
            shows_headset_buttons: self.body.wants_buttons,
            order: self.order,
            frame_times: &self.frame_times,
            view,
            device: self.controls.device(),
            language: self.language(),
        }
    }
}
