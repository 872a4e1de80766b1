//! The buttons that can be bound, each with its name in the settings and the legend on its prompt.

use std::collections::HashMap;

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

    /// The keys whose legends depend on the layout: letters and punctuation. Every layout prints the digits.
    pub(crate) fn layout_keys() -> impl Iterator<Item = KeyCode> {
        let is_character =
            |legend: &str| legend.len() == 1 && !legend.starts_with(|it: char| it.is_ascii_digit());
        KEYS.iter().filter(move |(.., legend)| is_character(legend)).map(|&(key, ..)| key)
    }
}

/// The makers whose pads print other names than an Xbox pad's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    #[default]
    Generic,
    PlayStation,
    Nintendo,
}

impl PadFamily {
    /// From the USB vendor, or from the name for other makers' copies.
    pub fn of(vendor: Option<u16>, name: &str) -> Self {
        let name = name.to_lowercase();
        let is_named = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match vendor {
            Some(0x054C) => Self::PlayStation,
            Some(0x057E) => Self::Nintendo,
            _ if is_named(&["playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"]) => {
                Self::PlayStation
            }
            _ if is_named(&["nintendo", "switch", "joy-con"]) => Self::Nintendo,
            _ => Self::Generic,
        }
    }
}

/// Each button's legend on a PlayStation pad and on a Nintendo pad.
const FAMILY_LEGENDS: [(PadButton, &str, &str); 12] = [
    (PadButton::South, "×", "B"),
    (PadButton::East, "○", "A"),
    (PadButton::West, "□", "Y"),
    (PadButton::North, "△", "X"),
    (PadButton::LeftTrigger, "L1", "L"),
    (PadButton::RightTrigger, "R1", "R"),
    (PadButton::LeftTrigger2, "L2", "ZL"),
    (PadButton::RightTrigger2, "R2", "ZR"),
    (PadButton::LeftThumb, "L3", "L Stick"),
    (PadButton::RightThumb, "R3", "R Stick"),
    (PadButton::Select, "Share", "−"),
    (PadButton::Start, "Options", "+"),
];

/// What is printed on the player's own keys and pad.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legends {
    pub pad: PadFamily,
    keys: HashMap<KeyCode, char>,
}

impl Legends {
    /// Empty for a button that cannot be bound.
    pub fn of(&self, button: Button) -> String {
        let own = match (button, self.pad) {
            (Button::Key(code), _) => self.keys.get(&code).map(char::to_string),
            (_, PadFamily::Generic) => None,
            (_, family) => FAMILY_LEGENDS.iter().find(|(it, ..)| Button::Pad(*it) == button).map(
                |&(_, playstation, nintendo)| {
                    if family == PadFamily::Nintendo { nintendo } else { playstation }.to_owned()
                },
            ),
        };
        own.or_else(|| all().find(|&(it, ..)| it == button).map(|(.., legend)| legend.to_owned()))
            .unwrap_or_default()
    }

    /// Only Latin characters are taken. Keyboards for other scripts also print the US letters.
    pub(super) fn set_key(&mut self, code: KeyCode, character: char) {
        let is_latin = |it: &char| matches!(it, '!'..='~' | '¡'..='ſ');
        self.keys.remove(&code);
        if is_latin(&character) && Button::layout_keys().any(|key| key == code) {
            // The capital of ß is two letters, and a key prints neither.
            let mut capitals = character.to_uppercase();
            let capital = capitals.next().filter(|it| capitals.len() == 0 && is_latin(it));
            self.keys.insert(code, capital.unwrap_or(character));
        }
    }
}

/// The key at a place that a browser names. winit has taken its names from the same standard.
pub(super) fn key_with_code(name: &str) -> Option<KeyCode> {
    KEYS.iter().map(|&(code, ..)| code).find(|code| format!("{code:?}") == name)
}
