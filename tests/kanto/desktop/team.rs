//! The team's modes through the menus and the pads: together, the tournament, the challenges and the ghost.

use gilrs::Axis::{LeftStickX, LeftStickY};
use gilrs::Button::{self, DPadDown, DPadRight, East, North, RightTrigger2, South, Start};
use kanto::game::challenge::{Challenge, Date};
use kanto::game::difficulty::Difficulty;
use kanto::game::scores::Trial;
use kanto::game::tournament::{PLAYER, Round};
use kanto::i18n::Text;
use kanto::input::{PadId, PadSignal, Signal};
use kanto::scene::{Camera, Look};
use kanto::sim::team::RAISED_AT;
use kanto::sim::{Mode, Prop, Technique};
use kanto::ui::menu::{Choice, Item, Notice, Page};
use kanto::ui::options::Setting;
use winit::keyboard::KeyCode;

use super::hud::says;
use super::player::{FRAME, Player};

impl Player {
    pub fn tap_on(&mut self, pad: PadId, button: Button) {
        for pressed in [true, false] {
            self.signal(Signal::Pad(pad, PadSignal::Button { button, pressed }));
            self.update(0.0);
        }
    }

    /// Steers against the wind with one pad, so that the pole is still enough to hand over.
    fn steady_with(&mut self, pad: PadId, seconds: f64) {
        for _ in 0..(seconds / FRAME) as usize {
            let push = (self.bearer().drift * -3.0).clamp_length_max(1.0);
            self.signal(Signal::Pad(pad, PadSignal::Axis(LeftStickX, push.x)));
            self.signal(Signal::Pad(pad, PadSignal::Axis(LeftStickY, -push.y)));
            self.update(FRAME);
        }
    }

    fn bearer(&self) -> kanto::snapshot::Bearer {
        self.snapshot().bearer.unwrap()
    }

    /// On the tournament's page, until no other town has anything left to do.
    pub fn wait_for_the_others(&mut self) {
        while self.app.scores().tournament.fixtures().any(|fixture| fixture.town() != PLAYER) {
            assert_eq!(self.page(), Some(Page::Tournament));
            self.update(0.1);
        }
    }

    pub fn continue_tournament(&mut self) {
        self.choose(&[Item::Choose(Choice::ContinueTournament, Text::Tournament)]);
    }

    /// Two pads and the keyboard, in the relay, with the pole raised.
    fn three_together() -> Self {
        let mut player = Self::at_the_title();
        player.open(&[Page::TeamEvents, Page::Together]);
        player.pick(Text::TeamRelay);
        assert_eq!(player.app.menu().unwrap().notice, Some(Notice::Plain(Text::NeedsAnotherPlayer.into())));
        // The second copy of a pad that appears twice is not a second player.
        player.tap_on(7, South);
        assert_eq!(player.app.controls().seats().count(), 1);
        player.wait(0.5);
        player.tap_on(1, South);
        player.wait(0.5);
        player.type_key(KeyCode::KeyJ);
        assert_eq!((player.app.controls().seats().count(), player.page()), (3, Some(Page::Together)));
        player.pick(Text::TeamRelay);
        player.wait(RAISED_AT + 0.5);
        player
    }
}

#[test]
fn together_each_device_plays_only_its_own_bearer_and_the_computer_plays_the_rest() {
    let mut player = Player::three_together();
    player.signal(Signal::Pad(1, PadSignal::Axis(LeftStickX, 1.0)));
    player.signal(Signal::Key { code: KeyCode::KeyW, pressed: true });
    player.tap_on(1, North);
    player.type_key(KeyCode::KeyF);
    player.wait(0.5);
    assert_eq!(
        (player.snapshot().input.length(), player.bearer().technique, player.bearer().wants_hand_over),
        (0.0, Technique::Nagashi, false)
    );
    assert!(says(&mut player, Text::PlayersTurn.with("number", 1)));
    player.signal(Signal::Key { code: KeyCode::KeyW, pressed: false });
    player.signal(Signal::Pad(1, PadSignal::Axis(LeftStickX, 0.25)));

    player.tap_on(0, RightTrigger2);
    player.steady_with(0, 5.0);
    player.signal(Signal::Pad(0, PadSignal::Axis(LeftStickX, -1.0)));
    player.update(FRAME);
    assert!(player.bearer().number == 1 && player.snapshot().input.x > 0.0);
    assert_eq!(player.app.controls().pad_in_hand(), Some(1));
    player.signal(Signal::Pad(1, PadSignal::Axis(LeftStickX, 0.0)));
    player.steady_with(1, 4.0);
    player.tap_on(1, RightTrigger2);
    player.steady_with(1, 6.0);
    assert_eq!((player.bearer().number, player.snapshot().input.length()), (2, 0.0));
    player.type_key(KeyCode::KeyF);
    player.wait(8.0);
    player.tap_on(0, North);
    player.wait(1.0);
    assert_eq!((player.bearer().number, player.bearer().technique), (3, Technique::Nagashi));
    assert!(
        says(&mut player, Text::ComputersTurn.with("number", 4)) && player.live().run().outcome().is_none()
    );
    player.tap_on(1, Start);
    assert_eq!(player.page(), Some(Page::Pause));
}

#[test]
fn a_waiting_players_pad_that_is_unplugged_pauses_and_its_replacement_takes_his_seat() {
    let mut player = Player::three_together();
    player.signal(Signal::Pad(1, PadSignal::Unplugged));
    player.update(FRAME);
    assert_eq!(player.app.menu().unwrap().notice, Some(Notice::PadLost));
    player.signal(Signal::Pad(4, PadSignal::Plugged));
    player.wait(3.5);
    player.tap_on(0, RightTrigger2);
    player.wait(5.0);
    assert_eq!((player.bearer().number, player.app.controls().pad_in_hand()), (1, Some(4)));
}

#[test]
fn the_hand_over_and_the_prop_give_their_buttons_to_the_lab_while_it_is_open() {
    let mut player = Player::in_a_run(&["team.size=2", "team.raise=false", "model=rigid"]);
    player.tap(&[DPadDown, DPadRight, RightTrigger2, DPadDown]);
    player.wait(0.5);
    assert_eq!((player.bearer().prop, player.bearer().wants_hand_over), (Prop::None, false));
    player.tap(&[DPadRight, RightTrigger2]);
    player.wait(0.5);
    assert_eq!((player.bearer().prop, player.bearer().wants_hand_over), (Prop::Fan, true));
}

#[test]
fn the_view_glides_through_a_hand_over_and_a_fitting() {
    let mut player = Player::in_a_run(&["team.size=5", "team.raise=false", "model=modal", "control=auto"]);
    let eye = |player: &Player| {
        let (dimensions, snapshot) = player.app.subject();
        Camera::Bearer.view(dimensions, snapshot, Look::default(), 1.78).position
    };
    for button in [RightTrigger2, Button::RightTrigger, RightTrigger2] {
        player.tap(&[button]);
        for _ in 0..600 {
            let before = eye(&player);
            player.update(FRAME);
            assert!(
                eye(&player).distance(before) < 2.8 * FRAME as f32,
                "{} m at {} s",
                eye(&player).distance(before),
                player.time()
            );
        }
    }
    assert_eq!((player.bearer().number, player.snapshot().extensions), (2, 1));
}

#[test]
#[ignore = "slow tier: plays two rounds, and simulates the other towns"]
fn the_tournament_is_kept_between_launches_and_a_fall_ends_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    player.open(&[Page::TeamEvents, Page::Tournament]);
    player.continue_tournament();
    player.perform(160.0);
    let score = player.live().run().score();
    player.close();

    let mut player = Player::at_home_in(folder.path());
    assert_eq!(player.app.scores().tournament.score_of(PLAYER), score);
    player.open(&[Page::TeamEvents, Page::Tournament]);
    player.continue_tournament();
    assert_eq!(player.app.menu().unwrap().notice, Some(Notice::Plain(Text::OthersPerforming.into())));
    player.wait_for_the_others();
    assert_eq!(player.app.scores().tournament.players_fixture().unwrap().round(), Round::QuarterFinal);
    player.step(Setting::TournamentDifficulty, DPadRight);
    player.continue_tournament();
    player.wait(RAISED_AT);
    player.perform_and_drop(1.0);
    assert_eq!(player.snapshot().rival.unwrap().flags, Some([false; 7]));
    player.open(&[Page::Tournament]);
    player.wait_for_the_others();
    assert!(
        says(&mut player, Text::YourPlace.with("place", 5))
            && player.app.scores().tournament.champion().is_some()
    );
    player.continue_tournament();
    assert_eq!(player.app.scores().tournament.players_fixture().unwrap().round(), Round::Qualifying);
    assert_eq!(player.app.scores().divisions().count(), 0, "a round sets no best");
}

#[test]
fn a_challenge_keeps_its_best_for_each_difficulty_and_slow_motion_sets_none() {
    let (folder, trial) = (tempfile::tempdir().unwrap(), Trial::Challenge(Challenge::Rescue));
    let mut player = Player::at_home_in(folder.path());
    player.choose(&[Item::Open(Page::Challenges), Item::Challenge(Challenge::Rescue)]);
    player.tap(&[DPadDown, Button::DPadLeft]);
    player.wait(0.2);
    player.tap(&[DPadDown]);
    player.perform(36.0);
    assert!(says(&mut player, Text::AboutMarkedAsPractice));
    assert_eq!(player.app.scores().trial_best(trial, Difficulty::Guided), None);
    player.wait(1.0);
    player.pick(Text::TryAgain);
    player.perform(36.0);
    assert!(
        player.page() == Some(Page::ChallengeResult(Challenge::Rescue)) && says(&mut player, Text::NewBest)
    );
    let points = player.game().challenge.unwrap().points();
    let later = Player::at_home_in(folder.path());
    let bests = [Difficulty::Guided, Difficulty::Easy]
        .map(|difficulty| later.app.scores().trial_best(trial, difficulty));
    assert_eq!(bests, [Some(points), None]);
}

#[test]
fn the_wind_of_the_day_is_played_and_scored_under_its_date() {
    let mut player = Player::at_the_title();
    player.today = Date(20270805);
    player.open(&[Page::Challenges]);
    player.step(Setting::ClassDifficulty, DPadRight);
    player.pick(Text::WindOfTheDay);
    assert_eq!(*player.live().run().scenario(), Date(20270805).scenario(Difficulty::Easy));
    player.tap(&[South]);
    player.perform_and_drop(16.0);
    let best = |date| player.app.scores().trial_best(Trial::WindOfTheDay(Date(date)), Difficulty::Easy);
    assert_eq!([best(20270805), best(20270806)], [player.live().run().score(), None]);
}

#[test]
fn the_free_routine_takes_a_flower_hat_and_its_ghost_shows_the_gap_in_points() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_home_in(folder.path());
    player.open(&[Page::TeamEvents, Page::Programme(Mode::Free)]);
    player.step(Setting::FlowerHat, DPadRight);
    player.step(Setting::ClassDifficulty, DPadRight);
    player.pick(Text::Begin);
    player.tap(&[South]);
    player.perform(18.0);
    let earned = player.live().run().score().unwrap();
    player.perform_and_drop(1.0);
    assert!(player.live().run().dimensions().flower_hat && says(&mut player, Text::NewBest));
    player.wait(1.0);
    player.tap(&[East]);
    player.pick(Text::ToTitle);
    player.open(&[Page::TeamEvents, Page::Programme(Mode::Free)]);
    player.pick(Text::BeginWithGhost);
    player.perform(18.0);
    assert!(
        earned > 1.0
            && says(
                &mut player,
                Text::Behind.with("name", Text::Ghost).with("value", format!("{earned:.1}"))
            )
    );
}
