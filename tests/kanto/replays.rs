//! Recording, watching, verifying and taking over.

use std::io;
use std::path::Path;

use glam::{DQuat, DVec2, DVec3};
use kanto::replay::{Error, Gaze, MarkKind, Recorder, Replay, Sampler, Writer};
use kanto::run::table::Row;
use kanto::run::{Coach, Run, SnapshotBuffer};
use kanto::sim::{Command, Event, Input, Outcome, Technique};
use kanto::snapshot::{PoleNode, Pose, Snapshot};

use crate::runs::*;

/// Eight seconds that cover everything: a stick, a headset, a technique, an extension and a fall.
pub const EVENTFUL: &str = "rig.preset=yowaka control=guided support.technique=nagashi air.wind_speed=14";

fn input_at(tick: u64) -> Input {
    let command = match tick {
        10 => Some(Command::AddExtension),
        200 => Some(Command::Technique(Technique::Forehead)),
        _ => None,
    };
    Input::new(DVec2::from(libm::sincos(tick as f64 / 100.0)) * 0.2, command)
}

fn gaze_at(tick: u64) -> Gaze {
    let time = tick as f64 / 240.0;
    // A tremor of about a millimetre, which is what makes real tracking costly to store.
    let tremor =
        |part: f64| DVec3::new(1.1, 2.3, 3.7).map(|rate| libm::sin(rate * tick as f64 + part)) * 1e-3;
    let pose = |part: f64| Pose {
        position: (DVec3::new(part, 1.6, 0.1 * libm::sin(time)) + tremor(part)).as_vec3(),
        orientation: DQuat::from_scaled_axis(DVec3::X * libm::sin(time + part) + tremor(part + 1.0))
            .as_quat(),
    };
    Gaze {
        camera: "orbit",
        look: DVec2::X * 0.1 * time,
        head: Some(pose(0.0)),
        hands: [Some(pose(-0.3)), Some(pose(0.3))],
        left_handed: true,
    }
}

/// Records `seconds` more of the run to a file, calling `watch` at each tick.
fn record(run: &mut Run, seconds: f64, path: &Path, mut watch: impl FnMut(&Run)) {
    let mut recorder = Recorder::create(path, true, run, &gaze_at(run.state().tick)).unwrap();
    for _ in 0..ticks(seconds) {
        let mut input = input_at(run.state().tick);
        if run.scenario().control == kanto::sim::Control::Direct {
            input = input.with_hand(gaze_at(run.state().tick).hands[1].unwrap().position.as_dvec3());
        }
        run.tick(input);
        recorder.after_tick(run, input, &gaze_at(run.state().tick)).unwrap();
        watch(run);
    }
    recorder.finish(run).unwrap();
}

pub fn recording(overrides: &str, seconds: f64, watch: impl FnMut(&Run)) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    record(&mut start(overrides), seconds, file.path(), watch);
    std::fs::read(file.path()).unwrap()
}

fn points(snapshot: &Snapshot) -> Vec<DVec3> {
    let body = snapshot.bearer.as_ref().unwrap().skeleton;
    let lanterns = snapshot.lanterns.iter().map(|lantern| lantern.hang_point + lantern.cord * 0.19);
    let joints = [body.head, body.arms[1].wrist, body.legs[0].toe, snapshot.support];
    snapshot.pole.iter().map(|node| node.position).chain(lanterns).chain(joints).collect()
}

#[test]
fn the_pose_track_shows_what_was_played_to_a_fifth_of_a_millimetre() {
    let mut played = Vec::new();
    let replay = Replay::from_bytes(recording(EVENTFUL, 8.0, |run| played.push(run.snapshot()))).unwrap();
    assert!(played.iter().any(|snapshot| !snapshot.sparks.is_empty()));
    for (tick, live) in (1..).zip(&played) {
        let frame = replay.frame_at(live.time).unwrap();
        let error =
            points(&frame.snapshot).iter().zip(points(live)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max);
        if tick % 8 == 0 {
            assert!(error < 2e-4, "{error} m at {} s", live.time);
            assert_eq!(
                (frame.snapshot.sparks.len(), frame.snapshot.extensions),
                (live.sparks.len(), live.extensions)
            );
            assert!(
                frame
                    .snapshot
                    .lanterns
                    .iter()
                    .zip(&live.lanterns)
                    .all(|(a, b)| (a.life > 0.0) == (b.life > 0.0))
            );
            let (head, expected) = (frame.gaze.head.unwrap(), gaze_at(tick).head.unwrap());
            assert!(
                head.position.distance(expected.position) < 1e-4
                    && head.orientation.abs_diff_eq(expected.orientation, 2e-4)
            );
            assert!(frame.gaze.left_handed);
            assert!(frame.gaze.camera == "orbit" && frame.gaze.look.distance(gaze_at(tick).look) < 1e-4);
        } else if (0.5..2.0).contains(&live.time) {
            assert!(error < 0.01, "{error} m between frames at {} s", live.time);
        }
    }
}

#[test]
fn seeking_gives_what_playing_through_gives() {
    let mut hashes = Vec::new();
    let bytes = recording(EVENTFUL, 8.0, |run| hashes.push(run.state().hash()));
    let (played, sought) = (Replay::from_bytes(bytes.clone()).unwrap(), Replay::from_bytes(bytes).unwrap());
    let frames: Vec<_> = (0..1920).map(|tick| played.frame_at(f64::from(tick) / 240.0).unwrap()).collect();
    for tick in [1919, 1, 1200, 1199, 120, 1201, 777] {
        let time = tick as f64 / 240.0;
        assert_eq!(sought.frame_at(time).unwrap(), frames[tick]);
        assert_eq!(sought.resume_at(time).unwrap().state().hash(), hashes[tick - 1]);
    }
    assert_eq!(sought.frame_at(-1.0).unwrap(), frames[0]);
    assert_eq!(sought.frame_at(1e9).unwrap().snapshot.time, 8.0);
}

#[test]
fn events_marks_and_rows_are_those_of_the_run() {
    let (mut events, mut rows) = (Vec::new(), Vec::new());
    let replay = Replay::from_bytes(recording(EVENTFUL, 8.0, |run| {
        events.extend(run.events().iter().map(|event| (run.seconds(), std::mem::discriminant(event))));
        rows.extend(Row::due(run, &mut SnapshotBuffer::default()));
    }))
    .unwrap();
    let stored =
        [(0.0, 4.3), (4.3, 8.0)].map(|(after, until)| replay.events_between(after, until).unwrap()).concat();
    assert!(stored.iter().map(|(time, event)| (*time, std::mem::discriminant(event))).eq(events));
    assert!(stored.iter().any(|(_, event)| matches!(event, Event::Contact { .. })));
    assert!(replay.rows().skip(1).map(Result::unwrap).eq(rows));
    let kinds: Vec<MarkKind> = replay.marks().iter().map(|mark| mark.kind).collect();
    for kind in [MarkKind::Extension(1), MarkKind::CandleOut, MarkKind::Ended(Outcome::Fell)] {
        assert!(kinds.contains(&kind), "{kind:?} is not in {kinds:?}");
    }
}

#[test]
fn any_kind_of_run_verifies() {
    let custom = "rig.sections=[{length=3.3},{length=2.1,strength=1e8}] rig.crossbars=[{height=5.4,lanterns=3}] seed=9";
    let diverging = "air.wind_speed=100 air.density=50 rig.lantern.mass=0.01";
    for overrides in [
        EVENTFUL,
        "model=modal control=balance",
        "control=direct",
        "model=rigid support.kind=pinned",
        custom,
        diverging,
    ] {
        let mut last = None;
        let replay = Replay::from_bytes(recording(overrides, 5.4, |run| last = Some(run.summary()))).unwrap();
        let (verdict, last) = (replay.verify().unwrap(), last.unwrap());
        assert_eq!(
            (verdict.matches, verdict.seconds, verdict.state_hash),
            (true, last.seconds, last.state_hash),
            "{overrides}"
        );
        assert_eq!(replay.scenario().unwrap(), scenario(overrides));
    }
}

#[test]
fn a_run_that_took_over_is_a_replay_of_its_own() {
    let mut run = Replay::from_bytes(recording(EVENTFUL, 3.0, |_| ())).unwrap().resume_at(1.3).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    record(&mut run, 1.0, file.path(), |_| ());
    let replay = Replay::open(file.path()).unwrap();
    assert_eq!((replay.start(), replay.end(), replay.verify().unwrap().matches), (1.3, 2.3, true));
    assert_eq!(replay.resume_at(2.3).unwrap().state(), run.state());
}

#[test]
fn verify_finds_a_recording_whose_inputs_are_not_the_runs() {
    let (mut run, folder) = (start(""), tempfile::tempdir().unwrap());
    let path = folder.path().join("false.mcap");
    let mut recorder = Recorder::create(&path, false, &run, &Gaze::default()).unwrap();
    for tick in 0..480 {
        run.tick(Input::new(DVec2::X * f64::from(u8::from(tick == 300)) * 1e-4, None));
        recorder.after_tick(&run, Input::default(), &Gaze::default()).unwrap();
    }
    recorder.finish(&run).unwrap();
    let output = kanto(["verify", "--json", path.to_str().unwrap()]);
    let verdict: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &verdict["matches"], &verdict["seconds"]),
        (Some(1), &false.into(), &1.5.into())
    );
}

#[test]
fn a_minute_in_a_headset_takes_under_two_megabytes_even_with_a_fall() {
    let falls_late = "air.wind_speed=3 control=auto load.tip_force=[600,0,0] load.ramp=150 rig.extensions=2";
    let mut held_for = 0.0;
    let bytes = recording(falls_late, 60.0, |run| held_for = run.held_seconds());
    println!("{} bytes, held for {held_for:.1} s", bytes.len());
    assert!(held_for < 58.0 && bytes.len() < 2_000_000, "{} bytes", bytes.len());
}

#[test]
fn a_recording_never_replaces_a_file_unasked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "precious").unwrap();
    let output = kanto(["sim", "--seconds", "1", "--record", file.path().to_str().unwrap()]);
    assert_eq!(
        (output.status.code(), std::fs::read_to_string(file.path()).unwrap().as_str()),
        (Some(2), "precious")
    );
}

#[test]
fn a_full_disk_is_reported_as_that_and_not_as_an_error_of_the_format() {
    let run = start("model=rigid control=auto rig.preset=yowaka");
    let mut writer = Writer::new(io::Cursor::new([0; 100]), None, &run).unwrap();
    let (_, first) = Sampler::start(&run, &Gaze::default());
    assert_eq!(writer.write(&first).unwrap_err().kind(), io::ErrorKind::WriteZero);
}

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays/version-1.mcap");

/// Never regenerate this file. It represents the replays that users of that release have kept.
#[test]
fn a_version_1_replay_still_opens_whole() {
    let replay = Replay::open(Path::new(VERSION_1)).unwrap();
    assert_eq!((replay.start(), replay.end(), replay.warning()), (0.0, 8.0, None));
    assert_eq!(replay.scenario().unwrap().rig.preset, kanto::sim::Preset::Yowaka);
    assert_eq!(replay.ending().map(|(_, outcome)| outcome), Some(Outcome::Fell));
    assert!(replay.events_between(0.0, 8.0).unwrap().len() > 100);
    // The table is JSON and the poses are packed, so their agreement checks the unpacking.
    let rows: Vec<Row> = replay.rows().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 161);
    for (tenths, row) in (0..).zip(rows.iter().step_by(2)) {
        let frame = replay.frame_at(row.time).unwrap();
        let shown = Row::of(&frame.snapshot, Technique::Hand);
        assert!(tip(&frame.snapshot).distance(DVec3::new(row.tip_x, row.tip_y, row.tip_z)) < 1e-4);
        assert!(
            (shown.lantern_swing - row.lantern_swing).abs() < 0.01
                && (shown.energy - row.energy).abs() < 0.01
        );
        assert!((shown.com_margin.unwrap() - row.com_margin.unwrap()).abs() < 1e-4 && shown.lit == row.lit);
        assert!(
            frame.gaze.hands[1].unwrap().position.distance(gaze_at(24 * tenths).hands[1].unwrap().position)
                < 1e-4
        );
    }
    // It verifies for as long as the physics version stays the same.
    assert!(matches!(replay.verify().map(|verdict| verdict.matches), Ok(true) | Err(Error::OtherPhysics(1))));
}

/// As above. It has a hand-over and a rival, its bearers tire, and its pole breaks.
#[test]
fn a_version_2_replay_still_opens_whole() {
    let replay = Replay::from_bytes(include_bytes!("../replays/version-2.mcap")).unwrap();
    let (lost, outcome) = replay.ending().unwrap();
    assert_eq!((outcome, replay.warning()), (Outcome::Broke, None));
    let events = replay.events_between(0.0, replay.end()).unwrap();
    assert!(["Snapped", "HandedOver"].iter().all(|kind| format!("{events:?}").contains(kind)));
    for row in replay.rows().step_by(2).map(Result::unwrap) {
        let snapshot = replay.frame_at(row.time).unwrap().snapshot;
        let bearer = snapshot.bearer.as_ref().unwrap();
        assert!((bearer.stamina - row.stamina.unwrap()).abs() < 1e-3 && bearer.slip_limit.is_some());
        assert!((snapshot.stress_share() - row.stress.unwrap()).abs() < 1e-3, "at {} s", row.time);
        assert_eq!(PoleNode::pieces(&snapshot.pole).count() > 1, row.time >= lost);
        assert_eq!(
            (Some(bearer.number + 1), snapshot.team.len(), snapshot.rival.unwrap().town),
            (row.bearer, 1, 3)
        );
    }
}

#[test]
fn once_under_way_recording_and_coaching_allocate_nothing() {
    let (mut run, mut coach) =
        (start("mode=contest control=auto support.skill=3 air.wind_speed=0"), Coach::default());
    let (mut sampler, _) = Sampler::start(&run, &gaze_at(0));
    let mut allocations_in_a_batch = || {
        let half_second = || {
            for _ in 0..ticks(0.5) {
                run.tick(Input::default());
                coach.observe(&run);
                if let Some(batch) = sampler.after_tick(&run, Input::default(), &gaze_at(run.state().tick)) {
                    sampler.recycle(batch);
                }
            }
        };
        allocation_counter::measure(half_second).count_total
    };
    let counts: Vec<u64> = (0..110).map(|_| allocations_in_a_batch()).collect();
    assert!(counts[0] > 0 && counts[70..].iter().all(|&count| count == 0), "{counts:?}");
}
