//! Both eyes of a headset, drawn offscreen by multiview and by two passes.
//!
//! They run on the runtime's Vulkan driver: Debian 12's own draws multisampled multiview wrongly.

use glam::{Vec3, Vec4};
use image::RgbaImage;
use kanto::render::offscreen::{FORMAT, Offscreen, ReadbackTarget};
use kanto::render::{ComfortMask, Quality, Stereo};
use kanto::scene::mesh::{Material, rod};
use kanto::scene::{FieldOfView, Scene, Stroke, View};
use kanto::sim::Scenario;

use super::rig::{is_on_monado, on_monado, run_again};
use crate::render::{open_device, render_eyes};

const SIZE: [u32; 2] = [96, 96];
/// Lopsided, as a headset's are.
const FIELD: FieldOfView = FieldOfView { left: -0.9, right: 0.7, up: 0.8, down: -0.85 };

fn draw(features: wgpu::Features, scene: &Scene, eyes: &[View; 2], veil: ComfortMask) -> [RgbaImage; 2] {
    render_eyes(Quality::Medium, SIZE, features, scene, eyes, veil)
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
        let drawn = draw(features, &scene, &eyes, ComfortMask::default());
        for eye in 0..2 {
            assert!(greatest_difference(&drawn[eye], &expected[eye]) <= 3, "eye {eye} with {features:?}");
        }
    }
}

#[test]
#[ignore = "slow tier: needs Monado's Vulkan driver"]
fn the_vignette_darkens_the_edge_and_spares_the_line_of_sight() {
    if !is_on_monado() {
        return run_again(on_monado(), "the_vignette_darkens_the_edge");
    }
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::dot(Vec3::NEG_Z, Vec4::ONE, 1000.0));
    let eye = View::looking_at(Vec3::ZERO, Vec3::NEG_Z, FIELD);
    let ahead = eye.project(Vec3::NEG_Z).unwrap() * SIZE[0] as f32;
    for picture in draw(Stereo::MULTIVIEW, &scene, &[eye; 2], ComfortMask { vignette: 1.0, darkness: 0.0 }) {
        assert!(picture.get_pixel(ahead.x as u32, ahead.y as u32)[1] > 195);
        assert!(picture.get_pixel(0, SIZE[1] - 1)[1] < 60);
    }
}

/// Lines 4 pixels apart. Under Low's cap for a screen they would be 2 pixels apart, and blur into grey.
#[test]
fn low_quality_draws_an_eye_at_its_full_size() {
    let size = [1400, 1500];
    let eye =
        View::looking_at(Vec3::ZERO, Vec3::NEG_Z, FieldOfView::symmetric(90_f32.to_radians(), 14.0 / 15.0));
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::dot(Vec3::NEG_Z, Vec4::W, 200.0));
    for line in -10..=10 {
        // The middle of a column of pixels, of which 750 span the distance of the plane.
        let x = (4.0 * line as f32 + 0.5) / 750.0;
        scene.overlay.on_top.push(Stroke::line(
            Vec3::new(x, -0.1, -1.0),
            Vec3::new(x, 0.1, -1.0),
            Vec4::ONE,
            1.0,
        ));
    }
    let [picture, _] =
        render_eyes(Quality::Low, size, wgpu::Features::empty(), &scene, &[eye; 2], ComfortMask::default());
    for x in (680..720).step_by(4) {
        let [line, gap] = [x, x + 2].map(|x| picture.get_pixel(x, 750)[1]);
        assert!(line.saturating_sub(gap) > 70, "{line} beside {gap} at {x}");
    }
}

/// The depth in the middle of each eye's picture, as the compositor gets it.
fn submitted_depth(features: wgpu::Features, quality: Quality, scene: &Scene, eyes: &[View; 2]) -> [f32; 2] {
    const SIDE: u32 = 64;
    let (device, queue) = open_device(features);
    let format = wgpu::TextureFormat::Depth32Float;
    let mut stereo = Stereo::new(&device, &queue, FORMAT, quality);
    stereo.keep_depth(format);
    let depth = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 2 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    stereo.upload(scene);
    stereo.draw(
        scene,
        eyes,
        ComfortMask::default(),
        &[(); 2].map(|()| ReadbackTarget::new(&device, [SIDE; 2]).unwrap().target),
    );
    stereo.copy_depth(&kanto::render::layer_views(&depth));

    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(2 * 4 * SIDE * SIDE),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIDE), rows_per_image: Some(SIDE) };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        depth.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        depth.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    [0, 1].map(|layer| {
        let middle = 4 * (SIDE * SIDE * layer + SIDE * SIDE / 2 + SIDE / 2) as usize;
        f32::from_le_bytes(bytes[middle..][..4].try_into().unwrap())
    })
}

#[test]
#[ignore = "slow tier: needs Monado's Vulkan driver"]
fn each_eye_submits_the_true_distance_of_what_it_sees() {
    if !is_on_monado() {
        return run_again(on_monado(), "each_eye_submits_the_true_distance");
    }
    // A wide disc at z = 0, face on to eyes that are 2 m and 5 m from it.
    let mut scene = Scene::default();
    scene.shared.mesh.loft(
        rod(Vec3::NEG_Z, Vec3::ZERO, Vec3::X, 3.0, [0.0; 2]),
        12,
        Material::plain([200; 3]),
    );
    let eyes = [2.0, 5.0].map(|z| View::looking_at(Vec3::Z * z, Vec3::ZERO, FIELD));
    for (features, quality) in [(Stereo::MULTIVIEW, Quality::Medium), (wgpu::Features::empty(), Quality::Low)]
    {
        let distances = submitted_depth(features, quality, &scene, &eyes).map(|depth| View::NEAR / depth);
        assert!((distances[0] - 2.0).abs() < 0.01 && (distances[1] - 5.0).abs() < 0.01, "{distances:?}");
    }
}
