//! A stereo-linked peak limiter, the last stage of the mix.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// −3 dB, which leaves room for the overshoot of a lossy codec.
const CEILING: f32 = 0.7;
/// Release time constant, s. It spans many cycles of the drum, so it does not distort the waveform.
const RELEASE: f32 = 0.2;

#[derive(Default)]
pub struct Limiter {
    /// The recent peak.
    level: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let kept = 1.0 - dt as f32 / RELEASE;
        for frame in frames {
            self.level = (self.level * kept).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            *frame *= CEILING / self.level;
        }
    }
}
