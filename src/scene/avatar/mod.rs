//! The body of a player in a headset, from the poses of his head and his two controllers.
//!
//! Under `direct` control the player is the bearer: the avatar replaces the simulated body and carries the pole,
//! and a teammate holds the pole until the player takes it. Under other controls the player stands behind the
//! simulated bearer. The avatar is stateless, so a replay draws a moment the same after any seek.

mod inverse_kinematics;

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3, Vec3Swizzles, dvec3};

use super::bearer::{self, Appearance, BodyFade, effort, fan};
use super::mesh::Mesh;
use super::noise::smoothstep;
use super::{Kanto, Scene, Style, decals};
use crate::sim::body::Skeleton;
use crate::sim::body::anatomy::{FIST, HIP_SEAT, PALM};
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Bearer, Dimensions, Pose, Snapshot};
use inverse_kinematics::{Hand, OUTWARD, Targets, neck_base};

/// The forehead seat, relative to the point between the eyes, in the head's frame, m.
const BROW: DVec3 = dvec3(0.0, 0.06, -0.02);
/// The seats on the right shoulder and the right hip, relative to the base of the neck, m. They do not turn with
/// the head. The hip seat makes the trunk lean back and to the left, where the player can see the rows of lanterns.
const SHOULDER: DVec3 = dvec3(0.14, -0.02, -0.05);
const HIP: DVec3 = dvec3(0.28, -0.46, -0.25);
/// The seats in the hand, gripping and raised. One is above the other, so the player changes between them without
/// stepping.
const LOW_HAND: DVec3 = dvec3(0.2, -0.33, -0.43);
const HIGH_HAND: DVec3 = dvec3(0.2, 0.35, -0.43);
/// The pole lags behind the tracked body. The drawn trunk moves by up to this distance to stay under it, m.
const TRUNK_GIVE: f64 = 0.2;

/// The middle of a controller's handle, from the wrist in the hand's frame, m.
const HANDLE: DVec3 = dvec3(0.0, 0.035, -0.075);
/// A handle crosses the palm at this slant, rad.
const HANDLE_SLANT: f64 = 0.5;
/// The curl of the fingers round a handle, from 0 for an open hand to 1 for a fist.
const HANDLE_CURL: f64 = 0.55;
/// A controller further than this from the eyes has been put down, m.
const PUT_DOWN: f32 = 1.3;
/// How far the fingers point inward with the butt on the palm, and with the pole in the fist, rad.
const INWARD: [f64; 2] = [0.9, 0.3];

/// The teammate's eye position relative to the stance, m, for a right-handed player: holding the pole, and after
/// letting go. He stands beyond the pole, so that the player can see whose arms hold it.
const TEAMMATE_PLACES: [DVec3; 2] = [dvec3(0.32, 1.66, -0.45), dvec3(1.7, 1.64, -0.9)];
/// The heights of the teammate's left and right fists above the butt, m.
const TEAMMATE_GRIPS: [f64; 2] = [0.07, 0.17];

/// Seconds that the teammate takes to let go of the pole and step away.
pub(crate) const HANDING_OVER: f64 = 1.4;

/// A player in a headset. Each pose looks along its −z, with +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wearer {
    /// The origin is between the eyes.
    pub world_from_head: Pose,
    /// OpenXR's grip poses of the left and the right controller. An arm with no controller hangs at the side.
    pub world_from_grips: [Option<Pose>; 2],
    /// 0 for the left and 1 for the right.
    pub main_hand: usize,
    /// Whether the player carries the pole.
    pub is_bearer: bool,
    /// From 0, with the pole in his teammate's hands, to 1, with the teammate standing clear.
    pub handover: f64,
}

/// The point of the body on which a technique carries the pole. For the hand it is the hand's usual place.
/// `side` is 1 for a right-handed player and −1 for a left.
pub fn seat(technique: Technique, world_from_head: Pose, side: f64) -> DVec3 {
    let world_from_head = DAffine3::from(world_from_head);
    let from_neck = match technique {
        Technique::Nagashi => LOW_HAND,
        Technique::Hand => HIGH_HAND,
        Technique::Forehead => return world_from_head.transform_point3(BROW),
        Technique::Shoulder => SHOULDER,
        Technique::Hip => HIP,
    };
    neck_base(world_from_head) + from_neck * dvec3(side, 1.0, 1.0)
}

/// The share of the pole that the hand holds, from 0 to 1. The hand also guides the pole between two other seats.
pub fn share_in_hand(blend: &Blend) -> f32 {
    let seated =
        [Technique::Forehead, Technique::Shoulder, Technique::Hip].map(|seat| blend.weight(seat) as f32);
    smoothstep(0.97, 0.8, seated.into_iter().fold(0.0, f32::max))
}

impl Wearer {
    /// Solves the player's joints. Each hand is at its controller, except that a hand with the pole stays under the
    /// butt and lags as the pole does.
    pub fn skeleton(&self, snapshot: &Snapshot) -> Skeleton {
        let mut targets =
            Targets::new(self.world_from_head.into(), [0, 1].map(|side| self.hand_at_controller(side)));
        targets.pace = snapshot.bearer.as_ref().map_or(0.0, |bearer| bearer.drift.length());
        if let Some(bearer) = self.carried(snapshot) {
            self.get_under(&mut targets, snapshot.support, &bearer.blend);
        }
        targets.solve()
    }

    /// Solves the joints of the teammate who hands over the pole. `None` unless the player is the bearer.
    pub fn teammate(&self, snapshot: &Snapshot) -> Option<Skeleton> {
        let bearer = snapshot.bearer.as_ref().filter(|_| self.is_bearer)?;
        let (side, stance) = (OUTWARD[self.main_hand], dvec3(bearer.stance.x, 0.0, bearer.stance.y));
        let [at_pole, clear] = TEAMMATE_PLACES.map(|place| place * dvec3(side, 1.0, 1.0));
        let gone = ease(0.3, 1.0, self.handover);
        let eyes = (snapshot.support.with_y(0.0) + at_pole).lerp(stance + clear, gone);
        let to_pole = (stance - eyes).lerp(snapshot.support - eyes, 1.0 - gone).xz();
        let facing = DQuat::from_rotation_y(libm::atan2(-to_pole.x, -to_pole.y));
        // The teammate looks up at the lanterns.
        let head = DAffine3::from_rotation_translation(facing * DQuat::from_rotation_x(0.6), eyes);

        let mut targets = Targets::new(head, [None; 2]);
        targets.pace = bearer.drift.length() + 4.0 * gone * (1.0 - gone);
        let along = snapshot.pole.first().map_or(DVec3::Y, |node| node.tangent);
        let holds = if bearer.holding { ease(0.45, 0.1, self.handover) } else { 0.0 };
        for (index, hand) in targets.hands.iter_mut().enumerate() {
            let fist = holding(snapshot.support + along * TEAMMATE_GRIPS[index], facing, OUTWARD[index], 1.0);
            *hand = hand.lerp(fist, holds);
        }
        Some(targets.solve())
    }

    /// The simulated bearer's state, while this player is carrying the pole.
    fn carried<'a>(&self, snapshot: &'a Snapshot) -> Option<&'a Bearer> {
        snapshot.bearer.as_ref().filter(|bearer| self.is_bearer && bearer.holding)
    }

    fn hand_at_controller(&self, side: usize) -> Option<Hand> {
        let is_held = |grip: &Pose| grip.position.distance(self.world_from_head.position) < PUT_DOWN;
        let grip = DAffine3::from(self.world_from_grips[side].filter(is_held)?);
        // A grip's −z runs up the handle to the thumb, and its +x comes out of the left palm or into the right.
        let square = DMat3::from_cols(DVec3::NEG_Z * OUTWARD[side], DVec3::NEG_X * OUTWARD[side], DVec3::Y);
        let world_from_hand =
            DQuat::from_mat3(&(grip.matrix3 * DMat3::from_rotation_x(HANDLE_SLANT) * square));
        Some(Hand { wrist: grip.translation - world_from_hand * HANDLE, world_from_hand, curl: HANDLE_CURL })
    }

    /// Moves the part of the body that carries the pole to `support`.
    fn get_under(&self, targets: &mut Targets, support: DVec3, blend: &Blend) {
        let (side, taken) = (OUTWARD[self.main_hand], ease(0.0, 0.15, self.handover));
        let in_hand = holding(support, targets.heading, side, blend.weight(Technique::Nagashi));
        let hand = &mut targets.hands[self.main_hand];
        *hand = hand.lerp(in_hand, taken * f64::from(share_in_hand(blend)));

        let [on_shoulder, on_hip] =
            [Technique::Shoulder, Technique::Hip].map(|seat| taken * ease(0.5, 1.0, blend.weight(seat)));
        let trailing =
            |technique| seat(technique, self.world_from_head, side).move_towards(support, TRUNK_GIVE);
        let mirror = dvec3(side, 1.0, 1.0);
        targets.neck = targets.neck.lerp(trailing(Technique::Shoulder) - SHOULDER * mirror, on_shoulder);
        targets.pelvis = targets.pelvis.lerp(trailing(Technique::Hip) - HIP_SEAT * mirror, on_hip);
        // Both seats are defined along the world's axes, so the trunk turns to face down the street.
        targets.heading = targets.heading.slerp(DQuat::IDENTITY, (on_shoulder + on_hip).min(1.0));
    }
}

/// A hand with the pole at `point`: open and palm up where `fist` is 0, and closed with the thumb up where it is 1.
fn holding(point: DVec3, heading: DQuat, outward: f64, fist: f64) -> Hand {
    let inward = INWARD[0] + (INWARD[1] - INWARD[0]) * fist;
    let world_from_hand = heading
        * DQuat::from_rotation_y(outward * inward)
        * DQuat::from_rotation_z(outward * FRAC_PI_2 * fist);
    Hand { wrist: point - world_from_hand * PALM.lerp(FIST, fist), world_from_hand, curl: fist }
}

fn ease(from: f32, to: f32, value: f64) -> f64 {
    smoothstep(from, to, value as f32).into()
}

impl Scene {
    /// Adds a player in a headset. Call it after [`Self::add_kanto`].
    ///
    /// The first-person view shows the body without its head. Other views show the player only as the bearer.
    pub(crate) fn add_avatar(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, wearer: &Wearer) {
        let kanto = Kanto { dimensions, snapshot, style: &Style::default() };
        let skeleton = wearer.skeleton(snapshot);
        let sway = snapshot.bearer.as_ref().map_or(Vec3::ZERO, |bearer| effort::sway(snapshot, bearer));
        let add_body = |mesh: &mut Mesh, skeleton: &Skeleton, fan: f32| {
            bearer::add(mesh, skeleton, Appearance { fan, sway, ..Appearance::default() })
        };
        let (own, others) = (&mut self.first_person.mesh, &mut self.third_person.mesh);
        let sections = match wearer.teammate(snapshot) {
            Some(teammate) => {
                others.clear();
                decals::add_contact_shadow(others, &kanto, &skeleton);
                decals::add_contact_shadow(others, &kanto, &teammate);
                add_body(others, &teammate, 0.0);
                let free =
                    |bearer: &Bearer| fan::openness(&bearer.blend) * (1.0 - share_in_hand(&bearer.blend));
                let sections = add_body(others, &skeleton, wearer.carried(snapshot).map_or(0.0, free));
                self.body_fade = Some(BodyFade::new(sections, &skeleton, Vec3::ZERO, 1.0));
                copy(own, others);
                sections
            }
            None => {
                copy(own, others);
                decals::add_contact_shadow(own, &kanto, &skeleton);
                add_body(own, &skeleton, 0.0)
            }
        };
        own.indices.truncate(own.indices.partition_point(|&index| (index as usize) < sections.head));
    }
}

/// Unlike `clone_from` on the whole mesh, this keeps the memory.
fn copy(to: &mut Mesh, from: &Mesh) {
    to.vertices.clone_from(&from.vertices);
    to.indices.clone_from(&from.indices);
}
