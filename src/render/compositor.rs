//! Puts the eyes' pictures and the panel into a WebXR framebuffer. With OpenXR, the runtime does this.

use glam::Mat4;

use super::pipelines::{Depth, PassFormat, PipelineDesc, SAMPLER, UNIFORM, group, group_layout, texture};
use super::targets::attachment;
use super::{Region, buffers, post, shaders};

/// The length of `clip_from_quad` in `compositor.wgsl`.
const MAX_QUADS: usize = 4;

pub struct Compositor {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    pipeline: wgpu::RenderPipeline,
    matrices: wgpu::Buffer,
    shared: wgpu::BindGroup,
    picture_layout: wgpu::BindGroupLayout,
}

pub struct Quad<'a> {
    /// Its colours are premultiplied.
    pub picture: &'a wgpu::TextureView,
    /// The quad's corners are at ±1.
    pub clip_from_quad: Mat4,
    /// From the framebuffer's bottom left corner, as WebXR gives it.
    pub viewport: Region,
}

impl Compositor {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let shared_layout = group_layout(device, "quads", &[UNIFORM, SAMPLER]);
        let picture_layout = group_layout(device, "picture", &[texture(wgpu::TextureViewDimension::D2)]);
        let groups = &[Some(&shared_layout), Some(&picture_layout)];
        let pipeline =
            PassFormat { device, groups, colour: format, samples: 1, layers: 1 }.pipeline(PipelineDesc {
                module: &shaders::COMPOSITOR.compile(device),
                entry_points: ["quad_vertex", "quad_fragment"],
                constants: &[],
                buffers: &[],
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth: Depth::Absent,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                alpha_to_coverage: false,
            });
        let matrices =
            buffers::create(device, "quads", size_of::<[Mat4; MAX_QUADS]>(), wgpu::BufferUsages::UNIFORM);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [matrices.as_entire_binding(), wgpu::BindingResource::Sampler(&sampler)];
        let shared = group(device, &shared_layout, resources);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            pipeline,
            matrices,
            shared,
            picture_layout,
        }
    }

    /// A texture to draw a quad's picture into.
    pub fn picture(&self, size: [u32; 2]) -> wgpu::TextureView {
        attachment(&self.device, "quad", size, 1, self.format, 1, wgpu::TextureUsages::TEXTURE_BINDING)
    }

    /// Draws the quads in order, and submits them.
    pub fn draw(&self, quads: &[Quad], framebuffer: &wgpu::TextureView) {
        let matrices = Vec::from_iter(quads.iter().map(|quad| quad.clip_from_quad));
        self.queue.write_buffer(&self.matrices, 0, bytemuck::cast_slice(&matrices));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass =
            post::begin(&mut encoder, &mut Default::default(), "compositor", framebuffer, 1, post::CLEAR);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.shared, &[]);
        for (index, quad) in (0..).zip(quads) {
            let [x, y, width, height] = quad.viewport.viewport();
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            let picture = wgpu::BindingResource::TextureView(quad.picture);
            pass.set_bind_group(1, &group(&self.device, &self.picture_layout, [picture]), &[]);
            pass.draw(4 * index..4 * index + 4, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
