//! An exhibition: what a visitor can reach, what he leaves behind, and a whole day of him.

use std::path::Path;

use gilrs::Button::{self, *};
use glam::DVec2;
use kanto::game::lesson::Lesson;
use kanto::i18n::{Language, Text};
use kanto::platform::storage::Locations;
use kanto::sim::{Control, Mode, Preset};
use kanto::ui::game_view::Attendance;
use kanto::ui::menu::{Choice, Item, Page};
use kanto::ui::options::Setting;

use super::player::{Player, home_in, title};
use super::recording::files_in;

const STAFF_KEY: [Button; 8] = [DPadUp, DPadUp, DPadLeft, DPadRight, DPadDown, DPadDown, DPadRight, DPadLeft];
const IDLE: f64 = 8.0;

impl Player {
    pub fn at_a_kiosk(folder: &Path, quota_mb: u64) -> Self {
        let mut player = Self::at_home_in(folder);
        player.app.override_settings(|settings| {
            (settings.kiosk.idle_seconds, settings.kiosk.quota_mb) = (IDLE, quota_mb)
        });
        player.app.open_kiosk();
        player
    }

    /// Every item that this page offers, or leads to without leaving the menu.
    fn reachable(&mut self) -> Vec<Item> {
        let menu = self.app.menu().unwrap().clone();
        let mut items: Vec<_> = (0..menu.count()).map(|index| menu.item(index)).collect();
        for item in items.clone().into_iter().filter(|item| matches!(item, Item::Open(_))) {
            self.choose(&[item]);
            items.extend(self.reachable());
            self.tap(&[East]);
        }
        items
    }
}

fn is_barred(item: &Item) -> bool {
    match item {
        Item::Choose(choice, _) => {
            matches!(choice, Choice::Quit | Choice::Photo | Choice::StartOrCancelExport)
        }
        other => matches!(other, Item::Replay(_) | Item::Binding(_) | Item::Setting(Setting::User(_))),
    }
}

fn replay_bytes(folder: &Path) -> u64 {
    let replays = files_in(folder).into_iter().filter(|file| file.extension().unwrap() == "mcap");
    replays.map(|file| file.metadata().unwrap().len()).sum()
}

#[test]
fn a_visitor_can_reach_no_way_out_no_setting_and_no_file_until_the_staff_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_a_kiosk(folder.path(), 10);
    player.tap(&[South]);
    assert_eq!(player.page(), Some(Page::Title), "the press that wakes it does nothing else");
    let mut items = player.reachable();
    player.begin_a_brittle_contest();
    player.tap(&[Start]);
    items.extend(player.reachable());
    player.tap(&[Start]);
    player.perform_and_drop(1.0);
    items.extend(player.reachable());
    player.pick(Text::WatchTheReplay);
    player.tap(&[West]);
    assert_eq!(player.page(), None, "no export");
    player.tap(&[Start]);
    items.extend(player.reachable());
    assert_eq!(Vec::from_iter(items.into_iter().filter(is_barred)), []);

    player.pick(Text::ToTitle);
    player.tap(&STAFF_KEY[1..]);
    assert!(player.app.is_locked());
    player.tap(&STAFF_KEY);
    let opened = player.reachable();
    assert!(opened.contains(&Item::Choose(Choice::Quit, Text::Quit)) && opened.contains(&Item::Replay(1)));
    player.wait(IDLE + 0.1);
    assert!(player.app.is_locked(), "staff who walk away leave it locked");
}

#[test]
fn after_a_spell_of_idleness_the_demonstration_returns_with_nothing_of_the_last_visitor() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_a_kiosk(folder.path(), 10);
    player.tap(&[South]);
    player.pick(Text::OtherLanguage);
    player.open(&[Page::Setup]);
    player.step(Setting::Size, DPadLeft);
    player.tap(&[East]);
    player.choose(&[Item::Open(Page::Lessons), Item::Lesson(Lesson::Lean)]);
    player.perform(90.0);
    assert!(player.app.scores().has_passed(Lesson::Lean) && player.app.language() == Language::Japanese);

    // A stick that is stuck is nobody.
    player.lean(DVec2::X * 0.9);
    player.wait(IDLE - 1.0);
    assert!(matches!(player.app.attendance(), Attendance::Leaving(_)));
    player.wait(3.0);
    assert_eq!((player.app.attendance(), player.page()), (Attendance::Deserted, Some(Page::Title)));
    let scenario = player.live().run().scenario();
    assert_eq!((scenario.control, scenario.rig.preset), (Control::Auto, Preset::Owaka));
    assert!(player.time() > 1.0 && !player.app.scores().has_passed(Lesson::Lean));
    assert_eq!(player.app.language(), Language::English);
}

#[test]
fn the_oldest_replays_go_to_keep_the_quota_but_never_a_best_or_a_file_of_the_staff() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_a_kiosk(folder.path(), 1);
    let theirs = folder.path().join("opening day.mcap");
    std::fs::write(&theirs, "").unwrap();
    player.tap(&[South]);
    player.begin_a_brittle_contest();
    let mut played = Vec::new();
    for seconds in [3.0].into_iter().chain([0.0; 14]) {
        player.perform_and_drop(seconds);
        played.push(player.app.replay_path().unwrap().to_owned());
        player.pick(Text::TryAgain);
        assert!(replay_bytes(folder.path()) <= 1_000_000);
    }
    player.close();
    let left = files_in(folder.path());
    assert!(
        left.len() < 15 && [&theirs, &played[0], &played[14]].iter().all(|file| left.contains(file)),
        "{left:?}"
    );
}

#[test]
fn a_run_that_outgrows_the_quota_is_cut_there_and_a_quota_of_nothing_records_nothing() {
    for quota_mb in [1, 0] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::at_a_kiosk(folder.path(), quota_mb);
        player.tap(&[South]);
        player.open(&[Page::Programme(Mode::Contest)]);
        player.pick(Text::WatchAMaster);
        player.wait(if quota_mb == 0 { 1.0 } else { 70.0 });
        assert_eq!(player.app.attendance(), Attendance::Present, "to watch a programme is not to be idle");
        player.close();
        let bytes = replay_bytes(folder.path());
        assert!((quota_mb * 900_000..=quota_mb * 1_000_000).contains(&bytes), "{bytes}");
        assert!(
            files_in(folder.path())
                .iter()
                .filter(|file| !file.ends_with("scores.toml"))
                .all(|file| kanto::replay::Replay::open(file).is_ok_and(|replay| replay.info().cut))
        );
    }
}

/// A kiosk with a replay of 600 MB, which is over the default quota, starts twice and plays a run each time.
/// Returns whether the replay is still there, and whether the published key unlocks it.
fn after_two_starts(settings: &str, scores: Option<&str>) -> (bool, bool) {
    let folder = tempfile::tempdir().unwrap();
    let (old, file) = (folder.path().join("2026-08-03_19-25-40.mcap"), folder.path().join("settings.toml"));
    std::fs::File::create(&old).unwrap().set_len(600_000_000).unwrap();
    std::fs::write(&file, settings).unwrap();
    if let Some(scores) = scores {
        std::fs::write(folder.path().join("scores.toml"), scores).unwrap();
    }
    let [_, unlocks] = [(); 2].map(|()| {
        let mut app = title();
        app.open_kiosk();
        let mut player =
            Player::new(app, Locations { settings: Some(file.clone()), ..home_in(folder.path()) });
        player.tap(&[South]);
        player.begin_a_brittle_contest();
        player.wait(0.1);
        player.tap(&[Start]);
        player.pick(Text::ToTitle);
        player.tap(&STAFF_KEY);
        player.close();
        !player.app.is_locked()
    });
    assert_eq!(std::fs::read_to_string(file).unwrap(), settings);
    (old.exists(), unlocks)
}

#[test]
fn a_kiosk_deletes_nothing_and_stays_locked_where_it_cannot_be_sure() {
    for (settings, scores, is_kept, unlocks) in [
        ("", None, false, true),
        ("volume.master = 0,5", None, false, true),
        ("volume.master = 0,5\n[kiosk]\nquota_mb = 5000\nstaff_key = 'LLRR'", None, true, false),
        ("[kiosk]\nquota_mb = 5,000\nstaff_key = LLRR", None, true, false),
        ("version = 99", None, true, false),
        ("kiosk.quota_mb = 0", None, true, true),
        ("", Some("version = 1\n[[bests"), true, true),
        ("", Some("version = 99"), true, true),
    ] {
        assert_eq!(after_two_starts(settings, scores), (is_kept, unlocks), "{settings:?}, {scores:?}");
    }
}

#[cfg(target_os = "linux")]
mod a_day {
    use super::*;

    /// Set in the process that has the day to itself.
    const ALONE: &str = "KANTO_TEST_DAY";

    /// Ten minutes: one visitor learns, competes and watches himself, another walks off in the middle of a
    /// festival night, and then nobody comes.
    fn ten_minutes(player: &mut Player) {
        player.tap(&[South, South, South]);
        let mut spent = player.perform(90.0) + pass(player, 1.0);
        player.pick(Text::ToTitle);
        player.open(&[Page::Programme(Mode::Contest)]);
        player.pick(Text::Begin);
        spent += player.perform(151.0) + pass(player, 1.0);
        player.pick(Text::WatchTheReplay);
        spent += pass(player, 215.0);
        assert_eq!(player.app.attendance(), Attendance::Deserted);
        player.tap(&[South]);
        player.open(&[Page::Programme(Mode::Festival)]);
        player.pick(Text::Begin);
        player.tap(&[North]);
        spent += player.perform(30.0);
        pass(player, 600.0 - spent);
        assert_eq!(player.app.attendance(), Attendance::Deserted);
    }

    fn pass(player: &mut Player, seconds: f64) -> f64 {
        (0..(30.0 * seconds).round() as usize).for_each(|_| player.update(1.0 / 30.0));
        seconds
    }

    /// Resident kilobytes that no file backs, threads and open files.
    fn footprint() -> [usize; 3] {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let field = |name| {
            status.split_whitespace().skip_while(|word| *word != name).nth(1).unwrap().parse().unwrap()
        };
        [field("RssAnon:"), field("Threads:"), std::fs::read_dir("/proc/self/fd").unwrap().count()]
    }

    /// It leaves out the window, the drawing, the sound, and all but three of the street's poles.
    #[test]
    #[ignore = "slow tier: eight hours of a kiosk"]
    fn ends_with_the_memory_that_it_had_after_ten_minutes() {
        if std::env::var_os(ALONE).is_none() {
            let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
            let output =
                alone.args(["kiosk::a_day::", "--ignored", "--nocapture"]).env(ALONE, "").output().unwrap();
            let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
            println!("{said}");
            return assert!(output.status.success() && said.contains("1 passed"));
        }
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::at_a_kiosk(folder.path(), 50);
        player.app.override_settings(|settings| settings.kiosk.idle_seconds = 60.0);
        player.app.thin_street(0.01);
        ten_minutes(&mut player);
        let early = footprint();
        (1..48).for_each(|_| ten_minutes(&mut player));
        let (late, bytes) = (footprint(), replay_bytes(folder.path()));
        println!(
            "kB, threads and files: {early:?} after ten minutes, {late:?} after eight hours; {bytes} B of replays"
        );
        // The allocator keeps a little of what it has handed out and had back.
        assert!(late[0] <= early[0] + 4096 && late[1..] == early[1..]);
        assert!((20_000_000..=50_000_000).contains(&bytes));
    }
}
