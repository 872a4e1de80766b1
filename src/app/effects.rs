//! The app's interface to a platform: the input of a frame, the work that the app asks for, and the replies.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use crate::game::challenge::Date;
use crate::game::difficulty::Difficulty;
use crate::game::hint::Hint;
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Scores, Trial};
use crate::game::tournament::{Decision, Fixture};
use crate::i18n::Words;
use crate::i18n::fonts::Fonts;
use crate::input::{Bindable, Button, Signal};
use crate::replay::{self, Batch, Replay, ReplayInfo};
use crate::run::Run;
use crate::scene::{Scene, View};
use crate::settings::{Key, Settings};
use crate::sim::Scenario;
use crate::snapshot::Pose;
use crate::ui::Request;
use crate::viewer::edit::Edit;
use crate::viewer::export::ExportRequest;
use crate::viewer::library::{FileKind, Label, Listing, Origin};

/// Everything that has happened since the previous frame.
#[derive(Default)]
pub struct FrameInput {
    /// In seconds.
    pub elapsed: f64,
    /// From the gamepads, the keyboard, the mouse and a headset's controllers.
    pub signals: Vec<Signal>,
    /// From the pointer, as reported by the previous frame's UI.
    pub requests: Vec<Request>,
    /// While [`App::is_typing`](super::App::is_typing).
    pub text: Vec<TextInput>,
    /// Files that have been dropped on the window.
    pub dropped: Vec<PathBuf>,
    pub body: Body,
    pub today: Date,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextInput {
    Text(String),
    /// What an input method is still converting.
    Composing(String),
    Backspace,
    Accept,
    Cancel,
}

/// The tracked body of a player in a headset. The default is for a desktop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// In the world frame. The head and the hands are recorded in the replay.
    pub head: Option<Pose>,
    pub hands: [Option<Pose>; 2],
    /// The main hand's tilt, which is added to the stick.
    pub tilt: DVec2,
    /// Under `direct`, the target for the support, in metres from the stance. The run waits until there is one.
    pub carry: Option<DVec3>,
    /// Under `direct`, whether the pole has returned to the palm and the player's hand has not yet taken it.
    pub awaits_hand: bool,
    /// Whether the run must wait for the hand to come to rest, so that its neutral pose can be taken.
    pub awaits_rest: bool,
    /// How far to the left of the bearer's forward the player faces, rad. Sticks steer from this, as tilt does.
    pub heading: f64,
    /// Whether the headset has not been put on yet.
    pub is_absent: bool,
    /// Whether the other controller is standing in for a main one that is asleep.
    pub uses_spare_hand: bool,
    /// Whether the runtime has lost track of a part that the run depends on.
    pub is_lost: bool,
    /// Whether the player has asked for the panel's buttons.
    pub wants_buttons: bool,
    /// Whether a trigger was pulled in this frame.
    pub pulled_trigger: bool,
}

/// What the platform must do after a frame. The picture, the sound and the rumble follow from the app's state, so
/// the platform queries those instead.
#[derive(Default)]
#[must_use]
pub struct Effects {
    pub tasks: Vec<Task>,
    /// Make the headset's current pose the centre of the play space.
    pub recentre: bool,
}

/// Work that needs the disk or a thread. The platform starts tasks in order, and no frame waits for one.
pub enum Task {
    /// Creates a replay file. `quota` limits the size of the replay folder, in bytes.
    BeginReplay {
        id: RecordingId,
        run: Box<Run>,
        quota: Option<u64>,
    },
    AppendToReplay(RecordingId, Box<Batch>),
    /// An incomplete replay is closed, but replaces no older file.
    FinishReplay {
        id: RecordingId,
        is_complete: bool,
    },
    OpenReplay(Origin),
    ListReplays,
    SummariseReplay(Origin),
    DeleteReplay(PathBuf),
    /// Without a folder, storage chooses one.
    ListFolder(FileKind, Option<PathBuf>),
    ReadCrest(PathBuf),
    ReadScenario(PathBuf),
    /// Writes a new file, whose name begins with `name`.
    SaveScenario {
        name: String,
        text: String,
    },
    /// Reads the edit that lies beside a replay.
    ReadEdit(Origin, Replay),
    /// With the edit before and after a change.
    SaveEdit(Origin, Replay, Box<[Edit; 2]>),
    /// Looks on the system for fonts that have these characters.
    FindFonts(String),
    Store(Record),
    /// In a browser, hands the replay to the user as a file.
    DownloadReplay(Origin),
    Export(Box<ExportRequest>),
    CancelExport,
    /// `size` is in pixels.
    Photograph {
        scene: Box<Scene>,
        view: View,
        size: [u32; 2],
    },
}

/// A change to one of the small files that are kept for the user.
pub enum Record {
    Scores(ScoreChange),
    /// Only the listed changes are written, with their values from the given settings.
    Settings(Vec<SettingsChange>, Box<Settings>),
    /// Of a replay.
    Label(PathBuf, Label),
    /// The set-up of free practice, as a scenario file.
    Setup(String),
    /// The same for the town.
    Town(String),
    /// The mappings that the player has made for gamepads, as TOML.
    PadMappings(String),
}

/// The result of a [`Task`].
pub enum Reply {
    ReplayBegun(RecordingId, ReplayFile),
    /// One for each [`Task::AppendToReplay`], whether or not it succeeded.
    Appended(RecordingId, Box<Batch>),
    Opened(Origin, Result<Replay, replay::Error>),
    /// Newest first.
    Listed(Vec<(PathBuf, Label)>),
    Deleted(PathBuf),
    Folder(Listing),
    Read(Document),
    Saved(PathBuf),
    /// Also follows a [`Task::SaveEdit`] that was refused.
    Edit(Origin, Result<Edit, String>),
    /// All that have been found so far.
    Fonts(Fonts),
    Summarised(Origin, Box<Result<ReplayInfo, replay::Error>>),
    /// One for each [`Record::Scores`]. Includes any changes that another instance has made.
    Scores(Scores),
    ExportProgress {
        done: u64,
        total: u64,
    },
    ExportEnded(Result<PathBuf, ExportFailure>),
    PhotoEnded(Result<PathBuf, String>),
    /// A failure that the app only needs to show.
    Warning(Words),
}

/// A file that the player has chosen.
pub enum Document {
    /// As [`Crest::Picture`](crate::sim::town::Crest::Picture) holds it.
    Crest(Vec<u8>),
    Scenario(Box<Scenario>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordingId(pub(super) u64);

#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub path: PathBuf,
    /// How the scores file refers to this replay. `None` if the path is not valid Unicode.
    pub name_in_scores: Option<String>,
    /// A pipe or a device cannot be read back.
    pub is_stream: bool,
}

pub enum ExportFailure {
    Cancelled,
    NoEncoder,
    Other(String),
}

/// Storage applies a change to the file's current contents, so that two instances lose none of each other's.
#[derive(Clone, Debug)]
pub enum ScoreChange {
    Pass(Lesson),
    Learn(Hint),
    ForgetLessons,
    Offer {
        class: Class,
        score: f64,
        replay: Option<String>,
    },
    OfferTrial {
        trial: Trial,
        difficulty: Difficulty,
        score: f64,
    },
    /// These two have no effect on any tournament but the edition that they name.
    Decide {
        edition: u32,
        fixture: Fixture,
        decision: Decision,
    },
    NextTournament {
        after: u32,
    },
}

impl ScoreChange {
    /// Returns whether the scores changed.
    pub fn apply(&self, scores: &mut Scores) -> bool {
        let before = scores.clone();
        match self {
            Self::Pass(lesson) => scores.pass(*lesson),
            Self::Learn(hint) => scores.learn(*hint),
            Self::ForgetLessons => scores.forget_lessons(),
            Self::Offer { class, score, replay } => _ = scores.offer(*class, *score, replay.clone()),
            Self::OfferTrial { trial, difficulty, score } => scores.offer_trial(*trial, *difficulty, *score),
            Self::Decide { edition, .. } | Self::NextTournament { after: edition }
                if *edition != scores.tournament.edition() => {}
            Self::Decide { fixture, decision, .. } => scores.tournament.record(*fixture, *decision),
            Self::NextTournament { .. } => scores.tournament = scores.tournament.next(),
        }
        *scores != before
    }
}

/// Like [`ScoreChange`]. It also keeps the value of a flag, which is for one launch, out of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsChange {
    Value(Key),
    Rebind(Bindable, Button),
    DefaultBindings,
}

/// The tasks that have not yet been handed to the platform.
#[derive(Default)]
pub(super) struct Outbox {
    pub tasks: Vec<Task>,
    recordings_begun: u64,
}

impl Outbox {
    pub fn push(&mut self, task: Task) {
        self.tasks.push(task);
    }

    pub fn store(&mut self, record: Record) {
        self.push(Task::Store(record));
    }

    pub(crate) fn next_recording(&mut self) -> RecordingId {
        self.recordings_begun += 1;
        RecordingId(self.recordings_begun)
    }
}
