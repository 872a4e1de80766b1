//! The menus' state and navigation. Drawing is in `menu_view`.

mod pages;

use std::ops::Range;

pub use pages::{Access, Activity, Context, Page};

use super::game_view::guide;
use super::options::Setting;
use super::typing::Field;
use crate::game::challenge::Challenge;
use crate::game::lesson::Lesson;
use crate::game::scores::Division;
use crate::i18n::{Text, Words};
use crate::input::{Bindable, Direction, MappingStep, Nav};
use crate::sim::Mode;
use crate::viewer::export::Part;
use crate::viewer::library::FileKind;

/// A command from the menu to the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play,
    Resume,
    Retry,
    /// Retry from five seconds before the fall.
    Rewind,
    Lesson(Lesson),
    /// This and the next two use the size and difficulty shown on the mode's page.
    Programme(Mode),
    BesideBest(Mode),
    WatchYourBest(Mode),
    /// Each player who has joined plays one bearer.
    Together(Mode),
    Challenge(Challenge),
    WindOfTheDay,
    /// Play the next round, or enter the next tournament.
    ContinueTournament,
    /// Retry beside the best run in the class of the run just judged.
    AgainBesideBest,
    WatchBest(Division),
    WatchMaster(Mode),
    /// Show the open replay's score sheet.
    ReadSheet,
    Photo,
    ResetSetup,
    /// Switch language for this visit to a kiosk.
    OtherLanguage,
    /// Hand a kiosk back to its visitors.
    Lock,
    ToTitle,
    Quit,
    /// Step to the next value (+1) or the previous one (−1).
    Adjust(Setting, isize),
    /// Open a box for typing.
    Type(Field),
    /// For these two, the app opens the page once storage has listed the files.
    ListReplays,
    Browse(FileKind),
    /// Open this entry of the folder.
    OpenFile(usize),
    DeleteReplay(usize),
    /// The app reads the edit's file again, and opens the page.
    EditFilm,
    DownloadReplay,
    PreviewFilm,
    ExportFilm(Part),
    StartFromHighlight,
    AddShot,
    MoveShotEarlier(usize),
    RemoveShot(usize),
    /// Place this shot's free camera, at its start (0) or its end (1).
    PlaceCamera(usize, usize),
    /// Watch this entry of the list of replays.
    Watch(usize),
    WatchThisRun,
    TakeOver,
    PlayGhost,
    StartOrCancelExport,
    /// Watch from the street while the `auto` control balances.
    Spectate,
    /// Free practice under `direct`, or its lesson until that is passed.
    Carry,
    Recentre,
    /// Wait for a button to bind to this action.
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
    /// An entry of the list of replays.
    Replay(usize),
    /// An entry of the folder that is being browsed.
    File(usize),
    Lesson(Lesson),
    Challenge(Challenge),
    Best(Division),
    /// A topic of the guide, shown while it is selected.
    Guide(guide::Chapter),
    Back,
}

/// Tells the player why the menu opened, or why a command failed.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    PadLost,
    /// The run resumes in this many seconds, which gives the player time to get ready.
    PadBack(f64),
    TrackingLost,
    /// Like `PadBack`.
    TrackingBack(f64),
    HeldUp,
    /// The next button pressed within this many seconds is bound to this action.
    Listening(Bindable, f64),
    /// The mapping screen is open, in place of the items.
    Mapping(MappingStep),
    Plain(Words),
}

impl Notice {
    /// The seconds until the run resumes by itself, if it will.
    pub(crate) fn countdown(&mut self) -> Option<&mut f64> {
        if let Self::PadBack(seconds) | Self::TrackingBack(seconds) = self { Some(seconds) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    /// The first page, to which Back finally returns.
    pub root: Page,
    pub page: Page,
    /// The stack of pages that Back returns through, each with the item that was selected.
    back_stack: Vec<(Page, usize)>,
    items: Vec<Item>,
    selected: usize,
    /// The index of the first visible item.
    scroll: usize,
    pub notice: Option<Notice>,
    pub context: Context,
}

impl Menu {
    pub fn new(root: Page, notice: Option<Notice>, context: Context) -> Self {
        let items = root.items(&context);
        Self { root, page: root, back_stack: Vec::new(), items, selected: 0, scroll: 0, notice, context }
    }

    pub fn selected(&self) -> Item {
        self.item(self.selected)
    }

    /// How many items the page has.
    pub fn count(&self) -> usize {
        self.items.len()
    }

    /// `index` must be less than [`Self::count`].
    pub fn item(&self, index: usize) -> Item {
        self.items[index]
    }

    pub fn visible(&self) -> Range<usize> {
        self.scroll..self.count().min(self.scroll + self.page.rows())
    }

    /// Lists the page's items again, and keeps the selection where it can.
    pub(crate) fn refresh(&mut self, context: Context) {
        let selected = self.selected();
        (self.items, self.context) = (self.page.items(&context), context);
        self.scroll = self.scroll.min(self.count().saturating_sub(self.page.rows()));
        self.point(self.items.iter().position(|&item| item == selected).unwrap_or(self.selected));
    }

    /// Selects the item under the pointer.
    pub(crate) fn point(&mut self, index: usize) {
        self.selected = index.min(self.count() - 1);
        self.scroll = self.scroll.clamp((self.selected + 1).saturating_sub(self.page.rows()), self.selected);
    }

    pub(crate) fn navigate(&mut self, nav: Nav) -> Option<Choice> {
        self.notice = None;
        let count = self.count();
        match (nav, self.selected()) {
            (Nav::Move(Direction::Up), _) => self.point((self.selected + count - 1) % count),
            (Nav::Move(Direction::Down), _) => self.point((self.selected + 1) % count),
            (Nav::Move(Direction::Left), Item::Setting(setting)) => return Some(Choice::Adjust(setting, -1)),
            (Nav::Accept, Item::Setting(setting)) if setting.is_typed() => {
                return Some(Choice::Type(Field::Setting(setting)));
            }
            (Nav::Move(Direction::Right) | Nav::Accept, Item::Setting(setting)) => {
                return Some(Choice::Adjust(setting, 1));
            }
            (Nav::Move(Direction::Left), Item::Replay(_) | Item::File(_) | Item::Binding(_)) => {
                self.point(self.selected.saturating_sub(self.page.rows()))
            }
            (Nav::Move(Direction::Right), Item::Replay(_) | Item::File(_) | Item::Binding(_)) => {
                self.point(self.selected + self.page.rows())
            }
            (Nav::Move(_), _) => {}
            (Nav::Accept, Item::Lesson(lesson)) => return Some(Choice::Lesson(lesson)),
            (Nav::Accept, Item::Challenge(challenge)) => return Some(Choice::Challenge(challenge)),
            (Nav::Accept, Item::Best(division)) => return Some(Choice::WatchBest(division)),
            (Nav::Accept, Item::Guide(_)) => self.point(self.selected + 1),
            (Nav::Accept, Item::Replay(index)) => return Some(Choice::Watch(index)),
            (Nav::Accept, Item::Open(Page::Replays)) => return Some(Choice::ListReplays),
            (Nav::Accept, Item::Open(Page::Browse(kind))) => return Some(Choice::Browse(kind)),
            (Nav::Accept, Item::Open(Page::Film)) => return Some(Choice::EditFilm),
            (Nav::Accept, Item::File(index)) => return Some(Choice::OpenFile(index)),
            (Nav::Accept, Item::Choose(choice, _)) => return Some(choice),
            (Nav::Accept, Item::Open(page)) => self.open(page),
            (Nav::Accept, Item::Binding(action)) => return Some(Choice::Rebind(action)),
            (Nav::Back, _) if matches!(self.page, Page::Pause | Page::Viewer) => return Some(Choice::Resume),
            (Nav::Back, _) | (Nav::Accept, Item::Back) => self.go_back(),
        }
        None
    }

    /// Leaves this page for another, from which Back returns.
    pub fn open(&mut self, page: Page) {
        self.back_stack.push((self.page, self.selected));
        self.show_page(page);
    }

    pub(crate) fn go_back(&mut self) {
        let Some((page, selected)) = self.back_stack.pop() else { return };
        let opener = match self.page {
            Page::ReplaySheet => Item::Choose(Choice::ReadSheet, Text::ScoreSheet),
            page => Item::Open(page),
        };
        self.show_page(page);
        self.point(self.items.iter().position(|&item| item == opener).unwrap_or(selected));
    }

    fn show_page(&mut self, page: Page) {
        (self.page, self.items, self.selected, self.scroll) = (page, page.items(&self.context), 0, 0);
        match (self.selected(), self.context.next_lesson) {
            (Item::Lesson(_), Some(lesson)) => self.point(lesson as usize),
            // The difficulty is the first item. Select the second, so that one press still starts the run.
            (Item::Setting(setting), _) if setting.is_difficulty() => self.point(1),
            _ => {}
        }
    }
}
