//! The rows of the page on which the player makes a town.

use super::{OptionRow, Setting, cycle, cycle_text, row};
use crate::i18n::{Text, Words};
use crate::sim::MAX_TOWNS;
use crate::sim::town::{Colour, Crest, Town};

/// For a player with no keyboard.
const NAMES: [&str; 8] = ["若", "秋", "祭", "光", "豊穂", "稲穂", "福寿", "月光"];
/// Traditional dyes.
const COLOURS: [(Option<Colour>, Text); 8] = [
    (None, Text::UsualColours),
    (Some(Colour([0xb3, 0x26, 0x1e])), Text::Crimson),
    (Some(Colour([0xd9, 0x6a, 0x1f])), Text::Persimmon),
    (Some(Colour([0x2f, 0x7d, 0x4a])), Text::PineGreen),
    (Some(Colour([0x1f, 0x86, 0x96])), Text::Teal),
    (Some(Colour([0x27, 0x4a, 0x9c])), Text::Indigo),
    (Some(Colour([0x6f, 0x38, 0x8c])), Text::Purple),
    (Some(Colour([0x22, 0x20, 0x24])), Text::InkBlack),
];

pub(super) fn read(setting: Setting, town: &Town) -> OptionRow {
    match (setting, &town.crest) {
        (Setting::TownName, _) => row(Text::TownName, town.name.clone(), Text::AboutTownName),
        (Setting::TownCrest, Crest::BuiltIn(number)) => row(Text::TownCrest, *number, Text::AboutTownCrest),
        (Setting::TownCrest, Crest::Picture(_)) => {
            row(Text::TownCrest, Text::YourPicture, Text::AboutTownCrest)
        }
        _ => {
            let named =
                COLOURS.iter().find(|(colour, _)| *colour == town.colour).map(|&(_, name)| name.into());
            let typed = || Words::from(town.colour.map(|colour| colour.to_string()).unwrap_or_default());
            row(Text::TownColour, named.unwrap_or_else(typed), Text::AboutTownColour)
        }
    }
}

/// `own` remembers a picture and a typed colour, which stay among the choices.
pub(crate) fn step(setting: Setting, by: isize, town: &Town, own: &mut Town) -> Town {
    let mut town = town.clone();
    match setting {
        Setting::TownName => town.name = cycle_text(&NAMES.map(String::from), &town.name, by),
        Setting::TownCrest => {
            if let Crest::Picture(_) = town.crest {
                own.crest = town.crest.clone();
            }
            let picture = matches!(own.crest, Crest::Picture(_)).then(|| own.crest.clone());
            let crests = Vec::from_iter((0..MAX_TOWNS).map(Crest::BuiltIn).chain(picture));
            town.crest = cycle(&Vec::from_iter(&crests), &town.crest, by).clone();
        }
        _ => {
            let mut colours = Vec::from(COLOURS.map(|(colour, _)| colour));
            own.colour = town.colour.filter(|_| !colours.contains(&town.colour)).or(own.colour);
            colours.extend(own.colour.map(Some));
            town.colour = cycle(&colours, town.colour, by);
        }
    }
    town
}
