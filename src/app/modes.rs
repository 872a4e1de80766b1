//! The rules that lead into a lesson, a contest or a festival night, and from its end to its result.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::performance::Performance;
use crate::app::score_book::{self, Change, ScoreBook};
use crate::game::difficulty::Difficulty;
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Division, Scores, Standing};
use crate::i18n::Text;
use crate::run::Run;
use crate::scene::Camera;
use crate::sim::{Control, Mode, Scenario};
use crate::ui::menu::{Choice, Notice, Page};
use crate::viewer::Ghost;
use crate::viewer::library::Origin;

/// Seconds for which a run that starts in full swing waits for the player to take hold.
pub(super) const COUNT_IN: f64 = 2.0;
/// Seconds after a fall, or after a result has come up, before a button acts on it. Accept shares a button
/// with a technique, which may be on its way down already.
const SINKS_IN: f64 = 0.6;

/// A run that a lesson, a mode or a replay has set the player. Each retry goes back to its start.
pub(super) struct Challenge {
    pub start: Run,
    pub ghost: Option<Ghost>,
    pub lesson: Option<Lesson>,
}

impl Challenge {
    pub fn of(start: Run) -> Self {
        Self { start, ghost: None, lesson: None }
    }

    pub fn count_in(&self) -> f64 {
        if self.start.seconds() > 0.0 { COUNT_IN } else { 0.0 }
    }
}

impl App {
    pub fn scores(&self) -> &Scores {
        self.score_book.scores()
    }

    /// Takes the scores from this file, and keeps new ones there.
    pub fn keep_scores_in(&mut self, path: PathBuf) {
        self.score_book = ScoreBook::at(path);
        self.load_scores();
        self.reopen_menu();
    }

    pub(super) fn begin_lesson(&mut self, lesson: Lesson) {
        self.begin(&lesson.scenario(), Camera::Bearer, |start| Challenge {
            lesson: Some(lesson),
            ..Challenge::of(start)
        });
    }

    /// The one that the mode's page shows. Until the player chooses, it is guided, or easy once he has passed the
    /// lesson for that. A kiosk's visitors come and go, so there it stays guided.
    pub(super) fn class(&self, mode: Mode) -> Class {
        let usual = Class::usual(mode);
        let can_balance = self.kiosk.is_none() && self.scores().has_passed(Lesson::Balance);
        let offered = if can_balance { Difficulty::Easy } else { usual.difficulty };
        Class { mode, size: self.size.unwrap_or(usual.size), difficulty: self.difficulty.unwrap_or(offered) }
    }

    pub(super) fn begin_programme(&mut self, mode: Mode) {
        self.begin(&self.class(mode).scenario(), Camera::Bearer, Challenge::of);
    }

    pub(super) fn watch_a_master(&mut self, mode: Mode) {
        let mut scenario = self.class(mode).scenario();
        (scenario.control, scenario.support.skill) = (Control::Auto, 3);
        self.begin(&scenario, Camera::Audience, Challenge::of);
    }

    pub(super) fn begin_beside_best(&mut self, class: Class) {
        let Some(origin) = self.replay_of_best(self.scores().latest(class)) else { return };
        match origin.open() {
            Ok(replay) => {
                let ghost = Some(Ghost::new(replay));
                self.begin(&class.scenario(), Camera::Bearer, |start| Challenge {
                    ghost,
                    ..Challenge::of(start)
                });
            }
            Err(error) => self.warn(origin.explain(&error)),
        }
    }

    pub(super) fn watch_best(&mut self, division: Option<Division>) {
        if let Some(origin) = self.replay_of_best(division) {
            self.watch_or_warn(origin);
        }
    }

    /// Starts again from five seconds before the fall, or from the start if that is nearer.
    pub(super) fn take_back(&mut self) {
        match self.performance.coach().take_back(self.performance.run()).filter(|_| !self.compares_models()) {
            Some((run, coach)) => {
                self.menu = None;
                self.replace_performance(Performance::new(run, coach), COUNT_IN);
            }
            None => self.choose(Choice::Retry),
        }
    }

    /// What Accept does once the pole is down.
    pub(super) fn go_on_from_fall(&mut self) {
        if self.performance.run().judge().is_some() {
            self.show_result(Page::ScoreSheet)
        } else {
            self.take_back()
        }
    }

    pub(super) fn ending_has_sunk_in(&self) -> bool {
        let run = self.performance.run();
        run.is_over()
            || run.outcome().is_some() && self.performance.shown().time > run.held_seconds() + SINKS_IN
    }

    /// Call after each frame of the player's run.
    pub(super) fn conclude(&mut self) {
        if let Some(progress) = self.performance.coach().progress().filter(|progress| progress.is_passed()) {
            self.change_scores(Change::Pass(progress.lesson));
            return self.show_result(Page::Passed(progress.lesson));
        }
        let run = self.performance.run();
        let (is_judged, is_over) = (run.judge().is_some(), run.is_over());
        if is_judged && run.is_decided() && self.standing.is_none() {
            self.standing = Some(self.enter_score());
        }
        if is_judged && is_over {
            self.show_result(Page::ScoreSheet);
        }
    }

    pub(super) fn load_scores(&mut self) {
        let loaded = self.score_book.load();
        self.report_scores(loaded);
    }

    /// Returns whether the change made a difference.
    pub(super) fn change_scores(&mut self, change: Change) -> bool {
        let (has_effect, saved) = self.score_book.change(change);
        self.report_scores(saved);
        has_effect
    }

    pub(super) fn save_scores_again(&mut self) {
        let saved = self.score_book.retry();
        self.report_scores(saved);
    }

    fn begin(&mut self, scenario: &Scenario, camera: Camera, challenge: impl FnOnce(Run) -> Challenge) {
        match Run::new(scenario) {
            Ok(start) => {
                self.set_lab(None);
                self.viewpoint.switch_to(camera);
                (self.menu, self.viewer, self.challenge) = (None, None, Some(challenge(start)));
                self.restart();
            }
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// The run and its replay end here.
    fn show_result(&mut self, page: Page) {
        self.recordings.finish(self.performance.run());
        self.open_menu(page, None);
        self.deaf_for = SINKS_IN;
    }

    fn enter_score(&mut self) -> Standing {
        let run = self.performance.run();
        let (class, score) = match (Class::of(run.scenario()), run.score()) {
            (_, None) => return Standing::Assisted,
            (None, _) => return Standing::Unclassed,
            (Some(class), Some(score)) => (class, score),
        };
        // By its name alone where that will do, so that the data folder can be moved.
        let name =
            |path: &Path| match self.recordings.folder().and_then(|folder| path.strip_prefix(folder).ok()) {
                Some(name) => Some(name.to_owned()),
                None => std::path::absolute(path).ok(),
            };
        let replay = self.replay_path().and_then(name).and_then(|name| name.to_str().map(str::to_owned));
        if self.change_scores(Change::Offer { class, score, replay }) {
            Standing::NewBest
        } else {
            Standing::Behind(self.scores().best(class).map(|best| best.score))
        }
    }

    /// Where there is none, the menu says why.
    fn replay_of_best(&mut self, division: Option<Division>) -> Option<Origin> {
        self.recordings.wait();
        let Some(best) = division.and_then(|division| self.scores().best_in(division)) else {
            self.notify(Notice::Plain(Text::NoBestYet.into()));
            return None;
        };
        let path =
            best.replay.as_ref().map(|name| self.recordings.folder().unwrap_or(Path::new("")).join(name));
        // Another run may have been recorded over it.
        let is_that_run = |origin: &Origin| {
            origin.open().is_ok_and(|replay| {
                replay.score() == Some(best.score)
                    && replay.physics_version() == best.physics
                    && replay.scenario().ok().is_none_or(|scenario| {
                        Class::nearest(&scenario).is_some_and(|class| best.is_of(class))
                    })
            })
        };
        let origin = path.map(Origin::File).filter(is_that_run);
        if origin.is_none() {
            self.notify(Notice::Plain(Text::BestHasNoReplay.into()));
        }
        origin
    }

    fn report_scores(&mut self, result: Result<(), score_book::Error>) {
        match result {
            Ok(()) => {}
            Err(score_book::Error::Unreadable(file)) => self.report_unreadable(Text::ScoresUnreadable, &file),
            Err(score_book::Error::Unwritable(error)) => {
                self.warn(Text::ScoresNotSaved.with("reason", error.to_string()))
            }
        }
    }
}
