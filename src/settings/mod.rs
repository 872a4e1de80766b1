//! The player's preferences, which never affect a run's physics, and the file that stores them.
//!
//! [`Settings`] is plain data. [`Key`] describes each value once, for the file and the menus alike.

mod edit;
mod file;
mod key;
mod parse;

pub use edit::edit;
pub use file::{describe_changes, write};
pub use key::{Field, Key, RENDER_SCALES, ValueKind, notch};
pub(crate) use parse::parse;
pub use parse::{ParsedSettings, UncertainKeys, read};

use crate::audio::Volume;
use crate::i18n::Language;
use crate::input::{Bindings, ControlSettings, Direction};
use crate::render::Quality;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub controls: ControlSettings,
    pub bindings: Bindings,
    pub picture: Picture,
    pub dials: Dials,
    pub volume: Volume,
    pub vr: Comfort,
    pub kiosk: Kiosk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    pub full_screen: bool,
    /// `None` chooses by the graphics adapter.
    pub quality: Option<Quality>,
    /// A multiplier on each camera's own field of view.
    pub field_of_view: f64,
    pub ui_scale: f64,
    /// Whether a run shows the audience's view in a corner.
    pub inset: bool,
    /// Whether a diamond shows where to hold the stick.
    pub cue: bool,
    pub reduced_flicker: bool,
    pub reduced_motion: bool,
    pub frame_times: bool,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            full_screen: false,
            quality: None,
            field_of_view: 1.0,
            ui_scale: 1.0,
            inset: false,
            cue: true,
            reduced_flicker: false,
            reduced_motion: false,
            frame_times: false,
        }
    }
}

/// Which dials a run shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dials {
    pub lean: bool,
    pub place: bool,
    pub wind: bool,
    pub footing: bool,
}

impl Dials {
    pub const ALL: Self = Self { lean: true, place: true, wind: true, footing: true };

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// The settings that apply only in a headset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// Raises the eyes to a standing height.
    pub seated: bool,
    /// Added to the player's height, m.
    pub height: f64,
    pub left_handed: bool,
    /// Whether tilting the main controller steers, as well as its stick.
    pub tilt: bool,
    /// Degrees for each flick of the other stick; 0 for none.
    pub snap_turn: f64,
    pub vignette: bool,
    /// Whether a small dial at eye level shows the lean.
    pub lean_dial: bool,
    /// How much further than usual behind the bearer the player follows, m.
    pub stand_back: f64,
    /// A multiplier on each side of the runtime's recommended resolution.
    pub render_scale: f64,
    pub mirror: MirrorView,
}

/// What the mirror window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MirrorView {
    Eye,
    Audience,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            seated: false,
            height: 0.0,
            left_handed: false,
            tilt: true,
            snap_turn: 30.0,
            vignette: true,
            lean_dial: true,
            stand_back: 0.0,
            render_scale: 1.0,
            mirror: MirrorView::Eye,
        }
    }
}

impl Comfort {
    /// 0 for the left and 1 for the right.
    pub fn main_hand(&self) -> usize {
        usize::from(!self.left_handed)
    }

    /// The sign of x on the main hand's side.
    pub(crate) fn side(&self) -> f32 {
        if self.left_handed { -1.0 } else { 1.0 }
    }
}

/// For an exhibition. Staff set these in the file: no menu shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Kiosk {
    /// After this long without input, the demonstration restarts.
    pub idle_seconds: f64,
    /// The disk quota for visitors' replays, MB.
    pub quota_mb: u64,
    /// The sequence of menu moves that unlocks the kiosk.
    pub staff_key: Vec<Direction>,
}

impl Default for Kiosk {
    fn default() -> Self {
        use Direction::{Down, Left, Right, Up};
        Self {
            idle_seconds: 60.0,
            quota_mb: 500,
            staff_key: vec![Up, Up, Left, Right, Down, Down, Right, Left],
        }
    }
}
