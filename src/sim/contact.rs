//! Lanterns against each other, the pole, the wires and the ground.
//!
//! Each collides as a free ball. Its cord then takes back the part of the impulse that lies along it,
//! and hands that to the crossbar in the next tick, so the whole kantō keeps its momentum.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::ball::{self, Ball, Hit};
use super::event::{Event, Part};
use super::lanterns::{Hook, Lantern, Touching};
use super::math::at_height;
use super::math::jet::Jet;
use super::pole::place::Place;
use super::rig::Rig;
use super::scenario::LanternDesign;
use super::state::{Scratch, State};

/// Slower than this, in m/s, a contact is resting: it makes no event and does not bounce.
pub const QUIET_SPEED: f64 = 0.03;
/// Paper on bamboo hoops. Estimates.
const RESTITUTION: f64 = 0.35;
const GROUND_FRICTION: f64 = 0.7;
/// The length of bamboo that recoils from a knock, m.
const RECOILING_LENGTH: f64 = 1.0;

/// Impulses that a crossbar has yet to feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    /// N·s.
    pub impulse: DVec3,
    /// Σ impulse × offset along the crossbar.
    pub leverage: DVec3,
}

fn restitution(speed: f64) -> f64 {
    if speed > QUIET_SPEED { RESTITUTION } else { 0.0 }
}

fn report(parts: [Part; 2], hit: Hit, was_touching: bool, events: &mut Vec<Event>) {
    if !was_touching && hit.speed > QUIET_SPEED {
        events.push(Event::Contact { parts, position: hit.position, impulse: hit.impulse, speed: hit.speed });
    }
}

/// Leaves each lantern's ball in `work`.
pub fn resolve(rig: &Rig, state: &mut State, work: &mut Scratch, events: &mut Vec<Event>) {
    let design = &rig.scenario.rig.lantern;
    for (index, (lantern, hook)) in state.lanterns.iter().zip(&rig.hooks).enumerate() {
        work.balls[index] = ball_of(lantern, design, work.places[hook.crossbar].along(hook.offset));
        work.touching[index] = Touching::default();
    }
    if rig.scenario.contacts {
        meet_each_other(rig, state, work, events);
        meet_pole(rig, state, work, events);
    }
    for (index, (lantern, hook)) in state.lanterns.iter_mut().zip(&rig.hooks).enumerate() {
        let point = work.places[hook.crossbar].along(hook.offset);
        let (ball, touching) = (&mut work.balls[index], &mut work.touching[index]);
        if let Some(mut wire) = work.wire.map(|wire| wire.beside(ball))
            && let Some(hit) = ball::collide(ball, &mut wire, restitution)
        {
            report([Part::Lantern(index), Part::Wire], hit, lantern.touching.wire, events);
            touching.wire = true;
        }
        if touching.lantern || touching.pole || touching.wire {
            let along_cord = tether(lantern, design, point, ball);
            state.knocks[hook.crossbar].impulse += along_cord;
            state.knocks[hook.crossbar].leverage += along_cord * hook.offset;
        }
        if rig.has_ground()
            && let Some(hit) = ball::land(ball, restitution, GROUND_FRICTION)
        {
            lay_down(lantern, design, point, ball);
            report([Part::Lantern(index), Part::Ground], hit, lantern.touching.ground, events);
            touching.ground = true;
        }
        lantern.touching = *touching;
    }
}

fn ball_of(lantern: &Lantern, design: &LanternDesign, hook: Jet<DVec3>) -> Ball {
    let centre = lantern.centre(design, hook);
    Ball { position: centre.value, velocity: centre.rate, radius: design.diameter / 2.0, mass: design.mass }
}

fn meet_each_other(rig: &Rig, state: &State, work: &mut Scratch, events: &mut Vec<Event>) {
    let diameter = rig.scenario.rig.lantern.diameter;
    let at_rest = |hook: Hook| DVec3::new(hook.offset, rig.scenario.rig.crossbars[hook.crossbar].height, 0.0);
    for &(a, b) in work.grid.near_pairs(work.balls.iter().map(|ball| ball.position), diameter) {
        let overlap_at_rest =
            at_rest(rig.hooks[a]).distance_squared(at_rest(rig.hooks[b])) < diameter * diameter;
        let (earlier, later) = work.balls.split_at_mut(b);
        if !overlap_at_rest && let Some(hit) = ball::collide(&mut earlier[a], &mut later[0], restitution) {
            let was_touching = state.lanterns[a].touching.lantern && state.lanterns[b].touching.lantern;
            report([Part::Lantern(a), Part::Lantern(b)], hit, was_touching, events);
            (work.touching[a].lantern, work.touching[b].lantern) = (true, true);
        }
    }
}

/// A lantern can reach only the pole near its own crossbar, where the pole is as good as straight.
fn meet_pole(rig: &Rig, state: &mut State, work: &mut Scratch, events: &mut Vec<Event>) {
    let kanto = rig.kanto(state.extensions);
    let bamboo = &kanto.pole.bamboo;
    for (index, (hook, ball)) in rig.hooks.iter().zip(&mut work.balls).enumerate() {
        let Place { point, tangent, .. } = &work.places[hook.crossbar];
        let (piece, distance) = (&kanto.pieces[hook.crossbar], kanto.sites[hook.crossbar].distance);
        let reach = ball.radius + piece.radius;
        let up = (ball.position - point.value)
            .dot(tangent.value)
            .clamp(bamboo.butt - distance, bamboo.tip - distance);
        let position = point.value + tangent.value * up;
        let overlap_at_rest = hook.offset.abs() < reach;
        if overlap_at_rest || position.distance_squared(ball.position) >= reach * reach {
            continue;
        }
        let mass = piece.mass + RECOILING_LENGTH * bamboo.at(distance).mass_per_length;
        let velocity = point.rate + tangent.rate * up;
        let mut pole = Ball { position, velocity, radius: piece.radius, mass };
        if let Some(hit) = ball::collide(ball, &mut pole, restitution) {
            state.knocks[hook.crossbar].impulse += (pole.velocity - velocity) * mass;
            report([Part::Lantern(index), Part::Pole], hit, state.lanterns[index].touching.pole, events);
            work.touching[index].pole = true;
        }
    }
}

/// Puts a ball that has moved freely back on its cord, and gives the impulse that the cord took.
fn tether(lantern: &mut Lantern, design: &LanternDesign, hook: Jet<DVec3>, ball: &mut Ball) -> DVec3 {
    let cord = (ball.position - hook.value).normalize_or(lantern.cord.value);
    lantern.cord.value = cord;
    lantern.cord.rate = (ball.velocity - hook.rate).reject_from_normalized(cord) / design.hang_length;
    let free = std::mem::replace(ball, ball_of(lantern, design, hook));
    (free.velocity - ball.velocity) * design.mass
}

/// Swings a grounded lantern aside. Paper crumples and a cord goes slack, so it never props up the pole.
fn lay_down(lantern: &mut Lantern, design: &LanternDesign, hook: Jet<DVec3>, ball: &mut Ball) {
    let rise = ((ball.position.y - hook.value.y) / design.hang_length).clamp(-1.0, 0.9);
    let aside = lantern.cord.value.xz().normalize_or(glam::DVec2::Y) * (1.0 - rise * rise).sqrt();
    ball.position = hook.value + at_height(aside, rise) * design.hang_length;
    tether(lantern, design, hook, ball);
}
