//! The rows of the list of replays and of a folder, and the description of the selected replay.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::Canvas;
use super::text;
use super::theme::{AMBER, BODY, CAPTION, HAIRLINE, ITEM, MUTED, PAPER, VERMILION};
use crate::i18n::{Text, Words};
use crate::replay::ReplayInfo;
use crate::scene::{Camera, Look, Venue};
use crate::snapshot::Snapshot;
use crate::viewer::library::{Entry, Listing, Origin};

const THUMBNAIL: Vec2 = vec2(52.0, 38.0);

/// A replay's thumbnail, its name, its mode and score, its star and its length.
pub fn row(canvas: &Canvas, row: Rect, entry: &Entry, selected: bool) {
    let (left, right) =
        (row.left_center() + vec2(THUMBNAIL.x + 12.0, 0.0), row.right_center() - vec2(8.0, 0.0));
    let style = if selected { ITEM.bold() } else { ITEM.coloured(MUTED) }.sized(17.0);
    let name = text::replay_name(&entry.origin, &entry.label.name);
    let name = canvas.text(left - vec2(0.0, 9.0), Align2::LEFT_CENTER, name, style);
    if entry.label.is_starred {
        star(canvas, name.right_center() + vec2(14.0, 0.0));
    }
    match &entry.summary {
        Some(Ok(summary)) => {
            thumbnail(canvas, Align2::LEFT_CENTER.anchor_size(row.left_center(), THUMBNAIL), summary);
            if let Some(mode) = summary.scenario.as_ref().map(|scenario| scenario.mode) {
                let played = summary.score.map_or(text::mode(mode).into(), |score| text::scored(mode, score));
                canvas.text(left + vec2(0.0, 11.0), Align2::LEFT_CENTER, played, CAPTION.sized(12.0));
            }
            let colour = if selected { AMBER } else { MUTED };
            canvas.text(right, Align2::RIGHT_CENTER, text::clock(summary.seconds), BODY.coloured(colour));
        }
        Some(Err(_)) => {
            _ = canvas.text(right, Align2::RIGHT_CENTER, Text::Unreadable, BODY.coloured(VERMILION))
        }
        None => {}
    }
}

fn star(canvas: &Canvas, centre: Pos2) {
    let toward = |tenths: u8| Vec2::angled((f32::from(tenths) / 10.0 - 0.25) * std::f32::consts::TAU);
    for point in [0, 2, 4, 6, 8] {
        let corners = [Vec2::ZERO, toward(point + 9) * 3.4, toward(point) * 8.0, toward(point + 1) * 3.4];
        canvas.painter().add(Shape::convex_polygon(
            corners.map(|it| centre + it).into(),
            AMBER,
            (0.5, AMBER),
        ));
    }
}

/// One moment of the run from the audience, drawn in lines and dots. A list of thousands cannot wait for the renderer.
pub(crate) fn thumbnail(canvas: &Canvas, rect: Rect, summary: &ReplayInfo) {
    let is_day = summary.scenario.as_ref().is_some_and(|scenario| scenario.venue() == Venue::Ground);
    let [high, low, ground] = if is_day {
        [[74, 126, 200], [176, 204, 232], [176, 160, 132]]
    } else {
        [[12, 16, 44], [62, 40, 66], [44, 34, 32]]
    }
    .map(super::theme::colour);
    let painter = canvas.painter().with_clip_rect(rect);
    painter.add(Shape::gradient_rect(rect, egui::Direction::TopDown, [high, low]));
    let Some(Snapshot { pole, lanterns, bearer, .. }) = &summary.moment else { return };
    let view = summary.moment.as_ref().map(|moment| {
        Camera::Audience.view(&summary.dimensions, moment, Look::default(), rect.aspect_ratio())
    });
    let place =
        |point: glam::DVec3| view?.project(point.as_vec3()).map(|at| rect.lerp_inside(vec2(at.x, at.y)));
    let size = |point: glam::DVec3, metres: f64| {
        place(point).zip(place(point + glam::DVec3::X * metres)).map_or(0.0, |(a, b)| a.distance(b))
    };

    if let Some(bearer) = bearer {
        let (feet, scale) = (bearer.skeleton.pelvis.with_y(0.0), summary.dimensions.bearer_scale);
        if let [Some(feet_at), Some(neck), Some(head)] =
            [feet, bearer.skeleton.neck, bearer.skeleton.head].map(place)
        {
            painter.rect_filled(rect.with_min_y(feet_at.y - size(feet, 0.9)), 0.0, ground);
            painter.line_segment(
                [feet_at, neck],
                Stroke::new(size(feet, 0.36 * scale), Color32::from_rgb(70, 96, 176)),
            );
            painter.circle_filled(head, size(feet, 0.14 * scale), PAPER);
        }
    }
    let bamboo = Stroke::new((rect.height() / 150.0).max(0.8), Color32::from_rgb(214, 186, 120));
    painter.add(Shape::line(pole.iter().filter_map(|node| place(node.position)).collect(), bamboo));
    for lantern in lanterns {
        let centre = lantern.hang_point + lantern.cord * summary.dimensions.hang_length;
        let colour = if is_day {
            PAPER
        } else if lantern.life > 0.0 {
            AMBER
        } else {
            Color32::from_gray(70)
        };
        place(centre).map(|at| {
            painter.circle_filled(at, size(centre, summary.dimensions.lantern_diameter / 2.0), colour)
        });
    }
    painter.rect_stroke(rect, 0.0, (1.0, HAIRLINE), egui::StrokeKind::Inside);
}

/// The name of one of a folder's files or folders.
pub(crate) fn file_name(listing: &Listing, index: usize) -> Words {
    let Some((path, is_folder)) = listing.paths.get(index) else { return String::new().into() };
    if listing.folder.parent() == Some(path) {
        return Text::ParentFolder.into();
    }
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    (text::printable(&name, if name.is_ascii() { 36 } else { 21 }) + if *is_folder { " /" } else { "" })
        .into()
}

/// Describes the selected replay, and names the folder.
pub(crate) fn notes(canvas: &Canvas, at: Pos2, width: f32, state: &super::UiState, selected: Option<&Entry>) {
    let about = match selected {
        Some(Entry { origin: Origin::Demonstration, .. }) => Text::AboutDemonstration.into(),
        Some(Entry { summary: Some(Ok(summary)), .. }) => describe(summary),
        Some(Entry { summary: Some(Err(reason)), .. }) => {
            Text::CannotOpen.with("reason", text::printable(&reason.to_string(), 85))
        }
        _ => String::new().into(),
    };
    canvas.paragraph(at, width, &about, BODY);
    if let Some(folder) = &state.library.folder {
        let kept = Text::KeptIn.with("folder", text::printable(&folder.to_string_lossy(), 90));
        let kept = if state.host.is_browser() { Text::KeptInBrowser.into() } else { kept };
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
    let scored =
        peek.scenario.as_ref().zip(peek.score).map(|(scenario, score)| text::scored(scenario.mode, score));
    let end = scored.unwrap_or(end.into());
    setting.map_or(end.clone(), |setting| setting.with("end", end))
}
