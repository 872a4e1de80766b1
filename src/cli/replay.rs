//! `kanto replay`.

use std::path::PathBuf;

use clap::Args;

use super::play::{WindowArguments, locations};
use super::{Failure, log, vr};
use crate::app::App;
use crate::platform::storage::open_replay;
use crate::scenario::Source;
use crate::viewer::library::Origin;

#[derive(Args)]
pub struct Arguments {
    /// A replay (.mcap); without one, the demonstration
    file: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArguments,
    #[command(flatten)]
    headset: vr::Arguments,
}

pub fn run(Arguments { file, window, headset }: &Arguments) -> Result<(), Failure> {
    watch(file.clone(), window, headset)
}

pub fn watch(
    file: Option<PathBuf>,
    window: &WindowArguments,
    headset: &vr::Arguments,
) -> Result<(), Failure> {
    log::start()?;
    let origin = file.map_or(Origin::Demonstration, Origin::File);
    let mut app = App::playing(Source::default())?;
    open_replay(&origin)
        .and_then(|replay| app.watch(origin.clone(), replay))
        .map_err(|error| Failure::BadInput(origin.explain(&error)))?;
    headset.run(&mut app, locations(None), window.options()?)
}
