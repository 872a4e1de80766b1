//! Draws the rebinding: each job's buttons in two columns, and the card that waits for a new one.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::i18n::{Text, Words};
use crate::input::{Action, Device, Direction, Job, LabAction, ViewerAction};
use crate::ui::prompts::Glyph;
use crate::ui::sheet::Sheet;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, NIGHT};

/// Each column's middle is this far from a row's right end, in points.
const COLUMNS: [(Device, Text, f32); 2] =
    [(Device::Pad, Text::Gamepad, 162.0), (Device::Keyboard, Text::Keyboard, 54.0)];

pub fn name(job: Job) -> Words {
    let in_lab = |action: Text| Text::InLab.with("action", action);
    let name = match job {
        Job::Steer(Direction::Up) => Text::LeanForward,
        Job::Steer(Direction::Down) => Text::LeanBack,
        Job::Steer(Direction::Left) => Text::LeanLeft,
        Job::Steer(Direction::Right) => Text::LeanRight,
        Job::Play(Action::Technique(technique)) => return text::technique_in_full(technique),
        Job::Play(Action::StepTechnique(1)) => Text::NextTechnique,
        Job::Play(Action::StepTechnique(_)) => Text::LastTechnique,
        Job::Play(Action::AddExtension) => Text::AddExtension,
        Job::Play(Action::Recentre) => Text::Recentre,
        Job::Play(Action::Retry) => Text::Retry,
        Job::Play(Action::LookUp) => Text::LookUp,
        Job::Play(Action::Pause) => Text::Pause,
        Job::Play(Action::Watch) => Text::Watch,
        Job::Play(Action::NextCamera) | Job::Viewer(ViewerAction::NextCamera) => Text::Camera,
        Job::Play(Action::ToggleLab) | Job::Viewer(ViewerAction::ToggleLab) => Text::Lab,
        Job::Play(Action::Lab(LabAction::Freeze)) => return in_lab(Text::Freeze),
        Job::Play(Action::Lab(LabAction::Step)) => return in_lab(Text::Step),
        Job::Play(Action::Lab(LabAction::NextSpeed)) => return in_lab(Text::ChangeSpeed),
        Job::Play(Action::Lab(LabAction::NextExhibit)) => return in_lab(Text::NextExhibit),
        Job::Viewer(ViewerAction::PlayOrPause) => Text::PlayOrPause,
        Job::Viewer(ViewerAction::StepBack) => Text::FrameBack,
        Job::Viewer(ViewerAction::StepForward) => Text::FrameForward,
        Job::Viewer(ViewerAction::PreviousMark) => Text::PreviousMark,
        Job::Viewer(ViewerAction::NextMark) => Text::NextMark,
        Job::Viewer(ViewerAction::Slower) => Text::Slower,
        Job::Viewer(ViewerAction::Faster) => Text::Faster,
        Job::Viewer(ViewerAction::ToggleLoop) => Text::ToggleLoop,
        Job::Viewer(ViewerAction::TakeOver) => Text::TakeOver,
        Job::Viewer(ViewerAction::Export) => Text::Export,
        Job::Viewer(ViewerAction::Menu) => Text::Menu,
    };
    name.into()
}

/// The columns' names, above the rows' top right `corner`.
pub fn headings(sheet: &Sheet, corner: Pos2) {
    for (_, name, inward) in COLUMNS {
        sheet.text(corner - vec2(inward, 4.0), Align2::CENTER_BOTTOM, name, CAPTION);
    }
}

pub fn row(sheet: &Sheet, row: Rect, job: Job) {
    for (device, _, inward) in COLUMNS {
        let glyph = sheet.bindings.button(job, device).map_or(sheet.pad_sticks()[0].into(), Glyph::of);
        sheet.glyph(pos2(row.right() - inward, row.center().y), &glyph);
    }
}

/// In place of the rows, so that the click that is being bound has nothing to land on.
pub fn listening(sheet: &Sheet, rows: Rect, job: Job, seconds_left: f64) {
    let card = Rect::from_center_size(rows.center(), vec2(rows.width(), 200.0));
    sheet.painter().rect(card, 12.0, NIGHT, Stroke::new(2.0, AMBER), StrokeKind::Inside);
    let line = |down: f32, words: Words, style| {
        sheet.text(card.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, words, style);
    };
    line(56.0, name(job), HEADING.sized(26.0));
    let ask = if job.suits(Device::Pad) { Text::PressAButton } else { Text::PressAKey };
    line(110.0, ask.into(), BODY.coloured(AMBER));
    line(152.0, Text::GivesUpIn.with("seconds", seconds_left.ceil() as usize), CAPTION);
}
