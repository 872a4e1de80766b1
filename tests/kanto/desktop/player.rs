//! Plays the program with no window: a hand on a pad, and a clock that the test turns.

use std::path::Path;

use gilrs::{Axis, Button};
use kanto::desktop::{App, Archive};
use kanto::input::{PadSignal, Signal};
use kanto::scenario::Source;
use kanto::snapshot::Snapshot;
use kanto::ui::menu::{Item, Page};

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
        Self { app: App::at_title(Source::default(), None).unwrap() }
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
