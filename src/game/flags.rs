//! The verdict of a bout. Seven judges each raise a red flag for one circle or a white flag for the other.
//!
//! Each judge marks the same measured faults, but minds some more than others, so a close bout splits the flags.
//! The real judges' criteria are not published in detail. These weights are ours.

use serde::{Deserialize, Serialize};

use super::contest::{Fault, TURN_POINTS, TechniqueScore};

pub(crate) const JUDGES: usize = 7;

/// The fault that each judge but the first counts double.
const SPECIAL_INTERESTS: [Option<Fault>; JUDGES] = [
    None,
    Some(Fault::Form),
    Some(Fault::Sway),
    Some(Fault::Footwork),
    Some(Fault::OffCentre),
    Some(Fault::Circle),
    Some(Fault::Candles),
];

/// For each judge, whether the flag is red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags(pub [bool; JUDGES]);

/// What the judges saw in one circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Performance {
    pub cards: [TechniqueScore; 5],
    pub has_fallen: bool,
}

impl Performance {
    fn mark(&self, interest: Option<Fault>) -> f64 {
        let deductions = self.cards.iter().flat_map(|card| card.deductions);
        let weighted = deductions.map(|it| it.points * if Some(it.fault) == interest { 2.0 } else { 1.0 });
        5.0 * TURN_POINTS - weighted.sum::<f64>()
    }
}

impl Flags {
    /// A pole that has fallen loses to one that is still up. A tie goes to red.
    pub(crate) fn between(red: &Performance, white: &Performance) -> Self {
        Self(SPECIAL_INTERESTS.map(|interest| match (red.has_fallen, white.has_fallen) {
            (true, false) => false,
            (false, true) => true,
            _ => red.mark(interest) >= white.mark(interest),
        }))
    }

    pub fn red(self) -> usize {
        self.0.into_iter().filter(|&is_red| is_red).count()
    }

    pub(crate) fn red_wins(self) -> bool {
        2 * self.red() > JUDGES
    }
}
