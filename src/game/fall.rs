//! Diagnoses why the pole fell, from the last seconds of the run.

use std::collections::VecDeque;

use glam::DVec2;

use super::Observation;
use super::lesson::Side;
use crate::sim::{Control, EndCause, Outcome, Scenario};

/// The number of observations kept.
const HISTORY_LENGTH: usize = 12 * Observation::RATE as usize;
/// Balance counts as lost at the last moment when the lean toward the fall was under this angle, rad.
const LOST_AT: f64 = 8f64.to_radians();
/// The number of observations before that moment that are searched for the cause.
const LEAD_UP: usize = 3 * Observation::RATE as usize;
/// A smaller mean stick deflection does not count as a push.
const PUSH: f64 = 0.15;
/// A weaker wind is never named as the cause, m/s.
const BREEZE: f64 = 1.0;
/// A gust exceeds the earlier wind by this factor, and a lull falls short by the same.
const GUST: f64 = 1.35;
/// An overcorrection is a lean to the opposite side of this angle, rad, met with this much stick.
const SWING_LEAN: f64 = 1f64.to_radians();
const SWING_STICK: f64 = 0.5;
/// The bearer counts as stopped below this fraction of his top speed.
const HALTED: f64 = 0.25;
/// The bearer counts as running flat out above this fraction of his top speed.
const FLAT_OUT: f64 = 0.85;
/// Below this stamina, the fall is put down to fatigue.
const TIRED: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Broke,
    /// A pole with extensions broke. Their joints are its weakest places.
    JointBroke,
    /// The butt slid off during a change of technique.
    Fumbled,
    /// The butt slid out of a hand during a hand-over.
    Missed,
    /// The bearer's stamina ran out.
    Exhausted,
    /// The bearer's stamina had nearly run out, which slowed him.
    Tired,
    /// The edge of the street or the ground stopped the bearer.
    Edge,
    /// An overcorrection threw the pole to the other side.
    Swung,
    /// The support was moved away from the fall.
    WrongWay,
    /// The support followed the pole too little or too late.
    Late,
    /// The support followed the pole but never overtook it, until the bearer reached his top speed.
    Chased,
    Gust,
    /// The wind that the pole was leaning against dropped.
    Lull,
    /// The wind carried the pole off, and the player did not lean into it.
    Carried,
    /// The wind was too strong, although the player leaned into it.
    Overpowered,
    /// The stick kept the pole leaning until the bearer could not keep up.
    Pushed,
    /// The pole leaned further than the bearer could follow, for none of the reasons above.
    Outran,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fall {
    /// The event that ended the run, such as a slip. `cause` explains what led to it.
    pub end: EndCause,
    pub cause: Cause,
    /// The direction of the fall.
    pub side: Side,
    /// The peak wind toward `side` just before balance was lost, m/s.
    pub wind: f64,
}

/// The observations of the last seconds of a run.
#[derive(Clone, Debug, Default)]
pub struct FallHistory(VecDeque<Observation>);

impl FallHistory {
    pub fn observe(&mut self, observation: &Observation) {
        if self.0.len() == HISTORY_LENGTH {
            self.0.pop_front();
        }
        self.0.push_back(*observation);
    }

    /// `None` if the solver diverged, or if there are no observations.
    pub fn explain(&self, end: EndCause, scenario: &Scenario) -> Option<Fall> {
        let last = self.0.back().filter(|_| end.outcome() != Outcome::Diverged)?;
        let (control, venue) = (scenario.control_of(last.bearer), scenario.venue());
        let way = last.lean.normalize_or(DVec2::Y);
        let lost = self.0.iter().rposition(|observation| observation.lean.dot(way) < LOST_AT).unwrap_or(0);
        let first = lost.saturating_sub(LEAD_UP);
        let lead_up = || self.0.range(first..=lost);
        let mean = |sum: f64, count: usize| sum / count as f64;
        let push = mean(lead_up().map(|observation| observation.stick.dot(way)).sum(), lost - first + 1);
        let wind = lead_up().map(|observation| observation.wind.dot(way)).fold(0.0, f64::max);
        let wind_before =
            mean(self.0.range(..=first).map(|observation| observation.wind.length()).sum(), first + 1);
        // Every run's wind rises from nothing to its mean, and that is no gust.
        let is_gusting = wind > (GUST * wind_before).max(scenario.air.wind_speed);
        let swung = lead_up().any(|observation| {
            observation.lean.dot(way) < -SWING_LEAN && observation.stick.dot(way) < -SWING_STICK
        });
        let against = |observation: &Observation| -observation.wind.dot(way);
        let headwind = self.0.range(..=lost).map(against).fold(0.0, f64::max);
        let slackest = lead_up().map(against).fold(f64::INFINITY, f64::min);
        let by_hand = matches!(control, Control::Balance | Control::Direct);
        let halted = last.velocity.dot(way) < HALTED * last.top_speed;
        let flat_out = self.0[lost].velocity.dot(way) > FLAT_OUT * self.0[lost].top_speed;

        let cause = match () {
            () if end == EndCause::Broke && last.extensions > 0 => Cause::JointBroke,
            () if end == EndCause::Broke => Cause::Broke,
            () if end == EndCause::Fumbled => Cause::Fumbled,
            () if end == EndCause::Missed => Cause::Missed,
            () if end == EndCause::Exhausted => Cause::Exhausted,
            () if self.0[lost].stamina < TIRED => Cause::Tired,
            () if halted && last.place.abs().cmpgt(venue.half_size() - 1.0).any() => Cause::Edge,
            () if by_hand && swung => Cause::Swung,
            () if control == Control::Balance && push < -PUSH => Cause::WrongWay,
            () if control == Control::Balance && push > PUSH && flat_out => Cause::Chased,
            () if by_hand => Cause::Late,
            () if control == Control::Guided && push > PUSH => Cause::Pushed,
            () if wind > BREEZE && is_gusting => Cause::Gust,
            () if wind > BREEZE && control == Control::Guided && push > -PUSH => Cause::Carried,
            () if wind > BREEZE => Cause::Overpowered,
            () if headwind > BREEZE && headwind > GUST * slackest => Cause::Lull,
            () => Cause::Outran,
        };
        Some(Fall { end, cause, side: Side::nearest(way), wind })
    }
}
