//! The ladder of difficulties, its bests, and the aids that a lesson takes away.

use gilrs::Button::{DPadLeft, DPadRight, East, South, Start};
use kanto::game::difficulty::Difficulty::{self, Easy, Guided, Hard, Normal, Unassisted};
use kanto::game::lesson::{Aid, Lesson};
use kanto::game::scores::{Class, Division, Scores, Standing};
use kanto::i18n::Text;
use kanto::settings::Dials;
use kanto::sim::{Control, Mode, Preset};
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;
use kanto::ui::text;

use super::hud::says;
use super::player::Player;

fn steering(player: &Player) -> (Control, f64) {
    let scenario = player.live().run().scenario();
    (scenario.control, scenario.support.assist)
}

#[test]
fn free_practice_climbs_from_guided_through_less_and_less_assist_to_auto() {
    let player = &mut Player::in_a_run(&["model=rigid"]);
    player.tap(&[Start]);
    player.open(&[Page::Setup]);
    let climbed = Difficulty::LADDER.map(|rung| {
        let named = text::difficulty(rung);
        assert!(says(player, named.name) && says(player, named.about), "{rung:?} is explained on its page");
        let found = steering(player);
        player.step(Setting::Difficulty, DPadRight);
        found
    });
    let [guided, balanced @ ..] = climbed;
    assert_eq!((guided.0, steering(player).0), (Control::Guided, Control::Auto));
    assert_eq!((balanced[0], balanced[3]), ((Control::Balance, 1.0), (Control::Balance, 0.0)));
    assert!(balanced.is_sorted_by(|easier, harder| easier.0 == harder.0 && easier.1 > harder.1));
}

#[test]
fn an_assist_with_no_name_is_shown_as_a_number_and_sets_no_record() {
    let player = &mut Player::in_a_run(&["mode=contest", "control=balance", "support.assist=0.9"]);
    player.perform_and_drop(1.0);
    assert_eq!(player.game().standing, Some(Standing::Unclassed));
    let class = Text::Class.with("size", Text::Owaka).with("difficulty", Text::CustomAssist.number(90.0, 0));
    assert!(says(player, class));
}

#[test]
fn the_scored_modes_start_on_easy_once_its_lesson_is_passed_except_at_a_kiosk() {
    let folder = tempfile::tempdir().unwrap();
    let begun = |player: &mut Player, mode| {
        player.open(&[Page::Programme(mode)]);
        player.tap(&[South]);
        let found = Difficulty::of(player.live().run().scenario());
        player.tap(&[Start]);
        player.pick(Text::ToTitle);
        found.unwrap()
    };
    let player = &mut Player::at_home_in(folder.path());
    assert_eq!(begun(player, Mode::Contest), Guided);
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Balance)]);
    player.perform(90.0);
    player.wait(1.0);
    player.pick(Text::ToTitle);
    assert_eq!([begun(player, Mode::Contest), begun(player, Mode::Festival)], [Easy; 2]);

    player.open(&[Page::Programme(Mode::Contest)]);
    player.step(Setting::ClassDifficulty, DPadLeft);
    player.tap(&[East]);
    assert_eq!(begun(player, Mode::Contest), Guided, "his own choice stands");
    assert_eq!(begun(&mut Player::at_home_in(folder.path()), Mode::Contest), Easy, "at the next launch");

    let kiosk = &mut Player::at_a_kiosk(folder.path(), 10);
    kiosk.tap(&[South]);
    assert!(kiosk.app.scores().has_passed(Lesson::Balance));
    assert_eq!(begun(kiosk, Mode::Contest), Guided);
}

#[test]
fn each_difficulty_keeps_its_own_best_and_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    let earned = [(Easy, 4.0), (Normal, 2.5), (Hard, 1.0)].map(|(difficulty, seconds)| {
        player.open_small(Mode::Contest);
        player.set_difficulty(difficulty);
        player.pick(Text::Begin);
        player.perform_and_drop(seconds);
        assert_eq!(player.game().standing, Some(Standing::NewBest), "{difficulty:?}");
        let score = player.live().run().score().unwrap();
        player.pick(Text::ToTitle);
        (Class { mode: Mode::Contest, size: Preset::Yowaka, difficulty }, score)
    });
    player.close();
    for (class, score) in earned {
        let mut player = Player::at_home_in(folder.path());
        assert_eq!(player.app.scores().divisions().count(), 3);
        player.choose(&[Item::Open(Page::Records), Item::Best(Division::current(class))]);
        assert_eq!(player.viewer().replay().score(), Some(score));
    }
}

#[test]
fn a_released_best_under_balance_is_one_with_no_assist() {
    let released =
        "version = 1\n[[bests]]\nmode = 'festival'\nsize = 'owaka'\ncontrol = 'balance'\nscore = 96.0";
    let scores = Scores::parse(&Scores::parse(released).unwrap().to_toml()).unwrap();
    let class = Class { difficulty: Unassisted, ..Class::usual(Mode::Festival) };
    assert_eq!(Vec::from_iter(scores.divisions()), [Division { class, physics: 1 }]);
}

#[test]
fn a_lesson_takes_away_the_cue_and_then_the_dials_whatever_the_settings_say() {
    for wanted in [false, true] {
        let player = &mut Player::at_the_title();
        player.app.override_settings(|settings| {
            (settings.picture.cue, settings.dials) =
                (wanted, if wanted { Dials::ALL } else { Dials::default() });
        });
        player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Shoulder)]);
        let mut seen: Vec<(Option<Aid>, bool, bool, bool)> = Vec::new();
        player.perform_watched(90.0, |player| {
            let aid = player.game().progress.and_then(|progress| progress.step()).map(|step| step.aid);
            if aid.is_some() && seen.last().is_none_or(|&(last, ..)| last != aid) {
                let has_cue = player.live().shown().bearer.as_ref().unwrap().cue.is_some();
                seen.push((aid, has_cue, says(player, Text::Lean), says(player, Text::ReadTheTicks)));
            }
        });
        let expected = [
            (Aid::Cue, true, wanted, false),
            (Aid::Dials, false, true, false),
            (Aid::Nothing, false, false, true),
        ];
        assert_eq!(seen, expected.map(|(aid, cue, dial, advice)| (Some(aid), cue, dial, advice)));
        assert_eq!(player.page(), Some(Page::Passed(Lesson::Shoulder)));
    }
}
