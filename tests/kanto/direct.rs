//! The `direct` control, in the simulation alone.

use glam::{DVec2, DVec3, Vec3Swizzles};
use kanto::run::Run;
use kanto::sim::Input;

use crate::runs::*;

/// A light stick that is too damped to topple, so that only the following is tested.
const STICK: &str = "control=direct air.density=0 support.skill=0 model=rigid support.rotary_damping=1e4 \
    support.technique=nagashi rig.crossbars=[] rig.sections=[{length=0.5}]";

/// The seat's commanded position. The limb's compliance displaces the real one slightly.
fn seat(run: &Run) -> DVec3 {
    run.state().bearer.as_ref().unwrap().motion.path().value
}

fn hand(x: f64, y: f64, z: f64) -> Input {
    Input::default().with_hand(DVec3::new(x, y, z))
}

#[test]
fn the_support_follows_the_hand_with_no_delay_and_a_limited_force() {
    let mut run = start(STICK);
    let target = DVec3::new(0.12, 1.5, -0.08);
    let path: Vec<DVec3> = (0..360)
        .map(|_| {
            run.tick(Input::default().with_hand(target));
            seat(&run)
        })
        .collect();
    assert!(path[0].x > 0.0 && path[359].distance(target) < 1e-3, "{} to {}", path[0], path[359]);
    assert!(
        path.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).length() * 240.0 * 240.0 < 10.5)
    );
    assert!(path.iter().all(|point| point.x < 0.121 && point.y < 1.501));
}

#[test]
fn with_the_hand_lost_the_support_stays_where_it_was() {
    let mut run = start(STICK);
    holds(&mut run, hand(0.1, 1.7, 0.0), 2.0);
    idle(&mut run, 2.0);
    assert!(run.snapshot().support.distance(DVec3::new(0.1, 1.7, 0.0)) < 1e-3);
}

#[test]
fn he_walks_for_the_stick_and_for_a_hand_at_its_reach() {
    let stick = Input::new(DVec2::Y * 0.4, None).with_hand(DVec3::Y * 1.1);
    for (input, expected) in [(stick, DVec2::NEG_Y), (hand(0.4, 1.1, 0.0), DVec2::X)] {
        let mut run = start(STICK);
        assert!(holds(&mut run, input, 3.0));
        let (snapshot, offset) = (run.snapshot(), input.hand().unwrap().xz());
        let stance = snapshot.bearer.unwrap().stance;
        assert!(
            stance.dot(expected) > 0.8 && (snapshot.support.xz() - stance).distance(offset) < 0.01,
            "{stance}"
        );
    }
}

#[test]
fn it_is_refused_outside_a_headset() {
    let output = kanto(["sim", "--seconds", "1", "--set", "control=direct"]);
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("only in VR")
    );
}
