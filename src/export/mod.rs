//! Turns a replay into a film, a picture, a table or a model.
//!
//! [`Job::new`] checks the request at once, and [`Job::run`] does the work on whichever thread it is given.
//! Frames are made one at a time and written as they come, so memory does not grow with length. The file
//! takes its name only when it is whole.

mod error;
#[cfg(feature = "render")]
pub mod film;
#[cfg(feature = "render")]
mod model;
mod options;
mod table;
mod timeline;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub use error::Error;
pub use options::{Format, Options};

use crate::files::new_file::NewFile;
use crate::replay::Replay;
use timeline::Timeline;

/// An export that has been checked and not yet begun.
pub struct Job {
    replay: Replay,
    path: PathBuf,
    format: Format,
    options: Options,
    timeline: Timeline,
    notices: Vec<String>,
}

/// How many of the frames, or of a table's rows, have been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

impl Job {
    /// The ending of `path` chooses the [`Format`].
    pub fn new(replay: Replay, path: &Path, options: Options) -> Result<Self, Error> {
        let format = Format::of(path)?;
        let mut notices = Vec::new();
        let options = options.fitted_to(format, &mut notices)?;
        let timeline = Timeline::new(replay.start()..=replay.end(), format, &options, &mut notices)?;
        Ok(Self { replay, path: path.to_owned(), format, options, timeline, notices })
    }

    /// Where the result will differ from the request, in sentences for the user.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Writes the file. Once `cancel` is set it stops within a frame, and leaves nothing behind.
    pub fn run(self, cancel: &AtomicBool, mut report: impl FnMut(Progress)) -> Result<(), Error> {
        let output = NewFile::create(&self.path, self.options.overwrite)?;
        let mut watcher = Watcher { cancel, report: &mut report, total: self.timeline.frames };
        let written = self.write(&output, &mut watcher);
        // A terminal's Ctrl-C reaches ffmpeg too, whose failure is then no news.
        watcher.check()?;
        written?;
        Ok(output.finish()?)
    }

    fn write(&self, output: &NewFile, watcher: &mut Watcher) -> Result<(), Error> {
        match self.format {
            Format::Csv => table::write(self, output, watcher),
            #[cfg(feature = "render")]
            Format::Mp4 => film::write_mp4(self, output, watcher),
            #[cfg(feature = "render")]
            Format::Gif => film::write_gif(self, output, watcher),
            #[cfg(feature = "render")]
            Format::Png => film::write_png(self, output, watcher),
            #[cfg(feature = "render")]
            Format::Glb => model::write(self, output, watcher),
            #[cfg(not(feature = "render"))]
            _ => Err(Error::NoGraphics),
        }
    }
}

/// The caller's side of a running job.
struct Watcher<'a> {
    cancel: &'a AtomicBool,
    report: &'a mut dyn FnMut(Progress),
    total: u64,
}

impl Watcher<'_> {
    fn check(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Reports the count of frames written, and asks whether to go on.
    fn reached(&mut self, done: u64) -> Result<(), Error> {
        (self.report)(Progress { done, total: self.total });
        self.check()
    }
}
