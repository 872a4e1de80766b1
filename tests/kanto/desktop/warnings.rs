//! The pad and the ear are warned before the pole is lost, and the card then says how it was.

use kanto::i18n::Text;
use kanto::input::Motors;
use kanto::sim::EndCause;
use kanto::snapshot::Warnings;

use super::hud::says;
use super::player::{FRAME, Player};

/// Runs that end in each way with no hand on the stick.
pub const SLIPPING: [&str; 4] =
    ["control=auto", "support.technique=forehead", "air.wind_speed=0", "start.roll=6"];
pub const STUMBLING: [&str; 4] =
    ["control=auto", "support.technique=hand", "air.wind_speed=4", "air.wind_rise=4"];
pub const BREAKING: [&str; 5] =
    ["control=auto", "rig.extensions=3", "air.wind_speed=0", "load.tip_force=[0,-2000,0]", "load.ramp=20"];

/// The warnings and the motors in each frame until the pole is lost.
fn felt(player: &mut Player) -> Vec<(Warnings, Motors)> {
    let mut frames = Vec::new();
    while player.live().run().outcome().is_none() {
        assert!(player.time() < 200.0, "the pole did not fall");
        frames.push((player.live().shown().warnings(), player.app.motors()));
        player.update(FRAME);
    }
    frames
}

fn end(player: &Player) -> EndCause {
    player.live().run().end_cause().unwrap()
}

#[test]
fn steady_play_in_a_breeze_gives_no_warning_in_any_technique() {
    let mut player =
        Player::in_a_run(&["mode=contest", "model=modal", "control=balance", "support.assist=1"]);
    player.perform_watched(155.0, |player| {
        assert_eq!(player.live().shown().warnings(), Warnings::default(), "at {}", player.time());
    });
    assert!(player.live().run().is_finished());
}

#[test]
fn the_light_motor_buzzes_before_a_slip_and_the_card_names_it() {
    let player = &mut Player::in_a_run(&SLIPPING);
    let frames = felt(player);
    let warned = Vec::from_iter(frames.iter().filter(|(warnings, _)| warnings.slip > 0.0));
    assert!(warned.len() as f64 * FRAME > 0.2 && warned.iter().all(|(_, motors)| motors.weak >= 0.3));
    player.wait_for_the_card();
    assert!(end(player) == EndCause::Slipped && says(player, Text::EndSlipped));
}

#[test]
fn the_heavy_motor_thumps_while_his_footing_is_lost() {
    let frames = felt(&mut Player::in_a_run(&STUMBLING));
    let strong =
        Vec::from_iter(frames.iter().filter(|(warnings, _)| warnings.footing > 0.5).map(|(_, it)| it.strong));
    // The load alone never passes a half.
    assert!(strong.iter().any(|&it| it > 0.6) && strong.iter().any(|&it| it <= 0.5), "{strong:?}");
}

#[test]
fn both_motors_rattle_before_a_joint_breaks_and_the_card_names_it() {
    let player = &mut Player::in_a_run(&BREAKING);
    let frames = felt(player);
    let rattles = |(warnings, motors): &(Warnings, Motors)| {
        warnings.breaking > 0.0 && motors.strong.min(motors.weak) >= 0.3 + 0.5 * warnings.breaking
    };
    assert!(frames.iter().any(rattles));
    player.wait_for_the_card();
    assert!(end(player) == EndCause::Broke && says(player, Text::FallJointBroke));
}

#[test]
fn a_tiring_bearer_is_felt_long_before_he_is_exhausted_and_the_card_says_how_to_rest() {
    let player =
        &mut Player::in_a_run(&["control=auto", "model=modal", "air.wind_speed=0", "support.fatigue=true"]);
    let trembling = felt(player).iter().filter(|(_, motors)| motors.weak > 0.05).count();
    assert!(trembling as f64 * FRAME > 15.0, "{trembling}");
    player.wait_for_the_card();
    assert!(says(player, Text::EndExhausted) && says(player, Text::FallExhausted));
}
