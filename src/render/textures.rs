//! Bind group 1 of the world pass: the scene's textures, its light map and the shadow map.

use std::sync::Arc;

use glam::Vec4;
use wgpu::TextureFormat::{Rg8Unorm, Rgba8Unorm};
use wgpu::TextureViewDimension::{D2, D2Array};

use super::Quality;
use super::pipelines::{SAMPLER, group, group_layout, texture};
use crate::scene::Scene;
use crate::scene::draw_list::LightMap;
use crate::scene::textures::{Livery, Pattern, Texture, Textures};

pub struct GpuTextures {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    light_map: LightMap,
    light_texture: wgpu::Texture,
    source: &'static Textures,
    patterns: wgpu::Texture,
    inks: wgpu::Texture,
    /// The town that the textures show now, and its [`Livery::ink`].
    livery: Option<Arc<Livery>>,
    pub own_ink: Vec4,
}

impl GpuTextures {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        quality: Quality,
        shadow_map: &wgpu::TextureView,
    ) -> Self {
        let sample_type = wgpu::TextureSampleType::Depth;
        let depth = wgpu::BindingType::Texture { sample_type, view_dimension: D2, multisampled: false };
        let comparing = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layout = group_layout(
            device,
            "textures",
            &[texture(D2Array), texture(D2Array), SAMPLER, texture(D2), depth, comparing],
        );
        let textures = if quality == Quality::Low { Textures::coarse() } else { Textures::fine() };
        let patterns = create_with(device, queue, &textures.patterns, Rgba8Unorm);
        let inks = create_with(device, queue, &textures.inks, Rg8Unorm);
        let light_texture = create(device, LightMap::SIZE, 1, 1, Rgba8Unorm);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: quality.anisotropy(&device.adapter_info()),
            ..Default::default()
        });
        let shadow_sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        use wgpu::BindingResource::{Sampler, TextureView};
        let views =
            [&patterns, &inks, &light_texture].map(|texture| texture.create_view(&Default::default()));
        let resources = [
            TextureView(&views[0]),
            TextureView(&views[1]),
            Sampler(&sampler),
            TextureView(&views[2]),
            TextureView(shadow_map),
            Sampler(&shadow_sampler),
        ];
        Self {
            group: group(device, &layout, resources),
            layout,
            light_map: LightMap::default(),
            light_texture,
            source: textures,
            patterns,
            inks,
            livery: None,
            own_ink: Livery::default().ink(),
        }
    }

    /// Uploads the light map, and the town's layers if the town has changed.
    pub(crate) fn upload(&mut self, queue: &wgpu::Queue, scene: &Scene) {
        self.light_map.fill(scene);
        write(queue, self.light_texture.as_image_copy(), LightMap::SIZE, &self.light_map.texels);
        if self.livery.as_ref().map(Arc::as_ptr) != scene.livery.as_ref().map(Arc::as_ptr) {
            self.livery.clone_from(&scene.livery);
            let livery = scene.livery.clone().unwrap_or_default();
            let Textures { patterns, inks } = self.source.of_town(&livery);
            for (z, layer) in (Pattern::OwnCoat as u32..).zip(&patterns.layers) {
                write_layer(queue, &self.patterns, z, layer);
            }
            write_layer(queue, &self.inks, 0, &inks.layers[0]);
            self.own_ink = livery.ink();
        }
    }
}

fn create_with<const CHANNELS: usize>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    source: &Texture<CHANNELS>,
    format: wgpu::TextureFormat,
) -> wgpu::Texture {
    let texture = create(device, source.size, source.layers.len() as u32, source.levels(), format);
    for (z, layer) in (0..).zip(&source.layers) {
        write_layer(queue, &texture, z, layer);
        // This frees the staging memory for the next layer. Otherwise it grows as large as the textures, and stays.
        queue.submit([]);
        _ = device.poll(wgpu::PollType::Poll);
    }
    texture
}

/// `texels` has every mip level, from the largest.
fn write_layer<const CHANNELS: usize>(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    z: u32,
    mut texels: &[[u8; CHANNELS]],
) {
    for mip_level in 0..texture.mip_level_count() {
        let size = [texture.width(), texture.height()].map(|side| side >> mip_level);
        let (level, smaller) = texels.split_at((size[0] * size[1]) as usize);
        let origin = wgpu::Origin3d { x: 0, y: 0, z };
        write(
            queue,
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            size,
            level,
        );
        texels = smaller;
    }
}

pub(super) fn create(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    layers: u32,
    mip_level_count: u32,
    format: wgpu::TextureFormat,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("scene texture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

pub(super) fn write<const CHANNELS: usize>(
    queue: &wgpu::Queue,
    destination: wgpu::TexelCopyTextureInfo,
    [width, height]: [u32; 2],
    texels: &[[u8; CHANNELS]],
) {
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * CHANNELS as u32), ..Default::default() };
    queue.write_texture(
        destination,
        texels.as_flattened(),
        layout,
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}
