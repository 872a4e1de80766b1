//! A model of a beginner, who does what the cue shows: late, coarsely, and with an unsteady thumb.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use kanto::sim::math::random::{Random, Stream};

/// He looks 30 times a second, and acts on what he saw 0.23 s ago.
const TICKS_PER_LOOK: u64 = 8;
const LOOKS_LATE: usize = 7;

pub struct Pupil {
    seen: VecDeque<DVec2>,
    thumb: Random,
    stick: DVec2,
    ticks: u64,
}

impl Pupil {
    pub fn new(seed: u64) -> Self {
        let thumb = Random::new(seed + 1000, Stream::Senses);
        Self { seen: [DVec2::ZERO; LOOKS_LATE].into(), thumb, stick: DVec2::ZERO, ticks: 0 }
    }

    /// Call it once a tick.
    pub fn stick(&mut self, cue: Option<DVec2>) -> DVec2 {
        if self.ticks.is_multiple_of(TICKS_PER_LOOK) {
            self.look(cue);
        }
        self.ticks += 1;
        self.stick
    }

    /// Or call this 30 times a second.
    pub fn look(&mut self, cue: Option<DVec2>) -> DVec2 {
        self.seen.push_back((cue.unwrap_or_default() / 0.05).round() * 0.05);
        let seen = self.seen.pop_front().unwrap();
        self.stick = seen * (1.0 + 0.1 * self.thumb.noise()) + self.thumb.vector().xy() * 0.02;
        self.stick
    }
}
