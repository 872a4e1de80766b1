//! `kanto export`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::print_message;
use super::output::refuse_same_file;
use super::progress::ProgressMeter;
use super::values::parse_seconds;
use super::{Failure, interrupt, open_replay};
use crate::export::{Error, Job, Options, Progress};

#[derive(Args)]
pub struct Arguments {
    /// A replay (.mcap)
    file: PathBuf,
    /// The file to write; its ending says what kind: .mp4, .gif, .png, .csv or .glb
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The moment that a .png shows, in seconds of the run [default: the middle]
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    at: Option<f64>,
    /// Begin at this second of the run
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    from: Option<f64>,
    /// End at this second of the run
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    to: Option<f64>,
    /// Frames a second, such as 29.97 [default: 30, and 25 in a .gif]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<f64>,
    /// How fast it plays; 0.25 is four times slower than life [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    speed: Option<f64>,
    #[cfg(feature = "render")]
    #[command(flatten)]
    picture: picture::PictureArguments,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { ref file, ref output, at, from, to, fps, speed, force, .. } = arguments;
    #[cfg(feature = "render")]
    super::log::start()?;
    let options = Options {
        at,
        from,
        to,
        fps,
        speed,
        #[cfg(feature = "render")]
        picture: arguments.picture.picture(),
        overwrite: force,
    };
    refuse_same_file(("the replay", Some(file)), ("--output", Some(output)))?;
    let job = Job::new(open_replay(file)?, output, options).map_err(|error| failure(error, file))?;
    job.notices().iter().for_each(|notice| print_message(notice));

    let cancel = interrupt::watch()?;
    let mut meter = ProgressMeter::new();
    let done =
        job.run(&cancel, |Progress { done, total }| meter.show(done, total, format!("{done}/{total}")));
    drop(meter);
    done.map_err(|error| failure(error, file))
}

fn failure(error: Error, replay: &Path) -> Failure {
    match error {
        Error::Invalid(message) => Failure::BadInput(message),
        Error::Replay(error) => Failure::of_replay(replay, &error),
        Error::Write(error) => error.into(),
        Error::Cancelled => Failure::Interrupted,
        other => Failure::Unable(other.to_string()),
    }
}

#[cfg(feature = "render")]
mod picture {
    use clap::Args;

    use crate::cli::values::{one_of, parse_size};
    use crate::export::film::{LONGEST_SIDE, Picture};
    use crate::render::Quality;
    use crate::scene::Camera;

    #[derive(Args)]
    pub struct PictureArguments {
        /// Where it is seen from [default: wherever the player looked]
        #[arg(long, value_parser = one_of(&Camera::ALL, Camera::key))]
        camera: Option<Camera>,
        /// In pixels [default: 1280x720, 640x360 for a .gif, 1920x1080 for a .png]
        #[arg(long, value_name = "WxH", value_parser = parse_size::<LONGEST_SIDE>)]
        size: Option<[u32; 2]>,
        /// Show the clock, the dials and the stick's position
        #[arg(long)]
        hud: bool,
        /// Lower is quicker, which matters on a machine with no GPU [default: high]
        #[arg(long, value_parser = one_of(&Quality::ALL, Quality::key))]
        quality: Option<Quality>,
    }

    impl PictureArguments {
        pub fn picture(&self) -> Picture {
            let Self { camera, size, hud, quality } = *self;
            Picture { camera, size, hud, language: crate::i18n::Language::of_system(), quality }
        }
    }
}
