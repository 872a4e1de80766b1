//! The card that says how and why a run ended, shown once the fall has played out.

use egui::{Align2, vec2};

use super::card;
use crate::i18n::Text;
use crate::input::{Action, Nav};
use crate::sim::Outcome;
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, HEADING};
use crate::ui::{Request, UiState};

const WIDTH: f32 = 620.0;

pub fn show(canvas: &mut Canvas, state: &UiState, outcome: Outcome) {
    let why = match outcome {
        Outcome::Diverged => Some(Text::AboutDiverged.into()),
        _ => state.game.fall.map(text::fall),
    };
    let why = why.map(|why| canvas.lay_out(WIDTH - 48.0, why, BODY.sized(16.0)));
    let heading = state.game.fall.map_or(text::outcome(outcome), |fall| text::ending(fall.end));
    let room = why.as_ref().map_or(0.0, |why| why.size().y + 10.0);
    let panel = Align2::CENTER_TOP.anchor_size(canvas.area().center_top(), vec2(WIDTH, 140.0 + room));
    card(canvas, panel);
    let line_at = |down: f32| panel.center_top() + vec2(0.0, down);
    canvas.text(line_at(36.0), Align2::CENTER_CENTER, heading, HEADING);
    let held = Text::Held.with("time", text::clock(state.held_seconds));
    canvas.text(line_at(70.0), Align2::CENTER_CENTER, held, BODY.coloured(AMBER));
    if let Some(why) = why {
        canvas.painter().galley(line_at(94.0) - vec2(why.size().x / 2.0, 0.0), why, BODY.colour);
    }
    let first = if state.game.judge.is_some() { Text::ScoreSheet } else { Text::FiveSecondsBefore };
    let prompts = [
        (Request::Nav(Nav::Accept), first),
        (Request::Act(Action::Retry), Text::FromTheStart),
        (Request::Act(Action::Watch), Text::Watch),
    ];
    // A challenge only starts again.
    let prompts = &prompts[usize::from(state.game.challenge.is_some())..];
    canvas.prompt_row(line_at(110.0 + room), Align2::CENTER_CENTER, prompts);
}
