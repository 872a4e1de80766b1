//! All that the next tick depends on, and the memory that a tick works in.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::bearer::Bearer;
use super::contact::{PendingImpulses, RecentContacts};
use super::coupled;
use super::ending;
use super::event::{EndCause, Input};
use super::kanto::Kanto;
use super::lanterns::{Centres, Hook, Lanterns, Swing};
use super::loading::Exposure;
use super::math::grid::Grid;
use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes};
use super::neighbours::Neighbours;
use super::pole::place::{Loads, Places};
use super::pole::system::System;
use super::pole::{MAX_UNKNOWNS, ModalKinematics, PoleState, Sites};
use super::raising;
use super::rig::Rig;
use super::sparks::{MAX_SPARKS, Sparks};
use super::surroundings::Surroundings;
use super::team::Team;
use super::technique::Technique;
use super::wind::WindState;

/// Cloning this is a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Ticks taken.
    pub tick: u64,
    pub extensions: usize,
    pub pole: PoleState,
    /// Whether `beam` has taken over from the scenario's `modal` pole.
    pub beam_took_over: bool,
    /// In the order of the rig's columns.
    pub lanterns: Vec<Lanterns>,
    /// What each lantern has touched lately, in the order of the rig's hooks.
    pub touching: Vec<RecentContacts>,
    /// For the crossbars, in groups of four.
    pub pending_impulses: Vec<PendingImpulses>,
    /// Whether the pole lies on the safety wire at a side of the venue, and on the one at an end.
    pub on_wires: [bool; 2],
    pub sparks: Sparks,
    pub wind: WindState,
    /// `None` on a stand.
    pub bearer: Option<Bearer>,
    /// `None` for a bearer who is alone.
    pub team: Option<Box<Team>>,
    pub readings: Readings,
    pub ending: Option<Ending>,
}

/// What the last tick found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    pub input: Input,
    /// At 10 m.
    pub wind: DVec3,
    pub wind_force: DVec3,
    pub support_force: DVec3,
    /// Its acceleration is not kept.
    pub centre_of_mass: Jet<DVec3>,
    /// From the support to each site that the bearer watches, horizontally.
    pub watched: [DVec2; 3],
    pub tip: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub cause: EndCause,
    pub tick: u64,
    /// The ticks since then in which the pole has been going over. One that slips off upright is slow to start.
    pub ticks_falling: u64,
    /// Whether the fall has played out.
    pub has_settled: bool,
}

impl State {
    /// At rest at the scenario's starting lean.
    pub fn new(rig: &Rig, work: &mut Scratch) -> Self {
        let technique = rig.scenario.support.technique;
        let mut state = Self::placed(rig, rig.scenario.rig.extensions, start_direction(rig), technique, work);
        if state.bearer.is_some() {
            // His lean is that of the centre of mass, which the plumb lanterns pull a little further over.
            let centre = state.readings.centre_of_mass.value - state.support().value;
            let aim = (start_direction(rig) * 2.0 - centre.normalize_or(DVec3::Y)).normalize_or(DVec3::Y);
            state = Self::placed(rig, state.extensions, aim, technique, work);
        }
        let is_raised = state.bearer.is_some() && rig.scenario.starts_raising();
        let raising = is_raised.then(|| raising::lean_on_fork(rig, &mut state, work));
        if ending::is_too_bent_for_modal(rig, &state) {
            ending::let_beam_take_over(rig, &mut state, work);
        }
        state.team = Team::new(rig, &state, raising).map(Box::new);
        state.find_first_accelerations(rig, work);
        state
    }

    /// At rest in its settled bow, with +y turned onto `up`.
    pub(crate) fn placed(
        rig: &Rig,
        extensions: usize,
        up: DVec3,
        technique: Technique,
        work: &mut Scratch,
    ) -> Self {
        let scenario = &rig.scenario;
        let kanto = rig.kanto(extensions);
        let weight = kanto.mass * scenario.gravity;
        let bearer =
            kanto.gains.as_ref().map(|gains| Bearer::new(scenario, gains, weight, scenario.seed, technique));
        let butt = bearer.as_ref().map_or(DVec3::ZERO, |bearer| bearer.support().value);
        let mut state = Self {
            tick: 0,
            extensions,
            pole: kanto.pole.state_from(
                &kanto.rest.placed(butt, up),
                scenario.rig.crossbars.len(),
                &mut work.system,
            ),
            beam_took_over: false,
            lanterns: rig.columns.iter().map(Lanterns::plumb).collect(),
            touching: vec![RecentContacts::default(); rig.hooks.len()],
            pending_impulses: vec![PendingImpulses::default(); scenario.rig.crossbars.len().div_ceil(LANES)],
            on_wires: [false; 2],
            sparks: Sparks::new(scenario.seed),
            wind: WindState::UNKNOWN,
            bearer,
            team: None,
            readings: Readings::default(),
            ending: None,
        };
        if rig.beam(extensions).is_some() {
            state.pole.make_room_for_beam();
        }
        state.readings.wind = super::flow(rig, &mut state.wind, 0.0, &Surroundings::default()).wind;
        kanto.locate(&state.pole, &mut work.places);
        for (kept, centres) in work.centres.iter_mut().zip(super::totals::centres(rig, &state, &work.places))
        {
            *kept = centres;
        }
        coupled::take_readings(rig, &mut state, work);
        if let (Some(bearer), Some(gains)) = (&mut state.bearer, &kanto.gains) {
            bearer.settle(gains, state.readings.watched);
        }
        state
    }

    /// The same `modal` pole at a new time zero, with another bearer, who holds it in `technique`.
    #[must_use]
    pub(crate) fn handed_to(&self, rig: &Rig, seed: u64, technique: Technique) -> Self {
        let mut state = Self { tick: 0, wind: WindState::UNKNOWN, sparks: Sparks::none(), ..self.clone() };
        let kanto = rig.kanto(self.extensions);
        if let (Some(gains), Some(last)) = (&kanto.gains, &self.bearer) {
            let mut bearer =
                Bearer::new(&rig.scenario, gains, kanto.mass * rig.scenario.gravity, seed, technique);
            bearer.take_hold_from(last);
            bearer.settle(gains, self.readings.watched);
            state.pole.move_butt(bearer.support().value - self.support().value);
            state.bearer = Some(bearer);
        }
        state
    }

    /// The constants that this state is stepped with: those of its number of extensions, and of its model.
    pub fn kanto<'a>(&self, rig: &'a Rig) -> &'a Kanto {
        let beam = self.beam_took_over.then(|| rig.beam(self.extensions)).flatten();
        beam.unwrap_or_else(|| rig.kanto(self.extensions))
    }

    /// Gives every candle up to this much new life.
    pub(crate) fn relight(&mut self, rig: &Rig, life: f64) {
        for (lanterns, hooks) in self.lanterns.iter_mut().zip(&rig.columns) {
            lanterns.life = Lanes::from_fn(|lane| (lanterns.life.0[lane] + life).min(hooks.present.0[lane]));
        }
    }

    /// How many candles are alight.
    pub(crate) fn lit(&self) -> usize {
        self.lanterns.iter().flat_map(|lanterns| lanterns.life.0).filter(|&life| life > 0.0).count()
    }

    /// The direction of the cord of the lantern on a hook.
    pub(crate) fn cord(&self, hook: &Hook) -> Jet<DVec3> {
        self.lanterns[hook.column].cord.lane(hook.lane())
    }

    /// The life of the candle on a hook, from 1 to 0.
    pub(crate) fn life(&self, hook: &Hook) -> f64 {
        self.lanterns[hook.column].life.0[hook.lane()]
    }

    /// Newmark needs the accelerations at time zero. Those after a trial tick are within O(dt) of them,
    /// which keeps the whole run second order.
    fn find_first_accelerations(&mut self, rig: &Rig, work: &mut Scratch) {
        let mut trial = self.clone();
        super::step(rig, &mut trial, Input::default(), work, &mut Vec::new());
        for (coordinate, tried) in self.pole.coordinates.iter_mut().zip(&trial.pole.coordinates) {
            coordinate.set_acceleration(tried.acceleration);
        }
        for (lantern, tried) in self.lanterns.iter_mut().zip(&trial.lanterns) {
            lantern.cord.acceleration = tried.cord.acceleration;
        }
        self.readings.support_force = trial.readings.support_force;
        self.readings.wind_force = trial.readings.wind_force;
    }

    /// Whether a state read from a file can be stepped on the rig that `self` is stepped on.
    pub(crate) fn is_compatible(&self, rig: &Rig, read: &Self) -> bool {
        let fewest = rig.scenario.rig.extensions;
        let most = if self.bearer.is_some() { super::MAX_EXTENSIONS } else { fewest };
        let bearers_agree = || match (&read.bearer, &self.bearer) {
            (Some(bearer), Some(own)) => bearer.could_follow(own, read.extensions, read.extensions - fewest),
            (bearer, own) => bearer.is_none() && own.is_none(),
        };
        (fewest..=most).contains(&read.extensions)
            && bearers_agree()
            && match (&read.team, &self.team) {
                (Some(team), Some(own)) => team.could_follow(own, read.extensions, read.extensions - fewest),
                (team, own) => team.is_none() && own.is_none(),
            }
            && read.pole.is_shaped_like(&self.pole)
            && read.kanto(rig).pole.could_have(&read.pole)
            && (read.lanterns.len(), read.pending_impulses.len()) == (self.lanterns.len(), self.pending_impulses.len())
            && read.touching.len() == self.touching.len()
            && rig.hooks.iter().all(|hook| (0.0..=1.0).contains(&read.life(hook)))
            && read.sparks.alive.len() <= MAX_SPARKS
            // NaN alone is unequal to itself.
            && *read == read.clone()
    }

    /// s.
    pub fn time(&self, rig: &Rig) -> f64 {
        rig.seconds(self.tick)
    }

    /// The number of the bearer who has the pole, from 0.
    pub(crate) fn bearer_number(&self) -> usize {
        self.team.as_ref().map_or(0, |team| team.current)
    }

    /// The point that holds the pole.
    pub fn support(&self) -> Jet<DVec3> {
        self.bearer.as_ref().map_or(Jet::default(), Bearer::support)
    }

    /// The same on every machine, for the same scenario and inputs.
    pub fn hash(&self) -> u64 {
        // Encoding into memory fails only for a sequence of unknown length, and the state has none.
        xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(self).unwrap_or_default())
    }
}

/// The unit vector that has the scenario's starting pitch and roll.
pub(crate) fn start_direction(rig: &Rig) -> DVec3 {
    let slope = |degrees: f64| libm::tan(degrees.to_radians());
    DVec3::new(slope(rig.scenario.start.roll), 1.0, -slope(rig.scenario.start.pitch)).normalize()
}

/// The memory that a tick works in, so that it allocates nothing. What is left in it never changes a result.
///
/// It serves the rig that it was made for, and any smaller one that has no contacts.
#[derive(Clone, Debug)]
pub struct Scratch {
    pub(super) kinematics: ModalKinematics,
    pub(super) system: System,
    pub(super) places: Vec<Places>,
    pub(super) loads: Vec<Loads>,
    /// The sites of a pole while an extension is fed in.
    pub(super) gripped: Vec<Sites>,
    pub(super) exposure: Vec<Exposure>,
    pub(super) swings: Vec<Swing>,
    pub(super) centres: Vec<Centres>,
    pub(super) earlier_contacts: Vec<RecentContacts>,
    /// For each column, a bit for each lantern that a contact has moved off its cord.
    pub(super) loose: Vec<u8>,
    pub(super) neighbours: Neighbours,
    /// The safety wires that the kantō could touch in this tick.
    pub(super) wires: [Option<super::wires::Wire>; 2],
    pub(super) spark_grid: Grid,
    pub(super) last_good: super::rollback::LastGood,
}

impl Scratch {
    pub fn new(rig: &Rig) -> Self {
        let (groups, columns) = (rig.most_sites().div_ceil(LANES), rig.columns.len());
        Self {
            kinematics: ModalKinematics::default(),
            system: System::with_capacity(MAX_UNKNOWNS),
            places: vec![Places::default(); groups],
            loads: vec![Loads::ZERO; groups],
            gripped: Vec::with_capacity(groups),
            exposure: vec![Exposure::default(); groups],
            swings: vec![Swing::default(); columns],
            centres: vec![Centres::default(); columns],
            earlier_contacts: vec![RecentContacts::default(); rig.hooks.len()],
            loose: vec![0; columns],
            neighbours: Neighbours::new(rig),
            wires: [None; 2],
            // Equal balls cannot have more than twelve neighbours, and each pair counts once.
            spark_grid: Grid::with_capacity(MAX_SPARKS, 6 * MAX_SPARKS),
            last_good: super::rollback::LastGood::new(),
        }
    }
}
