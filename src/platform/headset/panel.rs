//! The panel that carries the HUD and the menus: where it hangs, and what a controller points at on it.
//!
//! It is the desktop's own screen of 1280 × 720 points, mostly clear. It hangs in the room, never on the
//! head, and goes to the compositor as a layer of its own, so that its text is resampled only once.

use egui::{Event, PointerButton, Pos2, RawInput};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::scene::{FieldOfView, View};
use crate::snapshot::Pose;
use crate::ui::{self, Driver, Layout, Request, UiState};

/// Width and height, m, and the distance from the eyes. The smallest type is then about 0.7° high.
pub const SIZE: Vec2 = Vec2::new(1.92, 1.08);
const DISTANCE: f32 = 1.5;
/// How far to the left a menu opens in the street, rad.
const ASIDE: f32 = 0.42;
/// How far it is lowered during a run, m. What it then shows is 12° or more below the horizon.
const RUN_DROP: f32 = 0.32;
/// Below this line of the screen, in points, are a run's buttons.
pub(crate) const BUTTONS_TOP: f32 = 580.0;
/// The size of the UI on the panel, in points.
pub const POINTS: Vec2 = Vec2::new(1280.0, 720.0);

/// Ahead of `eyes`, upright, in the same frame. Its face looks along its +z.
pub fn pose_ahead(eyes: Pose) -> Pose {
    Pose::level(eyes.position, eyes.yaw()) * Pose::at(Vec3::NEG_Z * DISTANCE)
}

/// Low over the ground, out of the middle of the view.
pub(crate) fn pose_for_run(eyes: Pose) -> Pose {
    pose_ahead(eyes) * Pose::at(Vec3::NEG_Y * RUN_DROP)
}

/// A menu is a card on the panel's left half. It faces the player squarely, and in the street it stands
/// `aside`, to leave the kantō in sight.
pub(crate) fn pose_for_menu(eyes: Pose, aside: bool) -> Pose {
    let facing = Pose::level(eyes.position, eyes.yaw() + if aside { ASIDE } else { 0.0 });
    pose_ahead(facing) * Pose::at(Vec3::X * SIZE.x / 4.0)
}

/// Where a ray meets the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// On the screen, in points.
    pub point: Pos2,
    /// Along the ray, m.
    pub range: f32,
}

/// Both poses are in one frame.
pub(crate) fn hit(panel: Pose, aim: Pose) -> Option<Hit> {
    let ray = panel.inverse() * aim;
    let range = -ray.position.z / ray.ahead().z;
    let share = (ray.position + ray.ahead() * range).xy() / SIZE;
    let point = (share * Vec2::new(1.0, -1.0) + 0.5) * POINTS;
    let on_face = ray.position.z > 0.0 && range > 0.0 && share.abs().max_element() <= 0.5;
    on_face.then_some(Hit { point: Pos2::new(point.x, point.y), range })
}

/// The view through the panel as a window, so that captions on it lie over their subjects.
pub(crate) fn view_through(world_from_panel: Pose, eye: Vec3) -> View {
    let seen_from = world_from_panel.inverse() * eye;
    let angles = |corner: Vec2| ((corner - seen_from.xy()) / seen_from.z.max(0.1)).map(f32::atan);
    let (low, high) = (angles(-SIZE / 2.0), angles(SIZE / 2.0));
    let field = FieldOfView { left: low.x, right: high.x, up: high.y, down: low.y };
    View::new(eye, world_from_panel.orientation, field)
}

/// Its texture's size for eyes this many pixels wide: about one and a half texels to their pixel.
pub fn pixels(eye_width: u32) -> [u32; 2] {
    let unit = (eye_width / 16).clamp(48, 128);
    [16 * unit, 9 * unit]
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub at: Option<Pos2>,
    pub pressed: bool,
}

/// Lays out the UI for the panel, with the controller's ray as the pointer. It needs no GPU.
pub struct Panel {
    driver: Driver,
    before: Pointer,
    /// Where a release happens if the ray has left the panel.
    last_seen: Pos2,
}

impl Default for Panel {
    fn default() -> Self {
        let driver = Driver::default();
        // Pulling a trigger is slower than a click, and swings the ray.
        driver.context.options_mut(|options| {
            options.input_options.max_click_dist = 60.0;
            options.input_options.max_click_duration = f64::INFINITY;
        });
        Self { driver, before: Pointer::default(), last_seen: Pos2::ZERO }
    }
}

impl Panel {
    pub fn lay_out(
        &mut self,
        screen: &UiState,
        pointer: Pointer,
        pixels: [u32; 2],
    ) -> (Layout, Vec<Request>) {
        let input = RawInput { events: self.events(pointer), ..Default::default() };
        let mut requests = Vec::new();
        let layout = self
            .driver
            .lay_out(pixels, ui::pixels_per_point(pixels), input, |ui| requests.extend(ui::show(ui, screen)));
        (layout, requests)
    }

    fn events(&mut self, pointer: Pointer) -> Vec<Event> {
        let before = std::mem::replace(&mut self.before, pointer);
        let mut events = Vec::from_iter(pointer.at.map(Event::PointerMoved));
        self.last_seen = pointer.at.unwrap_or(self.last_seen);
        if pointer.pressed != before.pressed && (pointer.at.is_some() || before.pressed) {
            let (pos, pressed) = (self.last_seen, pointer.pressed);
            events.push(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            });
        }
        events.extend(pointer.at.is_none().then_some(Event::PointerGone));
        events
    }
}
