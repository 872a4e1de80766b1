//! The audio system's input for one frame, and the mix parameters derived from it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::venue::Venue;
use crate::sim::{Event, Scenario};
use crate::snapshot::{Pose, Snapshot, StreetSnapshot};

/// Only this many of a frame's loudest one-shots are played. More would be masked.
pub(crate) const MAX_ONE_SHOTS: usize = 6;

/// The volume settings, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volume {
    pub master: f64,
    pub music: f64,
    pub crowd: f64,
    pub effects: f64,
}

impl Default for Volume {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, crowd: 1.0, effects: 1.0 }
    }
}

/// What is audible in one frame.
#[derive(Clone, Copy, Debug)]
pub struct AudioScene<'a> {
    /// `None` for a replay whose scenario cannot be read, which is heard in an empty street.
    pub scenario: Option<&'a Scenario>,
    pub snapshot: &'a Snapshot,
    pub street: Option<&'a StreetSnapshot>,
    /// The events since the previous frame, each with its run time.
    pub events: &'a [(f64, Event)],
    /// False if this frame was reached by a pause, a step or a seek, all of which are silent.
    pub is_playing: bool,
    pub volume: Volume,
    /// The volume settings are open, so every bus must sound even if the run is paused.
    pub is_sound_check: bool,
}

/// The playback position in run seconds, and its speed in run seconds per real second. Speed 0 is silent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Transport {
    pub time: f64,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OneShotKind {
    /// A lantern. Its index sets the pitch.
    Knock(usize),
    /// Bamboo on the road.
    Clack,
    /// Bamboo that breaks.
    Crack,
    Whistle,
    /// The butt landing on a player who carries the pole.
    Thud,
}

/// A sound that happens once.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OneShot {
    pub kind: OneShotKind,
    pub position: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// Real seconds from the start of the frame.
    pub delay: f64,
}

/// The most loaded point of the bamboo.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stress {
    pub position: Vec3,
    /// Stress as a fraction of the strength.
    pub share: f32,
    /// The absolute rate of change of `share`, per real second.
    pub rate: f32,
}

/// The mixer's parameters for one frame. They are `Copy`, so sending them to the audio thread allocates
/// nothing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MixParams {
    pub transport: Transport,
    /// The frame's duration, in real seconds.
    pub length: f64,
    pub head: Pose,
    pub venue: Venue,
    pub volume: Volume,
    /// m/s.
    pub wind: Vec3,
    pub stress: Stress,
    /// Under `direct`, the butt on the player's own body. It creaks as the load there changes.
    pub butt: Stress,
    /// The two nearest of the other poles.
    pub neighbours: [Stress; 2],
    /// Where each warning comes from, and its strength: a slip, lost footing, and a joint near breaking.
    pub warnings: [(Vec3, f32); 3],
    pub one_shots: [Option<OneShot>; MAX_ONE_SHOTS],
    /// True on the frame in which the kantō falls or breaks.
    pub crowd_gasps: bool,
    /// From 0 to 1.
    pub applause: f32,
}
