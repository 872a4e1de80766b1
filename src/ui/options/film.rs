//! The rows of the film editor's pages.

use super::{OptionRow, row};
use crate::i18n::{Text, Words};
use crate::ui::text;
use crate::viewer::ClipField;
use crate::viewer::edit::{Angle, Clip, Edit};

/// The characters of a title or a caption that fit in a row.
const ROOM: usize = 9;

fn excerpt(words: &str) -> Words {
    let room = if words.is_ascii() { 2 * ROOM } else { ROOM };
    if words.is_empty() { Text::NoText.into() } else { text::printable(words, room).into() }
}

pub(super) fn title(edit: Option<&Edit>) -> OptionRow {
    let words = edit.and_then(|edit| edit.title.as_ref()).map_or("", |title| &title.text);
    row(Text::FilmTitle, excerpt(words), Text::AboutFilmText)
}

pub(super) fn title_seconds(edit: Option<&Edit>) -> OptionRow {
    let seconds = edit.and_then(|edit| edit.title.as_ref()).map_or(0.0, |title| title.seconds);
    row(Text::TitleSeconds, format!("{seconds:.1} s"), Text::AboutTitleSeconds)
}

pub(super) fn clip(clip: Option<&Clip>, field: ClipField) -> OptionRow {
    let blank = Clip::new([0.0; 2], 1.0, None);
    let clip = clip.unwrap_or(&blank);
    match field {
        ClipField::From => row(Text::InPoint, text::fine_clock(clip.from), Text::AboutInAndOut),
        ClipField::To => row(Text::OutPoint, text::fine_clock(clip.to), Text::AboutInAndOut),
        ClipField::Camera => row(Text::Camera, angle(clip.angle), Text::AboutShotCamera),
        ClipField::Speed => row(Text::ShotSpeed, format!("× {}", clip.speed), Text::AboutShotSpeed),
        ClipField::Caption => row(Text::Caption, excerpt(&clip.caption), Text::AboutFilmText),
    }
}

/// A clip's row in the list of shots.
pub(crate) fn summary(index: usize, clip: &Clip) -> Words {
    let speed = if clip.speed == 1.0 { String::new() } else { format!(" · × {}", clip.speed) };
    let times = format!("{}–{}{speed}", text::clock(clip.from), text::clock(clip.to));
    Text::ShotRow.with("number", index + 1).with("camera", angle(clip.angle)).with("times", times)
}

fn angle(angle: Angle) -> Text {
    match angle {
        Angle::Recorded => text::camera(None),
        Angle::Camera(camera) => text::camera(Some(camera)),
        Angle::Free(_) => Text::FreeCamera,
    }
}
