//! Captures the mouse, and measures how far the pointer moves.
//!
//! Raw mouse motion cannot be trusted. A tablet, a virtual machine and a remote desktop report positions in its place,
//! and X11 reports it twice during a grab. So movement is the change in the pointer's position, and a captured pointer
//! is warped back from the window's edge. Raw motion is used only where the system locks the pointer in place, on
//! Wayland and macOS, since there it is always relative and there is nothing else.

use std::time::{Duration, Instant};

use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

/// A pointer that has not moved for this long is hidden, or it would cover a kiosk's picture all day.
const HIDE_AFTER: Duration = Duration::from_secs(5);

/// Turns the pointer's positions into movements, across warps.
///
/// After a warp, a mouse continues from the warp's target, but an absolute device continues from where it was, and so
/// do events that were already queued. Both origins are kept until a position shows which one holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct PointerTracker {
    position: Option<DVec2>,
    warp_target: Option<DVec2>,
    /// Whether the event that the warp itself causes has arrived.
    has_warped: bool,
}

impl PointerTracker {
    /// Returns the movement that has brought the pointer to `position`.
    pub fn move_to(&mut self, position: DVec2) -> DVec2 {
        let before = self.position.unwrap_or(position);
        // A mouse is the commoner device, so a doubtful position is taken as a mouse's.
        let origin =
            self.warp_target.filter(|target| target.distance(position) < 2.0 * before.distance(position));
        if self.warp_target == Some(position) {
            self.has_warped = true;
            return DVec2::ZERO;
        }
        self.warp_target.take_if(|_| origin.is_some() || self.has_warped);
        self.position = Some(position);
        position - origin.unwrap_or(before)
    }

    /// Where to warp the pointer to, if it is in the outer quarters of a window of this size.
    pub fn warp(&mut self, size: DVec2) -> Option<DVec2> {
        let centre = (size / 2.0).floor();
        let is_near_edge = (self.position? - centre).abs().cmpgt(size / 4.0).any();
        (is_near_edge && self.warp_target != Some(centre)).then(|| {
            (self.warp_target, self.has_warped) = (Some(centre), false);
            centre
        })
    }
}

pub(super) struct Pointer {
    tracker: PointerTracker,
    pub is_captured: bool,
    pub is_locked: bool,
    pub buttons_down: u32,
    is_shown: bool,
    used_at: Instant,
    /// On Windows, winit pins a hidden, confined pointer to one pixel. An invisible cursor image leaves it free.
    blank_cursor: Option<CustomCursor>,
}

impl Pointer {
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        let blank = CustomCursor::from_rgba([0; 4], 1, 1, 0, 0).ok().filter(|_| cfg!(windows));
        Self {
            tracker: PointerTracker::default(),
            is_captured: false,
            is_locked: false,
            buttons_down: 0,
            is_shown: true,
            used_at: Instant::now(),
            blank_cursor: blank.map(|image| event_loop.create_custom_cursor(image)),
        }
    }

    /// Returns the movement that an event reports, in logical pixels.
    pub fn follow(&mut self, window: &Window, event: &WindowEvent) -> DVec2 {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.used_at = Instant::now();
                return self.tracker.move_to(DVec2::new(position.x, position.y)) / window.scale_factor();
            }
            WindowEvent::MouseInput { state, .. } => {
                self.used_at = Instant::now();
                self.buttons_down =
                    self.buttons_down.saturating_add_signed(if state.is_pressed() { 1 } else { -1 });
            }
            // The position may now jump although the user has not moved the pointer.
            WindowEvent::CursorEntered { .. } | WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                self.tracker.position = None;
            }
            _ => {}
        }
        DVec2::ZERO
    }

    /// Captures or releases the pointer, and hides an idle one. Call it once a frame.
    pub fn update(&mut self, window: &Window, capture: bool) {
        let is_shown = !capture && self.used_at.elapsed() < HIDE_AFTER;
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown {
            match &self.blank_cursor {
                Some(_) if is_shown => window.set_cursor(CursorIcon::Default),
                Some(blank) => window.set_cursor(blank.clone()),
                None => window.set_cursor_visible(is_shown),
            }
        }
        if std::mem::replace(&mut self.is_captured, capture) != capture {
            self.is_locked =
                capture && !cfg!(windows) && window.set_cursor_grab(CursorGrabMode::Locked).is_ok();
            let mode = if capture { CursorGrabMode::Confined } else { CursorGrabMode::None };
            if !self.is_locked
                && let Err(error) = window.set_cursor_grab(mode)
            {
                tracing::debug!(capture, %error, "the pointer grab was refused");
            }
        }
        let size = DVec2::new(window.inner_size().width.into(), window.inner_size().height.into());
        if capture
            && !self.is_locked
            && let Some(DVec2 { x, y }) = self.tracker.warp(size)
        {
            _ = window.set_cursor_position(PhysicalPosition::new(x, y));
        }
    }
}
