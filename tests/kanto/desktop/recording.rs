//! Every played run leaves a replay, and no trouble with the disk stops a run.

use std::path::{Path, PathBuf};

use gilrs::Button::{DPadDown, DPadRight, DPadUp, East, North, Select, South, Start};
use kanto::app::{App, FrameInput};
use kanto::i18n::Text;
use kanto::pacing::TICK;
use kanto::platform::storage::Locations;
use kanto::replay::Replay;

use super::player::{Player, archive_named, source};

/// By name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

/// To a tenth of a second.
fn length(path: impl AsRef<Path>) -> f64 {
    let replay = Replay::open(path.as_ref()).unwrap();
    assert!(replay.warning().is_none() && replay.verify().unwrap().matches);
    (replay.end() * 10.0).round() / 10.0
}

fn recording_to(path: &Path, overwrite: bool) -> Player {
    Player::new(
        App::playing(source(&[])).unwrap(),
        Locations { replays: archive_named(path, overwrite), ..Locations::default() },
    )
}

/// Three runs, of 0.5, 1 and 1.5 s.
fn play_thrice(player: &mut Player) {
    player.wait(0.5);
    for seconds in [1.0, 1.5] {
        player.tap(&[Select]);
        player.wait(seconds);
    }
    player.close();
}

#[test]
fn each_retry_has_its_own_file_and_the_names_sort_as_the_runs_did() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("not yet 竿燈");
    play_thrice(&mut Player::recorded_in(&folder, &[]));
    assert_eq!(files_in(&folder).iter().map(length).collect::<Vec<_>>(), [0.5, 1.0, 1.5]);
}

#[test]
fn the_title_and_runs_that_are_only_set_up_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    player.wait(1.0);
    assert!(files_in(folder.path()).is_empty());

    player.tap(&[DPadDown, South, South, Start, DPadDown, DPadDown, South]);
    player.tap(&[DPadDown, DPadDown, DPadRight, DPadRight, East]);
    assert_eq!(player.snapshot().extensions, 2);
    player.close();
    // The other file is the remembered set-up of free practice.
    let kinds =
        Vec::from_iter(files_in(folder.path()).iter().map(|file| file.extension().unwrap().to_owned()));
    assert_eq!(kinds, ["mcap", "toml"]);
}

#[test]
fn a_retry_goes_beside_the_named_file_and_force_replaces_only_that_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["my.run.mcap", "my.run_02.mcap"] {
        std::fs::write(path(name), "precious").unwrap();
    }
    play_thrice(&mut recording_to(&path("my.run.mcap"), true));
    assert_eq!(["my.run.mcap", "my.run_03.mcap", "my.run_04.mcap"].map(path).map(length), [0.5, 1.0, 1.5]);
    assert_eq!(std::fs::read(path("my.run_02.mcap")).unwrap(), b"precious");
}

#[test]
fn a_file_that_cannot_be_created_warns_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let in_the_way = folder.path().join("in the way");
    std::fs::write(&in_the_way, "precious").unwrap();
    for mut player in [Player::recorded_in(&in_the_way, &[]), recording_to(&in_the_way, false)] {
        player.wait(1.0);
        let toast = player.app.toast().unwrap();
        assert!(toast.is_warning && toast.words.contains("in the way"), "{toast:?}");
        assert!(player.time() > 0.9);
    }
    assert_eq!(std::fs::read(in_the_way).unwrap(), b"precious");
}

#[test]
fn a_replay_ends_when_the_fall_has_played_out_and_holds_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &["control=balance", "air.wind_speed=8"]);
    player.wait_for_the_fall();
    player.wait(6.0);
    player.close();
    let verdict = Replay::open(&files_in(folder.path())[0]).unwrap().verify().unwrap();
    assert!(verdict.matches && verdict.seconds < player.time() - 1.5);
    assert_eq!(verdict.state_hash, player.live().summary().state_hash);
}

#[test]
fn the_same_inputs_record_the_same_hash_at_any_frame_rate_and_through_stalls() {
    let hash = |rate: u32, stalls: bool| {
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::recorded_in(folder.path(), &["air.wind_speed=2"]);
        // Half a tick keeps every second's end clear of rounding.
        player.update(TICK / 2.0);
        for (stick, button) in [(0.4, North), (-0.7, DPadUp), (0.2, East)] {
            player.push_right(stick);
            player.tap(&[button]);
            if stalls {
                player.update(0.5);
                player.update(3.0);
                player.tap(&[Start]);
            }
            (0..if stalls { rate / 2 } else { rate }).for_each(|_| player.update(1.0 / f64::from(rate)));
        }
        player.close();
        let verdict = Replay::open(&files_in(folder.path())[0]).unwrap().verify().unwrap();
        assert!(verdict.matches && verdict.seconds == 3.0, "{verdict:?}");
        verdict.state_hash
    };
    let steady = hash(60, false);
    for rate in [30, 60, 90, 144] {
        assert_eq!([hash(rate, false), hash(rate, true)], [steady.as_str(); 2], "at {rate} frames a second");
    }
}

/// Opening a pipe that nobody reads blocks for ever, as a dead network disk does.
#[cfg(unix)]
#[test]
fn a_hung_disk_holds_up_no_frame_and_is_reported_once_after_a_minute() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("run.mcap");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let app = App::playing(source(&["model=rigid", "control=auto", "air.wind_speed=0"])).unwrap();
    let Player { mut app, mut storage, .. } =
        Player::new(app, Locations { replays: archive_named(&pipe, false), ..Locations::default() });
    let mut warned_at = Vec::new();
    for frame in 1..=700 {
        let had_toast = app.toast().is_some();
        let effects = app.update(FrameInput { elapsed: 0.1, ..FrameInput::default() });
        storage.exchange(&mut app, effects.tasks);
        if app.toast().is_some_and(|toast| !had_toast && toast.words.contains("a minute behind")) {
            warned_at.push((f64::from(frame) / 10.0).round());
        }
    }
    assert_eq!(warned_at, [60.0]);
    assert!(app.result().seconds > 69.9);

    // When the disk returns, the minute that was kept is written.
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    storage.close(&mut app);
    assert_eq!(Replay::from_bytes(reader.join().unwrap()).unwrap().end(), 60.0);
}

#[test]
fn the_result_at_quitting_is_the_players_last_run_and_never_a_demonstrations() {
    let mut player = Player::in_a_run(&["air.wind_speed=0"]);
    player.wait(2.0);
    let played = player.app.result();
    player.tap(&[Start]);
    player.pick(Text::ToTitle);
    player.wait(3.0);
    player.close();
    assert!(played.seconds > 1.9 && player.app.result().state_hash == played.state_hash);
}
