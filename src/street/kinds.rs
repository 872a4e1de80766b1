//! The kinds of performer, each a pole size, a skill and a tick rate. Their rigs are costly to build, so all streets share
//! them.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::Workspace;
use super::recovery::{self, ALL_UP, Recovery};
use crate::sim::math::lanes::LANES;
use crate::sim::pole::{Site, Sites};
use crate::sim::{
    self, Control, Detail, Input, Model, Preset, Rig, Scenario, Scratch, State, Surroundings, Technique,
};
use crate::snapshot::SPINE_POINTS;

pub const SIZES: [Preset; 4] = [Preset::Owaka, Preset::Chuwaka, Preset::Kowaka, Preset::Yowaka];
/// Estimates: about half the poles are adults'.
const SPECS: [Spec; 6] = [
    Spec { size: 0, skill: 3, most_extensions: 6, share: 0.26, far_tick_rate: 20 },
    Spec { size: 0, skill: 2, most_extensions: 3, share: 0.24, far_tick_rate: 20 },
    Spec { size: 0, skill: 1, most_extensions: 1, share: 0.12, far_tick_rate: 20 },
    Spec { size: 1, skill: 2, most_extensions: 2, share: 0.18, far_tick_rate: 20 },
    Spec { size: 2, skill: 1, most_extensions: 1, share: 0.13, far_tick_rate: 40 },
    Spec { size: 3, skill: 1, most_extensions: 0, share: 0.07, far_tick_rate: 40 },
];
/// The permanent bend of a well-used pole. An estimate.
const CROOK: f64 = 0.02;
/// Three quarters of a kantō's mass is at its crossbars, so few samples of the bamboo will do.
const SAMPLES: usize = 5;
/// This many poles are near the player: they stand within about 35 m of his mark.
const NEAR_POLES: usize = 24;
/// Their ticks in a second.
const NEAR_TICK_RATE: u32 = 60;
/// The ticks for which a factorised matrix is reused.
const MATRIX_LIFE: f64 = 12.0;
/// The time between the stored keyframes of the raising, which let a street start in the middle of it, s.
const RAISING_STRIDE: f64 = 0.25;
/// How long a pole settles on the prop before time zero, s, and the rate at which it then loses its velocity, 1/s.
const SETTLING: (f64, f64) = (6.0, 3.7);

struct Spec {
    /// An index into [`SIZES`].
    size: usize,
    skill: usize,
    most_extensions: usize,
    /// The fraction of the street's poles.
    share: f64,
    /// Ticks in a second beyond the near poles. A short pole topples faster, and needs more.
    far_tick_rate: u32,
}

pub struct PerformerKind {
    pub size: usize,
    pub most_extensions: usize,
    /// Whether the pole is long enough to reach the wires from the outer files.
    pub reaches_wires: bool,
    pub rig: Rig,
    /// Balanced at rest, with each number of extensions.
    pub at_rest: Vec<State>,
    /// The sites of the drawn centre line, with each number of extensions.
    pub spines: Vec<Vec<Sites>>,
    /// Keyframes of the raising, in still air.
    raising: Vec<(State, Recovery)>,
}

pub fn all() -> &'static [PerformerKind] {
    static KINDS: LazyLock<Vec<PerformerKind>> = LazyLock::new(|| {
        // Use a separate pool. A thread of the global pool that blocked here could steal a caller's job and
        // deadlock.
        let build = || {
            let near = SPECS.par_iter().filter_map(|spec| PerformerKind::new(spec, NEAR_TICK_RATE));
            near.chain(SPECS.par_iter().filter_map(|spec| PerformerKind::new(spec, spec.far_tick_rate)))
                .collect()
        };
        rayon::ThreadPoolBuilder::new().build().map_or_else(|_| build(), |pool| pool.install(build))
    });
    &KINDS
}

/// The kind of the street's pole number `index`, for a draw from 0 to 1.
pub fn pick(index: usize, mut draw: f64) -> usize {
    let picked = SPECS.iter().position(|spec| {
        draw -= spec.share;
        draw < 0.0
    });
    picked.unwrap_or(0) + if index < NEAR_POLES { 0 } else { SPECS.len() }
}

/// A scratch buffer large enough for any kind. The first kind is the largest.
pub(crate) fn scratch() -> Scratch {
    Scratch::new(&all()[0].rig)
}

impl PerformerKind {
    fn new(&Spec { size, skill, most_extensions, .. }: &Spec, ticks_per_second: u32) -> Option<Self> {
        let mut scenario =
            Scenario { model: Model::Modal, control: Control::Auto, contacts: false, ..Scenario::default() };
        scenario.rig = SIZES[size].design();
        // These poles are raised from the front with the bow hanging down, so the bend must end up forward.
        scenario.rig.crook = -CROOK;
        // A crew cannot mend a broken pole.
        scenario.rig.sections.iter_mut().for_each(|section| section.strength = None);
        (scenario.air.wind_speed, scenario.support.skill) = (0.0, skill);
        scenario.support.technique = Technique::Nagashi;
        let rig = Rig::with_detail(
            &scenario,
            Detail {
                ticks_per_second,
                most_extensions,
                samples: SAMPLES,
                matrix_life: MATRIX_LIFE / f64::from(ticks_per_second),
                beam_takes_over: false,
            },
        )
        .ok()?;
        let mut workspace = Workspace { work: Scratch::new(&rig), events: Vec::new() };
        let spine = |extensions: usize| {
            let pole = &rig.kanto(extensions).pole;
            let step = pole.bamboo.length() / (SPINE_POINTS - 1) as f64;
            let sites: [Site; SPINE_POINTS] =
                std::array::from_fn(|point| pole.site(pole.bamboo.butt + step * point as f64));
            sites.chunks(LANES).map(Sites::pack).collect()
        };
        let rest = |extensions| {
            State::placed(
                &rig,
                extensions,
                glam::DVec3::Y,
                rig.scenario.support.technique,
                &mut workspace.work,
            )
        };
        Some(Self {
            size,
            most_extensions,
            reaches_wires: size < 2,
            at_rest: (0..=most_extensions).map(rest).collect(),
            spines: (0..=most_extensions).map(spine).collect(),
            raising: raising(&rig, &mut workspace),
            rig,
        })
    }

    /// The keyframe of the raising for `time`. `None` once the poles are up.
    pub(crate) fn being_raised(&self, time: f64) -> Option<&(State, Recovery)> {
        self.raising.get((time / RAISING_STRIDE) as usize)
    }
}

fn raising(rig: &Rig, workspace: &mut Workspace) -> Vec<(State, Recovery)> {
    let mut state = State::placed(
        rig,
        0,
        recovery::ready_direction(),
        rig.scenario.support.technique,
        &mut workspace.work,
    );
    let ready = Recovery::ready(rig, &state);
    let mut tick = |state: &mut State, recovery: &mut Recovery| {
        let surroundings =
            Surroundings { intervention: recovery.tick(rig, state), ..Surroundings::default() };
        workspace.events.clear();
        sim::step_among(
            rig,
            state,
            Input::default(),
            &surroundings,
            &mut workspace.work,
            &mut workspace.events,
        );
    };
    let (ticks, kept_share) =
        (|seconds: f64| 0..(seconds / rig.dt()).round() as u32, 1.0 - SETTLING.1 * rig.dt());
    for _ in ticks(SETTLING.0) {
        tick(&mut state, &mut ready.clone());
        state.pole.coordinates.iter_mut().for_each(|coordinate| coordinate.rate *= kept_share);
    }
    let (mut recovery, mut kept) = (ready, Vec::new());
    while RAISING_STRIDE * (kept.len() as f64) < ALL_UP {
        kept.push((state.clone(), recovery.clone()));
        ticks(RAISING_STRIDE).for_each(|_| tick(&mut state, &mut recovery));
    }
    kept
}
