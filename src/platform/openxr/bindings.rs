//! Which part of each maker's controller does what.

/// What a part of a controller is used for. Each is one OpenXR action, for both hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The pose of the fist round the handle.
    Grip,
    /// The pose of the pointing ray.
    Aim,
    Haptic,
    Trigger,
    Squeeze,
    Stick,
    A,
    B,
    Menu,
    /// Where the thumb is on a trackpad, and its click: the upper half is A and the lower half B.
    Pad,
    PadClick,
}

pub const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

pub struct Profile {
    pub path: &'static str,
    both: &'static [(Role, &'static str)],
    /// What only the left hand has, and only the right.
    either: [&'static [(Role, &'static str)]; 2],
}

const EVERY_CONTROLLER: [(Role, &str); 3] =
    [(Role::Grip, "input/grip/pose"), (Role::Aim, "input/aim/pose"), (Role::Haptic, "output/haptic")];

pub const PROFILES: [Profile; 5] = [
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
            (Role::Squeeze, "input/squeeze/value"),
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
            (Role::Stick, "input/trackpad"),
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
    pub fn parts(&self) -> impl Iterator<Item = (Role, String)> {
        HANDS.into_iter().zip(self.either).flat_map(|(hand, own)| {
            let parts = EVERY_CONTROLLER.iter().chain(self.both).chain(own);
            parts.map(move |(role, part)| (*role, format!("{hand}/{part}")))
        })
    }
}
