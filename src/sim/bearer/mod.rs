//! The bearer: he watches the pole, decides, and after his delay moves the support.
//!
//! Moving the support is all that he can do, apart from a weak wrist in `nagashi`.

mod carriage;
mod fitting;
mod following;
mod knack;
mod mind;
mod plant;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use carriage::{Carriage, MAX_ACCELERATION, MAX_SPEED};
pub use knack::{DELAYS, Knack};

use super::bamboo::EXTENSION_LENGTH;
use super::body::{Body, Carry};
use super::event::Input;
use super::hold::{Hold, Torque};
use super::math::flip_forward;
use super::math::jet::Jet;
use super::rig::Rig;
use super::scenario::{Control, Scenario};
use super::surroundings::{Spot, Surroundings};
use super::technique::Technique;
use carriage::Room;
use fitting::Fitting;
use mind::{Mind, Order};

/// The lean that a full stick asks for under `guided`, rad.
pub const GUIDED_LEAN: f64 = 6f64.to_radians();
/// A held lean is a held acceleration. So the stick fades out as he nears this share of his top speed
/// that way, and past it he brakes.
const WALKING_SHARE: f64 = 0.65;
/// The lean that he aims for follows the stick with this lag, s. A jump would whip the pole.
const AIM_LAG: f64 = 0.25;
/// The cue under `guided` leans back toward the mark, rad for each m up to a limit, and against the drift,
/// rad for each m/s. Its lag, in s, hides the blur of his sight.
const CUE_PER_METRE: f64 = 0.008;
const FURTHEST_CUED: f64 = 2.5;
const CUE_PER_SPEED: f64 = 0.035;
const CUE_LAG: f64 = 0.15;
/// The acceleration that a full stick asks for under `balance`, m/s².
pub const BALANCE_ACCELERATION: f64 = 1.5;
/// An adult's most torque in `nagashi`, N·m. It scales as the cube of his height.
pub const WRIST_TORQUE: f64 = 25.0;
/// The wrist reaches that at this angle, rad, or this rate, rad/s.
const WRIST_ANGLE: f64 = 0.15;
const WRIST_RATE: f64 = 0.5;
/// After a drop he stops walking and lowers his arms, each over about this many seconds.
const STOPPING_TIME: f64 = 0.4;
const RELAXING_TIME: f64 = 1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bearer {
    pub carriage: Carriage,
    pub body: Body,
    mind: Mind,
    fitting: Fitting,
    /// Under `guided`, the lean that he is trying to hold, toward a horizontal (x, z), rad.
    aim: DVec2,
    /// Under `balance` and `guided`, where the stick should be, in stick axes.
    pub cue: Option<DVec2>,
    /// The support's greatest distance from its start, horizontally, m.
    pub furthest: f64,
    relaxed: f64,
}

impl Bearer {
    pub(super) fn new(scenario: &Scenario, knack: &Knack, seed: u64, technique: Technique) -> Self {
        let carriage =
            Carriage::new(scenario.rig.preset.bearer_scale(), technique, scenario.control == Control::Direct);
        Self {
            body: Body::new(&carriage.carry(0.0)),
            carriage,
            mind: Mind::new(knack, seed),
            fitting: Fitting::new(technique),
            aim: DVec2::ZERO,
            cue: matches!(scenario.control, Control::Balance | Control::Guided).then_some(DVec2::ZERO),
            furthest: 0.0,
            relaxed: 0.0,
        }
    }

    pub fn support(&self) -> Jet<DVec3> {
        self.carriage.support()
    }

    pub fn carry(&self) -> Carry {
        self.carriage.carry(self.relaxed)
    }

    /// The technique that he is in or is moving to.
    pub fn technique(&self) -> Technique {
        self.fitting.technique()
    }

    /// Asked for, and not yet begun.
    pub fn extensions_waiting(&self) -> usize {
        self.fitting.waiting()
    }

    /// Whether a bearer read from a file is one that `fresh` could have become, with `added` of his `extensions`.
    pub(super) fn could_follow(&self, fresh: &Self, extensions: usize, added: usize) -> bool {
        self.carriage.scale == fresh.carriage.scale
            && self.mind.delay() == fresh.mind.delay()
            && self.fitting.is_possible(extensions, added)
            && self.body.is_possible()
    }

    /// Lets him take in the lean that the run starts at.
    pub(super) fn settle(&mut self, knack: &Knack, watched: [DVec2; 3]) {
        self.mind.settle(knack, std::array::from_fn(|site| watched[site] - knack.watched_at_rest[site]));
    }

    /// Whether the next extension goes on in this tick.
    pub(super) fn takes_extension(&mut self) -> bool {
        self.fitting.begins(self.carriage.blend())
    }

    /// One tick of balancing. `watched` is where the sites that he watches are, from the support.
    pub(super) fn act(
        &mut self,
        rig: &Rig,
        extensions: usize,
        watched: [DVec2; 3],
        (input, around): (Input, &Surroundings),
    ) -> Option<Hold> {
        // Through a feed, the pole that he expects changes from the shorter one to the longer.
        let (kanto, shorter) =
            (rig.kanto(extensions), rig.kanto(extensions - usize::from(self.fitting.is_feeding())));
        let (knack, shorter_knack) = (kanto.knack.as_ref()?, shorter.knack.as_ref()?);
        let unfed = self.fitting.below_grip().value / EXTENSION_LENGTH;
        let at_rest =
            |site: usize| knack.watched_at_rest[site].lerp(shorter_knack.watched_at_rest[site], unfed);
        let Jet { value: position, rate: velocity, .. } = self.carriage.support;
        let offsets = std::array::from_fn(|site| watched[site] - at_rest(site));
        match around.lapse {
            None => self.mind.look(knack, offsets, position, velocity),
            Some(_) => self.mind.trust_crew(knack, offsets),
        }

        let wanted =
            around.lapse.map_or_else(|| self.decide(rig, knack, input.stick()), |lapse| lapse.acceleration);
        let acceleration = wanted.clamp_length_max(MAX_ACCELERATION);
        let due = self.mind.order(Order { acceleration, command: input.command });
        if let Some(command) = due.command {
            self.fitting.obey(command, extensions);
        }
        self.fitting.advance(rig.dt());
        self.carriage.blend_toward(self.technique(), rig.dt());
        let room = Room::new(rig, &around.spot);
        if !self.carriage.follow(input.hand(), flip_forward(input.stick()), room, rig.dt()) {
            self.carriage.advance(due.acceleration, room, rig.dt());
        }
        self.mind.expect(knack, self.carriage.support.acceleration);
        self.furthest = self.furthest.max(self.carriage.support.value.length());

        Some(Hold {
            support: self.support(),
            grip: Jet::constant(kanto.pole.bamboo.butt) + self.fitting.below_grip(),
            torque: self.wrist(kanto.rest.butt_tangent().lerp(shorter.rest.butt_tangent(), unfed)),
        })
    }

    /// The acceleration to order.
    fn decide(&mut self, rig: &Rig, knack: &Knack, stick: DVec2) -> DVec2 {
        let (push, regulated) =
            (flip_forward(stick).clamp_length_max(1.0), self.mind.forecast(&knack.regulator));
        match rig.scenario.control {
            Control::Auto => regulated,
            Control::Direct => DVec2::ZERO,
            Control::Balance => {
                self.cue = Some(flip_forward(regulated / BALANCE_ACCELERATION).clamp_length_max(1.0));
                push * BALANCE_ACCELERATION
            }
            Control::Guided => {
                let walking = WALKING_SHARE * self.carriage.max_speed();
                let drift = self.mind.forecast(&knack.drift);
                let homing = self.carriage.stance.clamp_length_max(FURTHEST_CUED) * CUE_PER_METRE;
                let lean = self.mind.lean_into_wind(knack) - homing - drift * CUE_PER_SPEED;
                let cue = flip_forward(lean / GUIDED_LEAN).clamp_length_max(1.0);
                self.cue = self.cue.map(|shown| shown + (cue - shown) * (rig.dt() / CUE_LAG));
                let speed = drift.dot(push.normalize_or_zero());
                let fade = (1.0 - speed / walking).clamp(-0.5, 1.0);
                self.aim += (push * (GUIDED_LEAN * fade) - self.aim) * (rig.dt() / AIM_LAG);
                regulated + self.aim * knack.per_lean
            }
        }
    }

    fn wrist(&self, neutral: DVec3) -> Torque {
        let Carriage { scale, .. } = self.carriage;
        let limit = WRIST_TORQUE * scale * scale * scale * self.carriage.blend().weight(Technique::Nagashi);
        Torque::Wrist { neutral, stiffness: limit / WRIST_ANGLE, damping: limit / WRIST_RATE, limit }
    }

    /// One tick after he has let go.
    pub(super) fn stand_down(&mut self, rig: &Rig) {
        let (room, dt) = (Room::new(rig, &Spot::default()), rig.dt());
        self.carriage.blend_toward(self.technique(), dt);
        if !self.carriage.follow(None, DVec2::ZERO, room, dt) {
            self.carriage.advance(self.carriage.support.rate / -STOPPING_TIME, room, dt);
        }
        self.relaxed = (self.relaxed + dt / RELAXING_TIME).min(1.0);
        self.cue = None;
    }

    pub(super) fn step_feet(&mut self, dt: f64) {
        self.body.advance(&self.carry(), dt);
    }
}
