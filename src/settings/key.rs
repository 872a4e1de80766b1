//! Every setting that a menu can step: its name in the file, where it lives, and the values that it takes.

use super::{MirrorView, Settings};
use crate::i18n::Language;
use crate::render::Quality;

const DEAD_ZONES: [f64; 10] = [0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];
const SENSITIVITIES: [f64; 11] = [0.25, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0];
const TENTHS: [f64; 11] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
const FIELDS_OF_VIEW: [f64; 7] = [0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4];
const UI_SCALES: [f64; 7] = [0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2];
/// m.
const HEIGHTS: [f64; 13] = [-0.3, -0.2, -0.15, -0.1, -0.05, 0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6];
/// Degrees.
const TURNS: [f64; 5] = [0.0, 15.0, 30.0, 45.0, 90.0];
/// m.
const DISTANCES: [f64; 4] = [0.0, 1.5, 3.0, 5.0];
pub const RENDER_SCALES: [f64; 8] = [0.5, 0.6, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0];

/// The name that is written, and the others that are read.
type Names = (&'static str, &'static [&'static str]);

const LANGUAGES: [(Option<Language>, Names); 3] = [
    (None, ("auto", &["自動"])),
    (Some(Language::English), ("en", &["english", "英語"])),
    (Some(Language::Japanese), ("ja", &["japanese", "jp", "日本語"])),
];
const QUALITIES: [(Option<Quality>, Names); 4] = [
    (None, ("auto", &["自動"])),
    (Some(Quality::Low), ("low", &["低"])),
    (Some(Quality::Medium), ("medium", &["中"])),
    (Some(Quality::High), ("high", &["高"])),
];
const MIRRORS: [(MirrorView, Names); 2] =
    [(MirrorView::Eye, ("eye", &["自分の視点"])), (MirrorView::Audience, ("audience", &["観客席"]))];

/// A field of [`Settings`].
pub struct Place<T> {
    pub get: fn(&Settings) -> T,
    pub set: fn(&mut Settings, T),
}

pub enum Kind {
    Switch(Place<bool>),
    /// With the rising notches that a menu offers. A file may give anything from the first to the last.
    Amount(Place<f64>, &'static [f64]),
    /// An index into the names.
    Choice(Place<usize>, fn() -> Vec<Names>),
}

macro_rules! kind {
    ($($field:ident).+, switch) => {
        Kind::Switch(Place { get: |all| all.$($field).+, set: |all, on| all.$($field).+ = on })
    };
    ($($field:ident).+, amount $notches:ident) => {
        Kind::Amount(Place { get: |all| all.$($field).+, set: |all, amount| all.$($field).+ = amount }, &$notches)
    };
    ($($field:ident).+, choice $choices:ident) => {
        Kind::Choice(
            Place {
                get: |all| $choices.iter().position(|(value, _)| *value == all.$($field).+).unwrap_or(0),
                set: |all, index| all.$($field).+ = $choices[index].0,
            },
            || $choices.map(|(_, names)| names).to_vec(),
        )
    };
}

macro_rules! keys {
    ($($key:ident: $($field:ident).+ = $kind:ident $($values:ident)?,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key { $($key,)+ }

        impl Key {
            /// In the order of the file.
            pub const ALL: &[Self] = &[$(Self::$key,)+];

            fn path(self) -> &'static [&'static str] {
                match self { $(Self::$key => &[$(stringify!($field)),+],)+ }
            }

            pub fn kind(self) -> Kind {
                match self { $(Self::$key => kind!($($field).+, $kind $($values)?),)+ }
            }
        }
    };
}

// A field's path is its name in the file, so renaming one breaks users' files.
keys! {
    Language: language = choice LANGUAGES,

    DeadZone: controls.dead_zone = amount DEAD_ZONES,
    LeanSensitivity: controls.lean_sensitivity = amount SENSITIVITIES,
    LookSensitivity: controls.look_sensitivity = amount SENSITIVITIES,
    InvertLean: controls.invert_lean = switch,
    InvertLook: controls.invert_look = switch,
    LeftHanded: controls.left_handed = switch,
    Rumble: controls.rumble = amount TENTHS,

    FullScreen: picture.full_screen = switch,
    Quality: picture.quality = choice QUALITIES,
    FieldOfView: picture.field_of_view = amount FIELDS_OF_VIEW,
    UiScale: picture.ui_scale = amount UI_SCALES,
    Inset: picture.inset = switch,
    Cue: picture.cue = switch,
    ReducedFlicker: picture.reduced_flicker = switch,
    ReducedMotion: picture.reduced_motion = switch,
    FrameTimes: picture.frame_times = switch,

    LeanDial: dials.lean = switch,
    PlaceDial: dials.place = switch,
    WindDial: dials.wind = switch,
    FootingDial: dials.footing = switch,

    MasterVolume: volume.master = amount TENTHS,
    MusicVolume: volume.music = amount TENTHS,
    CrowdVolume: volume.crowd = amount TENTHS,
    EffectsVolume: volume.effects = amount TENTHS,

    Seated: vr.seated = switch,
    Height: vr.height = amount HEIGHTS,
    MainHand: vr.left_handed = switch,
    Tilt: vr.tilt = switch,
    SnapTurn: vr.snap_turn = amount TURNS,
    Vignette: vr.vignette = switch,
    HeadsetLeanDial: vr.lean_dial = switch,
    StandBack: vr.stand_back = amount DISTANCES,
    RenderScale: vr.render_scale = amount RENDER_SCALES,
    Mirror: vr.mirror = choice MIRRORS,
}

impl Key {
    /// Its table in the file, or `None` at the top.
    pub fn table(self) -> Option<&'static str> {
        self.path().iter().rev().nth(1).copied()
    }

    pub fn name(self) -> &'static str {
        self.path()[self.path().len() - 1]
    }

    /// Goes to the next value (+1) or the one before (−1). Choices wrap round; amounts stop at their ends.
    pub fn step(self, settings: &mut Settings, by: isize) {
        match self.kind() {
            Kind::Switch(Place { get, set }) => set(settings, !get(settings)),
            Kind::Amount(Place { get, set }, notches) => set(settings, notch(notches, get(settings), by)),
            Kind::Choice(Place { get, set }, names) => {
                set(settings, (get(settings) as isize + by).rem_euclid(names().len() as isize) as usize);
            }
        }
    }

    pub fn copy(self, from: &Settings, to: &mut Settings) {
        match self.kind() {
            Kind::Switch(Place { get, set }) => set(to, get(from)),
            Kind::Amount(Place { get, set }, _) => set(to, get(from)),
            Kind::Choice(Place { get, set }, _) => set(to, get(from)),
        }
    }
}

/// The nearest of the rising `values` beyond `now`, which a file may have set between two of them.
pub fn notch(values: &[f64], now: f64, by: isize) -> f64 {
    let next = if by > 0 {
        values.iter().find(|&&value| value > now)
    } else {
        values.iter().rfind(|&&value| value < now)
    };
    next.copied().unwrap_or(now)
}
