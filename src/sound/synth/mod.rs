//! The sounds that are made once and then played many times. Nothing here is recorded.

pub mod dsp;
mod struck;
pub mod voices;
mod wind;

use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{Frame, interpolate_frame};

use super::call::Syllable;

/// Cloning it shares its samples.
#[derive(Clone)]
pub struct Clip {
    rate: u32,
    frames: Arc<[Frame]>,
}

pub struct Bank {
    /// The two drummers' strokes.
    pub drum: [Clip; 2],
    pub rim: Clip,
    pub gong: Clip,
    pub damped_gong: Clip,
    pub knocks: [Clip; 3],
    pub clack: Clip,
    pub crack: Clip,
    pub whistle: Clip,
    /// A loop.
    pub wind: Clip,
    /// A loop.
    pub murmur: Clip,
    /// Two groups of people, each with every [`Syllable`].
    pub syllables: [[Clip; 4]; 2],
    pub gasp: Clip,
}

impl Bank {
    /// The first call makes it, which takes a few tenths of a second.
    pub fn shared() -> &'static Self {
        static BANK: OnceLock<Bank> = OnceLock::new();
        let syllables = [Syllable::Dok, Syllable::Koi, Syllable::LongSho, Syllable::Sho];
        BANK.get_or_init(|| Self {
            drum: [struck::drum(84.0, 1), struck::drum(91.0, 2)],
            rim: struck::rim(),
            gong: struck::gong(),
            damped_gong: struck::damped_gong(),
            knocks: [1, 2, 3].map(struck::knock),
            clack: struck::clack(),
            crack: struck::crack(),
            whistle: wind::whistle(),
            wind: wind::rush(),
            murmur: voices::murmur(),
            syllables: [1, 2].map(|group| syllables.map(|syllable| voices::shout(syllable, group))),
            gasp: voices::gasp(),
        })
    }
}

impl Clip {
    /// Scaled so that its peak is 1.
    fn new(rate: u32, frames: impl IntoIterator<Item = Frame>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let peak = frames.iter().fold(f32::MIN_POSITIVE, |peak, frame| peak.max(frame.left.abs()));
        Self { rate, frames: frames.into_iter().map(|frame| frame / peak).collect() }
    }

    fn mono(rate: u32, samples: Vec<f32>) -> Self {
        Self::new(rate, samples.into_iter().map(Frame::from_mono))
    }

    /// For a track to play.
    pub fn sound(&self) -> StaticSoundData {
        let settings = StaticSoundSettings::default();
        StaticSoundData { sample_rate: self.rate, frames: Arc::clone(&self.frames), settings, slice: None }
    }

    /// Hz.
    pub fn rate(&self) -> f64 {
        self.rate.into()
    }

    /// `position` counts samples. It is silent before its start and after its end.
    pub fn at(&self, position: f64) -> Frame {
        match self.frames.get(position as usize..) {
            Some(&[a, b, c, d, ..]) if position >= 0.0 => {
                interpolate_frame(a, b, c, d, position.fract() as f32)
            }
            _ => Frame::ZERO,
        }
    }

    pub fn is_over_at(&self, position: f64) -> bool {
        position >= self.frames.len() as f64
    }
}
