//! The mix with no sound card and no clock. The same frames always give the same samples.

use kira::backend::Renderer;

use super::ear::Ear;
use super::mixer::Mixer;
use super::moment::Sounding;
use crate::snapshot::Pose;

pub struct Tape {
    ear: Ear,
    mixer: Mixer,
    renderer: Renderer,
    samples: Vec<[f32; 2]>,
}

impl Tape {
    /// Hz.
    pub const RATE: u32 = 48_000;

    /// A tape that starts at this frame.
    pub fn new(first: &Sounding, head: Pose) -> Self {
        let (mixer, renderer) = Mixer::new(Self::RATE);
        let mut ear = Ear::default();
        ear.follow(first, head, 0.0);
        Self { ear, mixer, renderer, samples: Vec::new() }
    }

    /// The `count` samples, left and right, that lead from the frame before up to this one.
    pub fn record(&mut self, sounding: &Sounding, head: Pose, count: usize) -> &[[f32; 2]] {
        self.mixer.follow(&self.ear.follow(sounding, head, count as f64 / f64::from(Self::RATE)));
        self.samples.resize(count, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer.process(self.samples.as_flattened_mut(), 2);
        &self.samples
    }
}
