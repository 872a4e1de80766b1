//! The two cameras that stand under the pole: the bearer's own, and the one over his shoulder.
//!
//! Both look level down the street through a curved lens (see `view`), with the picture shifted up as far as
//! the zenith. So the horizon is a straight line low in the picture, to read lean and drift against, and the
//! lanterns overhead are magnified and keep their shape. The picture does not follow a small lean.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Quat, Vec3, Vec3Swizzles, vec3};

use super::{Look, extended};
use crate::scene::gohei;
use crate::scene::noise::smoothstep;
use crate::scene::view::{FieldOfView, View, image_height};
use crate::sim::technique::Technique;
use crate::sim::venue::KERB;
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// The look's pitch, rad, at which he looks straight down at his feet.
pub const FULLY_DOWN: f32 = 1.3;
/// To look up closely he leans back to here, in an adult's m from the ground under the pole. From straight below,
/// each candle would hide its flame.
const LOOKING_UP: Vec3 = vec3(0.0, 1.9, 1.3);
/// The tilt of the pole, rad, over which the camera draws back to watch it fall, and where it goes to, in an adult's
/// m from the ground under the pole. It takes the side that the pole is not falling to.
const FALLING: [f32; 2] = [0.3, 0.95];
const WATCHING: Vec3 = vec3(4.0, 1.7, 3.0);
/// Each metre of extensions raises the picture's top by this many degrees, for the bow.
const TOP_PER_METRE: f32 = 0.4;
/// The lens, and the elevation of its axis in degrees. They magnify the lanterns about threefold.
const CURVATURE: f32 = 0.36;
const AXIS: f32 = 5.0;
/// The eye rises by this share of a foot's lift.
const STEP_BOB: f32 = 0.2;

/// Where a camera stands, and what it takes in.
#[derive(Clone, Copy)]
struct Station {
    /// From the ground under the pole, in an adult's metres.
    eye: Vec3,
    /// The elevations of the picture's edges, degrees. The top leaves room for the pole to lean back by a few
    /// degrees in a picture that keeps still.
    bottom: f32,
    top: f32,
    /// The share of his reach that it goes along with.
    following: f32,
}

/// In the order of [`Technique::ALL`]. Each is straight behind the pole, so that a pole in balance stands upright
/// in the middle of the picture. His own eye is so near the plane of the lanterns that they would be one strip.
const STATIONS: [Station; 5] = [
    // From further back, his shoulder would hide his fist.
    Station { eye: vec3(0.0, 1.32, 0.32), bottom: -52.0, top: 95.5, following: 0.9 },
    Station { eye: vec3(0.0, 1.6, 0.78), bottom: -10.5, top: 93.0, following: 0.7 },
    Station { eye: vec3(0.0, 1.8, 0.72), bottom: -30.0, top: 93.0, following: 0.7 },
    Station { eye: vec3(0.0, 1.8, 0.76), bottom: -38.0, top: 93.0, following: 0.7 },
    Station { eye: vec3(0.0, 1.2, 0.72), bottom: -32.0, top: 93.0, following: 0.7 },
];
const OVER_SHOULDER: Station = Station { eye: vec3(0.0, 1.2, 2.4), bottom: -31.0, top: 87.0, following: 0.0 };
/// It stands this far round to his right, and further for each metre of extensions, to show the bow, rad.
const SHOULDER_BEARING: f32 = 0.1;
const BEARING_PER_METRE: f32 = 0.07;

/// A lens and its aim. The angles are elevations in the bearer's own vertical plane, rad, and pass π/2 overhead.
#[derive(Clone, Copy)]
struct Aim {
    axis: f32,
    top: f32,
    bottom: f32,
    /// Out of that plane, to the right, rad.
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

    /// A picture centred on its axis, and `half_height` rad from there to its top.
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
    /// For reduced motion: the camera goes with the bearer's stance and nothing else.
    pub steady: bool,
}

impl FollowCamera<'_> {
    pub fn view(&self, look: Look, aspect: f32) -> View {
        let to_lanterns = self.snapshot.centre_of_mass.as_vec3() - self.foot();
        let tilt = to_lanterns.xz().length().atan2(to_lanterns.y);
        let fallen = if self.steady { 0.0 } else { smoothstep(FALLING[0], FALLING[1], tilt) };
        let up = smoothstep(0.0, Look::CLOSE_UP, look.pitch) * (1.0 - fallen);
        let down = (-look.pitch / FULLY_DOWN).clamp(0.0, 1.0);

        let (station, bearing) = (self.station(), self.bearing() * (1.0 - up));
        let turned = look.yaw * (1.0 - up);
        // The bearer turns his head where he is. The other camera goes round him.
        let round = if self.over_shoulder { bearing - turned } else { 0.0 };
        let standing = self.position(station, Quat::from_rotation_y(round));
        let leant_back = standing.lerp(self.foot() + LOOKING_UP * self.scale(), up);
        let usual = if self.over_shoulder { standing } else { self.leant_over(leant_back, down) };
        let position = self.drawn_back(usual, to_lanterns, fallen);

        let turn = Quat::from_rotation_y(bearing.lerp(self.facing_the_fall(position), fallen) - turned);
        let looking_down = if self.over_shoulder { -0.2 } else { -1.6 };
        let aim = self
            .wide(station, standing)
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
        vec3(self.bearer.stance.x as f32, 0.0, self.bearer.stance.y as f32)
    }

    /// How far round to his right the camera stands, rad.
    fn bearing(&self) -> f32 {
        if self.over_shoulder { SHOULDER_BEARING + BEARING_PER_METRE * extended(self.snapshot) } else { 0.0 }
    }

    fn station(&self) -> Station {
        if self.over_shoulder {
            return OVER_SHOULDER;
        }
        let blend = self.bearer.blend;
        let mix = |part: fn(Station) -> f32| {
            blend.mix(|technique| f64::from(part(STATIONS[technique as usize]))) as f32
        };
        // On its way out of the grip, the eye rises over his shoulder before it draws back.
        let in_grip = blend.weight(Technique::Nagashi) as f32;
        let detour = vec3(0.0, 0.3, -0.5) * in_grip * (1.0 - in_grip);
        Station {
            eye: blend.mix(|technique| STATIONS[technique as usize].eye.as_dvec3()).as_vec3() + detour,
            bottom: mix(|station| station.bottom),
            top: mix(|station| station.top),
            following: mix(|station| station.following),
        }
    }

    /// It goes part of the way with his reach, and dips as each step lands.
    fn position(&self, station: Station, turn: Quat) -> Vec3 {
        let Bearer { skeleton, blend, stance, .. } = self.bearer;
        let steady = self.foot() + turn * station.eye * self.scale();
        let seat = blend.mix(|technique| skeleton.carrying_point(technique, self.dimensions.bearer_scale));
        let reach = (seat.xz() - *stance).as_vec2() * station.following;
        let lifted: f64 = skeleton.legs.iter().map(|leg| leg.toe.y).sum();
        // In the grip the eye is so near his fist that it would lose it, were it not to follow.
        let in_grip = blend.weight(Technique::Nagashi) as f32;
        let sunk =
            (seat.y - blend.mix(Technique::height) * self.dimensions.bearer_scale) as f32 * station.following;
        let followed = vec3(reach.x, sunk * in_grip, reach.y);
        steady + if self.steady { followed * in_grip } else { followed + Vec3::Y * STEP_BOB * lifted as f32 }
    }

    /// To see his feet he brings his head forward of his chest. An eye that is behind him passes over his crown,
    /// clear of his arm.
    fn leant_over(&self, standing: Vec3, down: f32) -> Vec3 {
        let share = smoothstep(0.0, 0.8, down);
        let skeleton = &self.bearer.skeleton;
        let over_feet = skeleton.pelvis.with_y(skeleton.neck.y).as_vec3();
        let bowed = over_feet + vec3(0.0, 0.12, -0.42) * self.scale();
        let on_palm = self.bearer.blend.weight(Technique::Hand) as f32;
        let behind = ((standing.z - skeleton.neck.z as f32) / self.scale()).clamp(0.0, 0.3) * self.scale();
        standing.lerp(bowed, share) + vec3(-0.7 * on_palm, 0.85, 0.0) * behind * (PI * share).sin()
    }

    /// It backs out of his way before it goes aside. The two sides meet well away from a fall straight back.
    fn drawn_back(&self, eye: Vec3, to_lanterns: Vec3, fallen: f32) -> Vec3 {
        let way = to_lanterns.xz().normalize_or_zero();
        let side = if way.x < -0.35 { 1.0 } else { -1.0 };
        // A fall to the side is seen best from behind, and one along the street from the side.
        let across = vec3(side * way.y.abs(), 1.0, 1.0 + 0.6 * way.x.abs());
        let mut goal = self.foot() + WATCHING * across * self.scale();
        goal.x = goal.x.clamp(-KERB as f32, KERB as f32);
        let back = smoothstep(0.0, 0.7, fallen);
        eye + (goal - eye) * vec3(smoothstep(0.1, 1.0, fallen), back, back)
    }

    /// The turn to the left, rad, that faces midway between the bearer and the kantō's centre of mass.
    fn facing_the_fall(&self, eye: Vec3) -> f32 {
        let [him, it] = [self.foot(), self.snapshot.centre_of_mass.as_vec3()].map(|point| (point - eye).xz());
        let between = him.normalize_or_zero() + it.normalize_or_zero();
        (-between.x).atan2(-between.y)
    }

    /// From his feet to the highest of the kantō.
    fn on_the_fall(&self, eye: Vec3) -> Aim {
        let rise = |point: Vec3| (point.y - eye.y).atan2(point.xz().distance(eye.xz()));
        let top = self.points().map(rise).fold(0.45, f32::max) + 0.25;
        Aim { axis: 0.1, top, bottom: -0.5, aside: 0.0, curvature: CURVATURE, half_width: 1.1 }
    }

    /// From under the support to over the tip.
    fn wide(&self, station: Station, eye: Vec3) -> Aim {
        let usual = (station.top + TOP_PER_METRE * extended(self.snapshot)).to_radians();
        // A pole that bows away from him leans back over him first.
        let shaft =
            self.snapshot.pole.iter().map(|node| node.position.as_vec3()).filter(|node| node.y > eye.y + 1.0);
        let needed =
            self.points().chain(shaft).map(|point| elevation(point - eye)).fold(0.0, f32::max) + 0.012;
        // A smooth maximum, so that the picture opens gently for a pole that bows or leans back over him.
        let top = usual.midpoint(needed) + (usual - needed).hypot(0.015) / 2.0;
        Aim {
            axis: AXIS.to_radians() + top - usual,
            top,
            bottom: station.bottom.to_radians(),
            aside: 0.0,
            curvature: CURVATURE,
            half_width: 0.62,
        }
    }

    /// A long, flat lens on the lanterns and the gohei.
    fn close_up(&self, eye: Vec3) -> Aim {
        let (mut low, mut high) = (Vec3::MAX.xy(), Vec3::MIN.xy());
        for point in self.points() {
            let angles = glam::vec2((point - eye).normalize_or_zero().x.asin(), elevation(point - eye));
            let radius = self.dimensions.lantern_diameter as f32 / point.distance(eye).max(1.0);
            (low, high) = (low.min(angles - radius), high.max(angles + radius));
        }
        let (middle, half) =
            (low.midpoint(high), ((high - low) / 2.0).clamp(glam::Vec2::splat(0.03), glam::Vec2::ONE));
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

/// Of a direction in the bearer's vertical plane: 0 straight ahead and π/2 overhead, rad. It wraps underfoot.
fn elevation(direction: Vec3) -> f32 {
    FRAC_PI_2 + direction.z.atan2(direction.y)
}
