//! The audio of the real app's frames, through pauses and seeks.

use gilrs::Button;
use kanto::audio::Volume;
use kanto::audio::{AudioScene, OfflineRenderer};
use kanto::sim::{Event, Input};
use kanto::ui::Request;
use kanto::ui::menu::Page;
use kanto::ui::options::Category;
use kanto::viewer::library::Origin;

use super::{EFFECTS, FRAME, RATE, Recording};
use crate::desktop::player::Player;

/// The pole falls within three seconds, in air too still to hear.
const FALL: [&str; 3] = ["control=balance", "start.roll=12", "air.wind_speed=0"];

struct Listener {
    player: Player,
    renderer: OfflineRenderer,
    volume: Volume,
}

impl Listener {
    fn to(player: Player, volume: Volume) -> Self {
        let renderer =
            OfflineRenderer::new(&player.app.audio_scene(), player.app.presentation().view(1.0).pose());
        Self { player, renderer, volume }
    }

    /// Records `frames` frames, calling `act` with each frame's number before it.
    fn hears(&mut self, frames: u32, mut act: impl FnMut(&mut Player, u32)) -> Recording {
        let mut recording = Recording::default();
        for frame in 0..frames {
            act(&mut self.player, frame);
            self.player.update(FRAME as f64 / RATE);
            let app = &self.player.app;
            let scene = AudioScene { volume: self.volume, ..app.audio_scene() };
            recording.0.extend(self.renderer.render(&scene, app.presentation().view(1.0).pose(), FRAME));
        }
        recording
    }

    fn waits(&mut self, frames: u32) -> Recording {
        self.hears(frames, |_, _| {})
    }
}

#[test]
fn a_pause_is_silent_and_neither_end_of_it_clicks() {
    let mut listener = Listener::to(Player::in_a_run(&[]), Volume::default());
    assert!(listener.waits(30).level(0.1..0.5) > 0.01);
    listener.player.tap(&[Button::Start]);
    let paused = listener.waits(30);
    assert!(paused.level(0.0..0.002) > 0.0 && paused.level(0.02..0.5) == 0.0);
    listener.player.tap(&[Button::Start]);
    let resumed = listener.waits(30);
    assert!(resumed.level(0.0..0.002) < 1e-3 && resumed.level(0.1..0.5) > 0.01);
}

#[test]
fn a_seek_is_silent_and_what_it_passes_is_never_heard() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &FALL);
    player.wait(6.0);
    let path = player.app.replay_path().unwrap().to_owned();
    player.close();
    let watch = |volume| {
        let mut player = Player::in_a_run(&[]);
        player.watch(Origin::File(path.clone()));
        Listener::to(player, volume)
    };
    assert!(watch(EFFECTS).waits(300).peak() > 0.2, "played through, the crash is loud");

    let mut listener = watch(Volume::default());
    assert!(listener.waits(12).level(0.1..0.2) > 0.01);
    let drag = |player: &mut Player, frame| player.request(Request::Seek(0.2 + f64::from(frame) / 60.0));
    assert_eq!(listener.hears(300, drag).level(0.02..5.0), 0.0);

    let mut listener = watch(EFFECTS);
    let end = listener.player.app.viewer().unwrap().replay().end();
    let passed = listener.player.app.viewer().unwrap().replay().events_between(0.0, end).unwrap();
    assert!(passed.iter().filter(|(_, event)| matches!(event, Event::Contact { .. })).count() > 20);
    // Seek past the whole fall, then back to before it.
    let leap = |player: &mut Player, frame| player.request(Request::Seek([end, 0.0][frame as usize]));
    assert_eq!(listener.hears(2, leap).peak(), 0.0);
    assert!(listener.waits(6).peak() < 0.02);
}

#[test]
fn a_live_runs_first_knock_is_heard_when_the_simulation_has_it() {
    // A rigid pole does not creak.
    let overrides = [&FALL[..], &["model=rigid"]].concat();
    let mut run = crate::runs::start(&overrides.join(" "));
    while run.tick(Input::default()).is_empty() {}
    let recording = Listener::to(Player::in_a_run(&overrides), EFFECTS).waits(120);
    let heard = recording.onset().unwrap();
    assert!((heard - run.seconds()).abs() < 0.006, "{heard} for {}", run.seconds());
}

#[test]
fn each_volume_can_be_heard_while_it_is_set_in_the_pause() {
    let silent = Volume { master: 1.0, music: 0.0, crowd: 0.0, effects: 0.0 };
    for volume in [Volume { music: 1.0, ..silent }, Volume { crowd: 1.0, ..silent }, EFFECTS] {
        let mut listener = Listener::to(Player::in_a_run(&["air.wind_speed=0"]), volume);
        listener.player.tap(&[Button::Start]);
        listener.player.open(&[Page::Options, Page::Category(Category::Sound)]);
        assert!(listener.waits(90).peak() > 0.02, "{volume:?}");
        assert_eq!(listener.player.time(), 0.0);
        listener.player.tap(&[Button::East]);
        assert_eq!(listener.waits(30).level(0.02..0.5), 0.0);
    }
}
