//! What the player sees of himself, of the pole's support and of the lanterns.

use glam::{DVec3, Quat, Vec3, Vec3Swizzles, vec3};
use kanto::app::App;
use kanto::input::Action;
use kanto::platform::headset::input::TrackedPose;
use kanto::platform::storage::Locations;
use kanto::scene::mesh::Mesh;
use kanto::scene::{Scene, avatar};
use kanto::settings::Comfort;
use kanto::sim::body::anatomy::FIST;
use kanto::sim::technique::Technique;
use kanto::snapshot::Pose;
use kanto::ui::Request;
use kanto::viewer::library::Origin;

use super::wearer::{FRAME, HEAD, LEFT, RIGHT, Wearer, source, standing, tracked};
use crate::desktop::player::{Player, archive_named};

/// From a point to the nearest vertex of the bodies in the player's own view, m.
fn gap_to_a_body(wearer: &Wearer, point: DVec3) -> f32 {
    gap_to(&wearer.scene().first_person.mesh, point)
}

fn gap_to(mesh: &Mesh, point: DVec3) -> f32 {
    let gaps =
        mesh.indices.iter().map(|&index| mesh.vertices[index as usize].position.distance(point.as_vec3()));
    gaps.fold(f32::INFINITY, f32::min)
}

fn looking(degrees_up: f32) -> Pose {
    // The head nods about a point 9 cm below the eyes and 9 cm behind them, on a neck that bends too.
    let (top, neck) = (vec3(0.0, -0.09, 0.09), Vec3::Y * 0.08);
    let [nod, bend] = [1.0, 0.6].map(|share| Quat::from_rotation_x(share * degrees_up.to_radians()));
    Pose { position: HEAD + top - neck + bend * neck - nod * top, orientation: nod }
}

#[test]
fn each_hand_closes_on_its_controller_with_the_palm_that_openxr_defines() {
    let mut wearer = Wearer::in_a_run(&[]);
    for (hand, outward) in [(LEFT, -1.0), (RIGHT, 1.0)] {
        for place in
            [vec3(0.2, 1.2, -0.3), vec3(0.85, 1.45, 0.0), vec3(-0.1, 2.1, -0.1), vec3(0.25, 0.8, 0.1)]
        {
            // Held upright, as a candle is: the thumb is on top, and the palm faces the other hand.
            let grip =
                Pose { position: place * vec3(outward, 1.0, 1.0), orientation: Quat::from_rotation_x(1.07) };
            wearer.input.hands[hand].grip = tracked(grip);
            wearer.wait(FRAME);
            let in_world = (wearer.player_rig.play_space().world_from_floor() * grip).position.as_dvec3();
            let skeleton = wearer.body().skeleton(wearer.snapshot());
            let arm = skeleton.arms[hand];
            assert!((arm.wrist + arm.world_from_hand * FIST).distance(in_world) < 0.02, "{place}");
            assert!((arm.world_from_hand * DVec3::Y).x * f64::from(outward) < -0.99, "the palm faces inward");
            assert!((arm.world_from_hand * DVec3::NEG_Z).z < -0.99, "the fingers point ahead");
            assert!(arm.shoulder.distance(skeleton.neck) < 0.22, "the arm starts at his shoulder");
            assert!(gap_to_a_body(&wearer, in_world) < 0.04, "the hand is drawn");
        }
    }
}

#[test]
fn he_sees_his_coat_and_his_feet_below_him_and_never_his_own_head() {
    let mut wearer = Wearer::in_a_run(&[]);
    wearer.input.head = tracked(looking(-80.0));
    wearer.input.hands.iter_mut().for_each(|hand| hand.grip = TrackedPose::default());
    wearer.wait(FRAME);
    let (skeleton, head) = (wearer.body().skeleton(wearer.snapshot()), wearer.player_rig.head());
    let belly = skeleton.waist + DVec3::NEG_Z * 0.12;
    for part in [belly, skeleton.legs[LEFT].toe, skeleton.legs[RIGHT].toe] {
        assert!(head.ahead().angle_between(part.as_vec3() - head.position) < 40_f32.to_radians(), "{part}");
        assert!(gap_to_a_body(&wearer, part) < 0.05);
    }
    assert!(skeleton.legs.iter().all(|leg| leg.toe.y.abs() < 0.01), "he stands on the ground");
    assert!(gap_to_a_body(&wearer, skeleton.eyes) > 0.1, "a face would be within 2 cm");
}

#[test]
fn looking_about_does_not_move_the_shoulder_or_the_hip_under_the_pole() {
    for technique in [Technique::Shoulder, Technique::Hip] {
        let seat = |degrees| avatar::seat(technique, looking(degrees), 1.0);
        assert!([-60.0, 30.0, 80.0].iter().all(|&degrees| seat(degrees).distance(seat(0.0)) < 0.005));
    }
}

#[test]
fn his_feet_take_turns_to_stand_still_as_he_walks() {
    let mut wearer = Wearer::in_a_run(&[]);
    let toes: Vec<_> = (0..100_u8)
        .map(|step| {
            wearer.input.head = tracked(Pose::at(HEAD + Vec3::NEG_Z * 0.01 * f32::from(step)));
            wearer.input.hands.iter_mut().for_each(|hand| hand.grip = TrackedPose::default());
            wearer.wait(FRAME);
            wearer.body().skeleton(wearer.snapshot()).legs.map(|leg| leg.toe.xz())
        })
        .collect();
    for pair in toes.windows(2) {
        let slide = [LEFT, RIGHT].map(|side| pair[0][side].distance(pair[1][side]));
        assert!(slide[0].min(slide[1]) < 0.002, "both feet moved: {slide:?}");
    }
    assert!([LEFT, RIGHT].iter().all(|&side| (toes[0][side].y - toes[99][side].y - 1.0).abs() < 0.06));
}

#[test]
fn the_pole_rests_on_a_body_in_every_technique_whoever_carries_it() {
    for technique in Technique::ALL {
        let chosen = format!("support.technique={}", technique.key());
        let steering = Wearer::in_a_run(&[&chosen]);
        assert!(gap_to_a_body(&steering, steering.snapshot().support) < 0.05, "{chosen}");
        let bearer = steering.bearer().skeleton.neck.as_vec3();
        assert!(
            steering.player_rig.head().position.distance(bearer) > 1.5,
            "the bearer is plainly someone else"
        );

        for left_handed in [false, true] {
            let app = App::playing(source(&[&chosen, "control=direct", "rig.crook=0"])).unwrap();
            let mut wearer = Wearer::new(app, Comfort { left_handed, ..Comfort::default() }, 0.0, standing());
            wearer.take_the_pole();
            let (support, skeleton) = (wearer.snapshot().support, wearer.body().skeleton(wearer.snapshot()));
            let teammate = wearer.body().teammate(wearer.snapshot()).unwrap();
            assert!(teammate.arms.iter().all(|arm| arm.wrist.distance(support) > 1.0), "he has let go");
            // He cannot see his own forehead.
            let gap = match technique {
                Technique::Forehead => skeleton.carrying_point(technique, 1.0).distance(support) as f32,
                _ => gap_to_a_body(&wearer, support),
            };
            assert!(gap < 0.05, "{chosen}, left-handed {left_handed}: {gap} m");
        }
    }
}

#[test]
fn a_player_who_carries_the_pole_has_no_arms_but_his_own() {
    let mut wearer = Wearer::in_a_run(&["control=direct", "rig.crook=0"]);
    wearer.take_the_pole();
    let simulated = wearer.bearer().skeleton.arms[LEFT].wrist;
    assert!(gap_to_a_body(&wearer, simulated) > 0.15, "the simulated bearer's free arm is drawn");
}

#[test]
fn a_teammate_holds_the_pole_whenever_the_player_has_not_got_it() {
    let is_in_teammates_fist = |wearer: &Wearer| {
        let arm = wearer.body().teammate(wearer.snapshot()).unwrap().arms[LEFT];
        (arm.wrist + arm.world_from_hand * FIST).distance(wearer.snapshot().support) < 0.1
    };
    let mut wearer = Wearer::in_a_run(&["control=direct", "rig.crook=0"]);
    assert!(is_in_teammates_fist(&wearer));
    wearer.take_the_pole();
    assert!(!is_in_teammates_fist(&wearer));
    wearer.request(Request::Act(Action::Pause));
    wearer.wait(0.6);
    assert!(is_in_teammates_fist(&wearer));
}

#[test]
fn the_carrying_hand_trails_its_controller_with_the_pole() {
    let mut wearer = Wearer::in_a_run(&["control=direct", "rig.crook=0"]);
    wearer.take_the_pole();
    let (start, wrist) =
        (wearer.butt(), |wearer: &Wearer| wearer.body().skeleton(wearer.snapshot()).arms[RIGHT].wrist);
    let before = wrist(&wearer);
    wearer.move_hand(start - Vec3::Y * 0.2);
    wearer.wait(0.1);
    assert!((0.002..0.05).contains(&(before - wrist(&wearer)).y), "{}", before - wrist(&wearer));
    wearer.wait(1.5);
    assert!(((before - wrist(&wearer)).y - 0.2).abs() < 0.01);
}

#[test]
fn a_replay_draws_the_recorded_hands_on_a_screen_and_in_another_headset() {
    for (control, is_bearer) in [("control=direct", true), ("control=auto", false)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.mcap");
        let locations = Locations { replays: archive_named(&path, false), ..Locations::default() };
        let app = App::playing(source(&[control, "rig.crook=0"])).unwrap();
        let mut player = Wearer::with_files(app, locations, Comfort::default(), 0.0, standing());
        let raised = Pose::at(vec3(-0.5, 2.0, -0.3));
        player.input.hands[LEFT].grip = tracked(raised);
        if is_bearer {
            player.take_the_pole();
        } else {
            player.wait(3.0);
        }
        let hand = (player.player_rig.play_space().world_from_floor() * raised).position.as_dvec3();
        let played = player.snapshot().time;
        player.wait(0.1);
        player.close();

        let watching = || {
            let mut watcher = Player::in_a_run(&[]);
            watcher.watch(Origin::File(path.clone()));
            (0..(played / FRAME) as usize).for_each(|_| watcher.update(FRAME));
            watcher.app
        };
        let (app, mut scene) = (watching(), Scene::default());
        app.presentation().fill(&mut scene);
        let mut spare = Vec::new();
        let (seen, _) = scene.body_seen_from(&app.presentation().view(1.0), &mut spare);
        assert!(gap_to(&seen.mesh, hand) < 0.05, "{control}, through the recorded head");

        // A player who only steered is no part of the performance.
        let spectator = Wearer::new(watching(), Comfort::default(), 0.0, standing());
        assert_eq!(gap_to_a_body(&spectator, hand) < 0.05, is_bearer, "{control}, from the street");
    }
}

/// For each row of lanterns above the lowest, the share of its depth that shows past the row below it.
fn shares_of_rows_in_sight(wearer: &mut Wearer) -> Vec<f64> {
    wearer.input.head = tracked(looking(70.0));
    wearer.wait(FRAME);
    let (dimensions, snapshot) = wearer.app.subject();
    let eye = wearer.player_rig.head().position.as_dvec3();
    // From the side: the angle from the zenith to each row's middle, and the angle that a lantern subtends.
    let rows = snapshot.crossbars.iter().map(|bar| {
        let toward = (bar.centre - DVec3::Y * dimensions.hang_length - eye).zy();
        (libm::atan2(toward.x, toward.y), dimensions.lantern_diameter / toward.length())
    });
    let rows: Vec<_> = rows.map(|(middle, depth)| (middle + depth / 2.0, depth)).collect();
    rows.windows(2).map(|pair| (pair[1].0 - pair[0].0) / pair[1].1).collect()
}

#[test]
fn looking_up_a_player_who_steers_sees_every_row() {
    for technique in Technique::ALL {
        for extensions in ["rig.extensions=0", "rig.extensions=5"] {
            let mut wearer =
                Wearer::in_a_run(&[&format!("support.technique={}", technique.key()), extensions]);
            let shares = shares_of_rows_in_sight(&mut wearer);
            assert!(shares.iter().all(|&share| share > 0.15), "{technique:?}, {extensions}: {shares:.2?}");
        }
    }
}

#[test]
fn looking_up_a_player_who_carries_the_pole_sees_the_rows_fan_out() {
    for technique in Technique::ALL {
        for extensions in ["rig.extensions=0", "rig.extensions=5"] {
            let chosen = format!("support.technique={}", technique.key());
            let mut wearer = Wearer::in_a_run(&[&chosen, extensions, "control=direct"]);
            let shares = shares_of_rows_in_sight(&mut wearer);
            // On the forehead and the shoulder his eyes are all but in the lanterns' plane.
            let least =
                if matches!(technique, Technique::Forehead | Technique::Shoulder) { 0.025 } else { 0.1 };
            assert!(shares.iter().all(|&share| share > least), "{technique:?}, {extensions}: {shares:.2?}");
        }
    }
}
