//! From linear light to the target: bloom down and up a chain of half-size textures, then the finish.

use super::buffers::Drawing;
use super::canvas::{Attachments, LIGHT_FORMAT, Stage, layer_views};
use super::pipeline::{Depth, PassFormat, Recipe, SAMPLER, group, group_layout, multiview_mask, texture};
use super::{Meter, Quality, Region, shaders};

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub struct Post {
    /// How many eyes one pass of the bloom draws.
    layers: u32,
    /// For a source with that many layers, and for one of its layers.
    stage_layout: wgpu::BindGroupLayout,
    layer_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
}

impl Post {
    pub fn new(
        device: &wgpu::Device,
        target_format: wgpu::TextureFormat,
        quality: Quality,
        layers: u32,
    ) -> Self {
        use wgpu::TextureViewDimension::{D2, D2Array};
        let [stage_layout, layer_layout] = [if layers > 1 { D2Array } else { D2 }, D2]
            .map(|dimension| group_layout(device, "post source", &[texture(dimension), SAMPLER]));
        let flat = shaders::POST[0].compile(device);
        let layered = if layers > 1 { shaders::POST[1].compile(device) } else { flat.clone() };
        let constants = [
            ("SMOOTH_EDGES", f64::from(quality.samples() == 1)),
            ("ENCODE_SRGB", f64::from(!target_format.is_srgb())),
        ];
        let recipe = |module, fragment, blend| Recipe {
            module,
            entry_points: ["cover", fragment],
            constants: &constants,
            buffers: &[],
            primitive: Default::default(),
            depth: Depth::Absent,
            blend,
            cuts_out: false,
        };
        let bloom =
            PassFormat { device, groups: &[Some(&stage_layout)], colour: LIGHT_FORMAT, samples: 1, layers };
        let target =
            PassFormat { groups: &[Some(&layer_layout); 2], colour: target_format, layers: 1, ..bloom };
        Self {
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            shrink: bloom.pipeline(recipe(&layered, "shrink", None)),
            spread: bloom.pipeline(recipe(&layered, "spread", Some(wgpu::BlendState::ALPHA_BLENDING))),
            finish: target.pipeline(recipe(&flat, "finish", None)),
            layers,
            stage_layout,
            layer_layout,
        }
    }

    pub fn stage(&self, device: &wgpu::Device, view: wgpu::TextureView) -> Stage {
        use wgpu::BindingResource::{Sampler, TextureView};
        let source = |layout, view: &_| group(device, layout, [TextureView(view), Sampler(&self.sampler)]);
        let layers = layer_views(view.texture());
        Stage {
            as_source: source(&self.stage_layout, &view),
            layers_as_sources: layers.iter().map(|layer| source(&self.layer_layout, layer)).collect(),
            view,
        }
    }

    /// Of every layer of the canvas at once. It ends in the second level: the first is only a step on the way
    /// down, since a glow that tight would dull the lettering.
    pub fn bloom(&self, encoder: &mut wgpu::CommandEncoder, meter: &mut Meter, canvas: &Attachments) {
        let mut pass = |from: &Stage, to: &Stage, load, pipeline| {
            begin(encoder, meter, "bloom", &from.as_source, (&to.view, self.layers), load).cover(pipeline);
        };
        let levels = &canvas.bloom;
        for (larger, smaller) in std::iter::once(&canvas.light).chain(levels).zip(levels) {
            pass(larger, smaller, CLEAR, &self.shrink);
        }
        for (larger, smaller) in levels[1..].iter().zip(&levels[2..]).rev() {
            pass(smaller, larger, wgpu::LoadOp::Load, &self.spread);
        }
    }

    /// One layer of the canvas, after its [`Self::bloom`].
    pub fn finish(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        meter: &mut Meter,
        canvas: &Attachments,
        layer: usize,
        target: &wgpu::TextureView,
        region: Region,
    ) {
        let [light, bloom] = [&canvas.light, &canvas.bloom[1]].map(|stage| &stage.layers_as_sources[layer]);
        let Region { origin: [x, y], size: [width, height] } = region;
        let whole = (width, height) == (target.texture().width(), target.texture().height());
        let load = if whole { CLEAR } else { wgpu::LoadOp::Load };
        let mut drawing = begin(encoder, meter, "finish", light, (target, 1), load);
        drawing.pass.set_bind_group(1, bloom, &[]);
        drawing.pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        drawing.pass.set_scissor_rect(x, y, width, height);
        drawing.cover(&self.finish);
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    meter: &'a mut Meter,
    name: &'static str,
    source: &wgpu::BindGroup,
    (view, layers): (&wgpu::TextureView, u32),
    load: wgpu::LoadOp<wgpu::Color>,
) -> Drawing<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(name),
        timestamp_writes: meter.timestamps(name),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        multiview_mask: multiview_mask(layers),
        ..Default::default()
    });
    pass.set_bind_group(0, source, &[]);
    Drawing { pass, meter }
}
