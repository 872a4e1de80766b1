//! The settings pages: what each change does, and that it is kept.

use std::fs;
use std::path::Path;

use gilrs::Axis;
use gilrs::Button::{DPadLeft, DPadRight, East, LeftThumb, North, South, Start};
use glam::DVec2;
use kanto::app::App;
use kanto::i18n::{Language, Text};
use kanto::input::{
    Action, Bindable, Button, ControlSettings, Controls, Device, Direction, PadSignal, Signal, ViewerAction,
};
use kanto::platform::storage::Locations;
use kanto::render::Quality;
use kanto::scene::Scene;
use kanto::settings::{Key, Picture, Settings};
use kanto::sim::Technique;
use kanto::ui::menu::{Choice, Item, Page};
use kanto::ui::options::Setting;
use kanto::ui::options::{self, Category};
use winit::keyboard::KeyCode;

use super::player::{Player, source};
#[cfg(target_os = "linux")]
use super::stage::Stage;

const HIP: Bindable = Bindable::Play(Action::Technique(Technique::Hip));

impl Player {
    fn keeping_settings_in(file: &Path) -> Self {
        Self::new(
            App::playing(source(&[])).unwrap(),
            Locations { settings: Some(file.to_owned()), ..Locations::default() },
        )
    }

    /// From a run.
    fn open_settings(&mut self, category: Category) {
        self.tap(&[Start]);
        self.choose(&[Item::Open(Page::Options), options::open(category)]);
    }

    fn press(&mut self, code: KeyCode, pressed: bool) {
        self.signal(Signal::Key { code, pressed });
        self.update(0.0);
    }

    pub fn type_key(&mut self, code: KeyCode) {
        self.press(code, true);
        self.press(code, false);
    }
}

#[test]
fn every_setting_has_a_row_that_the_pad_can_reach_and_is_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("山田 太郎/settings.toml");
    let mut changed = Vec::new();
    for in_headset in [false, true] {
        let mut player = Player::keeping_settings_in(&file);
        if in_headset {
            player.app.enter_headset(player.app.settings().vr, 0.0);
        }
        player.tap(&[Start]);
        let mut pages = vec![vec![]];
        while let Some(way) = pages.pop() {
            player.choose(&way);
            let menu = player.app.menu().unwrap().clone();
            for item in (0..menu.count()).map(|index| menu.item(index)) {
                match item {
                    Item::Open(Page::Options | Page::Category(_)) => pages.push([&way[..], &[item]].concat()),
                    Item::Setting(Setting::User(key)) if !changed.contains(&key) => {
                        let before = player.app.settings().clone();
                        player.select(item);
                        player.tap(&[if key == Key::StandBack { DPadRight } else { DPadLeft }]);
                        assert_ne!(*player.app.settings(), before, "{key:?}");
                        changed.push(key);
                    }
                    _ => {}
                }
            }
            player.tap(&vec![East; way.len()]);
        }
        player.close();
        assert_eq!(Player::keeping_settings_in(&file).app.settings(), player.app.settings());
    }
    changed.sort();
    assert_eq!(changed, Key::ALL);
}

#[test]
fn a_flag_is_not_kept_and_an_edit_made_meanwhile_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.toml");
    let mut player = Player::keeping_settings_in(&file);
    player.app.override_settings(|settings| settings.vr.seated = true);
    fs::write(&file, "kiosk.quota_mb = 7 # a small disk").unwrap();
    player.open_settings(Category::Sound);
    player.tap(&[DPadLeft]);
    player.wait(1.0);
    let kept = kanto::settings::read(&file).unwrap().settings;
    assert_eq!((kept.volume.master, kept.kiosk.quota_mb, kept.vr.seated), (0.9, 7, false));
    assert!(fs::read_to_string(&file).unwrap().contains("# a small disk"));
}

#[test]
fn a_file_with_a_mistake_stays_in_force_and_one_of_a_newer_version_is_left_alone() {
    for (typed, said, crowd, saved) in [
        ("[volume]\nmusic = 0,5\ncrowd = 0\nmaster = 1\n", "toml:2: ", 0.0, "master = 0.9"),
        ("version = 99\n[volume]\ncrowd = 0\nmaster = 1\n", "a newer Kantō", 1.0, "master = 1"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.toml");
        fs::write(&file, typed).unwrap();
        let mut player = Player::keeping_settings_in(&file);
        assert!(player.app.toast().unwrap().words.contains(said), "{:?}", player.app.toast());
        assert_eq!(player.app.settings().volume.crowd, crowd);
        player.open_settings(Category::Sound);
        player.tap(&[DPadLeft]);
        player.close();
        assert_eq!(fs::read_to_string(&file).unwrap(), typed.replace("master = 1", saved));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn two_programs_keep_each_others_rebinding() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.toml");
    let rebindings = [(HIP, KeyCode::KeyJ), (Bindable::Play(Action::Retry), KeyCode::KeyK)];
    for (mut player, (job, key)) in
        rebindings.map(|rebinding| (Player::keeping_settings_in(&file), rebinding))
    {
        player.open_settings(Category::Buttons);
        player.choose(&[Item::Binding(job)]);
        player.type_key(key);
        player.close();
    }
    let kept = kanto::settings::read(&file).unwrap().settings.bindings;
    for (job, key) in rebindings {
        assert_eq!(kept.button(job, Device::Keyboard), Some(Button::Key(key)));
    }
}

#[test]
fn a_setting_that_cannot_be_saved_still_acts_and_says_so() {
    let in_place_of_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut player = Player::keeping_settings_in(&in_place_of_a_folder.path().join("settings.toml"));
    player.open_settings(Category::Sound);
    player.tap(&[DPadLeft]);
    player.wait(1.0);
    assert_eq!(player.app.settings().volume.master, 0.9);
    assert!(player.app.toast().unwrap().words.contains("only until you quit"));
}

#[test]
fn a_rebound_button_acts_at_once_and_the_job_that_had_it_takes_the_old_one() {
    let mut player = Player::in_a_run(&[]);
    player.open_settings(Category::Buttons);
    player.choose(&[Item::Binding(HIP)]);
    player.tap(&[North, Start]);
    for (button, technique) in [(North, Technique::Hip), (East, Technique::Forehead)] {
        player.tap(&[button]);
        player.wait(3.0);
        assert_eq!(player.snapshot().bearer.unwrap().technique, technique);
    }
}

#[test]
fn the_wait_for_a_button_ends_with_no_change_on_pause_or_after_a_while() {
    let mut player = Player::in_a_run(&[]);
    player.open_settings(Category::Buttons);
    player.choose(&[Item::Binding(HIP)]);
    player.tap(&[Start, South]);
    player.push_right(1.0);
    player.push_right(0.0);
    assert_eq!(player.app.listening_for(), Some(HIP));
    player.wait(6.5);
    player.tap(&[LeftThumb, East]);
    assert_eq!((player.page(), player.app.settings()), (Some(Page::Options), &Settings::default()));
}

#[test]
fn steering_by_the_menus_own_key_leaves_the_menu_working_and_the_defaults_can_be_restored() {
    let mut player = Player::in_a_run(&[]);
    player.open_settings(Category::Buttons);
    for _ in 0..2 {
        player.type_key(KeyCode::Enter);
    }
    let forward = player.app.settings().bindings.button(Bindable::Steer(Direction::Up), Device::Keyboard);
    assert_eq!(forward, Some(Button::Key(KeyCode::Enter)));
    player.select(Item::Choose(Choice::RestoreButtons, Text::RestoreButtons));
    player.type_key(KeyCode::Enter);
    assert_eq!(*player.app.settings(), Settings::default());
}

#[test]
fn restoring_the_defaults_asks_first_and_spares_the_language_and_the_kiosk() {
    let (mut player, mut spared) = (Player::in_a_run(&[]), Settings::default());
    (spared.language, spared.kiosk.quota_mb) = (Some(Language::Japanese), 7);
    player.app.override_settings(|settings| {
        *settings = spared.clone();
        settings.controls.dead_zone = 0.3;
    });
    player.open_settings(Category::Defaults);
    player.tap(&[South]);
    assert_eq!(player.app.controls().settings.dead_zone, 0.3);
    player.choose(&[options::open(Category::Defaults), Item::Choose(Choice::RestoreAll, Text::RestoreAll)]);
    assert_eq!(
        (player.app.settings(), player.app.controls().settings),
        (&spared, ControlSettings::default())
    );
}

#[test]
fn sensitivity_inversion_and_the_left_hand_shape_the_sticks() {
    let intent = |handling: ControlSettings, up: f64| {
        let mut controls = Controls::default();
        controls.settings = ControlSettings { dead_zone: 0.0, ..handling };
        controls.receive(Signal::Pad(0, PadSignal::Axis(Axis::LeftStickY, up)));
        controls.receive(Signal::Pad(0, PadSignal::Axis(Axis::RightStickY, 0.5)));
        let intent = controls.take_intent(1.0);
        DVec2::new(intent.stick.y, intent.look.y)
    };
    let usual = ControlSettings::default();
    for (handling, up, expected) in [
        (usual, 0.25, [0.25, 0.5]),
        (ControlSettings { lean_sensitivity: 3.0, look_sensitivity: 2.0, ..usual }, 0.25, [0.5, 1.0]),
        (ControlSettings { lean_sensitivity: 0.25, ..usual }, 1.0, [1.0, 0.5]),
        (ControlSettings { invert_lean: true, ..usual }, 0.25, [-0.25, 0.5]),
        (ControlSettings { invert_look: true, ..usual }, 0.25, [0.25, -0.5]),
        (ControlSettings { left_handed: true, ..usual }, 0.25, [0.5, 0.125]),
    ] {
        assert_eq!(intent(handling, up).to_array(), expected, "{handling:?}");
    }
}

#[test]
fn an_arrow_with_a_job_in_the_viewer_still_leans_in_a_run() {
    let mut controls = Controls::default();
    assert!(
        controls
            .bindings
            .rebind(Bindable::Viewer(ViewerAction::StepForward), Button::Key(KeyCode::ArrowRight))
    );
    controls.receive(Signal::Key { code: KeyCode::ArrowRight, pressed: true });
    let intent = controls.take_intent(1.0);
    assert_eq!((intent.stick.x, intent.scrub), (1.0, 0.0));
}

#[test]
fn the_picture_follows_its_settings() {
    let mut player = Player::in_a_run(&["control=balance", "air.wind_speed=8", "street.poles=9"]);
    player.wait_for_the_fall();
    let mut look = |picture: Picture| {
        player.app.override_settings(|settings| settings.picture = picture);
        let (quality, mut scene) = (player.app.settle_quality(Quality::High), Scene::default());
        player.update(0.0);
        player.app.presentation().fill(&mut scene);
        (player.app.presentation().view(1.0), scene.steady_flames, quality, player.app.street().poles.len())
    };
    let usual = Picture::default();
    let (view, ..) = look(usual);
    assert_eq!(look(usual), (view, false, Quality::High, 9));
    assert_eq!(
        look(Picture { reduced_flicker: true, quality: Some(Quality::Low), ..usual }),
        (view, true, Quality::Low, 3)
    );
    let wider = look(Picture { field_of_view: 1.4, ..usual }).0;
    let height = |view: kanto::scene::View| view.field.up.tan() - view.field.down.tan();
    assert!((height(wider) / height(view) - 1.4).abs() < 1e-4);
    assert!(view.first_person && !look(Picture { reduced_motion: true, ..usual }).0.first_person);
}

#[test]
fn the_rumble_follows_its_setting() {
    let mut player = Player::in_a_run(&["control=balance", "air.wind_speed=8"]);
    player.wait_for_the_fall();
    for strength in [1.0, 0.3, 0.0] {
        player.app.override_settings(|settings| settings.controls.rumble = strength);
        assert_eq!(player.app.motors().strong, strength);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_window_speaks_the_systems_language_and_plays_by_a_mouse_button_from_the_config_folder() {
    let config = tempfile::tempdir().unwrap();
    fs::create_dir(config.path().join("kanto")).unwrap();
    fs::write(config.path().join("kanto/settings.toml"), "keyboard.hip = \"mouse_right\"").unwrap();
    let variables =
        [("XDG_CONFIG_HOME", config.path().to_str().unwrap()), ("LANGUAGE", ""), ("LC_ALL", "ja_JP.UTF-8")];
    let stage = Stage::with_environment("play --size 320x180 --set air.wind_speed=0", &variables);
    stage.until_equal("language", "ja");
    stage.on_window("mousemove --window WINDOW 100 100 click 3");
    stage.until_equal("technique", "hip");
}
