//! The street of a live run or a playing replay. A second thread steps it while the frame draws its previous moment.
//!
//! So a moving street is shown one frame late. After a pause, a seek or a change of scenario it is shown at the run's
//! own time, as it always is on a platform with no threads.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::Street;
use crate::sim::Scenario;
use crate::snapshot::StreetSnapshot;

/// The street is never shown later than this, s. It must exceed any playable frame: going back and forth across it judders.
const LONGEST_LAG: f64 = 0.25;

#[derive(Default)]
pub struct LiveStreet {
    /// `None` while the worker has it, and before the first frame.
    job: Option<Job>,
    /// The street as it was when the worker was given it, and whether it was exact then.
    previous: StreetSnapshot,
    was_catching_up: bool,
    /// `None` until it is first needed, and wherever a thread cannot be started.
    worker: Option<Worker>,
}

#[derive(Default)]
struct Job {
    street: Street,
    /// The time to go to, and the length of the frame, s.
    time: f64,
    elapsed: f64,
    /// The worker copies the street's snapshot here, which spares the frame's thread.
    copy: StreetSnapshot,
}

struct Worker {
    jobs: SyncSender<Job>,
    results: Receiver<Job>,
}

impl Worker {
    /// The thread ends when the worker is dropped.
    fn start() -> Option<Self> {
        let ((jobs, inbox), (outbox, results)) = (sync_channel::<Job>(1), sync_channel(1));
        let work = move || {
            for mut job in inbox {
                job.street.step(job.time, job.elapsed);
                job.copy.copy_from(job.street.snapshot());
                _ = outbox.send(job);
            }
        };
        std::thread::Builder::new().name("street".to_owned()).spawn(work).ok()?;
        Some(Self { jobs, results })
    }
}

impl LiveStreet {
    pub fn snapshot(&self) -> &StreetSnapshot {
        self.job.as_ref().map_or(&self.previous, |job| job.street.snapshot())
    }

    /// Whether some pole has not caught up since the last seek.
    pub fn is_catching_up(&self) -> bool {
        self.job.as_ref().map_or(self.was_catching_up, |job| !job.street.is_exact())
    }

    /// One frame's work, for a frame that lasts `elapsed` seconds. The street has the fraction `share` of the scenario's poles.
    pub fn follow(&mut self, scenario: &Scenario, share: f64, time: f64, elapsed: f64) {
        let was_on_worker = self.job.is_none() && self.worker.is_some();
        let last = self.job.take().or_else(|| self.worker.as_ref()?.results.recv().ok());
        self.worker.take_if(|_| last.is_none());
        let mut job = Job { time, elapsed, ..last.unwrap_or_default() };
        let has_changed = job.street.fit(scenario, share);
        let lag = time - job.street.snapshot().time;
        let may_lag = !has_changed && job.street.poles() > 0 && 0.0 < lag && lag <= LONGEST_LAG;
        if may_lag && self.worker.is_none() && cfg!(not(target_family = "wasm")) {
            self.worker = Worker::start();
        }
        let Some(worker) = self.worker.as_ref().filter(|_| may_lag) else {
            job.street.step(time, elapsed);
            self.job = Some(job);
            return;
        };
        if !was_on_worker {
            job.copy.copy_from(job.street.snapshot());
        }
        std::mem::swap(&mut self.previous, &mut job.copy);
        self.was_catching_up = !job.street.is_exact();
        self.job = worker.jobs.send(job).err().map(|unsent| unsent.0);
    }
}
