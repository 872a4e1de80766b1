//! The shadow pass: the depth of the draws that cast shadows, as the light sees them.

use super::pipelines::{BINDINGS, Depth, FIGURES, LANTERNS, VERTICES};
use super::targets::{DEPTH_FORMAT, attachment};
use super::{FrameStats, Quality, shaders};
use crate::scene::draw_list::Shading;

pub struct ShadowPass {
    /// The views of a frame are drawn one after another, so they share it.
    pub map: wgpu::TextureView,
    pipelines: [(Shading, wgpu::RenderPipeline); 3],
}

impl ShadowPass {
    pub fn new(device: &wgpu::Device, view_layout: &wgpu::BindGroupLayout, quality: Quality) -> Self {
        let module = shaders::SHADOW.compile(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(view_layout)],
            ..Default::default()
        });
        let pipeline = |entry_point, buffers| {
            let compilation_options = Default::default();
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry_point),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(entry_point),
                    compilation_options,
                    buffers,
                },
                primitive: Default::default(),
                depth_stencil: Depth::TestAndWrite.state(),
                multisample: Default::default(),
                fragment: None,
                multiview_mask: None,
                cache: None,
            })
        };
        let size = [quality.shadow_map_side(); 2];
        Self {
            map: attachment(
                device,
                "shadow map",
                size,
                1,
                DEPTH_FORMAT,
                1,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            pipelines: [
                (Shading::Solid, pipeline("solid_shadow", &[VERTICES])),
                (Shading::Skinned, pipeline("figure_shadow", &[VERTICES, BINDINGS, FIGURES])),
                (Shading::Lantern, pipeline("lantern_shadow", &[VERTICES, LANTERNS])),
            ],
        }
    }

    /// `None` for a shading that casts no shadow.
    pub fn pipeline(&self, shading: Shading) -> Option<&wgpu::RenderPipeline> {
        self.pipelines.iter().find(|(its, _)| *its == shading).map(|(_, pipeline)| pipeline)
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        stats: &mut FrameStats,
    ) -> wgpu::RenderPass<'a> {
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.map,
                depth_ops,
                stencil_ops: None,
            }),
            timestamp_writes: stats.timestamps("shadows"),
            ..Default::default()
        })
    }
}
