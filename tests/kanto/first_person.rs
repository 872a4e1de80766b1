//! The first-person view: everything is in its true place, and the picture has what the player needs to
//! balance.

use glam::{Vec2, Vec3, vec2};
use kanto::scene::mesh::{Material, Vertex};
use kanto::scene::town::Town;
use kanto::scene::{Camera, FieldOfView, Look, Scene, Stroke, View};
use kanto::sim::technique::Technique;
use kanto::sim::venue::{Venue, WIRE};

use crate::render::{WIDE, changed, render, try_render};
use crate::scene::{Moment, SIZES, shows};

const ASPECTS: [f32; 5] = [9.0 / 16.0, 1.0, WIDE, 21.0 / 9.0, 32.0 / 9.0];
const GREEN: Material = Material { glow: 255, ..Material::plain([0, 255, 0]) };

fn holding(technique: Technique, more: &[&str]) -> Moment {
    Moment::start(&[&[format!("support.technique={}", technique.key()).as_str()], more].concat())
}

/// Where a lens puts a point on its image plane, from the point's two angles: at sin θ / ((1 − c) cos θ + c)
/// from the axis, on its own bearing. It shares no code with `View::project` or the shaders.
fn on_image_plane(view: &View, point: Vec3) -> Vec2 {
    let seen = view.world_from_view.inverse() * (point - view.position);
    let (sin, cos) = seen.angle_between(Vec3::NEG_Z).sin_cos();
    seen.truncate().normalize_or_zero() * sin / ((1.0 - view.curvature) * cos + view.curvature)
}

/// The distance, in metres across the line of sight, from a point's true place in the picture to the nearest
/// pixel of geometry within 5 cm of it. That part of the picture is magnified, because the tip is under a pixel
/// wide.
fn drawn_offset(scene: &Scene, view: &View, point: Vec3) -> f32 {
    const PIXELS: u32 = 41;
    const HALF_WIDTH: f32 = 0.12;
    let mut near = Scene::default();
    near.shared.mesh = scene.shared.mesh.clone();
    for vertex in &mut near.shared.mesh.vertices {
        vertex.material = GREEN.faded(f32::from(vertex.position.distance(point) < 0.05));
    }
    let place = on_image_plane(view, point);
    let half = on_image_plane(view, point + Vec3::X * HALF_WIDTH).distance(place);
    let field = FieldOfView::from_edges([place.x - half, place.x + half, place.y + half, place.y - half]);
    let picture = try_render(&near, &View { field, ..*view }, [PIXELS; 2]).unwrap();
    let green = picture.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 200 && pixel[2] < 150);
    let offsets = green.map(|(x, y, _)| ((vec2(x as f32, y as f32) + 0.5) / PIXELS as f32 - 0.5).length());
    offsets.fold(f32::INFINITY, f32::min) * 2.0 * HALF_WIDTH
}

#[test]
fn the_butt_the_lowest_crossbar_and_the_tip_are_drawn_in_the_picture_where_they_truly_are() {
    for (size, technique) in
        SIZES.into_iter().flat_map(|size| Technique::ALL.map(|technique| (size, technique)))
    {
        for extensions in [0, 3, 7] {
            let moment =
                holding(technique, &[&format!("rig.preset={size}"), &format!("rig.extensions={extensions}")]);
            let (scene, pole) = (moment.scene(), &moment.snapshot.pole);
            let bars = moment.dimensions.crossbars.iter().zip(&moment.snapshot.crossbars);
            let (_, lowest) = bars.min_by(|one, other| one.0.distance.total_cmp(&other.0.distance)).unwrap();
            let parts = [
                ("butt", pole[0].position),
                ("crossbar", lowest.centre),
                ("tip", pole[pole.len() - 1].position),
            ];
            for (name, point) in parts.map(|(name, point)| (name, point.as_vec3())) {
                let case = format!("the {name} of {size} + {extensions} on {technique:?}");
                let offset = drawn_offset(&scene, &moment.view(Camera::Bearer, WIDE), point);
                // What is drawn is the bamboo's skin, which is up to 2.5 cm from its centre line.
                assert!(offset < 0.03, "{case} is drawn {offset} m from its place");
                for (camera, aspect) in [Camera::Bearer, Camera::Shoulder]
                    .into_iter()
                    .flat_map(|camera| ASPECTS.map(|aspect| (camera, aspect)))
                {
                    let view = moment.view(camera, aspect);
                    let ([left, right, up, down], place) = (view.field.edges(), on_image_plane(&view, point));
                    let expected = vec2((place.x - left) / (right - left), (up - place.y) / (up - down));
                    assert!(view.project(point).unwrap().distance(expected) < 2e-3, "{case}");
                    assert!(shows(&view, point), "{case} is out of {camera:?}'s picture at {aspect}");
                }
            }
        }
    }
    let moment = Moment::start(&[]);
    let beside = moment.snapshot.pole[0].position.as_vec3() + Vec3::X * 0.07;
    assert!(
        drawn_offset(&moment.scene(), &moment.view(Camera::Bearer, WIDE), beside) > 0.03,
        "the check sees 7 cm"
    );
}

#[test]
fn the_whole_shaft_is_in_the_picture_whichever_way_it_bows() {
    for (wind, tip_side) in [("air.wind_speed=0", 1.0), ("air.wind_speed=3", -1.0)] {
        let moment = Moment::start(&["rig.extensions=7", wind]);
        let (view, pole) = (moment.view(Camera::Bearer, WIDE), &moment.snapshot.pole);
        assert!(pole[pole.len() - 1].position.z * tip_side > 2.0);
        assert!(pole.iter().all(|node| shows(&view, node.position.as_vec3())), "with {wind}");
    }
}

#[test]
fn the_lanterns_recede_with_each_extension() {
    let widths: Vec<_> = (0..=5)
        .map(|extensions| {
            let moment = Moment::start(&[&format!("rig.extensions={extensions}"), "air.wind_speed=0"]);
            let view = moment.view(Camera::Bearer, WIDE);
            let across = moment
                .snapshot
                .lanterns
                .iter()
                .map(|lantern| view.project(lantern.hang_point.as_vec3()).unwrap().x);
            across.clone().fold(0.0, f32::max) - across.fold(1.0, f32::min)
        })
        .collect();
    assert!(widths.windows(2).all(|pair| pair[1] < 0.95 * pair[0]), "{widths:?}");
}

/// The fraction of the picture that shows the pole, or else the bearer's body, within 10 cm of a point.
fn share_seen(scene: &Scene, view: &View, is_pole: bool, point: Vec3) -> f32 {
    let mut marked = scene.clone();
    let layer = if is_pole { &mut marked.shared } else { &mut marked.third_person };
    let is_near =
        |vertex: &&mut Vertex| vertex.material.opacity == 255 && vertex.position.distance(point) < 0.1;
    layer.mesh.vertices.iter_mut().filter(is_near).for_each(|vertex| vertex.material = GREEN);
    changed(&render(scene, view), &render(&marked, view), 100)
}

#[test]
fn he_sees_the_pole_and_the_part_of_his_body_that_it_rests_on() {
    for technique in Technique::ALL {
        let moment = holding(technique, &[]);
        let (scene, view, seat) =
            (moment.scene(), moment.view(Camera::Bearer, WIDE), moment.snapshot.support.as_vec3());
        let [body, pole] = [false, true].map(|is_pole| share_seen(&scene, &view, is_pole, seat));
        assert!(body > 4e-4 && pole > 2e-4, "{technique:?}: the seat covers {body}, and the butt {pole}");
    }
}

#[test]
fn no_part_of_his_body_dissolves_in_the_picture_at_any_aspect_or_look() {
    // Geometry starts to fade this near an eye, m. The sleeves are joined to the coat, so only this fade can
    // end one.
    const NEAR_FADE: f32 = 0.12;
    for technique in Technique::ALL {
        let moment = holding(technique, &[]);
        let (scene, mut spare) = (moment.scene(), Vec::new());
        for pitch in (-13..=8).map(|tenths| tenths as f32 / 10.0) {
            for (yaw, aspect) in
                [-1.5, -0.7, 0.0, 0.7, 1.5].into_iter().flat_map(|yaw| ASPECTS.map(|aspect| (yaw, aspect)))
            {
                let view =
                    Camera::Bearer.view(&moment.dimensions, &moment.snapshot, Look { yaw, pitch }, aspect);
                let (_, vertices) = scene.body_seen_from(&view, &mut spare);
                let mut near =
                    vertices.iter().filter(|vertex| vertex.position.distance(view.position) < NEAR_FADE);
                let cut = near.find(|vertex| vertex.material.opacity > 0 && shows(&view, vertex.position));
                assert_eq!(cut, None, "{technique:?} at {aspect}, looking {yaw}, {pitch}");
            }
        }
    }
}

#[test]
fn looking_down_he_sees_his_feet_and_looking_up_the_lanterns_fill_the_picture() {
    for (technique, extensions) in Technique::ALL.into_iter().zip([0, 7, 2, 5, 3]) {
        let moment = holding(technique, &[&format!("rig.extensions={extensions}")]);
        let looking = |pitch, aspect| {
            Camera::Bearer.view(&moment.dimensions, &moment.snapshot, Look { yaw: 0.0, pitch }, aspect)
        };
        let toes = moment.snapshot.bearer.as_ref().unwrap().skeleton.legs.map(|leg| leg.toe.as_vec3());
        for toe in toes {
            let seen = share_seen(&moment.scene(), &looking(-1.3, WIDE), false, toe);
            assert!(seen > 2e-4, "{technique:?}: a foot covers {seen}");
        }
        for aspect in ASPECTS {
            assert!(toes.iter().all(|&toe| shows(&looking(-1.3, aspect), toe)), "{technique:?} at {aspect}");

            let view = looking(Look::CLOSE_UP, aspect);
            let lanterns = moment.scene().lanterns;
            assert!(lanterns.iter().all(|lantern| shows(&view, lantern.centre)), "{technique:?} at {aspect}");
            let places = lanterns.iter().map(|lantern| view.project(lantern.centre).unwrap());
            let extent = places.clone().fold(Vec2::ZERO, Vec2::max) - places.fold(Vec2::ONE, Vec2::min);
            assert!(extent.max_element() > 0.45, "{technique:?} at {aspect}: they span {extent}");
        }
    }
}

#[test]
fn a_small_lean_moves_the_lanterns_and_not_the_street() {
    for (technique, extensions) in Technique::ALL.into_iter().zip([0, 0, 2, 5, 3]) {
        let [upright, leans @ ..] =
            ["start.roll=0", "start.roll=2", "start.roll=-2", "start.pitch=2", "start.pitch=-2"].map(
                |lean| {
                    let moment = holding(technique, &[lean, &format!("rig.extensions={extensions}")]);
                    let (view, far_off) = (moment.view(Camera::Bearer, WIDE), Vec3::new(20.0, 10.0, -30.0));
                    [moment.snapshot.centre_of_mass.as_vec3(), far_off]
                        .map(|point| view.project(point).unwrap())
                },
            );
        assert!((upright[0].x - 0.5).abs() < 0.002, "{technique:?}: in balance it is at {}", upright[0]);
        for ([lanterns, street], way) in leans.into_iter().zip([Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]) {
            let [moved, slid] =
                [lanterns - upright[0], street - upright[1]].map(|shift| shift * vec2(WIDE, 1.0));
            assert!(
                moved.dot(way) > 0.02 && slid.length() < 0.005,
                "{technique:?}, {way}: {moved} and {slid}"
            );
        }
    }
}

#[test]
fn a_tired_bearer_lets_his_free_arm_sink() {
    let left_hand = |stamina: f64| {
        let mut moment = holding(Technique::Forehead, &[]);
        moment.snapshot.bearer.as_mut().unwrap().stamina = stamina;
        let body = moment.scene().third_person.mesh.vertices.into_iter().map(|vertex| vertex.position);
        body.filter(|point| point.y > 0.1).min_by(|one, other| one.x.total_cmp(&other.x)).unwrap()
    };
    assert!(left_hand(0.05).y < left_hand(1.0).y - 0.2);
}

#[test]
fn a_broken_pole_is_drawn_with_nothing_between_its_pieces() {
    let mut moment = Moment::start(&[]);
    let nodes = &mut moment.snapshot.pole;
    nodes.insert(3, nodes[3]);
    nodes[4..].iter_mut().for_each(|node| node.position.x += 2.0);
    let ends = [3, 4].map(|node| nodes[node].position.as_vec3());
    let mesh = moment.scene().shared.mesh;
    let corners =
        |triangle: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
    let near = mesh.indices.chunks(3).map(corners).filter(|corners| (corners[0].y - ends[0].y).abs() < 1.0);
    assert!(near.clone().all(|corners| corners.iter().all(|corner| (corner.x - corners[0].x).abs() < 0.2)));
    for end in ends {
        assert!(near.clone().flatten().any(|corner| corner.distance(end) < 1e-3), "no face at {end}");
    }
}

#[test]
fn wires_are_drawn_wherever_the_safety_net_catches_a_pole() {
    for (venue, places) in
        [(Venue::Street, [(17.0, 3.0), (-25.0, -391.0)]), (Venue::Ground, [(-31.0, 9.0), (4.0, -34.0)])]
    {
        let wires =
            Town::of(venue).strokes.iter().filter(|wire| [wire.from.y, wire.to.y] == [WIRE.y as f32; 2]);
        assert!(wires.clone().all(|wire| venue.beyond_wires(wire.from.as_dvec3()) > -1e-4));
        for place in places.map(|(x, z)| Vec3::new(x, WIRE.y as f32, z)) {
            let gap =
                |wire: &Stroke| place.distance(place.clamp(wire.from.min(wire.to), wire.from.max(wire.to)));
            assert!(wires.clone().any(|wire| gap(wire) < 1.0), "{venue:?} has no wire near {place}");
        }
    }
}
