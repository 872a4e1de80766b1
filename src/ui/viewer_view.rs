//! The replay viewer's screen: what is being watched at the top, and the timeline with its buttons below.

use egui::{Align2, Color32, Id, Pos2, Rect, Sense, Shape, Stroke, Vec2, pos2, vec2};

use super::canvas::Canvas;
use super::gauges::{self, Dial, Labels};
use super::hud::{self, DIAL_LABELS};
use super::plots::{self, Pen, Trace};
use super::text;
use super::theme::{AMBER, BODY, CAPTION, HEADING, JADE, MUTED, NIGHT, PAPER, SKY, VERMILION};
use super::{Request, UiState, film_view, headset_view, lab_view};
use crate::i18n::{Localise, Text};
use crate::input::{Direction, ViewerAction};
use crate::replay::{Mark, MarkKind};
use crate::viewer::Viewer;

const BAR_HEIGHT: f32 = 118.0;
/// A mark's name stays for this many seconds after playback passes it.
const MARK_NAMED: f64 = 2.0;
/// How near to a mark the pointer must be to name it, in points.
const NEAR: f32 = 7.0;

pub fn show(canvas: &mut Canvas, state: &UiState, viewer: &Viewer) {
    if let Some((cue, share)) = viewer.editor.cue().zip(viewer.editor.preview()) {
        return film_view::preview(canvas, &cue, share);
    }
    let bar = canvas.screen().shrink(14.0);
    let bar = bar.with_min_y(bar.bottom() - BAR_HEIGHT);
    let above = canvas.area().with_max_y(bar.top() - 14.0);
    if viewer.is_in_lab() {
        headset_view::backing(canvas, state, [0.8 * lab_view::COLUMN, 1.5 * lab_view::COLUMN], 0.75);
        lab_view::legend(canvas, state.history, above.left_top() + vec2(0.0, 150.0));
        let trace = Trace { history: state.history, pen: Pen::solid(PAPER) };
        plots::show(
            canvas,
            above.with_min_x(bar.right() - lab_view::PLOTS).with_max_x(bar.right()),
            &[trace],
        );
    }
    headline(canvas, state, viewer);

    if canvas.ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_released()) {
        canvas.requests.push(Request::PointerMoved);
    }
    // The tap that brings the bar back must not press a button on it.
    if viewer.bar_presence() == 0.0 {
        return;
    }
    canvas.ui.set_opacity(viewer.bar_presence() as f32);
    if viewer.ending().is_none() {
        let centre = above.left_bottom() + vec2(64.0, -64.0 - DIAL_LABELS);
        gauges::lean(canvas, Dial { centre, radius: 64.0, labels: Labels::Below }, state.snapshot);
    }
    canvas.panel(bar);
    let inner = bar.shrink2(vec2(20.0, 0.0));
    transport_row(canvas, inner.with_max_y(inner.top() + 52.0), viewer);
    buttons(canvas, inner.with_min_y(inner.top() + 52.0), viewer, state);
    canvas.ui.set_opacity(1.0);
}

/// The replay's name, its pole, and what the bearer is doing.
fn headline(canvas: &Canvas, state: &UiState, viewer: &Viewer) {
    let corner = canvas.area().left_top();
    let name = text::replay_name(viewer.origin(), state.library.name_of(viewer.origin()));
    let line = |down: f32, words: &dyn Localise, style| {
        canvas.text(corner + vec2(0.0, down), Align2::LEFT_TOP, words, style)
    };
    if !viewer.is_in_lab() {
        let width = canvas.width_of(&name, HEADING.sized(22.0));
        hud::corner_plate(canvas, vec2(width.max(240.0), 110.0));
    }
    line(0.0, &name, HEADING.sized(22.0));
    if let Some(scenario) = viewer.scenario() {
        hud::pole_and_candles(canvas, scenario, state.snapshot, corner + vec2(0.0, 36.0));
    }
    if let Some(score) = viewer.replay().score() {
        let (mode, corner) = (state.scenario.mode, canvas.area().right_top());
        let room = vec2(if viewer.is_in_lab() { lab_view::PLOTS } else { 0.0 }, 0.0);
        let scored = text::scored(mode, score);
        canvas.label(corner - room, Align2::RIGHT_TOP, scored, HEADING.sized(22.0).coloured(AMBER));
    }
    match (viewer.ending(), &state.snapshot.bearer) {
        (Some(outcome), _) => _ = line(86.0, &text::outcome(outcome), BODY.bold().sized(18.0)),
        (None, Some(bearer)) => {
            _ = line(86.0, &text::technique_in_full(bearer.technique), BODY.bold().sized(18.0))
        }
        (None, None) => {}
    }
}

/// The play button, the time, and the timeline.
fn transport_row(canvas: &mut Canvas, row: Rect, viewer: &Viewer) {
    let transport = viewer.transport();
    let middle = row.center().y + 3.0;
    play_button(canvas, pos2(row.left() + 12.0, middle), transport.is_playing());
    let now = text::fine_clock(transport.position());
    canvas.text(pos2(row.left() + 42.0, middle), Align2::LEFT_CENTER, &now, BODY.bold().sized(18.0));
    let length = text::clock(*transport.span().end());
    let length = canvas.text(pos2(row.right(), middle), Align2::RIGHT_CENTER, &length, BODY.coloured(MUTED));
    let track = Rect::from_x_y_ranges(row.left() + 160.0..=length.left() - 24.0, middle - 2.5..=middle + 2.5);
    timeline(canvas, track, viewer);
}

fn play_button(canvas: &mut Canvas, centre: Pos2, playing: bool) {
    let response = canvas.hit_area(Rect::from_center_size(centre, Vec2::splat(40.0)), "play button");
    if response.clicked() {
        canvas.requests.push(Request::Viewer(ViewerAction::PlayOrPause));
    }
    let colour = if response.hovered() { AMBER } else { PAPER };
    if playing {
        for side in [-5.0, 5.0] {
            canvas.painter().rect_filled(
                Rect::from_center_size(centre + vec2(side, 0.0), vec2(6.0, 20.0)),
                1.0,
                colour,
            );
        }
    } else {
        canvas.triangle(centre - vec2(7.0, 0.0), vec2(17.0, 0.0), colour);
    }
}

fn timeline(canvas: &mut Canvas, track: Rect, viewer: &Viewer) {
    let (span, position) = (viewer.transport().span(), viewer.transport().position());
    let length = (span.end() - span.start()).max(f64::MIN_POSITIVE);
    let place = |seconds: f64| {
        pos2(
            track.x_range().min + track.width() * ((seconds - span.start()) / length).clamp(0.0, 1.0) as f32,
            track.center().y,
        )
    };
    let response = canvas.ui.interact(
        track.expand2(vec2(12.0, 20.0)),
        Id::unique("timeline"),
        Sense::CLICK | Sense::DRAG,
    );
    if let Some(pointer) = response.interact_pointer_pos() {
        let share = f64::from((pointer.x - track.left()) / track.width());
        canvas.requests.push(Request::Seek(span.start() + share * length));
    }

    canvas.painter().rect_filled(track, 2.5, MUTED.gamma_multiply(0.3));
    canvas.painter().rect_filled(track.with_max_x(place(position).x), 2.5, AMBER);
    // The film's shots lie under the track, and so does the one that is being marked.
    let shots = viewer.editor.edit.clips.iter().map(|clip| ([clip.from, clip.to], SKY));
    for (times, colour) in shots.chain(viewer.editor.marked.map(|marked| ([marked, position], VERMILION))) {
        let [one, other] = times.map(place);
        let band = Rect::from_two_pos(one + vec2(0.0, 8.0), other + vec2(0.0, 12.0));
        canvas.painter().rect_filled(
            band.expand2(vec2(if band.width() < 3.0 { 1.5 } else { -0.5 }, 0.0)),
            1.0,
            colour,
        );
    }
    let marks = viewer.replay().marks();
    for mark in marks {
        symbol(canvas, place(mark.seconds) - vec2(0.0, 15.0), mark.kind);
    }
    canvas.painter().circle(place(position), 8.0, PAPER, Stroke::new(2.0, NIGHT));

    let distance = |mark: &Mark, pointer: Pos2| (place(mark.seconds).x - pointer.x).abs();
    let pointed = response.hover_pos().and_then(|pointer| {
        let near = marks.iter().filter(|mark| distance(mark, pointer) < NEAR);
        near.min_by(|a, b| distance(a, pointer).total_cmp(&distance(b, pointer)))
    });
    let passed = viewer.marks_passed().last().filter(|mark| position - mark.seconds < MARK_NAMED);
    if let Some(mark) = pointed.or(passed) {
        name_tag(canvas, place(mark.seconds) - vec2(0.0, 34.0), mark.kind);
    }
}

/// Each kind of mark has its own shape as well as colour.
fn symbol(canvas: &Canvas, centre: Pos2, kind: MarkKind) {
    let painter = canvas.painter();
    let strokes = |arms: [Vec2; 2], colour: Color32| {
        for arm in arms {
            painter.line_segment([centre - arm, centre + arm], Stroke::new(2.5, colour));
        }
    };
    match kind {
        MarkKind::Technique(_) => {
            let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| centre + corner * 5.5);
            painter.add(Shape::convex_polygon(corners.to_vec(), SKY, Stroke::NONE));
        }
        MarkKind::Extension(_) => strokes([vec2(5.5, 0.0), vec2(0.0, 5.5)], JADE),
        MarkKind::HandOver(_) => _ = painter.circle_stroke(centre, 4.5, (2.0, JADE)),
        MarkKind::CandleOut => _ = painter.circle_filled(centre, 2.0, MUTED),
        MarkKind::Ended(_) => strokes([vec2(4.5, 4.5), vec2(4.5, -4.5)], VERMILION),
    }
}

fn name_tag(canvas: &Canvas, foot: Pos2, kind: MarkKind) {
    let name = match kind {
        MarkKind::Technique(technique) => text::technique_in_full(technique),
        MarkKind::Extension(_) => Text::ExtensionAdded.into(),
        MarkKind::HandOver(bearer) => Text::HandedOverTo.with("number", bearer + 1),
        MarkKind::CandleOut => Text::CandleOut.into(),
        MarkKind::Ended(outcome) => text::outcome(outcome).into(),
    };
    let size = vec2(canvas.width_of(&name, CAPTION) + 22.0, 26.0);
    let foot = pos2(foot.x.min(canvas.area().right() - size.x / 2.0), foot.y);
    let tag = Align2::CENTER_BOTTOM.anchor_size(foot, size);
    canvas.panel(tag);
    canvas.text(tag.center(), Align2::CENTER_CENTER, &name, CAPTION.coloured(PAPER));
}

/// Above, the buttons that move through time. Below, those that change the view or lead elsewhere.
fn buttons(canvas: &mut Canvas, area: Rect, viewer: &Viewer, state: &UiState) {
    let (is_locked, is_browser) = (state.game.is_locked, state.host.is_browser());
    use ViewerAction::*;
    let transport = viewer.transport();
    let cell = |column: u8, row: u8| {
        area.left_top() + vec2(area.width() / 6.0 * f32::from(column), 14.0 + 31.0 * f32::from(row))
    };
    let play = if transport.is_playing() { Text::Pause } else { Text::PlayReplay };
    canvas.prompt(cell(0, 0), Request::Viewer(PlayOrPause), play);
    let stick = canvas.stick_glyph(&[Direction::Left, Direction::Right]);
    let after = canvas.glyph_width(&stick);
    canvas.glyph(cell(1, 0) + vec2(after / 2.0, 0.0), &stick);
    canvas.text(
        cell(1, 0) + vec2(after + 8.0, 0.0),
        Align2::LEFT_CENTER,
        Text::Scrub,
        CAPTION.coloured(PAPER),
    );
    let speed = Text::Speed.with("value", transport.speed().to_string());
    let pairs = [
        ([StepBack, StepForward], Text::StepFrame.into()),
        ([PreviousMark, NextMark], Text::SkipToMark.into()),
        ([Slower, Faster], speed),
    ];
    for (column, (actions, label)) in (2..).zip(pairs) {
        canvas.prompt_pair(cell(column, 0), actions.map(Request::Viewer), label);
    }
    let looping = Text::Loop.with("state", text::on_or_off(transport.is_looping()));
    canvas.prompt(cell(5, 0), Request::Viewer(ToggleLoop), &looping);

    let camera = Text::CameraNamed.with("name", text::camera(viewer.chosen_camera()));
    let others = [
        (NextCamera, camera),
        (ToggleLab, if viewer.is_in_lab() { Text::CloseLab } else { Text::Lab }.into()),
        (TakeOver, Text::TakeOver.into()),
        (MarkShot, if viewer.editor.marked.is_some() { Text::MarkOut } else { Text::MarkIn }.into()),
        (Export, if is_browser { Text::Download } else { Text::Export }.into()),
        (Menu, Text::Menu.into()),
    ];
    for (column, (action, label)) in (0..).zip(others.into_iter().filter(|(action, _)| match action {
        Export => !is_locked,
        MarkShot => !is_locked && !is_browser,
        _ => true,
    })) {
        canvas.prompt(cell(column, 1), Request::Viewer(action), label);
    }
}
