//! Both eyes of a headset, drawn offscreen by multiview and by two passes.
//!
//! They run on the runtime's Vulkan driver: Debian 12's own draws multisampled multiview wrongly.

use glam::{Vec3, Vec4};
use image::RgbaImage;
use kanto::render::offscreen::{FORMAT, Frame, Offscreen};
use kanto::render::{Quality, Stereo, Veil};
use kanto::scene::{FieldOfView, Scene, Stroke, View};
use kanto::sim::Scenario;

use super::rig::{is_on_monado, on_monado, run_again};

const SIZE: [u32; 2] = [96, 96];
/// Lopsided, as a headset's are.
const FIELD: FieldOfView = FieldOfView { left: -0.9, right: 0.7, up: 0.8, down: -0.85 };

fn draw(features: wgpu::Features, scene: &Scene, eyes: &[View; 2], veil: Veil) -> [RgbaImage; 2] {
    let adapter = kanto::render::request_adapter().unwrap();
    let wanted = wgpu::DeviceDescriptor {
        required_features: features,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    let mut stereo = Stereo::new(&device, &queue, FORMAT, Quality::Medium);
    assert_eq!(stereo.is_multiview(), !features.is_empty());
    let frames = [(); 2].map(|()| Frame::new(&device, SIZE).unwrap());
    stereo.upload(scene);
    stereo.draw(scene, eyes, veil, &frames.each_ref().map(|frame| frame.target.clone()));
    frames.map(|frame| {
        let mut encoder = device.create_command_encoder(&Default::default());
        frame.copy_to_buffer(&mut encoder);
        queue.submit([encoder.finish()]);
        frame.read(&device).unwrap()
    })
}

fn greatest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The eyes are a metre apart under the lanterns, so a flame or a sky that faced the wrong one would show.
#[test]
fn each_eye_gets_the_picture_that_a_screen_would_from_its_place() {
    if !is_on_monado() {
        return run_again(on_monado(), "each_eye_gets_the_picture");
    }
    let run = kanto::run::Run::new(&Scenario::default()).unwrap();
    let mut scene = Scene::default();
    scene.add_kanto(run.dimensions(), &run.snapshot(), &Default::default());
    let eyes = [-0.5, 0.5].map(|x| View::looking_at(Vec3::new(x, 5.0, 1.0), Vec3::Y * 8.0, FIELD));
    let mut flat = Offscreen::new(Quality::Medium).unwrap();
    let expected = eyes.map(|eye| flat.render(&scene, &eye, SIZE).unwrap());
    assert!(greatest_difference(&expected[0], &expected[1]) > 100);
    for features in [Stereo::MULTIVIEW, wgpu::Features::empty()] {
        let drawn = draw(features, &scene, &eyes, Veil::default());
        for eye in 0..2 {
            assert!(greatest_difference(&drawn[eye], &expected[eye]) <= 3, "eye {eye} with {features:?}");
        }
    }
}

#[test]
fn the_vignette_darkens_the_edge_and_spares_the_line_of_sight() {
    if !is_on_monado() {
        return run_again(on_monado(), "the_vignette_darkens_the_edge");
    }
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::dot(Vec3::NEG_Z, Vec4::ONE, 1000.0));
    let eye = View::looking_at(Vec3::ZERO, Vec3::NEG_Z, FIELD);
    let ahead = eye.project(Vec3::NEG_Z).unwrap() * SIZE[0] as f32;
    for picture in draw(Stereo::MULTIVIEW, &scene, &[eye; 2], Veil { vignette: 1.0, darkness: 0.0 }) {
        assert!(picture.get_pixel(ahead.x as u32, ahead.y as u32)[1] > 195);
        assert!(picture.get_pixel(0, SIZE[1] - 1)[1] < 60);
    }
}
