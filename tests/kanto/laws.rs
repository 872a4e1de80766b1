//! The pole and its lanterns against closed forms.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use kanto::run::Run;
use kanto::sim::totals::{Totals, totals};
use kanto::sim::{Detail, Input, Outcome, Rig};
use kanto::snapshot::Snapshot;

use crate::runs::*;

const LOSSLESS: &str = "contacts=false air.density=0 rig.damping_ratio=0 rig.lantern.damping=0";

pub fn totals_of(rig: &Rig, state: &kanto::sim::State) -> Totals {
    totals(rig, state, &rig.kanto(state.extensions).places(&state.pole))
}

#[test]
fn lantern_period_matches_its_length() {
    for length in [0.19, 0.4, 1.5] {
        let rig = Rig::new(&scenario(&format!(
            "{LOSSLESS} model=rigid support.kind=clamped rig.lantern.hang_length={length}"
        )))
        .unwrap();
        let mut work = kanto::sim::Scratch::new(&rig);
        let mut state = kanto::sim::State::new(&rig, &mut work);
        let amplitude: f64 = 0.3;
        // The speed at the bottom that carries it to that amplitude.
        state.lanterns[0].cord.rate.z.0[0] = (2.0 * 9.81 / length * (1.0 - libm::cos(amplitude))).sqrt();
        let mut crossings = Vec::new();
        while crossings.len() < 11 {
            let before = state.lanterns[0].cord.value.z.0[0];
            kanto::sim::step(&rig, &mut state, Input::default(), &mut work, &mut Vec::new());
            let after = state.lanterns[0].cord.value.z.0[0];
            if before < 0.0 && after >= 0.0 {
                crossings.push(state.time(&rig) - rig.dt() * after / (after - before));
            }
        }
        let expected = TAU * (length / 9.81f64).sqrt() * (1.0 + amplitude * amplitude / 16.0);
        assert_near((crossings[10] - crossings[0]) / 10.0, expected, 2e-4, "period");
    }
}

#[test]
fn energy_is_kept_for_a_minute_without_damping_air_or_contact() {
    // Clamped, `owaka` buckles under its own weight, further than `modal` can follow.
    for (model, pole) in [("beam", "owaka"), ("modal", "reference start.pitch=12")] {
        let mut run = start(&format!(
            "{LOSSLESS} model={model} support.kind=clamped start.pitch=4 start.roll=3 rig.preset={pole}"
        ));
        let first = run.snapshot().energy;
        let (mut peak_kinetic, mut worst_change) = (0.0f64, 0.0f64);
        for _ in 0..1200 {
            idle(&mut run, 0.05);
            let Totals { kinetic, potential, .. } = totals_of(run.rig(), run.state());
            peak_kinetic = peak_kinetic.max(kinetic);
            worst_change = worst_change.max((kinetic + potential - first).abs());
        }
        println!(
            "{model}: energy changed by {:.3} % of the peak kinetic",
            100.0 * worst_change / peak_kinetic
        );
        assert!(run.outcome().is_none() && peak_kinetic > 10.0);
        assert!(worst_change < 0.01 * peak_kinetic, "{model}: {worst_change} J of {peak_kinetic} J");
    }
}

#[test]
fn a_pinned_pole_swings_through_the_bottom_and_keeps_its_energy() {
    for (model, lean) in MODELS.into_iter().flat_map(|model| ["pitch", "roll"].map(|lean| (model, lean))) {
        let bare = "rig.preset=reference rig.crossbars=[{height=9,length=2,mass=3,lanterns=0}]";
        let mut run = start(&format!("{LOSSLESS} {bare} model={model} support.kind=pinned start.{lean}=30"));
        let first = run.snapshot().energy;
        let swing = watch(&mut run, 0.05, 300);
        assert!(
            run.outcome().is_none() && swing.iter().any(|snapshot| tip(snapshot).y < -11.9),
            "{model} in {lean}"
        );
        // Its peak kinetic energy is over twice `first`, so this is a quarter of a percent of that.
        swing.iter().for_each(|snapshot| assert_near(snapshot.energy, first, 5e-3, model));
    }
}

#[test]
fn a_clamped_pole_breaks_when_the_moment_reaches_its_strength() {
    let strength = 20e6;
    let pole = UNIFORM_POLE.replace("density=900", &format!("density=900,strength={strength}"));
    // Three modes rebuild a tip load's moment at the clamp to within 7 %.
    for (model, share) in [("beam", 0.005), ("modal", 0.07)] {
        let mut run = start(&format!(
            "{pole} model={model} gravity=0 rig.damping_ratio=0.1 support.kind=clamped load.tip_force=[36,0,48] load.ramp=120"
        ));
        assert!(!holds(&mut run, Input::default(), 120.0));
        assert_eq!((run.outcome(), breaks(&run)), (Some(Outcome::Broke), vec![0.75]), "{model}");
        let moment = 60.0 * run.seconds() / 120.0 * tip(&run.snapshot()).y;
        assert_near(moment, strength * SECOND_MOMENT / 0.0375, share, model);
    }
}

#[test]
fn a_pole_breaks_at_its_weak_section_and_never_without_a_strength() {
    let section = |length: f64, more: &str| {
        format!("{{length={length},outer_diameter=[0.07,0.07],wall=[0.01,0.01]{more}}}")
    };
    let loaded = |middle: &str| {
        let sections = [section(4.1, ""), section(0.2, middle), section(7.7, "")].join(",");
        let mut run = start(&format!(
            "{UNIFORM_POLE} rig.sections=[{sections}] support.kind=clamped load.tip_force=[200,0,0] load.ramp=10"
        ));
        holds(&mut run, Input::default(), 12.0);
        breaks(&run)
    };
    // Elements are 0.75 m long, and it parts at the nearest end of one.
    assert_eq!((loaded(",strength=20e6"), loaded("")), (vec![3.75], vec![]));
}

#[test]
fn a_stepped_pole_bends_as_the_integral_of_its_flexibility() {
    let sections = "[{length=4.3,outer_diameter=[0.1,0.1],wall=[0.05,0.05],youngs_modulus=10e9},\
        {length=5.7,outer_diameter=[0.05,0.05],wall=[0.025,0.025],youngs_modulus=20e9}]";
    let stiffness = |modulus: f64, diameter: f64| modulus * PI / 64.0 * libm::pow(diameter, 4.0);
    let cube = |length: f64| length * length * length;
    let expected =
        (cube(10.0) - cube(5.7)) / 3.0 / stiffness(10e9, 0.1) + cube(5.7) / 3.0 / stiffness(20e9, 0.05);
    let mut run = start(&format!(
        "{UNIFORM_POLE} rig.sections={sections} gravity=0 rig.damping_ratio=1 support.kind=clamped load.tip_force=[1,0,0]"
    ));
    idle(&mut run, 10.0);
    assert_near(tip(&run.snapshot()).x, expected, 1e-3, "deflection");
}

#[test]
fn the_error_falls_as_the_square_of_the_time_step() {
    for model in MODELS {
        let scenario = scenario(&format!(
            "{LOSSLESS} rig.damping_ratio=0.02 model={model} support.kind=pinned start.pitch=3 start.roll=2"
        ));
        let [coarse, middle, fine] = [60, 120, 240].map(|rate| {
            let mut run = Run::on(
                Rig::with_detail(&scenario, Detail { ticks_per_second: rate, ..Detail::FULL }).unwrap(),
            );
            (0..2 * rate).for_each(|_| _ = run.tick(Input::default()));
            tip(&run.snapshot())
        });
        let order = (coarse.distance(middle) / middle.distance(fine)).log2();
        println!(
            "{model}: order {order:.2}, and the last halving moves the tip {:.1e} m",
            middle.distance(fine)
        );
        assert!((1.8..2.2).contains(&order), "{model}: order {order}");
    }
}

/// Southwell's method: near buckling, deflection over load is linear in the deflection, with the slope
/// 1 / critical load. Loads are q L³ / EI.
fn critical_load(overrides: &str, about: f64, deflection: impl Fn(&Snapshot) -> f64) -> f64 {
    let [(low, small), (high, large)] = [0.7, 0.85].map(|share| {
        let modulus = 9.81 * MASS_PER_LENGTH * LENGTH * LENGTH * LENGTH / (share * about * SECOND_MOMENT);
        let pole = UNIFORM_POLE.replace("15e9", &modulus.to_string());
        let mut run = start(&format!("{pole} rig.damping_ratio=0.3 {overrides}"));
        idle(&mut run, 40.0);
        let mean = watch(&mut run, 0.1, 200).iter().map(&deflection).sum::<f64>() / 200.0;
        assert_eq!(run.outcome(), None);
        (share * about, mean)
    });
    (large - small) / (large / high - small / low)
}

#[test]
fn a_clamped_pole_buckles_under_its_own_weight_at_greenhills_load() {
    for model in FLEXIBLE_MODELS {
        let unbent = LENGTH * libm::sin(0.01f64.to_radians());
        let overrides = format!("model={model} support.kind=clamped start.roll=0.01");
        let found = critical_load(&overrides, 7.837, |snapshot| tip(snapshot).x - unbent);
        println!("{model}: clamped, buckles at {found:.3}");
        assert_near(found, 7.837, 0.005, model);
    }
}

#[test]
fn a_pole_balanced_on_a_pin_buckles_at_the_second_root() {
    for model in FLEXIBLE_MODELS {
        let overrides = format!("model={model} control=auto support.skill=3 rig.crook=0.002");
        let found = critical_load(&overrides, 25.64, |snapshot| snapshot.bow - 0.002 * LENGTH);
        println!("{model}: on a pin, buckles at {found:.2}");
        assert_near(found, 25.64, 0.01, model);
    }
}

#[test]
fn the_support_carries_the_whole_weight() {
    for model in MODELS {
        let mut run = start(&format!(
            "model={model} support.kind=clamped start.roll=5 air.density=0 rig.preset=reference rig.damping_ratio=0.5"
        ));
        idle(&mut run, 20.0);
        let weight = DVec3::Y * 9.81 * run.summary().mass;
        assert!(
            run.snapshot().support_force.distance(weight) < 0.05,
            "{model}: {}",
            run.snapshot().support_force
        );
    }
}

#[test]
fn rotary_damping_gives_a_pushed_pole_its_terminal_rate() {
    let mut run = start(&format!(
        "{UNIFORM_POLE} model=rigid gravity=0 support.kind=pinned support.rotary_damping=6000 load.tip_force=[1,0,0]"
    ));
    let leans: Vec<f64> = watch(&mut run, 3.0, 2).iter().map(|snapshot| snapshot.lean.x).collect();
    assert_near((leans[1] - leans[0]) / 3.0, LENGTH / 6000.0, 1e-3, "rate");
}

#[test]
fn a_sway_decays_at_the_damping_ratio() {
    for model in FLEXIBLE_MODELS {
        let mut run = start(&format!(
            "{UNIFORM_POLE} model={model} gravity=0 rig.damping_ratio=0.03 support.kind=clamped load.tip_force=[1,0,0]"
        ));
        let rest = LENGTH * LENGTH * LENGTH / (3.0 * BENDING_STIFFNESS);
        let sway: Vec<f64> =
            watch(&mut run, 0.0125, 1600).iter().map(|snapshot| tip(snapshot).x - rest).collect();
        let turns: Vec<f64> =
            sway.windows(3).filter(|w| (w[1] - w[0]) * (w[2] - w[1]) < 0.0).map(|w| w[1]).collect();
        let decrement = libm::log((turns[2] - turns[3]) / (turns[10] - turns[11])) / 4.0;
        assert_near(decrement / TAU, 0.03, 0.01, model);
    }
}

#[test]
fn a_crooked_pole_without_load_has_the_bow_asked_for_with_its_tip_forward() {
    for model in MODELS {
        let mut run =
            start(&format!("model={model} gravity=0 air.density=0 support.kind=clamped rig.crook=0.02"));
        idle(&mut run, 5.0);
        let snapshot = run.snapshot();
        assert_near(snapshot.bow, 0.02 * 12.0, 0.04, model);
        assert!(tip(&snapshot).z < -0.8);
    }
}

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
fn modal_follows_beam_until_the_tip_has_moved_a_third_of_the_length() {
    for (force, allowed) in [(25, 0.01), (50, 0.03), (100, 0.2)] {
        let [modal, beam] = FLEXIBLE_MODELS.map(|model| {
            let mut run = start(&format!(
                "{UNIFORM_POLE} model={model} gravity=0 rig.damping_ratio=1 support.kind=clamped load.tip_force=[{force},0,0]"
            ));
            idle(&mut run, 10.0);
            tip(&run.snapshot())
        });
        println!(
            "{force} N: beam's tip moves {:.2} m, and modal's is {:.3} m from it",
            beam.x,
            modal.distance(beam)
        );
        assert!(modal.distance(beam) < allowed);
    }
}

/// With `--nocapture` this prints the figure in `docs/physics.md`.
#[test]
fn a_kept_matrix_moves_a_swaying_pole_by_only_micrometres() {
    let (clamped, held) =
        ("support.kind=clamped start.roll=2 air.wind_speed=3", "control=auto air.wind_speed=2");
    for (model, support, allowed) in [("modal", clamped, 1e-5), ("beam", clamped, 1e-4), ("beam", held, 1e-4)]
    {
        let scenario = scenario(&format!("model={model} contacts=false {support}"));
        let [kept, fresh] = [Detail::FULL, Detail { matrix_life: 0.0, ..Detail::FULL }]
            .map(|detail| watch(&mut Run::on(Rig::with_detail(&scenario, detail).unwrap()), 0.1, 600));
        let apart =
            kept.iter().zip(&fresh).map(|(kept, fresh)| tip(kept).distance(tip(fresh))).fold(0.0, f64::max);
        println!("{model}, {support}: a kept matrix moves the tip by {apart:.1e} m");
        assert!(0.0 < apart && apart < allowed, "{model}, {support}: {apart}");
    }
}
