//! What the modes' pages show beside and within a menu's rows.

use egui::{Align2, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::{card, emblems, guide, score_sheet, tournament};
use crate::game::challenge::FULL_MARKS;
use crate::game::lesson::Lesson;
use crate::game::medal::Standards;
use crate::game::scores::{Class, Division, Trial};
use crate::i18n::{Text, Words};
use crate::input::Seat;
use crate::sim::Mode;
use crate::ui::UiState;
use crate::ui::canvas::Canvas;
use crate::ui::menu::{Access, Item, Menu, Page};
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, ITEM, JADE, MUTED, NIGHT};

/// The size of a page that fills the space beside a narrow column, in points.
const WIDE_PAGE: egui::Vec2 = vec2(824.0, 664.0);
const RULES_WIDTH: f32 = 500.0;

/// Whether the page's column must leave most of the screen free.
pub(crate) fn is_wide(page: Page) -> bool {
    matches!(page, Page::Guide | Page::Tournament | Page::ScoreSheet | Page::ReplaySheet)
}

/// `left` is where the column ends.
pub(crate) fn beside(canvas: &Canvas, state: &UiState, menu: &Menu, left: f32) {
    let page = || {
        let screen = canvas.screen();
        let beside = Align2::LEFT_CENTER.anchor_size(pos2(left + 44.0, screen.center().y), WIDE_PAGE);
        // On an upright phone it goes above the column.
        let above = Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 8.0), WIDE_PAGE);
        let page = if beside.right() > screen.right() { above } else { beside };
        canvas.painter().rect_filled(page, 10.0, NIGHT);
        canvas.panel(page);
        page.shrink2(vec2(30.0, 24.0))
    };
    match (menu.page, menu.selected(), &state.game.sheet) {
        (Page::Guide, Item::Guide(topic), _) => guide::show(canvas, topic, page()),
        (Page::ScoreSheet | Page::ReplaySheet, _, Some(scores)) => {
            score_sheet::show(canvas, state, scores, page())
        }
        (Page::Tournament, ..) => tournament::show(canvas, state, page()),
        (Page::Together, ..) => seats(canvas, state),
        (Page::Programme(mode), ..) => rules(canvas, state, mode, menu.context.access == Access::Owner),
        _ => {}
    }
}

/// A mode's rules, and the score to beat.
fn rules(canvas: &Canvas, state: &UiState, mode: Mode, is_owned: bool) {
    let rules = match mode {
        Mode::Contest => [Text::ContestRule1, Text::ContestRule2, Text::ContestRule3, Text::ContestRule4],
        Mode::Team => [Text::RelayRule1, Text::RelayRule2, Text::ContestRule3, Text::ContestRule4],
        Mode::Free => [Text::FreeRule1, Text::FreeRule2, Text::FreeRule3, Text::FreeRule4],
        _ => [Text::FestivalRule1, Text::FestivalRule2, Text::FestivalRule3, Text::FestivalRule4],
    };
    let rules = rules.map(|rule| canvas.lay_out(RULES_WIDTH - 76.0, rule, BODY));
    let height = 150.0 + rules.iter().map(|rule| rule.size().y + 12.0).sum::<f32>();
    let panel = Align2::RIGHT_BOTTOM.anchor_size(canvas.area().right_bottom(), vec2(RULES_WIDTH, height));
    card(canvas, panel);
    let inner = panel.shrink(24.0);
    canvas.text(inner.left_top(), Align2::LEFT_TOP, Text::TheRules, ITEM.bold().coloured(AMBER));
    let mut at = inner.left_top() + vec2(0.0, 38.0);
    for (index, rule) in rules.into_iter().enumerate() {
        canvas.paragraph(at, 26.0, Words::from(index + 1), BODY.bold().coloured(AMBER));
        let down = rule.size().y + 12.0;
        canvas.painter().galley(at + vec2(26.0, 0.0), rule, BODY.colour);
        at.y += down;
    }
    canvas.painter().hline(inner.x_range(), at.y, Stroke::new(1.0, HAIRLINE));
    let (class, foot) = (Class { mode, ..state.game.class }, inner.with_min_y(at.y + 16.0));
    let (scores, division) = (state.game.scores, state.game.scores.latest(class));
    let whose = match division {
        Some(division) if !division.is_current() => Text::EarlierBest,
        _ if is_owned => Text::YourBest,
        _ => Text::VisitorsBest,
    };
    canvas.text(foot.left_top(), Align2::LEFT_TOP, whose, ITEM.bold());
    canvas.text(foot.left_bottom(), Align2::LEFT_BOTTOM, text::class(class), CAPTION);
    let (best, style) = match division.and_then(|division| scores.best_in(division)) {
        Some(best) => (text::points(mode, best.score), HEADING.coloured(AMBER)),
        None => (Text::NoBestYet.into(), BODY.coloured(MUTED)),
    };
    let best = canvas.text(foot.right_center(), Align2::RIGHT_CENTER, best, style);
    if let Some(score) = scores.best(class).map(|best| best.score) {
        emblems::medal(canvas, best.left_center() - vec2(24.0, 0.0), 13.0, Standards::of(mode).medal(score));
    }
}

/// Who plays each bearer.
fn seats(canvas: &Canvas, state: &UiState) {
    let panel = Align2::RIGHT_BOTTOM.anchor_size(canvas.area().right_bottom(), vec2(RULES_WIDTH, 330.0));
    card(canvas, panel);
    let inner = panel.shrink(24.0);
    canvas.paragraph(
        inner.left_top(),
        inner.width(),
        Text::PressToJoin,
        ITEM.bold().sized(17.0).coloured(AMBER),
    );
    for (bearer, seat) in state.game.seats.taken().iter().enumerate() {
        let row = Rect::from_min_size(
            inner.left_top() + vec2(0.0, 66.0 + 44.0 * bearer as f32),
            vec2(inner.width(), 44.0),
        );
        canvas.painter().hline(row.x_range(), row.top(), Stroke::new(1.0, HAIRLINE));
        canvas.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            Text::BearerNumber.with("number", bearer + 1),
            ITEM,
        );
        let (device, style) = match seat {
            Some(Seat::Keyboard) => (Text::Keyboard, ITEM.bold().coloured(JADE)),
            Some(Seat::Pad(_)) => (Text::Gamepad, ITEM.bold().coloured(JADE)),
            Some(Seat::Hands) => (Text::Headset, ITEM.bold().coloured(JADE)),
            None => (Text::TheComputer, ITEM.coloured(MUTED)),
        };
        canvas.text(row.right_center(), Align2::RIGHT_CENTER, device, style);
    }
}

/// Shows a trial's best and its medal. Returns the row's name.
pub(crate) fn trial_row(canvas: &Canvas, state: &UiState, row: Rect, trial: Trial) -> Words {
    let (name, mode, standards) = match trial {
        Trial::Challenge(challenge) => {
            (text::challenge(challenge).name, Mode::Practice, challenge.standards())
        }
        Trial::WindOfTheDay(_) => (Text::WindOfTheDay, Mode::Free, Standards::of(Mode::Free)),
    };
    let best = state.game.scores.trial_best(trial, state.game.class.difficulty);
    emblems::medal(
        canvas,
        row.right_center() - vec2(26.0, 0.0),
        12.0,
        best.and_then(|best| standards.medal(best)),
    );
    if let Some(best) = best {
        canvas.text(
            row.right_center() - vec2(50.0, 0.0),
            Align2::RIGHT_CENTER,
            text::score(mode, best),
            ITEM,
        );
    }
    name.into()
}

/// Draws a challenge's points and medal, and returns where the items start.
pub(crate) fn challenge_result(canvas: &Canvas, state: &UiState, top: Pos2) -> Pos2 {
    let Some(progress) = state.game.challenge else { return top };
    let points = text::score(Mode::Practice, progress.points());
    let points = canvas.text(top, Align2::LEFT_TOP, points, HEADING.sized(60.0).coloured(AMBER));
    let whole = Text::OutOf.with("value", FULL_MARKS as usize);
    canvas.text(points.right_bottom() + vec2(12.0, -8.0), Align2::LEFT_BOTTOM, whole, BODY.coloured(MUTED));
    emblems::grade(canvas, top + vec2(0.0, 92.0), progress.challenge.standards(), progress.points());
    if let Some((words, style)) = score_sheet::standing(state, Mode::Practice) {
        canvas.paragraph(top + vec2(0.0, 116.0), 440.0, words, style);
    }
    top + vec2(0.0, 170.0)
}

/// Ticks a lesson that has been passed. Returns the row's name.
pub(crate) fn lesson_row(canvas: &Canvas, state: &UiState, row: Rect, lesson: Lesson) -> Words {
    if state.game.scores.has_passed(lesson) {
        let word = canvas.text(
            row.right_center() - vec2(16.0, 0.0),
            Align2::RIGHT_CENTER,
            Text::LessonIsPassed,
            BODY.coloured(JADE),
        );
        let tick =
            [vec2(-26.0, 0.0), vec2(-20.0, 6.0), vec2(-9.0, -7.0)].map(|step| word.left_center() + step);
        canvas.painter().add(Shape::line(tick.to_vec(), Stroke::new(2.5, JADE)));
    }
    text::listed(lesson)
}

/// Shows a best's class and score. Returns the row's name.
pub(crate) fn best_row(canvas: &Canvas, state: &UiState, row: Rect, division: Division) -> Words {
    let class = division.class;
    if let Some(best) = state.game.scores.best_in(division) {
        let score = text::score(class.mode, best.score);
        canvas.text(
            row.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            score,
            ITEM.bold().coloured(if division.is_current() { AMBER } else { MUTED }),
        );
        if division.is_current() {
            let medal = Standards::of(class.mode).medal(best.score);
            emblems::medal(canvas, row.right_center() - vec2(84.0, 0.0), 9.0, medal);
        }
    }
    let mut at = row.left_center() + vec2(170.0, 0.0);
    if !division.is_current() {
        canvas.text(at + vec2(0.0, 9.0), Align2::LEFT_CENTER, Text::OtherPhysics, CAPTION.sized(12.0));
        at.y -= 8.0;
    }
    canvas.text(at, Align2::LEFT_CENTER, text::class(class), CAPTION);
    text::mode(class.mode).into()
}

/// Draws the summary of a passed lesson, and returns where the items start.
pub(crate) fn learnt(canvas: &Canvas, lesson: Lesson, top: Pos2, width: f32) -> Pos2 {
    let (name, [.., learnt]) = (text::listed(lesson), text::lesson(lesson));
    canvas.text(top, Align2::LEFT_TOP, name, ITEM.bold().coloured(AMBER));
    canvas.paragraph(top + vec2(0.0, 36.0), width, learnt, BODY.sized(17.0)).left_bottom() + vec2(0.0, 24.0)
}
