//! The HUD of a film: the game's clock and dials, without the prompts that only a player can use.

use egui::{Align2, Rect, vec2};

use crate::i18n::{Language, Localise, Text};
use crate::input::{Bindings, Device};
use crate::render::offscreen::FORMAT;
use crate::settings::Dials;
use crate::snapshot::{Dimensions, Snapshot};
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING};
use crate::ui::{UiOverlay, call_view, gauges};

pub struct Hud {
    overlay: UiOverlay,
    language: Language,
}

impl Hud {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, language: Language) -> Self {
        Self { overlay: UiOverlay::new(device, queue, FORMAT), language }
    }

    pub fn paint(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, target: &wgpu::TextureView) {
        self.overlay.draw(target, |ui| {
            let bindings = &Bindings::default();
            let canvas = Canvas {
                ui,
                bindings,
                left_handed: false,
                device: Device::default(),
                legends: &Default::default(),
                language: self.language,
                requests: Vec::new(),
            };
            headline(&canvas, snapshot);
            gauges::in_corners(&canvas, Dials::ALL, snapshot, dimensions.bearer_scale);
            call_view::write_beside_the_pole(&canvas, snapshot.time, 0.0);
        });
    }
}

/// The time, the candles and the technique.
fn headline(canvas: &Canvas, snapshot: &Snapshot) {
    let line = |down: f32, words: &dyn Localise, style| {
        canvas.text(canvas.area().left_top() + vec2(0.0, down), Align2::LEFT_TOP, words, style);
    };
    // LanternAnimator may lie behind it.
    canvas.plate(Rect::from_min_size(canvas.area().left_top(), vec2(190.0, 98.0)).expand(12.0));
    line(0.0, &text::clock(snapshot.time), HEADING.sized(40.0));
    let lit = snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count();
    line(52.0, &Text::Lit.with("lit", lit).with("all", snapshot.lanterns.len()), CAPTION);
    if let Some(bearer) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding) {
        line(76.0, &text::technique_in_full(bearer.technique), BODY.sized(18.0).coloured(AMBER));
    }
}
