//! What is going wrong, in a player's words. Each warning comes with its cause and fades after it, so none flashes.

use egui::{Align2, Pos2, Rect, vec2};

use super::UiState;
use super::canvas::Canvas;
use super::game_view::terms;
use super::theme::{BODY, VERMILION};
use crate::game::lesson::Side;
use crate::i18n::{Text, Words};
use crate::scene::CIRCLE_RADIUS;
use crate::scene::noise::smoothstep;
use crate::snapshot::{Bearer, Warnings};

/// The most that are shown at once, the most urgent first.
const MOST: usize = 2;
const WIDTH: f32 = 200.0;
/// The lean over which its warning appears, degrees. Full stick under `guided` asks for less.
const LEAN: [f32; 2] = [7.5, 8.5];
/// The levels of [`Warnings`] over which each appears.
const LEVEL: [f32; 2] = [0.3, 0.33];
/// A slip or a stumble is over in a moment, so its warning stays to be read: it fades between these ages, s.
const LINGERING: [f32; 2] = [1.0, 1.5];

/// Each warning and its opacity, the most urgent first.
fn of(screen: &UiState, bearer: &Bearer, minds_circle: bool) -> impl Iterator<Item = (Words, f32)> {
    let (snapshot, rising) =
        (screen.snapshot, |[from, to]: [f32; 2], value: f64| smoothstep(from, to, value as f32));
    let lately = |level: fn(Warnings) -> f64| {
        let samples = screen.history.samples().rev();
        let kept = samples.map(|sample| (sample, 1.0 - rising(LINGERING, snapshot.time - sample.time)));
        let opacities = kept
            .take_while(|&(_, kept)| kept > 0.0)
            .map(|(sample, kept)| kept * rising(LEVEL, level(sample.warnings)));
        opacities.fold(0.0, f32::max)
    };
    let falling = Text::WarnFalling.with("side", terms::side(Side::nearest(snapshot.lean)));
    let away = if minds_circle { bearer.stance.length() } else { 0.0 };
    let all = [
        (falling, rising(LEAN, snapshot.lean.length().to_degrees())),
        (Text::WarnSlipping.into(), lately(|warnings| warnings.slip)),
        (Text::WarnBreaking.into(), lately(|warnings| warnings.breaking)),
        (Text::WarnFooting.into(), lately(|warnings| warnings.footing)),
        (Text::WarnTiring.into(), lately(|warnings| warnings.fatigue)),
        (Text::BackToTheCircle.into(), rising([CIRCLE_RADIUS, CIRCLE_RADIUS + 0.1], away)),
    ];
    all.into_iter().filter(|(_, opacity)| *opacity > 0.0)
}

/// One under another, from `corner`. A lesson or a programme says for itself when the circle matters.
pub fn show(canvas: &mut Canvas, screen: &UiState, bearer: &Bearer, mut corner: Pos2, minds_circle: bool) {
    for (words, opacity) in of(screen, bearer, minds_circle).take(MOST) {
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
