//! The score sheets: every point of a contest or a festival night, and where it went.

use egui::{Align2, Rect, Stroke, pos2, vec2};

use crate::game::ScoreSheet;
use crate::game::contest::{Fault, TURN_POINTS, TechniqueScore};
use crate::game::festival::Account;
use crate::game::scores::Standing;
use crate::i18n::{Text, Words};
use crate::sim::Mode;
use crate::ui::UiState;
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, ITEM, MUTED, PAPER, VERMILION};

const HEAD: f32 = 104.0;
const ROW: f32 = 50.0;
const COLUMN: f32 = 92.0;
/// A deduction of at least this many points is highlighted.
const HEAVY: f64 = 1.0;

pub fn show(canvas: &Canvas, state: &UiState, scores: &ScoreSheet, page: Rect) {
    head(canvas, state, scores, page);
    let table = page.with_min_y(page.top() + HEAD);
    match scores {
        ScoreSheet::Contest { cards: lines } => cards(canvas, lines, table),
        ScoreSheet::Festival { account: lines } => account(canvas, *lines, table),
    }
}

fn head(canvas: &Canvas, state: &UiState, scores: &ScoreSheet, page: Rect) {
    let scenario = state.scenario;
    let mode = scores.mode();
    let class =
        Text::Class.with("size", text::pole(&scenario.rig)).with("difficulty", text::difficulty_of(scenario));
    canvas.text(page.left_top(), Align2::LEFT_TOP, text::mode(mode), HEADING.sized(26.0));
    canvas.text(page.left_top() + vec2(0.0, 38.0), Align2::LEFT_TOP, class, BODY.coloured(MUTED));

    let whole = if mode == Mode::Contest { Text::OutOfFifty } else { Text::PointsEarned };
    let whole =
        canvas.text(page.right_top() + vec2(0.0, 56.0), Align2::RIGHT_BOTTOM, whole, BODY.coloured(MUTED));
    let (score, style) = (text::score(mode, scores.total()), HEADING.sized(60.0).coloured(AMBER));
    canvas.text(whole.left_bottom() + vec2(-12.0, 6.0), Align2::RIGHT_BOTTOM, score, style);

    let (words, style): (Words, _) = match state.game.standing {
        Some(Standing::NewBest) => (Text::NewBest.into(), ITEM.bold().coloured(AMBER)),
        Some(Standing::Behind(Some(best))) => (Text::BestSoFar.with("value", text::score(mode, best)), BODY),
        Some(Standing::Assisted) => (Text::AboutMarkedAsPractice.into(), CAPTION.coloured(PAPER)),
        Some(Standing::Unclassed) => (Text::AboutOwnRules.into(), CAPTION.coloured(PAPER)),
        Some(Standing::Behind(None)) | None => return,
    };
    canvas.text(page.right_top() + vec2(0.0, 80.0), Align2::RIGHT_CENTER, words, style);
}

/// A row of a table, with its name and its scoring rule.
fn line(canvas: &Canvas, row: Rect, [name, rule]: [Text; 2]) {
    canvas.painter().hline(row.x_range(), row.top(), Stroke::new(1.0, HAIRLINE));
    canvas.text(row.left_center() - vec2(0.0, 9.0), Align2::LEFT_CENTER, name, BODY.bold());
    canvas.text(row.left_center() + vec2(0.0, 11.0), Align2::LEFT_CENTER, rule, CAPTION.sized(12.0));
}

/// A column for each technique, and a row for each fault.
fn cards(canvas: &Canvas, cards: &[TechniqueScore; 5], table: Rect) {
    let row = |index: usize| {
        Rect::from_min_size(table.left_top() + vec2(0.0, ROW * (index + 1) as f32), vec2(table.width(), ROW))
    };
    for fault in Fault::ALL {
        line(canvas, row(fault as usize), text::fault(fault));
    }
    let foot = row(Fault::ALL.len());
    canvas.painter().hline(foot.x_range(), foot.top(), Stroke::new(2.0, AMBER));
    let of_ten = Text::PointsOutOf.with("value", TURN_POINTS as usize);
    canvas.text(foot.left_center(), Align2::LEFT_CENTER, of_ten, BODY.bold());
    canvas.text(table.left_bottom(), Align2::LEFT_BOTTOM, Text::SheetEstimates, CAPTION.sized(11.0));

    for (column, card) in cards.iter().enumerate() {
        let x = table.right() - COLUMN * (cards.len() as f32 - 0.5 - column as f32);
        let centred =
            |y: f32, words: Words, style| canvas.text(pos2(x, y), Align2::CENTER_CENTER, words, style);
        let (kanji, gloss) = text::technique_glossed(card.technique);
        centred(table.top() + 12.0, kanji.into(), ITEM.bold().sized(21.0));
        centred(table.top() + 35.0, gloss.into(), CAPTION.sized(12.0));
        for deduction in card.deductions {
            let y = row(deduction.fault as usize).center().y;
            if deduction.points == 0.0 {
                centred(y, "—".to_owned().into(), BODY.coloured(MUTED.gamma_multiply(0.4)));
                continue;
            }
            let style = if deduction.points >= HEAVY { BODY.bold().coloured(VERMILION) } else { BODY };
            centred(y - 9.0, format!("−{:.2}", deduction.points).into(), style);
            centred(y + 11.0, text::amount(deduction), CAPTION.sized(12.0));
        }
        let points = text::score(Mode::Contest, card.points);
        centred(foot.center().y, points.into(), ITEM.bold().sized(21.0).coloured(AMBER));
    }
}

fn account(canvas: &Canvas, account: Account, table: Rect) {
    let names = [
        [Text::AccountTime, Text::AccountTimeRule],
        [Text::AccountExtensions, Text::AccountExtensionsRule],
        [Text::AccountPostures, Text::AccountPosturesRule],
        [Text::AccountAway, Text::AccountAwayRule],
        [Text::AccountCandles, Text::AccountCandlesRule],
        [Text::AccountFall, Text::AccountFallRule],
    ];
    let height = table.height() / names.len() as f32;
    let largest = account.lines().into_iter().fold(1.0, |largest, points| points.abs().max(largest));
    for (index, (name, points)) in names.into_iter().zip(account.lines()).enumerate() {
        let row = Rect::from_min_size(
            table.left_top() + vec2(0.0, height * index as f32),
            vec2(table.width(), height),
        );
        line(canvas, row, name);
        let (sign, colour) = if points < 0.0 { ('−', VERMILION) } else { ('+', AMBER) };
        let length = 0.34 * row.width() * (points.abs() / largest) as f32;
        let bar = Align2::LEFT_CENTER.anchor_size(row.center(), vec2(length, 10.0));
        canvas.painter().rect_filled(bar, 3.0, colour.gamma_multiply(0.8));
        let figure = if points == 0.0 { "0".to_owned() } else { format!("{sign}{}", points.abs()) };
        canvas.text(row.right_center(), Align2::RIGHT_CENTER, figure, ITEM.bold().sized(24.0));
    }
}
