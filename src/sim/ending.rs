//! How a run ends, and what happens to the pole after that.

use glam::{DVec2, Vec3Swizzles};

use super::SAFETY_STOP;
use super::event::{EndCause, Event};
use super::rig::Rig;
use super::state::{Ending, Scratch, State};
use super::surroundings::Intervention;
use super::venue::WIRE;

/// While the pole is held, bending stress swings no faster than a few hertz, so it is not found in every tick.
const TICKS_PER_STRESS_CHECK: u64 = 4;
/// Under a bearer, `beam` takes over from a `modal` pole that has stretched by this share.
const MODAL_STRETCH: f64 = 0.01;
/// A pole that has left its seat is going over once it leans this far, rad.
const GOING_OVER: f64 = 15f64.to_radians();
/// A fall has played out once the pole has been going over for this many seconds, and is slower than this, m/s.
const FALL_TIME: f64 = 4.0;
const RESTING_SPEED: f64 = 0.15;
/// After a loss he reaches the velocity that he wants at this rate, 1/s.
const STOPPING_RATE: f64 = 2.0;
/// He backs away at this speed for each metre of pole that would land beyond the wire, 1/s.
const BACKING_RATE: f64 = 1.5;
/// He trusts the wire to catch a pole if this share of it would reach.
const SURE_REACH: f64 = 0.93;

/// Ends the run if the pole is lost, and breaks the pole wherever it is overloaded, during the run or after it.
pub fn check(rig: &Rig, state: &mut State, work: &mut Scratch, events: &mut Vec<Event>) {
    let is_due = state.ending.is_some() || state.tick.is_multiple_of(TICKS_PER_STRESS_CHECK);
    let overloaded = is_due.then(|| state.kanto(rig).pole.overloaded_node(&state.pole)).flatten();
    let overhead = state.readings.centre_of_mass.value - state.support().value;
    let leans_past = |angle: f64| overhead.y < overhead.length() * libm::cos(angle);

    let cause = match (&mut state.ending, &state.bearer) {
        (Some(ending), _) => {
            ending.ticks_falling += u64::from(!ending.cause.drops_the_butt() || leans_past(GOING_OVER));
            ending.has_settled |= rig.seconds(ending.ticks_falling) >= FALL_TIME
                && state.readings.centre_of_mass.rate.length() < RESTING_SPEED;
            None
        }
        _ if overloaded.is_some() => Some(EndCause::Broke),
        (_, None) => None,
        _ if state.on_wires.contains(&true) => Some(EndCause::Caught),
        _ if leans_past(SAFETY_STOP) => Some(EndCause::Leaned),
        _ if state
            .team
            .as_ref()
            .zip(state.bearer.as_ref())
            .is_some_and(|(team, bearer)| team.has_missed(bearer)) =>
        {
            Some(EndCause::Missed)
        }
        (_, Some(bearer)) => bearer.failure(),
    };
    if cause.is_some() || is_too_bent_for_modal(rig, state) {
        let_beam_take_over(rig, state, work);
    }
    if let Some(node) = overloaded {
        let pole = &state.kanto(rig).pole;
        pole.part_at(&mut state.pole, node);
        events.push(Event::Snapped { position: pole.broken_ends(&state.pole, node)[0].place.point.value });
    }
    if let Some(cause) = cause {
        end(state, cause, events);
    }
}

pub fn end(state: &mut State, cause: EndCause, events: &mut Vec<Event>) {
    state.ending = Some(Ending { cause, tick: state.tick, ticks_falling: 0, has_settled: false });
    if let Some(bearer) = &mut state.bearer {
        bearer.lose_pole(cause);
    }
    events.push(Event::Ended(cause.outcome()));
}

/// Whether a bearer has a `modal` pole that `beam` will take over from, before it can stretch.
pub(crate) fn beam_can_take_over(rig: &Rig, state: &State) -> bool {
    state.bearer.is_some() && !state.beam_took_over && rig.beam(state.extensions).is_some()
}

pub(crate) fn is_too_bent_for_modal(rig: &Rig, state: &State) -> bool {
    beam_can_take_over(rig, state) && state.kanto(rig).pole.is_stretched_beyond(&state.pole, MODAL_STRETCH)
}

/// `modal` holds only for moderate bends, and cannot come apart. `beam` holds for any bend.
pub(crate) fn let_beam_take_over(rig: &Rig, state: &mut State, work: &mut Scratch) {
    if let Some(beam) = rig.beam(state.extensions).filter(|_| !state.beam_took_over) {
        beam.pole.take_over_from(&state.kanto(rig).pole, &mut state.pole, &mut work.system);
        state.beam_took_over = true;
    }
}

/// What the bearer does once the pole is lost: he keeps hold of the butt, and stops. But if the pole would pass
/// under the wire and land among the crowd, he backs away with it.
pub(crate) fn hang_on(rig: &Rig, state: &State) -> Option<Intervention> {
    let bearer = state.bearer.as_ref().filter(|_| state.ending.is_some())?;
    let (butt, length) = (state.support().value, state.kanto(rig).pole.bamboo.length());
    let to_tip = state.readings.tip - butt;
    let (heading, wires) = (to_tip.xz().normalize_or_zero(), rig.scenario.venue().wires());

    // Along x and along z: how far it is to the wire that the pole is falling toward, and how far the pole reaches.
    let to_wire = wires - butt.xz() * heading.signum();
    let rise = WIRE.y - butt.y;
    let at_wire_height =
        heading.abs() * ((to_tip.length_squared() - rise * rise).max(0.0).sqrt() * SURE_REACH);
    let overhang = (heading.abs() * length - to_wire).max(DVec2::ZERO);
    let is_over_wire = to_tip.xz().abs().cmpgt(to_wire).any() && state.readings.tip.y > WIRE.y - 1.5;
    let is_safe = is_over_wire || state.readings.tip.y > WIRE.y && at_wire_height.cmpgt(to_wire).any();
    let backs_away = !is_safe && state.pole.breaks.is_empty();

    let wanted = if backs_away { overhang * heading.signum() * -BACKING_RATE } else { DVec2::ZERO };
    Some(Intervention { acceleration: (wanted - bearer.motion.seat.rate) * STOPPING_RATE, push: None })
}
