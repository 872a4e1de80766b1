//! Subtitles for the crowd's call.

use egui::{Align2, Pos2, vec2};

use super::canvas::Canvas;
use super::theme::{GLASS, HEADING, PAPER};
use super::{UiState, hud};
use crate::audio::call;
use crate::i18n::Text;

/// The subtitle's height above the bottom margin when the viewer's timeline or the headset's buttons are shown.
const OVER_TIMELINE: f32 = 132.0;
const OVER_BUTTONS: f32 = 90.0;
/// Between the two words.
const GAP: f32 = 8.0;

/// The subtitle is hidden whenever something else needs the bottom of the screen.
pub(super) fn show(canvas: &Canvas, state: &UiState) {
    let is_elsewhere = state.menu.is_some() || state.lab.is_some() || state.game.viewfinder.is_some();
    let is_waiting = state.awaited.is_some() || state.countdown > 0.0;
    if is_elsewhere || is_waiting || state.outcome.is_some() || state.toast.is_some() {
        return;
    }
    let (time, raised) = (state.snapshot.time, if state.viewer.is_some() { OVER_TIMELINE } else { 0.0 });
    if state.in_headset {
        write(canvas, time, Align2::CENTER_BOTTOM, canvas.area().center_bottom() - vec2(0.0, OVER_BUTTONS));
    } else {
        write_beside_the_pole(canvas, time, raised);
    }
}

/// Draws the subtitle `raised` points above the bottom margin, clear of the bearer and the dials.
pub(crate) fn write_beside_the_pole(canvas: &Canvas, seconds: f64, raised: f32) {
    let aside = hud::beside_the_pole(canvas.screen());
    write(canvas, seconds, Align2::RIGHT_BOTTOM, canvas.area().center_bottom() - vec2(aside, raised));
}

/// Each word brightens as it is called. `seconds` is the run's time.
fn write(canvas: &Canvas, seconds: f64, align: Align2, at: Pos2) {
    let Some([first, second]) = call::words_at(seconds) else { return };
    let style = |opacity: f32| HEADING.sized(15.0).coloured(PAPER.gamma_multiply(opacity));
    let width = canvas.width_of(Text::Call, style(1.0)) + GAP + canvas.width_of(Text::CallAgain, style(1.0));
    let line = align.anchor_size(at, vec2(width, 26.0));
    // A backing keeps the text legible over lanterns.
    canvas.painter().rect_filled(line.expand2(vec2(12.0, 0.0)), 13.0, GLASS.gamma_multiply(0.8 * first));
    canvas.text(line.left_center(), Align2::LEFT_CENTER, Text::Call, style(first));
    canvas.text(line.right_center(), Align2::RIGHT_CENTER, Text::CallAgain, style(second.max(0.25 * first)));
}
