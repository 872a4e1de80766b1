//! The drawing of one frame into the runtime's swapchains: both eyes, and the panel.

use openxr as xr;

use super::Error;
use super::raw::{self, DepthLayer, Format, Gpu, Swapchain};
use crate::platform::headset::{Picture, panel};
use crate::platform::window::swapchain::{DeviceWatch, wait_for};
use crate::render::{Quality, Stereo};
use crate::scene::{FieldOfView, View};
use crate::snapshot::Pose;
use crate::ui::Painter;

type Session = xr::Session<xr::Vulkan>;

pub struct Display {
    pub usual_quality: Quality,
    eyes: Eyes,
    /// The size last requested for an eye, in pixels.
    asked_size: [u32; 2],
    panel: Swapchain,
    renderer: Stereo,
    painter: Painter,
    format: Format,
    /// `None` if the runtime takes no depth.
    depth_format: Option<Format>,
    sizes: xr::ViewConfigurationView,
    has_drawn: bool,
    pub watch: DeviceWatch,
    gpu: Gpu,
}

/// Swapchains of one size, with a layer for each eye.
struct Eyes {
    colour: Swapchain,
    depth: Option<Swapchain>,
}

impl Eyes {
    fn new(
        session: &Session,
        device: &wgpu::Device,
        format: Format,
        depth_format: Option<Format>,
        size: [u32; 2],
    ) -> Result<Self, Error> {
        let colour = Swapchain::new(session, device, format, size, 2)?;
        // Depth only improves a late frame, so a runtime that refuses it still gets its pictures.
        let depth = depth_format.and_then(|format| {
            Swapchain::new(session, device, format, size, 2)
                .inspect_err(|error| tracing::warn!(%error, "the runtime refused a depth swapchain"))
                .ok()
        });
        Ok(Self { colour, depth })
    }
}

impl Display {
    pub fn new(
        session: &Session,
        gpu: Gpu,
        sizes: xr::ViewConfigurationView,
        quality: Option<Quality>,
    ) -> Result<Self, Error> {
        let Gpu { device, queue } = &gpu;
        let (watch, format, adapter) =
            (DeviceWatch::new(device), raw::choose_format(session)?, device.adapter_info());
        let usual_quality = Quality::for_adapter(&adapter);
        let quality = quality.unwrap_or(usual_quality);
        let mut renderer = Stereo::new(device, queue, format.wgpu, quality);
        let depth_format = raw::choose_depth_format(session)?;
        if let Some(format) = depth_format {
            renderer.keep_depth(format.wgpu);
        }
        tracing::info!(
            adapter = adapter.name,
            quality = quality.key(),
            multiview = renderer.is_multiview(),
            depth = depth_format.is_some(),
            "headset open"
        );
        let asked_size = eye_pixels(&sizes, device, 1.0);
        Ok(Self {
            eyes: Eyes::new(session, device, format, depth_format, asked_size)?,
            asked_size,
            panel: Swapchain::new(
                session,
                device,
                format,
                panel::pixels(sizes.recommended_image_rect_width),
                1,
            )?,
            painter: Painter::new(device, queue, format.wgpu),
            usual_quality,
            renderer,
            format,
            depth_format,
            sizes,
            has_drawn: false,
            watch,
            gpu,
        })
    }

    pub fn panel_pixels(&self) -> [u32; 2] {
        self.panel.size()
    }

    /// Uploads the scene and paints the panel. Returns the panel's pose, if there is one to show.
    pub(crate) fn prepare(
        &mut self,
        session: &Session,
        picture: &mut Picture,
    ) -> Result<Option<Pose>, Error> {
        let size = eye_pixels(&self.sizes, &self.gpu.device, picture.render_scale);
        if std::mem::replace(&mut self.asked_size, size) != size {
            // A size that the runtime has no room for must not end the session: the setting would end the next too.
            match Eyes::new(session, &self.gpu.device, self.format, self.depth_format, size) {
                Ok(eyes) => self.eyes = eyes,
                Err(error) => tracing::warn!(%error, "the render scale was refused"),
            }
            let [width, height] = self.eyes.colour.size();
            tracing::info!("each eye is now {width} × {height}");
        }
        self.renderer.set_quality(picture.quality);
        self.renderer.upload(picture.scene);
        let Some((pose, layout)) = picture.panel.take() else { return Ok(None) };
        self.panel.draw(|layers| self.painter.paint_on_clear(layout, &layers[0]))?;
        Ok(Some(pose))
    }

    pub(crate) fn draw_eyes(&mut self, picture: &Picture, eyes: &[xr::View; 2]) -> Result<(), Error> {
        let views = eyes.each_ref().map(|eye| view(picture, eye));
        self.eyes.colour.draw(|layers| self.renderer.draw(picture.scene, &views, picture.mask, layers))?;
        if let Some(depth) = &mut self.eyes.depth {
            depth.draw(|layers| self.renderer.copy_depth(layers))?;
        }
        if !std::mem::replace(&mut self.has_drawn, true) {
            // A driver may take seconds to compile shaders on first use. Wait here, before the clock starts.
            wait_for(&self.gpu.device);
        }
        Ok(())
    }

    /// Waits for the GPU, since only a use of it shows that it has been lost.
    pub(crate) fn check_device(&self) -> Result<(), Error> {
        wait_for(&self.gpu.device);
        Ok(self.watch.check()?)
    }

    pub fn eye(&self, index: usize) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        self.eyes.colour.layer(index as u32)
    }

    pub(crate) fn depth(&self, index: usize) -> Option<DepthLayer<'_>> {
        Some(DepthLayer::new(self.eyes.depth.as_ref()?.layer(index as u32)))
    }

    pub fn panel(&self) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        self.panel.layer(0)
    }
}

fn view(picture: &Picture, eye: &xr::View) -> View {
    let xr::Fovf { angle_left: left, angle_right: right, angle_up: up, angle_down: down } = eye.fov;
    picture.view(eye.pose.into(), FieldOfView { left, right, up, down })
}

fn eye_pixels(sizes: &xr::ViewConfigurationView, device: &wgpu::Device, scale: f64) -> [u32; 2] {
    let longest = device.limits().max_texture_dimension_2d;
    let side = |recommended, most: u32| ((f64::from(recommended) * scale) as u32).min(most).clamp(1, longest);
    [
        side(sizes.recommended_image_rect_width, sizes.max_image_rect_width),
        side(sizes.recommended_image_rect_height, sizes.max_image_rect_height),
    ]
}
