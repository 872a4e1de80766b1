//! A toast: a message shown over any screen for a few seconds.

use egui::{Align2, Stroke, vec2};

use super::UiState;
use super::canvas::Canvas;
use super::theme::{AMBER, BODY, NIGHT, VERMILION};

const WIDTH: f32 = 560.0;
const PADDING: f32 = 16.0;
/// Seconds to notice a message, and to read each of its characters.
const READING_TIME: (f64, f64) = (3.0, 0.05);
const FADE: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Toast {
    pub words: String,
    /// Whether something has gone wrong.
    pub is_warning: bool,
    pub seconds_left: f64,
}

impl Toast {
    /// `words` may contain untrusted text, such as a file's name or a damaged file's contents.
    pub fn new(words: &str, is_warning: bool) -> Self {
        let words = super::text::printable(words, 400);
        let seconds_left = READING_TIME.0 + READING_TIME.1 * words.chars().count() as f64;
        Self { words, is_warning, seconds_left }
    }
}

/// Low on the screen, clear of the lanterns: beside a menu's column, or else above the timeline or the prompts.
pub(super) fn show(canvas: &mut Canvas, state: &UiState, toast: &Toast) {
    let galley = canvas.lay_out(WIDTH - 2.0 * PADDING, &toast.words, BODY);
    let size = galley.size() + vec2(2.0 * PADDING + 4.0, 1.4 * PADDING);
    let panel = if state.menu.is_some() {
        Align2::RIGHT_BOTTOM.anchor_size(canvas.area().right_bottom() - vec2(0.0, 24.0), size)
    } else {
        let lift = if state.viewer.is_some() { 142.0 } else { 40.0 };
        Align2::CENTER_BOTTOM.anchor_size(canvas.area().center_bottom() - vec2(0.0, lift), size)
    };
    canvas.ui.set_opacity((toast.seconds_left / FADE).min(1.0) as f32);
    canvas.painter().rect_filled(panel, 10.0, NIGHT.gamma_multiply(0.6));
    canvas.panel(panel);
    let accent = Stroke::new(3.0, if toast.is_warning { VERMILION } else { AMBER });
    canvas.painter().vline(panel.left() + 9.0, panel.y_range().shrink(11.0), accent);
    canvas.painter().galley(panel.left_top() + vec2(PADDING + 6.0, 0.9 * PADDING), galley, BODY.colour);
    canvas.ui.set_opacity(1.0);
}
