//! The few ways in which our pipelines and bind groups differ, without wgpu's many in which they do not.

use std::num::NonZeroU32;

use super::canvas::DEPTH_FORMAT;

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
pub struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    /// The names of the vertex and the fragment shader.
    pub entry_points: [&'a str; 2],
    /// Values for the module's `override`s.
    pub constants: &'a [(&'a str, f64)],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Depth,
    pub blend: Option<wgpu::BlendState>,
    /// With several samples a pixel, its opacity picks how many are drawn, so it needs no order.
    pub cuts_out: bool,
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
    pub fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let Recipe {
            module,
            entry_points: [vertex, fragment],
            constants,
            buffers,
            primitive,
            depth,
            blend,
            cuts_out,
        } = recipe;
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
                alpha_to_coverage_enabled: cuts_out && self.samples > 1,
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
pub fn multiview_mask(layers: u32) -> Option<NonZeroU32> {
    NonZeroU32::new((1 << layers) - 1).filter(|_| layers > 1)
}

impl Depth {
    fn state(self) -> Option<wgpu::DepthStencilState> {
        use wgpu::CompareFunction::{Always, GreaterEqual};
        (self != Self::Absent).then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self == Self::TestAndWrite),
            // Nearer is greater: see `View::clip_from_view`.
            depth_compare: Some(if self == Self::Ignore { Always } else { GreaterEqual }),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }
}

pub const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub const fn texture(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A layout whose bindings are numbered in order.
pub fn group_layout(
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
pub fn group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
