//! The street as it is drawn: its budget, its levels of detail, its light and its cameras.

use std::sync::LazyLock;

use glam::{Quat, Vec3, vec3};
use image::RgbaImage;
use kanto::render::Quality;
use kanto::scene::bearer::skin;
use kanto::scene::draw_list::{Detail, DrawListBuilder};
use kanto::scene::frustum::Frustum;
use kanto::scene::street::VisibleSet;
use kanto::scene::{Camera, FieldOfView, FreeCamera, Scene, Venue, View, textures};
use kanto::sim::Scenario;
use kanto::sim::venue::STREET_LENGTH;
use kanto::snapshot::StreetSnapshot;
use kanto::street::Street;

use crate::render::{WIDE, changed, open, pixel_at, render, try_render};
use crate::scene::Moment;

/// Every pole is up, and at rest.
static STREET: LazyLock<StreetSnapshot> = LazyLock::new(|| {
    let mut street = Street::new(&Scenario::default(), 280);
    street.follow(70.0);
    street.snapshot().clone()
});

fn scene_with(street: &StreetSnapshot) -> Scene {
    let mut scene = Moment::start(&[]).scene();
    scene.add_street(street);
    scene
}

/// The full street, through a flat lens and a curved one.
pub fn scene_and_views() -> (Scene, [View; 2]) {
    let moment = Moment::start(&[]);
    let view = |camera: Camera| camera.view(&moment.dimensions, &moment.snapshot, Default::default(), WIDE);
    (scene_with(&STREET), [Camera::Audience, Camera::Bearer].map(view))
}

fn keeping(kept: impl Fn(Vec3) -> bool) -> StreetSnapshot {
    let mut street = STREET.clone();
    street.poles.retain(|pole| kept(pole.bearer.origin().as_vec3()));
    street
}

fn looking(from: Vec3, at: Vec3, field: f32) -> View {
    View::looking_at(from, at, FieldOfView::symmetric(field, WIDE))
}

/// The sum of a picture's green channel, in linear light before tone mapping.
fn light(image: &RgbaImage) -> f32 {
    let decoded =
        |stored: f32| if stored < 0.04045 { stored / 12.92 } else { ((stored + 0.055) / 1.055).powf(2.4) };
    image.pixels().map(|pixel| -(1.0 - decoded(f32::from(pixel[1].min(254)) / 255.0)).ln()).sum()
}

/// The lanterns of one adult's pole, raised so that only sky is behind them, and their centre.
fn lone_pole() -> (Scene, Vec3) {
    let mut street = STREET.clone();
    street.poles =
        street.poles.into_iter().filter(|pole| pole.size == 0 && pole.extensions == 0).take(1).collect();
    let lift = Vec3::Y * 3000.0;
    street.lanterns.iter_mut().for_each(|lantern| lantern.centre += lift);
    street.poles[0].spine.iter_mut().for_each(|point| *point += lift);
    let middle = street.poles[0].spine[5];
    (scene_with(&street), middle)
}

#[test]
fn the_full_street_keeps_within_its_draw_calls_and_triangles() {
    let (scene, mut offscreen) = (scene_with(&STREET), open(Quality::High));
    let from_the_end = vec3(0.0, 6.0, -410.0);
    for view in [
        looking(vec3(0.0, 1.6, -17.0), vec3(0.0, 6.0, 0.0), 1.75),
        looking(vec3(0.0, 8.0, -17.0), vec3(0.0, 8.0, 0.0), 0.5),
        looking(from_the_end, Vec3::ZERO, 1.0),
        looking(from_the_end, Vec3::ZERO, 0.1),
    ] {
        // The level of detail depends on a picture's height, so a narrow picture matches a headset's detail and
        // renders faster.
        offscreen.render(&scene, &view, [16, 2208]).unwrap();
        let stats = offscreen.stats();
        assert!(stats.draw_calls <= 40, "{} draw calls", stats.draw_calls);
        assert!((150_000..=1_500_000).contains(&stats.triangles), "{} triangles", stats.triangles);
    }
}

/// Zooming out takes the pole through each level of detail. Its total light must fall in proportion to its
/// area.
#[test]
fn a_pole_gives_the_same_light_at_every_level_of_detail() {
    let ((scene, middle), empty) = (lone_pole(), scene_with(&StreetSnapshot::default()));
    let for_a_square_pixel = |pixels_per_lantern: f32| {
        let pixels_per_metre = pixels_per_lantern / 0.45;
        let [width, height] = [5.0, 13.0].map(|metres: f32| (metres * pixels_per_metre).max(64.0) as u32);
        let field = FieldOfView::symmetric(
            2.0 * (height as f32 / pixels_per_metre / 80.0).atan(),
            width as f32 / height as f32,
        );
        let view = View::looking_at(middle - 40.0 * Vec3::Z, middle, field);
        let [with, without] =
            [&scene, &empty].map(|scene| light(&try_render(scene, &view, [width, height]).unwrap()));
        (with - without) / (pixels_per_metre * pixels_per_metre)
    };
    let lights = [1.0, 1.9, 2.35, 2.8, 5.0, 12.0, 36.0, 42.0, 46.5].map(for_a_square_pixel);
    let least = lights.into_iter().fold(f32::MAX, f32::min);
    assert!(least > 3.0 && lights.iter().all(|&light| light < 1.2 * least), "{lights:?}");
}

#[test]
fn a_pole_at_400_metres_does_not_shimmer_as_it_crosses_the_pixels() {
    let ((scene, middle), empty) = (lone_pole(), scene_with(&StreetSnapshot::default()));
    // The pixels of a 50° lens at 720p, at 1080p and at 1440p.
    for focal_length in [770.0, 1160.0, 1540.0] {
        let field = FieldOfView::symmetric(2.0 * (32.0_f32 / focal_length).atan(), 1.0);
        let lights = [0.0, 0.2, 0.4, 0.6, 0.8].map(|pixels| {
            let view = View::looking_at(
                middle - 400.0 * Vec3::Z,
                middle + vec3(1.0, 1.0, 0.0) * pixels * 400.0 / focal_length,
                field,
            );
            let [with, without] =
                [&scene, &empty].map(|scene| light(&try_render(scene, &view, [64, 64]).unwrap()));
            with - without
        });
        let least = lights.into_iter().fold(f32::MAX, f32::min);
        assert!(
            least > 5.0 && lights.iter().all(|&light| light < 1.08 * least),
            "{focal_length}: {lights:?}"
        );
    }
}

#[test]
fn the_poles_light_the_road_and_the_crowd_far_down_the_street() {
    let mut dark = STREET.clone();
    dark.poles.iter_mut().for_each(|pole| pole.lit = 0.0);
    for target in [vec3(0.0, 0.0, 300.0), vec3(18.5, 2.0, 300.0)] {
        let view = looking(target.with_y(3.0) - vec3(6.0, 0.0, 0.0), target, 0.3);
        let [lit, dark] = [&*STREET, &dark].map(|street| light(&render(&scene_with(street), &view)));
        assert!(lit > 2.0 * dark, "at {target}: {lit} against {dark}");
    }
}

#[test]
fn there_are_a_dozen_crests_each_its_own_and_in_both_inks() {
    let inks = &textures::Textures::fine().inks;
    let [width, height] = inks.size.map(|side| side as usize);
    // The middle of the front.
    let crest = |layer: &Vec<[u8; 2]>| -> Vec<[bool; 2]> {
        let rows = layer.chunks(width).take(4 * height / 5).skip(height / 5);
        rows.flat_map(|row| &row[5 * width / 8..7 * width / 8])
            .map(|texel| texel.map(|ink| ink > 128))
            .collect()
    };
    let crests: Vec<_> = inks.layers.iter().map(crest).collect();
    assert!(crests.len() >= 12);
    for (index, crest) in crests.iter().enumerate() {
        for ink in 0..2 {
            assert!(
                crest.iter().filter(|texel| texel[ink]).count() > crest.len() / 40,
                "crest {index} lacks ink {ink}"
            );
        }
        for other in &crests[..index] {
            assert!(
                crest.iter().zip(other).filter(|(a, b)| a != b).count() > crest.len() / 5,
                "crest {index}"
            );
        }
    }
}

#[test]
fn no_other_pole_hides_the_players_from_an_onlooker() {
    // With extensions the audience moves round among the other poles.
    for extensions in [0, 3, 6] {
        let moment = Moment::start(&[&format!("rig.extensions={extensions}")]);
        for camera in [Camera::Audience, Camera::Orbit] {
            let (mut scene, view) = (moment.scene(), moment.view(camera, WIDE));
            let alone = render(&scene, &view);
            let mut unlit = STREET.clone();
            unlit.lanterns.iter_mut().for_each(|lantern| lantern.life = 0.0);
            scene.add_street(&unlit);
            let among_others = render(&scene, &view);
            let is_hidden = |centre: Vec3| {
                pixel_at(&among_others, &view, centre)[0] < pixel_at(&alone, &view, centre)[0] / 2
            };
            let hidden = scene.lanterns.iter().filter(|lantern| is_hidden(lantern.centre)).count();
            assert!(hidden <= 2, "{camera:?} with {extensions} extensions: {hidden} lanterns are hidden");
            assert!(changed(&alone, &among_others, 10) > 0.03, "the others should still be there");
        }
    }
}

#[test]
fn a_pole_behind_the_eye_costs_nothing() {
    let frustum = Frustum::new(&[looking(vec3(0.0, 2.0, 0.0), vec3(0.0, 4.0, 10.0), 0.8); 2], 720);
    let [all, ahead, behind] =
        [|_| true, |mark: Vec3| mark.z > -10.0, |mark: Vec3| mark.z < -10.0].map(|kept: fn(Vec3) -> bool| {
            let mut visible = VisibleSet::default();
            visible.fill(&scene_with(&keeping(kept)).environment, &frustum, 2);
            visible.impostors.len()
        });
    assert!(all == ahead && behind < all / 10, "{all}, {ahead}, {behind}");
}

#[test]
fn a_frame_of_the_street_allocates_nothing() {
    let moment = Moment::start(&[]);
    let (mut scene, mut builder) = (Scene::default(), DrawListBuilder::default());
    let mut frame = || {
        scene.clear();
        scene.add_street(&STREET);
        scene.add_kanto(&moment.dimensions, &moment.snapshot, &Default::default());
        for camera in [Camera::Audience, Camera::Bearer] {
            builder.build(&scene, &[moment.view(camera, WIDE); 2], Detail { height: 1080, level: 2 });
        }
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_skinned_bearer_stands_on_the_road_and_reaches_his_pole() {
    let (mesh, bindings) = skin::figure(skin::Dress::Festival, 0.0);
    for figure in STREET.poles.iter().take(40).map(|pole| &pole.bearer) {
        let bones = skin::bone_transforms(
            &figure.skeleton(),
            kanto::snapshot::Pose {
                position: figure.origin().as_vec3(),
                orientation: glam::Quat::from_mat3(&figure.spot.street_from_own.as_mat3()),
            },
            figure.carry.scale as f32,
            Default::default(),
        );
        let skin = mesh.vertices.iter().zip(&bindings).filter(|(vertex, _)| vertex.material.opacity == 255);
        let points: Vec<Vec3> = skin
            .map(|(vertex, binding)| {
                let [one, other] =
                    binding.bones.map(|bone| bones[bone as usize].transform_point(vertex.position));
                one.lerp(other, binding.share)
            })
            .collect();
        let lowest = points.iter().map(|point| point.y).fold(f32::MAX, f32::min);
        let nearest = points.iter().map(|point| point.distance(figure.support())).fold(f32::MAX, f32::min);
        assert!(lowest.abs() < 0.03 && nearest < 0.07, "{:?}: {lowest} m, {nearest} m", figure.carry.blend);
    }
}

#[test]
fn the_contest_is_by_day_with_a_white_circle() {
    let moment = Moment::start(&[]);
    let view = looking(vec3(3.0, 1.0, -0.5), vec3(3.0, 0.0, 0.0), 0.8);
    let mut scene = Scene { venue: Venue::Ground, ..Scene::default() };
    scene.add_kanto(&moment.dimensions, &moment.snapshot, &Default::default());
    let day = render(&scene, &view);
    let [rope, ground] = [3.0, 3.3].map(|x| pixel_at(&day, &view, vec3(x, 0.03, 0.0))[2]);
    assert!(rope > 235 && (100..200).contains(&ground), "{rope} on {ground}");
    assert!(light(&day) > 5.0 * light(&render(&moment.scene(), &view)));
}

#[test]
fn steady_flames_do_not_flicker() {
    let mut moment = Moment::start(&[]);
    let view = moment.view(Camera::Audience, WIDE);
    let mut candles = |steady_flames, time| {
        let (mut scene, mut visible) = (Scene { steady_flames, ..Scene::default() }, VisibleSet::default());
        moment.snapshot.time = time;
        scene.add_kanto(&moment.dimensions, &moment.snapshot, &Default::default());
        scene.add_street(&STREET);
        visible.fill(&scene.environment, &Frustum::new(&[view; 2], 720), 2);
        (scene.lanterns, visible.impostors)
    };
    assert!(candles(true, 1.0) == candles(true, 1.3));
    let (before, after) = (candles(false, 1.0), candles(false, 1.3));
    assert!(before.0 != after.0 && before.1 != after.1);
}

#[test]
fn the_street_camera_glides_the_length_of_the_avenue_and_round_the_player() {
    let mut moment = Moment::start(&[]);
    let views: Vec<View> = (0..13_000)
        .map(|tenth| {
            moment.snapshot.time = f64::from(tenth) / 10.0;
            moment.view(Camera::Street, WIDE)
        })
        .collect();
    for pair in views.windows(2) {
        assert!(pair[0].position.distance(pair[1].position) < 0.2);
        assert!(pair[0].world_from_view.angle_between(pair[1].world_from_view) < 0.03);
        assert!(pair[0].position.with_y(0.0).length() > 2.0);
    }
    for end in [-0.4, 0.4] {
        assert!(views.iter().any(|view| view.position.z / (end * STREET_LENGTH as f32) > 1.0));
    }
}

#[test]
fn a_free_camera_goes_where_it_is_steered_and_stays_above_the_road() {
    let start = looking(vec3(1.0, 2.0, 3.0), vec3(1.0, 5.0, -7.0), 0.8);
    let mut camera = FreeCamera::new(&start);
    assert!(camera.view(WIDE).world_from_view.angle_between(start.world_from_view) < 1e-3);
    camera.turn(std::f32::consts::FRAC_PI_2, -0.3_f32.atan());
    camera.travel(vec3(1.0, -50.0, 4.0));
    camera.zoom(2.0);
    let view = camera.view(WIDE);
    assert!(view.position.distance(vec3(5.0, 0.15, 4.0)) < 1e-4, "{}", view.position);
    assert!(view.world_from_view.angle_between(Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2)) < 1e-3);
    assert!((start.field.up.tan() / view.field.up.tan() - 2.0).abs() < 1e-4);
}
