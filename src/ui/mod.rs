//! The HUD, the menus and the lab's panels.
//!
//! [`show`] draws a [`UiState`] and returns [`Request`]s, without changing any state. It needs no window, so
//! the same screens work on any texture. Lengths are in points. A screen is at least 1280 × 720 points, or 1067
//! × 600 where the player may enlarge the UI.

pub(crate) mod call_view;
pub(crate) mod canvas;
mod driver;
mod export_view;
pub(crate) mod film_view;
pub mod frame_times;
pub mod game_view;
pub(crate) mod gauges;
mod headset_view;
mod hints;
mod hud;
pub(crate) mod lab_view;
mod library_view;
pub mod menu;
mod menu_view;
pub mod options;
mod plots;
mod prompts;
pub mod text;
pub mod theme;
mod toast;
mod touch_view;
pub mod typing;
mod viewer_view;
mod warnings;

use egui::{Rect, Vec2};

pub use driver::{Driver, Layout, Painter, UiOverlay};
pub use toast::Toast;

use crate::game::lesson::Aid;
use crate::i18n::fonts::Fonts;
use crate::i18n::{Language, Text};
use crate::input::{Action, Device, Legends, Nav, Thumb, ViewerAction};
use crate::lab::{Exhibit, History, Lab};
use crate::scene::View;
use crate::settings::{Dials, Settings};
use crate::sim::Outcome;
use crate::sim::scenario::Scenario;
use crate::snapshot::Snapshot;
use crate::viewer::Viewer;
use crate::viewer::export::{ExportOptions, ExportProgress};
use crate::viewer::library::Library;
use canvas::Canvas;
use frame_times::FrameTimes;
use game_view::Attendance;
use menu::{Menu, Notice, Page};
use typing::{Field, Typing};

const LEAST_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// The width of an upright phone's screen in points, for a page that is one column, and for a wide page.
const UPRIGHT_WIDTHS: [f32; 2] = [640.0, 840.0];
/// The UI scale on a phone that lies on its side.
const PHONE_SCALE: f32 = 1.2;

/// What the program runs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    #[default]
    Desktop,
    Browser,
    /// A browser on a small touch screen.
    Phone,
}

impl Host {
    pub fn is_browser(self) -> bool {
        self != Self::Desktop
    }
}

/// Everything that the UI reads.
pub struct UiState<'a> {
    /// The scenario of the replay or the current run. On the title and the set-up pages it is the player's
    /// choice.
    pub scenario: &'a Scenario,
    pub game: game_view::Game<'a>,
    pub snapshot: &'a Snapshot,
    pub history: &'a History,
    pub held_seconds: f64,
    pub outcome: Option<Outcome>,
    /// Whether the run has ended, and any fall has played out.
    pub is_over: bool,
    pub menu: Option<&'a Menu>,
    pub lab: Option<&'a Lab>,
    pub viewer: Option<&'a Viewer>,
    pub library: &'a Library,
    pub typing: Option<&'a Typing>,
    /// For users' text.
    pub fonts: &'a Fonts,
    pub export: Option<&'a ExportProgress>,
    pub toast: Option<&'a Toast>,
    /// Seconds until a run that has been taken over begins.
    pub countdown: f64,
    /// In a headset, the instruction that the run is waiting for the player to follow.
    pub awaited: Option<Text>,
    pub settings: &'a Settings,
    /// The settings file, if there is one.
    pub settings_file: Option<&'a std::path::Path>,
    pub host: Host,
    pub thumb: Option<Thumb>,
    pub in_headset: bool,
    /// Whether the player in a headset has asked for a run's buttons and dials.
    pub shows_headset_buttons: bool,
    /// The options for the next export.
    pub export_options: ExportOptions,
    pub frame_times: &'a FrameTimes,
    /// The main view, for captions on things in the world.
    pub view: View,
    pub device: Device,
    pub legends: &'a Legends,
    pub language: Language,
}

/// A request made with the pointer. Buttons and keys produce the same requests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Act(Action),
    Viewer(ViewerAction),
    /// Go to this time of the replay, s.
    Seek(f64),
    /// The pointer has moved over the viewer.
    PointerMoved,
    Nav(Nav),
    /// Select this item of the menu.
    Point(usize),
}

/// The scale at which the UI fits a target of this many pixels.
pub fn pixels_per_point(size: [u32; 2]) -> f32 {
    // Below a quarter, text is unreadable anyway, and glyphs could shrink to zero pixels.
    (size[0] as f32 / LEAST_SCREEN.x).min(size[1] as f32 / LEAST_SCREEN.y).max(0.25)
}

/// A target of this many pixels, in points.
pub(crate) fn screen_rect(size: [u32; 2]) -> Rect {
    Rect::from_min_size(egui::Pos2::ZERO, Vec2::new(size[0] as f32, size[1] as f32) / pixels_per_point(size))
}

impl UiState<'_> {
    /// The scale for a target of this many pixels, including the player's UI scale.
    pub fn pixels_per_point(&self, size: [u32; 2]) -> f32 {
        pixels_per_point(size) * self.scale(size)
    }

    pub fn rect(&self, size: [u32; 2]) -> Rect {
        screen_rect(size) / self.scale(size)
    }

    /// The player's UI scale, capped at 1 on a screen that needs all of its 1280 × 720 points.
    fn scale(&self, [width, height]: [u32; 2]) -> f32 {
        let is_phone = self.host == Host::Phone && !self.in_headset;
        let is_one_column = self.game.viewfinder.is_none()
            && (self.menu.is_some() || self.viewer.is_none() && self.lab.is_none());
        if is_phone && is_one_column && height > width * 3 / 2 {
            let is_wide = self.menu.is_some_and(|menu| game_view::pages::is_wide(menu.page));
            return LEAST_SCREEN.x / UPRIGHT_WIDTHS[usize::from(is_wide)];
        }
        let is_full = match self.menu {
            Some(menu) => {
                let is_long = matches!(
                    menu.page,
                    Page::Title
                        | Page::Help
                        | Page::Replays
                        | Page::Browse(_)
                        | Page::Film
                        | Page::Shot(_)
                        | Page::Setup
                        | Page::Programme(_)
                        | Page::Together
                        | Page::Challenges
                );
                is_long || game_view::pages::is_wide(menu.page) || self.game.viewfinder.is_some()
            }
            None => self.viewer.is_some() || self.lab.is_some(),
        };
        let wanted = if is_phone { PHONE_SCALE } else { self.settings.picture.ui_scale as f32 };
        if is_full { wanted.min(1.0) } else { wanted }
    }

    /// The dials to show: the player's choice, unless a lesson's step overrides it.
    pub(crate) fn dials(&self) -> Dials {
        match self.game.progress.and_then(|progress| progress.step()).map(|step| step.aid) {
            None | Some(Aid::Cue) => self.settings.dials,
            Some(Aid::Dials) => Dials { footing: self.settings.dials.footing, ..Dials::ALL },
            Some(Aid::Nothing) => Dials::default(),
        }
    }

    /// Where the renderer should draw the inset, if there is one, in points.
    pub(crate) fn inset(&self, screen: Rect) -> Option<Rect> {
        if self.in_headset || self.menu.is_some() || self.viewer.is_some() || self.snapshot.bearer.is_none() {
            return None;
        }
        match self.lab {
            Some(lab) => (lab.exhibit() == Exhibit::Forces).then(|| lab_view::inset(screen)),
            None => self.settings.picture.inset.then(|| hud::inset(screen)),
        }
    }
}

pub fn show(ui: &mut egui::Ui, state: &UiState) -> Vec<Request> {
    theme::add_fallbacks(ui.ctx(), state.fonts);
    let mut canvas = Canvas {
        ui,
        bindings: &state.settings.bindings,
        left_handed: state.settings.controls.left_handed,
        device: state.device,
        legends: state.legends,
        language: state.language,
        requests: Vec::new(),
    };
    match (state.menu, state.viewer, state.lab) {
        _ if let Some(viewfinder) = state.game.viewfinder => {
            game_view::photo::show(&mut canvas, state, viewfinder)
        }
        _ if let Some(typing) = state.typing => {
            let name = match typing.field {
                Field::Setting(setting) => setting.read(state).name,
                Field::ReplayName(_) => Text::NameReplay,
                Field::ScenarioName => Text::SaveScenario,
            };
            typing::show(&mut canvas, name, typing);
        }
        (Some(menu), ..) => menu_view::show(&mut canvas, state, menu),
        (None, Some(viewer), _) => viewer_view::show(&mut canvas, state, viewer),
        (None, None, Some(lab)) => lab_view::show(&mut canvas, state, lab),
        (None, None, None) if state.in_headset => headset_view::show(&mut canvas, state),
        (None, None, None) => hud::show(&mut canvas, state),
    }
    if state.device == Device::Touch {
        touch_view::show(&mut canvas, state);
    }
    if state.viewer.is_none_or(|viewer| viewer.editor.cue().is_none()) {
        call_view::show(&canvas, state);
    }
    if let (None, Some(outcome), true) = (state.menu, state.outcome, state.is_over) {
        game_view::ending::show(&mut canvas, state, outcome);
    }
    match state.menu {
        None if state.countdown > 0.0 => hud::countdown(&canvas, state, state.countdown),
        Some(Menu { notice: Some(Notice::PadBack(seconds)), .. }) => hud::countdown(&canvas, state, *seconds),
        _ => {}
    }
    if let Attendance::Leaving(seconds) = state.game.attendance {
        game_view::still_there(&canvas, seconds);
    }
    if let Some(export) = state.export {
        export_view::show(&canvas, state, export);
    }
    if state.settings.picture.frame_times {
        frame_times::show(&canvas, state);
    }
    if let Some(toast) = state.toast {
        toast::show(&mut canvas, state, toast);
    }
    if state.in_headset {
        headset_view::pointer(&canvas);
    }
    canvas.requests
}
