//! Score sheets and bests stay valid when the physics changes.

use std::path::Path;

use kanto::game::ScoreSheet;
use kanto::game::scores::{Class, Division, Scores};
use kanto::replay::Replay;
use kanto::sim::{Mode, PHYSICS_VERSION};

use crate::replays::recording;

/// The sheet at the screen's precision: every point, and each measure to its last printed digit.
fn printed(sheet: &ScoreSheet) -> String {
    match sheet {
        ScoreSheet::Free { routine } => format!("{routine:.2?}"),
        ScoreSheet::Contest { cards } | ScoreSheet::Team { cards } => format!("{cards:.2?}"),
        ScoreSheet::Festival { account } => format!("{account:?}"),
    }
}

/// The first release recorded these replays and their sheets. Never regenerate them.
#[test]
fn a_replay_of_the_first_release_has_the_sheet_that_it_showed_then() {
    for name in ["contest-fell", "contest-left", "festival-fell"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/physics-1-{name}"));
        let shown = serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        let replay = Replay::open(&path.with_extension("mcap")).unwrap();
        let sheet = replay.score_sheet().unwrap().unwrap();
        assert_eq!(printed(&sheet), printed(&shown), "{name}");
        assert_eq!(replay.score(), (name != "contest-left").then(|| sheet.total()), "{name}");
    }
    let practice = Replay::from_bytes(include_bytes!("../replays/version-1.mcap")).unwrap();
    assert_eq!(practice.score_sheet().unwrap(), None);
}

#[test]
fn a_new_replay_stores_its_sheet_wherever_the_run_is_left() {
    let stormy = "mode=festival air.wind_speed=14";
    for (setting, seconds) in
        [("mode=contest", 1.0), ("mode=contest", 5.3), (stormy, 4.9), ("mode=practice", 1.0)]
    {
        let mut sheet = None;
        let bytes =
            recording(&format!("model=rigid rig.preset=yowaka control=auto {setting}"), seconds, |run| {
                sheet = run.judge().map(|judge| judge.sheet());
            });
        let messages = mcap::MessageStream::new(&bytes).unwrap().map(Result::unwrap);
        let stored = messages.filter(|message| message.channel.topic == "/kanto/sheet").last();
        assert_eq!(stored.map(|message| serde_json::from_slice(&message.data).unwrap()), sheet, "{setting}");
        assert_eq!(Replay::from_bytes(bytes).unwrap().score_sheet().unwrap(), sheet, "{setting}");
    }
}

#[test]
fn a_best_under_older_physics_is_kept_and_does_not_block_a_new_one() {
    let (class, physics) = (Class::usual(Mode::Contest), PHYSICS_VERSION - 1);
    let best =
        "[[bests]]\nmode = 'contest'\nsize = 'owaka'\ncontrol = 'guided'\nscore = 45.0\nreplay = 'old.mcap'";
    let text =
        format!("version = 2\n{best}\nphysics = {physics}\n{best}\nphysics = {PHYSICS_VERSION}\nlater = 3");
    let (mut scores, older) = (Scores::parse(&text).unwrap(), Division { class, physics });
    assert_eq!((scores.best(class), scores.latest(class)), (None, Some(older)));

    assert!(scores.offer(class, 20.0, None) && !scores.offer(class, 19.0, None));
    let saved = Scores::parse(&scores.to_toml()).unwrap();
    let listed = saved.divisions().map(|division| (division, saved.best_in(division).unwrap().score));
    assert_eq!(Vec::from_iter(listed), [(Division::current(class), 20.0), (older, 45.0)]);
    assert!(saved.to_toml().contains("later = 3") && saved.replays().eq(["old.mcap"; 2]));
}
