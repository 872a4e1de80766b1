//! What must hold for any valid rig, wind and input. The cases are random but seeded.

use glam::{DVec2, DVec3};
use kanto::run::Run;
use kanto::run::table::Row;
use kanto::sim::math::grid::Grid;
use kanto::sim::{self, Command, EndCause, Input, Model, Outcome, Scratch, Technique};
use kanto::snapshot::Snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::runs::*;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(46),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

prop_compose! {
    fn section()(length in 1.0..6.0, butt in 0.03..0.1, taper in 0.6..1.0, wall in 0.1..0.5, modulus in 8e9..40e9,
                 strength in select(&["", ",strength=150e6"][..])) -> (f64, String) {
        let (top, butt): (f64, f64) = (butt * taper, butt);
        let pairs = format!("outer_diameter=[{butt},{top}],wall=[{},{}]", butt * wall, top * wall);
        (length, format!("{{length={length},{pairs},youngs_modulus={modulus}{strength}}}"))
    }
}

prop_compose! {
    fn rig()(sections in prop::collection::vec(section(), 1..4),
             rows in prop::collection::vec((0.3..=1.0, 0.3..3.0, 0.0..1.5, 0..7u32), 0..8),
             extensions in 0..4u32, crook in 0.0..0.02, damping in 0.0..0.1,
             lantern in (0.1..0.8, 0.15..0.6, 0.1..0.5, 0.0..2.0)) -> String {
        let (lengths, sections): (Vec<f64>, Vec<String>) = sections.into_iter().unzip();
        let tip: f64 = lengths.iter().sum();
        let row = |&(share, length, mass, lanterns): &(f64, f64, f64, u32)| {
            format!("{{height={},length={length},mass={mass},lanterns={lanterns}}}", share * tip)
        };
        let (mass, hang, diameter, decay) = lantern;
        format!("rig.sections=[{}] rig.crossbars=[{}] rig.extensions={extensions} rig.crook={crook} \
                 rig.damping_ratio={damping} rig.lantern={{mass={mass},hang_length={hang},diameter={diameter},damping={decay}}}",
                sections.join(","), rows.iter().map(row).collect::<Vec<_>>().join(","))
    }
}

prop_compose! {
    fn setting()(seed in 0..1000u32, model in select(&MODELS[..]), control in select(&["auto", "guided", "balance"][..]),
                 kind in select(&["bearer", "bearer", "bearer", "clamped", "pinned"][..]), skill in 0..4u32,
                 wind in (0.0..12.0, 0.0..360.0, 0.0..0.4), lean in (-10.0..10.0, -10.0..10.0)) -> String {
        format!("seed={seed} model={model} control={control} support.kind={kind} support.skill={skill} air.wind_speed={} \
                 air.wind_toward={} air.gustiness={} start.pitch={} start.roll={}", wind.0, wind.1, wind.2, lean.0, lean.1)
    }
}

prop_compose! {
    fn input()(right in -1.0..=1.0, forward in -1.0..=1.0, button in 0..12usize) -> Input {
        let command = Technique::ALL.get(button).map(|&technique| Command::Technique(technique));
        Input::new(DVec2::new(right, forward), command.or((button == 5).then_some(Command::AddExtension)))
    }
}

/// Each input's button is pressed for one tick, and its stick held for half a second.
fn each_tick(inputs: &[Input]) -> impl Iterator<Item = Input> {
    inputs.iter().flat_map(|&input| [input].into_iter().chain([Input::new(input.stick(), None); 119]))
}

fn assert_valid(run: &Run) {
    let snapshot = run.snapshot();
    let printed = format!("{snapshot:?} {:?}", Row::of(&snapshot, Technique::Hand));
    assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");
    assert!(drawn_length(&snapshot) < 1.02 * run.summary().length, "{} m", drawn_length(&snapshot));
    assert!(snapshot.lanterns.iter().all(|lantern| (lantern.cord.length() - 1.0).abs() < 1e-12));
    assert!(snapshot.lanterns.iter().all(|lantern| (0.0..=1.0).contains(&lantern.life)));
}

fn stays_valid(overrides: &str, inputs: &[Input]) {
    let mut run = start(overrides);
    for input in each_tick(inputs) {
        run.tick(input);
        // On a stand, `modal` stops where it would stretch. Nothing else may stop the solver.
        let is_modal_stand = run.scenario().model == Model::Modal && run.state().bearer.is_none();
        let may_stop = is_modal_stand && run.end_cause() == Some(EndCause::Stretched);
        assert!(
            may_stop || run.outcome() != Some(Outcome::Diverged),
            "{:?} at {} s: {overrides}",
            run.end_cause(),
            run.seconds()
        );
        if run.state().tick.is_multiple_of(120) {
            assert_valid(&run);
        }
        if run.is_over() {
            break;
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn nothing_goes_non_finite_and_cords_keep_their_length(rig in rig(), setting in setting(),
                                                          inputs in prop::collection::vec(input(), 16)) {
        stays_valid(&format!("{rig} {setting}"), &inputs);
    }

    #[test]
    fn a_cloned_state_continues_bit_for_bit(rig in rig(), setting in setting(), inputs in prop::collection::vec(input(), 8)) {
        let mut run = start(&format!("{rig} {setting}"));
        each_tick(&inputs[..5]).for_each(|input| _ = run.tick(input));
        // Fresh scratch memory shows that no state was hiding in the old.
        let (mut saved, mut work) = (run.state().clone(), Scratch::new(run.rig()));
        for input in each_tick(&inputs[5..]) {
            let mut events = Vec::new();
            sim::step(run.rig(), &mut saved, input, &mut work, &mut events);
            prop_assert_eq!(run.tick(input), events);
        }
        prop_assert_eq!(saved.hash(), run.state().hash());
    }

    #[test]
    fn the_broad_phase_finds_what_all_pairs_finds(points in prop::collection::vec([-3.0..3.0, -3.0..3.0, -1.0..1.0], 0..300),
                                                  distance in 0.01..1.0, shift in -1e4..1e4) {
        let points: Vec<DVec3> = points.into_iter().map(|point| DVec3::from(point) + shift).collect();
        let pairs = (0..points.len()).flat_map(|a| (a + 1..points.len()).map(move |b| (a, b)));
        let expected: Vec<_> = pairs.filter(|&(a, b)| points[a].distance_squared(points[b]) < distance * distance).collect();
        let mut found = Grid::with_capacity(points.len(), 0).near_pairs(points.iter().copied(), distance).to_vec();
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    #[ignore = "slow tier: 600 random kantōs"]
    fn many_more_random_runs_stay_sound(rig in rig(), setting in setting(), inputs in prop::collection::vec(input(), 24)) {
        stays_valid(&format!("{rig} {setting}"), &inputs);
    }
}

#[test]
fn a_failed_tick_keeps_the_last_good_state_and_stops_the_run() {
    // A bearer's wind rises from zero, so a bearer fails in the middle of the run and a stand at its start.
    for (model, support) in MODELS.into_iter().flat_map(|model| [(model, "clamped"), (model, "bearer")]) {
        let mut run = start(&format!(
            "model={model} support.kind={support} air.wind_speed=100 air.density=50 rig.lantern.mass=0.01"
        ));
        let mut last_good = run.snapshot();
        while holds(&mut run, Input::default(), 1.0 / 240.0) && run.seconds() < 10.0 {
            last_good = run.snapshot();
        }
        idle(&mut run, 1.0);
        assert_eq!((run.outcome(), run.is_over()), (Some(Outcome::Diverged), true), "{model} {support}");
        assert_eq!(run.seconds() > 0.1, support == "bearer");
        // Letting go changes the bearer's balance but none of his joints.
        let seen = |mut snapshot: Snapshot| (snapshot.bearer.take().map(|bearer| bearer.skeleton), snapshot);
        assert!(seen(run.snapshot()) == seen(last_good), "{model} {support}");
        assert_valid(&run);
    }
}

#[test]
fn lanterns_on_very_short_cords_land_without_stopping_the_solver() {
    for (model, cord) in [("rigid", 0.05), ("modal", 0.03)] {
        let mut run = start(&format!("model={model} start.pitch=24 rig.lantern.hang_length={cord}"));
        idle(&mut run, 5.0);
        assert_eq!(run.outcome(), Some(Outcome::Fell), "{model}");
    }
}

#[test]
fn a_cord_too_short_to_swing_leaves_a_state_that_can_be_saved() {
    let mut run = start("model=modal rig.lantern.hang_length=1e-310");
    idle(&mut run, 0.1);
    assert_eq!(run.outcome(), Some(Outcome::Diverged));
    run.restore(run.save()).unwrap();
}

#[test]
fn a_tick_allocates_nothing() {
    for model in MODELS {
        let mut run =
            start(&format!("model={model} control=auto air.wind_speed=6 support.technique=nagashi"));
        run.tick(Input::new(DVec2::ZERO, Some(Command::AddExtension)));
        let counted = allocation_counter::measure(|| idle(&mut run, 15.0));
        assert_eq!(
            (run.outcome(), run.state().extensions, counted.count_total),
            (Some(Outcome::Fell), 1, 0),
            "{model}"
        );
    }
}

#[test]
fn showing_a_run_between_its_ticks_allocates_nothing() {
    let mut run = kanto::pacing::PacedRun::new(start("control=auto air.wind_speed=2"));
    let mut shown = run.snapshot(0.0);
    let mut frame = || {
        run.tick(Input::default(), true);
        run.show(0.3, &mut shown);
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..2000).for_each(|_| frame())).count_total, 0);
    assert_eq!(shown, run.snapshot(0.3));
}

#[test]
fn a_restart_repeats_the_run_and_another_seed_does_not() {
    let after_a_while = |run: &mut Run| {
        idle(run, 3.0);
        run.summary()
    };
    let mut run = start("control=auto air.wind_speed=3");
    let first = after_a_while(&mut run);
    run = Run::on(run.rig().clone());
    assert_eq!(after_a_while(&mut run), first);
    assert_ne!(after_a_while(&mut Run::on(run.rig().with_seed(2))).max_distance, first.max_distance);
}
