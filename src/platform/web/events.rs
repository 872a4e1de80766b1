//! The page's keyboard, pointer, touch and tilt events, turned into input for the app and for egui.

use egui::{Context, PointerButton, Pos2, RawInput, pos2};
use glam::DVec2;
use serde::Deserialize;
use winit::event::MouseButton;

use crate::app::{App, FrameInput, TextInput};
use crate::input::{Keystroke, PhoneTilt, Signal, Thumb};

/// A swipe of this many points scrolls a list by one row.
const SWIPE_PER_ROW: f32 = 44.0;
/// In the order of the DOM's numbers.
const MOUSE_BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::Back, MouseButton::Forward];

/// Positions are in device pixels from the canvas's top left corner, and movements in CSS pixels.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    Key {
        code: String,
        key: String,
        pressed: bool,
    },
    Legend {
        code: String,
        character: char,
    },
    Text {
        text: String,
    },
    Composing {
        text: String,
    },
    Backspace,
    Accept,
    Cancel,
    /// With no position, the pointer is locked.
    MouseMove {
        at: Option<DVec2>,
        by: DVec2,
    },
    MouseButton {
        at: Option<DVec2>,
        button: usize,
        pressed: bool,
    },
    Wheel {
        down: f32,
    },
    TouchStart {
        id: i64,
        at: DVec2,
    },
    TouchMove {
        id: i64,
        at: DVec2,
        by: DVec2,
    },
    TouchEnd {
        id: i64,
    },
    /// In degrees. See [`PhoneTilt::measure`].
    Tilt {
        beta: f64,
        gamma: f64,
        screen: f64,
    },
    TiltOff,
    Background {
        hidden: bool,
    },
}

#[derive(Default)]
pub struct Input {
    pub frame: FrameInput,
    for_egui: Vec<egui::Event>,
    /// The sum of the frames' lengths, s.
    time: f64,
    /// The mouse, or the finger that stands in for it, in points.
    pointer: Pos2,
    is_pointer_down: bool,
    /// The touch that is the pointer, and the one on the stick.
    finger: Option<i64>,
    thumb: Option<(i64, Thumb)>,
    /// How far the finger has moved down since a list last scrolled, in points.
    swipe: f32,
    tilt: PhoneTilt,
}

impl Input {
    /// `size` is the canvas's. `ui` is the context that laid out the last frame.
    pub fn receive(&mut self, event: Event, app: &App, size: [u32; 2], ui: Option<&Context>) {
        let scale = ui.map_or(1.0, Context::pixels_per_point);
        let in_points = |at: DVec2| pos2(at.x as f32, at.y as f32) / scale;
        let shorter_side = f64::from(size[0].min(size[1]));
        let is_dragging = self.is_pointer_down && !ui.is_some_and(Context::egui_is_using_pointer);
        let FrameInput { signals, text: typed, .. } = &mut self.frame;
        match event {
            Event::Key { code, key, pressed } => {
                signals.push(Signal::Keystroke(Keystroke::from_browser(&code, &key, pressed)))
            }
            Event::Legend { code, character } => {
                let place = Keystroke::from_browser(&code, "", false).place;
                signals.extend(place.map(|place| Signal::KeyLegend(place, character)));
            }
            Event::Text { text } => typed.push(TextInput::Text(text)),
            Event::Composing { text } => typed.push(TextInput::Composing(text)),
            Event::Backspace => typed.push(TextInput::Backspace),
            Event::Accept => typed.push(TextInput::Accept),
            Event::Cancel => typed.push(TextInput::Cancel),
            Event::MouseMove { at, by } => {
                signals.extend((at.is_none() || is_dragging).then_some(Signal::MouseMoved(by)));
                self.move_pointer(at.map(in_points));
            }
            Event::MouseButton { at, button, pressed } => {
                let Some(&button) = MOUSE_BUTTONS.get(button) else { return };
                // While the pointer is free, its left button belongs to the UI.
                let points = at.is_some() && button == MouseButton::Left && app.listening_for().is_none();
                signals.push(if points && pressed {
                    Signal::Clicked
                } else {
                    Signal::MouseButton { button, pressed }
                });
                if button == MouseButton::Left {
                    self.move_pointer(at.map(in_points));
                    self.press_pointer(points && pressed);
                }
            }
            Event::Wheel { down } => self.scroll(down),
            Event::TouchStart { id, at } => {
                let is_on_button = ui.is_some_and(|ui| {
                    ui.interactive_rects_last_pass().iter().any(|rect| rect.contains(in_points(at)))
                });
                let is_stick = app.takes_stick() && at.x < f64::from(size[0]) / 2.0 && !is_on_button;
                if is_stick && self.thumb.is_none() {
                    self.thumb = Some((id, Thumb::at(at / shorter_side)));
                } else if self.finger.is_none() {
                    (self.finger, self.swipe) = (Some(id), 0.0);
                    self.move_pointer(Some(in_points(at)));
                    self.press_pointer(true);
                }
                self.report_thumb();
            }
            Event::TouchMove { id, at, by } if self.finger == Some(id) => {
                // A finger drags the picture, so the view turns against it.
                signals.extend(is_dragging.then_some(Signal::MouseMoved(-2.0 * by)));
                self.swipe += in_points(at).y - self.pointer.y;
                if self.swipe.abs() >= SWIPE_PER_ROW {
                    let swipe = std::mem::take(&mut self.swipe);
                    self.scroll(-swipe);
                }
                self.move_pointer(Some(in_points(at)));
            }
            Event::TouchMove { id, at, .. } => {
                if let Some((_, thumb)) = self.thumb.as_mut().filter(|(its, _)| *its == id) {
                    thumb.slide_to(at / shorter_side);
                    self.report_thumb();
                }
            }
            Event::TouchEnd { id } => {
                if self.finger.take_if(|finger| *finger == id).is_some() {
                    self.press_pointer(false);
                    self.move_pointer(None);
                } else if self.thumb.take_if(|(its, _)| *its == id).is_some() {
                    self.report_thumb();
                }
            }
            Event::Tilt { beta, gamma, screen } => self.tilt.measure(beta, gamma, screen),
            Event::TiltOff => self.tilt = PhoneTilt::default(),
            Event::Background { hidden } => signals.push(Signal::Background(hidden)),
        }
    }

    /// A page that loses the focus is not told when keys and fingers come up.
    pub fn release_all(&mut self) {
        self.frame.signals.push(Signal::KeysReleased);
        self.finger = None;
        self.move_pointer(None);
        self.press_pointer(false);
        if self.thumb.take().is_some() {
            self.report_thumb();
        }
    }

    /// The input of a frame that comes `elapsed` seconds after the last.
    pub fn take(&mut self, app: &App, elapsed: f64) -> (FrameInput, RawInput) {
        self.time += elapsed;
        let mut frame = FrameInput { elapsed, ..std::mem::take(&mut self.frame) };
        frame.body.tilt = self.tilt.stick(app.is_under_way());
        let events = std::mem::take(&mut self.for_egui);
        (frame, RawInput { events, time: Some(self.time), ..RawInput::default() })
    }

    fn report_thumb(&mut self) {
        self.frame.signals.push(Signal::Touch(self.thumb.map(|(_, thumb)| thumb)));
    }

    fn move_pointer(&mut self, to: Option<Pos2>) {
        self.pointer = to.unwrap_or(self.pointer);
        self.for_egui.push(to.map_or(egui::Event::PointerGone, egui::Event::PointerMoved));
    }

    fn press_pointer(&mut self, pressed: bool) {
        if std::mem::replace(&mut self.is_pointer_down, pressed) != pressed {
            let (pos, button, modifiers) = (self.pointer, PointerButton::Primary, Default::default());
            self.for_egui.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
        }
    }

    fn scroll(&mut self, down: f32) {
        self.for_egui.push(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, -down.signum()),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Default::default(),
        });
    }
}
