//! The world pass's pipelines and vertex layouts, and helpers that fill in wgpu's descriptors for any pass.

use std::num::NonZeroU32;

use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::targets::DEPTH_FORMAT;
use super::{Quality, shaders};
use crate::scene::draw_list::{
    Binding, Cutout, FigureInstance, Impostor, LanternInstance, Shading, Stroke, Vertex,
};

const fn per_vertex<T>(attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes,
    })
}

const fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes,
    })
}

type Layout = Option<VertexBufferLayout<'static>>;

pub(super) const VERTICES: Layout = per_vertex::<Vertex>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4
]);
pub(super) const BINDINGS: Layout = per_vertex::<Binding>(&vertex_attr_array![5 => Uint32x2, 6 => Float32]);
pub(super) const FIGURES: Layout = per_instance::<FigureInstance>(
    &vertex_attr_array![7 => Uint32, 8 => Float32, 9 => Float32x2, 10 => Float32, 11 => Float32, 12 => Unorm8x4, 13 => Unorm8x4],
);
pub(super) const LANTERNS: Layout = per_instance::<LanternInstance>(&vertex_attr_array![
    5 => Float32x4, 6 => Float32x3, 7 => Float32, 8 => Float32x3,
    9 => Float32, 10 => Float32x3, 11 => Float32x2, 12 => Uint32
]);
const IMPOSTORS: Layout = per_instance::<Impostor>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32,
    4 => Float32x2, 5 => Float32, 6 => Float32, 7 => Uint32
]);
const CUTOUTS: Layout = per_instance::<Cutout>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32
]);
const STROKES: Layout = per_instance::<Stroke>(&vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32, 4 => Float32, 5 => Float32, 6 => Float32
]);

pub struct WorldPipelines {
    impostor: wgpu::RenderPipeline,
    cutout: wgpu::RenderPipeline,
    skinned: wgpu::RenderPipeline,
    flame: wgpu::RenderPipeline,
    lantern: wgpu::RenderPipeline,
    scenery: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    solid: wgpu::RenderPipeline,
    stroke: wgpu::RenderPipeline,
    stroke_on_top: wgpu::RenderPipeline,
    pub comfort_mask: wgpu::RenderPipeline,
}

impl WorldPipelines {
    pub fn of(&self, shading: Shading) -> &wgpu::RenderPipeline {
        match shading {
            Shading::Impostor => &self.impostor,
            Shading::Cutout => &self.cutout,
            Shading::Flame => &self.flame,
            Shading::Lantern => &self.lantern,
            Shading::Scenery => &self.scenery,
            Shading::Skinned => &self.skinned,
            Shading::Sky => &self.sky,
            Shading::Solid => &self.solid,
            Shading::Stroke => &self.stroke,
            Shading::StrokeOnTop => &self.stroke_on_top,
        }
    }

    pub fn new(format: &PassFormat, quality: Quality) -> Self {
        let [impostor, lantern, scenery, sky, solid, stroke, mask] =
            shaders::WORLD.map(|variants| variants[usize::from(format.layers > 1)].compile(format.device));
        let constants = &[
            ("RICH", f64::from(quality != Quality::Low)),
            ("FINEST", f64::from(quality == Quality::High)),
            ("SHARPEN", f64::from(quality.sharpens(&format.device.adapter_info()))),
        ];
        let opaque = |module, entry_points, buffers| PipelineDesc {
            module,
            entry_points,
            constants,
            buffers,
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth: Depth::TestAndWrite,
            blend: None,
            alpha_to_coverage: false,
        };
        let quads = |module, entry_points, buffers, depth| PipelineDesc {
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..opaque(module, entry_points, buffers)
        };
        let solids = |vertex, buffers| PipelineDesc {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..opaque(&solid, [vertex, "solid_fragment"], buffers)
        };
        let strokes = |depth| quads(&stroke, ["stroke_vertex", "stroke_fragment"], &[STROKES], depth);
        let make = |desc| format.pipeline(desc);
        Self {
            impostor: make(quads(
                &impostor,
                ["impostor_vertex", "impostor_fragment"],
                &[IMPOSTORS],
                Depth::TestAndWrite,
            )),
            cutout: make(PipelineDesc {
                blend: None,
                alpha_to_coverage: true,
                ..quads(&scenery, ["cutout_vertex", "cutout_fragment"], &[CUTOUTS], Depth::TestAndWrite)
            }),
            skinned: make(solids("figure_vertex", &[VERTICES, BINDINGS, FIGURES])),
            flame: make(quads(&lantern, ["flame_vertex", "flame_fragment"], &[LANTERNS], Depth::Test)),
            lantern: make(opaque(&lantern, ["lantern_vertex", "lantern_fragment"], &[VERTICES, LANTERNS])),
            scenery: make(opaque(&scenery, ["scenery_vertex", "scenery_fragment"], &[VERTICES])),
            sky: make(PipelineDesc {
                depth: Depth::Test,
                ..opaque(&sky, ["sky_vertex", "sky_fragment"], &[])
            }),
            solid: make(solids("solid_vertex", &[VERTICES])),
            stroke: make(strokes(Depth::Test)),
            stroke_on_top: make(strokes(Depth::Ignore)),
            comfort_mask: make(quads(&mask, ["mask_vertex", "mask_fragment"], &[], Depth::Ignore)),
        }
    }
}

/// What the pipelines of one pass have in common.
pub struct PassFormat<'a> {
    pub device: &'a wgpu::Device,
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub colour: wgpu::TextureFormat,
    pub samples: u32,
    /// Of the target. Two are drawn at once, by multiview.
    pub layers: u32,
}

#[derive(Clone, Copy)]
pub struct PipelineDesc<'a> {
    pub module: &'a wgpu::ShaderModule,
    /// The names of the vertex and the fragment shader.
    pub entry_points: [&'a str; 2],
    /// Values for the module's `override`s.
    pub constants: &'a [(&'a str, f64)],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Depth,
    pub blend: Option<wgpu::BlendState>,
    /// With MSAA, opacity sets how many samples are covered, so these draws need no sorting.
    pub alpha_to_coverage: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The pass has no depth buffer.
    Absent,
    Ignore,
    Test,
    TestAndWrite,
}

impl PassFormat<'_> {
    pub(crate) fn pipeline(&self, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let PipelineDesc {
            module,
            entry_points: [vertex, fragment],
            constants,
            buffers,
            primitive,
            depth,
            blend,
            alpha_to_coverage,
        } = desc;
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.groups,
            ..Default::default()
        });
        let target =
            wgpu::ColorTargetState { format: self.colour, blend, write_mask: wgpu::ColorWrites::ALL };
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            primitive,
            depth_stencil: depth.state(),
            multisample: wgpu::MultisampleState {
                count: self.samples,
                alpha_to_coverage_enabled: alpha_to_coverage && self.samples > 1,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &[Some(target)],
            }),
            multiview_mask: multiview_mask(self.layers),
            cache: None,
        })
    }
}

/// A pass and its pipelines must agree on this.
pub(crate) fn multiview_mask(layers: u32) -> Option<NonZeroU32> {
    NonZeroU32::new((1 << layers) - 1).filter(|_| layers > 1)
}

impl Depth {
    pub(super) fn state(self) -> Option<wgpu::DepthStencilState> {
        use wgpu::CompareFunction::{Always, GreaterEqual};
        (self != Self::Absent).then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self == Self::TestAndWrite),
            // Depth is reversed, so nearer is greater: see `View::clip_from_view`.
            depth_compare: Some(if self == Self::Ignore { Always } else { GreaterEqual }),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }
}

pub(crate) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub(crate) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) const fn texture(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A layout whose bindings are numbered in order.
pub(crate) fn group_layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(bindings)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

/// A group for a [`group_layout`].
pub(crate) fn group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
