//! The world pass: everything in the scene, in linear light, in one render pass.

use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::buffers::{GpuLayer, GpuMesh, List};
use super::canvas::{Attachments, LIGHT_FORMAT};
use super::pipeline::{Depth, PassFormat, Recipe, group, group_layout, multiview_mask};
use super::uniforms::{Sight, Veil, ViewUniforms};
use super::{Quality, shaders, textures};
use crate::scene::lantern::{self, LanternInstance, Light};
use crate::scene::mesh::Vertex;
use crate::scene::{Scene, Stroke, town};

const VERTICES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4
    ],
};
const LANTERNS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<LanternInstance>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        5 => Float32x4, 6 => Float32x3, 7 => Float32, 8 => Float32x3,
        9 => Float32, 10 => Float32x3, 11 => Float32x2
    ],
};
const STROKES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Stroke>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32, 4 => Float32, 5 => Float32
    ],
};

struct Pipelines {
    lantern: wgpu::RenderPipeline,
    flame: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    solid: wgpu::RenderPipeline,
    stroke: wgpu::RenderPipeline,
    stroke_on_top: wgpu::RenderPipeline,
    veil: wgpu::RenderPipeline,
}

/// What never changes.
#[derive(Default)]
struct Fixtures {
    shell: GpuMesh,
    candle: GpuMesh,
    ground: GpuMesh,
    town: GpuLayer,
    stars: List,
}

/// The uploaded [`Scene`].
#[derive(Default)]
struct Contents {
    lanterns: List,
    candles: List,
    lights: Vec<Light>,
    shared: GpuLayer,
    third_person: GpuLayer,
    first_person: GpuLayer,
    overlay_in_world: List,
    overlay_on_top: List,
    has_ground: bool,
}

pub struct World {
    /// How many eyes one pass draws.
    pub layers: u32,
    view_layout: wgpu::BindGroupLayout,
    paintings: wgpu::BindGroup,
    pipelines: Pipelines,
    fixtures: Fixtures,
    contents: Contents,
}

impl World {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, quality: Quality, layers: u32) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let view_layout = group_layout(device, "view", &[uniform]);
        let paintings_layout = textures::layout(device);
        let groups = &[Some(&view_layout), Some(&paintings_layout)];
        Self {
            paintings: textures::upload(device, queue, &paintings_layout, quality),
            pipelines: Pipelines::new(&PassFormat {
                device,
                groups,
                colour: LIGHT_FORMAT,
                samples: quality.samples(),
                layers,
            }),
            fixtures: Fixtures::new(device, queue, quality),
            contents: Contents::default(),
            view_layout,
            layers,
        }
    }

    pub fn view_group(&self, device: &wgpu::Device, uniforms: &wgpu::Buffer) -> wgpu::BindGroup {
        group(device, &self.view_layout, [uniforms.as_entire_binding()])
    }

    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scene: &Scene) {
        let contents = &mut self.contents;
        contents.lanterns.write(device, queue, &scene.lanterns);
        contents.candles.write(device, queue, &scene.candles);
        contents.lights.clone_from(&scene.lights);
        contents.shared.write(device, queue, &scene.shared);
        contents.third_person.write(device, queue, &scene.third_person);
        contents.first_person.write(device, queue, &scene.first_person);
        contents.overlay_in_world.write(device, queue, &scene.overlay.in_world);
        contents.overlay_on_top.write(device, queue, &scene.overlay.on_top);
        contents.has_ground = scene.has_ground;
    }

    /// Draws into the canvas, which has `pixel_scale` pixels for each of the target's.
    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &Attachments,
        sight: &Sight,
        pixel_scale: f32,
    ) {
        let uniforms = ViewUniforms::new(sight, canvas.size, pixel_scale, &self.contents.lights);
        queue.write_buffer(&canvas.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let mut pass = begin(encoder, canvas);
        pass.set_bind_group(0, &canvas.uniform_group, &[]);
        pass.set_bind_group(1, &self.paintings, &[]);
        self.record(&mut pass, sight.eyes[0].first_person);
        if sight.veil != Veil::default() {
            pass.set_pipeline(&self.pipelines.veil);
            pass.draw(0..3, 0..1);
        }
    }

    /// Lanterns and ground come before the sky, to spare its shader; whatever may be translucent, after it.
    fn record(&self, pass: &mut wgpu::RenderPass, first_person: bool) {
        let Self { pipelines, fixtures, contents, .. } = self;
        let own = if first_person { &contents.first_person } else { &contents.third_person };
        let town = contents.has_ground.then_some(&fixtures.town);
        let layers = || town.into_iter().chain([&contents.shared, own]);

        pass.set_pipeline(&pipelines.lantern);
        fixtures.shell.draw_instances(pass, &contents.lanterns);
        fixtures.candle.draw_instances(pass, &contents.candles);
        if contents.has_ground {
            pass.set_pipeline(&pipelines.solid);
            fixtures.ground.draw(pass);
        }
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&pipelines.stroke);
        fixtures.stars.draw_quads(pass);
        pass.set_pipeline(&pipelines.solid);
        layers().for_each(|layer| layer.mesh.draw(pass));
        pass.set_pipeline(&pipelines.flame);
        contents.candles.draw_quads(pass);
        pass.set_pipeline(&pipelines.stroke);
        layers().for_each(|layer| layer.strokes.draw_quads(pass));
        contents.overlay_in_world.draw_quads(pass);
        pass.set_pipeline(&pipelines.stroke_on_top);
        contents.overlay_on_top.draw_quads(pass);
    }
}

impl Pipelines {
    fn new(format: &PassFormat) -> Self {
        let [lantern, sky, solid, stroke, veil] =
            shaders::WORLD.map(|variants| variants[usize::from(format.layers > 1)].compile(format.device));
        let lanterns = Recipe {
            module: &lantern,
            entry_points: ["place_lantern", "shade_lantern"],
            constants: &[],
            buffers: &[Some(VERTICES), Some(LANTERNS)],
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth: Depth::TestAndWrite,
            blend: None,
        };
        let strokes = Recipe {
            module: &stroke,
            entry_points: ["place_stroke", "shade_stroke"],
            constants: &[],
            buffers: &[Some(STROKES)],
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth: Depth::Test,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        let flames = Recipe {
            module: &lantern,
            entry_points: ["place_flame", "shade_flame"],
            buffers: &[Some(LANTERNS)],
            ..strokes
        };
        let sky = Recipe {
            module: &sky,
            entry_points: ["place_sky", "shade_sky"],
            buffers: &[],
            depth: Depth::Test,
            ..lanterns
        };
        let solids = Recipe {
            module: &solid,
            entry_points: ["place_solid", "shade_solid"],
            buffers: &[Some(VERTICES)],
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..lanterns
        };
        let veil = Recipe {
            module: &veil,
            entry_points: ["place_veil", "shade_veil"],
            buffers: &[],
            depth: Depth::Ignore,
            ..strokes
        };
        Self {
            veil: format.pipeline(veil),
            lantern: format.pipeline(lanterns),
            flame: format.pipeline(flames),
            sky: format.pipeline(sky),
            solid: format.pipeline(solids),
            stroke: format.pipeline(strokes),
            stroke_on_top: format.pipeline(Recipe { depth: Depth::Ignore, ..strokes }),
        }
    }
}

impl Fixtures {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, quality: Quality) -> Self {
        let mut fixtures = Self::default();
        fixtures.shell.write(device, queue, &lantern::shell_mesh(quality.lantern_sides()));
        fixtures.candle.write(device, queue, &lantern::candle_mesh());
        fixtures.ground.write(device, queue, &town::ground());
        fixtures.town.write(device, queue, &town::avenue());
        fixtures.stars.write(device, queue, &town::stars());
        fixtures
    }
}

fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, canvas: &Attachments) -> wgpu::RenderPass<'a> {
    let (view, resolve_target, store) = match &canvas.multisampled {
        Some(multisampled) => (multisampled, Some(&canvas.light), wgpu::StoreOp::Discard),
        None => (&canvas.light, None, wgpu::StoreOp::Store),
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
            view: &canvas.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        multiview_mask: multiview_mask(canvas.light_layers.len() as u32),
        ..Default::default()
    })
}
