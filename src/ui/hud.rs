//! The HUD during a run: the clock or score, warnings, and the optional hints, cue, dials and inset. Everything
//! but the cue keeps clear of the pole in the middle of the screen.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::canvas::{Canvas, MARGIN};
use super::gauges;
use super::text;
use super::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, NIGHT};
use super::{UiState, game_view, hints, warnings};
use crate::i18n::{Localise, Text};
use crate::sim::scenario::Scenario;
use crate::sim::technique::Technique;
use crate::snapshot::Snapshot;

/// The width of the panels down the left side, and their inner margin.
pub(crate) const COLUMN: f32 = 300.0;
pub(crate) const PADDING: f32 = 14.0;
/// The height of a dial's name and reading.
pub(crate) const DIAL_LABELS: f32 = 42.0;
/// In the order of their keys.
pub const TECHNIQUES: [Technique; 5] =
    [Technique::Hand, Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Nagashi];

/// The top of the side panels. On a tall screen the lanterns fill the width at the top, so the panels move down
/// beside the bare pole.
fn panels_top(screen: Rect) -> f32 {
    let is_tall = screen.height() > 0.8 * screen.width();
    screen.top() + if is_tall { 0.4 * screen.height() } else { MARGIN }
}

/// How far from the middle of the screen a message beside the bare pole begins.
pub(crate) fn beside_the_pole(screen: Rect) -> f32 {
    (0.125 * screen.width()).min(190.0)
}

/// The rectangle of the audience inset, in points.
pub(crate) fn inset(screen: Rect) -> Rect {
    // It leaves room for the dials below it.
    let height = (screen.bottom() - panels_top(screen) - 362.0).min(276.0);
    let corner = pos2(screen.right() - MARGIN, panels_top(screen));
    Align2::RIGHT_TOP.anchor_size(corner, vec2(2.0 / 3.0, 1.0) * height)
}

pub fn show(canvas: &mut Canvas, state: &UiState) {
    let (whole, snapshot) = (canvas.screen(), state.snapshot);
    let corner = pos2(canvas.area().left(), panels_top(whole)) - vec2(8.0, 8.0);
    let bearer = snapshot.bearer.as_ref().filter(|_| state.outcome.is_none());
    let banner = bearer.and_then(|_| game_view::banner(canvas, state, corner + vec2(COLUMN / 2.0, 0.0)));
    let bottom = banner.unwrap_or_else(|| clock(canvas, state, corner));
    if state.outcome.is_none() {
        gauges::in_corners(canvas, state.dials(), snapshot, state.scenario.rig.preset.bearer_scale());
    }
    if let Some(bearer) = bearer {
        // The dials need the space, and a player who has enabled them needs no hints.
        if !state.dials().any() {
            hints::show(canvas, state, bearer, pos2(corner.x, bottom + 8.0), banner.is_some());
        }
        let clear = if bearer.cue.is_some() { gauges::CUE_REACH } else { 0.0 };
        // On a tall screen a leaning pole reaches further to the side, so the warnings go lower.
        let down = if whole.height() > whole.width() { 0.1 } else { -0.04 };
        let beside = whole.center() + vec2(beside_the_pole(whole).max(clear), down * whole.height());
        warnings::show(canvas, state, bearer, beside, banner.is_none());
        if state.view.is_under_the_pole() {
            gauges::centre_cue(canvas, whole.center(), snapshot);
        }
    }
    if let Some(inset) = state.inset(whole) {
        frame(canvas, inset, Text::Audience);
    }
}

/// Draws a backing for text in the top left corner.
pub(crate) fn corner_plate(canvas: &Canvas, size: egui::Vec2) {
    canvas.plate(
        Rect::from_min_size(canvas.area().left_top(), size)
            .expand(14.0)
            .with_max_y(canvas.area().top() + size.y + 8.0),
    );
}

/// A border and a name for a picture that the renderer has drawn.
pub fn frame(canvas: &Canvas, rect: Rect, name: Text) {
    canvas.painter().rect_stroke(rect, 2.0, Stroke::new(1.5, HAIRLINE), StrokeKind::Outside);
    canvas.label(rect.center_bottom() + vec2(0.0, 10.0), Align2::CENTER_TOP, name, CAPTION);
}

/// Draws the clock and returns its lower edge. If any dial is on, the pole's size and candles go under it.
fn clock(canvas: &Canvas, state: &UiState, corner: Pos2) -> f32 {
    let (time, has_details) = (text::clock(state.held_seconds), state.dials().any());
    // Measure with zeros, the widest digit, so that the backing keeps its width as the time changes.
    let width = canvas.width_of(time.replace(|letter: char| letter.is_ascii_digit(), "0"), HEADING);
    let size = if has_details { vec2(224.0, 102.0) } else { vec2(width + 2.0 * PADDING, 48.0) };
    canvas.plate(Rect::from_min_size(corner, size));
    canvas.text(corner + vec2(PADDING, 24.0), Align2::LEFT_CENTER, &time, HEADING);
    if has_details {
        pole_and_candles(canvas, state.scenario, state.snapshot, corner + vec2(PADDING, 50.0));
    }
    corner.y + size.y
}

pub(crate) fn pole_and_candles(canvas: &Canvas, scenario: &Scenario, snapshot: &Snapshot, corner: Pos2) {
    let size = text::pole(&scenario.rig);
    let pole = match snapshot.extensions {
        0 => size.into(),
        count => Text::WithExtensions.with("size", size).with("count", count),
    };
    canvas.text(corner, Align2::LEFT_TOP, &pole, BODY.coloured(AMBER));
    let lit = snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count();
    let candles = Text::Lit.with("lit", lit).with("all", snapshot.lanterns.len());
    canvas.text(corner + vec2(0.0, 24.0), Align2::LEFT_TOP, &candles, CAPTION);
}

/// The countdown before a run starts or resumes with the pole already moving.
pub(crate) fn countdown(canvas: &Canvas, state: &UiState, seconds: f64) {
    let size = vec2(190.0, 110.0);
    let is_central = state.in_headset || state.menu.is_some();
    let aside = if is_central { 0.0 } else { beside_the_pole(canvas.screen()) + size.x / 2.0 };
    let panel = Rect::from_center_size(canvas.screen().center() + vec2(aside, 172.0), size);
    canvas.painter().rect_filled(panel, 10.0, NIGHT);
    canvas.panel(panel);
    let line = |down: f32, words: &dyn Localise, style| {
        canvas.text(panel.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, words, style)
    };
    line(26.0, &Text::TakeHold, BODY);
    line(70.0, &seconds.ceil().to_string(), HEADING.sized(48.0).coloured(AMBER));
}
