//! Headsets and controllers as people own them: lying on a desk, asleep, late, and with trackpads.

use glam::{DVec2, Quat, Vec3, vec3};
use kanto::app::App;
use kanto::platform::headset::input::{Controller, HeadsetInput, Trackpad};
use kanto::platform::openxr::mirror;
use kanto::render::Quality;
use kanto::settings::Comfort;
use kanto::snapshot::Pose;
use kanto::ui::menu::Notice;

use super::wearer::{FRAME, HEAD, LEFT, RIGHT, Wearer, source, standing, tracked};
use crate::desktop::player::title;

const SEATED: Vec3 = vec3(0.0, 1.2, 0.0);

fn seated(app: App, arrival: f64, head: Pose) -> Wearer {
    let input = HeadsetInput { head: tracked(head), ..standing() };
    Wearer::new(app, Comfort { seated: true, ..Comfort::default() }, arrival, input)
}

fn in_a_run() -> App {
    App::playing(source(&["street.poles=0"])).unwrap()
}

/// Carries the headset to a new pose in half a second, and rests there.
fn carry_to(wearer: &mut Wearer, to: Pose) {
    let from = wearer.input.head.estimate.unwrap();
    for step in 1..=10 {
        let share = step as f32 / 10.0;
        let orientation = from.orientation.slerp(to.orientation, share);
        wearer.input.head = tracked(Pose { position: from.position.lerp(to.position, share), orientation });
        wearer.wait(0.05);
    }
    wearer.wait(0.7);
}

#[track_caller]
fn assert_centred(wearer: &Wearer) {
    let (head, centre) = (wearer.input.head.estimate.unwrap(), wearer.player_rig.play_space().eye_origin());
    assert!(
        head.position.distance(centre.position) < 0.01 && head.ahead().dot(centre.ahead()) > 0.99,
        "{centre:?}"
    );
    assert!((wearer.player_rig.head().position.y - 1.6).abs() < 0.01);
}

fn tilt_right(wearer: &mut Wearer, hand: usize, degrees: f32) -> DVec2 {
    wearer.turn_hand(hand, Quat::from_rotation_z(-degrees.to_radians()));
    wearer.wait(0.1);
    wearer.snapshot().input
}

#[test]
fn a_headset_that_starts_on_a_desk_a_shelf_or_a_hook_is_centred_on_its_wearer() {
    for position in [vec3(0.6, 0.78, -0.5), vec3(0.1, 1.8, 0.0), vec3(0.3, 1.25, 0.0)] {
        let mut wearer = seated(title(), 0.0, Pose::level(position, 3.0));
        wearer.wait(1.0);
        carry_to(&mut wearer, Pose::at(SEATED));
        wearer.tap(RIGHT, |hand| hand.a = true);
        assert_centred(&wearer);
        let centre = wearer.player_rig.play_space().eye_origin();
        carry_to(&mut wearer, Pose::level(HEAD, 2.0));
        wearer.tap(RIGHT, |hand| hand.b = true);
        assert_eq!(wearer.player_rig.play_space().eye_origin(), centre, "once he is ready, it stays");
    }
}

#[test]
fn looking_round_the_street_at_the_title_does_not_move_it() {
    let mut wearer = seated(title(), 0.0, Pose::at(SEATED));
    let before = wearer.player_rig.play_space().world_from_floor();
    carry_to(&mut wearer, Pose::level(SEATED + Vec3::X * 0.2, 2.5));
    carry_to(&mut wearer, Pose::level(SEATED, 0.4));
    wearer.tap(RIGHT, |hand| hand.b = true);
    assert_eq!(wearer.player_rig.play_space().world_from_floor(), before);
}

#[test]
fn the_first_run_waits_until_the_headset_is_on() {
    for (height, presence) in [(0.78, None), (1.3, Some(false))] {
        let mut wearer = seated(in_a_run(), 1.0, Pose::level(vec3(0.6, height, 0.0), 3.0));
        wearer.player_rig.set_presence(presence);
        wearer.wait(2.0);
        assert!(wearer.app.is_arriving());
        wearer.player_rig.set_presence(presence.map(|_| true));
        carry_to(&mut wearer, Pose::at(SEATED));
        wearer.wait(1.2);
        assert!(wearer.app.is_under_way() && wearer.snapshot().time > 0.0);
        assert_centred(&wearer);
    }
}

#[test]
fn each_visitor_to_a_kiosk_gets_his_own_centre() {
    let mut app = title();
    app.open_kiosk();
    let mut wearer = seated(app, 0.0, Pose::at(SEATED));
    for head in [Pose::at(SEATED), Pose::at(SEATED + Vec3::Y * 0.15), Pose::level(SEATED, 1.5)] {
        carry_to(&mut wearer, head);
        wearer.tap(RIGHT, |hand| hand.b = true);
        assert_centred(&wearer);
    }
}

#[test]
fn the_other_controller_steers_if_the_main_one_never_wakes_and_keeps_the_run_if_it_does() {
    let mut input = standing();
    let right = std::mem::take(&mut input.hands[RIGHT]);
    let mut wearer = Wearer::new(in_a_run(), Comfort::default(), 0.0, input);
    wearer.wait(1.2);
    assert!(wearer.app.toast().is_some() && tilt_right(&mut wearer, LEFT, 25.0).x > 0.99);
    wearer.input.hands[RIGHT] = right;
    assert!(tilt_right(&mut wearer, RIGHT, -25.0).x > 0.99);
}

#[test]
fn a_main_controller_that_dies_pauses_and_the_other_one_can_resume_and_steer() {
    let mut wearer = Wearer::in_a_run(&[]);
    wearer.input.hands[LEFT].aim = wearer.input.hands[LEFT].grip;
    wearer.input.hands[RIGHT] = Controller::default();
    wearer.wait(5.0);
    assert_eq!(wearer.notice(), Some(Notice::TrackingLost));
    assert!(wearer.player_rig.ray(&wearer.app).is_some(), "the menu can be pointed at");
    wearer.tap(LEFT, |hand| hand.b = true);
    wearer.wait(1.2);
    assert!(wearer.app.menu().is_none() && tilt_right(&mut wearer, LEFT, 25.0).x > 0.99);
}

#[test]
fn with_no_controller_the_run_waits_and_a_late_one_does_not_jerk_the_pole() {
    let asleep = HeadsetInput { hands: Default::default(), ..standing() };
    let mut wearer = Wearer::new(in_a_run(), Comfort::default(), 0.0, asleep);
    wearer.wait(1.0);
    assert_eq!((wearer.notice(), wearer.snapshot().time), (Some(Notice::TrackingLost), 0.0));
    // It wakes on its side, and is still being turned upright after the countdown.
    wearer.input.hands = standing().hands;
    for step in (0..45).rev() {
        assert_eq!(tilt_right(&mut wearer, RIGHT, 2.0 * step as f32), DVec2::ZERO);
    }
    wearer.wait(1.5);
    assert!(wearer.snapshot().time > 0.0 && wearer.snapshot().input == DVec2::ZERO);
    assert!(tilt_right(&mut wearer, RIGHT, 25.0).x > 0.99);
}

#[test]
fn after_snap_turns_the_stick_and_the_tilt_both_push_the_way_that_he_faces() {
    let mut wearer = Wearer::in_a_run(&[]);
    let hud = wearer.player_rig.panel();
    for _ in 0..3 {
        wearer.input.hands[LEFT].stick = DVec2::NEG_X;
        wearer.wait(2.0 * FRAME);
        // It springs back past the centre.
        wearer.input.hands[LEFT].stick = DVec2::X * 0.8;
        wearer.wait(2.0 * FRAME);
        wearer.input.hands[LEFT].stick = DVec2::ZERO;
        wearer.wait(0.2);
    }
    assert!(wearer.player_rig.head().ahead().abs_diff_eq(Vec3::NEG_X, 1e-3));
    assert_eq!(wearer.player_rig.panel(), hud, "the HUD stays in front of him");
    assert!(tilt_right(&mut wearer, RIGHT, 25.0).abs_diff_eq(DVec2::Y, 1e-3));
    wearer.input.hands[RIGHT].stick = DVec2::X;
    assert!(tilt_right(&mut wearer, RIGHT, 0.0).abs_diff_eq(DVec2::Y, 1e-3));
}

#[test]
fn a_trackpad_click_is_a_button_and_only_a_slide_is_the_stick() {
    let mut trackpad = Trackpad::default();
    let mut read = |y, is_touched, is_clicked| {
        let mut controller = Controller::default();
        trackpad.apply(DVec2::Y * y, is_touched, is_clicked, &mut controller);
        (controller.a, controller.b, controller.stick.y)
    };
    assert_eq!(read(0.75, true, false), (false, false, 0.0));
    assert_eq!(read(0.75, true, true), (true, false, 0.0));
    assert_eq!(read(-0.25, true, true), (true, false, 0.0), "the thumb rolls while it is down");
    assert_eq!(read(0.0, false, false), (false, false, 0.0));
    assert_eq!(read(-0.75, true, true), (false, true, 0.0));
    assert_eq!(read(0.0, true, false), (false, false, 0.75));
}

#[test]
fn the_mirror_draws_at_no_more_than_medium_quality() {
    let qualities = [Quality::Low, Quality::Medium, Quality::High].map(mirror::quality);
    assert_eq!(qualities, [Quality::Low, Quality::Medium, Quality::Medium]);
}
