//! Playability: the stick matters, doing nothing loses, and human reactions are enough to win.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use kanto::run::Run;
use kanto::sim::math::flip_forward;
use kanto::sim::math::random::{Random, Stream};
use kanto::sim::{Command, Input, Outcome, Technique};

use crate::runs::*;

/// The HUD's readings, rounded to what a player can read. All are in stick axes.
#[derive(Clone, Copy, Default)]
struct Screen {
    place: DVec2,
    drift: DVec2,
    cue: DVec2,
}

impl Screen {
    fn of(run: &Run) -> Self {
        let snapshot = run.snapshot();
        let bearer = snapshot.bearer.unwrap();
        let coarse = |reading: DVec2, step: f64| (reading / step).round() * step;
        Self {
            place: coarse(flip_forward(snapshot.support.xz()), 0.1),
            drift: coarse(flip_forward(bearer.drift), 0.1),
            cue: coarse(bearer.cue.unwrap_or_default(), 0.05),
        }
    }
}

/// Plays a minute at 30 frames a second, with a 0.23 s delay and a noisy stick. Returns whether the pole was
/// held.
fn plays_a_minute(run: &mut Run, strategy: fn(Screen) -> DVec2) -> bool {
    let mut seen = VecDeque::from([Screen::default(); 7]);
    let mut thumb = Random::new(run.scenario().seed + 1000, Stream::Senses);
    (0..60 * 30).all(|_| {
        seen.push_back(Screen::of(run));
        let stick =
            strategy(seen.pop_front().unwrap()) * (1.0 + 0.1 * thumb.noise()) + thumb.vector().xy() * 0.02;
        holds(run, Input::new(stick, None), 1.0 / 30.0)
    })
}

#[test]
fn a_player_who_steers_for_the_centre_stays_in_the_circle_under_guided() {
    for model in FLEXIBLE_MODELS {
        let stays = out_of_twenty(&format!("model={model} control=guided air.wind_speed=1"), |run| {
            plays_a_minute(run, |screen| -0.12 * screen.place - 0.5 * screen.drift)
                && run.summary().max_distance < 3.0
        });
        println!("{model}: {stays} of 20 stay in the circle");
        assert!(stays >= 18);
    }
}

#[test]
fn a_player_who_chases_the_cue_holds_balance() {
    for model in FLEXIBLE_MODELS {
        let overrides = format!("model={model} control=balance air.wind_speed=1");
        let held = out_of_twenty(&overrides, |run| plays_a_minute(run, |screen| screen.cue));
        println!("{model}: {held} of 20 hold balance");
        assert!(held > 10);
    }
}

#[test]
fn hands_off_the_pole_falls() {
    for model in FLEXIBLE_MODELS {
        for (control, wind, seconds) in [("guided", 2, 60.0), ("balance", 1, 20.0)] {
            let falls = |run: &mut Run| {
                !holds(run, Input::default(), seconds) && run.outcome() == Some(Outcome::Fell)
            };
            assert_eq!(
                out_of_twenty(&format!("model={model} control={control} air.wind_speed={wind}"), falls),
                20,
                "{control}"
            );
        }
    }
}

#[test]
fn full_stick_walks_the_bearer_that_way_and_does_not_drop_the_pole() {
    let sticks = [DVec2::Y, DVec2::X, DVec2::NEG_Y, DVec2::NEG_ONE];
    let rigs =
        ["", "model=modal", "model=rigid", "rig.preset=yowaka", "rig.extensions=3", "support.technique=hip"];
    for (rig, skill) in rigs.into_iter().flat_map(|rig| (0..4).map(move |skill| (rig, skill))) {
        // Shuffling under the hip, a novice has too little speed to spare for a sudden turn.
        if (rig, skill) == ("support.technique=hip", 0) {
            continue;
        }
        let stick = sticks[(skill + rig.len()) % 4];
        let mut run = start(&format!("{rig} support.skill={skill} air.wind_speed=0"));
        assert!(holds(&mut run, Input::new(stick, None), 10.0), "{rig} at skill {skill}");
        let walked = flip_forward(run.snapshot().support.xz());
        let least = if rig.ends_with("hip") { 0.8 } else { 4.0 };
        assert!(
            walked.length() > least && walked.angle_to(stick).abs() < 0.4,
            "{rig} at skill {skill}: {walked}"
        );
        assert!(holds(&mut run, Input::new(-stick, None), 10.0), "{rig} at skill {skill}, turning back");
    }
}

#[test]
fn a_light_stick_gives_its_share_of_six_degrees() {
    let mut run = start("support.skill=3 air.density=0");
    assert!(holds(&mut run, Input::new(DVec2::new(0.0, 0.1), None), 2.5));
    let lean = run.snapshot().lean;
    assert!((0.3..0.7).contains(&lean.y.to_degrees()) && lean.x.to_degrees().abs() < 0.15, "{lean}");
}

/// Seconds from giving `input` until the support diverges from that of a twin run with no input.
fn delay(overrides: &str, input: Input) -> f64 {
    let mut run = start(overrides);
    idle(&mut run, 0.5);
    let mut twin = run.clone();
    while run.snapshot().support == twin.snapshot().support && run.seconds() < 2.0 {
        run.tick(input);
        twin.tick(Input::default());
    }
    // The runs diverged in the tick just taken.
    run.seconds() - run.rig().dt() - 0.5
}

#[test]
fn each_skill_delays_the_stick_by_its_reaction_time() {
    for (skill, expected) in [0.280, 0.200, 0.130, 0.080].into_iter().enumerate() {
        for control in ["guided", "balance"] {
            let found =
                delay(&format!("control={control} support.skill={skill}"), Input::new(DVec2::X, None));
            assert!((found - expected).abs() <= 0.5 / 240.0, "{control} at skill {skill}: {found}");
        }
        let button = Input::new(DVec2::ZERO, Some(Command::Technique(Technique::Hip)));
        // The blend takes two more ticks to reach the height.
        assert!((delay(&format!("support.skill={skill}"), button) - expected).abs() <= 2.5 / 240.0);
    }
}

#[test]
fn auto_ignores_the_stick() {
    assert!(delay("control=auto", Input::new(DVec2::ONE, None)) > 1.4);
}

#[test]
fn changing_technique_moves_the_support_to_its_height_with_no_kick() {
    let mut run = start("control=auto air.wind_speed=0");
    let weight = 9.81 * run.summary().mass;
    let heights = [
        (Technique::Hip, 0.95),
        (Technique::Forehead, 1.7),
        (Technique::Nagashi, 1.1),
        (Technique::Shoulder, 1.45),
    ];
    idle(&mut run, 1.0);
    for (technique, height) in heights {
        run.tick(Input::new(DVec2::ZERO, Some(Command::Technique(technique))));
        let forces: Vec<f64> =
            watch(&mut run, 1.0 / 240.0, 1680).iter().map(|snapshot| snapshot.support_force.y).collect();
        assert!(forces.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03 * weight));
        assert!(forces.iter().all(|force| (force / weight - 1.0).abs() < 0.3));
        assert_near(run.snapshot().support.y, height, 1e-3, technique.key());
    }
    assert_eq!(run.outcome(), None);
}
