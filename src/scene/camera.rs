//! The cameras: each is a pure function of the snapshot, so a replay frames a moment as the run did.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use super::eyes::{self, Eyes};
use super::glide;
use super::view::{FieldOfView, View};
use crate::sim::venue::Venue;
use crate::snapshot::{Bearer, Dimensions, PoleNode, Snapshot};

/// An onlooker stands no further across the street than this, m, which keeps him off the floats. He widens
/// his view instead.
const FURTHEST_ASIDE: f32 = 9.5;
/// The audience stands this far round from straight ahead of the bearer, rad: in the lane between the poles.
const AUDIENCE_BEARING: f32 = 0.09;
/// They move round by this much more for each metre of extensions, since the bow shows from the side.
const BEARING_PER_METRE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Camera {
    /// The bearer's own view. On a test stand there is no bearer, and it is the audience's.
    #[default]
    Bearer,
    /// From the street in front of him, at eye level.
    Audience,
    /// From behind him, so that the stick's right is the picture's. The look carries it round him.
    Orbit,
    /// Gliding along the avenue, whatever the player does. On a test stand it is the audience's.
    Street,
    /// A few steps behind him, with his body and the whole pole. On a test stand it is the audience's.
    Shoulder,
    /// The bearer at full length, from in front. The look carries it round him. On a test stand it is the audience's.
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
    /// The pitch at which a camera that goes with the bearer has closed in on the lanterns.
    pub const CLOSE_UP: f32 = 0.8;
}

impl Camera {
    pub const ALL: [Self; 6] =
        [Self::Bearer, Self::Audience, Self::Orbit, Self::Street, Self::Shoulder, Self::Close];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["bearer", "audience", "orbit", "street", "shoulder", "close"][self as usize]
    }

    /// The one that stands in for it at a venue: a ground has no avenue to glide along.
    pub fn at(self, venue: Venue) -> Self {
        if (self, venue) == (Self::Street, Venue::Ground) { Self::Audience } else { self }
    }

    /// Whether it stands under the pole and faces as the bearer does.
    pub fn goes_with_bearer(self) -> bool {
        matches!(self, Self::Bearer | Self::Shoulder)
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The nearest look that this camera allows. Keep the result, so that input does not pile up at a limit.
    pub fn limit(self, look: Look) -> Look {
        let clamp = |angle: f32, range: RangeInclusive<f32>| angle.clamp(*range.start(), *range.end());
        match self {
            Self::Bearer | Self::Shoulder => Look {
                yaw: clamp(look.yaw, -1.5..=1.5),
                pitch: clamp(look.pitch, -eyes::FULLY_DOWN..=Look::CLOSE_UP),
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
        self.shoot(dimensions, snapshot, look, aspect, false)
    }

    /// [`Self::view`] for reduced motion. The camera does not move with the bearer's steps or his reach, and
    /// cuts to the audience's place where it would swing after a falling pole.
    pub fn steady_view(self, dimensions: &Dimensions, snapshot: &Snapshot, look: Look, aspect: f32) -> View {
        let has_fallen = snapshot.bearer.as_ref().is_some_and(|bearer| !bearer.holding);
        let camera = if has_fallen && self.goes_with_bearer() { Self::Audience } else { self };
        camera.shoot(dimensions, snapshot, look, aspect, true)
    }

    fn shoot(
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
                Eyes { dimensions, snapshot, bearer, over_shoulder, steady }.view(look, aspect)
            }
            (Self::Close, Some(bearer)) => close_view(bearer, dimensions.bearer_scale as f32, look, aspect),
            (Self::Orbit, _) => Subject::new(dimensions, snapshot).orbit_view(look, aspect),
            (Self::Street, Some(_)) => turned(glide::view(snapshot.time, aspect), look),
            _ => turned(Subject::new(dimensions, snapshot).audience_view(aspect), look),
        }
    }
}

/// From in front and a little to his right, where the pole does not hide his face in any technique.
fn close_view(bearer: &Bearer, scale: f32, look: Look, aspect: f32) -> View {
    /// From the ground under the pole to the middle of the picture, and from there to its edges, in an adult's m.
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

/// Turns the head: about the world's vertical, so that the horizon stays level, and about its own ears.
fn turned(view: View, look: Look) -> View {
    let rotation =
        Quat::from_rotation_y(-look.yaw) * view.world_from_view * Quat::from_rotation_x(look.pitch);
    View { world_from_view: rotation, ..view }
}

/// The length of extensions above the support, m. The butt's distance jumps as one goes on, and this does not.
pub(super) fn extended(snapshot: &Snapshot) -> f32 {
    let length = |butt: &PoleNode| -butt.distance - butt.position.distance(snapshot.support);
    snapshot.pole.first().map_or(0.0, |butt| length(butt).max(0.0) as f32)
}

/// What an onlooker must keep in the picture.
struct Subject<'a> {
    snapshot: &'a Snapshot,
    /// The ground under the bearer, or the test stand.
    foot: Vec3,
    /// From the foot to the top of the gohei, were the pole straight and upright.
    height: f32,
    /// How far lanterns, gohei and limbs reach from the points of [`Self::points`].
    padding: f32,
    eye_height: f32,
    /// Where the audience stands, round from straight ahead, rad.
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

    /// The middle of the box round everything, which follows a fall down to the ground.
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

    /// From the subject to an onlooker in a given direction.
    fn step_back(&self, direction: Vec3) -> Vec3 {
        let room =
            if self.snapshot.bearer.is_some() { FURTHEST_ASIDE / direction.x.abs() } else { f32::INFINITY };
        direction * room.min(1.2 * self.height)
    }

    /// Aims midway between the highest and the lowest thing, and opens the lens until all of it fits.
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
        // The least slope keeps the lens from pumping in on a kantō that is falling.
        let least = 0.36 * self.height / position.distance(self.middle());
        let slope = self.points().map(slope_needed).fold(least, f32::max).min(4.0);
        View {
            field: FieldOfView::symmetric(2.0 * (1.03 * slope).atan(), aspect),
            subject: Some(self.foot),
            ..view
        }
    }
}
