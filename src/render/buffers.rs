//! Vertex, index and instance buffers that grow to fit and are then reused.

use std::ops::Range;

use bytemuck::Pod;

use super::{GpuError, Meter};
use crate::scene::mesh::Mesh;

/// A list on the GPU: a stretch of a [`Shelf`].
#[derive(Default)]
pub struct List {
    /// `None` while it is empty.
    place: Option<(wgpu::Buffer, Range<u64>)>,
    count: u32,
}

/// A list with the items that it is about to hold.
pub struct Refill<'a>(&'a mut List, &'a [u8]);

/// One buffer for several lists. Each write to a buffer makes a staging buffer and a barrier, which cost more
/// than copying most of our lists does, so they are all written at once.
#[derive(Default)]
pub struct Shelf(Option<wgpu::Buffer>);

impl List {
    pub fn of<T: Pod>(device: &wgpu::Device, queue: &wgpu::Queue, items: &[T]) -> Self {
        let mut list = Self::default();
        Shelf::default().write(device, queue, &mut [list.with(items)]);
        list
    }

    pub fn with<'a, T: Pod>(&'a mut self, items: &'a [T]) -> Refill<'a> {
        (self.place, self.count) = (None, items.len() as u32);
        Refill(self, bytemuck::cast_slice(items))
    }

    pub fn all(&self) -> Range<u32> {
        0..self.count
    }

    fn slice(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.place.as_ref().map(|(buffer, bytes)| buffer.slice(bytes.clone()))
    }
}

impl Shelf {
    /// It overwrites every list that it held before.
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, refills: &mut [Refill]) {
        let total = refills.iter().map(|Refill(_, bytes)| bytes.len() as u64).sum();
        let Some(size) = wgpu::BufferSize::new(total) else { return };
        self.0.take_if(|buffer| buffer.size() < total);
        let buffer = self.0.get_or_insert_with(|| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("lists"),
                size: total.next_power_of_two(),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        // This fails on a lost device, which is reported in its own way.
        let Some(mut staging) = queue.write_buffer_with(buffer, 0, size) else { return };
        let mut start = 0;
        for Refill(list, bytes) in refills.iter_mut().filter(|Refill(_, bytes)| !bytes.is_empty()) {
            let end = start + bytes.len();
            staging.slice(start..end).copy_from_slice(bytes);
            list.place = Some((buffer.clone(), start as u64..end as u64));
            start = end;
        }
    }
}

#[derive(Default)]
pub struct GpuMesh {
    pub vertices: List,
    pub indices: List,
}

impl GpuMesh {
    pub fn of(device: &wgpu::Device, queue: &wgpu::Queue, mesh: &Mesh) -> Self {
        Self {
            vertices: List::of(device, queue, &mesh.vertices),
            indices: List::of(device, queue, &mesh.indices),
        }
    }
}

#[derive(Default)]
pub struct GpuLayer {
    pub mesh: GpuMesh,
    pub strokes: List,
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
        if let Some(items) = items.slice().filter(|_| !run.is_empty()) {
            self.pass.set_pipeline(pipeline);
            self.pass.set_vertex_buffer(0, items);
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
        let Some(indices) = mesh.indices.slice().filter(|_| !run.is_empty() && copies > 0) else {
            return;
        };
        self.pass.set_pipeline(pipeline);
        let buffers = [&mesh.vertices].into_iter().chain(lists.iter().copied()).filter_map(List::slice);
        for (slot, buffer) in (0..).zip(buffers) {
            self.pass.set_vertex_buffer(slot, buffer);
        }
        self.pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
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
