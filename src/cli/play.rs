//! `kanto` and `kanto play`.

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;

use super::output::print_json;
use super::values::{parse_seconds, parse_size};
use super::{Failure, ScenarioArguments, log, vr};
use crate::app::{App, SetupError};
use crate::files::new_file::WriteError;
use crate::platform::storage::{
    Archive, Locations, NamedFile, data_folder, pad_mappings_path, settings_path,
};
use crate::platform::{Options, window};
use crate::scenario::Source;
use crate::sim::scenario::FESTIVAL_POLES;

/// Of a window, in pixels. Every adapter can draw this much.
const LONGEST_SIDE: u32 = 8192;
/// In the data folder. A kiosk keeps its replays and its scores together in a folder of its own.
const REPLAYS: &str = "replays";
const SCORES: &str = "scores.toml";
const SETUP: &str = "practice.toml";
const SCENARIOS: &str = "scenarios";
const TOWN: &str = "town.toml";
const VISITORS: &str = "visitors";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    scenario: ScenarioArguments,
    #[command(flatten)]
    window: WindowArguments,
    /// Keep the replay here, and not in the data folder; retries go beside it, numbered
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long, requires = "record")]
    force: bool,
    /// On quitting, print the last run's result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    headset: vr::Arguments,
}

#[derive(Args)]
pub struct WindowArguments {
    /// Quit this long after the first frame, pauses included, or once the run has ended
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The window's size in pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = parse_size::<LONGEST_SIDE>)]
    size: Option<[u32; 2]>,
}

impl WindowArguments {
    /// From here on, Ctrl-C quits as the menu does, so that the replay is finished.
    pub fn options(&self) -> Result<Options, Failure> {
        Ok(Options {
            size: self.size,
            unattended: false,
            seconds: self.seconds,
            ignore_stalls: std::env::var_os("KANTO_IGNORE_STALLS").is_some_and(|value| !value.is_empty()),
            interrupted: super::interrupt::watch()?,
        })
    }
}

pub fn title(kiosk: bool, window: &WindowArguments, headset: &vr::Arguments) -> Result<(), Failure> {
    log::start()?;
    let source = Source::default().with(&format!("street.poles={FESTIVAL_POLES}"));
    let mut app = App::at_title(source)?;
    let locations = if kiosk {
        app.open_kiosk();
        // Each visitor starts from the same set-up, so none is stored.
        let folder = data_folder().map(|data| data.join(VISITORS));
        let scores = folder.as_ref().map(|folder| folder.join(SCORES));
        Locations { replays: Some(Archive { folder, named: None }), scores, ..locations(None) }
    } else {
        Locations { setup: data_folder().map(|data| data.join(SETUP)), ..locations(None) }
    };
    headset.run(&mut app, locations, Options { unattended: kiosk, ..window.options()? })
}

/// The user's files, without the set-up of free practice: `kanto play` plays the scenario that it is given.
pub(super) fn locations(named: Option<NamedFile>) -> Locations {
    Locations {
        replays: Some(Archive { folder: data_folder().map(|data| data.join(REPLAYS)), named }),
        settings: settings_path(),
        pad_mappings: pad_mappings_path(),
        scores: data_folder().map(|data| data.join(SCORES)),
        setup: None,
        town: data_folder().map(|data| data.join(TOWN)),
        scenarios: data_folder().map(|data| data.join(SCENARIOS)),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    log::start()?;
    let source = arguments.scenario.source()?;
    if !arguments.headset.vr {
        super::refuse_direct(&source.resolve()?)?;
    }
    let named = arguments.record.clone().map(|path| NamedFile { path, overwrite: arguments.force });
    arguments.scenario.protect_from("--record", arguments.record.as_deref())?;
    named.iter().try_for_each(check)?;
    let mut app = App::playing(source)?;
    arguments.headset.run(&mut app, locations(named), arguments.window.options()?)?;
    let summary = app.result();
    if arguments.json {
        print_json(&summary)?;
    }
    super::sim::check_solver(&summary)
}

/// Refuses a name that is a mistake, before any window opens. The file itself is not touched until the run
/// begins, and trouble with the disk only warns.
fn check(NamedFile { path, overwrite }: &NamedFile) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mistake = if path.is_dir() || path.file_name().is_none() {
        ErrorKind::IsADirectory
    } else if path.is_file() && !overwrite {
        ErrorKind::AlreadyExists
    } else if folder.is_some_and(|folder| folder.try_exists().is_ok_and(|exists| !exists)) {
        ErrorKind::NotFound
    } else {
        return Ok(());
    };
    Err(WriteError::new(path, &mistake.into()).into())
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Invalid(error) => error.into(),
            SetupError::Unbuildable(error) => error.into(),
        }
    }
}

impl From<window::Error> for Failure {
    fn from(error: window::Error) -> Self {
        Self::Unable(error.to_string())
    }
}
