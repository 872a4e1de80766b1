//! The controls of a touch screen: the stick under the left thumb, and the buttons under the right.

use egui::{Align2, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use super::canvas::Canvas;
use super::hud::TECHNIQUES;
use super::theme::{AMBER, BODY, NIGHT, PAPER};
use super::{Request, UiState, text};
use crate::i18n::Text;
use crate::input::{Action, Thumb};

/// About 9 mm high on a phone.
const BUTTON: Vec2 = vec2(116.0, 62.0);
const GAP: f32 = 8.0;

pub(super) fn show(canvas: &mut Canvas, state: &UiState) {
    let is_playing = state.menu.is_none() && state.viewer.is_none();
    if is_playing && state.outcome.is_none() || state.thumb.is_some() {
        stick(canvas, state.thumb);
    }
    if !is_playing || state.lab.is_some() {
        return;
    }
    let top_right = canvas.screen().right_top() + vec2(-GAP, GAP);
    let views =
        [(Action::Pause, Text::Pause), (Action::NextCamera, Text::Camera), (Action::ToggleLab, Text::Lab)];
    // Only free practice has the time for the lab.
    let count = if state.game.judge.is_some() || state.game.progress.is_some() { 2 } else { 3 };
    for (row, (action, name)) in views.into_iter().take(if state.is_over { 0 } else { count }).enumerate() {
        let corner = top_right + vec2(0.0, row as f32 * (BUTTON.y + GAP));
        button(canvas, Align2::RIGHT_TOP.anchor_size(corner, BUTTON), action, name, false);
    }
    let bottom_right = canvas.screen().right_bottom() - Vec2::splat(GAP);
    let cell = |index: usize| {
        let corner =
            bottom_right - vec2((index % 2) as f32, (index / 2) as f32) * (BUTTON + Vec2::splat(GAP));
        Align2::RIGHT_BOTTOM.anchor_size(corner, BUTTON)
    };
    if state.is_over {
        return button(canvas, cell(0), Action::Pause, Text::Pause, false);
    }
    let Some(bearer) = state.snapshot.bearer.as_ref().filter(|_| state.outcome.is_none()) else { return };
    for (index, technique) in TECHNIQUES.into_iter().enumerate() {
        let is_lit = technique == bearer.technique;
        button(canvas, cell(index), Action::Technique(technique), text::technique(technique), is_lit);
    }
    // Each keeps its place while it is absent, so that a thumb can learn it.
    let moves = [
        (true, Action::AddExtension, Text::AddExtension),
        (!state.snapshot.team.is_empty(), Action::HandOver, Text::HandOver),
        (bearer.blend.hands_free() > 0.5, Action::NextProp, Text::NextProp),
    ];
    for (index, (is_offered, action, name)) in (TECHNIQUES.len()..).zip(moves) {
        if is_offered {
            button(canvas, cell(index), action, name, false);
        }
    }
}

/// With no thumb on it, the stick rests in the corner as a hint. It comes to wherever the thumb lands.
fn stick(canvas: &Canvas, thumb: Option<Thumb>) {
    let side = canvas.screen().size().min_elem();
    let radius = Thumb::TRAVEL as f32 * side;
    let (centre, deflection) = match thumb {
        Some(thumb) => (Pos2::from(thumb.origin.as_vec2().to_array()) * side, thumb.deflection.as_vec2()),
        None => (pos2(1.35 * radius, canvas.screen().bottom() - 1.35 * radius), glam::Vec2::ZERO),
    };
    let colour = PAPER.gamma_multiply(if thumb.is_some() { 0.6 } else { 0.3 });
    canvas.painter().circle(centre, radius, NIGHT.gamma_multiply(0.25), Stroke::new(2.0, colour));
    canvas.painter().circle_filled(
        centre + vec2(deflection.x, -deflection.y) * radius,
        0.35 * radius,
        colour,
    );
}

fn button(canvas: &mut Canvas, rect: Rect, action: Action, name: Text, is_lit: bool) {
    let response = canvas.hit_area(rect.expand(GAP / 2.0), ("touch", action));
    if response.clicked() {
        canvas.requests.push(Request::Act(action));
    }
    canvas.panel(rect);
    let colour = if is_lit || response.is_pointer_button_down_on() { AMBER } else { PAPER };
    canvas.text(rect.center(), Align2::CENTER_CENTER, name, BODY.bold().sized(18.0).coloured(colour));
}
