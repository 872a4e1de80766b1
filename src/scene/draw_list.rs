//! Turns a [`Scene`] into the list of draws for one view. That list is all that the renderer knows of the world.
//!
//! To draw something new, add its data to the scene and a line to [`DrawListBuilder::build`]. A new kind of
//! surface also needs a [`Shading`], and its pipeline in `render/pipelines.rs`.

use std::ops::Range;
use std::sync::LazyLock;

use bytemuck::Pod;

pub(crate) use super::bearer::skin::FIGURE_TRANSFORMS;
use super::bearer::skin::{self, Dress};
use super::frustum::Frustum;
use super::lantern;
use super::mesh::Mesh;
use super::street::{FIGURE_LODS, MAX_FIGURES, VisibleSet};
use super::town::{self, Town};
use super::{Scene, View};

// The types of the vertices, instances and lights that the shaders read.
pub use super::Stroke;
pub use super::bearer::skin::{Binding, BoneTransform};
pub use super::lantern::{LanternInstance, Light};
pub use super::mesh::Vertex;
pub use super::shadow::Shadow;
pub use super::street::{FigureInstance, Impostor, LightMap};
pub use super::town::Cutout;

/// The most entries that [`DrawList::bones`] can have.
pub(crate) const MAX_BONES: usize = FIGURE_TRANSFORMS * MAX_FIGURES;
/// The sides of the player's lantern meshes and of the street's, for each [`Detail::level`].
const LANTERN_SIDES: [[usize; 2]; 3] = [[16, 12], [24, 20], [40, 24]];

/// Which shaders a draw uses, and so how it is blended and which type its instances have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// Opaque meshes of lit paper, one for each `LanternInstance`.
    Lantern,
    /// A quad for the flame of each `LanternInstance`.
    Flame,
    /// A quad for each `Impostor`, shaded as a lantern.
    Impostor,
    /// An alpha-tested quad for each `Cutout`.
    Cutout,
    /// An opaque mesh, lit at its vertices.
    Scenery,
    /// A blended mesh, lit at each pixel.
    Solid,
    /// A skinned `Solid` for each `FigureInstance`.
    Skinned,
    /// A quad for each `Stroke`.
    Stroke,
    /// Strokes with no depth test.
    StrokeOnTop,
    /// Fills the pixels that nothing opaque has covered.
    Sky,
}

/// The contents of a vertex, index or instance buffer.
#[derive(Clone, Copy)]
pub enum Data<'a> {
    /// Never changes, so it is uploaded once.
    Constant(&'static [u8]),
    /// Uploaded each frame.
    Frame(&'a [u8]),
}

/// One draw call. It draws nothing if either range is empty.
#[derive(Clone)]
pub struct Draw<'a> {
    pub shading: Shading,
    /// In the order of their slots: the vertices, their bones, then the instances. Those that are absent take no slot.
    pub vertex_buffers: [Option<Data<'a>>; 3],
    /// Without one, the vertex shader places the corners of a triangle strip itself.
    pub index_buffer: Option<Data<'a>>,
    /// A range of the indices, or of those corners.
    pub elements: Range<u32>,
    pub instances: Range<u32>,
    /// The instances that cast shadows.
    pub shadow_casters: Range<u32>,
}

/// Everything that one view draws, and the light on it.
pub struct DrawList<'a> {
    /// In the order in which they must be drawn.
    pub draws: [Draw<'a>; 30],
    /// The bones of the skinned instances.
    pub bones: &'a [BoneTransform],
    pub lights: &'a [Light],
    pub shadow: Shadow,
    pub is_day: bool,
    /// s.
    pub time: f64,
    /// How far the crowd applauds, and how far it flinches, each from 0 to 1.
    pub crowd: [f32; 2],
    /// Cut-outs of people are hidden within this distance, m.
    pub solid_crowd_reach: f32,
}

/// How finely a view is drawn.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Of the picture, in pixels. The levels of detail depend on it.
    pub height: u32,
    /// From 0 for the lowest quality to 2 for the highest.
    pub level: usize,
}

/// The working memory behind one view's [`DrawList`]. It is kept between frames, so that a frame allocates nothing.
#[derive(Default)]
pub struct DrawListBuilder {
    visible: VisibleSet,
    faded_body: Vec<Vertex>,
}

/// The geometry that every venue shares.
struct Constants {
    /// For each of [`LANTERN_SIDES`].
    lanterns: [[Mesh; 2]; 3],
    candle: Mesh,
    /// For each [`Dress`], and each of [`FIGURE_LODS`].
    figures: [[(Mesh, Vec<Binding>); FIGURE_LODS.len()]; 2],
    stars: Vec<Stroke>,
    /// Stands in for the town on a test stand, which has no venue.
    no_town: Town,
}

static CONSTANTS: LazyLock<Constants> = LazyLock::new(|| Constants {
    lanterns: LANTERN_SIDES.map(|sides| sides.map(lantern::shell_mesh)),
    candle: lantern::candle_mesh(),
    figures: [Dress::Summer, Dress::Festival]
        .map(|dress| FIGURE_LODS.map(|(lod_spacing, _)| skin::figure(dress, lod_spacing))),
    stars: town::stars(),
    no_town: Town::default(),
});

impl DrawListBuilder {
    /// Culls the scene for both `eyes` together. A flat picture gives its one view twice.
    pub fn build<'a>(&'a mut self, scene: &'a Scene, eyes: &[View; 2], detail: Detail) -> DrawList<'a> {
        // Cull the environment, and fade whatever part of the bearer is too near the eye.
        self.visible.fill(&scene.environment, &Frustum::new(eyes, detail.height), detail.level);
        let visible = &self.visible;
        debug_assert!(visible.bones.len() <= MAX_BONES);
        let (body, body_vertices) = scene.body_seen_from(&eyes[0], &mut self.faded_body);

        // List the draws.
        let Constants { lanterns, candle, figures, stars, no_town } = &*CONSTANTS;
        let [own_lantern, street_lantern] = &lanterns[detail.level];
        let town = scene.environment.venue.map_or(no_town, Town::of);
        let is_day = scene.environment.is_day();
        let figures = |dress: Dress, lod: usize| {
            let (mesh, bindings) = &figures[dress as usize][lod];
            let draw = Draw::constant_mesh(Shading::Skinned, mesh)
                .skinned(bindings)
                .instanced(&visible.figures[dress as usize][lod]);
            let first = match dress {
                _ if is_day => 0,
                Dress::Festival => visible.street_figures[lod],
                Dress::Summer => draw.instances.end,
            };
            Draw { shadow_casters: first..draw.instances.end, ..draw }
        };
        let draws = [
            // Opaque draws, roughly from the nearest to the sky, so that few pixels are shaded twice.
            Draw::constant_mesh(Shading::Lantern, own_lantern)
                .instanced(&scene.lanterns)
                .casting_shadow(is_day),
            Draw::constant_mesh(Shading::Lantern, candle).instanced(&scene.candles),
            Draw::constant_mesh(Shading::Lantern, street_lantern).instanced(&visible.shells),
            Draw::constant_mesh(Shading::Lantern, candle).instanced(&visible.shells),
            Draw::constant_quads(Shading::Cutout, &town.people, &visible.town.people),
            Draw::constant_quads(Shading::Cutout, &town.boughs, &visible.town.boughs),
            Draw {
                elements: visible.town.details.clone(),
                ..Draw::constant_mesh(Shading::Scenery, &town.details)
            },
            Draw {
                elements: visible.town.indices.clone(),
                ..Draw::constant_mesh(Shading::Scenery, &town.mesh)
            },
            Draw::constant_mesh(Shading::Scenery, &town.horizon),
            Draw::full_screen(Shading::Sky),
            // For the shadow map alone.
            Draw {
                index_buffer: constant(&town.shadow_casters),
                elements: all(&town.shadow_casters),
                instances: 0..0,
                ..Draw::constant_mesh(Shading::Solid, &town.mesh).casting_shadow(true)
            },
            // Blended draws, roughly from the furthest. Strokes write no depth, so they follow what they may cross.
            Draw::constant_quads(Shading::Stroke, stars, &if is_day { 0..0 } else { all(stars) }),
            figures(Dress::Summer, 2),
            figures(Dress::Festival, 2),
            figures(Dress::Summer, 1),
            figures(Dress::Festival, 1),
            figures(Dress::Summer, 0),
            figures(Dress::Festival, 0),
            Draw::quads(Shading::Stroke, &visible.far_strokes),
            Draw::quads(Shading::Impostor, &visible.impostors),
            Draw::mesh(Shading::Solid, &scene.shared.mesh.vertices, &scene.shared.mesh.indices)
                .casting_shadow(true),
            Draw::mesh(Shading::Solid, body_vertices, &body.mesh.indices).casting_shadow(true),
            Draw::quads(Shading::Flame, &scene.candles),
            Draw::quads(Shading::Flame, &visible.shells),
            Draw::constant_quads(Shading::Stroke, &town.strokes, &visible.town.strokes),
            Draw::quads(Shading::Stroke, &visible.near_strokes),
            Draw::quads(Shading::Stroke, &scene.shared.strokes),
            Draw::quads(Shading::Stroke, &body.strokes),
            Draw::quads(Shading::Stroke, &scene.overlay.in_world),
            Draw::quads(Shading::StrokeOnTop, &scene.overlay.on_top),
        ];
        // Candles add nothing to daylight.
        let lights = if is_day { &[] } else { &scene.lights[..] };
        let crowd =
            [scene.environment.crowd.applause, scene.environment.crowd.flinch].map(|share| share as f32);
        let shadow = match detail.level {
            _ if is_day => Shadow::of_the_sun(scene.environment.own_support, eyes[0].position),
            // The night has only the contact shadows.
            0 => Shadow::default(),
            _ => scene.lantern_shadow,
        };
        let (time, solid_crowd_reach) = (scene.environment.time, visible.solid_crowd_reach);
        DrawList { draws, bones: &visible.bones, lights, shadow, is_day, time, crowd, solid_crowd_reach }
    }
}

impl<'a> Draw<'a> {
    fn full_screen(shading: Shading) -> Self {
        let (elements, instances) = (0..3, 0..1);
        Self {
            shading,
            vertex_buffers: [None; 3],
            index_buffer: None,
            elements,
            instances,
            shadow_casters: 0..0,
        }
    }

    fn quads<T: Pod>(shading: Shading, instances: &'a [T]) -> Self {
        Self { elements: 0..4, ..Self::full_screen(shading) }.instanced(instances)
    }

    fn constant_quads<T: Pod>(shading: Shading, instances: &'static [T], range: &Range<u32>) -> Self {
        let vertex_buffers = [None, None, constant(instances)];
        Self { vertex_buffers, instances: range.clone(), ..Self::quads(shading, instances) }
    }

    fn mesh(shading: Shading, vertices: &'a [Vertex], indices: &'a [u32]) -> Self {
        Self {
            shading,
            vertex_buffers: [frame(vertices), None, None],
            index_buffer: frame(indices),
            elements: all(indices),
            instances: 0..1,
            shadow_casters: 0..0,
        }
    }

    fn constant_mesh(shading: Shading, Mesh { vertices, indices, .. }: &'static Mesh) -> Self {
        let vertex_buffers = [constant(vertices), None, None];
        Self { vertex_buffers, index_buffer: constant(indices), ..Self::mesh(shading, vertices, indices) }
    }

    fn casting_shadow(self, casts_shadow: bool) -> Self {
        Self { shadow_casters: if casts_shadow { self.instances.clone() } else { 0..0 }, ..self }
    }

    fn skinned(mut self, bindings: &'static [Binding]) -> Self {
        self.vertex_buffers[1] = constant(bindings);
        self
    }

    fn instanced<T: Pod>(mut self, instances: &'a [T]) -> Self {
        (self.vertex_buffers[2], self.instances) = (frame(instances), all(instances));
        self
    }
}

fn constant<T: Pod>(items: &'static [T]) -> Option<Data<'static>> {
    (!items.is_empty()).then(|| Data::Constant(bytemuck::cast_slice(items)))
}

fn frame<T: Pod>(items: &[T]) -> Option<Data<'_>> {
    (!items.is_empty()).then(|| Data::Frame(bytemuck::cast_slice(items)))
}

fn all<T>(items: &[T]) -> Range<u32> {
    0..items.len() as u32
}
