//! The physics: a constant [`Rig`], a plain-data [`State`], and [`step`].
//!
//! It knows no file, clock or device. It is all f64, with `libm` for every function that a CPU does
//! not round exactly, so a scenario and its inputs give the same bits on every machine.

pub mod ball;
pub(crate) mod bamboo;
pub mod bearer;
pub mod body;
mod candles;
mod contact;
mod coupled;
mod ending;
mod event;
mod hold;
pub mod kanto;
pub mod lanterns;
mod loading;
pub mod math;
mod neighbours;
mod penalty;
pub mod pole;
pub mod presets;
pub(crate) mod raising;
mod rig;
mod rollback;
pub mod scenario;
pub mod sparks;
mod state;
mod surfaces;
mod surroundings;
pub mod team;
pub mod technique;
pub mod totals;
pub mod town;
pub mod venue;
pub mod wind;
mod wires;

pub use event::{Command, EndCause, Event, Input, Outcome, Part};
pub use presets::Preset;
pub use rig::{Detail, IllConditioned, Rig};
pub use scenario::{Control, MAX_EXTENSIONS, MAX_TEAM, MAX_TOWNS, Mode, Model, Scenario, SupportKind};
pub use state::{Ending, Scratch, State};
pub use surroundings::{Intervention, Push, Spot, Surroundings};
pub use technique::{Prop, Technique};

use glam::DVec3;

use bearer::{Role, Seen};
use coupled::Conditions;
use hold::{Hold, Torque};
use math::jet::Jet;
use math::smoothstep;
use wind::{Flow, WindState};

/// Rises with any change to what a scenario and its inputs lead to, or to the layout of [`State`].
pub const PHYSICS_VERSION: u32 = 3;
/// Ticks in a second.
pub const TICK_RATE: u32 = 240;
/// Past this lean the pole is lost, rad.
pub(crate) const SAFETY_STOP: f64 = 25f64.to_radians();
/// With a bearer, the wind rises from nothing over this many seconds.
const WIND_EASE_TIME: f64 = 8.0;

/// Advances the performance by one tick, and appends what happened to `events`.
pub fn step(rig: &Rig, state: &mut State, input: Input, work: &mut Scratch, events: &mut Vec<Event>) {
    step_among(rig, state, input, &Surroundings::default(), work, events);
}

/// [`step`], for a pole anywhere in the street.
pub(crate) fn step_among(
    rig: &Rig,
    state: &mut State,
    input: Input,
    around: &Surroundings,
    work: &mut Scratch,
    events: &mut Vec<Event>,
) {
    if state.ending.is_some_and(|ending| ending.cause.outcome() == Outcome::Diverged) {
        return;
    }
    let first_event = events.len();
    work.last_good.keep(rig, state);

    // The team moves, and may raise the pole or begin to take it.
    let mut team = state.team.take();
    let raising = team.as_mut().and_then(|team| team.advance(rig, state, events));

    // The bearers act on what they saw in the last tick. Once the pole is lost, the bearer hangs on to its butt.
    let around = &Surroundings {
        intervention: around.intervention.or(raising).or_else(|| ending::hang_on(rig, state)),
        ..*around
    };
    let flow = flow(rig, &mut state.wind, rig.seconds(state.tick + 1), around);
    let (hold, second_hold) = holds(rig, state, team.as_deref_mut(), input, around, work);
    state.team = team;

    // The pole and its lanterns move together, and the bearer feels what that did.
    let held =
        match coupled::advance(rig, state, Conditions { hold, second_hold, flow, around }, work, events) {
            Ok(held) => held,
            Err(cause) => {
                work.last_good.restore(state);
                events.truncate(first_event);
                return ending::end(state, cause, events);
            }
        };
    if let Some(bearer) = &mut state.bearer {
        bearer.feel(rig, held.point, held.reaction);
    }
    if let (Some(team), Some(reaction)) = (&mut state.team, held.second_reaction) {
        team.partner.feel(rig, held.point, reaction);
    }

    // Lanterns knock, candles burn and sparks fly.
    contact::resolve(rig, state, work, events);
    candles::burn(rig, state, &work.centres, events, first_event);
    state.sparks.advance(rig.dt(), rig.gravity(), &flow, rig.has_ground(), &mut work.spark_grid);

    // Record what the bearer will see next, and end the run if the pole is lost.
    state.tick += 1;
    (state.readings.input, state.readings.wind) = (input, flow.wind);
    coupled::take_readings(rig, state, work);
    if around.intervention.is_none() || state.ending.is_some() {
        ending::check(rig, state, work, events);
    }
}

fn flow<'a>(rig: &'a Rig, wind: &mut WindState, time: f64, around: &Surroundings) -> Flow<'a> {
    let eased = if rig.has_ground() { (time / WIND_EASE_TIME).min(1.0) } else { 1.0 };
    let air = &rig.scenario.air;
    let strength = smoothstep(eased);
    let wind = around.spot.own_from_street()
        * wind.advance(&rig.wind, around.began + time, around.spot.mark)
        * strength;
    Flow { wind, density: air.density, profile: &rig.wind.profile }
}

/// Lets the bearer act, and his partner too during a hand-over. On a test stand, the hold is the stand's.
fn holds(
    rig: &Rig,
    state: &mut State,
    team: Option<&mut team::Team>,
    input: Input,
    around: &Surroundings,
    work: &mut Scratch,
) -> (Hold, Option<Hold>) {
    let has_piece = team.as_ref().is_none_or(|team| team.offers_extension());
    let is_held = state.ending.is_none();
    if is_held && has_piece && state.bearer.as_mut().is_some_and(|bearer| bearer.takes_extension()) {
        let shorter = &state.kanto(rig).pole;
        state.extensions += 1;
        state.kanto(rig).pole.extend(shorter, &mut state.pole, &mut work.system);
    }
    let seen = Seen { tick: state.tick, extensions: state.extensions, watched: state.readings.watched };
    let input = if is_held { input } else { Input::default() };
    let (role, partners_role) = team.as_ref().map_or((Role::ALONE, None), |team| team.roles(rig));
    let second =
        team.zip(partners_role).and_then(|(team, role)| team.partner.act(rig, seen, role, input, around));
    let by_bearer = state.bearer.as_mut().and_then(|bearer| bearer.act(rig, seen, role, input, around));
    let hold = by_bearer.unwrap_or_else(|| {
        let clamped = rig.scenario.support.kind == SupportKind::Clamped;
        Hold {
            support: Jet::constant(DVec3::ZERO),
            seat: None,
            grip: Jet::constant(state.kanto(rig).pole.bamboo.butt),
            torque: if clamped { Torque::Clamp(state::start_direction(rig)) } else { Torque::None },
        }
    });
    (hold, second)
}
