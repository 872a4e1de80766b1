//! The menus as plain state: what is selected, and what a move does. Nothing here draws.

mod pages;

use std::ops::Range;

pub use pages::{Access, Activity, Context, Page};

use super::game_view::guide;
use super::options::Setting;
use crate::game::lesson::Lesson;
use crate::game::scores::Division;
use crate::i18n::{Text, Words};
use crate::input::{Bindable, Direction, Nav};
use crate::sim::Mode;

/// What the menu asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play,
    Resume,
    Retry,
    /// From five seconds before the fall.
    TakeBack,
    Lesson(Lesson),
    /// These three are in the size and the difficulty that the mode's page shows.
    Programme(Mode),
    BesideBest(Mode),
    WatchYourBest(Mode),
    /// In the class of the run that has just been judged.
    AgainBesideBest,
    WatchBest(Division),
    WatchMaster(Mode),
    /// That of the replay which is open.
    ReadSheet,
    Photo,
    ResetSetup,
    /// For this visit to a kiosk.
    OtherLanguage,
    /// Hand a kiosk back to its visitors.
    Lock,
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
    /// Free practice under `direct`, or its lesson until that is passed.
    Carry,
    Recentre,
    /// Wait for a button to give this job.
    Rebind(Bindable),
    RestoreButtons,
    RestoreAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Choose(Choice, Text),
    Open(Page),
    Setting(Setting),
    Binding(Bindable),
    /// This entry of the list.
    Replay(usize),
    Lesson(Lesson),
    Best(Division),
    /// It is shown for as long as it is selected.
    Guide(guide::Topic),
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
    Listening(Bindable, f64),
    Plain(Words),
}

impl Notice {
    /// The seconds until the run resumes by itself, if it will.
    pub fn countdown(&mut self) -> Option<&mut f64> {
        if let Self::PadBack(seconds) | Self::TrackingBack(seconds) = self { Some(seconds) } else { None }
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
    pub context: Context,
}

impl Menu {
    pub fn new(root: Page, notice: Option<Notice>, context: Context) -> Self {
        let items = root.items(&context);
        Self { root, page: root, trail: Vec::new(), items, selected: 0, scroll: 0, notice, context }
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

    pub fn visible(&self) -> Range<usize> {
        self.scroll..self.count().min(self.scroll + self.page.rows())
    }

    pub fn open_replays(&mut self, count: usize) {
        self.open(Page::Replays);
        self.items.splice(..0, (0..count).map(Item::Replay));
    }

    /// Selects the item under the pointer.
    pub fn point(&mut self, index: usize) {
        self.selected = index.min(self.count() - 1);
        self.scroll = self.scroll.clamp((self.selected + 1).saturating_sub(self.page.rows()), self.selected);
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
                self.point(self.selected.saturating_sub(self.page.rows()))
            }
            (Nav::Move(Direction::Right), Item::Replay(_) | Item::Binding(_)) => {
                self.point(self.selected + self.page.rows())
            }
            (Nav::Move(_), _) => {}
            (Nav::Accept, Item::Lesson(lesson)) => return Some(Choice::Lesson(lesson)),
            (Nav::Accept, Item::Best(division)) => return Some(Choice::WatchBest(division)),
            (Nav::Accept, Item::Guide(_)) => self.point(self.selected + 1),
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
        let opener = match self.page {
            Page::ReplaySheet => Item::Choose(Choice::ReadSheet, Text::ScoreSheet),
            page => Item::Open(page),
        };
        self.turn_to(page);
        self.point(self.items.iter().position(|&item| item == opener).unwrap_or(0));
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.items, self.selected, self.scroll) = (page, page.items(&self.context), 0, 0);
        match (self.selected(), self.context.next_lesson) {
            (Item::Lesson(_), Some(lesson)) => self.point(lesson as usize),
            // The difficulty heads its page, but one press still begins the run.
            (Item::Setting(setting), _) if setting.is_difficulty() => self.point(1),
            _ => {}
        }
    }
}
