//! Each lesson can be passed by what it teaches and not by doing nothing, and a fall is given its cause.

use glam::DVec2;
use kanto::game::fall::{Cause, Fall, FallHistory};
use kanto::game::lesson::{Aid, Goal, Lesson, Progress, Side};
use kanto::run::Run;
use kanto::sim::{Command, Control, EndCause, Input, Technique};
use rayon::prelude::*;

use crate::novice::{Novice, TICKS_PER_LOOK};
use crate::runs::*;

/// The real seconds taken to pass the lesson, if under two minutes. With no novice the stick stays centred, but
/// each button is still pressed when prompted.
fn take(lesson: Lesson, mut novice: Option<Novice>) -> Option<f64> {
    let (mut run, mut progress) = (Run::new(&lesson.scenario()).unwrap(), Progress::new(lesson));
    let (mut real, mut pressed, mut stick) = (0.0, None, DVec2::ZERO);
    while let Some(step) = progress.step() {
        if run.outcome().is_some() || real > 120.0 {
            return None;
        }
        let bearer = run.state().bearer.as_ref().unwrap();
        if let Some(novice) = novice.as_mut().filter(|_| run.state().tick.is_multiple_of(TICKS_PER_LOOK)) {
            let mut shown = run.snapshot();
            shown.bearer.as_mut().unwrap().cue = step.cue(bearer.cue);
            stick = novice.read(&shown, run.scenario(), Some(step.goal));
        }
        let asked = step.goal.command(bearer.technique(), run.state().extensions, run.hand_overs_asked());
        let command: Option<Command> =
            asked.filter(|_| pressed.replace(progress.done) != Some(progress.done));
        run.tick(Input::new(stick, command));
        run.observation().inspect(|observation| progress.observe(observation));
        real += run.rig().dt() / step.speed;
    }
    Some(real)
}

#[test]
fn a_novice_passes_each_lesson_in_a_minute_or_so_with_only_the_aids_that_it_gives() {
    let taken: Vec<_> =
        Lesson::ALL.par_iter().map(|&lesson| (lesson, take(lesson, Some(Novice::new(1))))).collect();
    println!("{taken:.0?}");
    assert!(taken.iter().all(|(_, seconds)| seconds.is_some_and(|seconds| (20.0..80.0).contains(&seconds))));
}

#[test]
#[ignore = "slow tier: each lesson ten times"]
fn nearly_every_novice_passes_each_lesson_at_the_first_try() {
    for lesson in Lesson::ALL {
        let taken: Vec<_> =
            (1..=10).into_par_iter().filter_map(|seed| take(lesson, Some(Novice::new(seed)))).collect();
        println!("{lesson:?}: {taken:.0?}");
        assert!(taken.len() >= 9);
    }
}

#[test]
fn within_a_lesson_the_aids_only_fade_and_each_one_after_the_fourth_ends_with_none() {
    for (index, lesson) in Lesson::ALL.into_iter().enumerate() {
        let aids = Vec::from_iter(lesson.steps().iter().map(|step| step.aid));
        assert!(
            aids.is_sorted() && (index < 4 || aids.last() == Some(&Aid::Nothing)),
            "{lesson:?}: {aids:?}"
        );
        assert_eq!(lesson.scenario().control == Control::Guided, index < 3, "{lesson:?}");
    }
}

#[test]
fn no_lesson_is_passed_without_the_stick() {
    let passed: Vec<_> = Lesson::ALL.par_iter().filter(|&&lesson| take(lesson, None).is_some()).collect();
    assert!(passed.is_empty(), "{passed:?}");
}

#[test]
fn the_lessons_go_from_a_small_pole_in_slow_motion_to_the_largest_at_real_speed() {
    let lengths = Lesson::ALL.map(|lesson| lesson.scenario().rig.main_length());
    assert!(lengths.is_sorted() && (lengths[0], lengths[lengths.len() - 1]) == (5.0, 12.0), "{lengths:?}");
    assert!(Lesson::Lean.steps()[0].speed <= 0.5 && Lesson::Unassisted.steps().last().unwrap().speed == 1.0);
    assert!(Lesson::ALL.iter().all(|lesson| lesson.steps().is_sorted_by(|a, b| a.speed <= b.speed)));
}

#[test]
fn the_gust_comes_when_its_lesson_says_so() {
    let [calm, gusty, ..] = Lesson::Gust.steps() else { panic!("too few steps") };
    assert_eq!(gusty.goal, Goal::Weather);
    let wind = kanto::sim::Rig::new(&Lesson::Gust.scenario()).unwrap().wind;
    let strongest = |from: f64, seconds: f64| {
        (0..(10.0 * seconds) as u32)
            .map(|k| wind.at(from + f64::from(k) / 10.0, DVec2::ZERO).length())
            .fold(0.0, f64::max)
    };
    let (before, during) = (strongest(0.0, calm.seconds), strongest(calm.seconds, gusty.seconds));
    assert!(during > 2.0 && during > 1.6 * before, "{before} then {during}");
}

type Hand = fn(&Run) -> DVec2;

fn explain(overrides: &str, hand: Hand) -> Option<Fall> {
    explain_inputs(overrides, |run| Input::new(hand(run), None))
}

fn explain_inputs(overrides: &str, input: impl Fn(&Run) -> Input) -> Option<Fall> {
    let (mut run, mut trail) =
        (start(&format!("model=modal contacts=false {overrides}")), FallHistory::default());
    while run.outcome().is_none() && run.seconds() < 200.0 {
        run.tick(input(&run));
        run.observation().inspect(|observation| trail.observe(observation));
    }
    trail.explain(run.end_cause()?, run.scenario())
}

#[test]
fn a_fall_is_put_down_to_its_cause() {
    let (off, right): (Hand, Hand) = (|_| DVec2::ZERO, |_| DVec2::X);
    let violent: Hand = |run| (run.snapshot().lean * 300.0).clamp_length_max(1.0);
    let cases: [(&str, Hand, Cause, Option<Side>); 9] = [
        ("control=balance air.wind_speed=0 start.roll=-1", off, Cause::Late, Some(Side::Left)),
        ("control=balance air.wind_speed=0 start.roll=-1", right, Cause::WrongWay, Some(Side::Left)),
        ("control=balance air.wind_speed=0 start.roll=1 support.skill=0", violent, Cause::Swung, None),
        ("air.wind_speed=2.5 air.gustiness=0 air.wind_toward=180", off, Cause::Carried, Some(Side::Back)),
        ("air.wind_speed=4.5 air.gustiness=0", |_| DVec2::Y, Cause::Pushed, Some(Side::Forward)),
        ("air.wind_speed=3 air.wind_rise=4 air.gustiness=0", |_| DVec2::NEG_Y, Cause::Overpowered, None),
        ("air.wind_speed=0", right, Cause::Edge, Some(Side::Right)),
        ("air.wind_speed=0 start.pitch=20", off, Cause::Outran, Some(Side::Forward)),
        ("load.tip_force=[0,-5000,0] load.ramp=1", off, Cause::Broke, None),
    ];
    let wrong = cases.par_iter().filter_map(|&(overrides, hand, cause, side)| {
        let fall = explain(overrides, hand);
        let is_right =
            fall.is_some_and(|fall| fall.cause == cause && side.is_none_or(|side| side == fall.side));
        (!is_right).then(|| format!("{overrides}: {fall:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn in_a_gusty_wind_a_gust_fells_the_pole_downwind_and_a_lull_upwind() {
    let gusty = |seed| format!("control=auto air.wind_speed=2.5 air.gustiness=0.6 seed={seed}");
    let falls: Vec<Fall> =
        (1..=16).into_par_iter().filter_map(|seed| explain(&gusty(seed), |_| DVec2::ZERO)).collect();
    // The wind blows forward.
    let count = |cause, side| falls.iter().filter(|fall| (fall.cause, fall.side) == (cause, side)).count();
    assert!(count(Cause::Gust, Side::Forward) > 0 && count(Cause::Lull, Side::Back) > 0, "{falls:?}");
    assert_eq!(count(Cause::Gust, Side::Back) + count(Cause::Lull, Side::Forward), 0, "{falls:?}");
}

#[test]
fn a_slip_a_fumble_exhaustion_the_wire_and_a_broken_joint_are_each_named() {
    type Inputs = fn(&Run) -> Input;
    let off: Inputs = |_| Input::default();
    let right: Inputs = |_| Input::new(DVec2::X, None);
    let changing: Inputs = |run| {
        let command = (run.state().tick == 0).then_some(Command::Technique(Technique::Hip));
        Input::new(DVec2::X, command)
    };
    let flagging: Inputs = |run| {
        let bearer = run.state().bearer.as_ref().unwrap();
        Input::new(bearer.cue.filter(|_| bearer.stamina() > 0.24).unwrap_or(DVec2::X), None)
    };
    let cases = [
        (
            "control=balance support.technique=forehead air.wind_speed=0 start.roll=1",
            off,
            EndCause::Slipped,
            Cause::Late,
        ),
        ("control=balance air.wind_speed=0 start.roll=-2", changing, EndCause::Fumbled, Cause::Fumbled),
        (
            "control=auto support.fatigue=true support.skill=3 air.wind_speed=0",
            off,
            EndCause::Exhausted,
            Cause::Exhausted,
        ),
        ("control=balance support.fatigue=true air.wind_speed=0", flagging, EndCause::Leaned, Cause::Tired),
        ("air.wind_speed=0", right, EndCause::Caught, Cause::Edge),
        ("rig.extensions=3 load.tip_force=[0,-5000,0] load.ramp=1", off, EndCause::Broke, Cause::JointBroke),
    ];
    let wrong = cases.par_iter().filter_map(|&(overrides, inputs, end, cause)| {
        let fall = explain_inputs(overrides, inputs);
        (fall.map(|fall| (fall.end, fall.cause)) != Some((end, cause)))
            .then(|| format!("{overrides}: {fall:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
