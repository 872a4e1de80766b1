//! Free practice has every setting of a scenario at hand.

use std::collections::BTreeMap;

use gilrs::Button::{DPadLeft, DPadRight, East};
use kanto::sim::Scenario;
use kanto::ui::knobs::Group;
use kanto::ui::menu::{Item, Page};
use kanto::ui::settings::Setting;
use kanto::ui::text::Text;
use toml::Value;

use super::player::Player;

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
    player.app.performance().run().scenario().clone()
}

#[test]
fn every_key_of_a_scenario_has_a_setting_that_changes_it_and_no_other() {
    let mut player = Player::in_a_run(&["model=rigid"]);
    player.app.thin_street(0.0);
    let first = chosen(&player);
    let mut untouched = keys(&first);
    player.tap(&[gilrs::Button::Start]);
    player.open(&[Page::Setup]);
    let mut step_each = |player: &mut Player| {
        let menu = player.app.menu().unwrap().clone();
        for setting in (0..menu.count()).filter_map(|index| match menu.item(index) {
            Item::Setting(setting) => Some(setting),
            _ => None,
        }) {
            let before = keys(&chosen(player));
            player.step(setting, DPadRight);
            let changed: Vec<_> =
                keys(&chosen(player)).into_iter().filter(|(key, now)| before[key] != *now).collect();
            // A size and a mode bring their own defaults.
            if setting == Setting::Size || matches!(setting, Setting::Knob(knob) if knob.path == "mode") {
                untouched.retain(|key, _| {
                    key != ".rig.preset" && key != ".mode" || changed.iter().all(|(own, _)| own != key)
                });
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
        player.open(&[Page::Knobs(group)]);
        step_each(&mut player);
        player.tap(&[East]);
    }
    assert!(untouched.is_empty(), "{:?}", untouched.keys());
    player.pick(Text::ResetSettings);
    assert_eq!(chosen(&player), first);
}

#[test]
fn the_title_stands_in_the_full_street_whatever_was_being_played() {
    let mut player = Player::in_a_run(&["mode=contest", "model=modal"]);
    player.tap(&[gilrs::Button::Start]);
    player.pick(Text::ToTitle);
    player.wait(0.1);
    assert_eq!(
        (player.app.street().poles.len(), chosen(&player).venue()),
        (280, kanto::sim::venue::Venue::Street)
    );
}
