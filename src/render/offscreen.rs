//! Drawing with no window, into an image in memory.

use image::{DynamicImage, RgbImage, RgbaImage};

use super::device::{headless_adapters, open_first};
use super::targets::attachment;
use super::{FrameStats, GpuError, Quality, RenderTargets, Renderer, buffers};
use crate::scene::{Scene, View};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Renders one view at the highest quality, on a new device. It can take seconds, and may run on any thread.
pub(crate) fn photograph(scene: &Scene, view: &View, size: [u32; 2]) -> Result<RgbImage, GpuError> {
    Ok(DynamicImage::from(Offscreen::new(Quality::High)?.render(scene, view, size)?).into_rgb8())
}

/// A renderer with its own device and a readable target.
pub struct Offscreen {
    renderer: Renderer,
    targets: RenderTargets,
    /// Kept from one picture to the next of the same size.
    frame: Option<ReadbackTarget>,
}

/// A target, and the buffer through which it is read.
pub struct ReadbackTarget {
    size: [u32; 2],
    pub target: wgpu::TextureView,
    buffer: wgpu::Buffer,
}

impl Offscreen {
    pub fn new(quality: Quality) -> Result<Self, GpuError> {
        open_first(&headless_adapters(), |_, device, queue| Self {
            renderer: Renderer::new(device, queue, FORMAT, quality),
            targets: RenderTargets::default(),
            frame: None,
        })
    }

    /// The device and queue, for drawing a HUD over the picture.
    pub fn gpu(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.renderer.device, &self.renderer.queue)
    }

    /// The cost of the last picture.
    pub fn stats(&self) -> &FrameStats {
        &self.renderer.stats
    }

    /// Draws one view of the scene, `size` pixels wide and high, in sRGB.
    pub fn render(&mut self, scene: &Scene, view: &View, size: [u32; 2]) -> Result<RgbaImage, GpuError> {
        self.render_under(scene, view, size, |_| ())
    }

    /// Like [`Self::render`], but calls `overlay` to draw on the target before it is read back.
    pub fn render_under(
        &mut self,
        scene: &Scene,
        view: &View,
        size: [u32; 2],
        overlay: impl FnOnce(&wgpu::TextureView),
    ) -> Result<RgbaImage, GpuError> {
        self.renderer.upload(scene);
        let (device, queue) = &(self.renderer.device.clone(), self.renderer.queue.clone());
        let frame = match self.frame.take() {
            Some(frame) if frame.size == size => frame,
            _ => ReadbackTarget::new(device, size)?,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &mut self.targets, scene, view, &frame.target);
        queue.submit([encoder.finish()]);
        overlay(&frame.target);
        let mut copying = device.create_command_encoder(&Default::default());
        frame.copy_to_buffer(&mut copying);
        queue.submit([copying.finish()]);
        let image = frame.read(device)?;
        self.frame = Some(frame);
        Ok(image)
    }
}

impl ReadbackTarget {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Result<Self, GpuError> {
        let limits = device.limits();
        let most = limits.max_texture_dimension_2d.min((limits.max_buffer_size / 8).isqrt() as u32);
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(GpuError::Size { size, most });
        }
        let target = attachment(device, "offscreen", size, 1, FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
        let bytes = padded_row_bytes(size[0]) as usize * size[1] as usize;
        let buffer = buffers::create(device, "offscreen", bytes, wgpu::BufferUsages::MAP_READ);
        Ok(Self { size, target, buffer })
    }

    pub fn copy_to_buffer(&self, encoder: &mut wgpu::CommandEncoder) {
        let texture = self.target.texture();
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes(self.size[0])),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    }

    pub fn read(&self, device: &wgpu::Device) -> Result<RgbaImage, GpuError> {
        let [width, height] = self.size;
        buffers::read(device, &self.buffer, |bytes| {
            let mut image = RgbaImage::new(width, height);
            let padded_rows = bytes.chunks(padded_row_bytes(width) as usize);
            for (row, padded) in image.chunks_mut(4 * width as usize).zip(padded_rows) {
                row.copy_from_slice(&padded[..row.len()]);
            }
            image
        })
    }
}

/// A copy out of a texture needs its rows 256 bytes apart, or a multiple of that.
fn padded_row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
