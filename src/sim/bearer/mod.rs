//! The bearer: he watches the pole, decides, and after his delay moves the seat that it stands on.
//!
//! Moving the seat is all that he can do, apart from a weak wrist in `nagashi`. The pole acts back on him: it
//! bends the limb under the seat, slides on the seat, shifts the pressure under his feet, and tires him.

mod estimator;
mod fatigue;
mod gains;
mod hand_tracking;
mod limits;
mod motion;
mod moves;
mod plant;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use fatigue::Stamina;
pub use gains::Gains;
pub use limits::Limits;
pub use motion::{MAX_ACCELERATION, Motion};

use super::bamboo::EXTENSION_LENGTH;
use super::body::{Body, Carry};
use super::event::{EndCause, Input};
use super::hold::{Hold, Reaction, Seat, Torque};
use super::math::jet::Jet;
use super::math::{at_height, flip_forward, heading_along};
use super::rig::Rig;
use super::scenario::{Control, Scenario};
use super::surroundings::Surroundings;
use super::technique::{Prop, Technique};
use estimator::{Estimator, MotorCommand};
use motion::{Bounds, Constraints};
use moves::Moves;

/// The lean that a full stick asks for under `guided`, rad.
pub(crate) const GUIDED_LEAN: f64 = 6f64.to_radians();
/// A held lean is a held acceleration. So the stick fades out as he nears this share of his top speed that way,
/// less a reserve in m/s for catching the pole, and past that he brakes.
const WALKING_SHARE: f64 = 0.85;
const SPEED_RESERVE: f64 = 0.25;
/// The fade spans this much speed, m/s. A steeper one would overshoot.
const FADING_SPEED: f64 = 0.85;
/// The lean that he aims for follows the stick with this lag, s. A jump would whip the pole.
const AIM_LAG: f64 = 0.25;
/// The cue under `guided` leans back toward the mark, rad for each m up to a limit, and against the drift,
/// rad for each m/s. Its lag, in s, hides the noise of his sight.
const CUE_PER_METRE: f64 = 0.008;
const FURTHEST_CUED: f64 = 2.5;
const CUE_PER_SPEED: f64 = 0.035;
const CUE_LAG: f64 = 0.15;
/// The acceleration that a full stick asks for under `balance`, m/s².
pub(crate) const BALANCE_ACCELERATION: f64 = 1.5;
/// The wrist reaches its greatest torque at this angle, rad, or this rate, rad/s.
const WRIST_ANGLE: f64 = 0.15;
const WRIST_RATE: f64 = 0.5;
/// He works a butt that has slid back to the middle of its seat at this speed, m/s.
const RESEATING_SPEED: f64 = 0.01;
/// With both hands and his weight on the butt, his hold is this many times as stiff as one hand's.
const TWO_HANDS: f64 = 10.0;
/// The time that he takes to catch a butt that has left its seat, and then to get both hands on it, s.
const GRABBING_TIME: f64 = 0.5;
/// He turns toward a falling pole once its middle is this far from over him, m.
const TURNS_AT: f64 = 1.0;
/// In a hand-over, the bearer who is not steering follows the butt by feel, as a critically damped spring of this
/// natural frequency, rad/s. An estimate.
const FOLLOWING: f64 = 6.0;
/// He foresees only this share of its velocity, so he trails a butt that is on the move. An estimate.
const FORESEEN: f64 = 0.76;
/// While both have the pole their fingers are open, and the butt stands in them with this friction. An estimate.
const SHARING_FRICTION: f64 = 0.2;

/// A bearer's part in holding the pole.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    /// His place in the team, from 0.
    pub number: usize,
    /// His share of the hold, 0 to 1.
    pub share: f64,
    /// Whether he moves the butt. Otherwise he follows it.
    pub steers: bool,
    /// Under `direct`: whether the tracked hand moves him too, although he does not steer.
    pub shares_hand: bool,
    /// Whether the team is raising the pole.
    pub is_raising: bool,
}

impl Role {
    pub const ALONE: Self =
        Self { number: 0, share: 1.0, steers: true, shares_hand: false, is_raising: false };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bearer {
    pub motion: Motion,
    pub body: Body,
    pub contact: Contact,
    estimator: Estimator,
    pub(super) moves: Moves,
    pub(super) stamina: Stamina,
    /// Under `guided`, the lean that he is trying to hold, toward a horizontal (x, z), rad.
    aim: DVec2,
    /// Under `balance` and `guided`, where the stick should be, in stick axes.
    pub cue: Option<DVec2>,
    /// The support's greatest distance from its start, horizontally, m.
    pub furthest: f64,
}

/// How the pole stands on its seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// The point of the pole that he holds.
    point: Jet<DVec3>,
    pub reaction: Reaction,
    /// How far that point has slid from the middle of the seat, (x, z) in m.
    pub slid: DVec2,
    /// 0 while he balances the pole. It is −1 when the butt has just left its seat, and 1 when he is hanging on
    /// to it with both hands.
    firmness: f64,
}

impl Bearer {
    /// Standing still under a pole that weighs `weight`, in N.
    pub(super) fn new(
        scenario: &Scenario,
        gains: &Gains,
        weight: f64,
        seed: u64,
        technique: Technique,
    ) -> Self {
        let scale = scenario.rig.preset.bearer_scale();
        let motion = Motion::new(scale, technique, scenario.control == Control::Direct);
        let reaction = Reaction { force: DVec3::Y * weight, ..Reaction::default() };
        let contact = Contact { point: motion.path(), reaction, ..Contact::default() };
        let mut bearer = Self {
            body: Body::new(&carry(&motion, &contact)),
            motion,
            contact,
            estimator: Estimator::new(gains, seed),
            moves: Moves::new(technique),
            stamina: Stamina::with(scenario.support.technique, scenario.support.stamina),
            aim: DVec2::ZERO,
            cue: matches!(scenario.control, Control::Balance | Control::Guided).then_some(DVec2::ZERO),
            furthest: 0.0,
        };
        bearer.motion.stand(&bearer.body.base_of_support(scale), weight, scenario.gravity);
        bearer
    }

    /// Takes over another's hold on the pole, however firm that is.
    pub(super) fn take_hold_from(&mut self, other: &Self) {
        self.contact.firmness = other.contact.firmness;
    }

    /// A second bearer, whose errors of sight are independent of this one's.
    pub(super) fn with_other_senses(&self, rig: &Rig, extensions: usize) -> Option<Self> {
        let estimator = Estimator::new(rig.kanto(extensions).gains.as_ref()?, !rig.scenario.seed);
        Some(Self { estimator, ..self.clone() })
    }

    /// Becomes the receiver of the pole that `giver` holds, without allocating. He has been watching it, so he starts
    /// with the giver's estimate and intentions. His body and his stamina are his own.
    pub(super) fn receive_from(&mut self, giver: &Self, receiver: &super::team::Teammate, direct: bool) {
        let stance = Jet { value: receiver.stance, rate: receiver.velocity, acceleration: DVec2::ZERO };
        self.motion = giver.motion.received(giver.contact.point, stance, receiver.heading, direct);
        (self.body, self.stamina) = (receiver.body.clone(), receiver.stamina);
        self.contact = Contact { point: giver.contact.point, ..Contact::default() };
        self.estimator.copy_from(&giver.estimator);
        (self.moves, self.aim, self.cue, self.furthest) = (giver.moves, giver.aim, giver.cue, giver.furthest);
    }

    /// The point of the pole that he holds.
    pub fn support(&self) -> Jet<DVec3> {
        self.contact.point
    }

    pub fn carry(&self) -> Carry {
        carry(&self.motion, &self.contact)
    }

    /// The technique that he is in or is moving to.
    pub fn technique(&self) -> Technique {
        self.moves.technique()
    }

    /// Asked for, and not yet begun.
    pub(crate) fn extensions_waiting(&self) -> usize {
        self.moves.waiting()
    }

    /// Whether a hand-over has been asked for, and has not yet begun.
    pub(crate) fn wants_hand_over(&self) -> bool {
        self.moves.wants_hand_over
    }

    /// It is in use only while his hands are free.
    pub(crate) fn prop(&self) -> Prop {
        self.moves.prop
    }

    /// Of the muscles in use, from 1 (fresh) to 0 (spent).
    pub fn stamina(&self) -> f64 {
        self.stamina.left(self.motion.blend())
    }

    /// What he can do now.
    pub fn limits(&self) -> Limits {
        let blend = self.motion.blend();
        Limits::blended(blend, self.motion.scale, self.stamina.tiredness(blend))
            .holding(self.moves.prop, blend.hands_free())
    }

    /// Whether a bearer read from a file is one that `fresh` could have become, with `added` of his `extensions`.
    pub(super) fn could_follow(&self, fresh: &Self, extensions: usize, added: usize) -> bool {
        self.motion.scale == fresh.motion.scale
            && self.estimator.delay() == fresh.estimator.delay()
            && self.moves.is_possible(extensions, added)
            && self.body.is_possible()
    }

    /// Lets him take in the lean that the run starts at.
    pub(super) fn settle(&mut self, gains: &Gains, watched: [DVec2; 3]) {
        self.estimator.settle(gains, std::array::from_fn(|site| watched[site] - gains.watched_at_rest[site]));
    }

    /// Whether the next extension goes on in this tick.
    pub(super) fn takes_extension(&mut self) -> bool {
        self.moves.begins_extension(self.motion.blend())
    }

    /// The first half of his tick: he looks, decides and moves. Returns the hold that this puts on the pole.
    pub(super) fn act(
        &mut self,
        rig: &Rig,
        seen: Seen,
        role: Role,
        input: Input,
        around: &Surroundings,
    ) -> Option<Hold> {
        let (limits, dt) = (self.limits(), rig.dt());

        // Look. Through a feed, the pole that he expects changes from the shorter one to the longer.
        let kanto = rig.kanto(seen.extensions);
        let shorter = rig.kanto(seen.extensions - usize::from(self.moves.is_feeding()));
        let (gains, shorter_gains) = (kanto.gains.as_ref()?, shorter.gains.as_ref()?);
        let unfed = self.moves.below_grip().value / EXTENSION_LENGTH;
        let offsets = std::array::from_fn(|site| {
            seen.watched[site] - gains.watched_at_rest[site].lerp(shorter_gains.watched_at_rest[site], unfed)
        });
        match around.intervention {
            None => self.estimator.measure(gains, offsets, limits.blur, self.motion.seat),
            Some(_) => self.estimator.assume_standing(gains, offsets),
        }

        // Decide, and act on what he decided one delay ago.
        let wanted = match around.intervention {
            None => self.decide(rig, rig.scenario.control_of(role.number), gains, &limits, input.stick()),
            Some(intervention) => intervention.acceleration,
        };
        let acceleration = wanted.clamp_length_max(MAX_ACCELERATION);
        let due = self.estimator.send(MotorCommand { acceleration, command: input.command });
        let is_sharing = role.share < 1.0;
        if around.intervention.is_some() && !role.is_raising {
            self.moves.grab();
        } else {
            let scripted =
                seen.tick.checked_sub(gains.delay as u64).into_iter().flat_map(|tick| rig.commands_at(tick));
            for command in due.command.into_iter().chain(scripted) {
                // A second press during a hand-over is not a request for another.
                self.moves.execute(command, seen.extensions, rig.scenario.team.size > 1 && !is_sharing);
            }
            self.moves.is_kept_low = role.is_raising || is_sharing;
        }
        if !is_sharing {
            // He turns to face a pole that is going over.
            let overhead = seen.watched[1];
            let is_going_over =
                around.intervention.is_some() && !role.is_raising && overhead.length() > TURNS_AT;
            self.motion.settle(is_going_over.then(|| heading_along(overhead)), dt);
        }
        let posture = self.moves.advance(self.motion.blend(), dt);
        self.motion.blend_toward(posture, dt);
        let by_hand = (role.steers || role.shares_hand)
            && around.intervention.is_none()
            && rig.scenario.control_of(role.number) == Control::Direct;
        let acceleration = if role.steers { due.acceleration } else { self.following() };
        self.move_seat(rig, &limits, acceleration, by_hand.then_some(input), around);
        self.estimator.advance(gains, self.motion.seat.acceleration);

        let firming = if around.intervention.is_some() { dt } else { -dt } / GRABBING_TIME;
        self.contact.firmness = (self.contact.firmness + firming).clamp(self.contact.firmness.min(0.0), 1.0);
        let tiredness = self.stamina.tiredness(self.motion.blend());
        let unsteadiness =
            fatigue::unsteadiness(tiredness, &limits, self.motion.scale, rig.seconds(seen.tick));
        let neutral = kanto.rest.butt_tangent().lerp(shorter.rest.butt_tangent(), unfed);
        let limit = limits.torque * role.share;
        Some(Hold {
            support: self.motion.path() + unsteadiness + Jet::constant(at_height(self.contact.slid, 0.0)),
            seat: Some(self.seat(
                &limits,
                kanto.mass * rig.scenario.gravity,
                role.share,
                around.intervention.is_some(),
            )),
            grip: Jet::constant(kanto.pole.bamboo.butt) + self.moves.below_grip(),
            torque: Torque::Wrist {
                neutral,
                stiffness: limit / WRIST_ANGLE,
                damping: limit / WRIST_RATE,
                limit,
            },
        })
    }

    /// The acceleration that keeps his hand with a butt that another bearer is moving.
    fn following(&self) -> DVec2 {
        let (butt, seat) = (self.contact.point, self.motion.seat);
        let gap = butt.value.xz() - self.contact.slid - seat.value;
        (gap * FOLLOWING + (butt.rate.xz() * FORESEEN - seat.rate) * 2.0) * FOLLOWING
    }

    /// The acceleration to give the seat.
    fn decide(&mut self, rig: &Rig, control: Control, gains: &Gains, limits: &Limits, stick: DVec2) -> DVec2 {
        let (push, regulated) =
            (flip_forward(stick).clamp_length_max(1.0), self.estimator.predict(&gains.regulator));
        match control {
            Control::Auto if rig.scenario.control != Control::Auto => {
                self.estimator.predict(&gains.computers_regulator)
            }
            Control::Auto => regulated,
            Control::Direct => DVec2::ZERO,
            Control::Balance => {
                self.cue = Some(flip_forward(regulated / BALANCE_ACCELERATION).clamp_length_max(1.0));
                push * BALANCE_ACCELERATION + self.estimator.predict(&gains.damper)
            }
            Control::Guided => {
                let walking =
                    WALKING_SHARE * limits.top_speed(push) - SPEED_RESERVE * self.motion.scale.sqrt();
                let drift = self.estimator.predict(&gains.drift);
                let homing = self.motion.stance.value.clamp_length_max(FURTHEST_CUED) * CUE_PER_METRE;
                let lean = self.estimator.lean_into_wind(gains) - homing - drift * CUE_PER_SPEED;
                let cue = flip_forward(lean / GUIDED_LEAN).clamp_length_max(1.0);
                self.cue = self.cue.map(|shown| shown + (cue - shown) * (rig.dt() / CUE_LAG));
                // The part of the lean that only balances the wind does not speed him up.
                let direction = push.normalize_or_zero();
                let against_wind = self.estimator.lean_into_wind(gains).dot(direction) / GUIDED_LEAN;
                let fade = ((walking - drift.dot(direction)) / FADING_SPEED + against_wind).clamp(-0.5, 1.0);
                let share = if fade < 0.0 { fade * push.length() } else { fade.min(push.length()) };
                self.aim += (direction * (GUIDED_LEAN * share) - self.aim) * (rig.dt() / AIM_LAG);
                regulated + self.aim * gains.per_lean
            }
        }
    }

    /// `tracked` is the input, if a tracked hand moves the seat.
    fn move_seat(
        &mut self,
        rig: &Rig,
        limits: &Limits,
        wanted: DVec2,
        tracked: Option<Input>,
        around: &Surroundings,
    ) {
        // The simple body cannot show how he leans and crouches to hang on, so then it feels no push.
        let reaction =
            if around.intervention.is_none() { self.contact.reaction } else { Reaction::default() };
        let within = Constraints {
            limits,
            feet: &self.body.base_of_support(self.motion.scale),
            reaction,
            bounds: Bounds::new(rig, &around.spot),
            gravity: rig.scenario.gravity,
            dt: rig.dt(),
        };
        if !tracked.is_some_and(|input| self.motion.follow(input.hand(), flip_forward(input.stick()), within))
        {
            self.motion.advance(wanted, within);
        }
    }

    fn seat(&self, limits: &Limits, weight: f64, share: f64, hangs_on: bool) -> Seat {
        let firmness = self.contact.firmness;
        let caught = (1.0 + firmness.min(0.0)) * (1.0 + firmness.min(0.0));
        let open = (8.0 * share * (1.0 - share)).min(1.0);
        Seat {
            stiffness: limits.stiffness * (share * caught * (1.0 + (TWO_HANDS - 1.0) * firmness.max(0.0))),
            lift: weight * share * caught,
            friction: limits.friction + (SHARING_FRICTION - limits.friction) * open,
            grip: if hangs_on { f64::MAX } else { limits.grip * share * (1.0 - open) },
        }
    }

    /// The second half of his tick, once the pole has moved: the butt slides, he tires, and his feet follow him.
    pub(super) fn feel(&mut self, rig: &Rig, point: Jet<DVec3>, reaction: Reaction) {
        let dt = rig.dt();
        let slid = self.contact.slid.move_towards(DVec2::ZERO, RESEATING_SPEED * dt) + reaction.sliding * dt;
        self.contact = Contact { point, reaction, slid, ..self.contact };
        if rig.scenario.support.fatigue && self.contact.firmness == 0.0 {
            self.stamina.work(self.motion.blend(), reaction.force.y, self.motion.scale, dt);
        }
        self.furthest = self.furthest.max(point.value.xz().length());
        self.body.brace(self.motion.brace);
        self.body.advance(&self.carry(), dt);
    }

    /// Why he can no longer keep the butt on its seat, if he cannot.
    pub(super) fn failure(&self) -> Option<EndCause> {
        let blend = self.motion.blend();
        if self.contact.slid != DVec2::ZERO && self.contact.slid.length() > self.limits().seat_radius {
            Some(if blend.changing() > 0.1 { EndCause::Fumbled } else { EndCause::Slipped })
        } else {
            self.stamina.is_spent(blend).then_some(EndCause::Exhausted)
        }
    }

    /// The run has ended.
    pub(super) fn lose_pole(&mut self, cause: EndCause) {
        self.cue = None;
        if cause.drops_the_butt() {
            self.contact.firmness = -1.0;
        }
    }
}

/// What the bearer is told of the kantō at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub tick: u64,
    pub extensions: usize,
    /// From the support to each site that he watches, horizontally.
    pub watched: [DVec2; 3],
}

fn carry(motion: &Motion, contact: &Contact) -> Carry {
    let (scale, blend) = (motion.scale, motion.blend());
    let seat = contact.point.value - at_height(contact.slid, 0.0);
    // The limb's give can take the seat a little past his reach. His trunk goes with it: an arm does not stretch.
    let reach = (seat.xz() - motion.stance.value).clamp_length_max(blend.mix(Technique::reach) * scale);
    Carry {
        scale,
        blend,
        support: seat,
        stance: seat.xz() - reach,
        stance_velocity: motion.stance.rate,
        relaxed: 0.0,
        heading: motion.heading,
    }
}
