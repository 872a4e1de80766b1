//! The box in which a line of text is typed.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Rect, Stroke, vec2};

use super::Request;
use super::canvas::Canvas;
use super::game_view::card;
use super::options::Setting;
use super::theme::{AMBER, CAPTION, HEADING, ITEM, NIGHT};
use crate::i18n::Text;
use crate::input::Nav;

const WIDTH: f32 = 720.0;

/// What the text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Setting(Setting),
    /// Of this entry of the list of replays.
    ReplayName(usize),
    ScenarioName,
}

pub struct Typing {
    pub field: Field,
    pub text: String,
    /// What an input method is still converting. It follows the text.
    pub composing: String,
    /// In characters.
    pub longest: usize,
}

pub(super) fn show(canvas: &mut Canvas, name: Text, typing: &Typing) {
    let style = ITEM.sized(22.0);
    let plain = TextFormat::simple(style.font(), style.colour);
    let mut job = LayoutJob::single_section(typing.text.clone(), plain.clone());
    job.append(&typing.composing, 0.0, TextFormat { underline: Stroke::new(1.5, AMBER), ..plain.clone() });
    job.append("|", 0.0, TextFormat { color: AMBER, ..plain });
    job.wrap.max_width = WIDTH - 80.0;
    let galley = canvas.painter().layout_job(job);

    let panel = Rect::from_center_size(canvas.screen().center(), vec2(WIDTH, galley.size().y + 170.0));
    card(canvas, panel);
    let inner = panel.shrink(26.0);
    canvas.text(inner.left_top(), Align2::LEFT_TOP, name, HEADING.sized(22.0));
    let count = format!("{} / {}", typing.text.chars().count(), typing.longest);
    canvas.text(inner.right_top() + vec2(0.0, 8.0), Align2::RIGHT_TOP, count, CAPTION);
    let line =
        Rect::from_min_size(inner.left_top() + vec2(0.0, 42.0), vec2(inner.width(), galley.size().y + 24.0));
    canvas.painter().rect_filled(line, 6.0, NIGHT);
    canvas.painter().hline(line.x_range(), line.bottom(), Stroke::new(2.0, AMBER));
    canvas.painter().galley(line.left_top() + vec2(14.0, 12.0), galley, style.colour);
    canvas.text(inner.right_bottom(), Align2::RIGHT_BOTTOM, Text::UseTheKeyboard, CAPTION);
    let prompts = [(Request::Nav(Nav::Accept), Text::Done), (Request::Nav(Nav::Back), Text::Cancel)];
    canvas.prompt_row(inner.left_bottom(), Align2::LEFT_BOTTOM, &prompts);
}
