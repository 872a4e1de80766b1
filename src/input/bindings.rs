//! What each key and button does, and rebinding. Play, the prompts and the settings all read the same tables.

use gilrs::Button as PadButton;
use winit::keyboard::KeyCode;

use crate::sim::technique::Technique;

/// A command during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Technique(Technique),
    /// To the next technique in the contest's order (+1), or the one before (−1).
    StepTechnique(isize),
    AddExtension,
    HandOver,
    /// Takes up the next prop, or puts the last one away.
    NextProp,
    /// In a headset, take the player's centre, heading and neutral hand pose again.
    Recentre,
    Retry,
    NextCamera,
    /// While it is held, the view closes in on the lanterns.
    LookUp,
    Pause,
    ToggleLab,
    Lab(LabAction),
    /// Open the replay of a run that has ended.
    Watch,
}

impl Action {
    /// Whether it is one of the bearer's moves, which only the player who has the pole may make.
    pub(crate) fn is_move(self) -> bool {
        matches!(
            self,
            Self::Technique(_)
                | Self::StepTechnique(_)
                | Self::AddExtension
                | Self::HandOver
                | Self::NextProp
        )
    }
}

/// These act only while the lab is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LabAction {
    Freeze,
    Step,
    NextSpeed,
    NextExhibit,
}

/// A command to the replay viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewerAction {
    PlayOrPause,
    StepBack,
    StepForward,
    PreviousMark,
    NextMark,
    Slower,
    Faster,
    ToggleLoop,
    NextCamera,
    ToggleLab,
    TakeOver,
    Export,
    MarkShot,
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// A move in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nav {
    Move(Direction),
    Accept,
    Back,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    Pad,
    /// A headset's controllers.
    Hands,
    /// A touch screen. It has no buttons but those that the UI draws.
    Touch,
}

/// A VR controller's button, named by its hand's role and not its side. Names without `Other` are the main hand's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandButton {
    A,
    B,
    Trigger,
    Grip,
    OtherA,
    OtherB,
    OtherTrigger,
    OtherGrip,
    /// Of either hand.
    Menu,
}

/// A key is named by its place on a US keyboard. [`Keystroke`](super::Keystroke) says how a real key becomes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(winit::event::MouseButton),
    Pad(PadButton),
    Hand(HandButton),
}

impl Button {
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) => Device::Keyboard,
            Self::Pad(_) => Device::Pad,
            Self::Hand(_) => Device::Hands,
        }
    }
}

/// Buttons and their meanings. Of several with one meaning, the first is the one that prompts show.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(pub Vec<(Button, T)>);

impl<T: Copy + PartialEq> Table<T> {
    pub fn meaning(&self, button: Button) -> Option<T> {
        self.0.iter().find(|(bound, _)| *bound == button).map(|&(_, meaning)| meaning)
    }

    pub fn button(&self, meaning: T, device: Device) -> Option<Button> {
        let mut buttons = self.0.iter().filter(|(_, bound)| *bound == meaning).map(|&(button, _)| button);
        buttons.find(|button| button.device() == device)
    }

    fn of(rows: &[(PadButton, KeyCode, T)], hands: &[(HandButton, T)]) -> Self {
        let both = |&(pad, key, meaning)| [(Button::Pad(pad), meaning), (Button::Key(key), meaning)];
        let hands = hands.iter().map(|&(button, meaning)| (Button::Hand(button), meaning));
        Self(rows.iter().flat_map(both).chain(hands).collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    pub play: Table<Action>,
    pub viewer: Table<ViewerAction>,
    pub menu: Table<Nav>,
    /// The keys that stand in for the stick.
    pub steer: Table<Direction>,
}

/// A pad has too few buttons, so the hand-over and the prop share theirs with two of the lab's commands.
const PLAY: [(PadButton, KeyCode, Action); 18] = [
    (PadButton::South, KeyCode::Digit1, Action::Technique(Technique::Hand)),
    (PadButton::North, KeyCode::Digit2, Action::Technique(Technique::Forehead)),
    (PadButton::West, KeyCode::Digit3, Action::Technique(Technique::Shoulder)),
    (PadButton::East, KeyCode::Digit4, Action::Technique(Technique::Hip)),
    (PadButton::LeftTrigger, KeyCode::Digit5, Action::Technique(Technique::Nagashi)),
    (PadButton::RightTrigger, KeyCode::KeyE, Action::AddExtension),
    (PadButton::RightTrigger2, KeyCode::KeyF, Action::HandOver),
    (PadButton::DPadRight, KeyCode::KeyQ, Action::NextProp),
    (PadButton::Select, KeyCode::KeyR, Action::Retry),
    (PadButton::DPadUp, KeyCode::KeyC, Action::NextCamera),
    (PadButton::DPadDown, KeyCode::KeyL, Action::ToggleLab),
    (PadButton::Start, KeyCode::Escape, Action::Pause),
    (PadButton::LeftTrigger2, KeyCode::KeyP, Action::Lab(LabAction::Freeze)),
    (PadButton::RightTrigger2, KeyCode::KeyN, Action::Lab(LabAction::Step)),
    (PadButton::DPadLeft, KeyCode::KeyT, Action::Lab(LabAction::NextSpeed)),
    (PadButton::DPadRight, KeyCode::KeyM, Action::Lab(LabAction::NextExhibit)),
    (PadButton::RightThumb, KeyCode::KeyV, Action::Watch),
    (PadButton::LeftThumb, KeyCode::Space, Action::LookUp),
];

const VIEWER: [(PadButton, KeyCode, ViewerAction); 15] = [
    (PadButton::South, KeyCode::Space, ViewerAction::PlayOrPause),
    (PadButton::DPadLeft, KeyCode::Comma, ViewerAction::StepBack),
    (PadButton::DPadRight, KeyCode::Period, ViewerAction::StepForward),
    (PadButton::LeftTrigger, KeyCode::KeyQ, ViewerAction::PreviousMark),
    (PadButton::RightTrigger, KeyCode::KeyE, ViewerAction::NextMark),
    (PadButton::LeftTrigger2, KeyCode::ArrowDown, ViewerAction::Slower),
    (PadButton::RightTrigger2, KeyCode::ArrowUp, ViewerAction::Faster),
    (PadButton::Select, KeyCode::KeyR, ViewerAction::ToggleLoop),
    (PadButton::DPadUp, KeyCode::KeyC, ViewerAction::NextCamera),
    (PadButton::DPadDown, KeyCode::KeyL, ViewerAction::ToggleLab),
    (PadButton::North, KeyCode::KeyT, ViewerAction::TakeOver),
    (PadButton::West, KeyCode::KeyX, ViewerAction::Export),
    (PadButton::LeftThumb, KeyCode::KeyM, ViewerAction::MarkShot),
    (PadButton::Start, KeyCode::Escape, ViewerAction::Menu),
    (PadButton::East, KeyCode::Escape, ViewerAction::Menu),
];

const MENU: [(PadButton, KeyCode, Nav); 7] = [
    (PadButton::DPadUp, KeyCode::ArrowUp, Nav::Move(Direction::Up)),
    (PadButton::DPadDown, KeyCode::ArrowDown, Nav::Move(Direction::Down)),
    (PadButton::DPadLeft, KeyCode::ArrowLeft, Nav::Move(Direction::Left)),
    (PadButton::DPadRight, KeyCode::ArrowRight, Nav::Move(Direction::Right)),
    (PadButton::South, KeyCode::Enter, Nav::Accept),
    (PadButton::South, KeyCode::Space, Nav::Accept),
    (PadButton::East, KeyCode::Escape, Nav::Back),
];

/// The triggers are not here: they click on the panel, which has everything that these leave out.
const HANDS_IN_PLAY: [(HandButton, Action); 7] = [
    (HandButton::A, Action::StepTechnique(1)),
    (HandButton::B, Action::StepTechnique(-1)),
    (HandButton::OtherGrip, Action::AddExtension),
    (HandButton::Grip, Action::HandOver),
    (HandButton::OtherA, Action::Recentre),
    (HandButton::OtherB, Action::Pause),
    (HandButton::Menu, Action::Pause),
];

const HANDS_IN_VIEWER: [(HandButton, ViewerAction); 4] = [
    (HandButton::A, ViewerAction::PlayOrPause),
    (HandButton::B, ViewerAction::NextCamera),
    (HandButton::OtherB, ViewerAction::Menu),
    (HandButton::Menu, ViewerAction::Menu),
];

const HANDS_IN_MENU: [(HandButton, Nav); 2] = [(HandButton::A, Nav::Accept), (HandButton::B, Nav::Back)];

const STEER: [(KeyCode, Direction); 4] = [
    (KeyCode::KeyW, Direction::Up),
    (KeyCode::KeyA, Direction::Left),
    (KeyCode::KeyS, Direction::Down),
    (KeyCode::KeyD, Direction::Right),
];

impl Bindings {
    /// The direction in which a key pushes the stick, on the screen whose bindings are `table`. The menus' arrow
    /// keys push it too, unless `table` binds them.
    pub(super) fn steering<T: Copy + PartialEq>(
        &self,
        button: Button,
        table: &Table<T>,
    ) -> Option<Direction> {
        match (self.steer.meaning(button), self.menu.meaning(button), button) {
            (None, Some(Nav::Move(direction)), Button::Key(_)) if table.meaning(button).is_none() => {
                Some(direction)
            }
            (steering, ..) => steering,
        }
    }

    /// A button's meaning in play. If it has two, the lab's applies while the lab is open.
    pub fn action(&self, button: Button, in_lab: bool) -> Option<Action> {
        let meanings = self.play.0.iter().filter(|(bound, _)| *bound == button).map(|&(_, action)| action);
        meanings.max_by_key(|action| matches!(action, Action::Lab(_)) == in_lab)
    }

    pub(super) fn is_bound(&self, button: Button) -> bool {
        self.play.meaning(button).is_some()
            || self.viewer.meaning(button).is_some()
            || self.nav(button).is_some()
    }

    /// A button's meaning in a menu. The steering keys also navigate, but the menu's own buttons take precedence.
    pub(super) fn nav(&self, button: Button) -> Option<Nav> {
        self.menu.meaning(button).or(self.steer.meaning(button).map(Nav::Move))
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let steer = Table(STEER.map(|(key, direction)| (Button::Key(key), direction)).to_vec());
        Self {
            play: Table::of(&PLAY, &HANDS_IN_PLAY),
            viewer: Table::of(&VIEWER, &HANDS_IN_VIEWER),
            menu: Table::of(&MENU, &HANDS_IN_MENU),
            steer,
        }
    }
}

/// A command that the player can bind to another button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bindable {
    Steer(Direction),
    Play(Action),
    Viewer(ViewerAction),
}

impl Bindable {
    /// Every command, with its name in the settings file. Steering is first, since rebinding it may move any other.
    pub const ALL: [(Self, &str); 34] = [
        (Self::Steer(Direction::Up), "forward"),
        (Self::Steer(Direction::Down), "back"),
        (Self::Steer(Direction::Left), "left"),
        (Self::Steer(Direction::Right), "right"),
        (Self::Play(Action::Technique(Technique::Hand)), "hand"),
        (Self::Play(Action::Technique(Technique::Forehead)), "forehead"),
        (Self::Play(Action::Technique(Technique::Shoulder)), "shoulder"),
        (Self::Play(Action::Technique(Technique::Hip)), "hip"),
        (Self::Play(Action::Technique(Technique::Nagashi)), "nagashi"),
        (Self::Play(Action::AddExtension), "extend"),
        (Self::Play(Action::HandOver), "hand_over"),
        (Self::Play(Action::NextProp), "prop"),
        (Self::Play(Action::Retry), "retry"),
        (Self::Play(Action::NextCamera), "camera"),
        (Self::Play(Action::LookUp), "look_up"),
        (Self::Play(Action::Watch), "watch"),
        (Self::Play(Action::ToggleLab), "lab"),
        (Self::Play(Action::Lab(LabAction::Freeze)), "lab_freeze"),
        (Self::Play(Action::Lab(LabAction::Step)), "lab_step"),
        (Self::Play(Action::Lab(LabAction::NextSpeed)), "lab_speed"),
        (Self::Play(Action::Lab(LabAction::NextExhibit)), "lab_view"),
        (Self::Viewer(ViewerAction::PlayOrPause), "replay_play"),
        (Self::Viewer(ViewerAction::StepBack), "replay_step_back"),
        (Self::Viewer(ViewerAction::StepForward), "replay_step_forward"),
        (Self::Viewer(ViewerAction::PreviousMark), "replay_previous_mark"),
        (Self::Viewer(ViewerAction::NextMark), "replay_next_mark"),
        (Self::Viewer(ViewerAction::Slower), "replay_slower"),
        (Self::Viewer(ViewerAction::Faster), "replay_faster"),
        (Self::Viewer(ViewerAction::ToggleLoop), "replay_loop"),
        (Self::Viewer(ViewerAction::NextCamera), "replay_camera"),
        (Self::Viewer(ViewerAction::ToggleLab), "replay_lab"),
        (Self::Viewer(ViewerAction::TakeOver), "replay_take_over"),
        (Self::Viewer(ViewerAction::Export), "replay_export"),
        (Self::Viewer(ViewerAction::MarkShot), "replay_mark_shot"),
    ];

    /// A pad steers with its stick, and a headset's runtime has its own rebinding.
    pub fn suits(self, device: Device) -> bool {
        device == Device::Keyboard || device == Device::Pad && !matches!(self, Self::Steer(_))
    }
}

impl Bindings {
    pub fn button(&self, command: Bindable, device: Device) -> Option<Button> {
        match command {
            Bindable::Steer(direction) => self.steer.button(direction, device),
            Bindable::Play(action) => self.play.button(action, device),
            Bindable::Viewer(action) => self.viewer.button(action, device),
        }
    }

    /// Binds `command` to `new`, and gives the command that had `new` the old button. Returns whether that is
    /// allowed.
    ///
    /// Buttons are only ever exchanged, so every command keeps one and no more of them come to share one. The menus'
    /// buttons, and those that open a menu, never change, so that a player cannot be locked out.
    #[must_use]
    pub fn rebind(&mut self, command: Bindable, new: Button) -> bool {
        let opens_menu = match command {
            Bindable::Viewer(_) => self.viewer.meaning(new) == Some(ViewerAction::Menu),
            _ => self.play.meaning(new) == Some(Action::Pause),
        };
        let may_be_bound = command.suits(new.device()) && new.name().is_some() && !opens_menu;
        let Some(old) = self.button(command, new.device()).filter(|_| may_be_bound) else { return false };
        // The steering keys serve on both screens.
        let steers = [old, new].into_iter().any(|button| self.steer.meaning(button).is_some());
        self.steer.exchange(old, new);
        if steers || matches!(command, Bindable::Play(_)) {
            self.play.exchange(old, new);
        }
        if steers || matches!(command, Bindable::Viewer(_)) {
            self.viewer.exchange(old, new);
        }
        true
    }
}

impl<T> Table<T> {
    fn exchange(&mut self, one: Button, other: Button) {
        for (button, _) in self.0.iter_mut().filter(|(button, _)| [one, other].contains(button)) {
            *button = if *button == one { other } else { one };
        }
    }
}
