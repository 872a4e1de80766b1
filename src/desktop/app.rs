//! The desktop program's rules: what each press does on each screen, and when the run waits.
//!
//! It has no window, no GPU and no clock, so tests can play it frame by frame.

use glam::DVec2;

use super::performance::Performance;
use super::setup::{Setup, SetupError};
use super::viewpoint::Viewpoint;
use crate::input::{Action, Controls, LabAction, Motors, Nav, Press};
use crate::lab::{Exhibit, Lab};
use crate::pacing::LONGEST_GAP;
use crate::scenario::Source;
use crate::scene::View;
use crate::sim::Command;
use crate::sim::technique::Technique;
use crate::ui::menu::{Choice, Menu, Notice, Page};
use crate::ui::settings::{Change, Preferences, Setting};
use crate::ui::{Request, Screen};

/// Seconds from a pad's return to the run's.
const TAKE_HOLD: f64 = 3.0;
/// Seconds after a fall before Accept retries. It shares a button with a technique, which may be on its
/// way down already.
const ENDING_SINKS_IN: f64 = 0.6;
/// The bearer behind the title shows each technique for this many seconds.
const DEMONSTRATION_TURN: f64 = 9.0;

pub struct App {
    pub controls: Controls,
    setup: Setup,
    preferences: Preferences,
    performance: Performance,
    menu: Option<Menu>,
    lab: Option<Lab>,
    viewpoint: Viewpoint,
    wants_to_quit: bool,
}

impl App {
    /// Straight into a run.
    pub fn playing(source: Source) -> Result<Self, SetupError> {
        let setup = Setup::new(source)?;
        Ok(Self {
            controls: Controls::default(),
            preferences: Preferences::default(),
            performance: Performance::new(setup.rig()),
            setup,
            menu: None,
            lab: None,
            viewpoint: Viewpoint::default(),
            wants_to_quit: false,
        })
    }

    pub fn at_title(source: Source) -> Result<Self, SetupError> {
        let mut app = Self::playing(source)?;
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
        self.menu.is_some() || self.lab.is_some() || self.performance.run().outcome().is_some()
    }

    pub fn motors(&self) -> Motors {
        let running = self.menu.is_none() && self.lab.as_ref().is_none_or(Lab::lets_run);
        if running { self.performance.motors() } else { Motors::default() }
    }

    /// What the UI shows over the given main view.
    pub fn screen(&self, view: View) -> Screen<'_> {
        Screen {
            scenario: self.setup.scenario(),
            snapshot: self.performance.shown(),
            history: self.performance.history(),
            held_seconds: self.performance.run().held_seconds(),
            outcome: self.performance.run().outcome(),
            menu: self.menu(),
            lab: self.lab(),
            preferences: self.preferences,
            view,
            bindings: &self.controls.bindings,
            device: self.controls.device(),
        }
    }

    /// One frame, `elapsed` seconds after the one before.
    pub fn update(&mut self, elapsed: f64) {
        let held_up = elapsed > LONGEST_GAP;
        let elapsed = if held_up { 0.0 } else { elapsed };
        self.count_down(elapsed);
        let intent = self.controls.take_intent(elapsed);
        for press in intent.presses {
            self.press(press);
        }
        // After the presses, or a Pause pressed during the gap would undo this one.
        if held_up {
            self.pause(Some(Notice::HeldUp));
        }
        if self.is_at_title() {
            self.demonstrate(elapsed);
        } else if self.menu.is_none() {
            self.viewpoint.turn(intent.look, elapsed);
            self.performance.advance(elapsed, intent.stick, self.lab.as_mut());
        }
    }

    /// The window has lost the focus, or cannot be seen.
    pub fn look_away(&mut self) {
        self.controls.release_keys();
        self.pause(None);
        if let Some(menu) = &mut self.menu {
            menu.notice.take_if(|notice| matches!(notice, Notice::PadBack(_)));
        }
    }

    pub fn request(&mut self, request: Request) {
        let may_retry = self.ending_has_sunk_in();
        match (request, &mut self.menu) {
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
            (Request::Act(action), None) => self.act(action),
            _ => {}
        }
    }

    fn press(&mut self, press: Press) {
        match press {
            Press::Button { action, nav } => {
                let (action, nav) = (action.map(Request::Act), nav.map(Request::Nav));
                let navigating = self.menu.is_some()
                    || nav == Some(Request::Nav(Nav::Accept)) && self.ending_has_sunk_in();
                if let Some(request) = if navigating { nav.or(action) } else { action } {
                    self.request(request);
                }
            }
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
            Action::AddExtension => self.performance.command(Command::AddExtension),
            Action::Retry => self.choose(Choice::Retry),
            Action::NextCamera => self.viewpoint.next_camera(),
            Action::Pause => self.pause(None),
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
            Choice::Play | Choice::Retry => {
                self.menu = None;
                self.restart();
            }
            Choice::ToTitle => {
                self.set_lab(None);
                self.menu = Some(Menu::new(Page::Title, None));
                self.restart();
            }
            Choice::Quit => self.wants_to_quit = true,
            Choice::Adjust(setting, by) => self.adjust(setting, by),
        }
    }

    fn adjust(&mut self, setting: Setting, by: isize) {
        match setting.step(by, self.setup.scenario(), self.preferences) {
            Change::Preferences(preferences) => {
                self.preferences = preferences;
                self.controls.dead_zone = preferences.dead_zone;
            }
            Change::Scenario(assignment) => {
                let before = self.setup.scenario().clone();
                match (self.setup.change(setting, assignment), &mut self.menu) {
                    (Err(error), Some(menu)) => menu.notice = Some(Notice::Refused(error.to_string())),
                    _ if *self.setup.scenario() != before => self.restart(),
                    _ => {}
                }
            }
        }
    }

    fn restart(&mut self) {
        let rig = if self.is_at_title() { self.setup.demonstration() } else { self.setup.rig() };
        self.performance = Performance::new(rig);
        if let Some(lab) = &mut self.lab {
            lab.set_up(self.performance.run());
        }
    }

    fn set_lab(&mut self, lab: Option<Lab>) {
        self.viewpoint.study(lab.is_some());
        self.lab = lab;
    }

    fn pause(&mut self, notice: Option<Notice>) {
        if self.menu.is_none() {
            self.menu = Some(Menu::new(Page::Pause, notice));
            self.controls.silence_repeat();
        }
    }

    fn replace_notice(&mut self, is_old: impl Fn(&Notice) -> bool, new: Notice) {
        if let Some(Menu { notice: Some(notice), .. }) = &mut self.menu
            && is_old(notice)
        {
            *notice = new;
        }
    }

    fn count_down(&mut self, elapsed: f64) {
        if let Some(Menu { notice: Some(Notice::PadBack(seconds)), .. }) = &mut self.menu {
            *seconds -= elapsed;
            if *seconds <= 0.0 {
                self.choose(Choice::Resume);
            }
        }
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
        self.performance.advance(elapsed, DVec2::ZERO, None);
        if turn(&self.performance) != before {
            let shown = [Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Hand];
            self.performance.command(Command::Technique(shown[before % shown.len()]));
        }
        if self.performance.run().is_over() {
            self.restart();
        }
    }
}
