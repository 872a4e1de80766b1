//! What to draw, as plain data: a pure function of the dimensions, a snapshot and a style.
//!
//! A [`Scene`] is cleared and filled each frame and keeps its memory. It does not depend on who looks at
//! it, so both eyes of a headset and the inset share one. Everything is f32, in metres, in the world frame.

pub mod art;
pub mod bearer;
pub mod camera;
mod carpentry;
pub mod draw_list;
pub mod embodied;
mod eyes;
mod free_camera;
mod glide;
mod gohei;
mod ground;
pub mod lantern;
pub mod lens;
pub mod mesh;
pub(crate) mod noise;
pub mod pole;
mod rigging;
mod setting;
pub mod street;
pub mod stroke;
pub mod town;
mod view;

use glam::{DVec3, Vec3};

pub use camera::{Camera, Look};
pub use free_camera::FreeCamera;
pub use ground::CIRCLE_RADIUS;
pub use setting::Setting;
pub use stroke::{Overlay, Stroke};
pub use view::{FieldOfView, View};

pub use crate::sim::venue::Venue;
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};
use bearer::{OwnBody, effort};
use lantern::{LanternInstance, Light};
use mesh::{Mesh, Vertex};

/// Everything that moves in one frame.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The paper shells.
    pub lanterns: Vec<LanternInstance>,
    /// The candles and flames inside them, listed apart because only near ones need drawing.
    pub candles: Vec<LanternInstance>,
    pub lights: Vec<Light>,
    /// What every view shows.
    pub shared: Layer,
    /// The simulated bearer.
    pub third_person: Layer,
    /// What a player in a headset sees in place of `third_person`, with his own body in it. Empty on a screen.
    pub first_person: Layer,
    /// The bearer, who is the last part of `third_person`'s mesh.
    pub own_body: Option<OwnBody>,
    /// Lines and dots for the caller to add.
    pub overlay: Overlay,
    /// All that is round the kantō.
    pub setting: Setting,
    /// Where a kantō with a bearer will be shown. [`Self::clear`] leaves it.
    pub venue: Venue,
    /// No candle flickers, for those whom that troubles. It is a setting, so [`Self::clear`] leaves it.
    pub steady_flames: bool,
}

/// Triangles and thin lines that are shown or hidden together.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub mesh: Mesh,
    pub strokes: Vec<Stroke>,
}

/// How one kantō is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Added to every position, m, to stand several side by side.
    pub offset: Vec3,
    pub pole: PoleColour,
    /// Someone else's kantō: a first-person view shows its bearer whole, like any other view.
    pub other: bool,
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
        for layer in [&mut self.shared, &mut self.third_person, &mut self.first_person] {
            layer.mesh.clear();
            layer.strokes.clear();
        }
        self.own_body = None;
        self.overlay.clear();
        self.setting.clear();
    }

    /// The body that a view shows, and its vertices, which may be a copy made in `spare`.
    pub fn body_seen_from<'a>(
        &'a self,
        view: &View,
        spare: &'a mut Vec<Vertex>,
    ) -> (&'a Layer, &'a [Vertex]) {
        if view.first_person && !self.first_person.mesh.indices.is_empty() {
            return (&self.first_person, &self.first_person.mesh.vertices);
        }
        let body = &self.third_person;
        let vertices = &body.mesh.vertices[..];
        (body, self.own_body.map_or(vertices, |own| own.seen_from(view, vertices, spare)))
    }

    /// Adds the other poles. The scene keeps them as they are, since each view needs its own part of them.
    pub fn add_street(&mut self, street: &StreetSnapshot) {
        self.setting.copy_street(street);
    }

    /// Adds a kantō with its bearer, his circle and its sparks, at the snapshot's time.
    pub fn add_kanto(&mut self, dimensions: &Dimensions, snapshot: &Snapshot, style: &Style) {
        let kanto = Kanto { dimensions, snapshot, style };
        let first_lantern = self.lanterns.len();
        lantern::add_all(self, &kanto);
        rigging::add(&mut self.shared, &kanto, &self.lanterns[first_lantern..]);
        gohei::add(&mut self.shared.strokes, &kanto);
        self.shared.strokes.extend(snapshot.sparks.iter().map(|spark| ground::spark(&kanto, spark)));

        pole::add(&mut self.shared.mesh, &kanto);

        let Some(bearer) = &snapshot.bearer else { return };
        ground::add_circle(&mut self.shared, &kanto, self.venue);
        let setting = &mut self.setting;
        (setting.venue, setting.steady_flames) = (Some(self.venue), self.steady_flames);
        (setting.time, setting.wind) = (snapshot.time, snapshot.wind.as_vec3());

        let mesh = if style.other { &mut self.shared.mesh } else { &mut self.third_person.mesh };
        match self.venue {
            Venue::Street => ground::add_shadow(mesh, &kanto, &bearer.skeleton),
            Venue::Ground => ground::add_sun_shadows(mesh, &kanto, &bearer.skeleton),
        }
        let (scale, fan) = (dimensions.bearer_scale as f32, bearer::fan::openness(&bearer.blend));
        let skeleton = effort::straining(snapshot, bearer, dimensions.bearer_scale);
        let parts = bearer::add(mesh, &skeleton, style.offset, scale, fan, effort::sway(snapshot, bearer));
        if !style.other {
            self.own_body = Some(OwnBody::new(parts, &skeleton, style.offset, scale));
        }
    }
}

/// The horizontal unit vector that is `turns` whole turns round from +x.
fn level_direction(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

/// One kantō on its way into the scene.
pub struct Kanto<'a> {
    pub dimensions: &'a Dimensions,
    pub snapshot: &'a Snapshot,
    pub style: &'a Style,
}

impl Kanto<'_> {
    /// Where a point of the snapshot is drawn.
    fn place(&self, point: DVec3) -> Vec3 {
        point.as_vec3() + self.style.offset
    }

    /// How brightly the lanterns light their own rigging: 1 with every candle new, and a little, from the
    /// sky, with none.
    fn lantern_light(&self) -> f32 {
        let lanterns = &self.snapshot.lanterns;
        let life: f32 = lanterns.iter().map(|lantern| lantern.life as f32).sum();
        0.08 + 0.92 * life / lanterns.len().max(1) as f32
    }

    fn butt_distance(&self) -> f32 {
        self.snapshot.pole.first().map_or(0.0, |node| node.distance as f32)
    }

    fn tip_distance(&self) -> f32 {
        self.snapshot.pole.last().map_or(0.0, |node| node.distance as f32)
    }
}
