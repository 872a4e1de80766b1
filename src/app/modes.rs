//! Starting a lesson, a challenge or a scored mode, showing its result, and keeping the scores.

use std::path::Path;

use super::play::{Occasion, RunPlan};
use super::replays::{Opening, Purpose};
use super::{App, Record, ScoreChange, Screen};
use crate::game::difficulty::Difficulty;
use crate::game::hint::Hint;
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Division, Scores, Standing, Trial};
use crate::i18n::Text;
use crate::run::Run;
use crate::scene::Camera;
use crate::sim::{Control, Mode, Scenario};
use crate::ui::menu::{Notice, Page};
use crate::viewer::Ghost;
use crate::viewer::library::Origin;

/// Seconds after a fall, or after a result appears, in which buttons are ignored. Accept shares a button with a
/// technique, which the player may already be pressing.
const INPUT_LOCKOUT: f64 = 0.6;

impl App {
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// The class that a mode's page shows. The default difficulty is guided, or easy once the player has passed the
    /// balance lesson. A kiosk has many visitors, so there it stays guided.
    pub(super) fn class(&self, mode: Mode) -> Class {
        let usual = Class::usual(mode);
        let can_balance = self.kiosk.is_none() && self.scores.has_passed(Lesson::Balance);
        let offered = if can_balance { Difficulty::Easy } else { usual.difficulty };
        Class { mode, size: self.size.unwrap_or(usual.size), difficulty: self.difficulty.unwrap_or(offered) }
    }

    pub(super) fn begin_lesson(&mut self, lesson: Lesson) {
        self.begin(&lesson.scenario(), Camera::Bearer, Occasion::Lesson(lesson), None);
    }

    pub(super) fn begin_programme(&mut self, mode: Mode) {
        self.begin(&self.scenario_of(self.class(mode)), Camera::Bearer, Occasion::Ordinary, None);
    }

    /// Each player who has joined plays one bearer.
    pub(super) fn begin_together(&mut self, mode: Mode) {
        let mut scenario = self.scenario_of(self.class(mode));
        scenario.team.players = self.controls.seats().count();
        if scenario.team.players < 2 {
            return self.notify(Notice::Plain(Text::NeedsAnotherPlayer.into()));
        }
        self.begin(&scenario, Camera::Bearer, Occasion::Ordinary, None);
    }

    pub(super) fn begin_trial(&mut self, trial: Trial) {
        let difficulty = self.class(Mode::Free).difficulty;
        let scenario = match trial {
            Trial::Challenge(challenge) => challenge.scenario(difficulty),
            Trial::WindOfTheDay(date) => date.scenario(difficulty),
        };
        self.begin(&scenario, Camera::Bearer, Occasion::Trial(trial), None);
    }

    /// A class's scenario, with the flower hat if the player has chosen it.
    pub(super) fn scenario_of(&self, class: Class) -> Scenario {
        let mut scenario = class.scenario();
        scenario.rig.flower_hat = self.flower_hat && class.mode == Mode::Free;
        scenario
    }

    pub(super) fn watch_a_master(&mut self, mode: Mode) {
        let mut scenario = self.scenario_of(self.class(mode));
        (scenario.control, scenario.support.skill) = (Control::Auto, 3);
        self.begin(&scenario, Camera::Audience, Occasion::Ordinary, None);
    }

    pub(super) fn begin_beside_best(&mut self, class: Class) {
        self.open_best(self.scores.latest(class), Purpose::Ghost(class));
    }

    pub(super) fn watch_best(&mut self, division: Option<Division>) {
        self.open_best(division, Purpose::Watch);
    }

    pub(super) fn begin(
        &mut self,
        scenario: &Scenario,
        camera: Camera,
        occasion: Occasion,
        ghost: Option<Ghost>,
    ) {
        match Run::new(&Scenario { town: self.setup.scenario().town.clone(), ..scenario.clone() }) {
            Ok(start) => {
                self.start(Some(RunPlan { start, ghost, occasion }));
                self.viewpoint.switch_to(camera);
            }
            Err(error) => self.warn(error.to_string()),
        }
    }

    pub(super) fn rewind(&mut self) {
        self.overlays.menu = None;
        if let Screen::Play(play) = &mut self.screen {
            play.rewind(&self.setup, &mut self.outbox);
        }
    }

    /// Whether the pole has been down for long enough that Accept moves on.
    pub(super) fn can_leave_fall(&self) -> bool {
        self.players_run().is_some_and(|live| {
            let run = live.run();
            run.is_over() || run.outcome().is_some() && live.shown().time > run.held_seconds() + INPUT_LOCKOUT
        })
    }

    pub(super) fn leave_fall(&mut self) {
        if self.play().is_some_and(|play| play.run().judge().is_some()) {
            self.show_result(Page::ScoreSheet)
        } else {
            self.rewind()
        }
    }

    /// Enters the score and shows the result when they are due. Call after each frame of the player's run.
    pub(super) fn conclude(&mut self) {
        let Some(play) = self.play() else { return };
        if let Some(progress) = play.attempt.live.coach().progress().filter(|progress| progress.is_passed()) {
            let lesson = progress.lesson;
            self.change_scores(ScoreChange::Pass(lesson));
            return self.show_result(Page::Passed(lesson));
        }
        let (run, occasion) = (play.run(), play.occasion());
        if let Some(progress) =
            play.attempt.live.coach().challenge().filter(|progress| progress.is_finished())
        {
            self.enter_trial(Trial::Challenge(progress.challenge), progress.points());
            return self.show_result(Page::ChallengeResult(progress.challenge));
        }
        let (is_judged, is_over) = (run.judge().is_some(), run.is_over());
        if is_judged && run.is_decided() && play.attempt.standing.is_none() {
            let replay = play.replay_file().and_then(|file| file.name_in_scores.clone());
            match (occasion, run.score()) {
                (Occasion::Trial(trial), Some(score)) => self.enter_trial(trial, score),
                (Occasion::Fixture(..), Some(_)) => {
                    self.enter_round(occasion, run.decision());
                    self.set_standing(Standing::Behind(None));
                }
                (_, score) => {
                    let standing = self.enter_score(Class::of(run.scenario()), score, replay);
                    self.set_standing(standing);
                }
            }
        }
        if is_judged && is_over {
            self.show_result(Page::ScoreSheet);
        }
    }

    pub(super) fn learn(&mut self, hint: Hint) {
        if !self.scores.has_learned(hint) {
            self.change_scores(ScoreChange::Learn(hint));
        }
    }

    /// Applies the change at once, and has it stored. Returns whether the scores changed.
    pub(super) fn change_scores(&mut self, change: ScoreChange) -> bool {
        let has_effect = change.apply(&mut self.scores);
        self.pending.score_changes += 1;
        self.outbox.store(Record::Scores(change));
        has_effect
    }

    pub(super) fn scores_stored(&mut self, scores: Scores) {
        self.pending.score_changes = self.pending.score_changes.saturating_sub(1);
        // These scores lack the changes that are still pending.
        if self.pending.score_changes > 0 {
            return;
        }
        // Another instance may have stored a better score than this one knew of.
        if let Some(play) = self.play_mut()
            && matches!(play.attempt.standing, Some(Standing::NewBest | Standing::Behind(_)))
            && let Some(best) = Class::of(play.run().scenario()).and_then(|class| scores.best(class))
            && play.run().score().is_some_and(|score| score < best.score)
        {
            play.attempt.standing = Some(Standing::Behind(Some(best.score)));
        }
        self.scores = scores;
    }

    /// The run and its replay end here.
    fn show_result(&mut self, page: Page) {
        if let Screen::Play(play) = &mut self.screen {
            play.attempt.finish_recording(&mut self.outbox);
        }
        self.open_menu(page, None);
        self.overlays.input_lockout = INPUT_LOCKOUT;
    }

    fn set_standing(&mut self, standing: Standing) {
        if let Some(play) = self.play_mut() {
            play.attempt.standing = Some(standing);
        }
    }

    fn enter_trial(&mut self, trial: Trial, score: f64) {
        let run = self.play().map(|play| play.run()).filter(|run| !run.was_helped());
        let standing = match run.and_then(|run| Difficulty::of(run.scenario())) {
            None => Standing::Assisted,
            Some(difficulty) if self.change_scores(ScoreChange::OfferTrial { trial, difficulty, score }) => {
                Standing::NewBest
            }
            Some(difficulty) => Standing::Behind(self.scores.trial_best(trial, difficulty)),
        };
        self.set_standing(standing);
    }

    fn enter_score(&mut self, class: Option<Class>, score: Option<f64>, replay: Option<String>) -> Standing {
        let Some(score) = score else { return Standing::Assisted };
        let Some(class) = class else { return Standing::Unclassed };
        if self.change_scores(ScoreChange::Offer { class, score, replay }) {
            Standing::NewBest
        } else {
            Standing::Behind(self.scores.best(class).map(|best| best.score))
        }
    }

    /// If there is no best, or it has no replay, the menu says so.
    fn open_best(&mut self, division: Option<Division>, purpose: Purpose) {
        let Some(best) = division.and_then(|division| self.scores.best_in(division)) else {
            return self.notify(Notice::Plain(Text::NoBestYet.into()));
        };
        let Some(name) = &best.replay else {
            return self.notify(Notice::Plain(Text::BestHasNoReplay.into()));
        };
        let origin = Origin::File(self.library.folder.as_deref().unwrap_or(Path::new("")).join(name));
        self.open_replay(Opening { origin, purpose, best: Some(best.clone()) });
    }
}
