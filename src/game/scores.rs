//! The lessons that have been passed and the best score in each class, and their form as a TOML file.

use serde::{Deserialize, Serialize};

use super::difficulty::Difficulty;
use super::hint::Hint;
use super::lesson::Lesson;
use crate::sim::{Mode, PHYSICS_VERSION, Preset, Scenario};

/// Rises only with a change that an older reader would misread. Version 2 gave each best its `physics` and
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
    pub const SIZES: [Preset; 4] = [Preset::Yowaka, Preset::Kowaka, Preset::Chuwaka, Preset::Owaka];

    /// The one that a newcomer is offered a mode in.
    pub fn usual(mode: Mode) -> Self {
        Self { mode, size: Preset::Owaka, difficulty: Difficulty::Guided }
    }

    fn all() -> impl Iterator<Item = Self> {
        let modes = [Mode::Contest, Mode::Festival].into_iter();
        let sized = modes.flat_map(|mode| Self::SIZES.into_iter().rev().map(move |size| (mode, size)));
        sized
            .flat_map(|(mode, size)| Difficulty::all().map(move |difficulty| Self { mode, size, difficulty }))
    }

    /// Whatever else the scenario sets. `None` unless it has a named difficulty.
    pub fn nearest(scenario: &Scenario) -> Option<Self> {
        Some(Self { mode: scenario.mode, size: scenario.rig.preset, difficulty: Difficulty::of(scenario)? })
    }

    /// `None` for a scenario with settings of its own. The street is scenery, so its size is free, and so is the
    /// assist under a control that ignores it.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let class = Self::nearest(scenario)?;
        let mut usual = class.scenario();
        (usual.street, usual.support.assist) = (scenario.street, scenario.support.assist);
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

    pub fn is_current(self) -> bool {
        self.physics == PHYSICS_VERSION
    }
}

/// Its class is kept in words, so that one which a later release adds survives this one's saving.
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
    /// Keys by which a later release divides its classes further. A best that has any is in no class of this one's.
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

    pub fn is_of(&self, class: Class) -> bool {
        self.unknown.is_empty()
            && [&self.mode, &self.size, &self.control] == class.keys()
            && self.assist == class.difficulty.assist()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    version: u32,
    #[serde(default)]
    lessons: Vec<String>,
    /// Those that the player no longer needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hints: Vec<String>,
    #[serde(default)]
    bests: Vec<Best>,
}

impl Default for Scores {
    fn default() -> Self {
        Self { version: VERSION, lessons: Vec::new(), hints: Vec::new(), bests: Vec::new() }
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
        match scores.bests.iter().find(|best| !(0.0..1e9).contains(&best.score)) {
            Some(best) => Err(format!("no run could score {}", best.score)),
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

    pub fn pass(&mut self, lesson: Lesson) {
        if !self.has_passed(lesson) {
            self.lessons.push(lesson.key().to_owned());
        }
    }

    pub fn has_learned(&self, hint: Hint) -> bool {
        self.hints.iter().any(|key| key == hint.key())
    }

    pub fn learn(&mut self, hint: Hint) {
        if !self.has_learned(hint) {
            self.hints.push(hint.key().to_owned());
        }
    }

    /// The hints come back too.
    pub fn forget_lessons(&mut self) {
        self.lessons.clear();
        self.hints.clear();
    }

    /// The one to beat: under this physics.
    pub fn best(&self, class: Class) -> Option<&Best> {
        self.best_in(Division::current(class))
    }

    pub fn best_in(&self, division: Division) -> Option<&Best> {
        self.bests.iter().find(|best| best.is_in(division))
    }

    /// Those that have a best: this physics first and then the others from the newest down. Within each, the
    /// contests first, from the largest pole down.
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

    /// Those that a best is tied to.
    pub fn replays(&self) -> impl Iterator<Item = &str> {
        self.bests.iter().filter_map(|best| best.replay.as_deref())
    }

    /// Keeps a score if it is the best of its class under this physics. Says whether it is.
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

/// How a run that has been judged stands among the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    NewBest,
    /// Of its class, which it has not beaten.
    Behind(Option<f64>),
    /// It was marked as practice.
    Assisted,
    /// It is in no class.
    Unclassed,
}
