//! Free practice has every setting of a scenario at hand, and remembers them.

use std::collections::BTreeMap;
use std::path::Path;

use gilrs::Button::{DPadLeft, DPadRight, East, Start};
use kanto::i18n::Text;
use kanto::sim::{Control, Preset, Scenario};
use kanto::ui::menu::{Item, Page};
use kanto::ui::options::Setting;
use kanto::ui::options::parameters::Group;
use toml::Value;

use super::player::Player;
use kanto::platform::storage::{Locations, Storage};

/// Each key's values, with those of every section or crossbar under one name.
fn keys(scenario: &Scenario) -> BTreeMap<String, Vec<Value>> {
    fn walk(value: Value, path: String, found: &mut BTreeMap<String, Vec<Value>>) {
        match value {
            Value::Table(table) => {
                table.into_iter().for_each(|(key, value)| walk(value, format!("{path}.{key}"), found))
            }
            Value::Array(items) => items.into_iter().for_each(|item| walk(item, path.clone(), found)),
            leaf => found.entry(path).or_default().push(leaf),
        }
    }
    let mut found = BTreeMap::new();
    walk(Value::try_from(scenario).unwrap(), String::new(), &mut found);
    found
}

fn chosen(player: &Player) -> Scenario {
    player.live().run().scenario().clone()
}

#[test]
fn every_key_of_a_scenario_has_a_setting_that_changes_it_and_no_other() {
    let mut player = Player::in_a_run(&["model=rigid"]);
    player.app.thin_street(0.0);
    let first = chosen(&player);
    let mut untouched = keys(&first);
    player.tap(&[Start]);
    player.open(&[Page::Setup]);
    let mut step_each = |player: &mut Player| {
        let menu = player.app.menu().unwrap().clone();
        for setting in (0..menu.count()).filter_map(|index| match menu.item(index) {
            Item::Setting(setting) => Some(setting),
            _ => None,
        }) {
            let before = keys(&chosen(player));
            // Stamina starts at its maximum.
            let is_full =
                matches!(setting, Setting::Parameter(parameter) if parameter.path == "support.stamina");
            player.step(setting, if is_full { DPadLeft } else { DPadRight });
            let changed: Vec<_> =
                keys(&chosen(player)).into_iter().filter(|(key, now)| before[key] != *now).collect();
            // A size and a mode bring their own defaults.
            if setting == Setting::Size
                || matches!(setting, Setting::Parameter(parameter) if parameter.path == "mode")
            {
                untouched.retain(|key, _| {
                    key != ".rig.preset" && key != ".mode" || changed.iter().all(|(own, _)| own != key)
                });
                player.step(setting, DPadLeft);
            } else if setting == Setting::Difficulty {
                assert_eq!(
                    Vec::from_iter(changed.iter().map(|(key, _)| key)),
                    [".control", ".support.assist"]
                );
                untouched.remove(".control");
                player.step(setting, DPadLeft);
            } else {
                assert_eq!(
                    changed.len(),
                    1,
                    "{setting:?} changed {changed:?}: {:?}",
                    player.app.menu().unwrap().notice
                );
                untouched.remove(&changed[0].0);
            }
        }
    };
    step_each(&mut player);
    player.open(&[Page::EverySetting]);
    for group in Group::ALL {
        player.open(&[Page::Parameters(group)]);
        step_each(&mut player);
        player.tap(&[East]);
    }
    // Players join on the page "Play together".
    assert_eq!(Vec::from_iter(untouched.keys()), [".team.players"]);
    player.pick(Text::ResetSettings);
    assert_eq!(chosen(&player), first);
}

#[test]
fn the_title_stands_in_the_full_street_whatever_was_being_played() {
    let mut player = Player::in_a_run(&["mode=contest", "model=modal"]);
    player.tap(&[Start]);
    player.pick(Text::ToTitle);
    player.wait(0.1);
    assert_eq!(
        (player.app.street().poles.len(), chosen(&player).venue()),
        (280, kanto::sim::venue::Venue::Street)
    );
}

/// A launch at the title, as far as the page of free practice.
fn launch(file: &Path, has_headset: bool) -> Player {
    let mut player = Player::at_the_title();
    let locations = Locations { setup: Some(file.to_owned()), ..Locations::default() };
    player.storage = Storage::open(locations, &mut player.app, has_headset).unwrap();
    player.open(&[Page::Setup]);
    player
}

fn played(mut player: Player) -> Scenario {
    player.pick(Text::Play);
    chosen(&player)
}

#[test]
fn the_set_up_is_there_at_the_next_launch_and_its_file_is_a_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("practice.toml");
    let first = played(launch(&file, false));
    assert!(!file.exists(), "nothing has been changed");

    let mut player = launch(&file, false);
    for setting in [Setting::Difficulty, Setting::Difficulty, Setting::Size, Setting::Fatigue] {
        player.step(setting, DPadRight);
    }
    player.open(&[Page::EverySetting, Page::Parameters(Group::Bamboo)]);
    player.step(Setting::Parameter(&Group::Bamboo.parameters()[3]), DPadRight);
    player.tap(&[East, East]);
    let changed = played(player);
    assert!(changed != first && changed.support.fatigue);
    assert_eq!(played(launch(&file, false)), changed);
    assert_eq!(kanto::scenario::Source::open(&file).unwrap().resolve().unwrap(), changed);

    // Another size drops the bamboo that was recalled, as it does within one launch. He quits on that page.
    let mut player = launch(&file, false);
    player.step(Setting::Size, DPadRight);
    player.close();
    assert_eq!(played(launch(&file, false)).rig, Preset::Yowaka.design());

    let mut player = launch(&file, false);
    player.open(&[Page::EverySetting]);
    player.pick(Text::ResetSettings);
    player.close();
    assert_eq!(played(launch(&file, false)), first);
}

#[test]
fn a_set_up_for_a_headset_is_played_with_the_stick_on_a_desktop() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("practice.toml");
    std::fs::write(&file, "control = 'direct'\n[rig]\nextensions = 3").unwrap();
    for (has_headset, control) in [(false, Control::Guided), (true, Control::Direct)] {
        let scenario = played(launch(&file, has_headset));
        assert_eq!((scenario.control, scenario.rig.extensions), (control, 3));
    }
}

#[test]
fn a_set_up_with_a_mistake_is_kept_aside_with_a_notice_that_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mistaken) = (folder.path().join("practice.toml"), "seed = 4\nair.wind_speed = -2\n");
    std::fs::write(&file, mistaken).unwrap();
    let player = launch(&file, false);
    assert!(player.app.toast().unwrap().words.contains("practice.toml:2"));
    assert_eq!(played(player), Scenario::default());
    assert_eq!(std::fs::read_to_string(folder.path().join("practice.unreadable-1.toml")).unwrap(), mistaken);
}
