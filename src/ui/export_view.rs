//! The progress of an export, shown on every screen.

use egui::{Align2, vec2};

use super::canvas::Canvas;
use super::text;
use super::theme::{AMBER, CAPTION, MUTED, PAPER};
use super::{UiState, lab_view};
use crate::i18n::Text;
use crate::viewer::export::ExportProgress;

pub fn show(canvas: &Canvas, state: &UiState, export: &ExportProgress) {
    let corner_is_free = state.menu.is_some() || state.viewer.is_some_and(|viewer| !viewer.is_in_lab());
    // If the corner is taken, move left of the plots or the inset, and below the advice.
    let shift = if corner_is_free { vec2(0.0, 0.0) } else { vec2(-lab_view::PLOTS - 14.0, 52.0) };
    let panel = Align2::RIGHT_TOP.anchor_size(canvas.area().right_top() + shift, vec2(270.0, 56.0));
    canvas.panel(panel);
    let inner = panel.shrink2(vec2(16.0, 13.0));
    let percent = Text::Percent.number((100.0 * export.share_done()).floor(), 0);
    let doing = Text::Exporting.with("percent", percent);
    canvas.text(inner.left_top(), Align2::LEFT_TOP, &doing, CAPTION.coloured(PAPER));
    if let Some(seconds) = export.seconds_left() {
        let left = Text::TimeLeft.with("time", text::rough_clock(seconds));
        canvas.text(inner.right_top(), Align2::RIGHT_TOP, &left, CAPTION);
    }
    let track = inner.with_min_y(inner.bottom() - 5.0);
    canvas.painter().rect_filled(track, 2.5, MUTED.gamma_multiply(0.3));
    let done = track.with_max_x(track.left() + track.width() * export.share_done() as f32);
    canvas.painter().rect_filled(done, 2.5, AMBER);
}
