//! Puts the data of a draw list into GPU buffers, and reads buffers back.
//!
//! Data is identified by its address, so a slice that several draws share is uploaded once.

use std::collections::HashMap;

use super::GpuError;
use crate::scene::draw_list::{Data, Draw};

/// The start and the length of a slice.
type Address = (usize, usize);

fn address(bytes: &[u8]) -> Address {
    (bytes.as_ptr().addr(), bytes.len())
}

/// What a buffer holds. WebGL2 allows no buffer to hold both, and wgpu does not report the mistake.
#[derive(Clone, Copy)]
pub enum Role {
    Vertices,
    Indices,
}

impl Role {
    pub const ALL: [Self; 2] = [Self::Vertices, Self::Indices];

    fn data<'a>(self, draws: &[Draw<'a>]) -> impl Iterator<Item = Data<'a>> {
        let of = move |draw: &Draw<'a>| match self {
            Self::Vertices => draw.vertex_buffers,
            Self::Indices => [draw.index_buffer, None, None],
        };
        draws.iter().flat_map(of).flatten()
    }

    fn usage(self) -> wgpu::BufferUsages {
        [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX][self as usize]
    }
}

/// A buffer for each [`Data::Constant`] that has been drawn.
#[derive(Default)]
pub struct ConstantBuffers(HashMap<Address, wgpu::Buffer>);

impl ConstantBuffers {
    /// Uploads the constant data that is not on the GPU yet.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, draws: &[Draw], role: Role) {
        for data in role.data(draws) {
            let Data::Constant(bytes) = data else { continue };
            self.0.entry(address(bytes)).or_insert_with(|| {
                let buffer = create(device, "constant geometry", bytes.len(), role.usage());
                queue.write_buffer(&buffer, 0, bytes);
                buffer
            });
        }
    }

    pub(crate) fn slice(&self, bytes: &[u8]) -> Option<wgpu::BufferSlice<'_>> {
        Some(self.0.get(&address(bytes))?.slice(..))
    }
}

/// One growing buffer for a view's [`Data::Frame`] of one role. Each write to a buffer makes a staging buffer and a
/// barrier, which cost more than copying most of our lists does, so everything is written at once.
#[derive(Default)]
pub struct BufferArena {
    buffer: Option<wgpu::Buffer>,
    /// Each slice, and its offset in the buffer.
    offsets: Vec<(Address, usize)>,
}

impl BufferArena {
    /// Replaces the arena's contents.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, draws: &[Draw], role: Role) {
        let slices = || {
            let of_frame = |data| if let Data::Frame(bytes) = data { Some(bytes) } else { None };
            role.data(draws).filter_map(of_frame)
        };
        self.offsets.clear();
        let mut total = 0;
        for bytes in slices() {
            debug_assert!((bytes.len() as u64).is_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT));
            if self.offset(bytes).is_none() {
                self.offsets.push((address(bytes), total));
                total += bytes.len();
            }
        }
        let Some(size) = wgpu::BufferSize::new(total as u64) else { return };
        self.buffer.take_if(|buffer| buffer.size() < size.get());
        let grown = || create(device, "frame geometry", total.next_power_of_two(), role.usage());
        // This fails on a lost device, which the device's own callback reports.
        let Some(mut staging) = queue.write_buffer_with(self.buffer.get_or_insert_with(grown), 0, size)
        else {
            return;
        };
        let mut unwritten = self.offsets.iter().peekable();
        for bytes in slices() {
            if let Some(&(_, start)) = unwritten.next_if(|entry| entry.0 == address(bytes)) {
                staging.slice(start..start + bytes.len()).copy_from_slice(bytes);
            }
        }
    }

    pub(crate) fn slice(&self, bytes: &[u8]) -> Option<wgpu::BufferSlice<'_>> {
        let start = self.offset(bytes)? as u64;
        Some(self.buffer.as_ref()?.slice(start..start + bytes.len() as u64))
    }

    fn offset(&self, bytes: &[u8]) -> Option<usize> {
        self.offsets.iter().find(|entry| entry.0 == address(bytes)).map(|entry| entry.1)
    }
}

/// A buffer of `size` bytes that can be copied into.
pub fn create(device: &wgpu::Device, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Waits for the GPU, and passes the buffer's contents to `parse`.
pub fn read<T>(
    device: &wgpu::Device,
    buffer: &wgpu::Buffer,
    parse: impl FnOnce(&[u8]) -> T,
) -> Result<T, GpuError> {
    let failed = |error: &dyn std::fmt::Display| GpuError::ReadBack(error.to_string());
    // A mapping that fails is reported by `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    let parsed = parse(&buffer.get_mapped_range(..).map_err(|error| failed(&error))?);
    buffer.unmap();
    Ok(parsed)
}
