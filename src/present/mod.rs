//! The one frame builder. The window, the headset, photos and films each describe their frame as a
//! [`Presentation`], and get its [`Scene`] and its [`View`] from here, so that a moment looks the same in all.

mod framing;
mod ghost;
mod shot;
mod viewpoint;

use glam::Vec3;

pub use framing::Framing;
pub use shot::Shot;
pub use viewpoint::Viewpoint;

use crate::lab::marks::{JADE, light};
use crate::lab::{self, History, Lab};
use crate::replay::Gaze;
use crate::run::Run;
use crate::scene::{Camera, Look, Overlay, Scene, Stroke, Style, Venue, View};
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};

/// How far from the bearer the cue's mark is when it asks for full stick, and its size, m.
const CUE_REACH: f32 = 2.0;
const CUE_RADIUS: f32 = 0.4;

/// Everything that one frame depends on.
#[derive(Clone, Copy)]
pub struct Presentation<'a> {
    pub dimensions: &'a Dimensions,
    pub snapshot: &'a Snapshot,
    pub venue: Venue,
    /// The other poles.
    pub street: Option<&'a StreetSnapshot>,
    /// An earlier run, drawn as pale light.
    pub ghost: Option<(&'a Dimensions, &'a Snapshot)>,
    pub study: Option<Study<'a>>,
    /// The player's tracked head and hands, live or as recorded. A run on a screen has none.
    pub gaze: Gaze,
    pub shot: Shot,
    pub framing: Framing,
    /// Whether the balance cue is marked on the ground.
    pub shows_cue: bool,
    pub reduced_flicker: bool,
    pub reduced_motion: bool,
}

/// What the lab draws in place of the plain kantō.
#[derive(Clone, Copy)]
pub enum Study<'a> {
    /// The forces on a replay's kantō of `mass` kg.
    Forces { history: &'a History, mass: f64 },
    /// The lab of a live run, which is `phase` of the way through a tick.
    Lab { lab: &'a Lab, run: &'a Run, history: &'a History, phase: f64 },
}

impl<'a> Presentation<'a> {
    /// One kantō alone in its venue, from the bearer's camera.
    pub fn new(dimensions: &'a Dimensions, snapshot: &'a Snapshot, venue: Venue) -> Self {
        Self {
            dimensions,
            snapshot,
            venue,
            street: None,
            ghost: None,
            study: None,
            gaze: Gaze::default(),
            shot: Shot::Camera(Camera::Bearer, Look::default()),
            framing: Framing::default(),
            shows_cue: false,
            reduced_flicker: false,
            reduced_motion: false,
        }
    }

    /// Replaces the scene's contents, reusing its memory.
    pub fn fill(&self, scene: &mut Scene) {
        let Self { dimensions, snapshot, .. } = *self;
        scene.clear();
        (scene.venue, scene.steady_flames) = (self.venue, self.reduced_flicker);
        if let Some(street) = self.street {
            scene.add_street(street);
        }
        if let Some((dimensions, snapshot)) = self.ghost {
            ghost::add(scene, dimensions, snapshot);
        }
        match self.study {
            Some(Study::Forces { history, mass }) => {
                lab::add_forces(scene, dimensions, snapshot, history, mass)
            }
            Some(Study::Lab { lab, run, history, phase }) => lab.add_to(scene, run, snapshot, history, phase),
            None => scene.add_kanto(dimensions, snapshot, &Style::default()),
        }
        if self.shows_cue {
            add_cue(&mut scene.overlay, snapshot);
        }
        self.add_tracked_player(scene);
    }

    /// For a flat picture `aspect` times as wide as it is high.
    pub fn view(&self, aspect: f32) -> View {
        let Self { dimensions, snapshot, .. } = *self;
        let view = match self.shot {
            Shot::Camera(_, look)
                if let Some(Study::Lab { lab, .. }) = self.study
                    && let Some(line_up) = lab.view(snapshot, look, aspect) =>
            {
                line_up
            }
            Shot::Camera(camera, look) if self.reduced_motion => {
                camera.at(self.venue).steady_view(dimensions, snapshot, look, aspect)
            }
            Shot::Camera(camera, look) => camera.at(self.venue).view(dimensions, snapshot, look, aspect),
            Shot::Head { pose, is_bearer } => shot::from_head(pose, is_bearer, aspect),
            Shot::Free(camera) => camera.view(aspect),
        };
        self.framing.apply(view)
    }

    /// The second, small picture: the bearer close up in the lab, and otherwise the whole kantō.
    pub fn inset_view(&self, aspect: f32) -> View {
        let camera = if self.study.is_some() { Camera::Close } else { Camera::Audience };
        camera.view(self.dimensions, self.snapshot, Look::default(), aspect)
    }

    /// What a player in a headset saw of himself, for a picture taken from his head.
    fn add_tracked_player(&self, scene: &mut Scene) {
        let Shot::Head { is_bearer, .. } = self.shot else { return };
        if let Some(head) = self.gaze.head.filter(|_| is_bearer) {
            let side = if self.gaze.left_handed { -1.0 } else { 1.0 };
            scene.embody(self.dimensions, self.snapshot, head.position.as_vec3(), side);
        }
        for hand in self.gaze.hands.iter().flatten() {
            scene.add_controller(hand.position.as_vec3(), hand.orientation.as_quat());
        }
    }
}

/// The lean dial's diamond again, on the ground where the bearer must go.
fn add_cue(overlay: &mut Overlay, snapshot: &Snapshot) {
    let Some(cue) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding).and_then(|bearer| bearer.cue)
    else {
        return;
    };
    let centre =
        snapshot.support.as_vec3().with_y(0.03) + Vec3::new(cue.x as f32, 0.0, -cue.y as f32) * CUE_REACH;
    let corners =
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X].map(|corner| centre + corner * CUE_RADIUS);
    overlay
        .in_world
        .extend(corners.windows(2).map(|side| Stroke::line(side[0], side[1], light(JADE, 1.0), 3.0)));
}
