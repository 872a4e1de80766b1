//! Creaking bamboo, as a stick-slip model. The joints and lashings slip as the stress changes, and each slip
//! excites the tube's resonances. Constant stress is silent, however far the pole is bent.

use kira::Frame;

use super::generator::Generator;
use super::params::Stress;
use super::synth::dsp::{Noise, Resonator, ease};

/// The tube's resonances: frequency in Hz, bandwidth in Hz, and gain.
const TUBE: [(f32, f32, f32); 4] =
    [(390.0, 45.0, 1.0), (870.0, 70.0, 0.8), (1560.0, 110.0, 0.5), (2750.0, 220.0, 0.25)];
/// The number of slips as the stress goes from zero to the breaking strength.
const SLIPS: f32 = 1200.0;
/// Slips per second. A higher rate sounds like a squeal.
const MAX_SLIP_RATE: f32 = 140.0;
/// Nothing slips below this fraction of the strength.
pub const QUIET_SHARE: f32 = 0.02;
/// Time constant that smooths the slip rate between frames, s.
const SMOOTHING: f32 = 0.06;
const LEVEL: f32 = 0.6;

pub struct Creak {
    stress: Stress,
    /// Slips per second.
    rate: f32,
    /// The remaining fraction of the interval before the next slip.
    stuck: f32,
    noise: Noise,
    tube: [Resonator; 4],
}

impl Creak {
    pub fn new() -> Self {
        Self {
            stress: Stress::default(),
            rate: 0.0,
            stuck: 1.0,
            noise: Noise::new(0),
            tube: Default::default(),
        }
    }
}

impl Generator for Creak {
    type Params = Stress;

    fn set(&mut self, stress: Stress) {
        self.stress = stress;
    }

    fn play(&mut self, out: &mut [Frame], dt: f64) {
        let (dt, Stress { share, rate, .. }) = (dt as f32, self.stress);
        let force = (share - QUIET_SHARE).max(0.0).powf(0.7) * LEVEL;
        for (resonator, (hertz, width, _)) in self.tube.iter_mut().zip(TUBE) {
            // Tighter fibres ring higher.
            resonator.tune_struck(hertz * (1.0 + 0.25 * share), width, dt.recip());
        }
        for frame in out {
            ease(&mut self.rate, (rate * SLIPS).min(MAX_SLIP_RATE), dt / SMOOTHING);
            self.stuck -= self.rate * dt;
            // This inaudible input keeps the resonators out of subnormal numbers, which are slow.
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
