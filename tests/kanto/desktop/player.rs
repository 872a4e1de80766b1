//! Plays the program with no window: a hand on a pad, and a clock that the test turns.

use std::path::Path;

use gilrs::{Axis, Button};
use kanto::app::{App, Archive};
use kanto::i18n::Text;
use kanto::input::{PadSignal, Signal};
use kanto::scenario::Source;
use kanto::snapshot::Snapshot;
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;

pub const FRAME: f64 = 1.0 / 60.0;

pub struct Player {
    pub app: App,
}

pub fn source(overrides: &[&str]) -> Source {
    overrides.iter().fold(Source::default(), |source, assignment| source.with(assignment))
}

impl Player {
    pub fn in_a_run(overrides: &[&str]) -> Self {
        Self { app: App::playing(source(overrides), None).unwrap() }
    }

    pub fn recorded_in(folder: &Path, overrides: &[&str]) -> Self {
        Self {
            app: App::playing(source(overrides), Some(Archive::new(Some(folder.to_owned()), None))).unwrap(),
        }
    }

    pub fn at_the_title() -> Self {
        Self::at_a_title(None)
    }

    /// With its replays and its scores in a folder.
    pub fn at_home_in(folder: &Path) -> Self {
        let mut archive = Archive::new(Some(folder.to_owned()), None);
        archive.pace = kanto::replay::Pace::Patient;
        let mut player = Self::at_a_title(Some(archive));
        player.app.keep_scores_in(folder.join("scores.toml"));
        player
    }

    /// The street is left empty, which is quicker and changes no run.
    fn at_a_title(archive: Option<Archive>) -> Self {
        let mut app = App::at_title(Source::default(), archive).unwrap();
        app.thin_street(0.0);
        Self { app }
    }

    /// A frame of no length follows, so that the signal acts but no time passes.
    pub fn pad(&mut self, signal: PadSignal) {
        self.app.controls.receive(Signal::Pad(0, signal));
        self.app.update(0.0);
    }

    pub fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            for pressed in [true, false] {
                self.pad(PadSignal::Button { button, pressed });
            }
        }
    }

    /// Goes down the page to an item.
    pub fn select(&mut self, item: Item) {
        for _ in 0..self.app.menu().expect("no menu is open").count() {
            if self.app.menu().is_some_and(|menu| menu.selected() == item) {
                return;
            }
            self.tap(&[Button::DPadDown]);
        }
        panic!("{:?} has no {item:?}", self.page());
    }

    /// Each in turn, from one page to the next.
    pub fn choose(&mut self, items: &[Item]) {
        for &item in items {
            self.select(item);
            self.tap(&[Button::South]);
        }
    }

    /// Chooses the item that has this name.
    pub fn pick(&mut self, name: Text) {
        let menu = self.app.menu().expect("no menu is open");
        let is_named = |item: &Item| matches!(item, Item::Choose(_, its) if *its == name);
        let item = (0..menu.count()).map(|index| menu.item(index)).find(is_named);
        self.choose(&[item.unwrap_or_else(|| panic!("{:?} has no {name:?}", menu.page))]);
    }

    pub fn open(&mut self, pages: &[Page]) {
        pages.iter().for_each(|&page| self.choose(&[Item::Open(page)]));
    }

    /// Steps a setting with the D-pad.
    pub fn step(&mut self, setting: Setting, button: Button) {
        self.select(Item::Setting(setting));
        self.tap(&[button]);
    }

    pub fn push_right(&mut self, value: f64) {
        self.pad(PadSignal::Axis(Axis::LeftStickX, value));
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as usize {
            self.app.update(FRAME);
        }
    }

    /// Plays on until the run has ended.
    pub fn wait_for_the_fall(&mut self) {
        while self.app.performance().run().outcome().is_none() {
            assert!(self.time() < 60.0 && self.page().is_none(), "the pole did not fall");
            self.app.update(FRAME);
        }
    }

    /// Plays on from there until the fall has played out.
    pub fn wait_for_the_card(&mut self) {
        while !self.app.performance().run().is_over() {
            assert!(self.time() < 90.0 && self.page().is_none(), "the fall did not end");
            self.app.update(FRAME);
        }
    }

    /// The run's last tick, not interpolated.
    pub fn snapshot(&self) -> Snapshot {
        self.app.performance().run().snapshot()
    }

    pub fn time(&self) -> f64 {
        self.snapshot().time
    }

    pub fn page(&self) -> Option<Page> {
        self.app.menu().map(|menu| menu.page)
    }
}
