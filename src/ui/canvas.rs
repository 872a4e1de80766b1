//! Drawing primitives for every screen: text, panels, arrows and clickable areas.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, Galley, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};

use super::Request;
use super::theme::{GLASS, HAIRLINE, NIGHT, TextStyle};
use crate::i18n::{Language, Localise};
use crate::input::{Bindings, Device, Legends};

/// Between the screen's edge and anything on it, in points.
pub(crate) const MARGIN: f32 = 28.0;

pub struct Canvas<'a> {
    pub ui: &'a mut Ui,
    pub bindings: &'a Bindings,
    /// Whether a pad's sticks are swapped.
    pub left_handed: bool,
    pub device: Device,
    pub legends: &'a Legends,
    pub language: Language,
    pub requests: Vec<Request>,
}

impl Canvas<'_> {
    pub fn screen(&self) -> Rect {
        self.ui.max_rect()
    }

    /// The screen less its margin.
    pub(crate) fn area(&self) -> Rect {
        self.screen().shrink(MARGIN)
    }

    pub(crate) fn painter(&self) -> &Painter {
        self.ui.painter()
    }

    /// One line, with a shadow that keeps it legible over a lantern.
    pub fn text(&self, at: Pos2, align: Align2, words: impl Localise, style: TextStyle) -> Rect {
        let text = words.localise(self.language);
        let shadow = NIGHT.gamma_multiply(0.8 * f32::from(style.colour.a()) / 255.0);
        self.painter().text(at + vec2(0.0, 1.5), align, &text, style.font(), shadow);
        self.painter().text(at, align, text, style.font(), style.colour)
    }

    /// One line on its own backing, for small text over lanterns or daylight.
    pub(crate) fn label(&self, at: Pos2, align: Align2, words: impl Localise, style: TextStyle) {
        self.plate(
            align.anchor_size(at, vec2(self.width_of(&words, style), style.size)).expand2(vec2(9.0, 4.0)),
        );
        self.text(at, align, words, style);
    }

    /// A panel with no rim.
    pub(crate) fn plate(&self, rect: Rect) {
        self.painter().rect_filled(rect, 10.0, GLASS);
    }

    pub(crate) fn width_of(&self, words: impl Localise, style: TextStyle) -> f32 {
        self.painter()
            .layout_no_wrap(words.localise(self.language).into_owned(), style.font(), style.colour)
            .size()
            .x
    }

    /// A paragraph from its top left corner.
    pub(crate) fn paragraph(&self, at: Pos2, width: f32, words: impl Localise, style: TextStyle) -> Rect {
        let galley = self.lay_out(width, words, style);
        let rect = Rect::from_min_size(at, galley.size());
        self.painter().galley(at, galley, style.colour);
        rect
    }

    /// A paragraph, measured but not yet drawn.
    pub fn lay_out(&self, width: f32, words: impl Localise, style: TextStyle) -> Arc<Galley> {
        let line_height = Some(1.5 * style.size);
        let format = TextFormat { line_height, ..TextFormat::simple(style.font(), style.colour) };
        let mut job = LayoutJob::single_section(words.localise(self.language).into_owned(), format);
        job.wrap.max_width = width;
        self.painter().layout_job(job)
    }

    pub fn panel(&self, rect: Rect) {
        self.painter().rect(rect, 10.0, GLASS, Stroke::new(1.0, HAIRLINE), StrokeKind::Inside);
    }

    /// A horizontal gradient from `colour` at the left to transparent at the right.
    pub(crate) fn fade_rightward(&self, rect: Rect, colour: Color32) {
        let shades = [colour, Color32::TRANSPARENT];
        self.painter().add(Shape::gradient_rect(rect, egui::Direction::LeftToRight, shades));
    }

    /// Darkens the left of the screen for a column of text: evenly up to x = `solid`, then fading out by x =
    /// `gone`.
    pub(crate) fn shade_left(&self, solid: f32, gone: f32, opacity: f32) {
        let dark = NIGHT.gamma_multiply(opacity);
        // A filled rectangle's feathered edge would show as a seam against the fade.
        let even =
            Shape::gradient_rect(self.screen().with_max_x(solid), egui::Direction::LeftToRight, [dark; 2]);
        self.painter().add(even);
        self.fade_rightward(self.screen().with_min_x(solid).with_max_x(gone), dark);
    }

    /// An arrow whose head shrinks when the arrow is short.
    pub(crate) fn arrow(&self, from: Pos2, span: Vec2, width: f32, colour: Color32) {
        let head = (4.0 * width).min(span.length());
        if head < 1.0 {
            return;
        }
        let along = span.normalized();
        let neck = from + span - along * head;
        self.painter().line_segment([from, neck], Stroke::new(width, colour));
        self.triangle(neck, along * head, colour);
    }

    /// A triangle that points along `span` from the middle of its base.
    pub fn triangle(&self, base: Pos2, span: Vec2, colour: Color32) {
        let side = span.rot90() * 0.65;
        self.painter().add(Shape::convex_polygon(
            vec![base + side, base + span, base - side],
            colour,
            Stroke::NONE,
        ));
    }

    /// Makes a rectangle clickable. `id` must be unique on the screen.
    pub(crate) fn hit_area(&self, rect: Rect, id: impl std::hash::Hash + std::fmt::Debug) -> Response {
        self.ui.interact(rect, Id::unique(id), Sense::CLICK)
    }
}
