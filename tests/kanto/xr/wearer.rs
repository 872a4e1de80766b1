//! Plays the program with no runtime: a head and two hands, and a clock that the test turns.

use glam::{Quat, Vec3, vec3};
use kanto::app::{App, FrameInput, LiveRun};
use kanto::input::Signal;
use kanto::platform::headset::input::{Controller, HeadsetInput, TrackedPose};
use kanto::platform::headset::player_rig::PlayerRig;
use kanto::platform::storage::{Locations, Storage};
use kanto::scenario::Source;
use kanto::scene::{Scene, avatar};
use kanto::settings::Comfort;
use kanto::snapshot::{Bearer, Pose, Snapshot};
use kanto::ui::Request;
use kanto::ui::menu::Notice;

pub const FRAME: f64 = 1.0 / 90.0;
pub const HEAD: Vec3 = vec3(0.0, 1.6, 0.0);
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub fn tracked(pose: Pose) -> TrackedPose {
    TrackedPose { estimate: Some(pose), position: Some(pose.position), orientation: Some(pose.orientation) }
}

/// Upright at the middle of the room, with both hands before him.
pub fn standing() -> HeadsetInput {
    let hand = |x| Controller { grip: tracked(Pose::at(vec3(x, 1.2, -0.3))), ..Controller::default() };
    HeadsetInput {
        time: 0.0,
        visible: true,
        has_floor: true,
        head: tracked(Pose::at(HEAD)),
        hands: [hand(-0.2), hand(0.2)],
    }
}

pub fn source(overrides: &[&str]) -> Source {
    overrides
        .iter()
        .fold(Source::default().with("air.wind_speed=0"), |source, assignment| source.with(assignment))
}

pub struct Wearer {
    pub app: App,
    pub storage: Storage,
    /// For the next frame.
    pub next: FrameInput,
    pub player_rig: PlayerRig,
    pub input: HeadsetInput,
}

impl Wearer {
    pub fn in_a_run(overrides: &[&str]) -> Self {
        Self::new(App::playing(source(overrides)).unwrap(), Comfort::default(), 0.0, standing())
    }

    pub fn new(app: App, comfort: Comfort, arrival: f64, input: HeadsetInput) -> Self {
        Self::with_files(app, Locations::default(), comfort, arrival, input)
    }

    pub fn with_files(
        mut app: App,
        locations: Locations,
        comfort: Comfort,
        arrival: f64,
        input: HeadsetInput,
    ) -> Self {
        let storage = Storage::open(locations, &mut app, true).unwrap();
        app.enter_headset(comfort, arrival);
        let mut wearer = Self {
            app,
            storage,
            next: FrameInput::default(),
            player_rig: PlayerRig::new(input.head.estimate.unwrap()),
            input,
        };
        wearer.wait(FRAME);
        wearer
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as usize {
            let mut frame = FrameInput { elapsed: FRAME, ..std::mem::take(&mut self.next) };
            self.player_rig.read_input(&self.app, &self.input, &mut frame);
            let effects = self.app.update(frame);
            self.storage.exchange(&mut self.app, effects.tasks);
            self.storage.wait(&mut self.app);
            self.player_rig.follow_app(&self.app, effects.recentre, FRAME);
        }
    }

    pub fn signal(&mut self, signal: Signal) {
        self.next.signals.push(signal);
    }

    pub fn request(&mut self, request: Request) {
        self.next.requests.push(request);
    }

    pub fn close(&mut self) {
        self.storage.close(&mut self.app);
    }

    pub fn live(&self) -> &LiveRun {
        self.app.live_run().expect("a replay is on the screen")
    }

    /// Works one of a hand's controls, and lets it go.
    pub fn tap(&mut self, hand: usize, press: impl Fn(&mut Controller)) {
        let before = self.input.hands[hand];
        press(&mut self.input.hands[hand]);
        self.wait(2.0 * FRAME);
        self.input.hands[hand] = before;
        self.wait(2.0 * FRAME);
    }

    pub fn turn_hand(&mut self, hand: usize, orientation: Quat) {
        let grip = &mut self.input.hands[hand].grip;
        *grip = tracked(Pose { orientation, ..grip.estimate.unwrap() });
    }

    pub fn move_hand(&mut self, position: Vec3) {
        self.input.hands[RIGHT].grip = tracked(Pose::at(position));
    }

    /// Under `direct`, gets under the pole and waits until his teammate has stepped away.
    pub fn take_the_pole(&mut self) {
        if avatar::share_in_hand(&self.bearer().blend) > 0.0 {
            self.input.hands[self.app.comfort().main_hand()].grip = tracked(Pose::at(self.butt()));
            self.player_rig.recentre();
        }
        self.wait(3.0);
        assert_eq!(self.body().handover, 1.0);
    }

    pub fn body(&self) -> avatar::Wearer {
        self.player_rig.wearer(&self.app)
    }

    /// As the headset draws it.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.player_rig.fill(&mut scene, &self.app);
        scene
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.live().shown()
    }

    pub fn bearer(&self) -> &Bearer {
        self.snapshot().bearer.as_ref().unwrap()
    }

    /// Where the butt is in his room.
    pub fn butt(&self) -> Vec3 {
        self.player_rig.play_space().world_from_floor().inverse() * self.snapshot().support.as_vec3()
    }

    pub fn notice(&self) -> Option<Notice> {
        self.app.menu()?.notice.clone()
    }
}
