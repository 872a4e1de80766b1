//! The controllers, through OpenXR actions: each interaction profile's bindings, poses and buttons in, vibration
//! out.

use glam::{DVec2, Quat, Vec3};
use openxr::{self as xr, SpaceLocationFlags as Flags};

use super::Error;
use crate::platform::headset::haptics::Pulse;
use crate::platform::headset::input::{Controller, TrackedPose, Trackpad};
use crate::snapshot::Pose;

/// What a part of a controller is used for. Each is one OpenXR action, for both hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// The pose of the fist round the handle.
    Grip,
    /// The pose of the pointing ray.
    Aim,
    Haptic,
    Trigger,
    Squeeze,
    /// How hard an Index controller is squeezed. Its `squeeze/value` is full at a light touch.
    Force,
    Stick,
    A,
    B,
    Menu,
    /// Where the thumb is on a trackpad, and its click: the upper half is A and the lower half B.
    Pad,
    PadClick,
    /// Bound only where the trackpad also serves as the stick.
    PadTouch,
}

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

struct Profile {
    path: &'static str,
    both: &'static [(Role, &'static str)],
    /// The bindings that only the left controller has, and those that only the right has.
    either: [&'static [(Role, &'static str)]; 2],
}

const EVERY_CONTROLLER: [(Role, &str); 3] =
    [(Role::Grip, "input/grip/pose"), (Role::Aim, "input/aim/pose"), (Role::Haptic, "output/haptic")];

const PROFILES: [Profile; 5] = [
    Profile {
        path: "/interaction_profiles/oculus/touch_controller",
        both: &[
            (Role::Trigger, "input/trigger/value"),
            (Role::Squeeze, "input/squeeze/value"),
            (Role::Stick, "input/thumbstick"),
        ],
        either: [
            &[(Role::A, "input/x/click"), (Role::B, "input/y/click"), (Role::Menu, "input/menu/click")],
            &[(Role::A, "input/a/click"), (Role::B, "input/b/click")],
        ],
    },
    Profile {
        path: "/interaction_profiles/valve/index_controller",
        both: &[
            (Role::Trigger, "input/trigger/value"),
            (Role::Force, "input/squeeze/force"),
            (Role::Stick, "input/thumbstick"),
            (Role::A, "input/a/click"),
            (Role::B, "input/b/click"),
        ],
        either: [&[], &[]],
    },
    Profile {
        path: "/interaction_profiles/htc/vive_controller",
        both: &[
            (Role::Trigger, "input/trigger/value"),
            (Role::Squeeze, "input/squeeze/click"),
            (Role::PadTouch, "input/trackpad/touch"),
            (Role::Pad, "input/trackpad"),
            (Role::PadClick, "input/trackpad/click"),
            (Role::Menu, "input/menu/click"),
        ],
        either: [&[], &[]],
    },
    Profile {
        path: "/interaction_profiles/microsoft/motion_controller",
        both: &[
            (Role::Trigger, "input/trigger/value"),
            (Role::Squeeze, "input/squeeze/click"),
            (Role::Stick, "input/thumbstick"),
            (Role::Pad, "input/trackpad"),
            (Role::PadClick, "input/trackpad/click"),
            (Role::Menu, "input/menu/click"),
        ],
        either: [&[], &[]],
    },
    Profile {
        path: "/interaction_profiles/khr/simple_controller",
        both: &[(Role::Trigger, "input/select/click"), (Role::Menu, "input/menu/click")],
        either: [&[], &[]],
    },
];

impl Profile {
    /// Each part's role and its whole path.
    fn parts(&self) -> impl Iterator<Item = (Role, String)> {
        HANDS.into_iter().zip(self.either).flat_map(|(hand, own)| {
            let parts = EVERY_CONTROLLER.iter().chain(self.both).chain(own);
            parts.map(move |(role, part)| (*role, format!("{hand}/{part}")))
        })
    }
}

/// A pulse outlasts a slow frame and is replaced by the next. If none follows, the vibration soon stops.
const PULSE_NANOSECONDS: i64 = 50_000_000;
/// The `squeeze/force` that counts as a full squeeze.
const FIRM_FORCE: f32 = 0.5;

type Session = xr::Session<xr::Vulkan>;

struct Actions {
    grip: xr::Action<xr::Posef>,
    aim: xr::Action<xr::Posef>,
    haptic: xr::Action<xr::Haptic>,
    trigger: xr::Action<f32>,
    squeeze: xr::Action<f32>,
    force: xr::Action<f32>,
    stick: xr::Action<xr::Vector2f>,
    a: xr::Action<bool>,
    b: xr::Action<bool>,
    menu: xr::Action<bool>,
    pad: xr::Action<xr::Vector2f>,
    pad_click: xr::Action<bool>,
    pad_touch: xr::Action<bool>,
}

struct Hand {
    path: xr::Path,
    grip: xr::Space,
    aim: xr::Space,
}

pub struct Controllers {
    hands: [Hand; 2],
    trackpads: [Trackpad; 2],
    actions: Actions,
    set: xr::ActionSet,
    session: Session,
}

impl Controllers {
    /// Attaches the actions. OpenXR allows this once for a session, however often it stops and begins again.
    pub(crate) fn attach(session: &Session) -> Result<Self, Error> {
        let instance = session.instance();
        let paths = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        let set = instance.create_action_set("kanto", "Kanto", 0)?;
        let actions = Actions::new(&set, &paths)?;
        for profile in &PROFILES {
            let bind = |(role, part): (Role, String)| Ok(actions.bind(role, instance.string_to_path(&part)?));
            let bindings: Vec<_> = profile.parts().map(bind).collect::<xr::Result<_>>()?;
            // A runtime that does not know one maker's controller can still serve its own.
            let path = instance.string_to_path(profile.path)?;
            if let Err(error) = instance.suggest_interaction_profile_bindings(path, &bindings) {
                tracing::warn!("the runtime refused the bindings for {}: {error}", profile.path);
            }
        }
        session.attach_action_sets(&[&set])?;
        let hand = |path| -> xr::Result<_> {
            let space = |action: &xr::Action<_>| action.create_space(session, path, xr::Posef::IDENTITY);
            Ok(Hand { path, grip: space(&actions.grip)?, aim: space(&actions.aim)? })
        };
        Ok(Self {
            hands: [hand(paths[0])?, hand(paths[1])?],
            trackpads: Default::default(),
            actions,
            set,
            session: session.clone(),
        })
    }

    /// Reads the left and right controllers, with their poses in `floor` predicted for `time`.
    pub fn read(&mut self, floor: &xr::Space, time: xr::Time) -> Result<[Controller; 2], Error> {
        self.session.sync_actions(&[(&self.set).into()])?;
        Ok([self.read_hand(0, floor, time)?, self.read_hand(1, floor, time)?])
    }

    pub fn vibrate(&self, hand: usize, pulse: Pulse) -> Result<(), Error> {
        let vibration = xr::HapticVibration::new()
            .amplitude(pulse.amplitude)
            .frequency(pulse.hertz)
            .duration(xr::Duration::from_nanos(PULSE_NANOSECONDS));
        Ok(self.actions.haptic.apply_feedback(&self.session, self.hands[hand].path, &vibration)?)
    }

    fn read_hand(&mut self, index: usize, floor: &xr::Space, time: xr::Time) -> xr::Result<Controller> {
        let (actions, session, hand) = (&self.actions, &self.session, &self.hands[index]);
        let button = |action: &xr::Action<bool>| action.state(session, hand.path).map(|it| it.current_state);
        let lever = |action: &xr::Action<f32>| action.state(session, hand.path).map(|it| it.current_state);
        let place = |action: &xr::Action<xr::Vector2f>| {
            let state = action.state(session, hand.path)?.current_state;
            xr::Result::Ok(DVec2::new(state.x.into(), state.y.into()))
        };
        let mut controller = Controller {
            grip: TrackedPose::from(hand.grip.locate(floor, time)?),
            aim: TrackedPose::from(hand.aim.locate(floor, time)?),
            trigger: lever(&actions.trigger)?,
            squeeze: lever(&actions.squeeze)?.max(lever(&actions.force)? / FIRM_FORCE).min(1.0),
            stick: place(&actions.stick)?,
            a: button(&actions.a)?,
            b: button(&actions.b)?,
            menu: button(&actions.menu)?,
        };
        let (is_touched, is_clicked) = (button(&actions.pad_touch)?, button(&actions.pad_click)?);
        self.trackpads[index].apply(place(&actions.pad)?, is_touched, is_clicked, &mut controller);
        Ok(controller)
    }
}

impl Actions {
    /// The second name of each is what a runtime's own rebinding screen shows.
    fn new(set: &xr::ActionSet, hands: &[xr::Path]) -> xr::Result<Self> {
        Ok(Self {
            grip: set.create_action("grip", "Hand", hands)?,
            aim: set.create_action("aim", "Pointer", hands)?,
            haptic: set.create_action("haptic", "Vibration", hands)?,
            trigger: set.create_action("trigger", "Choose", hands)?,
            squeeze: set.create_action("squeeze", "Add an extension", hands)?,
            force: set.create_action("force", "Add an extension by squeezing", hands)?,
            stick: set.create_action("stick", "Lean, walk or turn", hands)?,
            a: set.create_action("a", "Next technique, or recentre", hands)?,
            b: set.create_action("b", "Previous technique, or pause", hands)?,
            menu: set.create_action("menu", "Pause", hands)?,
            pad: set.create_action("pad", "Trackpad", hands)?,
            pad_click: set.create_action("pad_click", "Trackpad click", hands)?,
            pad_touch: set.create_action("pad_touch", "Trackpad touch", hands)?,
        })
    }

    fn bind(&self, role: Role, part: xr::Path) -> xr::Binding<'_> {
        match role {
            Role::Grip => xr::Binding::new(&self.grip, part),
            Role::Aim => xr::Binding::new(&self.aim, part),
            Role::Haptic => xr::Binding::new(&self.haptic, part),
            Role::Trigger => xr::Binding::new(&self.trigger, part),
            Role::Squeeze => xr::Binding::new(&self.squeeze, part),
            Role::Force => xr::Binding::new(&self.force, part),
            Role::PadTouch => xr::Binding::new(&self.pad_touch, part),
            Role::Stick => xr::Binding::new(&self.stick, part),
            Role::A => xr::Binding::new(&self.a, part),
            Role::B => xr::Binding::new(&self.b, part),
            Role::Menu => xr::Binding::new(&self.menu, part),
            Role::Pad => xr::Binding::new(&self.pad, part),
            Role::PadClick => xr::Binding::new(&self.pad_click, part),
        }
    }
}

impl From<xr::Posef> for Pose {
    fn from(xr::Posef { position: p, orientation: q }: xr::Posef) -> Self {
        Self { position: Vec3::new(p.x, p.y, p.z), orientation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
    }
}

impl From<Pose> for xr::Posef {
    fn from(Pose { position: p, orientation: q }: Pose) -> Self {
        Self {
            position: xr::Vector3f { x: p.x, y: p.y, z: p.z },
            orientation: xr::Quaternionf { x: q.x, y: q.y, z: q.z, w: q.w },
        }
    }
}

impl From<xr::SpaceLocation> for TrackedPose {
    fn from(location: xr::SpaceLocation) -> Self {
        let (pose, has) = (Pose::from(location.pose), |flag| location.location_flags.contains(flag));
        let position = (has(Flags::POSITION_VALID) && pose.position.is_finite()).then_some(pose.position);
        let orientation =
            Some(pose.orientation.normalize()).filter(|it| has(Flags::ORIENTATION_VALID) && it.is_finite());
        Self {
            estimate: position.zip(orientation).map(|(position, orientation)| Pose { position, orientation }),
            position: position.filter(|_| has(Flags::POSITION_TRACKED)),
            orientation: orientation.filter(|_| has(Flags::ORIENTATION_TRACKED)),
        }
    }
}
