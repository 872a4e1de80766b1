//! Draws the rebinding pages: each action's buttons in two columns, and the card that waits for a new button.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use gilrs::Button as PadButton;

use crate::i18n::{Text, Words};
use crate::input::{
    Action, Bindable, Button, Device, Direction, LabAction, Legends, MappingStep, MappingTarget, ViewerAction,
};
use crate::ui::canvas::Canvas;
use crate::ui::prompts::Glyph;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, MUTED, NIGHT};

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
        Bindable::Play(Action::HandOver) => Text::HandOver,
        Bindable::Play(Action::NextProp) => Text::NextProp,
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
        Bindable::Viewer(ViewerAction::MarkShot) => Text::MarkShot,
        Bindable::Viewer(ViewerAction::Menu) => Text::Menu,
    };
    name.into()
}

/// The columns' names, above the rows' top right `corner`.
pub(crate) fn headings(canvas: &Canvas, corner: Pos2) {
    for (_, name, inward) in COLUMNS {
        canvas.text(corner - vec2(inward, 4.0), Align2::CENTER_BOTTOM, name, CAPTION);
    }
}

pub(crate) fn row(canvas: &Canvas, row: Rect, action: Bindable) {
    for (device, _, inward) in COLUMNS {
        let glyph = canvas
            .bindings
            .button(action, device)
            .map_or(canvas.pad_sticks()[0].into(), |button| Glyph::of(button, canvas.legends));
        canvas.glyph(pos2(row.right() - inward, row.center().y), &glyph);
    }
}

/// Drawn in place of the rows, so that a click being bound cannot also activate a row.
pub(crate) fn listening(canvas: &Canvas, rows: Rect, action: Bindable, seconds_left: f64) {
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

/// The mapping screen: a picture of a pad, with the control that is being asked for lit.
pub fn mapping(canvas: &Canvas, top_left: Pos2, width: f32, step: MappingStep) {
    let card = Rect::from_min_size(top_left, vec2(width, 380.0));
    canvas.painter().rect(card, 12.0, NIGHT, Stroke::new(2.0, AMBER), StrokeKind::Inside);
    let line = |down: f32, words: Words, style| {
        canvas.text(card.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, words, style);
    };
    line(36.0, Text::MapPad.into(), HEADING.sized(24.0));
    line(66.0, Text::MapProgress.with("number", step.number).with("count", step.count), CAPTION);
    let ask = match step.target {
        MappingTarget::Button(PadButton::LeftThumb | PadButton::RightThumb) => Text::MapClickStick,
        MappingTarget::Button(_) => Text::MapPress,
        MappingTarget::StickRight => Text::MapStickRight,
        MappingTarget::StickUp => Text::MapStickUp,
    };
    line(308.0, ask.into(), BODY.coloured(AMBER));
    if step.number > 1 {
        line(346.0, Text::MapSkip.into(), CAPTION);
    }

    let centre = card.center_top() + vec2(0.0, 215.0);
    let outline = Stroke::new(1.5, MUTED);
    canvas.painter().rect_stroke(
        Rect::from_center_size(centre, vec2(320.0, 130.0)),
        56.0,
        outline,
        StrokeKind::Inside,
    );
    for (button, [x, y], [width, height]) in PAD_PICTURE {
        let rect = Rect::from_center_size(centre + vec2(x, y), vec2(width, height));
        let is_lit = step.target == MappingTarget::Button(button);
        let rounding = if button.is_dpad() { 2.0 } else { height / 2.0 };
        canvas.painter().rect(
            rect,
            rounding,
            if is_lit { AMBER } else { NIGHT },
            outline,
            StrokeKind::Inside,
        );
        if width > height {
            let style = CAPTION.sized(11.0).coloured(if is_lit { NIGHT } else { MUTED });
            let legend = Legends::default().of(Button::Pad(button));
            canvas.painter().text(rect.center(), Align2::CENTER_CENTER, legend, style.font(), style.colour);
        }
        let push = match (button, step.target) {
            (PadButton::RightThumb, MappingTarget::StickRight) => Vec2::RIGHT,
            (PadButton::RightThumb, MappingTarget::StickUp) => Vec2::UP,
            _ => continue,
        };
        canvas.painter().circle_filled(rect.center(), 7.0, AMBER);
        canvas.painter().arrow(rect.center(), push * 34.0, Stroke::new(3.0, AMBER));
    }
}

/// Each control's middle, from the pad's, and its size, in points.
const PAD_PICTURE: [(PadButton, [f32; 2], [f32; 2]); 16] = [
    (PadButton::South, [105.0, 12.0], [22.0; 2]),
    (PadButton::East, [127.0, -10.0], [22.0; 2]),
    (PadButton::West, [83.0, -10.0], [22.0; 2]),
    (PadButton::North, [105.0, -32.0], [22.0; 2]),
    (PadButton::DPadDown, [-105.0, 8.0], [17.0; 2]),
    (PadButton::DPadRight, [-87.0, -10.0], [17.0; 2]),
    (PadButton::DPadLeft, [-123.0, -10.0], [17.0; 2]),
    (PadButton::DPadUp, [-105.0, -28.0], [17.0; 2]),
    (PadButton::LeftTrigger, [-95.0, -79.0], [64.0, 20.0]),
    (PadButton::RightTrigger, [95.0, -79.0], [64.0, 20.0]),
    (PadButton::LeftTrigger2, [-95.0, -104.0], [48.0, 22.0]),
    (PadButton::RightTrigger2, [95.0, -104.0], [48.0, 22.0]),
    (PadButton::Select, [-29.0, -34.0], [52.0, 20.0]),
    (PadButton::Start, [29.0, -34.0], [52.0, 20.0]),
    (PadButton::LeftThumb, [-42.0, 30.0], [40.0; 2]),
    (PadButton::RightThumb, [42.0, 30.0], [40.0; 2]),
];
