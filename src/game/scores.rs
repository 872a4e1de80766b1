//! The scores file: passed lessons, dismissed hints, the best score in each class and challenge, and the tournament.

use serde::{Deserialize, Serialize};

use super::challenge::{Challenge, Date};
use super::difficulty::Difficulty;
use super::hint::Hint;
use super::lesson::Lesson;
use super::tournament::Tournament;
use crate::sim::{Mode, PHYSICS_VERSION, Preset, Scenario};

/// Increase only for a change that an older reader would misread. Version 2 gave each best its `physics` and
/// its `assist`.
const VERSION: u32 = 2;

/// Runs that can fairly be compared: a mode's usual scenario, with one size of pole and one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub mode: Mode,
    pub size: Preset,
    pub difficulty: Difficulty,
}

impl Class {
    pub(crate) const SIZES: [Preset; 4] = [Preset::Yowaka, Preset::Kowaka, Preset::Chuwaka, Preset::Owaka];

    /// The class in which a mode is first offered.
    pub fn usual(mode: Mode) -> Self {
        Self { mode, size: Preset::Owaka, difficulty: Difficulty::Guided }
    }

    fn all() -> impl Iterator<Item = Self> {
        let modes = [Mode::Contest, Mode::Team, Mode::Free, Mode::Festival].into_iter();
        let sized = modes.flat_map(|mode| Self::SIZES.into_iter().rev().map(move |size| (mode, size)));
        sized
            .flat_map(|(mode, size)| Difficulty::all().map(move |difficulty| Self { mode, size, difficulty }))
    }

    /// The scenario's mode, size and difficulty, ignoring its other keys. `None` unless the difficulty has a
    /// name.
    pub fn nearest(scenario: &Scenario) -> Option<Self> {
        Some(Self { mode: scenario.mode, size: scenario.rig.preset, difficulty: Difficulty::of(scenario)? })
    }

    /// `None` for a customised scenario. The street's size and the town may differ, as they are only scenery. So may the
    /// assist, under a control that ignores it.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let class = Self::nearest(scenario)?;
        let mut usual = class.scenario();
        (usual.street, usual.support.assist) = (scenario.street, scenario.support.assist);
        usual.town = scenario.town.clone();
        // A team of several players competes with a team of one.
        usual.team.players = scenario.team.players;
        // In the free routine the flower hat is the player's choice, and the score allows for it.
        usual.rig.flower_hat = scenario.rig.flower_hat && class.mode == Mode::Free;
        Self::all().find(|&known| known == class && *scenario == usual)
    }

    pub fn scenario(self) -> Scenario {
        let mut scenario = Scenario { rig: self.size.design(), ..Scenario::for_mode(self.mode) };
        self.difficulty.apply_to(&mut scenario);
        scenario
    }

    /// Its mode, its size and its control, as the file names them.
    fn keys(self) -> [&'static str; 3] {
        [self.mode.key(), self.size.key(), self.difficulty.control().key()]
    }
}

/// A class under one version of the physics. Each has a best of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    pub class: Class,
    pub physics: u32,
}

impl Division {
    pub fn current(class: Class) -> Self {
        Self { class, physics: PHYSICS_VERSION }
    }

    pub(crate) fn is_current(self) -> bool {
        self.physics == PHYSICS_VERSION
    }
}

/// A best score. Its class is stored as strings, so that a class added by a later release survives a save by
/// this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    mode: String,
    size: String,
    control: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    assist: f64,
    #[serde(default = "first_physics")]
    pub physics: u32,
    pub score: f64,
    /// A name in the folder of replays, or a whole path. `None` if the run was not recorded.
    pub replay: Option<String>,
    /// Keys by which a later release subdivides its classes. A best with any of them matches no class here.
    #[serde(flatten)]
    unknown: toml::Table,
}

fn first_physics() -> u32 {
    1
}

fn is_zero(assist: &f64) -> bool {
    *assist == 0.0
}

impl Best {
    fn is_in(&self, division: Division) -> bool {
        self.is_of(division.class) && self.physics == division.physics
    }

    pub(crate) fn is_of(&self, class: Class) -> bool {
        self.unknown.is_empty()
            && [&self.mode, &self.size, &self.control] == class.keys()
            && self.assist == class.difficulty.assist()
    }
}

/// A short event that has a best for each difficulty, but keeps no replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    Challenge(Challenge),
    WindOfTheDay(Date),
}

impl Trial {
    fn key(self) -> String {
        match self {
            Self::Challenge(challenge) => challenge.key().to_owned(),
            Self::WindOfTheDay(date) => date.key(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TrialBest {
    /// A challenge's key, or a date.
    name: String,
    control: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    assist: f64,
    score: f64,
}

impl TrialBest {
    fn is_of(&self, trial: Trial, difficulty: Difficulty) -> bool {
        self.name == trial.key()
            && self.control == difficulty.control().key()
            && self.assist == difficulty.assist()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    version: u32,
    #[serde(default)]
    lessons: Vec<String>,
    /// The hints that the player has dismissed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hints: Vec<String>,
    #[serde(default)]
    bests: Vec<Best>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trials: Vec<TrialBest>,
    #[serde(default, skip_serializing_if = "has_not_begun")]
    pub tournament: Tournament,
}

fn has_not_begun(tournament: &Tournament) -> bool {
    *tournament == Tournament::default()
}

impl Default for Scores {
    fn default() -> Self {
        Self {
            version: VERSION,
            lessons: Vec::new(),
            hints: Vec::new(),
            bests: Vec::new(),
            trials: Vec::new(),
            tournament: Tournament::default(),
        }
    }
}

impl Scores {
    /// The error says what is wrong, and on which line.
    pub fn parse(text: &str) -> Result<Self, String> {
        let scores: Self = toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.split('\n').count(), error.message())
        })?;
        if scores.version > VERSION {
            return Err(format!("it has version {}, and this kanto reads up to {VERSION}", scores.version));
        }
        let all =
            scores.bests.iter().map(|best| best.score).chain(scores.trials.iter().map(|best| best.score));
        match all.into_iter().find(|score| !(0.0..1e9).contains(score)) {
            Some(score) => Err(format!("no run could score {score}")),
            None if !scores.tournament.is_possible() => {
                Err("its tournament could not have been played".to_owned())
            }
            None => Ok(Self { version: VERSION, ..scores }),
        }
    }

    pub fn to_toml(&self) -> String {
        // Only a value that TOML has no form for can fail, and there is none here.
        toml::to_string(self).unwrap_or_default()
    }

    pub fn has_passed(&self, lesson: Lesson) -> bool {
        self.lessons.iter().any(|key| key == lesson.key())
    }

    pub(crate) fn pass(&mut self, lesson: Lesson) {
        if !self.has_passed(lesson) {
            self.lessons.push(lesson.key().to_owned());
        }
    }

    pub(crate) fn has_learned(&self, hint: Hint) -> bool {
        self.hints.iter().any(|key| key == hint.key())
    }

    pub(crate) fn learn(&mut self, hint: Hint) {
        if !self.has_learned(hint) {
            self.hints.push(hint.key().to_owned());
        }
    }

    /// For a kiosk's next visitor. Also restores the hints, and starts the tournament again.
    pub(crate) fn forget_lessons(&mut self) {
        self.tournament = Tournament::default();
        self.lessons.clear();
        self.hints.clear();
    }

    /// The best score under the current physics.
    pub fn best(&self, class: Class) -> Option<&Best> {
        self.best_in(Division::current(class))
    }

    pub fn best_in(&self, division: Division) -> Option<&Best> {
        self.bests.iter().find(|best| best.is_in(division))
    }

    /// The divisions that have a best: the current physics first, then the others from newest to oldest. Within
    /// each, contests come first, from the largest pole down.
    pub fn divisions(&self) -> impl Iterator<Item = Division> {
        let mut found = Vec::new();
        for class in Class::all() {
            let bests = self.bests.iter().filter(|best| best.is_of(class));
            found.extend(bests.map(|best| Division { class, physics: best.physics }));
        }
        found.sort_by_key(|division| std::cmp::Reverse((division.is_current(), division.physics)));
        found.into_iter()
    }

    /// The first of a class's [`Self::divisions`].
    pub fn latest(&self, class: Class) -> Option<Division> {
        self.divisions().find(|division| division.class == class)
    }

    pub fn trial_best(&self, trial: Trial, difficulty: Difficulty) -> Option<f64> {
        self.trials.iter().find(|best| best.is_of(trial, difficulty)).map(|best| best.score)
    }

    /// Stores a score if it is the trial's best at that difficulty.
    pub(crate) fn offer_trial(&mut self, trial: Trial, difficulty: Difficulty, score: f64) {
        if score > self.trial_best(trial, difficulty).unwrap_or(0.0) {
            self.trials.retain(|best| !best.is_of(trial, difficulty));
            let (control, assist) = (difficulty.control().key().to_owned(), difficulty.assist());
            self.trials.push(TrialBest { name: trial.key(), control, assist, score });
        }
    }

    /// The replays of the best scores.
    pub fn replays(&self) -> impl Iterator<Item = &str> {
        self.bests.iter().filter_map(|best| best.replay.as_deref())
    }

    /// Stores a score if it is the best of its class under the current physics, and returns whether it is.
    pub fn offer(&mut self, class: Class, score: f64, replay: Option<String>) -> bool {
        let is_best = score > self.best(class).map_or(0.0, |best| best.score);
        if is_best {
            let ([mode, size, control], assist) = (class.keys().map(String::from), class.difficulty.assist());
            self.bests.retain(|best| !best.is_in(Division::current(class)));
            let (physics, unknown) = (PHYSICS_VERSION, toml::Table::new());
            self.bests.push(Best { mode, size, control, assist, physics, score, replay, unknown });
        }
        is_best
    }
}

/// How a judged run compares with the stored best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    NewBest,
    /// It did not beat its class's best, which is given if there is one.
    Behind(Option<f64>),
    /// It was marked as practice.
    Assisted,
    /// It is in no class.
    Unclassed,
}
