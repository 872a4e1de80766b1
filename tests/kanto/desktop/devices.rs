//! Pads, keyboards and pointers as people own them: doubled, worn, unknown, remapped and remote.

use gilrs::{Axis, Button};
use glam::DVec2;
use kanto::app::App;
use kanto::input::{
    self, Action, Controls, Direction, KeyMeaning, Keystroke, MappingTarget, Nav, PadFamily, PadId,
    PadMappings, PadModel, PadSignal, Press, RawControl, Signal,
};
use kanto::platform::storage::Locations;
use kanto::platform::window::pointer::PointerTracker;
use kanto::ui::game_view::Attendance;
use kanto::ui::menu::Notice;
use winit::keyboard::{Key, KeyCode, NamedKey};

use super::player::{FRAME, Player, source};

fn button(pad: PadId, button: Button, pressed: bool) -> Signal {
    Signal::Pad(pad, PadSignal::Button { button, pressed })
}

fn stick(pad: PadId, x: f64) -> Signal {
    Signal::Pad(pad, PadSignal::Axis(Axis::LeftStickX, x))
}

/// Plays one frame for each list of signals, and returns all the presses.
fn play(controls: &mut Controls, elapsed: f64, frames: &[&[Signal]]) -> Vec<Press> {
    let frame = |signals: &&[Signal]| {
        signals.iter().for_each(|&signal| controls.receive(signal));
        controls.take_intent(elapsed).presses
    };
    frames.iter().flat_map(frame).collect()
}

/// The moves in a menu that a stick makes, with one value a frame.
fn moves(signal: impl Fn(f64) -> Signal, values: &[f64]) -> Vec<Direction> {
    let mut controls = Controls::default();
    let presses = values.iter().flat_map(|&x| play(&mut controls, FRAME, &[&[signal(x)]]));
    presses
        .filter_map(
            |it| if let Press::Button { nav: Some(Nav::Move(to)), .. } = it { Some(to) } else { None },
        )
        .collect()
}

#[test]
fn a_pad_that_appears_twice_acts_once_for_each_press() {
    let tap = |pad, it| [button(pad, it, true), button(pad, it, false)];
    let (real, twin, swapped) = (tap(0, Button::South), tap(1, Button::South), tap(1, Button::East));
    let enter = Signal::Key { code: KeyCode::Enter, pressed: true };
    let flicks = [stick(0, 1.0), stick(0, 0.0), stick(1, 1.0), stick(1, 0.0)];
    let cases: [(&[&[Signal]], usize); 7] = [
        (&[&[real[0], twin[0]], &[real[1], twin[1]]], 1),
        (&[&real, &twin], 1),
        (&[&real, &swapped], 1),
        (&[&[real, real, twin, twin].concat()], 2),
        (&[&[real, twin].concat(), &[twin, real].concat()], 2),
        (&[&[enter, real[0]]], 1),
        (&[&flicks], 1),
    ];
    for elapsed in [FRAME, 0.4] {
        for (frames, expected) in cases {
            assert_eq!(play(&mut Controls::default(), elapsed, frames).len(), expected, "{frames:?}");
        }
    }
    assert_eq!(play(&mut Controls::default(), 0.4, &[&real, &[], &twin]).len(), 2, "a second player");
}

#[test]
fn in_the_background_a_pad_does_nothing_and_leaves_nothing_behind() {
    let mut controls = Controls::default();
    play(&mut controls, FRAME, &[&[button(0, Button::DPadDown, true), stick(0, 0.4)]]);
    let away = [
        Signal::Background(true),
        button(0, Button::South, true),
        stick(0, 1.0),
        Signal::Pad(1, PadSignal::Plugged),
    ];
    assert_eq!(play(&mut controls, 0.1, &[&away, &[], &[], &[], &[], &[], &[], &[]]), []);
    assert_eq!((controls.take_intent(FRAME).stick, controls.pad_in_hand()), (DVec2::ZERO, None));
    assert_eq!(play(&mut controls, 0.1, &[&[Signal::Background(false)], &[], &[], &[], &[], &[], &[]]), []);
    assert_eq!(controls.take_intent(FRAME).stick, DVec2::X);
}

#[test]
fn a_worn_pad_takes_control_from_nobody() {
    let creep: Vec<_> = (0..600).map(|frame| f64::from(frame) / 1500.0).collect();
    let tremble: Vec<_> = (0..600).map(|frame| if frame % 2 == 0 { 0.02 } else { 0.22 }).collect();
    let key = |pressed| Signal::Key { code: KeyCode::KeyW, pressed };
    for values in [creep, tremble] {
        for (in_use, expected) in [
            (&[stick(0, 0.55)][..], DVec2::X / 2.0),
            (&[stick(1, 0.12), stick(0, 0.4)], DVec2::X / 3.0),
            (&[stick(0, 0.55), stick(0, 0.0)], DVec2::ZERO),
            (&[key(true), key(false)], DVec2::ZERO),
            (&[Signal::HandStick(DVec2::X), Signal::HandStick(DVec2::ZERO)], DVec2::ZERO),
        ] {
            let mut controls = Controls::default();
            play(&mut controls, FRAME, &[in_use]);
            for &x in &values {
                controls.receive(stick(1, x));
                let intent = controls.take_intent(FRAME);
                assert!(
                    intent.stick.abs_diff_eq(expected, 1e-9) && intent.presses.is_empty(),
                    "{in_use:?} at {x}"
                );
            }
            play(&mut controls, FRAME, &[&[stick(1, 0.9)]]);
            assert_eq!(controls.active_pad(), Some(1), "a real push");
        }
    }
}

#[test]
fn trembling_and_springing_back_are_not_moves_in_a_menu() {
    use Direction::{Left, Right};
    for signal in [|x| stick(0, x), |x| Signal::HandStick(DVec2::X * x)] {
        assert_eq!(moves(signal, &[0.62, 0.56, 0.63, 0.5, 0.64, 0.0]), [Right]);
        assert_eq!(moves(signal, &[1.0, 0.2, -0.8, -0.7, 0.3, 0.0]), [Right]);
        assert_eq!(moves(signal, &[&[1.0][..], &[-1.0; 10]].concat()), [Right, Left]);
        assert_eq!(moves(signal, &[1.0, 0.0, 1.0, 0.0]), [Right, Right]);
    }
}

#[test]
fn a_worn_stick_neither_keeps_a_kiosk_busy_nor_scrubs_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_a_kiosk(folder.path(), 10);
    player.tap(&[Button::South]);
    for step in 0..40 {
        for axis in [Axis::LeftStickX, Axis::RightStickX] {
            player.signal(Signal::Pad(0, PadSignal::Axis(axis, [0.12, 0.22][step % 2])));
        }
        player.update(0.25);
    }
    assert_eq!(player.app.attendance(), Attendance::Deserted);

    let mut controls = Controls::default();
    play(&mut controls, FRAME, &[&[button(0, Button::South, true), stick(0, 0.2)]]);
    assert_eq!(controls.take_intent(FRAME).scrub, 0.0);
}

#[test]
fn prompts_use_the_legends_of_the_pad_in_use() {
    let families = [
        (0x045E, "Xbox pad"),
        (0x054C, "Wireless Controller"),
        (0x20D6, "PowerA Nintendo Switch Controller"),
    ];
    let mut controls = Controls::default();
    for (pad, (vendor, name)) in families.into_iter().enumerate() {
        let model = PadModel { family: PadFamily::of(Some(vendor), name), ..PadModel::default() };
        controls.receive(Signal::Pad(pad, PadSignal::Identified(model)));
    }
    let expected = [["South", "LB", "RT", "Start"], ["×", "L1", "R2", "Options"], ["B", "L", "ZR", "+"]];
    for (pad, expected) in expected.into_iter().enumerate() {
        play(&mut controls, 1.0, &[&[button(pad, Button::South, true)], &[]]);
        let buttons = [Button::South, Button::LeftTrigger, Button::RightTrigger2, Button::Start];
        assert_eq!(buttons.map(|it| controls.legends().of(input::Button::Pad(it))), expected);
    }
}

#[test]
fn the_screen_stays_awake_in_play_and_in_a_kiosk_but_not_in_a_forgotten_menu() {
    let mut player = Player::in_a_run(&[]);
    assert!(player.app.keeps_screen_awake());
    player.tap(&[Button::Start]);
    assert!(player.app.keeps_screen_awake(), "the desktop does not see the pad in the menu either");
    (0..61).for_each(|_| player.update(1.0));
    assert!(!player.app.keeps_screen_awake());
    let folder = tempfile::tempdir().unwrap();
    assert!(Player::at_a_kiosk(folder.path(), 10).app.keeps_screen_awake());
}

/// The values that a control of an unknown pad reports as it is pressed and released.
type Stroke = Vec<(RawControl, f64)>;

fn click(code: u32) -> Stroke {
    vec![(RawControl::Button(code), 1.0), (RawControl::Button(code), 0.0)]
}

fn sweep(code: u32, values: &[f64]) -> Stroke {
    values.iter().map(|&value| (RawControl::Axis(code), value)).collect()
}

const GUID: u128 = 0x0300_0000_7900_0000_0600_0000_1001_0000;

/// A run with an unknown pad, whose mappings are kept in `folder`.
fn with_unknown_pad(folder: &std::path::Path) -> Player {
    let locations = Locations { pad_mappings: Some(folder.join("gamepads.toml")), ..Locations::default() };
    let mut player = Player::new(App::playing(source(&["street.poles=0"])).unwrap(), locations);
    player.pad(PadSignal::Identified(PadModel { guid: GUID, has_dpad: true, ..PadModel::default() }));
    player
}

fn work(player: &mut Player, stroke: &Stroke) {
    for &(control, value) in stroke {
        player.signal(Signal::Pad(0, PadSignal::Raw(control, value)));
        player.update(FRAME);
    }
    (0..4).for_each(|_| player.update(0.15));
}

fn asked(player: &Player) -> Option<MappingTarget> {
    if let Some(Notice::Mapping(step)) = player.app.menu()?.notice { Some(step.target) } else { None }
}

#[test]
fn an_unknown_pad_is_mapped_once_whatever_its_triggers_are() {
    let pull = |code| sweep(code, &[-0.9, -0.6, -0.1, 0.4, 1.0, 0.1, -1.0]);
    let both = |button, axis| [&click(button)[..1], &pull(axis), &click(button)[1..]].concat();
    for triggers in [
        [click(6), click(7)],
        [pull(2), pull(5)],
        [sweep(2, &[0.6, 1.0, 0.0]), sweep(2, &[-0.6, -1.0, -0.2, 0.0])],
        [both(6, 2), both(7, 5)],
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = with_unknown_pad(folder.path());
        work(&mut player, &click(9));
        assert_eq!(asked(&player), Some(MappingTarget::Button(Button::South)));
        // The sticks do not click, so South skips those two. The right stick's up is negative, and it springs back.
        let strokes = [
            &[2, 1, 3, 0, 4, 5].map(click)[..],
            &triggers,
            &[8, 9, 2, 2].map(click),
            &[sweep(3, &[1.0, -0.7, 0.0]), sweep(4, &[-1.0, 0.0])],
        ];
        strokes.concat().iter().for_each(|stroke| work(&mut player, stroke));
        assert_eq!(asked(&player), None, "{triggers:?}");
        assert!(with_unknown_pad(folder.path()).app.controls().mappings.contains(GUID));

        let mut controls = Controls::default();
        controls.mappings =
            PadMappings::parse(&std::fs::read_to_string(folder.path().join("gamepads.toml")).unwrap())
                .unwrap();
        controls
            .receive(Signal::Pad(0, PadSignal::Identified(PadModel { guid: GUID, ..PadModel::default() })));
        let [left, right] = triggers;
        for (stroke, expected) in [
            (click(0), Button::North),
            (click(3), Button::West),
            (left, Button::LeftTrigger2),
            (right, Button::RightTrigger2),
        ] {
            let signals: Vec<_> =
                stroke.iter().map(|&(it, value)| Signal::Pad(0, PadSignal::Raw(it, value))).collect();
            let known = play(&mut Controls::default(), FRAME, &[&[button(0, expected, true)]]);
            assert_eq!(play(&mut controls, FRAME, &[&signals]), known, "{stroke:?}");
        }
        controls.receive(Signal::Pad(0, PadSignal::Raw(RawControl::Axis(4), -1.0)));
        assert!(controls.take_intent(FRAME).look.y > 0.0);
    }
}

#[test]
fn the_mapping_screen_can_be_declined_times_out_and_stays_shut_for_the_twin_of_a_known_pad() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = with_unknown_pad(folder.path());
    player.signal(Signal::Pad(0, PadSignal::Raw(RawControl::Button(0), 1.0)));
    player.signal(button(1, Button::South, true));
    work(&mut player, &click(0)[1..].to_vec());
    assert!(player.app.menu().is_none());

    work(&mut player, &click(0));
    assert!(asked(&player).is_some());
    (0..21).for_each(|_| player.update(1.0));
    assert_eq!(asked(&player), None);

    work(&mut player, &click(0));
    assert!(asked(&player).is_some());
    player.signal(Signal::Key { code: KeyCode::Escape, pressed: true });
    work(&mut player, &click(0));
    work(&mut player, &click(0));
    assert!(asked(&player).is_none() && player.app.menu().is_some());
    assert!(!folder.path().join("gamepads.toml").exists());
}

#[test]
fn a_damaged_file_of_mappings_is_set_aside_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("gamepads.toml"), "[1f]\nsouth = \"lever 3\"").unwrap();
    let words = with_unknown_pad(folder.path()).app.toast().unwrap().words.clone();
    assert!(words.contains("gamepads.unreadable-1.toml") && words.contains("`lever 3`"), "{words}");
}

#[test]
fn escape_enter_and_the_arrows_are_read_by_meaning_and_letters_by_place() {
    let stroke = |place, key: &Key, pressed| {
        Signal::Keystroke(Keystroke { place, meaning: KeyMeaning::of(key, key), pressed })
    };
    let read =
        |place, key: Key| match play(&mut Controls::default(), FRAME, &[&[stroke(place, &key, true)]])[..] {
            [Press::Button { action, nav, .. }] => (action, nav),
            _ => (None, None),
        };
    let (escape, up) = ((Some(Action::Pause), Some(Nav::Back)), (None, Some(Nav::Move(Direction::Up))));
    assert_eq!(read(Some(KeyCode::CapsLock), NamedKey::Escape.into()), escape);
    assert_eq!(read(None, NamedKey::Escape.into()), escape);
    assert_eq!(read(Some(KeyCode::Escape), NamedKey::CapsLock.into()), (None, None));
    assert_eq!(read(Some(KeyCode::NumpadEnter), NamedKey::Enter.into()), (None, Some(Nav::Accept)));
    assert_eq!(read(Some(KeyCode::Numpad8), NamedKey::ArrowUp.into()), up);
    assert_eq!(read(Some(KeyCode::KeyW), Key::Character("z".into())), up);

    // A layer key makes I an arrow, and is released first. The arrow must not stay down.
    let mut controls = Controls::default();
    let key = Some(KeyCode::KeyI);
    play(
        &mut controls,
        1.0,
        &[
            &[stroke(key, &NamedKey::ArrowUp.into(), true)],
            &[stroke(key, &Key::Character("i".into()), false)],
        ],
    );
    assert_eq!(controls.take_intent(1.0).stick, DVec2::ZERO);
}

#[test]
fn a_key_is_shown_with_the_latin_letter_that_the_layout_prints() {
    let mut controls = Controls::default();
    for (code, character, expected) in [
        (KeyCode::KeyW, 'z', "Z"),
        (KeyCode::KeyW, 'é', "É"),
        (KeyCode::KeyW, 'ц', "W"),
        (KeyCode::Minus, 'ß', "ß"),
        (KeyCode::Digit1, '&', "1"),
    ] {
        controls.receive(Signal::KeyLegend(code, character));
        assert_eq!(controls.legends().of(input::Button::Key(code)), expected);
    }
}

#[test]
fn a_mouse_and_an_absolute_pointer_measure_the_same_movement_across_warps() {
    let size = DVec2::new(640.0, 360.0);
    let steps = [[7.0; 40], [-3.0; 40], [11.0; 40]].concat().into_iter().take(92);
    for follows_warps in [true, false] {
        let (mut tracker, mut position) = (PointerTracker::default(), size / 2.0);
        let (mut measured, mut warps) = (tracker.move_to(position), 0);
        for step in steps.clone() {
            position.x += step;
            measured += tracker.move_to(position);
            if let Some(target) = tracker.warp(size) {
                // One event was already queued before the warp's own.
                position.x += 1.0;
                measured += tracker.move_to(position) - DVec2::X + tracker.move_to(target);
                (position, warps) = (if follows_warps { target } else { position }, warps + 1);
            }
        }
        assert!(
            warps > 0 && measured == DVec2::X * steps.clone().sum::<f64>(),
            "{measured} after {warps} warps"
        );
    }
}
