//! What only the player sees: his controllers, his pointer, and the place to put his hand.

use glam::{Vec3, Vec4, vec3};

use super::carry::WITHIN_REACH;
use super::visitor::Visitor;
use crate::desktop::App;
use crate::lab::marks::{AMBER, JADE, light};
use crate::scene::{Scene, Stroke};

/// How far a ray that meets nothing reaches, m.
const STRAY_RAY: f32 = 0.4;

pub fn add(scene: &mut Scene, app: &App, visitor: &Visitor) {
    let world_from_floor = visitor.room().world_from_floor();
    for grip in visitor.senses().hands.iter().filter_map(|hand| hand.grip.estimate) {
        let grip = world_from_floor * grip;
        scene.add_controller(grip.position, grip.orientation);
    }
    if let Some((aim, hit)) = visitor.ray(app).filter(|(_, hit)| hit.is_some() || app.wants_pointer()) {
        let aim = world_from_floor * aim;
        let end = aim.position + aim.ahead() * hit.map_or(STRAY_RAY, |hit| hit.range);
        scene.overlay.in_world.push(thread(aim.position, end, light(AMBER, 0.6)));
    }
    if app.waits_for_hold() {
        add_ring(scene, app.performance().shown().support.as_vec3());
    }
}

/// Round the butt, as near as the hand must come.
fn add_ring(scene: &mut Scene, centre: Vec3) {
    const SIDES: u8 = 32;
    let corner = |index: u8| {
        let (sin, cos) = (std::f32::consts::TAU * f32::from(index) / f32::from(SIDES)).sin_cos();
        centre + vec3(cos, 0.0, sin) * WITHIN_REACH
    };
    scene
        .overlay
        .in_world
        .extend((0..SIDES).map(|side| thread(corner(side), corner(side + 1), light(JADE, 1.0))));
}

/// A line with a true thickness, which the two eyes can agree on.
fn thread(from: Vec3, to: Vec3, colour: Vec4) -> Stroke {
    Stroke { width_metres: 0.004, ..Stroke::line(from, to, colour, 0.0) }
}
