//! Pictures that take several world passes: a large still in tiles, and a panorama from the faces of a cube.
//!
//! A bloom for each pass would show a seam at every edge. So each picture has one bloom, made from all of it.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};

use super::post::Post;
use super::targets::{HdrImage, Purpose};
use super::uniforms::PassView;
use super::{Region, RenderTargets, Renderer};
use crate::scene::{FieldOfView, Scene, View};

/// Tiles overlap by this many pixels, so that no filter reads past an edge.
const MARGIN: u32 = 8;
/// The longest side of the small picture from which a tiled one takes its bloom, in pixels.
const BLOOM_SOURCE: f32 = 1920.0;
/// In a picture whose shorter side has more pixels than this, lines that are sized in pixels grow with it.
const FINEST_LINES: f32 = 2160.0;
/// A face of the cube is this much wider than a right angle. `post.wgsl` has the same number.
const OVERSCAN: f32 = 1.02;
const LARGEST_FACE: u32 = 2048;

/// What a panorama needs, kept from one frame to the next.
pub struct Panorama {
    size: [u32; 2],
    post: Post,
    image: HdrImage,
    face: RenderTargets,
}

impl Renderer {
    /// Draws a view over the whole of `target`, in tiles of at most `longest` pixels on a side.
    pub(super) fn draw_tiles(
        &mut self,
        scene: &Scene,
        view: &View,
        target: &wgpu::TextureView,
        longest: u32,
    ) {
        let size @ [width, height] = Region::whole(target).size;
        let [mut small, mut tile] = [(); 2].map(|()| RenderTargets::new(Purpose::Eye));

        let scale = (BLOOM_SOURCE / width.max(height) as f32).min(1.0);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let small_size = size.map(|side| ((side as f32 * scale) as u32).max(1));
        let whole = &self.draw_world(&mut encoder, &mut small, scene, &PassView::flat(view), small_size, 1.0)
            [0]
        .image;
        self.post.bloom(&mut encoder, &mut self.stats, whole);
        self.queue.submit([encoder.finish()]);

        let step = size.map(|side| side.div_ceil(side.div_ceil(longest)).next_multiple_of(4));
        let drawn = step.map(|side| side + 2 * MARGIN);
        let pixel_scale = (width.min(height) as f32 / FINEST_LINES).max(1.0);
        let [left, right, up, down] = view.field.edges();
        let rows = (0..height).step_by(step[1] as usize);
        for origin in rows.flat_map(|y| (0..width).step_by(step[0] as usize).map(move |x| [x, y])) {
            let [x, y] = origin.map(|start| start as f32 - MARGIN as f32);
            let [across, high] = drawn.map(|side| side as f32);
            let [near, far] = [x, x + across].map(|x| left + (right - left) * x / width as f32);
            let [top, bottom] = [y, y + high].map(|y| up + (down - up) * y / height as f32);
            let part = View { field: FieldOfView::from_edges([near, far, top, bottom]), ..*view };
            let pass = PassView { whole: Some((*view, height)), ..PassView::flat(&part) };

            let mut encoder = self.device.create_command_encoder(&Default::default());
            let image = &self.draw_world(&mut encoder, &mut tile, scene, &pass, drawn, pixel_scale)[0].image;
            let whole_in_tile = [-x / across, -y / high, width as f32 / across, height as f32 / high];
            self.post.copy_bloom(&mut encoder, &mut self.stats, whole, image, whole_in_tile);
            let region =
                Region { origin, size: [0, 1].map(|axis| step[axis].min(size[axis] - origin[axis])) };
            self.post.finish(&mut encoder, &mut self.stats, (image, 0), target, region, [x, y, across, high]);
            self.queue.submit([encoder.finish()]);
            // A driver would otherwise queue the geometry of every tile at once.
            _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        }
    }

    /// Draws an equirectangular panorama from the view's position, with a level horizon and its heading in the middle.
    ///
    /// `eye_offset` is the eye's distance to the right of that position, m, whichever way it looks. That is
    /// omnidirectional stereo.
    pub(super) fn draw_panorama(
        &mut self,
        kept: &mut Option<Panorama>,
        scene: &Scene,
        (view, eye_offset): (&View, f32),
        target: &wgpu::TextureView,
    ) {
        let region = Region::whole(target);
        kept.take_if(|panorama| panorama.size != region.size);
        let Panorama { post, image, face, .. } = kept.get_or_insert_with(|| {
            let post = Post::spherical(&self.device, self.format, self.quality);
            let image = HdrImage::new(&self.device, region.size, 1, &post);
            Panorama { size: region.size, post, image, face: RenderTargets::new(Purpose::Eye) }
        });
        let right = view.world_from_view * Vec3::X;
        let heading = Quat::from_rotation_y((-right.z).atan2(right.x));
        let side = ((region.size[0].max(2 * region.size[1]) as f32 / PI) as u32).clamp(64, LARGEST_FACE);
        // In the order of `seen_from_face` in `post.wgsl`.
        let level = [0.0, 1.0, 2.0, 3.0].map(|quarters| Quat::from_rotation_y(-FRAC_PI_2 * quarters));
        let turns = level.into_iter().chain([FRAC_PI_2, -FRAC_PI_2].map(Quat::from_rotation_x));
        for (number, turn) in (0..).zip(turns) {
            // A lens is curved only for a camera behind the bearer, whose whole body a panorama shows.
            let first_person = view.first_person && view.curvature == 0.0;
            let looking = View {
                world_from_view: heading * turn,
                field: FieldOfView::symmetric(2.0 * OVERSCAN.atan(), 1.0),
                curvature: 0.0,
                first_person,
                subject: view.subject.filter(|_| !first_person),
                ..*view
            };
            let pass = PassView { eye_offset, ..PassView::flat(&looking) };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let drawn = &self.draw_world(&mut encoder, face, scene, &pass, [side; 2], 1.0)[0].image;
            post.project(&mut encoder, &mut self.stats, drawn, number, image);
            self.queue.submit([encoder.finish()]);
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        post.bloom(&mut encoder, &mut self.stats, image);
        post.finish(&mut encoder, &mut self.stats, (image, 0), target, region, region.viewport());
        self.queue.submit([encoder.finish()]);
    }
}
