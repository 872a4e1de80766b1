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

const SPANS: usize = 5;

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

/// How finely a rig is simulated.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub ticks_per_second: u32,
    /// The bearer must never be asked for more than this many in all.
    pub most_extensions: usize,
    /// The main pole's wind, and its mass unless it is a `beam`, act at two points in each of this many spans.
    pub spans: usize,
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
        Self::with_detail(
            scenario,
            Detail { ticks_per_second, most_extensions: MAX_EXTENSIONS, spans: SPANS },
        )
    }

    pub fn with_detail(scenario: &Scenario, detail: Detail) -> Result<Self, IllConditioned> {
        let Detail { ticks_per_second, most_extensions, spans } = detail;
        let dt = 1.0 / f64::from(ticks_per_second);
        let fewest = scenario.rig.extensions;
        let most = if scenario.support.kind == SupportKind::Bearer { most_extensions } else { fewest };
        let kantos = (fewest..=most)
            .map(|extensions| Kanto::new(scenario, extensions, spans, dt).ok_or(IllConditioned));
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
