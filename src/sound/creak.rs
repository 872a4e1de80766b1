//! Bamboo that creaks. Its joints and lashings stick and slip as the stress changes, and each slip rings the
//! tube. A pole that holds still is silent, however far it is bent.

use kira::Frame;

use super::instrument::Instrument;
use super::moment::Strain;
use super::synth::dsp::{Noise, Resonator, ease};

/// The tube's resonances: Hz, width in Hz, and strength.
const TUBE: [(f32, f32, f32); 4] =
    [(390.0, 45.0, 1.0), (870.0, 70.0, 0.8), (1560.0, 110.0, 0.5), (2750.0, 220.0, 0.25)];
/// Slips in a change of stress from nothing to the whole strength.
const SLIPS: f32 = 1200.0;
/// A second. Any faster would be a squeal.
const MOST_SLIPS: f32 = 140.0;
/// Below this share of the strength nothing slips.
const QUIET_SHARE: f32 = 0.02;
/// The time constant with which it follows the frames, s.
const SMOOTHING: f32 = 0.06;
const LEVEL: f32 = 0.6;

pub struct Creak {
    strain: Strain,
    /// Slips a second.
    rate: f32,
    /// How much of a slip is still to build up.
    stuck: f32,
    noise: Noise,
    tube: [Resonator; 4],
}

impl Creak {
    pub fn new() -> Self {
        Self {
            strain: Strain::default(),
            rate: 0.0,
            stuck: 1.0,
            noise: Noise::new(0),
            tube: Default::default(),
        }
    }
}

impl Instrument for Creak {
    type Order = Strain;

    fn obey(&mut self, strain: Strain) {
        self.strain = strain;
    }

    fn play(&mut self, out: &mut [Frame], dt: f64) {
        let (dt, Strain { share, rate, .. }) = (dt as f32, self.strain);
        let force = (share - QUIET_SHARE).max(0.0).powf(0.7) * LEVEL;
        for (resonator, (hertz, width, _)) in self.tube.iter_mut().zip(TUBE) {
            // Tighter fibres ring higher.
            resonator.tune_struck(hertz * (1.0 + 0.25 * share), width, dt.recip());
        }
        for frame in out {
            ease(&mut self.rate, (rate * SLIPS).min(MOST_SLIPS), dt / SMOOTHING);
            self.stuck -= self.rate * dt;
            // The constant is far below hearing, and keeps a silent tube out of slow subnormal numbers.
            let mut slip = 1e-20;
            if self.stuck <= 0.0 {
                self.stuck = self.noise.between(0.75, 1.25);
                slip += force * self.noise.between(0.5, 1.0);
            }
            let ringing =
                self.tube.iter_mut().zip(TUBE).map(|(resonator, mode)| resonator.ring(slip) * mode.2);
            *frame += Frame::from_mono(ringing.sum());
        }
    }
}
