//! Post-processing: bloom down and up a chain of half-size textures, then tone mapping into the target.

use super::pipelines::{
    Depth, PassFormat, PipelineDesc, SAMPLER, group, group_layout, multiview_mask, texture,
};
use super::targets::{HDR_FORMAT, HdrImage, PostTexture, layer_views};
use super::world::draw_full_screen;
use super::{FrameStats, Quality, Region, shaders};

pub(super) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub struct Post {
    /// How many eyes one pass of the bloom draws.
    layers: u32,
    /// For a source with that many layers, and for one of its layers.
    layered_layout: wgpu::BindGroupLayout,
    layer_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    downsample: wgpu::RenderPipeline,
    upsample: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
    /// Only for a panorama.
    project: Option<wgpu::RenderPipeline>,
}

impl Post {
    pub fn new(
        device: &wgpu::Device,
        target_format: wgpu::TextureFormat,
        quality: Quality,
        layers: u32,
    ) -> Self {
        Self::build(device, target_format, quality, layers, false)
    }

    /// For an equirectangular panorama.
    pub fn spherical(device: &wgpu::Device, target_format: wgpu::TextureFormat, quality: Quality) -> Self {
        Self::build(device, target_format, quality, 1, true)
    }

    fn build(
        device: &wgpu::Device,
        target_format: wgpu::TextureFormat,
        quality: Quality,
        layers: u32,
        is_spherical: bool,
    ) -> Self {
        use wgpu::TextureViewDimension::{D2, D2Array};
        let [layered_layout, layer_layout] = [if layers > 1 { D2Array } else { D2 }, D2]
            .map(|dimension| group_layout(device, "post source", &[texture(dimension), SAMPLER]));
        let flat = shaders::POST[0].compile(device);
        let layered = if layers > 1 { shaders::POST[1].compile(device) } else { flat.clone() };
        let constants = [
            ("SMOOTH_EDGES", f64::from(quality.samples() == 1)),
            ("ENCODE_SRGB", f64::from(!target_format.is_srgb())),
            ("SPHERICAL", f64::from(is_spherical)),
        ];
        let desc = |module, fragment, blend| PipelineDesc {
            module,
            entry_points: ["full_screen_vertex", fragment],
            constants: &constants,
            buffers: &[],
            primitive: Default::default(),
            depth: Depth::Absent,
            blend,
            alpha_to_coverage: false,
        };
        let bloom =
            PassFormat { device, groups: &[Some(&layered_layout)], colour: HDR_FORMAT, samples: 1, layers };
        let target =
            PassFormat { groups: &[Some(&layer_layout); 2], colour: target_format, layers: 1, ..bloom };
        Self {
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: if is_spherical { wgpu::AddressMode::Repeat } else { Default::default() },
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            downsample: bloom.pipeline(desc(&layered, "downsample", None)),
            upsample: bloom.pipeline(desc(&layered, "upsample", Some(wgpu::BlendState::ALPHA_BLENDING))),
            finish: target.pipeline(desc(&flat, "finish", None)),
            project: is_spherical.then(|| {
                bloom.pipeline(PipelineDesc {
                    entry_points: ["face_vertex", "project"],
                    ..desc(&flat, "", None)
                })
            }),
            layers,
            layered_layout,
            layer_layout,
        }
    }

    pub(crate) fn texture(&self, device: &wgpu::Device, view: wgpu::TextureView) -> PostTexture {
        use wgpu::BindingResource::{Sampler, TextureView};
        let source = |layout, view: &_| group(device, layout, [TextureView(view), Sampler(&self.sampler)]);
        let layers = layer_views(view.texture());
        PostTexture {
            as_source: source(&self.layered_layout, &view),
            layers_as_sources: layers.iter().map(|layer| source(&self.layer_layout, layer)).collect(),
            view,
        }
    }

    /// Blurs every layer at once. The result is in the second level, since a glow as tight as the first would
    /// dull the lettering.
    pub(crate) fn bloom(&self, encoder: &mut wgpu::CommandEncoder, stats: &mut FrameStats, image: &HdrImage) {
        let mut pass = |from: &PostTexture, to: &PostTexture, load, pipeline| {
            let mut pass = begin(encoder, stats, "bloom", &to.view, self.layers, load);
            pass.set_bind_group(0, &from.as_source, &[]);
            draw_full_screen(&mut pass, stats, pipeline);
        };
        let levels = &image.bloom;
        debug_assert!(levels.len() >= 2);
        for (larger, smaller) in std::iter::once(&image.hdr).chain(levels).zip(levels) {
            pass(larger, smaller, CLEAR, &self.downsample);
        }
        for (larger, smaller) in levels[1..].iter().zip(&levels[2..]).rev() {
            pass(smaller, larger, wgpu::LoadOp::Load, &self.upsample);
        }
    }

    /// Gives a tile its part of the whole picture's bloom. `place` is that picture's x, y, width and height, in
    /// widths and heights of the tile.
    pub(crate) fn copy_bloom(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
        whole: &HdrImage,
        tile: &HdrImage,
        place: [f32; 4],
    ) {
        let target = &tile.bloom[1].view;
        let [width, height] = Region::whole(target).size.map(|side| side as f32);
        let mut pass = begin(encoder, stats, "bloom", target, 1, CLEAR);
        pass.set_bind_group(0, &whole.bloom[1].as_source, &[]);
        pass.set_viewport(place[0] * width, place[1] * height, place[2] * width, place[3] * height, 0.0, 1.0);
        draw_full_screen(&mut pass, stats, &self.downsample);
    }

    /// Copies a face of the cube into a panorama.
    pub(crate) fn project(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
        face: &HdrImage,
        number: u32,
        panorama: &HdrImage,
    ) {
        let Some(pipeline) = &self.project else { return };
        let mut pass = begin(encoder, stats, "project", &panorama.hdr.view, 1, wgpu::LoadOp::Load);
        pass.set_bind_group(0, &face.hdr.as_source, &[]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, number..number + 1);
        stats.count(1, 1);
    }

    /// Adds the [`Self::bloom`] to one layer of an image, and tone maps it into a region of the target. The image
    /// fills `viewport`, which may be larger than the region.
    pub fn finish(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
        (image, layer): (&HdrImage, usize),
        target: &wgpu::TextureView,
        region: Region,
        viewport: [f32; 4],
    ) {
        let [hdr, bloom] = [&image.hdr, &image.bloom[1]].map(|texture| &texture.layers_as_sources[layer]);
        let Region { origin: [x, y], size: [width, height] } = region;
        let whole = (width, height) == (target.texture().width(), target.texture().height());
        let load = if whole { CLEAR } else { wgpu::LoadOp::Load };
        let mut pass = begin(encoder, stats, "finish", target, 1, load);
        pass.set_bind_group(0, hdr, &[]);
        pass.set_bind_group(1, bloom, &[]);
        pass.set_viewport(viewport[0], viewport[1], viewport[2], viewport[3], 0.0, 1.0);
        pass.set_scissor_rect(x, y, width, height);
        draw_full_screen(&mut pass, stats, &self.finish);
    }
}

pub(super) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    stats: &mut FrameStats,
    name: &'static str,
    view: &wgpu::TextureView,
    layers: u32,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(name),
        timestamp_writes: stats.timestamps(name),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        multiview_mask: multiview_mask(layers),
        ..Default::default()
    })
}
