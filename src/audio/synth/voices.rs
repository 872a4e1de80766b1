//! Crowd voices, by formant synthesis: a glottal source through the vocal tract's resonances, plus noise for
//! the consonants. An utterance is a list of keyframes, interpolated linearly.

use glam::{FloatExt, Vec3};

use super::Clip;
use super::dsp::{Noise, Resonator, ease, looped};
use crate::audio::call::Syllable;

/// Seconds from the start of a syllable's clip to its vowel, which is what falls on the beat.
pub(crate) const LEAD: f32 = 0.16;

const RATE: u32 = 16_000;
const HERTZ: f32 = RATE as f32;
/// Samples between updates of the filters.
const STEP: usize = 64;
const SHOUTERS: u64 = 14;
const TALKERS: u64 = 20;

// The first three formants of a man's raised voice, Hz: the five vowels, and the mouth as it leaves a consonant.
const A: Vec3 = Vec3::new(780.0, 1220.0, 2600.0);
const I: Vec3 = Vec3::new(340.0, 2200.0, 2950.0);
const U: Vec3 = Vec3::new(370.0, 1300.0, 2350.0);
const E: Vec3 = Vec3::new(500.0, 1900.0, 2550.0);
const O: Vec3 = Vec3::new(540.0, 870.0, 2600.0);
const D: Vec3 = Vec3::new(260.0, 1600.0, 2650.0);
const K: Vec3 = Vec3::new(350.0, 1050.0, 2250.0);
const SH: Vec3 = Vec3::new(320.0, 1900.0, 2700.0);

#[derive(Clone, Copy)]
struct Keyframe {
    /// Seconds.
    time: f32,
    formants: Vec3,
    /// The glottal source's loudness, and its pitch as a ratio to the speaker's own.
    voice: f32,
    pitch: f32,
    /// The loudness of the hiss, and its centre in Hz.
    hiss: f32,
    hiss_hertz: f32,
}

fn voiced(time: f32, formants: Vec3, voice: f32, pitch: f32) -> Keyframe {
    Keyframe { time, formants, voice, pitch, hiss: 0.0, hiss_hertz: 3000.0 }
}

fn hissed(time: f32, formants: Vec3, hiss: f32, hiss_hertz: f32) -> Keyframe {
    Keyframe { time, formants, voice: 0.0, pitch: 1.0, hiss, hiss_hertz }
}

/// One syllable of the call, from a group of people who are never quite together.
pub(crate) fn shout(syllable: Syllable, group: u64) -> Clip {
    let sh = [hissed(-0.13, SH, 0.0, 3600.0), hissed(-0.09, SH, 1.0, 3600.0), hissed(-0.02, SH, 0.9, 3200.0)];
    let keyframes = match syllable {
        // The doubled k is the silence after it.
        Syllable::Dok => vec![
            voiced(-0.06, D, 0.0, 0.8),
            voiced(-0.02, D, 0.2, 0.85),
            Keyframe { hiss: 0.6, ..voiced(-0.01, D, 0.3, 0.9) },
            voiced(0.04, O, 1.0, 1.0),
            voiced(0.19, O, 0.9, 1.02),
            voiced(0.24, K, 0.0, 0.98),
        ],
        Syllable::Koi => vec![
            hissed(-0.055, K, 0.0, 1200.0),
            hissed(-0.045, K, 1.0, 1200.0),
            hissed(-0.005, K, 0.3, 1100.0),
            voiced(0.025, O, 1.0, 1.12),
            voiced(0.14, O, 1.0, 1.19),
            voiced(0.22, E, 0.9, 1.19),
            voiced(0.29, I, 0.8, 1.17),
            voiced(0.36, I, 0.0, 1.1),
        ],
        Syllable::LongSho => {
            let vowel = [voiced(0.015, SH, 0.7, 1.2), voiced(0.08, O, 1.0, 1.33), voiced(0.6, O, 0.9, 1.31)];
            [&sh[..], &vowel, &[voiced(0.82, O, 0.0, 1.12)]].concat()
        }
        Syllable::Sho => {
            let vowel = [voiced(0.015, SH, 0.7, 1.1), voiced(0.07, O, 1.0, 1.12), voiced(0.24, O, 0.8, 1.0)];
            [&sh[..], &vowel, &[voiced(0.4, O, 0.0, 0.85)]].concat()
        }
    };
    chorus(&keyframes, group, 0.022)
}

/// "Aah", as a kantō goes over.
pub(crate) fn gasp() -> Clip {
    let keyframes = [
        voiced(0.2, O, 0.0, 0.9),
        voiced(0.5, A, 1.0, 1.35),
        voiced(1.0, A, 0.7, 1.1),
        voiced(1.9, O, 0.0, 0.75),
    ];
    chorus(&keyframes, 3, 0.15)
}

/// Eight seconds of people talking, in syllables that make no words.
pub(crate) fn murmur() -> Clip {
    const SECONDS: f32 = 9.0;
    let mut samples = vec![0.0; (SECONDS * HERTZ) as usize];
    for talker in 0..TALKERS {
        let mut speaker = Speaker::new(1000 + talker, 0.62);
        let (mut keyframes, mut time) = (Vec::new(), speaker.noise.between(-2.0, 0.0));
        while time < SECONDS {
            time = add_phrase(&mut keyframes, time, &mut speaker.noise) + speaker.noise.between(0.1, 0.9);
        }
        speaker.speak(&keyframes, 0.0, &mut samples);
    }
    Clip::mono(RATE, looped(samples, RATE as usize))
}

/// Adds some syllables on a falling pitch, and returns the time at which they end.
fn add_phrase(keyframes: &mut Vec<Keyframe>, mut time: f32, noise: &mut Noise) -> f32 {
    let syllables = noise.between(4.0, 14.0) as usize;
    for count in 0..syllables {
        let vowel = [A, A, I, U, E, O, O][noise.between(0.0, 6.99) as usize];
        let (length, voice) = (noise.between(0.11, 0.19), noise.between(0.5, 1.0));
        let pitch = noise.between(1.05, 1.25) - 0.3 * count as f32 / syllables as f32;
        let hiss = noise.between(-0.4, 0.25).max(0.0);
        keyframes
            .push(Keyframe { pitch, ..hissed(time, D.midpoint(vowel), hiss, noise.between(2500.0, 5000.0)) });
        keyframes.extend([0.3, 0.8].map(|share| voiced(time + share * length, vowel, voice, pitch)));
        time += length;
    }
    keyframes.push(voiced(time, U, 0.0, 0.8));
    time
}

/// Mixes a group's utterance. Keyframe times count from [`LEAD`], and each speaker is off by up to `spread` s.
fn chorus(keyframes: &[Keyframe], group: u64, spread: f32) -> Clip {
    let end = keyframes.last().map_or(0.0, |keyframe| keyframe.time);
    let mut samples = vec![0.0; ((LEAD + end + spread + 0.05) * HERTZ) as usize];
    for shouter in 0..SHOUTERS {
        let mut speaker = Speaker::new(100 * group + shouter, 1.0);
        let start = LEAD + speaker.noise.next() * spread;
        speaker.speak(keyframes, start, &mut samples);
    }
    Clip::mono(RATE, samples)
}

struct Speaker {
    /// Hz.
    pitch: f32,
    /// Formant frequencies as a ratio to a man's.
    tract: f32,
    loudness: f32,
    /// From 0 to 1. A shout is higher and brighter than talk.
    effort: f32,
    noise: Noise,
}

impl Speaker {
    /// Two in five are women or children.
    fn new(seed: u64, effort: f32) -> Self {
        let mut noise = Noise::new(seed);
        let (pitch, tract) = if seed % 5 < 2 { (330.0, 1.15) } else { (190.0, 1.0) };
        Self {
            pitch: pitch * effort * noise.between(0.86, 1.14),
            tract: tract * noise.between(0.95, 1.05),
            loudness: noise.between(0.5, 1.0),
            effort,
            noise,
        }
    }

    /// Adds the utterance to `samples`, with its time zero at `start` seconds.
    fn speak(&mut self, keyframes: &[Keyframe], start: f32, samples: &mut [f32]) {
        let (mut mouth, mut teeth) = ([Resonator::default(); 5], Resonator::default());
        let (mut phase, mut buzz, mut wander) = (0.0_f32, 0.0, 0.0);
        for (step, samples) in samples.chunks_mut(STEP).enumerate() {
            let Some(keyframe) = keyframe_at(keyframes, (step * STEP) as f32 / HERTZ - start) else {
                continue;
            };
            let Vec3 { x: first, y: second, z: third } = keyframe.formants;
            let formants =
                [(first, 100.0), (second, 120.0), (third, 170.0), (3500.0, 260.0), (4500.0, 450.0)];
            for (resonator, (hertz, width)) in mouth.iter_mut().zip(formants) {
                resonator.tune_formant(hertz * self.tract, width, HERTZ);
            }
            teeth.tune_band(keyframe.hiss_hertz * self.tract, 0.4 * keyframe.hiss_hertz, HERTZ);
            ease(&mut wander, 0.08 * self.noise.next(), 0.1);
            let turn = self.pitch * keyframe.pitch * (1.0 + wander) / HERTZ;
            for sample in samples {
                phase += turn;
                phase -= f32::from(phase >= 1.0);
                // A sawtooth has the spectral slope of a calm voice. Effort adds pre-emphasis.
                let before = std::mem::replace(&mut buzz, sawtooth(phase, turn));
                let flow = buzz - 0.8 * self.effort * self.effort * before;
                let breath = self.noise.next();
                let source = keyframe.voice * (flow + 0.06 * breath);
                let vowel = mouth.iter_mut().fold(source, |signal, resonator| resonator.ring(signal));
                *sample += self.loudness * (vowel + 0.9 * teeth.ring(keyframe.hiss * breath));
            }
        }
    }
}

/// Interpolates the keyframes. `None` before the first and after the last.
fn keyframe_at(keyframes: &[Keyframe], time: f32) -> Option<Keyframe> {
    let next = keyframes.partition_point(|keyframe| keyframe.time <= time);
    let (from, to) = (keyframes.get(next.checked_sub(1)?)?, keyframes.get(next)?);
    let share = (time - from.time) / (to.time - from.time);
    Some(Keyframe {
        time,
        formants: from.formants.lerp(to.formants, share),
        voice: from.voice.lerp(to.voice, share),
        pitch: from.pitch.lerp(to.pitch, share),
        hiss: from.hiss.lerp(to.hiss, share),
        hiss_hertz: from.hiss_hertz.lerp(to.hiss_hertz, share),
    })
}

/// A PolyBLEP sawtooth, from −1 to 1 as `phase` goes from 0 to 1 in steps of `turn`. Rounding the jump over one
/// sample each way suppresses aliasing.
fn sawtooth(phase: f32, turn: f32) -> f32 {
    let (after, before) = ((1.0 - phase / turn).max(0.0), (1.0 - (1.0 - phase) / turn).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}
