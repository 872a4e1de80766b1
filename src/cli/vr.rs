//! `--vr` and the flags that go with it, and the choice between a window and a headset.

use clap::{Args, ValueEnum};

use super::Failure;
use super::values::one_of;
use crate::app::App;
use crate::i18n::Language;
use crate::platform::storage::{Locations, Storage};
use crate::platform::{self, window};
use crate::render::Quality;
use crate::settings::{Comfort, MirrorView, RENDER_SCALES};

/// How long the visitor stands in front of the kantō before he steps under it, s.
const ARRIVAL: f64 = 4.0;
/// A run with a time limit spends no more than this share of it so.
const ARRIVAL_SHARE: f64 = 0.2;

#[derive(Args)]
#[command(next_help_heading = "Headset")]
#[group(skip)]
pub struct Arguments {
    /// Use a headset, through OpenXR
    #[arg(long)]
    pub vr: bool,
    /// Raise the eyes to a standing height
    #[arg(long, requires = "vr")]
    seated: bool,
    /// Steer and carry with the left hand
    #[arg(long, requires = "vr")]
    left_handed: bool,
    /// What the window shows onlookers [default: from the settings]
    #[arg(long, value_name = "VIEW", requires = "vr")]
    mirror: Option<Mirror>,
    /// Of each side of the picture that the runtime recommends, 0.5 to 2 [default: from the settings]
    #[arg(long, value_name = "X", value_parser = parse_scale, requires = "vr")]
    render_scale: Option<f64>,
    /// The quality of the picture [default: from the settings]
    #[arg(long, value_name = "LEVEL", value_parser = one_of(&Quality::ALL, Quality::key), requires = "vr")]
    eye_quality: Option<Quality>,
    /// Draw each eye by itself, for a driver whose multiview is at fault
    #[arg(long, requires = "vr")]
    two_passes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Mirror {
    Eye,
    Audience,
    Off,
}

impl Arguments {
    /// Runs the program in a headset or in a window, as asked.
    pub fn run(&self, app: &mut App, locations: Locations, window: platform::Options) -> Result<(), Failure> {
        app.system_language = Language::of_system();
        let storage = &mut Storage::open(locations, app, self.vr)
            .map_err(|error| Failure::Unable(format!("cannot start a thread: {error}")))?;
        app.override_settings(|settings| {
            settings.picture.full_screen &= window.size.is_none();
            settings.picture.quality = self.eye_quality.or(settings.picture.quality);
        });
        if !self.vr {
            return Ok(window::run(app, storage, window)?);
        }
        app.enter_headset(
            self.comfort(app.settings().vr),
            window.seconds.map_or(ARRIVAL, |limit| ARRIVAL.min(ARRIVAL_SHARE * limit)),
        );
        self.run_headset(app, storage, window)
    }

    #[cfg(feature = "vr")]
    fn run_headset(
        &self,
        app: &mut App,
        storage: &mut Storage,
        window: platform::Options,
    ) -> Result<(), Failure> {
        use crate::platform::openxr;
        let render =
            openxr::RenderOptions { quality: app.settings().picture.quality, two_passes: self.two_passes };
        let options = openxr::Options { window, render, no_mirror: self.mirror == Some(Mirror::Off) };
        openxr::run(app, storage, options).map_err(|error| Failure::Unable(error.to_string()))
    }

    #[cfg(not(feature = "vr"))]
    fn run_headset(&self, _: &mut App, _: &mut Storage, _: platform::Options) -> Result<(), Failure> {
        Err(Failure::Unable(super::lacks_feature("headset support", "vr")))
    }

    /// The flags over the settings.
    fn comfort(&self, usual: Comfort) -> Comfort {
        Comfort {
            seated: self.seated || usual.seated,
            left_handed: self.left_handed || usual.left_handed,
            render_scale: self.render_scale.unwrap_or(usual.render_scale),
            mirror: match self.mirror {
                Some(Mirror::Eye) => MirrorView::Eye,
                Some(Mirror::Audience) => MirrorView::Audience,
                Some(Mirror::Off) | None => usual.mirror,
            },
            ..usual
        }
    }
}

fn parse_scale(text: &str) -> Result<f64, String> {
    let [least, .., most] = RENDER_SCALES;
    let scale = text.parse().ok().filter(|scale| (least..=most).contains(scale));
    scale.ok_or_else(|| format!("it must be a number from {least} to {most}"))
}
