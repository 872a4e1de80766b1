//! Seeded random numbers that are the same on every machine.

use glam::DVec3;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Each user draws from its own stream, so that one's draws never shift another's.
#[derive(Clone, Copy)]
pub enum Stream {
    Gusts,
    Senses,
    Sparks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        // Users count seeds up from 1, and PCG's streams from neighbouring seeds start alike.
        let scattered = xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), stream as u64);
        Self(Pcg32::new(scattered, stream as u64))
    }

    /// Uniform in 0..1.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    /// Uniform, with mean 0 and variance 1.
    pub fn noise(&mut self) -> f64 {
        (self.unit() - 0.5) * 12f64.sqrt()
    }

    /// [`Self::noise`] along each axis.
    pub fn vector(&mut self) -> DVec3 {
        DVec3::new(self.noise(), self.noise(), self.noise())
    }
}
