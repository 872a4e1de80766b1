//! The bearer's joints, as plain data.

use glam::{DQuat, DVec3};

use super::anatomy;
use crate::sim::technique::Technique;

/// Index of the left limb in [`Skeleton::arms`] and [`Skeleton::legs`].
pub const LEFT: usize = 0;
/// Index of the right limb. The right hand carries the pole.
pub const RIGHT: usize = 1;

/// Joint centres in the world, m.
///
/// Each `world_from_*` rotation is the identity for a man who stands upright facing −z: +x is the
/// part's right, +y its top and −z its front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skeleton {
    /// Midway between the hip joints.
    pub pelvis: DVec3,
    pub world_from_pelvis: DQuat,
    /// Where the trunk bends on the pelvis, level with the navel.
    pub waist: DVec3,
    pub world_from_chest: DQuat,
    /// The base of the neck.
    pub neck: DVec3,
    /// The centre of the skull.
    pub head: DVec3,
    pub world_from_head: DQuat,
    /// Midway between the eyes.
    pub eyes: DVec3,
    pub arms: [Arm; 2],
    pub legs: [Leg; 2],
}

impl Skeleton {
    /// Turned to the left by `angle`, in rad, about the vertical through `centre`.
    #[must_use]
    pub(crate) fn turned_about(mut self, centre: DVec3, angle: f64) -> Self {
        let turn = DQuat::from_rotation_y(angle);
        let Self { pelvis, waist, neck, head, eyes, arms: [left, right], legs, .. } = &mut self;
        let arms =
            [left, right].into_iter().flat_map(|arm| [&mut arm.shoulder, &mut arm.elbow, &mut arm.wrist]);
        let legs = legs
            .iter_mut()
            .flat_map(|leg| [&mut leg.hip, &mut leg.knee, &mut leg.ankle, &mut leg.heel, &mut leg.toe]);
        for joint in [pelvis, waist, neck, head, eyes].into_iter().chain(arms).chain(legs) {
            *joint = centre + turn * (*joint - centre);
        }
        let trunk = [&mut self.world_from_pelvis, &mut self.world_from_chest, &mut self.world_from_head];
        for rotation in trunk.into_iter().chain(self.arms.iter_mut().map(|arm| &mut arm.world_from_hand)) {
            *rotation = turn * *rotation;
        }
        self
    }

    /// The point of the body on which `technique` carries the pole.
    pub fn carrying_point(&self, technique: Technique, scale: f64) -> DVec3 {
        let hand = &self.arms[RIGHT];
        let (joint, world_from_part, offset) = match technique {
            Technique::Nagashi => (hand.wrist, hand.world_from_hand, anatomy::FIST),
            Technique::Hand => (hand.wrist, hand.world_from_hand, anatomy::PALM),
            Technique::Forehead => (self.head, self.world_from_head, anatomy::FOREHEAD),
            Technique::Shoulder => (self.neck, self.world_from_chest, anatomy::SHOULDER_SEAT),
            Technique::Hip => (self.pelvis, self.world_from_pelvis, anatomy::HIP_SEAT),
        };
        joint + world_from_part * offset * scale
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arm {
    pub shoulder: DVec3,
    pub elbow: DVec3,
    pub wrist: DVec3,
    /// The fingers point along the hand's −z, and the palm faces its +y.
    pub world_from_hand: DQuat,
    /// 0 for an open hand, 1 for a fist round the pole.
    pub curl: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leg {
    pub hip: DVec3,
    pub knee: DVec3,
    pub ankle: DVec3,
    /// The underside of the heel.
    pub heel: DVec3,
    /// The underside of the toes' tip.
    pub toe: DVec3,
    /// Whether the toes are on the ground. The heel may still be raised.
    pub planted: bool,
}
