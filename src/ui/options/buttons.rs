//! Draws the rebinding pages: each action's buttons in two columns, and the card that waits for a new button.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::i18n::{Text, Words};
use crate::input::{Action, Bindable, Device, Direction, LabAction, ViewerAction};
use crate::ui::canvas::Canvas;
use crate::ui::prompts::Glyph;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, NIGHT};

/// With the distance from each column's centre to the row's right end, in points.
const COLUMNS: [(Device, Text, f32); 2] =
    [(Device::Pad, Text::Gamepad, 162.0), (Device::Keyboard, Text::Keyboard, 54.0)];

pub fn name(action: Bindable) -> Words {
    let in_lab = |action: Text| Text::InLab.with("action", action);
    let name = match action {
        Bindable::Steer(Direction::Up) => Text::LeanForward,
        Bindable::Steer(Direction::Down) => Text::LeanBack,
        Bindable::Steer(Direction::Left) => Text::LeanLeft,
        Bindable::Steer(Direction::Right) => Text::LeanRight,
        Bindable::Play(Action::Technique(technique)) => return text::technique_in_full(technique),
        Bindable::Play(Action::StepTechnique(1)) => Text::NextTechnique,
        Bindable::Play(Action::StepTechnique(_)) => Text::LastTechnique,
        Bindable::Play(Action::AddExtension) => Text::AddExtension,
        Bindable::Play(Action::Recentre) => Text::Recentre,
        Bindable::Play(Action::Retry) => Text::Retry,
        Bindable::Play(Action::LookUp) => Text::LookUp,
        Bindable::Play(Action::Pause) => Text::Pause,
        Bindable::Play(Action::Watch) => Text::Watch,
        Bindable::Play(Action::NextCamera) | Bindable::Viewer(ViewerAction::NextCamera) => Text::Camera,
        Bindable::Play(Action::ToggleLab) | Bindable::Viewer(ViewerAction::ToggleLab) => Text::Lab,
        Bindable::Play(Action::Lab(LabAction::Freeze)) => return in_lab(Text::Freeze),
        Bindable::Play(Action::Lab(LabAction::Step)) => return in_lab(Text::Step),
        Bindable::Play(Action::Lab(LabAction::NextSpeed)) => return in_lab(Text::ChangeSpeed),
        Bindable::Play(Action::Lab(LabAction::NextExhibit)) => return in_lab(Text::NextExhibit),
        Bindable::Viewer(ViewerAction::PlayOrPause) => Text::PlayOrPause,
        Bindable::Viewer(ViewerAction::StepBack) => Text::FrameBack,
        Bindable::Viewer(ViewerAction::StepForward) => Text::FrameForward,
        Bindable::Viewer(ViewerAction::PreviousMark) => Text::PreviousMark,
        Bindable::Viewer(ViewerAction::NextMark) => Text::NextMark,
        Bindable::Viewer(ViewerAction::Slower) => Text::Slower,
        Bindable::Viewer(ViewerAction::Faster) => Text::Faster,
        Bindable::Viewer(ViewerAction::ToggleLoop) => Text::ToggleLoop,
        Bindable::Viewer(ViewerAction::TakeOver) => Text::TakeOver,
        Bindable::Viewer(ViewerAction::Export) => Text::Export,
        Bindable::Viewer(ViewerAction::Menu) => Text::Menu,
    };
    name.into()
}

/// The columns' names, above the rows' top right `corner`.
pub fn headings(canvas: &Canvas, corner: Pos2) {
    for (_, name, inward) in COLUMNS {
        canvas.text(corner - vec2(inward, 4.0), Align2::CENTER_BOTTOM, name, CAPTION);
    }
}

pub fn row(canvas: &Canvas, row: Rect, action: Bindable) {
    for (device, _, inward) in COLUMNS {
        let glyph = canvas.bindings.button(action, device).map_or(canvas.pad_sticks()[0].into(), Glyph::of);
        canvas.glyph(pos2(row.right() - inward, row.center().y), &glyph);
    }
}

/// Drawn in place of the rows, so that a click being bound cannot also activate a row.
pub fn listening(canvas: &Canvas, rows: Rect, action: Bindable, seconds_left: f64) {
    let card = Rect::from_center_size(rows.center(), vec2(rows.width(), 200.0));
    canvas.painter().rect(card, 12.0, NIGHT, Stroke::new(2.0, AMBER), StrokeKind::Inside);
    let line = |down: f32, words: Words, style| {
        canvas.text(card.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, words, style);
    };
    line(56.0, name(action), HEADING.sized(26.0));
    let ask = if action.suits(Device::Pad) { Text::PressAButton } else { Text::PressAKey };
    line(110.0, ask.into(), BODY.coloured(AMBER));
    line(152.0, Text::GivesUpIn.with("seconds", seconds_left.ceil() as usize), CAPTION);
}
