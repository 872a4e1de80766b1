//! Each camera's picture, by night and by day, against a stored one.
//!
//! The moment comes from a stored replay, so a change of the physics does not change the pictures. After a
//! change that is meant to, renew them with `scripts/renew-references`, and look at them.

use std::path::Path;

use image::{DynamicImage, RgbaImage};
use kanto::replay::Replay;
use kanto::scene::{Camera, Scene, Style, Venue};

use crate::render::{WIDE, changed, try_render};
use crate::scene::Moment;

const SIZE: [u32; 2] = [256, 144];
/// Into the stored replay, s.
const SECONDS: f64 = 1.0;
/// Versions of Mesa round and filter a little differently. A pixel counts as changed beyond this many levels
/// of 255, and a picture beyond this share of its pixels.
const LEVELS: u8 = 12;
const SHARE: f32 = 0.004;

fn picture(moment: &Moment, camera: Camera, venue: Venue) -> RgbaImage {
    let mut scene = Scene { venue, ..Scene::default() };
    scene.add_kanto(&moment.dimensions, &moment.snapshot, &Style::default());
    if venue == Venue::Street {
        scene.add_street(&moment.copied_along_the_street(12));
    }
    try_render(&scene, &moment.view(camera.at(venue), WIDE), SIZE).unwrap()
}

#[test]
fn each_camera_draws_its_reference_image_by_night_and_by_day() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let replay = Replay::open(&tests.join("references/moment.mcap")).unwrap();
    let snapshot = replay.frame_at(SECONDS).unwrap().snapshot;
    let mut moment = Moment { dimensions: replay.dimensions().clone(), snapshot };
    let mut faults = Vec::new();
    for (venue, time_of_day) in [(Venue::Street, "night"), (Venue::Ground, "day")] {
        for camera in Camera::ALL.into_iter().filter(|camera| camera.at(venue) == *camera) {
            let name = format!("{}-{time_of_day}.png", camera.key());
            let (drawn, stored) = (picture(&moment, camera, venue), tests.join("references").join(&name));
            if std::env::var_os("KANTO_RENEW_REFERENCES").is_some() {
                DynamicImage::from(drawn.clone()).into_rgb8().save(&stored).unwrap();
            }
            let share = changed(&drawn, &image::open(&stored).unwrap().into_rgba8(), LEVELS);
            if share > SHARE {
                let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
                drawn.save(&kept).unwrap();
                faults.push(format!("{:.1} % of {} differs from {name}", 100.0 * share, kept.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");

    let whole = picture(&moment, Camera::Bearer, Venue::Street);
    moment.snapshot.lanterns[..4].iter_mut().for_each(|lantern| lantern.life = 0.0);
    let dimmed = picture(&moment, Camera::Bearer, Venue::Street);
    assert!(changed(&whole, &dimmed, LEVELS) > SHARE, "the tolerance should notice a row of dead candles");
}
