//! MP4, GIF and PNG, drawn small on software Vulkan.

use glam::{DVec2, Quat, Vec3};
use image::{DynamicImage, RgbImage, RgbaImage, imageops};
use kanto::replay::{Gaze, Recorder};
use kanto::sim::{Input, TICK_RATE};
use kanto::snapshot::Pose;
use serde_json::{Value, json};

use super::{Desk, NO_GPU, assert_says, succeed};

pub const SMALL: &str = "--size 128x72";
/// The pole sways and falls, so no two moments look alike.
pub const LIVELY: &str = "--seconds 3 --set control=balance --set start.roll=8";

impl Desk {
    /// With a second of a run in which the player holds the stick, and looks as `gaze` says at each time.
    fn with_player(stick: DVec2, gaze: impl Fn(f64) -> Gaze) -> Self {
        Self::with_player_in("", stick, gaze)
    }

    fn with_player_in(overrides: &str, stick: DVec2, gaze: impl Fn(f64) -> Gaze) -> Self {
        let (desk, mut run) = (Self::new(), crate::runs::start(overrides));
        let mut recorder = Recorder::create(&desk.path("run.mcap"), false, &run, &gaze(0.0)).unwrap();
        let input = Input::new(stick, None);
        for _ in 0..TICK_RATE {
            run.tick(input);
            recorder.after_tick(&run, input, &gaze(run.seconds())).unwrap();
        }
        recorder.finish(&run).unwrap();
        desk
    }

    pub fn still(&self, arguments: &str) -> RgbImage {
        succeed(&mut self.export(&format!("-o still.png --force {arguments}")));
        image::open(self.path("still.png")).unwrap().into_rgb8()
    }

    /// As ffprobe describes them.
    pub fn streams(&self, name: &str) -> Vec<Value> {
        let report =
            succeed(&mut self.command("ffprobe", &format!("-v error -show_streams -of json {name}")));
        serde_json::from_slice::<Value>(&report).unwrap()["streams"].as_array().unwrap().clone()
    }

    /// As ffmpeg decodes it, going by the file's own tags.
    pub fn frames(&self, name: &str, [width, height]: [u32; 2]) -> Vec<RgbImage> {
        let line = format!("-i {name} -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -");
        let bytes = succeed(&mut self.command("ffmpeg", &line));
        let frame = |bytes: &[u8]| RgbImage::from_raw(width, height, bytes.to_vec()).unwrap();
        bytes.chunks(3 * (width * height) as usize).map(frame).collect()
    }
}

/// The mean difference of a channel, out of 255.
pub fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    one.iter().zip(other.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / one.len() as f64
}

/// The difference as it looks from a step back, where grain blends.
pub fn blurred_difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let [one, other] = [one, other].map(|picture| imageops::thumbnail(picture, 32, 18));
    difference(&one, &other)
}

#[test]
fn ffprobe_finds_a_video_that_a_browser_plays() {
    let desk = Desk::with_replay("--seconds 1");
    assert_says(
        &mut desk.export("-o out.mp4 --size 97x55 --fps 29.97 --from 0.4 --to 0.5 --speed 0.25"),
        0,
        "98x56",
    );
    let report =
        succeed(&mut desk.command("ffprobe", "-v error -count_frames -show_streams -of json out.mp4"));
    let stream = &serde_json::from_slice::<Value>(&report).unwrap()["streams"][0];
    let expected = json!({
        "codec_name": "h264", "pix_fmt": "yuv420p", "width": 98, "height": 56,
        "r_frame_rate": "2997/100", "nb_read_frames": "12",
        "color_range": "tv", "color_space": "bt709", "color_primaries": "bt709", "color_transfer": "iec61966-2-1",
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&stream[key], value, "{key}"));
    let bytes = desk.read("out.mp4");
    let place = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"));
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_videos_frames_have_the_moments_and_the_colours_of_the_stills() {
    let desk = Desk::with_replay(LIVELY);
    succeed(&mut desk.export(&format!("-o out.mp4 {SMALL} --from 1.5 --to 2.5 --fps 2 --speed 0.5")));
    let frames = desk.frames("out.mp4", [128, 72]);
    let still = desk.still(&format!("{SMALL} --at 1.75"));
    let errors: Vec<_> = frames.iter().map(|frame| blurred_difference(frame, &still)).collect();
    assert!(errors.len() == 4 && errors[1] < 1.0 && errors[0].min(errors[2]) > 3.0, "{errors:?}");
}

#[test]
#[ignore = "slow tier: it makes each film twice"]
fn the_same_command_gives_the_same_film() {
    let desk = Desk::with_replay("--seconds 0.2");
    for ending in ["mp4", "gif"] {
        let [one, other] = ["one", "other"].map(|name| {
            succeed(&mut desk.export(&format!("-o {name}.{ending} {SMALL} --hud --fps 15")));
            desk.read(&format!("{name}.{ending}"))
        });
        assert!(one == other, "{ending}");
    }
}

#[test]
#[ignore = "slow tier: it makes several films"]
fn a_gif_keeps_time_and_colour_with_nothing_installed() {
    let desk = Desk::with_replay(LIVELY);
    let read = |arguments: &str| -> Vec<(u16, RgbImage)> {
        succeed(desk.export(&format!("-o out.gif --force {SMALL} {arguments}")).env("PATH", desk.path("")));
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(std::io::Cursor::new(desk.read("out.gif"))).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let picture =
            |bytes: &[u8]| DynamicImage::from(RgbaImage::from_raw(128, 72, bytes.to_vec()).unwrap());
        decoder
            .into_iter()
            .map(Result::unwrap)
            .map(|frame| (frame.delay, picture(&frame.buffer).into_rgb8()))
            .collect()
    };
    let delays = |frames: &[(u16, RgbImage)]| frames.iter().map(|frame| frame.0).collect::<Vec<_>>();
    let frames = read("--from 1 --to 1.2 --fps 30");
    assert_eq!(delays(&frames), [3, 4, 3, 3, 4, 3]);
    let error = blurred_difference(&frames[2].1, &desk.still(&format!("{SMALL} --at 1.07")));
    assert!(error < 1.0, "{error}");
    // Any shorter delay would be played as a tenth of a second.
    assert_eq!(delays(&read("--to 0.06 --fps 100")), [2, 2, 2]);
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn the_hud_shows_where_the_stick_is() {
    let [left, right] = [-1.0, 1.0].map(|x| Desk::with_player(DVec2::new(x, 0.0), |_| Gaze::default()));
    // So early that only the stick has moved.
    let still = |desk: &Desk, hud: &str| {
        desk.still(&format!("--size 640x360 --quality low --camera audience --at 0.1 {hud}"))
    };
    let ring = |shown: &RgbImage, other: &RgbImage| {
        let whiter =
            shown.enumerate_pixels().filter(|&(x, y, pixel)| pixel[2].saturating_sub(other[(x, y)][2]) > 100);
        let (sum, count) = whiter.fold((0, 0), |(sum, count), (x, ..)| (sum + x, count + 1));
        (count > 10).then(|| sum / count)
    };
    let [pushed_left, pushed_right] = [&left, &right].map(|desk| still(desk, "--hud"));
    let places = [ring(&pushed_left, &pushed_right), ring(&pushed_right, &pushed_left)].map(Option::unwrap);
    assert!(places[0] + 40 < places[1], "{places:?}");
    assert_eq!(ring(&still(&left, ""), &still(&right, "")), None);
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_film_looks_where_the_player_did_unless_it_is_given_a_camera() {
    let orbiting = |yaw| {
        Desk::with_player(DVec2::ZERO, |_| Gaze { camera: "orbit", look: DVec2::X * yaw, ..Gaze::default() })
    };
    let (plain, turned) = (orbiting(0.0), orbiting(1.0));
    let chosen = turned.still(&format!("{SMALL} --camera orbit"));
    assert!(plain.still(SMALL) == chosen && difference(&turned.still(SMALL), &chosen) > 1.0);
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_recorded_head_loses_its_tremor_and_keeps_its_turn() {
    let still = |yaw: fn(f64) -> f64| {
        let orientation = |time| Quat::from_rotation_y(yaw(time) as f32) * Quat::from_rotation_x(0.6);
        let head = |time| Some(Pose { position: Vec3::new(0.0, 1.6, 9.0), orientation: orientation(time) });
        Desk::with_player(DVec2::ZERO, |time| Gaze { head: head(time), ..Gaze::default() }).still(SMALL)
    };
    // The still is of 0.5 s, when the last two have both turned by 0.1 rad.
    let steady = still(|_| 0.0);
    let trembling = difference(&steady, &still(|time| 0.1 * libm::cos(4.0 * std::f64::consts::TAU * time)));
    let turning = difference(&steady, &still(|time| 0.2 * time));
    assert!(trembling < 0.1 * turning, "{trembling} {turning}");
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_recorded_hand_shows_to_the_recorded_head_alone() {
    let at = |z| Some(Pose { position: Vec3::new(0.0, 1.6, z), orientation: Quat::IDENTITY });
    let [empty, holding] = [None, at(8.75)].map(|hand| {
        Desk::with_player(DVec2::ZERO, |_| Gaze { head: at(9.0), hands: [None, hand], ..Gaze::default() })
    });
    assert!(empty.still(SMALL) != holding.still(SMALL));
    let from_behind = format!("{SMALL} --camera orbit");
    assert!(empty.still(&from_behind) == holding.still(&from_behind));
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_film_shows_the_other_poles_and_can_glide_among_them() {
    let [alone, among] =
        [0, 40].map(|poles| Desk::with_replay(&format!("--seconds 0.6 --set street.poles={poles}")));
    let [audience, street] = ["audience", "street"].map(|camera| format!("{SMALL} --camera {camera}"));
    let glide = among.still(&street);
    assert!(difference(&glide, &alone.still(&street)) > 3.0);
    assert!(difference(&glide, &among.still(&audience)) > 3.0);
}

#[test]
fn a_machine_that_lacks_something_is_told_the_cure() {
    let desk = Desk::with_replay("--seconds 0.1");
    for cure in ["apt install ffmpeg", ".gif"] {
        assert_says(desk.export("-o out.mp4").env("PATH", desk.path("")), 1, cure);
    }
    for ending in ["mp4", "gif", "png"] {
        assert_says(desk.export(&format!("-o out.{ending}")).envs(NO_GPU), 1, "mesa-vulkan-drivers");
    }
    assert_eq!(desk.names(), ["run.mcap"]);

    let doctor =
        |path| String::from_utf8(desk.kanto("doctor").env("PATH", path).output().unwrap().stdout).unwrap();
    assert!(doctor(std::env::var_os("PATH").unwrap()).contains("found: ffmpeg"));
    assert!(doctor(desk.path("").into()).contains("not found: for .mp4, install ffmpeg"));
}

#[cfg(unix)]
#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn an_encoder_that_fails_is_quoted_and_spoils_no_file() {
    let (desk, programs) = (Desk::with_replay("--seconds 0.1"), Desk::new());
    let script = "#!/bin/sh\ncase $1 in -encoders | -version) echo a b libx264 ;; *) echo Out of tape >&2; exit 3 ;; esac";
    // Written by a child: a file that this process had open for writing might still be busy when it is run.
    succeed(programs.command("sh", "-c").args([r#"printf %s "$0" >ffmpeg && chmod +x ffmpeg"#, script]));
    std::fs::write(desk.path("out.mp4"), "mine").unwrap();
    assert_says(
        desk.export("-o out.mp4 --force --size 256x144").env("PATH", programs.path("")),
        1,
        "Out of tape",
    );
    assert!(desk.names() == ["out.mp4", "run.mcap"] && desk.read("out.mp4") == b"mine");
}

#[cfg(unix)]
#[test]
#[ignore = "slow tier: it makes several films"]
fn a_path_is_only_a_path_to_ffmpeg() {
    let desk = Desk::with_replay("--seconds 0.04");
    for folder in ["-an", "pipe:1", "竿燈 %03d 'x'"] {
        std::fs::create_dir(desk.path(folder)).unwrap();
        succeed(desk.export("--size 16x16").arg(format!("--output={folder}/-y.mp4")));
        assert_eq!(&desk.read(&format!("{folder}/-y.mp4"))[4..8], b"ftyp");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow tier: it makes a long film"]
fn memory_does_not_grow_with_a_films_length() {
    let desk = Desk::with_replay("--seconds 10 --set model=rigid");
    let [short, long] = [1, 10].map(|seconds| {
        peak_kilobytes(
            &mut desk.export(&format!("-o {seconds}.gif --size 32x18 --quality low --fps 50 --to {seconds}")),
        )
    });
    assert!(short > 0 && long < short + 45_000, "{short} kB for 50 frames, and {long} kB for 500");
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_left_handed_player_is_filmed_with_his_left_arm() {
    let head = Some(Pose { position: Vec3::new(0.0, 1.7, 0.5), orientation: Quat::IDENTITY });
    let [right, left] = [false, true].map(|left_handed| {
        Desk::with_player_in("control=direct", DVec2::ZERO, |_| Gaze { head, left_handed, ..Gaze::default() })
    });
    for arguments in [SMALL.to_owned(), format!("{SMALL} --camera close")] {
        assert!(right.still(&arguments) != left.still(&arguments), "{arguments}");
    }
}

/// Runs a command, which must succeed, and returns its peak resident memory.
#[cfg(target_os = "linux")]
pub fn peak_kilobytes(command: &mut std::process::Command) -> u64 {
    let (mut child, mut peak) = (command.stderr(std::process::Stdio::null()).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mut words = status.split_whitespace().skip_while(|word| *word != "VmHWM:");
        peak = words.nth(1).map_or(peak, |kilobytes| kilobytes.parse::<u64>().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success());
    peak
}

#[test]
#[ignore = "slow tier: it simulates the full street three times"]
fn a_moment_is_the_same_picture_in_play_after_a_seek_and_in_a_still_with_poles_falling() {
    use crate::desktop::player::Player;

    let desk = Desk::new();
    let wind = [
        "street.poles=280",
        "air.wind_speed=3.5",
        "control=auto",
        "support.skill=3",
        "support.technique=shoulder",
        "rig.crossbars=[]",
    ];
    let mut player = Player::recorded_in(desk.0.path(), &wind);
    let mut offscreen = crate::render::open(kanto::render::Quality::Low);
    player.wait(30.0);
    let (time, played) = (player.app.street().time, player.app.street().clone());
    assert!(played.poles.iter().any(|pole| pole.spine[8].y < 2.0), "no pole is down");
    let file = player.app.replay_path().unwrap().to_owned();
    player.wait(10.0);
    player.watch(kanto::viewer::library::Origin::File(file.clone()));
    player.tap(&[gilrs::Button::South]);
    player.seek(time + 5.0);
    player.wait(2.0);
    player.seek(time);
    player.wait(8.0);

    std::fs::rename(file, desk.path("run.mcap")).unwrap();
    let still = desk.still(&format!("--at {time} --camera street --size 480x270 --quality low"));
    let shot = kanto::present::Shot::Camera(kanto::scene::Camera::Street, Default::default());
    let sought =
        kanto::present::Presentation { shot, framing: Default::default(), ..player.app.presentation() };
    for presentation in [sought, kanto::present::Presentation { street: Some(&played), ..sought }] {
        let mut scene = Default::default();
        presentation.fill(&mut scene);
        let picture = offscreen.render(&scene, &presentation.view(480.0 / 270.0), [480, 270]).unwrap();
        assert_eq!(difference(&DynamicImage::from(picture).into_rgb8(), &still), 0.0);
    }
}

#[test]
#[ignore = "slow tier: it starts the renderer twice"]
fn the_lab_colours_the_pole_by_its_stress_and_adds_its_legend() {
    let desk = Desk::with_replay("--seconds 2 --set rig.extensions=4");
    let [plain, lab] =
        ["", "--lab"].map(|flag| desk.still(&format!("--camera orbit --size 640x360 --quality low {flag}")));
    let violet = |picture: &RgbImage| {
        let middle = picture.enumerate_pixels().filter(|(x, ..)| (200..440).contains(x));
        middle.filter(|(.., pixel)| pixel[2] > 130 && pixel[2] / 2 > pixel[1].min(pixel[0])).count()
    };
    let corner = |picture| imageops::crop_imm(picture, 14, 14, 130, 90).to_image();
    assert!(violet(&lab) > violet(&plain) + 20 && difference(&corner(&lab), &corner(&plain)) > 5.0);
}
