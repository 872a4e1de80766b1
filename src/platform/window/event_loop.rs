//! The window's frame loop. It owns the clock, the window and the pads, and updates the [`App`] once a frame.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, Ime, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, WindowId};

use super::display::Display;
use super::{Error, keyboard, swapchain};
use crate::app::{App, FrameInput, TextInput};
use crate::input::{Motors, Signal};
use crate::platform::recovery::Recovery;
use crate::platform::storage::Storage;
use crate::platform::{Options, Peripherals, status};
use crate::render::Quality;
use crate::ui::frame_times::FrameTime;

/// How long to sleep when there is nothing to draw on, so that a hidden window does not spin.
const IDLE_WAIT: Duration = Duration::from_millis(50);

pub(super) struct Handler<'a> {
    app: &'a mut App,
    storage: &'a mut Storage,
    /// The input that has arrived since the last frame.
    input: FrameInput,
    options: Options,
    peripherals: Peripherals,
    display: Option<Display>,
    focused: bool,
    /// Whether a lack of focus means that another program has it. On X11 with no window manager, no window is given it.
    expects_focus: bool,
    is_in_background: bool,
    /// What was last requested. If the window manager overrides it, it is not requested again.
    full_screen: bool,
    /// Whether the window is completely covered or minimised.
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
            expects_focus: false,
            is_in_background: false,
            full_screen: false,
            occluded: false,
            first_frame: None,
            last_frame: None,
            retry_at: None,
            result: Ok(()),
        }
    }

    fn frame(&mut self) -> Result<(), Error> {
        // Input is read after the wait for the display, so that it is as fresh as it can be when it is shown.
        let can_draw = self.wait_for_display()?;
        self.update_background();
        self.peripherals.poll(&mut self.input.signals);
        let now = Instant::now();
        let elapsed =
            self.last_frame.as_mut().map_or(Duration::ZERO, |last| now - std::mem::replace(last, now));
        let step = self.options.time_step(elapsed.as_secs_f64());
        let today = crate::platform::today();
        let effects = self.app.update(FrameInput { elapsed: step, today, ..std::mem::take(&mut self.input) });
        self.storage.exchange(self.app, effects.tasks);
        self.rumble(self.app.motors());
        let head = self.app.presentation().view(1.0).pose();
        self.peripherals.play_sound(self.app, head, step);
        self.peripherals.keep_awake(self.app);

        let Some(display) = &mut self.display else { return Ok(()) };
        let full_screen = self.options.unattended || self.app.settings().picture.full_screen;
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            display.window.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        }
        display.allow_input_method(self.app.is_typing());
        display.pointer.update(&display.window, self.focused && !self.app.wants_pointer());
        let watch = display.swapchain.watch.clone();
        if !can_draw || !watch.guard(|| display.draw(self.app, &mut self.input.requests))?? {
            self.retry_at = Some(Instant::now() + IDLE_WAIT);
            return Ok(());
        }
        if self.first_frame.is_none() {
            // A driver may take seconds to compile shaders on first use. The clock starts after that.
            swapchain::wait_for(&display.swapchain.device);
            self.first_frame = Some(Instant::now());
            self.last_frame = self.first_frame;
        } else {
            let work = now.elapsed().saturating_sub(display.swapchain.waited);
            let frame = FrameTime { interval: elapsed.as_secs_f64(), work: work.as_secs_f64() };
            self.options.record_frame(self.app, frame);
        }
        let shown = &display.screen.shown;
        tracing::debug!(target: status::TARGET, "{}", status::of(self.app, shown));
        display.window.request_redraw();
        // Waiting now lets winit deliver the keys and the mouse movement that arrive during the wait.
        self.wait_for_display().map(drop)
    }

    /// Returns whether there is a texture to draw into.
    fn wait_for_display(&mut self) -> Result<bool, Error> {
        let Some(display) = self.display.as_mut().filter(|_| !self.occluded) else { return Ok(false) };
        display.swapchain.watch.clone().guard(|| display.swapchain.wait_for_display())?
    }

    /// Tells the app when to ignore the pads. A locked kiosk never does, or one pop-up would leave it dead all day.
    fn update_background(&mut self) {
        let has_no_area = |display: &Display| display.window.inner_size().width == 0;
        let is_hidden = self.occluded || self.display.as_ref().is_none_or(has_no_area);
        let is_in_background = (is_hidden || self.expects_focus && !self.focused) && !self.app.is_locked();
        if std::mem::replace(&mut self.is_in_background, is_in_background) != is_in_background {
            // A hidden window may get no frames. What the pads did meanwhile must be read before the change.
            if !is_in_background {
                self.peripherals.poll(&mut self.input.signals);
            }
            self.input.signals.push(Signal::Background(is_in_background));
        }
    }

    /// While the pointer is free, its left button belongs to the UI.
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

    fn pause_for_absence(&mut self) {
        // A window that is still opening may report that it is hidden or has no size.
        if self.first_frame.is_some() {
            self.input.signals.push(Signal::KeysReleased);
            self.display.iter_mut().for_each(|display| display.pointer.buttons_down = 0);
            self.app.lose_focus();
            // A hidden window may get no more frames in which to stop them.
            self.rumble(Motors::default());
        }
    }

    fn open_display(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        self.display = Some(Display::open(event_loop, self.options.size, &self.recovery, self.app)?);
        (self.focused, self.occluded, self.full_screen) = (false, false, false);
        self.expects_focus = has_window_manager(event_loop);
        self.input.signals.extend(keyboard::legends());
        self.retry_at = Some(Instant::now());
        Ok(())
    }

    /// Closes the window and its device, to open new ones after a delay. The run pauses.
    fn recover(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.pause_for_absence();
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
            // The stored quality may need more memory than this adapter has.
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
        // A window that has been replaced still reports its own destruction.
        if self.display.as_ref().is_none_or(|display| display.window.id() != id) {
            return;
        }
        let changes_visibility =
            matches!(event, WindowEvent::Focused(_) | WindowEvent::Occluded(_) | WindowEvent::Resized(_));
        match event {
            WindowEvent::RedrawRequested => {
                self.frame().unwrap_or_else(|error| self.recover(event_loop, error))
            }
            WindowEvent::CloseRequested if self.options.unattended => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // Only losing the focus pauses, since a window may never have had it.
            WindowEvent::Focused(focused) => {
                if focused {
                    self.expects_focus = true;
                    self.input.signals.extend(keyboard::legends());
                }
                if std::mem::replace(&mut self.focused, focused) && !focused {
                    self.pause_for_absence();
                }
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                if occluded {
                    self.pause_for_absence();
                }
            }
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => self.pause_for_absence(),
            // Synthetic presses are of keys that were already down as the window took the focus.
            WindowEvent::KeyboardInput { is_synthetic: true, .. } => {}
            // A key that comes up must still reach the controls, which may have seen it go down.
            WindowEvent::KeyboardInput { event, .. } if self.app.is_typing() && event.state.is_pressed() => {
                self.input.text.extend(keyboard::text(&event));
            }
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.input.text.push(TextInput::Composing(text)),
            WindowEvent::Ime(Ime::Commit(text)) => self.input.text.push(TextInput::Text(text)),
            WindowEvent::DroppedFile(path) => self.input.dropped.push(path),
            WindowEvent::KeyboardInput { event, .. } => self.input.signals.extend(keyboard::signals(&event)),
            other => {
                if let WindowEvent::MouseInput { button, state, .. } = other {
                    self.mouse_button(button, state.is_pressed());
                }
                let movement = self.display.as_mut().and_then(|display| display.pointer_event(&other));
                self.input.signals.extend(movement.map(Signal::MouseMoved));
            }
        }
        if changes_visibility {
            self.update_background();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && self.display.as_ref().is_some_and(|display| display.pointer.is_locked)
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
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.retry_at.unwrap_or(now + IDLE_WAIT)));
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}

#[cfg(target_os = "linux")]
fn has_window_manager(event_loop: &ActiveEventLoop) -> bool {
    use winit::platform::x11::ActiveEventLoopExtX11;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, EventMask};

    // By definition, X11's window manager is the client that redirects the root window's children.
    let is_managed = || {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root =
            connection.get_window_attributes(connection.setup().roots[screen].root).ok()?.reply().ok()?;
        Some(root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT))
    };
    !event_loop.is_x11() || is_managed().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
fn has_window_manager(_: &ActiveEventLoop) -> bool {
    true
}
