//! The named difficulties. Each is a `control` and, under `balance`, a `support.assist`.

use crate::sim::{Control, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// The bearer balances, and the player steers.
    Guided,
    Easy,
    Normal,
    Hard,
    /// `balance` with no assist.
    Unassisted,
    /// The pole stands on a tracked hand, so it needs a headset.
    Direct,
}

impl Difficulty {
    /// The difficulties playable with a stick, easiest first.
    pub const LADDER: [Self; 5] = [Self::Guided, Self::Easy, Self::Normal, Self::Hard, Self::Unassisted];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::LADDER.into_iter().chain([Self::Direct])
    }

    pub fn control(self) -> Control {
        match self {
            Self::Guided => Control::Guided,
            Self::Easy | Self::Normal | Self::Hard | Self::Unassisted => Control::Balance,
            Self::Direct => Control::Direct,
        }
    }

    /// Best scores are stored under these values, so changing one orphans that difficulty's bests.
    pub fn assist(self) -> f64 {
        match self {
            Self::Easy => 1.0,
            Self::Normal => 0.6,
            Self::Hard => 0.3,
            Self::Guided | Self::Unassisted | Self::Direct => 0.0,
        }
    }

    /// `None` under `auto`, and for an assist that has no name.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let has_its_assist =
            |named: &Self| scenario.control != Control::Balance || scenario.support.assist == named.assist();
        Self::nearest(scenario).filter(has_its_assist)
    }

    /// `None` under `auto`.
    pub fn nearest(scenario: &Scenario) -> Option<Self> {
        let gap = |named: &Self| (named.assist() - scenario.support.assist).abs();
        Self::all()
            .filter(|named| named.control() == scenario.control)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(crate) fn apply_to(self, scenario: &mut Scenario) {
        (scenario.control, scenario.support.assist) = (self.control(), self.assist());
    }
}
