//! A film's title and captions, which look the same in the preview and in the export.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Rect, Stroke, pos2, vec2};

use super::Request;
use super::canvas::Canvas;
use super::theme::{AMBER, BODY, HEADING, NIGHT, TextStyle, VERMILION};
use crate::i18n::Text;
use crate::input::ViewerAction;
use crate::viewer::edit::Cue;

/// The heights of the letters, as shares of the area's shorter side.
const TITLE_SIZE: f32 = 0.11;
const CAPTION_SIZE: f32 = 0.05;

/// Draws the cue's text within `area`, which is the whole picture unless that is a panorama.
pub(crate) fn lettering(canvas: &Canvas, area: Rect, cue: &Cue) {
    let (painter, unit) = (canvas.painter(), area.width().min(area.height()));
    // Long text is set smaller, until it takes no more than a share of the height.
    let lay_out = |text: &str, style: TextStyle, share: f32| {
        let at_size = |size: f32| {
            let job = LayoutJob::simple(
                text.to_owned(),
                style.sized(size).font(),
                Color32::PLACEHOLDER,
                0.86 * area.width(),
            );
            painter.layout_job(LayoutJob { halign: Align::Center, ..job })
        };
        let mut smaller = [1.0, 0.8, 0.6].into_iter().map(|scale| at_size(style.size * scale));
        smaller
            .find(|galley| galley.size().y <= share * area.height())
            .unwrap_or_else(|| at_size(style.size * 0.45))
    };
    if let Some((title, opacity)) = cue.title {
        painter.rect_filled(canvas.screen(), 0.0, NIGHT.gamma_multiply(0.8 * opacity));
        let galley = lay_out(title, HEADING.sized(TITLE_SIZE * unit), 0.6);
        let top = area.center() - vec2(0.0, galley.size().y / 2.0 + 0.02 * unit);
        let rule = Stroke::new(0.006 * unit, VERMILION.gamma_multiply(opacity));
        painter.hline(
            top.x - 0.07 * unit..=top.x + 0.07 * unit,
            top.y + galley.size().y + 0.045 * unit,
            rule,
        );
        painter.galley(top, galley, HEADING.colour.gamma_multiply(opacity));
    }
    if !cue.caption.is_empty() {
        let galley = lay_out(cue.caption, BODY.bold().sized(CAPTION_SIZE * unit), 0.3);
        let rect = Align2::CENTER_BOTTOM.anchor_size(area.lerp_inside(vec2(0.5, 0.94)), galley.size());
        painter.rect_filled(
            rect.expand2(vec2(0.025, 0.014) * unit),
            0.012 * unit,
            NIGHT.gamma_multiply(0.88),
        );
        painter.galley(rect.center_top(), galley, BODY.colour);
    }
}

/// The film as it plays in the viewer, `share` of the way through.
pub(super) fn preview(canvas: &mut Canvas, cue: &Cue, share: f64) {
    let screen = canvas.screen();
    lettering(canvas, screen, cue);
    let shown = pos2(screen.width() * share as f32, screen.bottom());
    canvas.painter().rect_filled(
        Rect::from_two_pos(screen.left_bottom() - vec2(0.0, 4.0), shown),
        0.0,
        AMBER,
    );
    let back = [(Request::Viewer(ViewerAction::Menu), Text::EndPreview)];
    canvas.prompt_row(canvas.area().right_top(), Align2::RIGHT_TOP, &back);
}
