//! `cargo bench --no-default-features --bench speed`: the speed of the physics and of replays, on one core.
//!
//! An item is one simulated second of one pole, so items a second are times real time. Each case's name has the
//! state hash that it ends with, which shows that two builds did the same work.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::{Input, Scenario, TICK_RATE};
use kanto::street::Street;

fn main() {
    divan::main();
}

fn start(source: Source, overrides: &str) -> Run {
    Run::new(&overrides.split_whitespace().fold(source, Source::with).resolve().unwrap()).unwrap()
}

fn after_a_minute(mut run: Run) -> Run {
    for _ in 0..60 * TICK_RATE {
        run.tick(Input::default());
    }
    run
}

/// A case's name, and its run at time zero.
struct Pole(String, Run);

impl fmt::Display for Pole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.0, after_a_minute(self.1.clone()).summary().state_hash)
    }
}

fn time_a_minute(bencher: Bencher, Pole(_, run): &Pole) {
    bencher.counter(ItemsCount::new(60u32)).with_inputs(|| run.clone()).bench_local_values(after_a_minute);
}

fn peer(model: &str) -> Pole {
    let source = Source::from_text("speed.toml", include_str!("peers/speed.toml"));
    Pole(model.to_owned(), start(source, &format!("model={model}")))
}

/// The pole that `scripts/compare-speed` also gives to MuJoCo.
#[divan::bench(args = ["beam", "modal"].map(peer), sample_count = 7)]
fn compared_pole(bencher: Bencher, pole: &Pole) {
    time_a_minute(bencher, pole);
}

fn owaka(model: &str) -> Pole {
    Pole(model.to_owned(), start(Source::default(), &format!("model={model} control=auto air.wind_speed=2")))
}

#[divan::bench(args = ["rigid", "modal", "beam"].map(owaka), sample_count = 5)]
fn owaka_and_its_bearer(bencher: Bencher, pole: &Pole) {
    time_a_minute(bencher, pole);
}

/// A clamped pole in a wind, with ten rows of `lanterns` that hang 2 cm apart.
fn crowded(lanterns: u32) -> Pole {
    let row =
        |row| format!("{{height={},length={},lanterns={lanterns}}}", 3 + row, f64::from(lanterns) * 0.47);
    let rows = (0..10).map(row).collect::<Vec<_>>().join(",");
    let overrides = format!("model=rigid support.kind=clamped air.wind_speed=3 rig.crossbars=[{rows}]");
    Pole((10 * lanterns).to_string(), start(Source::default(), &overrides))
}

/// Ten times the lanterns should cost about ten times as much, and not a hundred.
#[divan::bench(args = [5, 50].map(crowded), sample_count = 5)]
fn lanterns_in_contact(bencher: Bencher, pole: &Pole) {
    time_a_minute(bencher, pole);
}

/// The number of poles in a street.
struct Poles(usize);

impl Poles {
    fn start(&self) -> Street {
        Street::new(&Scenario::default(), self.0)
    }
}

fn follow_for_a_minute(mut street: Street) -> Street {
    (1..=60).for_each(|second| street.follow(second.into()));
    street
}

impl fmt::Display for Poles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let street = follow_for_a_minute(self.start());
        write!(formatter, "{} ({} stand) {:016x}", self.0, street.standing(), street.hash())
    }
}

#[divan::bench(args = [28, 280, 2800].map(Poles), sample_count = 3, max_time = 20)]
fn street(bencher: Bencher, poles: &Poles) {
    let bencher = bencher.counter(ItemsCount::new(60 * poles.0));
    bencher.with_inputs(|| poles.start()).bench_local_values(follow_for_a_minute);
}

#[divan::bench_group(sample_count = 20)]
mod one_hour_replay {
    use super::*;

    static FILE: LazyLock<PathBuf> = LazyLock::new(|| {
        let Pole(_, mut run) = owaka("beam");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("one-hour.mcap");
        let mut recorder = Recorder::create(&path, true, &run, &Gaze::default()).unwrap();
        for _ in 0..3600 * TICK_RATE {
            run.tick(Input::default());
            recorder.after_tick(&run, Input::default(), &Gaze::default()).unwrap();
        }
        recorder.finish(&run).unwrap();
        eprintln!("{} MB, {}", path.metadata().unwrap().len() / 1_000_000, run.summary().state_hash);
        path
    });

    #[divan::bench]
    fn open(bencher: Bencher) {
        let path = &*FILE;
        bencher.bench_local(|| Replay::open(path).unwrap());
    }

    #[divan::bench(sample_count = 500)]
    fn seek(bencher: Bencher) {
        let (replay, mut time) = (Replay::open(&FILE).unwrap(), 0.0);
        bencher.bench_local(|| {
            time = (time + 1237.3) % 3600.0;
            replay.frame_at(time).unwrap()
        });
    }

    #[divan::bench]
    fn take_over_at_the_end(bencher: Bencher) {
        let replay = Replay::open(&FILE).unwrap();
        bencher.bench_local(|| replay.resume_at(3599.99).unwrap());
    }
}
