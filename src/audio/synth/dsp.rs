//! Noise, filters and looping, from which every sound is built.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

pub struct Noise(Pcg32);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Uniform in −1..1.
    pub fn next(&mut self) -> f32 {
        self.0.next_u32() as i32 as f32 / 2_147_483_648.0
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low.midpoint(high) + self.next() * (high - low) / 2.0
    }
}

/// A two-pole resonant filter, which may be retuned while it rings.
///
/// Each `tune_` method takes the frequency, the half-power bandwidth and the sample rate, in Hz. They differ
/// only in gain.
#[derive(Clone, Copy, Default)]
pub struct Resonator {
    gain: f32,
    feedback: [f32; 2],
    past: [f32; 2],
}

impl Resonator {
    /// An impulse of 1 rings with an amplitude of 1.
    pub(crate) fn tune_struck(&mut self, hertz: f32, width: f32, rate: f32) {
        // Stay below the Nyquist frequency, to avoid aliasing.
        let (radius, angle) = ((-PI * width / rate).exp(), (TAU * hertz / rate).min(3.0));
        (self.gain, self.feedback) = (angle.sin(), [2.0 * radius * angle.cos(), -radius * radius]);
    }

    /// A band-pass with a peak gain of about 1.
    pub(crate) fn tune_band(&mut self, hertz: f32, width: f32, rate: f32) {
        self.tune_struck(hertz, width, rate);
        self.gain *= 1.0 + self.feedback[1];
    }

    /// Unity gain at DC, so that several in series model a vocal tract.
    pub(crate) fn tune_formant(&mut self, hertz: f32, width: f32, rate: f32) {
        self.tune_struck(hertz, width, rate);
        self.gain = 1.0 - self.feedback[0] - self.feedback[1];
    }

    pub fn ring(&mut self, input: f32) -> f32 {
        let output = self.gain * input + self.feedback[0] * self.past[0] + self.feedback[1] * self.past[1];
        self.past = [output, self.past[0]];
        output
    }
}

/// One step of a one-pole low-pass: moves `value` by the fraction `share` toward `goal`.
pub(crate) fn ease(value: &mut f32, goal: f32, share: f32) {
    *value += (goal - *value) * share;
}

/// Crossfades the last `overlap` samples of a noisy sound into its start, so that it loops seamlessly.
pub(crate) fn looped(mut samples: Vec<f32>, overlap: usize) -> Vec<f32> {
    let tail = samples.split_off(samples.len() - overlap);
    for (index, (sample, old)) in samples.iter_mut().zip(tail).enumerate() {
        let (rising, falling) = (FRAC_PI_2 * index as f32 / overlap as f32).sin_cos();
        *sample = *sample * rising + old * falling;
    }
    samples
}
