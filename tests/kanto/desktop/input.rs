//! From devices' signals to the player's intent, and from the run to the motors.

use gilrs::{Axis, Button};
use glam::DVec2;
use kanto::input::{Action, Controls, Device, Direction, Nav, PadId, PadSignal, Press, Signal};
use kanto::sim::technique::Technique;
use winit::keyboard::KeyCode;

const FRAME: f64 = 1.0 / 60.0;

fn push(controls: &mut Controls, pad: PadId, stick: DVec2) -> DVec2 {
    controls.receive(Signal::Pad(pad, PadSignal::Axis(Axis::LeftStickX, stick.x)));
    controls.receive(Signal::Pad(pad, PadSignal::Axis(Axis::LeftStickY, stick.y)));
    controls.take_intent(FRAME).stick
}

fn moves_in(controls: &mut Controls, frames: usize) -> usize {
    let presses = (0..frames).flat_map(|_| controls.take_intent(FRAME).presses);
    presses
        .filter(|press| matches!(press, Press::Button { nav: Some(Nav::Move(Direction::Down)), .. }))
        .count()
}

#[test]
fn a_released_stick_is_exactly_zero() {
    let mut controls = Controls::default();
    assert_eq!(push(&mut controls, 0, DVec2::X), DVec2::X);
    assert_eq!(push(&mut controls, 0, DVec2::new(0.06, -0.05)), DVec2::ZERO);
}

#[test]
fn dead_zone_is_radial_rescaled_and_adjustable() {
    let mut controls = Controls::default();
    controls.settings.dead_zone = 0.2;
    // One part is well inside the dead zone, and a zone on each axis would lose it.
    let direction = DVec2::new(0.28, 0.96);
    for (raw, shaped) in [(0.6, 0.5), (0.204, 0.005), (0.19, 0.0), (1.3, 1.0)] {
        assert!(push(&mut controls, 0, direction * raw).abs_diff_eq(direction * shaped, 1e-12), "at {raw}");
    }
}

#[test]
fn the_active_pad_is_the_one_last_really_moved_or_pressed() {
    let mut controls = Controls::default();
    // Pad 0 is a keyboard that calls itself a pad: it has an axis stuck at one end, which jitters.
    push(&mut controls, 0, DVec2::NEG_X);
    push(&mut controls, 1, DVec2::Y);
    assert_eq!(push(&mut controls, 0, DVec2::new(-0.98, 0.01)), DVec2::Y);

    controls.receive(Signal::Pad(2, PadSignal::Plugged));
    assert_eq!(controls.active_pad(), Some(1));
    controls.receive(Signal::Pad(2, PadSignal::Button { button: Button::South, pressed: true }));
    assert_eq!(controls.active_pad(), Some(2));
}

#[test]
fn an_untouched_pad_may_rumble_until_the_keyboard_is_used() {
    let mut controls = Controls::default();
    controls.receive(Signal::Pad(3, PadSignal::Plugged));
    assert_eq!((controls.active_pad(), controls.pad_in_hand()), (None, Some(3)));
    controls.receive(Signal::Key { code: KeyCode::Enter, pressed: true });
    assert_eq!(controls.pad_in_hand(), None);
}

#[test]
fn unplugging_zeroes_the_stick_but_an_idle_pad_may_leave() {
    let mut controls = Controls::default();
    push(&mut controls, 1, DVec2::X);
    controls.receive(Signal::Pad(0, PadSignal::Unplugged));
    assert_eq!(controls.take_intent(FRAME).presses, []);

    controls.receive(Signal::Pad(1, PadSignal::Unplugged));
    let intent = controls.take_intent(FRAME);
    assert_eq!((intent.stick, intent.presses), (DVec2::ZERO, vec![Press::PadLost]));
}

#[test]
fn keys_ramp_up_to_full_and_back_to_exactly_zero() {
    let mut controls = Controls::default();
    let mut hold = |pressed| {
        for code in [KeyCode::KeyW, KeyCode::KeyD] {
            controls.receive(Signal::Key { code, pressed });
        }
        (0..60).map(|_| controls.take_intent(FRAME).stick).collect::<Vec<_>>()
    };
    let rising = hold(true);
    assert!((0.01..0.1).contains(&rising[0].length()));
    assert!(rising[59].abs_diff_eq(DVec2::ONE.normalize(), 1e-12));
    assert_eq!(hold(false)[59], DVec2::ZERO);
}

#[test]
fn buttons_and_keys_choose_the_documented_techniques() {
    for (button, code, technique) in [
        (Button::South, KeyCode::Digit1, Technique::Hand),
        (Button::North, KeyCode::Digit2, Technique::Forehead),
        (Button::West, KeyCode::Digit3, Technique::Shoulder),
        (Button::East, KeyCode::Digit4, Technique::Hip),
        (Button::LeftTrigger, KeyCode::Digit5, Technique::Nagashi),
    ] {
        let pad = Signal::Pad(0, PadSignal::Button { button, pressed: true });
        for (signal, device) in [(pad, Device::Pad), (Signal::Key { code, pressed: true }, Device::Keyboard)]
        {
            let mut controls = Controls::default();
            controls.receive(signal);
            let presses = controls.take_intent(FRAME).presses;
            assert!(
                matches!(presses[..], [Press::Button { action, .. }] if action == Some(Action::Technique(technique)))
            );
            assert_eq!(controls.device(), device);
        }
    }
}

#[test]
fn a_held_direction_moves_once_then_repeats_until_silenced() {
    let mut controls = Controls::default();
    controls.receive(Signal::Pad(0, PadSignal::Axis(Axis::LeftStickY, -1.0)));
    assert_eq!(moves_in(&mut controls, 15), 1);
    assert!(moves_in(&mut controls, 60) >= 4);
    controls.silence_repeat();
    assert_eq!(moves_in(&mut controls, 60), 0);
}
