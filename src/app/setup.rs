//! The set-up of free practice: the scenario given at launch, and the player's overrides from the menu.

use std::collections::BTreeMap;

use toml::Value;

use crate::scenario::{self, Source};
use crate::sim::scenario::{Air, FESTIVAL_POLES, StreetPlan};
use crate::sim::town::Town;
use crate::sim::{Control, IllConditioned, Mode, Rig, Scenario};

const HEADING: &str =
    "# The set-up of free practice. It is a scenario, and is written afresh after each change in the menu.\n";

const TOWN_HEADING: &str =
    "# Your town. It is a scenario, and is written afresh after each change in the menu.\n";

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Invalid(#[from] scenario::Error),
    #[error(transparent)]
    Unbuildable(#[from] IllConditioned),
}

/// Dotted keys, and their values as `--set` takes them.
type Overrides = BTreeMap<String, String>;

pub struct Setup {
    source: Source,
    /// Whether a scenario has been loaded in its place.
    is_replaced: bool,
    /// The latest value of each key.
    overrides: Overrides,
    rig: Rig,
}

impl Setup {
    pub fn new(source: Source) -> Result<Self, SetupError> {
        let rig = Rig::new(&source.resolve()?)?;
        // The crest is read once. A change in the menu must not need its file again.
        let crest = town_overrides(&rig.scenario.town).remove("town.crest");
        let source = crest.iter().fold(source, |source, crest| source.with(&format!("town.crest={crest}")));
        Ok(Self { rig, source, is_replaced: false, overrides: Overrides::new() })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.rig.scenario
    }

    pub fn rig(&self) -> Rig {
        self.rig.clone()
    }

    /// The same kantō under `auto` control.
    pub(crate) fn demonstration(&self) -> Rig {
        self.varied(Scenario { control: Control::Auto, ..self.scenario().clone() })
    }

    /// A demonstration in the full street, with no time limit and no rising wind.
    pub(crate) fn behind_the_title(&self) -> Rig {
        self.varied(Scenario {
            control: Control::Auto,
            mode: Mode::Practice,
            air: Air { wind_rise: 0.0, ..self.scenario().air },
            street: StreetPlan { poles: FESTIVAL_POLES },
            ..self.scenario().clone()
        })
    }

    fn varied(&self, scenario: Scenario) -> Rig {
        Rig::new(&scenario).unwrap_or_else(|_| self.rig())
    }

    /// Applies these `KEY=VALUE` overrides. If the result is invalid, nothing changes.
    pub fn change(&mut self, assignments: &[impl AsRef<str>]) -> Result<(), SetupError> {
        let mut overrides = self.overrides.clone();
        for assignment in assignments.iter().map(AsRef::as_ref) {
            let (key, value) = assignment.split_once('=').unwrap_or((assignment, ""));
            match key {
                // Another size has its own bamboo and lanterns.
                "rig.preset" => {
                    overrides.retain(|key, _| !key.starts_with("rig.") || key == "rig.extensions")
                }
                // A pole that is given by its sections would otherwise be straight.
                "rig.sections" => {
                    _ = overrides.insert("rig.crook".to_owned(), self.scenario().rig.crook.to_string())
                }
                _ => {}
            }
            overrides.insert(key.to_owned(), value.to_owned());
        }
        self.adopt(overrides)
    }

    pub(crate) fn set_town(&mut self, town: &Town) -> Result<(), SetupError> {
        self.adopt(self.overrides.clone().into_iter().chain(town_overrides(town)).collect())
    }

    /// Drops every override but the town.
    pub(crate) fn reset(&mut self) -> Result<(), SetupError> {
        self.is_replaced = false;
        self.adopt(self.own_town().collect())
    }

    /// Returns to the default control if the player has chosen `direct`.
    pub(crate) fn drop_direct(&mut self) {
        if self.scenario().control == Control::Direct {
            let others = self.overrides.clone().into_iter().filter(|(key, _)| key != "control");
            // A scenario that is valid under `direct` is valid under any control.
            _ = self.adopt(others.collect());
        }
    }

    /// Takes every key from a scenario. The town stays, unless the scenario has one.
    pub(crate) fn load(&mut self, scenario: &Scenario, has_headset: bool) -> Result<(), SetupError> {
        let mut overrides = town_overrides(&self.scenario().town);
        flatten("", toml::Table::try_from(scenario).unwrap_or_default(), &mut overrides);
        if !scenario.town.is_default() {
            overrides.extend(town_overrides(&scenario.town));
        }
        if scenario.control == Control::Direct && !has_headset {
            overrides.remove("control");
        }
        let before = std::mem::replace(&mut self.is_replaced, true);
        self.adopt(overrides).inspect_err(|_| self.is_replaced = before)
    }

    /// Takes the town from a scenario file's text, unless the scenario given at launch has its own.
    pub(crate) fn restore_town(&mut self, name: &str, text: &str) -> Result<(), String> {
        let town = Source::from_text(name, text).resolve().map_err(|error| error.to_string())?.town;
        if self.scenario().town.is_default() {
            self.set_town(&town).map_err(|error| error.to_string())
        } else {
            Ok(())
        }
    }

    /// The town as a scenario file.
    pub(crate) fn town_to_toml(&self) -> String {
        to_toml(TOWN_HEADING, town_overrides(&self.scenario().town).iter())
    }

    fn own_town(&self) -> impl Iterator<Item = (String, String)> {
        self.overrides.clone().into_iter().filter(|(key, _)| key.starts_with("town."))
    }

    /// Takes the overrides from a scenario file's text. Without a headset, `direct` is left out.
    pub fn restore(&mut self, name: &str, text: &str, has_headset: bool) -> Result<(), String> {
        // The scenario's own reader names the line of a mistake.
        let scenario = Source::from_text(name, text).resolve().map_err(|error| error.to_string())?;
        let mut overrides = Overrides::new();
        flatten("", text.parse::<toml::Table>().map_err(|error| error.to_string())?, &mut overrides);
        if scenario.control == Control::Direct && !has_headset {
            overrides.remove("control");
        }
        self.adopt(overrides).map_err(|error| error.to_string())
    }

    /// The overrides as a scenario file, without the town.
    pub fn to_toml(&self) -> String {
        to_toml(HEADING, self.overrides.iter().filter(|(key, _)| !key.starts_with("town.")))
    }

    fn adopt(&mut self, overrides: Overrides) -> Result<(), SetupError> {
        let source = if self.is_replaced { Source::default() } else { self.source.clone() };
        let with = |source: Source, (key, value)| source.with(&format!("{key}={value}"));
        self.rig = Rig::new(&overrides.iter().fold(source, with).resolve()?)?;
        self.overrides = overrides;
        Ok(())
    }
}

fn to_toml<'a>(heading: &str, overrides: impl Iterator<Item = (&'a String, &'a String)>) -> String {
    // A word needs no quotation marks in an override, but does in a file.
    let line = |(key, value): (&String, &String)| {
        format!("{key} = {}\n", value.parse().unwrap_or_else(|_| Value::from(value.as_str())))
    };
    overrides.map(line).fold(heading.to_owned(), |text, line| text + &line)
}

/// All three keys, so that they replace those of the scenario given at launch.
fn town_overrides(town: &Town) -> Overrides {
    let mut overrides = Overrides::from([("town.colour".to_owned(), "none".to_owned())]);
    flatten("town.", toml::Table::try_from(town).unwrap_or_default(), &mut overrides);
    overrides
}

fn flatten(prefix: &str, table: toml::Table, overrides: &mut Overrides) {
    for (key, value) in table {
        match value {
            Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner, overrides),
            value => _ = overrides.insert(format!("{prefix}{key}"), value.to_string()),
        }
    }
}
