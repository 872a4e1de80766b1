//! Guides that only the headset shows: the lean dial, the pointer's ray, and where to put the hand.
//!
//! They are lines in the world and not part of the panel, so a hand or the pole can hide them.

use glam::{DVec2, Vec2, Vec3, Vec4, vec3};

use super::carry::{self, WITHIN_REACH};
use super::player_rig::PlayerRig;
use crate::app::App;
use crate::lab::marks::{AMBER, JADE, WHITE, light};
use crate::scene::Stroke;
use crate::sim::Control;
use crate::sim::bearer::GUIDED_LEAN;
use crate::snapshot::Pose;

/// How far a ray that meets nothing reaches, m.
const MISS_LENGTH: f32 = 0.4;
/// The lean dial, from the resting eyes, and its radius, m. It is 6° across, with its top at the horizon.
const DIAL_PLACE: Vec3 = vec3(0.0, -0.065, -1.2);
const DIAL_RADIUS: f32 = 0.065;
/// The share of that radius at which full stick is drawn, and the lean that full stick asks for.
const FULL_STICK: f32 = 0.75;
/// Under `direct` that place stands for a smaller lean, rad, and for a move of the support by this much, m.
const CARRIED_LEAN: f64 = 2.5f64.to_radians();
const CARRIED_CUE: f64 = 0.3;
/// The radius of the ring that shows where the butt should be, m.
const CUE_RING: f32 = 0.07;
/// The controller is marked once the heavy pole trails it by this much, m.
const TRAILING: f32 = 0.04;
const VERMILION: [u8; 3] = [255, 96, 64];
/// The backing of every mark, since lanterns and sunlit ground are as bright as the marks.
const DARK: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.98);

pub fn add(strokes: &mut Vec<Stroke>, app: &App, player_rig: &PlayerRig) {
    let world_from_floor = player_rig.play_space().world_from_floor();
    let support = app.subject().1.support.as_vec3();
    let wearer = player_rig.wearer(app);
    let is_awaited = app.waits_for_hold() || player_rig.awaits_hand();
    if is_awaited {
        add_green_ring(strokes, support, WITHIN_REACH);
    }
    add_lean_dial(strokes, app, player_rig);
    if wearer.is_bearer && wearer.handover > 0.0 && is_in_hand(app) {
        if let Some(cue) = player_rig.cue(app).filter(|_| !is_awaited) {
            let centre = support + vec3(cue.x as f32, 0.0, cue.y as f32);
            add_green_ring(strokes, centre, CUE_RING);
        }
        // The hand is drawn under the butt, where the weight holds it back. This shows where he is pulling it.
        let controller = wearer.world_from_grips[wearer.main_hand].map(|grip| grip.position);
        if let Some(hand) = controller.filter(|hand| hand.distance(support) > TRAILING) {
            strokes.push(line(support, hand, light(WHITE, 0.35), 0.002));
            strokes.push(line(hand, hand, DARK, 0.019));
            strokes.push(line(hand, hand, light(WHITE, 1.0), 0.014));
        }
    }
    if let Some((aim, hit)) = player_rig.ray(app) {
        let aim = world_from_floor * aim;
        let end = aim.position + aim.ahead() * hit.map_or(MISS_LENGTH, |hit| hit.range);
        strokes.push(line(aim.position, end, DARK, 0.006));
        strokes.push(line(aim.position, end, light(AMBER, 1.0), 0.003));
    }
}

fn is_in_hand(app: &App) -> bool {
    let bearer = app.subject().1.bearer.as_ref();
    bearer.is_some_and(|bearer| bearer.holding && carry::is_in_hand(bearer.technique))
}

/// The pole from above, with forward at the top, so that a run can be held without looking up. The pole is a
/// ball, the stick or the support a ring, and the cue a diamond.
fn add_lean_dial(strokes: &mut Vec<Stroke>, app: &App, player_rig: &PlayerRig) {
    let snapshot = app.subject().1;
    let is_playing =
        app.menu().is_none() && app.viewer().is_none() && app.lab().is_none() && !app.is_arriving();
    let is_steered = is_playing && app.control() != Control::Auto && app.shows_lean_dial();
    let Some(bearer) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding && is_steered) else { return };
    let (lean, cue, stick) = match app.control() {
        Control::Direct => {
            let cue = player_rig.cue(app).map(|cue| DVec2::new(cue.x, -cue.y) / CARRIED_CUE);
            (snapshot.lean / CARRIED_LEAN, cue, DVec2::ZERO)
        }
        _ => (snapshot.lean / GUIDED_LEAN, bearer.cue, snapshot.input),
    };

    let face = player_rig.play_space().world_from_floor()
        * player_rig.play_space().eye_origin()
        * Pose::at(DIAL_PLACE);
    let to_players_axes = Vec2::from_angle(-player_rig.play_space().heading());
    let at = |place: DVec2| {
        let on_face =
            to_players_axes.rotate(place.as_vec2() * FULL_STICK).clamp_length_max(1.0) * DIAL_RADIUS;
        face * Pose::at(on_face.extend(0.0))
    };
    strokes.push(line(face.position, face.position, DARK, 2.0 * DIAL_RADIUS));
    add_ring(strokes, face, DIAL_RADIUS, light(WHITE, 0.3), 0.002);
    let colour = light(if lean.length() > 1.5 { VERMILION } else { AMBER }, 1.0);
    strokes.push(line(face.position, at(lean).position, colour, 0.004));
    strokes.push(line(at(lean).position, at(lean).position, colour, 0.02));
    if let Some(cue) = cue {
        add_polygon(strokes, at(cue.clamp_length_max(1.0)), 4, 0.012, light(JADE, 1.0), 0.005);
    }
    add_ring(strokes, at(stick), 0.018, light(WHITE, 0.9), 0.003);
}

/// A horizontal ring.
fn add_green_ring(strokes: &mut Vec<Stroke>, position: Vec3, radius: f32) {
    let plane = Pose { position, orientation: glam::Quat::from_rotation_x(std::f32::consts::FRAC_PI_2) };
    add_ring(strokes, plane, radius, DARK, 0.008);
    add_ring(strokes, plane, radius, light(JADE, 1.0), 0.004);
}

fn add_ring(strokes: &mut Vec<Stroke>, plane: Pose, radius: f32, colour: Vec4, width: f32) {
    add_polygon(strokes, plane, 24, radius, colour, width);
}

/// A regular polygon round the origin of the x-y `plane`.
fn add_polygon(strokes: &mut Vec<Stroke>, plane: Pose, sides: u8, radius: f32, colour: Vec4, width: f32) {
    let corner = |index: u8| {
        plane
            * (Vec2::from_angle(std::f32::consts::TAU * f32::from(index) / f32::from(sides)) * radius)
                .extend(0.0)
    };
    strokes.extend((0..sides).map(|side| line(corner(side), corner(side + 1), colour, width)));
}

/// A line whose width is in metres, so that both eyes agree on it. With no length it is a disc.
fn line(from: Vec3, to: Vec3, colour: Vec4, width: f32) -> Stroke {
    Stroke { width_metres: width, ..Stroke::line(from, to, colour, 0.0) }
}
