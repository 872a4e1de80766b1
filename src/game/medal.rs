//! Medals, which say how good a score is.

use crate::sim::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

/// The least score for bronze, silver and gold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standards(pub [f64; 3]);

impl Standards {
    /// Gold is a little under what a master earns with an adult's pole in the mode's usual wind.
    pub fn of(mode: Mode) -> Self {
        Self(match mode {
            Mode::Practice | Mode::Contest | Mode::Team => [28.0, 37.0, 43.0],
            Mode::Free => [20.0, 38.0, 56.0],
            Mode::Festival => [120.0, 250.0, 380.0],
        })
    }

    pub fn medal(self, score: f64) -> Option<Medal> {
        self.ladder().rfind(|&(_, least)| score >= least).map(|(medal, _)| medal)
    }

    /// The next medal above a score, and the score that earns it.
    pub fn next(self, score: f64) -> Option<(Medal, f64)> {
        self.ladder().find(|&(_, least)| score < least)
    }

    fn ladder(self) -> impl DoubleEndedIterator<Item = (Medal, f64)> {
        [Medal::Bronze, Medal::Silver, Medal::Gold].into_iter().zip(self.0)
    }
}
