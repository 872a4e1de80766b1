//! The command line. Results go to stdout and messages to stderr.

#[cfg(feature = "window")]
mod doctor;
mod examples;
mod export;
mod failure;
mod interrupt;
#[cfg(feature = "render")]
mod log;
mod modes;
mod output;
#[cfg(feature = "window")]
mod play;
mod progress;
#[cfg(feature = "window")]
mod replay;
mod sim;
mod values;
mod verify;
#[cfg(feature = "window")]
mod vr;
#[cfg(windows)]
mod windows;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

pub use failure::Failure;

use crate::replay::Replay;
use crate::scenario::Source;
use crate::sim::{Control, Scenario};

/// Balance the Akita Kantō: a 12 m bamboo pole hung with 46 lanterns.
///
/// With no command, it opens the title screen.
#[derive(Parser)]
#[command(name = "kanto", version, after_help = examples::ALL, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A replay to watch, as with `kanto replay`
    #[cfg(feature = "window")]
    #[arg(value_name = "FILE.mcap", conflicts_with = "kiosk")]
    file: Option<PathBuf>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: play::WindowArguments,
    /// For an exhibition: full screen, no quitting or settings without the staff key, and a demonstration when idle
    #[cfg(feature = "window")]
    #[arg(long)]
    kiosk: bool,
    #[cfg(feature = "window")]
    #[command(flatten)]
    headset: vr::Arguments,
    /// Accepted so that the error can name the missing feature.
    #[cfg(not(feature = "window"))]
    #[arg(long = "vr", alias = "kiosk", hide = true, action = clap::ArgAction::Count)]
    _needs_window: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a run
    #[cfg(feature = "window")]
    #[command(after_help = examples::PLAY)]
    Play(play::Arguments),
    /// Watch a replay, study it, take it over or play against it
    #[cfg(feature = "window")]
    #[command(after_help = examples::REPLAY)]
    Replay(replay::Arguments),
    /// Simulate a run with no window and no GPU
    #[command(after_help = examples::SIM)]
    Sim(sim::Arguments),
    /// Print a pole's natural frequencies
    #[command(after_help = examples::MODES)]
    Modes(modes::Arguments),
    /// Simulate a replay's inputs again, and compare the result with the recording
    #[command(after_help = examples::VERIFY)]
    Verify(verify::Arguments),
    /// Turn a replay into a video, a GIF, a picture, a figure, a table or a 3D model
    #[command(after_help = examples::EXPORT)]
    Export(export::Arguments),
    /// Look for the devices and programs that kanto uses, and say how to get what is missing
    #[cfg(feature = "window")]
    Doctor,
    /// Accepted so that the error can name the missing feature.
    #[cfg(not(feature = "window"))]
    #[command(hide = true, aliases = ["replay", "doctor"])]
    Play {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<std::ffi::OsString>,
    },
    /// Print a script that lets a shell complete kanto's commands and flags
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: Shell },
}

#[derive(Args)]
struct ScenarioArguments {
    /// A scenario file (TOML); every key in it is optional
    scenario: Option<PathBuf>,
    /// Override one key of the scenario, such as air.wind_speed=3; may repeat
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
}

impl ScenarioArguments {
    /// Refuses an output that would overwrite the scenario's file. A pipe or a terminal may be both.
    fn protect_from(&self, flag: &str, output: Option<&Path>) -> Result<(), Failure> {
        let file = self.scenario.as_deref().filter(|path| path.is_file());
        output::refuse_same_file(("the scenario", file), (flag, output))
    }

    fn source(&self) -> Result<Source, Failure> {
        let file = self.scenario.as_deref().map(Source::open).transpose()?;
        Ok(self.overrides.iter().fold(file.unwrap_or_default(), |source, assignment| source.with(assignment)))
    }
}

/// Opens a replay, and warns if the file was cut short.
fn open_replay(path: &Path) -> Result<Replay, Failure> {
    let replay = Replay::open(path).map_err(|error| Failure::of_replay(path, &error))?;
    if let Some(warning) = replay.warning() {
        failure::print_message(&format!("warning: {}: {warning}", path.display()));
    }
    Ok(replay)
}

/// Refuses `control = "direct"` outside VR, because it needs tracked hands.
fn refuse_direct(scenario: &Scenario) -> Result<(), Failure> {
    if scenario.control == Control::Direct {
        return Err(Failure::BadInput(
            "`control` can be direct only in VR; here it must be one of guided, balance, auto".to_owned(),
        ));
    }
    Ok(())
}

#[cfg(not(all(feature = "audio", feature = "vr")))]
fn lacks_feature(what: &str, feature: &str) -> String {
    format!("this build has no {what}; build kanto with its default features, or with `--features {feature}`")
}

fn print_completions(shell: Shell) -> Result<(), Failure> {
    // Generate into memory, because clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "kanto", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}

/// Prints the help, the version or a usage error, and exits.
fn exit_with_usage(command: clap::Command, mut error: clap::Error) -> ! {
    // clap echoes a bad argument verbatim, so parse again without the control characters.
    let typed: Vec<_> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if typed.iter().any(|word| word.contains(char::is_control)) {
        let parsed = command.try_get_matches_from(typed.iter().map(|word| failure::printable(word)));
        error = parsed.err().unwrap_or_else(|| clap::Error::new(error.kind()));
    }
    #[cfg(windows)]
    if error.use_stderr() {
        windows::show_if_unread(&error.to_string());
    }
    error.exit()
}

/// Runs a command that opens a window. On Windows, a double click gives it no terminal, so errors get a dialog.
#[cfg(all(feature = "window", windows))]
fn windowed(command: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    windows::release_own_console();
    let result = catch_unwind(AssertUnwindSafe(command)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        windows::show_if_unread(&format!("kanto has crashed: {}", message.unwrap_or("no reason was given")));
        resume_unwind(panic)
    });
    if let Err(Failure::Unable(message) | Failure::BadInput(message)) = &result {
        windows::show_if_unread(&failure::printable(message));
    }
    result
}

#[cfg(all(feature = "window", not(windows)))]
fn windowed(command: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    command()
}

/// Runs the program, and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with_usage(Cli::command(), error));
    // A bare word that names no file is a misspelt command, and clap then suggests the right one.
    #[cfg(feature = "window")]
    if cli.file.as_deref().is_some_and(|file| file.extension().is_none() && !file.is_file()) {
        let without_file = Cli::command().mut_arg("file", |file| file.long("file").hide(true));
        without_file
            .clone()
            .try_get_matches()
            .map_or_else(|error| exit_with_usage(without_file, error), drop);
    }
    let done = match cli.command {
        Some(Command::Completions { shell }) => print_completions(shell),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Modes(arguments)) => modes::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        #[cfg(feature = "window")]
        Some(Command::Play(arguments)) => windowed(|| play::run(&arguments)),
        #[cfg(feature = "window")]
        Some(Command::Replay(arguments)) => windowed(|| replay::run(&arguments)),
        #[cfg(feature = "window")]
        Some(Command::Doctor) => doctor::run(),
        #[cfg(feature = "window")]
        None if cli.file.is_some() => windowed(|| replay::watch(cli.file, &cli.window, &cli.headset)),
        #[cfg(feature = "window")]
        None => windowed(|| play::title(cli.kiosk, &cli.window, &cli.headset)),
        #[cfg(not(feature = "window"))]
        None | Some(Command::Play { .. }) => Err(Failure::Unable(lacks_feature("window", "window"))),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
