//! What is on the screen during a run, and what is not.

use egui::{Rect, Shape, pos2};
use gilrs::Button::{DPadUp, LeftThumb, North};
use glam::Vec3;
use kanto::game::lesson::Lesson;
use kanto::i18n::{Language, Localise, Text};
use kanto::input::PadSignal;
use kanto::scene::{Camera, Look, Scene};
use kanto::settings::{Dials, Key};
use kanto::sim::{Mode, Technique};
use kanto::ui::menu::{Item, Page};
use kanto::ui::text;
use kanto::ui::theme;

use super::player::Player;
use super::screens::{frame, words};

const SIZE: [u32; 2] = [1280, 720];

/// Every different line of text on the screen, less the crowd's call.
fn said(player: &mut Player) -> Vec<String> {
    let lines = words(&frame(&theme::context(), player, SIZE, Vec::new()));
    let calls = [Text::Call, Text::CallAgain].map(|call| call.localise(Language::English).into_owned());
    let mut lines: Vec<_> = lines.into_iter().map(|(line, _)| line).collect();
    lines.retain(|line| !calls.iter().any(|call| call == line));
    lines.dedup();
    lines
}

pub fn says(player: &mut Player, words: impl Localise) -> bool {
    said(player).contains(&words.localise(Language::English).into_owned())
}

/// The panels and the words that lie over the pole, its lanterns or its seat.
fn covering(shapes: &[Shape], player: &Player, size: [u32; 2]) -> Vec<Rect> {
    let view = player.app.presentation().view(size[0] as f32 / size[1] as f32);
    let (screen, snapshot) = (player.app.ui_state(view).rect(size), player.live().shown());
    let spans = snapshot.pole.windows(2);
    let pole = spans.flat_map(|span| {
        (0..=20).map(|step| span[0].position.lerp(span[1].position, f64::from(step) / 20.0))
    });
    let lanterns = snapshot.lanterns.iter().map(|lantern| lantern.hang_point + lantern.cord * 0.3);
    let points: Vec<_> = pole.chain(lanterns).filter_map(|point| view.project(point.as_vec3())).collect();
    assert!(points.len() > 100);
    let panels = shapes.iter().filter(|shape| matches!(shape, Shape::Rect(_) | Shape::Text(_)));
    let is_over_it = |panel: &Rect| {
        points.iter().any(|point| {
            panel.expand(8.0).contains(pos2(point.x * screen.width(), point.y * screen.height()))
        })
    };
    panels.map(Shape::visual_bounding_rect).filter(is_over_it).collect()
}

#[test]
fn no_panel_covers_the_pole_in_any_mode_or_shape_of_window() {
    let mut players = Vec::new();
    for (technique, more) in Technique::ALL.into_iter().zip([
        ["rig.preset=yowaka", "start.roll=-3"],
        ["rig.extensions=0", "start.roll=-3"],
        ["rig.extensions=7", "start.pitch=3"],
        ["rig.extensions=3", "start.roll=9"],
        ["rig.preset=chuwaka", "start.pitch=-9"],
    ]) {
        players.push(Player::in_a_run(&[
            &format!("support.technique={}", technique.key()),
            more[0],
            more[1],
        ]));
    }
    for mode in [Mode::Contest, Mode::Festival] {
        let mut player = Player::at_the_title();
        player.open(&[Page::Programme(mode)]);
        player.pick(Text::Begin);
        player.wait(1.0);
        players.push(player);
    }
    for lesson in [Lesson::ALL[0], Lesson::Hip] {
        let mut player = Player::at_the_title();
        player.choose(&[Item::Open(Page::Lessons), Item::Lesson(lesson)]);
        players.push(player);
    }
    let context = theme::context();
    for (case, player) in players.iter_mut().enumerate() {
        for (language, everything) in
            [(Language::English, false), (Language::Japanese, false), (Language::English, true)]
        {
            player.app.system_language = language;
            player.app.override_settings(|settings| {
                settings.dials = if everything { Dials::ALL } else { Dials::default() };
                settings.picture.inset = everything;
            });
            for size in [[720, 1280], [900, 900], [1024, 768], SIZE, [3840, 1080]] {
                assert_eq!(
                    covering(&frame(&context, player, size, Vec::new()), player, size),
                    [],
                    "case {case} at {size:?}, with dials: {everything}"
                );
            }
        }
    }
    let banner =
        Shape::rect_filled(Rect::from_min_max(pos2(440.0, 24.0), pos2(840.0, 104.0)), 0.0, theme::NIGHT);
    assert_ne!(covering(&[banner], &players[1], SIZE), [], "the check should see a banner at the top");
}

#[test]
fn hints_leave_once_they_are_learned_and_stay_away_at_the_next_launch() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || {
        let mut player = Player::in_a_run(&["control=guided", "air.wind_speed=0"]);
        player.keep_scores_in(folder.path().join("scores.toml"));
        player
    };
    let player = &mut launch();
    let [forehead, hip] = [Technique::Forehead, Technique::Hip].map(text::technique_in_full);
    assert!(says(player, Text::SteerGuided) && !says(player, &hip));
    player.wait(10.5);
    assert!(!says(player, Text::SteerGuided) && says(player, &forehead) && says(player, Text::LookUp));
    player.tap(&[North, LeftThumb]);
    player.close();

    let player = &mut launch();
    assert!(!says(player, Text::SteerGuided) && !says(player, &forehead) && !says(player, Text::LookUp));
    assert!(says(player, &hip));
    player.wait(25.5);
    assert_eq!(said(player), ["0:25.5"], "the clock is all that stays");
}

#[test]
fn the_dials_and_the_cue_can_each_be_switched() {
    let diamonds = |player: &mut Player| {
        let shapes = frame(&theme::context(), player, SIZE, Vec::new());
        shapes.iter().filter(|shape| matches!(shape, Shape::Path(path) if path.fill == theme::JADE)).count()
    };
    let player = &mut Player::in_a_run(&["control=balance"]);
    let dials = [
        (Key::LeanDial, Text::Lean),
        (Key::PlaceDial, Text::Place),
        (Key::WindDial, Text::Wind),
        (Key::FootingDial, Text::Footing),
    ];
    assert_eq!(diamonds(player), 1);
    for (switched, (key, _)) in dials.into_iter().enumerate() {
        assert_eq!(dials.map(|(_, name)| says(player, name)), [0, 1, 2, 3].map(|dial| dial < switched));
        player.app.override_settings(|settings| key.step(settings, 1));
    }
    assert_eq!((says(player, Text::Footing), diamonds(player)), (true, 2));
    player.app.override_settings(|settings| settings.picture.cue = false);
    player.wait(0.1);
    assert_eq!(diamonds(player), 0);
}

#[test]
fn a_fall_is_warned_of_and_plays_out_before_its_card() {
    let player = &mut Player::in_a_run(&["control=balance", "air.wind_speed=0", "start.roll=4"]);
    let warning = Text::WarnFalling.with("side", Text::SideRight);
    assert!(!says(player, &warning));
    while player.snapshot().lean.length() < 10_f64.to_radians() {
        player.wait(0.05);
    }
    assert!(says(player, &warning));
    player.wait_for_the_fall();
    while player.snapshot().centre_of_mass.y > 1.5 {
        assert_eq!(said(player).len(), 1, "only the clock may lie over a fall");
        player.wait(0.2);
    }
    player.wait_for_the_card();
    assert!(says(player, Text::Fell));
}

#[test]
fn a_slip_a_stumble_a_weak_joint_and_tiredness_are_each_warned_of_before_the_end() {
    let warnings = [Text::WarnSlipping, Text::WarnFooting, Text::WarnBreaking, Text::WarnTiring];
    let calm = &mut Player::in_a_run(&["control=auto", "air.wind_speed=0.5"]);
    calm.wait(3.0);
    assert_eq!(warnings.map(|warning| says(calm, warning)), [false; 4]);
    for (warning, settings) in warnings.into_iter().zip([
        &["support.technique=forehead", "start.roll=9"][..],
        &["support.technique=hand", "start.pitch=-7"],
        &["rig.extensions=7", "air.wind_speed=3"],
        &["support.fatigue=true", "rig.lantern.mass=0.9", "air.wind_speed=0"],
    ]) {
        let player = &mut Player::in_a_run(&[&["control=auto"], settings].concat());
        while !says(player, warning) {
            assert!(player.time() < 60.0 && player.snapshot().bearer.unwrap().holding, "no {warning:?}");
            player.wait(if warning == Text::WarnTiring { 2.0 } else { 0.1 });
        }
    }
}

/// The ends of the marks in the world that begin within these heights.
fn marks(player: &Player, heights: std::ops::Range<f32>) -> Vec<(Vec3, Vec3)> {
    let mut scene = Scene::default();
    player.app.presentation().fill(&mut scene);
    let strokes = scene.overlay.in_world.iter().filter(|stroke| heights.contains(&stroke.from.y));
    strokes.map(|stroke| (stroke.from, stroke.to)).collect()
}

#[test]
fn the_ticks_stay_where_the_tip_stands_in_balance() {
    let places = |lean: &str| {
        let (player, mut scene) = (Player::in_a_run(&["air.wind_speed=0", lean]), Scene::default());
        player.app.presentation().fill(&mut scene);
        let [left, _, right] = scene.overlay.on_top[..] else { panic!("there should be three") };
        [left.from.midpoint(right.from), player.snapshot().pole.last().unwrap().position.as_vec3()]
    };
    let ([upright, tip], [ticks, leaning]) = (places("start.pitch=0"), places("start.pitch=4"));
    assert!(upright.distance(tip) < 0.02 && ticks.distance(tip) < 0.05 && leaning.z < tip.z - 0.7);
}

#[test]
fn wisps_trail_behind_the_wind_and_there_are_none_in_still_air() {
    assert_eq!(marks(&Player::in_a_run(&["air.wind_speed=0"]), 1.0..20.0), []);
    let mut player = Player::in_a_run(&["control=auto", "air.wind_speed=2"]);
    player.wait(3.0);
    let heading: Vec3 = marks(&player, 1.0..20.0).iter().map(|(head, tail)| head - tail).sum();
    assert!(heading.angle_between(player.snapshot().wind.as_vec3()) < 0.2, "{heading}");
}

#[test]
fn the_circle_lights_up_as_he_nears_it_and_he_is_told_when_he_has_left_it() {
    let player = &mut Player::in_a_run(&["control=guided", "air.wind_speed=0"]);
    assert_eq!(marks(player, 0.0..1.0), []);
    player.push_right(0.5);
    let walk_to = |player: &mut Player, x: f64| {
        while player.snapshot().support.x < x {
            assert!(player.time() < 30.0);
            player.wait(0.1);
        }
    };
    walk_to(player, 2.2);
    let lit = marks(player, 0.0..1.0);
    assert!(
        !lit.is_empty() && lit.iter().all(|(from, _)| from.x > 2.0) && !says(player, Text::BackToTheCircle)
    );
    walk_to(player, 3.6);
    assert!(
        marks(player, 0.0..1.0).iter().any(|(from, _)| from.x < -2.0) && says(player, Text::BackToTheCircle)
    );
}

#[test]
fn from_the_street_the_cue_is_on_the_ground_on_the_side_that_the_pole_falls_to() {
    let player = &mut Player::in_a_run(&["control=balance", "air.wind_speed=0", "start.roll=2"]);
    player.wait(0.5);
    assert_eq!(marks(player, 0.0..1.0), []);
    while player.app.camera() != Camera::Audience {
        player.tap(&[DPadUp]);
    }
    assert!(marks(player, 0.0..1.0).iter().map(|(from, _)| from.x).sum::<f32>() > 1.0);
    player.app.override_settings(|settings| settings.picture.cue = false);
    player.wait(0.1);
    assert_eq!(marks(player, 0.0..1.0), []);
}

#[test]
fn a_held_button_looks_up_and_the_view_comes_back_when_it_is_released() {
    let player = &mut Player::in_a_run(&["air.wind_speed=0"]);
    for (pressed, pitch) in [(true, Look::CLOSE_UP), (false, 0.0)] {
        player.pad(PadSignal::Button { button: LeftThumb, pressed });
        player.wait(2.0);
        assert!((player.app.viewpoint().look.pitch - pitch).abs() < 0.01);
    }
}
