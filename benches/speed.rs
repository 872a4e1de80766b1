//! `cargo bench --no-default-features --bench speed`: the speed of the physics and of replays, on one core.
//!
//! Each figure has a state hash beside it, which shows that two builds did the same work.
//! `scripts/compare-speed` gives it MuJoCo's speed, and it then runs only the work that is compared.

use std::error::Error;
use std::time::{Duration, Instant};

use kanto::replay::{Gaze, Pace, Recorder, Replay};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::{Input, Scenario, TICK_RATE};
use kanto::street::{self, Street};

const MINUTE: u32 = 60 * TICK_RATE;

fn start(overrides: &str) -> Result<Run, Box<dyn Error>> {
    Ok(Run::new(&overrides.split_whitespace().fold(Source::default(), Source::with).resolve()?)?)
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

/// Prints how many times faster than real time some work ran, and than MuJoCo if that is known.
fn report(name: &str, (simulated, ticks): (f64, u32), took: Duration, hash: &str, peer: Option<f64>) {
    let (tick, speed) = (took / ticks, simulated / took.as_secs_f64());
    let ratio = peer.map(|peer| format!("{:.1} × MuJoCo", speed / peer)).unwrap_or_default();
    println!("{name:34} {tick:8.1?} a tick {speed:6.0} × real time {ratio:>14}  {hash}");
}

/// The best of five minutes.
fn physics(name: &str, fresh: &Run, peer: Option<f64>) {
    let minute = |mut run: Run| {
        let (took, ()) = timed(|| (0..MINUTE).for_each(|_| _ = run.tick(Input::default())));
        (took, run.summary().state_hash)
    };
    if let Some((best, hash)) = std::iter::repeat_n(fresh.clone(), 5).map(minute).min() {
        report(name, (60.0, MINUTE), best, &hash, peer);
    }
}

/// The best of some first minutes of a street, on this thread, for each pole.
fn street(poles: u32, tries: usize, peer: Option<f64>) {
    let minute = |_| {
        let mut street = Street::new(&Scenario::default(), poles as usize);
        let (took, ()) = timed(|| (1..=60).for_each(|second| street.follow(second.into())));
        (took, street.hash(), street.standing())
    };
    if let Some((best, hash, standing)) = (0..tries).map(minute).min() {
        let (name, work) = (
            format!("street of {poles} ({standing} stand)"),
            (60.0 * f64::from(poles), 60 * street::TICK_RATE * poles),
        );
        report(&name, work, best, &format!("{hash:016x}"), peer);
    }
}

/// A clamped pole in a wind, with ten rows of `lanterns` that hang 2 cm apart.
fn crowded(lanterns: u32) -> Result<Run, Box<dyn Error>> {
    let row =
        |row| format!("{{height={},length={},lanterns={lanterns}}}", 3 + row, f64::from(lanterns) * 0.47);
    let rows = (0..10).map(row).collect::<Vec<_>>().join(",");
    start(&format!("model=rigid support.kind=clamped air.wind_speed=3 rig.crossbars=[{rows}]"))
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
    let peer = std::env::var("MUJOCO_SPEED").ok().map(|speed| speed.parse::<f64>()).transpose()?;
    for model in ["beam", "modal"] {
        let source =
            Source::from_text("speed.toml", include_str!("peers/speed.toml")).with(&format!("model={model}"));
        physics(&format!("speed.toml, {model}"), &Run::new(&source.resolve()?)?, peer);
    }
    street(280, 3, peer);
    if peer.is_some() {
        return Ok(());
    }
    street(28, 3, None);
    street(2800, 1, None);
    for model in ["rigid", "modal", "beam"] {
        physics(
            &format!("owaka and its bearer, {model}"),
            &start(&format!("model={model} control=auto air.wind_speed=2"))?,
            None,
        );
    }
    // Ten times the lanterns should cost about ten times as much, and not a hundred.
    for lanterns in [5, 50] {
        physics(&format!("{} lanterns in contact", 10 * lanterns), &crowded(lanterns)?, None);
    }
    one_hour_replay()
}
