//! Percussive sounds, by modal synthesis: decaying partials, plus a noise burst for the impact. The values are
//! estimates, not measurements of any instrument.

use std::f32::consts::TAU;

use super::Clip;
use super::dsp::{Noise, Resonator};

const RATE: u32 = 48_000;
const HERTZ: f32 = RATE as f32;

/// Frequency in Hz, amplitude, and the time to decay to 1/e in s.
type Partial = (f32, f32, f32);

/// A large barrel drum whose skin settles at `pitch` Hz. A hard blow stretches the skin, so it starts sharp.
pub(crate) fn drum(pitch: f32, seed: u64) -> Clip {
    // The first ratios are a round membrane's. The upper ones carry the stroke on a small loudspeaker.
    let skin = [
        (1.0, 1.0, 0.19),
        (1.59, 0.6, 0.12),
        (2.14, 0.45, 0.09),
        (2.65, 0.35, 0.07),
        (3.6, 0.25, 0.05),
        (5.1, 0.18, 0.03),
    ];
    let mut builder = ClipBuilder::new(1.0, seed);
    builder.ring(&skin.map(|(ratio, amplitude, decay)| (ratio * pitch, amplitude, decay)), 0.3);
    builder.burst(0.0, (700.0, 2.5, 0.016), 900.0);
    builder.burst(0.0, (2500.0, 0.7, 0.004), 2500.0);
    builder.clip()
}

/// The stick on the drum's wooden rim.
pub(crate) fn rim() -> Clip {
    let mut builder = ClipBuilder::new(0.12, 3);
    builder
        .ring(&[(820.0, 0.6, 0.016), (1370.0, 1.0, 0.012), (2240.0, 0.7, 0.008), (3510.0, 0.4, 0.005)], 0.0);
    builder.burst(0.0, (3000.0, 1.5, 0.003), 3000.0);
    builder.clip()
}

/// A kane: a small bronze dish. Its partials come in pairs that beat, since no casting is quite round.
pub(crate) fn gong() -> Clip {
    let mut builder = ClipBuilder::new(0.7, 4);
    let dish = [
        (1180.0, 0.7, 0.15),
        (1187.0, 0.4, 0.14),
        (2710.0, 1.0, 0.11),
        (2726.0, 0.5, 0.1),
        (4390.0, 0.7, 0.07),
        (6320.0, 0.45, 0.045),
        (8470.0, 0.25, 0.03),
    ];
    builder.ring(&dish, 0.0);
    builder.burst(0.0, (5000.0, 1.5, 0.003), 4000.0);
    builder.clip()
}

/// The kane struck on its rim and damped by the fingers.
pub(crate) fn damped_gong() -> Clip {
    let mut builder = ClipBuilder::new(0.15, 5);
    builder
        .ring(&[(2710.0, 0.6, 0.025), (4390.0, 1.0, 0.02), (6320.0, 0.8, 0.014), (8470.0, 0.5, 0.01)], 0.0);
    builder.burst(0.0, (6000.0, 1.5, 0.003), 4000.0);
    builder.clip()
}

/// A lantern: the hollow of its paper, the tap of its wooden hoop, and a rustle.
pub fn knock(seed: u64) -> Clip {
    let mut builder = ClipBuilder::new(0.2, seed);
    let hoop = builder.noise.between(560.0, 720.0);
    builder.ring(
        &[(205.0, 0.8, 0.03), (340.0, 0.6, 0.022), (hoop, 0.8, 0.014), (2.3 * hoop, 0.45, 0.008)],
        0.08,
    );
    builder.burst(0.0, (1500.0, 2.0, 0.004), 2000.0);
    builder.burst(0.004, (4200.0, 0.45, 0.03), 3500.0);
    builder.clip()
}

/// The pole on the road.
pub(crate) fn clack() -> Clip {
    let mut builder = ClipBuilder::new(0.3, 6);
    let tube = [
        (130.0, 0.7, 0.04),
        (390.0, 1.0, 0.045),
        (870.0, 0.9, 0.03),
        (1560.0, 0.6, 0.018),
        (2750.0, 0.4, 0.01),
    ];
    builder.ring(&tube, 0.0);
    builder.burst(0.0, (2200.0, 2.5, 0.005), 3000.0);
    builder.clip()
}

/// Breaking bamboo: one loud crack, and then the fibres tear one after another.
pub(crate) fn crack() -> Clip {
    let mut builder = ClipBuilder::new(0.8, 7);
    builder.ring(&[(160.0, 1.0, 0.06), (410.0, 1.0, 0.05), (930.0, 0.8, 0.03)], 0.1);
    builder.burst(0.0, (2000.0, 6.0, 0.015), 4000.0);
    for fibre in 1..40 {
        let start = 0.011 * fibre as f32 + builder.noise.between(0.0, 0.01);
        let (hertz, strength) = (builder.noise.between(900.0, 4500.0), builder.noise.between(1.0, 5.0));
        builder.burst(start, (hertz, strength * (-5.0 * start).exp(), 0.004), 1500.0);
    }
    builder.clip()
}

struct ClipBuilder {
    samples: Vec<f32>,
    noise: Noise,
}

impl ClipBuilder {
    fn new(seconds: f32, seed: u64) -> Self {
        Self { samples: vec![0.0; (seconds * HERTZ) as usize], noise: Noise::new(seed) }
    }

    /// Adds partials. Each starts sharp by the fraction `sharp` of its pitch, and settles within 0.1 s.
    fn ring(&mut self, partials: &[Partial], sharp: f32) {
        const SETTLING: f32 = 0.03;
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let time = index as f32 / HERTZ;
            let stretched = time + sharp * SETTLING * (1.0 - (-time / SETTLING).exp());
            for &(hertz, amplitude, decay) in partials {
                *sample += amplitude * (-time / decay).exp() * (TAU * hertz * stretched).sin();
            }
        }
    }

    /// Noise in a band `width` Hz wide, from `start` seconds on.
    fn burst(&mut self, start: f32, (hertz, amplitude, decay): Partial, width: f32) {
        let mut band = Resonator::default();
        band.tune_band(hertz, width, HERTZ);
        let span =
            self.samples.iter_mut().skip((start * HERTZ) as usize).take((8.0 * decay * HERTZ) as usize);
        for (index, sample) in span.enumerate() {
            *sample += band.ring(self.noise.next()) * amplitude * (-(index as f32) / HERTZ / decay).exp();
        }
    }

    /// Fades out the last fifth, to avoid a click.
    fn clip(mut self) -> Clip {
        let fade = self.samples.len() / 5;
        for (left, sample) in self.samples.iter_mut().rev().take(fade).enumerate() {
            *sample *= left as f32 / fade as f32;
        }
        Clip::mono(RATE, self.samples)
    }
}
