//! Clips that are synthesised once and played many times.

mod applause;
pub(crate) mod dsp;
mod percussion;
pub(crate) mod voices;
mod wind;

use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{Frame, interpolate_frame};

use super::call::Syllable;

/// A buffer of samples. Clones share the buffer.
#[derive(Clone)]
pub struct Clip {
    rate: u32,
    frames: Arc<[Frame]>,
}

pub struct ClipBank {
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
    /// A loop.
    pub applause: Clip,
}

impl ClipBank {
    /// The first call synthesises the clips, which takes a few tenths of a second.
    pub fn shared() -> &'static Self {
        static BANK: OnceLock<ClipBank> = OnceLock::new();
        let syllables = [Syllable::Dok, Syllable::Koi, Syllable::LongSho, Syllable::Sho];
        BANK.get_or_init(|| Self {
            drum: [percussion::drum(84.0, 1), percussion::drum(91.0, 2)],
            rim: percussion::rim(),
            gong: percussion::gong(),
            damped_gong: percussion::damped_gong(),
            knocks: [1, 2, 3].map(percussion::knock),
            clack: percussion::clack(),
            crack: percussion::crack(),
            whistle: wind::whistle(),
            wind: wind::rush(),
            murmur: voices::murmur(),
            syllables: [1, 2].map(|group| syllables.map(|syllable| voices::shout(syllable, group))),
            gasp: voices::gasp(),
            applause: applause::applause(),
        })
    }
}

impl Clip {
    /// Normalises the peak to 1.
    fn new(rate: u32, frames: impl IntoIterator<Item = Frame>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let peak = frames.iter().fold(f32::MIN_POSITIVE, |peak, frame| peak.max(frame.left.abs()));
        Self { rate, frames: frames.into_iter().map(|frame| frame / peak).collect() }
    }

    fn mono(rate: u32, samples: Vec<f32>) -> Self {
        Self::new(rate, samples.into_iter().map(Frame::from_mono))
    }

    /// The clip in the form that a kira track plays.
    pub fn sound(&self) -> StaticSoundData {
        let settings = StaticSoundSettings::default();
        StaticSoundData { sample_rate: self.rate, frames: Arc::clone(&self.frames), settings, slice: None }
    }

    /// Hz.
    pub(crate) fn rate(&self) -> f64 {
        self.rate.into()
    }

    /// Interpolates at `position`, in samples. Outside the clip the result is silence.
    pub fn at(&self, position: f64) -> Frame {
        match self.frames.get(position as usize..) {
            Some(&[a, b, c, d, ..]) if position >= 0.0 => {
                interpolate_frame(a, b, c, d, position.fract() as f32)
            }
            _ => Frame::ZERO,
        }
    }

    pub(crate) fn is_over_at(&self, position: f64) -> bool {
        position >= self.frames.len() as f64
    }
}
