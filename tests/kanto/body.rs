//! The jointed bearer: postures, footsteps and balance.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use kanto::sim::bearer::Limits;
use kanto::sim::body::{Body, Carry, LEFT, RIGHT, Skeleton, anatomy, centre_of_mass};
use kanto::sim::technique::{Blend, Technique};

const DT: f64 = 1.0 / 240.0;
const SCALES: [f64; 2] = [1.0, 0.62];

fn carry(blend: Blend, scale: f64, stance: DVec2, reach: DVec2) -> Carry {
    let place = stance + reach * blend.mix(Technique::reach) * scale;
    let support = DVec3::new(place.x, blend.mix(Technique::height) * scale, place.y);
    Carry { scale, blend, support, stance, stance_velocity: DVec2::ZERO, relaxed: 0.0, heading: 0.0 }
}

fn standing(technique: Technique) -> Carry {
    carry(Blend::only(technique), 1.0, DVec2::ZERO, DVec2::ZERO)
}

fn compass() -> impl Iterator<Item = DVec2> + Clone {
    (0..8).map(|point| DVec2::from_angle(TAU * f64::from(point) / 8.0))
}

/// Every tick of a walk that speeds up at 3 m/s² to the technique's top speed, turns back and stops, while the support
/// circles at half its reach.
fn walk(technique: Technique, scale: f64, direction: DVec2) -> Vec<(Carry, Skeleton)> {
    let at =
        |time: f64, stance| carry(Blend::only(technique), scale, stance, DVec2::from_angle(3.0 * time) * 0.5);
    let (mut stance, mut speed) = (DVec2::ZERO, 0.0);
    let mut body = Body::new(&at(0.0, stance));
    (0..1440)
        .map(|tick| {
            let time = f64::from(tick) * DT;
            let top = |way: f64| {
                way * Limits::blended(Blend::only(technique), scale, 0.0).top_speed(direction * way)
            };
            let wanted = [top(1.0), top(-1.0), 0.0][tick as usize / 480];
            speed += (wanted - speed).clamp(-3.0 * DT, 3.0 * DT);
            stance += direction * speed * DT;
            let now = Carry { stance_velocity: direction * speed, ..at(time, stance) };
            body.advance(&now, DT);
            (now, body.skeleton(&now))
        })
        .collect()
}

fn for_each_walk(check: impl Fn(&str, &[(Carry, Skeleton)])) {
    for technique in Technique::ALL {
        for scale in SCALES {
            for direction in compass() {
                check(
                    &format!("{technique:?} × {scale} toward {direction:.1}"),
                    &walk(technique, scale, direction),
                );
            }
        }
    }
}

fn joints(skeleton: &Skeleton) -> Vec<DVec3> {
    let arms = skeleton.arms.iter().flat_map(|arm| [arm.shoulder, arm.elbow, arm.wrist]);
    let legs = skeleton.legs.iter().flat_map(|leg| [leg.hip, leg.knee, leg.ankle, leg.heel, leg.toe]);
    [skeleton.pelvis, skeleton.waist, skeleton.neck, skeleton.head]
        .into_iter()
        .chain(arms)
        .chain(legs)
        .collect()
}

fn furthest_joint_move(from: &Skeleton, to: &Skeleton) -> f64 {
    joints(from).iter().zip(joints(to)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
}

fn assert_bones_keep_their_lengths(skeleton: &Skeleton, scale: f64) {
    let arms = skeleton.arms.iter().flat_map(|arm| {
        [(arm.shoulder, arm.elbow, anatomy::UPPER_ARM), (arm.elbow, arm.wrist, anatomy::FOREARM)]
    });
    let legs = skeleton.legs.iter().flat_map(|leg| {
        let foot = (leg.heel, leg.toe, anatomy::HEEL + anatomy::TOE);
        [(leg.hip, leg.knee, anatomy::THIGH), (leg.knee, leg.ankle, anatomy::SHANK), foot]
    });
    for (from, to, length) in arms.chain(legs) {
        assert!((from.distance(to) - length * scale).abs() < 1e-7, "a bone of {length} m stretched");
    }
}

#[test]
fn carrying_part_is_at_the_support_for_any_reach() {
    for technique in Technique::ALL {
        for scale in SCALES {
            let planted = Body::new(&carry(Blend::only(technique), scale, DVec2::ONE, DVec2::ZERO));
            for reach in compass().chain([DVec2::ZERO]) {
                let carry = carry(Blend::only(technique), scale, DVec2::ONE, reach);
                let skeleton = planted.skeleton(&carry);
                let miss = skeleton.carrying_point(technique, scale).distance(carry.support);
                assert!(miss < 1e-9, "{technique:?} misses by {miss} m reaching {reach}");
                assert_bones_keep_their_lengths(&skeleton, scale);
            }
        }
    }
}

#[test]
fn bones_keep_their_lengths_while_walking() {
    for_each_walk(|_, ticks| {
        for (carry, skeleton) in ticks {
            assert_bones_keep_their_lengths(skeleton, carry.scale);
        }
    });
}

#[test]
fn one_foot_is_always_planted_and_does_not_slide() {
    for_each_walk(|name, ticks| {
        for pair in ticks.windows(2) {
            let (before, after) = (pair[0].1.legs, pair[1].1.legs);
            let stayed = |side: usize| {
                let (before, after) = (before[side], after[side]);
                after.planted && after.toe.y.abs() < 1e-9 && before.toe.distance(after.toe) < 1e-9
            };
            let slid = |side: usize| before[side].planted && after[side].planted && !stayed(side);
            assert!(stayed(LEFT) || stayed(RIGHT), "{name}: he is in the air");
            assert!(!slid(LEFT) && !slid(RIGHT), "{name}: a planted foot slid");
        }
    });
}

#[test]
fn feet_never_cross_or_sink() {
    for_each_walk(|name, ticks| {
        for (_, Skeleton { legs, .. }) in ticks {
            assert!(legs[LEFT].heel.x < legs[RIGHT].heel.x, "{name}: crossed");
            assert!(legs.iter().all(|leg| leg.heel.y.min(leg.toe.y) > -1e-9), "{name}: sank");
        }
    });
}

#[test]
fn a_bearer_who_stands_still_takes_no_step() {
    let carry = standing(Technique::Hand);
    let mut body = Body::new(&carry);
    body.advance(&carry, DT);
    assert_eq!(body, Body::new(&carry));
}

#[test]
fn changing_technique_and_relaxing_move_every_joint_smoothly() {
    for from in Technique::ALL {
        for to in Technique::ALL {
            let mut body = Body::new(&standing(from));
            let mut before = body.skeleton(&standing(from));
            for tick in 0..=480 {
                let time = f64::from(tick) * DT;
                let mut weights = [0.0; 5];
                weights[from as usize] += 1.0 - time.min(1.0);
                weights[to as usize] += time.min(1.0);
                let relaxed = (time - 1.0).max(0.0);
                let now = Carry { relaxed, ..carry(Blend(weights), 1.0, DVec2::ZERO, DVec2::ZERO) };
                body.advance(&now, DT);
                let after = body.skeleton(&now);
                let speed = furthest_joint_move(&before, &after) / DT;
                assert!(speed < 8.0, "{from:?} to {to:?}: a joint jumped at {speed} m/s, at {time} s");
                assert_bones_keep_their_lengths(&after, 1.0);
                before = after;
            }
            assert!(before.arms.iter().all(|arm| arm.wrist.y < before.waist.y), "his arms are still up");
        }
    }
}

#[test]
fn each_posture_is_plainly_unlike_the_others() {
    let skeletons =
        Technique::ALL.map(|technique| Body::new(&standing(technique)).skeleton(&standing(technique)));
    for (index, one) in skeletons.iter().enumerate() {
        assert!(skeletons[..index].iter().all(|other| furthest_joint_move(one, other) > 0.3));
        assert!((one.world_from_head * DVec3::NEG_Z).y > 0.7, "he is not looking up");
    }
}

#[test]
fn standing_still_the_centre_of_mass_is_over_the_feet() {
    for technique in Technique::ALL {
        for load_kg in [5.0, 50.0, 64.0] {
            let (carry, body) = (standing(technique), Body::new(&standing(technique)));
            let centre = centre_of_mass(&carry, &body.skeleton(&carry), load_kg);
            let (_, margin) = body.base_of_support(1.0).nearest(centre.xz());
            assert!(margin > 0.04, "{technique:?} with {load_kg} kg has a margin of {margin} m");
        }
    }
}

#[test]
fn upright_centre_of_mass_is_a_little_above_the_hips() {
    // A standing man's centre of mass is at 55 to 57 % of his height. Testing far from the origin exposes mass
    // fractions that do not add up to 1.
    let stance = DVec2::new(100.0, -100.0);
    let carry = Carry { relaxed: 1.0, ..carry(Blend::only(Technique::Hand), 1.0, stance, DVec2::ZERO) };
    let body = Body::new(&carry);
    let skeleton = body.skeleton(&carry);
    let centre = centre_of_mass(&carry, &skeleton, 0.0);
    let height = skeleton.head.y + 0.11;
    assert!((0.55..0.575).contains(&(centre.y / height)), "{centre} in {height}");
    assert!(centre.xz().distance(skeleton.pelvis.xz()) < 0.02);
}

#[test]
fn margin_is_the_distance_to_the_outline_of_the_feet() {
    let feet = Body::new(&standing(Technique::Forehead)).base_of_support(1.0);
    let front = feet.corners().iter().map(|corner| corner.y).fold(f64::MAX, f64::min);
    let (nearest, margin) = feet.nearest(DVec2::new(0.0, -100.0));
    assert!((margin + (100.0 + front)).abs() < 1e-3 && (nearest.y - front).abs() < 1e-3, "{margin}");

    let middle = feet.corners().iter().sum::<DVec2>() / feet.corners().len() as f64;
    let (nearest, margin) = feet.nearest(middle);
    assert_eq!(nearest, middle);
    let least_after_a_move =
        compass().map(|way| feet.nearest(middle + way * margin).1).fold(f64::MAX, f64::min);
    assert!(margin > 0.05 && (-1e-9..0.1 * margin).contains(&least_after_a_move), "{least_after_a_move}");
}
