//! The desktop program's rules: what each press does on each screen, and when the run waits.
//!
//! It has no window, no GPU and no clock, so tests can play it frame by frame.

mod export;
mod headset;
mod hearing;
mod pauses;
mod replays;
mod settings;
mod street;

use std::path::Path;

use glam::DVec2;

use super::archive::Archive;
use super::performance::Performance;
use super::recording::Recordings;
use super::setup::{Setup, SetupError};
use super::viewpoint::Viewpoint;
use crate::input::{Action, Controls, Intent, LabAction, Motors, Nav, Press};
use crate::lab::{Exhibit, Lab};
use crate::pacing::LONGEST_GAP;
use crate::replay::Gaze;
use crate::run::Run;
use crate::scenario::Source;
use crate::scene::{Camera, View};
use crate::settings::{Keeper, Settings};
use crate::sim::Command;
use crate::sim::technique::Technique;
use crate::stored::Unreadable;
use crate::street::Street;
use crate::ui::frame_times::FrameTimes;
use crate::ui::menu::{Choice, Menu, Notice, Page};
use crate::ui::settings::{Change, Setting, cycle};
use crate::ui::text::{Language, Say, Text};
use crate::ui::{Request, Screen, Toast};
use crate::viewer::export::{Export, Order};
use crate::viewer::library::Library;
use crate::viewer::{Ghost, Viewer};
pub use headset::Body;
use replays::Challenge;

/// Seconds from the return of a pad, or of tracking, to the run's.
const TAKE_HOLD: f64 = 3.0;
/// Seconds after a fall before Accept retries. It shares a button with a technique, which may be on its
/// way down already.
const ENDING_SINKS_IN: f64 = 0.6;
/// The bearer behind the title shows each technique for this many seconds.
const DEMONSTRATION_TURN: f64 = 9.0;

pub struct App {
    pub controls: Controls,
    /// What is spoken unless the settings name a language.
    pub system_language: Language,
    setup: Setup,
    pub frame_times: FrameTimes,
    settings: Settings,
    /// `None` where the settings last only until the program ends.
    keeper: Option<Keeper>,
    is_in_headset: bool,
    /// What the next export will be.
    order: Order,
    performance: Performance,
    street: Street,
    street_share: f64,
    menu: Option<Menu>,
    lab: Option<Lab>,
    viewpoint: Viewpoint,
    recordings: Recordings,
    library: Library,
    /// While it is open, the performance waits unplayed.
    viewer: Option<Viewer>,
    challenge: Option<Challenge>,
    /// Seconds until the run begins.
    count_in: f64,
    export: Option<Export>,
    toast: Option<Toast>,
    /// Those that must not be lost to the one that is up.
    waiting_toasts: Vec<Toast>,
    body: Body,
    /// Seconds until a visitor in a headset steps under the kantō.
    arrival: f64,
    runs_begun: u64,
    wants_recentring: bool,
    wants_to_quit: bool,
}

impl App {
    /// Straight into a run. Without an archive, no run is recorded.
    pub fn playing(source: Source, archive: Option<Archive>) -> Result<Self, SetupError> {
        let setup = Setup::new(source)?;
        Ok(Self {
            controls: Controls::default(),
            system_language: Language::default(),
            frame_times: FrameTimes::default(),
            settings: Settings::default(),
            keeper: None,
            is_in_headset: false,
            order: Order::default(),
            performance: Performance::new(Run::on(setup.rig())),
            street: Street::default(),
            street_share: 1.0,
            setup,
            menu: None,
            lab: None,
            viewpoint: Viewpoint::default(),
            recordings: Recordings::new(archive),
            library: Library::default(),
            viewer: None,
            challenge: None,
            count_in: 0.0,
            export: None,
            toast: None,
            waiting_toasts: Vec::new(),
            body: Body::default(),
            arrival: 0.0,
            runs_begun: 0,
            wants_recentring: false,
            wants_to_quit: false,
        })
    }

    pub fn at_title(source: Source, archive: Option<Archive>) -> Result<Self, SetupError> {
        let mut app = Self::playing(source, archive)?;
        app.choose(Choice::ToTitle);
        Ok(app)
    }

    pub fn performance(&self) -> &Performance {
        &self.performance
    }

    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    pub fn lab(&self) -> Option<&Lab> {
        self.lab.as_ref()
    }

    pub fn viewer(&self) -> Option<&Viewer> {
        self.viewer.as_ref()
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.challenge.as_ref()?.ghost.as_ref()
    }

    /// The file that the run in hand is going to.
    pub fn replay_path(&self) -> Option<&Path> {
        self.recordings.path()
    }

    pub fn export(&self) -> Option<&Export> {
        self.export.as_ref()
    }

    pub fn toast(&self) -> Option<&Toast> {
        self.toast.as_ref()
    }

    pub fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn is_at_title(&self) -> bool {
        self.menu.as_ref().is_some_and(|menu| menu.root == Page::Title)
    }

    /// Whether there is something to click, so that the mouse points and does not look.
    pub fn wants_pointer(&self) -> bool {
        self.menu.is_some()
            || self.lab.is_some()
            || self.viewer.is_some()
            || self.performance.run().outcome().is_some()
    }

    pub fn motors(&self) -> Motors {
        let running =
            self.menu.is_none() && self.count_in <= 0.0 && self.lab.as_ref().is_none_or(Lab::lets_run);
        let motors = match &self.viewer {
            _ if !running => Motors::default(),
            Some(viewer) => viewer.motors(),
            None => self.performance.motors(),
        };
        motors.scaled(self.settings.controls.rumble)
    }

    /// What the UI shows over the given main view.
    pub fn screen(&self, view: View) -> Screen<'_> {
        let (snapshot, history) = match &self.viewer {
            Some(viewer) => (viewer.shown(), viewer.history()),
            None => (self.performance.shown(), self.performance.history()),
        };
        let choosing = self.is_at_title() || self.menu().is_some_and(|menu| menu.page == Page::Setup);
        Screen {
            scenario: if choosing { self.setup.scenario() } else { self.performance.run().scenario() },
            snapshot,
            history,
            held_seconds: self.performance.run().held_seconds(),
            outcome: self.performance.run().outcome(),
            menu: self.menu(),
            lab: self.lab(),
            viewer: self.viewer(),
            library: &self.library,
            export: self.export(),
            toast: self.toast(),
            count_in: self.count_in,
            awaited: self.awaited(),
            settings: &self.settings,
            settings_file: self.keeper.as_ref().map(Keeper::path),
            in_headset: self.is_in_headset,
            order: self.order,
            frame_times: &self.frame_times,
            view,
            device: self.controls.device(),
            language: self.language(),
        }
    }

    /// One frame, `elapsed` seconds after the one before.
    pub fn update(&mut self, elapsed: f64) {
        let held_up = elapsed > LONGEST_GAP;
        let elapsed = if held_up { 0.0 } else { elapsed };
        self.count_down(elapsed);
        self.follow_export(elapsed);
        let mut intent = self.controls.take_intent(elapsed);
        intent.stick = (intent.stick + self.body.tilt).clamp_length_max(1.0);
        self.arrive(elapsed, &intent);
        for &press in &intent.presses {
            self.press(press);
        }
        // After the presses, or a Pause pressed during the gap would undo this one.
        if held_up {
            self.pause(Some(Notice::HeldUp));
        }
        if self.is_at_title() || self.is_arriving() && self.menu.is_none() {
            self.demonstrate(elapsed);
        } else if self.menu.is_none() && self.viewer.is_some() {
            self.play_replay(elapsed, &intent);
        } else if self.menu.is_none() {
            self.perform(elapsed, &intent);
        }
        self.follow_street();
        self.tend_settings(elapsed);
        self.report_recording();
    }

    /// Finishes the replay of the run in hand, and gives up any export. Call it before leaving, however that comes about.
    pub fn close(&mut self) {
        self.recordings.leave(self.performance.run());
        self.recordings.wait();
        self.report_recording();
        self.tend_settings(f64::INFINITY);
        self.follow_export(0.0);
        if self.export.take().is_some() {
            self.warn(Text::ExportCancelled);
        }
    }

    pub fn request(&mut self, request: Request) {
        let may_retry = self.ending_has_sunk_in();
        match (request, &mut self.menu) {
            (Request::Act(Action::Recentre), _) => self.wants_recentring = true,
            (Request::Point(index), Some(menu)) => menu.point(index),
            (Request::Nav(nav), Some(menu)) => {
                if let Some(choice) = menu.navigate(nav) {
                    self.choose(choice);
                }
            }
            (Request::Act(Action::Pause), Some(menu)) => {
                let choice = if menu.root == Page::Title { Choice::Play } else { Choice::Resume };
                self.choose(choice);
            }
            (Request::Act(Action::Retry), Some(menu)) if menu.root == Page::Pause => {
                self.choose(Choice::Retry)
            }
            (Request::Nav(Nav::Accept), None) if may_retry => self.choose(Choice::Retry),
            (Request::Act(action), None) if self.viewer.is_none() => self.act(action),
            (Request::Stir, None) => self.viewer.iter_mut().for_each(Viewer::stir),
            (Request::Viewer(action), None) => self.act_in_viewer(action),
            (Request::Seek(seconds), None) => self.viewer.iter_mut().for_each(|viewer| viewer.seek(seconds)),
            _ => {}
        }
        if let Some(menu) = self.menu.as_ref().filter(|menu| menu.page == Page::Replays) {
            self.library.glance_at(menu.in_sight());
        }
    }

    fn press(&mut self, press: Press) {
        match press {
            Press::Button { action: Some(Action::Recentre), .. } => self.wants_recentring = true,
            Press::Button { viewer, .. } if self.viewer.is_some() && self.menu.is_none() => {
                viewer.into_iter().for_each(|action| self.act_in_viewer(action));
            }
            Press::Button { action, nav, .. } => {
                let (action, nav) = (action.map(Request::Act), nav.map(Request::Nav));
                let navigating = self.menu.is_some()
                    || nav == Some(Request::Nav(Nav::Accept)) && self.ending_has_sunk_in();
                if let Some(request) = if navigating { nav.or(action) } else { action } {
                    self.request(request);
                }
            }
            Press::Caught(button) => self.bind(button),
            Press::PadLost => {
                self.pause(Some(Notice::PadLost));
                self.replace_notice(|notice| matches!(notice, Notice::PadBack(_)), Notice::PadLost);
            }
            Press::PadFound => {
                self.replace_notice(|notice| *notice == Notice::PadLost, Notice::PadBack(TAKE_HOLD))
            }
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Technique(technique) => self.performance.command(Command::Technique(technique)),
            Action::StepTechnique(by) => {
                let Some(bearer) = &self.performance.shown().bearer else { return };
                self.act(Action::Technique(cycle(&Technique::ALL, bearer.technique, by)));
            }
            Action::Recentre => self.wants_recentring = true,
            Action::AddExtension => self.performance.command(Command::AddExtension),
            Action::Retry => self.choose(Choice::Retry),
            Action::NextCamera => self.viewpoint.next_camera(),
            Action::Pause => self.pause(None),
            Action::Watch if self.performance.run().outcome().is_some() => self.watch_this_run(),
            Action::Watch => {}
            Action::ToggleLab => self.set_lab(self.lab.is_none().then(Lab::default)),
            Action::Lab(action) => {
                let Some(lab) = &mut self.lab else { return };
                lab.act(action, self.performance.run());
                if action == LabAction::NextExhibit && lab.exhibit() == Exhibit::Models {
                    self.restart();
                }
            }
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.menu = None,
            Choice::Play => {
                (self.menu, self.challenge) = (None, None);
                if self.is_in_headset() && self.lab.is_none() {
                    self.viewpoint.camera = Camera::Bearer;
                }
                self.restart();
            }
            Choice::Retry => {
                self.menu = None;
                self.restart();
            }
            Choice::ToTitle => {
                self.set_lab(None);
                (self.viewer, self.challenge) = (None, None);
                self.open_menu(Page::Title, None);
                self.restart();
            }
            Choice::Spectate => self.spectate(),
            Choice::Recentre => self.wants_recentring = true,
            Choice::Rebind(job) => self.listen_for_button(job),
            Choice::RestoreButtons => self.restore_buttons(),
            Choice::RestoreAll => self.restore_settings(),
            Choice::Quit => self.wants_to_quit = true,
            Choice::Adjust(setting, by) => self.adjust(setting, by),
            Choice::ListReplays => self.list_replays(),
            Choice::Watch(index) => {
                if let Some(entry) = self.library.entries.get(index) {
                    self.watch_or_warn(entry.origin.clone());
                }
            }
            Choice::WatchThisRun => self.watch_this_run(),
            Choice::TakeOver => self.take_over(),
            Choice::PlayGhost => self.play_against_ghost(),
            Choice::StartOrCancelExport => self.start_or_cancel_export(),
        }
    }

    fn adjust(&mut self, setting: Setting, by: isize) {
        match setting.step(by, self.setup.scenario(), self.order, self.is_in_headset) {
            Change::Own(key) => self.step_setting(key, by),
            Change::Export(order) => self.order = order,
            Change::Scenario(assignment) => {
                let before = self.setup.scenario().clone();
                match (self.setup.change(setting, assignment), &mut self.menu) {
                    (Err(error), Some(menu)) => menu.notice = Some(Notice::Plain(error.to_string().into())),
                    _ if *self.setup.scenario() != before => {
                        self.challenge = None;
                        self.restart();
                    }
                    _ => {}
                }
            }
        }
    }

    fn perform(&mut self, elapsed: f64, intent: &Intent) {
        if self.is_in_headset() && self.body.head.is_none() {
            return;
        }
        self.viewpoint.turn(intent.look, elapsed);
        if self.count_in > 0.0 {
            self.count_in -= elapsed;
        } else {
            let gaze = Gaze { head: self.body.head, hands: self.body.hands, ..self.viewpoint.gaze() };
            let elapsed = if self.waits_for_hold() { 0.0 } else { elapsed };
            self.performance.carry(self.body.carry);
            self.recordings.begin(self.performance.run(), &gaze);
            let record = |run: &Run, input| self.recordings.after_tick(run, input, &gaze);
            self.performance.advance(elapsed, intent.stick, self.lab.as_mut(), record);
        }
        self.move_ghost();
    }

    fn restart(&mut self) {
        let comparing = self.lab().is_some_and(|lab| lab.exhibit() == Exhibit::Models);
        let (run, count_in) = match &self.challenge {
            // The other models cannot join a run midway.
            Some(challenge) if comparing => (Run::on(challenge.start.rig().clone()), 0.0),
            Some(challenge) => (challenge.start.clone(), challenge.count_in()),
            None if self.is_at_title() || self.is_arriving() => (Run::on(self.setup.demonstration()), 0.0),
            None => (Run::on(self.setup.rig()), 0.0),
        };
        self.recordings.leave(self.performance.run());
        (self.performance, self.count_in) = (Performance::new(run), count_in);
        // In a headset the player has yet to be put in his place for this run.
        (self.body.head, self.runs_begun) = (None, self.runs_begun + 1);
        if let Some(lab) = &mut self.lab {
            lab.set_up(self.performance.run());
        }
    }

    fn report_recording(&mut self) {
        if let Some(reason) = self.recordings.take_failure() {
            self.warn(Text::NotRecorded.with("reason", reason.to_string()));
        }
    }

    fn tell(&mut self, words: impl Say) {
        self.toast = Some(Toast::new(&words.say(self.language()), false));
    }

    /// Says it on the screen and in the log, which goes to stderr.
    fn warn(&mut self, words: impl Say) {
        let toast = Toast::new(&words.say(self.language()), true);
        tracing::warn!("{}", toast.words);
        self.toast = Some(toast);
    }

    /// `message` has a `$file` and a `$reason`. It waits its turn, since several files may fail at one start.
    fn report_unreadable(&mut self, message: Text, Unreadable { problem, kept_as }: &Unreadable) {
        let name = kept_as.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let earlier = self.toast.take();
        self.warn(message.with("file", name).with("reason", problem.clone()));
        self.waiting_toasts.extend(earlier);
    }

    fn set_lab(&mut self, lab: Option<Lab>) {
        self.viewpoint.study(lab.is_some());
        self.lab = lab;
    }

    fn ending_has_sunk_in(&self) -> bool {
        let run = self.performance.run();
        run.is_over()
            || run.outcome().is_some() && self.performance.shown().time > run.held_seconds() + ENDING_SINKS_IN
    }

    /// The bearer behind the title goes through his techniques, and starts again if he drops the pole.
    fn demonstrate(&mut self, elapsed: f64) {
        let turn = |performance: &Performance| (performance.shown().time / DEMONSTRATION_TURN) as usize;
        let before = turn(&self.performance);
        self.performance.advance(elapsed, DVec2::ZERO, None, |_, _| {});
        if turn(&self.performance) != before {
            let shown = [Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Hand];
            self.performance.command(Command::Technique(shown[before % shown.len()]));
        }
        if self.performance.run().is_over() {
            self.restart();
        }
    }
}
