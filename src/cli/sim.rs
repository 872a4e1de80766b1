//! `kanto sim`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use rayon::prelude::*;
use serde::Serialize;

use super::output::{print, print_json, refuse_same_file};
use super::progress::ProgressMeter;
use super::values::{MAX_SECONDS, parse_seconds};
use super::{Failure, ScenarioArguments, interrupt, refuse_direct};
use crate::files::new_file::{NewFile, WriteError};
use crate::game::Judge;
use crate::replay::{Gaze, Recorder};
use crate::run::table::Row;
use crate::run::{Run, SnapshotBuffer, Summary};
use crate::sim::{Control, EndCause, Input, Mode, Outcome, Rig, Scenario, TICK_RATE};
use crate::street::Street;

/// A sweep prints its results after each batch, which has this many runs per core.
const RUNS_PER_BATCH: usize = 8;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    scenario: ScenarioArguments,
    /// How long to simulate; it stops sooner if the run ends [default: a scored mode to its end]
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write a row every 0.05 s to this file
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    csv: Option<PathBuf>,
    /// Record a replay in this file
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    record: Option<PathBuf>,
    /// Run N seeds, from the scenario's up, on all cores, and print a line of JSON for each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scenario = arguments.scenario.source()?.with_default_control(Control::Auto).resolve()?;
    refuse_direct(&scenario)?;
    let (csv, record) = (arguments.csv.as_deref(), arguments.record.as_deref());
    arguments.scenario.protect_from("--csv", csv)?;
    arguments.scenario.protect_from("--record", record)?;
    refuse_same_file(("--csv", csv), ("--record", record))?;
    let endless = || {
        let cause = match scenario.mode {
            Mode::Practice => "practice has no end of its own".to_owned(),
            mode => format!("a {} on a stand has no bearer to judge, and so no end", mode.key()),
        };
        Failure::BadInput(format!("{cause}; say how long with --seconds"))
    };
    let seconds = arguments.seconds.or(Judge::of(&scenario).map(|_| MAX_SECONDS)).ok_or_else(endless)?;
    let (rig, ticks) = (Rig::new(&scenario)?, (seconds * f64::from(TICK_RATE)).round() as u64);
    if let Some(runs) = arguments.runs {
        return sweep(&rig, ticks, runs);
    }
    // Ctrl-C needs handling only if there is a temporary file to remove.
    let has_temporary_file = csv.is_some() || arguments.force && record.is_some_and(Path::is_file);
    let interrupted = has_temporary_file.then(interrupt::watch).transpose()?.unwrap_or_default();
    let report = run_once(Run::on(rig), ticks, arguments, &interrupted)?;
    if arguments.json { print_json(&report) } else { print(&describe(&report)) }?;
    check_solver(&report.run)
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    run: Summary,
    street_poles: usize,
    street_standing: usize,
    #[serde(skip)]
    street_being_raised: usize,
}

impl Report {
    /// Simulates the street for as long as the run took. The two do not interact, so they can run in sequence.
    /// `progress` is given the seconds done and their total.
    fn with_street(
        scenario: &Scenario,
        run: Summary,
        interrupted: &AtomicBool,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Self, Failure> {
        let mut street = Street::new(&Scenario { seed: run.seed, ..scenario.clone() }, scenario.street.poles);
        let total = if street.poles() == 0 { 0 } else { run.seconds.ceil() as u64 };
        for second in 1..=total {
            street.run_until(run.seconds.min(second as f64));
            progress(second, total);
            if interrupted.load(Ordering::Relaxed) {
                return Err(Failure::Interrupted);
            }
        }
        Ok(Self {
            run,
            street_poles: street.poles(),
            street_standing: street.standing(),
            street_being_raised: street.being_raised(),
        })
    }
}

/// Advances one tick and returns true, unless the run is over or has reached `ticks`.
fn advance(run: &mut Run, ticks: u64) -> bool {
    let is_running = run.state().tick < ticks && !run.is_over();
    if is_running {
        run.tick(Input::default());
    }
    is_running
}

fn summarise(rig: Rig, ticks: u64) -> Summary {
    let mut run = Run::on(rig);
    while advance(&mut run, ticks) {}
    run.summary()
}

fn run_once(
    mut run: Run,
    ticks: u64,
    arguments: &Arguments,
    interrupted: &AtomicBool,
) -> Result<Report, Failure> {
    let output = arguments.csv.as_deref().map(|path| NewFile::create(path, arguments.force)).transpose()?;
    let mut table = output.as_ref().map(|output| (csv::Writer::from_writer(&output.file), output));
    let mut snapshots = SnapshotBuffer::default();
    let mut write_row = |run: &Run| match &mut table {
        Some((table, output)) => {
            Row::due(run, &mut snapshots).map_or(Ok(()), |row| table.serialize(row)).map_err(|error| {
                // csv's error hides the I/O error's kind. Flushing fails in the same way, and reports the kind.
                output.failure(&table.flush().err().unwrap_or_else(|| error.into()))
            })
        }
        None => Ok(()),
    };
    let record_error =
        |error: io::Error| WriteError::new(arguments.record.as_deref().unwrap_or(Path::new("")), &error);
    let record = |path: &Path| Recorder::create(path, arguments.force, &run, &Gaze::default());
    let mut recorder = arguments.record.as_deref().map(record).transpose().map_err(record_error)?;

    write_row(&run)?;
    let (mut meter, rate) = (ProgressMeter::new(), u64::from(TICK_RATE));
    while advance(&mut run, ticks) {
        // Without --seconds there is no bar: a contest or festival is short, and its length is unknown.
        if arguments.seconds.is_some() && run.state().tick.is_multiple_of(rate) {
            let (done, total) = (run.state().tick / rate, ticks.div_ceil(rate));
            meter.show(done, total, format!("{done}/{total} s of the run"));
        }
        if interrupted.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted);
        }
        if let Some(recorder) = &mut recorder {
            recorder.after_tick(&run, Input::default(), &Gaze::default()).map_err(record_error)?;
        }
        // A failed tick keeps the last good state, whose row is already written.
        if run.outcome() != Some(Outcome::Diverged) {
            write_row(&run)?;
        }
    }
    recorder.map_or(Ok(()), |recorder| recorder.finish(&run)).map_err(record_error)?;
    table.map_or(Ok(()), |(mut table, output)| table.flush().map_err(|error| output.failure(&error)))?;
    drop(meter);
    let mut meter = ProgressMeter::new();
    let report = Report::with_street(run.scenario(), run.summary(), interrupted, |done, total| {
        meter.show(done, total, format!("{done}/{total} s of the street"));
    })?;
    output.map_or(Ok(()), NewFile::finish)?;
    Ok(report)
}

fn sweep(rig: &Rig, ticks: u64, runs: u64) -> Result<(), Failure> {
    let seeds: Vec<u64> = (0..runs).map(|run| rig.scenario.seed + run).collect();
    let (mut solver, mut meter) = (Ok(()), ProgressMeter::new());
    for batch in seeds.chunks(RUNS_PER_BATCH * rayon::current_num_threads()) {
        let summaries: Vec<Summary> =
            batch.par_iter().map(|&seed| summarise(rig.with_seed(seed), ticks)).collect();
        for summary in summaries {
            // In thousandths of a run, since one run's street may take minutes.
            let done = summary.seed - rig.scenario.seed;
            let mut show = |part: u64| {
                meter.show(1000 * done + part, 1000 * runs, format!("run {} of {runs}", done + 1))
            };
            let report =
                Report::with_street(&rig.scenario, summary, &AtomicBool::default(), |second, total| {
                    show(1000 * second / total)
                })?;
            show(1000);
            meter.suspend(|| print_json(&report))?;
            solver = solver.and_then(|()| check_solver(&report.run));
        }
    }
    solver
}

pub(super) fn check_solver(summary: &Summary) -> Result<(), Failure> {
    if summary.outcome != Outcome::Diverged.key() {
        return Ok(());
    }
    let (fault, advice) = if summary.cause == Some(EndCause::Stretched.key()) {
        ("the pole would have stretched by 2 %", "Only model = \"beam\" holds for so deep a bend".to_owned())
    } else {
        let advice = format!("The scenario moves too violently for a tick of 1/{TICK_RATE} s");
        ("the solver did not converge", advice)
    };
    let Summary { seconds, seed, .. } = summary;
    Err(Failure::Unable(format!(
        "{fault} at {seconds:.3} s with seed {seed}, so the run stopped at its last good state. {advice}"
    )))
}

fn describe(Report { run: summary, street_poles, street_standing, street_being_raised }: &Report) -> String {
    let standing = format!("; {street_standing} of {street_poles} other poles standing");
    let street = match *street_being_raised {
        _ if *street_poles == 0 => String::new(),
        0 => standing,
        all if all == *street_poles => format!("; the crews are still raising the {all} other poles"),
        some => format!("{standing} and {some} being raised"),
    };
    let Summary { outcome, held_seconds, length, mass, lit, lanterns, contacts, max_distance, .. } = summary;
    let score = summary.score.map(|score| format!("; it scores {score}")).unwrap_or_default();
    let when = if *outcome == "held" { "for" } else { "after" };
    format!(
        "{outcome} {when} {held_seconds:.2} s: {length:.1} m and {mass:.1} kg, {lit} of {lanterns} candles lit, \
         {contacts} contacts, at most {max_distance:.2} m from the start{street}{score}"
    )
}
