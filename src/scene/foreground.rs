//! What the bearer sees of himself on a flat screen: his arms, the foot of the pole, and a sight for his lean.
//!
//! [`Eyes`] stands behind him with a long lens, so his true arms are far out of its picture. They are posed
//! again on a stage just in front of it, and the pole runs from there up to its true lowest crossbar.
//! On the stage x is right, y is up the screen and z is toward the eye, in an adult's metres from the
//! middle of the picture.

use std::f32::consts::TAU;

use glam::{DVec3, Mat3, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, dvec3, vec3};

use super::bearer::arm::{self, OWN_SKIN};
use super::eyes::Eyes;
use super::ground::CIRCLE_RADIUS;
use super::pole::{self, Section};
use super::{Kanto, Layer, Stroke, gohei};
use crate::sim::body::anatomy::{FIST, FOREARM, PALM, UPPER_ARM};
use crate::sim::body::{LEFT, RIGHT};
use crate::sim::technique::Technique;
use crate::snapshot::Bearer;

/// From the middle of the picture to its top, on the stage.
const HALF_HEIGHT: f32 = 0.42;
/// The share of the support's true reach that shows on the stage.
const REACH_SHOWN: f32 = 0.4;
const SIGHT: Vec4 = Vec4::new(0.55, 0.7, 1.0, 0.4);

struct Staging {
    /// Where the pole is held.
    support: DVec3,
    arms: [StagedArm; 2],
}

#[derive(Clone, Copy)]
struct StagedArm {
    /// The wrist; or, for a hand that holds the pole, the point of the hand that is at the support.
    place: DVec3,
    holds: bool,
    /// The ways that the fingers point, the palm faces, and the forearm runs back to the elbow.
    fingers: DVec3,
    palm: DVec3,
    elbow: DVec3,
    curl: f64,
}

/// A right arm held out for balance, with the back of its hand toward the eye.
const fn held_out(x: f64, y: f64) -> StagedArm {
    let (fingers, palm, elbow) = (dvec3(0.3, 0.8, -0.5), dvec3(-0.15, -0.4, -0.9), dvec3(-0.3, -0.8, 0.5));
    StagedArm { place: dvec3(x, y, -0.1), holds: false, fingers, palm, elbow, curl: 0.08 }
}

const fn mirrored(arm: StagedArm) -> StagedArm {
    const fn flip(vector: DVec3) -> DVec3 {
        dvec3(-vector.x, vector.y, vector.z)
    }
    StagedArm {
        place: flip(arm.place),
        fingers: flip(arm.fingers),
        palm: flip(arm.palm),
        elbow: flip(arm.elbow),
        ..arm
    }
}

const ON_PALM: StagedArm = StagedArm {
    place: PALM,
    holds: true,
    fingers: dvec3(-0.8, 0.45, 0.25),
    palm: dvec3(0.0, 0.5, -0.85),
    elbow: dvec3(0.85, -0.42, 0.32),
    curl: 0.15,
};
const IN_FIST: StagedArm = StagedArm {
    place: FIST,
    holds: true,
    fingers: dvec3(-0.25, 0.7, -0.6),
    palm: dvec3(-1.0, -0.1, 0.3),
    elbow: dvec3(0.7, -0.5, 0.5),
    curl: 1.0,
};

/// In the order of [`Technique::ALL`].
const STAGINGS: [Staging; 5] = [
    Staging { support: dvec3(0.02, -0.31, 0.0), arms: [mirrored(held_out(0.5, -0.62)), IN_FIST] },
    Staging { support: dvec3(0.0, -0.26, 0.0), arms: [mirrored(held_out(0.55, -0.45)), ON_PALM] },
    Staging { support: dvec3(0.0, -0.25, 0.75), arms: [mirrored(held_out(0.5, -0.3)), held_out(0.5, -0.3)] },
    Staging {
        support: dvec3(0.15, -0.42, 0.35),
        arms: [mirrored(held_out(0.54, -0.38)), held_out(0.46, -0.28)],
    },
    Staging {
        support: dvec3(0.3, -0.62, -0.15),
        arms: [mirrored(held_out(0.5, -0.36)), held_out(0.42, -0.2)],
    },
];

/// The stage's place in the world.
struct Stage<'a> {
    kanto: &'a Kanto<'a>,
    bearer: &'a Bearer,
    eyes: Eyes,
    /// How far the support's reach has moved it on the stage.
    reach: Vec3,
}

pub fn add(layer: &mut Layer, kanto: &Kanto, bearer: &Bearer) {
    let eyes = Eyes::new(kanto.dimensions, kanto.snapshot, bearer);
    // Seen from below, forward is down the screen.
    let reach = ((kanto.snapshot.support.xz() - bearer.stance) / kanto.dimensions.bearer_scale).as_vec2();
    let stage =
        Stage { kanto, bearer, eyes, reach: (reach * vec3(1.0, 0.5, 0.0).xy()).extend(0.0) * REACH_SHOWN };
    if eyes.fallen < 1.0 {
        for side in [LEFT, RIGHT] {
            arm::add(&mut layer.mesh, &stage.arm(side), OWN_SKIN);
        }
    }
    stage.add_pole(layer);
    if bearer.holding {
        add_sight(&mut layer.strokes, kanto);
    }
}

impl Stage<'_> {
    fn scale(&self) -> f32 {
        self.kanto.dimensions.bearer_scale as f32
    }

    /// The stage stands wherever gives it the same size in the picture, whatever the lens.
    fn place(&self, staged: Vec3) -> Vec3 {
        let depth = HALF_HEIGHT / self.eyes.slope;
        let seen = staged.with_z(staged.z.min(0.8 * depth) - depth) * self.scale();
        self.eyes.position + self.kanto.style.offset + self.eyes.world_from_view * seen
    }

    fn mix(&self, quantity: impl Fn(&Staging) -> DVec3) -> Vec3 {
        self.bearer.blend.mix(|technique: Technique| quantity(&STAGINGS[technique as usize])).as_vec3()
    }

    fn arm(&self, side: usize) -> arm::Pose {
        let fingers = self.mix(|staging| staging.arms[side].fingers).normalize_or(Vec3::Y);
        let thumbward = fingers.cross(self.mix(|staging| staging.arms[side].palm)).normalize_or(Vec3::X);
        let stage_from_hand =
            Quat::from_mat3(&Mat3::from_cols(thumbward, thumbward.cross(fingers), -fingers));
        let wrist = self.mix(|staging| {
            let arm = staging.arms[side];
            match arm.holds {
                true => staging.support + self.reach.as_dvec3() - stage_from_hand.as_dquat() * arm.place,
                // A free arm swings the other way, as a counterweight.
                false => arm.place - 0.6 * self.reach.as_dvec3(),
            }
        });
        // When the pole falls he lowers his arms.
        let wrist = wrist - Vec3::Y * 1.2 * self.eyes.fallen.sqrt();
        let toward_elbow = self.mix(|staging| staging.arms[side].elbow).normalize_or(Vec3::NEG_Y);
        let elbow = wrist + toward_elbow * FOREARM as f32;
        let upper_arm = (toward_elbow + vec3(0.0, -0.8, 0.5)).normalize_or(Vec3::NEG_Y) * UPPER_ARM as f32;
        arm::Pose {
            root: self.place(elbow + 3.0 * upper_arm),
            shoulder: self.place(elbow + upper_arm),
            elbow: self.place(elbow),
            wrist: self.place(wrist),
            world_from_hand: self.eyes.world_from_view * stage_from_hand,
            curl: self.bearer.blend.mix(|technique| STAGINGS[technique as usize].arms[side].curl) as f32,
            outward: if side == LEFT { -1.0 } else { 1.0 },
            scale: self.scale(),
        }
    }

    /// The pole runs straight from the stage to its lowest crossbar, and goes back to its true place as it falls.
    fn add_pole(&self, layer: &mut Layer) {
        let kanto = self.kanto;
        let (butt, top) = (kanto.butt_distance(), kanto.foot_distance());
        let held = butt + pole::section(kanto, butt).centre.distance(kanto.place(kanto.snapshot.support));
        let start = self.place(self.mix(|staging| staging.support) + self.reach);
        let span = pole::section(kanto, top).centre - start;
        let staged = 1.0 - self.eyes.fallen;
        pole::add(&mut layer.mesh, kanto, butt..top, |distance| {
            let truly = pole::section(kanto, distance);
            let centre = start + span * (distance - held) / (top - held).max(0.1);
            let tangent = truly.tangent.lerp(span.normalize_or(Vec3::Y), staged).normalize_or(Vec3::Y);
            Section { centre: truly.centre.lerp(centre, staged), tangent, ..truly }
        });
    }
}

/// Four ticks round the place where the gohei stands when the kantō is in balance, and level with them,
/// the circle on the ground as a ring of dots. The gohei leaves the ticks as the pole leans, and the ticks
/// leave the ring as the bearer drifts.
fn add_sight(strokes: &mut Vec<Stroke>, kanto: &Kanto) {
    let snapshot = kanto.snapshot;
    let length = kanto.tip_distance();
    let tip = pole::section(kanto, length);
    let support = kanto.place(snapshot.support);
    let leaning = (snapshot.centre_of_mass - snapshot.support).as_vec3().normalize_or(Vec3::Y);
    let balanced = Quat::from_rotation_arc(leaning, Vec3::Y)
        * (tip.centre + tip.tangent * gohei::WAND * length / 2.0 - support);
    let spoke = |turn: f32| {
        let direction = Vec2::from_angle(TAU * turn);
        vec3(direction.x, 0.0, direction.y)
    };
    let centre = support + balanced;
    strokes.extend((0..4).map(|tick| {
        let outward = spoke((tick as f32 + 0.5) / 4.0) * length;
        Stroke::line(centre + 0.028 * outward, centre + 0.042 * outward, SIGHT, 1.6)
    }));
    let above_mark = (kanto.style.offset + balanced).with_y(centre.y);
    strokes.extend(
        (0..72)
            .map(|dot| Stroke::dot(above_mark + spoke(dot as f32 / 72.0) * CIRCLE_RADIUS, SIGHT * 0.7, 2.2)),
    );
}
