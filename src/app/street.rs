//! The other poles round whatever is shown: the run in hand, or a replay.

use super::App;
use crate::sim::venue::Venue;
use crate::snapshot::StreetSnapshot;

impl App {
    /// It has no poles where the scenario has none.
    pub fn street(&self) -> &StreetSnapshot {
        self.street.snapshot()
    }

    pub fn venue(&self) -> Venue {
        self.subjects_scenario().map(|scenario| scenario.venue()).unwrap_or_default()
    }

    /// Simulates only this share of a scenario's poles, the nearest.
    pub fn thin_street(&mut self, share: f64) {
        self.street_share = share;
    }

    pub(super) fn follow_street(&mut self) {
        let (scenario, time) = match &self.viewer {
            Some(viewer) => (viewer.scenario(), viewer.shown().time),
            None => (Some(self.performance.run().scenario()), self.performance.shown().time),
        };
        match scenario {
            Some(scenario) => self.street.accompany(scenario, self.street_share, time),
            None => self.street = Default::default(),
        }
    }
}
