//! Compares each camera's picture and each eye of a headset, by night and by day, with a stored image.
//!
//! After a change that is meant to alter them, renew them with `scripts/renew-references`, and look at them.

use std::path::{Path, PathBuf};

use glam::{Quat, Vec3, vec3};
use image::{DynamicImage, RgbaImage};
use kanto::present::Presentation;
use kanto::render::{ComfortMask, Quality};
use kanto::scene::avatar::Wearer;
use kanto::scene::{Camera, FieldOfView, Scene, Venue, View};
use kanto::snapshot::Pose;

use crate::moment::{Moment, REFERENCE_SIZE};
use crate::render::{changed, render_eyes, try_render};

const EYE_SIZE: [u32; 2] = [176, 192];
const VENUES: [(Venue, &str); 2] = [(Venue::Street, "night"), (Venue::Ground, "day")];
/// Versions of Mesa round and filter a little differently. A pixel counts as changed beyond this many levels
/// of 255, and a picture beyond this share of its pixels.
const LEVELS: u8 = 12;
const SHARE: f32 = 0.004;

fn references() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references")
}

/// Describes how a picture differs from the reference image of this name, if it does.
fn mismatch(drawn: &RgbaImage, name: &str) -> Option<String> {
    let stored = references().join(name);
    if std::env::var_os("KANTO_RENEW_REFERENCES").is_some() {
        DynamicImage::from(drawn.clone()).into_rgb8().save(&stored).unwrap();
    }
    let share = changed(drawn, &image::open(&stored).unwrap().into_rgba8(), LEVELS);
    (share > SHARE).then(|| {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        drawn.save(&kept).unwrap();
        format!("{:.1} % of {} differs from {name}", 100.0 * share, kept.display())
    })
}

fn picture(moment: &Moment, camera: Camera, venue: Venue) -> RgbaImage {
    let (scene, view) = moment.reference(camera, venue);
    try_render(&scene, &view, REFERENCE_SIZE).unwrap()
}

/// A player who stands behind the bearer and looks up a little, with both hands raised into view.
fn eye_pictures(moment: &Moment, venue: Venue) -> [RgbaImage; 2] {
    let position = moment.snapshot.support.as_vec3().with_y(1.6) + vec3(0.6, 0.0, 3.0);
    let orientation = Quat::from_rotation_x(0.35);
    let from_head = |offset: Vec3| Pose { position: position + offset, orientation };
    let wearer = Wearer {
        world_from_head: from_head(Vec3::ZERO),
        world_from_grips: [-0.2, 0.2].map(|x| Some(from_head(vec3(x, -0.05, -0.4)))),
        main_hand: 1,
        is_bearer: false,
        handover: 0.0,
    };
    let (street, mut scene) = (moment.copied_along_the_street(12), Scene::default());
    let alone = Presentation::new(&moment.dimensions, &moment.snapshot, venue);
    let street = (venue == Venue::Street).then_some(&street);
    Presentation { street, wearer: Some(wearer), ..alone }.fill(&mut scene);
    // Each eye's field is wider on its own side, as in a headset.
    let eyes = [-1.0, 1.0].map(|side: f32| {
        let field = FieldOfView { left: 0.1 * side - 0.8, right: 0.1 * side + 0.8, up: 0.85, down: -0.85 };
        View::from_head(from_head(Vec3::X * 0.032 * side), field)
    });
    render_eyes(
        Quality::Low,
        EYE_SIZE,
        wgpu::Features::empty(),
        &scene,
        &eyes,
        ComfortMask { vignette: 0.3, darkness: 0.0 },
    )
}

#[test]
fn each_camera_draws_its_reference_image_by_night_and_by_day() {
    let (mut moment, mut faults) = (Moment::stored(), Vec::new());
    for (venue, time_of_day) in VENUES {
        for camera in Camera::ALL.into_iter().filter(|camera| camera.at(venue) == *camera) {
            let name = format!("{}-{time_of_day}.png", camera.key());
            faults.extend(mismatch(&picture(&moment, camera, venue), &name));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");

    let whole = picture(&moment, Camera::Bearer, Venue::Street);
    moment.snapshot.lanterns[..4].iter_mut().for_each(|lantern| lantern.life = 0.0);
    let dimmed = picture(&moment, Camera::Bearer, Venue::Street);
    assert!(changed(&whole, &dimmed, LEVELS) > SHARE, "the tolerance should notice a row of dead candles");
}

/// In two passes, since Debian 12's driver loses the second eye's sky under multiview. `xr::stereo` checks on a
/// newer driver that multiview draws the same.
#[test]
fn each_eye_draws_its_reference_image_by_night_and_by_day() {
    let (moment, mut faults) = (Moment::stored(), Vec::new());
    for (venue, time_of_day) in VENUES {
        let [left, right] = eye_pictures(&moment, venue);
        assert!(changed(&left, &right, LEVELS) > SHARE, "the tolerance should tell the eyes apart");
        faults.extend(mismatch(&left, &format!("left-eye-{time_of_day}.png")));
        faults.extend(mismatch(&right, &format!("right-eye-{time_of_day}.png")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
