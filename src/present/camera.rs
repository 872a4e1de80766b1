//! How a flat picture is taken: the player's camera state, the shot that it gives, and changes to the framing.

use glam::{DVec2, Quat, Vec3};

use crate::replay::{Error, Frame, Gaze, Replay};
use crate::scene::{Camera, FieldOfView, FreeCamera, Look, View};
use crate::snapshot::Pose;

/// The view returns to the pole after this many seconds without a turn.
const GLANCE: f64 = 1.5;
/// The time constant of that return, s.
const RETURN: f64 = 0.35;
/// The time constant with which a held button looks up, s.
const LOOK_UP: f64 = 0.12;
/// A recorded head pose is averaged over this time before and after the moment, s. That removes tremor above 2 Hz,
/// and the centred window adds no lag.
const SMOOTHING: f64 = 0.5;
/// The number of samples on each side of the moment: one for each recorded pose, to avoid aliasing.
const SAMPLES: i32 = 15;
/// The vertical field of view for a tracked head, rad. A headset's own field would stretch the edges of a flat
/// screen.
pub(super) const HEAD_FIELD: f32 = 1.3;

/// The camera state: which camera has been chosen, and how far it is turned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    pub camera: Camera,
    pub look: Look,
    /// Seconds since the last turn.
    idle: f64,
    /// The camera to go back to when the lab closes.
    before_lab: Option<Camera>,
}

impl Viewpoint {
    pub fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }

    /// The viewpoint that a replay's player had.
    pub fn recorded(gaze: &Gaze) -> Self {
        let camera = Camera::ALL.into_iter().find(|camera| camera.key() == gaze.camera);
        let look = Look { yaw: gaze.look.x as f32, pitch: gaze.look.y as f32 };
        Self { look, ..Self::new(camera.unwrap_or(Camera::Audience)) }
    }

    /// The viewpoint in the form that a replay stores.
    pub fn gaze(&self) -> Gaze {
        let look = DVec2::new(self.look.yaw.into(), self.look.pitch.into());
        Gaze { camera: self.camera.key(), look, ..Gaze::default() }
    }

    pub(crate) fn shot(&self) -> Shot {
        Shot::Camera(self.camera, self.look)
    }

    pub(crate) fn switch_to(&mut self, camera: Camera) {
        (self.camera, self.look) = (camera, Look::default());
    }

    pub(crate) fn next_camera(&mut self) {
        self.switch_to(self.camera.next());
    }

    /// Switches to the orbit camera when the lab opens, and back when it closes.
    pub(crate) fn study(&mut self, in_lab: bool) {
        if in_lab {
            self.before_lab = Some(self.camera);
            self.switch_to(Camera::Orbit);
        } else if let Some(camera) = self.before_lab.take() {
            self.switch_to(camera);
        }
    }

    /// Turns the camera. `by` is (right, up), rad.
    pub fn turn(&mut self, by: DVec2) {
        let look = Look { yaw: self.look.yaw + by.x as f32, pitch: self.look.pitch + by.y as f32 };
        self.look = self.camera.limit(look);
    }

    /// Advances one frame of play. Applies the turn `by`, and returns an idle camera that follows the bearer to its
    /// default look. While `looks_up`, that camera zooms in on the lanterns.
    pub fn advance(&mut self, by: DVec2, looks_up: bool, elapsed: f64) {
        self.idle = if by == DVec2::ZERO { self.idle + elapsed } else { 0.0 };
        if self.camera.goes_with_bearer() && (looks_up || self.idle > GLANCE) {
            let (pitch, time) = if looks_up { (Look::CLOSE_UP, LOOK_UP) } else { (0.0, RETURN) };
            let kept = libm::exp(-elapsed / time) as f32;
            self.look = Look { yaw: self.look.yaw * kept, pitch: pitch + (self.look.pitch - pitch) * kept };
        }
        if looks_up {
            // The view comes back as soon as the button is released.
            self.idle = GLANCE;
        }
        self.turn(by);
    }
}

/// Where a flat picture is taken from: a camera, a tracked head, or the photo mode's free camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    Camera(Camera, Look),
    /// From a tracked head.
    Head(Pose),
    Free(FreeCamera),
}

impl Shot {
    /// The shot for a frame of a replay. If no viewpoint is `chosen`, it is the one that the player had.
    pub(crate) fn of_replay(
        replay: &Replay,
        frame: &Frame,
        chosen: Option<Viewpoint>,
    ) -> Result<Self, Error> {
        let recorded = Viewpoint::recorded(&frame.gaze);
        let is_bearer = recorded.camera == Camera::Bearer;
        // For a run played in a headset, the bearer's camera is the recorded head, until the viewer turns it.
        let is_his_own =
            |chosen: Viewpoint| is_bearer && chosen.shot() == Viewpoint::new(Camera::Bearer).shot();
        if frame.gaze.head.is_some() && chosen.is_none_or(is_his_own) {
            return Ok(Self::Head(smoothed_head(replay, frame.snapshot.time)?));
        }
        Ok(chosen.unwrap_or(recorded).shot())
    }
}

/// The head's pose, filtered with a Hann window. The filter is stateless, so a moment looks the same in every film.
fn smoothed_head(replay: &Replay, seconds: f64) -> Result<Pose, Error> {
    let camera = replay.frame_at(seconds)?.gaze.camera;
    let (mut total, mut position, mut orientation) = (0.0, Vec3::ZERO, Quat::IDENTITY * 0.0);
    for sample in 1 - SAMPLES..SAMPLES {
        let share = f64::from(sample) / f64::from(SAMPLES);
        let gaze = replay.frame_at(seconds + share * SMOOTHING)?.gaze;
        // A change of camera stays a cut.
        let Some(head) = gaze.head.filter(|_| gaze.camera == camera) else { continue };
        let weight = 1.0 + libm::cos(std::f64::consts::PI * share) as f32;
        total += weight;
        position += head.position * weight;
        // q and −q are one rotation, and must not cancel.
        orientation += head.orientation * weight.copysign(orientation.dot(head.orientation));
    }
    Ok(Pose { position: position / total, orientation: orientation.normalize() })
}

/// Changes to a camera's own framing: the player's field of view, and room for a menu or a timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// A factor on the picture's width and height on the image plane.
    pub field_of_view: f32,
    /// How far the subject is moved to the right, as a share of the half width.
    pub shift: f32,
    /// The share of the picture's height, at the bottom, that is kept clear of the subject.
    pub raise: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self { field_of_view: 1.0, shift: 0.0, raise: 0.0 }
    }
}

impl Framing {
    /// Moves only the picture's edges, like a shift lens, so verticals stay vertical.
    pub(super) fn apply(self, view: View) -> View {
        if self == Self::default() {
            return view;
        }
        let [left, right, up, down] = view.field.edges();
        let (middle, half_width) = (up.midpoint(down), (right - left) / 2.0 * self.field_of_view);
        let (top, height) = (middle + (up - middle) * self.field_of_view, (up - down) * self.field_of_view);
        let (half_width, height) = (half_width / (1.0 - self.raise), height / (1.0 - self.raise));
        let centre = left.midpoint(right) - self.shift * half_width;
        let field = FieldOfView::from_edges([centre - half_width, centre + half_width, top, top - height]);
        View { field, ..view }
    }
}
