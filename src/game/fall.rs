//! Why the pole fell, worked out from the seconds in which it was lost.

use std::collections::VecDeque;

use glam::DVec2;

use super::Observation;
use super::lesson::Side;
use crate::sim::{Control, EndCause, Outcome, Scenario};

/// Observations kept.
const MEMORY: usize = 12 * Observation::RATE as usize;
/// It was lost when it last leaned less than this toward the side that it fell to, rad.
const LOST_AT: f64 = 8f64.to_radians();
/// The observations up to then in which the cause is sought.
const LEAD_UP: usize = 3 * Observation::RATE as usize;
/// A mean stick of less than this is no push.
const PUSH: f64 = 0.15;
/// A wind under this cannot carry him off, m/s.
const BREEZE: f64 = 1.0;
/// A gust is this many times the wind before it, and a lull as many times less.
const GUST: f64 = 1.35;
/// He has thrown it over if he met a lean of this much to the other side, rad, with this much stick.
const SWING: (f64, f64) = (1f64.to_radians(), 0.5);
/// His feet have been stopped if he was slower than this share of his top speed as it went over.
const HALTED: f64 = 0.25;
/// They had no more to give if he was faster than this share of it as it was lost.
const FLAT_OUT: f64 = 0.85;
/// With less stamina than this he is too slow and weak to be blamed.
const TIRED: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Broke,
    /// A pole with extensions broke. Their joints are its weakest places.
    JointBroke,
    /// The butt slid off during a change of technique.
    Fumbled,
    /// His stamina ran out.
    Exhausted,
    /// It had nearly run out, and he was slow.
    Tired,
    /// The edge of the street or the ground stopped his feet.
    Edge,
    /// A correction threw it over to the other side.
    Swung,
    /// The support was moved away from the fall.
    WrongWay,
    /// The support went after it too little or too late.
    Late,
    /// The support went after it, but never got past it, until his feet could go no faster.
    Chased,
    Gust,
    /// The wind that he was leaning on dropped.
    Lull,
    /// The wind took him, and nobody leaned into it.
    Carried,
    /// The wind was too strong, though he leaned into it.
    Overpowered,
    /// The stick kept it leaning until his feet could not keep up.
    Pushed,
    /// It leaned further than his feet could follow, for none of those reasons.
    Outran,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fall {
    /// What ended the run. A pole slips off or lands on the wire because it leans, and `cause` says why it did.
    pub end: EndCause,
    pub cause: Cause,
    /// Where it fell to.
    pub side: Side,
    /// The strongest that way as it was lost, m/s.
    pub wind: f64,
}

/// The last seconds of a run.
#[derive(Clone, Debug, Default)]
pub struct Trail(VecDeque<Observation>);

impl Trail {
    pub fn observe(&mut self, observation: &Observation) {
        if self.0.len() == MEMORY {
            self.0.pop_front();
        }
        self.0.push_back(*observation);
    }

    /// `None` if the solver stopped, or nothing was seen.
    pub fn explain(&self, end: EndCause, scenario: &Scenario) -> Option<Fall> {
        let (control, venue) = (scenario.control, scenario.venue());
        let last = self.0.back().filter(|_| end.outcome() != Outcome::Diverged)?;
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
        let swung = lead_up()
            .any(|observation| observation.lean.dot(way) < -SWING.0 && observation.stick.dot(way) < -SWING.1);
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
