//! Input at its limits and just past them. `docs/limits.md` states the same limits.

use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::Outcome;
use kanto::street::Street;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::properties::seeded;
use crate::runs::{MODELS, idle, kanto, scenario};

/// Extreme but valid overrides.
const EXTREMES: [&str; 22] = [
    "air.wind_speed=100",
    "air={wind_speed=60,gustiness=1,shear=1,wind_rise=10}",
    "air.density=100",
    "air.density=0",
    "gravity=0",
    "gravity=100",
    "rig.sections=[{outer_diameter=[1e-4,1e-4],wall=[5e-5,5e-5]}]",
    "rig.sections=[{outer_diameter=[1e-300,1e-300],wall=[1e-301,1e-301]}]",
    "rig.sections=[{length=200,outer_diameter=[2,2],wall=[1,1],youngs_modulus=1e14,density=1e5}]",
    "rig.sections=[{youngs_modulus=1e-300,density=1e-300,strength=1e-300}]",
    "rig.crossbars=[]",
    "rig.crossbars=[{lanterns=1}]",
    "rig.crossbars=[{height=0,length=1e-300,mass=0,lanterns=50}]",
    "rig.lantern={mass=1e-300,hang_length=1e-300,diameter=1e-300,height=1e-300}",
    "rig.lantern={mass=1000,hang_length=50,diameter=10,height=10,damping=100,drag_coefficient=10}",
    "rig={extensions=7,crook=0.1,damping_ratio=0}",
    "rig.damping_ratio=5",
    "start={pitch=85,roll=-85}",
    "load.tip_force=[1e6,-1e6,1e6]",
    "support={skill=0,technique='hip',rotary_damping=1e6}",
    "support.kind=pinned",
    "support.kind=clamped",
];

/// The overrides whose stiffness or mass is too small for the pole's modes to be found.
const ILL_CONDITIONED: [&str; 2] = [EXTREMES[7], EXTREMES[9]];

#[track_caller]
fn assert_finite(what: impl std::fmt::Debug, overrides: &str) {
    let printed = format!("{what:?}");
    assert!(!printed.contains("NaN") && !printed.contains("inf"), "{overrides}: {printed}");
}

/// Plays a scenario, and returns whether it could be built. If the solver fails, the run must end as
/// `diverged`.
fn gives_a_result_or_a_message(overrides: &str, seconds: f64) -> bool {
    match Run::new(&scenario(overrides)) {
        Ok(mut run) => {
            assert_finite(run.snapshot(), overrides);
            idle(&mut run, seconds);
            assert_finite((run.snapshot(), run.summary()), overrides);
            assert!(run.seconds() == seconds || run.outcome() == Some(Outcome::Diverged), "{overrides}");
            true
        }
        Err(error) => {
            assert!(error.to_string().contains("natural modes cannot be found"), "{overrides}: {error}");
            false
        }
    }
}

#[test]
fn each_extreme_gives_a_result_but_for_those_that_are_refused_by_name() {
    for model in MODELS {
        let is_refused =
            |extreme: &&str| !gives_a_result_or_a_message(&format!("model={model} {extreme}"), 1.0);
        assert_eq!(Vec::from_iter(EXTREMES.into_iter().filter(is_refused)), ILL_CONDITIONED, "{model}");
    }
    for extreme in ILL_CONDITIONED {
        let output = kanto(["sim", "--seconds", "1", "--set", extreme]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains("differ too widely"),
            "{extreme}: {message}"
        );
    }
}

#[test]
fn a_street_stays_finite_in_any_weather_and_any_gravity() {
    for extreme in &EXTREMES[..6] {
        let mut street = Street::new(&scenario(extreme), 8);
        for second in 1..=20 {
            street.run_until(second.into());
            assert_finite(street.snapshot(), extreme);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    #[ignore = "slow tier: 400 mixtures of extremes"]
    fn extremes_together_give_a_result_or_a_message(model in select(&MODELS[..]), some in subsequence(&EXTREMES[..], 2..6)) {
        let is_built = gives_a_result_or_a_message(&format!("model={model} {}", some.join(" ")), 3.0);
        // Only an extreme stiffness or mass can make the modes impossible to find.
        prop_assert!(is_built || some.iter().any(|extreme| extreme.starts_with("rig.sections") || extreme.starts_with("rig.lantern")));
    }
}

#[test]
fn each_count_is_taken_at_its_limit_and_refused_past_it() {
    let list = |key: &str, entry: &str, count| format!("{key}=[{}]", vec![entry; count].join(","));
    let limits: [(&dyn Fn(usize) -> String, usize); 5] = [
        (&|count| list("rig.sections", "{length=1}", count), 100),
        (&|count| list("rig.crossbars", "{lanterns=1}", count), 100),
        (&|count| format!("rig.crossbars=[{{lanterns={count}}}]"), 50),
        (
            &|count| {
                list("rig.crossbars", "{lanterns=20}", count / 20)
                    .replace(']', &format!(",{{lanterns={}}}]", count % 20))
            },
            1000,
        ),
        (&|count| format!("street.poles={count}"), 10_000),
    ];
    for (assignment, limit) in limits {
        let read = |count| Source::default().with(&assignment(count)).resolve();
        read(limit).unwrap();
        let refusal = read(limit + 1).unwrap_err().to_string();
        assert!(refusal.rsplit('`').next().unwrap().contains(&format!(" {limit}")), "{refusal}");
    }
}
