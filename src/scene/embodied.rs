//! The body of a player in a headset, from the poses of his head and his two controllers.
//!
//! Under `direct` he is the bearer: his body takes the simulated one's place, the pole rests on it, and a
//! teammate holds the pole until he has it. Otherwise he stands behind the simulated bearer, who carries it.
//! Nothing here has a memory, so a replay draws a moment the same however it gets there.

mod inverse_kinematics;

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3, Vec3Swizzles, dvec3};

use super::bearer::{self, OwnBody, effort, fan};
use super::mesh::Mesh;
use super::noise::smoothstep;
use super::{Kanto, Scene, Style, Venue, ground};
use crate::sim::body::Skeleton;
use crate::sim::body::anatomy::{FIST, HIP_SEAT, PALM};
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Bearer, Dimensions, Pose, Snapshot};
use inverse_kinematics::{Goals, Hand, OUTWARD, neck_base};

/// Where the pole stands on the headband, from between the eyes in the head's frame, m.
const BROW: DVec3 = dvec3(0.0, 0.06, -0.02);
/// From the base of the neck to where it stands on the right shoulder and the right hip, which do not turn with
/// the head. Under the hip his trunk leans back and to the left, from where he sees the rows of lanterns.
const SHOULDER: DVec3 = dvec3(0.14, -0.02, -0.05);
const HIP: DVec3 = dvec3(0.28, -0.46, -0.25);
/// The same for the hand, gripping and raised. One is over the other, so he changes between them where he stands.
const LOW_HAND: DVec3 = dvec3(0.2, -0.33, -0.43);
const HIGH_HAND: DVec3 = dvec3(0.2, 0.35, -0.43);
/// The heavy pole trails the tracked body, and the drawn trunk stays under it by up to this, m.
const TRUNK_GIVE: f64 = 0.2;

/// The middle of a controller's handle, from the wrist in the hand's frame, m.
const HANDLE: DVec3 = dvec3(0.0, 0.035, -0.075);
/// A handle crosses the palm at this slant, rad.
const HANDLE_SLANT: f64 = 0.5;
/// Of the fingers round it, from 0 for an open hand to 1 for a fist.
const HANDLE_CURL: f64 = 0.55;
/// A controller further than this from the eyes has been put down, m.
const PUT_DOWN: f32 = 1.3;
/// How far the fingers point inward under the butt, and round the pole, rad.
const INWARD: [f64; 2] = [0.9, 0.3];

/// The teammate's eyes from the stance, m, on a right-handed player's right: at the pole, and once he has let go.
/// He stands beyond the pole, where the player sees whose arms those are.
const TEAMMATE_PLACES: [DVec3; 2] = [dvec3(0.32, 1.66, -0.45), dvec3(1.7, 1.64, -0.9)];
/// How far above the butt his left and right fists are, m.
const TEAMMATE_GRIPS: [f64; 2] = [0.07, 0.17];

/// Seconds that the teammate takes to let go of the pole and step away.
pub const HANDING_OVER: f64 = 1.4;

/// A player in a headset. Each pose looks along its −z, with +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wearer {
    /// From between the eyes.
    pub world_from_head: Pose,
    /// OpenXR's grip poses of the left and the right controller. An arm that has none hangs.
    pub world_from_grips: [Option<Pose>; 2],
    /// 0 for the left and 1 for the right.
    pub main_hand: usize,
    /// Whether he carries the pole himself.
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

/// From 0 to 1. The hand also guides the pole between any two seats, until it has all but arrived.
pub fn share_in_hand(blend: &Blend) -> f32 {
    let seated =
        [Technique::Forehead, Technique::Shoulder, Technique::Hip].map(|seat| blend.weight(seat) as f32);
    smoothstep(0.97, 0.8, seated.into_iter().fold(0.0, f32::max))
}

impl Wearer {
    /// His joints. Each hand is at its controller, unless it has the pole: then it stays under the butt, and
    /// trails the controller as the pole does.
    pub fn skeleton(&self, snapshot: &Snapshot) -> Skeleton {
        let mut goals =
            Goals::new(self.world_from_head.into(), [0, 1].map(|side| self.hand_at_controller(side)));
        goals.pace = snapshot.bearer.as_ref().map_or(0.0, |bearer| bearer.drift.length());
        if let Some(bearer) = self.carried(snapshot) {
            self.get_under(&mut goals, snapshot.support, &bearer.blend);
        }
        goals.solve()
    }

    /// The joints of the teammate who hands him the pole, if he is the bearer.
    pub fn teammate(&self, snapshot: &Snapshot) -> Option<Skeleton> {
        let bearer = snapshot.bearer.as_ref().filter(|_| self.is_bearer)?;
        let (side, stance) = (OUTWARD[self.main_hand], dvec3(bearer.stance.x, 0.0, bearer.stance.y));
        let [at_pole, clear] = TEAMMATE_PLACES.map(|place| place * dvec3(side, 1.0, 1.0));
        let gone = ease(0.3, 1.0, self.handover);
        let eyes = (snapshot.support.with_y(0.0) + at_pole).lerp(stance + clear, gone);
        let to_pole = (stance - eyes).lerp(snapshot.support - eyes, 1.0 - gone).xz();
        let facing = DQuat::from_rotation_y(libm::atan2(-to_pole.x, -to_pole.y));
        // Like everyone round a kantō, he watches the lanterns.
        let head = DAffine3::from_rotation_translation(facing * DQuat::from_rotation_x(0.6), eyes);

        let mut goals = Goals::new(head, [None; 2]);
        goals.pace = bearer.drift.length() + 4.0 * gone * (1.0 - gone);
        let along = snapshot.pole.first().map_or(DVec3::Y, |node| node.tangent);
        let holds = if bearer.holding { ease(0.45, 0.1, self.handover) } else { 0.0 };
        for (index, hand) in goals.hands.iter_mut().enumerate() {
            let fist = holding(snapshot.support + along * TEAMMATE_GRIPS[index], facing, OUTWARD[index], 1.0);
            *hand = hand.lerp(fist, holds);
        }
        Some(goals.solve())
    }

    /// The simulated bearer, while the pole that he stands for is on this player.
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

    /// Moves whichever part of him carries the pole to the `support`.
    fn get_under(&self, goals: &mut Goals, support: DVec3, blend: &Blend) {
        let (side, taken) = (OUTWARD[self.main_hand], ease(0.0, 0.15, self.handover));
        let in_hand = holding(support, goals.heading, side, blend.weight(Technique::Nagashi));
        let hand = &mut goals.hands[self.main_hand];
        *hand = hand.lerp(in_hand, taken * f64::from(share_in_hand(blend)));

        let [on_shoulder, on_hip] =
            [Technique::Shoulder, Technique::Hip].map(|seat| taken * ease(0.5, 1.0, blend.weight(seat)));
        let trailing =
            |technique| seat(technique, self.world_from_head, side).move_towards(support, TRUNK_GIVE);
        let mirror = dvec3(side, 1.0, 1.0);
        goals.neck = goals.neck.lerp(trailing(Technique::Shoulder) - SHOULDER * mirror, on_shoulder);
        goals.pelvis = goals.pelvis.lerp(trailing(Technique::Hip) - HIP_SEAT * mirror, on_hip);
        // Both seats are placed along the world's axes, so he squares up to the street under them.
        goals.heading = goals.heading.slerp(DQuat::IDENTITY, (on_shoulder + on_hip).min(1.0));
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
    /// His own view shows his body without its head. Other views show him only if he is the bearer.
    pub fn embody(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, wearer: &Wearer) {
        let kanto = Kanto { dimensions, snapshot, style: &Style::default() };
        let skeleton = wearer.skeleton(snapshot);
        let sway = snapshot.bearer.as_ref().map_or(Vec3::ZERO, |bearer| effort::sway(snapshot, bearer));
        let add_body = |mesh: &mut Mesh, skeleton: &Skeleton, fan: f32| {
            bearer::add(mesh, skeleton, Vec3::ZERO, 1.0, fan, sway)
        };
        let (own, others) = (&mut self.first_person.mesh, &mut self.third_person.mesh);
        let parts = match wearer.teammate(snapshot) {
            Some(teammate) => {
                others.clear();
                match self.venue {
                    Venue::Street => ground::add_shadow(others, &kanto, &skeleton),
                    Venue::Ground => ground::add_sun_shadows(others, &kanto, &skeleton),
                }
                ground::add_shadow(others, &kanto, &teammate);
                add_body(others, &teammate, 0.0);
                let free =
                    |bearer: &Bearer| fan::openness(&bearer.blend) * (1.0 - share_in_hand(&bearer.blend));
                let parts = add_body(others, &skeleton, wearer.carried(snapshot).map_or(0.0, free));
                self.own_body = Some(OwnBody::new(parts, &skeleton, Vec3::ZERO, 1.0));
                copy(own, others);
                parts
            }
            None => {
                copy(own, others);
                ground::add_shadow(own, &kanto, &skeleton);
                add_body(own, &skeleton, 0.0)
            }
        };
        own.indices.truncate(own.indices.partition_point(|&index| (index as usize) < parts.head));
    }
}

/// Unlike `clone_from` on the whole mesh, this keeps the memory.
fn copy(to: &mut Mesh, from: &Mesh) {
    to.vertices.clone_from(&from.vertices);
    to.indices.clone_from(&from.indices);
}
