//! The render targets of one view: the textures that it is drawn into, and its own buffers.

use super::Quality;
use super::post::Post;
use super::world::{FrameGeometry, PassUniforms, WorldPass};
use crate::scene::draw_list::DrawListBuilder;

pub(crate) const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The bloom's widest level is about this many pixels high, so a glow has one angular size at any resolution.
const WIDEST_BLOOM: u32 = 10;

/// The targets of one view. Keep one for each view in a frame: the main view, the inset, a pair of eyes. The
/// targets resize themselves, and belong to the first device that draws with them.
#[derive(Default)]
pub struct RenderTargets {
    pub(super) purpose: Purpose,
    pub(super) attachments: Option<Attachments>,
    pub(super) builder: DrawListBuilder,
}

/// What a view's picture is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Screen,
    /// Drawn at its full size at any quality, as a tile or a face of a cube also is.
    Eye,
    /// An eye whose depth is kept after the world pass, for the compositor.
    EyeWithDepth,
}

impl RenderTargets {
    pub(super) fn new(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

pub struct Attachments {
    pub size: [u32; 2],
    pub quality: Quality,
    pub geometry: FrameGeometry,
    /// One, or one for each eye on a device without multiview.
    pub passes: Vec<PassAttachments>,
}

/// What one world pass has to itself.
pub struct PassAttachments {
    pub uniforms: PassUniforms,
    /// Drawn into and resolved to `hdr`, with MSAA.
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    pub image: HdrImage,
}

/// A picture in linear light, and its bloom.
pub struct HdrImage {
    pub hdr: PostTexture,
    /// The bloom chain. Each level is half the size of the previous one, and there are at least two.
    pub bloom: Vec<PostTexture>,
}

/// A texture that one pass draws and a later one reads. It has a layer for each eye.
pub struct PostTexture {
    pub view: wgpu::TextureView,
    pub as_source: wgpu::BindGroup,
    /// The same, for one layer at a time.
    pub layers_as_sources: Vec<wgpu::BindGroup>,
}

impl Attachments {
    pub fn new(
        device: &wgpu::Device,
        size: [u32; 2],
        quality: Quality,
        (purpose, passes): (Purpose, usize),
        world: &WorldPass,
        post: &Post,
    ) -> Self {
        let samples = quality.samples();
        let sampled = |label, format, is_read| {
            let usage =
                if is_read { wgpu::TextureUsages::TEXTURE_BINDING } else { wgpu::TextureUsages::empty() };
            attachment(device, label, size, world.layers, format, samples, usage)
        };
        let geometry = FrameGeometry::new(device);
        let pass = |_| PassAttachments {
            uniforms: world.pass_uniforms(device, &geometry),
            multisampled: (samples > 1).then(|| sampled("multisampled hdr", HDR_FORMAT, false)),
            depth: sampled("depth", DEPTH_FORMAT, purpose == Purpose::EyeWithDepth),
            image: HdrImage::new(device, size, world.layers, post),
        };
        Self { size, quality, passes: (0..passes).map(pass).collect(), geometry }
    }
}

impl PassAttachments {
    /// What the world pass does with the depth: it is stored only if a later pass can read it.
    pub(crate) fn depth_store(&self) -> wgpu::StoreOp {
        let is_read = self.depth.texture().usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
        if is_read { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard }
    }
}

impl HdrImage {
    pub fn new(device: &wgpu::Device, size: [u32; 2], layers: u32, post: &Post) -> Self {
        let texture = |label, size| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING;
            post.texture(device, attachment(device, label, size, layers, HDR_FORMAT, 1, usage))
        };
        let levels = 1..=(size[1] / WIDEST_BLOOM).max(4).ilog2();
        let bloom =
            levels.map(|level| texture("bloom", size.map(|side| side.div_ceil(1 << level)))).collect();
        Self { hdr: texture("hdr", size), bloom }
    }
}

/// Each layer of a texture, as a 2D view.
pub fn layer_views(texture: &wgpu::Texture) -> Vec<wgpu::TextureView> {
    let view = |layer| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    };
    (0..texture.depth_or_array_layers()).map(view).collect()
}

/// Creates a texture to draw into, which may have other uses too.
pub(crate) fn attachment(
    device: &wgpu::Device,
    label: &str,
    [width, height]: [u32; 2],
    layers: u32,
    format: wgpu::TextureFormat,
    sample_count: u32,
    other_usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | other_usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
