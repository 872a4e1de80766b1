//! What one view has of its own on the GPU: its uniforms, its part of the street, and the bearer as it sees him.

use super::buffers::{GpuLayer, List, Shelf};
use super::pipeline::group;
use super::uniforms::ViewUniforms;
use crate::scene::bearer::skin::{PLACEMENTS, Placement};
use crate::scene::lens::Lens;
use crate::scene::mesh::Vertex;
use crate::scene::street::{GRAINS, MOST_FIGURES, Visible};
use crate::scene::{Scene, View};

pub struct Outlook {
    /// Bind group 0 of the world pass.
    pub group: wgpu::BindGroup,
    uniforms: wgpu::Buffer,
    bones: wgpu::Buffer,
    pub visible: Visible,
    pub shells: List,
    pub cards: List,
    pub far_strokes: List,
    pub near_strokes: List,
    pub figures: [List; GRAINS.len()],
    /// The scene's first-person layer, or its third-person one.
    pub person: GpuLayer,
    spare_vertices: Vec<Vertex>,
    shelf: Shelf,
}

impl Outlook {
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        let buffer = |label, size: usize, usage| {
            let usage = usage | wgpu::BufferUsages::COPY_DST;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        let uniforms = buffer("view", size_of::<ViewUniforms>(), wgpu::BufferUsages::UNIFORM);
        let bones = buffer(
            "bones",
            size_of::<[[Placement; PLACEMENTS]; MOST_FIGURES]>(),
            wgpu::BufferUsages::STORAGE,
        );
        Self {
            group: group(device, layout, [uniforms.as_entire_binding(), bones.as_entire_binding()]),
            uniforms,
            bones,
            visible: Visible::default(),
            shells: List::default(),
            cards: List::default(),
            far_strokes: List::default(),
            near_strokes: List::default(),
            figures: Default::default(),
            person: GpuLayer::default(),
            spare_vertices: Vec::new(),
            shelf: Shelf::default(),
        }
    }

    pub fn write(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        uniforms: &ViewUniforms,
        scene: &Scene,
        view: &View,
        lens: &Lens,
    ) {
        let (person, vertices) = scene.body_seen_from(view, &mut self.spare_vertices);
        let visible = &mut self.visible;
        visible.fill(&scene.setting, lens);
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
        if !visible.bones.is_empty() {
            queue.write_buffer(&self.bones, 0, bytemuck::cast_slice(&visible.bones));
        }
        let [fine, coarse, coarsest] = &mut self.figures;
        let refills = &mut [
            self.shells.with(&visible.shells),
            self.cards.with(&visible.cards),
            self.far_strokes.with(&visible.far_strokes),
            self.near_strokes.with(&visible.near_strokes),
            fine.with(&visible.figures[0]),
            coarse.with(&visible.figures[1]),
            coarsest.with(&visible.figures[2]),
            self.person.mesh.vertices.with(vertices),
            self.person.mesh.indices.with(&person.mesh.indices),
            self.person.strokes.with(&person.strokes),
        ];
        self.shelf.write(device, queue, refills);
    }
}
