//! The lab: its hold on time, its history, and its exhibits.

use gilrs::Button::{self, DPadDown};
use kanto::i18n::Text;
use kanto::lab::{History, Specimen};
use kanto::pacing::TICK;
use kanto::run::Run;
use kanto::scene::{Camera, Scene};
use kanto::sim::Input;

use super::hud::says;
use super::player::{FRAME, Player, source};

const FREEZE: Button = Button::LeftTrigger2;
const STEP: Button = Button::RightTrigger2;
const SLOWER: Button = Button::DPadLeft;
pub const NEXT_EXHIBIT: Button = Button::DPadRight;

fn scene(player: &Player) -> Scene {
    let mut scene = Scene::default();
    player.app.presentation().fill(&mut scene);
    scene
}

#[test]
fn freeze_step_and_slow_motion_hold_only_while_the_lab_is_open() {
    let mut player = Player::in_a_run(&[]);
    let mut second_after = |buttons: &[Button]| {
        let before = player.time();
        player.tap(buttons);
        player.wait(1.0);
        player.time() - before
    };
    assert!((second_after(&[FREEZE]) - 1.0).abs() < 1.1 * TICK);
    assert_eq!(second_after(&[DPadDown, FREEZE]), 0.0);
    assert!((second_after(&[STEP, STEP, STEP]) - 3.0 * TICK).abs() < 1e-9);
    assert!((second_after(&[FREEZE, SLOWER, SLOWER]) - 0.25).abs() < 1.1 * TICK);
    assert!((second_after(&[DPadDown]) - 1.0).abs() < 1.1 * TICK);
}

#[test]
fn the_lab_steps_back_and_gives_the_camera_back() {
    let mut player = Player::in_a_run(&[]);
    player.tap(&[DPadDown]);
    assert_eq!(player.app.viewpoint().camera, Camera::Orbit);
    player.tap(&[DPadDown]);
    assert_eq!(player.app.viewpoint().camera, Camera::Bearer);
}

#[test]
fn history_keeps_its_span_and_no_more() {
    let mut player = Player::in_a_run(&["control=auto", "model=rigid"]);
    player.wait(History::SPAN + 5.0);
    let times: Vec<_> = player.live().history().samples().map(|sample| sample.time).collect();
    assert!((times[0] - 5.0).abs() < 0.1 && (times[times.len() - 1] - player.time()).abs() < 0.1);
}

#[test]
fn each_model_side_by_side_is_that_model_alone_on_the_same_input() {
    let mut player = Player::in_a_run(&[]);
    player.wait(1.0);
    player.push_right(1.0);
    player.tap(&[DPadDown, NEXT_EXHIBIT, NEXT_EXHIBIT]);
    player.wait(2.0);

    let companions: Vec<_> = player.app.lab().unwrap().companions().map(|(run, _)| run).collect();
    assert_eq!(companions.len(), 2);
    for (companion, model) in companions.into_iter().zip(["model=rigid", "model=modal"]) {
        let mut alone = Run::new(&source(&[model]).resolve().unwrap()).unwrap();
        for _ in 0..(player.time() / TICK).round() as usize {
            alone.tick(Input::new(glam::DVec2::X, None));
        }
        assert_eq!(companion.snapshot(), alone.snapshot());
    }
    assert_eq!(scene(&player).lanterns.len(), 3 * 46);
}

#[test]
fn a_mode_shape_sways_with_its_own_period_while_the_run_waits() {
    let mut player = Player::in_a_run(&["rig.preset=reference", "support.kind=clamped"]);
    player.tap(&[DPadDown, NEXT_EXHIBIT]);
    let (Specimen::Mode { hertz, .. }, foot) = player.app.lab().unwrap().line_up(&player.snapshot())[0]
    else {
        panic!("not a mode");
    };
    assert!((hertz / 0.428 - 1.0).abs() < 0.005);

    let tip_sway = |player: &Player| {
        let strokes = scene(player).overlay.on_top;
        strokes[strokes.len() / 3 - 1].to.x - foot.x
    };
    let widest = tip_sway(&player);
    player.wait(0.5 / hertz);
    assert!(widest.abs() > 0.3 && (tip_sway(&player) / widest + 1.0).abs() < 0.01);
    assert_eq!(player.time(), 0.0);
}

#[test]
fn a_contact_flashes_briefly() {
    let mut player = Player::in_a_run(&["control=balance", "air.wind_speed=8"]);
    player.tap(&[DPadDown]);
    let flashes =
        |player: &Player| scene(player).overlay.on_top.iter().filter(|it| it.softness > 0.0).count();
    let mut flashed = false;
    for _ in 0..900 {
        player.wait(FRAME);
        let latest = player.live().history().contacts().next();
        let age = latest.map_or(f64::INFINITY, |(time, _)| player.time() - time);
        if !(0.25..0.35).contains(&age) {
            assert_eq!(flashes(&player) > 0, age < 0.3);
        }
        flashed |= age < 0.25;
    }
    assert!(flashed);
}

#[test]
fn the_lab_shows_the_centre_of_pressure_the_slip_limit_and_the_stamina() {
    let player = &mut Player::in_a_run(&["control=auto", "support.fatigue=true", "air.wind_speed=2"]);
    player.tap(&[DPadDown]);
    player.wait(10.0);
    let (bearer, latest) = {
        let performance = player.live();
        (performance.shown().bearer.clone().unwrap(), *performance.history().samples().next_back().unwrap())
    };
    let (force, limit, stamina) =
        (latest.support_force.length(), latest.slip_limit.unwrap(), latest.stamina.unwrap());
    assert!(0.0 < force && force < limit && (0.5..0.95).contains(&stamina), "{latest:?}");
    assert!(says(player, Text::OfTheLimit.number(force, 0).with("limit", format!("{limit:.0}"))));
    assert!(says(player, Text::Percent.number(100.0 * stamina, 1)));
    assert!(says(player, Text::InsideTheFeet.number(100.0 * bearer.footing.margin, 0)));
    let pressure = bearer.footing.centre_of_pressure.as_vec2();
    let dot = glam::vec3(pressure.x, 0.0, pressure.y);
    assert!(scene(player).overlay.on_top.iter().any(|stroke| (stroke.from, stroke.to) == (dot, dot)));

    let stand = &mut Player::in_a_run(&["support.kind=clamped"]);
    stand.tap(&[DPadDown]);
    stand.wait(0.5);
    assert!(says(stand, Text::Bend) && !says(stand, Text::Stamina) && !says(stand, Text::SlipLimit));
}
