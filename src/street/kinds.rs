//! The kinds of performer: a size of pole and a skill. Their rigs are costly, so every street shares them.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::crew::{self, ALL_UP, Crew};
use super::{Bench, TICK_RATE, seconds};
use crate::sim::math::lanes::LANES;
use crate::sim::pole::{Site, Sites};
use crate::sim::{
    self, Control, Detail, Input, Model, Preset, Rig, Scenario, Scratch, State, Surroundings, Technique,
};
use crate::snapshot::SPINE_POINTS;

pub const SIZES: [Preset; 4] = [Preset::Owaka, Preset::Chuwaka, Preset::Kowaka, Preset::Yowaka];
/// As (size, skill, most extensions, share of the street). Estimates: about half the poles are adults'.
const CAST: [(usize, usize, usize, f64); 6] =
    [(0, 3, 6, 0.26), (0, 2, 3, 0.24), (0, 1, 1, 0.12), (1, 2, 2, 0.18), (2, 1, 1, 0.13), (3, 1, 0, 0.07)];
/// Bamboo that has bowed through many festivals keeps some of it. An estimate.
const CROOK: f64 = 0.02;
/// Three quarters of a kantō's mass is at its crossbars, so few samples of the bamboo will do.
const SAMPLES: usize = 5;
/// s.
const MATRIX_LIFE: f64 = 0.2;
/// The raising is kept this often, in ticks, for streets that are joined in the middle of it.
const RAISING_STRIDE: u64 = 15;
/// Ticks that a pole lies on the crew's prop before time zero, and the share of its motion kept in each.
const SETTLING: (u64, f64) = (360, 0.94);

pub struct Kind {
    pub size: usize,
    pub most_extensions: usize,
    /// From the files beside them.
    pub reaches_wires: bool,
    pub rig: Rig,
    /// Balanced at rest, with each number of extensions.
    pub at_rest: Vec<State>,
    /// The sites of the drawn centre line, with each number of extensions.
    pub spines: Vec<Vec<Sites>>,
    /// In still air.
    raising: Vec<(State, Crew)>,
}

pub fn all() -> &'static [Kind] {
    static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        // On threads of its own: one of the shared pool's, waiting here, could be handed a caller's job.
        let build = || CAST.par_iter().filter_map(Kind::new).collect();
        rayon::ThreadPoolBuilder::new().build().map_or_else(|_| build(), |pool| pool.install(build))
    });
    &KINDS
}

/// The kind for a draw from 0 to 1.
pub fn pick(mut draw: f64) -> usize {
    let picked = CAST.iter().position(|&(.., share)| {
        draw -= share;
        draw < 0.0
    });
    picked.unwrap_or(0)
}

/// Enough for any kind: the first has the most of everything.
pub fn scratch() -> Scratch {
    Scratch::new(&all()[0].rig)
}

impl Kind {
    fn new(&(size, skill, most_extensions, _): &(usize, usize, usize, f64)) -> Option<Self> {
        let mut scenario =
            Scenario { model: Model::Modal, control: Control::Auto, contacts: false, ..Scenario::default() };
        scenario.rig = SIZES[size].design();
        // A bearer turns his pole round. These are raised from in front with the bow hanging, so it must end forward.
        scenario.rig.crook = -CROOK;
        // A crew cannot mend a broken pole.
        scenario.rig.sections.iter_mut().for_each(|section| section.strength = None);
        (scenario.air.wind_speed, scenario.support.skill) = (0.0, skill);
        scenario.support.technique = Technique::Nagashi;
        let rig = Rig::with_detail(
            &scenario,
            Detail {
                ticks_per_second: TICK_RATE,
                most_extensions,
                samples: SAMPLES,
                matrix_life: MATRIX_LIFE,
                beam_takes_over: false,
            },
        )
        .ok()?;
        let mut bench = Bench { work: Scratch::new(&rig), events: Vec::new() };
        let spine = |extensions: usize| {
            let pole = &rig.kanto(extensions).pole;
            let step = pole.bamboo.length() / (SPINE_POINTS - 1) as f64;
            let sites: [Site; SPINE_POINTS] =
                std::array::from_fn(|point| pole.site(pole.bamboo.butt + step * point as f64));
            sites.chunks(LANES).map(Sites::pack).collect()
        };
        let rest = |extensions| State::placed(&rig, extensions, glam::DVec3::Y, &mut bench.work);
        Some(Self {
            size,
            most_extensions,
            reaches_wires: size < 2,
            at_rest: (0..=most_extensions).map(rest).collect(),
            spines: (0..=most_extensions).map(spine).collect(),
            raising: raising(&rig, &mut bench),
            rig,
        })
    }

    /// The pole and its crew at about `time`, while that is before they are all up.
    pub fn being_raised(&self, time: f64) -> Option<&(State, Crew)> {
        self.raising.get((time / seconds(RAISING_STRIDE)) as usize)
    }
}

fn raising(rig: &Rig, bench: &mut Bench) -> Vec<(State, Crew)> {
    let mut state = State::placed(rig, 0, crew::lying(), &mut bench.work);
    let ready = Crew::ready(rig, &state);
    let mut tick = |state: &mut State, crew: &mut Crew| {
        let surroundings = Surroundings { intervention: crew.work(rig, state), ..Surroundings::default() };
        bench.events.clear();
        sim::step_among(rig, state, Input::default(), &surroundings, &mut bench.work, &mut bench.events);
    };
    for _ in 0..SETTLING.0 {
        tick(&mut state, &mut ready.clone());
        state.pole.coordinates.iter_mut().for_each(|coordinate| coordinate.rate *= SETTLING.1);
    }
    let (mut crew, mut kept) = (ready, Vec::new());
    while seconds(RAISING_STRIDE * kept.len() as u64) < ALL_UP {
        kept.push((state.clone(), crew.clone()));
        (0..RAISING_STRIDE).for_each(|_| tick(&mut state, &mut crew));
    }
    kept
}
