//! What each key and button means: tables, so that prompts and rebinding read the same source as play.

use gilrs::Button as PadButton;
use winit::keyboard::KeyCode;

use crate::sim::technique::Technique;

/// Something that the player asks for during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Technique(Technique),
    /// To the next technique in the contest's order (+1), or the one before (−1).
    StepTechnique(isize),
    AddExtension,
    /// In a headset, take the player's place, bearing and resting hand afresh.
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

/// These act only while the lab is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LabAction {
    Freeze,
    Step,
    NextSpeed,
    NextExhibit,
}

/// Something that the player asks of the replay viewer.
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
    /// With the mouse.
    #[default]
    Keyboard,
    Pad,
    /// A headset's controllers.
    Hands,
}

/// A button of a headset's controllers, by its hand's job and not its side. The plain names are the main hand's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandButton {
    A,
    B,
    Trigger,
    OtherA,
    OtherB,
    OtherTrigger,
    OtherGrip,
    /// Of either hand.
    Menu,
}

/// Keys are named by their place, so W A S D keep their shape on every layout.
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

const PLAY: [(PadButton, KeyCode, Action); 16] = [
    (PadButton::South, KeyCode::Digit1, Action::Technique(Technique::Hand)),
    (PadButton::North, KeyCode::Digit2, Action::Technique(Technique::Forehead)),
    (PadButton::West, KeyCode::Digit3, Action::Technique(Technique::Shoulder)),
    (PadButton::East, KeyCode::Digit4, Action::Technique(Technique::Hip)),
    (PadButton::LeftTrigger, KeyCode::Digit5, Action::Technique(Technique::Nagashi)),
    (PadButton::RightTrigger, KeyCode::KeyE, Action::AddExtension),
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

const VIEWER: [(PadButton, KeyCode, ViewerAction); 14] = [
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
const HANDS_IN_PLAY: [(HandButton, Action); 6] = [
    (HandButton::A, Action::StepTechnique(1)),
    (HandButton::B, Action::StepTechnique(-1)),
    (HandButton::OtherGrip, Action::AddExtension),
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
    /// The way that a key pushes the stick on the screen that has these `jobs`. The menus' arrows push it too,
    /// unless they have a job there.
    pub(super) fn steering<T: Copy + PartialEq>(&self, button: Button, jobs: &Table<T>) -> Option<Direction> {
        match (self.steer.meaning(button), self.menu.meaning(button), button) {
            (None, Some(Nav::Move(direction)), Button::Key(_)) if jobs.meaning(button).is_none() => {
                Some(direction)
            }
            (steering, ..) => steering,
        }
    }

    /// The steering keys work a menu too, but never take the place of its own buttons.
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
