//! Making and keeping work through the menus: films, the list of replays, files, scenarios and the town.

use std::path::Path;

use gilrs::Button::{DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger2, South, Start, West};
use kanto::app::TextInput;
use kanto::i18n::Text;
use kanto::platform::storage::Locations;
use kanto::present::Shot;
use kanto::scene::Camera;
use kanto::sim::Mode;
use kanto::sim::town::Crest;
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;
use kanto::viewer::ClipField;
use kanto::viewer::edit::{Angle, Edit};
use kanto::viewer::library::{FileKind, Origin};

use super::hud::says;
use super::player::{Player, home_in, title};

const DEMONSTRATION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.mcap");

impl Player {
    /// At the title, with a folder that keeps everything, and a copy of the demonstration under each name.
    pub fn keeping(folder: &Path, replays: &[&str]) -> Self {
        for name in replays {
            std::fs::copy(DEMONSTRATION, folder.join(name)).unwrap();
        }
        let (setup, scenarios) = (Some(folder.join("practice.toml")), Some(folder.join("scenarios")));
        Self::new(
            title(),
            Locations { setup, scenarios, town: Some(folder.join("town.toml")), ..home_in(folder) },
        )
    }

    /// Replaces the text in the open box, and accepts it.
    pub fn enter(&mut self, text: &str) {
        assert!(self.app.is_typing());
        self.next.text.extend(std::iter::repeat_n(TextInput::Backspace, 20));
        self.next.text.extend([
            TextInput::Composing("ほ".to_owned()),
            TextInput::Text(text.to_owned()),
            TextInput::Accept,
        ]);
        self.update(0.0);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.next.dropped.push(path.to_owned());
        self.update(0.0);
    }

    fn edit(&self) -> &Edit {
        &self.viewer().editor.edit
    }
}

#[test]
fn a_pad_marks_two_shots_places_a_camera_adds_words_and_previews_the_film_which_is_kept_beside_the_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::keeping(folder.path(), &["run.mcap"]);
    player.drop_file(&folder.path().join("run.mcap"));
    player.tap(&[South]);
    for (times, buttons) in [([10.0, 12.0], &[DPadUp][..]), ([5.0, 4.0], &[LeftTrigger2])] {
        player.tap(buttons);
        for time in times {
            player.seek(time);
            player.tap(&[LeftThumb]);
        }
    }
    let camera = player.viewer().chosen_camera().unwrap();
    assert_eq!(
        Vec::from_iter(player.edit().clips.iter().map(|it| (it.from, it.to, it.speed))),
        [(10.0, 12.0, 1.0), (4.0, 5.0, 0.5)]
    );

    player.tap(&[Start]);
    player.open(&[Page::Film]);
    player.step(Setting::FilmTitle, DPadRight);
    player.open(&[Page::Shot(1)]);
    player.step(Setting::Shot(1, ClipField::To), DPadRight);
    assert!((player.viewer().shown().time - 5.1).abs() < 1e-4, "the picture shows the out point");
    player.choose(&[Item::Setting(Setting::Shot(1, ClipField::Caption))]);
    player.enter("髙い竿");
    player.pick(Text::PlaceEnd);
    player.tap(&[South]);
    player.pick(Text::PlaceEnd);
    player.push_right(1.0);
    player.wait(0.5);
    player.push_right(0.0);
    player.tap(&[South, East]);
    assert!(matches!(player.edit().clips[1].angle, Angle::Free([start, end]) if start != end));

    player.pick(Text::PreviewFilm);
    player.wait(1.0);
    assert!(says(&mut player, "秋田竿燈まつり"));
    player.wait(3.0);
    assert!((player.viewer().shown().time - 11.0).abs() < 0.02);
    assert!(
        matches!(player.app.presentation().shot, Shot::Camera(shown, _) if shown == camera && camera != Camera::Bearer)
    );
    player.wait(2.0);
    assert!((player.viewer().shown().time - 4.5).abs() < 0.02 && says(&mut player, "髙い竿"));
    player.wait(1.5);
    assert_eq!(player.page(), Some(Page::Film));

    let text = std::fs::read_to_string(folder.path().join("run.film.toml")).unwrap();
    let kept = Edit::parse("kept", &text, player.viewer().replay()).unwrap();
    assert!(kept.to_toml(None) == player.edit().to_toml(None) && (kept.seconds() - 7.2).abs() < 1e-9);
}

#[test]
fn an_edit_that_a_person_has_broken_or_changed_meanwhile_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (mut player, file) =
        (Player::keeping(folder.path(), &["run.mcap"]), folder.path().join("run.film.toml"));
    std::fs::write(&file, "[[shot]]\nfrom = 1,5\n").unwrap();
    player.watch(Origin::File(folder.path().join("run.mcap")));
    player.tap(&[Start]);
    player.open(&[Page::Film]);
    player.pick(Text::AddShot);
    assert!(player.app.toast().unwrap().words.contains("run.film.toml:2"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "[[shot]]\nfrom = 1,5\n");

    std::fs::write(&file, "# Mine\n[[shot]]\nfrom = 1.5\nto = 3\n").unwrap();
    player.tap(&[East]);
    player.open(&[Page::Film]);
    std::fs::write(&file, "# Mine\n[[shot]]\nfrom = 2.5\nto = 3\n").unwrap();
    player.pick(Text::AddShot);
    assert!(player.edit().clips.len() == 1 && player.edit().clips[0].from == 2.5);
    player.pick(Text::AddShot);
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(
        text.starts_with("# Mine\n[[shot]]\nfrom = 2.5\n") && text.matches("[[shot]]").count() == 2,
        "{text}"
    );
}

#[test]
fn a_replay_is_named_starred_and_deleted_only_after_a_confirmation() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::keeping(folder.path(), &["a.mcap", "b.mcap"]);
    player.open(&[Page::Records, Page::Replays]);
    player.select(Item::Replay(2));
    player.tap(&[West, South]);
    player.enter("\"the\" one");
    player.step(Setting::Star(2), DPadLeft);

    let mut player = Player::keeping(folder.path(), &[]);
    player.open(&[Page::Records, Page::Replays]);
    player.choose(&[Item::Replay(1)]);
    assert_eq!(
        player.viewer().origin(),
        &Origin::File(folder.path().join("a.mcap")),
        "the older one is now first"
    );
    assert!(says(&mut player, "\"the\" one"));
    player.tap(&[Start]);
    player.open(&[Page::Replays]);
    player.select(Item::Replay(2));
    player.tap(&[West]);
    player.open(&[Page::DeleteReplay(2)]);
    player.tap(&[South]);
    assert!(folder.path().join("b.mcap").exists(), "a double press deletes nothing");
    player.open(&[Page::DeleteReplay(2)]);
    player.pick(Text::DeleteForGood);
    assert!(!folder.path().join("b.mcap").exists() && folder.path().join("a.mcap").exists());
    assert_eq!((player.page(), player.app.menu().unwrap().count()), (Some(Page::Replays), 3));
}

#[test]
fn a_pole_from_the_menus_is_saved_as_a_scenario_and_loaded_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::keeping(folder.path(), &[]);
    player.open(&[Page::Setup]);
    player.step(Setting::Size, DPadLeft);
    player.step(Setting::Extensions, DPadRight);
    player.open(&[Page::EverySetting]);
    let made = player.app.ui_state(player.app.presentation().view(1.0)).scenario.clone();
    for _ in 0..2 {
        player.pick(Text::SaveScenario);
        player.enter("../my: pole");
    }
    let saved = super::recording::files_in(&folder.path().join("scenarios"));
    assert_eq!(saved.len(), 2, "neither replaces the other");
    assert_eq!(kanto::scenario::Source::open(&saved[0]).unwrap().resolve().unwrap(), made);
    player.pick(Text::ResetSettings);
    player.open(&[Page::Browse(FileKind::Scenario)]);
    player.choose(&[Item::File(0)]);
    player.choose(&[Item::File(1), Item::File(1)]);
    assert_eq!(player.page(), Some(Page::EverySetting));
    player.tap(&[East]);
    player.pick(Text::Play);
    assert_eq!(player.live().run().scenario(), &made);
}

#[test]
fn two_programs_keep_each_others_changes_to_the_town() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Player::keeping(folder.path(), &[]));
    one.open(&[Page::Town]);
    other.open(&[Page::Town]);
    one.choose(&[Item::Setting(Setting::TownName)]);
    one.enter("本町");
    other.step(Setting::TownColour, DPadRight);
    one.step(Setting::TownCrest, DPadRight);
    other.step(Setting::TownColour, DPadRight);

    let [one, other, next] = [one, other, Player::keeping(folder.path(), &[])].map(|mut player| {
        player.wait(0.1);
        player.app.presentation().livery.unwrap().town.clone()
    });
    assert!(one.crest != other.crest && one.colour != other.colour);
    assert_eq!((next.name.as_str(), &next.crest, next.colour), ("本町", &one.crest, other.colour));
}

#[test]
fn the_town_is_made_in_the_menus_and_is_in_every_mode_after_a_restart_and_a_reset() {
    let folder = tempfile::tempdir().unwrap();
    let (mut player, crest) = (Player::keeping(folder.path(), &[]), folder.path().join("crest.png"));
    image::RgbImage::new(9, 9).save(&crest).unwrap();
    player.open(&[Page::Town]);
    player.choose(&[Item::Setting(Setting::TownName)]);
    player.enter("1\"本町通り");
    player.step(Setting::TownColour, DPadRight);
    player.drop_file(&crest);
    std::fs::remove_file(&crest).unwrap();
    player.step(Setting::TownCrest, DPadRight);
    player.tap(&[DPadLeft]);

    let locations = Locations { town: Some(folder.path().join("town.toml")), ..Locations::default() };
    let mut straight_in =
        Player::new(kanto::app::App::playing(super::player::source(&["mode=contest"])).unwrap(), locations);
    straight_in.wait(0.5);
    straight_in.drop_file(Path::new(DEMONSTRATION));
    assert!(straight_in.time() > 0.4 && straight_in.live().run().scenario().town.name == "1\"本町");

    let mut player = Player::keeping(folder.path(), &[]);
    player.open(&[Page::Setup, Page::EverySetting]);
    player.pick(Text::ResetSettings);
    player.tap(&[East, East]);
    player.open(&[Page::Programme(Mode::Contest)]);
    player.pick(Text::Begin);
    let town = player.app.presentation().livery.unwrap().town.clone();
    assert!(
        town.name == "1\"本町"
            && matches!(town.crest, Crest::Picture(_))
            && town.colour.unwrap().to_string() == "#b3261e"
    );
    player.drop_file(Path::new(DEMONSTRATION));
    assert!(
        player.app.viewer().is_none() && player.page() == Some(Page::Pause),
        "a drop does not end a contest"
    );
}

#[test]
fn a_moving_street_is_one_frame_late_and_a_paused_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &["street.poles=8", "control=auto"]);
    let now = |player: &Player| player.app.presentation().snapshot.time;
    player.wait(3.0);
    let before = now(&player);
    player.update(1.0 / 60.0);
    assert!(before < now(&player) && player.app.street().time == before);
    player.tap(&[Start]);
    player.update(1.0 / 60.0);
    assert_eq!(player.app.street().time, now(&player));
}

#[test]
fn the_street_after_any_seek_is_the_street_that_was_played() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(
        folder.path(),
        &["street.poles=24", "air.wind_speed=3.5", "support.kind=clamped", "model=rigid"],
    );
    let mut played = Vec::new();
    for _ in 0..4 {
        player.wait(11.0);
        played.push((player.app.street().time, player.app.street().lanterns.clone()));
    }
    assert!(
        played.iter().flat_map(|(_, lanterns)| lanterns).any(|lantern| lantern.life == 0.0),
        "no pole fell"
    );
    player.wait(1.0);
    player.tap(&[Start]);
    player.pick(Text::Watch);
    player.tap(&[South]);
    for (time, lanterns) in [2, 0, 3, 1].map(|index| &played[index]) {
        player.seek(*time);
        assert!(player.app.street().time == *time, "a seek answers at once");
        player.wait(1.0);
        assert!(player.app.street().lanterns == *lanterns, "at {time} s");
    }
}
