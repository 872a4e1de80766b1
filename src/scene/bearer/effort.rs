//! What the load and the air do to the bearer's look: his limbs tremble, and his clothes swing. None of it acts
//! on the pole, and it is a function of the snapshot alone.

use glam::{DVec3, Vec3, vec3};

use crate::scene::noise::wander;
use crate::sim::body::{LEFT, RIGHT, Skeleton};
use crate::sim::technique::Technique;
use crate::snapshot::{Bearer, Snapshot};

/// The weight of an adult's kantō, N.
const FULL_LOAD: f64 = 490.0;
/// How far a joint trembles under that, in an adult's m, and how often it turns, 1/s.
const TREMOR: f64 = 0.003;
const TREMOR_RATE: f64 = 15.0;
/// The wind at the height of his coat, as a share of the wind at 10 m.
const SHELTER: f32 = 0.6;
/// How far loose cloth is blown for each m/s of air, and the most, in an adult's m.
const BLOWN: f32 = 0.025;
const FURTHEST_BLOWN: f32 = 0.04;

/// The skeleton with a tremor in the joints that take the load. The seat and the feet stay where they are.
pub fn trembling(snapshot: &Snapshot, bearer: &Bearer, scale: f64) -> Skeleton {
    let load = (snapshot.support_force.length() / (FULL_LOAD * scale.powi(3))).min(1.5);
    let amplitude = TREMOR * scale * load;
    let shake = |joint: u32| {
        let along = |axis: u32| f64::from(wander(snapshot.time, TREMOR_RATE, 7000 + 3 * joint + axis));
        DVec3::new(along(0), along(1), along(2)) * amplitude
    };
    let in_hand = bearer.blend.weight(Technique::Hand) + bearer.blend.weight(Technique::Nagashi);
    let mut skeleton = bearer.skeleton;
    skeleton.arms[RIGHT].elbow += shake(0) * (0.3 + in_hand);
    skeleton.arms[RIGHT].wrist += shake(1) * (1.0 - in_hand);
    skeleton.arms[LEFT].wrist += shake(2);
    skeleton.legs[LEFT].knee += shake(3);
    skeleton.legs[RIGHT].knee += shake(4);
    skeleton
}

/// How far the hem and the cuffs are from where they would hang, in an adult's m. They trail in the wind and in
/// his own walk, flutter, and swing toward the foot that is lifted.
pub fn sway(snapshot: &Snapshot, bearer: &Bearer) -> Vec3 {
    let air = SHELTER * snapshot.wind.as_vec3() - vec3(bearer.drift.x as f32, 0.0, bearer.drift.y as f32);
    let flutter = vec3(wander(snapshot.time, 3.1, 7100), 0.0, wander(snapshot.time, 2.7, 7101));
    let [left, right] = bearer.skeleton.legs.map(|leg| leg.toe.y as f32);
    let blown = (air + flutter * (0.1 + 0.5 * air.length())) * BLOWN;
    (blown + Vec3::X * 0.3 * (right - left)).clamp_length_max(FURTHEST_BLOWN)
}
