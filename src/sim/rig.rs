//! All that stays constant through a run, built ahead so that a tick only reads it.

use std::sync::Arc;

use glam::DVec3;

use super::TICK_RATE;
use super::kanto::Kanto;
use super::lanterns::{self, Hook, Hooks};
use super::pole::newmark::Newmark;
use super::scenario::{Air, MAX_EXTENSIONS, Scenario, SupportKind};
use super::venue::Venue;
use super::wind::Wind;

#[derive(Clone, Debug)]
pub struct Rig {
    pub scenario: Scenario,
    ticks_per_second: u32,
    pub newmark: Newmark,
    pub wind: Wind,
    /// One for each lantern, crossbar by crossbar.
    pub hooks: Vec<Hook>,
    /// The same, four abreast.
    pub columns: Vec<Hooks>,
    /// From the scenario's number of extensions up to the most that the run can reach.
    kantos: Arc<[Kanto]>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "the pole's natural modes cannot be found: its sections and loads differ too widely in stiffness or mass"
)]
pub struct IllConditioned;

impl Rig {
    pub fn new(scenario: &Scenario) -> Result<Self, IllConditioned> {
        Self::with_tick_rate(scenario, TICK_RATE)
    }

    pub fn with_tick_rate(scenario: &Scenario, ticks_per_second: u32) -> Result<Self, IllConditioned> {
        Self::with_limits(scenario, ticks_per_second, MAX_EXTENSIONS)
    }

    /// For a bearer who will never be asked for more than `most` extensions in all.
    pub fn with_limits(
        scenario: &Scenario,
        ticks_per_second: u32,
        most: usize,
    ) -> Result<Self, IllConditioned> {
        let dt = 1.0 / f64::from(ticks_per_second);
        let fewest = scenario.rig.extensions;
        let most = if scenario.support.kind == SupportKind::Bearer { most } else { fewest };
        let kantos =
            (fewest..=most).map(|extensions| Kanto::new(scenario, extensions, dt).ok_or(IllConditioned));
        let (hooks, columns) = lanterns::hooks(&scenario.rig);
        Ok(Self {
            scenario: scenario.clone(),
            ticks_per_second,
            newmark: Newmark::new(dt),
            wind: Wind::new(&scenario.air, scenario.seed),
            hooks,
            columns,
            kantos: kantos.collect::<Result<_, _>>()?,
        })
    }

    /// The same rig, sharing what was costly to build, with other gusts and other noise.
    pub fn with_seed(&self, seed: u64) -> Self {
        self.with_air(self.scenario.air, seed)
    }

    pub fn with_air(&self, air: Air, seed: u64) -> Self {
        let scenario = Scenario { seed, air, ..self.scenario.clone() };
        Self { wind: Wind::new(&air, seed), scenario, ..self.clone() }
    }

    pub fn kanto(&self, extensions: usize) -> &Kanto {
        &self.kantos[extensions - self.scenario.rig.extensions]
    }

    /// The number of sites on the longest pole.
    pub fn most_sites(&self) -> usize {
        self.kantos.iter().map(|kanto| kanto.sites.len()).max().unwrap_or(0)
    }

    /// The tick, s.
    pub fn dt(&self) -> f64 {
        self.newmark.dt
    }

    /// The time that some ticks take. Dividing gives 0.15 where multiplying gives 0.15000000000000002.
    pub fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.ticks_per_second)
    }

    pub fn gravity(&self) -> DVec3 {
        DVec3::NEG_Y * self.scenario.gravity
    }

    /// Test stands have none.
    pub fn has_ground(&self) -> bool {
        self.scenario.support.kind == SupportKind::Bearer
    }

    /// Whether there are kerbs and wires.
    pub fn is_in_street(&self) -> bool {
        self.has_ground() && self.scenario.venue() == Venue::Street
    }
}
