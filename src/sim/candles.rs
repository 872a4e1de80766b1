//! Candles lose life to hard knocks and violent swings, and throw sparks as they do. All estimates.

use super::ball::Ball;
use super::event::{Event, Part};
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

/// Listens to this tick's contacts, which are the events from `first_event` on.
pub fn burn(rig: &Rig, state: &mut State, balls: &[Ball], events: &mut Vec<Event>, first_event: usize) {
    for event in first_event..events.len() {
        let Event::Contact { parts, speed, .. } = events[event] else { continue };
        for part in parts {
            if let Part::Lantern(index) = part {
                harm(state, index, (speed - HARMLESS_KNOCK) / FATAL_KNOCK, &balls[index], events);
            }
        }
    }
    for (index, ball) in balls[..rig.hooks.len()].iter().enumerate() {
        let draught = (ball.velocity.length() - HARMLESS_SPEED).max(0.0) / FATAL_TRAVEL;
        let tipped = -state.lanterns[index].cord.value.y < STEEPEST_SWING;
        harm(
            state,
            index,
            (draught + if tipped { 1.0 / DROWNING_TIME } else { 0.0 }) * rig.dt(),
            ball,
            events,
        );
    }
}

fn harm(state: &mut State, index: usize, amount: f64, lantern: &Ball, events: &mut Vec<Event>) {
    let life = &mut state.lanterns[index].life;
    let lost = amount.min(*life);
    if lost <= 0.0 {
        return;
    }
    *life -= lost;
    if *life == 0.0 {
        events.push(Event::CandleOut { lantern: index });
    }
    state.sparks.throw(lost * SPARKS_PER_LIFE, lantern);
}
