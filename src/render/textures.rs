//! Sends the scene's paintings to the GPU, as bind group 1 of the world pass.

use wgpu::TextureViewDimension::{D2, D2Array};
use wgpu::util::DeviceExt;

use super::Quality;
use super::pipeline::{SAMPLER, group, group_layout, texture};
use crate::scene::art::{self, Painting};

pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    group_layout(device, "paintings", &[texture(D2Array), texture(D2), SAMPLER])
}

pub fn upload(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
    quality: Quality,
) -> wgpu::BindGroup {
    let (patterns, paper) = rayon::join(art::patterns, art::lantern_paper);
    let patterns = texture_view(device, queue, &patterns, D2Array);
    let paper = texture_view(device, queue, &paper, D2);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: quality.anisotropy(&device.adapter_info()),
        ..Default::default()
    });
    use wgpu::BindingResource::{Sampler, TextureView};
    group(device, layout, [TextureView(&patterns), TextureView(&paper), Sampler(&sampler)])
}

fn texture_view(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    painting: &Painting,
    dimension: wgpu::TextureViewDimension,
) -> wgpu::TextureView {
    let [width, height] = painting.size;
    let descriptor = wgpu::TextureDescriptor {
        label: Some("painting"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: painting.layers },
        mip_level_count: painting.levels(),
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texels = bytemuck::cast_slice(&painting.texels);
    let texture =
        device.create_texture_with_data(queue, &descriptor, wgpu::util::TextureDataOrder::LayerMajor, texels);
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}
