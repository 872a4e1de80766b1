//! Follows a run tick by tick, and hands what it sees to a thread that does the packing and the writing.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};

use super::events::{Stored, What};
use super::frame::{Frame, Gaze};
use super::setup::Setup;
use super::technique_number;
use super::writer::{self, Batch};
use crate::files::new_file::{GrowingFile, NewFile};
use crate::run::table::Row;
use crate::run::{Observer, Run};
use crate::sim::{Input, TICK_RATE, Technique};

const SECOND: u64 = TICK_RATE as u64;
const TICKS_PER_FRAME: u64 = SECOND / 30;
/// What a killed program can lose.
const TICKS_PER_BATCH: u64 = SECOND / 2;
const TICKS_PER_CHECKPOINT: u64 = 5 * SECOND;
/// Batches that may wait for a slow disk: a minute of them.
const BACKLOG: usize = 120;

/// What to do when the disk falls a whole backlog behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Give the recording up: someone is playing, and a frame must never wait.
    Live,
    /// Wait for it.
    Patient,
}

pub struct Recorder {
    /// `None` once the recording has stopped.
    batches: Option<SyncSender<Batch>>,
    writing: Option<JoinHandle<io::Result<()>>>,
    pace: Pace,
    failure: Option<io::Error>,
    /// The draft that is being written, if it is to replace an older file.
    replacement: Option<NewFile>,
    batch: Batch,
    /// Memory to use again, so that a frame need not allocate.
    spent: Receiver<Batch>,
    spare_frames: Vec<Frame>,
    observer: Observer,
    gaze: Gaze,
    /// The technique and the extensions after the last tick.
    held: (Option<Technique>, usize),
    /// Whether the run has been noted as practice, and whether its score has been.
    noted: (bool, bool),
}

fn held(run: &Run) -> (Option<Technique>, usize) {
    (run.state().bearer.as_ref().map(|bearer| bearer.technique()), run.state().extensions)
}

impl Recorder {
    /// Records into a new file. Without `overwrite`, one that exists is an `AlreadyExists` error.
    pub fn create(path: &Path, overwrite: bool, run: &Run, gaze: &Gaze, pace: Pace) -> io::Result<Self> {
        let GrowingFile { file, replacement } = GrowingFile::create(path, overwrite)?;
        Ok(Self::start(file, run, gaze, pace)?.replacing(replacement))
    }

    /// The older file is replaced by [`Self::finish`], and only if the whole replay has been written.
    #[must_use]
    pub fn replacing(mut self, draft: Option<NewFile>) -> Self {
        self.replacement = draft;
        self
    }

    /// Starts from the run as it stands, which need not be its beginning.
    pub fn start(
        destination: impl Write + Send + 'static,
        run: &Run,
        gaze: &Gaze,
        pace: Pace,
    ) -> io::Result<Self> {
        let (setup, (batches, received)) = (Setup::of(run)?, mpsc::sync_channel(BACKLOG));
        let (giving_back, spent) = mpsc::sync_channel(2);
        let write = move || {
            writer::write(destination, &setup, received.into_iter(), |batch| {
                drop(giving_back.try_send(batch))
            })
        };
        let mut recorder = Self {
            batches: Some(batches),
            writing: Some(thread::Builder::new().name("replay".to_owned()).spawn(write)?),
            pace,
            failure: None,
            replacement: None,
            batch: Batch { first_tick: run.state().tick, ..Batch::default() },
            spent,
            spare_frames: Vec::new(),
            observer: Observer::default(),
            gaze: *gaze,
            held: held(run),
            noted: (false, false),
        };
        recorder.note_row(run);
        recorder.send(run, true);
        Ok(recorder)
    }

    /// Call it after every tick, with the input that the tick was given.
    pub fn after_tick(&mut self, run: &Run, input: Input, gaze: &Gaze) {
        let tick = run.state().tick;
        let ticked = tick > self.batch.first_tick + self.batch.inputs.len() as u64;
        // A run whose solver has stopped takes no more ticks. Only the one that failed has an event.
        if self.batches.is_none() || !ticked && run.events().is_empty() {
            return;
        }
        self.batch.inputs.push(input);
        self.gaze = *gaze;
        self.note_events(run);
        if !ticked {
            return self.send(run, false);
        }
        self.note_row(run);
        if tick.is_multiple_of(TICKS_PER_BATCH) {
            self.send(run, tick.is_multiple_of(TICKS_PER_CHECKPOINT));
        } else if tick.is_multiple_of(TICKS_PER_FRAME) {
            self.note_frame(run);
        }
    }

    /// Why the recording has stopped, if it has. Each failure is given once.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.close();
        }
        if self.failure.is_some() {
            self.replacement = None;
        }
        self.failure.take()
    }

    /// Writes the rest, and waits for the disk.
    pub fn finish(mut self, run: &Run) -> io::Result<()> {
        if !self.batch.inputs.is_empty() {
            self.send(run, false);
        }
        self.close();
        self.failure.take().map_or(Ok(()), Err)?;
        let replaced = self.replacement.take().map_or(Ok(()), NewFile::finish);
        replaced.map_err(|error| io::Error::new(error.kind, error.reason))
    }

    fn note_events(&mut self, run: &Run) {
        let (before, now) = (std::mem::replace(&mut self.held, held(run)), held(run));
        let technique = now
            .0
            .filter(|_| now.0 != before.0)
            .map(|new| What::Technique { technique: technique_number(new) });
        let extension = (now.1 != before.1).then_some(What::Extension { extensions: now.1 as u8 });
        let judged = (run.is_assisted(), run.is_decided());
        let noted = std::mem::replace(&mut self.noted, judged);
        let practice = (judged.0 && !noted.0).then_some(What::Practice);
        let score =
            (judged.1 && !noted.1).then(|| run.score()).flatten().map(|points| What::Scored { points });
        let noticed = [technique, extension, practice, score].into_iter().flatten();
        let happened = noticed.chain(run.events().iter().map(|&event| event.into()));
        self.batch.events.extend(happened.map(|what| Stored { tick: run.state().tick, what }));
    }

    fn note_row(&mut self, run: &Run) {
        self.batch.rows.extend(Row::due(run, &mut self.observer).map(|row| (run.state().tick, row)));
    }

    fn note_frame(&mut self, run: &Run) {
        let same = self.batch.frames.pop_if(|last| last.snapshot.time == run.seconds());
        let mut snapshot =
            same.or_else(|| self.spare_frames.pop()).map(|old| old.snapshot).unwrap_or_default();
        self.observer.look_into(run, &mut snapshot);
        self.batch.frames.push(Frame { snapshot, gaze: self.gaze });
    }

    /// An empty batch, in the memory of one that has been written if there is one.
    fn next_batch(&mut self, run: &Run) -> Batch {
        let mut batch = self.spent.try_recv().unwrap_or_default();
        batch.first_tick = run.state().tick;
        self.spare_frames.append(&mut batch.frames);
        batch.inputs.clear();
        batch.events.clear();
        batch.rows.clear();
        batch
    }

    fn send(&mut self, run: &Run, is_checkpoint: bool) {
        self.note_frame(run);
        self.batch.save.fill(run);
        let next = self.next_batch(run);
        let batch = Batch { is_checkpoint, ..std::mem::replace(&mut self.batch, next) };
        self.note_frame(run);
        let Some(batches) = &self.batches else { return };
        let sent = match self.pace {
            Pace::Live => batches.try_send(batch),
            Pace::Patient => batches.send(batch).map_err(TrySendError::from),
        };
        match sent {
            Ok(()) => {}
            Err(TrySendError::Disconnected(_)) => self.close(),
            Err(TrySendError::Full(_)) => {
                // The thread is stuck in a write, so it is left to finish by itself.
                (self.batches, self.writing) = (None, None);
                self.failure = Some(io::Error::new(io::ErrorKind::TimedOut, "the disk is a minute behind"));
            }
        }
    }

    fn close(&mut self) {
        self.batches = None;
        if let Some(writing) = self.writing.take() {
            self.failure =
                writing.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped"))).err();
        }
    }
}

impl Drop for Recorder {
    /// Without [`Self::finish`] the file is still closed properly, less its last half second.
    fn drop(&mut self) {
        self.close();
    }
}
