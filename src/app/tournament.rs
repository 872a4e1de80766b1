//! Playing the tournament: starting the player's rounds, and simulating everyone else's.

use super::play::Occasion;
use super::{App, ScoreChange};
use crate::game::tournament::Decision;
use crate::i18n::Text;
use crate::run::Heat;
use crate::scene::Camera;
use crate::sim::Mode;
use crate::ui::menu::{Notice, Page};

/// The other towns are simulated at this many ticks a second, which takes about half a core, and at most this
/// many in a frame.
const HEAT_RATE: f64 = 50_000.0;
const MAX_HEAT_TICKS: f64 = 5000.0;

impl App {
    /// Starts the player's next round, or the next tournament once this one is over.
    pub(super) fn continue_tournament(&mut self) {
        let tournament = &self.scores.tournament;
        if let Some(fixture) = tournament.players_fixture() {
            let scenario = tournament.scenario(fixture, self.class(Mode::Team).difficulty);
            self.begin(&scenario, Camera::Bearer, Occasion::Fixture(tournament.edition(), fixture), None);
        } else if tournament.place().is_some() {
            self.change_scores(ScoreChange::NextTournament { after: tournament.edition() });
        } else {
            self.notify(Notice::Plain(Text::OthersPerforming.into()));
        }
    }

    /// Simulates the other towns, but only while the tournament's page is open, so that no run of the player's shares
    /// its frames with them.
    pub(super) fn advance_heats(&mut self, elapsed: f64) {
        if !self.menu().is_some_and(|menu| menu.page == Page::Tournament) {
            return;
        }
        let (tournament, edition) = (&self.scores.tournament, self.scores.tournament.edition());
        // Another instance may have played this heat, or begun the next tournament.
        self.heat
            .take_if(|(its, heat)| *its != edition || !tournament.fixtures().any(|due| due == heat.fixture));
        if self.heat.is_none() {
            // The tournament's poles are all presets, which are well conditioned.
            self.heat = Heat::next_in(tournament).and_then(Result::ok).map(|heat| (edition, Box::new(heat)));
        }
        let Some((_, heat)) = &mut self.heat else { return };
        if let Some(decision) = heat.advance((elapsed * HEAT_RATE).min(MAX_HEAT_TICKS) as u64) {
            let fixture = heat.fixture;
            self.change_scores(ScoreChange::Decide { edition, fixture, decision });
            if let Some(menu) = &mut self.overlays.menu {
                menu.notice = None;
            }
        }
    }

    /// Enters the result of the player's run, if it is a round of the tournament that has none yet.
    pub(super) fn enter_round(&mut self, occasion: Occasion, decision: Option<Decision>) {
        if let (Occasion::Fixture(edition, fixture), Some(decision)) = (occasion, decision) {
            self.change_scores(ScoreChange::Decide { edition, fixture, decision });
        }
    }
}
