//! Whether `direct` can be played: by a model player who follows the cue late, through noisy tracking.

use std::collections::VecDeque;

use glam::{Vec3, vec3};
use kanto::app::App;
use kanto::game::lesson::Lesson;
use kanto::input::Action;
use kanto::platform::headset::carry::is_in_hand;
use kanto::settings::Comfort;
use kanto::sim::Control;
use kanto::sim::technique::Technique;
use kanto::snapshot::Pose;
use kanto::ui::Request;

use super::wearer::{FRAME, HEAD, RIGHT, Wearer, source, standing, tracked};

/// How late he sees the cue, and the lags with which his hand and his whole body get anywhere, s.
const DELAY: f64 = 0.23;
const LAGS: [f32; 2] = [0.1, 0.2];
/// How far he moves either from its place, m.
const REACH: f32 = 0.4;
/// His hand's top speed, m/s, and where it hangs from his eyes while his body has the pole, m.
const FASTEST: f32 = 1.5;
const HANGING: Vec3 = vec3(0.25, -0.75, 0.0);
/// Of the tracking, m.
const JITTER: f32 = 0.001;

struct Carrier {
    wearer: Wearer,
    /// Where the cue has asked for the butt, from the stance.
    seen: VecDeque<Vec3>,
    /// In his room.
    hand: Vec3,
    head: Vec3,
    frames: u32,
}

impl Carrier {
    fn new(mut wearer: Wearer) -> Self {
        wearer.move_hand(wearer.butt());
        wearer.player_rig.recentre();
        let seen = VecDeque::from(vec![Vec3::ZERO; (DELAY / FRAME).round() as usize]);
        Self { hand: wearer.butt(), head: HEAD, wearer, seen, frames: 0 }
    }

    fn in_a_run(overrides: &[&str]) -> Self {
        Self::new(Wearer::in_a_run(&[&["control=direct", "air.wind_speed=1"], overrides].concat()))
    }

    fn is_playing(&self) -> bool {
        self.wearer.app.menu().is_none() && self.wearer.bearer().holding
    }

    fn frame(&mut self) {
        let wearer = &mut self.wearer;
        let (bearer, cue) =
            (wearer.bearer(), wearer.player_rig.cue(&wearer.app).unwrap_or_default().as_vec2());
        let stance = vec3(bearer.stance.x as f32, 0.0, bearer.stance.y as f32);
        let from_stance = wearer.snapshot().support.as_vec3().with_y(0.0) - stance;
        self.seen.push_back(from_stance + vec3(cue.x, 0.0, cue.y));
        let wanted = self.seen.pop_front().unwrap().clamp_length_max(REACH);
        let under_the_pole = wearer.player_rig.play_space().world_from_floor().inverse() * stance;
        let (hand, head) = match (is_in_hand(bearer.technique), wearer.player_rig.awaits_hand()) {
            (true, false) => (under_the_pole.with_y(self.hand.y) + wanted, HEAD),
            (true, true) => (wearer.butt(), HEAD + wanted),
            (false, _) => (self.head + HANGING, HEAD + wanted),
        };
        self.hand += ((hand - self.hand) / LAGS[0]).clamp_length_max(FASTEST) * FRAME as f32;
        self.head += (head - self.head) / LAGS[1] * FRAME as f32;

        self.frames += 1;
        let noise =
            |salt| (self.frames.wrapping_mul(2_654_435_761).rotate_left(salt) % 201) as f32 / 100.0 - 1.0;
        let jitter = vec3(noise(3), noise(11), noise(19)) * JITTER;
        wearer.move_hand(self.hand + jitter);
        wearer.input.head = tracked(Pose::at(self.head + jitter));
        wearer.wait(FRAME);
    }

    /// Says whether he still has the pole after so long.
    fn holds(&mut self, seconds: f64) -> bool {
        (0..(seconds / FRAME) as usize).all(|_| {
            self.frame();
            self.is_playing()
        })
    }

    fn report(&self) -> String {
        let run = self.wearer.live().run();
        format!(
            "{:?} at {:.1} s, {:.1} m from the mark",
            run.outcome(),
            run.seconds(),
            self.wearer.bearer().stance.length()
        )
    }
}

fn in_the_lesson() -> Carrier {
    let mut wearer = Wearer::new(App::at_title(source(&[])).unwrap(), Comfort::default(), 0.0, standing());
    wearer.app.thin_street(0.0);
    wearer.tap(RIGHT, |hand| hand.a = true);
    assert_eq!(wearer.live().coach().progress().map(|it| it.lesson), Some(Lesson::Direct));
    Carrier::new(wearer)
}

#[test]
fn the_title_offers_the_lesson_which_is_passed_by_following_the_ring_and_not_by_standing_still() {
    let mut idle = in_the_lesson().wearer;
    idle.wait(30.0);
    assert!(!idle.bearer().holding && !idle.app.scores().has_passed(Lesson::Direct));

    let mut novice = in_the_lesson();
    novice.holds(120.0);
    assert!(novice.wearer.app.scores().has_passed(Lesson::Direct), "{}", novice.report());
    // The first item of the page that follows is free practice.
    novice.wearer.wait(2.0);
    novice.wearer.tap(RIGHT, |hand| hand.a = true);
    let app = &novice.wearer.app;
    assert!(
        app.control() == Control::Direct
            && app.is_under_way()
            && app.live_run().unwrap().coach().progress().is_none()
    );
}

#[test]
fn every_technique_can_be_held_near_the_mark_in_a_breeze() {
    for technique in Technique::ALL {
        let mut carrier = Carrier::in_a_run(&[&format!("support.technique={}", technique.key())]);
        let held = carrier.holds(20.0);
        assert!(held && carrier.wearer.bearer().stance.length() < 1.0, "{technique:?}: {}", carrier.report());
    }
}

#[test]
fn he_can_go_through_the_techniques_and_add_an_extension() {
    let mut carrier = Carrier::in_a_run(&[]);
    let changes =
        [Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Nagashi].map(Action::Technique);
    for action in changes.into_iter().chain([Action::AddExtension, Action::Technique(Technique::Hand)]) {
        carrier.wearer.request(Request::Act(action));
        assert!(carrier.holds(8.0), "{action:?}: {}", carrier.report());
    }
    assert!(carrier.wearer.snapshot().extensions == 1 && !carrier.wearer.player_rig.awaits_hand());
}

/// Under a straight pole in still air, which stands for as long as nothing disturbs it.
fn standing_under(technique: Technique) -> Wearer {
    let chosen = format!("support.technique={}", technique.key());
    let mut wearer = Wearer::in_a_run(&["control=direct", "rig.crook=0", &chosen]);
    wearer.move_hand(wearer.butt());
    wearer.player_rig.recentre();
    wearer.wait(0.5);
    wearer
}

#[test]
fn a_change_of_technique_does_not_push_the_butt_aside_wherever_the_hand_goes() {
    use Technique::*;
    for (from, to) in [(Hand, Forehead), (Forehead, Shoulder), (Shoulder, Hip), (Hip, Hand)] {
        let mut wearer = standing_under(from);
        wearer.request(Request::Act(Action::Technique(to)));
        wearer.wait(0.5);
        let hand = wearer.input.hands[RIGHT].grip.position.unwrap();
        for step in 0..300_u16 {
            wearer.move_hand(hand.move_towards(HEAD + HANGING, 0.01 * f32::from(step)));
            wearer.wait(FRAME);
            let aside = wearer.snapshot().support.with_y(0.0).length();
            assert!(aside < 0.01, "{from:?} to {to:?}: {aside} m");
        }
        assert_eq!(wearer.player_rig.awaits_hand(), to == Hand);
    }
}

#[test]
fn a_hand_that_comes_to_the_butt_takes_it_without_pushing_it() {
    let mut wearer = standing_under(Technique::Shoulder);
    wearer.request(Request::Act(Action::Technique(Technique::Hand)));
    wearer.move_hand(HEAD + HANGING);
    wearer.wait(4.0);
    assert!(wearer.player_rig.awaits_hand());
    let butt = wearer.butt();
    for step in 0..=60_u8 {
        wearer.move_hand((butt + Vec3::X * 0.4).move_towards(butt, 0.01 * f32::from(step)));
        wearer.wait(FRAME);
    }
    assert!(
        !wearer.player_rig.awaits_hand() && wearer.butt().distance(butt) < 0.01,
        "{}",
        wearer.butt() - butt
    );
    wearer.move_hand(butt - Vec3::X * 0.05);
    wearer.wait(0.5);
    assert!(wearer.butt().x < butt.x - 0.03, "the hand has it now");
}

#[test]
fn he_takes_the_pole_from_the_team_that_raises_it_and_plays_each_bearer_in_turn() {
    let mut carrier = Carrier::in_a_run(&["team.size=3"]);
    for bearer in [0, 1, 2, 0] {
        assert!(carrier.holds(12.0) && carrier.wearer.bearer().number == bearer, "{}", carrier.report());
        carrier.wearer.request(Request::Act(Action::HandOver));
    }
}
