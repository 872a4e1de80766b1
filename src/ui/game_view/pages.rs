//! What the modes' pages show beside and within a menu's rows.

use egui::{Align2, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::{card, guide, score_sheet};
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Division};
use crate::i18n::{Text, Words};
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
pub fn is_wide(page: Page) -> bool {
    matches!(page, Page::Guide | Page::ScoreSheet | Page::ReplaySheet)
}

/// `left` is where the column ends.
pub fn beside(canvas: &Canvas, state: &UiState, menu: &Menu, left: f32) {
    let page = || {
        let page = Align2::LEFT_CENTER.anchor_size(pos2(left + 44.0, canvas.screen().center().y), WIDE_PAGE);
        canvas.painter().rect_filled(page, 10.0, NIGHT);
        canvas.panel(page);
        page.shrink2(vec2(30.0, 24.0))
    };
    match (menu.page, menu.selected(), &state.game.sheet) {
        (Page::Guide, Item::Guide(topic), _) => guide::show(canvas, topic, page()),
        (Page::ScoreSheet | Page::ReplaySheet, _, Some(scores)) => {
            score_sheet::show(canvas, state, scores, page())
        }
        (Page::Programme(mode), ..) => rules(canvas, state, mode, menu.context.access == Access::Owner),
        _ => {}
    }
}

/// A mode's rules, and the score to beat.
fn rules(canvas: &Canvas, state: &UiState, mode: Mode, is_owned: bool) {
    let rules = match mode {
        Mode::Contest => [Text::ContestRule1, Text::ContestRule2, Text::ContestRule3, Text::ContestRule4],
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
    canvas.text(foot.right_center(), Align2::RIGHT_CENTER, best, style);
}

/// Ticks a lesson that has been passed. Returns the row's name.
pub fn lesson_row(canvas: &Canvas, state: &UiState, row: Rect, lesson: Lesson) -> Words {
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
pub fn best_row(canvas: &Canvas, state: &UiState, row: Rect, division: Division) -> Words {
    let class = division.class;
    if let Some(best) = state.game.scores.best_in(division) {
        let score = text::score(class.mode, best.score);
        canvas.text(
            row.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            score,
            ITEM.bold().coloured(if division.is_current() { AMBER } else { MUTED }),
        );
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
pub fn learnt(canvas: &Canvas, lesson: Lesson, top: Pos2, width: f32) -> Pos2 {
    let (name, [.., learnt]) = (text::listed(lesson), text::lesson(lesson));
    canvas.text(top, Align2::LEFT_TOP, name, ITEM.bold().coloured(AMBER));
    canvas.paragraph(top + vec2(0.0, 36.0), width, learnt, BODY.sized(17.0)).left_bottom() + vec2(0.0, 24.0)
}
