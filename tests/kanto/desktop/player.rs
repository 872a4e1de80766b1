//! Plays the program with no window: a hand on a pad, and a clock that the test turns.

use std::path::{Path, PathBuf};

use gilrs::{Axis, Button};
use kanto::app::{App, FrameInput, LiveRun};
use kanto::game::challenge::Date;
use kanto::i18n::Text;
use kanto::input::{PadSignal, Signal};
use kanto::platform::storage::{Archive, Locations, NamedFile, Storage, open_replay};
use kanto::scenario::Source;
use kanto::snapshot::Snapshot;
use kanto::ui::Request;
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;
use kanto::viewer::library::Origin;

pub const FRAME: f64 = 1.0 / 60.0;

pub struct Player {
    pub app: App,
    pub storage: Storage,
    pub today: Date,
    pub next: FrameInput,
}

/// The street is left empty, which is quicker and changes no run.
pub fn title() -> App {
    let mut app = App::at_title(Source::default()).unwrap();
    app.thin_street(0.0);
    app
}

pub fn source(overrides: &[&str]) -> Source {
    overrides.iter().fold(Source::default(), |source, assignment| source.with(assignment))
}

pub fn archive_in(folder: &Path) -> Option<Archive> {
    Some(Archive { folder: Some(folder.to_owned()), named: None })
}

pub fn archive_named(path: &Path, overwrite: bool) -> Option<Archive> {
    Some(Archive { folder: None, named: Some(NamedFile { path: path.to_owned(), overwrite }) })
}

/// Replays and scores in one folder.
pub fn home_in(folder: &Path) -> Locations {
    Locations {
        replays: archive_in(folder),
        scores: Some(folder.join("scores.toml")),
        ..Locations::default()
    }
}

impl Player {
    pub fn new(mut app: App, locations: Locations) -> Self {
        let storage = Storage::open(locations, &mut app, false).unwrap();
        Self { app, storage, today: Date(20270803), next: FrameInput::default() }
    }

    pub fn in_a_run(overrides: &[&str]) -> Self {
        Self::new(App::playing(source(overrides)).unwrap(), Locations::default())
    }

    pub fn recorded_in(folder: &Path, overrides: &[&str]) -> Self {
        let locations = Locations { replays: archive_in(folder), ..Locations::default() };
        Self::new(App::playing(source(overrides)).unwrap(), locations)
    }

    pub fn at_the_title() -> Self {
        Self::new(title(), Locations::default())
    }

    pub fn at_home_in(folder: &Path) -> Self {
        Self::new(title(), home_in(folder))
    }

    pub fn keep_scores_in(&mut self, file: PathBuf) {
        let locations = Locations { scores: Some(file), ..Locations::default() };
        self.storage = Storage::open(locations, &mut self.app, false).unwrap();
    }

    /// One frame. Unlike the real program, it then waits for the disk, so that a test can look at the result.
    pub fn update(&mut self, elapsed: f64) {
        let effects =
            self.app.update(FrameInput { elapsed, today: self.today, ..std::mem::take(&mut self.next) });
        self.storage.exchange(&mut self.app, effects.tasks);
        self.storage.wait(&mut self.app);
    }

    /// For the next frame.
    pub fn signal(&mut self, signal: Signal) {
        self.next.signals.push(signal);
    }

    /// A frame of no length follows, except after a seek: the frame that seeks is the one to look at.
    pub fn request(&mut self, request: Request) {
        self.next.requests.push(request);
        if !matches!(request, Request::Seek(_)) {
            self.update(0.0);
        }
    }

    pub fn close(&mut self) {
        self.storage.close(&mut self.app);
    }

    pub fn watch(&mut self, origin: Origin) {
        self.app.watch(origin.clone(), open_replay(&origin).unwrap()).unwrap();
    }

    pub fn live(&self) -> &LiveRun {
        self.app.live_run().expect("a replay is on the screen")
    }

    /// A frame of no length follows, so that the signal acts but no time passes.
    pub fn pad(&mut self, signal: PadSignal) {
        self.signal(Signal::Pad(0, signal));
        self.update(0.0);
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
            self.update(FRAME);
        }
    }

    /// Plays on until the run has ended.
    pub fn wait_for_the_fall(&mut self) {
        while self.live().run().outcome().is_none() {
            assert!(self.time() < 60.0 && self.page().is_none(), "the pole did not fall");
            self.update(FRAME);
        }
    }

    /// Plays on from there until the fall has played out.
    pub fn wait_for_the_card(&mut self) {
        while !self.live().run().is_over() {
            assert!(self.time() < 90.0 && self.page().is_none(), "the fall did not end");
            self.update(FRAME);
        }
    }

    /// The run's last tick, not interpolated.
    pub fn snapshot(&self) -> Snapshot {
        self.live().run().snapshot()
    }

    pub fn time(&self) -> f64 {
        self.snapshot().time
    }

    pub fn page(&self) -> Option<Page> {
        self.app.menu().map(|menu| menu.page)
    }
}
