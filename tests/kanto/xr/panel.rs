//! The panel, laid out with no GPU: what is on it, and what one trigger can do with it.

use egui::{Rect, Shape};
use glam::{Vec2, Vec3};
use kanto::app::App;
use kanto::i18n::{Language, Localise, Text};
use kanto::input::Action;
use kanto::platform::headset::guides;
use kanto::platform::headset::input::TrackedPose;
use kanto::platform::headset::panel::{self, Panel};
use kanto::settings::Comfort;
use kanto::sim::Control;
use kanto::sim::technique::Technique;
use kanto::snapshot::Pose;
use kanto::ui::Request;

use super::wearer::{FRAME, HEAD, LEFT, RIGHT, Wearer, source, standing, tracked};

const PIXELS: [u32; 2] = [1280, 720];

/// A player with the simple profile, which has a ray and a trigger.
struct Pointing {
    wearer: Wearer,
    panel: Panel,
}

impl Pointing {
    fn new(app: App) -> Self {
        Self { wearer: Wearer::new(app, Comfort::default(), 0.0, standing()), panel: Panel::default() }
    }

    /// Plays a frame, and returns the words on the panel.
    fn frame(&mut self) -> Vec<(String, Rect)> {
        self.wearer.wait(FRAME);
        let Wearer { app, player_rig, next, .. } = &mut self.wearer;
        let screen = app.ui_state(app.presentation().view(1.0));
        let (layout, requests) = self.panel.lay_out(&screen, player_rig.pointer(app), PIXELS);
        next.requests = requests;
        let words = |shape: &Shape| match shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), shape.visual_bounding_rect())),
            _ => None,
        };
        layout.output.shapes.iter().filter_map(|clipped| words(&clipped.shape)).collect()
    }

    fn says(&mut self, wanted: Text) -> bool {
        self.frame().iter().any(|(text, _)| *text == wanted.localise(Language::English))
    }

    /// In a run, he first pulls the trigger to bring the buttons.
    fn click(&mut self, wanted: Text) {
        if self.wearer.app.menu().is_none() && !self.says(wanted) {
            self.wearer.tap(LEFT, |hand| hand.trigger = 1.0);
        }
        let words = self.frame();
        let found = words.iter().find(|(text, _)| *text == wanted.localise(Language::English));
        let point = found.unwrap_or_else(|| panic!("no {wanted:?} among {words:?}")).1.center();
        let on_panel = (Vec2::new(point.x / 1280.0, point.y / 720.0) - 0.5) * panel::SIZE;
        let aim = self.wearer.player_rig.panel() * Pose::at(Vec3::new(on_panel.x, -on_panel.y, 1.0));
        self.wearer.input.hands[LEFT].aim = tracked(aim);
        for trigger in [0.0, 1.0, 1.0, 0.0, 0.0] {
            self.wearer.input.hands[LEFT].trigger = trigger;
            self.frame();
        }
    }
}

#[test]
fn a_run_can_be_worked_by_pointing_alone() {
    let mut player = Pointing::new(App::playing(source(&[])).unwrap());
    player.click(Text::Hip);
    player.wearer.wait(1.0);
    assert_eq!(player.wearer.bearer().technique, Technique::Hip);
    player.click(Text::Retry);
    assert!(player.wearer.snapshot().time < 0.1);
    player.click(Text::Camera);
    assert!(!player.wearer.player_rig.is_under_the_pole());
    for item in [Text::Pause, Text::Comfort, Text::Posture] {
        player.click(item);
    }
    assert!(player.wearer.app.comfort().seated);
}

#[test]
fn buttons_and_the_laser_come_only_when_he_asks_and_go_again() {
    let mut player = Pointing::new(App::playing(source(&[])).unwrap());
    let resting = player.wearer.input.hands[LEFT].grip;
    player.wearer.input.hands[LEFT].aim = resting;
    let shown = |player: &mut Pointing| {
        (player.says(Text::Pause), player.wearer.player_rig.ray(&player.wearer.app).is_some())
    };
    assert_eq!(shown(&mut player), (false, false));

    // The left hand is raised before his face: first with its back to him, and then with its palm.
    for (turn, is_asking) in [(1.5, false), (-1.5, true)] {
        player.wearer.input.hands[LEFT].grip = tracked(Pose::level(Vec3::new(-0.05, 1.5, -0.35), turn));
        assert_eq!(shown(&mut player), (is_asking, is_asking));
    }
    player.wearer.input.hands[LEFT].grip = resting;
    player.wearer.wait(2.0);
    assert_eq!(shown(&mut player), (true, true), "he needs time to point");
    player.wearer.wait(1.5);
    assert_eq!(shown(&mut player), (false, false));
}

#[test]
fn the_middle_of_the_view_has_only_a_small_cue_for_the_lean() {
    for scenario in [["mode=contest", "control=guided"], ["mode=practice", "control=balance"]] {
        let mut player =
            Pointing::new(App::playing(source(&[scenario[0], scenario[1], "start.roll=2"])).unwrap());
        let words = player.frame();
        assert!(!words.is_empty());
        for (text, rect) in words {
            let top =
                player.wearer.player_rig.panel() * (Vec3::Y * (0.5 - rect.top() / 720.0) * panel::SIZE.y);
            assert!((HEAD.y - top.y).atan2(-top.z) > 12_f32.to_radians(), "{text} is in the way");
        }

        let (Wearer { app, player_rig, .. }, mut strokes) = (&player.wearer, Vec::new());
        guides::add(&mut strokes, app, player_rig);
        let head = player_rig.head();
        let off_axis = |point: Vec3| head.ahead().angle_between(point - head.position).to_degrees();
        assert!(strokes.iter().all(|stroke| off_axis(stroke.from) < 7.0));
        // The largest disc is the dial, and the next is the pole.
        strokes.retain(|stroke| stroke.from == stroke.to);
        assert!((strokes[1].from - strokes[0].from).x > 0.01, "the pole leans to the right: {strokes:?}");
    }
}

#[test]
fn the_cue_and_the_lean_dial_can_be_switched_off() {
    let mut player = Pointing::new(App::playing(source(&["control=direct"])).unwrap());
    let mut marks_after = |switch: Option<Text>| {
        if let Some(switch) = switch {
            for item in [Text::Pause, Text::Options, Text::Aids, switch, Text::Back, Text::Back, Text::Resume]
            {
                player.click(item);
            }
        }
        let wearer = &mut player.wearer;
        wearer.input.hands[LEFT].aim = TrackedPose::default();
        wearer.request(Request::Act(Action::Retry));
        wearer.wait(FRAME);
        wearer.move_hand(wearer.butt());
        wearer.player_rig.recentre();
        wearer.wait(0.6);
        let mut strokes = Vec::new();
        guides::add(&mut strokes, &wearer.app, &wearer.player_rig);
        strokes.len()
    };
    let [both, dial, neither] = [None, Some(Text::Cue), Some(Text::LeanDial)].map(&mut marks_after);
    assert!(both > dial && dial > 0 && neither == 0, "{both}, {dial} and {neither} strokes");
}

#[test]
fn the_headsets_menu_offers_direct_control() {
    let mut player = Pointing::new(App::at_title(source(&["control=balance"])).unwrap());
    for item in [Text::FreePractice, Text::Difficulty, Text::Play] {
        player.click(item);
    }
    assert_eq!(player.wearer.app.control(), Control::Direct);
    assert!(
        player.frame().iter().any(|(text, _)| *text == Text::GetUnderTheButt.localise(Language::English))
    );
}

#[test]
fn a_lesson_is_passed_with_the_controllers_and_a_contest_is_worked_by_pointing() {
    let mut player = Pointing::new(App::at_title(source(&[])).unwrap());
    player.wearer.app.thin_street(0.0);
    player.click(Text::Lessons);
    player.wearer.tap(RIGHT, |hand| hand.a = true);
    let says = |player: &mut Pointing, wanted: Text| {
        player.frame().iter().any(|(text, _)| *text == wanted.localise(Language::English))
    };
    assert!(says(&mut player, Text::RestYourHand));
    player.wearer.turn_hand(RIGHT, glam::Quat::from_rotation_x(-0.4));
    player.wearer.wait(4.5);
    assert!(says(&mut player, Text::GoalWalkForward));
    let snapshot = player.wearer.snapshot();
    assert!(snapshot.time > 0.0 && snapshot.input.length() == 0.0, "lowering his hand has leaned the pole");
    for _ in 0..900 {
        let cue =
            player.wearer.bearer().cue.filter(|_| player.wearer.app.menu().is_none()).unwrap_or_default();
        player.wearer.input.hands[RIGHT].stick = cue + 0.1 * cue.normalize_or_zero();
        player.wearer.wait(0.1);
    }
    assert!(says(&mut player, Text::LessonPassed));

    for item in [Text::ToTitle, Text::Contest].into_iter().chain([Text::Difficulty; 4]).chain([Text::Begin]) {
        player.click(item);
    }
    player.wearer.wait(4.0);
    player.click(Text::AddExtension);
    assert!(says(&mut player, Text::OutOfFifty));
    player.wearer.input.hands[RIGHT].stick = glam::DVec2::X;
    player.wearer.wait(9.0);
    assert!(says(&mut player, Text::SheetEstimates));
    assert_eq!(
        player.wearer.player_rig.panel(),
        panel::pose_ahead(player.wearer.input.head.estimate.unwrap())
    );
    for item in [Text::TryAgain, Text::Pause, Text::PhotoMode] {
        player.click(item);
    }
    let head = player.wearer.player_rig.head().position;
    assert!(player.wearer.app.presentation().view(1.0).position.distance(head) < 0.01);
    player.click(Text::Back);
    assert!(says(&mut player, Text::Resume));
}

#[test]
fn every_page_keeps_its_words_on_its_card() {
    let card = Rect::from_min_max([4.0, 4.0].into(), [612.0, 716.0].into());
    let mut player = Pointing::new(App::at_title(source(&["control=direct"])).unwrap());
    let visit = |pages: &[Text]| pages.iter().flat_map(|&page| [page, Text::Back]).collect();
    let topics = visit(&[Text::Controls, Text::Picture, Text::Sound, Text::Accessibility]);
    for item in [
        visit(&[Text::FreePractice, Text::Records, Text::Comfort]),
        vec![Text::Options],
        topics,
        vec![Text::Back],
    ]
    .concat()
    {
        player.click(item);
        for (text, rect) in player.frame() {
            assert!(card.contains_rect(rect) && !text.contains('{'), "{text:?} at {rect:?}");
        }
    }
}
