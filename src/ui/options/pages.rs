//! The settings pages, and the options on each.

use super::Setting;
use crate::i18n::Text;
use crate::input::Bindable;
use crate::settings::Key;
use crate::ui::menu::{Choice, Item, Page};

/// A page under [`Page::Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Controls,
    Buttons,
    ReplayButtons,
    Picture,
    /// The cue and the dials.
    Aids,
    Sound,
    Accessibility,
    /// Offered only in a headset.
    Comfort,
    /// The confirmation before restoring the defaults.
    Defaults,
}

fn setting(key: Key) -> Item {
    Item::Setting(Setting::User(key))
}

pub fn open(category: Category) -> Item {
    Item::Open(Page::Category(category))
}

/// The items of [`Page::Options`].
pub fn items() -> Vec<Item> {
    use Category::*;
    let categories = [Controls, Buttons, Picture, Aids, Sound, Accessibility, Defaults].map(open);
    [setting(Key::Language)].into_iter().chain(categories).chain([Item::Back]).collect()
}

impl Category {
    pub fn name(self) -> Text {
        match self {
            Self::Controls => Text::Controls,
            Self::Buttons => Text::Buttons,
            Self::ReplayButtons => Text::ReplayButtons,
            Self::Picture => Text::Picture,
            Self::Aids => Text::Aids,
            Self::Sound => Text::Sound,
            Self::Accessibility => Text::Accessibility,
            Self::Comfort => Text::Comfort,
            Self::Defaults => Text::RestoreDefaults,
        }
    }

    pub fn about(self) -> Option<Text> {
        match self {
            Self::Controls => Some(Text::AboutControls),
            Self::Buttons => Some(Text::AboutButtons),
            Self::Picture => Some(Text::AboutPicture),
            Self::Aids => Some(Text::AboutAids),
            Self::Sound => Some(Text::AboutSound),
            Self::Accessibility => Some(Text::AboutAccessibility),
            Self::ReplayButtons | Self::Comfort | Self::Defaults => None,
        }
    }

    pub(crate) fn items(self, in_headset: bool) -> Vec<Item> {
        use Key::*;
        let settings = |keys: &[Key]| Vec::from_iter(keys.iter().copied().map(setting));
        let actions = |in_viewer: bool| {
            let actions = Bindable::ALL
                .into_iter()
                .filter(move |(action, _)| matches!(action, Bindable::Viewer(_)) == in_viewer);
            actions.map(|(action, _)| Item::Binding(action))
        };
        let restore = Item::Choose(Choice::RestoreButtons, Text::RestoreButtons);
        let mut items = match self {
            Self::Controls if in_headset => {
                settings(&[DeadZone, LeanSensitivity, InvertLean, LeftHanded, Rumble])
            }
            Self::Controls => settings(&[
                DeadZone,
                LeanSensitivity,
                LookSensitivity,
                InvertLean,
                InvertLook,
                LeftHanded,
                Rumble,
            ]),
            Self::Buttons => actions(false).chain([open(Self::ReplayButtons), restore]).collect(),
            Self::ReplayButtons => actions(true).collect(),
            Self::Picture if in_headset => settings(&[Quality, RenderScale, StandBack, Mirror, FrameTimes]),
            Self::Picture => settings(&[FullScreen, Quality, FieldOfView, FrameTimes]),
            Self::Aids if in_headset => settings(&[Cue, HeadsetLeanDial]),
            Self::Aids => settings(&[Cue, LeanDial, PlaceDial, WindDial, FootingDial, Inset]),
            Self::Sound => settings(&[MasterVolume, MusicVolume, CrowdVolume, EffectsVolume]),
            Self::Accessibility if in_headset => settings(&[ReducedFlicker, ReducedMotion]),
            Self::Accessibility => settings(&[UiScale, ReducedFlicker, ReducedMotion]),
            Self::Comfort => {
                let comforts = settings(&[Seated, Height, MainHand, Tilt, SnapTurn, Vignette]);
                [vec![Item::Choose(Choice::Recentre, Text::Recentre)], comforts].concat()
            }
            // Back comes first, so that an accidental double press does no harm.
            Self::Defaults => return vec![Item::Back, Item::Choose(Choice::RestoreAll, Text::RestoreAll)],
        };
        items.push(Item::Back);
        items
    }
}
