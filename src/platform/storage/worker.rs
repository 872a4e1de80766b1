//! Carries out the app's [`Task`]s on the disk, on a thread of their own, so that no frame waits for them.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::documents::{self, Documents};
use super::exports::Exports;
use super::records::{RecordFiles, Records};
use super::replays::{self, Archive, Quota, Replays, open_replay};
use crate::app::{App, Reply, Task};
use crate::export::system_fonts;
use crate::i18n::fonts::Fonts;
use crate::i18n::{Text, Words};

/// How long the program waits for the disk when it ends. It allows for a large photo on a software renderer.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(60);

/// Where the user's files are. Whatever has no location lasts only until the program ends.
#[derive(Clone, Debug, Default)]
pub struct Locations {
    /// `None` records nothing.
    pub replays: Option<Archive>,
    pub settings: Option<PathBuf>,
    pub pad_mappings: Option<PathBuf>,
    pub scores: Option<PathBuf>,
    /// The set-up of free practice.
    pub setup: Option<PathBuf>,
    pub town: Option<PathBuf>,
    /// The folder for the scenarios that the player saves.
    pub scenarios: Option<PathBuf>,
}

/// The platform's folder for the user's data, if it has one.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "kanto").map(|folders| folders.data_dir().to_owned())
}

/// The settings file in the platform's configuration folder, if it has one.
pub(crate) fn settings_path() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "kanto").map(|folders| folders.config_dir().join("settings.toml"))
}

/// The file for what the player enters on the mapping screen, beside the settings.
pub(crate) fn pad_mappings_path() -> Option<PathBuf> {
    Some(settings_path()?.with_file_name("gamepads.toml"))
}

enum Message {
    Task(Task),
    /// Answered once every earlier task is done. With `is_closing`, that includes exports and photos.
    Barrier {
        is_closing: bool,
        done: Sender<()>,
    },
}

/// The frame thread's handle to the storage thread.
pub struct Storage {
    messages: Sender<Message>,
    replies: Receiver<Reply>,
    /// Whether a task has been sent since the last barrier.
    is_busy: bool,
}

impl Storage {
    /// Reads the stored files into the app, and starts the thread. Call before the first frame. `has_headset` says
    /// whether a stored set-up may use `direct`.
    pub fn open(locations: Locations, app: &mut App, has_headset: bool) -> io::Result<Self> {
        let Locations { replays, settings, pad_mappings, scores, setup, town, scenarios } = locations;
        let replay_folder = replays.as_ref().and_then(|archive| archive.folder.clone());
        let files =
            RecordFiles { settings, pad_mappings, scores, setup, town, replay_folder: replay_folder.clone() };
        let records = Records::load(files, app, replays.is_some(), has_headset);
        let ((messages, inbox), (outbox, replies)) = (channel(), channel());
        let worker = Worker {
            replays: Replays::new(replays.unwrap_or_default()),
            records,
            documents: Documents { replays: replay_folder.clone().unwrap_or_default(), scenarios },
            fonts: Fonts::default(),
            exports: Exports::new(replay_folder, outbox.clone()),
            outbox,
        };
        thread::Builder::new().name("storage".to_owned()).spawn(move || worker.run(&inbox))?;
        Ok(Self { messages, replies, is_busy: false })
    }

    /// Starts these tasks, and gives the app the replies that have arrived. It does not wait.
    pub fn exchange(&mut self, app: &mut App, tasks: Vec<Task>) {
        self.send(tasks);
        while let Ok(reply) = self.replies.try_recv() {
            self.send(app.receive(reply));
        }
    }

    /// Waits until the app has the reply to every task, except a running export or photo.
    pub fn wait(&mut self, app: &mut App) {
        while self.is_busy && self.barrier(false) {
            self.exchange(app, Vec::new());
        }
    }

    /// Finishes the replay and every other file. Call it before the program ends, for whatever reason.
    pub fn close(&mut self, app: &mut App) {
        self.send(app.close());
        if !self.barrier(true) {
            tracing::warn!("the disk does not answer, so the last replay or change may not have been saved");
        }
        self.exchange(app, Vec::new());
    }

    fn send(&mut self, tasks: Vec<Task>) {
        for task in tasks {
            self.is_busy = true;
            // The thread ends early only by a panic, which has already been reported.
            _ = self.messages.send(Message::Task(task));
        }
    }

    /// Returns false if the thread did not get that far in time.
    fn barrier(&mut self, is_closing: bool) -> bool {
        let (done, answer) = channel();
        self.is_busy = false;
        _ = self.messages.send(Message::Barrier { is_closing, done });
        answer.recv_timeout(CLOSE_TIMEOUT).is_ok()
    }
}

/// The state of the storage thread.
struct Worker {
    replays: Replays,
    records: Records,
    documents: Documents,
    fonts: Fonts,
    exports: Exports,
    outbox: Sender<Reply>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Message>) {
        for message in inbox {
            match message {
                Message::Task(task) => self.execute(task),
                Message::Barrier { is_closing, done } => {
                    if is_closing {
                        let saved = self.records.scores.save();
                        self.report(saved);
                        self.exports.join();
                    }
                    _ = done.send(());
                }
            }
        }
    }

    fn execute(&mut self, task: Task) {
        let not_recorded = |error: replays::Error| Text::NotRecorded.with("reason", error.to_string());
        let result = match task {
            Task::BeginReplay { id, run, quota } => {
                let quota = quota.map(|bytes| self.quota(bytes));
                let begun = self.replays.begin(id, &run, quota).map_err(not_recorded);
                begun.map(|file| file.into_iter().for_each(|file| self.reply(Reply::ReplayBegun(id, file))))
            }
            Task::AppendToReplay(id, batch) => {
                let appended = self.replays.append(id, &batch).map_err(not_recorded);
                self.reply(Reply::Appended(id, batch));
                appended
            }
            Task::FinishReplay { id, is_complete } => {
                self.replays.finish(id, is_complete).map_err(not_recorded)
            }
            Task::OpenReplay(origin) => {
                return self.reply(Reply::Opened(origin.clone(), open_replay(&origin)));
            }
            Task::ListReplays => {
                let loaded = self.records.labels.load();
                self.reply(Reply::Listed(self.records.labels.attach(self.replays.list())));
                loaded
            }
            Task::DeleteReplay(path) => match std::fs::remove_file(&path) {
                Ok(()) => {
                    self.reply(Reply::Deleted(path.clone()));
                    self.records.labels.set(&path, &Default::default())
                }
                Err(error) => Err(Text::NotDeleted.with("reason", error.to_string())),
            },
            Task::ListFolder(kind, folder) => {
                self.answer(self.documents.list(kind, folder).map(Reply::Folder))
            }
            Task::ReadCrest(path) => self.answer(documents::read_crest(&path).map(Reply::Read)),
            Task::ReadScenario(path) => self.answer(documents::read_scenario(&path).map(Reply::Read)),
            Task::SaveScenario { name, text } => {
                self.answer(self.documents.save_scenario(&name, &text).map(Reply::Saved))
            }
            Task::ReadEdit(origin, replay) => {
                return self.reply(Reply::Edit(origin.clone(), self.documents.read_edit(&origin, &replay)));
            }
            Task::SaveEdit(origin, replay, versions) => {
                self.documents.save_edit(&origin, &replay, &versions).map_err(|reason| {
                    self.reply(Reply::Edit(origin.clone(), self.documents.read_edit(&origin, &replay)));
                    Text::NotSaved.with("reason", reason)
                })
            }
            Task::FindFonts(text) => {
                system_fonts::add_for(&mut self.fonts, &text);
                return self.reply(Reply::Fonts(self.fonts.clone()));
            }
            Task::SummariseReplay(origin) => {
                let summary = open_replay(&origin).map(|replay| replay.info());
                return self.reply(Reply::Summarised(origin, Box::new(summary)));
            }
            Task::Store(record) => self.records.store(record, |reply| _ = self.outbox.send(reply)),
            // Only a browser's menu offers this.
            Task::DownloadReplay(_) => return,
            Task::Export(request) => return self.exports.start(*request),
            Task::CancelExport => return self.exports.cancel(),
            Task::Photograph { scene, view, size } => return self.exports.photograph(scene, view, size),
        };
        self.report(result);
    }

    fn quota(&mut self, bytes: u64) -> Quota {
        // Another instance may have set a best since the scores were last read.
        for loaded in [self.records.scores.load(), self.records.labels.load()] {
            self.report(loaded);
        }
        let Records { settings, scores, labels, .. } = &self.records;
        let is_size_known = settings.as_ref().is_none_or(|file| file.uncertain() == Default::default());
        Quota {
            bytes,
            kept: scores.scores().replays().map(PathBuf::from).chain(labels.starred()).collect(),
            may_delete: is_size_known && scores.is_complete() && labels.is_complete(),
        }
    }

    fn answer(&self, result: Result<Reply, String>) -> Result<(), Words> {
        result.map(|reply| self.reply(reply)).map_err(Words::from)
    }

    fn reply(&self, reply: Reply) {
        // Nobody is listening once the program has closed.
        _ = self.outbox.send(reply);
    }

    fn report(&self, result: Result<(), Words>) {
        if let Err(warning) = result {
            self.reply(Reply::Warning(warning));
        }
    }
}
