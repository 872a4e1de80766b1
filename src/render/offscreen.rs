//! Drawing with no window, into an image in memory.

use image::RgbaImage;

use super::composite::Panorama;
use super::device::{headless_adapters, open_first};
use super::targets::attachment;
use super::{FrameStats, GpuError, Quality, RenderTargets, Renderer, buffers};
use crate::scene::{Scene, View};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
/// A picture with more pixels than this is drawn in tiles, to bound the memory.
const LARGEST_UNTILED: u32 = 4096 * 2304;
/// The longest side of a tile, in pixels.
const TILE: u32 = 1536;
/// The most pixels that are read back at once.
const STRIP: u32 = 1 << 22;

/// Renders one view at the highest quality, on a new device. It can take seconds, and may run on any thread.
pub(crate) fn photograph(scene: &Scene, view: &View, size: [u32; 2]) -> Result<RgbaImage, GpuError> {
    Offscreen::new(Quality::High)?.render(scene, view, size)
}

/// How [`Offscreen::render_under`] draws a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// As the view frames it, in tiles if it is large.
    Flat,
    /// The same, in tiles of at most this many pixels on a side.
    Tiles(u32),
    /// All round the view's position, equirectangular, for an eye this far to the right, m.
    Panorama(f32),
}

/// A renderer with its own device and a readable target.
pub struct Offscreen {
    renderer: Renderer,
    targets: RenderTargets,
    /// Kept from one picture to the next of the same size.
    frame: Option<ReadbackTarget>,
    panorama: Option<Panorama>,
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
            panorama: None,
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
        self.render_under(scene, view, Layout::Flat, size, |_| ())
    }

    /// Like [`Self::render`], but calls `overlay` to draw on the target before it is read back.
    pub fn render_under(
        &mut self,
        scene: &Scene,
        view: &View,
        layout: Layout,
        size: [u32; 2],
        overlay: impl FnOnce(&wgpu::TextureView),
    ) -> Result<RgbaImage, GpuError> {
        self.renderer.upload(scene);
        let (device, queue) = &(self.renderer.device.clone(), self.renderer.queue.clone());
        let frame = match self.frame.take() {
            Some(frame) if frame.size == size => frame,
            _ => ReadbackTarget::new(device, size)?,
        };
        let Self { renderer, targets, panorama, .. } = self;
        match layout {
            Layout::Panorama(offset) => {
                renderer.draw_panorama(panorama, scene, (view, offset), &frame.target)
            }
            Layout::Tiles(longest) => renderer.draw_tiles(scene, view, &frame.target, longest),
            Layout::Flat if size[0] * size[1] > LARGEST_UNTILED => {
                renderer.draw_tiles(scene, view, &frame.target, TILE)
            }
            Layout::Flat => {
                let mut encoder = device.create_command_encoder(&Default::default());
                renderer.draw(&mut encoder, targets, scene, view, &frame.target);
                queue.submit([encoder.finish()]);
            }
        }
        overlay(&frame.target);
        let image = frame.read(device, queue)?;
        self.frame = Some(frame);
        Ok(image)
    }
}

impl ReadbackTarget {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Result<Self, GpuError> {
        let most = device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(GpuError::Size { size, most });
        }
        let target = attachment(device, "offscreen", size, 1, FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
        let bytes = padded_row_bytes(size[0]) as usize * strip_rows(size) as usize;
        let buffer = buffers::create(device, "offscreen", bytes, wgpu::BufferUsages::MAP_READ);
        Ok(Self { size, target, buffer })
    }

    /// Waits for all that has been submitted, and returns the picture.
    pub fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<RgbaImage, GpuError> {
        let ([width, height], rows) = (self.size, strip_rows(self.size));
        let (mut image, row_bytes) = (RgbaImage::new(width, height), 4 * width as usize);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes(width)),
            ..Default::default()
        };
        for (y, strip) in (0..).step_by(rows as usize).zip(image.chunks_mut(row_bytes * rows as usize)) {
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..self.target.texture().as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
                wgpu::Extent3d { width, height: rows.min(height - y), depth_or_array_layers: 1 },
            );
            queue.submit([encoder.finish()]);
            buffers::read(device, &self.buffer, |bytes| {
                for (row, padded) in
                    strip.chunks_mut(row_bytes).zip(bytes.chunks(padded_row_bytes(width) as usize))
                {
                    row.copy_from_slice(&padded[..row_bytes]);
                }
            })?;
        }
        Ok(image)
    }
}

fn strip_rows([width, height]: [u32; 2]) -> u32 {
    height.min(STRIP / width)
}

/// A copy out of a texture needs its rows 256 bytes apart, or a multiple of that.
fn padded_row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
