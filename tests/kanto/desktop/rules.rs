//! When the run waits, what the menus do, and what the pad feels.

use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp, East, North, Select, South, Start};
use kanto::i18n::{Localise, Text};
use kanto::input::{Motors, PadSignal, Signal};
use kanto::sim::presets::Preset;
use kanto::sim::scenario::{Control, Model};
use kanto::sim::technique::Technique;
use kanto::ui::menu::{Notice, Page};
use kanto::ui::options::parameters::Group;
use winit::keyboard::KeyCode;

use super::player::{FRAME, Player};

const GALE: [&str; 2] = ["control=balance", "air.wind_speed=8"];

#[test]
fn a_gap_of_over_two_seconds_pauses_and_a_slow_frame_does_not() {
    let mut player = Player::in_a_run(&[]);
    player.update(1.9);
    assert_eq!(player.page(), None);
    let time = player.time();
    player.update(2.1);
    assert_eq!(player.app.menu().unwrap().notice, Some(Notice::HeldUp));
    player.tap(&[Start]);
    assert_eq!((player.page(), player.time()), (None, time));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let mut player = Player::in_a_run(&[]);
    player.signal(Signal::Key { code: KeyCode::KeyW, pressed: true });
    player.wait(0.5);
    assert_eq!(player.snapshot().input.y, 1.0);
    player.signal(Signal::KeysReleased);
    player.app.lose_focus();
    player.wait(0.5);
    assert_eq!(player.page(), Some(Page::Pause));
    player.tap(&[Start]);
    player.wait(FRAME);
    assert_eq!(player.snapshot().input.y, 0.0);
}

#[test]
fn after_an_unplug_any_pad_or_the_keyboard_resumes() {
    let other_pad = Signal::Pad(7, PadSignal::Button { button: Start, pressed: true });
    for signal in [other_pad, Signal::Key { code: KeyCode::Escape, pressed: true }] {
        let mut player = Player::in_a_run(&[]);
        player.push_right(1.0);
        player.pad(PadSignal::Unplugged);
        player.wait(5.0);
        assert_eq!((player.page(), player.time()), (Some(Page::Pause), 0.0));
        player.signal(signal);
        player.wait(0.1);
        assert!(player.time() > 0.0);
        assert_eq!(player.snapshot().input.x, 0.0);
    }
}

#[test]
fn a_pad_that_returns_resumes_after_a_count_but_never_the_players_own_pause() {
    for (own_pause, then) in [(false, None), (true, Some(Page::Pause))] {
        let mut player = Player::in_a_run(&[]);
        if own_pause {
            player.tap(&[Start]);
        }
        player.pad(PadSignal::Unplugged);
        player.pad(PadSignal::Plugged);
        player.wait(2.5);
        assert_eq!(player.page(), Some(Page::Pause));
        player.wait(1.0);
        assert_eq!(player.page(), then);
    }
}

#[test]
fn the_pad_alone_sets_up_a_run_from_the_title() {
    let mut player = Player::at_the_title();
    assert_eq!(player.live().run().scenario().control, Control::Auto);
    player.tap(&[DPadDown, South]);
    player.tap(&[DPadUp, DPadRight, DPadDown]);
    for change in [DPadLeft, DPadRight, DPadRight, DPadRight] {
        player.tap(&[DPadDown, change]);
    }
    player.open(&[Page::EverySetting, Page::Parameters(Group::World)]);
    player.tap(&[DPadLeft, East]);
    player.open(&[Page::Parameters(Group::Bearer)]);
    player.tap(&[DPadRight, East, East]);
    player.pick(Text::Play);

    assert_eq!(player.page(), None);
    let scenario = player.live().run().scenario();
    assert_eq!(
        (scenario.rig.preset, scenario.rig.extensions, scenario.support.skill),
        (Preset::Chuwaka, 1, 3)
    );
    assert_eq!(
        (scenario.air.wind_speed, scenario.model, scenario.control),
        (1.5, Model::Modal, Control::Balance)
    );
    assert_eq!((scenario.support.assist, scenario.support.fatigue), (1.0, true));
}

#[test]
fn a_change_that_would_make_the_scenario_invalid_is_refused_with_its_reason() {
    // The crossbar fits the adults' pole, but is beyond the tip of the next size down.
    let mut player =
        Player::in_a_run(&["rig.crossbars=[{ height = 11, length = 1, mass = 1, lanterns = 2 }]"]);
    player.tap(&[Start, DPadDown, DPadDown, South, DPadDown, DPadLeft]);
    let notice = &player.app.menu().unwrap().notice;
    assert!(
        matches!(notice, Some(Notice::Plain(reason)) if reason.localise(player.app.language()).contains("height")),
        "{notice:?}"
    );
    assert_eq!(player.live().run().scenario().rig.preset, Preset::Owaka);
}

#[test]
fn buttons_in_a_menu_do_not_reach_the_bearer() {
    let mut player = Player::in_a_run(&[]);
    player.tap(&[Start, North, DPadUp, DPadDown, East]);
    player.wait(1.0);
    assert_eq!(player.page(), None);
    assert_eq!(player.snapshot().bearer.unwrap().technique, Technique::Hand);
    assert!(player.app.lab().is_none());
}

#[test]
fn retry_is_instant_and_repeats_the_run() {
    let mut player = Player::in_a_run(&[]);
    player.wait(1.0);
    let first = player.snapshot();
    player.tap(&[Select]);
    assert_eq!(player.time(), 0.0);
    player.wait(1.0);
    assert_eq!(player.snapshot(), first);
}

#[test]
fn accept_retries_after_a_fall_but_not_in_its_first_moment() {
    let mut player = Player::in_a_run(&GALE);
    player.wait_for_the_fall();
    let fell = player.time();
    player.tap(&[South]);
    assert_eq!(player.time(), fell);
    player.wait(1.0);
    player.tap(&[South]);
    assert!(player.time() <= (fell - 5.0).max(0.5));
}

#[test]
fn the_pad_is_still_at_rest_feels_the_load_and_the_fall_and_stops_in_a_pause() {
    let mut calm = Player::in_a_run(&["control=auto", "air.wind_speed=0"]);
    calm.wait(2.0);
    assert_eq!(calm.app.motors(), Motors::default());

    let mut player = Player::in_a_run(&["air.wind_speed=0"]);
    player.push_right(1.0);
    let loads = (0..120).map(|_| {
        player.wait(FRAME);
        player.app.motors().strong
    });
    assert!((0.05..=0.5).contains(&loads.fold(0.0, f64::max)));

    let mut player = Player::in_a_run(&GALE);
    player.wait_for_the_fall();
    assert_eq!(player.app.motors().strong, 1.0);
    player.tap(&[Start]);
    assert_eq!(player.app.motors(), Motors::default());
}

#[test]
fn knocks_run_the_light_motor() {
    let mut player = Player::in_a_run(&GALE);
    player.wait_for_the_fall();
    assert!((0..300).any(|_| {
        player.wait(FRAME);
        player.app.motors().weak > 0.3
    }));
}
