//! What to draw, as plain data: a pure function of the dimensions, a snapshot and a style.
//!
//! A [`Scene`] is cleared and filled each frame, and keeps its allocations. It does not depend on the view, so both
//! eyes of a headset and the inset share one. Everything is f32, in metres, in the world frame.

pub mod avatar;
mod band;
pub mod bearer;
mod camera;
mod decals;
pub mod draw_list;
mod environment;
pub mod frustum;
mod gohei;
pub mod lantern;
pub mod mesh;
pub(crate) mod noise;
pub mod people;
pub mod pole;
mod primitives;
mod props;
mod rigging;
mod shadow;
mod spectator;
pub mod street;
mod stroke;
pub mod textures;
pub mod town;
mod view;

use std::sync::Arc;

use glam::{DVec3, Vec3};

pub use camera::{Camera, FreeCamera, Look};
pub use decals::CIRCLE_RADIUS;
pub use environment::Environment;
pub use stroke::{Overlay, Stroke};
pub use view::{FieldOfView, View};

use crate::sim::Prop;
use crate::sim::body::RIGHT;
pub use crate::sim::venue::Venue;
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};
use bearer::{Appearance, BodyFade, Looks, effort};
use lantern::{LanternInstance, Light};
use mesh::{Mesh, Vertex};
use shadow::Shadow;
pub use textures::Livery;

/// Everything that moves in one frame.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The lanterns' paper shells.
    pub lanterns: Vec<LanternInstance>,
    /// The lanterns whose candles and flames are drawn. Only near lanterns need them.
    pub candles: Vec<LanternInstance>,
    pub lights: Vec<Light>,
    /// For the night. The sun's depends on the view.
    pub lantern_shadow: Shadow,
    /// What every view shows.
    pub shared: Geometry,
    /// The simulated bearer.
    pub third_person: Geometry,
    /// What a player in a headset sees in place of `third_person`, with his own body in it. Empty on a screen.
    pub first_person: Geometry,
    /// Where the bearer is in `third_person`'s mesh, of which he is the last part.
    pub body_fade: Option<BodyFade>,
    /// Lines and dots for the caller to add.
    pub overlay: Overlay,
    /// The venue, the weather and the other poles.
    pub environment: Environment,
    /// The venue for a kantō with a bearer. [`Self::clear`] keeps it.
    pub venue: Venue,
    /// Turns off the candles' flicker, for accessibility. [`Self::clear`] keeps it.
    pub steady_flames: bool,
    /// The player's town, unless it is the usual one. [`Self::clear`] keeps it.
    pub livery: Option<Arc<Livery>>,
}

/// Triangles and thin lines that are shown or hidden together.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    pub mesh: Mesh,
    pub strokes: Vec<Stroke>,
}

/// How one kantō is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Added to every position, m, to place several kantō side by side.
    pub offset: Vec3,
    pub pole: PoleColour,
    /// Whether this is someone else's kantō, whose bearer is drawn whole in a first-person view too.
    pub other: bool,
    /// Whose crest and coats it has. The player's town is 0.
    pub town: usize,
    /// The colour of its circle on the contest's ground.
    pub circle: CircleColour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CircleColour {
    #[default]
    White,
    Red,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PoleColour {
    #[default]
    Bamboo,
    /// Bending stress on [`stress_colour`]'s scale, which ends at `full_scale` Pa.
    Stress { full_scale: f32 },
}

/// The colour of a stress from 0 to 1 of full scale, in sRGB. It brightens steadily, from violet through
/// red to pale yellow, so it reads without colour vision too.
pub fn stress_colour(share: f32) -> [u8; 3] {
    const STOPS: [[f32; 3]; 4] = [[50., 50., 170.], [170., 50., 150.], [250., 110., 50.], [255., 245., 160.]];
    let place = share.clamp(0.0, 1.0) * 3.0;
    let stop = (place as usize).min(2);
    let colour = Vec3::from(STOPS[stop]).lerp(Vec3::from(STOPS[stop + 1]), place - stop as f32);
    colour.to_array().map(|channel| channel as u8)
}

impl Scene {
    pub fn clear(&mut self) {
        self.lanterns.clear();
        self.candles.clear();
        self.lights.clear();
        for geometry in [&mut self.shared, &mut self.third_person, &mut self.first_person] {
            geometry.mesh.clear();
            geometry.strokes.clear();
        }
        (self.body_fade, self.lantern_shadow) = (None, Shadow::default());
        self.overlay.clear();
        self.environment.clear();
    }

    /// The body that a view shows, and its vertices. If any must fade, the vertices are a copy in `scratch`.
    pub fn body_seen_from<'a>(
        &'a self,
        view: &View,
        scratch: &'a mut Vec<Vertex>,
    ) -> (&'a Geometry, &'a [Vertex]) {
        if view.first_person && !self.first_person.mesh.indices.is_empty() {
            return (&self.first_person, &self.first_person.mesh.vertices);
        }
        let body = &self.third_person;
        let vertices = &body.mesh.vertices[..];
        (body, self.body_fade.map_or(vertices, |own| own.seen_from(view, vertices, scratch)))
    }

    /// Adds the other poles. The scene only copies them, because each view culls them separately.
    pub fn add_street(&mut self, street: &StreetSnapshot) {
        self.environment.street.copy_from(street);
    }

    /// Adds a kantō with its bearer, circle and sparks, at the snapshot's time.
    pub fn add_kanto(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, style: &Style) {
        let kanto = Kanto { dimensions, snapshot, style };
        // The kantō itself.
        let (first_lantern, first_light) = (self.lanterns.len(), self.lights.len());
        lantern::add_all(self, &kanto);
        rigging::add(&mut self.shared, &kanto, &self.lanterns[first_lantern..]);
        gohei::add(&mut self.shared.strokes, &kanto);
        self.shared.strokes.extend(snapshot.sparks.iter().map(|spark| decals::spark(&kanto, spark)));

        pole::add(&mut self.shared.mesh, &kanto);
        if dimensions.flower_hat {
            props::add_flower_hat(&mut self.shared.mesh, &kanto);
        }

        // The venue. A test stand has neither a venue nor a bearer.
        let Some(bearer) = &snapshot.bearer else { return };
        decals::add_circle(&mut self.shared, &kanto, self.venue);
        let environment = &mut self.environment;
        (environment.venue, environment.steady_flames) = (Some(self.venue), self.steady_flames);
        (environment.time, environment.wind) = (snapshot.time, snapshot.wind.as_vec3());
        environment.crowd = snapshot.crowd;
        people::add_team(self, &kanto);
        if !style.other {
            let lanterns = self.lanterns[first_lantern..].iter().map(|lantern| lantern.centre);
            self.environment.own_lanterns = lanterns.sum::<Vec3>() / snapshot.lanterns.len().max(1) as f32;
            self.environment.own_support = kanto.place(snapshot.support);
            self.lantern_shadow = Shadow::of_the_lanterns(&self.lights[first_light..]);
        }

        // The bearer and his shadow.
        let mesh = if style.other { &mut self.shared.mesh } else { &mut self.third_person.mesh };
        decals::add_contact_shadow(mesh, &kanto, &bearer.skeleton);
        let (scale, openness) = (dimensions.bearer_scale as f32, bearer::fan::openness(&bearer.blend));
        let skeleton = effort::strained_skeleton(snapshot, bearer, dimensions.bearer_scale);
        if bearer.prop == Prop::Parasol {
            props::add_parasol(mesh, &kanto, &skeleton.arms[RIGHT], kanto.place(skeleton.pelvis), openness);
        }
        let appearance = Appearance {
            origin: style.offset,
            scale,
            fan: if bearer.prop == Prop::Fan { openness } else { 0.0 },
            sway: effort::sway(snapshot, bearer),
            coat: people::coat_of(style.town),
            looks: Looks::of_teammate(style.town, bearer.number, scale),
        };
        let sections = bearer::add(mesh, &skeleton, appearance);
        if !style.other {
            self.body_fade = Some(BodyFade::new(sections, &skeleton, style.offset, scale));
        }
    }
}

/// The horizontal unit vector that is `turns` whole turns round from +x.
fn horizontal_direction(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

/// The inputs for drawing one kantō.
pub struct Kanto<'a> {
    pub dimensions: &'a Dimensions,
    pub snapshot: &'a Snapshot,
    pub style: &'a Style,
}

impl Kanto<'_> {
    /// Converts a point of the snapshot to the scene's frame.
    fn place(&self, point: DVec3) -> Vec3 {
        point.as_vec3() + self.style.offset
    }

    /// The light on the rigging: 1 when every candle is new, and 0.08, from the sky, when all are out.
    fn lantern_light(&self) -> f32 {
        let lanterns = &self.snapshot.lanterns;
        let life: f32 = lanterns.iter().map(|lantern| lantern.life as f32).sum();
        0.08 + 0.92 * life / lanterns.len().max(1) as f32
    }

    /// Whether the support is at the butt, as it is except while an extension is fed in.
    fn is_butt_held(&self) -> bool {
        self.snapshot.pole.first().is_some_and(|butt| butt.position.distance(self.snapshot.support) < 0.1)
    }

    fn butt_distance(&self) -> f32 {
        self.snapshot.pole.first().map_or(0.0, |node| node.distance as f32)
    }

    fn tip_distance(&self) -> f32 {
        self.snapshot.pole.last().map_or(0.0, |node| node.distance as f32)
    }
}
