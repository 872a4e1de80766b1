//! The program in a browser.
//!
//! The page's scripts, in `web/`, own the clock and the browser's objects. Once a frame they pass a [`Frame`] to
//! [`Game::frame`] as JSON, and carry out the [`Output`]. Nothing here blocks, and there is one thread. The sound is
//! mixed by a second instance of the module, a [`Speaker`], on the browser's audio thread.

mod display;
mod events;
mod log;
mod pads;
mod speaker;
mod storage;
mod webxr;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::WebGlFramebuffer;

pub use display::Display;
pub use speaker::Speaker;

use super::{status, today};
use crate::app::{App, FrameInput, Reply, Task};
use crate::audio::SceneTracker;
use crate::i18n::Language;
use crate::input::{PadId, Signal};
use crate::scenario::Source;
use crate::sim::scenario::FESTIVAL_POLES;
use crate::snapshot::Pose;
use crate::ui::frame_times::FrameTime;
use crate::ui::menu::Page;
use crate::ui::{Host, Request};
use events::{Event, Input};
use pads::{PadState, Pads};
use storage::Storage;
use webxr::{HeadsetFrame, Session};

/// What the page has seen since the last frame.
#[derive(Deserialize)]
struct Frame {
    /// Since the last frame, and how long that frame worked, s. The first is zero after a gap that must not count.
    elapsed: f64,
    work: f64,
    /// Of the canvas, in device pixels.
    size: [u32; 2],
    events: Vec<Event>,
    pads: Vec<PadState>,
    /// Only in a WebXR session.
    headset: Option<HeadsetFrame>,
}

/// What the page must do after a frame.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    /// The pad, and the strengths of its heavy and its light motor.
    rumble: Option<(PadId, f64, f64)>,
    /// The hand, from the left, and the amplitude.
    pulse: Option<(usize, f32)>,
    wants_pointer: bool,
    /// Whether to show the page's own buttons, which would cover the text of any deeper menu.
    shows_buttons: bool,
    is_typing: bool,
    keeps_awake: bool,
    full_screen: bool,
    leaves_headset: bool,
    language: &'static str,
}

#[wasm_bindgen]
pub struct Game {
    app: App,
    storage: Storage,
    input: Input,
    pads: Pads,
    /// The clicks on the last frame.
    requests: Vec<Request>,
    /// `None` while the graphics context is lost.
    display: Option<Display>,
    session: Option<Session>,
    sound: SceneTracker,
    /// The latest frame's `MixParams`, encoded for the [`Speaker`].
    mix: Vec<u8>,
}

#[wasm_bindgen]
impl Game {
    /// Starts at the title. `log` is a filter, like the native program's `KANTO_LOG`.
    #[wasm_bindgen(constructor)]
    pub fn new(is_phone: bool, log: Option<String>) -> Result<Self, JsError> {
        log::start(log.as_deref())?;
        let mut app = App::at_title(Source::default().with(&format!("street.poles={FESTIVAL_POLES}")))?;
        app.system_language = Language::of_system();
        app.set_host(if is_phone { Host::Phone } else { Host::Browser });
        Ok(Self {
            storage: Storage::open(&mut app),
            app,
            input: Input::default(),
            pads: Pads::default(),
            requests: Vec::new(),
            display: None,
            session: None,
            sound: SceneTracker::default(),
            mix: Vec::new(),
        })
    }

    /// Replaces the display. A headset's session must have ended.
    pub fn set_display(&mut self, display: Option<Display>) {
        self.display = display;
    }

    pub fn has_lost_display(&self) -> bool {
        self.display.as_ref().is_some_and(Display::is_lost)
    }

    /// The display must be a WebGL2 one.
    pub fn enter_headset(&mut self) {
        self.session = self.display.as_ref().map(Session::new);
        self.app.enter_headset(self.app.settings().vr, 0.0);
    }

    pub fn leave_headset(&mut self) {
        if self.session.take().is_some() {
            self.app.leave_headset();
        }
    }

    /// Pauses. The page may get no frames afterwards.
    pub fn pause(&mut self) {
        self.input.release_all();
        self.app.lose_focus();
    }

    /// Opens a replay, a crest or a scenario, as if it had been dropped on a window.
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.input.frame.dropped.push(self.storage.hold(name, bytes));
    }

    /// The browser can leave full screen by itself, or refuse it.
    pub fn follow_full_screen(&mut self, is_full: bool) {
        self.app.follow_full_screen(is_full);
    }

    pub fn warn(&mut self, message: String) {
        self.app.queue_warning(message);
    }

    /// Finishes the replay. Call it as the page goes away.
    pub fn close(&mut self) {
        let tasks = self.app.close();
        self.storage.exchange(&mut self.app, tasks);
    }

    /// Updates the app and draws it. `framebuffer` is a WebXR layer's, unless that layer draws on the canvas.
    pub fn frame(&mut self, json: &str, framebuffer: Option<WebGlFramebuffer>) -> Result<String, JsError> {
        let Frame { elapsed, work, size, events, pads, headset } = serde_json::from_str(json)?;
        let context = self.display.as_ref().map(|display| display.screen.context());
        events.into_iter().for_each(|event| self.input.receive(event, &self.app, size, context));
        let (mut input, pointer) = self.input.take(&self.app, elapsed);
        self.pads.read(pads, &mut input.signals);
        if elapsed > 0.0 {
            self.app.record_frame(FrameTime { interval: elapsed, work });
        }

        let mut output = Output::default();
        let listener = match headset {
            Some(headset) => self.frame_in_headset(input, &headset, framebuffer, &mut output),
            None => self.frame_on_screen(input, pointer, size),
        };
        self.mix =
            postcard::to_allocvec(&self.sound.update_live(&self.app.audio_scene(), listener, elapsed))?;

        let (app, motors) = (&self.app, self.app.motors());
        Ok(serde_json::to_string(&Output {
            rumble: app.controls().pad_in_hand().map(|pad| (pad, motors.strong, motors.weak)),
            wants_pointer: app.wants_pointer(),
            shows_buttons: app
                .menu()
                .is_some_and(|menu| matches!(menu.page, Page::Title | Page::Pause | Page::Viewer)),
            is_typing: app.is_typing(),
            keeps_awake: app.keeps_screen_awake(),
            full_screen: app.settings().picture.full_screen,
            leaves_headset: app.wants_to_quit(),
            language: app.language().key(),
            ..output
        })?)
    }

    /// For [`Speaker::update`].
    pub fn take_mix(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.mix)
    }
}

impl Game {
    /// Returns the listener's pose.
    fn frame_on_screen(&mut self, input: FrameInput, pointer: egui::RawInput, size: [u32; 2]) -> Pose {
        let requests = std::mem::take(&mut self.requests);
        let effects = self.app.update(FrameInput { requests, today: today(), ..input });
        self.execute(effects.tasks);
        if let Some(display) = &mut self.display {
            self.requests = display.draw(&mut self.app, pointer, size);
            let shown = &display.screen.shown;
            tracing::debug!(target: status::TARGET, "{}", status::of(&self.app, shown));
        }
        self.app.presentation().view(1.0).pose()
    }

    fn frame_in_headset(
        &mut self,
        mut input: FrameInput,
        headset: &HeadsetFrame,
        framebuffer: Option<WebGlFramebuffer>,
        output: &mut Output,
    ) -> Pose {
        // The browser's own menu reads the gamepads too.
        input.signals.push(Signal::Background(!headset.is_focused));
        let tasks = self.session.as_mut().and_then(|session| session.advance(&mut self.app, headset, input));
        self.execute(tasks.unwrap_or_default());
        let Some(session) = &mut self.session else { return Pose::default() };
        session.draw(&mut self.app, headset, framebuffer);
        let Some(rig) = &session.player.rig else { return Pose::default() };
        let pulse =
            rig.pulse(&self.app).filter(|_| headset.is_focused && self.app.controls().active_pad().is_none());
        output.pulse = pulse.map(|pulse| (self.app.comfort().main_hand(), pulse.amplitude));
        rig.head()
    }

    fn execute(&mut self, tasks: Vec<Task>) {
        if let Some(photo) = self.storage.exchange(&mut self.app, tasks) {
            match &mut self.display {
                Some(display) => self.storage.download_photo(display.photograph(&photo)),
                None => self.storage.reply(Reply::PhotoEnded(Err("the graphics context is lost".to_owned()))),
            }
        }
    }
}
