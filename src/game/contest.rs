//! The contest (妙技会): five techniques in order, 30 s and 10 points each, on two extensions, in a 6 m circle.
//! In the compulsory relay, each technique also has its own bearer.
//!
//! Those rules are the festival's. The measures and the size of each deduction are our estimates.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Observation;
use crate::sim::{Command, Technique};

/// The time allowed for one technique, s.
pub const TURN: f64 = 30.0;
pub const LENGTH: f64 = 5.0 * TURN;
pub(crate) const TURN_POINTS: f64 = 10.0;
pub const EXTENSIONS: usize = 2;
/// After a technique is called, any posture is accepted for this long, s.
const GRACE: f64 = 5.0;
/// In the relay the pole must first come down, change hands and go up again.
const RELAY_GRACE: f64 = 12.0;
/// The times at which the `auto` control asks for each extension, s.
const FITTING_TIMES: [f64; EXTENSIONS] = [4.0, 12.0];

const PER_EXTENSION: f64 = 2.0;
const PER_EXIT: f64 = 1.0;
const PER_SECOND_OUTSIDE: f64 = 0.2;
const PER_CANDLE: f64 = 0.1;
/// Applies to the lean's mean rate of change, °/s.
const SWAY: Penalty = Penalty { free: 0.1, rate: 2.0, most: 3.0 };
/// Applies to the mean speed of the bearer's stance, m/s.
const FOOTWORK: Penalty = Penalty { free: 0.03, rate: 8.0, most: 3.0 };
/// Applies to the bearer's mean distance from the centre, m.
const OFF_CENTRE: Penalty = Penalty { free: 0.5, rate: 0.8, most: 2.0 };

/// A deduction of `rate` points per unit of a measure beyond `free`, up to `most` points.
struct Penalty {
    free: f64,
    rate: f64,
    most: f64,
}

impl Penalty {
    fn points(&self, measure: f64) -> f64 {
        ((measure - self.free) * self.rate).clamp(0.0, self.most)
    }
}

/// A reason for a deduction. Each variant's comment gives the unit of its [`Deduction::amount`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Seconds that were not performed.
    Unfinished,
    /// Seconds in another posture, or in the relay with the wrong bearer.
    Form,
    /// The number of extensions on the pole.
    Extensions,
    /// Seconds outside the circle.
    Circle,
    /// °/s.
    Sway,
    /// Metres walked.
    Footwork,
    /// Mean distance from the centre, m.
    OffCentre,
    /// The number of candles that went out.
    Candles,
}

impl Fault {
    /// In the order of deduction.
    pub const ALL: [Self; 8] = [
        Self::Unfinished,
        Self::Form,
        Self::Extensions,
        Self::Circle,
        Self::Sway,
        Self::Footwork,
        Self::OffCentre,
        Self::Candles,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub fault: Fault,
    pub amount: f64,
    /// In whole hundredths, so that a sheet adds up.
    pub points: f64,
}

/// One technique's part of the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TechniqueScore {
    pub technique: Technique,
    /// In the order of [`Fault::ALL`]. Each is capped at the points that remain.
    pub deductions: [Deduction; Fault::ALL.len()],
    pub points: f64,
}

/// Sums over one technique's observations. Counts are floats, so that a value read from a file cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    observations: f64,
    out_of_form: f64,
    outside: f64,
    exits: f64,
    /// The total change of lean, rad.
    swayed: f64,
    /// The distance walked, m.
    walked: f64,
    off_centre: f64,
    candles: f64,
    /// At the last observation.
    extensions: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct LastSeen {
    place: DVec2,
    lean: DVec2,
    lit: usize,
    in_circle: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    tallies: [Tally; 5],
    last: Option<LastSeen>,
}

/// The technique called at `time`, and the seconds left for it.
pub fn called(time: f64) -> (Technique, f64) {
    let turn = ((time / TURN) as usize).min(Technique::ALL.len() - 1);
    (Technique::ALL[turn], ((turn + 1) as f64 * TURN - time).max(0.0))
}

/// How long after a technique is called any posture is accepted, s.
fn grace(is_relay: bool) -> f64 {
    if is_relay { RELAY_GRACE } else { GRACE }
}

pub(super) fn auto_command(observation: &Observation, is_relay: bool) -> Option<Command> {
    // A rival that is late sees a time before the start.
    let (technique, left) = called(observation.time.max(0.0));
    if is_relay && technique != Technique::Nagashi && left == TURN - 0.25 {
        return Some(Command::HandOver);
    }
    if FITTING_TIMES.get(observation.extensions) == Some(&observation.time) {
        return Some(Command::AddExtension);
    }
    (left == TURN).then_some(Command::Technique(technique))
}

impl Contest {
    pub(super) fn observe(&mut self, observation: &Observation, is_relay: bool) {
        let Observation { place, lean, lit, .. } = *observation;
        let seen = LastSeen { place, lean, lit, in_circle: observation.is_in_circle() };
        let last = self.last.replace(seen).unwrap_or(seen);
        // An observation covers the interval that ends at it.
        let (technique, left) = called(observation.time - Observation::seconds(0.5));
        let tally = &mut self.tallies[technique as usize];
        tally.observations += 1.0;
        if observation.is_raising {
            return;
        }
        let is_in_form = observation.shows(technique)
            && (!is_relay || observation.bearer == technique as usize % observation.team_size);
        tally.out_of_form += f64::from(left < TURN - grace(is_relay) && !is_in_form);
        tally.outside += f64::from(!seen.in_circle);
        tally.exits += f64::from(last.in_circle && !seen.in_circle);
        tally.swayed += lean.distance(last.lean);
        tally.walked += place.distance(last.place);
        tally.off_centre += place.length();
        tally.candles += last.lit.saturating_sub(lit) as f64;
        tally.extensions = observation.extensions;
    }

    pub(super) fn is_finished(&self) -> bool {
        Observation::seconds(self.tallies.iter().map(|tally| tally.observations).sum()) >= LENGTH
    }

    pub fn sheet(&self, is_relay: bool) -> [TechniqueScore; 5] {
        Technique::ALL.map(|technique| self.tallies[technique as usize].card(technique, is_relay))
    }
}

pub(super) fn total(cards: &[TechniqueScore]) -> f64 {
    cards.iter().map(|card| hundredths(card.points)).sum::<f64>() / 100.0
}

fn hundredths(points: f64) -> f64 {
    (points * 100.0).round()
}

impl Tally {
    fn card(&self, technique: Technique, is_relay: bool) -> TechniqueScore {
        let mut left = hundredths(TURN_POINTS);
        let deductions = Fault::ALL.map(|fault| {
            let (amount, points) = self.assess(fault, technique, is_relay);
            let taken = hundredths(points).max(0.0).min(left);
            left -= taken;
            Deduction { fault, amount, points: taken / 100.0 }
        });
        TechniqueScore { technique, deductions, points: left / 100.0 }
    }

    /// The amount of a fault, and the points that it costs.
    fn assess(&self, fault: Fault, technique: Technique, is_relay: bool) -> (f64, f64) {
        let seconds = Observation::seconds(self.observations);
        let share = seconds / TURN;
        let mean = |sum: f64, over: f64| if over > 0.0 { sum / over } else { 0.0 };
        match fault {
            Fault::Unfinished => (TURN - seconds, TURN_POINTS * (1.0 - share)),
            Fault::Form => {
                let wrong = Observation::seconds(self.out_of_form);
                (wrong, TURN_POINTS * wrong / (TURN - grace(is_relay)))
            }
            Fault::Extensions => {
                // The bearer may take the whole of `nagashi` to fit the extensions.
                let due = if technique == Technique::Nagashi { share.floor() } else { share };
                (self.extensions as f64, PER_EXTENSION * self.extensions.abs_diff(EXTENSIONS) as f64 * due)
            }
            Fault::Circle => {
                let outside = Observation::seconds(self.outside);
                (outside, PER_EXIT * self.exits + PER_SECOND_OUTSIDE * outside)
            }
            Fault::Sway => {
                let rate = mean(self.swayed.to_degrees(), seconds);
                (rate, SWAY.points(rate) * share)
            }
            Fault::Footwork => (self.walked, FOOTWORK.points(mean(self.walked, seconds)) * share),
            Fault::OffCentre => {
                let distance = mean(self.off_centre, self.observations);
                (distance, OFF_CENTRE.points(distance) * share)
            }
            Fault::Candles => (self.candles, PER_CANDLE * self.candles),
        }
    }
}
