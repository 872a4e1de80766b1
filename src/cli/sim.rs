//! `kanto sim`.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::output::{NewFile, print, print_json};
use super::{Failure, ScenarioArguments, parse_seconds};
use crate::run::table::{ROW_RATE, Row};
use crate::run::{Run, Summary};
use crate::sim::{Control, Input, Outcome, Rig, TICK_RATE};

/// Runs for each core between one printing of results and the next.
const RUNS_PER_BATCH: usize = 8;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    scenario: ScenarioArguments,
    /// How long to simulate; it stops sooner if the run ends
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write a row every 0.05 s to this file
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    csv: Option<PathBuf>,
    /// Run N seeds, from the scenario's up, on all cores, and print a line of JSON for each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let rig = Rig::new(&arguments.scenario.source()?.with_default_control(Control::Auto).resolve()?)?;
    let ticks = (arguments.seconds * f64::from(TICK_RATE)).round() as u64;
    if let Some(runs) = arguments.runs {
        return sweep(&rig, ticks, runs);
    }
    let summary = match &arguments.csv {
        Some(path) => tabulate(rig, ticks, path, arguments.force)?,
        None => summarise(rig, ticks),
    };
    if arguments.json { print_json(&summary) } else { print(&describe(&summary)) }?;
    check_solver(&summary)
}

/// Lets `watch` see the run at its start and after each tick.
fn simulate<E>(rig: Rig, ticks: u64, mut watch: impl FnMut(&Run) -> Result<(), E>) -> Result<Summary, E> {
    let mut run = Run::on(rig);
    watch(&run)?;
    while run.state().tick < ticks && !run.is_over() {
        run.tick(Input::default());
        // A failed tick leaves the last good state, which has been seen.
        if run.outcome() != Some(Outcome::Diverged) {
            watch(&run)?;
        }
    }
    Ok(run.summary())
}

fn summarise(rig: Rig, ticks: u64) -> Summary {
    let Ok(summary) = simulate::<Infallible>(rig, ticks, |_| Ok(()));
    summary
}

fn tabulate(rig: Rig, ticks: u64, path: &Path, overwrite: bool) -> Result<Summary, Failure> {
    let output = NewFile::create(path, overwrite)?;
    let write = || -> io::Result<Summary> {
        let mut table = csv::Writer::from_writer(&output.file);
        let summary = simulate(rig, ticks, |run| {
            let due = run.state().tick.is_multiple_of(u64::from(TICK_RATE / ROW_RATE));
            if due {
                table.serialize(Row::of(&run.snapshot(), run.scenario().support.technique))
            } else {
                Ok(())
            }
        });
        // The flush meets the same fault as a failed row, and gives it with its kind.
        table.flush()?;
        Ok(summary?)
    };
    let summary = write().map_err(|error| output.failure(&error))?;
    output.finish()?;
    Ok(summary)
}

fn sweep(rig: &Rig, ticks: u64, runs: u64) -> Result<(), Failure> {
    let seeds: Vec<u64> = (0..runs).map(|run| rig.scenario.seed + run).collect();
    let mut solver = Ok(());
    for batch in seeds.chunks(RUNS_PER_BATCH * rayon::current_num_threads()) {
        let summaries: Vec<Summary> =
            batch.par_iter().map(|&seed| summarise(rig.with_seed(seed), ticks)).collect();
        for summary in &summaries {
            print_json(summary)?;
            solver = solver.and_then(|()| check_solver(summary));
        }
    }
    solver
}

pub(super) fn check_solver(summary: &Summary) -> Result<(), Failure> {
    if summary.outcome != Outcome::Diverged.key() {
        return Ok(());
    }
    Err(Failure::Unable(format!(
        "the solver did not converge at {:.3} s with seed {}, so the run stopped at its last good state. \
         The scenario moves too violently for a tick of 1/{TICK_RATE} s",
        summary.seconds, summary.seed
    )))
}

fn describe(summary: &Summary) -> String {
    let Summary { outcome, held_seconds, length, mass, lit, lanterns, contacts, max_distance, .. } = summary;
    let when = if *outcome == "held" { "for" } else { "after" };
    format!(
        "{outcome} {when} {held_seconds:.2} s: {length:.1} m and {mass:.1} kg, {lit} of {lanterns} candles lit, \
         {contacts} contacts, at most {max_distance:.2} m from the start"
    )
}
