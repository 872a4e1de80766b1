//! What the `auto` bearer can and cannot hold.

use kanto::sim::bearer::Limits;
use kanto::sim::{EndCause, Input, Outcome, Technique};
use rayon::prelude::*;

use crate::runs::*;

const SIZES: [&str; 4] = ["owaka", "chuwaka", "kowaka", "yowaka"];

/// Each size, and `owaka` with each of 1 to 3 extensions, in each technique and at each skill.
fn every_combination(model: &str) -> Vec<String> {
    let rigs = SIZES
        .map(|size| format!("rig.preset={size}"))
        .into_iter()
        .chain((1..=3).map(|n| format!("rig.extensions={n}")));
    let held = rigs.flat_map(|rig| {
        TECHNIQUES.map(|technique| format!("model={model} {rig} support.technique={technique}"))
    });
    held.flat_map(|held| [0, 1, 2, 3].map(|skill| format!("{held} support.skill={skill}"))).collect()
}

fn assert_all_hold_in_still_air(combinations: Vec<String>) {
    let drops = |combination: &String| {
        let mut run =
            start(&format!("{combination} control=auto air.wind_speed=0 start.pitch=0.8 start.roll=0.6"));
        !holds(&mut run, Input::default(), 120.0) || run.summary().max_distance > 2.0
    };
    let dropped: Vec<String> = combinations.into_par_iter().filter(drops).collect();
    assert!(dropped.is_empty(), "{dropped:#?}");
}

#[test]
#[ignore = "slow tier: a sweep of set-ups"]
fn auto_holds_a_spread_of_sizes_techniques_and_skills_in_still_air() {
    // 13 is coprime with the numbers of rigs, techniques and skills, so the sample covers every value of each.
    assert_all_hold_in_still_air(MODELS.into_iter().flat_map(every_combination).step_by(13).collect());
}

#[test]
#[ignore = "slow tier: 420 runs of two minutes"]
fn auto_holds_every_size_technique_and_skill_in_still_air() {
    assert_all_hold_in_still_air(MODELS.into_iter().flat_map(every_combination).collect());
}

/// How many of twenty runs `auto` holds.
pub fn minutes_held(overrides: &str) -> usize {
    out_of_twenty(&format!("control=auto {overrides}"), |run| holds(run, Input::default(), 60.0))
}

/// The wind speed that drops half of the runs, to 0.03 m/s.
pub fn dropping_wind(overrides: &str) -> f64 {
    let (mut held, mut dropped) = (1.4, 4.6);
    for _ in 0..6 {
        let wind = f64::midpoint(held, dropped);
        let count = minutes_held(&format!("{overrides} air.wind_speed={wind}"));
        *if count > 10 { &mut held } else { &mut dropped } = wind;
    }
    f64::midpoint(held, dropped)
}

#[test]
#[ignore = "slow tier: a sweep of seeds"]
fn skill_three_holds_owaka_in_a_gusty_breeze() {
    for model in FLEXIBLE_MODELS {
        assert!(minutes_held(&format!("model={model} support.skill=3 air.wind_speed=2.5")) >= 18, "{model}");
    }
}

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
#[ignore = "slow tier: 960 runs of up to a minute"]
fn the_wind_that_drops_half_the_runs_rises_with_each_skill() {
    for model in FLEXIBLE_MODELS {
        let limits = [0, 1, 2, 3].map(|skill| dropping_wind(&format!("model={model} support.skill={skill}")));
        println!("{model}: half the runs are dropped at {limits:.2?} m/s");
        assert!(limits.is_sorted_by(|lower, higher| lower < higher), "{model}: {limits:?}");
    }
}

#[test]
fn a_wind_that_beats_a_novice_does_not_beat_a_master() {
    let [novice, master] =
        [0, 3].map(|skill| minutes_held(&format!("model=modal air.wind_speed=2.8 support.skill={skill}")));
    assert!(novice < 10 && master > 10, "{novice} and {master}");
}

#[test]
fn everyone_drops_it_in_a_gale() {
    for (model, skill) in
        FLEXIBLE_MODELS.into_iter().flat_map(|model| (0..4).map(move |skill| (model, skill)))
    {
        let overrides = format!("model={model} control=auto support.skill={skill} air.wind_speed=12");
        let falls = |run: &mut kanto::run::Run| {
            !holds(run, Input::default(), 60.0) && run.outcome() == Some(Outcome::Fell)
        };
        assert_eq!(out_of_twenty(&overrides, falls), 20, "{overrides}");
    }
}

#[test]
fn the_bearer_starts_at_the_lean_asked_for_and_loses_the_pole_at_the_safety_stop() {
    let mut run = start("control=balance air.wind_speed=0 start.pitch=4 start.roll=-2");
    let lean = run.snapshot().lean;
    assert!((lean.y.to_degrees() - 4.0).abs() < 0.02 && (lean.x.to_degrees() + 2.0).abs() < 0.02, "{lean}");
    assert!(!holds(&mut run, Input::default(), 10.0));
    let end = run.snapshot();
    assert_near(
        (end.centre_of_mass - end.support).angle_between(glam::DVec3::Y).to_degrees(),
        25.0,
        0.01,
        "lean",
    );
    assert_eq!(run.end_cause(), Some(EndCause::Leaned));
}

#[test]
fn the_bearer_keeps_within_his_limits_even_as_he_loses_the_pole() {
    for (name, technique) in TECHNIQUES.into_iter().zip(Technique::ALL) {
        let mut run = start(&format!("model=modal control=auto air.wind_speed=7 support.technique={name}"));
        let (limits, mut fastest, mut furthest) = (Limits::of(technique), 0.0f64, 0.0f64);
        while holds(&mut run, Input::default(), 1.0 / 240.0) {
            let motion = run.state().bearer.as_ref().unwrap().motion;
            // The speed limit applies only while the bearer has his footing. Otherwise the pole carries him
            // along.
            if motion.margin > 0.0 {
                fastest = fastest.max(limits.speed_share(motion.stance.rate));
            }
            furthest = furthest.max(motion.seat.value.distance(motion.stance.value) / limits.reach);
        }
        assert!((0.5..1.1).contains(&fastest) && furthest < 1.01, "{name}: {fastest}, {furthest}");
    }
}

#[test]
fn only_nagashi_passes_torque_and_too_little_to_hold_the_pole() {
    let falling_time = |technique: &str| {
        let overrides = "model=rigid rig.crook=0 control=balance air.density=0 start.roll=1";
        let mut run = start(&format!("{overrides} support.technique={technique}"));
        // Short of the lean at which any butt slips.
        while run.snapshot().lean.x < 8f64.to_radians() {
            assert!(holds(&mut run, Input::default(), 1.0 / 240.0) && run.seconds() < 10.0);
        }
        run.seconds()
    };
    let [gripped, seated @ ..] = TECHNIQUES.map(falling_time);
    assert!(seated.iter().all(|time| gripped > time + 0.03), "{gripped}, {seated:?}");
}
