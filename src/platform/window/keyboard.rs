//! Reads key events, and asks the system which character the user's layout has on each key.
//!
//! winit tells a key's character only when the key is pressed, which is too late for a prompt. So X11 (XWayland
//! included) and Windows are asked directly. Elsewhere a prompt shows the US legend until its key is first pressed.

use winit::event::KeyEvent;
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::app::TextInput;
use crate::input::{Button, KeyMeaning, Keystroke, Signal};

pub(crate) fn signals(event: &KeyEvent) -> impl Iterator<Item = Signal> {
    let place = if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None };
    let plain = event.key_without_modifiers();
    let character = if let Key::Character(text) = &plain { text.parse().ok() } else { None };
    let meaning = KeyMeaning::of(&event.logical_key, &plain);
    let keystroke = Signal::Keystroke(Keystroke { place, meaning, pressed: event.state.is_pressed() });
    let legend = place.zip(character).map(|(code, character)| Signal::KeyLegend(code, character));
    legend.into_iter().chain((!event.repeat).then_some(keystroke))
}

/// What a key that has gone down means in a box for typing.
pub(crate) fn text(event: &KeyEvent) -> Option<TextInput> {
    match event.logical_key {
        // The Enter that opened the box may still be held.
        Key::Named(NamedKey::Enter) => (!event.repeat).then_some(TextInput::Accept),
        Key::Named(NamedKey::Escape) => Some(TextInput::Cancel),
        Key::Named(NamedKey::Backspace) => Some(TextInput::Backspace),
        // With the modifiers, Ctrl and a letter is a control character, which the box ignores.
        _ => event.text_with_all_modifiers().map(|text| TextInput::Text(text.to_owned())),
    }
}

/// The legends of the current layout. Call it whenever the window gains the focus, since the layout may have changed.
pub fn legends() -> Vec<Signal> {
    let Some(character) = layout() else { return Vec::new() };
    let legend = |code| Some(Signal::KeyLegend(code, character(PhysicalKey::Code(code).to_scancode()?)?));
    Button::layout_keys().filter_map(legend).collect()
}

/// A function from a scancode to its character.
#[cfg(target_os = "linux")]
fn layout() -> Option<impl Fn(u32) -> Option<char>> {
    use x11rb::protocol::xkb::{self, ConnectionExt as _};
    use x11rb::protocol::xproto::ConnectionExt as _;

    /// X11's key codes are the kernel's plus this.
    const FIRST_KEY_CODE: u8 = 8;
    let (connection, _) = x11rb::connect(None).ok()?;
    connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let group = connection.xkb_get_state(xkb::ID::USE_CORE_KBD.into()).ok()?.reply().ok()?.group;
    let map = connection.get_keyboard_mapping(FIRST_KEY_CODE, 128).ok()?.reply().ok()?;
    // The core map has a plain and a shifted column for each of the first two layouts.
    let column = if u8::from(group) == 1 { 2 } else { 0 };
    Some(move |scancode: u32| {
        let keysym = *map.keysyms.get(scancode as usize * usize::from(map.keysyms_per_keycode) + column)?;
        // Keysyms under 256 are Latin-1.
        u8::try_from(keysym).ok().map(char::from)
    })
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn layout() -> Option<impl Fn(u32) -> Option<char>> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };

    Some(|scancode| {
        // SAFETY: the function takes and returns plain integers.
        let character =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        char::from_u32(character & 0xFFFF)
    })
}

#[cfg(not(any(target_os = "linux", windows)))]
fn layout() -> Option<fn(u32) -> Option<char>> {
    None
}
