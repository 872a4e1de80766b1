//! Every option that a menu can change: how its row reads, and what its next value is.
//!
//! The player's settings come from the table in `settings/key.rs`, and most scenario keys from [`parameters`].

pub(crate) mod buttons;
pub(crate) mod film;
mod pages;
pub mod parameters;
pub(crate) mod town;

pub use pages::{Category, items, open};

use super::{UiState, text};
use crate::files::Format;
use crate::game::difficulty::Difficulty;
use crate::game::scores::Class;
use crate::i18n::{Text, Words};
use crate::settings::{Key, Settings, ValueKind, notch};
use crate::sim::presets::Preset;
use crate::sim::scenario::{Control, MAX_EXTENSIONS, Model, Scenario};
use crate::viewer::ClipField;
use crate::viewer::export::{ExportOptions, Part, Projection};
use parameters::Parameter;

/// Smallest first.
const SIZES: [Preset; 5] =
    [Preset::Yowaka, Preset::Kowaka, Preset::Chuwaka, Preset::Owaka, Preset::Reference];
/// m/s. Fine steps where the pole can be held, coarse ones where it cannot.
const WINDS: [f64; 13] = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 8.0, 12.0];
const PARTS: [Part; 5] = [Part::Whole, Part::FromHere, Part::Clip, Part::Film, Part::Highlight];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Size,
    Extensions,
    Wind,
    Fatigue,
    Skill,
    Model,
    /// Sets the control and the assist.
    Difficulty,
    /// Any other key of the scenario.
    Parameter(&'static Parameter),
    /// The pole size for the next scored run.
    ClassSize,
    ClassDifficulty,
    /// The same difficulty, as a plain row.
    TournamentDifficulty,
    FlowerHat,
    Format,
    Part,
    Resolution,
    Hud,
    Projection,
    FilmTitle,
    TitleSeconds,
    /// A part of this clip of the film.
    Shot(usize, ClipField),
    TownName,
    TownCrest,
    TownColour,
    /// Of this entry of the list of replays.
    Star(usize),
    /// One of the player's stored settings.
    User(Key),
}

/// The result of stepping a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// `KEY=VALUE` overrides, as `--set` takes them.
    Scenario(Vec<String>),
    Export(ExportOptions),
    ClassSize(Preset),
    ClassDifficulty(Difficulty),
    FlowerHat,
    Town,
    User(Key),
    FilmTitle,
    TitleSeconds,
    Shot(usize, ClipField),
    Star(usize),
    Nothing,
}

/// A setting as the menu shows it.
pub struct OptionRow {
    pub name: Text,
    pub value: Words,
    pub about: Text,
    /// For an amount, its position in its range, from 0 to 1.
    pub level: Option<f32>,
}

fn row(name: Text, value: impl Into<Words>, about: Text) -> OptionRow {
    OptionRow { name, value: value.into(), about, level: None }
}

fn user_row(key: Key, settings: &Settings) -> OptionRow {
    let (value, level) = match key.kind() {
        ValueKind::Switch(field, labels) => (labels[usize::from((field.get)(settings))].into(), None),
        ValueKind::Choice(field, choices) => (choices()[(field.get)(settings)].label.into(), None),
        ValueKind::Amount(field, notches, format) => {
            let now = (field.get)(settings);
            let below = notches.iter().filter(|&&notch| notch < now).count();
            (format(now), Some(below as f32 / (notches.len() - 1) as f32))
        }
    };
    let [name, about] = key.labels();
    OptionRow { name, value, about, level }
}

impl Setting {
    /// Whether this is a choice of difficulty, which is drawn as a card.
    pub(crate) fn is_difficulty(self) -> bool {
        matches!(self, Self::Difficulty | Self::ClassDifficulty)
    }

    /// Whether Accept opens a box for typing its value. Left and right step through suggestions.
    pub(crate) fn is_typed(self) -> bool {
        matches!(
            self,
            Self::FilmTitle | Self::Shot(_, ClipField::Caption) | Self::TownName | Self::TownColour
        )
    }

    pub fn read(self, state: &UiState) -> OptionRow {
        let scenario = state.scenario;
        let named = |name, choice: text::Named| row(name, choice.name, choice.about);
        let ExportOptions { format, size: [width, height], part, hud, projection } = state.export_options;
        let edit = state.viewer.map(|viewer| &viewer.editor.edit);
        match self {
            Self::Size => row(Text::Size, text::pole(&scenario.rig), text::size(scenario.rig.preset).about),
            Self::Extensions => row(Text::Extensions, scenario.rig.extensions, Text::AboutExtensions),
            Self::Skill => row(Text::Skill, text::skill(scenario.support.skill), Text::AboutSkill),
            Self::Wind => {
                row(Text::Wind, Text::MetresPerSecond.number(scenario.air.wind_speed, 1), Text::AboutWind)
            }
            Self::Model => named(Text::Model, text::model(scenario.model)),
            Self::Fatigue => {
                row(Text::Fatigue, text::on_or_off(scenario.support.fatigue), Text::AboutFatigue)
            }
            Self::Difficulty => {
                let about =
                    Difficulty::nearest(scenario).map_or(Text::AboutAuto, |it| text::difficulty(it).about);
                row(Text::Difficulty, text::difficulty_of(scenario), about)
            }
            Self::Parameter(parameter) => row(parameter.name, parameter.read(scenario), parameter.about),
            Self::ClassSize => named(Text::Size, text::size(state.game.class.size)),
            Self::ClassDifficulty => named(Text::Difficulty, text::difficulty(state.game.class.difficulty)),
            Self::TournamentDifficulty => {
                let text::Named { name, about } = text::difficulty(state.game.class.difficulty);
                row(Text::Level, name, about)
            }
            Self::FlowerHat => {
                row(Text::FlowerHat, text::on_or_off(state.game.flower_hat), Text::AboutFlowerHat)
            }
            Self::Format => named(Text::Format, text::format(format)),
            Self::Part => row(Text::Part, text::part(part), Text::AboutPart),
            Self::Resolution => row(Text::Resolution, format!("{width} × {height}"), Text::AboutResolution),
            Self::Hud => row(Text::Hud, text::on_or_off(hud), Text::AboutHud),
            Self::Projection => named(Text::Projection, text::projection(projection)),
            Self::FilmTitle => film::title(edit),
            Self::TitleSeconds => film::title_seconds(edit),
            Self::Shot(index, field) => film::clip(edit.and_then(|edit| edit.clips.get(index)), field),
            Self::TownName | Self::TownCrest | Self::TownColour => town::read(self, &scenario.town),
            Self::Star(index) => {
                let is_starred = state.library.entries.get(index).is_some_and(|entry| entry.label.is_starred);
                row(Text::Star, text::on_or_off(is_starred), Text::AboutStar)
            }
            Self::User(key) => user_row(key, state.settings),
        }
    }

    /// Goes to the next value (+1) or the one before (−1). Lists wrap round; amounts stop at their ends.
    pub fn step(
        self,
        by: isize,
        scenario: &Scenario,
        export_options: ExportOptions,
        class: Class,
        in_headset: bool,
    ) -> Change {
        let set = |key: &str, value: &dyn std::fmt::Display| Change::Scenario(vec![format!("{key}={value}")]);
        let playable = || Difficulty::all().filter(|&named| in_headset || named != Difficulty::Direct);
        let count = |now: usize, most: usize| now.saturating_add_signed(by).min(most);
        match self {
            Self::Size => set("rig.preset", &cycle(&SIZES, scenario.rig.preset, by).key()),
            Self::Extensions => set("rig.extensions", &count(scenario.rig.extensions, MAX_EXTENSIONS)),
            Self::Skill => set("support.skill", &count(scenario.support.skill, 3)),
            Self::Wind => set("air.wind_speed", &notch(&WINDS, scenario.air.wind_speed, by)),
            Self::Model => set("model", &cycle(&Model::ALL, scenario.model, by).key()),
            Self::Fatigue => set("support.fatigue", &!scenario.support.fatigue),
            Self::Difficulty => {
                // `None` stands for `auto`, which comes last.
                let choices = Vec::from_iter(playable().map(Some).chain([None]));
                let next = cycle(&choices, Difficulty::nearest(scenario), by);
                let (control, assist) =
                    next.map_or((Control::Auto, 0.0), |next| (next.control(), next.assist()));
                Change::Scenario(vec![
                    format!("control={}", control.key()),
                    format!("support.assist={assist}"),
                ])
            }
            Self::Parameter(parameter) => {
                parameter.step(by, scenario).map_or(Change::Nothing, |next| Change::Scenario(vec![next]))
            }
            Self::ClassSize => Change::ClassSize(cycle(&Class::SIZES, class.size, by)),
            Self::FlowerHat => Change::FlowerHat,
            Self::ClassDifficulty | Self::TournamentDifficulty => {
                Change::ClassDifficulty(cycle(&Vec::from_iter(playable()), class.difficulty, by))
            }
            Self::Format => {
                Change::Export(export_options.in_format(cycle(&Format::ALL, export_options.format, by)))
            }
            Self::Part => Change::Export(ExportOptions {
                part: cycle(&PARTS, export_options.part, by),
                ..export_options
            }),
            Self::Resolution => Change::Export(ExportOptions {
                size: cycle(&export_options.sizes(), export_options.size, by),
                ..export_options
            }),
            Self::Hud => Change::Export(ExportOptions { hud: !export_options.hud, ..export_options }),
            Self::Projection => {
                let projection = cycle(&Projection::ALL, export_options.projection, by);
                Change::Export(
                    ExportOptions { projection, ..export_options }.in_format(export_options.format),
                )
            }
            Self::FilmTitle => Change::FilmTitle,
            Self::TitleSeconds => Change::TitleSeconds,
            Self::Shot(index, field) => Change::Shot(index, field),
            Self::TownName | Self::TownCrest | Self::TownColour => Change::Town,
            Self::Star(index) => Change::Star(index),
            Self::User(key) => Change::User(key),
        }
    }
}

pub fn cycle<T: Copy + PartialEq>(values: &[T], now: T, by: isize) -> T {
    let index = values.iter().position(|&value| value == now).unwrap_or(0);
    values[(index as isize + by).rem_euclid(values.len() as isize) as usize]
}

/// Like [`cycle`], but text that the player has typed stays as it is, so that a stray press cannot lose it.
pub fn cycle_text(suggestions: &[String], now: &str, by: isize) -> String {
    let suggestions = Vec::from_iter(suggestions.iter().map(String::as_str));
    if suggestions.contains(&now) || now.is_empty() { cycle(&suggestions, now, by) } else { now }.to_owned()
}
