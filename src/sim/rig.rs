//! All that stays constant through a run, built ahead so that a tick only reads it.

use std::sync::Arc;

use glam::DVec3;

use super::TICK_RATE;
use super::kanto::Kanto;
use super::lanterns::{self, Hook, Hooks};
use super::pole::newmark::Newmark;
use super::scenario::{Air, MAX_EXTENSIONS, Model, Scenario, SupportKind};
use super::wind::Wind;

#[derive(Clone, Debug)]
pub struct Rig {
    pub scenario: Scenario,
    ticks_per_second: u32,
    pub ticks_per_matrix: u64,
    pub newmark: Newmark,
    pub wind: Wind,
    /// One for each lantern, crossbar by crossbar.
    pub hooks: Vec<Hook>,
    /// The hooks in SIMD groups of four.
    pub columns: Vec<Hooks>,
    /// Those with a lantern that can swing as far as the pole.
    pub inner_columns: Vec<usize>,
    /// From the scenario's number of extensions up to the most that the run can reach.
    kantos: Arc<[Kanto]>,
    /// The same in the `beam` model, where that takes over from `modal`. Otherwise it is empty.
    beams: Arc<[Kanto]>,
}

/// How finely a rig is simulated.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub ticks_per_second: u32,
    /// The bearer must never be asked for more than this many in all.
    pub most_extensions: usize,
    /// The main pole's wind, and its mass unless it is a `beam`, act at this many points, an odd number.
    pub samples: usize,
    /// How long a `modal` pole keeps its matrix while it is held steady, clear of the ground and the wires, s.
    pub matrix_life: f64,
    /// Whether `beam` takes over from a `modal` pole that falls, breaks, or bends too far under a bearer.
    pub beam_takes_over: bool,
}

impl Detail {
    /// The player's. With the nine crossbars of `owaka` and its two ends, the samples fill five groups of lanes.
    pub const FULL: Self = Self {
        ticks_per_second: TICK_RATE,
        most_extensions: MAX_EXTENSIONS,
        samples: 9,
        matrix_life: 0.1,
        beam_takes_over: true,
    };
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "the pole's natural modes cannot be found: its sections and loads differ too widely in stiffness or mass"
)]
pub struct IllConditioned;

impl Rig {
    pub fn new(scenario: &Scenario) -> Result<Self, IllConditioned> {
        Self::with_detail(scenario, Detail::FULL)
    }

    pub fn with_detail(scenario: &Scenario, detail: Detail) -> Result<Self, IllConditioned> {
        let Detail { ticks_per_second, most_extensions, samples, matrix_life, beam_takes_over } = detail;
        let dt = 1.0 / f64::from(ticks_per_second);
        let fewest = scenario.rig.extensions;
        let most = if scenario.support.kind == SupportKind::Bearer { most_extensions } else { fewest };
        let kantos = (fewest..=most)
            .map(|extensions| Kanto::new(scenario, extensions, samples, dt).ok_or(IllConditioned));
        let kantos: Arc<[Kanto]> = kantos.collect::<Result<_, _>>()?;
        let (hooks, columns) = lanterns::hooks(&scenario.rig);
        let swing = scenario.rig.lantern.hang_length + scenario.rig.lantern.diameter / 2.0;
        let is_inner = |hooks: &Hooks| {
            let radius = kantos[0].piece_groups[hooks.crossbars].radius;
            ((radius + swing - hooks.offset.abs()) * hooks.present).any_positive()
        };
        let has_beams = beam_takes_over && scenario.model == Model::Modal;
        Ok(Self {
            beams: kantos.iter().filter(|_| has_beams).map(Kanto::as_beam).collect(),
            scenario: scenario.clone(),
            ticks_per_second,
            ticks_per_matrix: ((matrix_life / dt).round() as u64).max(1),
            newmark: Newmark::new(dt),
            wind: Wind::new(&scenario.air, scenario.seed),
            hooks,
            inner_columns: (0..columns.len()).filter(|&column| is_inner(&columns[column])).collect(),
            columns,
            kantos,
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

    /// In the scenario's model. [`super::State::kanto`] gives the one that a state is stepped on.
    pub fn kanto(&self, extensions: usize) -> &Kanto {
        &self.kantos[extensions - self.scenario.rig.extensions]
    }

    /// The `beam` that takes over from a `modal` pole, if one does.
    pub fn beam(&self, extensions: usize) -> Option<&Kanto> {
        self.beams.get(extensions - self.scenario.rig.extensions)
    }

    /// Whether a run stops when its pole is stretched. The street's poles are scenery, and report no results.
    pub fn limits_stretch(&self) -> bool {
        self.scenario.model == Model::Beam || !self.beams.is_empty()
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
}
