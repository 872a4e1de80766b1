//! A tour of the modes' screens, for the checks of their layout and for looking at.

use std::path::Path;

use gilrs::Button::{DPadRight, East, North, RightTrigger, South, Start, West};
use glam::DVec2;
use kanto::game::challenge::Challenge;
use kanto::game::lesson::Lesson;
use kanto::i18n::{Language, Text};
use kanto::render::Quality;
use kanto::render::offscreen::{FORMAT, Layout, Offscreen};
use kanto::scene::Scene;
use kanto::settings::Dials;
use kanto::sim::Mode;
use kanto::ui::game_view::guide::Chapter;
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;
use kanto::ui::options::parameters::Group;
use kanto::ui::{Driver, Painter, options};
use kanto::viewer::library::FileKind;

use super::player::Player;
use super::warnings::{BREAKING, SLIPPING};

/// Shows `visit` each screen under its name, with this share of the street's poles.
pub fn tour(street: f64, mut visit: impl FnMut(&str, &mut Player)) {
    let folder = tempfile::tempdir().unwrap();
    let mut visit = |name: &str, player: &mut Player| {
        player.app.thin_street(street);
        player.update(0.0);
        visit(name, player);
        player.app.thin_street(0.0);
    };
    let player = &mut Player::at_home_in(folder.path());
    player.tap(&[East]);
    player.wait(14.0);
    visit("title", player);
    pages(player, &mut visit);
    settings(player, "settings", &mut visit);
    lessons(player, &mut visit);
    programmes(player, &mut visit);
    keeping(&mut Player::keeping(folder.path(), &["Festival, second night.mcap"]), &mut visit);
    troubles(&mut visit);
    team_events(&mut Player::at_home_in(folder.path()), &mut visit);
    challenges(&mut Player::at_home_in(folder.path()), &mut visit);

    let player = &mut Player::at_a_kiosk(folder.path(), 10);
    player.wait(14.0);
    visit("kiosk-deserted", player);
    player.wait(22.0);
    visit("kiosk-street", player);
    player.tap(&[South]);
    visit("kiosk-title", player);
    player.tap(&[South, South]);
    player.wait(6.0);
    visit("kiosk-leaving", player);
    headset(&mut Player::at_home_in(folder.path()), &mut visit);
}

fn keeping(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.open(&[Page::Town]);
    player.step(Setting::TownCrest, DPadRight);
    (0..3).for_each(|_| player.step(Setting::TownColour, DPadRight));
    player.wait(1.0);
    visit("keep-town", player);
    player.choose(&[Item::Setting(Setting::TownName)]);
    visit("keep-typing", player);
    player.enter("川反");
    visit("keep-town-name", player);
    player.tap(&[East]);
    player.open(&[Page::Setup, Page::EverySetting]);
    player.pick(Text::SaveScenario);
    player.enter("my pole");
    player.wait(12.0);
    player.open(&[Page::Browse(FileKind::Scenario)]);
    visit("keep-browse", player);
    player.tap(&[East, East, East]);
    player.open(&[Page::Records, Page::Replays]);
    player.select(Item::Replay(2));
    player.tap(&[West]);
    player.step(Setting::Star(2), DPadRight);
    visit("keep-manage", player);
    player.open(&[Page::DeleteReplay(2)]);
    visit("keep-delete", player);
    player.tap(&[East, East]);
    visit("keep-list", player);
    player.choose(&[Item::Replay(0)]);
    player.tap(&[Start]);
    visit("film-viewer-menu", player);
    player.open(&[Page::Film]);
    player.pick(Text::StartFromHighlight);
    visit("film-title", player);
    player.open(&[Page::Shot(2)]);
    visit("film-shot", player);
    player.tap(&[East]);
    player.pick(Text::ExportFilm);
    visit("film-export", player);
    player.tap(&[East]);
    player.pick(Text::PreviewFilm);
    player.wait(14.0);
    visit("film-preview", player);
    player.tap(&[Start, Start]);
    visit("film-timeline", player);
}

fn team_events(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.open(&[Page::TeamEvents]);
    visit("team-events", player);
    player.open(&[Page::Together]);
    player.wait(0.5);
    player.tap_on(1, South);
    player.wait(0.5);
    visit("team-together", player);
    player.pick(Text::FreeRoutine);
    player.wait(2.0);
    visit("team-raising", player);
    player.tap(&[RightTrigger, RightTrigger, RightTrigger, DPadRight]);
    player.perform(5.6);
    visit("team-fitting", player);
    player.perform(15.0);
    player.tap(&[DPadRight, East]);
    player.perform(12.0);
    visit("team-free", player);
    player.perform(90.0);
    player.wait(1.0);
    visit("team-free-sheet", player);
    player.pick(Text::ToTitle);
    for mode in [Mode::Free, Mode::Team] {
        player.open(&[Page::TeamEvents, Page::Programme(mode)]);
        visit(&format!("team-page-{mode:?}"), player);
        player.tap(&[East, East]);
    }

    player.open(&[Page::TeamEvents, Page::Tournament]);
    player.wait(1.5);
    visit("tournament-start", player);
    player.continue_tournament();
    player.perform(33.0);
    visit("team-hand-over", player);
    player.perform(120.0);
    player.wait(1.0);
    visit("tournament-qualified", player);
    player.open(&[Page::Tournament]);
    player.wait_for_the_others();
    visit("tournament-bracket", player);
    player.continue_tournament();
    player.perform(50.0);
    visit("tournament-bout", player);
    player.perform(101.0);
    player.wait(1.0);
    visit("tournament-flags", player);
}

fn challenges(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.choose(&[Item::Open(Page::Challenges), Item::Challenge(Challenge::GustFront)]);
    player.perform(12.0);
    visit("challenge", player);
    player.perform(24.0);
    player.wait(1.0);
    visit("challenge-result", player);
    player.open(&[Page::Challenges]);
    visit("challenges", player);
}

fn troubles(visit: &mut impl FnMut(&str, &mut Player)) {
    for (name, overrides) in [("fall-slipped", &SLIPPING[..]), ("fall-broke", &BREAKING)] {
        let player = &mut Player::in_a_run(overrides);
        player.wait_for_the_fall();
        player.wait_for_the_card();
        visit(name, player);
    }
    // Its sheet has a note that it sets no record.
    let player = &mut Player::in_a_run(&["mode=contest", "control=balance", "air.wind_speed=0"]);
    player.perform_and_drop(1.0);
    assert_eq!(player.page(), Some(Page::ScoreSheet));
    visit("sheet-with-a-note", player);
    let player = &mut Player::in_a_run(&["mode=festival", "model=modal"]);
    player.app.thin_street(0.0);
    player.app.override_settings(|settings| settings.dials = Dials::ALL);
    player.perform(55.0);
    visit("festival-tiring", player);
    player.tap(&[Start]);
    player.open(&[Page::Setup]);
    player.select(Item::Setting(Setting::Fatigue));
    visit("practice-paused", player);
}

/// The panel as it is laid out, though here it lies flat over the picture.
fn headset(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.app.enter_headset(Default::default(), 0.0);
    visit("headset-title", player);
    settings(player, "headset-settings", visit);
    player.open(&[Page::Guide]);
    visit("headset-guide", player);
    player.tap(&[East]);
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Hip)]);
    visit("headset-lesson", player);
    player.tap(&[Start]);
    player.pick(Text::PhotoMode);
    visit("headset-photo", player);
}

fn pages(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.open(&[Page::Guide]);
    for category in Chapter::ALL {
        player.select(Item::Guide(category));
        visit(&format!("guide-{category:?}"), player);
    }
    player.open(&[Page::Help]);
    visit("guide-controls", player);
    player.tap(&[East, East]);
    player.open(&[Page::Setup]);
    visit("practice", player);
    for setting in [Setting::Fatigue, Setting::Difficulty, Setting::Difficulty] {
        player.step(setting, DPadRight);
        visit(&format!("practice-{setting:?}"), player);
    }
    player.open(&[Page::EverySetting]);
    player.pick(Text::ResetSettings);
    visit("practice-more", player);
    for group in Group::ALL {
        player.open(&[Page::Parameters(group)]);
        visit(&format!("practice-{group:?}"), player);
        player.tap(&[East]);
    }
    player.tap(&[East, East]);
}

fn settings(player: &mut Player, name: &str, visit: &mut impl FnMut(&str, &mut Player)) {
    use options::Category::*;
    player.open(&[Page::Options]);
    visit(name, player);
    for category in [Controls, Picture, Aids, Sound, Accessibility, Defaults, Buttons] {
        player.open(&[Page::Category(category)]);
        visit(&format!("{name}-{category:?}"), player);
        player.tap(&[East]);
    }
    player.open(&[Page::Category(Buttons)]);
    player.select(options::open(ReplayButtons));
    visit(&format!("{name}-Buttons-last"), player);
    player.tap(&[South]);
    visit(&format!("{name}-ReplayButtons"), player);
    player.tap(&[South]);
    visit(&format!("{name}-listening"), player);
    player.tap(&[Start, East, East, East]);
}

fn lessons(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Lean)]);
    player.wait(1.0);
    visit("lesson-first", player);
    player.perform(8.0);
    visit("lesson-second", player);
    player.perform(90.0);
    player.wait(1.0);
    visit("lesson-passed", player);
    player.open(&[Page::Lessons]);
    visit("lessons", player);
    player.choose(&[Item::Lesson(Lesson::Hip)]);
    player.wait(1.0);
    visit("lesson-technique", player);
    player.perform(12.0);
    visit("lesson-dials", player);
    player.perform(12.0);
    visit("lesson-unaided", player);
    player.tap(&[Start]);
    visit("pause", player);
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Gohei)]);
    player.perform(21.0);
    visit("lesson-gohei", player);
    player.tap(&[Start]);
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Balance)]);
    player.lean(DVec2::X);
    player.wait_for_the_fall();
    player.wait_for_the_card();
    player.lean(DVec2::ZERO);
    visit("lesson-fall", player);
    player.tap(&[Start]);
    player.pick(Text::ToTitle);
}

fn programmes(player: &mut Player, visit: &mut impl FnMut(&str, &mut Player)) {
    player.open(&[Page::Programme(Mode::Contest)]);
    player.pick(Text::Begin);
    player.wait(1.0);
    visit("contest-start", player);
    player.perform(56.0);
    visit("contest", player);
    player.lean(DVec2::X);
    player.wait(7.0);
    player.perform(90.0);
    player.wait(1.0);
    visit("contest-sheet", player);
    player.pick(Text::WatchTheReplay);
    player.seek(100.0);
    visit("contest-replay", player);
    player.tap(&[Start]);
    player.pick(Text::ToTitle);
    player.wait(12.0);
    player.open(&[Page::Programme(Mode::Contest)]);
    visit("contest-page", player);
    player.tap(&[East]);

    player.open(&[Page::Programme(Mode::Festival)]);
    visit("festival-page", player);
    player.pick(Text::Begin);
    player.tap(&[RightTrigger, RightTrigger]);
    player.perform(14.0);
    visit("festival", player);
    player.tap(&[North]);
    player.perform(10.0);
    player.tap(&[Start]);
    player.pick(Text::PhotoMode);
    visit("photo", player);
    player.tap(&[East, Start]);
    player.perform_and_drop(1.0);
    visit("festival-sheet", player);
    player.pick(Text::ToTitle);
    player.wait(12.0);
    player.open(&[Page::Records]);
    visit("records", player);
}

/// `KANTO_SCREENS="3840x2160 guide- contest"` gives the size, and the starts of the names to draw.
#[test]
#[ignore = "slow tier: draws each screen in each language, into target/tmp/screens"]
fn each_screen_is_drawn_over_the_world() {
    let asked = std::env::var("KANTO_SCREENS").unwrap_or_else(|_| "640x360".to_owned());
    let asked: Vec<_> = asked.split_whitespace().collect();
    let size = <[&str; 2]>::from(asked[0].split_once('x').unwrap()).map(|side| side.parse::<u32>().unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
    std::fs::create_dir_all(&folder).unwrap();
    let (mut offscreen, mut scene) = (Offscreen::new(Quality::Low).unwrap(), Scene::default());
    let (driver, mut painter) =
        (Driver::default(), Painter::new(offscreen.gpu().0, offscreen.gpu().1, FORMAT));
    tour(1.0 / 3.0, |name, player| {
        if asked.len() > 1 && !asked[1..].iter().any(|start| name.starts_with(start)) {
            return;
        }
        player.app.presentation().fill(&mut scene);
        let [english, japanese] = Language::ALL.map(|language| {
            player.app.system_language = language;
            let screen = player.app.ui_state(player.app.presentation().view(size[0] as f32 / size[1] as f32));
            let layout = driver.lay_out(size, screen.pixels_per_point(size), Default::default(), |ui| {
                _ = kanto::ui::show(ui, &screen)
            });
            let picture = offscreen
                .render_under(&scene, &screen.view, Layout::Flat, size, |target| {
                    painter.paint(layout, target)
                })
                .unwrap();
            picture.save(folder.join(format!("{name}.{}.png", language.key()))).unwrap();
            picture
        });
        assert!(english != japanese, "{name} has no words on it");
    });
}
