//! The free routine: two minutes in which the team shows what it dares.
//!
//! Each of the four techniques counts once, at its best showing. A showing is worth more on a longer pole, with a
//! prop and under a flower hat, and less if it is short, unsteady or outside the circle. A fall costs half. The real
//! event rewards the same things, but these numbers are ours.

use serde::{Deserialize, Serialize};

use super::Observation;
use crate::sim::team::RAISED_AT;
use crate::sim::{Command, Prop, Scenario, Technique};

/// s.
pub const LENGTH: f64 = 120.0;
/// A showing earns for this long, s.
pub(crate) const SHOWING: f64 = 10.0;
/// The techniques that count, with the points for a perfect showing on a pole with no extensions.
pub(crate) const FIGURES: [(Technique, f64); 4] =
    [(Technique::Hand, 3.0), (Technique::Forehead, 5.0), (Technique::Shoulder, 3.0), (Technique::Hip, 6.0)];
/// The share of those points that each extension adds.
pub(crate) const PER_EXTENSION: f64 = 0.4;
/// The multiplier for each of [`Prop::ALL`], and for a flower hat.
pub(crate) const PROP_WORTH: [f64; 3] = [1.0, 1.15, 1.4];
pub(crate) const HAT_WORTH: f64 = 1.2;
/// At this speed of the support a showing earns half, m/s.
const UNSTEADY: f64 = 0.7;
/// The multiplier outside the circle.
const OUTSIDE_WORTH: f64 = 0.25;
/// The points for a clean hand-over, and the most that count.
pub(crate) const PER_HAND_OVER: f64 = 2.0;
pub(crate) const COUNTED_HAND_OVERS: usize = 4;
const PER_CANDLE: f64 = 0.1;
const FALL_SHARE: f64 = 0.5;

/// One technique's best showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    /// At its end.
    pub extensions: usize,
    pub prop: Prop,
    pub seconds: f64,
    /// The share of its points that it kept by being still and in the circle, 0 to 1.
    pub steadiness: f64,
    pub points: f64,
}

/// The score sheet. Points are in whole tenths, so that it adds up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoutineSheet {
    /// In the order of `FIGURES`.
    pub showings: [Showing; 4],
    pub hand_overs: f64,
    /// This line and the next are zero or negative.
    pub candles: f64,
    pub fall: f64,
}

impl RoutineSheet {
    pub fn total(&self) -> f64 {
        let showings = self.showings.iter().map(|showing| showing.points).sum::<f64>();
        tenths(showings + self.hand_overs + self.candles + self.fall)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Routine {
    best: [Showing; 4],
    /// The showing that is under way, with its index in [`FIGURES`].
    current: Option<(usize, Showing)>,
    time: f64,
    clean_hand_overs: usize,
    candles_out: usize,
    dropped: bool,
}

fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0 + 0.0
}

/// The points for a perfect showing of one of [`FIGURES`].
pub(crate) fn worth(figure: usize, extensions: usize, prop: Prop, has_hat: bool) -> f64 {
    let hat = if has_hat { HAT_WORTH } else { 1.0 };
    FIGURES[figure].1 * (1.0 + PER_EXTENSION * extensions as f64) * PROP_WORTH[prop as usize] * hat
}

/// A routine as commands at set times, in s: fit the extensions, and then show each technique in turn, with a
/// hand-over before each. The hardest comes last, so that a fall costs the least.
pub fn plan(extensions: usize, prop: Prop) -> impl Iterator<Item = (f64, Command)> {
    let fitting = (0..extensions).map(|count| (1.0 + 0.5 * count as f64, Command::AddExtension));
    let start = (RAISED_AT + 5.0 * extensions as f64).ceil();
    let turn = ((LENGTH - start) / FIGURES.len() as f64).floor();
    let order = [Technique::Hand, Technique::Shoulder, Technique::Forehead, Technique::Hip];
    let showings = order.into_iter().enumerate().flat_map(move |(index, technique)| {
        let at = start + turn * index as f64;
        [(at, Command::HandOver), (at + 0.5, Command::Technique(technique))]
    });
    [(0.5, Command::Prop(prop))].into_iter().chain(fitting).chain(showings)
}

/// The `auto` control dares more with more skill, and less in more wind.
pub(super) fn auto_command(scenario: &Scenario, observation: &Observation) -> Option<Command> {
    let daring = (scenario.support.skill as f64 + 3.0 - 1.5 * scenario.air.wind_speed).max(0.0);
    let prop = Prop::ALL[((daring / 2.0) as usize).min(2)];
    let extensions = (daring as usize).saturating_sub(scenario.rig.extensions);
    plan(extensions, prop).find(|&(time, _)| time == observation.time).map(|(_, command)| command)
}

impl Routine {
    pub(super) fn observe(&mut self, observation: &Observation) {
        (self.time, self.clean_hand_overs) = (observation.time, observation.clean_hand_overs);
        self.candles_out = observation.lanterns - observation.lit;
        let Some(figure) = FIGURES.iter().position(|&(technique, _)| observation.shows(technique)) else {
            self.current = None;
            return;
        };
        // Taking up another prop begins another showing.
        let (prop, extensions) = (observation.prop, observation.extensions);
        let so_far = self.current.filter(|&(shown, showing)| shown == figure && showing.prop == prop);
        let mut showing =
            so_far.map_or(Showing { prop, extensions, ..Showing::default() }, |(_, showing)| showing);
        let step = Observation::seconds(1.0);
        if showing.seconds < SHOWING - step / 2.0 {
            let unsteadiness = observation.velocity.length() / UNSTEADY;
            let placed = if observation.is_in_circle() { 1.0 } else { OUTSIDE_WORTH };
            let kept = placed / (1.0 + unsteadiness * unsteadiness);
            showing.seconds += step;
            showing.steadiness += (kept - showing.steadiness) * (step / showing.seconds);
            showing.points += worth(figure, extensions, prop, observation.has_hat) * kept * (step / SHOWING);
        }
        if showing.points > self.best[figure].points {
            self.best[figure] = showing;
        }
        self.current = Some((figure, showing));
    }

    pub(super) fn record_fall(&mut self) {
        self.dropped = true;
    }

    pub(super) fn is_finished(&self) -> bool {
        self.time >= LENGTH
    }

    /// The showing that is under way, with its index in [`FIGURES`].
    pub fn current(&self) -> Option<(usize, Showing)> {
        self.current.filter(|&(figure, _)| figure < FIGURES.len())
    }

    pub fn sheet(&self) -> RoutineSheet {
        let showings = self.best.map(|showing| Showing { points: tenths(showing.points), ..showing });
        let hand_overs = PER_HAND_OVER * self.clean_hand_overs.min(COUNTED_HAND_OVERS) as f64;
        let earned = RoutineSheet { showings, hand_overs, candles: 0.0, fall: 0.0 };
        let lit = RoutineSheet {
            candles: tenths(-(PER_CANDLE * self.candles_out as f64).min(earned.total())),
            ..earned
        };
        RoutineSheet { fall: if self.dropped { tenths(-FALL_SHARE * lit.total()) } else { 0.0 }, ..lit }
    }
}
