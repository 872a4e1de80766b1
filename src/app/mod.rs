//! The program's rules: what each input does on each screen, and when the run waits.
//!
//! [`App::update`] takes a [`FrameInput`] and returns [`Effects`]. The app has no clock, thread, disk or GPU, so a
//! window, a headset and a test all drive it in the same way.

mod editing;
mod effects;
mod files;
mod governor;
mod headset;
mod input;
mod kiosk;
mod live_run;
mod menus;
mod modes;
mod output;
mod photo;
mod play;
mod recording;
mod replays;
mod settings;
mod setup;
mod toasts;
mod tournament;
mod typing;

pub use effects::{
    Body, Document, Effects, ExportFailure, FrameInput, Record, RecordingId, ReplayFile, Reply, ScoreChange,
    SettingsChange, Task, TextInput,
};
pub use live_run::LiveRun;
pub use setup::SetupError;

use std::path::{Path, PathBuf};

use crate::game::challenge::Date;
use crate::game::difficulty::Difficulty;
use crate::game::hint::Hint;
use crate::game::scores::Scores;
use crate::i18n::{Language, Text};
use crate::input::{Controls, Intent, Party, Signal};
use crate::lab::Lab;
use crate::pacing::LONGEST_GAP;
use crate::present::Viewpoint;
use crate::run::{Coach, Heat, Run, Summary};
use crate::scenario::Source;
use crate::settings::{Settings, UncertainKeys};
use crate::sim::Preset;
use crate::sim::town::Town;
use crate::street::LiveStreet;
use crate::ui::Host;
use crate::ui::frame_times::FrameTimes;
use crate::ui::menu::{Menu, Notice, Page};
use crate::ui::typing::Typing;
use crate::viewer::export::{ExportOptions, ExportProgress};
use crate::viewer::library::Library;
use crate::viewer::{Ghost, Viewer};
use effects::Outbox;
use governor::Governor;
use kiosk::Kiosk;
use photo::PhotoMode;
use play::{Play, RunPlan, Steering};
use recording::Recording;
use replays::Opening;
use setup::Setup;
use toasts::Toasts;
use typing::Lettering;

/// The countdown from the return of a gamepad, or of tracking, to the resumption of the run, s.
const RESUME_DELAY: f64 = 3.0;

/// What fills the picture. A menu or the photo mode may lie over it.
enum Screen {
    /// A computer bearer performs behind the title menu.
    Title(Box<LiveRun>),
    /// A player in a headset sees the kantō from the street before standing under it.
    Arrival {
        demonstration: Box<LiveRun>,
        seconds_left: f64,
    },
    Play(Box<Play>),
    Replay(Box<Viewer>),
}

/// What the app needs to know about the platform's storage.
#[derive(Default)]
pub struct StorageInfo {
    /// Whether runs are recorded.
    pub records: bool,
    pub replay_folder: Option<PathBuf>,
    /// Shown in the menu.
    pub settings_file: Option<PathBuf>,
    pub uncertain: UncertainKeys,
}

#[derive(Default)]
struct Overlays {
    menu: Option<Menu>,
    /// Lies over the menu that opened it, so time stands still.
    photo: Option<PhotoMode>,
    /// Seconds for which a new result ignores the buttons.
    input_lockout: f64,
}

pub struct App {
    screen: Screen,
    /// How many times the screen has been replaced.
    screen_changes: u64,
    overlays: Overlays,
    /// Lies over the menu that opened it.
    typing: Option<Typing>,
    lettering: Lettering,
    toasts: Toasts,
    viewpoint: Viewpoint,
    street: LiveStreet,
    /// The share of a scenario's other poles that is simulated.
    street_share: f64,

    controls: Controls,
    host: Host,
    is_in_headset: bool,
    body: Body,
    kiosk: Option<Kiosk>,
    pub frame_times: FrameTimes,
    governor: Governor,

    settings: Settings,
    /// Used unless the settings name a language.
    pub system_language: Language,
    scores: Scores,
    setup: Setup,
    /// The last picture and typed colour that the town had, so that stepping past them loses neither.
    own_town: Town,
    /// For the next scored run. Each is `None` until the player chooses.
    size: Option<Preset>,
    difficulty: Option<Difficulty>,
    /// Whether the next free routine has a flower hat.
    flower_hat: bool,
    today: Date,
    /// The other towns' fixture that is being simulated, with its tournament's edition.
    heat: Option<(u32, Box<Heat>)>,
    export_options: ExportOptions,
    /// The result of the last run that the player has left.
    last_result: Option<Summary>,

    storage: StorageInfo,
    library: Library,
    outbox: Outbox,
    pending: Pending,
    wants_recentring: bool,
    wants_to_quit: bool,
}

/// The tasks whose replies the app is waiting for.
#[derive(Default)]
struct Pending {
    opening: Option<Opening>,
    export: Option<ExportProgress>,
    photo: bool,
    score_changes: usize,
    is_closing: bool,
}

impl App {
    /// Starts on the play screen.
    pub fn playing(source: Source) -> Result<Self, SetupError> {
        let setup = Setup::new(source)?;
        Ok(Self {
            screen: Screen::Play(Box::new(Play::new(None, &setup))),
            screen_changes: 0,
            overlays: Overlays::default(),
            typing: None,
            lettering: Lettering::default(),
            toasts: Toasts::default(),
            viewpoint: Viewpoint::default(),
            street: LiveStreet::default(),
            street_share: 1.0,
            controls: Controls::default(),
            host: Host::default(),
            is_in_headset: false,
            body: Body::default(),
            kiosk: None,
            frame_times: FrameTimes::default(),
            governor: Governor::default(),
            settings: Settings::default(),
            system_language: Language::default(),
            scores: Scores::default(),
            setup,
            own_town: Town::default(),
            size: None,
            difficulty: None,
            flower_hat: false,
            today: Date::default(),
            heat: None,
            export_options: ExportOptions::default(),
            last_result: None,
            storage: StorageInfo::default(),
            library: Library::default(),
            outbox: Outbox::default(),
            pending: Pending::default(),
            wants_recentring: false,
            wants_to_quit: false,
        })
    }

    pub fn at_title(source: Source) -> Result<Self, SetupError> {
        let mut app = Self::playing(source)?;
        app.go_to_title();
        Ok(app)
    }

    /// Call before the first frame, unless the host is a desktop.
    pub fn set_host(&mut self, host: Host) {
        self.host = host;
        if host == Host::Phone {
            self.controls.receive(Signal::Touch(None));
        }
        self.reopen_menu();
    }

    /// Call before the first frame, with the stored scores.
    pub(crate) fn connect_storage(&mut self, storage: StorageInfo, scores: Scores) {
        self.library.folder.clone_from(&storage.replay_folder);
        (self.storage, self.scores) = (storage, scores);
        self.reopen_menu();
    }

    /// Advances the program by one frame.
    pub fn update(&mut self, input: FrameInput) -> Effects {
        // The run never catches up through a stall.
        let is_stalled = input.elapsed > LONGEST_GAP;
        let elapsed = if is_stalled { 0.0 } else { input.elapsed };
        let run_before = self.run_id();

        // Timers.
        self.toasts.advance(elapsed);
        self.count_down(elapsed);
        if let Some(export) = &mut self.pending.export {
            export.advance(elapsed);
        }

        // Input. The pause for a stall comes last, or a Pause pressed during the stall would undo it.
        self.track_body(input.body);
        (self.today, self.controls.in_lab) = (input.today, self.lab().is_some());
        self.controls.arrange(self.party());
        input.requests.into_iter().for_each(|request| self.click(request));
        input.text.into_iter().for_each(|text| self.type_text(text));
        // Of several files, only the last could stay open.
        input.dropped.into_iter().last().into_iter().for_each(|path| self.receive_drop(path));
        input.signals.into_iter().for_each(|signal| self.controls.receive(signal));
        let mut intent = self.controls.take_intent(elapsed);
        if self.overlays.photo.is_none() {
            intent.stick = glam::DVec2::from_angle(self.body.heading).rotate(intent.stick);
        }
        intent.stick = (intent.stick + self.body.tilt).clamp_length_max(1.0);
        self.track_idleness(elapsed, &mut intent);
        self.count_down_arrival(elapsed, &intent);
        intent.presses.iter().for_each(|&press| self.press(press));
        if is_stalled {
            self.pause(Some(Notice::HeldUp));
        }
        self.follow_mapping();
        if self.listening_for().is_none() {
            self.controls.stop_catching();
        }

        // The screen. A headset needs one frame to put the player in position for a new run.
        let is_placed = !self.is_in_headset || self.body.head.is_some() && self.run_id() == run_before;
        let is_paused = self.overlays.menu.is_some();
        let has_result = self.menu().is_some_and(|menu| menu.root.is_result());
        self.advance_heats(elapsed);
        match &mut self.screen {
            _ if let Some(photo) = &mut self.overlays.photo => photo.fly(elapsed, &intent),
            Screen::Title(demonstration) => demonstration.demonstrate(elapsed),
            // Behind the score sheet, the team raises a fallen pole and lights it again.
            Screen::Play(play)
                if has_result && play.run().outcome().is_some() && play.run().state().team.is_some() =>
            {
                play.attempt.live.advance(elapsed, glam::DVec2::ZERO, None, |_, _| {});
            }
            _ if is_paused => {}
            Screen::Arrival { demonstration, .. } => demonstration.demonstrate(elapsed),
            Screen::Play(_) if is_placed => self.advance_play(elapsed, &intent),
            Screen::Play(_) => {}
            Screen::Replay(viewer) => {
                if let Err(error) = viewer.advance(elapsed, intent.scrub, intent.look) {
                    self.warn_of_replay(&error);
                }
            }
        }
        if self.play().is_none() && self.live_run().is_some_and(|demonstration| demonstration.run().is_over())
        {
            self.restart();
        }
        self.follow_editor();
        self.follow_street(elapsed);
        self.follow_text();
        Effects { tasks: self.take_tasks(), recentre: std::mem::take(&mut self.wants_recentring) }
    }

    /// Takes the result of a task. Call it between frames. Returns any further tasks.
    #[must_use]
    pub fn receive(&mut self, reply: Reply) -> Vec<Task> {
        match reply {
            Reply::ReplayBegun(id, file) => {
                if let Some(recording) = self.recording_mut(id) {
                    recording.file = Some(file);
                }
            }
            Reply::Appended(id, batch) => {
                if let Some(recording) = self.recording_mut(id) {
                    recording.recycle(*batch);
                }
            }
            Reply::Opened(origin, replay) => self.replay_opened(origin, replay),
            Reply::Listed(files) => self.replays_listed(files),
            Reply::Deleted(path) => self.replay_deleted(path),
            Reply::Folder(listing) => self.folder_listed(listing),
            Reply::Read(document) => self.document_read(document),
            Reply::Saved(path) => self.announce_file(&path),
            Reply::Edit(origin, edit) => self.edit_read(&origin, edit),
            Reply::Fonts(fonts) => self.fonts_found(fonts),
            Reply::Summarised(origin, summary) => {
                if let Some(entry) = self.library.entries.iter_mut().find(|entry| entry.origin == origin) {
                    entry.summary = Some(*summary);
                }
            }
            Reply::Scores(scores) => self.scores_stored(scores),
            Reply::ExportProgress { done, total } => {
                if let Some(export) = &mut self.pending.export {
                    export.report(done, total);
                }
            }
            Reply::ExportEnded(result) => self.export_ended(result),
            Reply::PhotoEnded(result) => self.photo_ended(result),
            Reply::Warning(words) => self.warn(words),
        }
        self.take_tasks()
    }

    /// Finishes the replay and cancels any export. Call it before the program ends, for whatever reason.
    #[must_use]
    pub fn close(&mut self) -> Vec<Task> {
        if let Screen::Play(play) = &mut self.screen {
            play.close(&mut self.outbox);
        }
        (self.pending.opening, self.pending.is_closing) = (None, true);
        self.outbox.push(Task::CancelExport);
        self.take_tasks()
    }

    /// The run that is being simulated: the player's, or a demonstration. `None` on the replay screen.
    pub fn live_run(&self) -> Option<&LiveRun> {
        match &self.screen {
            Screen::Title(demonstration) | Screen::Arrival { demonstration, .. } => Some(demonstration),
            Screen::Play(play) => Some(&play.attempt.live),
            Screen::Replay(_) => None,
        }
    }

    /// The player's own run. `None` except on the play screen.
    pub fn players_run(&self) -> Option<&LiveRun> {
        Some(&self.play()?.attempt.live)
    }

    /// Changes whenever one run or replay replaces another.
    pub(crate) fn run_id(&self) -> [u64; 2] {
        [self.screen_changes, self.play().map_or(0, |play| play.restarts)]
    }

    /// The result of the player's latest run. A demonstration or a replay is not the player's.
    pub fn result(&self) -> Summary {
        let latest = self.players_run().map(LiveRun::summary).or_else(|| self.last_result.clone());
        latest.unwrap_or_else(|| Run::on(self.setup.rig()).summary())
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn menu(&self) -> Option<&Menu> {
        self.overlays.menu.as_ref()
    }

    pub fn lab(&self) -> Option<&Lab> {
        self.play()?.lab.as_ref()
    }

    pub fn viewer(&self) -> Option<&Viewer> {
        if let Screen::Replay(viewer) = &self.screen { Some(viewer) } else { None }
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.play()?.plan.as_ref()?.ghost.as_ref()
    }

    /// The file that the current run is recorded in.
    pub fn replay_path(&self) -> Option<&Path> {
        Some(&self.play()?.replay_file()?.path)
    }

    pub fn export(&self) -> Option<&ExportProgress> {
        self.pending.export.as_ref()
    }

    pub fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }

    pub(crate) fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn is_at_title(&self) -> bool {
        matches!(self.screen, Screen::Title(_))
    }

    /// How many people are playing, and whose turn it is.
    fn party(&self) -> Party {
        let run = self.players_run().map(LiveRun::run).filter(|run| run.scenario().team.players > 1);
        match (self.menu(), run) {
            (Some(menu), _) if menu.page == Page::Together => Party::Gathering,
            (menu, Some(run)) => Party::Playing {
                players: run.scenario().team.players,
                turn: (menu.is_none() && !run.is_decided()).then(|| run.state().bearer_number()),
            },
            (_, None) => Party::Alone,
        }
    }

    fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = &self.screen { Some(play) } else { None }
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if let Screen::Play(play) = &mut self.screen { Some(play) } else { None }
    }

    fn viewer_mut(&mut self) -> Option<&mut Viewer> {
        if let Screen::Replay(viewer) = &mut self.screen { Some(viewer) } else { None }
    }

    fn recording_mut(&mut self, id: RecordingId) -> Option<&mut Recording> {
        self.play_mut()?.recording_mut(id)
    }

    fn take_tasks(&mut self) -> Vec<Task> {
        std::mem::take(&mut self.outbox.tasks)
    }

    /// Replaces the screen, and closes its overlays.
    fn set_screen(&mut self, screen: Screen) {
        if let Screen::Play(mut play) = std::mem::replace(&mut self.screen, screen) {
            play.close(&mut self.outbox);
            self.last_result = Some(play.attempt.live.summary());
        }
        self.viewpoint.study(false);
        (self.overlays, self.pending.opening) = (Overlays::default(), None);
        self.screen_changes += 1;
    }

    fn go_to_title(&mut self) {
        self.set_screen(Screen::Title(self.demonstration(true)));
        self.open_menu(Page::Title, None);
    }

    fn demonstration(&self, is_for_title: bool) -> Box<LiveRun> {
        let rig = if is_for_title { self.setup.behind_the_title() } else { self.setup.demonstration() };
        Box::new(LiveRun::new(Run::on(rig), Coach::default()))
    }

    /// Opens a new play screen. Without a plan, it is free practice.
    fn start(&mut self, plan: Option<RunPlan>) {
        self.set_screen(Screen::Play(Box::new(Play::new(plan, &self.setup))));
    }

    /// Starts the current screen's run again. The lab and any menu stay open.
    fn restart(&mut self) {
        let fresh =
            self.live_run().filter(|_| self.play().is_none()).map(|_| self.demonstration(self.is_at_title()));
        match (&mut self.screen, fresh) {
            (Screen::Play(play), _) => play.restart(&self.setup, &mut self.outbox),
            (Screen::Title(demonstration) | Screen::Arrival { demonstration, .. }, Some(fresh)) => {
                (*demonstration, self.screen_changes) = (fresh, self.screen_changes + 1);
            }
            _ => {}
        }
    }

    fn advance_play(&mut self, elapsed: f64, intent: &Intent) {
        self.viewpoint.advance(intent.look, intent.looks_up, elapsed);
        let steering = Steering { stick: intent.stick, carry: self.body.carry, gaze: self.gaze() };
        let is_waiting = self.waits_for_hold() || self.body.awaits_rest || self.pending.opening.is_some();
        let quota = self.quota();
        let (Screen::Play(play), outbox) = (&mut self.screen, &mut self.outbox) else { return };
        if self.storage.records && play.countdown <= 0.0 && play.attempt.recording.is_none() {
            play.attempt.recording = Some(Recording::begin(play.run(), &steering.gaze, quota, outbox));
        }
        play.advance(if is_waiting { 0.0 } else { elapsed }, &steering, outbox);
        if !self.settings.picture.cue {
            play.attempt.live.hide_cue();
        }

        let run = play.attempt.live.run();
        let has_steered = run.state().bearer.is_some() && run.held_seconds() >= Hint::STEERING_TIME;
        let steering_hint = has_steered.then_some(Hint::Steering(run.scenario().control));
        if play.attempt.recording.as_mut().is_some_and(|recording| recording.abandon_if_behind(outbox)) {
            self.warn(Text::NotRecorded.with("reason", "the disk is a minute behind".to_owned()));
        }
        if let Some(hint) = steering_hint {
            self.learn(hint);
        }
        self.move_ghost();
        self.conclude();
    }
}
