//! What a frame costs the GPU: its draw calls, its triangles and, if asked, the time of each pass.

use super::GpuError;

/// An upper bound on the passes in a frame: world, bloom and finish, for two eyes of any size.
const MAX_PASSES: u32 = 64;

/// Counted since the scene was last uploaded.
#[derive(Default)]
pub struct FrameStats {
    pub draw_calls: u32,
    pub triangles: u64,
    timer: Option<PassTimer>,
}

struct PassTimer {
    queries: wgpu::QuerySet,
    passes: Vec<&'static str>,
}

impl FrameStats {
    /// Does nothing on a device that was opened without `TIMESTAMP_QUERY`.
    pub(super) fn time_passes(&mut self, device: &wgpu::Device) {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MAX_PASSES,
        };
        let start = || PassTimer { queries: device.create_query_set(&descriptor), passes: Vec::new() };
        self.timer = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(start);
    }

    pub(super) fn reset(&mut self) {
        (self.draw_calls, self.triangles) = (0, 0);
        if let Some(timer) = &mut self.timer {
            timer.passes.clear();
        }
    }

    pub(super) fn count(&mut self, triangles: u32, instances: u32) {
        self.draw_calls += 1;
        self.triangles += u64::from(triangles) * u64::from(instances);
    }

    pub(super) fn timestamps(&mut self, pass: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let timer = self.timer.as_mut().filter(|timer| timer.passes.len() < MAX_PASSES as usize)?;
        let first = 2 * timer.passes.len() as u32;
        timer.passes.push(pass);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &timer.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Waits for the frame, and returns each pass's name and seconds. It is empty unless passes are being timed.
    pub fn pass_times(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Vec<(&'static str, f64)>, GpuError> {
        use wgpu::BufferUsages as Usage;
        let Some(PassTimer { queries, passes }) = &self.timer else { return Ok(Vec::new()) };
        let size = 2 * MAX_PASSES * wgpu::QUERY_SIZE;
        let [resolved, readable] = [Usage::QUERY_RESOLVE | Usage::COPY_SRC, Usage::MAP_READ]
            .map(|usage| super::buffers::create(device, "timestamps", size as usize, usage));
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(queries, 0..2 * passes.len() as u32, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, u64::from(size));
        queue.submit([encoder.finish()]);
        super::buffers::read(device, &readable, |bytes| {
            let stamps = bytes.chunks_exact(16).map(bytemuck::pod_read_unaligned::<[u64; 2]>);
            let tick = f64::from(queue.get_timestamp_period()) * 1e-9;
            let lasted = |[start, end]: [u64; 2]| end.saturating_sub(start) as f64 * tick;
            passes.iter().copied().zip(stamps.map(lasted)).collect()
        })
    }
}
