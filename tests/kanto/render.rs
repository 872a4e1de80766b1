//! Pictures drawn offscreen, on software Vulkan where there is no GPU. With no adapter at all they fail.

use std::sync::{LazyLock, Mutex, PoisonError};

use glam::{DVec3, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use kanto::render::offscreen::{FORMAT, Offscreen, ReadbackTarget};
use kanto::render::{ComfortMask, GpuError, Quality, Stereo, shaders};
use kanto::scene::mesh::Material;
use kanto::scene::{Camera, FieldOfView, Look, Scene, Stroke, View};
use kanto::snapshot::Spark;
use wgpu::naga;

use crate::scene::Moment;

const SIZE: [u32; 2] = [320, 180];
pub const WIDE: f32 = 16.0 / 9.0;

/// Opening a device takes longer than most of these tests, so they share one.
static OFFSCREEN: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| Mutex::new(open(Quality::Low)));

pub fn open(quality: Quality) -> Offscreen {
    Offscreen::new(quality).unwrap_or_else(|error| panic!("{error}"))
}

pub fn try_render(scene: &Scene, view: &View, size: [u32; 2]) -> Result<RgbaImage, GpuError> {
    with_renderer(|offscreen| offscreen.render(scene, view, size))
}

pub fn with_renderer<T>(draw: impl FnOnce(&mut Offscreen) -> T) -> T {
    draw(&mut OFFSCREEN.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn render(scene: &Scene, view: &View) -> RgbaImage {
    try_render(scene, view, SIZE).unwrap()
}

pub fn open_device(features: wgpu::Features) -> (wgpu::Device, wgpu::Queue) {
    let adapter = kanto::render::headless_adapters().remove(0);
    let wanted = wgpu::DeviceDescriptor {
        required_features: features,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&wanted)).unwrap()
}

/// Both eyes of a headset, on a device opened with `features`.
pub fn render_eyes(
    quality: Quality,
    size: [u32; 2],
    features: wgpu::Features,
    scene: &Scene,
    eyes: &[View; 2],
    veil: ComfortMask,
) -> [RgbaImage; 2] {
    let (device, queue) = open_device(features);
    let mut stereo = Stereo::new(&device, &queue, FORMAT, quality);
    assert_eq!(stereo.is_multiview(), !features.is_empty());
    let frames = [(); 2].map(|()| ReadbackTarget::new(&device, size).unwrap());
    stereo.upload(scene);
    stereo.draw(scene, eyes, veil, &frames.each_ref().map(|frame| frame.target.clone()));
    frames.map(|frame| frame.read(&device, &queue).unwrap())
}

/// Looks along −z at a point, from `range` metres, with a picture as high as `range` is long.
fn facing(point: Vec3, range: f32) -> View {
    View::looking_at(point + Vec3::Z * range, point, FieldOfView::symmetric(2.0 * 0.5_f32.atan(), WIDE))
}

fn looking_up(moment: &Moment) -> View {
    Camera::Bearer.view(&moment.dimensions, &moment.snapshot, Look { yaw: 0.0, pitch: Look::CLOSE_UP }, WIDE)
}

pub fn pixel_at(image: &RgbaImage, view: &View, point: Vec3) -> Rgba<u8> {
    let place = view.project(point).unwrap() * Vec2::new(image.width() as f32, image.height() as f32);
    *image.get_pixel(place.x as u32, place.y as u32)
}

fn difference(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// The share of pixels that differ by more than `tolerance` in some channel.
pub fn changed(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> f32 {
    let count = a.pixels().zip(b.pixels()).filter(|(a, b)| difference(a, b) > tolerance).count();
    count as f32 / a.pixels().len() as f32
}

/// The pixels with at least this much green, from the middle of the picture, with y up.
fn bright_points(image: &RgbaImage, least_green: u8) -> Vec<Vec2> {
    let middle = Vec2::new(image.width() as f32, image.height() as f32) / 2.0 - 0.5;
    let bright = image.enumerate_pixels().filter(|(.., pixel)| pixel[1] >= least_green);
    let points: Vec<_> =
        bright.map(|(x, y, _)| Vec2::new(x as f32 - middle.x, middle.y - y as f32)).collect();
    assert!(points.len() > 50, "only {} pixels to measure", points.len());
    points
}

fn centroid(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len() as f32
}

/// How far the points' long axis leans right of vertical, degrees.
fn slant(points: &[Vec2]) -> f32 {
    let middle = centroid(points);
    let offsets = points.iter().map(|point| point - middle);
    let moments =
        offsets.map(|offset| Vec2::new(offset.y * offset.y - offset.x * offset.x, 2.0 * offset.x * offset.y));
    moments.sum::<Vec2>().to_angle().to_degrees() / 2.0
}

#[test]
fn shaders_validate_without_a_gpu() {
    for shader in shaders::all() {
        let module = naga::front::wgsl::parse_str(shader.source)
            .unwrap_or_else(|error| panic!("{}: {}", shader.name, error.emit_to_string(shader.source)));
        // Only a headset's shaders may ask more of a device than the least.
        let mut capabilities = naga::valid::Capabilities::default();
        capabilities.set(naga::valid::Capabilities::MULTIVIEW, shader.source.contains("invocation.layer"));
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), capabilities);
        if let Err(error) = validator.validate(&module) {
            panic!("{}: {}", shader.name, error.emit_to_string(shader.source));
        }
    }
}

#[test]
fn a_flame_stays_upright_while_its_candle_tilts() {
    let mut moment = Moment::start(&[]);
    for tilt in [-40.0_f32, 25.0] {
        let (sin, cos) = tilt.to_radians().sin_cos();
        moment.snapshot.lanterns[0].cord = Vec3::new(-sin, -cos, 0.0).as_dvec3();
        let mut scene = Scene { candles: vec![moment.scene().candles[0]], ..Scene::default() };
        let view = facing(scene.candles[0].wick, 0.3);
        let flame = slant(&bright_points(&render(&scene, &view), 250));
        scene.candles[0].flame = Vec3::ZERO;
        // The wick is in the middle of the picture, so the wax lies from there along the candle.
        let from_wick = centroid(&bright_points(&render(&scene, &view), 110));
        let wax = from_wick.angle_to(Vec2::NEG_Y).to_degrees();
        assert!(flame.abs() < 6.0, "the flame leans {flame}°");
        assert!((wax - tilt).abs() < 6.0, "the candle leans {wax}°, its lantern {tilt}°");
    }
}

#[test]
fn the_bearer_sees_flames_through_the_vents() {
    let moment = Moment::start(&[]);
    let (mut scene, view) = (moment.scene(), looking_up(&moment));
    let lit = try_render(&scene, &view, [960, 540]).unwrap();
    let lowest_row = scene.candles[..4].to_vec();
    scene.candles.clear();
    let empty = try_render(&scene, &view, [960, 540]).unwrap();
    for candle in lowest_row {
        let [lit, empty] =
            [&lit, &empty].map(|image| pixel_at(image, &view, candle.wick + 0.4 * candle.flame));
        assert!(lit[1] > 240 && empty[1] < 150, "{lit:?} with a candle, {empty:?} without");
    }
}

#[test]
fn a_candle_dims_with_its_life_and_leaves_unlit_paper() {
    let mut moment = Moment::start(&[]);
    // Bare paper, between the lettering and the flank.
    let paper = moment.scene().lanterns[0].centre + Vec3::new(0.0, 0.19, 0.17);
    let view = facing(paper, 1.5);
    let [new, half, dead] = [1.0, 0.4, 0.0].map(|life| {
        moment.snapshot.lanterns[0].life = life;
        pixel_at(&render(&moment.scene(), &view), &view, paper)[0]
    });
    assert!(new > 190 && half < new - 20 && dead < half - 30, "{new}, {half}, {dead}");
    assert!((30..130).contains(&dead), "dead paper is dark, but still there: {dead}");
}

#[test]
fn lanterns_light_the_road() {
    let mut moment = Moment::start(&[]);
    let view = moment.view(Camera::Audience, WIDE);
    let [lit, dark] = [1.0, 0.0].map(|life| {
        moment.snapshot.lanterns.iter_mut().for_each(|lantern| lantern.life = life);
        pixel_at(&render(&moment.scene(), &view), &view, Vec3::new(1.5, 0.0, 0.0))[0]
    });
    assert!(lit > dark + 30, "{lit} against {dark}");
}

#[test]
fn a_spark_is_a_streak_that_dims_with_its_life() {
    let mut moment = Moment::start(&[]);
    let position = DVec3::new(5.0, 20.0, 0.0);
    let view = facing(position.as_vec3(), 1.0);
    let [young, old] = [1.0, 0.15].map(|life| {
        moment.snapshot.sparks = vec![Spark { position, velocity: DVec3::new(3.0, 3.0, 0.0), life }];
        render(&moment.scene(), &view)
    });
    assert!((slant(&bright_points(&young, 180)) - 45.0).abs() < 3.0);
    let [young, old] = [young, old].map(|image| pixel_at(&image, &view, position.as_vec3())[0]);
    assert!(young > 240 && old < 140, "{young}, then {old}");
}

#[test]
fn the_same_moment_gives_the_same_picture() {
    let mut moment = Moment::start(&[]);
    let view = looking_up(&moment);
    let first = render(&moment.scene(), &view);
    moment.snapshot.time += 0.3;
    let later = render(&moment.scene(), &view);
    moment.snapshot.time -= 0.3;
    assert_eq!(changed(&first, &render(&moment.scene(), &view), 1), 0.0);
    assert!(changed(&first, &later, 1) > 0.01, "the candles should have flickered");
}

#[test]
fn a_broken_pixel_makes_no_black_block_in_the_bloom() {
    let moment = Moment::start(&[]);
    let view = moment.view(Camera::Bearer, WIDE);
    let sound = render(&moment.scene(), &view);
    for broken in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut scene = moment.scene();
        let dot = Stroke::dot(moment.snapshot.centre_of_mass.as_vec3(), Vec4::ONE, 2.0);
        scene.overlay.on_top.push(Stroke { colour: [broken, broken, broken, 1.0], ..dot });
        let image = render(&scene, &view);
        let darkened =
            sound.pixels().zip(image.pixels()).filter(|(sound, now)| now[2] < sound[2] / 2).count();
        assert!(darkened < 40, "{broken} darkened {darkened} pixels");
        assert!(changed(&sound, &image, 20) > 0.0, "{broken} was never drawn");
    }
}

#[test]
fn only_overlay_strokes_on_top_show_through_a_lantern() {
    let mut scene = Moment::start(&[]).scene();
    let behind = scene.lanterns[0].centre - Vec3::Z;
    let view = facing(behind, 3.0);
    let line = Stroke::line(behind - Vec3::X, behind + Vec3::X, Vec4::new(0.0, 0.0, 1.0, 1.0), 5.0);
    let is_blue = |scene: &Scene, point| {
        matches!(pixel_at(&render(scene, &view), &view, point).0, [0..150, _, 180..=255, _])
    };
    scene.overlay.in_world.push(line);
    assert!(!is_blue(&scene, behind) && is_blue(&scene, behind - 0.8 * Vec3::X));
    scene.overlay.on_top.push(line);
    assert!(is_blue(&scene, behind));
}

#[test]
fn a_lopsided_field_of_view_and_an_odd_size_put_things_where_the_angles_say() {
    let field = FieldOfView { left: -0.9, right: 0.5, up: 0.3, down: -0.7 };
    let view = View::looking_at(Vec3::ZERO, Vec3::NEG_Z, field);
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::dot(Vec3::NEG_Z, Vec4::new(0.0, 1.0, 0.0, 1.0), 5.0));
    let across = field.left.tan() / (field.left.tan() - field.right.tan());
    let down = field.up.tan() / (field.up.tan() - field.down.tan());
    for [width, height] in [[333, 77], [65, 129], [1283, 721]] {
        let image = try_render(&scene, &view, [width, height]).unwrap();
        assert_eq!(image.dimensions(), (width, height));
        let expected = Vec2::new(across * width as f32, down * height as f32);
        let green: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 160).collect();
        assert!(green.len() > 8);
        assert!(green.iter().all(|&(x, y, _)| expected.distance(Vec2::new(x as f32, y as f32) + 0.5) < 4.0));
    }
}

#[test]
fn one_pixel_is_drawn_and_impossible_sizes_are_refused() {
    let (scene, view) = (Scene::default(), facing(Vec3::ZERO, 1.0));
    assert_eq!(try_render(&scene, &view, [1, 1]).unwrap().get_pixel(0, 0)[3], 255);
    for size in [[0, 10], [10, 0], [1_000_000, 10]] {
        assert!(matches!(try_render(&scene, &view, size), Err(GpuError::Size { .. })));
    }
}

#[test]
fn a_grey_patch_is_encoded_to_srgb_once() {
    let mut scene = Scene::default();
    scene.overlay.on_top.push(Stroke::dot(Vec3::ZERO, Vec3::splat(0.2).extend(1.0), 2000.0));
    let pixel = *render(&scene, &facing(Vec3::ZERO, 1.0)).get_pixel(160, 90);
    // The tone map takes 0.2 to 1 − e^−0.2 = 0.181, which is 118 in sRGB.
    assert!(difference(&pixel, &Rgba([118, 118, 118, 255])) <= 1, "{pixel:?}");
}

#[test]
fn every_quality_draws_the_same_picture_with_smooth_edges() {
    let moment = Moment::start(&[]);
    let (kanto, view) = (moment.scene(), moment.view(Camera::Bearer, WIDE));
    let usual = render(&kanto, &view);

    let mut wedge = Scene::default();
    let corners = [Vec3::new(-2.0, -1.0, 0.0), Vec3::new(2.0, -1.0, 0.0), Vec3::new(2.0, 1.0, 0.0)];
    let corners = corners.map(|corner| (corner + 20.0 * Vec3::Y, Vec2::ZERO));
    wedge.shared.mesh.triangle(corners, Material { glow: 90, ..Material::plain([255; 3]) });
    // From below, against the darkest of the sky.
    let wedge_view = View::looking_at(Vec3::new(0.0, 19.0, 1.0), 20.0 * Vec3::Y, view.field);

    for quality in Quality::ALL {
        let mut offscreen = open(quality);
        assert!(changed(&usual, &offscreen.render(&kanto, &view, SIZE).unwrap(), 60) < 0.05, "{quality:?}");
        let edge = offscreen.render(&wedge, &wedge_view, SIZE).unwrap();
        let part_covered = edge.pixels().filter(|pixel| (90..160).contains(&pixel[0])).count();
        assert!(
            (80..1000).contains(&part_covered),
            "{quality:?}: {part_covered} pixels between light and dark"
        );
    }
}

#[test]
fn the_renderer_knows_the_scene_only_by_its_draw_list_and_its_textures() {
    const ALLOWED: [&str; 6] =
        ["draw_list::", "textures::", "{FieldOfView, Scene, View};", "{Scene, View};", "Scene;", "View;"];
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/render")).unwrap();
    let code: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let imports: Vec<_> =
        code.split("crate::scene::").skip(1).filter_map(|rest| rest.lines().next()).collect();
    assert!(!imports.is_empty());
    for import in imports {
        assert!(ALLOWED.iter().any(|allowed| import.starts_with(allowed)), "render uses scene::{import}");
    }
}
