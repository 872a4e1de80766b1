//! All that stays constant through a run, built ahead so that a tick only reads it.

use std::sync::Arc;

use glam::DVec3;

use super::TICK_RATE;
use super::event::Command;
use super::kanto::Kanto;
use super::lanterns::{self, Hook, Hooks};
use super::pole::newmark::Newmark;
use super::scenario::{
    Control, MAX_EXTENSIONS, Model, RivalPlan, Scenario, ScriptAction, ScriptEntry, SupportKind,
};
use super::wind::Wind;

#[derive(Clone, Debug)]
pub struct Rig {
    pub scenario: Scenario,
    ticks_per_second: u32,
    pub ticks_per_matrix: u64,
    pub newmark: Newmark,
    pub wind: Wind,
    /// That of the scenario's rival.
    pub rival: Option<Arc<Rig>>,
    /// The script's commands, each with its tick, in order.
    commands: Vec<(u64, Command)>,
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
    /// How long a pole keeps its matrix while it is held steady, clear of the ground and the wires, s.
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
            rival: scenario.rival.map(|plan| Self::for_rival(scenario, plan)).transpose()?.map(Arc::new),
            ticks_per_second,
            ticks_per_matrix: ((matrix_life / dt).round() as u64).max(1),
            newmark: Newmark::new(dt),
            commands: schedule(scenario, ticks_per_second),
            wind: Wind::new(&scenario.air, &scenario.script, scenario.seed),
            hooks,
            inner_columns: (0..columns.len()).filter(|&column| is_inner(&columns[column])).collect(),
            columns,
            kantos,
        })
    }

    /// The rig of a team that the computer plays with the scenario's pole, in exactly the scenario's gusts.
    pub(crate) fn for_rival(scenario: &Scenario, plan: RivalPlan) -> Result<Self, IllConditioned> {
        let mut own =
            Scenario { control: Control::Auto, rival: None, script: Vec::new(), ..scenario.clone() };
        // A tournament has dozens of these runs. `beam` still takes over from a pole that bends too far.
        own.model = if scenario.model == Model::Beam { Model::Modal } else { scenario.model };
        (own.support.skill, own.team.players) = (plan.skill, 1);
        own.seed = plan.seed(scenario.seed);
        Ok(Self { wind: Wind::new(&scenario.air, &scenario.script, scenario.seed), ..Self::new(&own)? })
    }

    /// The same rig, sharing what was costly to build, with other gusts and other noise.
    pub fn with_seed(&self, seed: u64) -> Self {
        self.in_wind_of(&Scenario { seed, ..self.scenario.clone() })
    }

    /// The same rig in another scenario's wind, with that scenario's seed.
    pub(crate) fn in_wind_of(&self, other: &Scenario) -> Self {
        let scenario = Scenario { seed: other.seed, air: other.air, ..self.scenario.clone() };
        let wind = Wind::new(&other.air, &other.script, other.seed);
        let rival = self.rival.as_ref().zip(scenario.rival).map(|(rig, plan)| {
            let seed = plan.seed(other.seed);
            let scenario = Scenario { seed, air: other.air, ..rig.scenario.clone() };
            Arc::new(Self { wind: wind.clone(), scenario, ..Self::clone(rig) })
        });
        Self { wind, scenario, rival, ..self.clone() }
    }

    /// The commands that the script gives in a tick.
    pub(crate) fn commands_at(&self, tick: u64) -> impl Iterator<Item = Command> {
        let due = &self.commands[self.commands.partition_point(|&(at, _)| at < tick)..];
        due.iter().take_while(move |&&(at, _)| at == tick).map(|&(_, command)| command)
    }

    /// Whether the script has any command. If so, `auto` follows it in place of a mode's own routine.
    pub(crate) fn has_scripted_commands(&self) -> bool {
        !self.commands.is_empty()
    }

    /// In the scenario's model. [`super::State::kanto`] gives the one that a state is stepped on.
    pub fn kanto(&self, extensions: usize) -> &Kanto {
        &self.kantos[extensions - self.scenario.rig.extensions]
    }

    /// The `beam` that takes over from a `modal` pole, if one does.
    pub(crate) fn beam(&self, extensions: usize) -> Option<&Kanto> {
        self.beams.get(extensions - self.scenario.rig.extensions)
    }

    /// Whether a run stops when its pole is stretched. The street's poles are scenery, and report no results.
    pub(crate) fn limits_stretch(&self) -> bool {
        self.scenario.model == Model::Beam || !self.beams.is_empty()
    }

    /// The number of sites on the longest pole.
    pub(crate) fn most_sites(&self) -> usize {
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

    pub(crate) fn gravity(&self) -> DVec3 {
        DVec3::NEG_Y * self.scenario.gravity
    }

    /// Test stands have none.
    pub(crate) fn has_ground(&self) -> bool {
        self.scenario.support.kind == SupportKind::Bearer
    }
}

fn schedule(scenario: &Scenario, ticks_per_second: u32) -> Vec<(u64, Command)> {
    let timed = |entry: &ScriptEntry| match entry.action {
        ScriptAction::Command(command) => {
            Some(((entry.at * f64::from(ticks_per_second)).round() as u64, command))
        }
        ScriptAction::WindSpeed(_) => None,
    };
    scenario.script.iter().filter_map(timed).collect()
}
