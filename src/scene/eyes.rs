//! Where the bearer's view is taken from, on a flat screen.
//!
//! His true eye lies almost in the plane of the lanterns, where they are a thin strip and the lowest row
//! hides the rest. A real bearer has two eyes, a moving head and all his attention up there; a screen has
//! none of these. So the view is taken from a few steps behind him, through a lens just wide enough for
//! the lanterns, and his arms and the foot of the pole are staged in front of it: see `foreground`.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::noise::smoothstep;
use super::view::{FieldOfView, View, level_rotation};
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// An adult's, m.
const EYE_HEIGHT: f32 = 1.6;
/// How far back the eye stands, for each metre that the lanterns are above it. More opens the rows
/// further; past about 0.5 the flames no longer show through the vents.
const SETBACK: f32 = 0.42;
/// The pole bows away from him, which closes the rows again; he steps back this much for each metre of it.
const BOW_SETBACK: f32 = 3.0;
/// A deep bow would need the whole street behind him, so the eye also rises, by up to this much for each metre.
const BOW_LIFT: f32 = 4.0;
/// How far to the left the eye stands, like [`SETBACK`], in the order of `Technique::ALL`: the pole on his
/// right hip rises from the right of the picture.
const ASIDE: [f64; 5] = [0.05, 0.0, 0.0, 0.09, 0.16];
/// The share of the lanterns' movement that the view follows along each axis. The rest shows on the screen as
/// lean, and there is more room for that sideways.
const FOLLOW: Vec3 = vec3(0.15, 1.0, 0.5);
/// The lean, rad, over which the view comes to follow the lanterns wholly, so as not to lose them.
const LEANING: [f32; 2] = [0.12, 0.5];
/// Half the picture's height at the lanterns, as a share of their field, which is much foreshortened.
const FRAMING: f32 = 0.35;
/// The lanterns sit this share of the way from the picture's middle to its top, above the hand.
const RAISED: f32 = 0.22;
/// The tangent of half the vertical field of view, when the lanterns are not the subject.
const WIDE_SLOPE: f32 = 0.6;
/// From the middle of the picture to its top, on the stage, in an adult's metres.
pub const STAGE_HALF_HEIGHT: f32 = 0.42;
/// How much further the eye closes on the stage than would just keep its size.
const CLOSING: f32 = 1.25;
/// The least width over height that the framing is designed for.
const NARROWEST: f32 = 1.3;
/// The lean, rad, over which a dropped pole leaves the stage and the view turns to watch it fall.
const FALLING: [f32; 2] = [0.42, 1.05];

/// The bearer's view before the player turns it.
#[derive(Clone, Copy, Debug)]
pub struct Eyes {
    pub position: Vec3,
    pub world_from_view: Quat,
    /// The tangent of half the vertical field of view.
    pub slope: f32,
    /// 0 while the pole is up, rising to 1 as it falls.
    pub fallen: f32,
    /// The bearer's.
    scale: f32,
    head: Vec3,
}

impl Eyes {
    pub fn new(dimensions: &Dimensions, snapshot: &Snapshot, bearer: &Bearer) -> Self {
        let scale = dimensions.bearer_scale as f32;
        let support = snapshot.support.as_vec3();
        let (middle, extent) = lantern_field(dimensions, snapshot);
        let rise = middle.distance(support).max(0.5);
        let tilt = ((middle - support).y / rise).clamp(-1.0, 1.0).acos();
        let fallen = smoothstep(FALLING[0], FALLING[1], tilt);

        let head = vec3(bearer.stance.x as f32, EYE_HEIGHT * scale, bearer.stance.y as f32);
        let setback = (SETBACK * rise + BOW_SETBACK * snapshot.bow as f32) * (1.0 - 0.8 * fallen);
        let aside = bearer.blend.mix(|technique| ASIDE[technique as usize]) as f32 * rise;
        let bow = snapshot.bow as f32;
        let lift = (BOW_LIFT * bow * bow / (bow + 0.06 * rise)).min(0.42 * rise) * (1.0 - fallen);
        let position = head + vec3(-aside, lift, setback);

        // Where the lanterns' middle would be on an upright pole.
        let plumb = head.with_y(support.y + rise);
        let target =
            plumb + (middle - plumb) * FOLLOW.lerp(Vec3::ONE, smoothstep(LEANING[0], LEANING[1], tilt));
        let slope = (FRAMING * extent / plumb.distance(position)).clamp(0.15, 0.8).lerp(WIDE_SLOPE, fallen);
        let aimed = aim(plumb - position, target - position, fallen);
        let world_from_view = aimed * Quat::from_rotation_x(-RAISED * slope * (1.0 - fallen));
        Self { position, world_from_view, slope, fallen, scale, head }
    }

    /// From the eye to the stage, m. It stands wherever gives it the same size in the picture.
    pub fn stage_distance(&self) -> f32 {
        self.scale * STAGE_HALF_HEIGHT / self.slope
    }

    /// As the player looks away, by `turn` rad, the lens widens to take in the street, the horizon levels,
    /// and the eye closes on the stage, so that his arms stay his own and do not float far off.
    pub fn view(&self, aspect: f32, turn: f32) -> View {
        let away = smoothstep(0.0, 0.7, turn);
        let slope = self.slope.lerp(WIDE_SLOPE, away);
        let forward = self.world_from_view * Vec3::NEG_Z;
        let level = Quat::from_rotation_x(forward.y.atan2(-forward.z));
        View {
            position: self.position + forward * self.stage_distance() * (1.0 - self.slope / slope) * CLOSING,
            world_from_view: self.world_from_view.slerp(level, away * (1.0 - self.fallen)),
            // A narrow picture keeps its width, for his outspread arms, and gains height.
            field: FieldOfView::symmetric(2.0 * (slope * (NARROWEST / aspect).max(1.0)).atan(), aspect),
            first_person: true,
            subject: Some(self.head),
        }
    }
}

/// Looks along `toward`. While the pole is up it turns there from `ahead` by the shortest arc, which never
/// spins the picture near the zenith; as the pole falls it changes to a level horizon.
fn aim(ahead: Vec3, toward: Vec3, fallen: f32) -> Quat {
    let rest = level_rotation(ahead.with_x(0.0));
    let following = Quat::from_rotation_arc(rest * Vec3::NEG_Z, toward.normalize_or(Vec3::Y)) * rest;
    following.slerp(level_rotation(toward), fallen)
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
    // The lanterns hang under their bars, and perspective gives the lower ones more of the picture.
    (sum / snapshot.crossbars.len() as f32 - Vec3::Y * 0.14 * extent as f32, extent as f32)
}
