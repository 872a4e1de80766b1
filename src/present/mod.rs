//! The one frame builder. The window, the headset, photos and films each describe their frame as a
//! [`Presentation`], and get its [`Scene`] and its [`View`] from here, so that a moment looks the same in all.

mod aids;
mod framing;
mod ghost;
mod shot;
mod viewpoint;
mod wearer;

pub use framing::Framing;
pub use shot::Shot;
pub use viewpoint::Viewpoint;
pub use wearer::recorded_wearer;

use crate::lab::{self, History, Lab};
use crate::run::Run;
use crate::scene::embodied::Wearer;
use crate::scene::{Camera, FieldOfView, Look, Scene, Style, Venue, View};
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};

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
    /// Whoever played a replay in a headset. See [`recorded_wearer`].
    pub recorded_wearer: Option<Wearer>,
    /// Whoever is looking at this frame through a headset.
    pub wearer: Option<Wearer>,
    pub shot: Shot,
    pub framing: Framing,
    /// Whether the wind, the upright and the edge of the circle are marked, as they are for someone who is playing.
    pub shows_aids: bool,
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
            recorded_wearer: None,
            wearer: None,
            shot: Shot::Camera(Camera::Bearer, Look::default()),
            framing: Framing::default(),
            shows_aids: false,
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
            // At the start the player's own eyes are inside the ghost's body.
            let has_body = !matches!(self.shot, Shot::Camera(Camera::Bearer, _));
            ghost::add(scene, dimensions, snapshot, has_body);
        }
        match self.study {
            Some(Study::Forces { history, mass }) => {
                lab::add_forces(scene, dimensions, snapshot, history, mass)
            }
            Some(Study::Lab { lab, run, history, phase }) => lab.add_to(scene, run, snapshot, history, phase),
            None => scene.add_kanto(dimensions, snapshot, &Style::default()),
        }
        if let Some(bearer) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding) {
            let strokes = &mut scene.overlay.in_world;
            if self.shows_aids {
                aids::add_circle(strokes, bearer);
                aids::add_wind(strokes, snapshot, bearer, self.venue);
            }
            if self.shows_cue {
                aids::add_cue(strokes, snapshot, bearer);
            }
            if let Shot::Camera(camera, look) = self.shot
                && camera.goes_with_bearer()
                && self.shows_aids
                && self.wearer.is_none()
            {
                aids::add_upright(&mut scene.overlay.on_top, snapshot, self.venue, look);
            }
        }
        self.add_wearers(scene);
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
            Shot::Head(pose) => View::from_head(pose, FieldOfView::symmetric(shot::HEAD_FIELD, aspect)),
            Shot::Free(camera) => camera.view(aspect),
        };
        self.framing.apply(view)
    }

    /// The second, small picture: the bearer close up in the lab, and otherwise the whole kantō.
    pub fn inset_view(&self, aspect: f32) -> View {
        let camera = if self.study.is_some() { Camera::Close } else { Camera::Audience };
        camera.view(self.dimensions, self.snapshot, Look::default(), aspect)
    }

    /// A recorded player who only steered stood where he would block the other cameras, so only his own shows him.
    fn add_wearers(&self, scene: &mut Scene) {
        let is_from_his_head = matches!(self.shot, Shot::Head(_)) && self.wearer.is_none();
        let recorded = self.recorded_wearer.filter(|recorded| recorded.is_bearer || is_from_his_head);
        for wearer in recorded.iter().chain(&self.wearer) {
            scene.embody(self.dimensions, self.snapshot, wearer);
        }
    }
}
