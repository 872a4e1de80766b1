//! Decides whether a key is read by its place or by its meaning.
//!
//! Letters, digits and punctuation are read by place, so that W A S D keep their shape on every layout. Escape, Enter,
//! the arrows and the like are read by meaning, wherever the user's layout puts them.

use winit::keyboard::{Key, KeyCode, NamedKey};

macro_rules! named_keys {
    ($($name:ident)*) => { &[$((NamedKey::$name, KeyCode::$name)),*] };
}

/// The keys that are read by meaning, each with its usual place, which is its name in the bindings.
const BY_MEANING: &[(NamedKey, KeyCode)] = named_keys!(
    Escape Enter Space Tab Backspace Insert Delete Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    /// `None` for a key that the system cannot place, as from some on-screen keyboards.
    pub place: Option<KeyCode>,
    pub meaning: KeyMeaning,
    pub pressed: bool,
}

impl Keystroke {
    /// From the `code` and `key` of a browser's keyboard event.
    pub fn from_browser(code: &str, key: &str, pressed: bool) -> Self {
        let named = super::names::key_with_code(if key == " " { "Space" } else { key });
        let meaning = match named.filter(|named| BY_MEANING.iter().any(|(_, code)| code == named)) {
            Some(code) => KeyMeaning::Named(code),
            None if key == "Unidentified" => KeyMeaning::Unknown,
            None => KeyMeaning::Other,
        };
        Self { place: super::names::key_with_code(code), meaning, pressed }
    }
}

/// What the user's layout makes of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMeaning {
    /// One of the keys that are read by meaning, named by its usual place.
    Named(KeyCode),
    Other,
    Unknown,
}

impl KeyMeaning {
    /// `typed` is the key with the modifiers that are down, and `plain` is the key without them.
    pub fn of(typed: &Key, plain: &Key) -> Self {
        let named =
            |key: &Key| BY_MEANING.iter().find(|(name, _)| *key == *name).map(|&(_, code)| Self::Named(code));
        let other = if matches!(plain, Key::Unidentified(_)) { Self::Unknown } else { Self::Other };
        named(typed).or(named(plain)).unwrap_or(other)
    }
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    /// Each key that is down, and what it was read as. A modifier may change its meaning before it comes up.
    down: Vec<(KeyCode, KeyCode)>,
}

impl Keyboard {
    /// The key of the bindings that a keystroke stands for, if any.
    pub fn resolve(&mut self, keystroke: Keystroke, is_bound: impl Fn(KeyCode) -> bool) -> Option<KeyCode> {
        let Keystroke { place, meaning, pressed } = keystroke;
        let earlier = self.down.extract_if(.., |(down, _)| Some(*down) == place).last();
        if let Some((_, code)) = earlier.filter(|_| !pressed) {
            return Some(code);
        }
        let code = match (meaning, place) {
            // The number pad's keys double as arrows and Enter, but can also be bound in their own right.
            (KeyMeaning::Named(_), Some(place)) if is_on_number_pad(place) && is_bound(place) => place,
            (KeyMeaning::Named(code), _) => code,
            // The layout has moved this key's usual meaning elsewhere.
            (KeyMeaning::Other, Some(place)) if BY_MEANING.iter().any(|&(_, code)| code == place) => {
                return None;
            }
            _ => place?,
        };
        self.down.extend(place.filter(|_| pressed).map(|place| (place, code)));
        Some(code)
    }
}

fn is_on_number_pad(code: KeyCode) -> bool {
    super::Button::Key(code).name().is_some_and(|name| name.starts_with("num_"))
}
