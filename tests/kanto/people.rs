//! People as they are drawn close to.

use glam::{Vec3, vec3};
use kanto::scene::bearer::skin::{Dress, FIGURE_TRANSFORMS};
use kanto::scene::frustum::Frustum;
use kanto::scene::street::VisibleSet;
use kanto::scene::{FieldOfView, Scene, Venue, View};

use crate::render::{WIDE, changed, pixel_at, try_render};
use crate::scene::Moment;

/// In front of the first row of a stand.
const AT_THE_FENCE: Vec3 = vec3(14.5, 1.6, 8.0);

fn by_day(moment: &Moment) -> Scene {
    let mut scene = Scene { venue: Venue::Ground, ..Scene::default() };
    scene.add_kanto(&moment.dimensions, &moment.snapshot, &Default::default());
    scene
}

fn toward_the_stand(eye: Vec3, field: f32) -> View {
    View::looking_at(eye, vec3(17.0, 1.6, 8.0), FieldOfView::symmetric(field, WIDE))
}

fn visible(scene: &Scene, view: View) -> VisibleSet {
    let mut visible = VisibleSet::default();
    visible.fill(&scene.environment, &Frustum::new(&[view; 2], 1080), 2);
    visible
}

/// Where a point of one bone is on each solid spectator.
fn points(scene: &Scene, bone: usize, at_rest: Vec3) -> Vec<Vec3> {
    let visible = visible(scene, toward_the_stand(AT_THE_FENCE, 1.0));
    visible.bones.chunks(FIGURE_TRANSFORMS).map(|bones| bones[bone].transform_point(at_rest)).collect()
}

#[test]
fn the_crowd_is_solid_near_the_eye_and_through_a_long_lens_and_not_from_the_circle() {
    let scene = by_day(&Moment::start(&[]));
    let solid = |eye, field| visible(&scene, toward_the_stand(eye, field)).bones.len() / FIGURE_TRANSFORMS;
    assert!(solid(AT_THE_FENCE, 1.0) > 40);
    assert_eq!(solid(Vec3::Y, 1.0), 0);
    assert!(solid(Vec3::Y, 0.2) > 20);
    assert_eq!(solid(vec3(17.0, 3.0, -30.0), 0.1), 128, "the budget holds through any lens");
}

#[test]
fn spectators_turn_their_faces_to_the_players_lanterns() {
    let bearing = |z: f32| {
        let mut scene = by_day(&Moment::start(&[]));
        scene.environment.own_lanterns = vec3(0.0, 8.0, z);
        let [heads, noses] = [0.0, -1.0].map(|ahead| points(&scene, 2, vec3(0.0, 0.725, ahead)));
        let gazes = heads.iter().zip(noses).map(|(&head, nose)| {
            (nose - head).normalize().angle_between(scene.environment.own_lanterns - head)
        });
        gazes.fold(0.0, f32::max).to_degrees()
    };
    assert!(bearing(-4.0) < 12.0 && bearing(20.0) < 12.0, "{}°, {}°", bearing(-4.0), bearing(20.0));
}

#[test]
fn hands_rise_for_the_call_and_further_in_a_flinch() {
    let mean_height = |time: f64, flinch: f64| {
        let mut moment = Moment::start(&[]);
        (moment.snapshot.time, moment.snapshot.crowd.flinch) = (time, flinch);
        let wrists = points(&by_day(&moment), 5, vec3(-0.736, 0.51, 0.0));
        wrists.iter().map(|wrist| wrist.y).sum::<f32>() / wrists.len() as f32
    };
    let (quiet, calling) = (mean_height(1.0, 0.0), mean_height(5.0, 0.0));
    assert!(kanto::audio::call::words_at(1.0).is_none() && kanto::audio::call::words_at(5.0).is_some());
    assert!(calling > quiet + 0.08 && mean_height(1.0, 1.0) > calling + 0.15, "{quiet} m, {calling} m");
}

#[test]
fn a_cut_out_is_hidden_where_its_figure_is_drawn() {
    let draw = |lanterns_z: f32| {
        let mut scene = by_day(&Moment::start(&[]));
        scene.environment.own_lanterns = vec3(0.0, 8.0, lanterns_z);
        try_render(&scene, &toward_the_stand(AT_THE_FENCE, 0.6), [320, 180]).unwrap()
    };
    // Only figures turn to a pole. A cut-out stands in front of his figure's head and trunk, and would hide that.
    let turned = changed(&draw(-10.0), &draw(26.0), 24);
    assert!(turned > 0.08, "{turned}");
}

/// The sun is 51° high, toward +x and −z, so a point's shadow lies this far from its foot for each metre of height.
const SHADOW_PER_METRE: Vec3 = vec3(-0.5, 0.0, 0.628);

#[test]
fn by_day_the_bearer_and_the_fence_cast_shadows_away_from_the_sun() {
    let moment = Moment::start(&[]);
    let waist = moment.snapshot.bearer.as_ref().unwrap().skeleton.waist.as_vec3();
    for caster in [waist + 0.2 * Vec3::Y, vec3(15.6, 0.4, 8.0)] {
        let shaded = caster.with_y(0.0) + SHADOW_PER_METRE * caster.y;
        let view = View::looking_at(shaded + vec3(-1.5, 3.0, 0.5), shaded, FieldOfView::symmetric(1.0, WIDE));
        let picture = try_render(&by_day(&moment), &view, [320, 180]).unwrap();
        let [dark, sunlit] = [shaded, shaded - Vec3::X].map(|point| pixel_at(&picture, &view, point)[0]);
        assert!(dark.saturating_add(50) < sunlit, "under {caster}: {dark}, and {sunlit} beside it");
    }
}

#[test]
fn a_figure_dissolves_from_one_mesh_to_the_next() {
    let moment = Moment::start(&["team.size=2", "team.raise=false"]);
    let (scene, chest) = (by_day(&moment), moment.snapshot.team[0].skeleton(1.0).waist.as_vec3());
    let levels = |pixels_per_metre: f32| {
        let field = 2.0 * (1080.0 / (2.0 * 5.0 * pixels_per_metre)).atan();
        let view = View::looking_at(chest + 5.0 * Vec3::Z, chest, FieldOfView::symmetric(field, 0.05));
        visible(&scene, view).figures[Dress::Festival as usize].each_ref().map(Vec::len)
    };
    assert_eq!([160.0, 140.0, 120.0].map(levels), [[1, 0, 0], [1, 1, 0], [0, 1, 0]]);
}
