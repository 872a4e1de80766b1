//! Applause: many people, each clapping at his own rate and pitch.

use super::Clip;
use super::dsp::{Noise, Resonator, looped};

const RATE: u32 = 24_000;
const HERTZ: f32 = RATE as f32;
const CLAPPERS: u64 = 40;
/// A clap is a burst of noise that decays with this time constant, s.
const DECAY: f32 = 0.006;

/// A loop.
pub(crate) fn applause() -> Clip {
    let mut samples = vec![0.0; 4 * RATE as usize];
    for clapper in 0..CLAPPERS {
        let mut noise = Noise::new(5000 + clapper);
        let (period, loudness) = (noise.between(0.2, 0.34), noise.between(0.3, 1.0));
        // Cupped hands ring lower than flat ones.
        let mut hands = Resonator::default();
        hands.tune_band(noise.between(700.0, 2600.0), 900.0, HERTZ);
        let mut time = noise.between(0.0, period);
        while let Some(rest) = samples.get_mut((time * HERTZ) as usize..) {
            for (index, sample) in rest.iter_mut().take((6.0 * DECAY * HERTZ) as usize).enumerate() {
                *sample += hands.ring(noise.next() * loudness * (index as f32 / -(DECAY * HERTZ)).exp());
            }
            time += period * noise.between(0.92, 1.08);
        }
    }
    Clip::mono(RATE, looped(samples, RATE as usize / 2))
}
