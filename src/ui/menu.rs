//! The menus as plain state: which items a page has, and what a move does. Nothing here draws.

use std::ops::Range;

use super::options::{self, Topic};
use super::settings::Setting;
use super::text::{Text, Words};
use crate::input::{Direction, Job, Nav};

/// The most rows in sight at once. A longer page scrolls.
const ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Setup,
    Options,
    Topic(Topic),
    Help,
    Replays,
    /// The pause of the replay viewer.
    Viewer,
    Export,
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
    /// Answer with [`Menu::open_replays`].
    ListReplays,
    /// This entry of the list.
    Watch(usize),
    WatchThisRun,
    TakeOver,
    PlayGhost,
    StartOrCancelExport,
    /// Stand in the street and watch the bearer balance by himself.
    Spectate,
    Recentre,
    /// Wait for a button to give this job.
    Rebind(Job),
    RestoreButtons,
    RestoreAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Choose(Choice, Text),
    Open(Page),
    Setting(Setting),
    Binding(Job),
    /// This entry of the list.
    Replay(usize),
    Back,
}

/// Something that the player should know about why the menu is up, or why it did not obey.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    PadLost,
    /// The run resumes by itself in this many seconds, which gives the player time to take hold.
    PadBack(f64),
    TrackingLost,
    /// Like `PadBack`.
    TrackingBack(f64),
    HeldUp,
    /// The next button gets this job, if it comes within so many seconds.
    Listening(Job, f64),
    Plain(Words),
}

impl Notice {
    /// The seconds until the run resumes by itself, if it will.
    pub fn countdown(&mut self) -> Option<&mut f64> {
        if let Self::PadBack(seconds) | Self::TrackingBack(seconds) = self { Some(seconds) } else { None }
    }
}

impl Page {
    pub fn name(self) -> Text {
        match self {
            Self::Title => Text::Title,
            Self::Pause => Text::Paused,
            Self::Setup => Text::Setup,
            Self::Options => Text::Options,
            Self::Topic(topic) => topic.name(),
            Self::Help => Text::Help,
            Self::Replays => Text::Replays,
            Self::Viewer => Text::Replay,
            Self::Export => Text::Export,
        }
    }

    /// Those that are always there.
    fn items(self, in_headset: bool) -> Vec<Item> {
        let comfort = options::open(Topic::Comfort);
        let items: &[Item] = match self {
            Self::Options => return options::items(),
            Self::Topic(topic) => return topic.items(in_headset),
            Self::Title if in_headset => &[
                Item::Choose(Choice::Play, Text::Play),
                Item::Choose(Choice::Spectate, Text::Spectate),
                Item::Open(Self::Setup),
                comfort,
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Open(Self::Replays),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Title => &[
                Item::Choose(Choice::Play, Text::Play),
                Item::Open(Self::Setup),
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Open(Self::Replays),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Pause if in_headset => &[
                Item::Choose(Choice::Resume, Text::Resume),
                Item::Choose(Choice::Retry, Text::Retry),
                Item::Open(Self::Setup),
                comfort,
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Choose(Choice::ToTitle, Text::ToTitle),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Pause => &[
                Item::Choose(Choice::Resume, Text::Resume),
                Item::Choose(Choice::Retry, Text::Retry),
                Item::Open(Self::Setup),
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Choose(Choice::WatchThisRun, Text::Watch),
                Item::Choose(Choice::ToTitle, Text::ToTitle),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Viewer => &[
                Item::Choose(Choice::Resume, Text::KeepWatching),
                Item::Choose(Choice::TakeOver, Text::TakeOverHere),
                Item::Choose(Choice::PlayGhost, Text::PlayGhost),
                Item::Open(Self::Export),
                Item::Open(Self::Replays),
                Item::Choose(Choice::ToTitle, Text::ToTitle),
                Item::Choose(Choice::Quit, Text::Quit),
            ],
            Self::Export => &[
                Item::Choose(Choice::StartOrCancelExport, Text::StartExport),
                Item::Setting(Setting::Format),
                Item::Setting(Setting::Part),
                Item::Setting(Setting::Resolution),
                Item::Setting(Setting::Hud),
                Item::Back,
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
            Self::Help | Self::Replays => &[Item::Back],
        };
        items.to_vec()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    /// The page that Back returns to in the end.
    pub root: Page,
    pub page: Page,
    /// The pages that led here.
    trail: Vec<Page>,
    items: Vec<Item>,
    selected: usize,
    /// The first item in sight.
    scroll: usize,
    pub notice: Option<Notice>,
    pub in_headset: bool,
}

impl Menu {
    pub fn new(root: Page, notice: Option<Notice>, in_headset: bool) -> Self {
        let items = root.items(in_headset);
        Self { root, page: root, trail: Vec::new(), items, selected: 0, scroll: 0, notice, in_headset }
    }

    pub fn selected(&self) -> Item {
        self.item(self.selected)
    }

    /// How many items the page has.
    pub fn count(&self) -> usize {
        self.items.len()
    }

    /// `index` is under [`Self::count`].
    pub fn item(&self, index: usize) -> Item {
        self.items[index]
    }

    pub fn in_sight(&self) -> Range<usize> {
        self.scroll..self.count().min(self.scroll + ROWS)
    }

    pub fn open_replays(&mut self, count: usize) {
        self.open(Page::Replays);
        self.items.splice(..0, (0..count).map(Item::Replay));
    }

    /// Selects the item under the pointer.
    pub fn point(&mut self, index: usize) {
        self.selected = index.min(self.count() - 1);
        self.scroll = self.scroll.clamp((self.selected + 1).saturating_sub(ROWS), self.selected);
    }

    pub fn navigate(&mut self, nav: Nav) -> Option<Choice> {
        self.notice = None;
        let count = self.count();
        match (nav, self.selected()) {
            (Nav::Move(Direction::Up), _) => self.point((self.selected + count - 1) % count),
            (Nav::Move(Direction::Down), _) => self.point((self.selected + 1) % count),
            (Nav::Move(Direction::Left), Item::Setting(setting)) => return Some(Choice::Adjust(setting, -1)),
            (Nav::Move(Direction::Right) | Nav::Accept, Item::Setting(setting)) => {
                return Some(Choice::Adjust(setting, 1));
            }
            (Nav::Move(Direction::Left), Item::Replay(_) | Item::Binding(_)) => {
                self.point(self.selected.saturating_sub(ROWS))
            }
            (Nav::Move(Direction::Right), Item::Replay(_) | Item::Binding(_)) => {
                self.point(self.selected + ROWS)
            }
            (Nav::Move(_), _) => {}
            (Nav::Accept, Item::Replay(index)) => return Some(Choice::Watch(index)),
            (Nav::Accept, Item::Open(Page::Replays)) => return Some(Choice::ListReplays),
            (Nav::Accept, Item::Choose(choice, _)) => return Some(choice),
            (Nav::Accept, Item::Open(page)) => self.open(page),
            (Nav::Accept, Item::Binding(job)) => return Some(Choice::Rebind(job)),
            (Nav::Back, _) if matches!(self.page, Page::Pause | Page::Viewer) => return Some(Choice::Resume),
            (Nav::Back, _) | (Nav::Accept, Item::Back) => self.go_back(),
        }
        None
    }

    /// Leaves this page for another, from which Back returns.
    pub fn open(&mut self, page: Page) {
        self.trail.push(self.page);
        self.turn_to(page);
    }

    fn go_back(&mut self) {
        let Some(page) = self.trail.pop() else { return };
        let opener = Item::Open(self.page);
        self.turn_to(page);
        self.point(self.items.iter().position(|&item| item == opener).unwrap_or(0));
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.items, self.selected, self.scroll) = (page, page.items(self.in_headset), 0, 0);
    }
}
