//! The levels of `support.assist`. At every level the player still has to keep the pole up.

use kanto::sim::Input;
use rayon::prelude::*;

use crate::player::Player;
use crate::runs::*;

const BREEZE: &str = "control=balance air.wind_speed=1 contacts=false";
const RUNGS: [f64; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];

fn minutes_played(overrides: &str) -> usize {
    out_of_twenty(&format!("{BREEZE} {overrides}"), |run| {
        let mut player = Player::new(run.scenario().seed);
        (0..ticks(60.0)).all(|_| {
            run.tick(player.input(run));
            run.outcome().is_none()
        })
    })
}

#[test]
fn hands_off_the_pole_falls_at_every_assist_and_later_with_more() {
    let times = RUNGS.map(|assist| {
        let time = |technique: &str| {
            let mut run = start(&format!("{BREEZE} support.assist={assist} support.technique={technique}"));
            assert!(!holds(&mut run, Input::default(), 30.0), "{technique} at {assist}");
            run.seconds()
        };
        TECHNIQUES.into_par_iter().map(time).sum::<f64>() / 5.0
    });
    println!("hands off, it falls after {times:.1?} s");
    assert!(times.is_sorted_by(|more, less| more > less), "{times:?}");
}

#[test]
fn assist_changes_nothing_under_any_other_control() {
    for control in ["guided", "auto"] {
        let [with, without] = [1, 0].map(|assist| {
            let mut run = start(&format!("model=modal control={control} support.assist={assist}"));
            idle(&mut run, 2.0);
            run.state().hash()
        });
        assert_eq!(with, without, "{control}");
    }
}

/// With `--nocapture` this prints the table in `docs/physics.md`.
#[test]
#[ignore = "slow tier: a hundred runs of model players"]
fn model_players_hold_a_minute_at_full_assist_and_fewer_do_at_each_step_down() {
    let held = RUNGS.map(|assist| minutes_played(&format!("support.assist={assist}")));
    println!("at an assist of {RUNGS:?}, {held:?} of 20 players hold a minute");
    assert!(held[0] >= 18 && held.is_sorted_by(|more, less| more > less), "{held:?}");
}

#[test]
#[ignore = "slow tier: forty runs of model players"]
fn the_same_players_do_worse_on_the_hip_than_on_the_shoulder() {
    let [shoulder, hip] = ["shoulder", "hip"]
        .map(|technique| minutes_played(&format!("support.assist=1 support.technique={technique}")));
    println!("{shoulder} hold a minute on the shoulder, and {hip} on the hip");
    assert!(shoulder >= hip + 5, "{shoulder} and {hip}");
}
