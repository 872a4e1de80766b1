//! Secondary motion of the bearer: his limbs tremble under the load, and his clothes swing in the air. It does not
//! act on the pole, and is a function of the snapshot alone.

use glam::{DQuat, DVec3, Vec3, vec3};

use crate::scene::noise::{smooth_noise, smoothstep};
use crate::scene::people::reach_for;
use crate::sim::body::{Arm, LEFT, RIGHT, Skeleton};
use crate::sim::technique::Technique;
use crate::snapshot::{Bearer, Snapshot, Warnings};

/// The weight of an adult's kantō, N.
const FULL_LOAD: f64 = 490.0;
/// The tremor's amplitude under that load, in metres for an adult, and its rate, 1/s.
const TREMOR: f64 = 0.003;
const TREMOR_RATE: f64 = 15.0;
/// The extra tremor at full fatigue, as a multiple of the amplitude.
const SPENT_TREMOR: f64 = 3.0;
/// The wind at the height of the coat, as a share of the wind at 10 m.
const SHELTER: f32 = 0.6;
/// The displacement of loose cloth per m/s of air speed, and its limit, in metres for an adult.
const BLOWN: f32 = 0.025;
const FURTHEST_BLOWN: f32 = 0.04;
/// How far a free arm sinks at full fatigue, and how far it rises when the footing or the pole is about to fail,
/// rad.
const SINKING: f64 = 0.5;
const THROWN_UP: f64 = 0.55;
/// How far the fingers close toward a fist when the butt is about to slide.
const CLUTCHING: f64 = 0.55;
/// How far the elbow comes forward under the palm, rad.
const SWIVEL: f64 = 0.55;
/// How much further back the head is drawn under the pole, rad. It turns the brow up, where the cameras see it.
const HEAD_TILT: f64 = 0.35;

/// He lunges as the pole tilts through this range, and bends this far at the waist, rad.
const GOING_OVER: [f32; 2] = [0.4, 0.9];
const LUNGE: f64 = 0.5;

/// The skeleton with signs of strain: a tremor in the loaded joints, and arm and finger poses for each warning. The
/// seat and the feet do not move.
pub(crate) fn strained_skeleton(snapshot: &Snapshot, bearer: &Bearer, scale: f64) -> Skeleton {
    let Warnings { slip, footing, breaking, fatigue } = snapshot.warnings();
    let in_hand = bearer.blend.weight(Technique::Hand) + bearer.blend.weight(Technique::Nagashi);
    let mut skeleton = bearer.skeleton;
    for (arm, freedom) in skeleton.arms.iter_mut().zip([1.0, 1.0 - in_hand]) {
        raise(arm, freedom * (THROWN_UP * footing.max(breaking) - SINKING * fatigue));
        arm.curl += (1.0 - arm.curl) * CLUTCHING * slip;
    }

    bring_elbow_forward(&mut skeleton.arms[RIGHT], bearer.blend.weight(Technique::Hand));
    tilt_head_back(&mut skeleton, scale, bearer.blend.weight(Technique::Forehead));

    if !bearer.holding {
        lunge(&mut skeleton, snapshot, scale);
    }

    let load = (snapshot.support_force.length() / (FULL_LOAD * scale * scale * scale)).min(1.5);
    let amplitude = TREMOR * scale * load * (1.0 + SPENT_TREMOR * fatigue);
    let shake = |joint: u32| {
        let along = |axis: u32| f64::from(smooth_noise(snapshot.time, TREMOR_RATE, 7000 + 3 * joint + axis));
        DVec3::new(along(0), along(1), along(2)) * amplitude
    };
    skeleton.arms[RIGHT].elbow += shake(0) * (0.3 + in_hand);
    skeleton.arms[RIGHT].wrist += shake(1) * (1.0 - in_hand);
    skeleton.arms[LEFT].wrist += shake(2);
    skeleton.legs[LEFT].knee += shake(3);
    skeleton.legs[RIGHT].knee += shake(4);
    skeleton
}

/// He bends after a pole that is going over, and throws his free hand onto it.
fn lunge(skeleton: &mut Skeleton, snapshot: &Snapshot, scale: f64) {
    let along = (snapshot.centre_of_mass - snapshot.support).normalize_or(DVec3::Y);
    let share = f64::from(smoothstep(GOING_OVER[0], GOING_OVER[1], (along.y as f32).acos()));
    let bend = DQuat::from_scaled_axis(DVec3::Y.cross(along).normalize_or_zero() * LUNGE * share);
    let Skeleton { waist, neck, head, eyes, arms, .. } = skeleton;
    let wrists = [arms[LEFT].wrist.lerp(snapshot.support + along * 0.3 * scale, share), arms[RIGHT].wrist];
    let [left, right] = arms;
    for joint in [neck, head, eyes, &mut left.shoulder, &mut right.shoulder] {
        *joint = *waist + bend * (*joint - *waist);
    }
    skeleton.world_from_chest = bend * skeleton.world_from_chest;
    skeleton.world_from_head = bend * skeleton.world_from_head;
    for (arm, wrist) in skeleton.arms.iter_mut().zip(wrists).filter(|_| share > 0.0) {
        let before = *arm;
        reach_for(arm, wrist, scale);
        // The elbow leaves its simulated place gradually, and the hands keep their grip.
        (arm.elbow, arm.world_from_hand) = (before.elbow.lerp(arm.elbow, share), before.world_from_hand);
        arm.curl += (1.0 - arm.curl) * share;
    }
}

/// Swivels the elbow under the palm, about the line from the shoulder to the wrist. Seen from behind with the
/// elbow out to the side, the wrist looks bent far past a right angle.
fn bring_elbow_forward(arm: &mut Arm, share: f64) {
    let axis = (arm.wrist - arm.shoulder).normalize_or(DVec3::Y);
    arm.elbow = arm.shoulder + DQuat::from_axis_angle(axis, SWIVEL * share) * (arm.elbow - arm.shoulder);
}

/// Tilts the head back about the point of the forehead that the pole stands on.
fn tilt_head_back(skeleton: &mut Skeleton, scale: f64, share: f64) {
    let seat = skeleton.carrying_point(Technique::Forehead, scale);
    let turn = DQuat::from_rotation_x(HEAD_TILT * share);
    skeleton.head = seat + turn * (skeleton.head - seat);
    skeleton.world_from_head = turn * skeleton.world_from_head;
}

/// Swings an arm up about its shoulder, by `angle` rad if it is level and by less as it nears the vertical.
fn raise(arm: &mut Arm, angle: f64) {
    let turn =
        DQuat::from_scaled_axis((arm.wrist - arm.shoulder).normalize_or_zero().cross(DVec3::Y) * angle);
    arm.elbow = arm.shoulder + turn * (arm.elbow - arm.shoulder);
    arm.wrist = arm.shoulder + turn * (arm.wrist - arm.shoulder);
    arm.world_from_hand = turn * arm.world_from_hand;
}

/// The displacement of the hem and the cuffs, in metres for an adult. They trail in the relative wind, flutter, and
/// swing toward the lifted foot.
pub(crate) fn sway(snapshot: &Snapshot, bearer: &Bearer) -> Vec3 {
    let air = SHELTER * snapshot.wind.as_vec3() - vec3(bearer.drift.x as f32, 0.0, bearer.drift.y as f32);
    let flutter = vec3(smooth_noise(snapshot.time, 3.1, 7100), 0.0, smooth_noise(snapshot.time, 2.7, 7101));
    let [left, right] = bearer.skeleton.legs.map(|leg| leg.toe.y as f32);
    let blown = (air + flutter * (0.1 + 0.5 * air.length())) * BLOWN;
    (blown + Vec3::X * 0.3 * (right - left)).clamp_length_max(FURTHEST_BLOWN)
}
