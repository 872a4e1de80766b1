//! The table of settings, which drives both the file and the menus.
//!
//! To add a setting, give [`Settings`] a field and `keys!` a row. Then list it on a page in `ui/options/pages.rs`.

use super::{MirrorView, Settings};
use crate::i18n::{Language, Text, Words};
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

/// How one value of a choice is spelt in the file and shown in a menu.
#[derive(Clone, Copy)]
pub struct ChoiceName {
    pub name: &'static str,
    /// Other spellings that the file may use.
    pub aliases: &'static [&'static str],
    pub label: Text,
}

const fn named(name: &'static str, aliases: &'static [&'static str], label: Text) -> ChoiceName {
    ChoiceName { name, aliases, label }
}

const LANGUAGES: [(Option<Language>, ChoiceName); 3] = [
    (None, named("auto", &["自動"], Text::Automatic)),
    (Some(Language::English), named("en", &["english", "英語"], Text::English)),
    (Some(Language::Japanese), named("ja", &["japanese", "jp", "日本語"], Text::Japanese)),
];
const QUALITIES: [(Option<Quality>, ChoiceName); 4] = [
    (None, named("auto", &["自動"], Text::Automatic)),
    (Some(Quality::Low), named("low", &["低"], Text::Low)),
    (Some(Quality::Medium), named("medium", &["中"], Text::Medium)),
    (Some(Quality::High), named("high", &["高"], Text::High)),
];
const MIRRORS: [(MirrorView, ChoiceName); 2] = [
    (MirrorView::Eye, named("eye", &["自分の視点"], Text::YourView)),
    (MirrorView::Audience, named("audience", &["観客席"], Text::Audience)),
];

/// Accessors for a field of [`Settings`].
pub struct Field<T> {
    pub get: fn(&Settings) -> T,
    pub set: fn(&mut Settings, T),
}

pub enum ValueKind {
    /// With the labels for `false` and `true`.
    Switch(Field<bool>, [Text; 2]),
    /// With the ascending values that a menu offers, and how it shows one. A file may give any value in their range.
    Amount(Field<f64>, &'static [f64], fn(f64) -> Words),
    /// The field is accessed as an index into the names.
    Choice(Field<usize>, fn() -> Vec<ChoiceName>),
}

macro_rules! kind {
    ($($field:ident).+, switch) => { kind!($($field).+, switch Off On) };
    ($($field:ident).+, switch $off:ident $on:ident) => {
        ValueKind::Switch(Field { get: |all| all.$($field).+, set: |all, on| all.$($field).+ = on }, [Text::$off, Text::$on])
    };
    ($($field:ident).+, amount $notches:ident $format:ident) => {
        ValueKind::Amount(Field { get: |all| all.$($field).+, set: |all, to| all.$($field).+ = to }, &$notches, $format)
    };
    ($($field:ident).+, choice $choices:ident) => {
        ValueKind::Choice(
            Field {
                get: |all| $choices.iter().position(|(value, _)| *value == all.$($field).+).unwrap_or(0),
                set: |all, index| all.$($field).+ = $choices[index].0,
            },
            || $choices.map(|(_, names)| names).to_vec(),
        )
    };
}

macro_rules! keys {
    ($($key:ident: $($field:ident).+ = $kind:ident $(($($argument:ident),+))?, $label:ident, $about:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key { $($key,)+ }

        impl Key {
            /// In the order of the file.
            pub const ALL: &[Self] = &[$(Self::$key,)+];

            fn path(self) -> &'static [&'static str] {
                match self { $(Self::$key => &[$(stringify!($field)),+],)+ }
            }

            pub fn kind(self) -> ValueKind {
                match self { $(Self::$key => kind!($($field).+, $kind $($($argument)+)?),)+ }
            }

            /// Its name in a menu, and the line that explains it.
            pub(crate) fn labels(self) -> [Text; 2] {
                match self { $(Self::$key => [Text::$label, Text::$about],)+ }
            }
        }
    };
}

// Each row is: key, field, kind, and the messages that name and explain it.
// A field's path is its name in the file, so renaming one breaks users' files.
keys! {
    Language: language = choice(LANGUAGES), Language, AboutLanguage;

    DeadZone: controls.dead_zone = amount(DEAD_ZONES, percent), DeadZone, AboutDeadZone;
    LeanSensitivity: controls.lean_sensitivity = amount(SENSITIVITIES, percent), LeanSensitivity, AboutLeanSensitivity;
    LookSensitivity: controls.look_sensitivity = amount(SENSITIVITIES, percent), LookSensitivity, AboutLookSensitivity;
    InvertLean: controls.invert_lean = switch, InvertLean, AboutInvertLean;
    InvertLook: controls.invert_look = switch, InvertLook, AboutInvertLook;
    LeftHanded: controls.left_handed = switch, LeftHanded, AboutLeftHanded;
    Rumble: controls.rumble = amount(TENTHS, percent_or_off), Rumble, AboutRumble;

    FullScreen: picture.full_screen = switch, FullScreen, AboutFullScreen;
    Quality: picture.quality = choice(QUALITIES), Quality, AboutQuality;
    FieldOfView: picture.field_of_view = amount(FIELDS_OF_VIEW, percent), FieldOfView, AboutFieldOfView;
    UiScale: picture.ui_scale = amount(UI_SCALES, percent), UiScale, AboutUiScale;
    Inset: picture.inset = switch, Inset, AboutInset;
    Cue: picture.cue = switch, Cue, AboutCue;
    ReducedFlicker: picture.reduced_flicker = switch, ReducedFlicker, AboutReducedFlicker;
    ReducedMotion: picture.reduced_motion = switch, ReducedMotion, AboutReducedMotion;
    FrameTimes: picture.frame_times = switch, FrameTimes, AboutFrameTimes;

    LeanDial: dials.lean = switch, LeanDial, AboutLeanDial;
    PlaceDial: dials.place = switch, PlaceDial, AboutPlaceDial;
    WindDial: dials.wind = switch, WindDial, AboutWindDial;
    FootingDial: dials.footing = switch, FootingDial, AboutFootingDial;

    MasterVolume: volume.master = amount(TENTHS, percent), MasterVolume, AboutMasterVolume;
    MusicVolume: volume.music = amount(TENTHS, percent), MusicVolume, AboutMusicVolume;
    CrowdVolume: volume.crowd = amount(TENTHS, percent), CrowdVolume, AboutCrowdVolume;
    EffectsVolume: volume.effects = amount(TENTHS, percent), EffectsVolume, AboutEffectsVolume;

    Seated: vr.seated = switch(Standing, Seated), Posture, AboutPosture;
    Height: vr.height = amount(HEIGHTS, centimetres), Height, AboutHeight;
    MainHand: vr.left_handed = switch(RightHand, LeftHand), MainHand, AboutMainHand;
    Tilt: vr.tilt = switch, TiltToLean, AboutTilt;
    SnapTurn: vr.snap_turn = amount(TURNS, degrees), SnapTurn, AboutSnapTurn;
    Vignette: vr.vignette = switch, Vignette, AboutVignette;
    HeadsetLeanDial: vr.lean_dial = switch, LeanDial, AboutLeanDial;
    StandBack: vr.stand_back = amount(DISTANCES, metres), StandBack, AboutStandBack;
    RenderScale: vr.render_scale = amount(RENDER_SCALES, percent), RenderScale, AboutRenderScale;
    Mirror: vr.mirror = choice(MIRRORS), Mirror, AboutMirror;
}

fn percent(share: f64) -> Words {
    Text::Percent.number(100.0 * share, 0)
}

fn percent_or_off(share: f64) -> Words {
    if share == 0.0 { Text::Off.into() } else { percent(share) }
}

fn degrees(angle: f64) -> Words {
    if angle == 0.0 { Text::Off.into() } else { Text::Degrees.number(angle, 0) }
}

fn metres(length: f64) -> Words {
    if length == 0.0 { Text::Off.into() } else { Text::Metres.number(length, 1) }
}

fn centimetres(metres: f64) -> Words {
    Text::Centimetres.number(100.0 * metres, 0)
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
            ValueKind::Switch(Field { get, set }, _) => set(settings, !get(settings)),
            ValueKind::Amount(Field { get, set }, notches, _) => {
                set(settings, notch(notches, get(settings), by))
            }
            ValueKind::Choice(Field { get, set }, choices) => {
                set(settings, (get(settings) as isize + by).rem_euclid(choices().len() as isize) as usize);
            }
        }
    }

    pub fn copy(self, from: &Settings, to: &mut Settings) {
        match self.kind() {
            ValueKind::Switch(Field { get, set }, _) => set(to, get(from)),
            ValueKind::Amount(Field { get, set }, ..) => set(to, get(from)),
            ValueKind::Choice(Field { get, set }, _) => set(to, get(from)),
        }
    }
}

/// The next of the ascending `values` above (+1) or below (−1) `now`. `now` may lie between two of them.
pub fn notch(values: &[f64], now: f64, by: isize) -> f64 {
    let next = if by > 0 {
        values.iter().find(|&&value| value > now)
    } else {
        values.iter().rfind(|&&value| value < now)
    };
    next.copied().unwrap_or(now)
}
