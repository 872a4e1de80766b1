//! Which items each page has.

use super::{Choice, Item};
use crate::game::challenge::Challenge;
use crate::game::lesson::Lesson;
use crate::game::scores::Division;
use crate::i18n::Text;
use crate::settings::Key;
use crate::sim::Mode;
use crate::ui::game_view::guide;
use crate::ui::options::Setting;
use crate::ui::options::parameters::Group;
use crate::ui::options::{self, Category};
use crate::ui::text;
use crate::ui::typing::Field;
use crate::viewer::ClipField;
use crate::viewer::export::Part;
use crate::viewer::library::FileKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Lessons,
    Passed(Lesson),
    /// Free practice.
    Setup,
    EverySetting,
    Parameters(Group),
    /// Before a scored run.
    Programme(Mode),
    TeamEvents,
    Tournament,
    /// Where players join.
    Together,
    Challenges,
    ChallengeResult(Challenge),
    ScoreSheet,
    Records,
    Guide,
    Options,
    Category(Category),
    Help,
    Replays,
    /// These two are for an entry of the list of replays.
    ManageReplay(usize),
    DeleteReplay(usize),
    /// A folder, for choosing a file.
    Browse(FileKind),
    Town,
    Film,
    Shot(usize),
    /// The pause of the replay viewer.
    Viewer,
    ReplaySheet,
    Export,
}

/// The app state that decides a menu's items, captured when the menu opens.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    pub in_headset: bool,
    pub in_browser: bool,
    pub access: Access,
    pub activity: Activity,
    pub has_fallen: bool,
    /// Whether the current run's class has a best with a replay.
    pub has_ghost: bool,
    pub replay_is_judged: bool,
    /// The first lesson that has not been passed.
    pub next_lesson: Option<Lesson>,
    pub bests: Vec<Division>,
    /// The lengths of the list of replays, of the folder that is being browsed, and of the film.
    pub replays: usize,
    pub files: usize,
    pub shots: usize,
}

/// Who is using the program. `Staff` and `Visitor` apply to a kiosk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Owner,
    Staff,
    Visitor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Practice,
    Lesson,
    Programme,
    /// A challenge, or the wind of the day.
    Trial,
    Tournament,
}

const TO_TITLE: Item = Item::Choose(Choice::ToTitle, Text::ToTitle);
const CARRY: Item = Item::Choose(Choice::Carry, Text::CarryIt);
const CUE: Item = Item::Setting(Setting::User(Key::Cue));
const QUIT: Item = Item::Choose(Choice::Quit, Text::Quit);
const HIGHLIGHT: Item = Item::Choose(Choice::ExportFilm(Part::Highlight), Text::ExportHighlight);
const PHOTO: Item = Item::Choose(Choice::Photo, Text::PhotoMode);

impl Item {
    /// What takes the item's place in a browser, which makes no videos, has no mirror window and cannot be quit.
    fn in_browser(self, in_headset: bool) -> Option<Self> {
        match self {
            QUIT => in_headset.then_some(Self::Choose(Choice::Quit, Text::LeaveHeadset)),
            Self::Open(Page::Export) => Some(Self::Choose(Choice::DownloadReplay, Text::DownloadReplay)),
            HIGHLIGHT | Self::Open(Page::Film) | Self::Setting(Setting::User(Key::Mirror)) => None,
            other => Some(other),
        }
    }

    /// Whether the item quits, changes a stored setting, lists files or writes one.
    fn needs_staff(self) -> bool {
        let pages = [
            Page::Options,
            Page::Category(Category::Comfort),
            Page::EverySetting,
            Page::Replays,
            Page::Export,
            Page::Film,
            Page::Town,
            Page::Browse(FileKind::Replay),
        ];
        [QUIT, PHOTO, CUE, HIGHLIGHT].contains(&self) || pages.map(Self::Open).contains(&self)
    }
}

impl Page {
    pub fn name(self) -> Text {
        match self {
            Self::Title => Text::Title,
            Self::Pause => Text::Paused,
            Self::Lessons => Text::LessonsHeading,
            Self::Passed(_) => Text::LessonPassed,
            Self::Setup => Text::Setup,
            Self::EverySetting => Text::EverySetting,
            Self::Parameters(group) => group.name(),
            Self::Programme(mode) => text::mode(mode),
            Self::ScoreSheet | Self::ReplaySheet => Text::ScoreSheet,
            Self::TeamEvents => Text::TeamEvents,
            Self::Tournament => Text::Tournament,
            Self::Together => Text::Together,
            Self::Challenges => Text::Challenges,
            Self::ChallengeResult(challenge) => text::challenge(challenge).name,
            Self::Records => Text::Records,
            Self::Guide => Text::Guide,
            Self::Options => Text::Options,
            Self::Category(category) => category.name(),
            Self::Help => Text::Help,
            Self::Replays => Text::Replays,
            Self::ManageReplay(_) => Text::ManageReplay,
            Self::DeleteReplay(_) => Text::DeleteReplay,
            Self::Browse(FileKind::Replay) => Text::OpenReplay,
            Self::Browse(FileKind::Crest) => Text::ChooseCrest,
            Self::Browse(FileKind::Scenario) => Text::LoadScenario,
            Self::Town => Text::YourTown,
            Self::Film => Text::EditFilm,
            Self::Shot(_) => Text::Shot,
            Self::Viewer => Text::Replay,
            Self::Export => Text::Export,
        }
    }

    /// Whether the page changes the scenario of free practice.
    pub(crate) fn is_setup(self) -> bool {
        matches!(self, Self::Setup | Self::EverySetting | Self::Parameters(_) | Self::Town)
    }

    /// Whether the page shows how a run went.
    pub(crate) fn is_result(self) -> bool {
        matches!(self, Self::Passed(_) | Self::ScoreSheet | Self::ChallengeResult(_))
    }

    /// The most rows visible at once. A longer page scrolls.
    pub fn rows(self) -> usize {
        match self {
            Self::Title => 14,
            // Its first row is the card of the difficulty.
            Self::Challenges => 7,
            Self::Pause | Self::EverySetting => 9,
            Self::Viewer => 11,
            Self::Shot(_) => 10,
            _ => 8,
        }
    }

    pub(super) fn items(self, context: &Context) -> Vec<Item> {
        let mut items = self.every_item(context);
        items.retain(|item| context.access != Access::Visitor || !item.needs_staff());
        if context.in_browser {
            items = items.into_iter().filter_map(|item| item.in_browser(context.in_headset)).collect();
        }
        items
    }

    fn every_item(self, context: &Context) -> Vec<Item> {
        let Context { in_headset, access, activity, .. } = *context;
        let (choose, open, setting) = (Item::Choose, Item::Open, Item::Setting);
        let comfort = options::open(Category::Comfort);
        let some = |items: &[(bool, Item)]| {
            items.iter().filter(|(is_in, _)| *is_in).map(|&(_, item)| item).collect()
        };
        match self {
            Self::Title => some(&[
                (in_headset, CARRY),
                (true, open(Self::Lessons)),
                (true, open(Self::Setup)),
                (true, open(Self::Programme(Mode::Contest))),
                (true, open(Self::Programme(Mode::Festival))),
                (true, open(Self::TeamEvents)),
                (true, open(Self::Challenges)),
                (true, open(Self::Records)),
                (true, open(Self::Town)),
                (true, open(Self::Guide)),
                (access == Access::Visitor, choose(Choice::OtherLanguage, Text::OtherLanguage)),
                (in_headset, comfort),
                (true, open(Self::Options)),
                (access == Access::Staff, choose(Choice::Lock, Text::KioskLock)),
                (true, QUIT),
            ]),
            Self::Pause => some(&[
                (true, choose(Choice::Resume, Text::Resume)),
                (true, choose(Choice::Retry, Text::Retry)),
                (activity == Activity::Practice, open(Self::Setup)),
                (activity == Activity::Lesson, open(Self::Lessons)),
                (activity == Activity::Trial, open(Self::Challenges)),
                (in_headset, comfort),
                (true, open(Self::Options)),
                (true, open(Self::Help)),
                (true, PHOTO),
                (!in_headset, choose(Choice::WatchThisRun, Text::Watch)),
                (true, TO_TITLE),
                (true, QUIT),
            ]),
            Self::Lessons => and_back(
                Lesson::ALL.into_iter().chain(in_headset.then_some(Lesson::Direct)).map(Item::Lesson),
            ),
            Self::Passed(Lesson::Direct) => vec![
                choose(Choice::Carry, Text::FreePractice),
                choose(Choice::Retry, Text::TryAgain),
                TO_TITLE,
            ],
            Self::Passed(lesson) => vec![
                lesson.next().map_or(open(Self::Programme(Mode::Contest)), |next| {
                    choose(Choice::Lesson(next), Text::NextLesson)
                }),
                choose(Choice::Retry, Text::TryAgain),
                open(Self::Lessons),
                TO_TITLE,
            ],
            Self::Setup => some(&[
                (true, setting(Setting::Difficulty)),
                (true, choose(Choice::Play, Text::Play)),
                (in_headset, choose(Choice::Spectate, Text::Spectate)),
                (true, setting(Setting::Size)),
                (true, setting(Setting::Extensions)),
                (true, setting(Setting::Wind)),
                (true, setting(Setting::Fatigue)),
                (true, open(Self::EverySetting)),
                (true, Item::Back),
            ]),
            Self::EverySetting => {
                let groups = Group::ALL.map(|group| open(Self::Parameters(group)));
                and_back(groups.into_iter().chain([
                    choose(Choice::Type(Field::ScenarioName), Text::SaveScenario),
                    open(Self::Browse(FileKind::Scenario)),
                    choose(Choice::ResetSetup, Text::ResetSettings),
                ]))
            }
            Self::Parameters(group) => {
                let first = match group {
                    Group::World => Some(Setting::Model),
                    Group::Bearer => Some(Setting::Skill),
                    _ => None,
                };
                and_back(
                    first.into_iter().chain(group.parameters().iter().map(Setting::Parameter)).map(setting),
                )
            }
            Self::TeamEvents => and_back(
                [Self::Tournament, Self::Programme(Mode::Team), Self::Programme(Mode::Free), Self::Together]
                    .map(open),
            ),
            Self::Tournament => and_back([
                choose(Choice::ContinueTournament, Text::Tournament),
                setting(Setting::TournamentDifficulty),
            ]),
            Self::Together => and_back([
                setting(Setting::ClassDifficulty),
                choose(Choice::Together(Mode::Team), Text::TeamRelay),
                choose(Choice::Together(Mode::Free), Text::FreeRoutine),
                choose(Choice::Together(Mode::Festival), Text::Festival),
                setting(Setting::ClassSize),
            ]),
            Self::Challenges => {
                let first =
                    [setting(Setting::ClassDifficulty), choose(Choice::WindOfTheDay, Text::WindOfTheDay)];
                and_back(first.into_iter().chain(Challenge::ALL.map(Item::Challenge)))
            }
            Self::ChallengeResult(challenge) => {
                let next = challenge.next().map(|next| choose(Choice::Challenge(next), Text::NextChallenge));
                next.into_iter()
                    .chain([choose(Choice::Retry, Text::TryAgain), open(Self::Challenges), TO_TITLE])
                    .collect()
            }
            Self::Programme(mode) => and_back([
                setting(Setting::ClassDifficulty),
                choose(Choice::Programme(mode), Text::Begin),
                choose(Choice::BesideBest(mode), Text::BeginWithGhost),
                setting(Setting::ClassSize),
                if mode == Mode::Free { setting(Setting::FlowerHat) } else { CUE },
                choose(Choice::WatchYourBest(mode), Text::WatchYourBest),
                choose(Choice::WatchMaster(mode), Text::WatchAMaster),
            ]),
            Self::ScoreSheet if activity == Activity::Tournament => {
                vec![open(Self::Tournament), choose(Choice::WatchThisRun, Text::WatchTheReplay), TO_TITLE]
            }
            Self::ScoreSheet => some(&[
                (true, choose(Choice::WatchThisRun, Text::WatchTheReplay)),
                (true, choose(Choice::Retry, Text::TryAgain)),
                (context.has_ghost, choose(Choice::AgainBesideBest, Text::BeginWithGhost)),
                (activity == Activity::Trial, open(Self::Challenges)),
                (context.has_fallen, choose(Choice::Rewind, Text::FiveSecondsBefore)),
                (true, TO_TITLE),
            ]),
            Self::Records => and_back(
                [open(Self::Replays), open(Self::Browse(FileKind::Replay))]
                    .into_iter()
                    .chain(context.bests.iter().copied().map(Item::Best)),
            ),
            Self::Guide => {
                and_back(guide::Chapter::ALL.map(Item::Guide).into_iter().chain([open(Self::Help)]))
            }
            Self::Options => options::items(),
            Self::Category(category) => category.items(in_headset),
            Self::Viewer => some(&[
                (true, choose(Choice::Resume, Text::KeepWatching)),
                (true, choose(Choice::TakeOver, Text::TakeOverHere)),
                (true, choose(Choice::PlayGhost, Text::PlayGhost)),
                (context.replay_is_judged, choose(Choice::ReadSheet, Text::ScoreSheet)),
                (true, open(Self::Film)),
                (true, HIGHLIGHT),
                (true, open(Self::Export)),
                (true, PHOTO),
                (true, open(Self::Replays)),
                (true, TO_TITLE),
                (true, QUIT),
            ]),
            Self::Export => {
                let settings =
                    [Setting::Format, Setting::Part, Setting::Resolution, Setting::Projection, Setting::Hud]
                        .map(setting);
                and_back([choose(Choice::StartOrCancelExport, Text::StartExport)].into_iter().chain(settings))
            }
            Self::Replays => and_back((0..context.replays).map(Item::Replay)),
            Self::ManageReplay(index) => and_back([
                choose(Choice::Type(Field::ReplayName(index)), Text::NameReplay),
                setting(Setting::Star(index)),
                open(Self::DeleteReplay(index)),
            ]),
            // Back comes first, so that an accidental double press does no harm.
            Self::DeleteReplay(index) => {
                vec![Item::Back, choose(Choice::DeleteReplay(index), Text::DeleteForGood)]
            }
            Self::Browse(_) => and_back((0..context.files).map(Item::File)),
            Self::Town => and_back([
                setting(Setting::TownName),
                setting(Setting::TownCrest),
                open(Self::Browse(FileKind::Crest)),
                setting(Setting::TownColour),
            ]),
            Self::Film => {
                let has_shots = context.shots > 0;
                let first: Vec<_> = some(&[
                    (has_shots, choose(Choice::PreviewFilm, Text::PreviewFilm)),
                    (has_shots, choose(Choice::ExportFilm(Part::Film), Text::ExportFilm)),
                    (!has_shots, choose(Choice::StartFromHighlight, Text::StartFromHighlight)),
                    (true, setting(Setting::FilmTitle)),
                    (true, setting(Setting::TitleSeconds)),
                ]);
                let shots = (0..context.shots).map(|index| open(Self::Shot(index)));
                and_back(first.into_iter().chain(shots).chain([choose(Choice::AddShot, Text::AddShot)]))
            }
            Self::Shot(index) => {
                let field = |field| (true, setting(Setting::Shot(index, field)));
                some(&[
                    field(ClipField::From),
                    field(ClipField::To),
                    field(ClipField::Camera),
                    (true, choose(Choice::PlaceCamera(index, 0), Text::PlaceStart)),
                    (true, choose(Choice::PlaceCamera(index, 1), Text::PlaceEnd)),
                    field(ClipField::Speed),
                    field(ClipField::Caption),
                    (index > 0, choose(Choice::MoveShotEarlier(index), Text::MoveShotEarlier)),
                    (true, choose(Choice::RemoveShot(index), Text::RemoveShot)),
                    (true, Item::Back),
                ])
            }
            Self::Help | Self::ReplaySheet => and_back([]),
        }
    }
}

fn and_back(items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    items.into_iter().chain([Item::Back]).collect()
}
