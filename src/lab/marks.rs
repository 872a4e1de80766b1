//! The lab's overlay in the world: arrows, stress, the tip's trail, the stick figure and contact flashes.

use glam::{DVec3, Vec3, Vec4};

use super::History;
use crate::scene::{Overlay, Stroke, stress_colour};
use crate::sim::body::{Footing, Skeleton};
use crate::snapshot::{PoleNode, Snapshot};

// In sRGB, so that the legend can use them too.
pub(crate) const SKY: [u8; 3] = [132, 204, 255];
pub const JADE: [u8; 3] = [126, 230, 170];
pub(crate) const ROSE: [u8; 3] = [255, 130, 200];
pub const AMBER: [u8; 3] = [255, 188, 92];
pub(crate) const CORAL: [u8; 3] = [255, 104, 80];
pub(crate) const WHITE: [u8; 3] = [255, 255, 255];

// Arrows are measured in heights of the centre of mass above the support, so that they suit every size.
/// The length of a force that equals the kantō's weight on Earth.
const WEIGHT_ARROW: f64 = 1.0 / 3.0;
/// The length of a wind of 1 m/s.
const WIND_ARROW: f64 = 0.12;
const LONGEST_ARROW: f64 = 1.0;
/// The wind's force is a few hundredths of the weight, and would not be seen at the same scale.
pub(crate) const WIND_FORCE_MAGNIFIED: f64 = 20.0;
const TRAIL_SECONDS: f64 = 8.0;
const FLASH_SECONDS: f64 = 0.3;
/// The length of the friction cone's side as a fraction of the support's height, and the segments in its rim.
const CONE_SIDE: f64 = 0.3;
const CONE_PIECES: u32 = 16;

/// `mass` is the kantō's, kg.
pub(super) fn add(overlay: &mut Overlay, snapshot: &Snapshot, history: &History, mass: f64) {
    let stress_scale = history.stress_scale();
    let stress = |node: &PoleNode| stress_colour((node.stress / stress_scale) as f32);
    pole(&mut overlay.on_top, snapshot, Vec3::ZERO, 5.0, stress);
    trail(&mut overlay.on_top, snapshot, history);
    arrows(&mut overlay.on_top, snapshot, mass);
    flashes(&mut overlay.on_top, snapshot, history);
    if let Some(bearer) = &snapshot.bearer {
        figure(&mut overlay.on_top, &bearer.skeleton);
        footing(&mut overlay.on_top, &bearer.footing);
        // Physics 1 had neither.
        if let Some(slip_limit) = bearer.slip_limit.filter(|_| bearer.holding) {
            centre_of_pressure(&mut overlay.on_top, &bearer.footing);
            friction_cone(&mut overlay.on_top, snapshot, slip_limit);
        }
    }
}

/// Draws the pole's centre line on top of the scene, so that the lanterns cannot hide it.
pub(super) fn centre_line(overlay: &mut Overlay, snapshot: &Snapshot, offset: Vec3, colour: [u8; 3]) {
    pole(&mut overlay.on_top, snapshot, offset, 3.0, |_| colour);
}

/// A faint line where the pole is at the end of its sway.
pub(super) fn envelope(overlay: &mut Overlay, snapshot: &Snapshot, offset: Vec3, colour: [u8; 3]) {
    let place = |node: &PoleNode| node.position.as_vec3() + offset;
    let spans = PoleNode::spans(&snapshot.pole);
    overlay
        .in_world
        .extend(spans.map(|span| Stroke::line(place(&span[0]), place(&span[1]), light(colour, 0.35), 1.5)));
}

/// Converts sRGB and an opacity to linear RGBA.
pub fn light(srgb: [u8; 3], opacity: f64) -> Vec4 {
    Vec3::from(srgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2))).extend(opacity as f32)
}

fn line(from: DVec3, to: DVec3, colour: [u8; 3], width: f32) -> Stroke {
    Stroke::line(from.as_vec3(), to.as_vec3(), light(colour, 1.0), width)
}

fn pole(
    strokes: &mut Vec<Stroke>,
    snapshot: &Snapshot,
    offset: Vec3,
    width: f32,
    colour: impl Fn(&PoleNode) -> [u8; 3],
) {
    let place = |node: &PoleNode| node.position + offset.as_dvec3();
    let spans = || PoleNode::spans(&snapshot.pole);
    // A dark outline separates the line from the lit lanterns behind it.
    strokes.extend(spans().map(|span| line(place(&span[0]), place(&span[1]), [0; 3], width + 3.0)));
    strokes.extend(spans().map(|span| line(place(&span[0]), place(&span[1]), colour(&span[0]), width)));
}

fn trail(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, history: &History) {
    for (from, to) in history.samples().zip(history.samples().skip(1)) {
        let opacity = 1.0 - (snapshot.time - to.time) / TRAIL_SECONDS;
        if opacity > 0.0 {
            strokes.push(Stroke::line(
                from.tip.as_vec3(),
                to.tip.as_vec3(),
                light(WHITE, opacity.min(1.0)),
                2.0,
            ));
        }
    }
}

fn arrows(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, mass: f64) {
    let unit = snapshot.centre_of_mass.distance(snapshot.support);
    let span = |in_units: DVec3| in_units.clamp_length_max(LONGEST_ARROW) * unit;
    let force = |newtons: DVec3| span(newtons / (9.81 * mass) * WEIGHT_ARROW);
    arrow(strokes, snapshot.support, force(snapshot.support_force), JADE);
    arrow(strokes, snapshot.centre_of_mass, force(snapshot.wind_force * WIND_FORCE_MAGNIFIED), ROSE);
    // Beside the kantō on both sides, so that some are in the clear from any camera.
    let wind = span(snapshot.wind * WIND_ARROW);
    for (across, up) in [(-0.5, 0.9), (0.5, 0.9), (-0.5, 1.3), (0.5, 1.3)] {
        let middle = snapshot.support + DVec3::new(across, up, 0.0) * unit;
        arrow(strokes, middle - wind / 2.0, wind, SKY);
    }
}

/// An arrow with four barbs, so that its head is visible from every side.
fn arrow(strokes: &mut Vec<Stroke>, from: DVec3, span: DVec3, colour: [u8; 3]) {
    let Some(along) = span.try_normalize() else { return };
    let (tip, barb) = (from + span, (0.3 * span.length()).min(0.35));
    let (side, other_side) = along.any_orthonormal_pair();
    let barbs = [side, -side, other_side, -other_side].map(|out| tip + (0.4 * out - along) * barb);
    strokes.extend([from].into_iter().chain(barbs).map(|end| line(end, tip, colour, 3.0)));
}

fn flashes(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, history: &History) {
    for (time, place) in history.contacts() {
        let left = (1.0 - (snapshot.time - time) / FLASH_SECONDS).min(1.0) as f32;
        if left > 0.0 {
            strokes.push(Stroke::flash(place.as_vec3(), Vec3::new(4.0, 7.0, 12.0) * left, 0.7));
        }
    }
}

fn figure(strokes: &mut Vec<Stroke>, skeleton: &Skeleton) {
    let mut chain =
        |joints: &[DVec3]| strokes.extend(joints.windows(2).map(|bone| line(bone[0], bone[1], WHITE, 2.0)));
    chain(&[skeleton.pelvis, skeleton.waist, skeleton.neck, skeleton.head]);
    for (arm, leg) in skeleton.arms.iter().zip(&skeleton.legs) {
        chain(&[skeleton.neck, arm.shoulder, arm.elbow, arm.wrist]);
        chain(&[skeleton.pelvis, leg.hip, leg.knee, leg.ankle, leg.toe, leg.heel, leg.ankle]);
    }
}

fn footing(strokes: &mut Vec<Stroke>, footing: &Footing) {
    let corners = footing.area.iter().map(|corner| DVec3::new(corner.x, 0.0, corner.y));
    strokes.extend(corners.clone().zip(corners.cycle().skip(1)).map(|(from, to)| line(from, to, AMBER, 2.0)));
    let (centre, below) = (footing.centre_of_mass, footing.centre_of_mass.with_y(0.0));
    strokes.extend([
        line(centre, below, AMBER, 1.5),
        line(centre, centre, AMBER, 9.0),
        line(below, below, AMBER, 5.0),
    ]);
}

/// A dot at the centre of pressure, and a line from there to the centre of mass.
fn centre_of_pressure(strokes: &mut Vec<Stroke>, footing: &Footing) {
    let place = DVec3::new(footing.centre_of_pressure.x, 0.0, footing.centre_of_pressure.y);
    strokes.extend([line(place, footing.centre_of_mass, CORAL, 1.5), line(place, place, CORAL, 9.0)]);
}

/// The butt slides once the arrow of the support's force leaves this cone.
fn friction_cone(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, slip_limit: f64) {
    let (apex, load) = (snapshot.support, snapshot.support_force.y.max(0.0));
    let rim = |piece: u32| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(piece) / f64::from(CONE_PIECES));
        apex + DVec3::new(slip_limit * cos, load, slip_limit * sin).normalize_or_zero() * (CONE_SIDE * apex.y)
    };
    strokes.extend((0..CONE_PIECES).map(|piece| line(rim(piece), rim(piece + 1), JADE, 1.0)));
    strokes.extend((0..CONE_PIECES).step_by(4).map(|piece| line(apex, rim(piece), JADE, 1.0)));
}
