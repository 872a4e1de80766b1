//! `kanto replay`.

use std::path::PathBuf;

use clap::Args;

use super::play::{WindowArguments, archive};
use super::{Failure, log, vr};
use crate::app::App;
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

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    log::start()?;
    let origin = arguments.file.clone().map_or(Origin::Demonstration, Origin::File);
    let mut app = App::playing(Source::default(), Some(archive(None)))?;
    app.watch(origin.clone()).map_err(|error| Failure::BadInput(origin.explain(&error)))?;
    arguments.headset.run(&mut app, arguments.window.options()?)
}
