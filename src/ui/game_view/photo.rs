//! The viewfinder of the photo mode.

use egui::{Align2, Rect, Stroke, pos2, vec2};

use super::{Viewfinder, card};
use crate::i18n::Text;
use crate::input::Device;
use crate::input::ViewerAction::{
    Export, Menu, NextCamera, NextMark, PlayOrPause, PreviousMark, StepBack, StepForward, TakeOver,
};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{AMBER, BODY, CAPTION, NIGHT, PAPER};
use crate::ui::{Request, UiState};

pub fn show(canvas: &mut Canvas, state: &UiState, viewfinder: Viewfinder) {
    let [width, height] = viewfinder.size;
    if !state.in_headset {
        frame(canvas, width as f32 / height as f32, viewfinder.shows_buttons);
    }
    if !viewfinder.shows_buttons {
        // A touch screen has no other button.
        if canvas.device == Device::Touch && canvas.hit_area(canvas.screen(), "show the buttons").clicked() {
            canvas.requests.push(Request::Viewer(TakeOver));
        }
        return;
    }
    let bar = Align2::CENTER_BOTTOM.anchor_size(canvas.area().center_bottom(), vec2(920.0, 84.0));
    card(canvas, bar);
    let cell = |column: u8, row: u8| {
        bar.left_top() + vec2(24.0 + 224.0 * f32::from(column), 26.0 + 32.0 * f32::from(row))
    };
    if viewfinder.is_saving {
        canvas.text(cell(0, 0), Align2::LEFT_CENTER, Text::PhotoSaving, BODY.coloured(AMBER));
    } else {
        canvas.prompt(
            cell(0, 0),
            Request::Viewer(PlayOrPause),
            if viewfinder.is_placing { Text::PlaceHere } else { Text::PhotoTake },
        );
    }
    canvas.prompt(cell(1, 0), Request::Viewer(Export), format!("{width} × {height}"));
    canvas.prompt(cell(3, 0), Request::Viewer(Menu), Text::Back);
    if state.in_headset {
        canvas.prompt(cell(2, 0), Request::Viewer(NextCamera), Text::Camera);
        canvas.text(cell(0, 1), Align2::LEFT_CENTER, Text::PhotoByHead, CAPTION);
        return;
    }
    canvas.prompt(cell(2, 0), Request::Viewer(TakeOver), Text::PhotoHide);
    let look = if canvas.device == Device::Pad { canvas.pad_sticks()[1] } else { Text::PhotoDrag };
    for (column, glyph, name) in [(0, canvas.steering_glyph(), Text::PhotoFly), (1, look.into(), Text::Look)]
    {
        let width = canvas.glyph_width(&glyph);
        canvas.glyph(cell(column, 1) + vec2(width / 2.0, 0.0), &glyph);
        canvas.text(
            cell(column, 1) + vec2(width + 8.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            CAPTION.coloured(PAPER),
        );
    }
    canvas.prompt_pair(cell(2, 1), [PreviousMark, NextMark].map(Request::Viewer), Text::PhotoHeight);
    canvas.prompt_pair(cell(3, 1), [StepBack, StepForward].map(Request::Viewer), Text::PhotoZoom);
}

/// Shades the parts of the screen outside the photo, which always has the screen's height.
fn frame(canvas: &Canvas, aspect: f32, with_thirds: bool) {
    let screen = canvas.screen();
    let picture = Rect::from_center_size(screen.center(), vec2(aspect, 1.0) * screen.height());
    for side in [screen.with_max_x(picture.left()), screen.with_min_x(picture.right())] {
        if side.width() > 1.0 {
            canvas.painter().rect_filled(side, 0.0, NIGHT.gamma_multiply(0.8));
        }
    }
    for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| with_thirds) {
        let (at, stroke) =
            (picture.lerp_inside(vec2(third, third)), Stroke::new(1.0, PAPER.gamma_multiply(0.14)));
        canvas.painter().vline(at.x, picture.y_range(), stroke);
        canvas.painter().line_segment([pos2(picture.left(), at.y), pos2(picture.right(), at.y)], stroke);
    }
}
