//! Extensions: their mass, their bow, and adding them during a run.

use glam::{DVec2, DVec3};
use kanto::run::Run;
use kanto::sim::{Command, Input, Outcome, Rig, Technique};
use rayon::prelude::*;

use crate::runs::*;

const MASTER: &str = "control=auto support.skill=3 air.wind_speed=0";

fn press(run: &mut Run, command: Command) {
    run.tick(Input::new(DVec2::ZERO, Some(command)));
}

#[test]
fn an_extension_adds_a_copy_of_the_butt_and_a_ferrule() {
    let [bare, extended] = [0, 4].map(|count| start(&format!("rig.extensions={count}")).summary());
    let bamboo = 800.0 * std::f64::consts::PI * 0.065 * 0.010 * 1.2;
    let ferrule = (extended.mass - bare.mass) / 4.0 - bamboo;
    assert_near(extended.length, 16.8, 1e-12, "length");
    assert!((0.03..0.15).contains(&ferrule), "{ferrule} kg");
}

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
#[ignore = "slow tier: a sweep of set-ups"]
fn a_master_holds_every_number_of_extensions_and_each_deepens_the_bow() {
    for model in FLEXIBLE_MODELS {
        let mean_bow = |count: usize| {
            let mut run = start(&format!("{MASTER} model={model} rig.extensions={count}"));
            let bow = watch(&mut run, 0.5, 120).iter().map(|snapshot| snapshot.bow).sum::<f64>() / 120.0;
            assert_eq!(run.outcome(), None, "{model} with {count}");
            bow
        };
        let bows: Vec<f64> = (0..8usize).into_par_iter().map(mean_bow).collect();
        println!("{model}: bows of {bows:.2?} m");
        assert!(bows.is_sorted_by(|shorter, longer| shorter < longer) && bows[5] > 0.5);
    }
}

#[test]
fn a_straight_pole_does_not_bow() {
    let mut run = start(&format!("{MASTER} rig.extensions=3 rig.crook=0"));
    assert!(watch(&mut run, 0.5, 40).iter().all(|snapshot| snapshot.bow < 0.08));
}

/// The main pole's nodes.
fn main_pole(run: &Run) -> Vec<DVec3> {
    run.snapshot().pole.iter().filter(|node| node.distance >= 0.0).map(|node| node.position).collect()
}

#[test]
fn an_extension_goes_on_with_no_jump_in_shape_or_speed() {
    // The limit on any node's second difference per tick, m. For the beam that is 6 m/s². `modal` jumps to the
    // nearest shape that the longer pole's modes can represent.
    for (model, allowed) in [("beam", 1e-4), ("modal", 0.01)] {
        let mut run = start(&format!("{MASTER} air.wind_speed=1 model={model} rig.extensions=2"));
        idle(&mut run, 5.0);
        press(&mut run, Command::AddExtension);
        let mut shapes = Vec::new();
        for _ in 0..ticks(10.0) {
            run.tick(Input::default());
            shapes.push(main_pole(&run));
            assert!(
                run.state().extensions == 2
                    || run.snapshot().bearer.unwrap().blend.weight(Technique::Nagashi) > 0.95
            );
        }
        let jolts = shapes
            .windows(3)
            .flat_map(|three| (0..17).map(|n| (three[0][n] - 2.0 * three[1][n] + three[2][n]).length()));
        let worst = jolts.fold(0.0, f64::max);
        assert!(worst < allowed, "{model}: {worst} m");
        let end = run.snapshot();
        assert_eq!((run.outcome(), end.extensions), (None, 3));
        assert!(end.pole[0].position.distance(end.support) < 1e-4);
    }
}

#[test]
fn a_master_can_add_all_seven_and_no_more() {
    for model in MODELS {
        let mut run = start(&format!("{MASTER} model={model}"));
        (0..9).for_each(|_| press(&mut run, Command::AddExtension));
        assert!(
            holds(&mut run, Input::default(), 45.0),
            "{model} dropped it with {}",
            run.state().extensions
        );
        assert_near(run.summary().length, 12.0 + 7.0 * 1.2, 1e-12, model);
    }
}

#[test]
fn a_technique_asked_for_during_a_feed_waits_for_it() {
    let mut run = start(&format!("{MASTER} support.technique=nagashi"));
    press(&mut run, Command::AddExtension);
    idle(&mut run, 1.0);
    press(&mut run, Command::Technique(Technique::Hip));
    let techniques: Vec<_> =
        watch(&mut run, 2.0, 2).into_iter().map(|snapshot| snapshot.bearer.unwrap().technique).collect();
    assert_eq!((techniques, run.state().extensions), (vec![Technique::Nagashi, Technique::Hip], 1));
}

/// How many of twenty one-minute runs end in each way: held, fell and broke.
fn endings(overrides: &str) -> [usize; 3] {
    let rig = Rig::new(&scenario(&format!("control=auto contacts=false {overrides}"))).unwrap();
    let outcome = |seed| {
        let mut run = Run::on(rig.with_seed(seed));
        holds(&mut run, Input::default(), 60.0);
        run.outcome()
    };
    let outcomes: Vec<_> = (1..=20).into_par_iter().map(outcome).collect();
    [None, Some(Outcome::Fell), Some(Outcome::Broke)]
        .map(|way| outcomes.iter().filter(|&&found| found == way).count())
}

/// With `--nocapture` this prints the figures in `docs/physics.md`.
#[test]
#[ignore = "slow tier: a sweep of seeds"]
fn a_gust_can_break_a_joint_of_seven_extensions_but_never_of_two() {
    let [held, fell, broke] = endings("rig.extensions=7 air.wind_speed=2.5");
    println!("with 7 extensions in 2.5 m/s: {held} held, {fell} fell and {broke} broke");
    assert!(held >= 8 && broke >= 2);
    for wind in [3.0, 8.0] {
        assert_eq!(endings(&format!("rig.extensions=2 air.wind_speed={wind} air.gustiness=0.4"))[2], 0);
    }
}

#[test]
fn the_bearer_turns_the_bow_back_over_himself_unless_the_wind_is_behind_him() {
    for (air, way) in
        [("wind_speed=1.5", 1.0), ("wind_speed=1.6", -1.0), ("wind_speed=3 air.wind_toward=180", 1.0)]
    {
        let snapshot = start(&format!("rig.extensions=5 air.{air}")).snapshot();
        assert!((tip(&snapshot).z - snapshot.support.z) * way > 0.5, "{air}: {}", tip(&snapshot));
    }
}
