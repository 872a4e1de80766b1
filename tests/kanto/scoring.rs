//! The contest's judge and festival night's score, and what a replay keeps of them.

use glam::DVec2;
use kanto::game::Judge;
use kanto::game::contest::{self, Fault, TechniqueScore};
use kanto::game::difficulty::Difficulty;
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::run::Run;
use kanto::sim::{Command, Input, Technique};
use rayon::prelude::*;
use serde_json::Value;

use crate::novice::{Novice, TICKS_PER_LOOK};
use crate::runs::*;

/// The `score` of each of so many seeds, from the real binary.
fn scores(overrides: &str, seeds: usize) -> Vec<f64> {
    let runs = seeds.to_string();
    let sets = overrides.split_whitespace().flat_map(|assignment| ["--set", assignment]);
    let output = kanto(["sim", "--runs", &runs].into_iter().chain(sets));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let score = |line: &str| serde_json::from_str::<Value>(line).unwrap()["score"].as_f64().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(score).collect()
}

/// With `--nocapture` this prints the table in `docs/modes.md`.
fn assert_scores_rise_with_skill(setting: &str, seeds: usize) {
    let bearers =
        ["control=guided", "support.skill=0", "support.skill=1", "support.skill=2", "support.skill=3"];
    let means = bearers.map(|bearer| {
        let scores = scores(&format!("mode=contest {setting} {bearer}"), seeds);
        let mean = scores.iter().sum::<f64>() / seeds as f64;
        let [least, most] = [f64::min, f64::max].map(|pick| scores.iter().copied().reduce(pick).unwrap());
        println!("{setting} {bearer}: mean {mean:.2}, from {least} to {most}");
        assert!(scores.len() == seeds && 0.0 <= least && most <= 50.0);
        mean
    });
    assert!(means.is_sorted_by(|lower, higher| lower + 0.5 < *higher), "{means:?}");
}

#[test]
fn the_contest_score_rises_with_each_skill_and_is_lowest_hands_off() {
    assert_scores_rise_with_skill("model=modal", 2);
}

#[test]
#[ignore = "slow tier: 100 contests"]
fn the_contest_score_rises_with_each_skill_over_twenty_seeds() {
    assert_scores_rise_with_skill("", 20);
}

/// A contest on a small stiff pole, which is quick to simulate.
const QUICK: &str = "mode=contest model=rigid rig.preset=kowaka contacts=false support.skill=3";

fn sheet(run: &Run) -> [TechniqueScore; 5] {
    run.judge().and_then(Judge::cards).unwrap()
}

fn lost(card: &TechniqueScore, fault: Fault) -> f64 {
    card.deductions[fault as usize].points
}

/// A novice follows the cue and the programme to its end. `intervene` may override each input.
fn perform(overrides: &str, intervene: impl Fn(f64, Input) -> Input) -> Run {
    let (mut run, mut novice) = (start(overrides), Novice::new(1));
    while !run.is_over() {
        let command =
            run.observation().and_then(|observation| kanto::game::auto_command(run.rig(), &observation));
        let stick = novice.stick(run.state().bearer.as_ref().unwrap().cue);
        run.tick(intervene(run.seconds(), Input::new(stick, command)));
    }
    run
}

#[test]
fn auto_performs_the_five_techniques_in_order_on_two_extensions_and_stops() {
    let mut run = start(&format!("{QUICK} control=auto"));
    for technique in Technique::ALL {
        assert!(!run.is_over());
        idle(&mut run, 29.0);
        let snapshot = run.snapshot();
        assert_eq!((snapshot.bearer.unwrap().technique, snapshot.extensions), (technique, 2));
        idle(&mut run, 1.0);
    }
    assert!(run.is_over() && run.summary().outcome == "held");
    let score = run.score();
    idle(&mut run, 1.0);
    assert_eq!(run.score(), score, "nothing counts after the end");
}

#[test]
fn a_player_who_follows_the_cue_and_the_programme_scores_well() {
    let run = perform("mode=contest model=modal", |_, input| input);
    assert!(run.score().unwrap() > 40.0, "{:#?}", sheet(&run));
}

/// With `--nocapture` this prints a table in `docs/modes.md`.
#[test]
fn with_no_cue_each_difficulty_scores_less_and_only_guided_can_be_played_without_watching_the_pole() {
    let score = |difficulty: Difficulty, watches_the_pole: bool| {
        let (control, assist) = (difficulty.control().key(), difficulty.assist());
        let mut run = start(&format!("mode=contest model=modal control={control} support.assist={assist}"));
        let (mut novice, mut stick) = (Novice::new(1), DVec2::ZERO);
        while !run.is_decided() {
            if run.state().tick.is_multiple_of(TICKS_PER_LOOK) {
                let mut shown = run.snapshot();
                shown.bearer.as_mut().unwrap().cue = None;
                shown.lean *= f64::from(watches_the_pole);
                stick = novice.read(&shown, run.scenario(), None);
            }
            let command =
                run.observation().and_then(|observation| kanto::game::auto_command(run.rig(), &observation));
            run.tick(Input::new(stick, command));
        }
        run.score().unwrap()
    };
    let (watching, blind): (Vec<_>, Vec<_>) =
        Difficulty::LADDER.par_iter().map(|&rung| (score(rung, true), score(rung, false))).unzip();
    println!("watching the pole: {watching:.1?}; not watching it: {blind:.1?}");
    assert!(watching[1..].is_sorted_by(|easier, harder| easier > harder) && watching[1] > 40.0);
    assert!(blind[0] > 40.0 && blind[1..].iter().all(|&score| score < 5.0));
}

#[test]
fn each_fault_costs_points_in_its_own_turn_and_the_sheet_adds_up() {
    let run = perform(QUICK, |time, input| match (time, input.command) {
        (10.0..14.0, Some(Command::AddExtension)) => Input { command: None, ..input },
        (60.0, _) => Input { command: None, ..input },
        (73.0, _) => Input { command: Some(Command::Technique(Technique::Forehead)), ..input },
        (92.0..100.0, _) => Input::new(DVec2::X, None),
        _ => input,
    });
    let cards = sheet(&run);
    let guilty = |fault| cards.map(|card| lost(&card, fault) > 0.0);
    assert_eq!(cards.map(|card| lost(&card, Fault::Extensions)), [2.0; 5]);
    assert_eq!(guilty(Fault::Form), [false, false, true, false, false]);
    // From the end of the hand-over at 65 s until he is in the posture, a second or two after 73 s.
    assert!((8.0..11.0).contains(&cards[2].deductions[Fault::Form as usize].amount));
    assert_eq!(guilty(Fault::Circle), [false, false, false, true, false]);
    assert_eq!(guilty(Fault::Unfinished), [false; 5]);
    assert!(lost(&cards[3], Fault::Footwork) > lost(&cards[1], Fault::Footwork));
    let deducted: f64 = cards.iter().flat_map(|card| card.deductions).map(|taken| taken.points).sum();
    assert!((50.0 - deducted - run.score().unwrap()).abs() < 1e-9);
}

#[test]
fn a_fall_forfeits_the_rest_of_the_contest() {
    let setting = "mode=contest model=modal control=balance support.skill=3 air.wind_speed=0.3";
    let run = perform(setting, |time, input| if time < 40.0 { input } else { Input::new(DVec2::X, None) });
    let (cards, missed) = (sheet(&run), 2.0 * contest::TURN - run.held_seconds());
    assert!((lost(&cards[1], Fault::Unfinished) - missed / 3.0).abs() < 0.03, "{cards:?}");
    assert!(cards[0].points > 0.0 && cards[2..].iter().all(|card| card.points == 0.0));
}

#[test]
fn on_festival_night_a_longer_pole_earns_more_each_second() {
    let earned = |setting: &str| {
        let calm = "mode=festival team.raise=false model=rigid air.wind_speed=0 air.wind_rise=0";
        let mut run = start(&format!("{calm} {setting}"));
        idle(&mut run, 8.0);
        run.score().unwrap()
    };
    assert_eq!(earned("support.technique=hand"), 8.0);
    assert_eq!(earned("support.technique=hand rig.extensions=2"), 24.0);
    assert_eq!(earned("support.technique=hip rig.extensions=1"), 24.0);
    assert_eq!(earned("support.technique=nagashi"), 4.0);
}

#[test]
fn on_festival_night_auto_adds_five_extensions_without_tiring_and_hands_the_pole_back() {
    let mut run = start("mode=festival model=modal contacts=false control=auto support.skill=3");
    assert!(run.scenario().support.fatigue);
    while !run.is_over() {
        run.tick(Input::default());
        assert!(
            run.observation().is_none_or(|observation| observation.stamina > 0.4),
            "at {}",
            run.seconds()
        );
    }
    let summary = run.summary();
    assert!(run.is_finished() && summary.extensions == 5 && summary.seconds < 140.0, "{summary:?}");
    assert!(summary.score.unwrap() > 3.0 * summary.seconds, "{summary:?}");
}

#[test]
fn on_festival_night_a_fall_takes_half_of_what_was_earned() {
    let (mut run, mut earned) = (start(STORMY), 0.0);
    while run.outcome().is_none() {
        earned = run.score().unwrap();
        run.tick(Input::default());
    }
    assert!(earned > 4.0 && run.score() == Some((earned / 2.0).ceil()), "{earned}, then {:?}", run.score());
}

/// Records a run to its end, calling `intervene` before each tick.
fn recorded(mut run: Run, intervene: impl Fn(&mut Run)) -> (Run, Replay) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::create(file.path(), true, &run, &Gaze::default()).unwrap();
    while !run.is_over() {
        intervene(&mut run);
        run.tick(Input::default());
        recorder.after_tick(&run, Input::default(), &Gaze::default()).unwrap();
    }
    recorder.finish(&run).unwrap();
    (run, Replay::from_bytes(std::fs::read(file.path()).unwrap()).unwrap())
}

#[test]
fn verify_computes_the_score_that_sim_gave() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("contest.mcap");
    let file = file.to_str().unwrap();
    let json = |output: std::process::Output| serde_json::from_slice::<Value>(&output.stdout).unwrap();
    let sets = QUICK.split_whitespace().flat_map(|assignment| ["--set", assignment]);
    let simulated = json(kanto(["sim", "--json", "--record", file].into_iter().chain(sets)));
    let verified = json(kanto(["verify", file, "--json"]));
    assert_eq!((&simulated["seconds"], &verified["matches"]), (&150.0.into(), &true.into()));
    assert!(simulated["score"].as_f64().unwrap() > 25.0 && simulated["score"] == verified["score"]);
}

/// A festival night that the wind soon ends.
const STORMY: &str = "mode=festival team.raise=false model=rigid rig.preset=yowaka control=auto air.wind_speed=3 air.wind_rise=10";

#[test]
fn slow_motion_or_taking_over_makes_practice_of_a_run_and_its_replay() {
    let (fair, replay) = recorded(start(STORMY), |_| {});
    assert!(fair.score().unwrap() > 0.0 && fair.held_seconds() > 7.0);
    assert_eq!((replay.score(), replay.verify().unwrap().score), (fair.score(), fair.score()));

    let slowed = recorded(start(STORMY), |run| {
        if run.state().tick == 500 {
            run.mark_as_practice();
        }
    });
    let taken_over = [0.0, 6.0].map(|time| recorded(replay.resume_at(time).unwrap(), |_| {}));
    for (run, replay) in taken_over.into_iter().chain([slowed]) {
        let verdict = replay.verify().unwrap();
        assert!(verdict.matches && replay.is_assisted());
        assert_eq!((run.summary().score, replay.score(), verdict.score), (None, None, None));
        assert_eq!(run.judge(), fair.judge(), "it is judged still, from its very start");
    }
}

#[test]
fn a_score_that_its_replay_did_not_earn_fails_to_verify() {
    // The same fall, too short for a second checkpoint, in a file that opens as `mode`.
    let verifies_as = |mode: &str| {
        let fall = "model=rigid control=guided air.wind_rise=0 street.poles=0 start.pitch=20";
        let (opening, mut run) =
            (start(&format!("mode={mode} {fall}")), start(&format!("mode=festival {fall}")));
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), true, &opening, &Gaze::default()).unwrap();
        while !run.is_decided() {
            run.tick(Input::default());
            recorder.after_tick(&run, Input::default(), &Gaze::default()).unwrap();
        }
        recorder.finish(&run).unwrap();
        let replay = Replay::open(file.path()).unwrap();
        assert!(replay.score().is_some() && run.seconds() < 5.0);
        replay.verify().unwrap().matches
    };
    assert_eq!((verifies_as("festival"), verifies_as("practice")), (true, false));
}

#[test]
fn slow_motion_after_the_fall_leaves_the_score() {
    let (run, replay) = recorded(start(STORMY), |run| {
        if run.outcome().is_some() {
            run.mark_as_practice();
        }
    });
    assert!(run.score().is_some() && replay.verify().unwrap().score == run.score());
}
