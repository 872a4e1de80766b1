//! The player in the headset: where he stands, what he points at, and the input that his body gives the [`App`].
//!
//! It has no device and no clock. The rules of the game are all in the `App`.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::carry;
use super::centring::{Centring, Observation};
use super::haptics::{self, Load, Pulse};
use super::input::{Buttons, HeadsetInput};
use super::panel::{self, Hit, Pointer};
use super::play_space::{self, Placement, PlaySpace};
use super::steering::{Steer, Steering};
use crate::app::{App, Body, FrameInput};
use crate::input::{HandButton, Motors, Signal};
use crate::lab::{Exhibit, Lab};
use crate::present::Presentation;
use crate::scene::avatar::{HANDING_OVER, Wearer};
use crate::scene::{Camera, Scene};
use crate::sim::Control;
use crate::snapshot::Pose;
use crate::ui::menu::{Menu, Page};

/// How long the panel's buttons stay during a run after the player last asked for them or pointed at them, s.
const BUTTONS_SECONDS: f64 = 3.0;
/// The player is looking at his palm when it is within this range of his eyes, m, within the first angle of his line
/// of sight, and faces him within the second, rad.
const PALM_RANGE: f32 = 0.6;
const PALM_ANGLES: [f32; 2] = [0.5, 0.7];
/// How long the teammate takes to take the pole back, s.
const HAND_BACK_SECONDS: f64 = 0.5;

/// What the player's placement depends on. When it changes, he is teleported.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PlacementKey {
    run: [u64; 2],
    camera: Camera,
    exhibit: Option<Exhibit>,
    /// The bearer whom he is with. A hand-over is a cut through darkness.
    bearer: Option<usize>,
}

impl PlacementKey {
    fn of(app: &App) -> Self {
        // A test stand has no bearer whose place he could take.
        let is_vacant = app.camera() == Camera::Bearer && app.subject().1.bearer.is_none();
        let camera = if is_vacant { Camera::Audience } else { app.camera() };
        let bearer =
            app.subject().1.bearer.as_ref().filter(|_| camera == Camera::Bearer).map(|bearer| bearer.number);
        Self { run: app.run_id(), camera, exhibit: app.lab().map(Lab::exhibit), bearer }
    }
}

pub struct PlayerRig {
    play_space: PlaySpace,
    /// The last known head pose, in the floor frame.
    head: Pose,
    input: HeadsetInput,
    centring: Centring,
    /// Whether the other controller is standing in for a main one that is asleep.
    uses_spare_hand: bool,
    /// The hand that was the main one in the last frame.
    main_hand: Option<usize>,
    buttons: Buttons,
    steering: Steering,
    steer: Steer,
    placement_key: Option<PlacementKey>,
    placement: Placement,
    /// Whether he is in the bearer's place or close behind, and not standing back or in the street.
    is_under_the_pole: bool,
    /// Whether he is in the bearer's place, under `direct`.
    is_bearer: bool,
    /// See [`Wearer::handover`].
    handover: f64,
    load: Load,
    /// Whether the panel shows a run, and not a replay or the lab.
    is_in_run: bool,
    /// How much longer the panel's buttons stay during a run.
    buttons_seconds_left: f64,
    /// Where the open menu hangs, in the floor frame.
    menu: Option<Pose>,
    /// Whether the main hand points, and not the other.
    main_points: bool,
    /// Whether the last frame had a menu, a replay or an ending to point at.
    had_pointer: bool,
}

impl PlayerRig {
    /// `head` is in the floor frame, and is taken as the centre of the room.
    pub fn new(head: Pose) -> Self {
        Self {
            play_space: PlaySpace::around(head),
            head,
            input: HeadsetInput::default(),
            centring: Centring::default(),
            uses_spare_hand: false,
            main_hand: None,
            buttons: Buttons::default(),
            steering: Steering::default(),
            steer: Steer::default(),
            placement_key: None,
            placement: Placement::default(),
            is_under_the_pole: false,
            is_bearer: false,
            handover: 0.0,
            load: Load::default(),
            is_in_run: false,
            buttons_seconds_left: 0.0,
            menu: None,
            main_points: true,
            had_pointer: true,
        }
    }

    pub fn play_space(&self) -> &PlaySpace {
        &self.play_space
    }

    pub fn input(&self) -> &HeadsetInput {
        &self.input
    }

    /// The head's pose in the world.
    pub fn head(&self) -> Pose {
        self.play_space.world_from_floor() * self.head
    }

    pub fn is_under_the_pole(&self) -> bool {
        self.is_under_the_pole
    }

    /// Replaces the scene's contents with the current frame, including the player's body.
    pub fn fill(&self, scene: &mut Scene, app: &App) {
        Presentation { wearer: Some(self.wearer(app)), ..app.presentation() }.fill(scene);
    }

    /// The player's body, for drawing.
    pub fn wearer(&self, app: &App) -> Wearer {
        let world_from_floor = self.play_space.world_from_floor();
        Wearer {
            world_from_head: self.head(),
            world_from_grips: self
                .input
                .hands
                .map(|hand| hand.grip.estimate.map(|grip| world_from_floor * grip)),
            main_hand: app.comfort().main_hand(),
            is_bearer: self.is_bearer,
            handover: self.handover,
        }
    }

    /// Under `direct`, how far he should move the support, (x, z) in m, unless the cue is switched off.
    pub fn cue(&self, app: &App) -> Option<DVec2> {
        let (run, snapshot) = app.players_run().map(|live| (live.run(), live.shown()))?;
        self.steer.carry.filter(|_| app.shows_cue())?;
        carry::cue(snapshot, run.rig().kanto(snapshot.extensions).mass, run.scenario().gravity)
    }

    /// Under `direct`, whether the technique wants his hand at the butt, and it is not there yet.
    pub fn awaits_hand(&self) -> bool {
        self.steer.awaits_hand
    }

    /// The first half of a frame, before the app is updated: adds the buttons and the tracked body to `frame`.
    pub fn read_input(&mut self, app: &App, input: &HeadsetInput, frame: &mut FrameInput) {
        let elapsed = frame.elapsed;
        (self.input, self.head) = (*input, input.head.estimate.unwrap_or(self.head));
        self.choose_hands(app);
        self.update_button_timer(app, elapsed);
        let pulled_trigger = self.press_buttons(app, &mut frame.signals, elapsed);
        self.update_centre(app, frame);
        self.play_space.advance(&app.comfort(), input.has_floor, elapsed as f32);
        // A reply from storage may have begun another run, whose replay must start with the new position.
        if self.placement_key != Some(PlacementKey::of(app)) {
            self.update_placement(app, 0.0);
        }
        self.steer = self.steering.read(app, input, self.head, &self.play_space, elapsed);
        frame.body = Body { pulled_trigger, ..self.body() };
    }

    /// The second half of a frame, after the app is updated: moves the play space and the panel.
    pub fn follow_app(&mut self, app: &App, recentre: bool, elapsed: f64) {
        self.update_load(app, elapsed);
        self.is_in_run = app.viewer().is_none() && app.lab().is_none();
        // In a run the main hand steers, so the other hand points.
        if std::mem::replace(&mut self.had_pointer, app.wants_pointer()) != self.had_pointer {
            self.main_points = self.had_pointer;
        }
        if recentre {
            self.recentre();
        }
        self.update_placement(app, elapsed as f32);
        let hung = |menu: &Menu| match menu.root {
            // It fills the whole panel.
            Page::ScoreSheet => panel::pose_ahead(self.head),
            _ => panel::pose_for_menu(self.head, !self.is_under_the_pole),
        };
        self.menu = app.menu().map(|menu| self.menu.unwrap_or_else(|| hung(menu)));
    }

    /// Takes the current head and hand as the centre, heading, seated height and neutral pose.
    pub fn recentre(&mut self) {
        self.play_space.recentre(self.head);
        self.centring.confirm();
        (self.steering, self.menu) = (Steering::default(), None);
    }

    /// Recentres after the runtime has moved its reference space. The hand is on the runtime's button, so its neutral
    /// pose is taken later.
    pub(crate) fn follow_reference_space(&mut self) {
        self.move_centre(self.head);
    }

    /// Passes on what the headset's presence sensor says, if it has one.
    pub fn set_presence(&mut self, is_worn: Option<bool>) {
        self.centring.presence = is_worn;
    }

    fn move_centre(&mut self, centre: Pose) {
        self.play_space.recentre(centre);
        (self.steering, self.menu) = (Steering::after_interruption(), None);
    }

    fn update_centre(&mut self, app: &App, frame: &FrameInput) {
        let seen = Observation {
            head: self.head,
            centre: self.play_space.eye_origin(),
            has_floor: self.input.has_floor,
            pressed_button: frame.signals.iter().any(Signal::is_press),
        };
        if let Some(centre) = self.centring.update(app, seen, frame.elapsed) {
            // A menu that he is clicking on must stay under the ray.
            let pointer = self.pointer(app);
            let menu = self.menu.filter(|_| pointer.pressed && pointer.at.is_some());
            self.move_centre(centre);
            self.menu = menu;
        }
    }

    /// Lets the other controller steer and point while the main one is asleep. The steering hand never changes by
    /// itself in the middle of a run: the run pauses first, and resuming without the main controller changes it.
    fn choose_hands(&mut self, app: &App) {
        let main = app.comfort().main_hand();
        if self.main_hand.replace(main).is_some_and(|before| before != main) {
            (self.buttons, self.steering, self.steer) =
                (Buttons::default(), Steering::after_interruption(), Steer::default());
        }
        let preferred = app.settings().vr.main_hand();
        let is_awake = |hand: usize| self.input.hands[hand].grip.orientation.is_some();
        let is_resumed_without = self.steer.is_lost && app.is_under_way() && !is_awake(main);
        let is_before_run = app.players_run().is_none() || !self.steering.has_seen_hand();
        if is_awake(preferred) && (!app.is_under_way() || is_resumed_without) {
            self.uses_spare_hand = false;
        } else if !is_awake(preferred) && is_awake(1 - preferred) && (is_before_run || is_resumed_without) {
            self.uses_spare_hand = true;
        }
        let [main_aims, other_aims] =
            [main, 1 - main].map(|hand| self.input.hands[hand].aim.estimate.is_some());
        if main_aims != other_aims && !is_awake(if main_aims { 1 - main } else { main }) {
            self.main_points = main_aims;
        }
    }

    /// The panel's pose in the floor frame. A menu opens where the player is facing and stays there. The HUD is
    /// always ahead.
    pub fn panel(&self) -> Pose {
        let hung = if self.is_in_run { panel::pose_for_run } else { panel::pose_ahead };
        self.menu.unwrap_or(hung(self.play_space.eye_origin()))
    }

    /// The pointing ray in the floor frame, and where it meets the panel. In a run there is none until he asks.
    pub fn ray(&self, app: &App) -> Option<(Pose, Option<Hit>)> {
        let hand = if self.main_points { app.comfort().main_hand() } else { 1 - app.comfort().main_hand() };
        let is_wanted = app.wants_pointer() || self.buttons_seconds_left > 0.0;
        self.input.hands[hand]
            .aim
            .estimate
            .filter(|_| is_wanted)
            .map(|aim| (aim, panel::hit(self.panel(), aim)))
    }

    pub fn pointer(&self, app: &App) -> Pointer {
        let trigger = if self.main_points { HandButton::Trigger } else { HandButton::OtherTrigger };
        Pointer {
            at: self.ray(app).and_then(|(_, hit)| Some(hit?.point)),
            pressed: self.buttons.is_down(trigger),
        }
    }

    pub(super) fn buttons_down(&self) -> usize {
        self.buttons.count_down()
    }

    /// The vibration for the main controller.
    pub fn pulse(&self, app: &App) -> Option<Pulse> {
        let (_, snapshot) = app.subject();
        let drag = self.steer.carry.map_or(0.0, |wanted| haptics::drag(snapshot, wanted));
        let (motors, strength) = (app.motors(), app.settings().controls.rumble);
        let strong = motors.strong.max(f64::from(self.load.hum()) * strength);
        haptics::pulse(Motors { strong, ..motors }, snapshot.warnings().slip > 0.0, drag * strength as f32)
    }

    /// Follows the hand-over from the teammate, and the load that comes with it.
    fn update_load(&mut self, app: &App, elapsed: f64) {
        let (_, snapshot) = app.subject();
        let is_up = snapshot.bearer.as_ref().is_some_and(|bearer| bearer.holding);
        let change =
            if self.steer.has_pole || !is_up { elapsed / HANDING_OVER } else { -elapsed / HAND_BACK_SECONDS };
        self.handover = (self.handover + change).clamp(0.0, 1.0);
        let is_loaded = self.steer.has_pole && is_up && app.is_under_way();
        self.load.follow(is_loaded.then(|| snapshot.support_force.as_vec3()), elapsed as f32);
    }

    /// A run's buttons come when he looks at his free palm, and stay while he points at them.
    fn update_button_timer(&mut self, app: &App, elapsed: f64) {
        let other = 1 - app.comfort().main_hand();
        let looks_at_palm = self.input.hands[other].grip.estimate.is_some_and(|grip| {
            // A grip's +x comes out of the left palm, and goes into the right.
            let palm = grip.orientation * Vec3::X * [1.0, -1.0][other];
            let to_hand = grip.position - self.head.position;
            to_hand.length() < PALM_RANGE
                && to_hand.angle_between(self.head.ahead()) < PALM_ANGLES[0]
                && palm.angle_between(-to_hand) < PALM_ANGLES[1]
        });
        let points_at_them = self.buttons_seconds_left > 0.0
            && self.pointer(app).at.is_some_and(|at| at.y > panel::BUTTONS_TOP);
        self.buttons_seconds_left = match (app.menu(), looks_at_palm || points_at_them) {
            (Some(_), _) => 0.0,
            (None, true) => BUTTONS_SECONDS,
            (None, false) => self.buttons_seconds_left - elapsed,
        };
    }

    /// Returns whether a trigger was pulled.
    fn press_buttons(&mut self, app: &App, signals: &mut Vec<Signal>, elapsed: f64) -> bool {
        let mut pulled_trigger = false;
        let comfort = app.comfort();
        let (main, other) =
            (&self.input.hands[comfort.main_hand()], &self.input.hands[1 - comfort.main_hand()]);
        for signal in self.buttons.read(main, other) {
            if let Signal::HandButton {
                button: pulled @ (HandButton::Trigger | HandButton::OtherTrigger),
                pressed: true,
            } = signal
            {
                self.main_points = pulled == HandButton::Trigger;
                if app.menu().is_none() && !app.is_arriving() {
                    self.buttons_seconds_left = BUTTONS_SECONDS;
                }
                pulled_trigger = true;
            }
            signals.push(signal);
        }
        if let Some(leftward) = self.buttons.flick(other, elapsed).filter(|_| comfort.snap_turn > 0.0) {
            self.play_space.snap_turn(self.head.position, leftward * (comfort.snap_turn as f32).to_radians());
            // The room has turned under his hand.
            self.steering.release_pole();
        }
        pulled_trigger
    }

    fn body(&self) -> Body {
        let in_world = |pose: Pose| self.play_space.world_from_floor() * pose;
        Body {
            head: Some(in_world(self.head)),
            hands: self.input.hands.map(|hand| hand.grip.position.and(hand.grip.estimate).map(in_world)),
            tilt: self.steer.tilt,
            carry: self.steer.carry.map(Vec3::as_dvec3),
            awaits_hand: self.steer.awaits_hand,
            awaits_rest: self.steer.awaits_rest,
            heading: self.play_space.heading().into(),
            is_absent: self.centring.is_absent(),
            uses_spare_hand: self.uses_spare_hand,
            is_lost: self.steer.is_lost,
            wants_buttons: self.buttons_seconds_left > 0.0,
            pulled_trigger: false,
        }
    }

    /// Follows the bearer when the player is with him. In the street the player stays where he was placed.
    fn update_placement(&mut self, app: &App, elapsed: f32) {
        let (_, snapshot) = app.subject();
        let placement_key = PlacementKey::of(app);
        let bearer = snapshot.bearer.as_ref().filter(|_| placement_key.camera == Camera::Bearer);
        let before = self.placement_key.replace(placement_key);
        if before.is_none_or(|before| before.run != placement_key.run) {
            self.steering.release_pole();
            self.handover = 0.0;
        }
        self.menu.take_if(|_| before.is_some_and(|before| before.camera != placement_key.camera));
        self.is_bearer = bearer.is_some() && app.control() == Control::Direct && app.viewer().is_none();
        self.is_under_the_pole = self.is_bearer || bearer.is_some() && app.comfort().stand_back == 0.0;
        let is_new = before != Some(placement_key);
        if let Some(bearer) = bearer {
            self.placement = Placement::of(bearer, &app.comfort(), self.is_bearer);
        } else if is_new {
            let camera = app.presentation().view(1.0).pose();
            self.placement = play_space::in_the_street(camera, snapshot.support.xz().as_vec2());
        }
        if is_new {
            self.play_space.cut_to(self.placement)
        } else {
            self.play_space.slide_to(self.placement, &app.comfort(), elapsed)
        }
    }
}
