//! The loop that follows the session's life and turns the [`App`] once a frame. The headset is its clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;

use super::headset::{Headset, Picture};
use super::lifecycle::{Lifecycle, News};
use super::mirror::{Message, Mirror};
use super::panel::{self, Panel};
use super::senses::Senses;
use super::visitor::Visitor;
use super::{Error, props};
use crate::desktop::recovery::Recovery;
use crate::desktop::{App, staging, status};
use crate::input::{Motors, PadSignal, Pads, Signal};
use crate::scene::{Camera, FieldOfView, Look, Scene, View};
use crate::settings::MirrorView;
use crate::sound::{Head, Speakers};
use crate::ui::frame_times::FrameTime;

/// How long to sleep while the runtime wants no frames.
const NAP: Duration = Duration::from_millis(20);
const NAPS_BEFORE_HINT: u64 = 250;
/// How long a runtime may take to stop a session that has asked to leave.
const FAREWELL: Duration = Duration::from_secs(5);
/// A few seconds' worth. A runtime that refuses more has broken for good.
const MOST_SPOILT_FRAMES: u32 = 300;
/// The height of the mirror's eye view, rad. A headset's whole field looks stretched on a monitor.
const MIRROR_FIELD: f32 = 1.3;

/// What the loop has besides the headset.
#[derive(Default)]
pub struct Surroundings {
    pub pads: Option<Pads>,
    pub speakers: Option<Speakers>,
    pub mirror: Option<Mirror>,
    /// Quit this long after the first frame, pauses included, or once the run is over.
    pub seconds: Option<f64>,
    /// Quit once this is set, as Ctrl-C does.
    pub interrupted: Arc<AtomicBool>,
}

impl Surroundings {
    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

/// Plays until the player quits, the time is up or the runtime goes. However it ends, the replay is finished.
pub fn play(app: &mut App, headset: &mut impl Headset, mut surroundings: Surroundings) -> Result<(), Error> {
    let result = play_session(app, headset, &mut surroundings);
    app.close();
    result
}

/// The same, but a headset that is lost is destroyed, as OpenXR demands, and waited for.
pub fn play_unattended<H: Headset>(
    app: &mut App,
    first: H,
    mut reopen: impl FnMut() -> Result<H, Error>,
    mut surroundings: Surroundings,
) {
    let (mut opened, mut recovery) = (Ok(first), Recovery::new(true));
    while let Err(error) = opened.and_then(|mut headset| play_session(app, &mut headset, &mut surroundings)) {
        app.look_away();
        surroundings.pads.iter_mut().for_each(|pads| pads.rumble(None, Motors::default()));
        let due = recovery.after_fault(Instant::now());
        if !recovery.is_recurring() {
            tracing::warn!(%error, "waiting for the headset");
        }
        while due.is_some_and(|due| Instant::now() < due) && !surroundings.is_interrupted() {
            std::thread::sleep(NAP);
        }
        if surroundings.is_interrupted() || app.wants_to_quit() {
            break;
        }
        opened = reopen();
    }
    app.close();
}

fn play_session(
    app: &mut App,
    headset: &mut impl Headset,
    surroundings: &mut Surroundings,
) -> Result<(), Error> {
    // Only some systems announce the pads that were there from the start.
    for pad in surroundings.pads.iter().flat_map(Pads::list) {
        app.controls.receive(Signal::Pad(pad.id, PadSignal::Plugged));
    }
    let mut state = Loop {
        app,
        headset,
        surroundings,
        lifecycle: Lifecycle::default(),
        visitor: None,
        panel: Panel::default(),
        scene: Scene { in_headset: true, ..Scene::default() },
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
    headset: &'a mut H,
    surroundings: &'a mut Surroundings,
    lifecycle: Lifecycle,
    /// `None` until the head has been seen.
    visitor: Option<Visitor>,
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
            while let Some(news) = self.headset.news()? {
                self.hear(news)?;
            }
            self.read_desk();
            if self.is_done() {
                self.leave()?;
            }
            if self.lifecycle == Lifecycle::Over || self.left_at.is_some_and(|at| at.elapsed() > FAREWELL) {
                return Ok(());
            }
            if self.lifecycle.wants_frames() { self.frame_or_skip()? } else { self.nap() }
        }
    }

    fn nap(&mut self) {
        std::thread::sleep(NAP);
        self.naps += 1;
        if self.naps == NAPS_BEFORE_HINT && self.first_frame.is_none() {
            tracing::warn!("the runtime is waiting for the headset; wake it, and put it on");
        }
    }

    fn hear(&mut self, news: News) -> Result<(), Error> {
        tracing::info!("{news:?}");
        let had_focus = self.lifecycle == Lifecycle::Focused;
        match news {
            News::State(state) => {
                self.lifecycle.enter(state)?.map_or(Ok(()), |order| self.headset.obey(order))?
            }
            News::Recentred => self.visitor.iter_mut().for_each(Visitor::recentre),
            News::RuntimeGoing => return Err(Error::Lost),
            News::TakenOff => {}
        }
        if had_focus && (self.lifecycle != Lifecycle::Focused || news == News::TakenOff) {
            self.app.look_away();
            self.last_time = None;
            self.rumble(Motors::default());
        }
        Ok(())
    }

    /// The gamepads, and the mirror's keyboard.
    fn read_desk(&mut self) {
        while let Some(signal) = self.surroundings.pads.as_mut().and_then(Pads::poll) {
            self.app.controls.receive(signal);
        }
        let Some(mirror) = &mut self.surroundings.mirror else { return };
        for message in mirror.messages.try_iter() {
            match message {
                Message::Ready(aspect) => mirror.wants = Some(aspect),
                Message::Key(signal) => self.app.controls.receive(signal),
                Message::LostFocus => self.app.controls.release_keys(),
                Message::Closed => self.left_at = self.left_at.or(Some(Instant::now())),
            }
        }
    }

    fn is_done(&self) -> bool {
        let time_is_up =
            |seconds| self.first_frame.is_some_and(|first| first.elapsed().as_secs_f64() >= seconds);
        let run_has_ended = self.app.performance().run().is_over();
        let timed_out = self.surroundings.seconds.is_some_and(|seconds| time_is_up(seconds) || run_has_ended);
        let interrupted = self.surroundings.is_interrupted();
        self.left_at.is_some() || interrupted || self.app.wants_to_quit() || timed_out
    }

    fn leave(&mut self) -> Result<(), Error> {
        self.left_at.get_or_insert_with(Instant::now);
        self.lifecycle.leave().map_or(Ok(()), |order| self.headset.obey(order))
    }

    /// A frame that was begun and not ended is discarded by the next one's beginning.
    fn frame_or_skip(&mut self) -> Result<(), Error> {
        match self.frame() {
            Ok(()) => self.spoilt_frames = 0,
            Err(error) if error.is_passing() && self.spoilt_frames < MOST_SPOILT_FRAMES => {
                self.spoilt_frames += 1
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<(), Error> {
        let senses = self.headset.begin_frame()?;
        if self.lifecycle == Lifecycle::Leaving {
            return self.headset.end_frame(None);
        }
        let (began, interval) = (Instant::now(), self.last_time.map(|last| senses.time - last));
        self.advance(&senses)?;
        if senses.visible {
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
    fn advance(&mut self, senses: &Senses) -> Result<(), Error> {
        let focused = self.lifecycle == Lifecycle::Focused;
        let before = std::mem::replace(&mut self.last_time, focused.then_some(senses.time));
        let elapsed = before.map_or(0.0, |before| (senses.time - before).max(0.0));
        if self.first_frame.is_none() || self.visitor.is_none() {
            // Until then the headset may be lying on a desk, which is no centre for the room.
            self.visitor = senses.head.estimate.map(Visitor::new);
        }
        let Some(visitor) = &mut self.visitor else { return Ok(()) };
        visitor.update(self.app, senses, elapsed);
        if let Some(speakers) = &mut self.surroundings.speakers {
            let head =
                Head { position: visitor.head().position, world_from_head: visitor.head().orientation };
            speakers.follow(&self.app.sounding(), head, elapsed);
        }
        if let Some(pulse) =
            visitor.pulse(self.app).filter(|_| focused && self.app.controls.active_pad().is_none())
        {
            self.headset.vibrate(self.app.comfort().main_hand(), pulse)?;
        }
        self.rumble(if focused { self.app.motors() } else { Motors::default() });
        Ok(())
    }

    fn show(&mut self) -> Result<(), Error> {
        let Some(visitor) = &self.visitor else { return self.headset.end_frame(None) };
        let quality = self.app.settle_quality(self.headset.usual_quality());
        staging::fill_scene(&mut self.scene, self.app);
        let (dimensions, snapshot) = self.app.subject();
        self.scene.embody(dimensions, snapshot, visitor.head().position, self.app.comfort().side());
        if let Some(mirror) = &mut self.surroundings.mirror
            && let Some(aspect) = mirror.wants.take()
        {
            // A window that has closed wants nothing.
            _ = mirror.pictures.send((self.scene.clone(), mirror_view(self.app, visitor, aspect)));
        }
        props::add(&mut self.scene, self.app, visitor);

        let world_from_floor = visitor.room().world_from_floor();
        let view = panel::view_through(world_from_floor * visitor.panel(), visitor.head().position);
        let screen = self.app.screen(View { first_person: visitor.is_under_the_pole(), ..view });
        let (layout, requests) =
            self.panel.lay_out(&screen, visitor.pointer(self.app), self.headset.panel_pixels());
        self.headset.end_frame(Some(Picture {
            scene: &self.scene,
            world_from_floor,
            first_person: visitor.is_under_the_pole(),
            veil: visitor.room().veil(),
            quality,
            render_scale: self.app.comfort().render_scale,
            panel: Some((visitor.panel(), layout)),
        }))?;
        requests.into_iter().for_each(|request| self.app.request(request));
        tracing::debug!(target: status::TARGET, "{}", describe(self.app, visitor));
        if self.first_frame.is_none() && self.lifecycle == Lifecycle::Focused {
            // A driver may have taken seconds over its shaders, and that is not the player's time.
            (self.first_frame, self.last_time) = (Some(Instant::now()), None);
        }
        Ok(())
    }

    fn rumble(&mut self, motors: Motors) {
        if let Some(pads) = &mut self.surroundings.pads {
            pads.rumble(self.app.controls.active_pad(), motors);
        }
    }
}

fn mirror_view(app: &App, visitor: &Visitor, aspect: f32) -> View {
    let (dimensions, snapshot) = app.subject();
    match app.comfort().mirror {
        MirrorView::Audience => Camera::Audience.view(dimensions, snapshot, Look::default(), aspect),
        MirrorView::Eye => View {
            position: visitor.head().position,
            world_from_view: visitor.head().orientation,
            field: FieldOfView::symmetric(MIRROR_FIELD, aspect),
            first_person: visitor.is_under_the_pole(),
            subject: None,
        },
    }
}

/// The desktop's status line, with the headset's part.
fn describe(app: &App, visitor: &Visitor) -> serde_json::Value {
    let (mut line, (_, snapshot), veil) = (status::of(app), app.subject(), visitor.room().veil());
    line["headset"] = json!({
        "under_the_pole": visitor.is_under_the_pole(),
        "waits_for_hold": app.waits_for_hold(),
        "head": visitor.head().position,
        "ahead": visitor.head().ahead(),
        "darkness": veil.darkness,
        "vignette": veil.vignette,
        "pointer": visitor.pointer(app).at.map(|at| [at.x, at.y]),
        "pointer_down": visitor.pointer(app).pressed,
        "lean": snapshot.lean,
        "support": snapshot.support,
        "stance": snapshot.bearer.as_ref().map(|bearer| bearer.stance),
        "pulse": visitor.pulse(app).map(|pulse| pulse.amplitude),
    });
    line
}
