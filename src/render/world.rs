//! The world pass: everything in the scene, in linear light, in one render pass.

use super::buffers::{Drawing, GpuLayer, GpuMesh, List, Shelf};
use super::canvas::{Attachments, LIGHT_FORMAT};
use super::outlook::Outlook;
use super::pipeline::{PassFormat, group_layout, multiview_mask};
use super::recipes::Pipelines;
use super::textures::Textures;
use super::uniforms::{Sight, Veil, ViewUniforms};
use super::{Meter, Quality};
use crate::scene::bearer::skin;
use crate::scene::lantern;
use crate::scene::lens::Lens;
use crate::scene::street::GRAINS;
use crate::scene::town::{self, Town};
use crate::scene::{Scene, Venue};

/// What never changes.
struct Fixtures {
    shell: GpuMesh,
    street_shell: GpuMesh,
    candle: GpuMesh,
    /// With their vertices' bindings.
    figures: [(GpuMesh, List); GRAINS.len()],
    stars: List,
}

struct GpuTown {
    venue: Venue,
    horizon: GpuMesh,
    mesh: GpuMesh,
    people: List,
    boughs: List,
    strokes: List,
}

/// What every view shows of the uploaded [`Scene`].
#[derive(Default)]
struct Contents {
    lanterns: List,
    candles: List,
    shared: GpuLayer,
    overlay_in_world: List,
    overlay_on_top: List,
    shelf: Shelf,
    is_day: bool,
    town: Option<GpuTown>,
}

pub struct World {
    /// How many eyes one pass draws.
    pub layers: u32,
    pub view_layout: wgpu::BindGroupLayout,
    textures: Textures,
    pipelines: Pipelines,
    fixtures: Fixtures,
    contents: Contents,
}

impl World {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, quality: Quality, layers: u32) -> Self {
        let bindings =
            [wgpu::BufferBindingType::Uniform, wgpu::BufferBindingType::Storage { read_only: true }].map(
                |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            );
        let view_layout = group_layout(device, "view", &bindings);
        let textures = Textures::new(device, queue, quality);
        let groups = &[Some(&view_layout), Some(&textures.layout)];
        let format = PassFormat { device, groups, colour: LIGHT_FORMAT, samples: quality.samples(), layers };
        Self {
            pipelines: Pipelines::new(&format, quality),
            fixtures: Fixtures::new(device, queue, quality),
            contents: Contents::default(),
            textures,
            view_layout,
            layers,
        }
    }

    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scene: &Scene) {
        let contents = &mut self.contents;
        let refills = &mut [
            contents.lanterns.with(&scene.lanterns),
            contents.candles.with(&scene.candles),
            contents.shared.mesh.vertices.with(&scene.shared.mesh.vertices),
            contents.shared.mesh.indices.with(&scene.shared.mesh.indices),
            contents.shared.strokes.with(&scene.shared.strokes),
            contents.overlay_in_world.with(&scene.overlay.in_world),
            contents.overlay_on_top.with(&scene.overlay.on_top),
        ];
        contents.shelf.write(device, queue, refills);
        contents.is_day = scene.setting.is_day();
        if contents.town.as_ref().map(|town| town.venue) != scene.setting.venue {
            contents.town = scene.setting.venue.map(|venue| GpuTown::new(device, queue, venue));
        }
        self.textures.map_light(queue, &scene.setting);
    }

    /// Readies a canvas, which has `pixel_scale` pixels for each of the target's, for [`Self::draw`].
    pub fn look(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        canvas: &mut Attachments,
        scene: &Scene,
        sight: &Sight,
        pixel_scale: f32,
    ) {
        let lights = if self.contents.is_day { &[] } else { &scene.lights[..] };
        let uniforms = ViewUniforms::new(sight, canvas.size, pixel_scale, lights, &scene.setting);
        let lens = Lens::new(&sight.eyes, canvas.size[1]);
        canvas.outlook.write(device, queue, &uniforms, scene, &sight.eyes[0], &lens);
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        meter: &mut Meter,
        canvas: &Attachments,
        sight: &Sight,
    ) {
        let mut drawing = Drawing { pass: begin(encoder, canvas, meter), meter };
        drawing.pass.set_bind_group(0, &canvas.outlook.group, &[]);
        drawing.pass.set_bind_group(1, &self.textures.group, &[]);
        self.draw_opaque(&mut drawing, &canvas.outlook);
        self.draw_translucent(&mut drawing, &canvas.outlook);
        if sight.veil != Veil::default() {
            drawing.cover(&self.pipelines.veil);
        }
    }

    /// Roughly from the nearest to the sky, so that little is shaded twice.
    fn draw_opaque(&self, drawing: &mut Drawing, outlook: &Outlook) {
        let Self { pipelines, fixtures, contents, .. } = self;
        drawing.copies(&pipelines.lantern, &fixtures.shell, &[&contents.lanterns]);
        drawing.copies(&pipelines.lantern, &fixtures.candle, &[&contents.candles]);
        drawing.copies(&pipelines.lantern, &fixtures.street_shell, &[&outlook.shells]);
        drawing.copies(&pipelines.lantern, &fixtures.candle, &[&outlook.shells]);
        if let Some(town) = &contents.town {
            let runs = &outlook.visible.town;
            drawing.run_of_quads(&pipelines.cutout, &town.people, &runs.people);
            drawing.run_of_quads(&pipelines.cutout, &town.boughs, &runs.boughs);
            drawing.run_of_mesh(&pipelines.scenery, &town.mesh, &runs.indices);
            drawing.mesh(&pipelines.scenery, &town.horizon);
        }
        drawing.cover(&pipelines.sky);
    }

    /// Roughly from the furthest. Strokes write no depth, so each list of them follows what it may cross.
    fn draw_translucent(&self, drawing: &mut Drawing, outlook: &Outlook) {
        let Self { pipelines, fixtures, contents, .. } = self;
        let layers = [&contents.shared, &outlook.person];
        if !contents.is_day {
            drawing.quads(&pipelines.stroke, &fixtures.stars);
        }
        for ((mesh, bindings), figures) in fixtures.figures.iter().zip(&outlook.figures).rev() {
            drawing.copies(&pipelines.figure, mesh, &[bindings, figures]);
        }
        drawing.quads(&pipelines.stroke, &outlook.far_strokes);
        drawing.quads(&pipelines.card, &outlook.cards);
        layers.iter().for_each(|layer| drawing.mesh(&pipelines.solid, &layer.mesh));
        drawing.quads(&pipelines.flame, &contents.candles);
        drawing.quads(&pipelines.flame, &outlook.shells);
        if let Some(town) = &contents.town {
            drawing.run_of_quads(&pipelines.stroke, &town.strokes, &outlook.visible.town.strokes);
        }
        drawing.quads(&pipelines.stroke, &outlook.near_strokes);
        layers.iter().for_each(|layer| drawing.quads(&pipelines.stroke, &layer.strokes));
        drawing.quads(&pipelines.stroke, &contents.overlay_in_world);
        drawing.quads(&pipelines.stroke_on_top, &contents.overlay_on_top);
    }
}

impl Fixtures {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, quality: Quality) -> Self {
        let mesh = |mesh| GpuMesh::of(device, queue, &mesh);
        let [shell, street_shell] = quality.lantern_sides().map(lantern::shell_mesh).map(mesh);
        let figures = GRAINS.map(|(grain, _)| skin::figure(grain));
        Self {
            shell,
            street_shell,
            candle: mesh(lantern::candle_mesh()),
            figures: figures.map(|(figure, bindings)| (mesh(figure), List::of(device, queue, &bindings))),
            stars: List::of(device, queue, &town::stars()),
        }
    }
}

impl GpuTown {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, venue: Venue) -> Self {
        let town = Town::of(venue);
        Self {
            venue,
            horizon: GpuMesh::of(device, queue, &town.horizon),
            mesh: GpuMesh::of(device, queue, &town.mesh),
            people: List::of(device, queue, &town.people),
            boughs: List::of(device, queue, &town.boughs),
            strokes: List::of(device, queue, &town.strokes),
        }
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    canvas: &Attachments,
    meter: &mut Meter,
) -> wgpu::RenderPass<'a> {
    let (view, resolve_target, store) = match &canvas.multisampled {
        Some(multisampled) => (multisampled, Some(&canvas.light.view), wgpu::StoreOp::Discard),
        None => (&canvas.light.view, None, wgpu::StoreOp::Store),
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
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: canvas.depth_store() }),
            stencil_ops: None,
        }),
        timestamp_writes: meter.timestamps("world"),
        multiview_mask: multiview_mask(canvas.light.view.texture().depth_or_array_layers()),
        ..Default::default()
    })
}
