//! The mirror: a desktop window for onlookers, with the score, which can never delay the headset.
//!
//! It has its own thread and GPU device, so a hidden window, a dragged title bar or a 60 Hz monitor stall only the
//! mirror. It requests a picture when it is ready. The headset's loop answers between two frames, and never waits.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Align2, Rect, vec2};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, WindowId};

use crate::app::App;
use crate::i18n::Localise;
use crate::input::Signal;
use crate::platform;
use crate::platform::headset::player_rig::PlayerRig;
use crate::platform::recovery::Recovery;
use crate::platform::window::swapchain::Swapchain;
use crate::platform::window::{self, keyboard, open_window};
use crate::present::{Framing, Presentation, Shot};
use crate::render::{Quality, RenderTargets, Renderer};
use crate::scene::{Camera, Look, Scene, View};
use crate::settings::MirrorView;
use crate::ui::theme::{AMBER, BODY, GLASS, HEADING};
use crate::ui::{UiOverlay, text};

/// The shortest time between pictures. The mirror shares the GPU with the headset, so 30 a second is enough.
const FRAME: Duration = Duration::from_millis(33);

/// A message from the window to the headset's loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    /// The window is ready for a picture of this aspect ratio.
    Ready(f32),
    Key(Signal),
    LostFocus,
    Closed,
}

/// The headset's end. Dropping it closes the window.
pub struct Mirror {
    pub messages: Receiver<Message>,
    pub pictures: Sender<Picture>,
    /// The aspect of the picture that the window is waiting for.
    pub wants: Option<f32>,
}

/// The window's end.
pub struct MirrorWindow {
    pub messages: Sender<Message>,
    pub pictures: Receiver<Picture>,
}

pub fn link() -> (Mirror, MirrorWindow) {
    let (messages, pictures) = (channel(), channel());
    (
        Mirror { messages: messages.1, pictures: pictures.0, wants: None },
        MirrorWindow { messages: messages.0, pictures: pictures.1 },
    )
}

/// What the onlookers see.
pub struct Picture {
    pub scene: Scene,
    pub view: View,
    /// `None` at the title and in a replay.
    pub score: Option<Score>,
}

impl Picture {
    pub fn of(app: &App, player_rig: &PlayerRig, scene: &Scene, aspect: f32) -> Self {
        Self { scene: scene.clone(), view: view(app, player_rig, aspect), score: Score::of(app) }
    }
}

/// The quality to draw the mirror at, on an adapter whose default is `usual`. The headset needs most of the GPU.
pub fn quality(usual: Quality) -> Quality {
    if usual == Quality::High { Quality::Medium } else { usual }
}

fn view(app: &App, player_rig: &PlayerRig, aspect: f32) -> View {
    let shot = match app.comfort().mirror {
        MirrorView::Audience => Shot::Camera(Camera::Audience, Look::default()),
        MirrorView::Eye => Shot::Head(player_rig.head()),
    };
    Presentation { shot, study: None, framing: Framing::default(), ..app.presentation() }.view(aspect)
}

impl MirrorWindow {
    /// Shows pictures until the other end is dropped.
    pub fn watch(self, event_loop: EventLoop<()>, options: platform::Options) -> Result<(), window::Error> {
        let recovery = Recovery::new(options.unattended);
        let mut handler =
            Handler { link: self, recovery, options, window: None, due: Instant::now(), result: Ok(()) };
        event_loop.run_app(&mut handler).map_err(window::Error::DisplayLost)?;
        handler.result
    }

    /// A failed send means that the headset has gone, which the next receive also reports.
    fn send(&self, message: Message) {
        _ = self.messages.send(message);
    }
}

struct Handler {
    link: MirrorWindow,
    options: platform::Options,
    window: Option<Window>,
    due: Instant,
    recovery: Recovery,
    result: Result<(), window::Error>,
}

struct Window {
    renderer: Renderer,
    targets: RenderTargets,
    scoreboard: Scoreboard,
    swapchain: Swapchain,
    window: Arc<winit::window::Window>,
}

impl Window {
    fn open(
        event_loop: &ActiveEventLoop,
        options: &platform::Options,
        recovery: &Recovery,
    ) -> Result<Self, window::Error> {
        let (window, swapchain, renderer) = open_window(event_loop, options.size, recovery, |adapter| {
            quality(Quality::for_adapter(adapter))
        })?;
        window.set_fullscreen(options.unattended.then_some(Fullscreen::Borderless(None)));
        let Swapchain { device, queue, adapter, .. } = &swapchain;
        tracing::info!(adapter = adapter.name, "mirror open");
        let scoreboard = Scoreboard::new(device, queue, swapchain.format());
        Ok(Self { renderer, targets: RenderTargets::default(), scoreboard, swapchain, window })
    }

    fn ready(&self) -> Message {
        let size = self.window.inner_size();
        Message::Ready(size.width.max(1) as f32 / size.height.max(1) as f32)
    }

    fn draw(&mut self, Picture { scene, view, score }: &Picture) -> Result<(), window::Error> {
        let Some(picture) = self.swapchain.acquire()? else { return Ok(()) };
        self.renderer.upload(scene);
        let mut encoder = self.swapchain.device.create_command_encoder(&Default::default());
        let target = picture.texture.create_view(&Default::default());
        self.renderer.draw(&mut encoder, &mut self.targets, scene, view, &target);
        self.swapchain.queue.submit([encoder.finish()]);
        if let Some(score) = score {
            self.scoreboard.paint(score, &target);
        }
        self.swapchain.present(picture);
        Ok(())
    }
}

impl Handler {
    /// Requests the next picture. After an error it closes the window until the next retry.
    fn after_attempt(&mut self, event_loop: &ActiveEventLoop, result: Result<(), window::Error>) {
        let Err(error) = result else {
            if let Some(window) = &self.window {
                self.link.send(window.ready());
            }
            return;
        };
        self.window = None;
        match self.recovery.after_fault(Instant::now()) {
            Some(due) => self.due = due,
            None => {
                self.result = Err(error);
                event_loop.exit();
            }
        }
    }
}

impl ApplicationHandler for Handler {
    /// The window opens when its first frame is due.
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let send_key = |signal| self.link.send(Message::Key(signal));
        match event {
            WindowEvent::CloseRequested if !self.options.unattended => self.link.send(Message::Closed),
            WindowEvent::Focused(false) => self.link.send(Message::LostFocus),
            WindowEvent::Focused(true) => keyboard::legends().into_iter().for_each(send_key),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                keyboard::signals(&event).for_each(send_key)
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.due {
            self.due = Instant::now() + FRAME;
            match (self.link.pictures.try_recv(), &mut self.window) {
                (Err(TryRecvError::Disconnected), _) => event_loop.exit(),
                (_, None) => {
                    let opened = Window::open(event_loop, &self.options, &self.recovery)
                        .map(|window| self.window = Some(window));
                    self.after_attempt(event_loop, opened);
                }
                (Ok(picture), Some(window)) => {
                    let drawn = window.swapchain.watch.clone().guard(|| window.draw(&picture));
                    self.after_attempt(event_loop, drawn.flatten());
                }
                (Err(TryRecvError::Empty), Some(_)) => {}
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}

/// From the window's corner to the plate, and from the plate's edge to its words, in points.
const MARGIN: f32 = 28.0;
const PADDING: f32 = 16.0;

/// The scoreboard's two lines, already translated, since the window's thread cannot see the app.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The points of a judged run, and otherwise the time held.
    pub headline: String,
    /// The technique, or how the run ended.
    pub caption: String,
}

impl Score {
    /// `None` at the title, during the arrival and in a replay.
    pub fn of(app: &App) -> Option<Self> {
        let (run, language) = (app.players_run()?.run(), app.language());
        let headline = match run.judge() {
            Some(judge) => text::points(run.scenario().mode, judge.score()).localise(language).into_owned(),
            None => text::clock(run.held_seconds()),
        };
        let caption = match run.outcome() {
            Some(outcome) => text::outcome(outcome).localise(language).into_owned(),
            None => text::technique_in_full(app.subject().1.bearer.as_ref()?.technique)
                .localise(language)
                .into_owned(),
        };
        Some(Self { headline, caption })
    }
}

struct Scoreboard {
    overlay: UiOverlay,
}

impl Scoreboard {
    /// For targets of `format`.
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self { overlay: UiOverlay::new(device, queue, format) }
    }

    fn paint(&mut self, score: &Score, target: &wgpu::TextureView) {
        self.overlay.draw(target, |ui| {
            let painter = ui.painter();
            let lines =
                [(&score.headline, HEADING.sized(52.0).coloured(AMBER)), (&score.caption, BODY.sized(24.0))];
            let [headline, caption] =
                lines.map(|(words, style)| painter.layout_no_wrap(words.clone(), style.font(), style.colour));
            let size =
                vec2(headline.size().x.max(caption.size().x), headline.size().y + caption.size().y + 8.0);
            let words = Rect::from_min_size(ui.max_rect().min + egui::Vec2::splat(MARGIN + PADDING), size);
            painter.rect_filled(words.expand(PADDING), 10.0, GLASS);
            painter.galley(
                Align2::LEFT_BOTTOM.anchor_size(words.left_bottom(), caption.size()).min,
                caption,
                AMBER,
            );
            painter.galley(words.min, headline, AMBER);
        });
    }
}
