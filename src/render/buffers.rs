//! Vertex, index and instance buffers that grow to fit and are then reused.

use bytemuck::Pod;

use crate::scene::Layer;
use crate::scene::mesh::Mesh;

/// A list on the GPU.
#[derive(Default)]
pub struct List {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl List {
    pub fn write<T: Pod>(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.count = items.len() as u32;
        if bytes.is_empty() {
            return;
        }
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = self.buffer.get_or_insert_with(|| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(std::any::type_name::<T>()),
                size: bytes.len().next_power_of_two() as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        queue.write_buffer(buffer, 0, bytes);
    }

    fn filled(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.buffer.as_ref().filter(|_| self.count > 0).map(|buffer| buffer.slice(..))
    }

    /// Draws a four-cornered strip for each item; the vertex shader places the corners.
    pub fn draw_quads(&self, pass: &mut wgpu::RenderPass) {
        if let Some(instances) = self.filled() {
            pass.set_vertex_buffer(0, instances);
            pass.draw(0..4, 0..self.count);
        }
    }
}

#[derive(Default)]
pub struct GpuMesh {
    vertices: List,
    indices: List,
}

impl GpuMesh {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, mesh: &Mesh) {
        self.vertices.write(device, queue, &mesh.vertices);
        self.indices.write(device, queue, &mesh.indices);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw_copies(pass, 1);
    }

    pub fn draw_instances(&self, pass: &mut wgpu::RenderPass, instances: &List) {
        if let Some(slice) = instances.filled() {
            pass.set_vertex_buffer(1, slice);
            self.draw_copies(pass, instances.count);
        }
    }

    fn draw_copies(&self, pass: &mut wgpu::RenderPass, copies: u32) {
        if let (Some(vertices), Some(indices)) = (self.vertices.filled(), self.indices.filled()) {
            pass.set_vertex_buffer(0, vertices);
            pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.indices.count, 0, 0..copies);
        }
    }
}

#[derive(Default)]
pub struct GpuLayer {
    pub mesh: GpuMesh,
    pub strokes: List,
}

impl GpuLayer {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, layer: &Layer) {
        self.mesh.write(device, queue, &layer.mesh);
        self.strokes.write(device, queue, &layer.strokes);
    }
}
