//! Renders the mix with no device and no clock. The same frames always give the same samples.

use kira::backend::Renderer;

use super::mixer::Mixer;
use super::params::AudioScene;
use super::tracker::SceneTracker;
use crate::snapshot::Pose;

pub struct OfflineRenderer {
    tracker: SceneTracker,
    mixer: Mixer,
    renderer: Renderer,
    samples: Vec<[f32; 2]>,
}

impl OfflineRenderer {
    /// Hz.
    pub const RATE: u32 = 48_000;

    /// Starts at the frame `first`.
    pub fn new(first: &AudioScene, head: Pose) -> Self {
        let (mixer, renderer) = Mixer::new(Self::RATE);
        let mut tracker = SceneTracker::default();
        tracker.update(first, head, 0.0);
        Self { tracker, mixer, renderer, samples: Vec::new() }
    }

    /// Renders the `count` stereo samples from the previous frame up to this one.
    pub fn render(&mut self, scene: &AudioScene, head: Pose, count: usize) -> &[[f32; 2]] {
        self.mixer.update(&self.tracker.update(scene, head, count as f64 / f64::from(Self::RATE)));
        self.samples.resize(count, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer.process(self.samples.as_flattened_mut(), 2);
        &self.samples
    }
}
