//! The headset's panel during a run. It hangs low, to keep the middle of the view clear.
//!
//! By default it shows only the banner or some advice, and any warning. On request it adds two dials, the clock
//! and a button for every action, so that a controller with one trigger is enough. The lean cue is drawn in the
//! world, not on the panel.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::canvas::Canvas;
use super::gauges::{self, Dial, Labels};
use super::prompts::Glyph;
use super::text;
use super::theme::{AMBER, BODY, GLASS, HAIRLINE, HEADING, ITEM, NIGHT, PAPER};
use super::{Request, UiState, game_view, warnings};
use crate::i18n::{Localise, Text};
use crate::input::{Action, Nav};
use crate::sim::Control;
use crate::sim::technique::Technique;

/// About 7° × 2.5°, which a ray from an unsteady hand can hit.
const BUTTON: egui::Vec2 = vec2(132.0, 44.0);
const GAP: f32 = 8.0;
/// From the middle of the panel down to the top of the banner, and to the middle of the first row of buttons.
const BANNER_DROP: f32 = 20.0;
const BUTTONS_DROP: f32 = 270.0;
/// From the top of the banner. There is room for two warnings between it and the lean dial.
const WARNINGS_CORNER: egui::Vec2 = vec2(-100.0, -84.0);
/// Seconds into a run for which each piece of advice stays.
const ADVICE: f64 = 7.0;

pub fn show(canvas: &mut Canvas, state: &UiState) {
    let centre = canvas.screen().center();
    if state.outcome.is_none() {
        let top = centre + vec2(0.0, BANNER_DROP);
        let has_banner = state.awaited.is_none() && game_view::banner(canvas, state, top).is_some();
        if let Some(words) = state.awaited.or_else(|| first_advice(state).filter(|_| !has_banner)) {
            advice(canvas, top, words);
        }
        if let Some(bearer) =
            state.snapshot.bearer.as_ref().filter(|_| state.scenario.control != Control::Auto)
        {
            warnings::show(canvas, state, bearer, top + WARNINGS_CORNER, !has_banner);
        }
    }
    // A lesson may ask the player to read the dials.
    if state.shows_headset_buttons || state.game.progress.is_some() && state.dials().place {
        dials(canvas, state);
    }
    if state.shows_headset_buttons {
        buttons(canvas, state, centre + vec2(0.0, BUTTONS_DROP));
    }
}

/// How to steer, and then how to get the buttons.
fn first_advice(state: &UiState) -> Option<Text> {
    let steering = match state.scenario.control {
        Control::Guided if state.settings.vr.tilt => Text::TiltAdvice,
        control => text::steering(control),
    };
    let advice = [steering, Text::ButtonsAdvice];
    let skipped = usize::from(!state.view.first_person);
    advice
        .get((state.snapshot.time / ADVICE) as usize + skipped)
        .copied()
        .filter(|_| !state.shows_headset_buttons)
}

/// Draws a dial on each side of the banner.
fn dials(canvas: &Canvas, state: &UiState) {
    let centre = canvas.screen().center() + vec2(0.0, BANNER_DROP + 110.0);
    let dial = |x| Dial { centre: centre + vec2(x, 0.0), radius: 48.0, labels: Labels::Below };
    gauges::wind(canvas, dial(440.0), state.snapshot);
    if let Some(bearer) = &state.snapshot.bearer {
        gauges::place(canvas, dial(-440.0), bearer);
    }
    let clock = text::clock(state.held_seconds);
    canvas.label(centre + vec2(440.0, -76.0), Align2::CENTER_CENTER, clock, HEADING.sized(22.0));
}

/// Two lines at most, below `top`.
fn advice(canvas: &Canvas, top: Pos2, words: Text) {
    let panel = Align2::CENTER_TOP.anchor_size(top, vec2(720.0, 84.0));
    canvas.panel(panel);
    canvas.paragraph(panel.min + vec2(22.0, 15.0), panel.width() - 44.0, words, BODY.sized(18.0));
}

fn buttons(canvas: &mut Canvas, state: &UiState, top: Pos2) {
    if let (None, Some(bearer)) = (state.outcome, &state.snapshot.bearer) {
        let techniques =
            Technique::ALL.map(|technique| (Action::Technique(technique), text::technique(technique)));
        let others = [(Action::AddExtension, Text::AddExtension), (Action::NextProp, Text::NextProp)];
        let hand_over = (!state.snapshot.team.is_empty()).then_some((Action::HandOver, Text::HandOver));
        let moves: Vec<_> = techniques.into_iter().chain(others).chain(hand_over).collect();
        row(canvas, top, &moves, Some(Action::Technique(bearer.technique)));
    }
    let general = [
        (Action::Pause, Text::Pause),
        (Action::Retry, Text::Retry),
        (Action::NextCamera, Text::Camera),
        (Action::ToggleLab, Text::Lab),
        (Action::Recentre, Text::Recentre),
    ];
    row(canvas, top + vec2(0.0, BUTTON.y + GAP), &general, None);
}

fn row(canvas: &mut Canvas, centre: Pos2, buttons: &[(Action, Text)], chosen: Option<Action>) {
    for (index, &(action, name)) in buttons.iter().enumerate() {
        let along = index as f32 - (buttons.len() - 1) as f32 / 2.0;
        let rect = Rect::from_center_size(centre + vec2(along * (BUTTON.x + GAP), 0.0), BUTTON);
        let response = canvas.hit_area(rect.expand(GAP / 2.0), action);
        if response.clicked() {
            canvas.requests.push(Request::Act(action));
        }
        let (fill, ink) = if chosen == Some(action) { (AMBER, NIGHT) } else { (GLASS, PAPER) };
        let edge = if response.hovered() { Stroke::new(3.0, AMBER) } else { Stroke::new(1.0, HAIRLINE) };
        canvas.painter().rect(rect, 10.0, fill, edge, StrokeKind::Inside);
        canvas.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            name.localise(canvas.language),
            ITEM.font(),
            ink,
        );
    }
}

/// The dark backing behind a column of text. On a screen it is opaque up to `solid` and fades out by `gone`. In
/// a headset it is a card, because a gradient would reveal the panel's edge.
pub(crate) fn backing(canvas: &Canvas, state: &UiState, [solid, gone]: [f32; 2], opacity: f32) {
    if !state.in_headset {
        return canvas.shade_left(solid, gone, opacity);
    }
    let card = canvas.screen().with_max_x(0.75 * gone).shrink(4.0);
    canvas.painter().rect(
        card,
        22.0,
        NIGHT.gamma_multiply(0.96),
        Stroke::new(1.0, HAIRLINE),
        StrokeKind::Inside,
    );
}

/// The controllers' buttons, for the help page.
pub(crate) fn help(canvas: &Canvas) -> Vec<(Option<Glyph>, Text)> {
    let cap = |name: Text| Some(Glyph::Cap(name.into()));
    let action = |action, name| (canvas.glyph_for(Request::Act(action)), name);
    vec![
        (Some(canvas.steering_glyph()), Text::Lean),
        (cap(Text::Tilt), Text::Lean),
        action(Action::StepTechnique(1), Text::NextTechnique),
        action(Action::StepTechnique(-1), Text::LastTechnique),
        (cap(Text::Trigger), Text::ButtonsOrChoose),
        (canvas.glyph_for(Request::Nav(Nav::Back)), Text::Back),
        (cap(Text::OtherStick), Text::SnapTurn),
        action(Action::AddExtension, Text::AddExtension),
        action(Action::HandOver, Text::HandOver),
        action(Action::Recentre, Text::Recentre),
        action(Action::Pause, Text::Pause),
    ]
}

/// Draws the point where the controller's ray meets the panel, on top of everything else.
pub fn pointer(canvas: &Canvas) {
    if let Some(at) = canvas.ui.input(|input| input.pointer.hover_pos()) {
        canvas.painter().circle(at, 6.0, PAPER, Stroke::new(2.0, NIGHT));
    }
}
