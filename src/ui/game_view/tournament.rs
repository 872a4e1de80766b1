//! The tournament's page: the qualifying scores, the bracket, and where the player stands.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::emblems;
use crate::game::flags::JUDGES;
use crate::game::scores::Class;
use crate::game::tournament::{BOUTS, Fixture, PLAYER, QUALIFIERS, Round, Tournament};
use crate::i18n::{Text, Words};
use crate::sim::{MAX_TOWNS, Mode};
use crate::ui::UiState;
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, MUTED, PAPER, VERMILION};

const HEAD: f32 = 108.0;
const TABLE_WIDTH: f32 = 222.0;
const BOUT: egui::Vec2 = vec2(164.0, 64.0);

/// The name of the item that moves the tournament on.
pub(crate) fn next_step(tournament: &Tournament) -> Words {
    match tournament.players_fixture() {
        Some(fixture) => Text::PlayRound.with("round", text::round(fixture.round())),
        None if tournament.promotes() => Text::MoveUp.into(),
        None if tournament.place().is_some() => Text::EnterAgain.into(),
        None => Text::WaitForOthers.into(),
    }
}

pub fn show(canvas: &Canvas, state: &UiState, page: Rect) {
    let tournament = &state.game.scores.tournament;
    head(canvas, tournament, state, page);
    let body = page.with_min_y(page.top() + HEAD);
    qualifying(canvas, tournament, body.with_max_x(body.left() + TABLE_WIDTH));
    bracket(canvas, tournament, body.with_min_x(body.left() + TABLE_WIDTH + 22.0));
}

fn head(canvas: &Canvas, tournament: &Tournament, state: &UiState, page: Rect) {
    let class = tournament.class(state.game.class.difficulty);
    canvas.text(page.left_top(), Align2::LEFT_TOP, text::size(class.size).name, HEADING.sized(26.0));
    let status = match (tournament.players_fixture(), tournament.place()) {
        (Some(Fixture::Bout { white, .. }), _) => Text::YouMeet.with("town", text::town(white)),
        (Some(Fixture::Qualifier { .. }), _) => Text::AboutQualifying.into(),
        (None, Some(1)) => Text::YouAreChampions.into(),
        (None, Some(place)) => Text::YourPlace.with("place", place),
        (None, None) => Text::OthersPerforming.into(),
    };
    canvas.text(page.left_top() + vec2(0.0, 40.0), Align2::LEFT_TOP, status, BODY.coloured(AMBER));
    // The ladder of sizes, with a medal for each that has been won.
    for (level, (size, cups)) in Class::SIZES.into_iter().zip(tournament.cups()).enumerate() {
        let at = page.right_top() + vec2(-30.0 - 70.0 * (Class::SIZES.len() - 1 - level) as f32, 12.0);
        emblems::medal(canvas, at, 11.0, (cups > 0).then_some(crate::game::medal::Medal::Gold));
        let style = if size == class.size { CAPTION.bold().coloured(AMBER) } else { CAPTION };
        canvas.text(at + vec2(0.0, 16.0), Align2::CENTER_TOP, text::size_kanji(size), style);
    }
}

/// Draws a town's crest and name from the left middle of `row`.
fn town(canvas: &Canvas, row: Rect, town: usize, is_out: bool) {
    emblems::crest(canvas, row.left_center() + vec2(12.0, 0.0), 24.0, town);
    let style = match (town == PLAYER, is_out) {
        (true, _) => BODY.bold().coloured(AMBER),
        (false, true) => BODY.coloured(MUTED.gamma_multiply(0.6)),
        (false, false) => BODY,
    };
    canvas.text(
        row.left_center() + vec2(30.0, 0.0),
        Align2::LEFT_CENTER,
        text::town(town),
        style.sized(13.0),
    );
}

fn qualifying(canvas: &Canvas, tournament: &Tournament, table: Rect) {
    canvas.text(table.left_top(), Align2::LEFT_BOTTOM, text::round(Round::Qualifying), CAPTION.bold());
    let (height, is_complete) = ((table.height() - 6.0) / MAX_TOWNS as f32, tournament.bout(0).is_some());
    for (place, number) in tournament.standings().into_iter().enumerate() {
        let row = Rect::from_min_size(
            table.left_top() + vec2(0.0, 6.0 + height * place as f32),
            vec2(table.width(), height),
        );
        if place == QUALIFIERS {
            canvas.painter().hline(row.x_range(), row.top(), Stroke::new(1.5, VERMILION));
        }
        canvas.text(
            row.left_center() + vec2(18.0, 0.0),
            Align2::RIGHT_CENTER,
            Words::from(place + 1),
            CAPTION,
        );
        town(canvas, row.with_min_x(row.left() + 26.0), number, is_complete && place >= QUALIFIERS);
        let score =
            tournament.score_of(number).map_or("…".to_owned(), |score| text::score(Mode::Team, score));
        canvas.text(row.right_center(), Align2::RIGHT_CENTER, score, BODY.sized(13.0));
    }
}

/// The middle of a bout's box.
fn centre(area: Rect, index: usize) -> Pos2 {
    let (column, row, rows) = match index {
        ..4 => (0.0, index, 4.0),
        4..6 => (1.0, index - 4, 2.0),
        _ => (2.0, 0, 1.0),
    };
    let x = area.left() + BOUT.x / 2.0 + column * (area.width() - BOUT.x) / 2.0;
    pos2(x, area.top() + area.height() * (row as f32 + 0.5) / rows)
}

fn bracket(canvas: &Canvas, tournament: &Tournament, area: Rect) {
    for (index, round) in [(0, Round::QuarterFinal), (4, Round::SemiFinal), (6, Round::Final)] {
        canvas.text(
            pos2(centre(area, index).x, area.top()),
            Align2::CENTER_BOTTOM,
            text::round(round),
            CAPTION.bold(),
        );
    }
    for index in 0..BOUTS {
        let bout = Rect::from_center_size(centre(area, index), BOUT);
        let line = Stroke::new(1.0, HAIRLINE);
        if index + 1 < BOUTS {
            let next = centre(area, 4 + index / 2);
            let edge = next.y + (bout.center().y - next.y).signum() * BOUT.y / 2.0;
            let corner = pos2(next.x, bout.center().y);
            canvas.painter().line(vec![bout.right_center(), corner, pos2(next.x, edge)], line);
        }
        let is_next =
            matches!(tournament.players_fixture(), Some(Fixture::Bout { index: due, .. }) if due == index);
        canvas.painter().rect_stroke(
            bout,
            6.0,
            if is_next { Stroke::new(2.0, AMBER) } else { line },
            StrokeKind::Inside,
        );
        let Some(towns) = tournament.bout(index) else { continue };
        let red_flags = tournament.decision(index).map(|decision| decision.flags.red());
        let flags = [red_flags, red_flags.map(|red| JUDGES - red)];
        for (half, colour) in [VERMILION, PAPER].into_iter().enumerate() {
            let row = Rect::from_min_size(
                bout.min + vec2(6.0, 3.0 + 29.0 * half as f32),
                vec2(BOUT.x - 14.0, 29.0),
            );
            town(
                canvas,
                row,
                towns[half],
                tournament.winner(index).is_some_and(|winner| winner != towns[half]),
            );
            if let Some(count) = flags[half] {
                canvas.text(
                    row.right_center(),
                    Align2::RIGHT_CENTER,
                    Words::from(count),
                    BODY.bold().coloured(colour),
                );
            }
        }
    }
    if let Some(champion) = tournament.champion() {
        let at = centre(area, BOUTS - 1) + vec2(46.0, -100.0);
        emblems::crest(canvas, at, 60.0, champion);
        canvas.text(at + vec2(0.0, 38.0), Align2::CENTER_TOP, Text::Champions, BODY.bold().coloured(AMBER));
    }
}
