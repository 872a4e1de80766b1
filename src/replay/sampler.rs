//! Samples a run after each tick, and collects the samples in batches of half a second for the writer.

use super::events::{EventKind, StoredEvent};
use super::frame::{Frame, Gaze};
use super::technique_number;
use crate::run::table::Row;
use crate::run::{PackedSave, Run, SnapshotBuffer};
use crate::sim::{Input, TICK_RATE, Technique};

const SECOND: u64 = TICK_RATE as u64;
const TICKS_PER_FRAME: u64 = SECOND / 30;
/// This is the most that a killed program can lose.
const TICKS_PER_BATCH: u64 = SECOND / 2;
const TICKS_PER_CHECKPOINT: u64 = 5 * SECOND;
/// The number of written batches that are kept for their memory.
const SPARE_BATCHES: usize = 2;

/// The samples of consecutive ticks.
#[derive(Default)]
pub struct Batch {
    pub(super) first_tick: u64,
    /// Includes both the first tick and the last, so that a block can be played without its neighbours.
    pub(super) frames: Vec<Frame>,
    pub(super) inputs: Vec<Input>,
    pub(super) events: Vec<StoredEvent>,
    pub(super) rows: Vec<(u64, Row)>,
    /// The run after the last tick.
    pub(super) save: PackedSave,
    pub(super) is_checkpoint: bool,
}

pub struct Sampler {
    batch: Batch,
    /// Reused memory, so that a frame need not allocate.
    spare_batches: Vec<Batch>,
    spare_frames: Vec<Frame>,
    snapshots: SnapshotBuffer,
    gaze: Gaze,
    /// The technique and the number of extensions after the last tick.
    stance: (Option<Technique>, usize),
    /// Whether the run was marked as practice after the last tick, and whether it was decided.
    judged: (bool, bool),
}

fn stance(run: &Run) -> (Option<Technique>, usize) {
    (run.state().bearer.as_ref().map(|bearer| bearer.technique()), run.state().extensions)
}

impl Sampler {
    /// Starts at the run's current tick, which need not be zero. The batch holds the first checkpoint.
    pub fn start(run: &Run, gaze: &Gaze) -> (Self, Batch) {
        let mut sampler = Self {
            batch: Batch { first_tick: run.state().tick, ..Batch::default() },
            spare_batches: Vec::with_capacity(SPARE_BATCHES),
            spare_frames: Vec::new(),
            snapshots: SnapshotBuffer::default(),
            gaze: *gaze,
            stance: stance(run),
            judged: (false, false),
        };
        sampler.sample_row(run);
        let first = sampler.close_batch(run, true);
        (sampler, first)
    }

    /// Call after every tick, with that tick's input. Returns a batch when one is complete.
    pub fn after_tick(&mut self, run: &Run, input: Input, gaze: &Gaze) -> Option<Batch> {
        let tick = run.state().tick;
        let ticked = tick > self.batch.first_tick + self.batch.inputs.len() as u64;
        // After the solver fails, the run takes no more ticks. Only the failed tick has an event.
        if !ticked && run.events().is_empty() {
            return None;
        }
        self.batch.inputs.push(input);
        self.gaze = *gaze;
        self.sample_events(run);
        if !ticked {
            return Some(self.close_batch(run, false));
        }
        self.sample_row(run);
        if tick.is_multiple_of(TICKS_PER_BATCH) {
            return Some(self.close_batch(run, tick.is_multiple_of(TICKS_PER_CHECKPOINT)));
        }
        if tick.is_multiple_of(TICKS_PER_FRAME) {
            self.sample_frame(run);
        }
        None
    }

    /// Returns the ticks since the last batch, if there are any.
    pub fn finish(mut self, run: &Run) -> Option<Batch> {
        (!self.batch.inputs.is_empty()).then(|| self.close_batch(run, false))
    }

    /// Takes back a batch that has been written, to reuse its memory.
    pub fn recycle(&mut self, batch: Batch) {
        if self.spare_batches.len() < SPARE_BATCHES {
            self.spare_batches.push(batch);
        }
    }

    fn sample_events(&mut self, run: &Run) {
        let (before, now) = (std::mem::replace(&mut self.stance, stance(run)), stance(run));
        let technique = now
            .0
            .filter(|_| now.0 != before.0)
            .map(|new| EventKind::Technique { technique: technique_number(new) });
        let extension = (now.1 != before.1).then_some(EventKind::Extension { extensions: now.1 as u8 });
        let judged = (run.is_assisted(), run.is_decided());
        let was = std::mem::replace(&mut self.judged, judged);
        let practice = (judged.0 && !was.0).then_some(EventKind::Practice);
        let score =
            (judged.1 && !was.1).then(|| run.score()).flatten().map(|points| EventKind::Scored { points });
        let noticed = [technique, extension, practice, score].into_iter().flatten();
        let happened = noticed.chain(run.events().iter().map(|&event| event.into()));
        self.batch.events.extend(happened.map(|kind| StoredEvent { tick: run.state().tick, kind }));
    }

    fn sample_row(&mut self, run: &Run) {
        self.batch.rows.extend(Row::due(run, &mut self.snapshots).map(|row| (run.state().tick, row)));
    }

    fn sample_frame(&mut self, run: &Run) {
        let same = self.batch.frames.pop_if(|last| last.snapshot.time == run.seconds());
        let mut snapshot =
            same.or_else(|| self.spare_frames.pop()).map(|old| old.snapshot).unwrap_or_default();
        self.snapshots.capture_into(run, &mut snapshot);
        self.batch.frames.push(Frame { snapshot, gaze: self.gaze });
    }

    fn close_batch(&mut self, run: &Run, is_checkpoint: bool) -> Batch {
        self.sample_frame(run);
        self.batch.save.fill(run);
        let mut next = self.spare_batches.pop().unwrap_or_default();
        next.first_tick = run.state().tick;
        self.spare_frames.append(&mut next.frames);
        next.inputs.clear();
        next.events.clear();
        next.rows.clear();
        let closed = Batch { is_checkpoint, ..std::mem::replace(&mut self.batch, next) };
        self.sample_frame(run);
        closed
    }
}
