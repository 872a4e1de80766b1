//! The HUD's four dials. All are seen from above with forward at the top, so they move as the stick does.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::canvas::Canvas;
use super::hud::DIAL_LABELS;
use super::theme::{AMBER, BODY, CAPTION, GLASS, HAIRLINE, JADE, MUTED, NIGHT, PAPER, SKY, VERMILION};
use crate::i18n::{Text, Words};
use crate::settings::Dials;
use crate::sim::SAFETY_STOP;
use crate::sim::bearer::GUIDED_LEAN;
use crate::sim::venue::CIRCLE_RADIUS;
use crate::snapshot::{Bearer, Snapshot};

/// The fraction of the lean dial's radius that full stick reaches. The lean that full stick requests is drawn
/// at the same radius, and the safety stop is at the rim.
const STICK_RING: f64 = 0.72;

/// How far full stick moves the marks in the middle of the picture, in points.
const CUE_RADIUS: f32 = 170.0;
/// The marks never reach further than this from the middle.
pub(crate) const CUE_REACH: f32 = CUE_RADIUS + 24.0;

/// The share of the place dial's radius that the circle takes.
const CIRCLE_RING: f64 = 0.8;
/// The drift arrow points to where the bearer will be in this many seconds.
const DRIFT_AHEAD: f64 = 1.8;
/// The wind at which its arrow is three quarters of its greatest length, m/s.
const BRISK_WIND: f64 = 2.0;
/// The distance that the footing dial's radius covers, m at adult scale.
const FOOTING_SPAN: f64 = 0.5;

/// The room for labels at a dial's side, in points.
const SIDE_LABELS: f32 = 88.0;

#[derive(Clone, Copy, Debug)]
pub struct Dial {
    pub centre: Pos2,
    pub radius: f32,
    pub labels: Labels,
}

/// Where a dial's name and reading go.
#[derive(Clone, Copy, Debug)]
pub enum Labels {
    Below,
    Left,
    Right,
}

impl Dial {
    /// The point at (right, forward), in radii from the centre.
    fn at(self, place: DVec2) -> Pos2 {
        self.centre + self.span(place)
    }

    fn span(self, vector: DVec2) -> Vec2 {
        vec2(vector.x as f32, -vector.y as f32) * self.radius
    }

    fn ring(self, canvas: &Canvas, share: f64, stroke: Stroke) {
        canvas.painter().circle_stroke(self.centre, self.radius * share as f32, stroke);
    }

    /// Draws the dial's background, name and reading.
    fn face(self, canvas: &Canvas, name: Text, reading: Words, colour: Color32) {
        // Side labels may overlap the bearer's hands, so the background extends under them.
        let disc = Rect::from_center_size(self.centre, Vec2::splat(2.0 * self.radius));
        let glass = match self.labels {
            Labels::Below => disc,
            Labels::Left => disc.with_min_x(disc.left() - SIDE_LABELS),
            Labels::Right => disc.with_max_x(disc.right() + SIDE_LABELS),
        };
        canvas.painter().rect_filled(glass, self.radius, GLASS);
        self.ring(canvas, 1.0, Stroke::new(1.0, HAIRLINE));
        let clear = self.radius + 8.0;
        let (offset, align) = match self.labels {
            Labels::Below => (vec2(0.0, clear), Align2::CENTER_TOP),
            Labels::Left => (vec2(-clear, -17.0), Align2::RIGHT_TOP),
            Labels::Right => (vec2(clear, -17.0), Align2::LEFT_TOP),
        };
        if let Labels::Below = self.labels {
            // A backing keeps the labels legible over the street's lanterns.
            let width =
                canvas.width_of(name, CAPTION).max(canvas.width_of(&reading, BODY.bold())).max(56.0) + 20.0;
            let plate = align.anchor_size(self.centre + offset - vec2(0.0, 5.0), vec2(width, 43.0));
            canvas.painter().rect_filled(plate, 10.0, GLASS);
        }
        canvas.text(self.centre + offset, align, name, CAPTION);
        canvas.text(self.centre + offset + vec2(0.0, 18.0), align, reading, BODY.bold().coloured(colour));
    }

    fn cross_hairs(self, canvas: &Canvas, share: f64) {
        for axis in [DVec2::X * share, DVec2::Y * share] {
            canvas.painter().line_segment([self.at(-axis), self.at(axis)], Stroke::new(1.0, HAIRLINE));
        }
    }
}

/// From a horizontal (x, z) of the world to (right, forward).
fn from_above(ground: DVec2) -> DVec2 {
    DVec2::new(ground.x, -ground.y)
}

/// Maps a lean, in radians and stick axes, to the dial. The scale matches the stick's over its range, and is
/// compressed from there to the rim.
fn lean_place(lean: DVec2) -> DVec2 {
    let angle = lean.length();
    let beyond = ((angle - GUIDED_LEAN) / (SAFETY_STOP - GUIDED_LEAN)).clamp(0.0, 1.0);
    let within = (angle / GUIDED_LEAN).min(1.0);
    lean.normalize_or_zero() * (STICK_RING * within + (1.0 - STICK_RING) * beyond)
}

/// Draws the `shown` dials: a large one in each lower corner, and a small one above it. `scale` is the bearer's
/// height as a fraction of an adult's.
pub(crate) fn in_corners(canvas: &Canvas, shown: Dials, snapshot: &Snapshot, scale: f64) {
    let area = canvas.area();
    let [left, right] =
        [area.left_bottom(), area.right_bottom()].map(|corner| corner - vec2(0.0, DIAL_LABELS));
    let dial = |centre, radius, labels| Dial { centre, radius, labels };
    if shown.lean {
        lean(canvas, dial(right - vec2(92.0, 92.0), 92.0, Labels::Below), snapshot);
    }
    if shown.wind {
        // On an enlarged screen a banner reaches down to the place dial.
        let offset = if area.height() < 640.0 { vec2(198.0, -32.0) } else { vec2(32.0, -196.0) };
        wind(canvas, dial(left + offset, 32.0, Labels::Right), snapshot);
    }
    let Some(bearer) = &snapshot.bearer else { return };
    if shown.place {
        place(canvas, dial(left + vec2(76.0, -76.0), 76.0, Labels::Below), bearer);
    }
    if shown.footing {
        footing(canvas, dial(right - vec2(32.0, 226.0), 32.0, Labels::Left), snapshot, bearer, scale);
    }
}

/// The pole as a glowing ball, the stick as a ring, and the cue, if any, as a diamond.
pub fn lean(canvas: &Canvas, dial: Dial, snapshot: &Snapshot) {
    let angle = snapshot.lean.length();
    let colour = if angle > 1.5 * GUIDED_LEAN { VERMILION } else { AMBER };
    dial.face(canvas, Text::Lean, Text::Degrees.number(angle.to_degrees(), 1), colour);
    dial.cross_hairs(canvas, STICK_RING);
    dial.ring(canvas, STICK_RING / 2.0, Stroke::new(1.0, HAIRLINE));
    dial.ring(canvas, STICK_RING, Stroke::new(1.0, MUTED));
    dial.ring(
        canvas,
        0.98,
        Stroke::new(3.0, VERMILION.gamma_multiply((angle / SAFETY_STOP).min(1.0) as f32)),
    );

    let painter = canvas.painter();
    let pole = dial.at(lean_place(snapshot.lean));
    painter.line_segment([dial.centre, pole], Stroke::new(2.5, colour.gamma_multiply(0.7)));
    for (radius, opacity) in [(15.0, 0.1), (11.0, 0.2), (7.0, 1.0)] {
        painter.circle_filled(pole, radius, colour.gamma_multiply(opacity));
    }
    if let Some(cue) = cue(snapshot) {
        diamond(canvas, dial.at(cue * STICK_RING), 9.0, Stroke::NONE);
    }
    painter.circle_stroke(dial.at(snapshot.input * STICK_RING), 11.5, Stroke::new(2.0, PAPER));
}

/// The cue and the stick, drawn large in the middle of the picture, where the player is looking. They are in
/// screen space: looking up, forward in the world is down the screen, so marks in the world would move against
/// the stick.
pub(crate) fn centre_cue(canvas: &Canvas, centre: Pos2, snapshot: &Snapshot) {
    let Some(cue) = cue(snapshot) else { return };
    let at = |stick: DVec2| centre + vec2(stick.x as f32, -stick.y as f32) * CUE_RADIUS;
    diamond(canvas, at(cue), 14.0, Stroke::new(2.5, NIGHT));
    for stroke in [Stroke::new(7.0, NIGHT), Stroke::new(3.0, PAPER)] {
        canvas.painter().circle_stroke(at(snapshot.input), 21.0 - stroke.width / 2.0, stroke);
    }
}

fn cue(snapshot: &Snapshot) -> Option<DVec2> {
    snapshot.bearer.as_ref().filter(|bearer| bearer.holding)?.cue.map(|cue| cue.clamp_length_max(1.0))
}

fn diamond(canvas: &Canvas, centre: Pos2, radius: f32, edge: Stroke) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| centre + corner * radius);
    canvas.painter().add(Shape::convex_polygon(corners.to_vec(), JADE, edge));
}

/// The bearer's position in the circle, and his drift.
pub fn place(canvas: &Canvas, dial: Dial, bearer: &Bearer) {
    let distance = bearer.stance.length();
    let (name, colour) =
        if distance > CIRCLE_RADIUS { (Text::Outside, VERMILION) } else { (Text::Place, PAPER) };
    dial.face(canvas, name, Text::Metres.number(distance, 1), colour);
    dial.cross_hairs(canvas, CIRCLE_RING);
    dial.ring(canvas, CIRCLE_RING, Stroke::new(2.0, colour.gamma_multiply(0.8)));

    let radii_per_metre = CIRCLE_RING / CIRCLE_RADIUS;
    let here = dial.at((from_above(bearer.stance) * radii_per_metre).clamp_length_max(0.94));
    let drift = (from_above(bearer.drift) * DRIFT_AHEAD * radii_per_metre).clamp_length_max(0.55);
    canvas.arrow(here, dial.span(drift), 2.5, AMBER);
    canvas.painter().circle_filled(here, 5.0, colour);
}

pub fn wind(canvas: &Canvas, dial: Dial, snapshot: &Snapshot) {
    let wind = from_above(snapshot.wind.xz());
    dial.face(canvas, Text::Wind, Text::MetresPerSecond.number(wind.length(), 1), SKY);
    let half = wind / (wind.length() + BRISK_WIND / 3.0) * 0.9;
    canvas.arrow(dial.at(-half), dial.span(2.0 * half), 3.0, SKY);
}

/// The base of support and the centre of pressure. The bearer must step when the centre reaches the edge.
pub fn footing(canvas: &Canvas, dial: Dial, snapshot: &Snapshot, bearer: &Bearer, scale: f64) {
    let footing = &bearer.footing;
    let (state, colour) = match () {
        () if snapshot.warnings().footing > 0.0 => (Text::FootingLost, VERMILION),
        () if footing.margin <= 0.0 => (Text::FootingAtEdge, AMBER),
        () => (Text::FootingFirm, JADE),
    };
    dial.face(canvas, Text::Footing, state.into(), colour);
    let at = |ground: DVec2| {
        let from_centre = from_above(ground - footing.centre_of_mass.xz());
        dial.at((from_centre / (FOOTING_SPAN * scale)).clamp_length_max(0.95))
    };
    let outline = footing.area.iter().map(|&corner| at(corner)).collect();
    canvas.painter().add(Shape::convex_polygon(outline, colour.gamma_multiply(0.25), Stroke::NONE));
    for leg in &bearer.skeleton.legs {
        let sole = Stroke::new(5.0, if leg.planted { colour } else { HAIRLINE });
        canvas.painter().line_segment([at(leg.heel.xz()), at(leg.toe.xz())], sole);
    }
    canvas.painter().circle_filled(at(footing.centre_of_pressure), 3.5, PAPER);
}
