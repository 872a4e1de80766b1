//! The scene and its cameras, which are plain data and need no GPU.

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::scene::frustum::Frustum;
use kanto::scene::lantern::LanternInstance;
use kanto::scene::street::VisibleSet;
use kanto::scene::{Camera, FieldOfView, Look, PoleColour, Scene, Style, View, lantern, stress_colour};
use kanto::sim::technique::Technique;
use kanto::sim::{Command, Input};
use kanto::snapshot::{Dimensions, Snapshot};

pub use crate::moment::Moment;

pub const SIZES: [&str; 4] = ["owaka", "chuwaka", "kowaka", "yowaka"];
const WIDE: f32 = 16.0 / 9.0;

impl Moment {
    /// The start of a run, which is the cheapest real snapshot to make.
    pub fn start(settings: &[&str]) -> Self {
        Self::of(&start(settings))
    }

    fn of(run: &Run) -> Self {
        Self { dimensions: run.dimensions().clone(), snapshot: run.snapshot() }
    }

    pub fn scene(&self) -> Scene {
        self.styled(&Style::default())
    }

    fn styled(&self, style: &Style) -> Scene {
        let mut scene = Scene::default();
        scene.add_kanto(&self.dimensions, &self.snapshot, style);
        scene
    }
}

fn start(settings: &[&str]) -> Run {
    let source = settings.iter().fold(Source::default(), |source, setting| source.with(setting));
    Run::new(&source.resolve().unwrap()).unwrap()
}

/// A moment for each frame at 30 a second.
fn film(mut run: Run, first: Option<Command>, seconds: f64) -> Vec<Moment> {
    run.tick(Input::new(DVec2::ZERO, first));
    let mut moments = Vec::new();
    while run.seconds() < seconds && !run.is_over() {
        moments.push(Moment::of(&run));
        for _ in 0..8 {
            run.tick(Input::default());
        }
    }
    moments
}

fn fall(pitch: f64, roll: f64) -> Vec<Moment> {
    let lean = [format!("start.pitch={pitch}"), format!("start.roll={roll}")];
    let moments = film(start(&["control=balance", &lean[0], &lean[1]]), None, 5.0);
    assert!(moments.last().unwrap().snapshot.centre_of_mass.y < 1.5, "the kantō should be down");
    moments
}

pub fn shows(view: &View, point: Vec3) -> bool {
    view.project(point).is_some_and(|place| place.cmpge(Vec2::ZERO).all() && place.cmple(Vec2::ONE).all())
}

fn assert_onlookers_see_it_all(moment: &Moment, case: &str) {
    let scene = moment.scene();
    let pole = moment.snapshot.pole.iter().map(|node| node.position.as_vec3());
    let body = scene.third_person.mesh.vertices.iter().filter(|vertex| vertex.position.y > 0.01);
    let lanterns = scene.lanterns.iter().map(|lantern| lantern.centre);
    let points: Vec<Vec3> = pole.chain(body.map(|vertex| vertex.position)).chain(lanterns).collect();
    for camera in [Camera::Audience, Camera::Orbit] {
        for (yaw, pitch, aspect) in [(0.0, 0.0, WIDE), (0.0, 0.0, 0.5), (2.0, -0.7, WIDE)] {
            let look = if camera == Camera::Orbit { Look { yaw, pitch } } else { Look::default() };
            let view = camera.view(&moment.dimensions, &moment.snapshot, look, aspect);
            let lost = points.iter().find(|&&point| !shows(&view, point));
            assert_eq!(lost, None, "{case}: {camera:?} at {aspect}, {look:?}");
        }
    }
}

#[test]
fn a_lantern_follows_its_cord() {
    let mut moment = Moment::start(&[]);
    let cord = DVec3::new(0.48, -0.8, 0.36);
    moment.snapshot.lanterns[7].cord = cord;
    let lantern = moment.scene().lanterns[7];
    let centre = moment.snapshot.lanterns[7].hang_point + cord * moment.dimensions.hang_length;
    assert!(lantern.centre.distance(centre.as_vec3()) < 1e-4);
    assert!((lantern.world_from_lantern * Vec3::NEG_Y).distance(cord.as_vec3()) < 1e-4);
}

#[test]
fn a_lantern_turns_at_most_twice_as_fast_as_its_cord_wherever_that_points() {
    let mut moment = Moment::start(&["rig.preset=yowaka"]);
    let mut rotation = |from_plumb: f64, round: f64| {
        let [from_plumb, round] = [from_plumb, round].map(f64::to_radians);
        let cord = DQuat::from_rotation_y(round) * DQuat::from_rotation_z(from_plumb) * DVec3::NEG_Y;
        moment.snapshot.lanterns[0].cord = cord;
        (cord, moment.scene().lanterns[0].world_from_lantern)
    };
    for from_plumb in [0.0, 60.0, 90.0, 115.0, 130.0, 160.0, 174.0, 178.0] {
        for round in [0.0, 85.0, 175.0, 265.0] {
            let (cord, here) = rotation(from_plumb, round);
            for (other_cord, there) in [rotation(from_plumb + 5.0, round), rotation(from_plumb, round + 20.0)]
            {
                let (swing, turn) = (cord.angle_between(other_cord) as f32, here.angle_between(there));
                assert!(turn < 2.02 * swing + 2e-3, "{turn} rad for {swing} at {from_plumb}°, {round}°");
            }
        }
    }
}

#[test]
fn no_lantern_spins_in_a_fall_on_the_players_pole_or_in_the_street() {
    // To the side, so that the crossbars pass the vertical.
    let moments = fall(0.5, -8.0);
    let own = |moment: &Moment| moment.scene().lanterns;
    let in_the_street = |moment: &Moment| {
        let mut scene = moment.scene();
        scene.add_street(&moment.copied_along_the_street(1));
        let middle = scene.environment.street.poles[0].spine[5];
        let view = View::looking_at(middle + Vec3::Z * 9.0, middle, FieldOfView::symmetric(2.0, 1.0));
        let mut visible = VisibleSet::default();
        visible.fill(&scene.environment, &Frustum::new(&[view; 2], 8000), 2);
        let lanterns = &scene.environment.street.lanterns[scene.environment.street.poles[0].lanterns.clone()];
        visible.shells.retain(|shell| lanterns.iter().any(|lantern| lantern.centre == shell.centre));
        visible.shells
    };
    for drawn in [&own as &dyn Fn(&Moment) -> Vec<LanternInstance>, &in_the_street] {
        let frames: Vec<_> = moments.iter().map(drawn).collect();
        for (pair, frames) in moments.windows(2).zip(frames.windows(2)) {
            assert_eq!(frames[0].len(), 46);
            for (index, (first, second)) in frames[0].iter().zip(&frames[1]).enumerate() {
                let [before, after] = [0, 1].map(|frame| pair[frame].snapshot.lanterns[index].cord);
                let turn = first.world_from_lantern.angle_between(second.world_from_lantern);
                let swing = before.angle_between(after) as f32;
                assert!(turn < 2.0 * swing + 0.5, "{turn} rad for {swing} at {:.2} s", pair[0].snapshot.time);
            }
        }
    }
}

#[test]
fn a_lantern_is_widest_above_its_middle_and_drawn_in_below() {
    let shell = lantern::shell_mesh(48);
    let radius = |position: Vec3| position.with_y(0.0).length();
    let positions = || shell.vertices.iter().map(|vertex| vertex.position);
    let widest = positions().max_by(|a, b| radius(*a).total_cmp(&radius(*b))).unwrap();
    assert!((0.02..0.2).contains(&widest.y) && (radius(widest) - 0.5).abs() < 0.01, "{widest}");
    let beyond =
        |side: f32| positions().filter(|point| point.y * side > 0.25).map(radius).fold(0.0, f32::max);
    assert!(beyond(-1.0) < beyond(1.0) - 0.02);
}

#[test]
fn flicker_is_weak_and_out_of_phase_even_after_a_day() {
    const SAMPLES: u32 = 600;
    let mut moment = Moment::start(&["support.kind=clamped"]);
    let mut signals = vec![Vec::new(); moment.snapshot.lanterns.len()];
    for sample in 0..SAMPLES {
        moment.snapshot.time = 86_400.0 + 0.1 * f64::from(sample);
        for (signal, lantern) in signals.iter_mut().zip(moment.scene().lanterns) {
            signal.push(lantern.brightness - 1.0);
        }
    }
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / SAMPLES as f32;
    for (index, signal) in signals.iter().enumerate() {
        let power = product(signal, signal);
        assert!(power.sqrt() > 0.01, "candle {index} does not flicker");
        assert!(signal.iter().all(|change| change.abs() < 0.1), "candle {index} flickers strongly");
        for other in &signals[..index] {
            let correlation = product(signal, other) / (power * product(other, other)).sqrt();
            assert!(correlation.abs() < 0.4, "candle {index} keeps time with another: {correlation}");
        }
    }
}

#[test]
fn the_gohei_streams_downwind() {
    let mut moment = Moment::start(&[]);
    let tip = moment.snapshot.pole.last().unwrap().position.as_vec3();
    let mut mean_x = |wind: f64| {
        moment.snapshot.wind = DVec3::X * wind;
        let strokes = moment.scene().shared.strokes;
        let strips: Vec<_> = strokes.iter().filter(|stroke| stroke.to.y > tip.y).collect();
        assert!(strips.len() > 50);
        strips.iter().map(|stroke| stroke.to.x - tip.x).sum::<f32>() / strips.len() as f32
    };
    assert!(mean_x(0.0).abs() < 0.05);
    assert!(mean_x(4.0) > 0.15 && mean_x(-4.0) < -0.15);
}

#[test]
fn stress_colours_the_pole_where_it_acts() {
    let mut moment = Moment::start(&["support.kind=clamped"]);
    for node in &mut moment.snapshot.pole {
        node.stress = if node.distance < 3.0 { 50e6 } else { 0.0 };
    }
    let scene = moment.styled(&Style { pole: PoleColour::Stress { full_scale: 50e6 }, ..Style::default() });
    let vertices = scene.third_person.mesh.vertices.iter().chain(&scene.shared.mesh.vertices);
    let heights = |share: f32| {
        let coloured = vertices.clone().filter(|vertex| vertex.material.colour == stress_colour(share));
        coloured.map(|vertex| vertex.position.y).collect::<Vec<_>>()
    };
    let (stressed, relaxed) = (heights(1.0), heights(0.0));
    assert!(!stressed.is_empty() && stressed.iter().all(|&height| height < 3.1));
    assert!(!relaxed.is_empty() && relaxed.iter().all(|&height| height > 2.9));
}

#[test]
fn an_offset_moves_every_part_of_a_kanto() {
    let moment = Moment::start(&["support.technique=hip"]);
    let offset = Vec3::new(5.0, 0.0, -2.0);
    let points = |scene: Scene| {
        let mut points: Vec<_> =
            scene.lanterns.iter().flat_map(|lantern| [lantern.centre, lantern.wick]).collect();
        points.extend(scene.lights.iter().map(|light| light.position));
        for layer in [scene.shared, scene.third_person, scene.first_person] {
            points.extend(layer.mesh.vertices.iter().map(|vertex| vertex.position));
            points.extend(layer.strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]));
        }
        points
    };
    let (here, there) =
        (points(moment.scene()), points(moment.styled(&Style { offset, ..Style::default() })));
    assert_eq!(here.len(), there.len());
    assert!(here.iter().zip(there).all(|(here, there)| there.distance(here + offset) < 0.01));
}

#[test]
fn onlookers_see_the_whole_bearer_and_pole_of_every_size() {
    for size in SIZES {
        for extensions in [0, 3, 7] {
            let settings = [format!("rig.preset={size}"), format!("rig.extensions={extensions}")];
            assert_onlookers_see_it_all(&Moment::start(&[&settings[0], &settings[1]]), &settings.join(" "));
        }
    }
}

#[test]
fn onlookers_follow_a_fall_and_a_pole_that_swings_under_its_stand() {
    let swing = film(start(&["support.kind=pinned", "model=rigid", "start.roll=20"]), None, 4.0);
    for moment in [fall(8.0, 3.0), fall(-2.0, -8.0), swing].iter().flat_map(|film| film.iter().step_by(6)) {
        assert_onlookers_see_it_all(moment, &format!("at {:.2} s", moment.snapshot.time));
    }
}

#[test]
fn the_bearer_sees_every_lantern_of_every_size() {
    for size in SIZES {
        for (extensions, technique) in [0, 1, 2, 4, 7].into_iter().zip(Technique::ALL) {
            let rig = [format!("rig.preset={size}"), format!("rig.extensions={extensions}")];
            let moment =
                Moment::start(&[&rig[0], &rig[1], &format!("support.technique={}", technique.key())]);
            let view = moment.view(Camera::Bearer, WIDE);
            assert!(moment.scene().lanterns.iter().all(|lantern| shows(&view, lantern.centre)), "{rig:?}");
        }
    }
}

#[test]
fn a_lean_moves_the_tip_across_the_bearers_view() {
    let tip = |lean: &str| {
        let moment = Moment::start(&[lean]);
        moment
            .view(Camera::Bearer, 1.0)
            .project(moment.snapshot.pole.last().unwrap().position.as_vec3())
            .unwrap()
    };
    let upright = tip("start.pitch=0");
    assert!(tip("start.roll=3").x > upright.x + 0.03);
    assert!(tip("start.pitch=3").y > upright.y + 0.03, "forward is down the screen");
}

#[test]
fn the_bearer_watches_his_kanto_all_the_way_down() {
    for moment in [fall(8.0, 3.0), fall(-8.0, 1.0), fall(0.0, -8.0)].iter().flatten() {
        let view = moment.view(Camera::Bearer, WIDE);
        assert!(shows(&view, moment.snapshot.centre_of_mass.as_vec3()), "at {:.2} s", moment.snapshot.time);
    }
}

#[test]
fn steps_move_the_bearers_camera_unless_motion_is_reduced() {
    let walk = film(start(&["control=auto", "start.roll=4"]), None, 4.0);
    let wobble = |reduced: bool| {
        let offsets = walk.iter().map(|Moment { dimensions, snapshot }| {
            let shoot = if reduced { Camera::steady_view } else { Camera::view };
            let stance = snapshot.bearer.as_ref().unwrap().stance.as_vec2();
            shoot(Camera::Bearer, dimensions, snapshot, Look::default(), WIDE).position
                - Vec3::new(stance.x, 0.0, stance.y)
        });
        offsets.clone().fold(Vec3::MIN, Vec3::max) - offsets.fold(Vec3::MAX, Vec3::min)
    };
    assert!(wobble(false).y > 0.005 && wobble(false).x > 0.02, "{}", wobble(false));
    assert!(wobble(true).length() < 1e-5, "{}", wobble(true));
}

#[test]
fn a_loaded_arm_trembles_and_a_wind_blows_the_coat() {
    let mut moment = Moment::start(&["air.wind_speed=0"]);
    let movement = |moment: &mut Moment, change: fn(&mut Snapshot)| {
        let before = moment.scene().third_person.mesh.vertices;
        change(&mut moment.snapshot);
        let after = moment.scene().third_person.mesh.vertices;
        before
            .iter()
            .zip(after)
            .map(|(before, after)| after.position - before.position)
            .max_by(|one, other| one.length().total_cmp(&other.length()))
            .unwrap()
    };
    moment.snapshot.support_force = DVec3::ZERO;
    let tremor = movement(&mut moment, |snapshot| snapshot.support_force = DVec3::Y * 490.0).length();
    assert!((0.001..0.02).contains(&tremor), "{tremor} m");
    assert!(movement(&mut moment, |snapshot| snapshot.wind = DVec3::X * 4.0).x > 0.012);
}

#[test]
fn no_camera_jumps_when_the_technique_changes_or_an_extension_goes_on() {
    for command in [Command::Technique(Technique::Hip), Command::AddExtension] {
        let moments = film(start(&["control=auto"]), Some(command), 7.0);
        for camera in Camera::ALL {
            for pair in moments.windows(2) {
                let [before, after] = [&pair[0], &pair[1]].map(|moment| moment.view(camera, WIDE));
                let turn = before.world_from_view.angle_between(after.world_from_view);
                let (step, zoom) =
                    (before.position.distance(after.position), before.field.up - after.field.up);
                assert!(
                    step < 0.15 && turn < 0.02 && zoom.abs() < 0.01,
                    "{camera:?}: {step} m, {turn}, {zoom} rad"
                );
            }
        }
    }
}

#[test]
fn bare_poles_and_empty_snapshots_give_finite_scenes_and_views() {
    let nothing = Moment { dimensions: Dimensions::default(), snapshot: Snapshot::default() };
    for moment in [Moment::start(&["rig.crossbars=[]"]), nothing] {
        let scene = moment.scene();
        for layer in [&scene.shared, &scene.third_person, &scene.first_person] {
            assert!(
                layer
                    .mesh
                    .vertices
                    .iter()
                    .all(|vertex| vertex.position.is_finite() && vertex.normal.is_finite())
            );
        }
        for view in Camera::ALL.map(|camera| moment.view(camera, 0.0)) {
            assert!((view.clip_from_view() * view.view_from_world()).is_finite());
        }
    }
}

#[test]
fn refilling_a_scene_reuses_its_memory() {
    let moment = Moment::start(&[]);
    let mut scene = moment.scene();
    let extent = |scene: &Scene| {
        let layers = [&scene.shared, &scene.third_person, &scene.first_person];
        let layers = layers.map(|layer| (layer.mesh.vertices.as_ptr_range(), layer.strokes.as_ptr_range()));
        (layers, scene.lanterns.as_ptr_range(), scene.candles.as_ptr_range(), scene.lights.as_ptr_range())
    };
    let before = extent(&scene);
    scene.clear();
    scene.add_kanto(&moment.dimensions, &moment.snapshot, &Style::default());
    assert_eq!(extent(&scene), before);
}
