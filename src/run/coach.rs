//! Stands beside a player's run: leads its lesson, says why it fell, and can go back to before the fall.

use std::collections::VecDeque;

use glam::DVec2;

use super::{PackedSave, Run};
use crate::game::fall::{Fall, Trail};
use crate::game::lesson::{Lesson, Progress};
use crate::sim::TICK_RATE;

/// How long before the fall a second try begins, s.
const STEP_BACK: f64 = 5.0;
/// A second try that is lost within this many seconds was lost before it began.
const HOPELESS: f64 = STEP_BACK + 1.5;
const TICKS_PER_SAVE: u64 = TICK_RATE as u64 / 2;
/// Half a minute of them.
const SAVES: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Coach {
    progress: Option<Progress>,
    trail: Trail,
    /// The oldest first.
    saves: VecDeque<Kept>,
    unused: Vec<PackedSave>,
    /// The time that the run was last taken back to.
    taken_back_to: Option<f64>,
}

#[derive(Clone, Debug)]
struct Kept {
    time: f64,
    save: PackedSave,
    progress: Option<Progress>,
}

impl Coach {
    pub fn new(lesson: Option<Lesson>) -> Self {
        Self { progress: lesson.map(Progress::new), ..Self::default() }
    }

    /// `None` outside a lesson.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// Of time, over real time.
    pub fn speed(&self) -> f64 {
        self.progress.and_then(|progress| progress.step()).map_or(1.0, |step| step.speed)
    }

    /// In a lesson's step that shows it, where the stick should be.
    pub fn cue(&self, run: &Run) -> Option<DVec2> {
        self.progress?.step()?.cue(run.state().bearer.as_ref()?.cue)
    }

    /// Call it after every tick.
    pub fn observe(&mut self, run: &Run) {
        let Some(observation) = run.observation() else { return };
        self.trail.observe(&observation);
        self.progress.iter_mut().for_each(|progress| progress.observe(&observation));
        if run.state().tick.is_multiple_of(TICKS_PER_SAVE) {
            let mut save = self.room_for_a_save(run);
            save.fill(run);
            self.saves.push_back(Kept { time: run.seconds(), save, progress: self.progress });
        }
    }

    /// All the memory is taken at the first save, so that later frames take none.
    fn room_for_a_save(&mut self, run: &Run) -> PackedSave {
        let missing = SAVES - self.saves.len();
        if self.unused.len() < missing {
            self.unused = PackedSave::several(run, missing);
            self.saves.reserve(missing);
        }
        self.unused.pop().or_else(|| Some(self.saves.pop_front()?.save)).unwrap_or_default()
    }

    pub fn why_it_fell(&self, run: &Run) -> Option<Fall> {
        self.trail.explain(run.end_cause()?, run.scenario())
    }

    /// The run as it was five seconds before its end, and its coach. `None` where that is before its start.
    pub fn take_back(&self, run: &Run) -> Option<(Run, Self)> {
        let end = run.held_seconds();
        let wanted = self.taken_back_to.filter(|start| end - start < HOPELESS).unwrap_or(end) - STEP_BACK;
        let kept = self.saves.partition_point(|kept| kept.time <= wanted);
        let Kept { save, progress, .. } = self.saves.get(kept.saturating_sub(1)).filter(|_| wanted > 0.0)?;
        let mut earlier = run.clone();
        earlier.restore(save.unpack()?).ok()?;
        let saves = self.saves.iter().take(kept.max(1)).cloned().collect();
        let taken_back_to = Some(earlier.seconds());
        Some((earlier, Self { progress: *progress, saves, taken_back_to, ..Self::default() }))
    }
}
