//! The score sheets: every point of a scored run, and where it went.

use egui::{Align2, Rect, Stroke, pos2, vec2};

use super::emblems;
use crate::game::ScoreSheet;
use crate::game::contest::{Fault, TURN_POINTS, TechniqueScore};
use crate::game::festival::Account;
use crate::game::medal::Standards;
use crate::game::routine::{FIGURES, RoutineSheet, SHOWING};
use crate::game::scores::Standing;
use crate::i18n::{Localise, Text, Words};
use crate::sim::{Mode, Prop};
use crate::ui::UiState;
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, ITEM, MUTED, PAPER, TextStyle, VERMILION};

const HEAD: f32 = 134.0;
const ROW: f32 = 46.0;
const COLUMN: f32 = 92.0;
/// A deduction of at least this many points is highlighted.
const HEAVY: f64 = 1.0;

pub fn show(canvas: &Canvas, state: &UiState, scores: &ScoreSheet, page: Rect) {
    head(canvas, state, scores, page);
    let table = page.with_min_y(page.top() + HEAD);
    match scores {
        ScoreSheet::Free { routine: lines } => routine(canvas, lines, table),
        ScoreSheet::Contest { cards: lines } | ScoreSheet::Team { cards: lines } => {
            cards(canvas, lines, scores.mode() == Mode::Team, table)
        }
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

    let whole =
        if matches!(mode, Mode::Contest | Mode::Team) { Text::OutOfFifty } else { Text::PointsEarned };
    let whole =
        canvas.text(page.right_top() + vec2(0.0, 56.0), Align2::RIGHT_BOTTOM, whole, BODY.coloured(MUTED));
    let (score, style) = (text::score(mode, scores.total()), HEADING.sized(60.0).coloured(AMBER));
    canvas.text(whole.left_bottom() + vec2(-12.0, 6.0), Align2::RIGHT_BOTTOM, score, style);

    if let Some((words, style)) = standing(state, mode) {
        // A note is too long to share the medal's line.
        let is_note = matches!(state.game.standing, Some(Standing::Assisted | Standing::Unclassed));
        let down = if is_note { 99.0 } else { 80.0 };
        canvas.text(page.right_top() + vec2(0.0, down), Align2::RIGHT_CENTER, words, style);
    }
    let at = page.left_top() + vec2(0.0, 82.0);
    match state.snapshot.rival.as_ref().and_then(|rival| Some((rival, rival.flags?))) {
        Some((rival, flags)) => {
            let beside = emblems::flags(canvas, at, flags) + vec2(10.0, 0.0);
            let red = flags.into_iter().filter(|&is_red| is_red).count();
            let words = if 2 * red > flags.len() { Text::BoutWon } else { Text::BoutLost };
            let words =
                words.with("town", text::town(rival.town)).with("red", red).with("white", flags.len() - red);
            let words = words.with("points", text::score(mode, rival.snapshot.score.unwrap_or(0.0)));
            canvas.text(beside, Align2::LEFT_CENTER, words, BODY.bold());
        }
        None => emblems::grade(canvas, at, Standards::of(mode), scores.total()),
    }
    if let Some(advice) = greatest_cost(scores) {
        canvas.text(page.left_top() + vec2(0.0, 114.0), Align2::LEFT_CENTER, advice, BODY.coloured(AMBER));
    }
}

/// How the run compares with the best.
pub(super) fn standing(state: &UiState, mode: Mode) -> Option<(Words, TextStyle)> {
    Some(match state.game.standing? {
        Standing::NewBest => (Text::NewBest.into(), ITEM.bold().coloured(AMBER)),
        Standing::Behind(best) => (Text::BestSoFar.with("value", text::score(mode, best?)), BODY),
        Standing::Assisted => (Text::AboutMarkedAsPractice.into(), CAPTION.coloured(PAPER)),
        Standing::Unclassed => (Text::AboutOwnRules.into(), CAPTION.coloured(PAPER)),
    })
}

/// Names the line of the sheet that cost the most, if any cost anything.
fn greatest_cost(scores: &ScoreSheet) -> Option<Words> {
    let costs: Vec<(Text, f64)> = match scores {
        ScoreSheet::Contest { cards } | ScoreSheet::Team { cards } => {
            let cost = |fault: Fault| cards.iter().map(|card| card.deductions[fault as usize].points).sum();
            Fault::ALL.map(|fault| (text::fault(fault)[0], cost(fault))).into()
        }
        ScoreSheet::Festival { account } => vec![
            (Text::AccountAway, -account.away),
            (Text::AccountCandles, -account.candles),
            (Text::AccountFall, -account.fall),
        ],
        ScoreSheet::Free { routine } => {
            let showings = routine.showings.iter().filter(|showing| showing.points > 0.0);
            let unsteady = showings.clone().map(|it| it.points / it.steadiness - it.points).sum();
            // A second that was not shown is valued at the mean of those that were.
            let [points, seconds] = showings.fold([0.0; 2], |[p, s], it| [p + it.points, s + it.seconds]);
            let missing = points / seconds * (SHOWING * FIGURES.len() as f64 - seconds);
            vec![
                (Text::Unsteadiness, unsteady),
                (Text::FaultUnfinished, missing),
                (Text::AccountCandles, -routine.candles),
                (Text::AccountFall, -routine.fall),
            ]
        }
    };
    let (name, points) =
        costs.into_iter().filter(|(_, points)| *points >= 0.1).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Text::CostTheMost.with("name", name).with("points", text::points(scores.mode(), points)))
}

/// A row of a table, with its name and its scoring rule.
fn line(canvas: &Canvas, row: Rect, [name, rule]: [impl Localise; 2]) {
    canvas.painter().hline(row.x_range(), row.top(), Stroke::new(1.0, HAIRLINE));
    canvas.text(row.left_center() - vec2(0.0, 9.0), Align2::LEFT_CENTER, name, BODY.bold());
    canvas.text(row.left_center() + vec2(0.0, 11.0), Align2::LEFT_CENTER, rule, CAPTION.sized(12.0));
}

/// A column for each technique, and a row for each fault.
fn cards(canvas: &Canvas, cards: &[TechniqueScore; 5], is_relay: bool, table: Rect) {
    let row = |index: usize| {
        Rect::from_min_size(table.left_top() + vec2(0.0, ROW * (index + 1) as f32), vec2(table.width(), ROW))
    };
    for fault in Fault::ALL {
        let [name, rule] = text::fault(fault);
        let rule = if is_relay && fault == Fault::Form { Text::FaultFormRelayRule } else { rule };
        line(canvas, row(fault as usize), [name, rule]);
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
    let lines = names.into_iter().zip(account.lines());
    bars(
        canvas,
        Mode::Festival,
        &Vec::from_iter(lines.map(|(name, points)| (name.map(Words::from), points))),
        table,
    );
}

fn routine(canvas: &Canvas, routine: &RoutineSheet, table: Rect) {
    let showings = FIGURES.into_iter().zip(routine.showings).map(|((technique, _), showing)| {
        let shown = if showing.prop == Prop::None { Text::Showing } else { Text::ShowingWithProp };
        let shown = shown.with("count", showing.extensions).with("prop", text::prop(showing.prop));
        let shown = shown.with("seconds", showing.seconds.round() as usize);
        let shown = shown.with("steady", (100.0 * showing.steadiness).round() as usize);
        let rule = if showing.seconds > 0.0 { shown } else { Text::FaultUnfinished.into() };
        ([text::technique_in_full(technique), rule], showing.points)
    });
    let others = [
        ([Text::CleanHandOvers, Text::CleanHandOversRule], routine.hand_overs),
        ([Text::FaultCandles, Text::FaultCandlesRule], routine.candles),
        ([Text::AccountFall, Text::FreeFallRule], routine.fall),
    ];
    let lines = showings.chain(others.map(|(names, points)| (names.map(Words::from), points)));
    bars(canvas, Mode::Free, &Vec::from_iter(lines), table);
}

/// A row for each line, with its name, its rule, and its points as a bar and a figure.
fn bars(canvas: &Canvas, mode: Mode, lines: &[([Words; 2], f64)], table: Rect) {
    let height = table.height() / lines.len() as f32;
    let largest = lines.iter().fold(1.0, |largest, (_, points)| points.abs().max(largest));
    for (index, ([name, rule], points)) in lines.iter().enumerate() {
        let row = Rect::from_min_size(
            table.left_top() + vec2(0.0, height * index as f32),
            vec2(table.width(), height),
        );
        line(canvas, row, [name, rule]);
        let (sign, colour) = if *points < 0.0 { ('−', VERMILION) } else { ('+', AMBER) };
        let length = 0.34 * row.width() * (points.abs() / largest) as f32;
        let bar = Align2::LEFT_CENTER.anchor_size(row.center(), vec2(length, 10.0));
        canvas.painter().rect_filled(bar, 3.0, colour.gamma_multiply(0.8));
        let figure = if *points == 0.0 {
            "0".to_owned()
        } else {
            format!("{sign}{}", text::score(mode, points.abs()))
        };
        canvas.text(row.right_center(), Align2::RIGHT_CENTER, figure, ITEM.bold().sized(24.0));
    }
}
