//! The one frame builder. The window, the headset, photos and films each describe their frame as a
//! [`Presentation`], and get its [`Scene`] and its [`View`] from here, so that a moment looks the same in all.

mod aids;
mod camera;
mod ghost;

pub use camera::{Framing, Shot, Viewpoint};

use std::sync::Arc;

use crate::i18n::fonts::Fonts;
use crate::lab::{self, History, Lab};
use crate::replay::Frame;
use crate::run::Run;
use crate::scene::avatar::{HANDING_OVER, Wearer};
use crate::scene::{Camera, CircleColour, FieldOfView, Livery, Look, Scene, Style, Venue, View, people};
use crate::sim::town::Town;
use crate::sim::venue::OTHER_CIRCLE;
use crate::sim::{Control, MAX_EXTENSIONS, Rig};
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};

/// Everything that one frame depends on.
#[derive(Clone, Copy)]
pub struct Presentation<'a> {
    pub dimensions: &'a Dimensions,
    pub snapshot: &'a Snapshot,
    pub venue: Venue,
    /// See [`livery`].
    pub livery: Option<&'a Arc<Livery>>,
    /// The other poles.
    pub street: Option<&'a StreetSnapshot>,
    /// An earlier run, drawn translucent in the other circle.
    pub ghost: Option<(&'a Dimensions, &'a Snapshot)>,
    pub study: Option<Study<'a>>,
    /// The headset player who recorded this replay. See [`recorded_wearer`].
    pub recorded_wearer: Option<Wearer>,
    /// The player who is viewing this frame through a headset.
    pub wearer: Option<Wearer>,
    pub shot: Shot,
    pub framing: Framing,
    /// Whether to draw the aids for live play: the wind, the upright ticks and the edge of the circle.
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

impl<'a> Study<'a> {
    /// The forces on a moment of a replay. `rig` is built from the replay's scenario.
    pub fn of_replay(rig: &Rig, snapshot: &Snapshot, history: &'a History) -> Self {
        // The count comes from the file, and the rig has no kantō outside these.
        let fewest = rig.scenario.rig.extensions;
        let most = if rig.has_ground() { MAX_EXTENSIONS } else { fewest };
        Self::Forces { history, mass: rig.kanto(snapshot.extensions.min(most).max(fewest)).mass }
    }
}

impl<'a> Presentation<'a> {
    /// One kantō alone in its venue, from the bearer's camera.
    pub fn new(dimensions: &'a Dimensions, snapshot: &'a Snapshot, venue: Venue) -> Self {
        Self {
            dimensions,
            snapshot,
            venue,
            livery: None,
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
        scene.livery = self.livery.cloned();
        // The other poles.
        if let Some(street) = self.street {
            scene.add_street(street);
        }
        // The other circle. The lab's rows of poles need the room.
        let rival = snapshot.rival.as_deref().filter(|_| self.study.is_none());
        if let Some(rival) = rival {
            let style =
                Style { offset: OTHER_CIRCLE.as_vec3(), other: true, town: rival.town, ..Style::default() };
            scene.add_kanto(dimensions, &rival.snapshot, &style);
        }
        if let Some((dimensions, snapshot)) = self.ghost {
            ghost::add(&mut scene.shared.strokes, dimensions, snapshot);
        }
        if self.venue == Venue::Ground && snapshot.bearer.is_some() && self.study.is_none() {
            people::add_judges(scene, rival.and_then(|rival| rival.flags));
            people::add_band(scene, snapshot.time);
        }
        let circle = if rival.is_some() { CircleColour::Red } else { CircleColour::White };
        // The player's kantō and its bearer, plain or with the lab's marks.
        match self.study {
            Some(Study::Forces { history, mass }) => {
                lab::add_forces(scene, dimensions, snapshot, history, mass)
            }
            Some(Study::Lab { lab, run, history, phase }) => lab.add_to(scene, run, snapshot, history, phase),
            None => scene.add_kanto(dimensions, snapshot, &Style { circle, ..Style::default() }),
        }
        // The aids, while the bearer holds the pole.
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
        // The headset players come last, because an avatar may replace the simulated bearer.
        self.add_wearers(scene);
    }

    /// The view for a flat picture `aspect` times as wide as it is high.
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
            Shot::Head(pose) => View::from_head(pose, FieldOfView::symmetric(camera::HEAD_FIELD, aspect)),
            Shot::Free(camera) => camera.view(aspect),
        };
        self.framing.apply(view)
    }

    /// The view of the inset: the bearer close up in the lab, and otherwise the whole kantō.
    pub(crate) fn inset_view(&self, aspect: f32) -> View {
        let camera = if self.study.is_some() { Camera::Close } else { Camera::Audience };
        camera.view(self.dimensions, self.snapshot, Look::default(), aspect)
    }

    /// Adds the avatars. A recorded player who only steered would block the other cameras, so only that player's
    /// own view shows the avatar.
    fn add_wearers(&self, scene: &mut Scene) {
        let is_from_his_head = matches!(self.shot, Shot::Head(_)) && self.wearer.is_none();
        let recorded = self.recorded_wearer.filter(|recorded| recorded.is_bearer || is_from_his_head);
        for wearer in recorded.iter().chain(&self.wearer) {
            scene.add_avatar(self.dimensions, self.snapshot, wearer);
        }
    }
}

/// A town's lettering and crest, or `None` for the usual town. Keep it: a new one makes the renderer draw new textures.
pub fn livery(town: &Town, fonts: &Fonts) -> Option<Arc<Livery>> {
    (!town.is_default())
        .then(|| Arc::new(Livery::new(town, |character, side| fonts.rasterise(character, side))))
}

/// The headset player in a frame of a replay, or `None` for a run played on a screen. `control` is the replay's.
pub(crate) fn recorded_wearer(Frame { snapshot, gaze }: &Frame, control: Control) -> Option<Wearer> {
    Some(Wearer {
        world_from_head: gaze.head?,
        world_from_grips: gaze.hands,
        main_hand: usize::from(!gaze.left_handed),
        is_bearer: control == Control::Direct && Viewpoint::recorded(gaze).camera == Camera::Bearer,
        // The run's clock starts when the player takes the pole.
        handover: (snapshot.time / HANDING_OVER).clamp(0.0, 1.0),
    })
}
