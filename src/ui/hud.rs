//! What is shown during a run. It keeps to the sides: the middle of the screen is the lanterns'.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::gauges::{self, Dial, Labels};
use super::sheet::{MARGIN, Sheet};
use super::text::{self, Say, Text};
use super::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, MUTED, NIGHT};
use super::{Request, Screen, modes};
use crate::input::Action;
use crate::sim::scenario::{Control, Scenario};
use crate::sim::technique::Technique;
use crate::snapshot::{Bearer, Snapshot};

/// The height of a dial's name and reading.
pub const DIAL_LABELS: f32 = 42.0;
/// In the order of their keys.
pub const TECHNIQUES: [Technique; 5] =
    [Technique::Hand, Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Nagashi];
const ROW: f32 = 34.0;
/// Seconds into a run at which the advice begins to fade, and for which it does.
const ADVICE: (f64, f64) = (9.0, 1.5);

/// Where the audience's picture goes on a screen of this many points.
pub fn inset(screen: Rect) -> Rect {
    // It leaves room for the dials below it.
    let height = (screen.height() - 390.0).min(276.0);
    Align2::RIGHT_TOP.anchor_size(screen.shrink(MARGIN).right_top(), vec2(2.0 / 3.0, 1.0) * height)
}

pub fn show(sheet: &mut Sheet, screen: &Screen) {
    let area = sheet.area();
    let has_techniques = screen.outcome.is_none() && screen.snapshot.bearer.is_some();
    corner_plate(sheet, vec2(196.0, if has_techniques { 334.0 } else { 92.0 }));
    headline(sheet, screen);
    if screen.outcome.is_none() {
        dials(sheet, screen);
    }
    if let (None, Some(bearer)) = (screen.outcome, &screen.snapshot.bearer) {
        techniques(sheet, area.left_top() + vec2(0.0, 138.0), bearer);
        if !modes::banner(sheet, screen, sheet.screen().center_top() + vec2(0.0, 10.0)) {
            advice(sheet, screen);
        }
    }
    if let Some(inset) = screen.inset(sheet.screen()) {
        frame(sheet, inset, Text::Audience);
    }
    let mut prompts = vec![
        (Request::Act(Action::Pause), Text::Pause),
        (Request::Act(Action::Retry), Text::Retry),
        (Request::Act(Action::NextCamera), Text::Camera),
        (Request::Act(Action::ToggleLab), Text::Lab),
    ];
    // The ending offers it already.
    prompts.retain(|&(_, name)| name != Text::Retry || screen.outcome.is_none());
    let size = vec2(sheet.prompt_row_width(&prompts), 24.0);
    sheet.plate(Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size).expand2(vec2(14.0, 6.0)));
    sheet.prompt_row(area.center_bottom(), Align2::CENTER_BOTTOM, &prompts);
}

/// Backs what is written in the top left corner.
pub fn corner_plate(sheet: &Sheet, size: egui::Vec2) {
    sheet.plate(
        Rect::from_min_size(sheet.area().left_top(), size)
            .expand(14.0)
            .with_max_y(sheet.area().top() + size.y + 8.0),
    );
}

/// A large dial in each lower corner, and a small one above it.
fn dials(sheet: &Sheet, screen: &Screen) {
    let (area, snapshot) = (sheet.area(), screen.snapshot);
    let [left, right] =
        [area.left_bottom(), area.right_bottom()].map(|corner| corner - vec2(0.0, DIAL_LABELS));
    let dial = |centre, radius, labels| Dial { centre, radius, labels };
    gauges::lean(sheet, dial(right - vec2(92.0, 92.0), 92.0, Labels::Below), snapshot);
    // On an enlarged screen the list of techniques reaches down to the place dial.
    let wind = if area.height() < 640.0 { vec2(198.0, -32.0) } else { vec2(32.0, -196.0) };
    gauges::wind(sheet, dial(left + wind, 32.0, Labels::Right), snapshot);
    if screen.view.first_person {
        gauges::chase(sheet, area.center() - vec2(0.0, 40.0), snapshot);
    }
    if let Some(bearer) = &snapshot.bearer {
        let scale = screen.scenario.rig.preset.bearer_scale();
        gauges::place(sheet, dial(left + vec2(76.0, -76.0), 76.0, Labels::Below), bearer);
        gauges::footing(sheet, dial(right - vec2(32.0, 226.0), 32.0, Labels::Left), bearer, scale);
    }
}

/// A border and a name for a picture that the renderer has drawn.
pub fn frame(sheet: &Sheet, rect: Rect, name: Text) {
    sheet.painter().rect_stroke(rect, 2.0, Stroke::new(1.5, HAIRLINE), StrokeKind::Outside);
    sheet.label(rect.center_bottom() + vec2(0.0, 10.0), Align2::CENTER_TOP, name, CAPTION);
}

/// The time, the pole and its candles.
fn headline(sheet: &Sheet, screen: &Screen) {
    let corner = sheet.area().left_top();
    sheet.text(corner, Align2::LEFT_TOP, text::clock(screen.held_seconds), HEADING.sized(40.0));
    pole_and_candles(sheet, screen.scenario, screen.snapshot, corner + vec2(0.0, 52.0));
}

pub fn pole_and_candles(sheet: &Sheet, scenario: &Scenario, snapshot: &Snapshot, corner: Pos2) {
    let size = text::pole(&scenario.rig);
    let pole = match snapshot.extensions {
        0 => size.into(),
        count => Text::WithExtensions.with("size", size).with("count", count),
    };
    sheet.text(corner, Align2::LEFT_TOP, &pole, BODY.coloured(AMBER));
    let lit = snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count();
    let candles = Text::Lit.with("lit", lit).with("all", snapshot.lanterns.len());
    sheet.text(corner + vec2(0.0, 24.0), Align2::LEFT_TOP, &candles, CAPTION);
}

/// Each technique beside its button. The glow slides from one to the next as his posture does.
fn techniques(sheet: &mut Sheet, top: Pos2, bearer: &Bearer) {
    for (row, technique) in TECHNIQUES.into_iter().enumerate() {
        let at = top + vec2(0.0, ROW * row as f32);
        let band = Align2::LEFT_CENTER.anchor_size(at - vec2(14.0, 0.0), vec2(224.0, ROW - 2.0));
        sheet.fade_rightward(band, AMBER.gamma_multiply(0.35 * bearer.blend.weight(technique) as f32));
        move_row(
            sheet,
            at,
            Action::Technique(technique),
            text::technique_glossed(technique),
            technique == bearer.technique,
        );
    }
    let below = top + vec2(0.0, ROW * (TECHNIQUES.len() as f32 + 0.3));
    move_row(sheet, below, Action::AddExtension, (Text::ExtensionKanji, Text::ExtensionGloss), false);
}

fn move_row(sheet: &mut Sheet, left: Pos2, action: Action, (kanji, name): (Text, Text), chosen: bool) {
    if sheet.hot_spot(Align2::LEFT_CENTER.anchor_size(left, vec2(180.0, ROW)), action).clicked() {
        sheet.requests.push(Request::Act(action));
    }
    if let Some(glyph) = sheet.glyph_for(Request::Act(action)) {
        sheet.glyph(left + vec2(15.0, 0.0), &glyph);
    }
    let style = if chosen { BODY.bold() } else { BODY.coloured(MUTED) };
    sheet.text(left + vec2(60.0, 0.0), Align2::CENTER_CENTER, kanji, style.sized(18.0));
    sheet.text(left + vec2(88.0, 0.0), Align2::LEFT_CENTER, name, style.sized(14.0));
}

/// What the stick does, for the first seconds of a run.
fn advice(sheet: &mut Sheet, screen: &Screen) {
    let opacity = (1.0 - (screen.snapshot.time - ADVICE.0) / ADVICE.1).min(1.0) as f32;
    if opacity <= 0.0 {
        return;
    }
    let panel =
        Align2::CENTER_TOP.anchor_size(sheet.screen().center_top() + vec2(0.0, 10.0), vec2(620.0, 58.0));
    sheet.ui.set_opacity(opacity);
    sheet.panel(panel);
    let mut left = panel.left() + 18.0;
    if screen.scenario.control != Control::Auto {
        let glyph = sheet.steering_glyph();
        let width = sheet.glyph_width(&glyph);
        sheet.glyph(pos2(left + width / 2.0, panel.center().y), &glyph);
        left += width + 16.0;
    }
    let about = text::control(screen.scenario.control).about;
    sheet.paragraph(pos2(left, panel.top() + 11.0), panel.right() - left - 14.0, about, BODY.sized(14.0));
    sheet.ui.set_opacity(1.0);
}

/// Counts down to a run that starts or resumes in full swing.
pub fn count_in(sheet: &Sheet, seconds: f64) {
    let panel = Rect::from_center_size(sheet.screen().center() + vec2(0.0, 172.0), vec2(190.0, 110.0));
    sheet.painter().rect_filled(panel, 10.0, NIGHT);
    sheet.panel(panel);
    let line = |down: f32, words: &dyn Say, style| {
        sheet.text(panel.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, words, style)
    };
    line(26.0, &Text::TakeHold, BODY);
    line(70.0, &seconds.ceil().to_string(), HEADING.sized(48.0).coloured(AMBER));
}
