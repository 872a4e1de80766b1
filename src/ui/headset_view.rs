//! What a headset's panel shows in place of the HUD. The middle of the panel is at eye level.
//!
//! Looking straight up tires the neck, so the lean dial hangs dead ahead, and a run can be held by it alone.
//! Every action has a button below it, which is all that a controller with one trigger needs.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::gauges::{self, Dial, Labels};
use super::prompts::Glyph;
use super::sheet::Sheet;
use super::text::{self, Say, Text};
use super::theme::{AMBER, BODY, GLASS, HAIRLINE, HEADING, ITEM, NIGHT, PAPER};
use super::{Request, Screen, modes};
use crate::input::{Action, Nav};
use crate::sim::Control;
use crate::sim::technique::Technique;

/// A target for a ray from an unsteady hand: about 7° × 2.5°.
const BUTTON: egui::Vec2 = vec2(132.0, 44.0);
const GAP: f32 = 8.0;
/// The buttons are this faint until the pointer comes near them.
const RESTING_OPACITY: f32 = 0.5;
/// Seconds into a run for which the advice stays.
const ADVICE: f64 = 8.0;

pub fn show(sheet: &mut Sheet, screen: &Screen) {
    let centre = sheet.screen().center();
    if screen.awaited == Some(Text::Arriving) {
        return advice(sheet, centre + vec2(0.0, 270.0), Text::Arriving);
    }
    if screen.outcome.is_none() {
        dials(sheet, screen);
        let has_banner =
            screen.awaited.is_none() && modes::banner(sheet, screen, centre - vec2(0.0, 290.0)).is_some();
        let is_new = screen.snapshot.time < ADVICE && screen.view.first_person && !has_banner;
        if let Some(words) = screen.awaited.or(is_new.then(|| first_advice(screen))) {
            advice(sheet, centre - vec2(0.0, 130.0), words);
        }
    }
    buttons(sheet, screen, centre + vec2(0.0, 270.0));
}

fn first_advice(screen: &Screen) -> Text {
    match screen.scenario.control {
        Control::Guided if screen.settings.vr.tilt => Text::TiltAdvice,
        control => text::control(control).about,
    }
}

/// From the street the bearer is dead ahead, and they make way for him.
fn dials(sheet: &Sheet, screen: &Screen) {
    let centre =
        sheet.screen().center() + if screen.view.first_person { vec2(0.0, 30.0) } else { vec2(-380.0, 70.0) };
    let dial = |offset, radius| Dial { centre: centre + offset, radius, labels: Labels::Below };
    gauges::lean(sheet, dial(vec2(0.0, 0.0), 84.0), screen.snapshot);
    gauges::wind(sheet, dial(vec2(152.0, 36.0), 48.0), screen.snapshot);
    if let Some(bearer) = &screen.snapshot.bearer {
        gauges::place(sheet, dial(vec2(-152.0, 36.0), 48.0), bearer);
    }
    let clock = text::clock(screen.held_seconds);
    sheet.label(centre + vec2(0.0, 154.0), Align2::CENTER_CENTER, clock, HEADING.sized(22.0));
}

/// Two lines at most, above `bottom`.
fn advice(sheet: &Sheet, bottom: Pos2, words: Text) {
    let panel = Align2::CENTER_BOTTOM.anchor_size(bottom, vec2(760.0, 84.0));
    sheet.panel(panel);
    sheet.paragraph(panel.min + vec2(22.0, 15.0), panel.width() - 44.0, words, BODY.sized(18.0));
}

fn buttons(sheet: &mut Sheet, screen: &Screen, top: Pos2) {
    let pointer = sheet.ui.input(|input| input.pointer.hover_pos());
    let is_near = pointer.is_some_and(|at| at.y > top.y - 2.0 * BUTTON.y);
    sheet.ui.set_opacity(if is_near { 1.0 } else { RESTING_OPACITY });
    if let (None, Some(bearer)) = (screen.outcome, &screen.snapshot.bearer) {
        let techniques =
            Technique::ALL.map(|technique| (Action::Technique(technique), text::technique(technique)));
        let moves: Vec<_> =
            techniques.into_iter().chain([(Action::AddExtension, Text::AddExtension)]).collect();
        row(sheet, top, &moves, Some(Action::Technique(bearer.technique)));
    }
    let general = [
        (Action::Pause, Text::Pause),
        (Action::Retry, Text::Retry),
        (Action::NextCamera, Text::Camera),
        (Action::ToggleLab, Text::Lab),
        (Action::Recentre, Text::Recentre),
    ];
    row(sheet, top + vec2(0.0, BUTTON.y + GAP), &general, None);
    sheet.ui.set_opacity(1.0);
}

fn row(sheet: &mut Sheet, centre: Pos2, buttons: &[(Action, Text)], chosen: Option<Action>) {
    for (index, &(action, name)) in buttons.iter().enumerate() {
        let along = index as f32 - (buttons.len() - 1) as f32 / 2.0;
        let rect = Rect::from_center_size(centre + vec2(along * (BUTTON.x + GAP), 0.0), BUTTON);
        let spot = sheet.hot_spot(rect.expand(GAP / 2.0), action);
        if spot.clicked() {
            sheet.requests.push(Request::Act(action));
        }
        let (fill, ink) = if chosen == Some(action) { (AMBER, NIGHT) } else { (GLASS, PAPER) };
        let edge = if spot.hovered() { Stroke::new(3.0, AMBER) } else { Stroke::new(1.0, HAIRLINE) };
        sheet.painter().rect(rect, 10.0, fill, edge, StrokeKind::Inside);
        sheet.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            name.say(sheet.language),
            ITEM.font(),
            ink,
        );
    }
}

/// The dark behind a column of words, which is `solid` wide and on a screen fades away by `gone`. A shade
/// that ran off a panel's edge would show the edge, so there it is a card.
pub fn backing(sheet: &Sheet, screen: &Screen, [solid, gone]: [f32; 2], opacity: f32) {
    if !screen.in_headset {
        return sheet.shade_left(solid, gone, opacity);
    }
    let card = sheet.screen().with_max_x(0.75 * gone).shrink(4.0);
    sheet.painter().rect(
        card,
        22.0,
        NIGHT.gamma_multiply(0.96),
        Stroke::new(1.0, HAIRLINE),
        StrokeKind::Inside,
    );
}

/// The controllers' buttons, for the help page.
pub fn help(sheet: &Sheet) -> Vec<(Option<Glyph>, Text)> {
    let cap = |name: Text| Some(Glyph::Cap(name.into()));
    let action = |action, name| (sheet.glyph_for(Request::Act(action)), name);
    vec![
        (Some(sheet.steering_glyph()), Text::Lean),
        (cap(Text::Tilt), Text::Lean),
        action(Action::StepTechnique(1), Text::NextTechnique),
        action(Action::StepTechnique(-1), Text::LastTechnique),
        (cap(Text::Trigger), Text::Choose),
        (sheet.glyph_for(Request::Nav(Nav::Back)), Text::Back),
        (cap(Text::OtherStick), Text::SnapTurn),
        action(Action::AddExtension, Text::AddExtension),
        action(Action::Recentre, Text::Recentre),
        action(Action::Pause, Text::Pause),
    ]
}

/// Where the ray meets the panel, over everything else.
pub fn pointer(sheet: &Sheet) {
    if let Some(at) = sheet.ui.input(|input| input.pointer.hover_pos()) {
        sheet.painter().circle(at, 6.0, PAPER, Stroke::new(2.0, NIGHT));
    }
}
