//! The scenario that the player has put together: the one that he started with, and his changes to it.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Value;

use crate::files::text;
use crate::scenario::{self, Source};
use crate::sim::scenario::{Air, FESTIVAL_POLES, StreetPlan};
use crate::sim::{Control, IllConditioned, Mode, Rig, Scenario};

const HEADING: &str =
    "# The set-up of free practice. It is a scenario, and is written afresh after each change in the menu.\n";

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
    /// The latest value of each key.
    overrides: Overrides,
    is_saved: bool,
    /// With none of them.
    first_rig: Rig,
    rig: Rig,
}

impl Setup {
    pub fn new(source: Source) -> Result<Self, SetupError> {
        let rig = Rig::new(&source.resolve()?)?;
        Ok(Self { first_rig: rig.clone(), rig, source, overrides: Overrides::new(), is_saved: true })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.rig.scenario
    }

    pub fn rig(&self) -> Rig {
        self.rig.clone()
    }

    /// The same kantō in the hands of a bearer who needs no player.
    pub fn demonstration(&self) -> Rig {
        self.varied(Scenario { control: Control::Auto, ..self.scenario().clone() })
    }

    /// That, in the full street, and with nothing to bring it to an end.
    pub fn behind_the_title(&self) -> Rig {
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

    /// Takes these `KEY=VALUE`s, unless the scenario would then be unusable.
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
        self.adopt(overrides)?;
        self.is_saved = false;
        Ok(())
    }

    pub fn reset(&mut self) {
        (self.rig, self.overrides, self.is_saved) = (self.first_rig.clone(), Overrides::new(), false);
    }

    /// Takes the changes from a scenario file. `direct` is left out where there is no headset to play it in.
    pub fn recall(&mut self, path: &Path, has_headset: bool) -> Result<(), String> {
        let text = text::read(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The scenario's own reader names the line of a mistake.
        let scenario = Source::from_text(&name, &text).resolve().map_err(|error| error.to_string())?;
        let mut overrides = Overrides::new();
        flatten("", text.parse::<toml::Table>().map_err(|error| error.to_string())?, &mut overrides);
        if scenario.control == Control::Direct && !has_headset {
            overrides.remove("control");
        }
        self.adopt(overrides).map_err(|error| error.to_string())
    }

    /// The changes as a scenario file, if there has been one since this was last asked for.
    pub fn take_unsaved(&mut self) -> Option<String> {
        // A word needs no quotation marks in an override, but does in a file.
        let line = |(key, value): (&String, &String)| {
            format!("{key} = {}\n", value.parse().unwrap_or_else(|_| Value::from(value.as_str())))
        };
        let is_saved = std::mem::replace(&mut self.is_saved, true);
        (!is_saved)
            .then(|| self.overrides.iter().map(line).fold(HEADING.to_owned(), |text, line| text + &line))
    }

    fn adopt(&mut self, overrides: Overrides) -> Result<(), SetupError> {
        let with = |source: Source, (key, value)| source.with(&format!("{key}={value}"));
        self.rig = Rig::new(&overrides.iter().fold(self.source.clone(), with).resolve()?)?;
        self.overrides = overrides;
        Ok(())
    }
}

fn flatten(prefix: &str, table: toml::Table, overrides: &mut Overrides) {
    for (key, value) in table {
        match value {
            Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner, overrides),
            value => _ = overrides.insert(format!("{prefix}{key}"), value.to_string()),
        }
    }
}
