//! Makes the pictures in `docs/images/` again, from real runs: `cargo run --example pictures`.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use glam::{Vec3, vec3};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbaImage};
use kanto::render::Quality;
use kanto::render::offscreen::Offscreen;
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::scene::{Camera, FieldOfView, Look, Scene, Style, View};
use kanto::sim::Input;
use kanto::sim::technique::Technique;

const JPEG_QUALITY: u8 = 88;

/// One panel of a picture: a moment of a run, and where it is seen from.
struct Shot {
    settings: Vec<String>,
    seconds: f64,
    viewpoint: Viewpoint,
}

enum Viewpoint {
    Camera(Camera),
    /// Both points are measured from the pole's support, m. The field is vertical, in degrees.
    Free {
        eye: Vec3,
        target: Vec3,
        field: f32,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    fs::create_dir_all(&folder)?;
    let mut offscreen = Offscreen::new(Quality::High)?;
    for (name, panel_size, shots) in pictures() {
        let [width, height] = panel_size;
        let mut picture = RgbaImage::new(width * shots.len() as u32, height);
        for (index, shot) in (0..).zip(&shots) {
            imageops::replace(
                &mut picture,
                &shot.take(&mut offscreen, panel_size)?,
                index * i64::from(width),
                0,
            );
        }
        let path = folder.join(format!("{name}.jpg"));
        let encoder = JpegEncoder::new_with_quality(BufWriter::new(File::create(&path)?), JPEG_QUALITY);
        DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder)?;
        println!("{}", path.display());
    }
    Ok(())
}

/// Each picture's name, the size of a panel, and its panels from left to right.
fn pictures() -> [(&'static str, [u32; 2], Vec<Shot>); 4] {
    let breeze = ["air.wind_speed=1.5", "air.wind_toward=60"];
    let close_up = Viewpoint::Free { eye: vec3(1.7, 4.7, -2.6), target: vec3(0.1, 5.75, 0.0), field: 30.0 };
    let street = vec![
        Shot::new(&breeze, 9.0, Viewpoint::Camera(Camera::Audience)),
        Shot::new(
            &["rig.extensions=6", "air.wind_speed=0", "support.technique=hip"],
            2.0,
            Viewpoint::Camera(Camera::Audience),
        ),
    ];
    [
        ("bearer", [1280, 720], vec![Shot::new(&breeze, 9.0, Viewpoint::Camera(Camera::Bearer))]),
        ("audience", [640, 720], street),
        ("lanterns", [1280, 540], vec![Shot::new(&breeze, 9.0, close_up)]),
        ("techniques", [340, 400], Technique::ALL.map(posture).into()),
    ]
}

fn posture(technique: Technique) -> Shot {
    let floor = Vec3::NEG_Y * technique.height() as f32;
    let viewpoint = Viewpoint::Free {
        eye: floor + vec3(-0.5, 1.3, -4.8),
        target: floor + vec3(-0.1, 1.17, 0.1),
        field: 33.0,
    };
    Shot::new(&["air.wind_speed=0", &format!("support.technique={}", technique.key())], 0.1, viewpoint)
}

impl Shot {
    fn new(settings: &[&str], seconds: f64, viewpoint: Viewpoint) -> Self {
        let settings =
            ["control=auto", "support.skill=3"].iter().chain(settings).map(ToString::to_string).collect();
        Self { settings, seconds, viewpoint }
    }

    /// Drawn at twice the size and shrunk, which sharpens the paper where an adapter cannot filter it
    /// anisotropically.
    fn take(
        &self,
        offscreen: &mut Offscreen,
        [width, height]: [u32; 2],
    ) -> Result<RgbaImage, Box<dyn Error>> {
        let source = self.settings.iter().fold(Source::default(), |source, setting| source.with(setting));
        let mut run = Run::new(&source.resolve()?)?;
        while run.seconds() < self.seconds {
            run.tick(Input::default());
        }
        let (snapshot, aspect) = (run.snapshot(), width as f32 / height as f32);
        let mut scene = Scene::default();
        scene.add_kanto(run.dimensions(), &snapshot, &Style::default());
        let view = match self.viewpoint {
            Viewpoint::Camera(camera) => camera.view(run.dimensions(), &snapshot, Look::default(), aspect),
            Viewpoint::Free { eye, target, field } => {
                let support = snapshot.support.as_vec3();
                View::looking_at(
                    support + eye,
                    support + target,
                    FieldOfView::symmetric(field.to_radians(), aspect),
                )
            }
        };
        let large = offscreen.render(&scene, &view, [2 * width, 2 * height])?;
        Ok(imageops::resize(&large, width, height, FilterType::CatmullRom))
    }
}
