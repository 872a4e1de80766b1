//! The two cameras that follow the bearer from under the pole: the first-person view and the one over his shoulder.
//!
//! Both look almost level through a curved lens (see `scene::view`), with the picture shifted up to the zenith. The
//! horizon is then a straight line low in the picture, against which the player reads lean and drift, and the
//! lanterns overhead are magnified. The picture does not follow a small lean.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Look, extended};
use crate::scene::gohei;
use crate::scene::noise::smoothstep;
use crate::scene::view::{FieldOfView, View, image_height};
use crate::sim::team::Duty;
use crate::sim::technique::Technique;
use crate::sim::venue::KERB;
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// The downward pitch of the look, rad, at which the camera points at the bearer's feet.
pub(crate) const FULLY_DOWN: f32 = 1.3;
/// The camera's position when zoomed in on the lanterns, relative to the ground under the pole, in metres for an
/// adult. From straight below, each candle would hide its flame.
const LOOKING_UP: Vec3 = vec3(0.0, 1.9, 1.3);
/// The range of the pole's tilt, rad, over which the camera pulls back to show a fall.
const FALLING: [f32; 2] = [0.3, 0.95];
/// Where it pulls back to, in the frame of `LOOKING_UP`. It takes the side that the pole is not falling to.
const WATCHING: Vec3 = vec3(4.0, 1.7, 3.0);
/// Each metre of extensions raises the picture's top by this many degrees, to make room for the bow.
const TOP_PER_METRE: f32 = 0.55;
/// The lens's curvature, and the elevation of its axis in degrees. They magnify the lanterns about threefold.
const CURVATURE: f32 = 0.34;
const AXIS: f32 = 5.0;
/// The camera rises by this share of a foot's lift.
const STEP_BOB: f32 = 0.2;

/// The pole bows in the bearer's fore-and-aft plane, so from straight behind a bow looks straight. Over this range of
/// extensions, the first-person camera moves round to his right by `BOW_BEARING` rad to show the curve. The angle is
/// kept small, because it also turns the stick's axes on the screen.
const BOW_EXTENSIONS: [f32; 2] = [2.0, 5.0];
const BOW_BEARING: f32 = 0.45;
/// The curvature over that range rises to this. The lens then stretches the lanterns less, which would skew the rows.
const BOW_CURVATURE: f32 = 0.41;
/// The shoulder camera's bearing to the bearer's right, and its growth for each metre of extensions, rad.
const SHOULDER_BEARING: f32 = 0.1;
const BEARING_PER_METRE: f32 = 0.07;

/// A camera's position on the bearer, and the part of the world that its picture spans.
#[derive(Clone, Copy)]
struct Mount {
    /// Relative to the ground under the pole, in metres for an adult.
    eye: Vec3,
    /// The elevations of the picture's edges, degrees. The top leaves room for the pole to lean back by a few
    /// degrees before the picture has to move.
    bottom: f32,
    top: f32,
    /// The share of the bearer's reach that the camera follows.
    following: f32,
}

/// In the order of [`Technique::ALL`]. Each is behind the pole, so that a balanced pole is upright in the middle of
/// the picture. The bearer's real eye is so near the plane of the lanterns that they would merge into one strip.
const MOUNTS: [Mount; 5] = [
    // From further back, the shoulder would hide the fist.
    Mount { eye: vec3(0.0, 1.32, 0.32), bottom: -50.0, top: 95.0, following: 0.9 },
    // High enough that the neck is below the picture, which leaves only the arm in view.
    Mount { eye: vec3(0.0, 1.6, 0.8), bottom: -8.0, top: 92.0, following: 0.7 },
    // High and near enough to see over the crown to the forehead.
    Mount { eye: vec3(0.0, 2.06, 0.56), bottom: -51.0, top: 92.0, following: 0.7 },
    Mount { eye: vec3(0.0, 1.72, 0.92), bottom: -29.0, top: 91.5, following: 0.7 },
    Mount { eye: vec3(0.0, 1.24, 0.75), bottom: -32.0, top: 91.5, following: 0.7 },
];
const OVER_SHOULDER: Mount = Mount { eye: vec3(0.0, 1.2, 2.4), bottom: -31.0, top: 87.0, following: 0.0 };

/// While a teammate is at the pole, the first-person camera glides back to here, where both are in view. It starts as he
/// comes within the first of these distances, in metres for an adult.
const WITH_TEAMMATE: Mount = Mount { eye: vec3(0.3, 1.45, 1.5), bottom: -36.0, top: 91.0, following: 0.0 };
const TEAMMATE_NEAR: [f32; 2] = [1.25, 0.3];
/// It glides in again as the new bearer turns to the front from this heading, rad.
const TURNED_AWAY: f32 = 1.6;

/// A lens and its direction. The angles are elevations in the camera's vertical plane, rad, and pass π/2 overhead.
#[derive(Clone, Copy)]
struct Aim {
    axis: f32,
    top: f32,
    bottom: f32,
    /// The angle out of that plane, to the right, rad.
    aside: f32,
    curvature: f32,
    /// The least half width of the picture, on the image plane. A narrower picture gains height instead.
    half_width: f32,
}

impl Aim {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            axis: self.axis.lerp(other.axis, share),
            top: self.top.lerp(other.top, share),
            bottom: self.bottom.lerp(other.bottom, share),
            aside: self.aside.lerp(other.aside, share),
            curvature: self.curvature.lerp(other.curvature, share),
            half_width: self.half_width.lerp(other.half_width, share),
        }
    }

    /// A picture centred on its axis, with its top `half_height` rad above that.
    fn centred(axis: f32, half_height: f32, curvature: f32) -> Self {
        let half_width = 0.7 * image_height(half_height, curvature);
        Self { axis, top: axis + half_height, bottom: axis - half_height, aside: 0.0, curvature, half_width }
    }

    fn field(self, aspect: f32) -> FieldOfView {
        let [top, bottom] =
            [self.top, self.bottom].map(|edge| image_height(edge - self.axis, self.curvature));
        let half_width = ((top - bottom) * aspect / 2.0).max(self.half_width);
        let gained = half_width / aspect - (top - bottom) / 2.0;
        FieldOfView::from_edges([-half_width, half_width, top + gained, bottom - gained])
    }
}

pub struct FollowCamera<'a> {
    pub dimensions: &'a Dimensions,
    pub snapshot: &'a Snapshot,
    pub bearer: &'a Bearer,
    pub over_shoulder: bool,
    /// For reduced motion: the camera follows the bearer's stance and nothing else.
    pub steady: bool,
}

impl FollowCamera<'_> {
    pub fn view(&self, look: Look, aspect: f32) -> View {
        // Weigh the three departures from the usual view: a fall, looking up and looking down.
        let to_lanterns = self.snapshot.centre_of_mass.as_vec3() - self.foot();
        let tilt = to_lanterns.xz().length().atan2(to_lanterns.y);
        let is_going_up = self.bearer.holding && self.snapshot.is_being_raised();
        let fallen = if self.steady || is_going_up { 0.0 } else { smoothstep(FALLING[0], FALLING[1], tilt) };
        let up = smoothstep(0.0, Look::CLOSE_UP, look.pitch) * (1.0 - fallen);
        let down = (-look.pitch / FULLY_DOWN).clamp(0.0, 1.0);

        // Place the camera.
        let (mount, bearing) = (self.mount(), self.bearing() * (1.0 - up) * (1.0 - down));
        let turned = look.yaw * (1.0 - up);
        // The look turns the first-person camera in place, and orbits the shoulder camera round the bearer.
        let round = if self.over_shoulder { bearing - turned } else { bearing };
        let standing = self.position(mount, Quat::from_rotation_y(round));
        let leant_back = standing.lerp(self.foot() + LOOKING_UP * self.scale(), up);
        let usual = if self.over_shoulder { standing } else { self.bent_over(leant_back, down) };
        let position = self.pulled_back(usual, to_lanterns, fallen);

        // Aim it, and choose the lens.
        let turn = Quat::from_rotation_y(bearing.lerp(self.facing_the_fall(position), fallen) - turned);
        let looking_down = if self.over_shoulder { -0.2 } else { -1.6 };
        let aim = self
            .wide(mount, standing, round)
            .lerp(self.close_up(position), up)
            .lerp(Aim::centred(looking_down, 0.78, 0.15), down)
            .lerp(self.on_the_fall(position), fallen);
        View {
            position,
            world_from_view: turn * Quat::from_rotation_x(aim.axis) * Quat::from_rotation_y(-aim.aside),
            field: aim.field(aspect),
            curvature: aim.curvature,
            first_person: !self.over_shoulder,
            subject: Some(self.foot()),
        }
    }

    fn scale(&self) -> f32 {
        self.dimensions.bearer_scale as f32
    }

    /// The ground under the pole.
    fn foot(&self) -> Vec3 {
        // Halfway through a hand-over the bearer changes, and the two stand a little apart.
        let partner = self.snapshot.team.iter().find(|mate| mate.duty == Duty::Sharing);
        let stance =
            self.snapshot.hand_over.zip(partner).map_or(self.bearer.stance, |(hand_over, partner)| {
                self.bearer.stance.lerp(partner.stance, hand_over.progress.min(1.0 - hand_over.progress))
            });
        vec3(stance.x as f32, 0.0, stance.y as f32)
    }

    /// How far the first-person camera has glided back for a teammate, from 0 to 1.
    fn glide(&self) -> f32 {
        let distances = self.snapshot.team.iter().map(|mate| mate.stance.distance(self.bearer.stance) as f32);
        let near =
            smoothstep(TEAMMATE_NEAR[0], TEAMMATE_NEAR[1], distances.fold(f32::MAX, f32::min) / self.scale());
        let turned = smoothstep(0.0, TURNED_AWAY, self.bearer.heading.abs() as f32);
        if self.steady || self.over_shoulder { 0.0 } else { near.max(turned) }
    }

    /// How far the camera has moved round the pole to the bearer's right, rad.
    fn bearing(&self) -> f32 {
        if self.over_shoulder {
            SHOULDER_BEARING + BEARING_PER_METRE * extended(self.snapshot)
        } else {
            BOW_BEARING * self.bow_share()
        }
    }

    /// How far the first-person camera has changed to show the bow, from 0 to 1.
    fn bow_share(&self) -> f32 {
        if self.over_shoulder || self.steady {
            return 0.0;
        }
        let extensions = extended(self.snapshot) / (self.dimensions.extension_length as f32).max(1e-3);
        smoothstep(BOW_EXTENSIONS[0], BOW_EXTENSIONS[1], extensions)
    }

    fn mount(&self) -> Mount {
        if self.over_shoulder {
            return OVER_SHOULDER;
        }
        let blend = self.bearer.blend;
        let glide = self.glide();
        let mix = |part: fn(Mount) -> f32| {
            (blend.mix(|technique| f64::from(part(MOUNTS[technique as usize]))) as f32)
                .lerp(part(WITH_TEAMMATE), glide)
        };
        // Between the grip and another technique, the camera rises over the shoulder before it moves back.
        let in_grip = blend.weight(Technique::Nagashi) as f32;
        let detour = vec3(0.0, 0.3, -0.5) * in_grip * (1.0 - in_grip);
        Mount {
            eye: vec3(mix(|mount| mount.eye.x), mix(|mount| mount.eye.y), mix(|mount| mount.eye.z))
                + detour * (1.0 - glide),
            bottom: mix(|mount| mount.bottom),
            top: mix(|mount| mount.top),
            following: mix(|mount| mount.following),
        }
    }

    /// The camera's usual position. It follows part of the bearer's reach, and dips as each step lands.
    fn position(&self, mount: Mount, turn: Quat) -> Vec3 {
        let Bearer { skeleton, blend, stance, .. } = self.bearer;
        let steady = self.foot() + turn * mount.eye * self.scale();
        let seat = blend.mix(|technique| skeleton.carrying_point(technique, self.dimensions.bearer_scale));
        let reach = (seat.xz() - *stance).as_vec2() * mount.following;
        let lifted: f64 = skeleton.legs.iter().map(|leg| leg.toe.y).sum();
        // In the grip the camera is so near the fist that it must always follow it, to keep it in the picture.
        let in_grip = blend.weight(Technique::Nagashi) as f32;
        let sunk =
            (seat.y - blend.mix(Technique::height) * self.dimensions.bearer_scale) as f32 * mount.following;
        let followed = vec3(reach.x, sunk * in_grip, reach.y);
        steady
            + if self.steady {
                followed * in_grip
            } else {
                followed + Vec3::Y * STEP_BOB * lifted as f32 * (1.0 - self.glide())
            }
    }

    /// Moves the camera in front of the chest, to look down at the feet. A camera behind the bearer passes over his
    /// head, clear of his arm.
    fn bent_over(&self, standing: Vec3, down: f32) -> Vec3 {
        let share = smoothstep(0.0, 0.8, down);
        let skeleton = &self.bearer.skeleton;
        let over_feet = skeleton.pelvis.with_y(skeleton.neck.y).as_vec3();
        let bowed = over_feet + vec3(0.0, 0.12, -0.42) * self.scale();
        let on_palm = self.bearer.blend.weight(Technique::Hand) as f32;
        let behind = ((standing.z - skeleton.neck.z as f32) / self.scale()).clamp(0.0, 0.3) * self.scale();
        standing.lerp(bowed, share) + vec3(-0.7 * on_palm, 0.85, 0.0) * behind * (PI * share).sin()
    }

    /// Moves the camera to its position for a fall: back first, then sideways, to stay clear of the body. The
    /// choice of side switches well away from a fall straight back.
    fn pulled_back(&self, eye: Vec3, to_lanterns: Vec3, fallen: f32) -> Vec3 {
        let way = to_lanterns.xz().normalize_or_zero();
        let side = if way.x < -0.35 { 1.0 } else { -1.0 };
        // A fall to the side is seen best from behind, and one along the street from the side.
        let across = vec3(side * way.y.abs(), 1.0, 1.0 + 0.6 * way.x.abs());
        let mut goal = self.foot() + WATCHING * across * self.scale();
        goal.x = goal.x.clamp(-KERB as f32, KERB as f32);
        let back = smoothstep(0.0, 0.7, fallen);
        eye + (goal - eye) * vec3(smoothstep(0.1, 1.0, fallen), back, back)
    }

    /// The yaw to the left, rad, that faces midway between the bearer and the kantō's centre of mass.
    fn facing_the_fall(&self, eye: Vec3) -> f32 {
        let [to_bearer, to_kanto] =
            [self.foot(), self.snapshot.centre_of_mass.as_vec3()].map(|point| (point - eye).xz());
        let between = to_bearer.normalize_or_zero() + to_kanto.normalize_or_zero();
        (-between.x).atan2(-between.y)
    }

    /// The aim for a fall, from the bearer's feet to the highest point of the kantō.
    fn on_the_fall(&self, eye: Vec3) -> Aim {
        let rise = |point: Vec3| (point.y - eye.y).atan2(point.xz().distance(eye.xz()));
        let top = self.points().map(rise).fold(0.45, f32::max) + 0.25;
        Aim { axis: 0.1, top, bottom: -0.5, aside: 0.0, curvature: CURVATURE, half_width: 1.1 }
    }

    /// The usual aim, from below the support to above the tip, for a camera that faces along `bearing`.
    fn wide(&self, mount: Mount, eye: Vec3, bearing: f32) -> Aim {
        let usual = (mount.top + TOP_PER_METRE * extended(self.snapshot)).to_radians();
        // The shaft counts too, because a pole that bows forward leans back over the bearer lower down.
        let shaft =
            self.snapshot.pole.iter().map(|node| node.position.as_vec3()).filter(|node| node.y > eye.y + 1.0);
        let camera_from_world = Quat::from_rotation_y(-bearing);
        let elevations = self.points().chain(shaft).map(|point| elevation(camera_from_world * (point - eye)));
        let needed = elevations.fold(0.0, f32::max) + 0.02;
        // A smooth maximum, so that the picture widens gradually for a pole that bows or leans back.
        let top = usual.midpoint(needed) + (usual - needed).hypot(0.015) / 2.0;
        Aim {
            axis: AXIS.to_radians() + top - usual,
            top,
            bottom: mount.bottom.to_radians(),
            aside: 0.0,
            curvature: CURVATURE.lerp(BOW_CURVATURE, self.bow_share()),
            half_width: 0.62,
        }
    }

    /// The aim for looking up: a narrow, flat lens on the lanterns and the gohei.
    fn close_up(&self, eye: Vec3) -> Aim {
        let (mut low, mut high) = (Vec3::MAX.xy(), Vec3::MIN.xy());
        for point in self.points() {
            let angles = vec2((point - eye).normalize_or_zero().x.asin(), elevation(point - eye));
            let radius = self.dimensions.lantern_diameter as f32 / point.distance(eye).max(1.0);
            (low, high) = (low.min(angles - radius), high.max(angles + radius));
        }
        let (middle, half) = (low.midpoint(high), ((high - low) / 2.0).clamp(Vec2::splat(0.03), Vec2::ONE));
        Aim { aside: middle.x, half_width: half.x.tan(), ..Aim::centred(middle.y, half.y, 0.0) }
    }

    /// The lanterns' hooks and the top of the gohei.
    fn points(&self) -> impl Iterator<Item = Vec3> {
        let top = self
            .snapshot
            .pole
            .last()
            .map(|tip| tip.position + tip.tangent * tip.distance * f64::from(gohei::WAND));
        let hooks = self.snapshot.lanterns.iter().map(|lantern| lantern.hang_point);
        hooks.chain(top).map(|point| point.as_vec3())
    }
}

/// The elevation of a direction in the y-z plane: 0 straight ahead and π/2 overhead, rad. It wraps straight down.
fn elevation(direction: Vec3) -> f32 {
    FRAC_PI_2 + direction.z.atan2(direction.y)
}
