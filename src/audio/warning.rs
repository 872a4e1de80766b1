//! Warning sounds: the butt squeaks before a slip, the feet scuff, and the fibres tick before a break.
//!
//! Each is a train of short noise bursts, which grows louder and faster with the warning's strength.

use kira::Frame;

use super::generator::Generator;
use super::synth::dsp::{Noise, Resonator, ease};

/// Time constant that smooths the strength between frames, s.
const SMOOTHING: f32 = 0.03;
/// A weaker warning starts no burst.
const FAINTEST: f32 = 0.01;

/// The parameters of one warning sound. The values are estimates.
pub struct Timbre {
    /// Bursts per second, for the faintest warning and for a full one.
    rates: [f32; 2],
    /// Random variation of the interval between bursts, as a fraction of it.
    jitter: f32,
    /// Time for a burst to decay to 1/e, s.
    decay: f32,
    /// Centre frequency and bandwidth, Hz.
    band: [f32; 2],
    level: f32,
}

/// Slip, lost footing, and a joint near breaking. The bands do not overlap, so that the three are easy to tell
/// apart.
pub(crate) static TIMBRES: [Timbre; 3] = [
    Timbre { rates: [14.0, 30.0], jitter: 0.1, decay: 0.02, band: [1900.0, 60.0], level: 4.0 },
    Timbre { rates: [4.0, 7.0], jitter: 0.25, decay: 0.05, band: [420.0, 500.0], level: 2.4 },
    Timbre { rates: [5.0, 32.0], jitter: 0.9, decay: 0.006, band: [3800.0, 600.0], level: 3.2 },
];

pub struct WarningSound {
    timbre: &'static Timbre,
    /// The warning's strength as last set, 0 to 1. `strength` is the smoothed value.
    target: f32,
    strength: f32,
    /// The remaining fraction of the interval between two bursts.
    wait: f32,
    envelope: f32,
    noise: Noise,
    band: Resonator,
}

impl WarningSound {
    pub fn new(timbre: &'static Timbre) -> Self {
        let (noise, band) = (Noise::new(timbre.band[0] as u64), Resonator::default());
        Self { timbre, target: 0.0, strength: 0.0, wait: 0.0, envelope: 0.0, noise, band }
    }
}

impl Generator for WarningSound {
    type Params = f32;

    fn set(&mut self, strength: f32) {
        self.target = strength;
    }

    fn play(&mut self, out: &mut [Frame], dt: f64) {
        if self.target < FAINTEST && self.envelope < 1e-5 {
            // The first burst of the next warning comes at once.
            (self.strength, self.wait, self.band) = (0.0, 0.0, Resonator::default());
            return;
        }
        let (dt, &Timbre { rates: [slow, fast], jitter, decay, band, level }) = (dt as f32, self.timbre);
        self.band.tune_band(band[0], band[1], dt.recip());
        for frame in out {
            ease(&mut self.strength, self.target, dt / SMOOTHING);
            self.wait -= (slow + (fast - slow) * self.strength) * dt;
            if self.wait <= 0.0 && self.target >= FAINTEST {
                (self.wait, self.envelope) = (1.0 + jitter * self.noise.next(), self.target.sqrt());
            }
            // The target is inaudible. It keeps a decaying burst out of subnormal numbers, which are slow.
            ease(&mut self.envelope, 1e-12, dt / decay);
            *frame += Frame::from_mono(self.band.ring(self.noise.next() * self.envelope) * level);
        }
    }
}
