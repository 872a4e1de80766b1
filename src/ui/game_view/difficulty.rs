//! The card for choosing the difficulty: its name, its level, and what it demands of the player.

use egui::{Align2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use crate::game::difficulty::Difficulty;
use crate::input::{Direction, Nav};
use crate::ui::Request;
use crate::ui::canvas::Canvas;
use crate::ui::options::OptionRow;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, MUTED, PAPER};

/// The card is as high as this many of a menu's rows.
pub(crate) const ROWS: usize = 3;
/// The spacing of the level's bars, in points.
const BAR_PITCH: f32 = 20.0;
const ARROW: f32 = 44.0;

/// The card is item `index` of its menu. `difficulty` is `None` under `auto`.
pub(crate) fn card(
    canvas: &mut Canvas,
    rect: Rect,
    index: usize,
    is_selected: bool,
    option: &OptionRow,
    difficulty: Option<Difficulty>,
) {
    let card = rect.with_min_x(rect.left() - 20.0).with_max_y(rect.bottom() - 8.0);
    let (fill, edge) =
        if is_selected { (0.16, Stroke::new(2.5, AMBER)) } else { (0.05, Stroke::new(1.0, MUTED)) };
    canvas.painter().rect(card, 10.0, AMBER.gamma_multiply(fill), edge, StrokeKind::Inside);
    canvas.text(rect.left_top() + vec2(0.0, 10.0), Align2::LEFT_TOP, option.name, CAPTION);
    canvas.text(
        rect.left_top() + vec2(0.0, 28.0),
        Align2::LEFT_TOP,
        &option.value,
        HEADING.sized(26.0).coloured(AMBER),
    );
    canvas.paragraph(rect.left_top() + vec2(0.0, 66.0), rect.width() - 14.0, option.about, BODY.sized(14.0));

    let width = BAR_PITCH * Difficulty::LADDER.len() as f32;
    let bars = Rect::from_min_size(pos2(rect.right() - ARROW - width, rect.top() + 16.0), vec2(width, 36.0));
    for (step, rung) in Difficulty::LADDER.into_iter().enumerate() {
        let height = bars.height() * (step + 1) as f32 / Difficulty::LADDER.len() as f32;
        let foot = bars.left_bottom() + vec2(BAR_PITCH * (step as f32 + 0.5), 0.0);
        let bar = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(BAR_PITCH - 6.0, height));
        let is_reached = difficulty.is_some_and(|chosen| rung <= chosen);
        canvas.painter().rect_filled(bar, 2.0, if is_reached { AMBER } else { MUTED.gamma_multiply(0.25) });
    }
    for (direction, outward) in [(Direction::Left, Vec2::LEFT), (Direction::Right, Vec2::RIGHT)] {
        let centre = bars.center() + outward * (width + ARROW) / 2.0;
        let response =
            canvas.hit_area(Rect::from_center_size(centre, Vec2::splat(ARROW)), (direction, index));
        if response.clicked() {
            canvas.requests.extend([Request::Point(index), Request::Nav(Nav::Move(direction))]);
        }
        canvas.triangle(
            centre - outward * 4.0,
            outward * 11.0,
            if is_selected || response.hovered() { AMBER } else { PAPER },
        );
    }
}
