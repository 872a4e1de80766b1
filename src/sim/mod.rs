//! The physics: a constant [`Rig`], a plain-data [`State`], and [`step`].
//!
//! It knows no file, clock or device. It is all f64, with `libm` for every function that a CPU does
//! not round exactly, so a scenario and its inputs give the same bits on every machine.

pub mod ball;
pub mod bamboo;
pub mod bearer;
pub mod body;
mod candles;
mod contact;
mod coupled;
mod cushion;
mod event;
mod ground;
mod hold;
pub mod kanto;
pub mod lanterns;
mod loading;
pub mod math;
mod neighbours;
pub mod pole;
pub mod presets;
mod rig;
mod rollback;
pub mod scenario;
pub mod sparks;
mod state;
mod surroundings;
pub mod technique;
pub mod totals;
pub mod venue;
pub mod wind;
mod wires;

pub use event::{Command, Event, Input, Outcome, Part};
pub use presets::Preset;
pub use rig::{Detail, IllConditioned, Rig};
pub use scenario::{Control, MAX_EXTENSIONS, Mode, Model, Scenario, SupportKind};
pub use state::{Ending, Scratch, State};
pub use surroundings::{Lapse, Push, Spot, Surroundings};
pub use technique::Technique;

use glam::DVec3;

use hold::{Hold, Torque};
use math::jet::Jet;
use wind::{Flow, WindState};

/// Rises with any change to what a scenario and its inputs lead to, or to the layout of [`State`].
pub const PHYSICS_VERSION: u32 = 1;
/// Ticks in a second.
pub const TICK_RATE: u32 = 240;
/// Past this lean the bearer lets go, rad.
pub const SAFETY_STOP: f64 = 25f64.to_radians();
/// Bending stress swings no faster than a few hertz, so it need not be found in every tick.
const TICKS_PER_STRESS_CHECK: u64 = 4;
/// With a bearer, the wind rises from nothing over this many seconds.
const WIND_EASE_TIME: f64 = 8.0;

/// Advances the performance by one tick, and appends what happened to `events`.
pub fn step(rig: &Rig, state: &mut State, input: Input, work: &mut Scratch, events: &mut Vec<Event>) {
    step_among(rig, state, (input, &Surroundings::default()), work, events);
}

/// [`step`], for a pole anywhere in the street.
pub fn step_among(
    rig: &Rig,
    state: &mut State,
    (input, around): (Input, &Surroundings),
    work: &mut Scratch,
    events: &mut Vec<Event>,
) {
    if state.ending.is_some_and(|ending| ending.outcome == Outcome::Diverged) {
        return;
    }
    let first_event = events.len();
    work.last_good.keep(state);
    let flow = flow(rig, &mut state.wind, rig.seconds(state.tick + 1), around);
    let hold = hold(rig, state, (input, around), work);
    if coupled::advance(rig, state, (hold, flow, around), work, events).is_err() {
        work.last_good.restore(state);
        events.truncate(first_event);
        return end(state, Outcome::Diverged, events);
    }
    contact::resolve(rig, state, work, events);
    candles::burn(rig, state, &work.centres, events, first_event);
    state.sparks.advance(rig.dt(), rig.gravity(), &flow, rig.has_ground(), &mut work.spark_grid);
    if let Some(bearer) = &mut state.bearer {
        bearer.step_feet(rig.dt());
    }
    state.tick += 1;
    (state.readings.input, state.readings.wind) = (input, flow.wind);
    coupled::take_readings(rig, state, work);
    if around.lapse.is_none() {
        judge(rig, state, events);
    }
}

fn flow<'a>(rig: &'a Rig, wind: &mut WindState, time: f64, around: &Surroundings) -> Flow<'a> {
    let eased = if rig.has_ground() { (time / WIND_EASE_TIME).min(1.0) } else { 1.0 };
    let air = &rig.scenario.air;
    let strength = eased * eased * (3.0 - 2.0 * eased);
    let wind = around.spot.own_from_street()
        * wind.advance(&rig.wind, around.began + time, around.spot.mark)
        * strength;
    Flow { wind, density: air.density, profile: &rig.wind.profile }
}

/// Lets the bearer act, or stands in for him.
fn hold(
    rig: &Rig,
    state: &mut State,
    (input, around): (Input, &Surroundings),
    work: &mut Scratch,
) -> Option<Hold> {
    let Some(bearer) = &mut state.bearer else {
        let clamped = rig.scenario.support.kind == SupportKind::Clamped;
        return Some(Hold {
            support: Jet::constant(DVec3::ZERO),
            grip: Jet::constant(rig.kanto(state.extensions).pole.bamboo.butt),
            torque: if clamped { Torque::Clamp(state::start_direction(rig)) } else { Torque::None },
        });
    };
    if state.ending.is_some() {
        bearer.stand_down(rig);
        return None;
    }
    if bearer.takes_extension() {
        let shorter = &rig.kanto(state.extensions).pole;
        state.extensions += 1;
        rig.kanto(state.extensions).pole.extend(shorter, &mut state.pole, &mut work.system);
    }
    bearer.act(rig, state.extensions, state.readings.watched, (input, around))
}

/// Ends the run if the pole has broken or has leaned past the safety stop.
fn judge(rig: &Rig, state: &mut State, events: &mut Vec<Event>) {
    if state.ending.is_some() {
        return;
    }
    if state.tick.is_multiple_of(TICKS_PER_STRESS_CHECK) {
        state.pole.broken_element = rig.kanto(state.extensions).pole.overstressed_element(&state.pole);
    }
    let overhead = state.readings.centre_of_mass.value - state.support().value;
    if state.pole.broken_element.is_some() {
        end(state, Outcome::Broke, events);
    } else if state.bearer.is_some() && overhead.y < overhead.length() * libm::cos(SAFETY_STOP) {
        end(state, Outcome::Fell, events);
    }
}

fn end(state: &mut State, outcome: Outcome, events: &mut Vec<Event>) {
    state.ending = Some(Ending { outcome, tick: state.tick });
    events.push(Event::Ended(outcome));
}
