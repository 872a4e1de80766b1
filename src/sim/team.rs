//! The team round the pole: where its resting bearers stand, and how one of them takes the pole over.
//!
//! A hand-over has three stages. The bearer lowers the pole into `nagashi` while the receiver walks in from his right.
//! Then both hold the butt, each on the spring of his own arm, and the load passes smoothly from one to the other.
//! The giver steers for the first half and the receiver for the second, while the other follows by feel. If the butt
//! is moving, the follower lags, the two arms fight, and the butt slides in their open fingers. Last, the giver
//! steps away and the receiver turns to the front.
//!
//! Resting bearers are kinematic: they never touch the pole. Every number here is an estimate.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Control;
use super::bearer::{Bearer, Role, Stamina};
use super::body::{Body, Carry};
use super::event::Event;
use super::math::{at_height, heading_along, shortest_turn, smoothstep, turn_left};
use super::raising::Swing;
use super::rig::Rig;
use super::scenario::MAX_EXTENSIONS;
use super::state::State;
use super::surroundings::Intervention;
use super::technique::{Blend, Technique};

/// How long both bearers hold the pole, s.
pub(crate) const SHARING_TIME: f64 = 1.6;
/// A hand-over is clean if the butt has slid less than this in either hand, m.
const CLEAN: f64 = 0.01;
/// Open fingers lose a butt that has slid this far, m.
const MISSED: f64 = 0.04;
/// At the start: the pause before the swing, the swing, and the steadying after it, s.
const RAISING_STAGES: [f64; 3] = [0.5, 4.0, 2.0];
/// When the team lets go of a pole that it has raised, s.
pub const RAISED_AT: f64 = RAISING_STAGES[0] + RAISING_STAGES[1] + RAISING_STAGES[2];
/// After a fall has played out: lighting the candles, and the swing, s.
const RECOVERY_STAGES: [f64; 2] = [4.0, 12.0];

/// Each resting bearer's post, from the next to take the pole to the last: the bearing from the bearer, to the left
/// of −z in degrees, and the distance in an adult's metres. At each hand-over everyone moves on by one post,
/// passing in front of the bearer, where he can see them.
const POSTS: [(f64, f64); 4] = [(-88.0, 1.75), (-46.0, 2.4), (44.0, 2.4), (90.0, 2.0)];
/// A bearer this close to his post stays where he is, in an adult's metres.
const POST_SLACK: f64 = 0.25;
/// He walks round the bearer, aiming at most this far ahead, rad.
const DETOUR: f64 = 0.7;
/// The heading of one who reaches for the butt. He is on the bearer's right, facing the pole.
const HELPING_HEADING: f64 = 115f64.to_radians();
/// His stance must be this close to the butt for his hand to be on it, in an adult's metres.
const WITHIN_REACH: f64 = 0.15;
/// When one tracked hand moves both bearers they need the same stance. He takes it from within this distance, m.
const SAME_STANCE: f64 = 0.03;
/// He holds a new piece this far below the bearer's fist, and lets go once this share of it has been fed through.
const FITTING_DROP: f64 = 0.22;
const FITTED: f64 = 0.35;
/// The one with the fork stands this far beyond the point that he pushes, in an adult's metres.
const FORK_STANDOFF: f64 = 1.7;
/// After a fall they stand this far to the side of the pole, and this far apart along it, in an adult's metres.
const CLEARANCE: f64 = 2.2;
const SPACING: f64 = 1.3;

/// An adult's top speed in m/s, his acceleration in m/s², and the rate at which he closes on a goal, 1/s.
const TOP_SPEED: f64 = 2.2;
const ACCELERATION: f64 = 4.0;
const CLOSING_RATE: f64 = 2.5;
/// Except in a rescue, he closes on a goal at no more than this walk, m/s.
const WALK: f64 = 1.2;
/// rad/s.
const TURNING_RATE: f64 = 3.0;
/// How long it takes to reach out or to lower an arm, s.
const REACHING_TIME: f64 = 0.5;

/// What a bearer who is not steering the pole is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    #[default]
    Watching,
    /// Holding the fork under the lowest crossbar.
    Raising,
    /// Bringing an extension in, or fitting it.
    Fitting,
    /// Walking in to take the pole.
    Receiving,
    /// Holding the pole together with the bearer.
    Sharing,
    /// Running to a pole that has fallen, or tending it.
    Rescuing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Teammate {
    /// As in [`Carry`].
    pub stance: DVec2,
    pub velocity: DVec2,
    pub heading: f64,
    pub body: Body,
    pub duty: Duty,
    /// From 0, with his arms down, to 1, with his right hand at `hand`.
    reach: f64,
    hand: DVec3,
    /// Whether that hand is overhead, as it is on the fork.
    reaches_up: bool,
    pub stamina: Stamina,
    /// The spare extensions that he carries.
    pub pieces: usize,
}

/// Where a teammate wants to be.
struct Goal {
    duty: Duty,
    stance: DVec2,
    velocity: DVec2,
    heading: f64,
    /// Where his right hand goes once he is there.
    hand: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Raising(Swing),
    Carrying,
    /// `progress` goes from 0 to 1. `slid` is the furthest that the butt has slid in either hand, m.
    Sharing {
        progress: f64,
        slid: f64,
    },
    Fallen,
    /// Lighting a fallen pole and raising it again, since this tick. The run is over by then.
    Recovering {
        since: u64,
        swing: Swing,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Team {
    /// By number. The entry of a bearer who is holding the pole is not used.
    mates: Vec<Teammate>,
    /// The number of the bearer who is steering.
    pub current: usize,
    pub hand_overs: usize,
    pub clean_hand_overs: usize,
    /// While they share the pole, the bearer who is not steering.
    pub(super) partner: Bearer,
    stage: Stage,
    /// The extensions on the pole when the team last looked.
    extensions: usize,
}

impl Teammate {
    pub fn carry(&self, scale: f64) -> Carry {
        Carry {
            scale,
            blend: Blend::only(if self.reaches_up { Technique::Hand } else { Technique::Nagashi }),
            support: self.hand,
            stance: self.stance,
            stance_velocity: self.velocity,
            relaxed: 1.0 - smoothstep(self.reach),
            heading: self.heading,
        }
    }

    fn standing_at(goal: &Goal, scale: f64, pieces: usize) -> Self {
        let Goal { duty, stance, heading, hand, .. } = *goal;
        let (blend, support) = (Blend::only(Technique::Hand), hand.unwrap_or(at_height(stance, scale)));
        let relaxed = f64::from(hand.is_none());
        let carry = Carry { scale, blend, support, stance, stance_velocity: DVec2::ZERO, relaxed, heading };
        Self {
            stance,
            velocity: DVec2::ZERO,
            heading,
            body: Body::new(&carry),
            duty,
            reach: 1.0 - relaxed,
            hand: support,
            reaches_up: hand.is_some(),
            stamina: Stamina::FRESH,
            pieces,
        }
    }

    /// Takes the place of a bearer who has just let go of the pole.
    fn let_go(&mut self, bearer: &Bearer) {
        let Carry { support, stance, stance_velocity, heading, .. } = bearer.carry();
        (self.stance, self.velocity, self.heading) = (stance, stance_velocity, heading);
        (self.body, self.stamina) = (bearer.body.clone(), bearer.stamina);
        (self.reach, self.hand, self.reaches_up) = (1.0, support, false);
        self.body.brace(DVec2::ZERO);
    }

    /// Takes whole turns out of his heading, so that he turns to the front by the short way.
    fn unwind_heading(&mut self) {
        let whole_turns = self.heading - shortest_turn(self.heading);
        self.heading -= whole_turns;
        self.body.unwind(whole_turns);
    }

    fn is_holding(&self) -> bool {
        self.reach == 1.0
    }

    fn walk(&mut self, goal: &Goal, scale: f64, dt: f64) {
        let error = goal.stance - self.stance;
        let closing = if goal.duty == Duty::Rescuing { TOP_SPEED } else { WALK * scale };
        let wanted = (goal.velocity + (error * CLOSING_RATE).clamp_length_max(closing))
            .clamp_length_max(TOP_SPEED * scale.sqrt());
        self.velocity = self.velocity.move_towards(wanted, ACCELERATION * dt);
        self.stance += self.velocity * dt;
        let turn = shortest_turn(goal.heading - self.heading);
        self.heading += (turn * 2.0 * TURNING_RATE).clamp(-TURNING_RATE, TURNING_RATE) * dt;

        // His hand starts out as he comes near, and is on the pole only once he has arrived.
        let is_up = goal.duty == Duty::Raising;
        let nearness = (1.5 - error.length() / (2.0 * WITHIN_REACH * scale)).clamp(0.0, 1.0);
        let wanted = if goal.hand.is_some() && is_up == self.reaches_up { nearness } else { 0.0 };
        self.reach += (wanted - self.reach).clamp(-dt / REACHING_TIME, dt / REACHING_TIME);
        self.reach = if wanted == 1.0 && self.reach > 1.0 - 1e-9 { 1.0 } else { self.reach };
        if self.reach <= 0.0 {
            self.reaches_up = is_up;
        }
        // A hand that is being lowered travels with him.
        self.hand =
            goal.hand.filter(|_| wanted > 0.0).unwrap_or(self.hand + at_height(self.velocity * dt, 0.0));
        self.duty = goal.duty;
        self.body.advance(&self.carry(scale), dt);
        self.stamina.rest(dt);
    }
}

impl Team {
    /// `None` for a bearer who is alone, and on a test stand.
    pub(super) fn new(rig: &Rig, state: &State, raising: Option<Swing>) -> Option<Self> {
        let (size, scale) = (rig.scenario.team.size, rig.scenario.rig.preset.bearer_scale());
        let bearer = state.bearer.as_ref().filter(|_| size > 1)?;
        let stage = raising.map_or(Stage::Carrying, Stage::Raising);
        let partner = bearer.with_other_senses(rig, state.extensions)?;
        let mut team = Self {
            mates: Vec::new(),
            current: 0,
            hand_overs: 0,
            clean_hand_overs: 0,
            partner,
            stage,
            extensions: state.extensions,
        };
        // The spare pieces are shared out evenly, starting with the next bearer.
        let mut spare = MAX_EXTENSIONS - state.extensions;
        for number in 0..size {
            let pieces = if number == 0 { 0 } else { spare.div_ceil(size - number) };
            spare -= pieces;
            let goal = match (number, stage) {
                (1, Stage::Raising(swing)) => fork_goal(rig, state, &swing),
                _ => watching(bearer, post(number.max(1) - 1, size) * scale),
            };
            team.mates.push(Teammate::standing_at(&goal, scale, pieces));
        }
        Some(team)
    }

    /// Everyone but the bearer who is steering, with their numbers. The order is by number.
    pub(crate) fn others(&self) -> impl Iterator<Item = (usize, &Teammate)> {
        self.mates.iter().enumerate().filter(|&(number, _)| number != self.current)
    }

    /// While two bearers hold the pole: how far the hand-over has come, 0 to 1, and the one who is not steering.
    pub(crate) fn sharing(&self) -> Option<(f64, usize, &Bearer)> {
        let Stage::Sharing { progress, .. } = self.stage else { return None };
        let number = if progress < 0.5 { self.after(1) } else { self.after(self.mates.len() - 1) };
        Some((progress, number, &self.partner))
    }

    pub(crate) fn is_raising(&self) -> bool {
        matches!(self.stage, Stage::Raising(_))
    }

    /// Whether a team read from a file is one that `fresh` could have become.
    pub(super) fn could_follow(&self, fresh: &Self, extensions: usize, added: usize) -> bool {
        self.mates.len() == fresh.mates.len()
            && self.current < self.mates.len()
            && self.mates.iter().all(|mate| mate.body.is_possible() && mate.pieces <= MAX_EXTENSIONS)
            && self.hand_overs.max(self.clean_hand_overs) < 1 << 31
            && self.partner.could_follow(&fresh.partner, extensions, added)
    }

    /// Whether a teammate is holding a new piece under the butt.
    pub(super) fn offers_extension(&self) -> bool {
        self.others().any(|(_, mate)| mate.duty == Duty::Fitting && mate.is_holding() && mate.pieces > 0)
    }

    /// Whether the butt has slid out of either hand in a hand-over.
    pub(super) fn has_missed(&self, bearer: &Bearer) -> bool {
        let is_out = |holder: &Bearer| holder.contact.slid.length() > MISSED;
        self.sharing().is_some_and(|(.., partner)| is_out(partner) || is_out(bearer))
    }

    /// The role of the bearer who is steering, and his partner's during a hand-over.
    pub(super) fn roles(&self, rig: &Rig) -> (Role, Option<Role>) {
        let alone = Role { number: self.current, is_raising: self.is_raising(), ..Role::ALONE };
        let Some((progress, number, _)) = self.sharing() else { return (alone, None) };
        // The smaller share is never quite zero, so that its spring stays defined.
        let taken = smoothstep(progress);
        let smaller = taken.min(1.0 - taken).max(1e-6);
        (
            Role { share: 1.0 - smaller, ..alone },
            Some(Role {
                number,
                share: smaller,
                steers: false,
                shares_hand: self.shares_hand(rig, number),
                ..alone
            }),
        )
    }

    /// Takes one tick. Returns what the team does to the pole, if it is raising it.
    pub(super) fn advance(
        &mut self,
        rig: &Rig,
        state: &mut State,
        events: &mut Vec<Event>,
    ) -> Option<Intervention> {
        self.advance_stage(rig, state, events);
        self.walk(rig, state);
        match &mut self.stage {
            Stage::Raising(swing) => {
                let [pause, swinging, _] = RAISING_STAGES;
                Some(swing.intervention(rig, state, state.time(rig) - pause, swinging))
            }
            Stage::Recovering { since, swing } => {
                let ([lighting, swinging], elapsed) =
                    (RECOVERY_STAGES, rig.seconds(state.tick.saturating_sub(*since)));
                state.relight(rig, rig.dt() / lighting);
                (elapsed > lighting).then(|| swing.intervention(rig, state, elapsed - lighting, swinging))
            }
            _ => None,
        }
    }

    /// Whether the current bearer and another both follow the player's tracked hand.
    fn shares_hand(&self, rig: &Rig, other: usize) -> bool {
        [self.current, other].iter().all(|&number| rig.scenario.control_of(number) == Control::Direct)
    }

    /// The number of the bearer `turns` after the current one.
    fn after(&self, turns: usize) -> usize {
        (self.current + turns) % self.mates.len()
    }

    fn advance_stage(&mut self, rig: &Rig, state: &mut State, events: &mut Vec<Event>) {
        let (next, time) = (self.after(1), state.time(rig));
        if let Some(ending) = state.ending {
            if let Some((_, number, _)) = self.sharing() {
                self.mates[number].let_go(&self.partner);
            }
            self.stage = match self.stage {
                Stage::Recovering { .. } => self.stage,
                _ if ending.has_settled && state.pole.breaks.is_empty() => {
                    Stage::Recovering { since: state.tick, swing: Swing::new(rig, state) }
                }
                _ => Stage::Fallen,
            };
            return;
        }
        let Some(bearer) = &mut state.bearer else { return };
        // The piece that went on in the last tick has left the fitter's hands.
        if std::mem::replace(&mut self.extensions, state.extensions) < state.extensions
            && let Some(fitter) = self.mates.iter_mut().find(|mate| mate.duty == Duty::Fitting)
        {
            fitter.pieces = fitter.pieces.saturating_sub(1);
        }
        match self.stage {
            Stage::Raising(_) if time >= RAISED_AT => self.stage = Stage::Carrying,
            Stage::Carrying => {
                let receiver = &self.mates[next];
                let is_due = bearer.wants_hand_over() && bearer.moves.is_ready(bearer.motion.blend());
                let is_placed = !self.shares_hand(rig, next)
                    || receiver.stance.distance(bearer.motion.stance.value) < SAME_STANCE;
                if is_due && receiver.duty == Duty::Receiving && receiver.is_holding() && is_placed {
                    (bearer.moves.wants_hand_over, bearer.moves.is_kept_low) = (false, true);
                    self.mates[next].unwind_heading();
                    let direct = rig.scenario.control_of(next) == Control::Direct;
                    self.partner.receive_from(bearer, &self.mates[next], direct);
                    self.stage = Stage::Sharing { progress: 0.0, slid: 0.0 };
                }
            }
            Stage::Sharing { progress: before, slid } => {
                let progress = before + rig.dt() / SHARING_TIME;
                let slid = slid.max(bearer.contact.slid.length()).max(self.partner.contact.slid.length());
                self.stage = Stage::Sharing { progress, slid };
                if before < 0.5 && progress >= 0.5 {
                    // The receiver now steers, and gives his spare pieces to the giver.
                    std::mem::swap(bearer, &mut self.partner);
                    self.mates[self.current].pieces += std::mem::take(&mut self.mates[next].pieces);
                    self.current = next;
                } else if progress >= 1.0 {
                    let (giver, is_clean) = (self.after(self.mates.len() - 1), slid < CLEAN);
                    self.mates[giver].let_go(&self.partner);
                    (self.stage, self.hand_overs) = (Stage::Carrying, self.hand_overs + 1);
                    self.clean_hand_overs += usize::from(is_clean);
                    events.push(Event::HandedOver { bearer: self.current, is_clean });
                }
            }
            _ => {}
        }
    }

    fn walk(&mut self, rig: &Rig, state: &State) {
        let Some(bearer) = &state.bearer else { return };
        let (size, scale) = (self.mates.len(), bearer.motion.scale);
        let helper = self.helper(bearer);
        for turns in 1..size {
            let number = self.after(turns);
            if self.sharing().is_some_and(|(_, partner, _)| partner == number) {
                self.mates[number].duty = Duty::Sharing;
                continue;
            }
            let mate = &self.mates[number];
            let mut goal = match self.stage {
                Stage::Raising(swing) | Stage::Recovering { swing, .. } if turns == 1 => {
                    fork_goal(rig, state, &swing)
                }
                Stage::Fallen | Stage::Recovering { .. } => rescuing(state, mate, turns, scale),
                _ if let Some((_, duty)) = helper.filter(|&(helper, _)| helper == number) => {
                    helping(bearer, mate, duty, duty == Duty::Receiving && self.shares_hand(rig, number))
                }
                _ => {
                    let offset = mate.stance - bearer.motion.stance.value;
                    let post = round_the_bearer(offset, post(turns - 1, size) * scale);
                    watching(bearer, post.move_towards(offset, POST_SLACK * scale))
                }
            };
            let room = rig.scenario.venue().half_size() - 0.4;
            goal.stance = goal.stance.clamp(-room, room);
            self.mates[number].walk(&goal, scale, rig.dt());
        }
    }

    /// Who comes in to the butt, and why. Extensions go on before a hand-over.
    fn helper(&self, bearer: &Bearer) -> Option<(usize, Duty)> {
        if self.stage != Stage::Carrying {
            return None;
        }
        let in_turn = || (1..self.mates.len()).map(|turns| self.after(turns));
        let fitting = in_turn().find(|&number| self.mates[number].duty == Duty::Fitting);
        if bearer.moves.fed() < FITTED {
            fitting.map(|number| (number, Duty::Fitting))
        } else if bearer.extensions_waiting() > 0 {
            in_turn().find(|&number| self.mates[number].pieces > 0).map(|number| (number, Duty::Fitting))
        } else {
            bearer.wants_hand_over().then_some((self.after(1), Duty::Receiving))
        }
    }
}

/// From the bearer to the post of the one who is `place` in the queue, for an adult. The last is always at his left.
fn post(place: usize, size: usize) -> DVec2 {
    let (bearing, distance) = POSTS[if place > 0 && place + 2 == size { POSTS.len() - 1 } else { place }];
    turn_left(DVec2::NEG_Y, bearing.to_radians()) * distance
}

/// The point to head for on the way from `from` to `to`, both measured from the bearer, so as to pass round him.
fn round_the_bearer(from: DVec2, to: DVec2) -> DVec2 {
    // One who has just let go is at the bearer's place, and leaves straight for his post.
    if from.length() < 0.3 * to.length() {
        return to;
    }
    let turn = shortest_turn(heading_along(to) - heading_along(from));
    if turn.abs() <= DETOUR { to } else { turn_left(from.normalize(), DETOUR.copysign(turn)) * to.length() }
}

fn watching(bearer: &Bearer, offset: DVec2) -> Goal {
    let stance = bearer.motion.stance;
    // He does not mirror the bearer's small shuffles.
    let velocity = stance.rate - stance.rate.clamp_length_max(0.2);
    Goal {
        duty: Duty::Watching,
        stance: stance.value + offset,
        velocity,
        heading: heading_along(-offset),
        hand: None,
    }
}

/// He comes to stand under the butt, or in the bearer's own stance.
fn helping(bearer: &Bearer, mate: &Teammate, duty: Duty, takes_stance: bool) -> Goal {
    let (butt, scale) = (bearer.support(), bearer.motion.scale);
    let side = turn_left(DVec2::Y, HELPING_HEADING);
    // He waits a step away until the pole has come down into the bearer's fist.
    let high = 1.0 - bearer.motion.blend().weight(Technique::Nagashi);
    let place = if takes_stance { bearer.motion.stance } else { butt.map(|part| part.xz()) };
    let offset = mate.stance - place.value;
    let is_across = offset.length() > 0.5 * scale && offset.normalize().dot(side) < 0.5;
    let offset = if is_across {
        round_the_bearer(offset, side * 1.3 * scale)
    } else {
        side * (0.8 * scale * (2.0 * high - 0.2).clamp(0.0, 1.0))
    };
    let drop = if duty == Duty::Fitting { FITTING_DROP * scale } else { 0.0 };
    let hand = (high < 0.3 && !is_across).then(|| butt.value - DVec3::Y * drop);
    Goal { duty, stance: place.value + offset, velocity: place.rate, heading: HELPING_HEADING, hand }
}

fn fork_goal(rig: &Rig, state: &State, swing: &Swing) -> Goal {
    let (scale, support) = (rig.scenario.rig.preset.bearer_scale(), state.support().value.xz());
    let outward = swing.from.xz().normalize_or(DVec2::NEG_Y);
    let pushed = Swing::new(rig, state).from.xz().dot(outward).max(0.0);
    let stance = support + outward * (pushed + FORK_STANDOFF * scale);
    let hand = Some(at_height(stance, Technique::Hand.height() * scale));
    Goal { duty: Duty::Raising, stance, velocity: DVec2::ZERO, heading: heading_along(-outward), hand }
}

/// He first gets out from under the pole, on the side that he is already on, and then runs along it.
fn rescuing(state: &State, mate: &Teammate, turns: usize, scale: f64) -> Goal {
    let butt = state.support().value.xz();
    let along = (state.readings.centre_of_mass.value.xz() - butt).normalize_or(DVec2::NEG_Y);
    let (offset, across) = (mate.stance - butt, along.perp());
    let side = across * offset.dot(across).signum();
    let is_clear = offset.dot(side) > 0.7 * CLEARANCE * scale;
    let distance = if is_clear { SPACING * scale * turns as f64 } else { offset.dot(along) };
    let stance = butt + along * distance + side * (CLEARANCE * scale);
    Goal {
        duty: Duty::Rescuing,
        stance,
        velocity: DVec2::ZERO,
        heading: heading_along(along - side),
        hand: None,
    }
}
