//! The crowd's call in words, as a subtitle, for those who cannot hear it or cannot make it out.

use egui::{Align2, vec2};

use super::sheet::Sheet;
use super::text::Text;
use super::theme::{AMBER, HEADING};
use crate::sound::call;

/// From the foot of the screen's area to the words, which clears the prompts and the timeline.
const RAISED: f32 = 132.0;
/// Half the space between the two words.
const GAP: f32 = 4.0;

/// Each word appears as it is called, at this time of the run.
pub fn show(sheet: &Sheet, seconds: f64) {
    let Some([first, second]) = call::words_at(seconds) else { return };
    let middle = sheet.area().center_bottom() - vec2(0.0, RAISED);
    let style = |opacity: f32| HEADING.sized(22.0).coloured(AMBER.gamma_multiply(opacity));
    sheet.text(middle - vec2(GAP, 0.0), Align2::RIGHT_BOTTOM, Text::Call, style(first));
    sheet.text(middle + vec2(GAP, 0.0), Align2::LEFT_BOTTOM, Text::CallAgain, style(second));
}
