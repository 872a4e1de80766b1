//! The headset's loops: over sessions, which are reopened after a fault, and over one session's frames. The runtime
//! paces the frames, and the [`App`] is updated once in each.
//!
//! Some runtimes hang while a session is stopped or destroyed, and the player then kills the program. So the replay
//! is finished before the runtime is asked to do either.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::Error;
use super::headset::{Headset, Lifecycle, SessionEvent};
use super::mirror::{self, Message, Mirror};
use crate::app::{App, FrameInput};
use crate::input::{Motors, Signal};
use crate::platform::headset::Player;
use crate::platform::headset::input::HeadsetInput;
use crate::platform::recovery::Recovery;
use crate::platform::storage::Storage;
use crate::platform::{Options, Peripherals, today, window};
use crate::ui::frame_times::FrameTime;

/// How long to sleep while the runtime wants no frames.
const IDLE_WAIT: Duration = Duration::from_millis(20);
const WAITS_BEFORE_HINT: u64 = 250;
/// How long a runtime may take to stop a session that has asked to leave.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);
/// The most frames in a row that a runtime may refuse before it counts as broken: a few seconds of them.
const MAX_REFUSED_FRAMES: u32 = 300;

/// The devices other than the headset, and the options. They outlast a session.
#[derive(Default)]
pub struct Desktop {
    pub peripherals: Peripherals,
    /// The input that has arrived since the last frame.
    pub signals: Vec<Signal>,
    pub mirror: Option<Mirror>,
    pub options: Options,
}

/// A runtime that takes longer than this to destroy a session has hung.
const DESTROY_TIMEOUT: Duration = Duration::from_secs(5);

/// Plays until the player quits or the time is up. However it ends, the replay is finished first.
///
/// A headset that fails is destroyed, as OpenXR demands, before `reopen` is asked for another.
pub fn play<H: Headset>(
    app: &mut App,
    storage: &mut Storage,
    first: H,
    mut reopen: impl FnMut() -> Result<H, Error>,
    mut desktop: Desktop,
) -> Result<(), Error> {
    let mut recovery = Recovery::new(desktop.options.unattended);
    // Declared outside the loop, so that every way out of it closes the app before dropping the headset.
    let mut headset = None;
    let sessions = || {
        let mut opened = Ok(first);
        loop {
            let played = opened.and_then(|new| run_session(app, storage, headset.insert(new), &mut desktop));
            let Err(error) = played else { return Ok(()) };
            // Only a GPU fault is retried. The player may have closed the runtime on purpose, and some restart when
            // looked for.
            let mut is_gpus =
                matches!(error, Error::Graphics(window::Error::DeviceLost(_)) | Error::NoDevice(_));
            let due = recovery.after_fault(Instant::now());
            // A stored render scale may need more memory than the GPU has, and the runtime may be the first to notice.
            if matches!(error, Error::Graphics(_) | Error::Runtime(_)) {
                is_gpus |= app.step_down_picture(is_gpus && recovery.is_recurring());
            }
            let due = due.filter(|_| is_gpus || desktop.options.unattended);
            let Some(due) = due else { return Err(error) };
            app.lose_focus();
            desktop.peripherals.rumble(None, Motors::default());
            if !recovery.is_recurring() {
                tracing::warn!(%error, "waiting for the headset");
            }
            if let Some(failed) = headset.take() {
                destroy_during_run(failed, app, storage);
            }
            while Instant::now() < due && !desktop.options.is_interrupted() {
                std::thread::sleep(IDLE_WAIT);
            }
            if desktop.options.is_interrupted() || app.wants_to_quit() {
                return Ok(());
            }
            opened = reopen();
        }
    };
    let result = catch_unwind(AssertUnwindSafe(sessions));
    storage.close(app);
    drop(headset);
    result.unwrap_or_else(|panic| resume_unwind(panic))
}

/// Destroys a failed headset while the run waits to go on with another. The replay stays open for the rest of
/// the run, unless the runtime hangs: then a watchdog thread finishes it.
fn destroy_during_run(headset: impl Headset, app: &mut App, storage: &mut Storage) {
    let (destroying, destroyed) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if destroyed.recv_timeout(DESTROY_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                storage.close(app);
                tracing::warn!("the OpenXR runtime does not answer; the replay has been saved");
            }
        });
        drop(headset);
        drop(destroying);
    });
}

/// Plays until the player quits, the time is up or the session fails.
fn run_session(
    app: &mut App,
    storage: &mut Storage,
    headset: &mut impl Headset,
    desktop: &mut Desktop,
) -> Result<(), Error> {
    let mut state = Loop {
        app,
        storage,
        headset,
        desktop,
        lifecycle: Lifecycle::default(),
        player: Player::default(),
        last_time: None,
        first_frame: None,
        idle_waits: 0,
        quit_at: None,
        refused_frames: 0,
    };
    state.run()
}

struct Loop<'a, H> {
    app: &'a mut App,
    storage: &'a mut Storage,
    headset: &'a mut H,
    desktop: &'a mut Desktop,
    lifecycle: Lifecycle,
    player: Player,
    /// The last frame's time on the runtime's clock. `None` if the time since then must not count as play.
    last_time: Option<f64>,
    first_frame: Option<Instant>,
    idle_waits: u64,
    /// When the program began to quit.
    quit_at: Option<Instant>,
    /// How many frames in a row the runtime has refused.
    refused_frames: u32,
}

impl<H: Headset> Loop<'_, H> {
    fn run(&mut self) -> Result<(), Error> {
        loop {
            while let Some(event) = self.headset.poll_event()? {
                self.handle_event(event)?;
            }
            if self.quit_at.is_some() || self.desktop.options.is_done(self.app, self.first_frame) {
                self.leave()?;
            }
            if self.lifecycle == Lifecycle::Over || self.quit_at.is_some_and(|at| at.elapsed() > EXIT_TIMEOUT)
            {
                return Ok(());
            }
            if self.lifecycle.wants_frames() { self.frame_or_skip()? } else { self.wait_idle() }
        }
    }

    fn wait_idle(&mut self) {
        self.poll_desktop();
        // A frame of no length, so that input does not pile up while the headset sleeps.
        let signals = std::mem::take(&mut self.desktop.signals);
        let effects = self.app.update(FrameInput { signals, today: today(), ..FrameInput::default() });
        self.storage.exchange(self.app, effects.tasks);
        std::thread::sleep(IDLE_WAIT);
        self.idle_waits += 1;
        if self.idle_waits == WAITS_BEFORE_HINT && self.first_frame.is_none() {
            tracing::warn!("the runtime is waiting for the headset; wake it, and put it on");
        }
    }

    fn handle_event(&mut self, event: SessionEvent) -> Result<(), Error> {
        tracing::info!("{event:?}");
        let had_focus = self.lifecycle == Lifecycle::Focused;
        match event {
            SessionEvent::State(state) => {
                self.lifecycle.enter(state)?.map_or(Ok(()), |command| self.headset.execute(command))?
            }
            SessionEvent::Recentred if let Some(player_rig) = &mut self.player.rig => {
                player_rig.follow_reference_space()
            }
            SessionEvent::Recentred => {}
            SessionEvent::InstanceLost => return Err(Error::Lost),
            // The first of these comes before the focus.
            SessionEvent::TakenOff | SessionEvent::PutOn => {
                self.player.presence = Some(event == SessionEvent::PutOn)
            }
        }
        let has_focus = self.lifecycle == Lifecycle::Focused;
        // The runtime's own menu reads the gamepads too. The mirror window's focus does not matter.
        self.desktop.signals.push(Signal::Background(!has_focus));
        // The arrival needs no pause: it waits for the player by itself.
        let interrupts =
            event == SessionEvent::TakenOff || event == SessionEvent::Recentred && self.first_frame.is_some();
        if had_focus && !has_focus || interrupts && !self.app.is_arriving() {
            self.desktop.signals.push(Signal::KeysReleased);
            self.app.lose_focus();
            self.last_time = None;
            self.rumble(Motors::default());
        }
        Ok(())
    }

    /// The gamepads, and the mirror's keyboard.
    fn poll_desktop(&mut self) {
        self.desktop.peripherals.poll(&mut self.desktop.signals);
        let Some(mirror) = &mut self.desktop.mirror else { return };
        for message in mirror.messages.try_iter() {
            match message {
                Message::Ready(aspect) => mirror.wants = Some(aspect),
                Message::Key(signal) => self.desktop.signals.push(signal),
                Message::LostFocus => self.desktop.signals.push(Signal::KeysReleased),
                Message::Closed => self.quit_at = self.quit_at.or(Some(Instant::now())),
            }
        }
    }

    fn leave(&mut self) -> Result<(), Error> {
        self.quit_at.get_or_insert_with(Instant::now);
        let Some(command) = self.lifecycle.leave() else { return Ok(()) };
        // The runtime may hang from here on, and the run is played no further.
        self.storage.close(self.app);
        self.headset.execute(command)
    }

    /// A frame that was begun and not ended is discarded by the next one's beginning.
    fn frame_or_skip(&mut self) -> Result<(), Error> {
        match self.frame() {
            Ok(()) => self.refused_frames = 0,
            Err(error) if error.is_transient() && self.refused_frames < MAX_REFUSED_FRAMES => {
                self.refused_frames += 1
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<(), Error> {
        let input = self.headset.begin_frame()?;
        if self.lifecycle == Lifecycle::Leaving {
            return self.headset.end_frame(None);
        }
        // After the wait for the display, so that the input is as fresh as it can be.
        self.poll_desktop();
        let (began, interval) = (Instant::now(), self.last_time.map(|last| input.time - last));
        self.advance(&input)?;
        if input.visible {
            self.show()?
        } else {
            self.headset.end_frame(None)?
        }
        if let Some(interval) = interval {
            let frame = FrameTime { interval, work: began.elapsed().as_secs_f64() };
            self.desktop.options.record_frame(self.app, frame);
        }
        Ok(())
    }

    /// Updates the app. Without the focus no time passes, but the player can still look around.
    fn advance(&mut self, input: &HeadsetInput) -> Result<(), Error> {
        let focused = self.lifecycle == Lifecycle::Focused;
        let before = std::mem::replace(&mut self.last_time, focused.then_some(input.time));
        let elapsed = before.map_or(0.0, |before| (input.time - before).max(0.0));
        let elapsed = self.desktop.options.time_step(elapsed);
        let frame =
            FrameInput { elapsed, signals: std::mem::take(&mut self.desktop.signals), ..Default::default() };
        let Some(tasks) = self.player.advance(self.app, input, frame, self.first_frame.is_some()) else {
            return Ok(());
        };
        self.storage.exchange(self.app, tasks);
        let Some(player_rig) = &self.player.rig else { return Ok(()) };
        self.desktop.peripherals.keep_awake(self.app);
        self.desktop.peripherals.play_sound(self.app, player_rig.head(), elapsed);
        if let Some(pulse) =
            player_rig.pulse(self.app).filter(|_| focused && self.app.controls().active_pad().is_none())
        {
            self.headset.vibrate(self.app.comfort().main_hand(), pulse)?;
        }
        self.rumble(if focused { self.app.motors() } else { Motors::default() });
        Ok(())
    }

    fn show(&mut self) -> Result<(), Error> {
        let quality = self.app.settle_quality(self.headset.usual_quality());
        let (app, mirror) = (&*self.app, &mut self.desktop.mirror);
        let picture = self.player.picture(app, quality, self.headset.panel_pixels(), |player_rig, scene| {
            if let Some(mirror) = mirror
                && let Some(aspect) = mirror.wants.take()
            {
                // Sending fails only if the window has closed.
                _ = mirror.pictures.send(mirror::Picture::of(app, player_rig, scene, aspect));
            }
        });
        let is_shown = picture.is_some();
        self.headset.end_frame(picture)?;
        if is_shown && self.first_frame.is_none() && self.lifecycle == Lifecycle::Focused {
            // A driver may have taken seconds to compile shaders. The clock starts now.
            (self.first_frame, self.last_time) = (Some(Instant::now()), None);
        }
        Ok(())
    }

    fn rumble(&mut self, motors: Motors) {
        self.desktop.peripherals.rumble(self.app.controls().active_pad(), motors);
    }
}
