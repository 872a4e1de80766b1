//! The people round a performance: the resting bearers with their fork and spare extensions, and on the contest's
//! ground the judges and the band. Each is a pose for the skinned figure, which the view culls and draws.

use glam::{DMat3, DQuat, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, dvec3};

use super::band::{Instrument, Musician, Stick};
use super::bearer::Looks;
use super::mesh::{Material, Mesh, rod};
use super::noise::{smooth_noise, smoothstep};
use super::textures::{COATS, Face};
use super::town::add_drum;
use super::{Kanto, Scene, pole};
use crate::sim::body::{self, Arm, Body, Carry, LEFT, RIGHT, Skeleton, anatomy};
use crate::sim::math::{at_height, heading_along};
use crate::sim::team::Duty;
use crate::sim::technique::{Blend, Technique};
use crate::sim::venue::{BAND, JUDGES_TABLE};
use crate::snapshot::Teammate;

/// The most people that a scene adds: two teams, seven judges and a band of four.
pub(crate) const MAX_PEOPLE: usize = 20;
/// How far a watching teammate tips his head back, rad.
const LOOKING_UP: f64 = 0.6;
/// The judges' coats are black, which shows against the crowd.
const JUDGES_COAT: usize = 2;
/// From one judge to the next, m.
const JUDGES_SPACING: f64 = 0.85;
const CLOTH: Material = Material { glow: 40, ..Material::plain([240, 238, 232]) };
const RED_FLAG: Material = Material { glow: 20, ..Material::plain([214, 30, 26]) };
const WHITE_FLAG: Material = Material { glow: 20, ..Material::plain([250, 250, 246]) };
const WOOD: Material = Material { gloss: 60, ..Material::plain([150, 70, 32]) };
const HIDE: Material = Material::plain([228, 196, 146]);

/// One posed figure.
#[derive(Clone, Copy, Debug)]
pub struct Person {
    /// Relative to `origin`.
    pub skeleton: Skeleton,
    pub origin: Vec3,
    pub scale: f32,
    /// See [`coat_of`].
    pub coat: usize,
    pub looks: Looks,
}

/// The coat that a town's bearers wear. The player's comes after the others.
pub(crate) fn coat_of(town: usize) -> usize {
    if town == 0 { COATS } else { 1 + town % (COATS - 1) }
}

pub(super) fn add_team(scene: &mut Scene, kanto: &Kanto) {
    let scale = kanto.dimensions.bearer_scale;
    for mate in &kanto.snapshot.team {
        let mut skeleton = mate.skeleton(scale);
        if mate.duty != Duty::Rescuing {
            skeleton.world_from_head *= DQuat::from_rotation_x(LOOKING_UP * (1.0 - mate.reach));
            idle(
                &mut skeleton,
                kanto.snapshot.time,
                (8 * kanto.style.town + mate.number) as u32,
                1.0 - mate.reach,
            );
        }
        add_pieces(&mut scene.shared.mesh, kanto, mate, &skeleton);
        if mate.duty == Duty::Raising && mate.reaches_up {
            add_fork(&mut scene.shared.mesh, kanto, mate, &mut skeleton);
        }
        let (origin, coat) = (kanto.style.offset, coat_of(kanto.style.town));
        let looks = Looks::of_teammate(kanto.style.town, mate.number, scale as f32);
        scene.environment.people.push(Person { skeleton, origin, scale: scale as f32, coat, looks });
    }
}

/// He carries his spare extensions upright in his left hand. The one that he is fitting moves to his right hand, and
/// into line under the butt.
fn add_pieces(mesh: &mut Mesh, kanto: &Kanto, mate: &Teammate, skeleton: &Skeleton) {
    let (length, radius) = (kanto.dimensions.extension_length as f32, pole::section(kanto, 0.0).radius);
    let hand = &skeleton.arms[LEFT];
    let held = kanto.place(hand.wrist + hand.world_from_hand * dvec3(0.0, 0.04, -0.06));
    let ahead = (skeleton.world_from_pelvis * DVec3::NEG_Z).as_vec3();
    for piece in 0..mate.pieces {
        let foot = held.with_y((held.y - 0.5 * length).max(0.02)) + ahead * 2.0 * radius * piece as f32;
        let mut ends = [foot, foot + (Vec3::Y + 0.12 * ahead).normalize() * length];
        if piece == 0 && mate.duty == Duty::Fitting && kanto.is_butt_held() {
            // It is longer than the butt is high, so it goes in aslant.
            let top = kanto.place(kanto.snapshot.support);
            let drop = (top.y - 0.03).clamp(0.0, length);
            let low = top - Vec3::Y * drop + ahead * (length * length - drop * drop).sqrt();
            let share = smoothstep(0.0, 1.0, mate.reach as f32);
            ends = [ends[0].lerp(low, share), ends[1].lerp(top, share)];
        }
        mesh.loft(rod(ends[0], ends[1], Vec3::X, radius, [0.0, 3.0]), 10, pole::BAMBOO);
    }
}

/// The fork runs from both his hands to the lowest crossbar. It grows out of his hands as he lifts them.
fn add_fork(mesh: &mut Mesh, kanto: &Kanto, mate: &Teammate, skeleton: &mut Skeleton) {
    let Some(crossbar) = kanto.snapshot.crossbars.first() else { return };
    let scale = kanto.dimensions.bearer_scale;
    let grip = skeleton.carrying_point(Technique::Hand, scale);
    let along = (crossbar.centre - grip).normalize_or(DVec3::Y);
    let lower_hand = skeleton.arms[LEFT].wrist.lerp(grip - along * 0.55 * scale, mate.reach);
    reach_for(&mut skeleton.arms[LEFT], lower_hand, scale);
    let ends =
        [grip - along * 0.9 * scale, crossbar.centre].map(|end| kanto.place(grip.lerp(end, mate.reach)));
    mesh.loft(rod(ends[0], ends[1], Vec3::X, 0.018 * scale as f32, [0.0, 14.0]), 8, pole::BAMBOO);
}

/// Moves the wrist toward `goal`, with the elbow down.
pub(super) fn reach_for(arm: &mut Arm, goal: DVec3, scale: f64) {
    let before = (arm.wrist - arm.elbow).normalize_or(DVec3::NEG_Y);
    let bones = [anatomy::UPPER_ARM, anatomy::FOREARM].map(|bone| bone * scale);
    let bend = (arm.elbow - arm.shoulder.midpoint(arm.wrist)).normalize_or_zero() * 0.5 - DVec3::Y;
    (arm.elbow, arm.wrist) = body::two_bones(arm.shoulder, goal, bones, bend);
    let after = (arm.wrist - arm.elbow).normalize_or(before);
    arm.world_from_hand = DQuat::from_rotation_arc(before, after) * arm.world_from_hand;
}

/// Points the fingers along `fingers`, with the palm facing as near to `palm` as it then can.
pub(super) fn aim_hand(arm: &mut Arm, fingers: DVec3, palm: DVec3, curl: f64) {
    let back = -fingers.normalize_or(DVec3::Y);
    let palm = palm.reject_from_normalized(back).normalize_or(back.any_orthonormal_vector());
    (arm.world_from_hand, arm.curl) =
        (DQuat::from_mat3(&DMat3::from_cols(palm.cross(back), palm, back)), curl);
}

/// Moves everything from the hips up.
pub(super) fn shift_trunk(skeleton: &mut Skeleton, by: DVec3) {
    let Skeleton { pelvis, waist, neck, head, arms, legs, .. } = skeleton;
    let arms = arms.iter_mut().flat_map(|arm| [&mut arm.shoulder, &mut arm.elbow, &mut arm.wrist]);
    let hips = legs.iter_mut().map(|leg| &mut leg.hip);
    [pelvis, waist, neck, head].into_iter().chain(arms).chain(hips).for_each(|joint| *joint += by);
}

/// Turns everything above the waist.
pub(super) fn turn_trunk(skeleton: &mut Skeleton, turn: DQuat) {
    let Skeleton { waist, neck, head, arms, world_from_chest, world_from_head, .. } = skeleton;
    arms.iter_mut().for_each(|arm| arm.world_from_hand = turn * arm.world_from_hand);
    let arms = arms.iter_mut().flat_map(|arm| [&mut arm.shoulder, &mut arm.elbow, &mut arm.wrist]);
    [neck, head].into_iter().chain(arms).for_each(|joint| *joint = *waist + turn * (*joint - *waist));
    (*world_from_chest, *world_from_head) = (turn * *world_from_chest, turn * *world_from_head);
}

/// Someone who waits breathes, shifts his weight from foot to foot, and glances about. `ease` scales it all.
pub(super) fn idle(skeleton: &mut Skeleton, time: f64, seed: u32, ease: f64) {
    let wander =
        |rate: f64, salt: u32| ease * f64::from(smooth_noise(time, rate, seed.wrapping_mul(4) ^ salt));
    let [right, ahead] = [DVec3::X, DVec3::NEG_Z].map(|axis| skeleton.world_from_pelvis * axis);
    let (weight, breath) = (wander(0.2, 0), ease * libm::sin(1.6 * time + f64::from(seed % 97)));
    let shift = right * 0.035 * weight * skeleton.pelvis.y;
    shift_trunk(skeleton, shift);
    skeleton.legs.iter_mut().for_each(|leg| leg.knee += shift / 2.0);
    // The shoulders lean back over the feet.
    let turn = right * 0.012 * breath - ahead * 0.05 * weight + DVec3::Y * 0.14 * wander(0.13, 1);
    turn_trunk(skeleton, DQuat::from_scaled_axis(turn));
    let glance =
        DQuat::from_rotation_y(0.3 * wander(0.35, 2)) * DQuat::from_rotation_x(0.12 * wander(0.3, 3));
    skeleton.world_from_head *= glance;
}

/// Someone who stands at ease at `place`, and faces along `facing`.
pub(super) fn standing(place: DVec3, facing: DVec2, scale: f64) -> Skeleton {
    let carry = Carry {
        scale,
        blend: Blend::only(Technique::Hand),
        support: place.with_y(1.0),
        stance: place.xz(),
        stance_velocity: DVec2::ZERO,
        relaxed: 1.0,
        heading: heading_along(facing),
    };
    Body::new(&carry).skeleton(&carry)
}

/// Adds the seven judges behind their table. `flags` says which each has raised: red, or else white.
pub(crate) fn add_judges(scene: &mut Scene, flags: Option<[bool; 7]>) {
    let facing = -JUDGES_TABLE.xz().normalize();
    let (ahead, along) = (at_height(facing, 0.0), at_height(facing.perp(), 0.0));
    let corner = |right: f64, forward: f64| (JUDGES_TABLE + along * right + ahead * forward).as_vec3();
    let outline = [corner(-3.2, 0.9), corner(3.2, 0.9), corner(3.2, 0.35), corner(-3.2, 0.35)];
    let mesh = &mut scene.shared.mesh;
    for (index, &from) in outline.iter().enumerate() {
        mesh.screen([from, outline[(index + 1) % 4]], 0.72, 1.0, CLOTH);
    }
    mesh.panel([3, 2, 1, 0].map(|index| outline[index].with_y(0.72)), [Vec2::ZERO; 2], CLOTH);

    for judge in 0..7 {
        let mut skeleton =
            standing(JUDGES_TABLE + along * JUDGES_SPACING * (judge as f64 - 3.0), facing, 1.0);
        idle(&mut skeleton, scene.environment.time, 100 + judge as u32, 0.6);
        skeleton.world_from_head *= DQuat::from_rotation_x(0.3);
        // The red flag is in his right hand, and the white one in his left.
        for (side, cloth) in [(RIGHT, RED_FLAG), (LEFT, WHITE_FLAG)] {
            let is_raised = flags.is_some_and(|flags| flags[judge] == (side == RIGHT));
            let arm = &mut skeleton.arms[side];
            let (reach, stick) =
                if is_raised { (dvec3(0.0, 0.52, 0.0), DVec3::Y) } else { (dvec3(0.0, -0.38, 0.0), ahead) };
            reach_for(arm, arm.shoulder + reach + ahead * 0.2, 1.0);
            arm.curl = 1.3;
            let [foot, top] = [0.0, 0.62].map(|out| (arm.wrist + stick * out).as_vec3());
            mesh.loft(rod(foot, top, Vec3::X, 0.008, [0.0; 2]), 4, WOOD);
            let fly = if is_raised { along * 0.42 } else { DVec3::NEG_Y * 0.3 }.as_vec3();
            let hoist = foot.lerp(top, 0.45);
            mesh.panel([hoist, hoist + fly, top + fly, top], [Vec2::ZERO; 2], cloth);
            mesh.panel([top, top + fly, hoist + fly, hoist], [Vec2::ZERO; 2], cloth);
        }
        let face = if judge % 3 == 1 { Face::Stubbled } else { Face::Grey };
        let looks = Looks { face, ..Looks::from_seed(judge as u32, 1.0) };
        scene.environment.people.push(Person {
            skeleton,
            origin: Vec3::ZERO,
            scale: 1.0,
            coat: JUDGES_COAT,
            looks,
        });
    }
}

/// Adds the team's band: two drummers, who strike on the beat, and two flautists. `time` is the run's, s.
pub(crate) fn add_band(scene: &mut Scene, time: f64) {
    let mesh = &mut scene.shared.mesh;
    add_drum(mesh, BAND.with_y(0.95).as_vec3(), 0.0);

    let band = [
        (dvec3(0.0, 0.0, -1.18), DVec2::Y, Instrument::Drum),
        (dvec3(0.0, 0.0, 1.18), DVec2::NEG_Y, Instrument::Drum),
        (dvec3(0.4, 0.0, 2.3), DVec2::X, Instrument::Flute),
        (dvec3(0.6, 0.0, 3.2), DVec2::X, Instrument::Flute),
    ];
    for (place, facing, instrument) in band {
        let feet = (BAND + place).as_vec3();
        let musician = Musician { feet, facing, instrument };
        let (skeleton, sticks) = musician.pose(time);
        for Stick { ends: [from, to], radius } in sticks {
            mesh.loft(
                rod(from, to, Vec3::ONE.normalize(), radius, [0.0; 2]),
                5,
                if instrument == Instrument::Drum { HIDE } else { WOOD },
            );
        }
        scene.environment.people.push(Person {
            skeleton,
            origin: feet,
            scale: 1.0,
            coat: coat_of(0),
            looks: musician.looks(),
        });
    }
}
