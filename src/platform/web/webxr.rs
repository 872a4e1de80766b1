//! A WebXR session: its poses and buttons in, and both eyes and the panel out, into the session's framebuffer.

use glam::{DVec2, Mat4};
use serde::Deserialize;
use web_sys::WebGlFramebuffer;
use wgpu::hal::gles;

use super::Display;
use crate::app::{App, FrameInput, Task};
use crate::platform::headset::input::{Controller, HeadsetInput, TrackedPose, Trackpad};
use crate::platform::headset::{Player, panel};
use crate::render::{Compositor, Quad, Quality, Region, Stereo};
use crate::scene::{FieldOfView, View};
use crate::snapshot::Pose;
use crate::ui::Painter;

/// The framebuffer holds sRGB values, but does not encode them itself.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A browser does not say how strong the headset is, and most that have one are standalone.
const USUAL_QUALITY: Quality = Quality::Low;

/// One frame of the session. Poses are in its reference space.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HeadsetFrame {
    /// s.
    time: f64,
    pub is_focused: bool,
    has_floor: bool,
    /// Whether the player has just recentred through the system.
    was_reset: bool,
    head: Option<Located>,
    /// Empty while the head is not tracked.
    eyes: Vec<Eye>,
    /// The left and the right.
    hands: [Option<Hand>; 2],
    /// Of the framebuffer, in pixels.
    size: [u32; 2],
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Located {
    pose: Pose,
    /// Whether the position is a guess.
    is_emulated: bool,
}

#[derive(Deserialize)]
struct Eye {
    pose: Pose,
    projection: Mat4,
    /// x, y, width and height.
    viewport: [u32; 4],
}

/// The buttons and axes are in the `xr-standard` order.
#[derive(Deserialize)]
struct Hand {
    grip: Option<Located>,
    aim: Option<Located>,
    values: Vec<f32>,
    touched: Vec<bool>,
    axes: Vec<f64>,
}

pub struct Session {
    pub player: Player,
    trackpads: [Trackpad; 2],
    has_begun: bool,
    device: wgpu::Device,
    renderer: Stereo,
    painter: Painter,
    compositor: Compositor,
    eyes: [wgpu::TextureView; 2],
    panel: wgpu::TextureView,
}

impl Session {
    pub fn new(Display { device, queue, .. }: &Display) -> Self {
        let compositor = Compositor::new(device, queue, FORMAT);
        Self {
            player: Player::default(),
            trackpads: Default::default(),
            has_begun: false,
            device: device.clone(),
            renderer: Stereo::new(device, queue, FORMAT, USUAL_QUALITY),
            painter: Painter::new(device, queue, FORMAT),
            eyes: [[1, 1]; 2].map(|size| compositor.picture(size)),
            panel: compositor.picture([1, 1]),
            compositor,
        }
    }

    /// Updates the app, and returns its tasks.
    pub fn advance(&mut self, app: &mut App, frame: &HeadsetFrame, input: FrameInput) -> Option<Vec<Task>> {
        if let Some(rig) = self.player.rig.as_mut().filter(|_| frame.was_reset && self.has_begun) {
            rig.follow_reference_space();
            app.lose_focus();
        }
        let hands = [0, 1].map(|side| {
            frame.hands[side]
                .as_ref()
                .map(|hand| hand.controller(&mut self.trackpads[side]))
                .unwrap_or_default()
        });
        let HeadsetFrame { time, has_floor, .. } = *frame;
        let tracked = HeadsetInput { time, visible: true, has_floor, head: track(frame.head), hands };
        let tasks = self.player.advance(app, &tracked, input, self.has_begun);
        self.has_begun |= frame.is_focused && tasks.is_some();
        tasks
    }

    pub fn draw(&mut self, app: &mut App, frame: &HeadsetFrame, framebuffer: Option<WebGlFramebuffer>) {
        let [left, right] = &frame.eyes[..] else { return };
        let (eyes, [.., width, height]) = ([left, right], left.viewport);
        let (quality, panel_pixels) = (app.settle_quality(USUAL_QUALITY), panel::pixels(width));
        let Some(mut picture) = self.player.picture(app, quality, panel_pixels, |_, _| ()) else { return };
        let Some((panel_pose, layout)) = picture.panel.take() else { return };

        let longest = self.device.limits().max_texture_dimension_2d;
        let eye_pixels =
            [width, height].map(|side| ((f64::from(side) * picture.render_scale) as u32).clamp(1, longest));
        let textures = self.eyes.iter_mut().zip([eye_pixels; 2]).chain([(&mut self.panel, panel_pixels)]);
        for (view, size) in
            textures.filter(|(view, size)| [view.texture().width(), view.texture().height()] != *size)
        {
            *view = self.compositor.picture(size);
        }
        self.renderer.set_quality(quality);
        self.renderer.upload(picture.scene);
        let views = eyes.map(|eye| picture.view(eye.pose, eye.field()));
        self.renderer.draw(picture.scene, &views, picture.mask, &self.eyes);
        self.painter.paint_on_clear(layout, &self.panel);

        let half_size = (panel::SIZE / 2.0).extend(1.0);
        let floor_from_panel =
            Mat4::from_scale_rotation_translation(half_size, panel_pose.orientation, panel_pose.position);
        let quads = eyes.into_iter().zip(&self.eyes).flat_map(|(eye, picture)| {
            let ([x, y, width, height], view) = (eye.viewport, View::from_head(eye.pose, eye.field()));
            let viewport = Region { origin: [x, y], size: [width, height] };
            let clip_from_panel = view.clip_from_view() * view.view_from_world() * floor_from_panel;
            [(picture, Mat4::IDENTITY), (&self.panel, clip_from_panel)]
                .map(|(picture, clip_from_quad)| Quad { picture, clip_from_quad, viewport })
        });
        self.compositor.draw(&Vec::from_iter(quads), &wrap(&self.device, framebuffer, frame.size));
    }
}

impl Eye {
    fn field(&self) -> FieldOfView {
        let Mat4 { x_axis, y_axis, z_axis, .. } = self.projection;
        let ([left, right], [down, up]) = (
            [-1.0, 1.0].map(|edge| (z_axis.x + edge) / x_axis.x),
            [-1.0, 1.0].map(|edge| (z_axis.y + edge) / y_axis.y),
        );
        FieldOfView::from_edges([left, right, up, down])
    }
}

impl Hand {
    fn controller(&self, trackpad: &mut Trackpad) -> Controller {
        let value = |button: usize| self.values.get(button).copied().unwrap_or_default();
        let axis = |index: usize| self.axes.get(index).copied().unwrap_or_default();
        let mut controller = Controller {
            grip: track(self.grip),
            aim: track(self.aim),
            trigger: value(0),
            squeeze: value(1),
            stick: DVec2::new(axis(2), -axis(3)),
            a: value(4) > 0.5,
            b: value(5) > 0.5,
            // The browser keeps the menu button for itself.
            menu: false,
        };
        let is_stick = self.axes.len() < 4 && self.touched.get(2) == Some(&true);
        trackpad.apply(DVec2::new(axis(0), -axis(1)), is_stick, value(2) > 0.5, &mut controller);
        controller
    }
}

fn track(located: Option<Located>) -> TrackedPose {
    TrackedPose {
        estimate: located.map(|it| it.pose),
        position: located.filter(|it| !it.is_emulated).map(|it| it.pose.position),
        orientation: located.map(|it| it.pose.orientation),
    }
}

/// A layer's framebuffer as a render target. An emulator's layer has none, and draws on the canvas.
#[allow(unsafe_code)]
fn wrap(
    device: &wgpu::Device,
    framebuffer: Option<WebGlFramebuffer>,
    [width, height]: [u32; 2],
) -> wgpu::TextureView {
    let mut raw = gles::Texture::default_framebuffer(FORMAT);
    raw.copy_size = wgpu::hal::CopyExtent { width, height, depth: 1 };
    if let Some(inner) = framebuffer {
        raw.inner = gles::TextureInner::ExternalFramebuffer { inner };
    }
    let descriptor = wgpu::TextureDescriptor {
        label: Some("WebXR layer"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    // SAFETY: the framebuffer belongs to this device's context, matches the descriptor, and is valid for the frame in
    // which the view is used. wgpu does not delete it.
    let texture = unsafe {
        device.create_texture_from_hal::<gles::Api>(raw, &descriptor, wgpu::TextureUses::COLOR_TARGET)
    };
    texture.create_view(&Default::default())
}
