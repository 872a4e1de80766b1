//! The menus as plain state: which items a page has, and what a move does. Nothing here draws.

use super::settings::Setting;
use super::text::Text;
use crate::input::{Direction, Nav};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Setup,
    Options,
    Help,
}

/// What the menu asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play,
    Resume,
    Retry,
    ToTitle,
    Quit,
    /// To the next value (+1) or the one before (−1).
    Adjust(Setting, isize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Choose(Choice, Text),
    Open(Page),
    Setting(Setting),
    Back,
}

/// Something that the player should know about why the menu is up, or why it did not obey.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    PadLost,
    /// The run resumes by itself in this many seconds, which gives the player time to take hold.
    PadBack(f64),
    HeldUp,
    Refused(String),
}

impl Page {
    pub fn name(self) -> Text {
        match self {
            Self::Title => Text::Title,
            Self::Pause => Text::Paused,
            Self::Setup => Text::Setup,
            Self::Options => Text::Options,
            Self::Help => Text::Help,
        }
    }

    pub fn items(self) -> &'static [Item] {
        match self {
            Self::Title => &[
                Item::Choose(Choice::Play, Text::Play),
                Item::Open(Self::Setup),
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Pause => &[
                Item::Choose(Choice::Resume, Text::Resume),
                Item::Choose(Choice::Retry, Text::Retry),
                Item::Open(Self::Setup),
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Choose(Choice::ToTitle, Text::ToTitle),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Setup => &[
                Item::Setting(Setting::Size),
                Item::Setting(Setting::Extensions),
                Item::Setting(Setting::Skill),
                Item::Setting(Setting::Wind),
                Item::Setting(Setting::Model),
                Item::Setting(Setting::Control),
                Item::Choose(Choice::Play, Text::Play),
                Item::Back,
            ],
            Self::Options => &[Item::Setting(Setting::Inset), Item::Setting(Setting::DeadZone), Item::Back],
            Self::Help => &[Item::Back],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    /// The page that Back returns to.
    pub root: Page,
    pub page: Page,
    selected: usize,
    pub notice: Option<Notice>,
}

impl Menu {
    pub fn new(root: Page, notice: Option<Notice>) -> Self {
        Self { root, page: root, selected: 0, notice }
    }

    pub fn selected(&self) -> Item {
        self.page.items()[self.selected]
    }

    /// Selects the item under the pointer.
    pub fn point(&mut self, index: usize) {
        self.selected = index.min(self.page.items().len() - 1);
    }

    pub fn navigate(&mut self, nav: Nav) -> Option<Choice> {
        self.notice = None;
        let count = self.page.items().len();
        match (nav, self.selected()) {
            (Nav::Move(Direction::Up), _) => self.selected = (self.selected + count - 1) % count,
            (Nav::Move(Direction::Down), _) => self.selected = (self.selected + 1) % count,
            (Nav::Move(Direction::Left), Item::Setting(setting)) => return Some(Choice::Adjust(setting, -1)),
            (Nav::Move(Direction::Right) | Nav::Accept, Item::Setting(setting)) => {
                return Some(Choice::Adjust(setting, 1));
            }
            (Nav::Move(_), _) => {}
            (Nav::Accept, Item::Choose(choice, _)) => return Some(choice),
            (Nav::Accept, Item::Open(page)) => (self.page, self.selected) = (page, 0),
            (Nav::Back, _) if self.page == Page::Pause => return Some(Choice::Resume),
            (Nav::Back, _) | (Nav::Accept, Item::Back) => self.go_back(),
        }
        None
    }

    fn go_back(&mut self) {
        let opener = self.root.items().iter().position(|&item| item == Item::Open(self.page));
        (self.page, self.selected) = (self.root, opener.unwrap_or(self.selected));
    }
}
