//! The loop that follows one session's life and turns the [`App`] once a frame. The headset is its clock.

use std::time::{Duration, Instant};

use super::headset::{Headset, Lifecycle, Picture, SessionEvent};
use super::input::HeadsetInput;
use super::mirror::{self, Message, Mirror};
use super::panel::{self, Panel};
use super::player_rig::PlayerRig;
use super::{Error, guides};
use crate::app::{App, FrameInput};
use crate::input::{Motors, Signal};
use crate::platform::storage::Storage;
use crate::platform::{Options, Peripherals, status};
use crate::scene::{Scene, View};
use crate::ui::Request;
use crate::ui::frame_times::FrameTime;

/// How long to sleep while the runtime wants no frames.
pub(super) const NAP: Duration = Duration::from_millis(20);
const NAPS_BEFORE_HINT: u64 = 250;
/// How long a runtime may take to stop a session that has asked to leave.
const FAREWELL: Duration = Duration::from_secs(5);
/// A few seconds' worth. A runtime that refuses more has broken for good.
const MOST_SPOILT_FRAMES: u32 = 300;

/// What the loop has besides the headset.
#[derive(Default)]
pub struct Surroundings {
    pub peripherals: Peripherals,
    /// The input that has arrived since the last frame.
    pub signals: Vec<Signal>,
    pub mirror: Option<Mirror>,
    pub options: Options,
}

/// Plays until the player quits, the time is up or the session fails.
pub(super) fn run(
    app: &mut App,
    storage: &mut Storage,
    headset: &mut impl Headset,
    surroundings: &mut Surroundings,
) -> Result<(), Error> {
    let mut state = Loop {
        app,
        storage,
        requests: Vec::new(),
        headset,
        surroundings,
        lifecycle: Lifecycle::default(),
        player_rig: None,
        panel: Panel::default(),
        scene: Scene::default(),
        last_time: None,
        first_frame: None,
        naps: 0,
        left_at: None,
        spoilt_frames: 0,
    };
    state.run()
}

struct Loop<'a, H> {
    app: &'a mut App,
    storage: &'a mut Storage,
    /// The clicks on the last frame's panel.
    requests: Vec<Request>,
    headset: &'a mut H,
    surroundings: &'a mut Surroundings,
    lifecycle: Lifecycle,
    /// `None` until the head has been seen.
    player_rig: Option<PlayerRig>,
    panel: Panel,
    scene: Scene,
    /// On the runtime's clock. `None` when the time since the last frame was not the player's.
    last_time: Option<f64>,
    first_frame: Option<Instant>,
    naps: u64,
    /// When the program began to quit.
    left_at: Option<Instant>,
    /// In a row.
    spoilt_frames: u32,
}

impl<H: Headset> Loop<'_, H> {
    fn run(&mut self) -> Result<(), Error> {
        loop {
            while let Some(event) = self.headset.poll_event()? {
                self.handle_event(event)?;
            }
            self.read_desk();
            if self.left_at.is_some() || self.surroundings.options.is_done(self.app, self.first_frame) {
                self.leave()?;
            }
            if self.lifecycle == Lifecycle::Over || self.left_at.is_some_and(|at| at.elapsed() > FAREWELL) {
                return Ok(());
            }
            if self.lifecycle.wants_frames() { self.frame_or_skip()? } else { self.nap() }
        }
    }

    fn nap(&mut self) {
        // A frame of no length, so that input does not pile up while the headset sleeps.
        let signals = std::mem::take(&mut self.surroundings.signals);
        let effects = self.app.update(FrameInput { signals, ..FrameInput::default() });
        self.storage.exchange(self.app, effects.tasks);
        std::thread::sleep(NAP);
        self.naps += 1;
        if self.naps == NAPS_BEFORE_HINT && self.first_frame.is_none() {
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
            SessionEvent::Recentred => self.player_rig.iter_mut().for_each(PlayerRig::recentre),
            SessionEvent::InstanceLost => return Err(Error::Lost),
            SessionEvent::TakenOff => {}
        }
        if had_focus && (self.lifecycle != Lifecycle::Focused || event == SessionEvent::TakenOff) {
            self.surroundings.signals.push(Signal::KeysReleased);
            self.app.lose_focus();
            self.last_time = None;
            self.rumble(Motors::default());
        }
        Ok(())
    }

    /// The gamepads, and the mirror's keyboard.
    fn read_desk(&mut self) {
        self.surroundings.peripherals.poll(&mut self.surroundings.signals);
        let Some(mirror) = &mut self.surroundings.mirror else { return };
        for message in mirror.messages.try_iter() {
            match message {
                Message::Ready(aspect) => mirror.wants = Some(aspect),
                Message::Key(signal) => self.surroundings.signals.push(signal),
                Message::LostFocus => self.surroundings.signals.push(Signal::KeysReleased),
                Message::Closed => self.left_at = self.left_at.or(Some(Instant::now())),
            }
        }
    }

    fn leave(&mut self) -> Result<(), Error> {
        self.left_at.get_or_insert_with(Instant::now);
        let Some(command) = self.lifecycle.leave() else { return Ok(()) };
        // The runtime may hang from here on, and the run is played no further.
        self.storage.close(self.app);
        self.headset.execute(command)
    }

    /// A frame that was begun and not ended is discarded by the next one's beginning.
    fn frame_or_skip(&mut self) -> Result<(), Error> {
        match self.frame() {
            Ok(()) => self.spoilt_frames = 0,
            Err(error) if error.is_transient() && self.spoilt_frames < MOST_SPOILT_FRAMES => {
                self.spoilt_frames += 1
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
        let (began, interval) = (Instant::now(), self.last_time.map(|last| input.time - last));
        self.advance(&input)?;
        if input.visible {
            self.show()?
        } else {
            self.headset.end_frame(None)?
        }
        if let Some(interval) = interval {
            self.app.frame_times.record(FrameTime { interval, work: began.elapsed().as_secs_f64() });
        }
        Ok(())
    }

    /// Without the focus the world stands still, but the player may still look about it.
    fn advance(&mut self, input: &HeadsetInput) -> Result<(), Error> {
        let focused = self.lifecycle == Lifecycle::Focused;
        let before = std::mem::replace(&mut self.last_time, focused.then_some(input.time));
        let elapsed = before.map_or(0.0, |before| (input.time - before).max(0.0));
        let elapsed = self.surroundings.options.time_step(elapsed);
        if self.first_frame.is_none() || self.player_rig.is_none() {
            // Until then the headset may be lying on a desk, which is no centre for the room.
            self.player_rig = input.head.estimate.map(PlayerRig::new);
        }
        let Some(player_rig) = &mut self.player_rig else { return Ok(()) };
        let (signals, requests) =
            (std::mem::take(&mut self.surroundings.signals), std::mem::take(&mut self.requests));
        let mut frame = FrameInput { elapsed, signals, requests, ..FrameInput::default() };
        player_rig.read_input(self.app, input, &mut frame);
        let effects = self.app.update(frame);
        self.storage.exchange(self.app, effects.tasks);
        player_rig.follow_app(self.app, effects.recentre, elapsed);
        self.surroundings.peripherals.play_sound(self.app, player_rig.head(), elapsed);
        if let Some(pulse) =
            player_rig.pulse(self.app).filter(|_| focused && self.app.controls().active_pad().is_none())
        {
            self.headset.vibrate(self.app.comfort().main_hand(), pulse)?;
        }
        self.rumble(if focused { self.app.motors() } else { Motors::default() });
        Ok(())
    }

    fn show(&mut self) -> Result<(), Error> {
        let Some(player_rig) = &self.player_rig else { return self.headset.end_frame(None) };
        let quality = self.app.settle_quality(self.headset.usual_quality());
        player_rig.fill(&mut self.scene, self.app);
        if let Some(mirror) = &mut self.surroundings.mirror
            && let Some(aspect) = mirror.wants.take()
        {
            // A window that has closed wants nothing.
            _ = mirror.pictures.send(mirror::Picture::of(self.app, player_rig, &self.scene, aspect));
        }
        guides::add(&mut self.scene.overlay.in_world, self.app, player_rig);

        let world_from_floor = player_rig.play_space().world_from_floor();
        let view = panel::view_through(world_from_floor * player_rig.panel(), player_rig.head().position);
        let screen = self.app.ui_state(View { first_person: player_rig.is_under_the_pole(), ..view });
        let (layout, requests) =
            self.panel.lay_out(&screen, player_rig.pointer(self.app), self.headset.panel_pixels());
        let shown = status::describe_layout(&layout);
        self.headset.end_frame(Some(Picture {
            scene: &self.scene,
            world_from_floor,
            mask: player_rig.play_space().mask(),
            quality,
            render_scale: self.app.comfort().render_scale,
            panel: Some((player_rig.panel(), layout)),
        }))?;
        self.requests = requests;
        tracing::debug!(target: status::TARGET, "{}", super::status::of(self.app, player_rig, &shown));
        if self.first_frame.is_none() && self.lifecycle == Lifecycle::Focused {
            // A driver may have taken seconds over its shaders, and that is not the player's time.
            (self.first_frame, self.last_time) = (Some(Instant::now()), None);
        }
        Ok(())
    }

    fn rumble(&mut self, motors: Motors) {
        self.surroundings.peripherals.rumble(self.app.controls().active_pad(), motors);
    }
}
