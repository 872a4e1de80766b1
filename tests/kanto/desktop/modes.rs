//! Lessons, contests and festival nights, played from the title with the pad alone.

use gilrs::Axis;
use gilrs::Button::{self, *};
use glam::DVec2;
use kanto::game::difficulty::Difficulty;
use kanto::game::fall::Cause;
use kanto::game::lesson::Lesson;
use kanto::game::scores::{Class, Division, Scores, Standing};
use kanto::game::{Judge, contest};
use kanto::i18n::Text;
use kanto::input::{PadSignal, Signal};
use kanto::sim::{Command, Mode, Preset, Technique};
use kanto::ui::game_view::Game;
use kanto::ui::menu::{Item, Notice, Page};
use kanto::ui::options::Setting;

use super::player::Player;
use super::recording::files_in;
use crate::novice::Novice;

const SMALL_CONTEST: Class =
    Class { mode: Mode::Contest, size: Preset::Yowaka, difficulty: Difficulty::Guided };

fn button(command: Command) -> Button {
    match command {
        Command::Technique(technique) => [LeftTrigger, South, North, West, East][technique as usize],
        Command::AddExtension => RightTrigger,
        Command::HandOver => Button::RightTrigger2,
        Command::Prop(_) => Button::DPadRight,
    }
}

impl Player {
    pub fn game(&self) -> Game<'_> {
        self.app.ui_state(self.app.presentation().view(1.0)).game
    }

    /// Pushes the stick past its dead zone, so that it reads as `stick`.
    pub fn lean(&mut self, stick: DVec2) {
        let dead = self.app.settings().controls.dead_zone;
        let raw = stick.normalize_or_zero() * (dead + (1.0 - dead) * stick.length().min(1.0));
        for (axis, value) in [(Axis::LeftStickX, raw.x), (Axis::LeftStickY, raw.y)] {
            self.signal(Signal::Pad(0, PadSignal::Axis(axis, value)));
        }
    }

    /// Plays as a novice would, pressing what is asked for, until a menu comes up or `seconds` have passed.
    /// Returns how many did.
    pub fn perform(&mut self, seconds: f64) -> f64 {
        self.perform_watched(seconds, |_| {})
    }

    /// The same, with a call after each frame.
    pub fn perform_watched(&mut self, seconds: f64, mut watch: impl FnMut(&mut Self)) -> f64 {
        let (mut novice, mut asked_before, mut spent) = (Novice::new(1), None, 0.0);
        for _ in 0..(30.0 * seconds) as usize {
            let (run, shown) = (self.live().run(), self.live().shown());
            let Some(bearer) = shown.bearer.as_ref().filter(|_| self.page().is_none()) else { break };
            let step = self.live().coach().progress().and_then(|progress| progress.step());
            let asked = match (step, run.judge()) {
                (Some(step), _) => {
                    step.goal.command(bearer.technique, shown.extensions, run.hand_overs_asked())
                }
                (None, Some(Judge::Contest(_) | Judge::Team(_)))
                    if shown.extensions < contest::EXTENSIONS =>
                {
                    Some(Command::AddExtension)
                }
                (None, Some(Judge::Team(_)))
                    if run.hand_overs_asked() < contest::called(shown.time).0 as usize =>
                {
                    Some(Command::HandOver)
                }
                (None, Some(Judge::Contest(_) | Judge::Team(_))) => {
                    Some(Command::Technique(contest::called(shown.time).0))
                }
                _ => None,
            };
            let stick = match step {
                Some(step) => novice.read(shown, run.scenario(), Some(step.goal)),
                // Outside a lesson the cue may not be shown. He is a player who has learnt it.
                None => novice.look(run.state().bearer.as_ref().unwrap().cue),
            };
            let news = asked.map(|command| (command, shown.extensions));
            if std::mem::replace(&mut asked_before, news) != news {
                self.tap(&Vec::from_iter(asked.map(button)));
            }
            self.lean(stick);
            self.update(1.0 / 30.0);
            spent += 1.0 / 30.0;
            watch(self);
        }
        self.lean(DVec2::ZERO);
        spent
    }

    /// From the title, with the smallest pole, which is the quickest to simulate.
    pub fn open_small(&mut self, mode: Mode) {
        self.open(&[Page::Programme(mode)]);
        while self.game().class.size != Preset::Yowaka {
            self.step(Setting::ClassSize, DPadRight);
        }
    }

    /// Performs for a while, throws the pole down, and waits for the score sheet.
    pub fn perform_and_drop(&mut self, seconds: f64) {
        self.perform(seconds);
        self.lean(DVec2::X);
        self.wait_for_the_fall();
        self.lean(DVec2::ZERO);
        self.wait_for_the_card();
        self.wait(1.0);
    }

    /// Starts a small contest under `balance`, where a full stick drops the pole at once.
    pub fn begin_a_brittle_contest(&mut self) {
        self.open_small(Mode::Contest);
        self.set_difficulty(Difficulty::Unassisted);
        self.pick(Text::Begin);
    }

    /// On a mode's page.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        while self.game().class.difficulty != difficulty {
            self.step(Setting::ClassDifficulty, DPadRight);
        }
    }

    fn score(&self) -> Option<f64> {
        self.live().run().score()
    }
}

#[test]
fn the_pad_goes_from_the_title_through_a_lesson_and_a_contest_to_the_sheet_and_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    player.tap(&[South, South]);
    player.wait(1.0);
    assert_eq!(player.game().progress.unwrap().lesson, Lesson::Lean);
    assert!((player.time() - 0.5).abs() < 0.01, "two presses in, he is balancing in slow motion");
    player.perform(90.0);
    assert_eq!(player.page(), Some(Page::Passed(Lesson::Lean)));
    player.tap(&[South]);
    assert_eq!(player.page(), Some(Page::Passed(Lesson::Lean)), "a late press must not skip the result");
    player.wait(1.0);
    player.pick(Text::NextLesson);
    assert_eq!(player.game().progress.unwrap().lesson, Lesson::Drift);
    player.tap(&[Start]);
    player.pick(Text::ToTitle);

    player.open_small(Mode::Contest);
    player.pick(Text::Begin);
    assert!(player.live().shown().bearer.as_ref().unwrap().cue.is_some(), "its page says that the cue is on");
    player.perform(155.0);
    let score = player.score().unwrap();
    assert_eq!((player.page(), player.game().standing), (Some(Page::ScoreSheet), Some(Standing::NewBest)));
    assert!(score > 35.0 && player.live().run().is_finished(), "{score}");
    let sheet = player.game().sheet.unwrap();

    player.wait(1.0);
    player.pick(Text::WatchTheReplay);
    player.wait(1.0);
    let replay = player.viewer().replay();
    assert_eq!(
        (replay.end(), replay.score(), replay.verify().unwrap().score),
        (150.0, Some(score), Some(score))
    );
    assert!(player.position() > 0.9);
    player.tap(&[Start]);
    player.pick(Text::ScoreSheet);
    assert_eq!((player.page(), player.game().sheet), (Some(Page::ReplaySheet), Some(sheet)));
    player.close();

    let mut player = Player::at_home_in(folder.path());
    assert_eq!(player.app.scores().best(SMALL_CONTEST).unwrap().score, score);
    player.tap(&[South]);
    assert_eq!(player.app.menu().unwrap().selected(), Item::Lesson(Lesson::Drift), "the next one to learn");
    player.tap(&[East]);
    player.open_small(Mode::Contest);
    player.pick(Text::BeginWithGhost);
    player.wait(2.0);
    assert!(player.app.ghost().unwrap().shown().is_some() && player.score().is_some());
}

#[test]
fn a_fall_is_explained_and_taken_back_by_five_seconds_and_further_if_that_was_too_late() {
    let mut player = Player::at_the_title();
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Balance)]);
    player.perform(24.0);
    let step = player.game().progress.unwrap().done;
    let mut fell = 0.0;
    for further in [0.0, 5.0] {
        player.lean(DVec2::X);
        player.wait_for_the_fall();
        player.lean(DVec2::ZERO);
        if further == 0.0 {
            fell = player.time();
            assert_eq!(player.game().fall.unwrap().cause, Cause::WrongWay);
        }
        player.wait(2.0);
        player.tap(&[South]);
        player.wait(0.1);
        let back = fell - player.time() - further;
        assert!((5.0..5.6).contains(&back) && player.live().run().outcome().is_none(), "{back}");
        assert_eq!(player.live().shown().input, DVec2::ZERO, "the ring is his, not the fallen run's");
    }
    assert!(step == 1 && player.game().progress.is_some());
    player.perform(70.0);
    assert_eq!(player.page(), Some(Page::Passed(Lesson::Balance)));
}

#[test]
fn an_extension_counts_for_the_prompt_as_soon_as_it_is_asked_for() {
    let mut player = Player::at_the_title();
    player.open_small(Mode::Contest);
    player.pick(Text::Begin);
    player.tap(&[RightTrigger, RightTrigger]);
    player.wait(0.5);
    assert_eq!((player.snapshot().extensions, player.game().extensions_asked), (1, 2));
}

#[test]
fn only_a_better_score_takes_the_place_of_a_best() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    player.begin_a_brittle_contest();
    let class = Class { difficulty: Difficulty::Unassisted, ..SMALL_CONTEST };
    let mut play = |seconds| {
        player.perform_and_drop(seconds);
        let result = (
            player.score().unwrap(),
            player.game().standing.unwrap(),
            player.app.replay_path().unwrap().to_owned(),
        );
        player.pick(Text::TryAgain);
        result
    };
    let [first, worse, better] = [1.5, 0.0, 3.0].map(&mut play);
    assert_eq!(
        [first.1, worse.1, better.1],
        [Standing::NewBest, Standing::Behind(Some(first.0)), Standing::NewBest]
    );
    let best = player.app.scores().best(class).unwrap();
    assert_eq!((best.score, folder.path().join(best.replay.as_ref().unwrap())), (better.0, better.2.clone()));

    player.tap(&[Start]);
    player.pick(Text::ToTitle);
    player.open(&[Page::Records]);
    // Its name is taken by a replay with no score, then by one with another score, and then by none.
    for other in
        [Some(crate::replays::recording("model=rigid", 0.1, |_| ())), std::fs::read(first.2).ok(), None]
    {
        other
            .map_or_else(|| std::fs::remove_file(&better.2), |bytes| std::fs::write(&better.2, bytes))
            .unwrap();
        player.choose(&[Item::Best(Division::current(class))]);
        assert_eq!(player.app.menu().unwrap().notice, Some(Notice::Plain(Text::BestHasNoReplay.into())));
    }
}

#[test]
fn slow_motion_taking_back_and_settings_of_ones_own_set_no_record() {
    let mut slowed = Player::at_the_title();
    slowed.begin_a_brittle_contest();
    slowed.tap(&[DPadDown, DPadLeft]);
    slowed.wait(0.2);
    slowed.tap(&[DPadDown]);
    slowed.perform_and_drop(1.0);

    let mut taken_back = Player::at_the_title();
    taken_back.open(&[Page::Programme(Mode::Festival)]);
    taken_back.set_difficulty(Difficulty::Unassisted);
    taken_back.pick(Text::Begin);
    taken_back.perform_and_drop(6.0);
    let fair = taken_back.app.scores().clone();
    taken_back.pick(Text::FiveSecondsBefore);
    taken_back.perform_and_drop(12.0);

    let mut own = Player::in_a_run(&["mode=contest", "control=balance", "air.wind_speed=0"]);
    own.perform_and_drop(1.0);

    let none = Scores::default();
    let bests = |scores: &Scores| Vec::from_iter(scores.divisions().map(|it| scores.best_in(it).cloned()));
    for (player, standing, scores) in [
        (slowed, Standing::Assisted, &none),
        (taken_back, Standing::Assisted, &fair),
        (own, Standing::Unclassed, &none),
    ] {
        assert_eq!((player.page(), player.game().standing), (Some(Page::ScoreSheet), Some(standing)));
        assert_eq!(bests(player.app.scores()), bests(scores));
    }
    assert_ne!(bests(&fair), []);
}

#[test]
fn on_festival_night_resting_in_the_grip_hands_the_pole_back() {
    let mut player = Player::at_the_title();
    player.open_small(Mode::Festival);
    player.pick(Text::Begin);
    player.tap(&[RightTrigger]);
    player.perform(10.0);
    player.tap(&[button(Command::Technique(Technique::Hip))]);
    player.perform(8.0);
    assert_eq!(player.page(), None);
    player.tap(&[LeftTrigger]);
    player.perform(20.0);
    // The way from the hip to the grip is through the palm, and takes over three seconds.
    assert!(
        player.page() == Some(Page::ScoreSheet) && (32.0..35.0).contains(&player.time()),
        "{}",
        player.time()
    );
    assert_eq!(player.game().standing, Some(Standing::NewBest));
}

#[test]
fn on_festival_night_a_bearer_who_hands_over_when_he_is_told_outlasts_one_who_does_not() {
    let held = |obeys: bool| {
        let mut player = Player::in_a_run(&["mode=festival", "model=modal", "street.poles=0"]);
        let mut was_told = false;
        player.perform_watched(110.0, |player| {
            if !was_told && player.live().shown().warnings().fatigue > 0.0 {
                was_told = super::hud::says(player, Text::PassWhenTired);
                player.tap(&Vec::from_iter(obeys.then_some(Button::RightTrigger2)));
            }
        });
        assert!(was_told);
        (player.live().run().held_seconds(), player.game().fall.map(|fall| fall.cause))
    };
    let (rested, (stubborn, cause)) = (held(true), held(false));
    assert!(rested.1.is_none() && stubborn < 100.0, "{rested:?} {stubborn}");
    assert!(matches!(cause, Some(Cause::Exhausted | Cause::Tired)), "{cause:?}");
}

#[test]
fn scores_that_cannot_be_read_are_kept_aside_with_a_notice() {
    for damaged in ["version = 1\nlessons = [\"lean\"\n[[bests]]\n", "version = 99\n"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scores.toml"), damaged).unwrap();
        let mut player = Player::at_home_in(folder.path());
        assert!(player.app.toast().unwrap().words.contains("scores.unreadable-1.toml"));
        player.begin_a_brittle_contest();
        player.perform_and_drop(1.0);
        assert_eq!(std::fs::read_to_string(folder.path().join("scores.unreadable-1.toml")).unwrap(), damaged);
        assert_eq!(files_in(folder.path()).len(), 3, "those, the new scores and the replay");
    }
}

#[test]
fn scores_of_version_one_are_read_and_what_a_later_release_added_survives_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.toml");
    std::fs::write(&file, include_str!("../../scores/version-1.toml")).unwrap();
    let (mut player, mut other) = (Player::at_home_in(folder.path()), Player::at_home_in(folder.path()));
    let scores = player.app.scores();
    assert!(scores.has_passed(Lesson::Drift) && !scores.has_passed(Lesson::Gust));
    assert_eq!(
        scores.best_in(Division { class: Class::usual(Mode::Contest), physics: 1 }).unwrap().score,
        41.27
    );

    // A second program, which read the file before the first one wrote it.
    other.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Gust)]);
    player.begin_a_brittle_contest();
    player.perform_and_drop(1.0);
    other.perform(90.0);
    let saved = std::fs::read_to_string(file).unwrap();
    assert!(
        ["41.27", "\"parade\"", "\"balance\"", "\"gust\""].iter().all(|part| saved.contains(part)),
        "{saved}"
    );
}

#[test]
fn a_best_that_could_not_be_saved_is_not_replaced_by_a_worse_one() {
    let folder = tempfile::tempdir().unwrap();
    let (data, away) = (folder.path().join("data"), folder.path().join("away"));
    std::fs::create_dir(&data).unwrap();
    std::fs::write(data.join("scores.toml"), "version = 1").unwrap();
    let mut player = Player::at_the_title();
    player.keep_scores_in(data.join("scores.toml"));
    player.begin_a_brittle_contest();

    // While a file stands in the folder's place, nothing can be saved.
    std::fs::rename(&data, &away).unwrap();
    std::fs::write(&data, "").unwrap();
    player.perform_and_drop(3.0);
    let best = player.score().unwrap();
    assert!(player.app.toast().unwrap().words.contains("could not be saved"));
    std::fs::remove_file(&data).unwrap();
    std::fs::rename(&away, &data).unwrap();

    player.pick(Text::TryAgain);
    player.perform_and_drop(0.0);
    assert_eq!(player.game().standing, Some(Standing::Behind(Some(best))));
    let saved = Scores::parse(&std::fs::read_to_string(data.join("scores.toml")).unwrap()).unwrap();
    assert_eq!(
        saved.best(Class { difficulty: Difficulty::Unassisted, ..SMALL_CONTEST }).unwrap().score,
        best
    );
}

#[test]
fn a_scored_run_and_its_replay_go_on_after_the_labs_three_models() {
    // Closing the lab, or going on to its next view.
    for way_out in [DPadDown, DPadRight] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::at_home_in(folder.path());
        player.open_small(Mode::Contest);
        player.pick(Text::Begin);
        player.perform(2.0);
        let (before, path) = (player.live().run().save(), player.app.replay_path().unwrap().to_owned());
        player.tap(&[DPadDown, DPadRight, DPadRight]);
        player.wait(0.5);
        assert!(player.time() < 0.6 && player.app.lab().unwrap().companions().count() == 2);
        player.tap(&[way_out]);
        assert!(player.live().run().save() == before && player.score().is_some());

        player.wait(3.0);
        player.close();
        let replay = kanto::replay::Replay::open(&path).unwrap();
        assert!(replay.end() > 2.5 && !replay.is_assisted() && replay.verify().unwrap().matches);
    }
}
