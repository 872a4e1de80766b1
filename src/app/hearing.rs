//! What the program's state sounds like.

use super::App;
use crate::audio::AudioScene;
use crate::lab::Lab;
use crate::ui::menu::Page;
use crate::ui::options::Topic;

impl App {
    /// Call after [`Self::update`]. Whatever holds the run's time still, such as a menu, is silent by that alone.
    pub fn sounding(&self) -> AudioScene<'_> {
        let events = match &self.viewer {
            Some(viewer) => viewer.events_played(),
            None => self.lab.as_ref().is_none_or(Lab::lets_run).then_some(self.performance.events()),
        };
        AudioScene {
            scenario: self.subjects_scenario(),
            snapshot: self.subject().1,
            events: events.unwrap_or_default(),
            is_playing: events.is_some(),
            volume: self.settings().volume,
            is_sound_check: self.menu().is_some_and(|menu| menu.page == Page::Topic(Topic::Sound)),
        }
    }
}
