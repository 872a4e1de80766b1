//! The small pictures of the results: a town's crest, a medal, and the judges' flags.

use egui::{
    Align2, Color32, ColorImage, Id, Pos2, Rect, Stroke, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use crate::game::medal::{Medal, Standards};
use crate::i18n::{Text, Words};
use crate::scene::textures;
use crate::sim::MAX_TOWNS;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BODY, HAIRLINE, MUTED, NIGHT, PAPER, VERMILION};

/// The side of one crest in the texture, in texels.
const CREST: usize = 64;

/// Draws a town's crest, `size` points across.
pub(crate) fn crest(canvas: &Canvas, centre: Pos2, size: f32, town: usize) {
    let (context, id) = (canvas.ui.ctx(), Id::unique("crests"));
    let atlas = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let texel = |index: usize| {
            let [column, row] =
                [index % CREST, index / CREST % CREST].map(|at| (at as f32 + 0.5) / CREST as f32);
            let point = glam::vec2(2.0 * column - 1.0, 1.0 - 2.0 * row);
            let [r, g, b, a] =
                (textures::crest(index / (CREST * CREST), point, 0.05) * 255.0).as_u8vec4().to_array();
            Color32::from_rgba_unmultiplied(r, g, b, a)
        };
        let image =
            ColorImage::new([CREST, CREST * MAX_TOWNS], (0..CREST * CREST * MAX_TOWNS).map(texel).collect());
        let atlas = context.load_texture("crests", image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, atlas.clone()));
        atlas
    });
    let [top, bottom] = [town, town + 1].map(|edge| edge as f32 / MAX_TOWNS as f32);
    let uv = Rect::from_min_max(pos2(0.0, top), pos2(1.0, bottom));
    canvas.painter().image(atlas.id(), Rect::from_center_size(centre, Vec2::splat(size)), uv, Color32::WHITE);
}

pub(crate) fn medal_name(medal: Medal) -> Text {
    [Text::Bronze, Text::Silver, Text::Gold][medal as usize]
}

/// Draws a medal, or an empty ring. It has one, two or three dots, so that it reads without colour.
pub fn medal(canvas: &Canvas, centre: Pos2, radius: f32, medal: Option<Medal>) {
    let Some(medal) = medal else {
        canvas.painter().circle_stroke(centre, radius, Stroke::new(1.0, HAIRLINE));
        return;
    };
    let [red, green, blue] = [[200, 124, 72], [206, 212, 222], [255, 204, 64]][medal as usize];
    canvas.painter().circle_filled(centre, radius, Color32::from_rgb(red, green, blue));
    canvas.painter().circle_stroke(centre, 0.8 * radius, Stroke::new(1.0, NIGHT.gamma_multiply(0.5)));
    for dot in 0..=medal as usize {
        let along = (dot as f32 - medal as usize as f32 / 2.0) * 0.44 * radius;
        canvas.painter().circle_filled(centre + vec2(along, 0.0), 0.15 * radius, NIGHT);
    }
}

/// Draws the medal that a score earns, and what the next one needs, from the left middle at `at`.
pub(crate) fn grade(canvas: &Canvas, at: Pos2, standards: Standards, score: f64) {
    medal(canvas, at + vec2(13.0, 0.0), 13.0, standards.medal(score));
    let earned: Words = standards.medal(score).map_or(Text::NoMedal, medal_name).into();
    let name = canvas.text(at + vec2(36.0, 0.0), Align2::LEFT_CENTER, earned, BODY.bold());
    if let Some((next, least)) = standards.next(score) {
        let words = Text::MedalAt.with("medal", medal_name(next)).with("value", least as usize);
        canvas.text(name.right_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, words, BODY.coloured(MUTED));
    }
}

/// Draws the judges' flags in a row, from the left middle at `at`. Red flags fly up, and white ones hang lower.
pub fn flags(canvas: &Canvas, at: Pos2, flags: [bool; 7]) -> Pos2 {
    const PITCH: f32 = 26.0;
    for (judge, is_red) in flags.into_iter().enumerate() {
        let foot = at + vec2(PITCH * judge as f32, 13.0);
        let top = foot - vec2(0.0, if is_red { 28.0 } else { 22.0 });
        canvas.painter().line_segment([foot, top], Stroke::new(1.5, MUTED));
        canvas.painter().rect_filled(
            Rect::from_min_size(top, vec2(18.0, 13.0)),
            1.0,
            if is_red { VERMILION } else { PAPER },
        );
    }
    at + vec2(PITCH * flags.len() as f32, 0.0)
}
