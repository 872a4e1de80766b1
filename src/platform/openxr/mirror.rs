//! A window for onlookers, which can never hold the headset up.
//!
//! It has a thread and a device of its own, so a hidden window, a dragged title bar or a 60 Hz monitor stall
//! only itself. It asks for a picture when it is ready for one, and the headset's loop answers between two
//! frames if there is a question, without ever waiting for either.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, WindowId};

use super::player_rig::PlayerRig;
use super::scoreboard::{Score, Scoreboard};
use crate::app::App;
use crate::input::Signal;
use crate::platform;
use crate::platform::recovery::Recovery;
use crate::platform::window::swapchain::Swapchain;
use crate::platform::window::{self, open_window};
use crate::present::{Framing, Presentation, Shot};
use crate::render::{Quality, RenderTargets, Renderer};
use crate::scene::{Camera, Look, Scene, View};
use crate::settings::MirrorView;

/// It shares the GPU with the headset, so it takes no more frames than a film has.
const FRAME: Duration = Duration::from_millis(33);

/// What the window tells the headset's loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    /// It is ready for a picture this many times as wide as high.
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

    /// If the headset has gone, the next look for a picture finds that out.
    fn tell(&self, message: Message) {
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
    fn open(event_loop: &ActiveEventLoop, options: &platform::Options) -> Result<Self, window::Error> {
        let (window, swapchain) = open_window(event_loop, options.size)?;
        window.set_fullscreen(options.unattended.then_some(Fullscreen::Borderless(None)));
        let Swapchain { device, queue, adapter, .. } = &swapchain;
        let renderer = Renderer::new(device, queue, swapchain.format(), Quality::for_adapter(adapter));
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
    /// Asks for the next picture, or gives the window up until it is time to open another.
    fn go_on(&mut self, event_loop: &ActiveEventLoop, result: Result<(), window::Error>) {
        let Err(error) = result else {
            return self.window.iter().for_each(|window| self.link.tell(window.ready()));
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
        match event {
            WindowEvent::CloseRequested if !self.options.unattended => self.link.tell(Message::Closed),
            WindowEvent::Focused(false) => self.link.tell(Message::LostFocus),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.link.tell(Message::Key(Signal::Key { code, pressed: state.is_pressed() })),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.due {
            self.due = Instant::now() + FRAME;
            match (self.link.pictures.try_recv(), &mut self.window) {
                (Err(TryRecvError::Disconnected), _) => event_loop.exit(),
                (_, None) => {
                    let opened =
                        Window::open(event_loop, &self.options).map(|window| self.window = Some(window));
                    self.go_on(event_loop, opened);
                }
                (Ok(picture), Some(window)) => {
                    let drawn = window.swapchain.watch.clone().guard(|| window.draw(&picture));
                    self.go_on(event_loop, drawn.flatten());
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
