//! The crowd's call in words, as a subtitle, for those who cannot hear it or cannot make it out.

use egui::{Align2, vec2};

use super::Screen;
use super::sheet::Sheet;
use super::text::Text;
use super::theme::{GLASS, HEADING, PAPER};
use crate::sound::call;

/// From the foot of the screen's area to the words, over a row of prompts, the viewer's timeline and a
/// headset's buttons.
pub const OVER_PROMPTS: f32 = 44.0;
const OVER_TIMELINE: f32 = 132.0;
const OVER_BUTTONS: f32 = 90.0;
/// Between the two words.
const GAP: f32 = 8.0;

/// It gives way to anything else that wants the foot of the screen.
pub(super) fn show(sheet: &Sheet, screen: &Screen) {
    let is_elsewhere = screen.menu.is_some() || screen.lab.is_some() || screen.game.viewfinder.is_some();
    let is_waiting = screen.awaited.is_some() || screen.count_in > 0.0;
    if is_elsewhere || is_waiting || screen.outcome.is_some() || screen.toast.is_some() {
        return;
    }
    let raised = match screen.viewer {
        Some(_) => OVER_TIMELINE,
        None if screen.in_headset => OVER_BUTTONS,
        None => OVER_PROMPTS,
    };
    write(sheet, screen.snapshot.time, raised);
}

/// Each word brightens as it is called, at this time of the run.
pub fn write(sheet: &Sheet, seconds: f64, raised: f32) {
    let Some([first, second]) = call::words_at(seconds) else { return };
    let style = |opacity: f32| HEADING.sized(20.0).coloured(PAPER.gamma_multiply(opacity));
    let width = sheet.width_of(Text::Call, style(1.0)) + GAP + sheet.width_of(Text::CallAgain, style(1.0));
    let line = Align2::CENTER_BOTTOM
        .anchor_size(sheet.area().center_bottom() - vec2(0.0, raised), vec2(width, 32.0));
    // Lanterns may lie behind it.
    sheet.painter().rect_filled(line.expand2(vec2(16.0, 0.0)), 16.0, GLASS.gamma_multiply(0.8 * first));
    sheet.text(line.left_center(), Align2::LEFT_CENTER, Text::Call, style(first));
    sheet.text(line.right_center(), Align2::RIGHT_CENTER, Text::CallAgain, style(second.max(0.25 * first)));
}
