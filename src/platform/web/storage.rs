//! Carries out the app's [`Task`]s in a browser. The small files are in `localStorage`, and replays are in IndexedDB,
//! through `web/files.js`. Whatever the user saves is downloaded.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlCanvasElement;

use crate::app::{App, Document, Record, RecordingId, ReplayFile, Reply, Task};
use crate::files::disk::io_error;
use crate::files::new_file::numbered;
use crate::files::{picture, text};
use crate::i18n::{Text, Words};
use crate::platform::storage::file_name;
use crate::platform::storage::records::{RecordFiles, Records};
use crate::replay::{self, Replay, Writer};
use crate::run::Run;
use crate::scenario::Source;
use crate::scene::{Scene, View};
use crate::viewer::library::{FileKind, NAME_FORMAT, Origin};

/// Every key has this prefix, since other pages may share the origin.
const FOLDER: &str = "kanto";
const REPLAYS: &str = "kanto/replays";
/// It lies beside the page.
const DEMONSTRATION: &str = "demo.mcap";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = appendToReplay)]
    fn append_to_replay(name: &str, offset: usize, bytes: Vec<u8>) -> Promise;
    #[wasm_bindgen(js_name = readReplay)]
    fn read_replay(name: &str) -> Promise;
    #[wasm_bindgen(js_name = listReplays)]
    fn list_replays() -> Promise;
    #[wasm_bindgen(js_name = deleteReplay)]
    fn delete_replay(name: &str) -> Promise;
    #[wasm_bindgen(js_name = fetchFile)]
    fn fetch_file(name: &str) -> Promise;
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file(ending: &str);
    fn download(name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = downloadCanvas)]
    fn download_canvas(name: &str, canvas: &HtmlCanvasElement) -> Promise;
}

/// A [`Task::Photograph`], which needs the display.
pub struct Photo {
    pub scene: Box<Scene>,
    pub view: View,
    pub size: [u32; 2],
}

pub struct Storage {
    records: Records,
    recordings: BTreeMap<RecordingId, Recording>,
    /// The time in the name of the latest replay, and how many replays have had that time.
    latest: (String, u32),
    /// The latest file of each kind that the user has opened. Its path is a bare name.
    held: Vec<(PathBuf, Arc<[u8]>)>,
    outbox: Sender<Answer>,
    inbox: Receiver<Answer>,
}

/// The result of work that was not done at once.
enum Answer {
    Reply(Reply),
    Listed(Vec<PathBuf>),
    Deleted(PathBuf),
    NotRecorded(RecordingId, io::Error),
}

/// A replay that is being written.
struct Recording {
    writer: Writer,
    chunks: Chunks,
}

/// The bytes that a [`Writer`] has made, on their way to IndexedDB.
struct Chunks {
    id: RecordingId,
    name: String,
    written: Receiver<Vec<u8>>,
    offset: usize,
}

struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = self.0.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Storage {
    /// Reads the stored files into the app.
    pub fn open(app: &mut App) -> Self {
        let file = |name| Some(Path::new(FOLDER).join(name));
        let files = RecordFiles {
            settings: file("settings.toml"),
            pad_mappings: file("gamepads.toml"),
            scores: file("scores.toml"),
            setup: file("practice.toml"),
            town: file("town.toml"),
            replay_folder: Some(REPLAYS.into()),
        };
        let (records, (outbox, inbox)) = (Records::load(files, app, true, false), channel());
        Self {
            records,
            recordings: BTreeMap::new(),
            latest: Default::default(),
            held: Vec::new(),
            outbox,
            inbox,
        }
    }

    /// Keeps a file that the user has opened, and returns the path by which the app can ask for it.
    pub fn hold(&mut self, name: &str, bytes: Vec<u8>) -> PathBuf {
        let path = PathBuf::from(file_name(Path::new(name)));
        self.held.retain(|(other, _)| FileKind::of(other) != FileKind::of(&path));
        self.held.push((path.clone(), bytes.into()));
        path
    }

    /// Starts these tasks, and gives the app the replies that have arrived. Returns any photo that is to be taken.
    pub fn exchange(&mut self, app: &mut App, mut tasks: Vec<Task>) -> Option<Photo> {
        let mut photo = None;
        loop {
            for task in tasks.drain(..) {
                if let Err(warning) = self.execute(task, &mut photo) {
                    self.reply(Reply::Warning(warning));
                }
            }
            let Ok(answer) = self.inbox.try_recv() else { return photo };
            tasks = self.reply_for(answer).map(|reply| app.receive(reply)).unwrap_or_default();
        }
    }

    /// `drawn` is the canvas with the photo on it.
    pub fn download_photo(&self, drawn: Result<&HtmlCanvasElement, String>) {
        let name = format!("{}.png", chrono::Local::now().format(NAME_FORMAT));
        let encoded = drawn.map(|canvas| settle(download_canvas(&name, canvas)));
        self.later(async move {
            let saved = async { encoded?.await.map(|_| name.into()).map_err(|error| error.to_string()) };
            Some(Answer::Reply(Reply::PhotoEnded(saved.await)))
        });
    }

    pub fn reply(&self, reply: Reply) {
        _ = self.outbox.send(Answer::Reply(reply));
    }

    fn reply_for(&mut self, answer: Answer) -> Option<Reply> {
        match answer {
            Answer::Reply(reply) => Some(reply),
            Answer::Listed(replays) => Some(Reply::Listed(self.records.labels.attach(replays))),
            Answer::Deleted(path) => {
                let unlabelled = self.records.store(Record::Label(path.clone(), Default::default()), drop);
                unlabelled.unwrap_or_else(|warning| self.reply(Reply::Warning(warning)));
                Some(Reply::Deleted(path))
            }
            // The rest of the run is not written.
            Answer::NotRecorded(id, error) => {
                self.recordings.remove(&id);
                Some(Reply::Warning(not_recorded(error)))
            }
        }
    }

    fn execute(&mut self, task: Task, photo: &mut Option<Photo>) -> Result<(), Words> {
        match task {
            Task::BeginReplay { id, run, .. } => self.begin_replay(id, &run).map_err(not_recorded)?,
            Task::AppendToReplay(id, batch) => {
                let recording = self.recordings.get_mut(&id);
                let written =
                    recording.map(|it| it.writer.write(&batch).map(|()| it.chunks.store(&self.outbox)));
                self.reply(Reply::Appended(id, batch));
                written.transpose().map_err(not_recorded)?;
            }
            Task::FinishReplay { id, is_complete } => {
                if let Some(Recording { writer, mut chunks }) =
                    self.recordings.remove(&id).filter(|_| is_complete)
                {
                    writer.finish().map_err(not_recorded)?;
                    chunks.store(&self.outbox);
                }
            }
            Task::OpenReplay(origin) => self.read(origin, |origin, bytes| Reply::Opened(origin, open(bytes))),
            Task::SummariseReplay(origin) => self.read(origin, |origin, bytes| {
                Reply::Summarised(origin, Box::new(open(bytes).map(|replay| replay.info())))
            }),
            Task::DownloadReplay(origin) => self.read(origin, |origin, bytes| match bytes {
                Ok(bytes) => save(&name_of(&origin), &bytes),
                Err(error) => Reply::Warning(origin.explain(&error).into()),
            }),
            Task::ListReplays => {
                let names = settle(list_replays());
                self.later(async {
                    // Without storage there is still the demonstration. Names sort by time.
                    let names = names.await.map(|names| Array::from(&names).to_vec()).unwrap_or_default();
                    let paths = names
                        .iter()
                        .rev()
                        .filter_map(|name| Some(Path::new(REPLAYS).join(name.as_string()?)));
                    Some(Answer::Listed(paths.collect()))
                });
                self.records.labels.load()?;
            }
            Task::DeleteReplay(path) => {
                let deleted = settle(delete_replay(&file_name(&path)));
                self.later(async {
                    let refused =
                        |error: io::Error| Reply::Warning(Text::NotDeleted.with("reason", error.to_string()));
                    Some(
                        deleted
                            .await
                            .map_or_else(|error| Answer::Reply(refused(error)), |_| Answer::Deleted(path)),
                    )
                });
            }
            Task::ListFolder(kind, _) => choose_file(kind.ending()),
            Task::ReadCrest(path) => {
                let crest = picture::read_crest_from(self.held(&path).map(io::Cursor::new));
                let crest = crest.map_err(|problem| format!("{}: {problem}", path.display()))?;
                self.reply(Reply::Read(Document::Crest(crest)));
            }
            Task::ReadScenario(path) => {
                let bytes = text::read_limited(self.held(&path).map(io::Cursor::new));
                let bytes = bytes.map_err(|problem| format!("{}: {problem}", path.display()))?;
                let source = Source::from_text(&file_name(&path), &text::decode(&bytes)).sealed();
                let scenario = source.resolve().map_err(|error| error.to_string())?;
                self.reply(Reply::Read(Document::Scenario(Box::new(scenario))));
            }
            Task::SaveScenario { name, text } => self.reply(save(&format!("{name}.toml"), text.as_bytes())),
            Task::Store(record) => {
                self.records.store(record, |reply| _ = self.outbox.send(Answer::Reply(reply)))?
            }
            // A page cannot read the system's fonts.
            Task::FindFonts(_) => self.reply(Reply::Fonts(Default::default())),
            Task::Photograph { scene, view, size } => *photo = Some(Photo { scene, view, size }),
            // The menus offer no films here.
            Task::ReadEdit(..) | Task::SaveEdit(..) | Task::Export(_) | Task::CancelExport => {}
        }
        Ok(())
    }

    fn begin_replay(&mut self, id: RecordingId, run: &Run) -> io::Result<()> {
        let now = chrono::Local::now().format(NAME_FORMAT).to_string();
        self.latest = (now.clone(), if self.latest.0 == now { self.latest.1 + 1 } else { 1 });
        let path = numbered(&Path::new(REPLAYS).join(format!("{now}.mcap")), self.latest.1);
        let (name, (pipe, written)) = (file_name(&path), channel());
        let writer = Writer::new(Pipe(pipe), None, run)?;
        self.recordings
            .insert(id, Recording { writer, chunks: Chunks { id, name: name.clone(), written, offset: 0 } });
        self.reply(Reply::ReplayBegun(id, ReplayFile { path, name_in_scores: Some(name), is_stream: false }));
        Ok(())
    }

    fn held(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        let found = self.held.iter().find(|(its, _)| its == path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Arc::clone(&found.1))
    }

    fn read(&self, origin: Origin, then: fn(Origin, io::Result<Arc<[u8]>>) -> Reply) {
        let bytes = settle(match &origin {
            Origin::Demonstration => fetch_file(DEMONSTRATION),
            Origin::File(path) if path.starts_with(REPLAYS) => read_replay(&file_name(path)),
            Origin::File(path) => return self.reply(then(origin.clone(), self.held(path))),
        });
        self.later(async move {
            let bytes = bytes.await.map(|bytes| Uint8Array::new(&bytes).to_vec().into());
            Some(Answer::Reply(then(origin, bytes)))
        });
    }

    fn later(&self, work: impl Future<Output = Option<Answer>> + 'static) {
        answer_later(&self.outbox, work);
    }
}

impl Chunks {
    fn store(&mut self, outbox: &Sender<Answer>) {
        let (id, bytes) = (self.id, Vec::from_iter(self.written.try_iter().flatten()));
        let offset = self.offset;
        self.offset += bytes.len();
        let stored = settle(append_to_replay(&self.name, offset, bytes));
        answer_later(outbox, async move { Some(Answer::NotRecorded(id, stored.await.err()?)) });
    }
}

fn answer_later(outbox: &Sender<Answer>, work: impl Future<Output = Option<Answer>> + 'static) {
    let outbox = outbox.clone();
    spawn_local(async move { work.await.into_iter().for_each(|answer| _ = outbox.send(answer)) });
}

/// The promise has already started its work, so that requests reach IndexedDB in the order of their tasks.
async fn settle(promise: Promise) -> io::Result<JsValue> {
    JsFuture::from(promise).await.map_err(io_error)
}

fn open(bytes: io::Result<Arc<[u8]>>) -> Result<Replay, replay::Error> {
    Replay::from_bytes(bytes?)
}

fn name_of(origin: &Origin) -> String {
    if let Origin::File(path) = origin { file_name(path) } else { DEMONSTRATION.to_owned() }
}

fn save(name: &str, bytes: &[u8]) -> Reply {
    download(name, bytes.to_vec());
    Reply::Saved(name.into())
}

fn not_recorded(error: io::Error) -> Words {
    Text::NotRecorded.with("reason", error.to_string())
}
