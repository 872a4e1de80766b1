//! An export that the viewer has begun. It works on a thread of its own, and outlives the viewer.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};

use super::Viewer;
use super::library::Origin;
use crate::export::film::Picture;
use crate::export::{Error, Format, Job, Options, Progress};
use crate::files::new_file::free_name;
use crate::i18n::Language;

/// The length of a clip, in seconds of the replay.
const CLIP: f64 = 10.0;

/// Which part of the replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    FromHere,
    Clip,
}

/// What the export page sets. The camera, the speed and the moment are the viewer's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub format: Format,
    /// In pixels.
    pub size: [u32; 2],
    pub part: Part,
    pub hud: bool,
}

impl Default for Order {
    fn default() -> Self {
        Self { format: Format::Mp4, size: [1920, 1080], part: Part::Whole, hud: false }
    }
}

impl Order {
    /// The same in another format, at the size that suits it: a large GIF would be huge.
    pub fn in_format(self, format: Format) -> Self {
        Self { format, size: if format == Format::Gif { [640, 360] } else { Self::default().size }, ..self }
    }

    fn options(self, viewer: &Viewer, language: Language) -> Options {
        let (here, end) = (viewer.transport().position(), viewer.replay().end());
        let (from, to) = match self.part {
            Part::Whole => (None, None),
            Part::FromHere => (Some(here), None),
            Part::Clip => (Some(here), Some(end.min(here + CLIP))),
        };
        let picture = Picture {
            camera: viewer.chosen_camera(),
            size: Some(self.size),
            hud: self.hud,
            language,
            ..Picture::default()
        };
        let speed = Some(viewer.transport().speed());
        match self.format {
            Format::Mp4 | Format::Gif => Options { from, to, speed, picture, ..Options::default() },
            Format::Png => Options { at: Some(here), picture, ..Options::default() },
            _ => Options { from, to, ..Options::default() },
        }
    }
}

pub struct Export {
    path: PathBuf,
    thread: Option<JoinHandle<Result<(), Error>>>,
    cancel: Arc<AtomicBool>,
    reports: Receiver<Progress>,
    progress: Progress,
    /// The count at the first report, and the seconds since. The time before it went on setting up.
    timing: Option<(u64, f64)>,
}

impl Export {
    /// The file goes beside the replay, or in `folder` for the demonstration, under a name that is free.
    pub fn start(viewer: &Viewer, order: Order, language: Language, folder: &Path) -> Result<Self, Error> {
        let failed =
            |error: std::io::Error| Error::Invalid(format!("cannot export to {}: {error}", folder.display()));
        let wanted = match viewer.origin() {
            Origin::File(path) => path.with_extension(order.format.ending()),
            Origin::Demonstration => {
                std::fs::create_dir_all(folder).map_err(failed)?;
                folder.join("demonstration").with_extension(order.format.ending())
            }
        };
        let path = free_name(&wanted);
        let job = Job::new(viewer.replay().clone(), &path, order.options(viewer, language))?;
        let (cancel, (report, reports)) = (Arc::new(AtomicBool::new(false)), channel());
        let cancelled = Arc::clone(&cancel);
        let work = move || job.run(&cancelled, |progress| _ = report.send(progress));
        let thread = Some(thread::Builder::new().name("export".to_owned()).spawn(work).map_err(failed)?);
        Ok(Self { path, thread, cancel, reports, progress: Progress::default(), timing: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.progress.done as f64 / self.progress.total.max(1) as f64
    }

    /// `None` until there is a rate to go by.
    pub fn seconds_left(&self) -> Option<f64> {
        let (first, seconds) = self.timing.filter(|&(first, _)| self.progress.done > first)?;
        let Progress { done, total } = self.progress;
        Some(seconds * total.saturating_sub(done) as f64 / (done - first) as f64)
    }

    /// It stops within a frame, and leaves no file.
    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    /// Call once a frame, `elapsed` seconds after the one before. Gives the result, once.
    pub fn follow(&mut self, elapsed: f64) -> Option<Result<(), Error>> {
        self.timing.iter_mut().for_each(|(_, seconds)| *seconds += elapsed);
        if let Some(progress) = self.reports.try_iter().last() {
            self.progress = progress;
            self.timing.get_or_insert((progress.done, 0.0));
        }
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(
            thread
                .join()
                .unwrap_or_else(|_| Err(Error::Invalid("the export stopped unexpectedly".to_owned()))),
        )
    }
}

impl Drop for Export {
    /// Waits, so that the draft is removed before the program ends.
    fn drop(&mut self) {
        self.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}
