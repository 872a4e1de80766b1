//! The exports and photos that the player starts. Each takes seconds or minutes, so each has its own thread.

use std::io::BufWriter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

use crate::app::{ExportFailure, Reply};
use crate::export::film::{Picture, encode_png};
use crate::export::{Error, Job, Options, Progress};
use crate::files::Format;
use crate::files::new_file::{NewFile, free_name};
use crate::render::offscreen::photograph;
use crate::scene::{Scene, View};
use crate::viewer::export::ExportRequest;
use crate::viewer::library::{NAME_FORMAT, Origin};

pub struct Exports {
    /// For photos, and for exports of the demonstration.
    folder: PathBuf,
    outbox: Sender<Reply>,
    cancel: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Exports {
    pub fn new(folder: Option<PathBuf>, outbox: Sender<Reply>) -> Self {
        Self {
            folder: folder.unwrap_or_else(|| ".".into()),
            outbox,
            cancel: Arc::default(),
            threads: Vec::new(),
        }
    }

    pub fn start(&mut self, request: ExportRequest) {
        self.cancel = Arc::default();
        let (folder, cancel, outbox) = (self.folder.clone(), Arc::clone(&self.cancel), self.outbox.clone());
        let report = move |Progress { done, total }| _ = outbox.send(Reply::ExportProgress { done, total });
        let work = move || {
            Reply::ExportEnded(export(request, &folder, &cancel, report).map_err(|error| match error {
                Error::Cancelled => ExportFailure::Cancelled,
                Error::NoEncoder => ExportFailure::NoEncoder,
                other => ExportFailure::Other(other.to_string()),
            }))
        };
        self.spawn(work, |reason| Reply::ExportEnded(Err(ExportFailure::Other(reason))));
    }

    /// The export stops within a frame, and leaves no file.
    pub(crate) fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    pub(crate) fn photograph(&mut self, scene: Box<Scene>, view: View, size: [u32; 2]) {
        let folder = self.folder.clone();
        let work = move || Reply::PhotoEnded(save_photo(&scene, &view, size, &folder));
        self.spawn(work, |reason| Reply::PhotoEnded(Err(reason)));
    }

    /// Waits for the threads, so that no draft is left behind when the program ends.
    pub fn join(&mut self) {
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }

    /// Sends exactly one reply. wgpu panics when a driver fails, and `failure` then makes the reply.
    fn spawn(&mut self, work: impl FnOnce() -> Reply + Send + 'static, failure: fn(String) -> Reply) {
        self.threads.retain(|thread| !thread.is_finished());
        let outbox = self.outbox.clone();
        let spawned = thread::Builder::new().name("export".to_owned()).spawn(move || {
            let reply = catch_unwind(AssertUnwindSafe(work));
            _ = outbox.send(reply.unwrap_or_else(|_| failure("the graphics driver stopped".to_owned())));
        });
        match spawned {
            Ok(thread) => self.threads.push(thread),
            Err(error) => _ = self.outbox.send(failure(error.to_string())),
        }
    }
}

impl Drop for Exports {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Writes the file beside the replay, or in `folder` for the demonstration, under a name that is free.
fn export(
    request: ExportRequest,
    folder: &Path,
    cancel: &AtomicBool,
    report: impl FnMut(Progress),
) -> Result<PathBuf, Error> {
    let format = request.options.format;
    let beside = match &request.origin {
        Origin::File(path) => path.clone(),
        Origin::Demonstration => make_folder(folder).map_err(Error::Invalid)?.join("demonstration"),
    };
    let path = free_name(&beside.with_extension(format.ending()));
    let picture = Picture {
        camera: request.camera.filter(|_| request.edit.is_none()),
        lab: request.lab,
        projection: request.options.projection,
        edit: request.edit.clone(),
        size: Some(request.options.size),
        hud: request.options.hud,
        language: request.language,
        ..Picture::default()
    };
    let ((from, to), speed) = (request.span(), Some(request.speed));
    let options = match format {
        _ if request.edit.is_some() => Options { picture, ..Options::default() },
        Format::Mp4 | Format::Gif => Options { from, to, speed, picture, ..Options::default() },
        Format::Png => Options { at: Some(request.position), picture, ..Options::default() },
        Format::Csv | Format::Glb | Format::Svg => Options { from, to, ..Options::default() },
    };
    Job::new(request.replay, &path, options)?.run(cancel, report)?;
    Ok(path)
}

/// The file is named by the time, as a replay is.
fn save_photo(scene: &Scene, view: &View, size: [u32; 2], folder: &Path) -> Result<PathBuf, String> {
    let name = format!("{}.png", chrono::Local::now().format(NAME_FORMAT));
    let path = free_name(&make_folder(folder)?.join(name));
    let new = NewFile::create(&path, false).map_err(|error| error.to_string())?;
    let picture = photograph(scene, view, size).map_err(|error| error.to_string())?;
    let mut file = BufWriter::new(&new.file);
    encode_png(picture, None, &mut file).map_err(|error| error.to_string())?;
    file.into_inner().map_err(|error| new.failure(error.error()).to_string())?;
    new.finish().map_err(|error| error.to_string())?;
    Ok(path)
}

pub(super) fn make_folder(folder: &Path) -> Result<&Path, String> {
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot write {}: {error}", folder.display()))?;
    Ok(folder)
}
