//! The extras in the list of replays: each one's length, and a description of the selected one.

use egui::{Align2, Pos2, Rect, vec2};

use super::canvas::Canvas;
use super::text;
use super::theme::{AMBER, BODY, CAPTION, MUTED, VERMILION};
use crate::i18n::{Text, Words};
use crate::replay::ReplayInfo;
use crate::viewer::library::{Entry, Library, Origin};

/// Draws the replay's length at the right end of its row.
pub fn length(canvas: &Canvas, row: Rect, entry: &Entry, selected: bool) {
    let (words, colour) = match &entry.summary {
        Some(Ok(summary)) => {
            (Words::from(text::clock(summary.seconds)), if selected { AMBER } else { MUTED })
        }
        Some(Err(_)) => (Text::Unreadable.into(), VERMILION),
        None => return,
    };
    canvas.text(row.right_center() - vec2(16.0, 0.0), Align2::RIGHT_CENTER, &words, BODY.coloured(colour));
}

/// Describes the selected replay, and names the folder.
pub(crate) fn notes(canvas: &Canvas, at: Pos2, width: f32, library: &Library, selected: Option<&Entry>) {
    let about = match selected {
        Some(Entry { origin: Origin::Demonstration, .. }) => Text::AboutDemonstration.into(),
        Some(Entry { summary: Some(Ok(summary)), .. }) => describe(summary),
        Some(Entry { summary: Some(Err(reason)), .. }) => {
            Text::CannotOpen.with("reason", text::printable(&reason.to_string(), 85))
        }
        _ => String::new().into(),
    };
    canvas.paragraph(at, width, &about, BODY);
    if let Some(folder) = &library.folder {
        let kept = Text::KeptIn.with("folder", text::printable(&folder.to_string_lossy(), 90));
        canvas.paragraph(at + vec2(0.0, 52.0), width, &kept, CAPTION);
    }
}

fn describe(peek: &ReplayInfo) -> Words {
    let setting = peek.scenario.as_ref().map(|scenario| {
        Text::AboutReplay
            .with("size", text::pole(&scenario.rig))
            .with("difficulty", text::difficulty_of(scenario))
            .with("wind", Text::MetresPerSecond.number(scenario.air.wind_speed, 1))
    });
    let end = peek.outcome.map_or(if peek.cut { Text::CutShort } else { Text::StillUp }, text::outcome);
    let scored = peek.scenario.as_ref().zip(peek.score).map(|(scenario, score)| {
        Text::Scored
            .with("mode", text::mode(scenario.mode))
            .with("points", text::points(scenario.mode, score))
    });
    let end = scored.unwrap_or(end.into());
    setting.map_or(end.clone(), |setting| setting.with("end", end))
}
