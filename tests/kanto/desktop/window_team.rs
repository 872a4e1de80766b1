//! The relay and the tournament with the real binary, window and gilrs.

use std::cell::Cell;

use glam::DVec2;
use kanto::game::contest;
use kanto::sim::Technique;
use serde_json::Value;

use super::stage::{KANTO, Stage, VIRTUAL_PAD};
use super::window::number;

const SMALL: &str = "--size 480x270";

fn tap(stage: &mut Stage, pad: u64, button: &str) {
    stage.pad(&format!("{pad}: {button} 1\n{pad}: {button} 0"));
}

/// Plays the relay under `guided` from the status log, until its score sheet. Pad `n` plays bearer `n`, or with one
/// player the first pad plays them all. Returns the sheet's status.
fn play_the_relay(stage: &mut Stage, players: u64) -> Value {
    let (mut before, mut last_press, mut extensions) = ((0.0, DVec2::ZERO), 0.0, 0);
    let (mut passes, seen) = (0, Cell::new(0.0));
    loop {
        let status =
            stage.until("a later frame", |it| !it["menu"].is_null() || number(it, "time") > seen.get() + 0.1);
        let (time, bearer) = (number(&status, "time"), status["bearer"].as_u64().unwrap());
        if status["menu"] == "ScoreSheet" {
            return status;
        }
        seen.set(time);
        let pad = if players == 1 { 1 } else { bearer };
        if pad > players {
            continue;
        }
        let place = DVec2::new(number(&status, "support_x"), -number(&status, "support_z"));
        let stick = -0.14 * place - 0.45 * (place - before.1) / (time - before.0);
        let raw = stick.normalize_or_zero() * (0.12 + stick.length()).min(1.0);
        stage.pad(&format!("{pad}: left_x {:.3}\n{pad}: left_y {:.3}", raw.x, raw.y));
        before = (time, place);

        let called = contest::called(time).0;
        let button = match called {
            _ if time < last_press + 1.0 => continue,
            Technique::Nagashi if extensions < contest::EXTENSIONS => {
                extensions += 1;
                "right_bumper"
            }
            _ if passes < called as u64 && bearer <= called as u64 => {
                passes = called as u64;
                "right_trigger"
            }
            _ if status["technique"] == called.key() || bearer != called as u64 + 1 => continue,
            _ => ["left_bumper", "south", "north", "west", "east"][called as usize],
        };
        tap(stage, pad, button);
        last_press = time;
    }
}

fn open(stage: &mut Stage, downs: usize, page: &str) {
    (0..downs).for_each(|_| stage.tap("dpad_down"));
    stage.tap("south");
    stage.until_equal("menu", page);
}

#[test]
#[ignore = "slow tier: plays a relay in a real window"]
fn two_pads_share_a_relay() {
    let mut stage = Stage::start(SMALL, |screen, log| {
        let mut command = screen.command(VIRTUAL_PAD);
        command.args(["--pads", "2", "--log"]).arg(log.path()).args(["-", "--", KANTO]);
        command
    });
    open(&mut stage, 4, "TeamEvents");
    open(&mut stage, 3, "Together");
    let opened = number(&stage.until_equal("players", 1), "time");
    stage.until("a moment later", |status| number(status, "time") > opened + 0.5);
    tap(&mut stage, 2, "north");
    stage.until_equal("players", 2);
    stage.tap("south");
    stage.until_equal("mode", "team");
    // The second player has no say until the pole is his.
    tap(&mut stage, 2, "east");
    stage.pad("2: left_x 1");
    let early = stage.until("the first seconds", |status| number(status, "time") > 1.0);
    assert!(early["stick_right"] == 0.0 && early["technique"] == "nagashi");
    stage.pad("2: left_x 0");
    let sheet = play_the_relay(&mut stage, 2);
    assert!(sheet["bearer"] == 5 && sheet["ended"] == false && number(&sheet, "score") > 25.0, "{sheet}");
}

#[test]
#[ignore = "slow tier: plays two rounds in a real window"]
fn one_pad_plays_a_round_of_the_tournament_and_after_a_restart_the_next() {
    let home = tempfile::tempdir().unwrap();
    for (round, next) in [("Qualifying", "QuarterFinal"), ("QuarterFinal", "SemiFinal")] {
        let mut stage = Stage::start(SMALL, |screen, log| {
            let mut command = screen.kanto_with_pad(log);
            command.env("XDG_DATA_HOME", home.path());
            command
        });
        stage.until_equal("round", round);
        open(&mut stage, 4, "TeamEvents");
        open(&mut stage, 0, "Tournament");
        stage.tap("south");
        let first = stage.until_equal("menu", Value::Null);
        assert!(first["size"] == "yowaka" && first["rival"].is_null() == (round == "Qualifying"));
        let sheet = play_the_relay(&mut stage, 1);
        println!("{round}: {}", sheet["score"]);
        // A new sheet ignores the buttons for a moment.
        while stage.until("a frame", |_| true)["menu"] == "ScoreSheet" {
            stage.tap("start");
            for _ in 0..10 {
                stage.until("a frame", |_| true);
            }
        }
        stage.until_equal("round", next);
        stage.signal("TERM");
        stage.last_status();
    }
}
