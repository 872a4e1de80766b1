//! The HUD's warnings. Each fades in and out with its cause, so that none flashes.

use egui::{Align2, Pos2, Rect, vec2};

use super::UiState;
use super::canvas::Canvas;
use super::text;
use super::theme::{BODY, VERMILION};
use crate::game::lesson::Side;
use crate::i18n::{Text, Words};
use crate::scene::CIRCLE_RADIUS;
use crate::scene::noise::smoothstep;
use crate::snapshot::{Bearer, Warnings};

/// The most that are shown at once, the most urgent first.
const MOST: usize = 2;
const WIDTH: f32 = 200.0;
/// The lean warning fades in over this range, in degrees. Full stick under `guided` requests less.
const LEAN: [f32; 2] = [7.5, 8.5];
/// Each of [`Warnings`] fades in over this range of levels.
const LEVEL: [f32; 2] = [0.3, 0.33];
/// A slip or a stumble is brief, so its warning lingers and then fades out between these ages, s.
const LINGERING: [f32; 2] = [1.0, 1.5];

/// Each warning and its opacity, the most urgent first.
fn of(state: &UiState, bearer: &Bearer, warns_of_circle: bool) -> impl Iterator<Item = (Words, f32)> {
    let (snapshot, rising) =
        (state.snapshot, |[from, to]: [f32; 2], value: f64| smoothstep(from, to, value as f32));
    let recent = |level: fn(Warnings) -> f64| {
        let samples = state.history.samples().rev();
        let kept = samples.map(|sample| (sample, 1.0 - rising(LINGERING, snapshot.time - sample.time)));
        let opacities = kept
            .take_while(|&(_, kept)| kept > 0.0)
            .map(|(sample, kept)| kept * rising(LEVEL, level(sample.warnings)));
        opacities.fold(0.0, f32::max)
    };
    let falling = Text::WarnFalling.with("side", text::side(Side::nearest(snapshot.lean)));
    let away = if warns_of_circle { bearer.stance.length() } else { 0.0 };
    let lean = if snapshot.is_being_raised() { 0.0 } else { snapshot.lean.length().to_degrees() };
    let all = [
        (falling, rising(LEAN, lean)),
        (Text::WarnSlipping.into(), recent(|warnings| warnings.slip)),
        (Text::WarnBreaking.into(), recent(|warnings| warnings.breaking)),
        (Text::WarnFooting.into(), recent(|warnings| warnings.footing)),
        (Text::WarnTiring.into(), recent(|warnings| warnings.fatigue)),
        (Text::BackToTheCircle.into(), rising([CIRCLE_RADIUS, CIRCLE_RADIUS + 0.1], away)),
    ];
    all.into_iter().filter(|(_, opacity)| *opacity > 0.0)
}

/// Draws the warnings down from `corner`. `minds_circle` is false when a banner already warns about the circle.
pub fn show(canvas: &mut Canvas, state: &UiState, bearer: &Bearer, mut corner: Pos2, warns_of_circle: bool) {
    for (words, opacity) in of(state, bearer, warns_of_circle).take(MOST) {
        canvas.ui.set_opacity(opacity);
        let words = canvas.lay_out(WIDTH, words, BODY.bold().sized(16.0));
        let plate = Align2::LEFT_TOP.anchor_size(corner, words.size() + vec2(30.0, 12.0));
        canvas.plate(plate);
        let accent = Rect::from_min_size(corner + vec2(8.0, 8.0), vec2(4.0, plate.height() - 16.0));
        canvas.painter().rect_filled(accent, 2.0, VERMILION);
        canvas.painter().galley(corner + vec2(20.0, 9.0), words, BODY.colour);
        corner.y = plate.bottom() + 6.0;
    }
    canvas.ui.set_opacity(1.0);
}
