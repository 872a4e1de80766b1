//! Lanterns against each other, the pole, the wires and the ground.
//!
//! Each collides as a free ball. Its cord then takes back the part of the impulse that lies along it,
//! and hands that to the crossbar in the next tick, so the whole kantō keeps its momentum.
//!
//! In most ticks nothing touches. So whole columns are ruled out first, and only the rest become balls.

use std::hint::black_box;

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::ball::{self, Ball, Hit};
use super::event::{Event, Part};
use super::lanterns::Centres;
use super::math::at_height;
use super::math::lanes::{Lanes, Vectors, with_simd};
use super::pole::place::{Place, Places};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::wires::Wire;

/// Slower than this, in m/s, a contact is resting: it makes no event and does not bounce.
pub(crate) const QUIET_SPEED: f64 = 0.03;
/// Paper on bamboo hoops. Estimates.
const RESTITUTION: f64 = 0.35;
const GROUND_FRICTION: f64 = 0.7;

/// Contact impulses that four crossbars will receive in the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingImpulses {
    /// N·s.
    pub impulse: Vectors,
    /// Σ impulse × offset along the crossbar.
    pub leverage: Vectors,
}

/// A touch is remembered for this many ticks. Until it is forgotten, the next is the same contact and makes
/// no event, so a lantern that trembles against something does not chatter.
const CONTACT_MEMORY: u8 = 24;

/// How fresh a lantern's last touch of each kind is, from [`CONTACT_MEMORY`] down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecentContacts([u8; 4]);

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
    earlier_contacts: &'a [RecentContacts],
    events: &'a mut Vec<Event>,
    loose: &'a mut [u8],
}

/// Resolves the lanterns' contacts by impulses, and updates their cords and the centres in `work`.
pub fn resolve(rig: &Rig, state: &mut State, work: &mut Scratch, events: &mut Vec<Event>) {
    let Scratch { places, centres, earlier_contacts, loose, neighbours, wires, .. } = work;
    earlier_contacts.clone_from(&state.touching);
    state
        .touching
        .iter_mut()
        .flat_map(|touching| &mut touching.0)
        .for_each(|fresh| *fresh = fresh.saturating_sub(1));
    let mut contacts = Contacts { rig, state, places, centres, earlier_contacts, events, loose };
    with_simd(
        #[inline(always)]
        || {
            if rig.scenario.contacts {
                for &(a, b) in neighbours.touching(rig, contacts.centres) {
                    contacts.meet_lantern(a, b);
                }
                for &column in &rig.inner_columns {
                    contacts.meet_pole(column);
                }
            }
        },
    );
    for wire in wires.iter().flatten() {
        (0..rig.hooks.len()).for_each(|index| contacts.meet_wire(index, wire));
    }
    contacts.tether(true);
    if rig.has_ground() {
        contacts.find_ground();
    }
}

pub(crate) fn ball_of(rig: &Rig, centres: &[Centres], index: usize) -> Ball {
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

    /// Moves a lantern that has touched a `kind` of thing.
    fn bounce(&mut self, index: usize, ball: Ball, kind: usize) {
        let hook = self.rig.hooks[index];
        self.centres[hook.column].position.set_lane(hook.lane(), ball.position);
        self.centres[hook.column].velocity.set_lane(hook.lane(), ball.velocity);
        self.note_touch(index, kind);
    }

    fn note_touch(&mut self, index: usize, kind: usize) {
        let hook = self.rig.hooks[index];
        self.loose[hook.column] |= 1 << hook.lane();
        self.state.touching[index].0[kind] = CONTACT_MEMORY;
    }

    fn report(&mut self, parts: [Part; 2], Hit { position, speed, impulse }: Hit, was_touching: bool) {
        if !was_touching && speed > QUIET_SPEED {
            self.events.push(Event::Contact { parts, position, impulse, speed });
        }
    }

    fn meet_lantern(&mut self, a: usize, b: usize) {
        let (mut first, mut second) = (self.ball(a), self.ball(b));
        let Some(hit) = ball::collide(&mut first, &mut second, restitution) else { return };
        self.bounce(a, first, LANTERN);
        self.bounce(b, second, LANTERN);
        let was_touching = self.earlier_contacts[a].0[LANTERN] > 0 && self.earlier_contacts[b].0[LANTERN] > 0;
        self.report([Part::Lantern(a), Part::Lantern(b)], hit, was_touching);
    }

    /// A lantern can reach only the pole near its own crossbar, where the pole is as good as straight.
    ///
    /// In any wind several lean on it in every tick, so this is [`ball::collide`] for a whole column.
    #[inline(always)]
    fn meet_pole(&mut self, column: usize) {
        let (hooks, design) = (&self.rig.columns[column], &self.rig.scenario.rig.lantern);
        let pieces = &self.state.kanto(self.rig).piece_groups[hooks.crossbars];
        let (Places { point, slope, tangent, .. }, centres) =
            (&self.places[hooks.crossbars], &mut self.centres[column]);
        let (from_crossbar, reach) = (centres.position - point.value, pieces.radius + design.diameter / 2.0);
        let up = from_crossbar.dot(*tangent).max(pieces.to_ends[0]).min(pieces.to_ends[1]);
        let away = from_crossbar - *tangent * up;
        let apart_at_rest = (hooks.offset.abs() - reach).choose(hooks.present, Lanes::default());
        let overlap = (reach * reach - away.length_squared()) * apart_at_rest;
        if !overlap.any_positive() {
            return;
        }
        let distance = away.length_squared().sqrt().max(Lanes::splat(f64::MIN_POSITIVE));
        let normal = (away * distance.recip()).when(overlap, Vectors::ZERO);
        let share = pieces.recoiling_mass / (pieces.recoiling_mass + design.mass);
        let speed = (point.rate + slope.rate * up - centres.velocity).dot(normal).max(Lanes::default());
        let change =
            speed * share * (speed - QUIET_SPEED).choose(Lanes::splat(1.0 + RESTITUTION), Lanes::splat(1.0));
        centres.position += normal * ((reach - distance) * share);
        centres.velocity += normal * change;
        self.state.pending_impulses[hooks.crossbars].impulse += normal * (change * -design.mass);

        let (normal, speed, change) = black_box((normal, speed, change));
        for (lane, index) in hooks.among(overlap) {
            self.note_touch(index, POLE);
            if speed.0[lane] > QUIET_SPEED {
                let position = self.ball(index).position - normal.lane(lane) * (design.diameter / 2.0);
                let hit = Hit { position, speed: speed.0[lane], impulse: change.0[lane] * design.mass };
                self.report(
                    [Part::Lantern(index), Part::Pole],
                    hit,
                    self.earlier_contacts[index].0[POLE] > 0,
                );
            }
        }
    }

    fn meet_wire(&mut self, index: usize, wire: &Wire) {
        let mut ball = self.ball(index);
        let mut wire = wire.beside(&ball);
        if let Some(hit) = ball::collide(&mut ball, &mut wire, restitution) {
            self.bounce(index, ball, WIRE);
            self.report([Part::Lantern(index), Part::Wire], hit, self.earlier_contacts[index].0[WIRE] > 0);
        }
    }

    /// Puts the loose lanterns back on their cords. Only a `taut` one passes an impulse to its crossbar.
    fn tether(&mut self, taut: bool) {
        let (design, State { lanterns, pending_impulses, .. }) =
            (self.rig.scenario.rig.lantern, &mut *self.state);
        let columns = self.loose.iter_mut().enumerate().filter(|(_, loose)| **loose != 0);
        with_simd(
            #[inline(always)]
            || {
                for (column, loose) in columns {
                    let (hooks, bits) = (&self.rig.columns[column], std::mem::take(loose));
                    let loose = black_box(Lanes::from_fn(|lane| (bits >> lane & 1).into()));
                    let hook = self.places[hooks.crossbars].along(hooks.offset);
                    let impulse = lanterns[column].tether(&design, hook, loose, &mut self.centres[column]);
                    if taut {
                        pending_impulses[hooks.crossbars].impulse += impulse;
                        pending_impulses[hooks.crossbars].leverage += impulse * hooks.offset;
                    }
                }
            },
        );
    }

    fn find_ground(&mut self) {
        let radius = Lanes::splat(self.rig.scenario.rig.lantern.diameter / 2.0);
        for (column, hooks) in self.rig.columns.iter().enumerate() {
            let depth = radius - self.centres[column].position.y;
            if depth.any_positive() {
                hooks.among(depth).for_each(|(_, index)| self.meet_ground(index));
            }
        }
        self.tether(false);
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
        self.bounce(index, Ball { position: point + at_height(aside, rise) * length, ..ball }, GROUND);
        self.report([Part::Lantern(index), Part::Ground], hit, self.earlier_contacts[index].0[GROUND] > 0);
    }
}
