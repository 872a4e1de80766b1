//! From the player's hands and head to the pole, and back.

use glam::{DVec2, Quat, Vec3, Vec3Swizzles, vec3};
use kanto::app::App;
use kanto::input::{Motors, PadSignal, Signal};
use kanto::platform::headset::haptics;
use kanto::platform::headset::input::TrackedPose;
use kanto::platform::headset::steering::tilt;
use kanto::settings::Comfort;
use kanto::sim::technique::Technique;
use kanto::snapshot::{Pose, Warnings};
use kanto::ui::menu::Notice;
use openxr::SpaceLocationFlags as Flags;

use super::wearer::{FRAME, HEAD, LEFT, RIGHT, Wearer, source, standing, tracked};
use crate::desktop::warnings::{BREAKING, SLIPPING, STUMBLING};

fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

/// With his hand under the butt of a straight pole.
fn carrying(overrides: &[&str]) -> Wearer {
    let mut wearer = Wearer::in_a_run(&[&["control=direct", "rig.crook=0"], overrides].concat());
    wearer.input.hands[RIGHT].grip = tracked(Pose::at(wearer.butt()));
    wearer.player_rig.recentre();
    wearer.wait(0.1);
    assert!(wearer.snapshot().time > 0.0);
    wearer
}

#[test]
fn a_tilt_of_25_degrees_is_full_input_however_the_controller_is_held() {
    for neutral in [Quat::IDENTITY, about(Vec3::X, 70.0), about(Vec3::Y, 120.0) * about(Vec3::Z, 90.0)] {
        let tilted = |axis, degrees| tilt(neutral, about(axis, degrees) * neutral);
        assert!(tilted(Vec3::X, -25.0).abs_diff_eq(DVec2::Y, 1e-4), "forward");
        assert!(tilted(Vec3::Z, -25.0).abs_diff_eq(DVec2::X, 1e-4), "right");
        assert!(tilted(Vec3::Z, 12.5).abs_diff_eq(DVec2::NEG_X / 2.0, 0.03), "half left");
        assert!(tilted(Vec3::X, 120.0).abs_diff_eq(DVec2::NEG_Y, 1e-4), "far past the end");
        assert_eq!(tilted(Vec3::Y, 40.0), DVec2::ZERO, "a turn of the wrist");
        assert_eq!(tilted(Vec3::X, 0.5), DVec2::ZERO, "a tremor");
    }
}

#[test]
fn only_a_pose_that_is_valid_and_tracked_may_move_the_pole() {
    let sight = |location_flags, pose: Pose| {
        TrackedPose::from(openxr::SpaceLocation { location_flags, pose: pose.into() })
    };
    let (valid, pose) = (Flags::POSITION_VALID | Flags::ORIENTATION_VALID, Pose::at(HEAD));
    let seen = Flags::POSITION_TRACKED | Flags::ORIENTATION_TRACKED;
    assert_eq!(sight(valid | seen, pose), tracked(pose));
    assert_eq!(sight(valid, pose), TrackedPose { estimate: Some(pose), ..TrackedPose::default() });
    assert_eq!(sight(seen, pose), TrackedPose::default());
    assert_eq!(
        sight(valid | seen, Pose { position: Vec3::NAN, orientation: Quat::from_array([0.0; 4]) }),
        TrackedPose::default()
    );
}

#[test]
fn a_and_b_step_through_the_techniques_and_the_other_grip_adds_an_extension() {
    for (left_handed, main, other) in [(false, RIGHT, LEFT), (true, LEFT, RIGHT)] {
        let comfort = Comfort { left_handed, ..Comfort::default() };
        let mut wearer = Wearer::new(App::playing(source(&[])).unwrap(), comfort, 0.0, standing());
        for (forward, expected) in
            [(true, Technique::Forehead), (false, Technique::Hand), (false, Technique::Nagashi)]
        {
            wearer.tap(main, |hand| (hand.a, hand.b) = (forward, !forward));
            wearer.wait(0.3);
            assert_eq!(wearer.bearer().technique, expected);
        }
        wearer.tap(main, |hand| hand.squeeze = 1.0);
        wearer.tap(other, |hand| hand.squeeze = 1.0);
        wearer.wait(10.0);
        assert_eq!(wearer.snapshot().extensions, 1);
        wearer.tap(other, |hand| hand.b = true);
        assert!(wearer.app.menu().is_some());
    }
}

#[test]
fn a_gamepad_takes_over_from_controllers_that_have_been_put_down() {
    let mut wearer = Wearer::in_a_run(&[]);
    wearer.signal(Signal::Pad(0, PadSignal::Axis(gilrs::Axis::LeftStickX, 1.0)));
    wearer.turn_hand(RIGHT, about(Vec3::X, 40.0));
    wearer.wait(0.1);
    assert_eq!(wearer.snapshot().input, DVec2::X);
    wearer.input.hands[RIGHT].grip = TrackedPose::default();
    wearer.wait(1.0);
    assert!(wearer.app.menu().is_none());
}

#[test]
fn tilt_goes_on_while_the_cameras_cannot_see_the_hand() {
    let mut wearer = Wearer::in_a_run(&[]);
    wearer.turn_hand(RIGHT, about(Vec3::Z, -25.0));
    wearer.input.hands[RIGHT].grip.position = None;
    wearer.wait(1.0);
    assert!(wearer.app.menu().is_none() && wearer.snapshot().input.x > 0.99);
}

#[test]
fn direct_waits_for_the_hand_and_then_follows_it_with_no_delay() {
    let mut waiting = Wearer::in_a_run(&["control=direct"]);
    waiting.wait(1.0);
    assert!(waiting.app.waits_for_hold() && waiting.snapshot().time == 0.0);

    // A novice's commands take 280 ms.
    let mut wearer = carrying(&["support.skill=0"]);
    let start = wearer.butt();
    wearer.move_hand(start + Vec3::X * 0.1);
    wearer.wait(0.2);
    assert!(wearer.butt().x - start.x > 0.02, "{}", wearer.butt() - start);
    wearer.wait(0.6);
    assert!(wearer.butt().distance(start + Vec3::X * 0.1) < 0.03, "{}", wearer.butt() - start);
}

#[test]
fn the_head_carries_the_forehead_the_shoulder_and_the_hip() {
    for technique in ["support.technique=forehead", "support.technique=shoulder", "support.technique=hip"] {
        let mut wearer = carrying(&[technique]);
        wearer.wait(1.0);
        let start = wearer.butt();
        wearer.input.head = tracked(Pose::at(HEAD - Vec3::X * 0.06));
        wearer.input.hands[RIGHT].grip = TrackedPose::default();
        wearer.wait(0.8);
        assert!((wearer.butt().x - start.x + 0.06).abs() < 0.025, "{technique}: {}", wearer.butt() - start);
    }
}

#[test]
fn a_hand_that_leaps_73_cm_in_a_frame_never_reaches_the_pole() {
    let (mut steady, mut glitched) = (carrying(&[]), carrying(&[]));
    let hand = glitched.input.hands[RIGHT].grip.position.unwrap();
    glitched.move_hand(hand + vec3(0.73, 0.0, 0.0));
    glitched.wait(0.2);
    glitched.move_hand(hand);
    glitched.wait(0.2);
    steady.wait(0.4);
    assert_eq!(glitched.live().run().state().hash(), steady.live().run().state().hash());
}

#[test]
fn a_lost_hand_is_held_then_pauses_and_resumes_without_a_kick_wherever_it_is_found() {
    let mut wearer = carrying(&[]);
    let start = wearer.butt();
    wearer.input.hands[RIGHT].grip = TrackedPose::default();
    wearer.wait(0.3);
    assert!(wearer.app.menu().is_none());
    wearer.wait(0.3);
    assert_eq!(wearer.notice(), Some(Notice::TrackingLost));

    let paused_at = wearer.snapshot().time;
    wearer.move_hand(start + vec3(0.5, -0.6, 0.0));
    wearer.wait(FRAME);
    assert!(matches!(wearer.notice(), Some(Notice::TrackingBack(_))));
    wearer.wait(6.0);
    assert!(wearer.snapshot().time > paused_at + 0.3);
    assert!((wearer.butt() - start).xz().length() < 0.05, "{}", wearer.butt() - start);
}

#[test]
fn load_slip_and_knocks_each_have_a_feel_of_their_own() {
    let pulse = |strong, weak, slip| haptics::pulse(Motors { strong, weak }, false, slip);
    assert_eq!(pulse(0.0, 0.0, 0.0), None);
    let [load, knock, slip] =
        [pulse(0.4, 0.1, 0.1), pulse(0.4, 0.9, 0.1), pulse(0.4, 0.1, 0.7)].map(Option::unwrap);
    assert_eq!([load.amplitude, knock.amplitude, slip.amplitude], [0.4, 0.9, 0.7]);
    assert!(load.hertz < knock.hertz && knock.hertz < slip.hertz);

    let mut wearer = carrying(&[]);
    wearer.wait(1.0);
    wearer.move_hand(wearer.butt() + Vec3::X * 0.25);
    wearer.wait(FRAME);
    assert_eq!(
        wearer.player_rig.pulse(&wearer.app).map(|pulse| pulse.hertz),
        Some(slip.hertz),
        "a snatched hand"
    );
}

#[test]
fn the_weight_is_felt_as_it_arrives_and_whenever_it_is_lifted_and_more_the_heavier_it_is() {
    let hum = |wearer: &Wearer| wearer.player_rig.pulse(&wearer.app).map_or(0.0, |pulse| pulse.amplitude);
    assert_eq!(hum(&Wearer::in_a_run(&["control=direct"])), 0.0, "his teammate still has it");
    let [heavy, light] = ["rig.preset=owaka", "rig.preset=kowaka"].map(|size| {
        let mut wearer = carrying(&[size]);
        let arriving = hum(&wearer);
        wearer.wait(2.0);
        let resting = hum(&wearer);
        wearer.move_hand(wearer.butt() + Vec3::Y * 0.1);
        wearer.wait(0.1);
        [arriving, resting, hum(&wearer)]
    });
    let [arriving, resting, lifting] = heavy;
    assert!(arriving > 0.9 && (0.04..0.1).contains(&resting) && lifting > 0.3, "{heavy:?}");
    assert!(heavy.iter().zip(light).all(|(heavy, light)| *heavy > 2.0 * light), "{heavy:?} and {light:?}");
}

#[test]
fn the_controller_warns_of_a_slip_of_lost_footing_and_of_a_break_each_in_its_own_way() {
    // The pitch of each strong pulse, or `None`, in the frames in which a warning is well under way.
    let felt = |overrides: &[&str], warning: fn(Warnings) -> f64| {
        let (mut wearer, mut pitches) = (Wearer::in_a_run(overrides), Vec::new());
        while wearer.bearer().holding {
            assert!(wearer.snapshot().time < 60.0, "the pole did not fall");
            if warning(wearer.snapshot().warnings()) > 0.4 {
                let pulse = wearer.player_rig.pulse(&wearer.app).filter(|pulse| pulse.amplitude > 0.52);
                pitches.push(pulse.map(|pulse| pulse.hertz));
            }
            wearer.wait(FRAME);
        }
        pitches
    };
    let [hum, tap, rasp] = [60.0, 160.0, 280.0].map(Some);
    let slip = felt(&SLIPPING, |warnings| warnings.slip);
    assert!(slip.contains(&rasp) && !slip.contains(&None), "{slip:?}");
    let footing = felt(&STUMBLING, |warnings| warnings.footing);
    assert!(footing.contains(&hum) && footing.iter().any(|&pitch| pitch != hum), "{footing:?}");
    let breaking = felt(&BREAKING, |warnings| warnings.breaking);
    assert!(breaking.contains(&tap) && breaking.contains(&None), "{breaking:?}");
}
