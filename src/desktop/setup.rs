//! The scenario that the player has put together: the one that he started with, and his changes to it.

use std::collections::BTreeMap;

use crate::scenario::{self, Source};
use crate::sim::scenario::{Air, FESTIVAL_POLES, StreetPlan};
use crate::sim::{Control, IllConditioned, Mode, Rig, Scenario};

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Invalid(#[from] scenario::Error),
    #[error(transparent)]
    Unbuildable(#[from] IllConditioned),
}

pub struct Setup {
    source: Source,
    /// The latest value of each key.
    overrides: BTreeMap<String, String>,
    /// With none of them.
    first_rig: Rig,
    rig: Rig,
}

impl Setup {
    pub fn new(source: Source) -> Result<Self, SetupError> {
        let rig = Rig::new(&source.resolve()?)?;
        Ok(Self { first_rig: rig.clone(), rig, source, overrides: BTreeMap::new() })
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

    /// Takes a `KEY=VALUE`, unless the scenario would then be unusable.
    pub fn change(&mut self, assignment: &str) -> Result<(), SetupError> {
        let (key, value) = assignment.split_once('=').unwrap_or((assignment, ""));
        let mut overrides = self.overrides.clone();
        match key {
            // Another size has its own bamboo and lanterns.
            "rig.preset" => overrides.retain(|key, _| !key.starts_with("rig.") || key == "rig.extensions"),
            // A pole that is given by its sections would otherwise be straight.
            "rig.sections" => {
                _ = overrides.insert("rig.crook".to_owned(), self.scenario().rig.crook.to_string())
            }
            _ => {}
        }
        overrides.insert(key.to_owned(), value.to_owned());
        let with = |source: Source, (key, value)| source.with(&format!("{key}={value}"));
        self.rig = Rig::new(&overrides.iter().fold(self.source.clone(), with).resolve()?)?;
        self.overrides = overrides;
        Ok(())
    }

    pub fn reset(&mut self) {
        (self.rig, self.overrides) = (self.first_rig.clone(), BTreeMap::new());
    }
}
