//! The replay viewer, played with no window.

use std::path::Path;

use gilrs::Axis;
use gilrs::Button::{self, *};
use kanto::i18n::{Localise, Text};
use kanto::input::{Motors, PadSignal};
use kanto::present::Presentation;
use kanto::replay::{MarkKind, Replay};
use kanto::scene::{Camera, Scene};
use kanto::sim::Technique;
use kanto::ui::Request;
use kanto::ui::menu::{Item, Page};
use kanto::viewer::Viewer;
use kanto::viewer::library::Origin;

use super::player::{FRAME, Player};
use super::recording::files_in;

const PLAY_OR_PAUSE: Button = South;
const SLOWER: Button = LeftTrigger2;
const FASTER: Button = RightTrigger2;
const TAKE_OVER: Button = North;
pub const PLAY_GHOST: [Button; 4] = [Start, DPadDown, DPadDown, South];

impl Player {
    pub fn watching_the_demonstration() -> Self {
        let mut player = Self::in_a_run(&[]);
        player.watch(Origin::Demonstration);
        player
    }

    /// Drops the pole in a gale, and goes from the banner to its replay.
    pub fn watching_a_fall(folder: &Path) -> Self {
        let mut player = Self::recorded_in(folder, &["control=balance", "air.wind_speed=8"]);
        player.wait_for_the_fall();
        player.wait(4.1);
        player.tap(&[RightThumb]);
        player
    }

    pub fn viewer(&self) -> &Viewer {
        self.app.viewer().unwrap()
    }

    /// The time of the frame that the viewer shows.
    pub fn position(&self) -> f64 {
        self.viewer().shown().time
    }

    pub fn seek(&mut self, seconds: f64) {
        self.request(Request::Seek(seconds));
        self.update(FRAME);
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn the_demonstration_is_of_this_physics_and_shows_every_technique_and_an_extension() {
    let replay = kanto::platform::storage::open_replay(&Origin::Demonstration).unwrap();
    let verified = replay.verify().is_ok_and(|verdict| verdict.matches);
    assert!(verified, "the physics has changed: run `cargo run --example demonstration`");
    let has = |kind| replay.marks().iter().any(|mark| mark.kind == kind);
    assert!(Technique::ALL.map(MarkKind::Technique).into_iter().all(has) && has(MarkKind::Extension(2)));
    assert_eq!((replay.ending(), replay.warning()), (None, None));
}

#[test]
fn the_speed_runs_from_a_tenth_to_four_times() {
    for (button, seconds) in [(SLOWER, 0.1), (FASTER, 4.0)] {
        let mut player = Player::watching_the_demonstration();
        player.tap(&[button; 9]);
        player.wait(1.0);
        assert_near(player.position(), seconds);
    }
}

#[test]
fn a_step_pauses_and_moves_one_frame_and_a_held_step_repeats() {
    let mut player = Player::watching_the_demonstration();
    player.wait(1.0);
    player.tap(&[DPadRight, DPadRight, DPadLeft]);
    player.wait(1.0);
    assert_near(player.position(), 1.0 + 1.0 / 60.0);
    player.pad(PadSignal::Button { button: DPadLeft, pressed: true });
    player.wait(1.0);
    assert!(player.position() < 1.0 - 3.0 / 60.0);
}

#[test]
fn the_end_stops_it_unless_it_loops_and_play_starts_it_again() {
    let mut player = Player::watching_the_demonstration();
    let end = player.viewer().replay().end();
    player.seek(end - 0.5);
    player.wait(1.0);
    assert_eq!((player.position(), player.viewer().transport().is_playing()), (end, false));
    player.tap(&[PLAY_OR_PAUSE, Select]);
    assert_eq!(player.position(), 0.0);
    player.seek(end - 0.5);
    player.wait(1.0);
    assert!((0.4..0.6).contains(&player.position()), "{}", player.position());
}

#[test]
fn the_bumpers_go_from_mark_to_mark_and_the_stick_scrubs_both_ways() {
    let mut player = Player::watching_the_demonstration();
    let marks: Vec<_> = player.viewer().replay().marks().iter().map(|mark| mark.seconds).collect();
    player.tap(&[PLAY_OR_PAUSE, RightTrigger, RightTrigger]);
    assert_near(player.position(), marks[1]);
    player.tap(&[LeftTrigger]);
    assert_near(player.position(), marks[0]);

    player.push_right(1.0);
    player.wait(1.0);
    assert!(player.position() > marks[0] + 4.0);
    player.push_right(-1.0);
    player.wait(3.0);
    assert_eq!(player.position(), 0.0);
}

#[test]
fn seeking_shows_and_plots_what_playing_through_does() {
    let [mut played, mut sought] = [(); 2].map(|()| Player::watching_the_demonstration());
    played.tap(&[DPadDown]);
    played.wait(25.01);
    sought.tap(&[DPadDown]);
    for seconds in [3.0, 31.0, played.viewer().transport().position()] {
        sought.seek(seconds);
    }
    assert_eq!(sought.viewer().shown(), played.viewer().shown());
    assert!(sought.viewer().history().samples().eq(played.viewer().history().samples()));
    assert!((600..=601).contains(&sought.viewer().history().samples().count()));
}

#[test]
fn a_fall_that_is_played_rumbles_and_one_that_is_sought_through_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::watching_a_fall(folder.path());
    let (fall, _) = player.viewer().replay().ending().unwrap();
    for seconds in [fall - 0.1, fall + 0.1] {
        player.seek(seconds);
        assert_eq!(player.app.motors(), Motors::default());
    }
    player.wait(FRAME);
    assert_eq!(player.app.motors().strong, 0.0);
    player.seek(fall - 0.1);
    player.wait(0.15);
    assert!(player.app.motors().strong > 0.9);
}

#[test]
fn the_view_is_the_players_until_the_watcher_takes_a_camera() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &[]);
    player.wait(1.0);
    player.tap(&[DPadUp, DPadUp]);
    player.pad(PadSignal::Axis(Axis::RightStickX, 1.0));
    player.wait(0.5);
    player.pad(PadSignal::Axis(Axis::RightStickX, 0.0));
    player.wait(0.5);
    let yaw = player.app.viewpoint().look.yaw;
    player.tap(&[Start, DPadUp, DPadUp, DPadUp, South]);

    assert_eq!(player.viewer().viewpoint().camera, Camera::Bearer);
    player.seek(1.9);
    let kanto::present::Viewpoint { camera, look, .. } = player.viewer().viewpoint();
    assert!(camera == Camera::Orbit && yaw > 0.9 && (look.yaw - yaw).abs() < 1e-3);
    for camera in
        [Camera::Street, Camera::Shoulder, Camera::Close, Camera::Bearer, Camera::Audience, Camera::Orbit]
            .map(Some)
            .into_iter()
            .chain([None])
    {
        player.tap(&[DPadUp]);
        assert_eq!(player.viewer().chosen_camera(), camera);
    }
}

#[test]
fn taking_over_goes_on_from_the_moment_shown_into_a_replay_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &[]);
    player.watch(Origin::Demonstration);
    player.seek(21.5);
    let tip = player.viewer().shown().pole.last().unwrap().position;
    player.tap(&[TAKE_OVER]);
    player.wait(1.0);
    assert_eq!(player.time(), 21.5, "the run waits for the count");
    assert!(player.snapshot().pole.last().unwrap().position.distance(tip) < 1e-3);

    player.push_right(1.0);
    player.wait(2.0);
    assert_eq!(player.snapshot().input.x, 1.0);
    player.tap(&[Select]);
    assert_eq!(player.time(), 21.5, "a retry goes back to the same moment");
    player.close();
    let replay = Replay::open(&files_in(folder.path())[0]).unwrap();
    assert!(replay.start() == 21.5 && replay.end() > 22.0 && replay.verify().unwrap().matches);
}

#[test]
fn a_run_that_has_ended_cannot_be_taken_over_and_the_viewer_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::watching_a_fall(folder.path());
    player.seek(f64::MAX);
    player.tap(&[TAKE_OVER]);
    assert!(player.app.viewer().is_some());
    assert_eq!(player.app.toast().unwrap().words, Text::TooLateToTakeOver.localise(player.app.language()));
}

#[test]
fn a_ghost_keeps_the_players_time_in_the_same_wind_and_is_translucent() {
    let mut player = Player::watching_the_demonstration();
    player.seek(10.0);
    player.tap(&PLAY_GHOST);
    player.wait(2.0);
    let (ghost, own) = (player.app.ghost().unwrap().shown().unwrap(), player.live().shown());
    assert!((ghost.time - own.time).abs() < 1e-9 && own.time < 2.1);
    assert!(own.wind.length() > 0.1 && ghost.wind.distance(own.wind) < 0.03);

    let (mut with, mut without) = (Scene::default(), Scene::default());
    player.app.presentation().fill(&mut with);
    Presentation { ghost: None, ..player.app.presentation() }.fill(&mut without);
    with.shared.strokes.retain(|stroke| !without.shared.strokes.contains(stroke));
    assert!(
        with.shared.strokes.len() > 46 && with.shared.strokes.iter().all(|stroke| stroke.colour[3] < 0.5)
    );
    player.tap(&[Start, DPadUp, DPadUp, South]);
    assert!(player.app.is_at_title() && player.app.ghost().is_none());
}

#[test]
fn the_list_scrolls_through_the_players_replays_and_explains_one_that_will_not_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &[]);
    for name in (0..20).map(|number| format!("0 {number}.mcap")).chain(["notes.txt".to_owned()]) {
        let file = std::fs::File::create(folder.path().join(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    player.wait(1.0);
    player.tap(&[Start, DPadUp, DPadUp, South]);
    player.app.thin_street(0.0);
    player.open(&[Page::Records, Page::Replays]);
    player.tap(&[DPadRight, DPadRight, DPadRight, DPadUp]);
    let menu = player.app.menu().unwrap();
    assert_eq!((menu.selected(), menu.visible()), (Item::Replay(21), 15..23));
    player.tap(&[South]);
    assert_eq!(player.page(), Some(Page::Replays));
    assert!(player.app.toast().unwrap().words.ends_with("0 0.mcap: it is empty"));

    player.tap(&[DPadDown, DPadDown, DPadDown, South]);
    assert!((player.viewer().replay().end() - 1.0).abs() < 0.01, "the newest comes after the demonstration");
}

#[test]
fn a_cut_replay_plays_and_says_so_and_one_that_changes_while_open_pauses() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("cut.mcap"), include_bytes!("../../../assets/demo.mcap"));
    std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    let mut player = Player::in_a_run(&[]);
    // As a file that is too large to hold in memory is opened.
    player.app.watch(Origin::File(path.clone()), Replay::open(&path).unwrap()).unwrap();
    player.wait(1.0);
    assert!(player.app.toast().unwrap().words.contains("cut short"));
    assert_near(player.position(), 1.0);

    std::fs::write(&path, vec![0; whole.len()]).unwrap();
    player.wait(2.0);
    assert!(player.app.toast().unwrap().words.contains("damaged"));
    assert!(player.position() < 2.0 && !player.viewer().transport().is_playing());
    assert!(player.app.presentation().view(1.5).clip_from_view().is_finite());
}

#[test]
fn an_export_goes_on_behind_the_viewer_and_never_takes_the_name_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &[]);
    std::fs::write(folder.path().join("demonstration.csv"), "precious").unwrap();
    player.watch(Origin::Demonstration);
    player.seek(20.0);
    player.tap(&[West, DPadDown, DPadRight, DPadRight, DPadRight, DPadDown, DPadRight, DPadRight]);
    player.tap(&[DPadUp, DPadUp, South, Start]);
    while player.app.export().is_some() {
        std::thread::yield_now();
        player.update(0.0);
    }
    assert!(player.page().is_none() && player.app.toast().unwrap().words.ends_with("demonstration_02.csv"));
    let [kept, table] = &files_in(folder.path())[..] else { panic!("not two files") };
    assert_eq!(std::fs::read(kept).unwrap(), b"precious");
    let table = std::fs::read_to_string(table).unwrap();
    let times: Vec<f64> =
        table.lines().skip(1).map(|row| row.split(',').next().unwrap().parse().unwrap()).collect();
    assert_eq!((times[0], times[times.len() - 1]), (20.0, 30.0));
}

#[test]
fn the_timeline_never_hides_the_bearer_and_leaves_a_replay_that_plays_undisturbed() {
    let mut player = Player::watching_the_demonstration();
    let feet = |player: &Player| {
        let ground = player.viewer().shown().support.as_vec3().with_y(0.0);
        player.app.presentation().view(16.0 / 9.0).project(ground).unwrap().y * 720.0
    };
    assert!(feet(&player) < 588.0, "{}", feet(&player));
    player.wait(6.0);
    assert!(player.viewer().bar_presence() == 0.0 && feet(&player) > 588.0);
    player.request(Request::PointerMoved);
    player.wait(0.5);
    assert_eq!(player.viewer().bar_presence(), 1.0);
}

#[test]
fn a_replay_of_other_physics_refuses_a_takeover_plainly_and_still_serves_as_a_ghost() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, crate::replay_damage::with_setup("physics_version", "0")).unwrap();
    let mut player = Player::in_a_run(&[]);
    player.watch(Origin::File(file.path().to_owned()));
    player.wait(1.0);
    player.tap(&[TAKE_OVER]);
    assert!(player.app.viewer().is_some() && player.app.toast().unwrap().words.contains("physics version 0"));
    player.tap(&PLAY_GHOST);
    player.wait(1.0);
    assert!(player.app.ghost().unwrap().shown().is_some());
}
