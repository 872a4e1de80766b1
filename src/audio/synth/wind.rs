//! Moving air: the wind, and the marshal's whistle.

use std::f32::consts::TAU;

use kira::Frame;

use super::Clip;
use super::dsp::{Noise, Resonator, ease, looped};

const RATE: u32 = 24_000;
const HERTZ: f32 = RATE as f32;

/// Seven seconds of rumbling noise, different in each ear, with the flutter of small eddies.
pub(crate) fn rush() -> Clip {
    let [left, right] = [1, 2].map(|seed| {
        let (mut noise, mut rumble, mut eddy) = (Noise::new(seed), 0.0, 0.0);
        let samples = (0..8 * RATE).map(|_| {
            let white = noise.next();
            ease(&mut rumble, white, TAU * 180.0 / HERTZ);
            ease(&mut eddy, noise.next(), TAU * 3.0 / HERTZ);
            (rumble + 0.12 * white) * (1.0 + 20.0 * eddy)
        });
        looped(samples.collect(), RATE as usize)
    });
    Clip::new(RATE, left.into_iter().zip(right).map(|(left, right)| Frame::new(left, right)))
}

/// One long blast on a whistle with a pea in it, which circles and makes the tone warble.
pub(crate) fn whistle() -> Clip {
    const SECONDS: f32 = 1.3;
    let (mut noise, mut chamber, mut phase) = (Noise::new(3), Resonator::default(), 0.0_f32);
    chamber.tune_band(2900.0, 700.0, HERTZ);
    let samples = (0..(SECONDS * HERTZ) as usize).map(|index| {
        let time = index as f32 / HERTZ;
        let breath = (time / 0.02).min((SECONDS - time) / 0.08).min(1.0);
        let pea = (TAU * (38.0 * time + 0.4 * (9.0 * time).sin())).sin();
        phase = (phase + (2650.0 + 250.0 * breath + 90.0 * pea) / HERTZ).fract();
        let tone = (TAU * phase).sin() + 0.1 * (2.0 * TAU * phase).sin();
        breath * (tone * (0.75 + 0.25 * pea) + 0.5 * chamber.ring(noise.next()))
    });
    Clip::mono(RATE, samples.collect())
}
