//! The player in the headset: where he stands, what he points at, and what his body tells the [`App`].
//!
//! Like the `App`, it has no device and no clock. The rules of the game are all the `App`'s.

use glam::{Vec3, Vec3Swizzles};

use super::buttons::Buttons;
use super::haptics::{self, Pulse};
use super::panel::{self, Hit, Pointer};
use super::room::{self, Footing, Room};
use super::senses::{Pose, Senses};
use super::steering::{Steer, Steering};
use crate::desktop::{App, Body};
use crate::input::{HandButton, Signal};
use crate::lab::{Exhibit, Lab};
use crate::replay;
use crate::scene::Camera;
use crate::sim::Control;
use crate::ui::menu::{Menu, Page};

/// What a place in the street was chosen for. When any of it changes, he is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Occasion {
    run: u64,
    camera: Camera,
    exhibit: Option<Exhibit>,
}

impl Occasion {
    fn of(app: &App) -> Self {
        // A test stand has no bearer whose place he could take.
        let is_vacant = app.camera() == Camera::Bearer && app.subject().1.bearer.is_none();
        let camera = if is_vacant { Camera::Audience } else { app.camera() };
        Self { run: app.runs_begun(), camera, exhibit: app.lab().map(Lab::exhibit) }
    }
}

pub struct Visitor {
    room: Room,
    /// As last seen, in the floor frame.
    head: Pose,
    senses: Senses,
    buttons: Buttons,
    steering: Steering,
    steer: Steer,
    occasion: Option<Occasion>,
    footing: Footing,
    /// In the bearer's own place, and not behind him or in the street.
    is_under_the_pole: bool,
    /// Where the open menu hangs, in the floor frame.
    menu: Option<Pose>,
    /// Whether the main hand points, and not the other.
    main_points: bool,
    /// Whether there was a menu, a replay or an ending to point at, in the last frame.
    at_leisure: bool,
}

impl Visitor {
    /// `head` is in the floor frame, and is taken as the centre of the room.
    pub fn new(head: Pose) -> Self {
        Self {
            room: Room::around(head),
            head,
            senses: Senses::default(),
            buttons: Buttons::default(),
            steering: Steering::default(),
            steer: Steer::default(),
            occasion: None,
            footing: Footing::default(),
            is_under_the_pole: false,
            menu: None,
            main_points: true,
            at_leisure: true,
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn senses(&self) -> &Senses {
        &self.senses
    }

    /// In the world.
    pub fn head(&self) -> Pose {
        self.room.world_from_floor() * self.head
    }

    pub fn is_under_the_pole(&self) -> bool {
        self.is_under_the_pole
    }

    /// One frame, the `App`'s included.
    pub fn update(&mut self, app: &mut App, senses: &Senses, elapsed: f64) {
        (self.senses, self.head) = (*senses, senses.head.estimate.unwrap_or(self.head));
        self.press_buttons(app);
        self.room.settle(&app.comfort(), senses.has_floor, elapsed as f32);
        // A click on the panel may have begun another run, whose replay must find him in his new place.
        if self.occasion != Some(Occasion::of(app)) {
            self.stand(app, 0.0);
        }
        self.steer = self.steering.read(app, senses, self.head, &self.room, elapsed);
        app.embody(self.body());
        app.update(elapsed);
        // In a run the main hand is busy.
        if std::mem::replace(&mut self.at_leisure, app.wants_pointer()) != self.at_leisure {
            self.main_points = self.at_leisure;
        }
        if app.take_recentring() {
            self.recentre();
        }
        self.stand(app, elapsed as f32);
        let hung = |menu: &Menu| match menu.root {
            // It fills the whole panel.
            Page::ScoreSheet => panel::hung_before(self.head),
            _ => panel::hung_for_menu(self.head, !self.is_under_the_pole),
        };
        self.menu = app.menu().map(|menu| self.menu.unwrap_or_else(|| hung(menu)));
    }

    /// Makes this the place, the bearing, the seated height and the resting hand.
    pub fn recentre(&mut self) {
        self.room.recentre(self.head);
        (self.steering, self.menu) = (Steering::default(), None);
    }

    /// In the floor frame. A menu opens wherever he is facing, and stays there; the HUD is always ahead.
    pub fn panel(&self) -> Pose {
        self.menu.unwrap_or(panel::hung_before(self.room.lookout()))
    }

    /// The pointing ray in the floor frame, and where it meets the panel.
    pub fn ray(&self, app: &App) -> Option<(Pose, Option<Hit>)> {
        let hand = if self.main_points { app.comfort().main_hand() } else { 1 - app.comfort().main_hand() };
        self.senses.hands[hand].aim.estimate.map(|aim| (aim, panel::hit(self.panel(), aim)))
    }

    pub fn pointer(&self, app: &App) -> Pointer {
        let trigger = if self.main_points { HandButton::Trigger } else { HandButton::OtherTrigger };
        Pointer {
            at: self.ray(app).and_then(|(_, hit)| Some(hit?.point)),
            pressed: self.buttons.is_down(trigger),
        }
    }

    /// What the main hand should feel.
    pub fn pulse(&self, app: &App) -> Option<Pulse> {
        let slip =
            if app.is_under_way() { haptics::slip(app.performance().shown(), self.steer.carry) } else { 0.0 };
        haptics::pulse(app.motors(), slip * app.settings().controls.rumble as f32)
    }

    fn press_buttons(&mut self, app: &mut App) {
        let comfort = app.comfort();
        let (main, other) =
            (&self.senses.hands[comfort.main_hand()], &self.senses.hands[1 - comfort.main_hand()]);
        for signal in self.buttons.read(main, other) {
            if let Signal::HandButton {
                button: pulled @ (HandButton::Trigger | HandButton::OtherTrigger),
                pressed: true,
            } = signal
            {
                self.main_points = pulled == HandButton::Trigger;
                app.step_under();
            }
            app.controls.receive(signal);
        }
        if let Some(leftward) = self.buttons.flick(other).filter(|_| comfort.snap_turn > 0.0) {
            self.room.snap_turn(self.head.position, leftward * (comfort.snap_turn as f32).to_radians());
            // The room has turned under his hand.
            self.steering.let_go();
        }
    }

    fn body(&self) -> Body {
        let in_world = |pose| {
            let Pose { position, orientation } = self.room.world_from_floor() * pose;
            replay::Pose { position: position.as_dvec3(), orientation: orientation.as_dquat() }
        };
        Body {
            head: Some(in_world(self.head)),
            hands: self.senses.hands.map(|hand| hand.grip.position.and(hand.grip.estimate).map(in_world)),
            tilt: self.steer.tilt,
            carry: self.steer.carry.map(Vec3::as_dvec3),
            is_lost: self.steer.is_lost,
        }
    }

    /// In the bearer's place he goes where the bearer does. In the street he stays where he was put.
    fn stand(&mut self, app: &App, elapsed: f32) {
        let (_, snapshot) = app.subject();
        let occasion = Occasion::of(app);
        let bearer = snapshot.bearer.as_ref().filter(|_| occasion.camera == Camera::Bearer);
        let before = self.occasion.replace(occasion);
        if before.is_none_or(|before| before.run != occasion.run) {
            self.steering.let_go();
        }
        self.menu.take_if(|_| before.is_some_and(|before| before.camera != occasion.camera));
        let stands_back = app.comfort().stand_back > 0.0 && app.control() != Control::Direct;
        self.is_under_the_pole = bearer.is_some() && !stands_back;
        let is_new = before != Some(occasion);
        if let Some(bearer) = bearer {
            self.footing = Footing::of(bearer, &app.comfort(), app.control());
        } else if is_new {
            let view = app.presentation().view(1.0);
            let camera = Pose { position: view.position, orientation: view.world_from_view };
            self.footing = room::in_the_street(camera, snapshot.support.xz().as_vec2());
        }
        if is_new {
            self.room.cut_to(self.footing)
        } else {
            self.room.slide_to(self.footing, &app.comfort(), elapsed)
        }
    }
}
