//! What is drawn over a film's frames: its text, the lab's legend, and the game's clock and dials.

use egui::{Align2, Rect, vec2};

use super::Picture;
use crate::i18n::fonts::Fonts;
use crate::i18n::{Localise, Text};
use crate::input::{Bindings, Device};
use crate::lab::History;
use crate::present::Presentation;
use crate::render::offscreen::FORMAT;
use crate::settings::Dials;
use crate::snapshot::Snapshot;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, AMBER, BODY, CAPTION, HEADING};
use crate::ui::{UiOverlay, call_view, film_view, gauges, lab_view, text};
use crate::viewer::edit::Cue;
use crate::viewer::export::Projection;

/// In a panorama, text keeps to these shares of the width and the height, where the projection hardly bends it.
const FRONT: egui::Vec2 = vec2(0.22, 0.28);

pub struct Overlay<'a> {
    ui: UiOverlay,
    picture: &'a Picture,
}

impl<'a> Overlay<'a> {
    pub fn new((device, queue): (&wgpu::Device, &wgpu::Queue), picture: &'a Picture, fonts: &Fonts) -> Self {
        let ui = UiOverlay::new(device, queue, FORMAT);
        theme::add_fallbacks(ui.context(), fonts);
        Self { ui, picture }
    }

    /// `history` is the lab's, if its marks are shown.
    pub fn paint(
        &mut self,
        shown: &Presentation,
        history: Option<&History>,
        cue: &Cue,
        target: &wgpu::TextureView,
    ) {
        let (picture, snapshot) = (self.picture, shown.snapshot);
        if !picture.hud && history.is_none() && cue.title.is_none() && cue.caption.is_empty() {
            return;
        }
        self.ui.draw(target, |ui| {
            let canvas = Canvas {
                ui,
                bindings: &Bindings::default(),
                left_handed: false,
                device: Device::default(),
                legends: &Default::default(),
                language: picture.language,
                requests: Vec::new(),
            };
            let (screen, is_flat) = (canvas.screen(), picture.projection == Projection::Flat);
            if picture.hud {
                headline(&canvas, snapshot);
                gauges::in_corners(&canvas, Dials::ALL, snapshot, shown.dimensions.bearer_scale);
                call_view::write_beside_the_pole(&canvas, snapshot.time, 0.0);
            }
            if let Some(history) = history.filter(|_| is_flat) {
                let corner = canvas.area().left_top() + vec2(0.0, if picture.hud { 134.0 } else { 0.0 });
                canvas.plate(Rect::from_min_size(corner, lab_view::LEGEND).expand(12.0));
                lab_view::legend(&canvas, history, corner + vec2(0.0, 8.0));
            }
            let area =
                if is_flat { screen } else { Rect::from_center_size(screen.center(), screen.size() * FRONT) };
            film_view::lettering(&canvas, area, cue);
        });
    }
}

/// The time, the candles and the technique.
fn headline(canvas: &Canvas, snapshot: &Snapshot) {
    let line = |down: f32, words: &dyn Localise, style| {
        canvas.text(canvas.area().left_top() + vec2(0.0, down), Align2::LEFT_TOP, words, style);
    };
    // Lanterns may lie behind it.
    canvas.plate(Rect::from_min_size(canvas.area().left_top(), vec2(190.0, 98.0)).expand(12.0));
    line(0.0, &text::clock(snapshot.time), HEADING.sized(40.0));
    let lit = snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count();
    line(52.0, &Text::Lit.with("lit", lit).with("all", snapshot.lanterns.len()), CAPTION);
    if let Some(bearer) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding) {
        line(76.0, &text::technique_in_full(bearer.technique), BODY.sized(18.0).coloured(AMBER));
    }
}
