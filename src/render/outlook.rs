//! What one view has of its own on the GPU: its uniforms, and its part of the street.

use super::buffers::List;
use super::pipeline::group;
use super::uniforms::ViewUniforms;
use crate::scene::Setting;
use crate::scene::bearer::skin::{PLACEMENTS, Placement};
use crate::scene::lens::Lens;
use crate::scene::street::{GRAINS, MOST_FIGURES, Visible};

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
        }
    }

    pub fn write(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        uniforms: &ViewUniforms,
        setting: &Setting,
        lens: &Lens,
    ) {
        let visible = &mut self.visible;
        visible.fill(setting, lens);
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
        if !visible.bones.is_empty() {
            queue.write_buffer(&self.bones, 0, bytemuck::cast_slice(&visible.bones));
        }
        self.shells.write(device, queue, &visible.shells);
        self.cards.write(device, queue, &visible.cards);
        self.far_strokes.write(device, queue, &visible.far_strokes);
        self.near_strokes.write(device, queue, &visible.near_strokes);
        for (list, figures) in self.figures.iter_mut().zip(&visible.figures) {
            list.write(device, queue, figures);
        }
    }
}
