//! Follows a player's run: tracks a lesson or a challenge, diagnoses a fall, and keeps saves for retrying from before
//! it.

use std::collections::VecDeque;

use glam::DVec2;

use super::{PackedSave, Run};
use crate::game::challenge::{Challenge, ChallengeProgress};
use crate::game::fall::{Fall, FallHistory};
use crate::game::lesson::{Lesson, Progress};
use crate::sim::TICK_RATE;

/// How long before the fall a retry begins, s.
const REWIND: f64 = 5.0;
/// A retry that fails within this many seconds began too late, so the next one goes further back.
const HOPELESS: f64 = REWIND + 1.5;
const TICKS_PER_SAVE: u64 = TICK_RATE as u64 / 2;
/// The number of saves kept, which covers 30 s.
const SAVES: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Coach {
    progress: Option<Progress>,
    challenge: Option<ChallengeProgress>,
    history: FallHistory,
    /// The oldest first.
    saves: VecDeque<Checkpoint>,
    unused: Vec<PackedSave>,
    /// The time at which the last retry began.
    retry_start: Option<f64>,
}

#[derive(Clone, Debug)]
struct Checkpoint {
    time: f64,
    save: PackedSave,
    progress: Option<Progress>,
}

impl Coach {
    pub fn new(lesson: Option<Lesson>) -> Self {
        Self { progress: lesson.map(Progress::new), ..Self::default() }
    }

    pub fn for_challenge(challenge: Challenge) -> Self {
        Self { challenge: Some(ChallengeProgress::new(challenge)), ..Self::default() }
    }

    /// `None` outside a challenge.
    pub fn challenge(&self) -> Option<ChallengeProgress> {
        self.challenge
    }

    /// `None` outside a lesson.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// The lesson step's speed, in run seconds per real second.
    pub(crate) fn speed(&self) -> f64 {
        self.progress.and_then(|progress| progress.step()).map_or(1.0, |step| step.speed)
    }

    /// In a lesson's step that shows it, where the stick should be.
    pub fn cue(&self, run: &Run) -> Option<DVec2> {
        self.progress?.step()?.cue(run.state().bearer.as_ref()?.cue)
    }

    /// Call after every tick.
    pub fn observe(&mut self, run: &Run) {
        let Some(observation) = run.observation() else { return };
        self.history.observe(&observation);
        if let Some(progress) = &mut self.progress {
            progress.observe(&observation);
        }
        if let (Some(challenge), Some(bearer)) = (&mut self.challenge, &run.state().bearer) {
            let extensions = observation.extensions + bearer.extensions_waiting();
            challenge.observe(&observation, (bearer.technique(), bearer.prop(), extensions));
        }
        // A challenge is too short to be worth rewinding.
        if self.challenge.is_none() && run.state().tick.is_multiple_of(TICKS_PER_SAVE) {
            let mut save = self.save_buffer(run);
            save.fill(run);
            self.saves.push_back(Checkpoint { time: run.seconds(), save, progress: self.progress });
        }
    }

    /// A buffer for the next save. All are allocated at the first save, so that later frames allocate nothing.
    fn save_buffer(&mut self, run: &Run) -> PackedSave {
        let missing = SAVES - self.saves.len();
        if self.unused.len() < missing {
            self.unused = PackedSave::preallocate(run, missing);
            self.saves.reserve(missing);
        }
        self.unused.pop().or_else(|| Some(self.saves.pop_front()?.save)).unwrap_or_default()
    }

    pub(crate) fn diagnose_fall(&self, run: &Run) -> Option<Fall> {
        self.history.explain(run.end_cause()?, run.scenario())
    }

    /// The run and its coach, rewound to five seconds before the end. `None` if that is before the start.
    pub(crate) fn rewind(&self, run: &Run) -> Option<(Run, Self)> {
        let end = run.held_seconds();
        let wanted = self.retry_start.filter(|start| end - start < HOPELESS).unwrap_or(end) - REWIND;
        let kept = self.saves.partition_point(|kept| kept.time <= wanted);
        let Checkpoint { save, progress, .. } =
            self.saves.get(kept.saturating_sub(1)).filter(|_| wanted > 0.0)?;
        let mut earlier = run.clone();
        earlier.restore(save.unpack()?).ok()?;
        let saves = self.saves.iter().take(kept.max(1)).cloned().collect();
        let retry_start = Some(earlier.seconds());
        Some((earlier, Self { progress: *progress, saves, retry_start, ..Self::default() }))
    }
}
