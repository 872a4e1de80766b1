//! The desktop program's rules: what each press does on each screen, and when the run waits.
//!
//! It has no window, no GPU and no clock, so tests can play it frame by frame.

mod archive;
mod choices;
mod export;
mod headset;
mod hearing;
mod kiosk;
mod modes;
mod pauses;
mod performance;
mod photo;
mod practice;
mod presentation;
mod presses;
mod quota;
mod recording;
mod replays;
mod runs;
mod score_book;
mod screen;
mod settings;
mod setup;
mod street;
mod toasts;

use std::path::Path;

use crate::files::stored::Stored;
use crate::game::difficulty::Difficulty;
use crate::game::scores::Standing;
use crate::i18n::{Language, Text};
use crate::input::{Controls, Motors};
use crate::lab::Lab;
use crate::pacing::LONGEST_GAP;
use crate::present::Viewpoint;
use crate::run::{Coach, Run};
use crate::scenario::Source;
use crate::settings::{Settings, SettingsStore};
use crate::sim::Preset;
use crate::street::Street;
use crate::ui::Toast;
use crate::ui::frame_times::FrameTimes;
use crate::ui::menu::{Choice, Menu, Notice, Page};
use crate::viewer::export::{Export, Order};
use crate::viewer::library::Library;
use crate::viewer::{Ghost, Viewer};
pub use archive::{Archive, NamedFile};
pub use headset::Body;
use kiosk::Kiosk;
use modes::Challenge;
use performance::Performance;
use photo::{Developing, Photo};
use recording::Recordings;
use runs::SuspendedRun;
use score_book::ScoreBook;
use setup::Setup;
pub use setup::SetupError;

/// Seconds from the return of a pad, or of tracking, to the run's.
const TAKE_HOLD: f64 = 3.0;

pub struct App {
    pub controls: Controls,
    /// What is spoken unless the settings name a language.
    pub system_language: Language,
    setup: Setup,
    /// `None` where the set-up lasts only until the program ends.
    setup_file: Option<Stored>,
    pub frame_times: FrameTimes,
    settings: Settings,
    /// `None` where the settings last only until the program ends.
    keeper: Option<SettingsStore>,
    is_in_headset: bool,
    /// What the next export will be.
    order: Order,
    performance: Performance,
    suspended: Option<SuspendedRun>,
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
    score_book: ScoreBook,
    /// Of the next contest or festival night. Each is `None` until the player chooses.
    size: Option<Preset>,
    difficulty: Option<Difficulty>,
    /// `None` until a judged run is decided.
    standing: Option<Standing>,
    /// Seconds for which a result that has just come up ignores the buttons.
    deaf_for: f64,
    photo: Option<Photo>,
    developing: Option<Developing>,
    kiosk: Option<Kiosk>,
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
            performance: Performance::new(Run::on(setup.rig()), Coach::default()),
            suspended: None,
            street: Street::default(),
            street_share: 1.0,
            setup,
            setup_file: None,
            menu: None,
            lab: None,
            viewpoint: Viewpoint::default(),
            recordings: Recordings::new(archive),
            library: Library::default(),
            viewer: None,
            challenge: None,
            score_book: ScoreBook::default(),
            size: None,
            difficulty: None,
            standing: None,
            deaf_for: 0.0,
            photo: None,
            developing: None,
            kiosk: None,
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

    /// One frame, `elapsed` seconds after the one before.
    pub fn update(&mut self, elapsed: f64) {
        let held_up = elapsed > LONGEST_GAP;
        let elapsed = if held_up { 0.0 } else { elapsed };
        self.age_toast(elapsed);
        self.count_down(elapsed);
        self.follow_export(elapsed);
        self.follow_picture(false);
        let mut intent = self.controls.take_intent(elapsed);
        intent.stick = (intent.stick + self.body.tilt).clamp_length_max(1.0);
        self.attend(elapsed, &mut intent);
        self.arrive(elapsed, &intent);
        for &press in &intent.presses {
            self.press(press);
        }
        // After the presses, or a Pause pressed during the gap would undo this one.
        if held_up {
            self.pause(Some(Notice::HeldUp));
        }
        if self.photo.is_some() {
            self.fly(elapsed, &intent);
        } else if self.is_at_title() || self.is_arriving() && self.menu.is_none() {
            self.demonstrate(elapsed);
        } else if self.menu.is_none() && self.viewer.is_some() {
            self.play_replay(elapsed, &intent);
        } else if self.menu.is_none() {
            self.perform(elapsed, &intent);
        }
        self.follow_street();
        self.tend_settings(elapsed);
        self.tend_setup();
        self.report_recording();
    }

    /// Finishes the replay of the run in hand, and gives up any export. Call it before leaving, however that comes about.
    pub fn close(&mut self) {
        self.end_comparison();
        self.recordings.leave(self.performance.run());
        self.recordings.wait();
        self.report_recording();
        self.tend_settings(f64::INFINITY);
        self.save_setup();
        self.save_scores_again();
        self.follow_picture(true);
        self.follow_export(0.0);
        if self.export.take().is_some() {
            self.warn(Text::ExportCancelled);
        }
    }

    fn report_recording(&mut self) {
        if let Some(reason) = self.recordings.take_failure() {
            self.warn(Text::NotRecorded.with("reason", reason.to_string()));
        }
    }

    fn set_lab(&mut self, lab: Option<Lab>) {
        self.viewpoint.study(lab.is_some());
        self.lab = lab;
        self.end_comparison();
    }
}
