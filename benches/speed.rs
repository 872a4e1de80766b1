//! `cargo bench --no-default-features`: the speed of the physics and of replays, on one core.
//!
//! Each figure has a state hash beside it, which shows that two builds did the same work.

use std::error::Error;
use std::time::{Duration, Instant};

use kanto::replay::{Gaze, Pace, Recorder, Replay};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::{Input, TICK_RATE};

const MINUTE: u32 = 60 * TICK_RATE;

fn start(overrides: &str) -> Result<Run, Box<dyn Error>> {
    Ok(Run::new(&overrides.split_whitespace().fold(Source::default(), Source::with).resolve()?)?)
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

/// The best of five minutes of `overrides`.
fn physics(name: &str, overrides: &str) -> Result<(), Box<dyn Error>> {
    let (mut run, mut best) = (start(overrides)?, Duration::MAX);
    for _ in 0..5 {
        run.restart();
        best = best.min(timed(|| (0..MINUTE).for_each(|_| _ = run.tick(Input::default()))).0);
    }
    let (tick, speed) = (best / MINUTE, 60.0 / best.as_secs_f64());
    println!("{name:24} {tick:10.1?} a tick {speed:6.0} times real time  {}", run.summary().state_hash);
    Ok(())
}

fn one_hour_replay() -> Result<(), Box<dyn Error>> {
    let (mut run, file) = (start("control=auto air.wind_speed=2")?, tempfile::NamedTempFile::new()?);
    let mut recorder = Recorder::create(file.path(), true, &run, &Gaze::default(), Pace::Patient)?;
    for _ in 0..60 * MINUTE {
        run.tick(Input::default());
        recorder.after_tick(&run, Input::default(), &Gaze::default());
    }
    recorder.finish(&run)?;
    let (opening, replay) = timed(|| Replay::open(file.path()));
    let (replay, mut slowest) = (replay?, Duration::ZERO);
    for seek in 0..500 {
        let (seeking, frame) = timed(|| replay.frame_at(f64::from(seek) * 1237.3 % 3600.0));
        frame?;
        slowest = slowest.max(seeking);
    }
    let (taking_over, resumed) = timed(|| replay.resume_at(3599.99));
    resumed?;
    let (megabytes, summary) = (file.path().metadata()?.len() as f64 / 1e6, run.summary());
    println!(
        "one-hour replay ({}): {megabytes:.0} MB, opens in {opening:.0?}, slowest of 500 seeks {slowest:.1?}, \
         takes over in {taking_over:.0?}  {}",
        summary.outcome, summary.state_hash
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    for model in ["rigid", "modal", "beam"] {
        physics(model, &format!("model={model} control=auto air.wind_speed=2"))?;
    }
    // Ten times the lanterns should cost about ten times as much, and not a hundred.
    for lanterns in [5, 50] {
        let row =
            |row| format!("{{height={},length={},lanterns={lanterns}}}", 3 + row, f64::from(lanterns) * 0.47);
        let rows = (0..10).map(row).collect::<Vec<_>>().join(",");
        let rig = format!("model=rigid support.kind=clamped air.wind_speed=3 rig.crossbars=[{rows}]");
        physics(&format!("{} lanterns in contact", 10 * lanterns), &rig)?;
    }
    one_hour_replay()
}
