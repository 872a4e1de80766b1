//! What the bearer sees of himself in a headset: the foot of the pole where it truly is, and an arm that
//! reaches it from the player's own shoulder. The simulated body is left out, since his is there instead.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use super::bearer::arm;
use super::mesh::{Paint, rod};
use super::{Kanto, Scene, Stroke, Style};
use crate::sim::body::RIGHT;
use crate::sim::body::anatomy::{FIST, PALM};
use crate::sim::technique::Technique;
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// For a right arm, m: from the eyes to the shoulder, and from the middle of the arm's span to the elbow.
const SHOULDER: Vec3 = vec3(0.22, -0.26, 0.04);
const ELBOW: Vec3 = vec3(0.09, -0.09, 0.0);
/// A player who is further from the pole than this, m, has plainly left it to someone else.
const LONGEST_ARM: f32 = 1.4;
/// How far the fingers point inward, rad.
const INWARD: f32 = 0.45;
const HANDLE: Paint = Paint { gloss: 120, glow: 14, ..Paint::plain([190, 160, 112]) };

impl Scene {
    /// Replaces the first-person layer, which is staged for a flat screen and would make no sense to two eyes.
    /// `side` is 1 for a right-handed player and −1 for a left.
    pub fn embody(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, eyes: Vec3, side: f32) {
        let kanto = Kanto { dimensions, snapshot, style: &Style::default() };
        let layer = &mut self.first_person;
        layer.mesh.clear();
        layer.strokes.clear();
        if let Some(arm) =
            snapshot.bearer.as_ref().and_then(|bearer| carrying_arm(&kanto, bearer, eyes, side))
        {
            arm::add(&mut layer.mesh, &arm);
        }
    }

    /// A controller, as a short stick of bamboo. A grip's z runs through the fist, from thumb to little finger.
    pub fn add_controller(&mut self, position: Vec3, world_from_grip: Quat) {
        let [from, to, tip] = [0.06, -0.06, -0.08].map(|z| position + world_from_grip * Vec3::Z * z);
        self.shared.mesh.loft(rod(from, to, Vec3::X, 0.013, [0.0; 2]), 10, HANDLE);
        self.shared.strokes.push(Stroke::flash(tip, vec3(6.0, 2.4, 0.5), 0.04));
    }
}

/// `None` unless the pole is mostly in his hand: open and palm up, or a fist with the thumb up.
fn carrying_arm(kanto: &Kanto, bearer: &Bearer, eyes: Vec3, side: f32) -> Option<arm::Pose> {
    let [open, gripped] =
        [Technique::Hand, Technique::Nagashi].map(|technique| bearer.blend.weight(technique));
    if !bearer.holding || open + gripped < 0.5 {
        return None;
    }
    let (fist, mirror) = (gripped / (open + gripped), vec3(side, 1.0, 1.0));
    let world_from_hand =
        Quat::from_rotation_y(side * INWARD) * Quat::from_rotation_z(side * FRAC_PI_2 * fist as f32);
    let scale = kanto.dimensions.bearer_scale as f32;
    let wrist =
        kanto.place(kanto.snapshot.support) - world_from_hand * PALM.lerp(FIST, fist).as_vec3() * scale;
    let shoulder = eyes + SHOULDER * mirror;
    (shoulder.distance(wrist) < LONGEST_ARM).then(|| arm::Pose {
        root: None,
        shoulder,
        elbow: shoulder.midpoint(wrist) + ELBOW * mirror,
        wrist,
        world_from_hand,
        curl: bearer.skeleton.arms[RIGHT].curl as f32,
        fan: 0.0,
        sway: Vec3::ZERO,
        outward: side,
        scale,
    })
}
