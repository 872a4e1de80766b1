//! What there is to hear: a frame as the program has it, and the few numbers of it that the mixer needs.

use glam::Vec3;

use crate::settings::Volume;
use crate::sim::venue::Venue;
use crate::sim::{Event, Scenario};
use crate::snapshot::{Pose, Snapshot};

/// Of the strikes in one frame, only this many of the loudest are heard. More would blur into them.
pub const MOST_STRIKES: usize = 6;

/// One frame of the performance.
#[derive(Clone, Copy, Debug)]
pub struct Sounding<'a> {
    /// `None` for a replay whose scenario cannot be read, which is heard in an empty street.
    pub scenario: Option<&'a Scenario>,
    pub snapshot: &'a Snapshot,
    /// What has happened since the frame before, each with its time.
    pub events: &'a [(f64, Event)],
    /// False if this frame was reached by a pause, a step or a seek, all of which are silent.
    pub is_playing: bool,
    pub volume: Volume,
    /// The volumes are being set, so each must have something to hear, even while the run stands still.
    pub is_sound_check: bool,
}

/// The run's time, and the seconds of it that pass in each of the listener's. Zero is silence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub time: f64,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrikeKind {
    /// A lantern, by its index, which gives it a pitch of its own.
    Knock(usize),
    /// Bamboo on the road.
    Clack,
    /// Bamboo that breaks.
    Crack,
    Whistle,
    /// The butt, as its weight comes onto a player who carries it.
    Thud,
}

/// A sound that happens once.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub kind: StrikeKind,
    pub position: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// From the start of its moment, in the listener's seconds.
    pub delay: f64,
}

/// The most loaded point of the bamboo.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strain {
    pub position: Vec3,
    /// Of the strength.
    pub share: f32,
    /// How fast that is changing, in either direction, per second of the listener's.
    pub rate: f32,
}

/// A frame's worth of sound. It owns no memory, so a frame can send it to another thread for nothing.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub pace: Pace,
    /// In the listener's seconds.
    pub length: f64,
    pub head: Pose,
    pub venue: Venue,
    pub volume: Volume,
    /// m/s.
    pub wind: Vec3,
    pub strain: Strain,
    /// Under `direct`, the butt on the player's own body. It creaks as the load there changes.
    pub butt: Strain,
    /// Where each warning comes from, and its strength: a slip, lost footing, and a joint near breaking.
    pub alarms: [(Vec3, f32); 3],
    pub strikes: [Option<Strike>; MOST_STRIKES],
    /// Whether the kantō has just been lost, which the crowd sees.
    pub dismays: bool,
}
