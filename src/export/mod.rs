//! Turns a replay into a film, a picture, a figure, a table or a model.
//!
//! [`Job::new`] validates the request, and [`Job::run`] does the work on the calling thread. Frames are written as
//! they are made, so memory does not grow with length. The file is renamed into place only when it is complete.

mod error;
mod figure;
#[cfg(feature = "render")]
pub mod film;
#[cfg(feature = "render")]
mod model;
mod options;
#[cfg(feature = "render")]
pub mod system_fonts;
mod table;
mod timeline;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub use error::Error;
pub use figure::Plot;
pub use options::Options;

use crate::files::Format;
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
    #[cfg(feature = "render")]
    script: film::Script,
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
        let format = Format::of(path).map_err(Error::Invalid)?;
        let mut notices = Vec::new();
        let options = options.fitted_to(format, &mut notices)?;
        let timeline = Timeline::new(options.span_of(&replay), format, &options, &mut notices)?;
        Ok(Self {
            #[cfg(feature = "render")]
            script: film::Script::new(&replay, format, &options.picture, &timeline, &mut notices),
            replay,
            path: path.to_owned(),
            format,
            options,
            timeline,
            notices,
        })
    }

    /// Where the result will differ from the request, in sentences for the user.
    pub(crate) fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Writes the file. Once `cancel` is set it stops within a frame, and leaves nothing behind.
    pub fn run(self, cancel: &AtomicBool, mut report: impl FnMut(Progress)) -> Result<(), Error> {
        let output = NewFile::create(&self.path, self.options.overwrite)?;
        let mut monitor = Monitor { cancel, report: &mut report, total: self.timeline.frames };
        let written = self.write(&output, &mut monitor);
        // Ctrl-C in a terminal also stops ffmpeg, so a cancellation takes precedence over its error.
        monitor.check()?;
        written?;
        Ok(output.finish()?)
    }

    fn write(&self, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
        match self.format {
            Format::Csv => table::write(self, output, monitor),
            Format::Svg => figure::write(self, output, monitor),
            #[cfg(feature = "render")]
            Format::Mp4 => film::write_mp4(self, output, monitor),
            #[cfg(feature = "render")]
            Format::Gif => film::write_gif(self, output, monitor),
            #[cfg(feature = "render")]
            Format::Png => film::write_png(self, output, monitor),
            #[cfg(feature = "render")]
            Format::Glb => model::write(self, output, monitor),
            #[cfg(not(feature = "render"))]
            _ => Err(Error::NoGraphics),
        }
    }
}

/// Reports a running job's progress, and checks for cancellation.
struct Monitor<'a> {
    cancel: &'a AtomicBool,
    report: &'a mut dyn FnMut(Progress),
    total: u64,
}

impl Monitor<'_> {
    fn check(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Reports the number of frames written. Fails if the job has been cancelled.
    fn reached(&mut self, done: u64) -> Result<(), Error> {
        (self.report)(Progress { done, total: self.total });
        self.check()
    }
}
