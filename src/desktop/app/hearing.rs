//! What the program's state sounds like.

use super::App;
use crate::lab::Lab;
use crate::sound::Sounding;

impl App {
    /// Call after [`Self::update`]. Whatever holds the run's time still, such as a menu, is silent by that alone.
    pub fn sounding(&self) -> Sounding<'_> {
        let (scenario, events) = match &self.viewer {
            Some(viewer) => (viewer.scenario(), viewer.events_played()),
            None => (
                Some(self.performance.run().scenario()),
                self.lab.as_ref().is_none_or(Lab::lets_run).then_some(self.performance.events()),
            ),
        };
        Sounding {
            scenario,
            snapshot: self.subject().1,
            events: events.unwrap_or_default(),
            is_playing: events.is_some(),
            volume: self.settings().volume,
        }
    }
}
