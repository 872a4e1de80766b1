//! The real binary in a real window, driven through the kernel's pad interface and the X server.

use std::process::{Command, Output, Stdio};
use std::time::Duration;

use kanto::i18n::Text;
use serde_json::Value;

use super::stage::{KANTO, Screen, Stage};

pub const CALM: &str = "play --size 480x270 --set air.wind_speed=0";
pub const AUTO: &str = "play --size 480x270 --set air.wind_speed=0 --set control=auto";
const GALE: &str = "play --size 480x270 --set air.wind_speed=8 --set control=balance";

pub fn number(status: &Value, key: &str) -> f64 {
    status[key].as_f64().unwrap()
}

/// The status, and all that was printed.
pub fn outcome(command: &mut Command) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = command.stdin(Stdio::null()).output().unwrap();
    (status.code(), String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned())
}

fn without_display(argument: &str) -> (Option<i32>, String) {
    outcome(
        Command::new(KANTO)
            .arg(argument)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET"),
    )
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_stick_moves_the_bearer_its_way_at_full_resolution() {
    let mut stage = Stage::with_pad(CALM);
    stage.pad("left_x 1");
    stage.until("a walk to the right", |status| number(status, "support_x") > 1.0);
    stage.pad("left_x 0\nleft_y 1");
    stage.until("a walk forward", |status| number(status, "support_z") < -1.0);

    // A change of 0.009 is under what gilrs passes on by default. The dead zone stretches it to 0.01.
    stage.pad("left_y 0.55");
    stage.until("half stick", |status| (number(status, "stick_forward") - 0.5).abs() < 0.003);
    stage.pad("left_y 0.559");
    stage.until("a fine correction", |status| (number(status, "stick_forward") - 0.51).abs() < 0.003);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_buttons_switch_the_technique_and_the_view() {
    let mut stage = Stage::with_pad(AUTO);
    let techniques = [
        ("north", "forehead"),
        ("west", "shoulder"),
        ("east", "hip"),
        ("left_bumper", "nagashi"),
        ("south", "hand"),
    ];
    for (button, technique) in techniques {
        stage.tap(button);
        stage.until_equal("technique", technique);
    }
    stage.tap("right_bumper");
    stage.until_equal("extensions", 1);
    stage.tap("select");
    stage.until_equal("extensions", 0);
    stage.tap("dpad_up");
    stage.until_equal("camera", "audience");
    stage.tap("dpad_down");
    stage.until_equal("lab", "Forces");
    for exhibit in ["Modes", "Models"] {
        stage.tap("dpad_right");
        stage.until_equal("lab", exhibit);
    }
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn unplugging_pauses_and_the_pad_works_again_when_it_is_back() {
    let mut stage = Stage::with_pad(CALM);
    stage.pad("left_x 0.3");
    stage.until("the stick", |status| number(status, "stick_right") > 0.0);
    stage.pad("unplug");
    let paused = stage.until_equal("notice", "PadLost");
    stage.pad("plug");
    let counting = stage
        .until("the count", |status| status["notice"].as_str().is_some_and(|it| it.starts_with("PadBack")));
    assert_eq!(counting["time"], paused["time"]);

    let resumed =
        stage.until("the run again", |status| number(status, "time") > number(&paused, "time") + 0.01);
    assert_eq!(resumed["stick_right"], 0.0);
    stage.pad("left_x -1");
    stage.until("the stick again", |status| number(status, "stick_right") < -0.99);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_fall_rumbles_the_pad() {
    let stage = Stage::with_pad(GALE);
    stage.until("a fall and its rumble", |status| status["ended"] == true && stage.strongest_rumble() > 0.55);
}

#[test]
fn the_title_leads_into_a_run_and_the_menu_out_of_the_program() {
    let mut stage = Stage::with_pad("");
    stage.on_window("windowsize --sync WINDOW 480 270");
    let title = stage.until("a live kantō", |status| number(status, "time") > 0.0);
    assert_eq!((&title["menu"], &title["control"]), (&"Title".into(), &"auto".into()));
    stage.tap("south");
    stage.until_equal("menu", "Lessons");
    stage.tap("south");
    assert_eq!(stage.until_equal("menu", Value::Null)["lesson"], "lean");
    for button in ["start", "dpad_up", "south"] {
        stage.tap(button);
    }
    stage.finish();
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_kiosk_records_visitors_in_a_folder_of_their_own_and_quits_only_for_the_staff() {
    let mut stage = Stage::with_pad("--kiosk");
    stage.on_window("windowsize --sync WINDOW 320 180");
    assert_eq!(stage.until_equal("attendance", "Deserted")["locked"], true);
    stage.tap("south");
    stage.until_equal("attendance", "Present");
    ["south", "south"].into_iter().for_each(|button| stage.tap(button));
    let lesson = stage.until("a recording", |status| status["recording"].is_string());
    let file = std::path::Path::new(lesson["recording"].as_str().unwrap());
    assert!(
        file.starts_with(stage.data_folder()) && file.parent().unwrap().ends_with("kanto/visitors"),
        "{file:?}"
    );
    // The last item of the pause would be Quit.
    ["start", "dpad_up", "south"].into_iter().for_each(|button| stage.tap(button));
    stage.until_equal("menu", "Title");
    for direction in ["up", "up", "left", "right", "down", "down", "right", "left"] {
        stage.tap(&format!("dpad_{direction}"));
    }
    stage.until_equal("locked", false);
    ["dpad_up", "south"].into_iter().for_each(|button| stage.tap(button));
    stage.finish();
}

#[test]
fn the_keyboard_and_the_mouse_play_too() {
    let stage = Stage::with_keyboard(CALM);
    stage.xdotool("keydown a");
    stage.until("a walk to the left", |status| number(status, "support_x") < -0.5);
    stage.xdotool("keyup a key r key 3");
    stage.until_equal("technique", "shoulder");
    stage.until_pointer_is_centred();
    stage.xdotool("mousemove_relative 100 0");
    stage.until("a look to the right", |status| number(status, "yaw") > 0.05);
    stage.xdotool("key Escape");
    stage.until_equal("menu", "Pause");
    stage.click(Text::Setup);
    stage.until_equal("menu", "Setup");
    stage.xdotool("key Down key Left");
    stage.until_equal("size", "chuwaka");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn resizing_and_hiding_the_window_are_survived_and_losing_the_focus_pauses() {
    let stage = Stage::with_keyboard(AUTO);
    for (size, camera) in [("1 1", "audience"), ("2100 90", "orbit"), ("333 217", "street")] {
        // The key comes after the new size, so the frame that answers it was drawn at that size.
        stage.on_window(&format!("windowsize --sync WINDOW {size} key c"));
        stage.until_equal("camera", camera);
    }
    stage.on_window("windowunmap --sync WINDOW");
    stage.until("a pause", |status| status["menu"] == "Pause" && status["notice"].is_null());
    stage.on_window("windowmap --sync WINDOW windowfocus --sync WINDOW key Escape");
    stage.until_equal("menu", Value::Null);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_stall_pauses_the_run() {
    let stage = Stage::with_environment(AUTO, &[("KANTO_IGNORE_STALLS", "")]);
    stage.signal("STOP");
    std::thread::sleep(Duration::from_millis(2200));
    stage.signal("CONT");
    stage.until_equal("notice", "HeldUp");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn play_with_seconds_quits_by_itself_even_while_paused() {
    // On a loaded machine the time may be up before the press arrives. That run shows nothing, so try a longer one.
    for seconds in [2, 15, 100] {
        let mut stage = Stage::with_pad(&format!("{AUTO} --seconds {seconds} --json"));
        stage.tap("start");
        let summary: Value = serde_json::from_str(&stage.finish()).unwrap();
        if stage.final_status["menu"] == "Pause" {
            assert_eq!(summary["outcome"], "held");
            return assert!((number(&summary, "seconds") - number(&stage.final_status, "time")).abs() < 0.01);
        }
    }
    panic!("Start never paused the run");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn play_with_seconds_quits_once_the_run_has_ended() {
    let summary: Value =
        serde_json::from_str(&Stage::with_pad(&format!("{GALE} --seconds 3600 --json")).finish()).unwrap();
    assert_eq!(summary["outcome"], "fell");
}

#[test]
fn with_no_display_the_message_says_what_to_install() {
    for command in ["play", "doctor"] {
        let (status, printed) = without_display(command);
        assert!(status == Some(1) && printed.contains("xvfb"), "{command}: {status:?} {printed}");
    }
}

#[test]
fn with_no_keyboard_library_the_message_says_what_to_install() {
    // The loader stops at the first file of the name that it finds, even one that is no library.
    let folder = tempfile::tempdir().unwrap();
    for name in ["libxkbcommon-x11.so", "libxkbcommon-x11.so.0"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    let (status, printed) =
        outcome(Screen::new().command(KANTO).arg("play").env("LD_LIBRARY_PATH", folder.path()));
    assert!(status == Some(1) && printed.contains("libxkbcommon-x11-0"), "{status:?} {printed}");
}

#[test]
fn with_no_gpu_the_message_says_what_to_install() {
    let screen = Screen::new();
    for command in ["play", "doctor"] {
        let no_driver =
            [("WGPU_BACKEND", "vulkan"), ("VK_DRIVER_FILES", "/dev/null"), ("VK_ICD_FILENAMES", "/dev/null")];
        let (status, printed) = outcome(screen.command(KANTO).arg(command).envs(no_driver));
        assert!(
            status == Some(1) && printed.contains("mesa-vulkan-drivers"),
            "{command}: {status:?} {printed}"
        );
    }
}

#[test]
fn doctor_names_what_it_finds() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let (status, printed) = outcome(Screen::new().kanto_with_pad(&log).arg("doctor"));
    assert_eq!(status, Some(0), "{printed}");
    let lacks = printed
        .lines()
        .any(|line| line.contains("not found") && !line.starts_with("OpenXR") && !line.starts_with("Sound"));
    assert!(printed.contains("X11") && printed.contains("(with rumble; mapped)") && !lacks, "{printed}");
}

#[test]
fn a_bad_size_or_time_is_bad_input() {
    for flag in ["--size=0x10", "--size=640", "--size=99999x480", "--seconds=-1", "--seconds=nan"] {
        let (status, printed) = outcome(Command::new(KANTO).args(["play", flag]));
        assert!(status == Some(2) && printed.contains(flag.split('=').next().unwrap()), "{flag}: {printed}");
    }
}

#[test]
#[ignore = "slow tier: a whole lesson, in real time"]
fn the_pad_passes_the_first_lesson_from_the_title_by_following_the_cue() {
    let mut stage = Stage::with_pad("");
    stage.on_window("windowsize WINDOW 320 180");
    stage.tap("south");
    stage.tap("south");
    let mut status = stage.until_equal("lesson", "lean");
    while status["menu"].is_null() {
        assert!(status["ended"] == false && status["time"].as_f64() < Some(90.0), "{status}");
        let cue: glam::DVec2 = serde_json::from_value(status["cue"].clone()).unwrap_or_default();
        let past_dead_zone = 0.9 * cue + 0.1 * cue.normalize_or_zero();
        stage.pad(&format!("left_x {:.3}\nleft_y {:.3}", past_dead_zone.x, past_dead_zone.y));
        status = stage.until("the next frame", |_| true);
    }
    assert_eq!(status["menu"], "Passed(Lean)");
    let scores = std::fs::read_to_string(stage.data_folder().join("kanto/scores.toml")).unwrap();
    assert!(scores.contains("\"lean\""), "{scores}");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_title_remembers_free_practice_and_kanto_play_and_a_kiosk_do_not() {
    let data = tempfile::tempdir().unwrap();
    let launch =
        |arguments| Stage::with_environment(arguments, &[("XDG_DATA_HOME", data.path().to_str().unwrap())]);
    let stage = launch("");
    stage.xdotool("key Down key Return");
    stage.until_equal("menu", "Setup");
    stage.xdotool("key Up key Right key Down key Down key Left key Up key Return");
    stage.until_equal("control", "balance");
    drop(stage);
    for (arguments, size) in [("", "chuwaka"), (CALM, "owaka"), ("--kiosk", "owaka")] {
        assert_eq!(launch(arguments).until("a frame", |_| true)["size"], size, "kanto {arguments}");
    }
}
