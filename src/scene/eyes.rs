//! Where the bearer's view is taken from, on a flat screen.
//!
//! His true eye lies almost in the plane of the lanterns, where they are a thin strip and the lowest row
//! hides the rest. A real bearer has two eyes, a moving head and all his attention up there; a screen has
//! none of these. So the view is taken from a few steps behind him, through a lens just wide enough for
//! the lanterns, and his arms and the foot of the pole are staged in front of it.

use glam::{Quat, Vec3, vec3};

use super::noise::smoothstep;
use super::view::{FieldOfView, View, level_rotation};
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// How far back the eye stands, for each metre that the lanterns are above it. More opens the rows
/// further; past about 0.5 the flames no longer show through the vents.
const SETBACK: f32 = 0.42;
/// How far to the left it stands, likewise, in the order of `Technique::ALL`: the pole on his right hip
/// rises from the right of the picture.
const ASIDE: [f64; 5] = [0.05, 0.0, 0.0, 0.09, 0.16];
/// The share of the lanterns' movement that the view follows. The rest shows on the screen as lean.
const FOLLOW: f32 = 0.55;
/// The lean, rad, over which a dropped pole leaves the stage and the view turns to watch it fall.
const FALLING: [f32; 2] = [0.3, 0.9];

/// The bearer's view before the player turns it.
#[derive(Clone, Copy, Debug)]
pub struct Eyes {
    pub position: Vec3,
    pub world_from_view: Quat,
    /// The tangent of half the vertical field of view.
    pub slope: f32,
    /// 0 while the pole is up, rising to 1 as it falls.
    pub fallen: f32,
}

impl Eyes {
    pub fn new(dimensions: &Dimensions, snapshot: &Snapshot, bearer: &Bearer) -> Self {
        let support = snapshot.support.as_vec3();
        let (middle, extent) = lantern_field(dimensions, snapshot);
        let reach = middle.distance(support).max(0.5);
        let tilt = ((middle - support).y / reach).clamp(-1.0, 1.0).acos();
        let fallen = smoothstep(FALLING[0], FALLING[1], tilt);

        let head =
            Vec3::new(bearer.stance.x as f32, 1.6 * dimensions.bearer_scale as f32, bearer.stance.y as f32);
        // The pole bows away from him, which closes the rows again; stepping further back undoes that.
        let setback = (SETBACK * reach + 2.0 * snapshot.bow as f32) * (1.0 - 0.8 * fallen);
        let aside = bearer.blend.mix(|technique| ASIDE[technique as usize]) as f32 * reach;
        let position = head + vec3(-aside, 0.0, setback);
        let plumb = head.with_y(support.y + reach);
        let target = plumb.lerp(middle, FOLLOW + (1.0 - FOLLOW) * smoothstep(0.1, 0.4, tilt));
        let slope = (0.35 * extent / plumb.distance(position)).clamp(0.15, 0.8);
        let slope = slope + (0.6 - slope) * fallen;

        // Turning from straight ahead by the shortest arc never spins the picture near the zenith.
        let toward = (target - position).normalize_or(Vec3::Y);
        let rest = level_rotation((plumb - position).with_x(0.0));
        let following = Quat::from_rotation_arc(rest * Vec3::NEG_Z, toward) * rest;
        let aimed = following.slerp(level_rotation(toward), fallen);
        // The lanterns sit above the middle of the picture, which leaves room for the hand.
        let world_from_view = aimed * Quat::from_rotation_x(-0.25 * slope * (1.0 - fallen));
        Self { position, world_from_view, slope, fallen }
    }

    pub fn view(&self, aspect: f32) -> View {
        // A picture taller than it is wide keeps the lanterns' width instead of their height.
        let field = FieldOfView::symmetric(2.0 * (self.slope / aspect.min(1.0)).atan(), aspect);
        View { position: self.position, world_from_view: self.world_from_view, field, first_person: true }
    }
}

/// The middle of the lanterns and the size of the field that they hang in, m; of the bare pole without any.
fn lantern_field(dimensions: &Dimensions, snapshot: &Snapshot) -> (Vec3, f32) {
    let bars = &dimensions.crossbars;
    if snapshot.crossbars.is_empty() {
        let length = snapshot.pole.last().map_or(1.0, |tip| tip.distance);
        return (snapshot.centre_of_mass.as_vec3(), length as f32 / 2.0);
    }
    let sum: Vec3 = snapshot.crossbars.iter().map(|bar| bar.centre.as_vec3()).sum();
    let lowest = bars.iter().map(|bar| bar.distance).fold(f64::INFINITY, f64::min);
    let height = snapshot.pole.last().map_or(0.0, |tip| tip.distance - lowest);
    let extent = bars.iter().map(|bar| 2.0 * bar.length).fold(height, f64::max);
    (sum / snapshot.crossbars.len() as f32 - Vec3::Y * 0.14 * extent as f32, extent as f32)
}
