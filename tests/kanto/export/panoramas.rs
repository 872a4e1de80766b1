//! 360° videos and stills, and stills in tiles.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use image::{DynamicImage, RgbImage};
use kanto::render::Quality;
use kanto::render::offscreen::Layout;
use kanto::replay::Replay;
use kanto::scene::{Camera, FieldOfView, Look, Scene, Stroke, View};

use super::film::difference;
use super::{Desk, succeed};

/// Where a direction falls in a panorama that faces −z, in pixels.
fn place_of(direction: Vec3, picture: &RgbImage) -> Vec2 {
    let (longitude, latitude) = (direction.x.atan2(-direction.z), direction.normalize().y.asin());
    vec2(0.5 + longitude / TAU, 0.5 - latitude / PI) * vec2(picture.width() as f32, picture.height() as f32)
}

/// The centre of the pixels that have a `weight`.
fn centre_of(picture: &RgbImage, weight: impl Fn(Vec2, [f32; 3]) -> f32) -> Vec2 {
    let weighted = picture.enumerate_pixels().map(|(x, y, pixel)| {
        let place = vec2(x as f32 + 0.5, y as f32 + 0.5);
        place.extend(1.0) * weight(place, pixel.0.map(f32::from))
    });
    let sum: Vec3 = weighted.sum();
    sum.truncate() / sum.z
}

fn draw(scene: &Scene, view: &View, layout: Layout, size: [u32; 2]) -> RgbImage {
    let picture =
        crate::render::with_renderer(|offscreen| offscreen.render_under(scene, view, layout, size, |_| ()));
    DynamicImage::from(picture.unwrap()).into_rgb8()
}

fn green_dot(at: Vec3, size: f32) -> Scene {
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::flash(at, Vec3::Y * 30.0, size));
    scene
}

#[test]
fn ffprobe_finds_an_equirectangular_video_with_the_left_eye_on_top_and_ffmpeg_decodes_it() {
    let desk = Desk::with_replay("--seconds 1 --set model=rigid");
    for (projection, stereo) in [("360", "2D"), ("360-stereo", "top and bottom")] {
        let flags =
            format!("-o out.mp4 --force --projection {projection} --size 128x64 --quality low --to 0.1");
        succeed(&mut desk.export(&format!("{flags} --fps 30000/1001")));
        let stream = &desk.streams("out.mp4")[0];
        let tags = stream["side_data_list"].as_array().unwrap();
        assert!(tags.iter().any(|tag| tag["projection"] == "equirectangular"), "{stream}");
        assert!(
            tags.iter().any(|tag| tag["type"] == stereo) && stream["r_frame_rate"] == "30000/1001",
            "{stream}"
        );
        assert_eq!(desk.frames("out.mp4", [128, 64]).len(), 3);
        let bytes = desk.read("out.mp4");
        let place = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
        assert!(place(b"moov") < place(b"mdat"));
    }
}

#[test]
fn a_point_lies_in_its_true_direction_on_every_face_with_the_parallax_of_its_distance() {
    // The camera is tilted up, and the panorama keeps only its heading.
    let tilted = Quat::from_rotation_x(0.7);
    let view = View::new(Vec3::Y * 2.0, tilted, FieldOfView::symmetric(1.0, 1.0));
    for toward in [
        vec3(0.2, 0.1, -1.0),
        vec3(1.0, 0.3, 0.2),
        vec3(0.4, -0.2, 1.0),
        vec3(-1.0, 0.0, -1.0),
        vec3(0.5, 1.0, 0.3),
        vec3(-0.5, -1.0, 0.2),
    ] {
        for offset in [-0.032, 0.032] {
            let picture =
                draw(&green_dot(view.position + toward, 0.04), &view, Layout::Panorama(offset), [512, 256]);
            let eye = offset * toward.cross(Vec3::Y) / toward.length();
            let found = centre_of(&picture, |_, [red, green, _]| (green - red - 150.0).max(0.0));
            assert!(found.distance(place_of(toward - eye, &picture)) < 0.6, "{toward}, {offset}: {found}");
        }
    }
}

#[test]
fn a_glow_crosses_the_edge_of_a_face_the_back_of_the_panorama_and_the_zenith_with_no_seam() {
    let view = View::new(Vec3::ZERO, Quat::IDENTITY, FieldOfView::symmetric(1.0, 1.0));
    // Each light lies wholly on one side of a seam, which is between the two pixels.
    let seams = [
        (vec3(0.8, 0.0, -1.0), [(319, 128), (320, 128)]),
        (vec3(0.11, 0.0, 1.0), [(511, 128), (0, 128)]),
        (vec3(0.0, 1.0, -0.11), [(256, 0), (0, 0)]),
    ];
    let dark = draw(&Scene::default(), &view, Layout::Panorama(0.0), [512, 256]);
    for (light, pixels) in seams {
        let picture = draw(&green_dot(light, 0.12), &view, Layout::Panorama(0.0), [512, 256]);
        let [near, far] = pixels.map(|(x, y)| f32::from(picture[(x, y)][1]) - f32::from(dark[(x, y)][1]));
        assert!(far > 5.0 && far > 0.7 * near, "{light}: {near} and {far}");
    }
}

#[test]
fn both_eyes_of_an_export_have_the_poles_tip_in_its_direction() {
    let desk =
        Desk::with_replay("--seconds 0.1 --set mode=contest --set start.roll=20 --set rig.crossbars=[]");
    let both = desk.still("--projection 360-stereo --camera close --at 0 --size 1024x1024 --quality low");
    let replay = Replay::open(&desk.path("run.mcap")).unwrap();
    let snapshot = replay.frame_at(0.0).unwrap().snapshot;
    let view = Camera::Close.view(replay.dimensions(), &snapshot, Look::default(), 1.0);
    let [left, right] = [0, 512].map(|top| image::imageops::crop_imm(&both, 0, top, 1024, 512).to_image());
    // The close camera is level. Bamboo is the only thing in the sky that is less blue than red.
    let find = |eye: &RgbImage, point: glam::DVec3| {
        let expected = place_of(view.world_from_view.inverse() * (point.as_vec3() - view.position), eye);
        let is_near = |place: Vec2| (place - expected).abs().cmplt(vec2(14.0, 1.5)).all();
        let bluest = eye.enumerate_pixels().filter(|(x, y, _)| is_near(vec2(*x as f32, *y as f32)));
        let sky = bluest.map(|(.., pixel)| f32::from(pixel[2]) - f32::from(pixel[0])).fold(0.0, f32::max);
        centre_of(eye, |place, [red, _, blue]| f32::from(is_near(place)) * (sky - 12.0 - blue + red).max(0.0))
            .x
            - expected.x
    };
    let (tip, low) = (
        snapshot.pole[snapshot.pole.len() - 2].position,
        snapshot.pole[0].position.lerp(snapshot.pole.last().unwrap().position, 0.2),
    );
    let [tip, low] = [tip, low].map(|point| [find(&left, point), find(&right, point)]);
    // A pixel there spans 0.2°, and the gohei hangs to one side.
    assert!(tip.iter().all(|error| error.abs() < 7.5), "{tip:?}");
    assert!((1.0..4.0).contains(&(low[0] - low[1])), "the left eye sees a near point further right: {low:?}");
}

#[test]
fn a_picture_in_tiles_is_the_picture_in_one_piece() {
    let (scene, views) = crate::night::scene_and_views();
    let mut offscreen = crate::render::open(Quality::Medium);
    for view in views {
        let [whole, tiled] = [Layout::Flat, Layout::Tiles(100)].map(|layout| {
            DynamicImage::from(offscreen.render_under(&scene, &view, layout, [288, 162], |_| ()).unwrap())
                .into_rgb8()
        });
        assert!(difference(&whole, &tiled) < 0.8, "{}", difference(&whole, &tiled));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow tier: it draws 67 million pixels"]
fn the_largest_still_takes_less_than_one_and_a_half_gigabytes() {
    let desk = Desk::with_replay("--seconds 15 --set street.poles=280");
    let peak = super::film::peak_kilobytes(
        &mut desk.export("-o out.png --size 8192x8192 --camera audience --at 15 --hud"),
    );
    println!("{peak} kB");
    assert!(
        peak < 1_500_000_000 / 1024 && image::image_dimensions(desk.path("out.png")).unwrap() == (8192, 8192)
    );
}
