//! Playing the run in hand, and putting another in its place.

use glam::DVec2;

use super::App;
use super::modes::COUNT_IN;
use crate::app::performance::Performance;
use crate::app::recording::Recording;
use crate::game::hint::Hint;
use crate::game::scores::Standing;
use crate::input::Intent;
use crate::lab::Exhibit;
use crate::run::{Coach, Run};
use crate::sim::{Command, Technique};

/// The bearer behind the title shows each technique for this many seconds.
const DEMONSTRATION_TURN: f64 = 9.0;

/// The player's run, while the lab plays it again from its start in three models.
pub(super) struct SuspendedRun {
    performance: Performance,
    standing: Option<Standing>,
    pub recording: Recording,
}

impl App {
    pub(super) fn perform(&mut self, elapsed: f64, intent: &Intent) {
        if self.is_in_headset() && self.body.head.is_none() {
            return;
        }
        self.viewpoint.advance(intent.look, intent.looks_up, elapsed);
        if self.count_in > 0.0 {
            self.count_in -= elapsed;
            self.performance.take_hold(intent.stick);
        } else {
            let gaze = self.gaze();
            let elapsed = if self.waits_for_hold() { 0.0 } else { elapsed };
            self.performance.carry(self.body.carry);
            if !self.recordings.has_begun() {
                let quota = self.quota();
                self.recordings.begin(self.performance.run(), &gaze, quota.as_ref());
            }
            let record = |run: &Run, input| self.recordings.after_tick(run, input, &gaze);
            self.performance.advance(elapsed, intent.stick, self.lab.as_mut(), record);
        }
        if !self.settings.picture.cue {
            self.performance.hide_cue();
        }
        let run = self.performance.run();
        if run.state().bearer.is_some() && run.held_seconds() >= Hint::STEERING_TIME {
            self.score_book.learn(Hint::Steering(run.scenario().control));
        }
        self.move_ghost();
        self.conclude();
    }

    pub(super) fn restart(&mut self) {
        self.start_afresh();
    }

    /// Puts the run in hand aside, and starts a copy for the lab's models.
    pub(super) fn begin_comparison(&mut self) {
        let (standing, recording) = (self.standing, self.recordings.suspend());
        self.suspended = Some(SuspendedRun { performance: self.start_afresh(), standing, recording });
    }

    /// Brings back the run that was put aside, if there is one, after a count for the player to take hold.
    pub(super) fn end_comparison(&mut self) {
        let Some(SuspendedRun { performance, standing, recording }) = self.suspended.take() else { return };
        let is_under_way = performance.run().seconds() > 0.0 && !performance.run().is_decided();
        self.replace_performance(performance, if is_under_way { COUNT_IN } else { 0.0 });
        self.recordings.resume(recording);
        self.standing = standing;
    }

    /// Returns the performance that it replaces.
    fn start_afresh(&mut self) -> Performance {
        let (run, count_in) = match &self.challenge {
            // The other models cannot join a run midway.
            Some(challenge) if self.compares_models() => (Run::on(challenge.start.rig().clone()), 0.0),
            Some(challenge) => (challenge.start.clone(), challenge.count_in()),
            None if self.is_at_title() => (Run::on(self.setup.behind_the_title()), 0.0),
            None if self.is_arriving() => (Run::on(self.setup.demonstration()), 0.0),
            None => (Run::on(self.setup.rig()), 0.0),
        };
        let coach = Coach::new(self.challenge.as_ref().and_then(|challenge| challenge.lesson));
        self.replace_performance(Performance::new(run, coach), count_in)
    }

    pub(super) fn compares_models(&self) -> bool {
        self.lab().is_some_and(|lab| lab.exhibit() == Exhibit::Models)
    }

    /// Returns the one that it replaces.
    pub(super) fn replace_performance(&mut self, performance: Performance, count_in: f64) -> Performance {
        self.recordings.leave(self.performance.run());
        let replaced = std::mem::replace(&mut self.performance, performance);
        (self.count_in, self.standing) = (count_in, None);
        // In a headset the player has yet to be put in his place for this run.
        (self.body.head, self.runs_begun) = (None, self.runs_begun + 1);
        if let Some(lab) = &mut self.lab {
            lab.set_up(self.performance.run());
        }
        replaced
    }

    /// The bearer behind the title goes through his techniques, and starts again if he drops the pole.
    pub(super) fn demonstrate(&mut self, elapsed: f64) {
        let turn = |performance: &Performance| (performance.shown().time / DEMONSTRATION_TURN) as usize;
        let before = turn(&self.performance);
        self.performance.advance(elapsed, DVec2::ZERO, None, |_, _| {});
        if turn(&self.performance) != before {
            let shown = [Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Hand];
            self.performance.command(Command::Technique(shown[before % shown.len()]));
        }
        if self.performance.run().is_over() {
            self.restart();
        }
    }
}
