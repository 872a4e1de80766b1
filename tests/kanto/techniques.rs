//! The body acts back on the pole: the forces across the seat, and what each technique can do.

use glam::{DVec2, DVec3, Vec3Swizzles};
use kanto::run::Run;
use kanto::sim::bearer::Limits;
use kanto::sim::body::anatomy;
use kanto::sim::{Command, EndCause, Input, Technique};
use rayon::prelude::*;

use crate::balance::{dropping_wind, minutes_held};
use crate::runs::*;

const GRAVITY: f64 = 9.81;

fn uniform_rod(overrides: &str) -> Run {
    start(&format!("{UNIFORM_POLE} model=rigid control=balance {overrides}"))
}

/// A uniform rod on a seat that accelerates at a has θ″ = 3 (g θ − a) / 2L at small angles. So the seat pushes it
/// with F = m (a + L θ″ / 2) = m (a + 3 g θ) / 4, and its momentum is m (v + L θ′ / 2).
#[test]
fn the_impulse_across_the_seat_is_the_momentum_of_a_rod_on_a_moving_support() {
    let (mut run, mass) = (uniform_rod("support.technique=shoulder"), MASS_PER_LENGTH * LENGTH);
    let (dt, mut impulse, mut lean_integral) = (run.rig().dt(), 0.0, 0.0);
    for _ in 0..ticks(1.0) {
        run.tick(Input::new(DVec2::X * 0.5, None));
        impulse += run.snapshot().support_force.x * dt;
        lean_integral += run.snapshot().lean.x * dt;
    }
    let (speed, lean) = (run.state().support().rate.x, run.snapshot().lean.x);
    assert!(speed > 0.5 && lean < -0.02, "{speed} m/s, {lean} rad");
    let terms = [mass * speed / 4.0, mass * 3.0 * GRAVITY * lean_integral / 4.0];
    let momentum = mass * run.state().readings.centre_of_mass.rate.x;
    println!("impulse {impulse:.3} N s, closed form {:.3}, momentum {momentum:.3}", terms[0] + terms[1]);
    assert!((impulse - terms[0] - terms[1]).abs() < 0.01 * terms[0], "{impulse} against {terms:?}");
    assert!((impulse - momentum).abs() < 0.01 * terms[0], "{impulse} against {momentum}");
}

/// A rod that topples from upright on a fixed foot needs a friction coefficient of
/// μ = 3 sin θ (3 cos θ − 2) / (1 − 3 cos θ)².
#[test]
fn the_butt_of_a_toppling_rod_slides_at_the_lean_that_its_friction_allows() {
    for technique in [Technique::Forehead, Technique::Hip] {
        let mut run = uniform_rod(&format!("start.roll=0.2 support.technique={}", technique.key()));
        while run.state().bearer.as_ref().unwrap().contact.slid == DVec2::ZERO {
            assert!(holds(&mut run, Input::default(), 1.0 / 240.0));
        }
        let (sin, cos) = libm::sincos(run.snapshot().lean.x);
        let needed = 3.0 * sin * (3.0 * cos - 2.0) / ((1.0 - 3.0 * cos) * (1.0 - 3.0 * cos));
        println!("{technique:?} slides at {:.1}°, where μ = {needed:.3}", run.snapshot().lean.x.to_degrees());
        assert_near(needed, Limits::of(technique).friction, 0.04, technique.key());
        assert!(!holds(&mut run, Input::default(), 2.0));
        // On the hip it begins to slide so late that the safety stop comes first.
        assert!(technique == Technique::Hip || run.end_cause() == Some(EndCause::Slipped));
    }
}

/// In a steady wind the bearer pushes the pole with F at a height s, which moves the centre of pressure by F s
/// / (W + N).
#[test]
fn a_steady_push_moves_the_centre_of_pressure_by_its_moment() {
    for technique in [Technique::Hand, Technique::Shoulder] {
        let [still, pushed] = [0.0, 2.0].map(|wind| {
            let mut run = start(&format!(
                "model=rigid control=auto support.skill=3 support.technique={} air.gustiness=0 air.wind_toward=90 \
                 air.wind_speed={wind}",
                technique.key()
            ));
            idle(&mut run, 40.0);
            let offsets = watch(&mut run, 0.05, 600).into_iter().map(|snapshot| {
                let bearer = snapshot.bearer.unwrap();
                DVec3::new(bearer.footing.centre_of_pressure.x - bearer.stance.x, snapshot.support_force.y, snapshot.support_force.x)
            });
            offsets.sum::<DVec3>() / 600.0
        });
        let expected = -pushed.z * technique.height() / (anatomy::MASS * GRAVITY + pushed.y);
        assert!(expected > 0.02, "{expected} m");
        assert_near(pushed.x - still.x, expected, 0.03, technique.key());
    }
}

#[test]
fn the_centre_of_pressure_stays_under_his_feet_when_he_needs_it_further_out() {
    let mut run = start("model=modal control=balance support.technique=nagashi air.wind_speed=0");
    let mut lost = 0;
    for tick in 0..ticks(1.5) {
        run.tick(Input::new(if tick < ticks(0.5) { DVec2::Y } else { DVec2::NEG_Y }, None));
        let bearer = run.state().bearer.as_ref().unwrap();
        let (_, inside) = bearer.body.base_of_support(1.0).nearest(bearer.motion.centre_of_pressure);
        assert!(inside > -0.02, "the centre of pressure is {inside} m outside his feet");
        lost += usize::from(bearer.motion.margin < 0.0);
    }
    assert!(lost > 0, "a full stick never cost him his footing");
}

#[test]
fn every_technique_holds_a_light_wind() {
    for technique in TECHNIQUES {
        let held = minutes_held(&format!(
            "model=modal contacts=false air.wind_speed=1.5 support.technique={technique}"
        ));
        assert!(held >= 18, "{technique}: {held}");
    }
}

#[test]
fn a_wind_that_the_shoulder_holds_drops_the_hip() {
    let held = |technique: &str, wind: f64| {
        minutes_held(&format!(
            "model=modal contacts=false air.wind_speed={wind} support.technique={technique}"
        ))
    };
    assert!(held("hip", 2.4) < 10 && held("shoulder", 1.4 * 2.4) > 10);
}

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
#[ignore = "slow tier: 600 runs of up to a minute"]
fn the_wind_that_drops_half_the_runs_is_highest_on_the_shoulder_and_lowest_on_the_hip() {
    let winds = TECHNIQUES.map(|technique| dropping_wind(&format!("support.technique={technique}")));
    println!("{TECHNIQUES:?}: half the runs are dropped at {winds:.2?} m/s");
    let [others @ .., shoulder, hip] = winds;
    assert!(others.iter().all(|wind| hip < *wind && *wind < shoulder) && shoulder >= 1.4 * hip);
}

const TIRING: &str = "model=modal contacts=false control=auto air.wind_speed=0 support.fatigue=true";

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
fn the_palm_tires_in_about_a_minute_and_the_shoulder_lasts_twice_as_long() {
    let endurance = |technique: &str| {
        let mut run = start(&format!("{TIRING} support.technique={technique}"));
        assert!(!holds(&mut run, Input::default(), 400.0));
        assert_eq!(run.end_cause(), Some(EndCause::Exhausted));
        run.seconds()
    };
    let times: Vec<f64> = TECHNIQUES.into_par_iter().map(endurance).collect();
    println!("{TECHNIQUES:?} last {times:.0?} s");
    assert!((40.0..150.0).contains(&times[1]) && times[3] > 2.0 * times[1]);
}

#[test]
fn without_fatigue_nothing_tires() {
    let mut run = start(&format!("{TIRING} support.fatigue=false"));
    assert!(holds(&mut run, Input::default(), 200.0));
    assert_eq!(run.snapshot().bearer.unwrap().stamina, 1.0);
}

#[test]
fn a_tired_bearer_trembles_sags_and_slows() {
    let mut run = start(TIRING);
    let [fresh, tired] = [5.0, 62.0].map(|wait| {
        idle(&mut run, wait);
        let path: Vec<DVec3> =
            watch(&mut run, 1.0 / 30.0, 60).iter().map(|snapshot| snapshot.support).collect();
        let shake: f64 =
            path.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).xz().length()).sum();
        (shake, path[0].y, run.state().bearer.as_ref().unwrap().limits().speeds[0])
    });
    assert!(
        tired.0 > 3.0 * fresh.0 && tired.1 < fresh.1 - 0.1 && tired.2 < 0.7 * fresh.2,
        "{fresh:?}, {tired:?}"
    );
}

/// Asks for the next of some techniques every `interval` seconds.
fn keeps_changing(run: &mut Run, techniques: &[Technique], interval: f64, seconds: f64) -> bool {
    techniques.iter().cycle().take((seconds / interval) as usize).all(|&technique| {
        let held = holds(run, Input::default(), interval);
        run.tick(Input::new(DVec2::ZERO, Some(Command::Technique(technique))));
        held
    })
}

#[test]
fn a_change_of_technique_rests_the_other_muscles() {
    let round = [Technique::Shoulder, Technique::Forehead, Technique::Hip, Technique::Hand];
    assert!(keeps_changing(&mut start(TIRING), &round, 25.0, 400.0));
}

#[test]
fn a_change_passes_through_the_palm_and_takes_seconds() {
    let mut run = start("model=modal control=auto air.wind_speed=0 support.technique=hip");
    run.tick(Input::new(DVec2::ZERO, Some(Command::Technique(Technique::Shoulder))));
    let blends: Vec<_> =
        watch(&mut run, 0.1, 60).into_iter().map(|snapshot| snapshot.bearer.unwrap().blend).collect();
    let arrival = |technique| blends.iter().position(|blend| blend.weight(technique) > 0.9).unwrap();
    assert!(10 < arrival(Technique::Hand) && arrival(Technique::Hand) + 10 < arrival(Technique::Shoulder));
}

#[test]
fn a_change_is_safe_from_a_still_pole_and_can_be_fumbled_from_a_swaying_one() {
    let fumbles = |wind: f64| {
        let overrides = format!("model=modal contacts=false control=auto air.wind_speed={wind}");
        out_of_twenty(&overrides, |run| {
            let held = keeps_changing(run, &[Technique::Shoulder, Technique::Hand], 8.0, 48.0);
            assert!(held || wind > 0.0);
            run.end_cause() == Some(EndCause::Fumbled)
        })
    };
    // Without the changes, both techniques hold this wind.
    assert!(minutes_held("model=modal contacts=false air.wind_speed=2.4") >= 18);
    assert!(fumbles(0.0) == 0 && fumbles(2.4) >= 3);
}
