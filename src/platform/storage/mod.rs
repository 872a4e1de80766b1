//! Carries out the app's [`Task`]s on the disk, on a thread of their own, so that no frame waits for them.

mod documents;
mod exports;
mod labels;
mod replays;
mod scores;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{io, thread};

pub use replays::{Archive, NamedFile, open_replay};

use crate::app::{App, Reply, StorageInfo, Task};
use crate::export::system_fonts;
use crate::files::stored::{StoredFile, Unreadable};
use crate::files::text;
use crate::i18n::fonts::Fonts;
use crate::i18n::{Text, Words};
use crate::input::PadMappings;
use documents::Documents;
use exports::Exports;
use labels::Labels;
use replays::{Quota, Replays};
use scores::ScoreFile;
use settings::SettingsFile;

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

pub(crate) fn read_pad_mappings(path: &Path) -> Result<PadMappings, String> {
    PadMappings::parse(&text::read(path)?)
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
        // The settings come first, since they choose the language of the other warnings.
        let settings = locations.settings.map(|path| SettingsFile::load(path, app));
        let mut scores = ScoreFile::new(locations.scores);
        if let Err(warning) = scores.load() {
            app.queue_warning(warning);
        }
        let setup = locations.setup.map(|path| load_setup(path, app, has_headset));
        let town = locations.town.map(|path| load_town(path, app));
        let pad_mappings = locations.pad_mappings.map(|path| load_pad_mappings(path, app));
        let info = StorageInfo {
            records: locations.replays.is_some(),
            replay_folder: locations.replays.as_ref().and_then(|archive| archive.folder.clone()),
            settings_file: settings.as_ref().map(|file| file.path().to_owned()),
            uncertain: settings.as_ref().map(SettingsFile::uncertain).unwrap_or_default(),
        };
        for (applies, warning) in [
            (info.uncertain.staff_key, Text::KioskKeyUnknown),
            (info.uncertain.quota && !info.uncertain.staff_key, Text::KioskQuotaUnknown),
            (!scores.is_complete(), Text::KioskBestsUnknown),
        ] {
            if app.is_locked() && applies {
                app.queue_warning(warning);
            }
        }

        let ((messages, inbox), (outbox, replies)) = (channel(), channel());
        let exports = Exports::new(info.replay_folder.clone(), outbox.clone());
        let labels = Labels::in_folder(info.replay_folder.as_deref());
        let documents = Documents {
            replays: info.replay_folder.clone().unwrap_or_default(),
            scenarios: locations.scenarios,
        };
        app.connect_storage(info, scores.scores().clone());
        let replays = Replays::new(locations.replays.unwrap_or_default());
        let worker = Worker {
            replays,
            town,
            labels,
            documents,
            fonts: Fonts::default(),
            scores,
            settings,
            setup,
            pad_mappings,
            exports,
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

fn load_setup(path: PathBuf, app: &mut App, has_headset: bool) -> StoredFile {
    let mut file = StoredFile::at(path);
    let restore = |path: &Path| app.restore_setup(&file_name(path), &text::read(path)?, has_headset);
    if let Err(unreadable) = file.load(restore) {
        app.queue_warning(describe_unreadable(Text::SetupUnreadable, unreadable));
    }
    file
}

fn load_town(path: PathBuf, app: &mut App) -> StoredFile {
    let mut file = StoredFile::at(path);
    if let Err(unreadable) = file.load(|path| app.restore_town(&file_name(path), &text::read(path)?)) {
        app.queue_warning(describe_unreadable(Text::TownUnreadable, unreadable));
    }
    file
}

fn load_pad_mappings(path: PathBuf, app: &mut App) -> StoredFile {
    let mut file = StoredFile::at(path);
    match file.load(read_pad_mappings) {
        Ok(mappings) => app.restore_pad_mappings(mappings.unwrap_or_default()),
        Err(unreadable) => app.queue_warning(describe_unreadable(Text::MappingsUnreadable, unreadable)),
    }
    file
}

/// `message` has a `$file` and a `$reason`.
fn describe_unreadable(message: Text, Unreadable { problem, kept_as }: Unreadable) -> Words {
    message.with("file", file_name(&kept_as)).with("reason", problem)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The state of the storage thread.
struct Worker {
    replays: Replays,
    labels: Labels,
    documents: Documents,
    fonts: Fonts,
    scores: ScoreFile,
    settings: Option<SettingsFile>,
    setup: Option<StoredFile>,
    town: Option<StoredFile>,
    pad_mappings: Option<StoredFile>,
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
                        let saved = self.scores.save();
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
                let loaded = self.labels.load();
                let labelled =
                    self.replays.list().into_iter().map(|path| (path.clone(), self.labels.of(&path)));
                self.reply(Reply::Listed(labelled.collect()));
                loaded
            }
            Task::LabelReplay(path, label) => self.labels.set(&path, &label),
            Task::DeleteReplay(path) => match std::fs::remove_file(&path) {
                Ok(()) => {
                    self.reply(Reply::Deleted(path.clone()));
                    self.labels.set(&path, &Default::default())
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
            Task::ChangeScores(change) => {
                let changed = self.scores.change(change);
                self.reply(Reply::Scores(self.scores.scores().clone()));
                changed
            }
            Task::ChangeSettings(changes, settings) => {
                self.settings.as_mut().map_or(Ok(()), |file| file.change(changes, &settings))
            }
            Task::SaveSetup(text) => {
                let saved = self.setup.as_ref().map_or(Ok(()), |file| file.save(text));
                saved.map_err(|error| Text::SetupNotSaved.with("reason", error.to_string()))
            }
            Task::SaveTown(text) => {
                let saved = self.town.as_ref().map_or(Ok(()), |file| file.save(text));
                saved.map_err(|error| Text::NotSaved.with("reason", error.to_string()))
            }
            Task::SavePadMappings(text) => {
                let saved = self.pad_mappings.as_ref().map_or(Ok(()), |file| file.save(text));
                saved.map_err(|error| Text::SettingsNotSaved.with("reason", error.to_string()))
            }
            Task::Export(request) => return self.exports.start(*request),
            Task::CancelExport => return self.exports.cancel(),
            Task::Photograph { scene, view, size } => return self.exports.photograph(scene, view, size),
        };
        self.report(result);
    }

    fn quota(&mut self, bytes: u64) -> Quota {
        // Another instance may have set a best since the scores were last read.
        let loaded = self.scores.load();
        self.report(loaded);
        let loaded = self.labels.load();
        self.report(loaded);
        let is_size_known = self.settings.as_ref().is_none_or(|file| file.uncertain() == Default::default());
        Quota {
            bytes,
            kept: self.scores.scores().replays().map(PathBuf::from).chain(self.labels.starred()).collect(),
            may_delete: is_size_known && self.scores.is_complete() && self.labels.is_complete(),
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
