//! Turns tracked poses into the pole's input: the controller's tilt, or under `direct` a target for the support.

use glam::{DVec2, Quat, Vec2, Vec3, vec3};

use super::carry::{self, Hold};
use super::input::{HeadsetInput, Reading, TrackedPose, Tracker};
use super::play_space::PlaySpace;
use crate::app::App;
use crate::input::{Device, dead_zone};
use crate::sim::Control;
use crate::snapshot::{Bearer, Pose, Snapshot};

/// The tilt that is full input, rad.
const FULL_TILT: f32 = 25_f32.to_radians();
/// The dead zone as a share of full tilt. A hand held still wavers by about a degree.
const TILT_DEAD_ZONE: f64 = 0.04;
/// Before the run, a hand that moves this far is not yet at rest, m.
const SETTLING_DISTANCE: f32 = 0.06;
/// After a break in tilt steering, the hand is at rest once it has stayed within this angle, rad, for the first of
/// these times. It is taken as it is after the second, s.
const REST_ANGLE: f32 = 4_f32.to_radians();
const REST_SECONDS: [f64; 2] = [1.0, 4.0];

/// The hand may take the pole once a change of technique has brought it this far onto the palm.
const ON_PALM: f64 = 0.9;

/// (right, forward) for the bearer, at most 1 long, from the controller's orientation in the world at rest
/// and now. It follows a rod that stood plumb in the resting hand, so it does not matter how the controller
/// is held, and a turn of the wrist about the vertical does nothing.
pub fn tilt(neutral: Quat, now: Quat) -> DVec2 {
    let rod = now * neutral.inverse() * Vec3::Y;
    let toward = Vec2::new(rod.x, -rod.z);
    let angle = toward.length().atan2(rod.y);
    dead_zone((toward.normalize_or_zero() * angle / FULL_TILT).as_dvec2(), TILT_DEAD_ZONE)
}

/// The input from the body in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steer {
    pub tilt: DVec2,
    /// Where the support should be, from the stance.
    pub carry: Option<Vec3>,
    /// Whether the butt has reached the point of the player that carries it.
    pub has_pole: bool,
    /// Whether the technique wants his hand, and his body carries the pole until that comes to the butt.
    pub awaits_hand: bool,
    /// Whether the run must wait until the hand is at rest, to take its neutral pose.
    pub awaits_rest: bool,
    /// Whether a part that the run depends on was being tracked, and is no longer.
    pub is_lost: bool,
}

#[derive(Default)]
pub struct Steering {
    head: Tracked<()>,
    brow: Tracked<Vec3>,
    palm: Tracked<Vec3>,
    wrist: Tracked<Quat>,
    /// The main controller at rest, in the floor frame.
    neutral: Option<Pose>,
    /// Present while `neutral` cannot be trusted.
    resting: Option<Resting>,
    hold: Hold,
    /// Whether the hand has the pole, and not the body.
    is_in_hand: bool,
}

/// The wait for a hand to come to rest, in seconds.
#[derive(Clone, Copy, Default)]
struct Resting {
    steady: f64,
    waited: f64,
}

/// One tracked thing. What has never been seen, such as a controller that is switched off, is not lost.
#[derive(Default)]
struct Tracked<T> {
    tracker: Tracker<T>,
    now: Option<T>,
    has_been_seen: bool,
}

impl<T: Reading> Tracked<T> {
    fn follow(&mut self, reading: Option<T>, elapsed: f64) {
        self.now = self.tracker.follow(reading, elapsed);
        self.has_been_seen |= self.now.is_some();
    }

    fn is_lost(&self) -> bool {
        self.has_been_seen && self.now.is_none()
    }
}

impl Steering {
    /// Takes the pole out of the player's hand, as at the start of a run.
    pub(crate) fn release_pole(&mut self) {
        self.hold = Hold::default();
    }

    /// Starts again after the hand or the room has changed unexpectedly. The run will wait for the hand to rest.
    pub(crate) fn after_interruption() -> Self {
        Self { resting: Some(Resting::default()), ..Self::default() }
    }

    pub(crate) fn has_seen_hand(&self) -> bool {
        self.wrist.has_been_seen
    }

    pub fn read(
        &mut self,
        app: &App,
        input: &HeadsetInput,
        head: Pose,
        play_space: &PlaySpace,
        elapsed: f64,
    ) -> Steer {
        let comfort = app.comfort();
        let grip = input.hands[comfort.main_hand()].grip;
        self.head.follow(input.head.position.map(drop), elapsed);
        self.brow.follow(input.head.position, elapsed);
        self.palm.follow(grip.position, elapsed);
        self.wrist.follow(grip.orientation, elapsed);
        self.find_neutral(app, grip, elapsed);

        let (_, snapshot) = app.subject();
        let bearer = snapshot.bearer.as_ref().filter(|bearer| bearer.holding && app.viewer().is_none());
        let steer = match (bearer, app.control()) {
            (Some(bearer), Control::Direct) => self.carry(app, (snapshot, bearer), head, play_space, elapsed),
            (Some(_), _) if app.steers_by_tilt() => self.tilt(app, play_space),
            _ => Steer::default(),
        };
        // With no controller awake, nothing would steer the pole.
        let is_played = app.players_run().is_some() && app.control() != Control::Auto && bearer.is_some();
        let has_no_controller = is_played
            && app.controls().device() == Device::Hands
            && self.wrist.now.is_none()
            && input.hands.iter().all(|hand| hand.grip.orientation.is_none());
        Steer { is_lost: steer.is_lost || self.head.is_lost() || has_no_controller, ..steer }
    }

    fn find_neutral(&mut self, app: &App, grip: TrackedPose, elapsed: f64) {
        // A controller that was asleep or put down comes back in any pose, and its tilt would jerk the pole.
        let has_own_wait = app.is_at_title() || app.is_arriving() || app.is_settling();
        self.resting = match (self.wrist.now.filter(|_| app.steers_by_tilt()), self.resting) {
            (Some(_), None) => None,
            (Some(_), _) if has_own_wait => {
                self.neutral = None;
                None
            }
            (Some(now), Some(Resting { steady, waited })) if app.is_under_way() => {
                let has_turned =
                    self.neutral.take_if(|it| it.orientation.angle_between(now) > REST_ANGLE).is_some();
                let steady = if has_turned { 0.0 } else { steady + elapsed };
                let is_at_rest = steady >= REST_SECONDS[0] || waited >= REST_SECONDS[1];
                self.neutral.take_if(|_| is_at_rest);
                (!is_at_rest).then_some(Resting { steady, waited: waited + elapsed })
            }
            _ => Some(Resting::default()),
        };
        let position = grip.position.unwrap_or_default();
        let has_moved =
            |neutral: &mut Pose| app.is_arriving() && neutral.position.distance(position) > SETTLING_DISTANCE;
        self.neutral.take_if(|neutral| app.is_at_title() || app.is_settling() || has_moved(neutral));
        self.neutral = self.neutral.or(self.wrist.now.map(|orientation| Pose { position, orientation }));
    }

    /// The gyroscope alone is enough for this, so it goes on while the cameras cannot see the hand.
    fn tilt(&self, app: &App, play_space: &PlaySpace) -> Steer {
        let world_from_floor = play_space.world_from_floor().orientation;
        let tilted = |(neutral, now): (Pose, Quat)| {
            tilt(world_from_floor * neutral.orientation, world_from_floor * now)
        };
        let awaits_rest = self.resting.is_some() && self.wrist.now.is_some() && app.is_under_way();
        let tilt = self
            .neutral
            .zip(self.wrist.now)
            .filter(|_| self.resting.is_none())
            .map(tilted)
            .unwrap_or_default();
        Steer { tilt, awaits_rest, is_lost: self.wrist.is_lost(), ..Steer::default() }
    }

    fn carry(
        &mut self,
        app: &App,
        (snapshot, bearer): (&Snapshot, &Bearer),
        head: Pose,
        play_space: &PlaySpace,
        elapsed: f64,
    ) -> Steer {
        let side = app.comfort().side();
        let body = self
            .brow
            .now
            .map(|position| carry::on_body(&bearer.blend, Pose { position, ..head }, play_space, side));
        let palm = self.palm.now.map(|palm| play_space.stance_from_floor(&bearer.blend, side) * palm);
        let support = snapshot.support.as_vec3() - vec3(bearer.stance.x as f32, 0.0, bearer.stance.y as f32);

        let wants_hand = carry::is_in_hand(bearer.technique);
        let is_on_palm = bearer.blend.mix(|technique| f64::from(carry::is_in_hand(technique))) > ON_PALM;
        let is_at_butt = palm.is_some_and(|palm| palm.distance(support) <= carry::WITHIN_REACH);
        let was_in_hand = self.is_in_hand;
        self.is_in_hand =
            wants_hand && is_on_palm && (was_in_hand || is_at_butt || matches!(self.hold, Hold::Reaching(_)));
        let point = if self.is_in_hand { palm } else { body };
        if let Some(point) = point.filter(|_| self.is_in_hand != was_in_hand) {
            self.hold.pass_to(point);
        }
        let is_computers = app
            .players_run()
            .is_some_and(|live| live.run().scenario().control_of(bearer.number) != Control::Direct);
        if let Some(point) = point.filter(|_| is_computers) {
            self.hold.take_over(point, support);
        }
        let carry = match point.filter(|_| app.is_under_way()) {
            Some(point) => self.hold.follow(point, support, elapsed),
            None => {
                self.release_pole();
                None
            }
        };
        Steer {
            tilt: DVec2::ZERO,
            awaits_rest: false,
            carry,
            has_pole: self.hold.is_complete(),
            awaits_hand: wants_hand && !self.is_in_hand && carry.is_some(),
            is_lost: point.is_none() && (self.palm.is_lost() || self.brow.is_lost()),
        }
    }
}
