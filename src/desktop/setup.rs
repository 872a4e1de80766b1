//! The scenario that the player has put together: the one that he started with, and his changes to it.

use std::collections::BTreeMap;

use crate::scenario::{self, Source};
use crate::sim::{Control, IllConditioned, Rig, Scenario};
use crate::ui::settings::Setting;

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Invalid(#[from] scenario::Error),
    #[error(transparent)]
    Unbuildable(#[from] IllConditioned),
}

pub struct Setup {
    source: Source,
    /// The latest `KEY=VALUE` of each setting.
    overrides: BTreeMap<Setting, String>,
    rig: Rig,
}

impl Setup {
    pub fn new(source: Source) -> Result<Self, SetupError> {
        Ok(Self { rig: Rig::new(&source.resolve()?)?, source, overrides: BTreeMap::new() })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.rig.scenario
    }

    pub fn rig(&self) -> Rig {
        self.rig.clone()
    }

    /// The same kantō in the hands of a bearer who needs no player.
    pub fn demonstration(&self) -> Rig {
        Rig::new(&Scenario { control: Control::Auto, ..self.scenario().clone() })
            .unwrap_or_else(|_| self.rig())
    }

    /// Makes a change, unless the scenario would then be unusable, as one from a file might be.
    pub fn change(&mut self, setting: Setting, assignment: String) -> Result<(), SetupError> {
        let mut overrides = self.overrides.clone();
        overrides.insert(setting, assignment);
        let source =
            overrides.values().fold(self.source.clone(), |source, assignment| source.with(assignment));
        self.rig = Rig::new(&source.resolve()?)?;
        self.overrides = overrides;
        Ok(())
    }
}
