//! `kanto export`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::print_message;
use super::output::refuse_same_file;
use super::progress::ProgressMeter;
use super::values::parse_seconds;
use super::{Failure, interrupt, open_replay};
use crate::export::{Error, Job, Options, Plot, Progress};

#[derive(Args)]
pub struct Arguments {
    /// A replay (.mcap)
    file: PathBuf,
    /// The file to write; its ending says what kind: .mp4, .gif, .png, .svg, .csv or .glb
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
    /// Frames a second, such as 60 or 30000/1001 [default: 30, and 25 in a .gif]
    #[arg(long, value_name = "N", value_parser = parse_ratio, allow_negative_numbers = true)]
    fps: Option<f64>,
    /// How fast it plays; 0.25 is four times slower than life [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    speed: Option<f64>,
    #[cfg(feature = "render")]
    #[command(flatten)]
    picture: picture::PictureArguments,
    /// The columns of the table that a .svg shows, such as pitch,bow [default: pitch,roll]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    plot: Vec<String>,
    /// A second replay, to plot beside the first
    #[arg(long, value_name = "OTHER")]
    compare: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { ref file, ref output, at, from, to, fps, speed, force, .. } = arguments;
    #[cfg(feature = "render")]
    super::log::start()?;
    refuse_same_file(("the replay", Some(file)), ("--output", Some(output)))?;
    refuse_same_file(("--compare", arguments.compare.as_deref()), ("--output", Some(output)))?;
    let replay = open_replay(file)?;
    let compared = match &arguments.compare {
        Some(other) => Some((open_replay(other)?, legend_names([file, other]))),
        None => None,
    };
    let options = Options {
        at,
        from,
        to,
        fps,
        speed,
        #[cfg(feature = "render")]
        picture: arguments.picture.picture(&replay, output)?,
        plot: Plot { columns: arguments.plot.clone(), compared },
        overwrite: force,
    };
    let job = Job::new(replay, output, options).map_err(|error| failure(error, file))?;
    job.notices().iter().for_each(|notice| print_message(notice));

    let cancel = interrupt::watch()?;
    let mut meter = ProgressMeter::new();
    let done =
        job.run(&cancel, |Progress { done, total }| meter.show(done, total, format!("{done}/{total}")));
    drop(meter);
    done.map_err(|error| failure(error, file))
}

/// A number, or one number over another.
fn parse_ratio(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let ratio = above.trim().parse::<f64>().and_then(|above| Ok(above / below.trim().parse::<f64>()?));
    ratio.map_err(|_| "it must be a number such as 60, or a ratio such as 30000/1001".to_owned())
}

/// The files' names, or their paths if the names are the same.
fn legend_names(paths: [&Path; 2]) -> [String; 2] {
    let names = paths.map(|path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    if names[0] == names[1] { paths.map(|path| path.with_extension("").display().to_string()) } else { names }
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
    use std::path::{Path, PathBuf};

    use clap::Args;

    use crate::cli::Failure;
    use crate::cli::output::refuse_same_file;
    use crate::cli::values::{one_of, parse_size};
    use crate::export::film::{LONGEST_SIDE, Picture};
    use crate::files::text;
    use crate::i18n::Language;
    use crate::render::Quality;
    use crate::replay::Replay;
    use crate::scene::Camera;
    use crate::viewer::edit::Edit;
    use crate::viewer::export::Projection;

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
        /// Show the lab's forces, and the stress in the bamboo
        #[arg(long)]
        lab: bool,
        /// 360 is all round the camera; 360-stereo has the left eye above the right [default: flat]
        #[arg(long, value_parser = one_of(&Projection::ALL, Projection::key))]
        projection: Option<Projection>,
        /// Make a film of several shots, with a title and captions, from this file
        #[arg(long, value_name = "FILM.toml")]
        edit: Option<PathBuf>,
        /// Make a 30-second film of the run's best moments
        #[arg(long, conflicts_with = "edit")]
        highlight: bool,
        /// Lower is quicker, which matters on a machine with no GPU [default: high]
        #[arg(long, value_parser = one_of(&Quality::ALL, Quality::key))]
        quality: Option<Quality>,
    }

    impl PictureArguments {
        pub fn picture(&self, replay: &Replay, output: &Path) -> Result<Picture, Failure> {
            let (&Self { camera, size, hud, lab, quality, .. }, language) = (self, Language::of_system());
            refuse_same_file(("--edit", self.edit.as_deref()), ("--output", Some(output)))?;
            let edit = match &self.edit {
                Some(path) => {
                    let name = path.display().to_string();
                    let text = text::read(path)
                        .map_err(|problem| Failure::BadInput(format!("{name}: {problem}")))?;
                    Some(Edit::parse(&name, &text, replay)?)
                }
                None => self.highlight.then(|| crate::ui::text::highlight(replay, language)),
            };
            Ok(Picture {
                camera,
                size,
                hud,
                lab,
                projection: self.projection.unwrap_or_default(),
                edit,
                language,
                quality,
            })
        }
    }
}
