//! The state of the play screen: the player's run, its recording, and the lab.

use glam::{DVec2, DVec3};

use super::effects::{Outbox, RecordingId, ReplayFile};
use super::live_run::LiveRun;
use super::recording::Recording;
use super::setup::Setup;
use crate::game::lesson::Lesson;
use crate::game::scores::{Standing, Trial};
use crate::game::tournament::Fixture;
use crate::input::LabAction;
use crate::lab::{Exhibit, Lab};
use crate::replay::Gaze;
use crate::run::{Coach, Run};
use crate::viewer::Ghost;

/// The countdown before a run that starts with the pole already moving, s.
const COUNT_IN: f64 = 2.0;

/// The start of a run that a lesson, a mode or a replay has set. Each retry returns to it.
pub(super) struct RunPlan {
    pub start: Run,
    pub ghost: Option<Ghost>,
    pub occasion: Occasion,
}

/// What a run counts toward, besides the best of its class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Occasion {
    Ordinary,
    Lesson(Lesson),
    Trial(Trial),
    /// With the tournament's edition.
    Fixture(u32, Fixture),
}

impl RunPlan {
    pub fn new(start: Run) -> Self {
        Self { start, ghost: None, occasion: Occasion::Ordinary }
    }
}

/// One try, from a start or a retry to the next.
pub(super) struct Attempt {
    pub live: LiveRun,
    /// `None` until the run is played, so that a run which is only set up leaves no file.
    pub recording: Option<Recording>,
    /// `None` until a judged run is decided.
    pub standing: Option<Standing>,
}

impl Attempt {
    fn new(run: Run, coach: Coach) -> Self {
        Self { live: LiveRun::new(run, coach), recording: None, standing: None }
    }

    pub(crate) fn finish_recording(&mut self, outbox: &mut Outbox) {
        if let Some(recording) = &mut self.recording {
            recording.finish(self.live.run(), outbox);
        }
    }
}

/// The player's input to one frame of the run.
pub(super) struct Steering {
    pub stick: DVec2,
    /// Under `direct`, the target for the support, in metres from the stance.
    pub carry: Option<DVec3>,
    pub gaze: Gaze,
}

pub(super) struct Play {
    pub attempt: Attempt,
    /// `None` in free practice.
    pub plan: Option<RunPlan>,
    pub lab: Option<Lab>,
    /// The player's attempt, while the lab replays its start in three models.
    suspended: Option<Attempt>,
    /// Seconds until the run begins.
    pub countdown: f64,
    /// How many times the attempt has been replaced.
    pub restarts: u64,
}

impl Play {
    pub fn new(plan: Option<RunPlan>, setup: &Setup) -> Self {
        let (attempt, countdown) = first_attempt(plan.as_ref(), setup, false);
        Self { attempt, plan, lab: None, suspended: None, countdown, restarts: 0 }
    }

    pub fn run(&self) -> &Run {
        self.attempt.live.run()
    }

    pub(crate) fn occasion(&self) -> Occasion {
        self.plan.as_ref().map_or(Occasion::Ordinary, |plan| plan.occasion)
    }

    pub(crate) fn replay_file(&self) -> Option<&ReplayFile> {
        self.attempt.recording.as_ref()?.file.as_ref()
    }

    pub(crate) fn recording_mut(&mut self, id: RecordingId) -> Option<&mut Recording> {
        let attempts = [&mut self.attempt].into_iter().chain(&mut self.suspended);
        attempts.filter_map(|attempt| attempt.recording.as_mut()).find(|recording| recording.id == id)
    }

    /// False during the countdown, and while the lab holds the run still.
    pub(crate) fn is_running(&self) -> bool {
        self.countdown <= 0.0 && self.lab.as_ref().is_none_or(Lab::lets_run)
    }

    pub fn advance(&mut self, elapsed: f64, steering: &Steering, outbox: &mut Outbox) {
        let Attempt { live, recording, .. } = &mut self.attempt;
        if self.countdown > 0.0 {
            self.countdown -= elapsed;
            return live.show_stick(steering.stick);
        }
        live.carry(steering.carry);
        live.advance(elapsed, steering.stick, self.lab.as_mut(), |run, input| {
            if let Some(recording) = recording {
                recording.after_tick(run, input, &steering.gaze, outbox);
            }
        });
    }

    pub(crate) fn restart(&mut self, setup: &Setup, outbox: &mut Outbox) {
        let (attempt, countdown) = first_attempt(self.plan.as_ref(), setup, self.compares_models());
        self.replace(attempt, countdown).finish_recording(outbox);
    }

    /// Starts again from five seconds before the fall, or from the start if that is nearer.
    pub(crate) fn rewind(&mut self, setup: &Setup, outbox: &mut Outbox) {
        match self.attempt.live.coach().rewind(self.run()).filter(|_| !self.compares_models()) {
            Some((run, coach)) => self.replace(Attempt::new(run, coach), COUNT_IN).finish_recording(outbox),
            None => self.restart(setup, outbox),
        }
    }

    pub(crate) fn act_in_lab(&mut self, action: LabAction, setup: &Setup, outbox: &mut Outbox) {
        let Some(lab) = &mut self.lab else { return };
        lab.act(action, self.attempt.live.run());
        if action != LabAction::NextExhibit {
            return;
        }
        if self.compares_models() {
            let (attempt, countdown) = first_attempt(self.plan.as_ref(), setup, true);
            self.suspended = Some(self.replace(attempt, countdown));
        } else {
            self.end_comparison(outbox);
        }
    }

    /// Restores the suspended attempt, if there is one.
    pub(crate) fn end_comparison(&mut self, outbox: &mut Outbox) {
        let Some(attempt) = self.suspended.take() else { return };
        let is_under_way = attempt.live.run().seconds() > 0.0 && !attempt.live.run().is_decided();
        self.replace(attempt, if is_under_way { COUNT_IN } else { 0.0 }).finish_recording(outbox);
    }

    /// Finishes every open replay. If play continues, the rest of the run goes to a new file.
    pub fn close(&mut self, outbox: &mut Outbox) {
        self.end_comparison(outbox);
        self.attempt.finish_recording(outbox);
        self.attempt.recording = None;
    }

    fn compares_models(&self) -> bool {
        self.lab.as_ref().is_some_and(|lab| lab.exhibit() == Exhibit::Models)
    }

    fn replace(&mut self, attempt: Attempt, countdown: f64) -> Attempt {
        if let Some(lab) = &mut self.lab {
            lab.set_up(attempt.live.run());
        }
        (self.countdown, self.restarts) = (countdown, self.restarts + 1);
        std::mem::replace(&mut self.attempt, attempt)
    }
}

/// Returns the attempt and its countdown. The lab's other models cannot join a run midway, so they need `from_zero`.
fn first_attempt(plan: Option<&RunPlan>, setup: &Setup, from_zero: bool) -> (Attempt, f64) {
    let run = match plan {
        Some(plan) if from_zero => Run::on(plan.start.rig().clone()),
        Some(plan) => plan.start.clone(),
        None => Run::on(setup.rig()),
    };
    let countdown = if run.seconds() > 0.0 { COUNT_IN } else { 0.0 };
    let coach = match plan.map(|plan| plan.occasion) {
        Some(Occasion::Lesson(lesson)) => Coach::new(Some(lesson)),
        Some(Occasion::Trial(Trial::Challenge(challenge))) => Coach::for_challenge(challenge),
        _ => Coach::default(),
    };
    (Attempt::new(run, coach), countdown)
}
