//! Candles lose life to hard knocks and violent swings, and throw sparks as they do. All estimates.

use super::contact::ball_of;
use super::event::{Event, Part};
use super::lanterns::Centres;
use super::math::lanes::{Lanes, keep_loop_scalar, with_simd};
use super::rig::Rig;
use super::state::State;

/// A knock slower than this does no harm, m/s.
const HARMLESS_KNOCK: f64 = 0.5;
/// A knock this much faster puts a new candle out, m/s.
const FATAL_KNOCK: f64 = 3.0;
/// A lantern carried slower than this shelters its flame, m/s.
const HARMLESS_SPEED: f64 = 3.0;
/// The air that blows in through the base in this many metres of faster travel puts it out.
const FATAL_TRAVEL: f64 = 6.0;
/// The cosine of the swing past which the wax drowns the wick: 70°.
const STEEPEST_SWING: f64 = 0.342;
/// How long that takes, s.
const DROWNING_TIME: f64 = 1.5;
/// Sparks in a candle's whole life.
const SPARKS_PER_LIFE: f64 = 8.0;

/// Applies this tick's damage to the candles. Its contacts are the events from `first_event` on.
pub(crate) fn burn(
    rig: &Rig,
    state: &mut State,
    centres: &[Centres],
    events: &mut Vec<Event>,
    first_event: usize,
) {
    for event in first_event..events.len() {
        let Event::Contact { parts, speed, .. } = events[event] else { continue };
        for part in parts {
            if let Part::Lantern(index) = part {
                harm(rig, state, index, centres, (speed - HARMLESS_KNOCK) / FATAL_KNOCK, events);
            }
        }
    }
    if is_calm(state, centres) {
        return;
    }
    for (column, hooks) in rig.columns.iter().enumerate() {
        let square = centres[column].velocity.length_squared();
        let tipped = state.lanterns[column].cord.value.y + STEEPEST_SWING;
        for (lane, index) in hooks.indices.into_iter().enumerate() {
            let Some(index) = index else { continue };
            let draught = (square.0[lane].sqrt() - HARMLESS_SPEED).max(0.0) / FATAL_TRAVEL;
            let drowning = if tipped.0[lane] > 0.0 { 1.0 / DROWNING_TIME } else { 0.0 };
            harm(rig, state, index, centres, (draught + drowning) * rig.dt(), events);
        }
    }
}

/// Whether no lantern is moving or swinging enough to harm its candle.
fn is_calm(state: &State, centres: &[Centres]) -> bool {
    with_simd(
        #[inline(always)]
        || {
            let (mut fastest, mut highest) = (Lanes::default(), Lanes::splat(-1.0));
            for (lanterns, centres) in state.lanterns.iter().zip(centres) {
                keep_loop_scalar();
                fastest = fastest.max(centres.velocity.length_squared());
                highest = highest.max(lanterns.cord.value.y);
            }
            !(fastest - HARMLESS_SPEED * HARMLESS_SPEED).max(highest + STEEPEST_SWING).any_positive()
        },
    )
}

fn harm(
    rig: &Rig,
    state: &mut State,
    index: usize,
    centres: &[Centres],
    amount: f64,
    events: &mut Vec<Event>,
) {
    let hook = rig.hooks[index];
    let life = &mut state.lanterns[hook.column].life.0[hook.lane()];
    let lost = amount.min(*life);
    if lost <= 0.0 {
        return;
    }
    *life -= lost;
    if *life == 0.0 {
        events.push(Event::CandleOut { lantern: index });
    }
    state.sparks.throw(lost * SPARKS_PER_LIFE, &ball_of(rig, centres, index));
}
