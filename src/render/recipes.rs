//! The pipelines of the world pass, and the layouts of what they are fed.

use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::pipeline::{Depth, PassFormat, Recipe};
use super::{Quality, shaders};
use crate::scene::Stroke;
use crate::scene::bearer::skin::Binding;
use crate::scene::lantern::LanternInstance;
use crate::scene::mesh::Vertex;
use crate::scene::street::{Card, FigureInstance};
use crate::scene::town::Cutout;

const fn for_each_vertex<T>(attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes,
    })
}

const fn for_each_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes,
    })
}

type Layout = Option<VertexBufferLayout<'static>>;

const VERTICES: Layout = for_each_vertex::<Vertex>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4
]);
const BINDINGS: Layout = for_each_vertex::<Binding>(&vertex_attr_array![5 => Uint32x2, 6 => Float32]);
const FIGURES: Layout =
    for_each_instance::<FigureInstance>(&vertex_attr_array![7 => Uint32, 8 => Float32, 9 => Float32]);
const LANTERNS: Layout = for_each_instance::<LanternInstance>(&vertex_attr_array![
    5 => Float32x4, 6 => Float32x3, 7 => Float32, 8 => Float32x3,
    9 => Float32, 10 => Float32x3, 11 => Float32x2, 12 => Uint32
]);
const CARDS: Layout = for_each_instance::<Card>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32,
    4 => Float32x2, 5 => Float32, 6 => Float32, 7 => Uint32
]);
const CUTOUTS: Layout = for_each_instance::<Cutout>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32
]);
const STROKES: Layout = for_each_instance::<Stroke>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32, 4 => Float32, 5 => Float32, 6 => Float32
]);

pub struct Pipelines {
    pub card: wgpu::RenderPipeline,
    pub cutout: wgpu::RenderPipeline,
    pub figure: wgpu::RenderPipeline,
    pub flame: wgpu::RenderPipeline,
    pub lantern: wgpu::RenderPipeline,
    pub scenery: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    pub stroke: wgpu::RenderPipeline,
    pub stroke_on_top: wgpu::RenderPipeline,
    pub veil: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(format: &PassFormat, quality: Quality) -> Self {
        let [card, lantern, scenery, sky, solid, stroke, veil] =
            shaders::WORLD.map(|variants| variants[usize::from(format.layers > 1)].compile(format.device));
        let constants = &[
            ("RICH", f64::from(quality != Quality::Low)),
            ("SHARPEN", f64::from(quality.sharpens(&format.device.adapter_info()))),
        ];
        let opaque = |module, entry_points, buffers| Recipe {
            module,
            entry_points,
            constants,
            buffers,
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth: Depth::TestAndWrite,
            blend: None,
            cuts_out: false,
        };
        let quads = |module, entry_points, buffers, depth| Recipe {
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..opaque(module, entry_points, buffers)
        };
        let solids = |vertex, buffers| Recipe {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..opaque(&solid, [vertex, "shade_solid"], buffers)
        };
        let strokes = |depth| quads(&stroke, ["place_stroke", "shade_stroke"], &[STROKES], depth);
        let make = |recipe| format.pipeline(recipe);
        Self {
            card: make(quads(&card, ["place_card", "shade_card"], &[CARDS], Depth::TestAndWrite)),
            cutout: make(Recipe {
                blend: None,
                cuts_out: true,
                ..quads(&scenery, ["place_cutout", "shade_cutout"], &[CUTOUTS], Depth::TestAndWrite)
            }),
            figure: make(solids("place_figure", &[VERTICES, BINDINGS, FIGURES])),
            flame: make(quads(&lantern, ["place_flame", "shade_flame"], &[LANTERNS], Depth::Test)),
            lantern: make(opaque(&lantern, ["place_lantern", "shade_lantern"], &[VERTICES, LANTERNS])),
            scenery: make(opaque(&scenery, ["place_scenery", "shade_scenery"], &[VERTICES])),
            sky: make(Recipe { depth: Depth::Test, ..opaque(&sky, ["place_sky", "shade_sky"], &[]) }),
            solid: make(solids("place_solid", &[VERTICES])),
            stroke: make(strokes(Depth::Test)),
            stroke_on_top: make(strokes(Depth::Ignore)),
            veil: make(quads(&veil, ["place_veil", "shade_veil"], &[], Depth::Ignore)),
        }
    }
}
