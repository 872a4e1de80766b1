//! From linear light to the target: bloom down and up a chain of half-size textures, then the finish.

use super::buffers::Drawing;
use super::canvas::{Attachments, LIGHT_FORMAT};
use super::pipeline::{Depth, PassFormat, Recipe, SAMPLER, group, group_layout, texture};
use super::{Meter, Quality, Region, shaders};

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub struct Post {
    source_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
}

impl Post {
    pub fn new(device: &wgpu::Device, target_format: wgpu::TextureFormat, quality: Quality) -> Self {
        let source_layout =
            group_layout(device, "post source", &[texture(wgpu::TextureViewDimension::D2), SAMPLER]);
        let module = shaders::POST.compile(device);
        let constants = [
            ("SMOOTH_EDGES", f64::from(quality.samples() == 1)),
            ("ENCODE_SRGB", f64::from(!target_format.is_srgb())),
        ];
        let recipe = |fragment, blend| Recipe {
            module: &module,
            entry_points: ["cover", fragment],
            constants: &constants,
            buffers: &[],
            primitive: Default::default(),
            depth: Depth::Absent,
            blend,
            cuts_out: false,
        };
        let bloom = PassFormat {
            device,
            groups: &[Some(&source_layout)],
            colour: LIGHT_FORMAT,
            samples: 1,
            layers: 1,
        };
        let target = PassFormat { groups: &[Some(&source_layout); 2], colour: target_format, ..bloom };
        Self {
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            shrink: bloom.pipeline(recipe("shrink", None)),
            spread: bloom.pipeline(recipe("spread", Some(wgpu::BlendState::ALPHA_BLENDING))),
            finish: target.pipeline(recipe("finish", None)),
            source_layout,
        }
    }

    pub fn source_group(&self, device: &wgpu::Device, view: &wgpu::TextureView) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        group(device, &self.source_layout, [TextureView(view), Sampler(&self.sampler)])
    }

    /// Finishes one layer of the canvas.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        meter: &mut Meter,
        canvas: &Attachments,
        layer: usize,
        target: &wgpu::TextureView,
        region: Region,
    ) {
        let (light, bloom) = (&canvas.light_layers[layer], &canvas.bloom);
        for (larger, smaller) in std::iter::once(light).chain(bloom).zip(bloom) {
            begin(encoder, meter, "bloom", &larger.as_source, &smaller.view, CLEAR).cover(&self.shrink);
        }
        // The largest level is only a step on the way down: a glow that tight would dull the lettering.
        let bloom = &bloom[1..];
        for (larger, smaller) in bloom.iter().zip(&bloom[1..]).rev() {
            begin(encoder, meter, "bloom", &smaller.as_source, &larger.view, wgpu::LoadOp::Load)
                .cover(&self.spread);
        }
        let Region { origin: [x, y], size: [width, height] } = region;
        let whole = (width, height) == (target.texture().width(), target.texture().height());
        let load = if whole { CLEAR } else { wgpu::LoadOp::Load };
        let mut drawing = begin(encoder, meter, "finish", &light.as_source, target, load);
        drawing.pass.set_bind_group(1, &bloom[0].as_source, &[]);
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
    view: &wgpu::TextureView,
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
        ..Default::default()
    });
    pass.set_bind_group(0, source, &[]);
    Drawing { pass, meter }
}
