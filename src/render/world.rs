//! The world pass: one render pass that executes a draw list in linear light, after the shadow pass.

use super::buffers::{self, BufferArena, ConstantBuffers, Role};
use super::pipelines::{PassFormat, UNIFORM, WorldPipelines, group, group_layout, multiview_mask};
use super::shadows::ShadowPass;
use super::targets::{Attachments, HDR_FORMAT, PassAttachments};
use super::textures::{self, GpuTextures};
use super::uniforms::{ComfortMask, ViewUniforms};
use super::{FrameStats, Quality};
use crate::scene::draw_list::{Data, Draw, DrawList, FIGURE_TRANSFORMS, MAX_BONES};

pub struct WorldPass {
    /// How many eyes one pass draws.
    pub layers: u32,
    pub textures: GpuTextures,
    view_layout: wgpu::BindGroupLayout,
    pipelines: WorldPipelines,
    shadows: ShadowPass,
    constants: ConstantBuffers,
}

/// The part of a view's draw list that changes in each frame. Both eyes draw the same one.
pub struct FrameGeometry {
    bones: wgpu::Texture,
    /// For each [`Role`].
    arenas: [BufferArena; 2],
}

impl FrameGeometry {
    pub fn new(device: &wgpu::Device) -> Self {
        let bones = textures::create(device, bone_texels(MAX_BONES), 1, 1, wgpu::TextureFormat::Rgba32Float);
        Self { bones, arenas: Default::default() }
    }
}

pub struct PassUniforms {
    buffer: wgpu::Buffer,
    /// Bind group 0: the buffer and the bones.
    group: wgpu::BindGroup,
}

impl WorldPass {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, quality: Quality, layers: u32) -> Self {
        let bones = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let view_layout = group_layout(device, "view", &[UNIFORM, bones]);
        let shadows = ShadowPass::new(device, &view_layout, quality);
        let textures = GpuTextures::new(device, queue, quality, &shadows.map);
        let groups = &[Some(&view_layout), Some(&textures.layout)];
        let format = PassFormat { device, groups, colour: HDR_FORMAT, samples: quality.samples(), layers };
        let pipelines = WorldPipelines::new(&format, quality);
        Self { layers, textures, view_layout, pipelines, shadows, constants: ConstantBuffers::default() }
    }

    pub(crate) fn pass_uniforms(&self, device: &wgpu::Device, geometry: &FrameGeometry) -> PassUniforms {
        let buffer = buffers::create(device, "view", size_of::<ViewUniforms>(), wgpu::BufferUsages::UNIFORM);
        let bones = geometry.bones.create_view(&Default::default());
        let resources = [buffer.as_entire_binding(), wgpu::BindingResource::TextureView(&bones)];
        PassUniforms { group: group(device, &self.view_layout, resources), buffer }
    }

    /// Uploads everything that [`Self::draw`] reads.
    pub fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        Attachments { geometry, passes, .. }: &mut Attachments,
        uniforms: &ViewUniforms,
        list: &DrawList,
    ) {
        for (eye, pass) in passes.iter().enumerate() {
            queue.write_buffer(&pass.uniforms.buffer, 0, bytemuck::bytes_of(&uniforms.starting_at(eye)));
        }
        if !list.bones.is_empty() {
            let texels = bytemuck::cast_slice::<_, [u8; 16]>(list.bones);
            textures::write(queue, geometry.bones.as_image_copy(), bone_texels(list.bones.len()), texels);
        }
        for (role, arena) in Role::ALL.into_iter().zip(&mut geometry.arenas) {
            self.constants.upload(device, queue, &list.draws, role);
            arena.upload(device, queue, &list.draws, role);
        }
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
        Attachments { geometry, passes, .. }: &Attachments,
        list: &DrawList,
        mask: ComfortMask,
    ) {
        let draws = list.draws.iter().filter(|draw| !draw.elements.is_empty());
        if list.shadow.strength > 0.0 {
            let mut pass = self.shadows.begin(encoder, stats);
            pass.set_bind_group(0, &passes[0].uniforms.group, &[]);
            for draw in draws.clone().filter(|draw| !draw.shadow_casters.is_empty()) {
                if let Some(pipeline) = self.shadows.pipeline(draw.shading) {
                    pass.set_pipeline(pipeline);
                    let casters = Draw { instances: draw.shadow_casters.clone(), ..draw.clone() };
                    self.encode(&mut pass, stats, &geometry.arenas, &casters);
                }
            }
        }

        for attachments in passes {
            let mut pass = begin(encoder, attachments, stats);
            pass.set_bind_group(0, &attachments.uniforms.group, &[]);
            pass.set_bind_group(1, &self.textures.group, &[]);
            for draw in draws.clone().filter(|draw| !draw.instances.is_empty()) {
                pass.set_pipeline(self.pipelines.of(draw.shading));
                let encoded = self.encode(&mut pass, stats, &geometry.arenas, draw);
                debug_assert!(encoded.is_some(), "a draw's data was not uploaded");
            }
            if mask != ComfortMask::default() {
                draw_full_screen(&mut pass, stats, &self.pipelines.comfort_mask);
            }
        }
    }

    /// Binds a draw's buffers and issues it. The caller sets the pipeline, so any pass can use this.
    fn encode(
        &self,
        pass: &mut wgpu::RenderPass,
        stats: &mut FrameStats,
        arenas: &[BufferArena; 2],
        draw: &Draw,
    ) -> Option<()> {
        let slice = |data, role: Role| match data {
            Data::Constant(bytes) => self.constants.slice(bytes),
            Data::Frame(bytes) => arenas[role as usize].slice(bytes),
        };
        for (slot, data) in (0..).zip(draw.vertex_buffers.into_iter().flatten()) {
            pass.set_vertex_buffer(slot, slice(data, Role::Vertices)?);
        }
        let (elements, instances) = (draw.elements.len() as u32, draw.instances.len() as u32);
        if let Some(indices) = draw.index_buffer {
            pass.set_index_buffer(slice(indices, Role::Indices)?, wgpu::IndexFormat::Uint32);
            pass.draw_indexed(draw.elements.clone(), 0, draw.instances.clone());
            stats.count(elements / 3, instances);
        } else {
            pass.draw(draw.elements.clone(), draw.instances.clone());
            stats.count(elements - 2, instances);
        }
        Some(())
    }
}

/// The size of the part of the bones' texture that this many bones fill: see `skin.wgsl`.
fn bone_texels(bones: usize) -> [u32; 2] {
    [2 * FIGURE_TRANSFORMS as u32, (bones / FIGURE_TRANSFORMS) as u32]
}

/// Draws one triangle over the whole target.
pub(crate) fn draw_full_screen(
    pass: &mut wgpu::RenderPass,
    stats: &mut FrameStats,
    pipeline: &wgpu::RenderPipeline,
) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
    stats.count(1, 1);
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    attachments: &PassAttachments,
    stats: &mut FrameStats,
) -> wgpu::RenderPass<'a> {
    let (view, resolve_target, store) = match &attachments.multisampled {
        Some(multisampled) => (multisampled, Some(&attachments.image.hdr.view), wgpu::StoreOp::Discard),
        None => (&attachments.image.hdr.view, None, wgpu::StoreOp::Store),
    };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &attachments.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: attachments.depth_store(),
            }),
            stencil_ops: None,
        }),
        timestamp_writes: stats.timestamps("world"),
        multiview_mask: multiview_mask(attachments.image.hdr.view.texture().depth_or_array_layers()),
        ..Default::default()
    })
}
