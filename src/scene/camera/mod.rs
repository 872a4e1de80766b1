//! The cameras: each is a pure function of the snapshot, so a replay frames a moment as the run did.

mod dolly;
mod follow;
mod free;

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

pub use free::FreeCamera;

use super::view::{FieldOfView, View};
use crate::sim::venue::Venue;
use crate::snapshot::{Bearer, Dimensions, PoleNode, Snapshot};
use follow::FollowCamera;

/// An outside camera stays within this distance of the street's centre line, m, clear of the floats. It widens its
/// field of view instead of stepping further back.
const FURTHEST_ASIDE: f32 = 9.5;
/// The audience camera's bearing from straight ahead of the bearer, rad. It puts the camera in the lane between the
/// poles.
const AUDIENCE_BEARING: f32 = 0.09;
/// The bearing grows by this much for each metre of extensions, rad, because the bow is visible from the side.
const BEARING_PER_METRE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Camera {
    /// The bearer's first-person view. A test stand has no bearer, so it uses `Audience`.
    #[default]
    Bearer,
    /// From the street in front of the bearer, at eye level.
    Audience,
    /// From behind the bearer, so that right on the stick is right in the picture. The look orbits the bearer.
    Orbit,
    /// A dolly along the avenue that ignores the player. A test stand uses `Audience`.
    Street,
    /// A few steps behind the bearer, with his body and the whole pole in view. A test stand uses `Audience`.
    Shoulder,
    /// The bearer at full length, from in front. The look orbits the bearer. A test stand uses `Audience`.
    Close,
}

/// How far the player has turned a camera from its own framing, rad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// Positive looks to the right.
    pub yaw: f32,
    /// Positive looks up.
    pub pitch: f32,
}

impl Look {
    /// The pitch at which a camera that follows the bearer has fully zoomed in on the lanterns.
    pub const CLOSE_UP: f32 = 0.8;
}

impl Camera {
    pub const ALL: [Self; 6] =
        [Self::Bearer, Self::Audience, Self::Orbit, Self::Street, Self::Shoulder, Self::Close];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["bearer", "audience", "orbit", "street", "shoulder", "close"][self as usize]
    }

    /// The camera to use at a venue. The contest's ground has no avenue for `Street` to travel along.
    pub fn at(self, venue: Venue) -> Self {
        if (self, venue) == (Self::Street, Venue::Ground) { Self::Audience } else { self }
    }

    /// Whether the camera is under the pole and faces the way that the bearer does.
    pub(crate) fn goes_with_bearer(self) -> bool {
        matches!(self, Self::Bearer | Self::Shoulder)
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Clamps a look to this camera's limits. Store the result, so that input does not accumulate at a limit.
    pub(crate) fn limit(self, look: Look) -> Look {
        let clamp = |angle: f32, range: RangeInclusive<f32>| angle.clamp(*range.start(), *range.end());
        match self {
            Self::Bearer | Self::Shoulder => Look {
                yaw: clamp(look.yaw, -1.5..=1.5),
                pitch: clamp(look.pitch, -follow::FULLY_DOWN..=Look::CLOSE_UP),
            },
            Self::Audience | Self::Street => {
                Look { yaw: clamp(look.yaw, -1.5..=1.5), pitch: clamp(look.pitch, -0.6..=0.6) }
            }
            Self::Orbit | Self::Close => {
                Look { yaw: (look.yaw + PI).rem_euclid(TAU) - PI, pitch: clamp(look.pitch, -1.2..=0.4) }
            }
        }
    }

    /// The view for a picture `aspect` times as wide as it is high.
    pub fn view(self, dimensions: &Dimensions, snapshot: &Snapshot, look: Look, aspect: f32) -> View {
        self.build_view(dimensions, snapshot, look, aspect, false)
    }

    /// [`Self::view`] for reduced motion. The camera ignores the bearer's steps and reach. After a fall it cuts to
    /// the audience camera instead of swinging round.
    pub fn steady_view(self, dimensions: &Dimensions, snapshot: &Snapshot, look: Look, aspect: f32) -> View {
        let has_fallen = snapshot.bearer.as_ref().is_some_and(|bearer| !bearer.holding);
        let camera = if has_fallen && self.goes_with_bearer() { Self::Audience } else { self };
        camera.build_view(dimensions, snapshot, look, aspect, true)
    }

    fn build_view(
        self,
        dimensions: &Dimensions,
        snapshot: &Snapshot,
        look: Look,
        aspect: f32,
        steady: bool,
    ) -> View {
        let look = self.limit(look);
        let aspect = if aspect.is_normal() { aspect.abs() } else { 1.0 };
        match (self, &snapshot.bearer) {
            (Self::Bearer | Self::Shoulder, Some(bearer)) => {
                let over_shoulder = self == Self::Shoulder;
                FollowCamera { dimensions, snapshot, bearer, over_shoulder, steady }.view(look, aspect)
            }
            (Self::Close, Some(bearer)) => close_view(bearer, dimensions.bearer_scale as f32, look, aspect),
            (Self::Orbit, _) => Subject::new(dimensions, snapshot).orbit_view(look, aspect),
            (Self::Street, Some(_)) => turned(dolly::view(snapshot.time, aspect), look),
            _ => turned(Subject::new(dimensions, snapshot).audience_view(aspect), look),
        }
    }
}

/// The camera is in front of the bearer and a little to his right, where the pole hides his face in no technique.
fn close_view(bearer: &Bearer, scale: f32, look: Look, aspect: f32) -> View {
    /// The picture's centre, relative to the ground under the pole, and its half size. In metres for an adult.
    const MIDDLE: Vec3 = Vec3::new(-0.15, 1.15, 0.1);
    const HALF_HEIGHT: f32 = 1.4;
    const HALF_WIDTH: f32 = 1.25;
    const DISTANCE: f32 = 3.6;
    let foot = Vec3::new(bearer.stance.x as f32, 0.0, bearer.stance.y as f32);
    let rotation = Quat::from_rotation_y(PI + 0.2 - look.yaw) * Quat::from_rotation_x(look.pitch.min(0.25));
    let slope = HALF_HEIGHT.max(HALF_WIDTH / aspect) / DISTANCE;
    let position = foot + (MIDDLE + rotation * Vec3::Z * DISTANCE) * scale;
    View {
        subject: Some(foot),
        ..View::new(position, rotation, FieldOfView::symmetric(2.0 * slope.atan(), aspect))
    }
}

/// Applies a look. The yaw is about the world's vertical, which keeps the horizon level, and the pitch is about the
/// view's x axis.
fn turned(view: View, look: Look) -> View {
    let rotation =
        Quat::from_rotation_y(-look.yaw) * view.world_from_view * Quat::from_rotation_x(look.pitch);
    View { world_from_view: rotation, ..view }
}

/// The length of extensions above the support, m. Unlike the butt's distance, it is continuous as one is added.
fn extended(snapshot: &Snapshot) -> f32 {
    let length = |butt: &PoleNode| -butt.distance - butt.position.distance(snapshot.support);
    snapshot.pole.first().map_or(0.0, |butt| length(butt).max(0.0) as f32)
}

/// What the audience and orbit cameras must keep in the picture.
struct Subject<'a> {
    snapshot: &'a Snapshot,
    /// The ground under the bearer, or the test stand.
    foot: Vec3,
    /// The height from `foot` to the top of the gohei, for a straight and upright pole, m.
    height: f32,
    /// How far the lanterns, gohei and limbs extend beyond [`Self::points`], m.
    padding: f32,
    eye_height: f32,
    /// The audience camera's bearing from straight ahead, rad.
    bearing: f32,
}

impl<'a> Subject<'a> {
    fn new(dimensions: &Dimensions, snapshot: &'a Snapshot) -> Self {
        let length = snapshot.pole.last().map_or(0.0, |tip| tip.distance as f32).max(0.1);
        let scale = dimensions.bearer_scale as f32;
        let below = extended(snapshot);
        let (foot, lift) = match &snapshot.bearer {
            Some(bearer) => (Vec3::new(bearer.stance.x as f32, 0.0, bearer.stance.y as f32), 1.9 * scale),
            None => (snapshot.support.as_vec3(), 0.0),
        };
        let height = lift + below + 1.07 * length;
        let eye_height = if snapshot.bearer.is_some() { 1.6 } else { 0.4 * height };
        let bearing = AUDIENCE_BEARING + BEARING_PER_METRE * below;
        Self { snapshot, foot, height, padding: 0.11 * length, eye_height, bearing }
    }

    fn points(&self) -> impl Iterator<Item = Vec3> {
        let pole = self.snapshot.pole.iter().map(|node| node.position.as_vec3());
        let lanterns = self.snapshot.lanterns.iter().map(|lantern| lantern.hang_point.as_vec3());
        pole.chain(lanterns).chain([self.foot])
    }

    /// The centre of the bounding box. It follows a falling pole down to the ground.
    fn middle(&self) -> Vec3 {
        let (low, high) =
            self.points().fold((self.foot, self.foot), |(low, high), p| (low.min(p), high.max(p)));
        low.midpoint(high)
    }

    fn audience_view(&self, aspect: f32) -> View {
        let toward_audience = Quat::from_rotation_y(self.bearing) * Vec3::NEG_Z;
        let mut position =
            self.middle().with_y(self.foot.y + self.eye_height) + self.step_back(toward_audience);
        if self.snapshot.bearer.is_some() {
            position.x = position.x.clamp(-FURTHEST_ASIDE, FURTHEST_ASIDE);
        }
        self.framed_from(position, aspect)
    }

    fn orbit_view(&self, look: Look, aspect: f32) -> View {
        let rotation = Quat::from_rotation_y(0.4 - look.yaw) * Quat::from_rotation_x(look.pitch + 0.08);
        let mut position = self.middle() + self.step_back(rotation * Vec3::Z);
        if self.snapshot.bearer.is_some() {
            let over_the_stands = (position.x.abs() - FURTHEST_ASIDE).clamp(0.0, 4.5);
            position.y = position.y.max(self.eye_height + over_the_stands);
        }
        self.framed_from(position, aspect)
    }

    /// The offset from the subject to the camera, in a given direction.
    fn step_back(&self, direction: Vec3) -> Vec3 {
        let room =
            if self.snapshot.bearer.is_some() { FURTHEST_ASIDE / direction.x.abs() } else { f32::INFINITY };
        direction * room.min(1.2 * self.height)
    }

    /// Aims midway between the highest and the lowest point, and widens the field of view until every point fits.
    fn framed_from(&self, position: Vec3, aspect: f32) -> View {
        let ahead = (self.middle() - position).with_y(0.0).normalize_or(Vec3::NEG_Z);
        let elevations =
            self.points().map(|point| (point.y - position.y).atan2((point - position).dot(ahead)));
        let (low, high) = elevations.fold((PI, -PI), |(low, high), angle| (low.min(angle), high.max(angle)));
        let (sin, cos) = low.midpoint(high).sin_cos();
        let view = View::looking_at(
            position,
            position + ahead * cos + Vec3::Y * sin,
            FieldOfView::symmetric(1.0, 1.0),
        );

        let view_from_world = view.view_from_world();
        let slope_needed = |point: Vec3| {
            let seen = view_from_world.transform_point3(point);
            (seen.y.abs() + self.padding).max((seen.x.abs() + self.padding) / aspect) / (-seen.z).max(0.1)
        };
        // The lower limit keeps the camera from zooming in on a falling kantō.
        let least = 0.36 * self.height / position.distance(self.middle());
        let slope = self.points().map(slope_needed).fold(least, f32::max).min(4.0);
        View {
            field: FieldOfView::symmetric(2.0 * (1.03 * slope).atan(), aspect),
            subject: Some(self.foot),
            ..view
        }
    }
}
