//! The UI, laid out with no GPU: its glyphs, its bounds, its gauges and its clicks.

use std::collections::BTreeSet;

use egui::{Context, Event, PointerButton, Pos2, RawInput, Rect, Shape};
use gilrs::Button::{self, DPadDown, Start};
use kanto::i18n::{Language, Localise, Text};
use kanto::scene::Scene;
use kanto::settings::Dials;
use kanto::sim::presets::Preset;
use kanto::ui::menu::Page;
use kanto::ui::theme;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::lab::NEXT_EXHIBIT;
use super::player::Player;
use super::viewer::PLAY_GHOST;

const SIZE: [u32; 2] = [1280, 720];

/// Lays out a frame, passes on its requests, and returns what it drew.
pub fn frame(context: &Context, player: &mut Player, size: [u32; 2], events: Vec<Event>) -> Vec<Shape> {
    let screen = player.app.ui_state(player.app.presentation().view(size[0] as f32 / size[1] as f32));
    let input = RawInput { screen_rect: Some(screen.rect(size)), events, ..RawInput::default() };
    let mut requests = Vec::new();
    let mut output = context.run_ui(input, |ui| requests.extend(kanto::ui::show(ui, &screen)));
    output.textures_delta.clear();
    requests.into_iter().for_each(|request| player.request(request));
    output.shapes.into_iter().map(|clipped| clipped.shape).collect()
}

pub fn words(shapes: &[Shape]) -> Vec<(String, Rect)> {
    let text = |shape: &Shape| match shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), shape.visual_bounding_rect())),
        _ => None,
    };
    shapes.iter().filter_map(text).collect()
}

fn find(context: &Context, player: &mut Player, wanted: Text) -> Pos2 {
    let words = words(&frame(context, player, SIZE, Vec::new()));
    words
        .iter()
        .find(|(text, _)| *text == wanted.localise(player.app.language()))
        .unwrap_or_else(|| panic!("no {wanted:?}"))
        .1
        .center()
}

fn click(context: &Context, player: &mut Player, pos: Pos2) {
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    frame(context, player, SIZE, vec![Event::PointerMoved(pos)]);
    frame(context, player, SIZE, vec![button(true), button(false)]);
}

fn every_screen() -> Vec<Player> {
    let after = |mut player: Player, buttons: &[Button]| {
        player.wait(0.5);
        player.tap(buttons);
        player
    };
    let mut fallen = Player::in_a_run(&["control=balance", "air.wind_speed=8"]);
    fallen.wait_for_the_fall();
    fallen.wait_for_the_card();
    let mut with_dials = Player::in_a_run(&["control=balance", "start.roll=9"]);
    with_dials
        .app
        .override_settings(|settings| (settings.dials, settings.picture.inset) = (Dials::ALL, true));
    let viewers = [
        &[][..],
        &[Start],
        &[DPadDown],
        &[Button::RightTrigger],
        &[Button::North],
        &[Button::West],
        &PLAY_GHOST,
    ];
    let viewers = viewers.iter().map(|buttons| after(Player::watching_the_demonstration(), buttons));
    let runs =
        [&[][..], &[Start], &[DPadDown], &[DPadDown, NEXT_EXHIBIT], &[DPadDown, NEXT_EXHIBIT, NEXT_EXHIBIT]];
    let bare_stand = ["support.kind=clamped", "rig.crossbars=[]"];
    let stands = runs.iter().map(|buttons| after(Player::in_a_run(&bare_stand), buttons));
    let runs = runs.iter().map(|buttons| after(Player::in_a_run(&["control=balance"]), buttons));
    runs.chain(stands).chain(viewers).chain([fallen, with_dials]).collect()
}

/// Words that are off the screen, unfilled, or on top of others.
fn faults(words: &[(String, Rect)], screen: Rect) -> Vec<String> {
    let words: Vec<_> = words.iter().filter(|(_, rect)| rect.is_positive()).collect();
    let mut faults = Vec::from_iter(words.is_empty().then(|| "there are no words".to_owned()));
    for (index, (text, rect)) in words.iter().enumerate() {
        if !screen.contains_rect(*rect) || text.contains('{') || text.contains("NaN") {
            faults.push(format!("{text:?} is unfilled or off the screen"));
        }
        // A word lies on its own shadow.
        let beneath = words[..index]
            .iter()
            .filter(|(other, place)| other != text && place.shrink(2.0).intersects(*rect));
        faults.extend(beneath.map(|(other, _)| format!("{text:?} lies on {other:?}")));
    }
    faults
}

#[test]
fn every_screen_fits_every_shape_of_window_in_each_language_with_no_words_on_others() {
    let (context, mut found) = (theme::context(), BTreeSet::new());
    context.set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Panic);
    let mut check = |name: &str, player: &mut Player| {
        for language in Language::ALL {
            player.app.system_language = language;
            for (size, scale) in
                [(SIZE, 1.2), ([3840, 2160], 0.6), ([3440, 1440], 1.0), ([600, 800], 1.0), (SIZE, 1.0)]
            {
                let scale = if player.app.is_in_headset() { 1.0 } else { scale };
                player.app.override_settings(|settings| settings.picture.ui_scale = scale);
                let screen = player.app.ui_state(player.app.presentation().view(1.0)).rect(size);
                let words = words(&frame(&context, player, size, Vec::new()));
                found.extend(
                    faults(&words, screen).iter().map(|fault| format!("{name} at × {scale}: {fault}")),
                );
            }
        }
    };
    every_screen().iter_mut().for_each(|player| check("a run or a replay", player));
    super::gallery::tour(0.0, &mut check);
    assert!(found.is_empty(), "{found:#?}");
    let place = Rect::from_min_size(Pos2::ZERO, egui::vec2(40.0, 15.0));
    let piled = ["one", "another"].map(|text| (text.to_owned(), place));
    assert_eq!(faults(&piled, place).len(), 1, "the check sees words on others");
}

#[test]
fn the_lean_gauge_moves_the_way_that_the_stick_does() {
    // The pole's ball is the smallest circle of its colour, and the stick's ring the one white circle.
    let marks = |player: &mut Player| {
        let shapes = frame(&theme::context(), player, SIZE, Vec::new());
        let circles = || {
            shapes
                .iter()
                .filter_map(|shape| if let Shape::Circle(circle) = shape { Some(circle) } else { None })
        };
        let ball = circles().find(|circle| circle.fill == theme::AMBER).unwrap().center;
        [ball, circles().find(|circle| circle.stroke.color == theme::PAPER).unwrap().center]
    };
    let mut player = Player::in_a_run(&["air.wind_speed=0"]);
    player.app.override_settings(|settings| settings.dials.lean = true);
    let before = marks(&mut player);
    player.push_right(0.5);
    player.pad(kanto::input::PadSignal::Axis(gilrs::Axis::LeftStickY, 0.5));
    player.wait(2.0);
    for (before, after) in before.into_iter().zip(marks(&mut player)) {
        assert!(after.x > before.x + 3.0 && after.y < before.y - 3.0, "from {before} to {after}");
    }
}

#[test]
fn the_mouse_alone_changes_the_size_and_starts_a_run() {
    let (context, mut player) = (theme::context(), Player::at_the_title());
    let setup = find(&context, &mut player, Text::FreePractice);
    click(&context, &mut player, setup);
    assert_eq!(player.page(), Some(Page::Setup));

    let left_arrow = find(&context, &mut player, Text::Owaka) - egui::vec2(105.0, 0.0);
    click(&context, &mut player, left_arrow);
    let play = find(&context, &mut player, Text::Play);
    click(&context, &mut player, play);
    assert_eq!((player.page(), player.live().run().scenario().rig.preset), (None, Preset::Chuwaka));
}

#[test]
fn the_mouse_alone_opens_the_demonstration_pauses_it_and_seeks() {
    let (context, mut player) = (theme::context(), Player::at_the_title());
    for name in [Text::Records, Text::Replays, Text::Demonstration, Text::Pause] {
        let place = find(&context, &mut player, name);
        click(&context, &mut player, place);
    }
    click(&context, &mut player, egui::pos2(680.0, 617.0));
    player.wait(1.0);
    let share = player.position() / player.viewer().replay().end();
    assert!((share - 0.5).abs() < 0.02, "{share}");
}

#[test]
fn the_end_of_a_run_is_said_plainly() {
    let mut player = Player::in_a_run(&["control=balance", "air.wind_speed=8"]);
    player.wait_for_the_fall();
    player.wait_for_the_card();
    find(&theme::context(), &mut player, Text::Fell);

    let mut player =
        Player::in_a_run(&["support.kind=clamped", "load.tip_force=[2000, 0, 0]", "load.ramp=2"]);
    player.wait_for_the_fall();
    find(&theme::context(), &mut player, Text::Broke);

    let mut player = Player::in_a_run(&["load.tip_force=[1000000, 0, 0]"]);
    player.wait_for_the_fall();
    find(&theme::context(), &mut player, Text::Diverged);
}

#[test]
fn no_sequence_of_presses_breaks_a_screen() {
    use Button::*;
    let buttons = [
        South,
        East,
        North,
        West,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Start,
        Select,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ];
    let scenarios: [&[&str]; 5] = [
        &[],
        &["control=balance", "air.wind_speed=30", "rig.extensions=7"],
        &["support.kind=pinned", "gravity=0", "rig.crossbars=[]"],
        &["support.kind=clamped", "load.tip_force=[2000, 0, 0]", "load.ramp=0.5"],
        &["load.tip_force=[1000000, 0, 0]"],
    ];
    let (context, mut random, mut scene) = (theme::context(), Pcg32::seed_from_u64(1), Scene::default());
    let players = scenarios.into_iter().map(|overrides| (overrides, Player::in_a_run(overrides)));
    let watchers = (0..3).map(|_| (&["the demonstration"][..], Player::watching_the_demonstration()));
    for (overrides, mut player) in players.chain(watchers) {
        for _ in 0..400 {
            player.tap(&[buttons[random.next_u32() as usize % buttons.len()]]);
            player.app.thin_street(0.0);
            if player.page() == Some(Page::Export) || player.app.photo_shot().is_some() {
                // No film or picture is to be made.
                player.tap(&[East]);
            }
            player.update(0.12);
            let shapes = frame(&context, &mut player, SIZE, Vec::new());
            assert!(!shapes.iter().any(|shape| shape.visual_bounding_rect().any_nan()), "{overrides:?}");
            player.app.presentation().fill(&mut scene);
            assert!(scene.overlay.on_top.iter().all(|stroke| stroke.to.is_finite()), "{overrides:?}");
            assert!(player.app.presentation().view(1.5).clip_from_view().is_finite(), "{overrides:?}");
        }
    }
}
