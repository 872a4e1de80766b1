//! Where the player is put, and what never happens to him there.

use glam::{DVec2, Quat, Vec3, Vec3Swizzles, vec2, vec3};
use kanto::app::App;
use kanto::input::Action;
use kanto::platform::headset::input::HeadsetInput;
use kanto::settings::Comfort;
use kanto::sim::Control;
use kanto::snapshot::Pose;
use kanto::ui::Request;
use kanto::ui::menu::{Choice, Item};

use super::wearer::{FRAME, HEAD, LEFT, RIGHT, Wearer, source, standing, tracked};

fn wearing(comfort: Comfort, input: HeadsetInput) -> Wearer {
    Wearer::new(App::playing(source(&[])).unwrap(), comfort, 0.0, input)
}

#[test]
fn the_camera_stays_level_and_at_one_height_through_walking_every_technique_and_a_fall() {
    let mut wearer = Wearer::in_a_run(&["air.wind_speed=8"]);
    wearer.input.hands[RIGHT].stick = DVec2::X;
    for step in 0.. {
        if step % 10 == 0 && wearer.bearer().holding {
            wearer.tap(RIGHT, |hand| hand.a = true);
        }
        wearer.wait(0.1);
        let head = wearer.player_rig.head();
        assert_eq!((head.position.y, head.orientation), (HEAD.y, Quat::IDENTITY));
        let from_stance = head.position.xz() - wearer.bearer().stance.as_vec2();
        assert!(from_stance.abs_diff_eq(vec2(1.0, 2.1), 1e-3), "{from_stance}");
        if wearer.live().run().is_over() {
            return assert!(wearer.bearer().stance.length() > 2.0, "he never walked");
        }
        assert!(step < 900, "the pole never fell");
    }
}

#[test]
fn the_vignette_closes_while_the_bearer_walks_unless_it_is_turned_off() {
    for vignette in [true, false] {
        let mut wearer = wearing(Comfort { vignette, ..Comfort::default() }, standing());
        wearer.wait(0.2);
        assert_eq!(wearer.player_rig.play_space().mask().vignette, 0.0);
        wearer.input.hands[RIGHT].stick = DVec2::Y;
        wearer.wait(4.0);
        assert_eq!(wearer.player_rig.play_space().mask().vignette > 0.5, vignette);
    }
}

#[test]
fn a_visitor_starts_in_front_of_the_whole_kanto_and_steps_under_it_in_the_dark() {
    let mut wearer = Wearer::new(App::playing(source(&[])).unwrap(), Comfort::default(), 2.0, standing());
    wearer.wait(1.9);
    let (head, tip) = (wearer.player_rig.head(), wearer.snapshot().pole.last().unwrap().position.as_vec3());
    assert!(head.position.z < -8.0, "the bearer faces −z");
    assert!(head.ahead().angle_between(tip - head.position) < 45_f32.to_radians());
    while !wearer.player_rig.is_under_the_pole() {
        assert!(wearer.snapshot().time < 2.1);
        wearer.wait(FRAME);
    }
    assert_eq!(wearer.player_rig.play_space().mask().darkness, 1.0);
    assert!(wearer.player_rig.head().position.xz().length() < 2.5 && wearer.snapshot().time < 0.1);
}

#[test]
fn a_seated_player_or_one_with_no_floor_gets_a_standing_height_which_he_can_adjust() {
    let height = |comfort, has_floor, y| {
        let input = HeadsetInput { has_floor, head: tracked(Pose::at(Vec3::Y * y)), ..standing() };
        (100.0 * wearing(comfort, input).player_rig.head().position.y).round()
    };
    let usual = Comfort::default();
    assert_eq!(height(usual, true, 1.2), 120.0);
    assert_eq!(height(Comfort { seated: true, ..usual }, true, 1.2), 160.0);
    assert_eq!(height(usual, false, 0.0), 160.0);
    assert_eq!(height(Comfort { height: 0.15, ..usual }, true, 1.2), 135.0);
}

#[test]
fn recentring_puts_him_back_under_the_pole_with_his_hand_at_neutral_even_when_he_looks_straight_up() {
    let mut wearer = Wearer::in_a_run(&[]);
    let before = wearer.player_rig.head().position;
    let orientation = Quat::from_rotation_y(1.0) * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    wearer.input.head = tracked(Pose { position: vec3(1.0, 1.6, -2.0), orientation });
    wearer.turn_hand(RIGHT, Quat::from_rotation_z(0.3));
    wearer.wait(2.0 * FRAME);
    assert!(wearer.snapshot().input.length() > 0.5);
    wearer.tap(LEFT, |hand| hand.a = true);
    let head = wearer.player_rig.head();
    assert!(head.position.distance(before) < 0.01 && (head.orientation * Vec3::X).x > 0.999);
    assert_eq!(wearer.snapshot().input, DVec2::ZERO);
}

#[test]
fn standing_back_follows_the_bearer_and_shows_him_unless_the_player_carries_the_pole() {
    for (control, follows) in [("control=guided", true), ("control=direct", false)] {
        let comfort = Comfort { stand_back: 3.0, ..Comfort::default() };
        let wearer = Wearer::new(App::playing(source(&[control])).unwrap(), comfort, 0.0, standing());
        assert_eq!(wearer.player_rig.head().position.z > 5.0, follows);
        assert_eq!(wearer.player_rig.is_under_the_pole(), !follows);
    }
}

#[test]
fn a_flick_turns_him_once_about_his_own_head() {
    let mut wearer = Wearer::in_a_run(&[]);
    wearer.input.head = tracked(Pose::at(HEAD + Vec3::X));
    wearer.wait(FRAME);
    let before = wearer.player_rig.head().position;
    wearer.input.hands[LEFT].stick = DVec2::X;
    wearer.wait(0.2);
    let head = wearer.player_rig.head();
    assert!(head.position.distance(before) < 0.01);
    assert!(head.ahead().abs_diff_eq(vec3(0.5, 0.0, -0.866), 1e-3), "30° to the right: {}", head.ahead());
}

#[test]
fn neither_the_hud_nor_an_open_menu_follows_the_head() {
    let mut wearer = Wearer::in_a_run(&[]);
    for yaw in [1.0, -2.0] {
        let before = wearer.player_rig.panel();
        wearer.input.head = tracked(Pose::level(HEAD + Vec3::X * yaw / 4.0, yaw));
        wearer.wait(0.1);
        assert_eq!(wearer.player_rig.panel(), before);
        wearer.request(Request::Act(Action::Pause));
        wearer.wait(FRAME);
        assert_ne!(wearer.player_rig.panel(), before);
    }
}

#[test]
fn a_spectator_stands_still_in_the_street_while_the_bearer_balances() {
    let app = App::at_title(source(&["air.wind_speed=2"])).unwrap();
    let mut wearer = Wearer::new(app, Comfort::default(), 0.0, standing());
    wearer.app.thin_street(0.0);
    wearer.tap(RIGHT, |hand| hand.stick = DVec2::NEG_Y);
    wearer.tap(RIGHT, |hand| hand.stick = DVec2::NEG_Y);
    wearer.tap(RIGHT, |hand| hand.a = true);
    wearer.tap(RIGHT, |hand| hand.stick = DVec2::NEG_Y);
    assert!(matches!(wearer.app.menu().unwrap().selected(), Item::Choose(Choice::Spectate, _)));
    wearer.tap(RIGHT, |hand| hand.a = true);
    let place = wearer.player_rig.head();
    wearer.wait(6.0);
    assert!(wearer.app.menu().is_none() && wearer.app.control() == Control::Auto);
    assert!(wearer.bearer().stance.length() > 0.01 && place.position.length() > 8.0);
    assert_eq!(wearer.player_rig.head(), place);
}

#[test]
fn a_squeeze_hands_the_pole_over_and_the_view_cuts_through_darkness_once() {
    let mut wearer = Wearer::in_a_run(&["team.size=5", "team.raise=false", "model=modal"]);
    wearer.wait(1.0);
    wearer.tap(RIGHT, |hand| hand.squeeze = 1.0);
    let mut cuts = Vec::new();
    while wearer.snapshot().time < 9.0 {
        let before = wearer.player_rig.head().position;
        wearer.wait(FRAME);
        if wearer.player_rig.play_space().mask().darkness == 1.0 {
            cuts.push((wearer.bearer().number, wearer.snapshot().hand_over.is_some()));
        } else {
            assert!(wearer.player_rig.head().position.distance(before) < FRAME as f32);
        }
    }
    assert_eq!(cuts, [(1, true)]);
}
