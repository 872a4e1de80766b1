//! The sound of a real MP4, as ffmpeg decodes it.

use kanto::replay::Replay;
use kanto::sim::{Event, Outcome};
use kanto::snapshot::StreetSnapshot;

use super::{Desk, assert_says, succeed};
use crate::audio::Recording;

const TINY: &str = "--size 16x16 --quality low --fps 5";

impl Desk {
    /// Of an export with these arguments, through an ffmpeg filter.
    pub fn sound(&self, arguments: &str, filter: &str) -> Recording {
        succeed(&mut self.export(&format!("-o out.mp4 --force {TINY} {arguments}")));
        let bytes = succeed(&mut self.command("ffmpeg", &format!("-i out.mp4 -af {filter} -f f32le -")));
        let samples: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        Recording(samples.as_chunks().0.to_vec())
    }
}

#[test]
fn a_videos_sound_is_as_long_as_its_picture_and_does_not_clip() {
    let desk = Desk::with_replay("--seconds 5 --set control=balance --set start.roll=12");
    let recording = desk.sound("--from 1 --to 4", "anull");
    assert!(recording.level(0.0..3.0) > 0.02 && recording.peak() < 0.95, "{}", recording.peak());
    let streams = desk.streams("out.mp4");
    assert!(streams[1]["codec_name"] == "aac" && streams[1]["channels"] == 2);
    for stream in [&streams[0], &streams[1]] {
        assert!(stream["start_time"] == "0.000000" && stream["duration"] == "3.000000", "{stream}");
    }
    assert_eq!(desk.names(), ["out.mp4", "run.mcap"]);
}

/// The moment, to a millisecond, at which the level rises most over that of the 50 ms before.
fn sharpest_rise(recording: &Recording) -> f64 {
    let rise = |at: f64| recording.level(at..at + 0.05) - 2.0 * recording.level(at - 0.05..at);
    let moments =
        (60..(recording.seconds() * 1e3) as u32 - 60).map(|milliseconds| f64::from(milliseconds) / 1e3);
    moments.map(|at| (rise(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

#[test]
#[ignore = "slow tier: it makes several films"]
fn a_videos_sound_keeps_time_with_its_replay_at_any_speed() {
    let desk = Desk::with_replay("--seconds 3 --set street.poles=1");
    // The whistle is the one long sound at this pitch.
    for (from, to, speed) in [(1.0, 2.0, 1.0), (1.37, 1.57, 0.2), (0.2, 3.0, 4.0)] {
        let arguments = format!("--from {from} --to {to} --speed {speed}");
        let heard = sharpest_rise(&desk.sound(&arguments, "bandpass=2900:width_type=h:width=200"));
        let due = (StreetSnapshot::WHISTLE - from) / speed;
        assert!((heard - due).abs() < 0.025, "{arguments}: {heard} for {due}");
    }
}

#[test]
fn a_break_is_heard_in_the_video_when_it_happens() {
    let desk = Desk::with_replay("--seconds 1 --set gravity=100");
    let events = Replay::open(&desk.path("run.mcap")).unwrap().events_between(0.0, 1.0).unwrap();
    let broke = events.iter().find(|(_, event)| *event == Event::Ended(Outcome::Broke)).expect("no break").0;
    let arguments = format!("--camera orbit --from {} --to {} --speed 0.1", broke - 0.05, broke + 0.03);
    let heard = sharpest_rise(&desk.sound(&arguments, "highpass=1000"));
    assert!((heard - 0.5).abs() < 0.01, "{heard}");
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn the_hud_of_a_film_shows_the_call_while_the_crowd_makes_it() {
    let desk = Desk::with_replay("--seconds 7");
    let written = |at: f64| {
        let [with, without] = ["--hud", ""].map(|hud| {
            succeed(
                &mut desk
                    .export(&format!("-o still.png --force --size 640x360 --quality low --at {at} {hud}")),
            );
            image::open(desk.path("still.png")).unwrap().crop_imm(110, 320, 170, 35).into_rgb8()
        });
        // The words are white, and nothing else that the HUD adds there is brighter than the picture.
        with.pixels()
            .zip(without.pixels())
            .filter(|(with, without)| with[2] > 130 && with[2] > without[2])
            .count()
    };
    let [none, first, both] = [3.0, 5.0, 6.5].map(written);
    assert!(none == 0 && first > 30 && both > first + 30, "{none} {first} {both}");
}

#[test]
fn a_video_of_over_a_day_is_refused() {
    let desk = Desk::with_replay("--seconds 90 --set model=rigid --set rig.crossbars=[]");
    assert_says(&mut desk.export("-o out.mp4 --speed 0.001 --fps 0.01"), 2, "the most is 86400");
}
