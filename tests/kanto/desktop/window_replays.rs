//! Recording and watching, with the real binary in a real window.

use std::path::Path;
use std::process::Command;

use kanto::replay::Replay;
use serde_json::Value;

use super::recording::files_in;
use super::stage::{KANTO, Stage, find_on_timeline};
use super::window::{AUTO, CALM, number, outcome};

fn verify(path: &Path) -> Value {
    let output = Command::new(KANTO).args(["verify", "--json"]).arg(path).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_run_played_with_the_pad_is_kept_in_the_data_folder_and_passes_verify() {
    let mut stage = Stage::with_pad(&format!("{CALM} --json"));
    stage.pad("left_x 0.6");
    stage.tap("west");
    stage.until("a walk to the right", |status| number(status, "support_x") > 0.5);
    for button in ["start", "dpad_up", "south"] {
        stage.tap(button);
    }
    let played: Value = serde_json::from_str(&stage.finish()).unwrap();
    let [file] = &files_in(&stage.data_folder().join("kanto/replays"))[..] else { panic!("not one file") };
    let verdict = verify(file);
    assert_eq!((&verdict["matches"], &verdict["state_hash"]), (&true.into(), &played["state_hash"]));
    assert_eq!(Replay::open(file).unwrap().warning(), None);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn after_kill_9_the_replay_opens_with_at_most_its_last_second_missing() {
    let stage = Stage::with_keyboard(AUTO);
    let seen = stage.until("three seconds of a run", |status| number(status, "time") > 3.2);
    stage.signal("KILL");
    let last = stage.last_status().unwrap_or(seen);
    let path = Path::new(last["recording"].as_str().unwrap());
    let replay = Replay::open(path).unwrap();
    assert!(replay.warning().is_some() && replay.end() >= number(&last, "time") - 1.0, "{}", replay.end());
    assert_eq!(verify(path)["matches"], true);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_full_disk_warns_on_the_screen_and_on_stderr_and_play_goes_on() {
    let stage = Stage::with_keyboard(&format!("{AUTO} --record /dev/full"));
    let warned = stage.until("a warning", |status| status["toast"].is_string());
    assert!(warned["toast"].as_str().unwrap().contains("/dev/full: No space left"), "{warned}");
    stage.until("more of the run", |status| number(status, "time") > number(&warned, "time") + 1.0);
    assert!(stage.messages().contains("/dev/full: No space left"), "{}", stage.messages());
}

#[test]
fn record_refuses_a_file_that_exists_and_a_folder_that_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let (taken, lost) = (folder.path().join("taken.mcap"), folder.path().join("nowhere/run.mcap"));
    std::fs::write(&taken, "precious").unwrap();
    for (path, cause) in
        [(&*taken, "--force"), (&*lost, "folder does not exist"), (folder.path(), "directory")]
    {
        let (status, printed) =
            outcome(Command::new(KANTO).args(["play", "--seconds=0", "--record"]).arg(path));
        assert!(status == Some(2) && printed.contains(cause), "{status:?} {printed}");
    }
    assert_eq!(std::fs::read(&taken).unwrap(), b"precious");

    let (status, printed) = outcome(Command::new(KANTO).arg("replay").arg(&taken));
    assert!(status == Some(2) && printed.contains("taken.mcap"), "{status:?} {printed}");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_viewer_answers_the_keyboard_and_the_mouse() {
    let stage = Stage::with_keyboard("replay --size 640x360");
    stage.until("playing", |status| number(status, "replay_time") > 0.0);
    stage.xdotool("key space");
    stage.until_equal("replay_playing", false);
    stage.point_at("the timeline", |status| find_on_timeline(status, 0.7));
    stage.xdotool("mousedown 1");
    stage.until("a seek", |status| number(status, "replay_time") > 25.0);
    // A drag goes on when the pointer leaves the timeline.
    stage.point_at("the timeline", |status| Some(find_on_timeline(status, 0.25)? - glam::Vec2::Y * 100.0));
    stage.until("a drag", |status| number(status, "replay_time") < 15.0);
    stage.xdotool("mouseup 1 key t");
    let taken = stage.until_equal("replay_time", Value::Null);
    assert!((5.0..15.0).contains(&number(&taken, "time")), "{taken}");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_request_to_stop_finishes_the_replay() {
    for signal in ["INT", "TERM"] {
        let mut stage = Stage::with_keyboard(AUTO);
        let seen = stage.until("a run", |status| number(status, "time") > 0.1);
        stage.signal(signal);
        stage.finish();
        let replay = Replay::open(Path::new(seen["recording"].as_str().unwrap())).unwrap();
        assert!(replay.warning().is_none() && replay.end() >= number(&seen, "time"));
    }
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn without_ffmpeg_the_export_page_offers_a_gif_and_a_cancelled_one_leaves_nothing() {
    let stage = Stage::with_environment("replay --size 320x180", &[("PATH", "/nonexistent")]);
    stage.xdotool("key x key Return");
    stage.until("the offer", |status| status["toast"].as_str().is_some_and(|words| words.contains("GIF")));
    stage.xdotool("key Return");
    stage.until("progress", |status| status["exported"].as_f64().is_some_and(|share| share > 0.0));
    stage.xdotool("key Return");
    stage
        .until("the end", |status| status["toast"].as_str().is_some_and(|words| words.contains("cancelled")));
    assert!(files_in(&stage.data_folder().join("kanto/replays")).is_empty());
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_file_opens_by_its_name_alone_and_a_title_is_typed_on_the_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.mcap");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.mcap"), &file).unwrap();
    let stage = Stage::with_keyboard(&format!("{} --size 640x360", file.display()));
    stage.until("the replay", |status| status["replay_time"].as_f64() > Some(0.2));
    stage.xdotool("key Escape");
    stage.click(kanto::i18n::Text::EditFilm);
    stage.until_equal("menu", "Film");
    stage.xdotool("key Down Return");
    stage.until("the box", |status| super::stage::find_label(status, kanto::i18n::Text::Done).is_some());
    // W, S and the space would otherwise move and choose in the menu.
    stage.xdotool("key W s space x BackSpace 1 Return");
    let edit = file.with_extension("film.toml");
    stage.until("the file", |_| std::fs::read_to_string(&edit).is_ok_and(|text| text.contains("\"Ws 1\"")));
}
