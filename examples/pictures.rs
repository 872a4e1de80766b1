//! Makes the pictures in `docs/images/` again, from real runs: `cargo run --example pictures`.
//!
//! Name pictures after `--` to make only those.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use glam::{Vec3, vec3};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbaImage};
use kanto::export::film::Picture;
use kanto::export::{Job, Options};
use kanto::present::Presentation;
use kanto::render::Quality;
use kanto::render::offscreen::Offscreen;
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::scene::{Camera, FieldOfView, Look, Scene, View};
use kanto::sim::technique::Technique;
use kanto::sim::{Input, Scenario};
use kanto::street::Street;
use kanto::viewer::edit::Edit;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const JPEG_QUALITY: u8 = 86;
const WIDE: [u32; 2] = [1280, 720];
const BREEZE: &str = "control=auto support.skill=3 air.wind_speed=1.5 air.wind_toward=60 street.poles=280";
/// The street is shown this late in the evening, when its bearers have added their extensions, s.
const EVENING: f64 = 200.0;

/// One panel of a picture: a moment of the player's run, and where it is seen from.
struct Shot {
    settings: String,
    seconds: f64,
    viewpoint: Viewpoint,
}

enum Viewpoint {
    Camera(Camera),
    /// An eye and its target, from the ground under the player's pole, m, and a vertical field in degrees.
    Free(Vec3, Vec3, f32),
    /// At arm's length from one of his lanterns.
    Lantern(usize),
}

/// Each picture's name, the size of a panel, and its panels from left to right.
fn pictures() -> [(&'static str, [u32; 2], Vec<Shot>); 11] {
    let one =
        |settings: &str, viewpoint| vec![Shot { settings: settings.to_owned(), seconds: 9.0, viewpoint }];
    let posture = |technique: Technique| Shot {
        settings: format!("air.wind_speed=0 support.technique={}", technique.key()),
        seconds: 0.1,
        viewpoint: Viewpoint::Free(vec3(-1.6, 1.3, -4.5), vec3(-0.1, 1.17, 0.1), 33.0),
    };
    let own_view = |technique| Shot { viewpoint: Viewpoint::Camera(Camera::Bearer), ..posture(technique) };
    [
        ("audience", WIDE, one("", Viewpoint::Camera(Camera::Audience))),
        (
            "bow",
            WIDE,
            one(
                "rig.extensions=6 air.wind_speed=0 support.technique=hip",
                Viewpoint::Camera(Camera::Audience),
            ),
        ),
        ("bearer", WIDE, one("", Viewpoint::Camera(Camera::Bearer))),
        ("lanterns", WIDE, one("", Viewpoint::Lantern(4))),
        ("techniques", [320, 400], Technique::ALL.map(posture).into()),
        ("views", [300, 500], Technique::ALL.map(own_view).into()),
        ("street", WIDE, one("", Viewpoint::Free(vec3(-7.0, 24.0, -190.0), vec3(0.0, 8.0, -90.0), 24.0))),
        ("stands", WIDE, one("", Viewpoint::Free(vec3(-13.4, 3.6, -51.0), vec3(-3.0, 8.2, -25.0), 52.0))),
        ("crowd", WIDE, one("", Viewpoint::Free(vec3(13.6, 1.6, 1.5), vec3(17.0, 1.7, 6.5), 48.0))),
        (
            "contest",
            WIDE,
            one(
                "mode=contest street.poles=0 team.size=5 rival.town=2",
                Viewpoint::Free(vec3(1.0, 2.2, 13.0), vec3(-0.5, 6.9, -4.0), 58.0),
            ),
        ),
        (
            "hand-over",
            WIDE,
            one(
                "team.size=5 team.raise=false script=[{at=4.9,hand_over=true}]",
                Viewpoint::Free(vec3(0.5, 1.45, -4.4), vec3(0.0, 1.3, 0.0), 42.0),
            ),
        ),
    ]
}

fn main() -> Outcome {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let wanted = |name: &str| named.is_empty() || named.iter().any(|known| known == name);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    fs::create_dir_all(&folder)?;
    let (mut offscreen, breeze) = (Offscreen::new(Quality::High)?, scenario("")?);
    let mut street = Street::new(&breeze, breeze.street.poles);
    street.run_until(EVENING);
    for (name, size @ [width, height], shots) in pictures().into_iter().filter(|picture| wanted(picture.0)) {
        let mut picture = RgbaImage::new(width * shots.len() as u32, height);
        for (index, shot) in (0..).zip(&shots) {
            imageops::replace(
                &mut picture,
                &shot.take(&mut offscreen, &street, size)?,
                index * i64::from(width),
                0,
            );
        }
        let path = folder.join(format!("{name}.jpg"));
        let encoder = JpegEncoder::new_with_quality(BufWriter::new(File::create(&path)?), JPEG_QUALITY);
        DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder)?;
        println!("{}", path.display());
    }
    if wanted("film") {
        make_the_film(&folder.join("film.gif"))?;
    }
    Ok(())
}

fn scenario(settings: &str) -> Outcome<Scenario> {
    Ok(BREEZE
        .split(' ')
        .chain(settings.split_whitespace())
        .fold(Source::default(), Source::with)
        .resolve()?)
}

/// As `kanto export --edit examples/film.toml` makes it.
fn make_the_film(path: &Path) -> Outcome {
    let (mut run, file) =
        (Run::new(&scenario("support.technique=forehead")?)?, tempfile::NamedTempFile::new()?);
    let mut recorder = Recorder::create(file.path(), true, &run, &Gaze::default())?;
    while run.seconds() < 23.0 && !run.is_over() {
        run.tick(Input::default());
        recorder.after_tick(&run, Input::default(), &Gaze::default())?;
    }
    recorder.finish(&run)?;
    let replay = Replay::open(file.path())?;
    let edit = Some(Edit::parse("film.toml", include_str!("film.toml"), &replay)?);
    let picture = Picture { edit, size: Some([432, 243]), ..Picture::default() };
    let options = Options { fps: Some(10.0), picture, overwrite: true, ..Options::default() };
    Job::new(replay, path, options)?.run(&AtomicBool::new(false), |_| ())?;
    println!("{}", path.display());
    Ok(())
}

impl Shot {
    /// Drawn at twice the size and shrunk, which keeps the finest lettering.
    fn take(
        &self,
        offscreen: &mut Offscreen,
        street: &Street,
        [width, height]: [u32; 2],
    ) -> Outcome<RgbaImage> {
        let scenario = scenario(&self.settings)?;
        let mut run = Run::new(&scenario)?;
        while run.seconds() < self.seconds && !run.is_over() {
            run.tick(Input::default());
        }
        let (snapshot, aspect) = (run.snapshot(), width as f32 / height as f32);
        let (mut scene, street) = (Scene::default(), (scenario.street.poles > 0).then(|| street.snapshot()));
        Presentation { street, ..Presentation::new(run.dimensions(), &snapshot, scenario.venue()) }
            .fill(&mut scene);
        let view = match self.viewpoint {
            Viewpoint::Camera(camera) => camera.view(run.dimensions(), &snapshot, Look::default(), aspect),
            Viewpoint::Lantern(index) => {
                let centre = scene.lanterns[index].centre;
                let (eye, target) = (centre + vec3(-0.2, -0.12, -0.95), centre + vec3(-0.17, 0.0, 0.0));
                View::looking_at(eye, target, FieldOfView::symmetric(0.84, aspect))
            }
            Viewpoint::Free(eye, target, field) => {
                let foot = snapshot.support.as_vec3().with_y(0.0);
                View::looking_at(
                    foot + eye,
                    foot + target,
                    FieldOfView::symmetric(field.to_radians(), aspect),
                )
            }
        };
        let large = offscreen.render(&scene, &view, [2 * width, 2 * height])?;
        Ok(imageops::resize(&large, width, height, FilterType::CatmullRom))
    }
}
