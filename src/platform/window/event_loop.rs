//! The loop that owns the clock, the window and the pads, and turns the [`App`] once a frame.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, WindowId};

use super::display::Display;
use super::{Error, swapchain};
use crate::app::{App, FrameInput};
use crate::input::{Motors, Signal};
use crate::platform::recovery::Recovery;
use crate::platform::storage::Storage;
use crate::platform::{Options, Peripherals, status};
use crate::render::Quality;
use crate::ui::frame_times::FrameTime;

/// How long to sleep when there is nothing to draw on, so that a hidden window does not spin.
const NAP: Duration = Duration::from_millis(50);

pub(super) struct Handler<'a> {
    app: &'a mut App,
    storage: &'a mut Storage,
    /// The input that has arrived since the last frame.
    input: FrameInput,
    options: Options,
    peripherals: Peripherals,
    display: Option<Display>,
    focused: bool,
    /// As last asked for. The window manager may have other ideas, and is not argued with.
    full_screen: bool,
    /// Wholly covered by other windows.
    occluded: bool,
    /// Both are `None` until a frame has been shown.
    first_frame: Option<Instant>,
    last_frame: Option<Instant>,
    /// When to try again after a frame that could not be drawn, or to open a lost display again.
    retry_at: Option<Instant>,
    recovery: Recovery,
    pub result: Result<(), Error>,
}

impl<'a> Handler<'a> {
    pub fn new(app: &'a mut App, storage: &'a mut Storage, options: Options) -> Self {
        let mut input = FrameInput::default();
        let peripherals = Peripherals::open(&mut input.signals);
        Self {
            app,
            storage,
            input,
            recovery: Recovery::new(options.unattended),
            options,
            peripherals,
            display: None,
            focused: false,
            full_screen: false,
            occluded: false,
            first_frame: None,
            last_frame: None,
            retry_at: None,
            result: Ok(()),
        }
    }

    fn frame(&mut self) -> Result<(), Error> {
        self.peripherals.poll(&mut self.input.signals);
        let now = Instant::now();
        let elapsed =
            self.last_frame.as_mut().map_or(Duration::ZERO, |last| now - std::mem::replace(last, now));
        let step = self.options.time_step(elapsed.as_secs_f64());
        let effects = self.app.update(FrameInput { elapsed: step, ..std::mem::take(&mut self.input) });
        self.storage.exchange(self.app, effects.tasks);
        self.rumble(self.app.motors());
        let head = self.app.presentation().view(1.0).pose();
        self.peripherals.play_sound(self.app, head, step);

        let Some(display) = &mut self.display else { return Ok(()) };
        let full_screen = self.options.unattended || self.app.settings().picture.full_screen;
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            display.window.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        }
        display.update_pointer(self.focused && !self.app.wants_pointer());
        let watch = display.swapchain.watch.clone();
        if self.occluded || !watch.guard(|| display.draw(self.app, &mut self.input.requests))?? {
            self.retry_at = Some(Instant::now() + NAP);
            return Ok(());
        }
        if self.first_frame.is_none() {
            // A driver may take seconds over its shaders on first use, and that is not the player's time.
            swapchain::wait_for(&display.swapchain.device);
            self.first_frame = Some(Instant::now());
            self.last_frame = self.first_frame;
        } else {
            let work = now.elapsed().saturating_sub(display.swapchain.waited);
            self.app
                .frame_times
                .record(FrameTime { interval: elapsed.as_secs_f64(), work: work.as_secs_f64() });
        }
        let shown = &display.shown;
        tracing::debug!(target: status::TARGET, "{}", status::of(self.app, shown));
        display.window.request_redraw();
        Ok(())
    }

    /// While the mouse points, its left button is the UI's.
    fn mouse_button(&mut self, button: MouseButton, pressed: bool) {
        let points = self.app.wants_pointer() && self.app.listening_for().is_none();
        let clicks = points && pressed && button == MouseButton::Left;
        self.input.signals.push(if clicks {
            Signal::Clicked
        } else {
            Signal::MouseButton { button, pressed }
        });
    }

    fn rumble(&mut self, motors: Motors) {
        self.peripherals.rumble(self.app.controls().pad_in_hand(), motors);
    }

    fn look_away(&mut self) {
        // A window that is still opening may be said to be hidden, or to have no size.
        if self.first_frame.is_some() {
            self.input.signals.push(Signal::KeysReleased);
            self.app.lose_focus();
            // A hidden window may get no more frames in which to stop them.
            self.rumble(Motors::default());
        }
    }

    fn open_display(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        self.display = Some(Display::open(event_loop, self.options.size, &self.recovery, self.app)?);
        (self.focused, self.occluded, self.full_screen) = (false, false, false);
        self.retry_at = Some(Instant::now());
        Ok(())
    }

    /// Gives up the window and its device, to open others in a moment. The run waits.
    fn recover(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.look_away();
        let lost = self.display.take();
        self.retry_at = self.recovery.after_fault(Instant::now());
        if self.retry_at.is_none() {
            return self.stop(event_loop, error);
        }
        tracing::warn!(%error, "opening the window again");
        let Some(lost) = lost else { return };
        self.options.size =
            Some(lost.window.inner_size().into()).filter(|size: &[u32; 2]| !size.contains(&0));
        if self.recovery.is_recurring() {
            // The quality that is kept in the settings may be more than this adapter's memory holds.
            self.app.override_settings(|settings| settings.picture.quality = Some(Quality::Low));
        }
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none()
            && let Err(error) = self.open_display(event_loop)
        {
            self.stop(event_loop, error);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // One that has been given up still reports its own end.
        if self.display.as_ref().is_none_or(|display| display.window.id() != id) {
            return;
        }
        match event {
            WindowEvent::RedrawRequested => {
                self.frame().unwrap_or_else(|error| self.recover(event_loop, error))
            }
            WindowEvent::CloseRequested if self.options.unattended => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // A window may never have had the focus: with no window manager, or when started from a pad.
            WindowEvent::Focused(focused) => {
                if std::mem::replace(&mut self.focused, focused) && !focused {
                    self.look_away();
                }
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                if occluded {
                    self.look_away();
                }
            }
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => self.look_away(),
            // Synthetic presses are of keys that were already down as the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. } = event
                    && !is_synthetic
                {
                    self.input.signals.push(Signal::Key { code, pressed: state.is_pressed() });
                }
            }
            other => {
                if let WindowEvent::MouseInput { button, state, .. } = other {
                    self.mouse_button(button, state.is_pressed());
                }
                if let Some(display) = &mut self.display {
                    display.pass_to_ui(&other);
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && self.display.as_ref().is_some_and(Display::mouse_looks)
        {
            self.input.signals.push(Signal::MouseMoved(delta.into()));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.options.is_done(self.app, self.first_frame) {
            event_loop.exit();
        }
        let now = Instant::now();
        if self.retry_at.take_if(|at| *at <= now).is_some() {
            match &self.display {
                Some(display) => display.window.request_redraw(),
                None => self.open_display(event_loop).unwrap_or_else(|error| self.recover(event_loop, error)),
            }
        }
        // Wake even if no frame comes, as none does to a hidden Wayland window, so that time can be up.
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.retry_at.unwrap_or(now + NAP)));
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
