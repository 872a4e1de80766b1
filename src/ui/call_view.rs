//! The crowd's call in words, as a subtitle, for those who cannot hear it or cannot make it out.

use egui::{Align2, Pos2, vec2};

use super::canvas::Canvas;
use super::theme::{GLASS, HEADING, PAPER};
use super::{UiState, hud};
use crate::audio::call;
use crate::i18n::Text;

/// From the foot of the screen's area to the words, over the viewer's timeline and a headset's buttons.
const OVER_TIMELINE: f32 = 132.0;
const OVER_BUTTONS: f32 = 90.0;
/// Between the two words.
const GAP: f32 = 8.0;

/// It gives way to anything else that wants the foot of the screen.
pub(super) fn show(canvas: &Canvas, screen: &UiState) {
    let is_elsewhere = screen.menu.is_some() || screen.lab.is_some() || screen.game.viewfinder.is_some();
    let is_waiting = screen.awaited.is_some() || screen.count_in > 0.0;
    if is_elsewhere || is_waiting || screen.outcome.is_some() || screen.toast.is_some() {
        return;
    }
    let (time, raised) = (screen.snapshot.time, if screen.viewer.is_some() { OVER_TIMELINE } else { 0.0 });
    if screen.in_headset {
        write(canvas, time, Align2::CENTER_BOTTOM, canvas.area().center_bottom() - vec2(0.0, OVER_BUTTONS));
    } else {
        write_beside_the_pole(canvas, time, raised);
    }
}

/// `raised` points above the foot of the screen's area, where it hides neither the bearer nor a dial.
pub fn write_beside_the_pole(canvas: &Canvas, seconds: f64, raised: f32) {
    let aside = hud::beside_the_pole(canvas.screen());
    write(canvas, seconds, Align2::RIGHT_BOTTOM, canvas.area().center_bottom() - vec2(aside, raised));
}

/// Each word brightens as it is called, at this time of the run.
fn write(canvas: &Canvas, seconds: f64, align: Align2, at: Pos2) {
    let Some([first, second]) = call::words_at(seconds) else { return };
    let style = |opacity: f32| HEADING.sized(15.0).coloured(PAPER.gamma_multiply(opacity));
    let width = canvas.width_of(Text::Call, style(1.0)) + GAP + canvas.width_of(Text::CallAgain, style(1.0));
    let line = align.anchor_size(at, vec2(width, 26.0));
    // Lanterns may lie behind it.
    canvas.painter().rect_filled(line.expand2(vec2(12.0, 0.0)), 13.0, GLASS.gamma_multiply(0.8 * first));
    canvas.text(line.left_center(), Align2::LEFT_CENTER, Text::Call, style(first));
    canvas.text(line.right_center(), Align2::RIGHT_CENTER, Text::CallAgain, style(second.max(0.25 * first)));
}
