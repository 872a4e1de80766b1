//! The spectators who are near enough to be solid figures. The shader hides their cut-outs.

use glam::{DVec2, FloatExt, Vec3, Vec3Swizzles, vec3};

use super::{Outfit, VisibleSet};
use crate::scene::band::Stick;
use crate::scene::bearer::skin;
use crate::scene::frustum::Frustum;
use crate::scene::noise::smoothstep;
use crate::scene::spectator::{Posed, Spectacle, Spectator};
use crate::scene::town::Town;
use crate::scene::{Environment, Stroke};

/// The most solid spectators in one view.
pub(super) const MAX_SPECTATORS: usize = 128;
/// For each level of quality: the distance within which they are solid, m. At 10 m, the depth of a body is a fifth of
/// a pixel of disparity in a headset.
const REACH: [f32; 3] = [6.0, 10.0, 10.0];
/// Through a long lens they are solid further off, wherever a metre is this many pixels, and a sprite would blur.
const SHARPEST_SPRITE: [f32; 3] = [240.0, 130.0, 130.0];
/// A figure fades in over this depth inside the reach, and its cut-out fades out over the next, m. `scenery.wgsl` has
/// the same.
const FADE: f32 = 0.25;
/// For each quality: the factor on a spectator's size in pixels when his level of detail is chosen.
const LOD_BIAS: [f32; 3] = [0.5, 0.7, 1.0];
/// Over these distances, m, the factor falls to the lowest quality's. A long lens shows a hundred people at once.
const LOD_BIAS_FADE: [f32; 2] = [7.0, 10.0];
/// He fades out over these distances from the camera, which is then in his seat, m.
const TOO_NEAR: [f32; 2] = [0.45, 0.6];
/// By night and by day. The people in a crowd shade one another, as their sprites show.
const BRIGHTNESS: [f32; 2] = [0.76, 0.92];
const HELD: Vec3 = vec3(0.03, 0.02, 0.02);

impl VisibleSet {
    /// `level` is [`Detail::level`](crate::scene::draw_list::Detail::level).
    pub(super) fn add_crowd(
        &mut self,
        environment: &Environment,
        town: &Town,
        frustum: &Frustum,
        level: usize,
    ) {
        let eye = frustum.position;
        let mut reach = REACH[level].max(frustum.focal_length / SHARPEST_SPRITE[level]);
        let mut near = std::mem::take(&mut self.near_spectators);
        near.clear();
        // By day the margin keeps someone whose shadow is in the picture.
        let half_size = vec3(0.6, 1.0, 0.6) + if environment.is_day() { 0.8 } else { 0.0 };
        for index in town.people_near(eye.z, reach) {
            let centre = town.people[index].centre;
            let distance = centre.distance(eye);
            if distance < reach && frustum.intersects_box(centre, half_size) {
                near.push((distance, index));
            }
        }
        near.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        reach = near.get(MAX_SPECTATORS).map_or(reach, |&(distance, _)| distance);
        self.solid_crowd_reach = reach;
        let brightness = BRIGHTNESS[usize::from(environment.is_day())];

        for &(distance, index) in near.iter().take(MAX_SPECTATORS).rev() {
            let spectator = &town.spectators[index];
            let chest = spectator.feet + Vec3::Y * if spectator.activity.stands() { 1.4 } else { 1.0 };
            let opacity = smoothstep(reach, reach - FADE, distance)
                * smoothstep(TOO_NEAR[0], TOO_NEAR[1], chest.distance(eye));
            let Posed { skeleton, root, extras, held } = spectator.pose(&spectacle(environment, spectator));
            let remoteness = smoothstep(LOD_BIAS_FADE[0], LOD_BIAS_FADE[1], distance);
            let pixels = LOD_BIAS[level].lerp(LOD_BIAS[0], remoteness)
                * frustum.pixels_per_metre(chest)
                * spectator.scale();
            self.add_instance(pixels, Outfit { brightness, ..spectator.outfit() }, opacity);
            self.bones.extend(skin::bone_transforms(&skeleton, root, spectator.scale(), extras));
            let held =
                held.map(|Stick { ends: [from, to], radius }| Stroke::cord(from, to, HELD, 2.0 * radius));
            self.near_strokes.extend(held.map(|stroke| stroke.faded(opacity)));
        }
        self.near_spectators = near;
    }
}

fn spectacle(environment: &Environment, spectator: &Spectator) -> Spectacle {
    // Marks do not move, so he does not flick between two poles.
    let distance = |mark: DVec2| mark.as_vec2().distance_squared(spectator.feet.xz());
    let poles = environment.street.poles.iter().map(|pole| (distance(pole.bearer.spot.mark), pole));
    let nearest = poles.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, pole)| pole.spine[5]);
    let own = environment.own_lanterns;
    Spectacle { time: environment.time, mood: environment.crowd, poles: [nearest.unwrap_or(own), own] }
}
