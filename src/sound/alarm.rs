//! The sounds of trouble: a butt that squeaks on its seat, feet that scuff, and fibres that tick before a break.
//!
//! Each is a train of short bursts of noise, which grows louder and quicker with its warning.

use kira::Frame;

use super::instrument::Instrument;
use super::synth::dsp::{Noise, Resonator, ease};

/// The time constant with which it follows the frames, s.
const SMOOTHING: f32 = 0.03;
/// A warning that is weaker than this starts no burst.
const FAINTEST: f32 = 0.01;

/// The figures are estimates.
pub struct Timbre {
    /// Bursts a second, for the faintest warning and for a full one.
    rates: [f32; 2],
    /// The share by which the time between two bursts varies.
    jitter: f32,
    /// The seconds in which a burst falls to 1/e.
    decay: f32,
    /// The middle and the width of its band, Hz.
    band: [f32; 2],
    level: f32,
}

/// In the order of [`super::moment::Moment::alarms`]. Their bands lie apart, so that each can be told from the others.
pub static TIMBRES: [Timbre; 3] = [
    Timbre { rates: [14.0, 30.0], jitter: 0.1, decay: 0.02, band: [1900.0, 60.0], level: 4.0 },
    Timbre { rates: [4.0, 7.0], jitter: 0.25, decay: 0.05, band: [420.0, 500.0], level: 2.4 },
    Timbre { rates: [5.0, 32.0], jitter: 0.9, decay: 0.006, band: [3800.0, 600.0], level: 3.2 },
];

pub struct Alarm {
    timbre: &'static Timbre,
    /// The warning as it was last given, and as it is heard, 0 to 1.
    wanted: f32,
    strength: f32,
    /// The share of the time between two bursts that is still to pass.
    wait: f32,
    envelope: f32,
    noise: Noise,
    band: Resonator,
}

impl Alarm {
    pub fn new(timbre: &'static Timbre) -> Self {
        let (noise, band) = (Noise::new(timbre.band[0] as u64), Resonator::default());
        Self { timbre, wanted: 0.0, strength: 0.0, wait: 0.0, envelope: 0.0, noise, band }
    }
}

impl Instrument for Alarm {
    type Order = f32;

    fn obey(&mut self, strength: f32) {
        self.wanted = strength;
    }

    fn play(&mut self, out: &mut [Frame], dt: f64) {
        if self.wanted < FAINTEST && self.envelope < 1e-5 {
            // The first burst of the next warning comes at once.
            (self.strength, self.wait, self.band) = (0.0, 0.0, Resonator::default());
            return;
        }
        let (dt, &Timbre { rates: [slow, fast], jitter, decay, band, level }) = (dt as f32, self.timbre);
        self.band.tune_band(band[0], band[1], dt.recip());
        for frame in out {
            ease(&mut self.strength, self.wanted, dt / SMOOTHING);
            self.wait -= (slow + (fast - slow) * self.strength) * dt;
            if self.wait <= 0.0 && self.wanted >= FAINTEST {
                (self.wait, self.envelope) = (1.0 + jitter * self.noise.next(), self.wanted.sqrt());
            }
            // The constant is far below hearing, and keeps a dying burst out of slow subnormal numbers.
            ease(&mut self.envelope, 1e-12, dt / decay);
            *frame += Frame::from_mono(self.band.ring(self.noise.next() * self.envelope) * level);
        }
    }
}
