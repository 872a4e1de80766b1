//! Each of the player's own settings as a menu shows it.

use crate::i18n::{Text, Words};
use crate::settings::{Key, Kind, Settings};
use crate::ui::settings::Reading;
use crate::ui::text;

pub fn reading(key: Key, settings: &Settings) -> Reading {
    let (name, about) = words(key);
    let (value, level) = match key.kind() {
        Kind::Switch(place) => (switch(key, (place.get)(settings)).into(), None),
        Kind::Choice(place, _) => (choices(key)[(place.get)(settings)].into(), None),
        Kind::Amount(place, notches) => {
            let now = (place.get)(settings);
            let passed = notches.iter().filter(|&&notch| notch < now).count();
            (amount(key, now), Some(passed as f32 / (notches.len() - 1) as f32))
        }
    };
    Reading { name, value, about, level }
}

fn switch(key: Key, on: bool) -> Text {
    match key {
        Key::Seated => [Text::Standing, Text::Seated][usize::from(on)],
        Key::MainHand => [Text::RightHand, Text::LeftHand][usize::from(on)],
        _ => text::on_or_off(on),
    }
}

/// In the order of the key's own.
fn choices(key: Key) -> &'static [Text] {
    match key {
        Key::Language => &[Text::Automatic, Text::English, Text::Japanese],
        Key::Mirror => &[Text::YourView, Text::Audience],
        _ => &[Text::Automatic, Text::Low, Text::Medium, Text::High],
    }
}

fn amount(key: Key, amount: f64) -> Words {
    match key {
        Key::SnapTurn | Key::Rumble | Key::StandBack if amount == 0.0 => Text::Off.into(),
        Key::SnapTurn => Text::Degrees.number(amount, 0),
        Key::Height => Text::Centimetres.number(100.0 * amount, 0),
        Key::StandBack => Text::Metres.number(amount, 1),
        _ => Text::Percent.number(100.0 * amount, 0),
    }
}

/// Its name, and a line that explains it.
fn words(key: Key) -> (Text, Text) {
    match key {
        Key::Language => (Text::Language, Text::AboutLanguage),
        Key::DeadZone => (Text::DeadZone, Text::AboutDeadZone),
        Key::LeanSensitivity => (Text::LeanSensitivity, Text::AboutLeanSensitivity),
        Key::LookSensitivity => (Text::LookSensitivity, Text::AboutLookSensitivity),
        Key::InvertLean => (Text::InvertLean, Text::AboutInvertLean),
        Key::InvertLook => (Text::InvertLook, Text::AboutInvertLook),
        Key::LeftHanded => (Text::LeftHanded, Text::AboutLeftHanded),
        Key::Rumble => (Text::Rumble, Text::AboutRumble),
        Key::FullScreen => (Text::FullScreen, Text::AboutFullScreen),
        Key::Quality => (Text::Quality, Text::AboutQuality),
        Key::FieldOfView => (Text::FieldOfView, Text::AboutFieldOfView),
        Key::UiScale => (Text::UiScale, Text::AboutUiScale),
        Key::Inset => (Text::Inset, Text::AboutInset),
        Key::LeanDial | Key::HeadsetLeanDial => (Text::LeanDial, Text::AboutLeanDial),
        Key::PlaceDial => (Text::PlaceDial, Text::AboutPlaceDial),
        Key::WindDial => (Text::WindDial, Text::AboutWindDial),
        Key::FootingDial => (Text::FootingDial, Text::AboutFootingDial),
        Key::Cue => (Text::Cue, Text::AboutCue),
        Key::ReducedFlicker => (Text::ReducedFlicker, Text::AboutReducedFlicker),
        Key::ReducedMotion => (Text::ReducedMotion, Text::AboutReducedMotion),
        Key::FrameTimes => (Text::FrameTimes, Text::AboutFrameTimes),
        Key::MasterVolume => (Text::MasterVolume, Text::AboutMasterVolume),
        Key::MusicVolume => (Text::MusicVolume, Text::AboutMusicVolume),
        Key::CrowdVolume => (Text::CrowdVolume, Text::AboutCrowdVolume),
        Key::EffectsVolume => (Text::EffectsVolume, Text::AboutEffectsVolume),
        Key::Height => (Text::Height, Text::AboutHeight),
        Key::MainHand => (Text::MainHand, Text::AboutMainHand),
        Key::SnapTurn => (Text::SnapTurn, Text::AboutSnapTurn),
        Key::Vignette => (Text::Vignette, Text::AboutVignette),
        Key::StandBack => (Text::StandBack, Text::AboutStandBack),
        Key::RenderScale => (Text::RenderScale, Text::AboutRenderScale),
        Key::Mirror => (Text::Mirror, Text::AboutMirror),
        Key::Seated => (Text::Posture, Text::AboutPosture),
        Key::Tilt => (Text::TiltToLean, Text::AboutTilt),
    }
}
