//! Vertex, index and instance buffers that grow to fit and are then reused.

use std::ops::Range;

use bytemuck::Pod;

use super::{GpuError, Meter};
use crate::scene::Layer;
use crate::scene::mesh::Mesh;

/// A list on the GPU.
#[derive(Default)]
pub struct List {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl List {
    pub fn of<T: Pod>(device: &wgpu::Device, queue: &wgpu::Queue, items: &[T]) -> Self {
        let mut list = Self::default();
        list.write(device, queue, items);
        list
    }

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

    pub fn all(&self) -> Range<u32> {
        0..self.count
    }
}

#[derive(Default)]
pub struct GpuMesh {
    vertices: List,
    indices: List,
}

impl GpuMesh {
    pub fn of(device: &wgpu::Device, queue: &wgpu::Queue, mesh: &Mesh) -> Self {
        Self {
            vertices: List::of(device, queue, &mesh.vertices),
            indices: List::of(device, queue, &mesh.indices),
        }
    }

    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, mesh: &Mesh) {
        self.vertices.write(device, queue, &mesh.vertices);
        self.indices.write(device, queue, &mesh.indices);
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

/// A render pass that draws lists, skips the empty ones, and counts the rest.
pub struct Drawing<'a> {
    pub pass: wgpu::RenderPass<'a>,
    pub meter: &'a mut Meter,
}

impl Drawing<'_> {
    /// One triangle over the whole target.
    pub fn cover(&mut self, pipeline: &wgpu::RenderPipeline) {
        self.pass.set_pipeline(pipeline);
        self.pass.draw(0..3, 0..1);
        self.meter.count(1, 1);
    }

    /// A four-cornered strip for each item; the vertex shader places the corners.
    pub fn quads(&mut self, pipeline: &wgpu::RenderPipeline, items: &List) {
        self.run_of_quads(pipeline, items, &items.all());
    }

    pub fn run_of_quads(&mut self, pipeline: &wgpu::RenderPipeline, items: &List, run: &Range<u32>) {
        if let Some(buffer) = items.buffer.as_ref().filter(|_| !run.is_empty()) {
            self.pass.set_pipeline(pipeline);
            self.pass.set_vertex_buffer(0, buffer.slice(..));
            self.pass.draw(0..4, run.clone());
            self.meter.count(2, run.len() as u32);
        }
    }

    pub fn mesh(&mut self, pipeline: &wgpu::RenderPipeline, mesh: &GpuMesh) {
        self.run_of_mesh(pipeline, mesh, &mesh.indices.all());
    }

    pub fn run_of_mesh(&mut self, pipeline: &wgpu::RenderPipeline, mesh: &GpuMesh, indices: &Range<u32>) {
        self.indexed(pipeline, mesh, indices, &[], 1);
    }

    /// A copy of the mesh for each item of the last list. The lists follow the vertices as vertex buffers.
    pub fn copies(&mut self, pipeline: &wgpu::RenderPipeline, mesh: &GpuMesh, lists: &[&List]) {
        self.indexed(pipeline, mesh, &mesh.indices.all(), lists, lists.last().map_or(0, |list| list.count));
    }

    fn indexed(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        mesh: &GpuMesh,
        run: &Range<u32>,
        lists: &[&List],
        copies: u32,
    ) {
        let Some(indices) = mesh.indices.buffer.as_ref().filter(|_| !run.is_empty() && copies > 0) else {
            return;
        };
        self.pass.set_pipeline(pipeline);
        let buffers =
            [&mesh.vertices].into_iter().chain(lists.iter().copied()).filter_map(|list| list.buffer.as_ref());
        for (slot, buffer) in (0..).zip(buffers) {
            self.pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        self.pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        self.pass.draw_indexed(run.clone(), 0, 0..copies);
        self.meter.count(run.len() as u32 / 3, copies);
    }
}

/// Waits for the GPU, and looks at what it has copied into a buffer.
pub fn read<T>(
    device: &wgpu::Device,
    buffer: &wgpu::Buffer,
    look: impl FnOnce(&[u8]) -> T,
) -> Result<T, GpuError> {
    let failed = |error: &dyn std::fmt::Display| GpuError::ReadBack(error.to_string());
    // A mapping that fails is reported by `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    let found = look(&buffer.get_mapped_range(..).map_err(|error| failed(&error))?);
    buffer.unmap();
    Ok(found)
}
