//! Penalty contact between the pole and the ground, a wire or a wall: a spring, a damper and Coulomb friction.

use glam::DVec3;

use super::contact::QUIET_SPEED;
use super::event::{Event, Part};
use super::math::{isotropic, outer};
use super::pole::newmark::Newmark;
use super::pole::place::{Load, Place};

pub struct PenaltyContact {
    pub part: Part,
    /// The natural frequency of a mass on it, rad/s, and its damping ratio.
    pub frequency: f64,
    pub damping_ratio: f64,
    pub friction: f64,
    /// Below this speed friction turns viscous, m/s. A sharp reversal at rest could not be solved for.
    pub creep_speed: f64,
}

/// A point of the pole that has sunk into a surface.
pub struct Penetration {
    /// Along its place's arm, m.
    pub offset: f64,
    pub depth: f64,
    /// The unit vector out of the surface.
    pub normal: DVec3,
    /// The part of the kantō that the point stands for, kg.
    pub mass: f64,
}

impl PenaltyContact {
    /// The contact force as a load, or `None` where it would have to pull.
    pub fn push(
        &self,
        place: &Place,
        penetration: Penetration,
        newmark: &Newmark,
        events: &mut Vec<Event>,
    ) -> Option<Load> {
        let Penetration { offset, depth, normal, mass } = penetration;
        let stiffness = mass * self.frequency * self.frequency;
        let damping = mass * 2.0 * self.damping_ratio * self.frequency;
        let point = place.along(offset);
        let speed = -point.rate.dot(normal);
        let push = stiffness * depth + damping * speed;
        if !(depth > 0.0 && push > 0.0) {
            return None;
        }
        let just_landed = depth < speed * newmark.dt;
        if just_landed && speed > QUIET_SPEED {
            let parts = [Part::Pole, self.part];
            events.push(Event::Contact { parts, position: point.value, impulse: mass * speed, speed });
        }
        let slip = point.rate.reject_from_normalized(normal);
        let drag = self.friction * push / slip.length().max(self.creep_speed);
        let (sliding, pressing) =
            (newmark.apparent_mass(0.0, drag), newmark.apparent_mass(stiffness, damping));
        let resisting = isotropic(sliding) + outer(normal, normal * (pressing - sliding));
        Some(Load::at(offset, normal * push - slip * drag, resisting))
    }
}
