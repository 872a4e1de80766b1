//! Hints for a newcomer during a run: first what the stick does, then the buttons not yet used.

use egui::{Align2, Pos2, Rect, vec2};

use super::canvas::Canvas;
use super::hud::{COLUMN, PADDING, TECHNIQUES};
use super::text;
use super::theme::BODY;
use super::{Request, UiState};
use crate::game::hint::Hint;
use crate::i18n::{Text, Words};
use crate::input::{Action, Device};
use crate::sim::Control;
use crate::snapshot::Bearer;

/// The run time at which all hints disappear, s.
const LAST_SHOWN: f64 = 25.0;
const FADE: f64 = 1.0;
const ROW: f32 = 28.0;

/// Draws down from `corner`. With `has_banner`, moves are left out, because the banner prompts for them.
pub fn show(canvas: &mut Canvas, state: &UiState, bearer: &Bearer, corner: Pos2, has_banner: bool) {
    let is_new = |hint| !state.game.scores.has_learned(hint);
    let advises = !has_banner && is_new(Hint::Steering(state.scenario.control));
    let until = if advises { Hint::STEERING_TIME } else { LAST_SHOWN };
    let opacity = ((until - state.snapshot.time) / FADE).min(1.0) as f32;
    if opacity <= 0.0 {
        return;
    }
    canvas.ui.set_opacity(opacity);
    if advises {
        advice(canvas, state.scenario.control, corner);
    } else if canvas.device != Device::Touch {
        let techniques =
            TECHNIQUES.into_iter().filter(|&technique| technique != bearer.technique).map(|technique| {
                (Hint::Technique(technique), Action::Technique(technique), text::technique_in_full(technique))
            });
        let moves = techniques.chain([(Hint::Extend, Action::AddExtension, Text::AddExtension.into())]);
        let hand_over = (Hint::HandOver, Action::HandOver, Text::HandOver.into());
        let prop = (Hint::Prop, Action::NextProp, Text::NextProp.into());
        let moves = moves.chain((!state.snapshot.team.is_empty()).then_some(hand_over));
        let moves = moves.chain((bearer.blend.hands_free() > 0.5).then_some(prop));
        let lab = (Hint::Lab, Action::ToggleLab, Text::Lab.into());
        let always = [
            (Hint::LookUp, Action::LookUp, Text::LookUp.into()),
            (Hint::Camera, Action::NextCamera, Text::Camera.into()),
            (Hint::Pause, Action::Pause, Text::Pause.into()),
        ];
        let rows =
            moves.chain([lab]).filter(|_| !has_banner).chain(always).filter(|&(hint, ..)| is_new(hint));
        buttons(canvas, corner, &rows.map(|(_, action, name)| (action, name)).collect::<Vec<_>>());
    }
    canvas.ui.set_opacity(1.0);
}

fn advice(canvas: &Canvas, control: Control, corner: Pos2) {
    let words = canvas.lay_out(COLUMN - 2.0 * PADDING, text::steering(control), BODY.sized(14.0));
    let glyph = (control != Control::Auto).then(|| canvas.steering_glyph());
    let above = if glyph.is_some() { ROW + 4.0 } else { 0.0 };
    canvas.plate(Rect::from_min_size(corner, vec2(COLUMN, above + words.size().y + 2.0 * PADDING)));
    let inner = corner + vec2(PADDING, PADDING);
    if let Some(glyph) = glyph {
        canvas.glyph(inner + vec2(canvas.glyph_width(&glyph) / 2.0, 12.0), &glyph);
    }
    canvas.painter().galley(inner + vec2(0.0, above), words, BODY.colour);
}

fn buttons(canvas: &mut Canvas, corner: Pos2, rows: &[(Action, Words)]) {
    let widths = rows.iter().map(|(action, name)| canvas.prompt_width(Request::Act(*action), name));
    let Some(width) = widths.reduce(f32::max) else { return };
    let size = vec2(width + 2.0 * PADDING, ROW * rows.len() as f32 + PADDING);
    canvas.plate(Align2::LEFT_TOP.anchor_size(corner, size));
    for (row, (action, name)) in rows.iter().enumerate() {
        let left = corner + vec2(PADDING, PADDING / 2.0 + ROW * (row as f32 + 0.5));
        canvas.prompt(left, Request::Act(*action), name);
    }
}
