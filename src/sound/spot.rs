//! A place that sound comes from.
//!
//! kira shares it between the ears. Its own fall with distance is linear in decibels, which is unlike open
//! air, so the level is set here, along with the dullness that tells far from near and behind from ahead.

use crate::snapshot::Pose;
use std::time::Duration;

use glam::Vec3;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::listener::ListenerId;
use kira::sound::SoundData;
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle, TrackHandle};
use kira::{Decibels, Tween};

/// A source straight to one side is about 13 dB weaker in the far ear.
const SEPARATION: f32 = 0.82;
/// The cutoff beside a source, Hz, and the distance that halves it, m.
const BRIGHTEST: f32 = 16_000.0;
const DULLING: f32 = 25.0;
/// The share of the cutoff that is lost straight behind the head.
const SHADOW: f32 = 0.5;

/// The head that the mixer follows.
#[derive(Clone, Copy)]
pub struct Listener {
    pub id: ListenerId,
    pub head: Pose,
    /// Takes a value from the last frame's to this one's.
    pub glide: Tween,
}

/// How a source carries. Within `near` it is at full level, and beyond it falls as 1/distance. It fades to
/// nothing on the way to `far`. Both are in m.
#[derive(Clone, Copy)]
pub struct Reach {
    pub near: f32,
    pub far: f32,
}

pub struct Spot {
    track: SpatialTrackHandle,
    air: FilterHandle,
    reach: Reach,
}

impl Spot {
    /// `None` if the bus is full. Dropping the spot cuts its sounds off, unless it `lingers`.
    pub fn new(
        bus: &mut TrackHandle,
        listener: &Listener,
        at: Vec3,
        reach: Reach,
        lingers: bool,
    ) -> Option<Self> {
        let mut builder = SpatialTrackBuilder::new()
            .attenuation_function(None)
            .spatialization_strength(SEPARATION)
            .volume(level(listener.head, at, reach))
            .sound_capacity(4)
            .sub_track_capacity(1)
            .persist_until_sounds_finish(lingers);
        let air = builder.add_effect(FilterBuilder::new().cutoff(cutoff(listener.head, at)));
        let track = bus.add_spatial_sub_track(listener.id, at.to_array(), builder).ok()?;
        Some(Self { track, air, reach })
    }

    /// `None` if it has too many sounds already.
    pub fn play<D: SoundData>(&mut self, sound: D) -> Option<D::Handle> {
        self.track.play(sound).ok()
    }

    /// Call it every frame, since the head moves even if the spot does not.
    pub fn place(&mut self, listener: &Listener, at: Vec3) {
        self.track.set_position(at.to_array(), listener.glide);
        self.track.set_volume(level(listener.head, at, self.reach), listener.glide);
        self.air.set_cutoff(cutoff(listener.head, at), listener.glide);
    }
}

fn level(head: Pose, at: Vec3, Reach { near, far }: Reach) -> Decibels {
    let distance = head.position.distance(at);
    decibels(near / distance.max(near) * (1.0 - (distance / far).powi(2)).max(0.0))
}

fn cutoff(head: Pose, at: Vec3) -> f64 {
    let toward = head.orientation.inverse() * (at - head.position);
    let behind = toward.normalize_or_zero().z.max(0.0);
    f64::from(BRIGHTEST / (1.0 + toward.length() / DULLING) * (1.0 - SHADOW * behind))
}

pub fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

pub fn over(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds), ..Tween::default() }
}
