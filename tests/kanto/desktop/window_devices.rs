//! The cases of [`super::devices`] that depend on the system, with the real binary, X server and gilrs.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::stage::{KANTO, PATIENCE, Process, Screen, Stage};
use super::swapchain::build_faulty_loader;
use super::window::{AUTO, CALM, number, outcome};

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_pad_is_ignored_while_another_program_has_the_focus() {
    let mut stage = Stage::with_pad(AUTO);
    stage.on_window("windowfocus --sync WINDOW key c");
    stage.until_equal("camera", "audience");
    stage.xdotool("search --maxdepth 0 --name ^$ windowfocus");
    stage.until_equal("menu", "Pause");
    // These would quit.
    ["dpad_up", "south"].into_iter().for_each(|button| stage.tap(button));
    wait_until("the presses", || stage.pad_log().contains("south 0"));
    stage.on_window("windowfocus --sync WINDOW key Down key Down key Return");
    stage.until_equal("menu", "Setup");
    stage.tap("east");
    stage.until_equal("menu", "Pause");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn an_xbox_pad_that_the_table_lacks_is_mapped_and_doctor_tells() {
    let config = tempfile::tempdir().unwrap();
    let unknown = |screen: &Screen, log: &_| {
        let mut command = screen.kanto_with_pad(log);
        command.env("VIRTUAL_PAD_ID", "1209:0001").env("XDG_CONFIG_HOME", config.path());
        command
    };
    let doctor =
        || outcome(unknown(&Screen::new(), &tempfile::NamedTempFile::new().unwrap()).arg("doctor")).1;
    assert!(doctor().contains("; not mapped"));

    let mut stage = Stage::start(AUTO, unknown);
    stage.tap("start");
    let controls = "south east west north left_bumper right_bumper left_trigger right_trigger select start left_thumb \
        right_thumb right_x right_y";
    for (step, control) in (1..).zip(controls.split(' ')) {
        let asked = format!("number: {step},");
        stage.until(&asked, |status| status["notice"].as_str().is_some_and(|notice| notice.contains(&asked)));
        stage.tap(control);
    }
    stage.tap("start");
    stage.until_equal("menu", Value::Null);
    stage.tap("north");
    stage.until_equal("technique", "forehead");
    stage.pad("right_x 1");
    stage.until("a look to the right", |status| number(status, "yaw") > 0.1);
    ["start", "dpad_up", "south"].into_iter().for_each(|button| stage.tap(button));
    stage.finish();
    drop(stage);
    assert!(doctor().contains("; mapped by you"));
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_french_layout_is_prompted_with_its_own_letters_and_a_swapped_escape_pauses() {
    let stage = Stage::start(CALM, |screen, _| {
        assert!(
            screen
                .command("setxkbmap")
                .args(["fr", "-option", "caps:swapescape"])
                .status()
                .unwrap()
                .success()
        );
        screen.command(KANTO)
    });
    stage.until("Z Q S D", |status| status["ui"]["labels"]["Z Q S D"].is_array());
    // By their X11 key codes: the usual Escape, and then Caps Lock.
    stage.on_window("windowfocus --sync WINDOW key 9 key 66");
    stage.until_equal("menu", "Pause");
    stage.xdotool("key Down key Down key KP_Enter");
    stage.until_equal("menu", "Setup");
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_view_turns_by_the_pointers_movement_for_a_mouse_a_tablet_and_a_drag() {
    let stage = Stage::with_keyboard(AUTO);
    stage.until_pointer_is_centred();
    let mut expected = 0.0;
    let mut turn = |command: &str, pixels: f64| {
        stage.on_window(command);
        expected += 0.002 * pixels;
        stage.until(command, |status| (number(status, "yaw") - expected).abs() < 1e-4);
    };
    turn("mousemove_relative 30 0", 30.0);
    turn("mousemove --window WINDOW 267 135", -3.0);
    turn("mousemove_relative 110 0", 110.0);
    stage.until_pointer_is_centred();
    turn("mousemove_relative 20 0", 20.0);
    // The lab frees the pointer, and has a view of its own.
    stage.xdotool("key l");
    let before = number(&stage.until_equal("lab", "Forces"), "yaw");
    stage.xdotool("mousedown 3 mousemove_relative 25 0");
    stage.until("a drag", |status| ((number(status, "yaw") - before).abs() - 0.05).abs() < 1e-4);
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn play_keeps_off_the_screen_savers_of_the_desktop_and_of_x11() {
    let folder = tempfile::tempdir().unwrap();
    let (socket, log) = (folder.path().join("bus"), tempfile::NamedTempFile::new().unwrap());
    let address = format!("unix:path={}", socket.display());
    let arguments = ["--session", "--nofork", "--print-address", "--address", &address];
    let mut daemon = Process::spawn(Command::new("dbus-daemon").args(arguments).stdout(Stdio::piped()));
    BufReader::new(daemon.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let _monitor = Process::spawn(
        Command::new("dbus-monitor").args(["--address", &address]).stdout(log.reopen().unwrap()),
    );
    let heard = |text| std::fs::read_to_string(log.path()).unwrap().contains(text);
    wait_until("the monitor", || heard("NameLost"));

    let stage = Stage::with_environment(AUTO, &[("DBUS_SESSION_BUS_ADDRESS", &address)]);
    wait_until("the call", || {
        heard("path=/org/freedesktop/ScreenSaver; interface=org.freedesktop.ScreenSaver; member=Inhibit")
    });
    // Only a reset makes X11's idle time go down.
    let mut before = 0;
    wait_until("a reset of the idle time", || {
        let output = stage.screen().command("xprintidle").output().expect("no xprintidle: run scripts/test");
        let idle: u64 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
        idle < std::mem::replace(&mut before, idle)
    });
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn input_that_arrives_during_the_wait_for_the_display_is_in_the_next_frame() {
    let folder = tempfile::tempdir().unwrap();
    build_faulty_loader(folder.path());
    let (hold, held) = (folder.path().join("hold"), folder.path().join("hold.held"));
    let variables = [
        ("LD_LIBRARY_PATH", folder.path()),
        ("HOLD_DISPLAY", &hold),
        ("LOSE_DEVICE", &folder.path().join("no")),
    ];
    let stage = Stage::with_environment(AUTO, &variables.map(|(name, path)| (name, path.to_str().unwrap())));
    std::fs::write(&hold, "").unwrap();
    wait_until("the wait", || held.exists());
    stage.xdotool("key c");
    std::fs::remove_file(held).unwrap();
    assert_eq!(
        stage.until("the next frame", |_| stage.messages().contains("display released"))["camera"],
        "audience"
    );
}
