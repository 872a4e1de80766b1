//! The five postures, and standing at ease, as tables for an adult.
//!
//! Lengths are in metres along the world's axes, since the bearer keeps facing −z. Places are measured
//! from the stance, which is the ground under the pole. Angles are in degrees.

use std::ops::{Add, Mul};

use glam::{DQuat, DVec2, DVec3, EulerRot, dvec2, dvec3};

use super::{Carry, anatomy};
use crate::sim::technique::Technique;

pub(super) struct Posture {
    pub anchor: Anchor,
    pub pelvis: Attitude,
    pub chest: Attitude,
    pub head: Attitude,
    /// How far the chest tips toward a reach, degrees a metre.
    pub sway: f64,
    pub arms: [ArmPosture; 2],
    /// Under each ankle, (x, z).
    pub feet: [DVec2; 2],
    /// How far each foot points outward.
    pub toe_out: [f64; 2],
}

/// What decides where the trunk is.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// The pelvis is here, and an arm goes to the pole.
    Pelvis(DVec3),
    /// The trunk goes wherever puts this technique's carrying point at the support.
    Under(Technique),
}

pub(super) struct ArmPosture {
    pub goal: Goal,
    /// The way the elbow points.
    pub elbow: DVec3,
    /// How far the collarbone is raised.
    pub shrug: f64,
    pub hand: Attitude,
    pub curl: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// The wrist is here, from the shoulder.
    Free(DVec3),
    /// This point of the hand is at the support.
    Carrying(DVec3),
}

/// A part's turn from upright and facing forward, as (back, left, tip): it tips to its left about z,
/// then leans back about x, then turns to the left about y.
pub(super) type Attitude = DVec3;

const fn attitude(back: f64, left: f64, tip: f64) -> Attitude {
    dvec3(back, left, tip)
}

pub(super) fn rotation(attitude: Attitude) -> DQuat {
    let [back, left, tip] = attitude.to_array().map(f64::to_radians);
    DQuat::from_euler(EulerRot::YXZ, left, back, tip)
}

/// An open hand held out for balance, with the elbow soft.
const fn held_out(wrist: DVec3, hand: Attitude) -> ArmPosture {
    ArmPosture { goal: Goal::Free(wrist), elbow: dvec3(0.0, -1.0, 0.5), shrug: 4.0, hand, curl: 0.0 }
}

/// Knees bent and left foot back, with the pole in the right fist in front of the sash.
const NAGASHI: Posture = Posture {
    anchor: Anchor::Pelvis(dvec3(-0.13, 0.85, 0.37)),
    pelvis: attitude(-4.0, 10.0, 0.0),
    chest: attitude(3.0, 12.0, 0.0),
    head: attitude(55.0, -8.0, 0.0),
    sway: 30.0,
    arms: [
        held_out(dvec3(-0.24, -0.40, -0.14), attitude(-35.0, 45.0, -180.0)),
        ArmPosture {
            goal: Goal::Carrying(anatomy::FIST),
            elbow: dvec3(0.5, -1.0, 0.6),
            shrug: 0.0,
            hand: attitude(0.0, 0.0, 90.0),
            curl: 1.0,
        },
    ],
    feet: [dvec2(-0.32, 0.42), dvec2(0.05, 0.26)],
    toe_out: [30.0, 10.0],
};

/// The right arm high and in line with the right leg; the left arm out.
const HAND: Posture = Posture {
    anchor: Anchor::Pelvis(dvec3(-0.13, 0.885, 0.20)),
    pelvis: attitude(2.0, 6.0, 3.0),
    chest: attitude(10.0, 10.0, 10.0),
    head: attitude(62.0, -10.0, 0.0),
    sway: 32.0,
    arms: [
        held_out(dvec3(-0.52, -0.08, -0.06), attitude(5.0, 82.0, -180.0)),
        ArmPosture {
            goal: Goal::Carrying(anatomy::PALM),
            elbow: dvec3(1.0, -0.3, -0.5),
            shrug: 16.0,
            hand: attitude(0.0, -65.0, 0.0),
            curl: 0.0,
        },
    ],
    feet: [dvec2(-0.32, 0.27), dvec2(0.04, 0.18)],
    toe_out: [28.0, 12.0],
};

/// Head back, both arms wide. Here and in the next two, the right palm faces the crowd, to show the fan.
const FOREHEAD: Posture = Posture {
    anchor: Anchor::Under(Technique::Forehead),
    pelvis: attitude(0.0, 0.0, 0.0),
    chest: attitude(7.0, 0.0, 0.0),
    head: attitude(56.0, 0.0, 0.0),
    sway: 20.0,
    arms: [
        held_out(dvec3(-0.51, 0.09, -0.09), attitude(22.0, 80.0, -150.0)),
        held_out(dvec3(0.49, 0.11, -0.12), attitude(32.0, -80.0, 100.0)),
    ],
    feet: [dvec2(-0.26, -0.02), dvec2(0.26, -0.06)],
    toe_out: [20.0, 20.0],
};

/// The head tipped out of the pole's way, the right arm forward and the left out low.
const SHOULDER: Posture = Posture {
    anchor: Anchor::Under(Technique::Shoulder),
    pelvis: attitude(0.0, 6.0, 2.0),
    chest: attitude(5.0, 8.0, 7.0),
    head: attitude(50.0, -25.0, 30.0),
    sway: 32.0,
    arms: [
        held_out(dvec3(-0.46, -0.25, 0.02), attitude(-15.0, 90.0, -180.0)),
        held_out(dvec3(0.42, -0.04, -0.28), attitude(28.0, -60.0, 100.0)),
    ],
    feet: [dvec2(-0.28, 0.14), dvec2(0.14, 0.04)],
    toe_out: [28.0, 14.0],
};

/// Feet wide, the trunk far over to the left, the face turned up to the pole.
const HIP: Posture = Posture {
    anchor: Anchor::Under(Technique::Hip),
    pelvis: attitude(0.0, 0.0, 18.0),
    chest: attitude(9.0, 0.0, 43.0),
    head: attitude(52.0, -35.0, 32.0),
    sway: 20.0,
    arms: [
        held_out(dvec3(-0.47, -0.20, -0.08), attitude(-10.0, 80.0, -180.0)),
        held_out(dvec3(-0.02, 0.36, -0.36), attitude(68.0, 10.0, 165.0)),
    ],
    feet: [dvec2(-0.53, 0.10), dvec2(0.19, 0.08)],
    toe_out: [38.0, 28.0],
};

/// After a fall: upright, with the arms down.
const AT_EASE: Posture = Posture {
    anchor: Anchor::Pelvis(dvec3(-0.13, 0.915, 0.16)),
    pelvis: attitude(0.0, 0.0, 0.0),
    chest: attitude(0.0, 0.0, 0.0),
    head: attitude(5.0, 0.0, 0.0),
    sway: 0.0,
    arms: [hanging(-1.0), hanging(1.0)],
    feet: [dvec2(-0.28, 0.20), dvec2(0.02, 0.20)],
    toe_out: [14.0, 14.0],
};

const fn hanging(outward: f64) -> ArmPosture {
    ArmPosture {
        goal: Goal::Free(dvec3(0.07 * outward, -0.53, -0.06)),
        elbow: dvec3(0.2 * outward, -0.2, 1.0),
        shrug: 0.0,
        hand: attitude(-80.0, 0.0, 90.0 * outward),
        curl: 0.25,
    }
}

/// In the order of [`Technique::ALL`].
const CARRYING: [Posture; 5] = [NAGASHI, HAND, FOREHEAD, SHOULDER, HIP];

/// The weighted sum of a quantity over the postures that the bearer is between.
pub(super) fn mix<T>(carry: &Carry, quantity: impl Fn(&Posture) -> T) -> T
where
    T: Mul<f64, Output = T> + Add<Output = T>,
{
    let carrying = carry.blend.mix(|technique| quantity(&CARRYING[technique as usize]));
    carrying * (1.0 - carry.relaxed) + quantity(&AT_EASE) * carry.relaxed
}
