//! Lanterns against each other, the pole, the wires and the ground.
//!
//! Each collides as a free ball. Its cord then takes back the part of the impulse that lies along it,
//! and hands that to the crossbar in the next tick, so the whole kantō keeps its momentum.
//!
//! In most ticks nothing touches. So whole columns are ruled out first, and only the rest become balls.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::ball::{self, Ball, Hit};
use super::event::{Event, Part};
use super::lanterns::{Centres, Hook};
use super::math::at_height;
use super::math::lanes::{Lanes, widest};
use super::pole::place::{Place, Places};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::wires::Wire;

/// Slower than this, in m/s, a contact is resting: it makes no event and does not bounce.
pub const QUIET_SPEED: f64 = 0.03;
/// Paper on bamboo hoops. Estimates.
const RESTITUTION: f64 = 0.35;
const GROUND_FRICTION: f64 = 0.7;

/// Impulses that a crossbar has yet to feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    /// N·s.
    pub impulse: DVec3,
    /// Σ impulse × offset along the crossbar.
    pub leverage: DVec3,
}

/// A touch is remembered for this many ticks. Until it is forgotten, the next is the same contact and makes
/// no event, so a lantern that trembles against something does not chatter.
const JUST_NOW: u8 = 24;

/// How fresh a lantern's last touch of each kind is, from [`JUST_NOW`] down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touching([u8; 4]);

const LANTERN: usize = 0;
const POLE: usize = 1;
const WIRE: usize = 2;
const GROUND: usize = 3;

/// One tick's contacts, while they are resolved.
struct Contacts<'a> {
    rig: &'a Rig,
    state: &'a mut State,
    places: &'a [Places],
    centres: &'a mut [Centres],
    touched_before: &'a [Touching],
    events: &'a mut Vec<Event>,
    /// Whether any ball has left its cord.
    any_loose: bool,
}

/// Moves the centres in `work` along with the cords.
pub fn resolve(rig: &Rig, state: &mut State, work: &mut Scratch, events: &mut Vec<Event>) {
    let Scratch { places, centres, touched_before, neighbours, wire, .. } = work;
    touched_before.clone_from(&state.touching);
    state
        .touching
        .iter_mut()
        .flat_map(|touching| &mut touching.0)
        .for_each(|fresh| *fresh = fresh.saturating_sub(1));
    let mut contacts = Contacts { rig, state, places, centres, touched_before, events, any_loose: false };
    widest(
        #[inline(always)]
        || {
            if rig.scenario.contacts {
                neighbours
                    .touching(rig, contacts.centres)
                    .iter()
                    .for_each(|&pair| contacts.meet_lantern(pair));
                contacts.find_pole();
            }
        },
    );
    if let Some(wire) = wire {
        (0..rig.hooks.len()).for_each(|index| contacts.meet_wire(index, wire));
    }
    if contacts.any_loose {
        for index in 0..rig.hooks.len() {
            if contacts.state.touching[index].0.contains(&JUST_NOW) {
                contacts.take_up_cord(index);
            }
        }
    }
    if rig.has_ground() {
        contacts.find_ground();
    }
}

pub fn ball_of(rig: &Rig, centres: &[Centres], index: usize) -> Ball {
    let (hook, design) = (rig.hooks[index], &rig.scenario.rig.lantern);
    let Centres { position, velocity } = &centres[hook.column];
    let (position, velocity) = (position.lane(hook.lane()), velocity.lane(hook.lane()));
    Ball { position, velocity, radius: design.diameter / 2.0, mass: design.mass }
}

fn restitution(speed: f64) -> f64 {
    if speed > QUIET_SPEED { RESTITUTION } else { 0.0 }
}

impl Contacts<'_> {
    fn ball(&self, index: usize) -> Ball {
        ball_of(self.rig, self.centres, index)
    }

    fn set_ball(&mut self, index: usize, ball: Ball) {
        let hook = self.rig.hooks[index];
        self.centres[hook.column].position.set_lane(hook.lane(), ball.position);
        self.centres[hook.column].velocity.set_lane(hook.lane(), ball.velocity);
        self.any_loose = true;
    }

    fn report(&mut self, parts: [Part; 2], Hit { position, speed, impulse }: Hit, was_touching: bool) {
        if !was_touching && speed > QUIET_SPEED {
            self.events.push(Event::Contact { parts, position, impulse, speed });
        }
    }

    fn meet_lantern(&mut self, (a, b): (usize, usize)) {
        let (mut first, mut second) = (self.ball(a), self.ball(b));
        let Some(hit) = ball::collide(&mut first, &mut second, restitution) else { return };
        for (index, ball) in [(a, first), (b, second)] {
            self.set_ball(index, ball);
            self.state.touching[index].0[LANTERN] = JUST_NOW;
        }
        let was_touching = self.touched_before[a].0[LANTERN] > 0 && self.touched_before[b].0[LANTERN] > 0;
        self.report([Part::Lantern(a), Part::Lantern(b)], hit, was_touching);
    }

    /// A lantern can reach only the pole near its own crossbar, where the pole is as good as straight.
    #[inline(always)]
    fn find_pole(&mut self) {
        let (kanto, radius) =
            (self.rig.kanto(self.state.extensions), self.rig.scenario.rig.lantern.diameter / 2.0);
        for (column, hooks) in self.rig.columns.iter().enumerate() {
            let (places, reach) =
                (&self.places[hooks.crossbars], kanto.pieces_abreast[hooks.crossbars].radius + radius);
            let away = (self.centres[column].position - places.point.value).across(places.tangent.value);
            let overlap = reach * reach - away.length_squared();
            if (overlap * hooks.present).any_positive() {
                hooks.among(overlap).for_each(|index| self.meet_pole(index));
            }
        }
    }

    fn meet_pole(&mut self, index: usize) {
        let (kanto, Hook { crossbar, offset, .. }) =
            (self.rig.kanto(self.state.extensions), self.rig.hooks[index]);
        let (mut ball, Place { point, tangent, .. }) =
            (self.ball(index), Place::among(self.places, crossbar));
        let (piece, distance, bamboo) =
            (&kanto.pieces[crossbar], kanto.sites[crossbar].distance, &kanto.pole.bamboo);
        let up = (ball.position - point.value)
            .dot(tangent.value)
            .clamp(bamboo.butt - distance, bamboo.tip - distance);
        let (position, velocity) = (point.value + tangent.value * up, point.rate + tangent.rate * up);
        let mut pole = Ball { position, velocity, radius: piece.radius, mass: piece.recoiling_mass };
        let overlap_at_rest = offset.abs() < ball.radius + piece.radius;
        if !overlap_at_rest && let Some(hit) = ball::collide(&mut ball, &mut pole, restitution) {
            self.set_ball(index, ball);
            self.state.knocks[crossbar].impulse += (pole.velocity - velocity) * pole.mass;
            self.state.touching[index].0[POLE] = JUST_NOW;
            self.report([Part::Lantern(index), Part::Pole], hit, self.touched_before[index].0[POLE] > 0);
        }
    }

    fn meet_wire(&mut self, index: usize, wire: &Wire) {
        let mut ball = self.ball(index);
        let mut wire = wire.beside(&ball);
        if let Some(hit) = ball::collide(&mut ball, &mut wire, restitution) {
            self.set_ball(index, ball);
            self.state.touching[index].0[WIRE] = JUST_NOW;
            self.report([Part::Lantern(index), Part::Wire], hit, self.touched_before[index].0[WIRE] > 0);
        }
    }

    fn take_up_cord(&mut self, index: usize) {
        let (Hook { crossbar, offset, .. }, along_cord) = (self.rig.hooks[index], self.tether(index));
        self.state.knocks[crossbar].impulse += along_cord;
        self.state.knocks[crossbar].leverage += along_cord * offset;
    }

    /// Puts a ball that has moved freely back on its cord, and gives the impulse that the cord took.
    fn tether(&mut self, index: usize) -> DVec3 {
        let (hook, length, free) =
            (self.rig.hooks[index], self.rig.scenario.rig.lantern.hang_length, self.ball(index));
        let (point, cords) = (
            Place::among(self.places, hook.crossbar).along(hook.offset),
            &mut self.state.lanterns[hook.column].cord,
        );
        let cord = (free.position - point.value).normalize_or(cords.value.lane(hook.lane()));
        let swing = (free.velocity - point.rate).reject_from_normalized(cord);
        cords.value.set_lane(hook.lane(), cord);
        cords.rate.set_lane(hook.lane(), swing / length);
        let velocity = point.rate + swing;
        self.set_ball(index, Ball { position: point.value + cord * length, velocity, ..free });
        (free.velocity - velocity) * free.mass
    }

    fn find_ground(&mut self) {
        let radius = Lanes::splat(self.rig.scenario.rig.lantern.diameter / 2.0);
        for (column, hooks) in self.rig.columns.iter().enumerate() {
            let depth = radius - self.centres[column].position.y;
            if depth.any_positive() {
                hooks.among(depth).for_each(|index| self.meet_ground(index));
            }
        }
    }

    /// Swings a grounded lantern aside. Paper crumples and a cord goes slack, so it never props up the pole.
    fn meet_ground(&mut self, index: usize) {
        let (hook, length, mut ball) =
            (self.rig.hooks[index], self.rig.scenario.rig.lantern.hang_length, self.ball(index));
        let Some(hit) = ball::land(&mut ball, restitution, GROUND_FRICTION) else { return };
        let point = Place::among(self.places, hook.crossbar).along(hook.offset).value;
        let rise = ((ball.position.y - point.y) / length).clamp(-1.0, 0.9);
        let aside =
            self.state.cord(&hook).value.xz().normalize_or(glam::DVec2::Y) * (1.0 - rise * rise).sqrt();
        self.set_ball(index, Ball { position: point + at_height(aside, rise) * length, ..ball });
        self.tether(index);
        self.state.touching[index].0[GROUND] = JUST_NOW;
        self.report([Part::Lantern(index), Part::Ground], hit, self.touched_before[index].0[GROUND] > 0);
    }
}
