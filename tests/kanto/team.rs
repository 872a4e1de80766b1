//! The team: raising the pole, fitting extensions, hand-overs, the relay, the free routine, scripts and the rival.

use glam::{DVec2, DVec3};
use kanto::game::routine;
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::run::Run;
use kanto::sim::scenario::{ScriptAction, ScriptEntry};
use kanto::sim::team::{Duty, RAISED_AT};
use kanto::sim::{Command, EndCause, Event, Input, Prop, Scenario, TICK_RATE, Technique};
use kanto::snapshot::Snapshot;
use rayon::prelude::*;
use serde_json::Value;

use crate::runs::*;

const FIVE: &str = "team.size=5 team.raise=false control=auto";

fn give(run: &mut Run, command: Command) {
    run.tick(Input::new(DVec2::ZERO, Some(command)));
}

/// Asks for a hand-over. Returns a snapshot of each tick until it ends, and whether it was clean.
fn hand_over(run: &mut Run, mut stick: impl FnMut(&Snapshot) -> DVec2) -> (Vec<Snapshot>, Option<bool>) {
    give(run, Command::HandOver);
    let mut seen = vec![run.snapshot()];
    while run.outcome().is_none() && seen.len() < ticks(20.0) as usize {
        let events = run.tick(Input::new(stick(&seen[seen.len() - 1]), None)).to_vec();
        seen.push(run.snapshot());
        if let Some(Event::HandedOver { is_clean, .. }) =
            events.iter().find(|it| matches!(it, Event::HandedOver { .. }))
        {
            return (seen, Some(*is_clean));
        }
    }
    (seen, None)
}

/// The results of `kanto sim`, one for each seed.
fn results(overrides: &str, seeds: usize, more: &[&str]) -> Vec<Value> {
    let (runs, sets) = (seeds.to_string(), overrides.split_whitespace().flat_map(|it| ["--set", it]));
    let output = kanto(["sim", "--runs", &runs].into_iter().chain(sets).chain(more.iter().copied()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_hand_over_keeps_the_pole_continuous_and_the_two_holds_add_up_to_the_load() {
    for (model, size) in [("rigid", "kowaka"), ("modal", "yowaka"), ("beam", "owaka")] {
        let mut run =
            start(&format!("{FIVE} model={model} rig.preset={size} rig.extensions=2 contacts=false"));
        idle(&mut run, 2.0);
        let (seen, is_clean) = hand_over(&mut run, |_| DVec2::ZERO);
        assert_eq!(is_clean, Some(true), "{model}");
        let (mass, rate) = (run.summary().mass, f64::from(TICK_RATE));
        let weight = mass * run.scenario().gravity;
        let (mut givers_shares, mut worst) = (Vec::new(), [0.0f64; 3]);
        for three in seen.windows(3) {
            let [before, now, after] = three else { unreachable!() };
            let second_difference =
                |point: fn(&Snapshot) -> DVec3| point(before) - 2.0 * point(now) + point(after);
            // A step of a millimetre in position, or of 2 cm/s in velocity, would show as more than this.
            for (worst, point) in worst
                .iter_mut()
                .zip([|it: &Snapshot| it.support, |it: &Snapshot| it.pole.last().unwrap().position])
            {
                *worst = worst.max(second_difference(point).length() * rate);
            }
            let Some(shared) = now.hand_over else { continue };
            // Newton's second law for the whole kantō, from its positions alone.
            let load = mass * second_difference(|it| it.centre_of_mass) * rate * rate + DVec3::Y * weight
                - now.wind_force;
            let holds = [shared.partners_force, now.support_force - shared.partners_force];
            worst[2] = worst[2].max((holds[0] + holds[1]).distance(load) / weight);
            givers_shares.push(holds[usize::from(shared.progress < 0.5)].y / load.y);
        }
        println!(
            "{model}: the butt's and the tip's velocities step by {:.4?} m/s; the forces miss by {:.4}",
            &worst[..2],
            worst[2]
        );
        assert!(worst[0] < 0.02 && worst[1] < 0.02 && worst[2] < 0.01, "{model}: {worst:?}");
        let middle = givers_shares[givers_shares.len() / 2];
        assert!(
            givers_shares[0] > 0.99
                && givers_shares[givers_shares.len() - 1] < 0.01
                && (middle - 0.5).abs() < 0.05
        );
        assert!(givers_shares.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02), "{model}");
        assert_eq!((run.summary().hand_overs, run.snapshot().bearer.unwrap().number), (1, 1));
    }
}

#[test]
fn a_still_pole_passes_cleanly_and_a_hurried_one_is_fumbled() {
    // He walks at a steady speed in one of six directions, and passes the pole as he goes.
    let outcomes = |speed: f64| -> Vec<_> {
        let attempt = |seed: u64| {
            let mut run =
                start(&format!("{FIVE} control=guided model=modal support.technique=nagashi seed={seed}"));
            let stick = |now: &Snapshot| {
                let drift = kanto::sim::math::flip_forward(now.bearer.as_ref().unwrap().drift);
                DVec2::from_angle(seed as f64) * speed - drift
            };
            while run.seconds() < 6.0 {
                run.tick(Input::new(stick(&run.snapshot()), None));
            }
            (hand_over(&mut run, stick).1, run.end_cause())
        };
        (1..=6).into_par_iter().map(attempt).collect()
    };
    assert_eq!([outcomes(0.0), outcomes(0.15)], [[(Some(true), None); 6]; 2]);
    let hurried = outcomes(1.0);
    assert!(hurried.iter().all(|outcome| outcome.0 != Some(true)), "{hurried:?}");
    assert!(hurried.contains(&(None, Some(EndCause::Missed))), "{hurried:?}");
}

#[test]
fn a_teammate_brings_each_extension_and_the_others_keep_close_but_clear() {
    let mut run = start(&format!("{FIVE} model=modal air.wind_speed=1.5"));
    (0..3).for_each(|_| give(&mut run, Command::AddExtension));
    let mut before = run.snapshot();
    for _ in 0..ticks(25.0) {
        run.tick(Input::default());
        let now = run.snapshot();
        if now.extensions > before.extensions {
            let is_at_the_butt = |mate: &&kanto::snapshot::Teammate| {
                mate.hand.distance(now.support) < 0.3 && mate.reach == 1.0
            };
            assert_eq!(now.team.iter().find(is_at_the_butt).map(|mate| mate.duty), Some(Duty::Fitting));
        }
        for (mate, earlier) in now.team.iter().zip(&before.team) {
            let distance = mate.stance.distance(now.bearer.as_ref().unwrap().stance);
            assert!(distance < 3.0 && mate.stance.distance(earlier.stance) < 2.5 / f64::from(TICK_RATE));
            assert!(distance > 1.2 || mate.number <= 2, "bearer {} is {distance} m away", mate.number);
        }
        before = now;
    }
    assert_eq!((before.extensions, before.team.iter().map(|mate| mate.pieces).sum::<usize>()), (3, 4));
    assert!(before.team.iter().all(|mate| mate.duty == Duty::Watching));
}

#[test]
fn the_team_raises_every_size_of_pole_whatever_the_wind() {
    let sizes = ["yowaka", "kowaka", "chuwaka", "owaka"];
    let cases = Vec::from_iter(sizes.iter().flat_map(|size| [0, 90, 180].map(|toward| (size, toward))));
    cases.par_iter().for_each(|(size, toward)| {
        let mut run =
            start(&format!("mode=team control=auto model=modal rig.preset={size} air.wind_toward={toward}"));
        let lean = |run: &Run| run.snapshot().lean.length().to_degrees();
        assert!(lean(&run) > 20.0 && run.snapshot().is_being_raised());
        assert!(holds(&mut run, Input::default(), RAISED_AT + 0.1), "{size} {toward}");
        assert!(lean(&run) < 2.5 && !run.snapshot().is_being_raised(), "{size} {toward}: {}°", lean(&run));
        assert!(holds(&mut run, Input::default(), 5.0) && run.summary().lit == run.summary().lanterns);
    });
}

#[test]
fn after_a_fall_he_turns_to_it_the_crowd_flinches_and_the_team_raises_it_and_lights_it_again() {
    [DVec2::Y, DVec2::NEG_Y, DVec2::new(0.6, -0.8)].par_iter().for_each(|&push| {
        let mut run = start("team.size=5 team.raise=false control=balance model=modal rig.preset=kowaka");
        assert!(!holds(&mut run, Input::new(push, None), 20.0));
        idle(&mut run, 1.0);
        assert!(
            run.snapshot().crowd.flinch == 1.0
                && run.snapshot().team.iter().all(|it| it.duty == Duty::Rescuing)
        );
        while !run.is_over() {
            run.tick(Input::default());
        }
        let fallen = run.snapshot();
        let along = (fallen.centre_of_mass - fallen.support).with_y(0.0).normalize();
        let facing = fallen.bearer.as_ref().unwrap().skeleton.world_from_pelvis * DVec3::NEG_Z;
        assert!(facing.dot(along) > 0.7, "he faces {facing}, and it lies along {along}");
        for mate in fallen.team.iter().filter(|mate| mate.duty == Duty::Rescuing) {
            let offset = DVec3::new(mate.stance.x, 0.0, mate.stance.y) - fallen.support.with_y(0.0);
            assert!(
                offset.cross(along).length() > 1.0 && offset.dot(along) > 0.5,
                "a teammate is at {offset}"
            );
        }
        assert!(run.summary().lit < run.summary().lanterns);
        idle(&mut run, 24.0);
        let lean = run.snapshot().lean.length().to_degrees();
        assert!(
            lean < 4.0 && run.summary().lit == run.summary().lanterns,
            "{push}: {lean}°, {:?}",
            run.summary()
        );
    });
}

fn assert_the_relay_rises_with_skill(overrides: &str, seeds: usize) {
    let means = [0, 1, 2, 3].map(|skill| {
        let results = results(&format!("mode=team support.skill={skill} {overrides}"), seeds, &[]);
        let finished = results.iter().filter(|it| it["outcome"] == "held" && it["hand_overs"] == 4).count();
        let mean = results.iter().map(|it| it["score"].as_f64().unwrap()).sum::<f64>() / seeds as f64;
        println!("skill {skill}: {finished} of {seeds} finish, with a mean of {mean:.1}");
        assert!(skill != 2 || 10 * finished >= 9 * seeds);
        mean
    });
    assert!(means.is_sorted_by(|lower, higher| lower + 0.5 < *higher), "{means:?}");
}

#[test]
fn the_relay_makes_four_hand_overs_and_scores_more_with_each_skill() {
    assert_the_relay_rises_with_skill("model=modal", 2);
}

#[test]
#[ignore = "slow tier: 80 relays"]
fn the_relay_finishes_and_rises_with_skill_over_twenty_seeds() {
    assert_the_relay_rises_with_skill("", 20);
}

#[test]
fn a_relay_by_one_bearer_loses_four_techniques() {
    let script = "script=[{at=4,extend=true},{at=12,extend=true},{at=30,technique='hand'},{at=60,technique='forehead'}]";
    let mut run = start(&format!("mode=team control=auto model=rigid {script}"));
    idle(&mut run, 89.0);
    let points = run.judge().unwrap().cards().unwrap().map(|card| card.points);
    assert!(points[0] > 6.0 && points[1..3] == [0.0; 2], "{points:?}");
}

#[test]
fn five_tiring_bearers_last_ten_minutes_and_one_does_not() {
    let [five, one] = [5, 1].map(|size| {
        let overrides = format!("team.size={size} support.fatigue=true air.wind_speed=0 model=modal");
        results(&overrides, 1, &["--seconds", "600"]).remove(0)
    });
    assert!(
        five["outcome"] == "held" && five["seconds"] == 600.0 && five["hand_overs"].as_u64() > Some(5),
        "{five}"
    );
    assert!(one["cause"] == "exhausted" && one["hand_overs"] == 0, "{one}");
}

#[test]
fn a_flower_hat_adds_its_mass_and_its_drag_at_the_tip() {
    for model in MODELS {
        let [bare, hatted] = [false, true].map(|hat| {
            let settled = |overrides: &str| {
                let mut run = start(&format!("model={model} rig.flower_hat={hat} {overrides}"));
                idle(&mut run, 12.0);
                run.snapshot()
            };
            let steady_wind =
                "support.kind=clamped gravity=0 air.gustiness=0 air.shear=0 rig.damping_ratio=0.5";
            [
                settled("control=auto air.wind_speed=0").support_force.y,
                settled(steady_wind).wind_force.length(),
            ]
        });
        let [weight, drag] = [0.6 * 9.81, 0.5 * 1.2 * 0.15];
        assert!((hatted[0] - bare[0] - weight).abs() < 0.05 * weight, "{model}: {bare:?} {hatted:?}");
        assert!((hatted[1] - bare[1] - drag).abs() < 0.15 * drag, "{model}: {bare:?} {hatted:?}");
    }
}

/// The score of a routine that is given as a script, by a master.
fn routine_score(extensions: usize, prop: Prop, wind: f64, seed: u64) -> f64 {
    let entry = |(at, command)| ScriptEntry { at, action: ScriptAction::Command(command) };
    let usual = scenario(&format!("mode=free control=auto model=modal air.wind_speed={wind} seed={seed}"));
    let mut run =
        Run::new(&Scenario { script: routine::plan(extensions, prop).map(entry).collect(), ..usual })
            .unwrap();
    while !run.is_decided() {
        run.tick(Input::default());
    }
    run.score().unwrap()
}

#[test]
fn in_still_air_the_free_routine_pays_for_each_risk() {
    let plans = [(0, Prop::None), (0, Prop::Fan), (0, Prop::Parasol), (2, Prop::Parasol), (5, Prop::Parasol)];
    let scores: Vec<_> =
        plans.par_iter().map(|&(extensions, prop)| routine_score(extensions, prop, 0.0, 1)).collect();
    assert!(scores.is_sorted_by(|safer, riskier| safer + 1.0 < *riskier), "{scores:?}");
    // Four perfect showings and four clean hand-overs.
    assert!((scores[0] - (17.0 + 8.0)).abs() < 1.5, "{scores:?}");
}

/// With `--nocapture` this prints a table in `docs/modes.md`.
#[test]
#[ignore = "slow tier: 128 routines"]
fn no_one_plan_for_the_free_routine_is_best_in_every_wind() {
    const PLANS: [usize; 4] = [0, 3, 5, 7];
    let best = [0.5, 1.5, 2.0, 2.5].map(|wind| {
        let mean = |extensions| {
            (1..=8).into_par_iter().map(|seed| routine_score(extensions, Prop::None, wind, seed)).sum::<f64>()
                / 8.0
        };
        let means = PLANS.map(mean);
        println!("{wind} m/s: {means:.1?}");
        PLANS[(0..PLANS.len()).max_by(|&a, &b| means[a].total_cmp(&means[b])).unwrap()]
    });
    assert!(best[0] == 7 && best[3] < 5 && best.is_sorted_by(|calm, windy| calm >= windy), "{best:?}");
}

#[test]
fn a_script_gives_its_commands_and_changes_the_wind_on_time() {
    let script = "script=[{at=9,technique='hip'},{at=1,hand_over=true},{at=8,prop='fan'},{at=14,wind_speed=2.0},{at=20,extend=true}]";
    let mut run = start(&format!("{FIVE} model=rigid air.gustiness=0 air.wind_speed=0.5 {script}"));
    let mut at = |seconds: f64| {
        let left = seconds - run.seconds();
        idle(&mut run, left);
        let Snapshot { bearer, wind, extensions, .. } = run.snapshot();
        let bearer = bearer.unwrap();
        (bearer.number, bearer.technique, bearer.prop, (wind.length() * 100.0).round() / 100.0, extensions)
    };
    assert!(matches!(at(1.0), (0, Technique::Hand, Prop::None, _, 0)));
    assert_eq!(at(9.0), (1, Technique::Hand, Prop::Fan, 0.5, 0));
    assert_eq!(at(9.3), (1, Technique::Hip, Prop::Fan, 0.5, 0));
    assert_eq!(at(15.0).3, 1.25);
    assert_eq!(at(28.0), (1, Technique::Nagashi, Prop::Fan, 2.0, 1));
}

#[test]
fn a_bad_script_entry_or_rival_gets_status_2_with_its_line() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    for (entry, line, cause) in [
        ("[[script]]\nat = 2\ntechnique = 'knee'", 7, "knee"),
        ("[[script]]\nat = -1\nextend = true", 6, "at"),
        ("[[script]]\nat = 2\nextend = true\nwind_speed = 3", 8, "its own [[script]]"),
        ("[[script]]\nat = 2", 6, "no action"),
        ("[[script]]\nextend = true", 5, "is missing"),
        ("[[script]]\nat = 2\nextnd = true", 7, "extend"),
        ("[[script]]\nat = 2\nextend = false", 7, "only be true"),
        ("[[script]]\nat = 2\nhand_over = true", 7, "team.size"),
        ("[rival]\ntown = 3", 6, "mode"),
        ("[rival]\ntown = 16", 6, "15"),
    ] {
        std::fs::write(file.path(), format!("[[script]]\nat = 1\nextend = true\n\n{entry}\n")).unwrap();
        let output = kanto(["sim", file.path().to_str().unwrap()]);
        let message = String::from_utf8_lossy(&output.stderr);
        let has_line = message.contains(&format!(":{line}:")) || message.contains(&format!("line {line}"));
        assert!(output.status.code() == Some(2) && has_line && message.contains(cause), "{entry}\n{message}");
    }
}

#[test]
fn the_crowd_applauds_a_clean_hand_over_a_deep_bow_and_a_rescue_and_nothing_else() {
    let loudest = |overrides: &str| {
        let mut run = start(&format!("{FIVE} model=modal support.skill=3 air.wind_speed=0.5 {overrides}"));
        let mut loudest = 0.0f64;
        while run.seconds() < 12.0 {
            idle(&mut run, 0.25);
            loudest = loudest.max(run.snapshot().crowd.applause);
        }
        (run.outcome(), loudest)
    };
    assert_eq!(loudest("rig.extensions=2"), (None, 0.0));
    for feat in ["script=[{at=1,hand_over=true}]", "rig.extensions=6", "start.pitch=5.8"] {
        assert_eq!(loudest(feat), (None, 1.0), "{feat}");
    }
}

const BOUT: &str = "mode=team control=auto rival.town=4";

#[test]
fn a_rival_performs_in_the_same_gusts_without_touching_the_players_run_and_the_better_team_wins() {
    let bout = |overrides: &&str| results(&format!("model=modal {overrides}"), 1, &[]).remove(0);
    let cases = [
        "mode=team",
        &format!("{BOUT} rival.skill=0"),
        &format!("{BOUT} rival.skill=3"),
        &format!("{BOUT} rival.skill=3 rival.delay=9"),
    ];
    let [alone, weak, strong, late] =
        <[Value; 4]>::try_from(cases.par_iter().map(bout).collect::<Vec<_>>()).unwrap();
    assert!([&weak, &strong, &late].iter().all(|bout| bout["state_hash"] == alone["state_hash"]));
    assert_eq!(
        [&alone["flags"], &weak["flags"], &strong["flags"], &late["flags"]],
        [&Value::Null, &7.into(), &0.into(), &7.into()]
    );

    let mut run = start(&format!("{BOUT} air.gustiness=0.4"));
    idle(&mut run, 20.0);
    let (ours, theirs) = (run.snapshot(), run.snapshot().rival.unwrap().snapshot);
    assert!(ours.wind == theirs.wind && ours.time == theirs.time && ours.support != theirs.support);
}

#[test]
fn a_pole_that_falls_loses_to_one_that_is_still_up_whatever_the_points() {
    let mut run = start(&format!("{BOUT} model=modal control=balance rival.delay=29 rival.skill=0"));
    assert!(!holds(&mut run, Input::new(DVec2::X, None), 30.0));
    let decided = run.decision().unwrap();
    idle(&mut run, 10.0);
    assert_eq!((decided.flags.red(), run.decision()), (0, Some(decided)));
}

#[test]
fn a_replay_holds_the_team_and_the_rival_verifies_and_is_under_3_mb_a_minute() {
    let (file, mut run) =
        (tempfile::NamedTempFile::new().unwrap(), start(&format!("{BOUT} air.wind_speed=1.8")));
    let (mut recorder, mut live) =
        (Recorder::create(file.path(), true, &run, &Gaze::default()).unwrap(), Vec::new());
    while run.seconds() < 60.0 {
        run.tick(Input::default());
        recorder.after_tick(&run, Input::default(), &Gaze::default()).unwrap();
        live.extend(run.state().tick.is_multiple_of(120).then(|| run.snapshot()));
    }
    recorder.finish(&run).unwrap();
    let size = file.as_file().metadata().unwrap().len().max(std::fs::metadata(file.path()).unwrap().len());
    println!("{size} bytes");
    let replay = Replay::open(file.path()).unwrap();
    assert!(size < 3_000_000 && replay.verify().unwrap().matches);
    assert!(live.iter().any(|snapshot| snapshot.hand_over.is_some()));
    for live in &live {
        let stored = replay.frame_at(live.time).unwrap().snapshot;
        for (live, stored) in [
            (live, &stored),
            (&live.rival.as_ref().unwrap().snapshot, &stored.rival.as_ref().unwrap().snapshot),
        ] {
            assert!(live.lanterns[45].hang_point.distance(stored.lanterns[45].hang_point) < 1e-3);
            assert!((live.score.unwrap() - stored.score.unwrap()).abs() < 0.01 && stored.team.len() == 4);
            for (live, stored) in live.team.iter().zip(&stored.team) {
                let [live, stored] = [live, stored].map(|mate| mate.skeleton(1.0));
                assert!(
                    live.arms[1]
                        .wrist
                        .distance(stored.arms[1].wrist)
                        .max(live.legs[0].toe.distance(stored.legs[0].toe))
                        < 0.01
                );
            }
        }
    }
    // Taking over in the middle of a hand-over leads to the same end, for both teams.
    let shared = live.iter().find(|snapshot| snapshot.hand_over.is_some()).unwrap().time;
    let mut resumed = replay.resume_at(shared).unwrap();
    idle(&mut resumed, 60.0 - shared);
    assert!(resumed.save() == run.save());
}
