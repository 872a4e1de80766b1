//! Records one run after another. Nothing here makes a frame wait, and no failure here stops a run.

use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use super::archive::{Archive, ArchiveError};
use super::quota::{Limited, Quota};
use crate::files::new_file::GrowingFile;
use crate::replay::{Gaze, Recorder};
use crate::run::Run;
use crate::sim::Input;

/// The recording of one run.
#[derive(Default)]
pub struct Recording {
    /// Whether the run has been played. One that is only set up leaves no file.
    has_begun: bool,
    path: Option<PathBuf>,
    recorder: Option<Recorder>,
}

impl Recording {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

#[derive(Default)]
pub struct Recordings {
    /// `None` records nothing.
    archive: Option<Archive>,
    current: Recording,
    /// Replays whose last bytes are still on their way to the disk.
    finishing: Vec<(PathBuf, JoinHandle<io::Result<()>>)>,
    failure: Option<ArchiveError>,
}

impl Recordings {
    pub fn new(archive: Option<Archive>) -> Self {
        Self { archive, ..Self::default() }
    }

    /// Where the player's replays are kept.
    pub fn folder(&self) -> Option<&Path> {
        self.archive.as_ref()?.folder()
    }

    /// The file of the run in hand, if one could be created.
    pub fn path(&self) -> Option<&Path> {
        self.current.path()
    }

    pub fn has_begun(&self) -> bool {
        self.current.has_begun
    }

    /// Call once, before the run's first tick. Where a `quota` leaves no room, the run is not recorded.
    pub fn begin(&mut self, run: &Run, gaze: &Gaze, quota: Option<&Quota>) {
        self.current.has_begun = true;
        if quota.is_some() {
            // Those still being written have not yet their full size.
            self.wait();
        }
        let Some(archive) = &mut self.archive else { return };
        let room = match quota.map_or(Ok(u64::MAX), |quota| archive.make_room(quota)) {
            Ok(0) => return,
            Ok(room) => room,
            Err(error) => return self.failure = Some(error),
        };
        let started = archive.create().and_then(|(path, GrowingFile { file, replacement })| {
            match Recorder::start(Limited { file, room }, run, gaze, archive.pace) {
                Ok(recorder) => Ok((path, recorder.replacing(replacement))),
                Err(error) => Err(ArchiveError::Unwritable(path, error)),
            }
        });
        match started {
            Ok((path, recorder)) => (self.current.path, self.current.recorder) = (Some(path), Some(recorder)),
            Err(error) => self.failure = Some(error),
        }
    }

    /// The replay ends when the run is over, however long the player leaves it lying there.
    pub fn after_tick(&mut self, run: &Run, input: Input, gaze: &Gaze) {
        if let Some(recorder) = &mut self.current.recorder {
            recorder.after_tick(run, input, gaze);
        }
        if run.is_over() {
            self.finish(run);
        }
    }

    /// Finishes the replay of `run`, and makes ready for another.
    pub fn leave(&mut self, run: &Run) {
        self.finish(run);
        self.current = Recording::default();
    }

    /// Makes ready for another run, and leaves the replay of this one open.
    pub fn suspend(&mut self) -> Recording {
        std::mem::take(&mut self.current)
    }

    /// Goes back to a suspended one. Call [`Self::leave`] first.
    pub fn resume(&mut self, recording: Recording) {
        self.current = recording;
    }

    /// Returns once every finished replay is on the disk.
    pub fn wait(&mut self) {
        self.join(|_| true);
    }

    /// Why a run has not been saved. Each failure is given once.
    pub fn take_failure(&mut self) -> Option<ArchiveError> {
        self.join(JoinHandle::is_finished);
        if let (Some(error), Some(path)) =
            (self.current.recorder.as_mut().and_then(Recorder::take_failure), &self.current.path)
        {
            (self.current.recorder, self.failure) =
                (None, Some(ArchiveError::Unwritable(path.clone(), error)));
        }
        self.failure.take()
    }

    /// Ends the replay here, on a thread, since a retry must not wait for the disk.
    pub fn finish(&mut self, run: &Run) {
        let (Some(recorder), Some(path)) = (self.current.recorder.take(), &self.current.path) else { return };
        let run = run.clone();
        match thread::Builder::new().spawn(move || recorder.finish(&run)) {
            Ok(thread) => self.finishing.push((path.clone(), thread)),
            Err(error) => self.failure = Some(ArchiveError::Unwritable(path.clone(), error)),
        }
    }

    fn join(&mut self, wanted: impl Fn(&JoinHandle<io::Result<()>>) -> bool) {
        for (path, thread) in self.finishing.extract_if(.., |(_, thread)| wanted(thread)) {
            if let Err(error) = thread.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into())) {
                self.failure = Some(ArchiveError::Unwritable(path, error));
            }
        }
    }
}
