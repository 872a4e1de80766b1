//! A shinobue: nearly a pure tone, plus breath noise.
//!
//! The flautist does not tongue. Notes are slurred, and a long one starts with a finger flick to the note
//! above.

use std::f32::consts::TAU;
use std::sync::Arc;

use kira::Frame;

use super::music::{BEAT, Note, PIECE};
use super::params::Transport;
use super::synth::dsp::{Noise, Resonator, ease};

/// The strength of each harmonic, from the first.
const HARMONICS: [f32; 4] = [1.0, 0.2, 0.13, 0.03];
const HISS: f32 = 0.3;
const LEVEL: f32 = 0.1;
/// Time constants of the pitch between notes, and of the breath, s.
const SLUR: f32 = 0.007;
const BREATH: f32 = 0.025;
/// The flick's duration, s, and its pitch ratio.
const FLICK: (f32, f32) = (0.04, 1.155);
/// The vibrato's rate, Hz, and its full depth as a fraction of the pitch, reached after one second.
const VIBRATO: (f32, f32) = (5.3, 0.005);
/// The flute fades in between these two playback speeds. Any slower, a note would outlast a breath.
const SLOWEST: (f64, f64) = (0.15, 0.35);

pub struct Flute {
    tune: Arc<[Note]>,
    /// Ratio to the written pitch.
    tuning: f32,
    hertz: f32,
    breath: f32,
    /// In turns.
    phase: f32,
    noise: Noise,
    bore: Resonator,
}

impl Flute {
    pub fn new(tune: Arc<[Note]>, tuning: f32, seed: u64) -> Self {
        let (hertz, noise) = (tune[0].hertz, Noise::new(seed));
        Self { tune, tuning, hertz, breath: 0.0, phase: 0.0, noise, bore: Resonator::default() }
    }

    /// Adds one block of samples to `out`. With no `transport` the flute fades out.
    pub fn play(&mut self, transport: Option<Transport>, out: &mut [Frame], dt: f32) {
        let (hertz, breath) =
            transport.and_then(|transport| self.target(transport)).unwrap_or((self.hertz, 0.0));
        if breath == 0.0 && self.breath < 1e-4 {
            return;
        }
        self.bore.tune_band(2.0 * self.hertz, 1200.0, dt.recip());
        for frame in out {
            ease(&mut self.hertz, hertz, dt / SLUR);
            ease(&mut self.breath, breath, dt / BREATH);
            self.phase = (self.phase + self.hertz * dt).fract();
            // sin((n + 1)x) = 2 cos(x) sin(nx) − sin((n − 1)x)
            let (sine, cosine) = (TAU * self.phase).sin_cos();
            let (mut tone, mut below, mut harmonic) = (0.0, 0.0, sine);
            for strength in HARMONICS {
                tone += strength * harmonic;
                (below, harmonic) = (harmonic, 2.0 * cosine * harmonic - below);
            }
            let hiss = self.bore.ring(self.noise.next()) * HISS;
            *frame += Frame::from_mono((tone + hiss) * self.breath * LEVEL);
        }
    }

    /// The target pitch, Hz, and breath level at this point of the tune. `None` between phrases.
    fn target(&self, transport: Transport) -> Option<(f32, f32)> {
        let now = transport.time.rem_euclid(PIECE);
        let note = self.tune.get(self.tune.partition_point(|note| note.end <= now))?;
        let age = ((now - note.start) / transport.speed) as f32;
        let flick = if age < FLICK.0 && note.end - note.start > 0.75 * BEAT { FLICK.1 } else { 1.0 };
        let waver = (TAU * VIBRATO.0 * age).sin() * age.min(1.0);
        let swell = 0.85 + 0.15 * (2.0 * age).min(1.0) + 0.08 * waver;
        let stamina = ((transport.speed - SLOWEST.0) / (SLOWEST.1 - SLOWEST.0)).clamp(0.0, 1.0) as f32;
        (age >= 0.0)
            .then_some((note.hertz * self.tuning * flick * (1.0 + VIBRATO.1 * waver), swell * stamina))
    }
}
