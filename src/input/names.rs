//! The buttons that can be bound, each with its name in the settings and the legend on its prompt.

use gilrs::Button as PadButton;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

use super::{Button, Device};

/// By their places on a US keyboard.
#[rustfmt::skip]
const KEYS: &[(KeyCode, &str, &str)] = &[
    (KeyA, "a", "A"), (KeyB, "b", "B"), (KeyC, "c", "C"), (KeyD, "d", "D"), (KeyE, "e", "E"),
    (KeyF, "f", "F"), (KeyG, "g", "G"), (KeyH, "h", "H"), (KeyI, "i", "I"), (KeyJ, "j", "J"),
    (KeyK, "k", "K"), (KeyL, "l", "L"), (KeyM, "m", "M"), (KeyN, "n", "N"), (KeyO, "o", "O"),
    (KeyP, "p", "P"), (KeyQ, "q", "Q"), (KeyR, "r", "R"), (KeyS, "s", "S"), (KeyT, "t", "T"),
    (KeyU, "u", "U"), (KeyV, "v", "V"), (KeyW, "w", "W"), (KeyX, "x", "X"), (KeyY, "y", "Y"),
    (KeyZ, "z", "Z"), (Digit0, "0", "0"), (Digit1, "1", "1"), (Digit2, "2", "2"), (Digit3, "3", "3"),
    (Digit4, "4", "4"), (Digit5, "5", "5"), (Digit6, "6", "6"), (Digit7, "7", "7"), (Digit8, "8", "8"),
    (Digit9, "9", "9"), (F1, "f1", "F1"), (F2, "f2", "F2"), (F3, "f3", "F3"), (F4, "f4", "F4"),
    (F5, "f5", "F5"), (F6, "f6", "F6"), (F7, "f7", "F7"), (F8, "f8", "F8"), (F9, "f9", "F9"),
    (F10, "f10", "F10"), (F11, "f11", "F11"), (F12, "f12", "F12"), (Numpad0, "num_0", "Num 0"),
    (Numpad1, "num_1", "Num 1"), (Numpad2, "num_2", "Num 2"), (Numpad3, "num_3", "Num 3"),
    (Numpad4, "num_4", "Num 4"), (Numpad5, "num_5", "Num 5"), (Numpad6, "num_6", "Num 6"),
    (Numpad7, "num_7", "Num 7"), (Numpad8, "num_8", "Num 8"), (Numpad9, "num_9", "Num 9"),
    (NumpadAdd, "num_plus", "Num +"), (NumpadSubtract, "num_minus", "Num −"),
    (NumpadMultiply, "num_star", "Num *"), (NumpadDivide, "num_slash", "Num /"),
    (NumpadDecimal, "num_point", "Num ."), (NumpadEnter, "num_enter", "Num Enter"), (ArrowUp, "up", "↑"),
    (ArrowDown, "down", "↓"), (ArrowLeft, "left", "←"), (ArrowRight, "right", "→"),
    (Space, "space", "Space"), (Enter, "enter", "Enter"), (Tab, "tab", "Tab"),
    (Backspace, "backspace", "Backspace"), (Escape, "escape", "Esc"), (Insert, "insert", "Ins"),
    (Delete, "delete", "Del"), (Home, "home", "Home"), (End, "end", "End"), (PageUp, "page_up", "PgUp"),
    (PageDown, "page_down", "PgDn"), (ShiftLeft, "left_shift", "L Shift"),
    (ShiftRight, "right_shift", "R Shift"), (ControlLeft, "left_ctrl", "L Ctrl"),
    (ControlRight, "right_ctrl", "R Ctrl"), (AltLeft, "left_alt", "L Alt"),
    (AltRight, "right_alt", "R Alt"), (Comma, "comma", ","), (Period, "period", "."),
    (Slash, "slash", "/"), (Semicolon, "semicolon", ";"), (Quote, "quote", "'"),
    (BracketLeft, "left_bracket", "["), (BracketRight, "right_bracket", "]"),
    (Backslash, "backslash", "\\"), (Minus, "minus", "-"), (Equal, "equals", "="),
    (Backquote, "backquote", "`"), (IntlBackslash, "less_than", "<"), (IntlYen, "yen", "¥"),
    (IntlRo, "ro", "ろ"), (Convert, "henkan", "変換"), (NonConvert, "muhenkan", "無変換"),
];

const MOUSE: [(MouseButton, &str, &str); 5] = [
    (MouseButton::Left, "mouse_left", "Mouse L"),
    (MouseButton::Right, "mouse_right", "Mouse R"),
    (MouseButton::Middle, "mouse_middle", "Mouse M"),
    (MouseButton::Back, "mouse_back", "Mouse 4"),
    (MouseButton::Forward, "mouse_forward", "Mouse 5"),
];

const PAD: [(PadButton, &str, &str); 18] = [
    (PadButton::South, "south", "South"),
    (PadButton::East, "east", "East"),
    (PadButton::North, "north", "North"),
    (PadButton::West, "west", "West"),
    (PadButton::C, "c", "C"),
    (PadButton::Z, "z", "Z"),
    (PadButton::DPadUp, "up", "↑"),
    (PadButton::DPadDown, "down", "↓"),
    (PadButton::DPadLeft, "left", "←"),
    (PadButton::DPadRight, "right", "→"),
    (PadButton::LeftTrigger, "lb", "LB"),
    (PadButton::RightTrigger, "rb", "RB"),
    (PadButton::LeftTrigger2, "lt", "LT"),
    (PadButton::RightTrigger2, "rt", "RT"),
    (PadButton::LeftThumb, "l3", "L3"),
    (PadButton::RightThumb, "r3", "R3"),
    (PadButton::Select, "select", "Select"),
    (PadButton::Start, "start", "Start"),
];

fn all() -> impl Iterator<Item = (Button, &'static str, &'static str)> {
    let keys = KEYS.iter().map(|&(key, name, legend)| (Button::Key(key), name, legend));
    let mouse = MOUSE.map(|(button, name, legend)| (Button::Mouse(button), name, legend));
    keys.chain(mouse).chain(PAD.map(|(button, name, legend)| (Button::Pad(button), name, legend)))
}

impl Button {
    /// By its name or its legend, in any case.
    pub fn named(given: &str, device: Device) -> Option<Self> {
        let is_given = |name: &str| name.eq_ignore_ascii_case(given);
        let found = all().find(|&(button, name, legend)| {
            button.device() == device && (is_given(name) || is_given(legend))
        });
        found.map(|(button, ..)| button)
    }

    /// `None` for one that cannot be bound.
    pub fn name(self) -> Option<&'static str> {
        all().find(|&(button, ..)| button == self).map(|(_, name, _)| name)
    }

    pub fn legend(self) -> Option<&'static str> {
        all().find(|&(button, ..)| button == self).map(|(.., legend)| legend)
    }
}
