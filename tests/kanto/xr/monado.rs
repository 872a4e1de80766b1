//! The real binary on a real OpenXR runtime, judged by what the compositor shows.

use std::process::Command;

use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use kanto::i18n::Text;
use kanto::replay::Replay;
use kanto::snapshot::Pose;
use kanto::ui::options::Category;
use serde_json::Value;

use super::rig::{HEAD, KANTO, Rig, on_monado};
use crate::desktop::stage::{click_targets, find_label, find_on_timeline, take_turn};
use crate::desktop::swapchain::build_faulty_loader;

/// Monado's remote headset: the distance between its eyes, m, and each eye's focal length in the
/// compositor's picture, whose 480 pixels span 85°.
const EYE_SPACING: f32 = 0.063;
const FOCAL_LENGTH: f32 = 261.9;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The middle of the pixels that glow like a lantern, from the middle of the picture, with y up.
fn glow(eye: &RgbImage, least: usize) -> Option<Vec2> {
    let glows = |&Rgb([red, green, blue]): &Rgb<u8>| red > 190 && green > 110 && blue < red - 25;
    let middle = Vec2::new(eye.width() as f32, eye.height() as f32) / 2.0;
    let place = |x: u32, y: u32| Vec2::new(x as f32 - middle.x, middle.y - y as f32);
    let points: Vec<_> =
        eye.enumerate_pixels().filter(|(.., pixel)| glows(pixel)).map(|(x, y, _)| place(x, y)).collect();
    (points.len() >= least).then(|| points.iter().sum::<Vec2>() / points.len() as f32)
}

/// The middle of the highest 400 pixels that are redder than they are blue, as skin is and the night sky is not.
fn fingertips(eye: &RgbImage) -> Option<Vec2> {
    let middle = Vec2::new(eye.width() as f32, eye.height() as f32) / 2.0;
    let skin = eye.enumerate_pixels().filter(|&(.., &Rgb([red, _, blue]))| red > blue.saturating_add(8));
    let points: Vec<_> =
        skin.take(400).map(|(x, y, _)| Vec2::new(x as f32 - middle.x, middle.y - y as f32)).collect();
    (points.len() == 400).then(|| points.iter().sum::<Vec2>() / 400.0)
}

fn both(eyes: &[RgbImage; 2], least: usize) -> Option<(Vec2, Vec2)> {
    glow(&eyes[0], least).zip(glow(&eyes[1], least))
}

fn quit_from_a_run(rig: &mut Rig) {
    rig.press("left b", "menu", "Pause");
    rig.quit();
}

fn assert_verifies(rig: &Rig) {
    let output = Command::new(KANTO).arg("verify").arg(rig.path("run.mcap")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

fn check_both_eyes(flags: &str, multiview: bool) {
    let mut rig = Rig::start(&format!("play --vr --set control=auto --set air.wind_speed=0{flags}"));
    assert!(rig.said.contains(&format!("multiview={multiview} depth=true")), "{}", rig.said);
    rig.until_under_the_pole();
    rig.press("left b", "menu", "Pause");

    rig.act("head pose 0 1.6 0 72 12 0\nright pose 0 0 0");
    rig.until_seen("the lanterns overhead", |eyes| {
        both(eyes, 300).is_some_and(|(left, right)| left.length() < 60.0 && right.length() < 60.0)
    });

    // From 12 m behind, the lanterns are about 30° up, and too far for the eyes to differ.
    rig.act("head pose -1 1.6 9.9");
    rig.until_seen("the kantō the right way up", |eyes| {
        let sky = eyes.each_ref().map(|eye| image::imageops::crop_imm(eye, 120, 0, 240, 220).to_image());
        both(&sky, 800).is_some_and(|(left, right)| left.distance(right) < 4.0)
    });

    // Against the bare sky, a hand is 0.5 m ahead and 0.1 m up. Only the hand is that high in the picture.
    rig.act("head pose 0 60 0 57.296 0 0");
    let head = Pose { position: Vec3::new(0.0, 60.0, 0.0), orientation: glam::Quat::from_rotation_x(1.0) };
    let Vec3 { x, y, z } = head * Vec3::new(0.0, 0.1, -0.5);
    rig.act(&format!("left pose {x} {y} {z} 147 0 0"));
    let parallax = EYE_SPACING / 0.5 * FOCAL_LENGTH;
    rig.until_seen("the parallax of a hand", |eyes| {
        fingertips(&eyes[0]).zip(fingertips(&eyes[1])).is_some_and(|(left, right)| {
            (left.x - right.x - parallax).abs() < 4.0
                && (left.y - right.y).abs() < 2.0
                && left.y > 0.1 / 0.5 * FOCAL_LENGTH
        })
    });
    rig.quit();
}

#[test]
fn by_multiview_both_eyes_see_the_lanterns_overhead_the_right_way_up_with_true_parallax() {
    check_both_eyes("", true);
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn by_two_passes_both_eyes_see_the_lanterns_overhead_the_right_way_up_with_true_parallax() {
    check_both_eyes(" --two-passes", false);
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn a_tilt_leans_the_pole_a_button_changes_the_technique_and_the_recording_verifies() {
    let mut rig = Rig::start("play --vr --record run.mcap --set air.wind_speed=0");
    rig.until_under_the_pole();
    for (angles, axis, sign) in [("0 0 -20", 0, 1.0), ("20 0 0", 1, -1.0)] {
        rig.act(&format!("right pose 0.2 1.3 -0.5 {angles}"));
        rig.until("the lean", |status| sign * number(&status["headset"]["lean"][axis]) > 1_f64.to_radians());
    }
    rig.act("right pose 0.2 1.3 -0.5");
    rig.press("right a", "technique", "forehead");
    rig.press("right b", "technique", "hand");
    quit_from_a_run(&mut rig);

    assert_verifies(&rig);
    let replay = Replay::open(&rig.path("run.mcap")).unwrap();
    let first = replay.frame_at(0.0).unwrap().gaze.head.unwrap().position;
    assert!(first.with_y(0.0).length() < 2.5, "the run began with the head still in the street: {first}");
    let gaze = replay.frame_at(replay.end()).unwrap().gaze;
    let (head, right) = (gaze.head.unwrap().position, gaze.hands[1].unwrap().position);
    assert!(
        (head.y - HEAD.y).abs() < 0.01 && (right - head).distance(Vec3::new(0.2, -0.3, -0.5)) < 0.05,
        "{gaze:?}"
    );
}

/// Without gravity the pole cannot topple, however long a slow machine takes over this. Only a grip then holds it.
#[test]
#[ignore = "slow tier: plays on Monado"]
fn in_direct_the_support_follows_the_hand_and_lost_tracking_pauses_with_no_kick() {
    let settings =
        "--set control=direct --set support.technique=nagashi --set air.wind_speed=0 --set gravity=0";
    let mut rig = Rig::start(&format!("play --vr --record run.mcap {settings}"));
    let is_at = |status: &Value, [x, y]: [f64; 2]| {
        // The play space goes with the stance, which the pole's push shifts a little.
        let (support, stance) = (&status["headset"]["support"], &status["headset"]["stance"]);
        (number(&support[0]) - number(&stance[0]) - x).abs() < 0.02 && (number(&support[1]) - y).abs() < 0.02
    };
    // The stance is 0.2 m to his right and 0.34 m ahead.
    rig.act("right pose 0.2 1.1 -0.34");
    rig.until("the run", |status| {
        status["headset"]["under_the_pole"] == true && number(&status["time"]) > 0.2
    });
    rig.act("right pose 0.28 1.0 -0.34");
    rig.until("the support at the hand", |status| is_at(status, [0.08, 1.0]));

    rig.act("right active 0\nright pose -0.5 1.0 0");
    let paused = rig.until_equal("notice", "TrackingLost");
    assert!(is_at(&paused, [0.08, 1.0]), "{paused}");
    for _ in 0..5 {
        assert_eq!(rig.until_equal("menu", "Pause")["time"], paused["time"]);
    }
    rig.act("right pose 0.28 1.0 -0.34\nright active 1");
    let resumed =
        rig.until("the run again", |status| number(&status["time"]) > number(&paused["time"]) + 0.5);
    assert!(is_at(&resumed, [0.08, 1.0]), "{resumed}");
    quit_from_a_run(&mut rig);
    assert_verifies(&rig);
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn the_title_is_worked_by_pointing_and_a_new_render_scale_makes_new_swapchains() {
    let mut rig = Rig::start("--vr --eye-quality medium --render-scale 0.6");
    rig.click(Text::Options);
    rig.click(Category::Picture.name());
    rig.click_at("the arrow that lowers the render scale", |status| {
        let row = find_label(status, Text::RenderScale)?.y;
        let arrows = click_targets(status).filter(|it| it.y_range().contains(row) && it.aspect_ratio() < 2.0);
        Some(Vec2::new(arrows.map(|arrow| arrow.center().x).min_by(f32::total_cmp)?, row))
    });
    rig.press("right b", "menu", "Options");
    rig.press("right b", "menu", "Title");
    assert!(rig.said.contains("each eye is now 144 × 162"), "{}", rig.said);
    rig.quit();
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn a_replay_is_watched_from_the_street_with_a_mirror_and_its_timeline_can_be_pointed_at() {
    let mut rig = Rig::start_under(&["xvfb-run", "-a"], "replay --vr --size 160x90 --mirror audience");
    let first = rig.until_equal("menu", Value::Null);
    assert_eq!(first["headset"]["under_the_pole"], false);
    rig.press("right a", "replay_playing", false);
    let times = [0.8, 0.4].map(|share| {
        rig.click_at("the timeline", |status| find_on_timeline(status, share));
        number(&rig.until_equal("replay_playing", false)["replay_time"])
    });
    assert!(times[0] > times[1] + 3.0 && times[1] > 1.0, "{times:?}");
    rig.press("left b", "menu", "Viewer");
    rig.quit();
    assert!(rig.said.contains("mirror open"), "{}", rig.said);
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn a_gpu_that_is_lost_midway_gets_a_new_session_and_the_same_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    build_faulty_loader(folder.path());
    let trigger = folder.path().join("lose");
    let loader = format!("LD_LIBRARY_PATH={}", folder.path().display());
    let wrapper = ["env", &loader, &format!("LOSE_DEVICE={}", trigger.display())];
    let mut rig = Rig::start_under(&wrapper, "play --vr --set control=auto");
    let before = rig.until_under_the_pole();
    std::fs::write(&trigger, "").unwrap();
    while !rig.said.contains("waiting for the headset") {
        rig.until("a frame on a new device", |_| true);
    }
    let paused =
        rig.until("the pause", |status| status["menu"] == "Pause" && status["headset"]["darkness"] == 0.0);
    rig.press("left b", "menu", Value::Null);
    let after = rig.until("the run again", |status| number(&status["time"]) > number(&paused["time"]) + 0.3);
    assert_eq!(after["recording"], before["recording"]);
}

#[test]
fn doctor_names_the_headset_and_tells_a_missing_runtime_from_a_missing_loader() {
    let _turn = take_turn();
    let say = |arguments: &[&str]| {
        let output = on_monado().arg("env").args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
    };
    let (_, said) = say(&[KANTO, "doctor"]);
    assert!(said.contains("OpenXR   found: Monado"), "{said}");
    let (_, said) = say(&["XR_RUNTIME_JSON=absent.json", KANTO, "doctor"]);
    assert!(said.contains("OpenXR   not found: no OpenXR runtime answers"), "{said}");
    let (status, said) = say(&["XR_RUNTIME_JSON=absent.json", KANTO, "--vr"]);
    assert!(status == Some(1) && said.contains("kanto: no OpenXR runtime answers; start"), "{said}");
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn an_index_controller_adds_an_extension_when_it_is_squeezed_and_not_when_it_is_held() {
    let mut rig = Rig::start("play --vr --set control=auto --set air.wind_speed=0");
    rig.until_under_the_pole();
    rig.act("left squeeze 1\nright a 1");
    let held = rig.until_equal("technique", "forehead");
    assert_eq!(held["headset"]["buttons_down"], 1, "only A is down");
    rig.act("right a 0\nleft force 0.6");
    rig.until_equal("extensions", 1);
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn a_floor_that_cannot_be_located_still_gives_a_picture_at_a_standing_height() {
    let folder = tempfile::tempdir().unwrap();
    let loader = folder.path().join("loader.so");
    let shim = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shims/lose_stage.c");
    assert!(
        Command::new("cc").args(["-shared", "-fPIC", shim, "-o"]).arg(&loader).status().unwrap().success()
    );
    let variable = format!("KANTO_OPENXR_LOADER={}", loader.display());
    let mut rig = Rig::start_under(&["env", &variable], "play --vr --set control=auto");
    let status = rig.until_under_the_pole();
    assert!(
        (number(&status["headset"]["head"][1]) - 1.6).abs() < 0.01
            && rig.said.contains("cannot locate its floor")
    );
    rig.act("head pose 0 1.6 0 72 12 0");
    rig.until_seen("the lanterns overhead", |eyes| both(eyes, 300).is_some());
}

#[test]
#[ignore = "slow tier: plays on Monado"]
fn a_headset_that_is_picked_up_from_a_desk_faces_the_pole_at_the_right_height() {
    let mut rig = Rig::start("--vr --seated");
    rig.act("head pose 0.6 0.78 -0.5 0 170 0");
    rig.until("the desk", |status| number(&status["headset"]["head"][1]) < 0.9);
    rig.act("head pose 1 1.2 1 0 90 0");
    rig.until("the new centre", |status| (number(&status["headset"]["head"][1]) - 1.6).abs() < 0.01);
    rig.click(Text::CarryIt);
    assert!(number(&rig.until_under_the_pole()["headset"]["ahead"][2]) < -0.99);
}
