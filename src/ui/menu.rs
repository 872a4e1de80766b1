//! The menus as plain state: which items a page has, and what a move does. Nothing here draws.

use std::ops::Range;

use super::comfort::ComfortSetting;
use super::settings::Setting;
use super::text::Text;
use crate::input::{Direction, Nav};

/// The most rows in sight at once. A longer page scrolls.
const ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Setup,
    Options,
    /// Only a headset's menus lead here.
    Comfort,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Choose(Choice, Text),
    Open(Page),
    Setting(Setting),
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
    Refused(String),
}

impl Notice {
    /// The seconds until the run resumes by itself, if it will.
    pub fn countdown(&mut self) -> Option<&mut f64> {
        if let Self::PadBack(seconds) | Self::TrackingBack(seconds) = self { Some(seconds) } else { None }
    }
}

const HEADSET_TITLE: &[Item] = &[
    Item::Choose(Choice::Play, Text::Play),
    Item::Choose(Choice::Spectate, Text::Spectate),
    Item::Open(Page::Setup),
    Item::Open(Page::Comfort),
    Item::Open(Page::Options),
    Item::Open(Page::Help),
    Item::Open(Page::Replays),
    Item::Choose(Choice::Quit, Text::Quit),
];

const HEADSET_PAUSE: &[Item] = &[
    Item::Choose(Choice::Resume, Text::Resume),
    Item::Choose(Choice::Retry, Text::Retry),
    Item::Open(Page::Setup),
    Item::Open(Page::Comfort),
    Item::Open(Page::Options),
    Item::Open(Page::Help),
    Item::Choose(Choice::ToTitle, Text::ToTitle),
    Item::Choose(Choice::Quit, Text::Quit),
];

const HEADSET_OPTIONS: &[Item] = &[
    Item::Setting(Setting::Comfort(ComfortSetting::RenderScale)),
    Item::Setting(Setting::Comfort(ComfortSetting::StandBack)),
    Item::Setting(Setting::Comfort(ComfortSetting::Mirror)),
    Item::Setting(Setting::DeadZone),
    Item::Back,
];

const COMFORT: &[Item] = &[
    Item::Choose(Choice::Recentre, Text::Recentre),
    Item::Setting(Setting::Comfort(ComfortSetting::Posture)),
    Item::Setting(Setting::Comfort(ComfortSetting::Height)),
    Item::Setting(Setting::Comfort(ComfortSetting::MainHand)),
    Item::Setting(Setting::Comfort(ComfortSetting::Tilt)),
    Item::Setting(Setting::Comfort(ComfortSetting::SnapTurn)),
    Item::Setting(Setting::Comfort(ComfortSetting::Vignette)),
    Item::Back,
];

impl Page {
    pub fn name(self) -> Text {
        match self {
            Self::Title => Text::Title,
            Self::Pause => Text::Paused,
            Self::Setup => Text::Setup,
            Self::Options => Text::Options,
            Self::Comfort => Text::Comfort,
            Self::Help => Text::Help,
            Self::Replays => Text::Replays,
            Self::Viewer => Text::Replay,
            Self::Export => Text::Export,
        }
    }

    /// Those that are always there.
    fn items(self, in_headset: bool) -> &'static [Item] {
        match self {
            Self::Title if in_headset => HEADSET_TITLE,
            Self::Pause if in_headset => HEADSET_PAUSE,
            Self::Options if in_headset => HEADSET_OPTIONS,
            Self::Comfort => COMFORT,
            Self::Title => &[
                Item::Choose(Choice::Play, Text::Play),
                Item::Open(Self::Setup),
                Item::Open(Self::Options),
                Item::Open(Self::Help),
                Item::Open(Self::Replays),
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
            Self::Options => &[Item::Setting(Setting::Inset), Item::Setting(Setting::DeadZone), Item::Back],
            Self::Help | Self::Replays => &[Item::Back],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    /// The page that Back returns to.
    pub root: Page,
    pub page: Page,
    selected: usize,
    /// The first item in sight.
    scroll: usize,
    /// How many the list has.
    replays: usize,
    pub notice: Option<Notice>,
    pub in_headset: bool,
}

impl Menu {
    pub fn new(root: Page, notice: Option<Notice>) -> Self {
        Self { root, page: root, selected: 0, scroll: 0, replays: 0, notice, in_headset: false }
    }

    pub fn selected(&self) -> Item {
        self.item(self.selected)
    }

    /// How many items the page has.
    pub fn count(&self) -> usize {
        self.listed() + self.page.items(self.in_headset).len()
    }

    /// `index` is under [`Self::count`].
    pub fn item(&self, index: usize) -> Item {
        index
            .checked_sub(self.listed())
            .map_or(Item::Replay(index), |fixed| self.page.items(self.in_headset)[fixed])
    }

    pub fn in_sight(&self) -> Range<usize> {
        self.scroll..self.count().min(self.scroll + ROWS)
    }

    pub fn open_replays(&mut self, count: usize) {
        self.replays = count;
        self.turn_to(Page::Replays, 0);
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
            (Nav::Move(Direction::Left), Item::Replay(_)) => self.point(self.selected.saturating_sub(ROWS)),
            (Nav::Move(Direction::Right), Item::Replay(_)) => self.point(self.selected + ROWS),
            (Nav::Move(_), _) => {}
            (Nav::Accept, Item::Replay(index)) => return Some(Choice::Watch(index)),
            (Nav::Accept, Item::Open(Page::Replays)) => return Some(Choice::ListReplays),
            (Nav::Accept, Item::Choose(choice, _)) => return Some(choice),
            (Nav::Accept, Item::Open(page)) => self.turn_to(page, 0),
            (Nav::Back, _) if matches!(self.page, Page::Pause | Page::Viewer) => return Some(Choice::Resume),
            (Nav::Back, _) | (Nav::Accept, Item::Back) => self.go_back(),
        }
        None
    }

    fn go_back(&mut self) {
        let opener = self.root.items(self.in_headset).iter().position(|&item| item == Item::Open(self.page));
        self.turn_to(self.root, opener.unwrap_or(self.selected));
    }

    pub fn turn_to(&mut self, page: Page, selected: usize) {
        (self.page, self.scroll) = (page, 0);
        self.point(selected);
    }

    /// The replays that come before the page's own items.
    fn listed(&self) -> usize {
        if self.page == Page::Replays { self.replays } else { 0 }
    }
}
