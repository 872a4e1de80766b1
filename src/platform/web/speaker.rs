//! The mixer, on the browser's audio thread. `web/audio-worklet.js` drives it.

use kira::backend::Renderer;
use wasm_bindgen::prelude::*;

use crate::audio::Mixer;

#[wasm_bindgen]
pub struct Speaker {
    mixer: Mixer,
    renderer: Renderer,
    interleaved: Vec<f32>,
}

#[wasm_bindgen]
impl Speaker {
    /// `rate` is in Hz.
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> Self {
        let (mixer, renderer) = Mixer::new(rate);
        Self { mixer, renderer, interleaved: Vec::new() }
    }

    /// Takes what [`Game::take_mix`](super::Game::take_mix) gave.
    pub fn update(&mut self, mix: &[u8]) {
        if let Ok(params) = postcard::from_bytes(mix) {
            self.mixer.update(&params);
        }
    }

    pub fn mute(&mut self) {
        self.mixer.mute();
    }

    pub fn render(&mut self, left: &mut [f32], right: &mut [f32]) {
        self.interleaved.resize(2 * left.len(), 0.0);
        self.renderer.on_start_processing();
        self.renderer.process(&mut self.interleaved, 2);
        for ((left, right), &[first, second]) in
            left.iter_mut().zip(right).zip(self.interleaved.as_chunks().0)
        {
            (*left, *right) = (first, second);
        }
    }
}
