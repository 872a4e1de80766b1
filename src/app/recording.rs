//! The recording of one run. It sends batches to storage, and never waits for them to be written.

use super::effects::{Outbox, RecordingId, ReplayFile, Task};
use crate::replay::{Batch, Gaze, Sampler};
use crate::run::Run;
use crate::sim::Input;

/// The most batches that may wait for a slow disk: one minute of play.
const BACKLOG: usize = 120;

pub(super) struct Recording {
    pub id: RecordingId,
    /// `None` until storage has created the file.
    pub file: Option<ReplayFile>,
    /// `None` once the replay is finished.
    sampler: Option<Sampler>,
    /// The number of batches that storage has not yet returned.
    unwritten: usize,
}

impl Recording {
    pub(crate) fn begin(run: &Run, gaze: &Gaze, quota: Option<u64>, outbox: &mut Outbox) -> Self {
        let (id, (sampler, first)) = (outbox.next_recording(), Sampler::start(run, gaze));
        outbox.push(Task::BeginReplay { id, run: Box::new(run.clone()), quota });
        let mut recording = Self { id, file: None, sampler: Some(sampler), unwritten: 0 };
        recording.append(first, outbox);
        recording
    }

    /// The replay ends when the run is over, although the fallen pole stays on the screen.
    pub fn after_tick(&mut self, run: &Run, input: Input, gaze: &Gaze, outbox: &mut Outbox) {
        if let Some(batch) = self.sampler.as_mut().and_then(|sampler| sampler.after_tick(run, input, gaze)) {
            self.append(batch, outbox);
        }
        if run.is_over() {
            self.finish(run, outbox);
        }
    }

    pub fn finish(&mut self, run: &Run, outbox: &mut Outbox) {
        let Some(sampler) = self.sampler.take() else { return };
        if let Some(batch) = sampler.finish(run) {
            self.append(batch, outbox);
        }
        outbox.push(Task::FinishReplay { id: self.id, is_complete: true });
    }

    /// Stops recording if the disk is too far behind, so that memory stays bounded. Returns whether it did.
    pub(crate) fn abandon_if_behind(&mut self, outbox: &mut Outbox) -> bool {
        let is_abandoned = self.sampler.take_if(|_| self.unwritten > BACKLOG).is_some();
        if is_abandoned {
            outbox.push(Task::FinishReplay { id: self.id, is_complete: false });
        }
        is_abandoned
    }

    pub fn recycle(&mut self, batch: Batch) {
        self.unwritten -= 1;
        if let Some(sampler) = &mut self.sampler {
            sampler.recycle(batch);
        }
    }

    fn append(&mut self, batch: Batch, outbox: &mut Outbox) {
        self.unwritten += 1;
        outbox.push(Task::AppendToReplay(self.id, Box::new(batch)));
    }
}
