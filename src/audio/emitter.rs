//! A positional sound source.
//!
//! kira does the panning. Its distance attenuation is linear in decibels, unlike open air, so the level is set
//! here. So is a low-pass filter, which dulls sources that are distant or behind the listener.

use std::time::Duration;

use glam::Vec3;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::listener::ListenerId;
use kira::sound::SoundData;
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle, TrackHandle};
use kira::{Decibels, Tween};

use crate::snapshot::Pose;

/// A source straight to one side is about 13 dB weaker in the far ear.
const SEPARATION: f32 = 0.82;
/// The cutoff beside a source, Hz, and the distance that halves it, m.
const BRIGHTEST: f32 = 16_000.0;
const DULLING: f32 = 25.0;
/// The fraction of the cutoff that is lost directly behind the head.
const SHADOW: f32 = 0.5;

/// The listener in the current frame.
#[derive(Clone, Copy)]
pub struct Listener {
    pub id: ListenerId,
    pub head: Pose,
    /// Interpolates a value from the previous frame's to this frame's.
    pub tween: Tween,
}

/// Distance attenuation: full level within `near`, then 1/distance, fading to silence at `far`. Both are in m.
#[derive(Clone, Copy)]
pub struct Rolloff {
    pub near: f32,
    pub far: f32,
}

pub struct Emitter {
    track: SpatialTrackHandle,
    low_pass: FilterHandle,
    rolloff: Rolloff,
}

impl Emitter {
    /// `None` if the bus is full. Dropping the emitter cuts its sounds off, unless `lingers` is set.
    pub fn new(
        bus: &mut TrackHandle,
        listener: &Listener,
        at: Vec3,
        rolloff: Rolloff,
        lingers: bool,
    ) -> Option<Self> {
        let mut builder = SpatialTrackBuilder::new()
            .attenuation_function(None)
            .spatialization_strength(SEPARATION)
            .volume(level(listener.head, at, rolloff))
            .sound_capacity(4)
            .sub_track_capacity(1)
            .persist_until_sounds_finish(lingers);
        let low_pass = builder.add_effect(FilterBuilder::new().cutoff(cutoff(listener.head, at)));
        let track = bus.add_spatial_sub_track(listener.id, at.to_array(), builder).ok()?;
        Some(Self { track, low_pass, rolloff })
    }

    /// `None` if the emitter is already playing its maximum of sounds.
    pub fn play<D: SoundData>(&mut self, sound: D) -> Option<D::Handle> {
        self.track.play(sound).ok()
    }

    /// Call every frame, because the listener moves even if the emitter does not.
    pub fn place(&mut self, listener: &Listener, at: Vec3) {
        self.track.set_position(at.to_array(), listener.tween);
        self.track.set_volume(level(listener.head, at, self.rolloff), listener.tween);
        self.low_pass.set_cutoff(cutoff(listener.head, at), listener.tween);
    }
}

fn level(head: Pose, at: Vec3, Rolloff { near, far }: Rolloff) -> Decibels {
    let distance = head.position.distance(at);
    decibels(near / distance.max(near) * (1.0 - (distance / far).powi(2)).max(0.0))
}

fn cutoff(head: Pose, at: Vec3) -> f64 {
    let toward = head.orientation.inverse() * (at - head.position);
    let behind = toward.normalize_or_zero().z.max(0.0);
    f64::from(BRIGHTEST / (1.0 + toward.length() / DULLING) * (1.0 - SHADOW * behind))
}

pub(crate) fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

pub(crate) fn linear_tween(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds), ..Tween::default() }
}
