//! The tournament, the challenges and the wind of the day, without the menus.

use glam::{DVec2, Vec3Swizzles};
use kanto::game::challenge::{Challenge, Date};
use kanto::game::difficulty::Difficulty;
use kanto::game::flags::Flags;
use kanto::game::medal::Medal;
use kanto::game::scores::Scores;
use kanto::game::tournament::{Decision, Fixture, PLAYER, Round, Tournament};
use kanto::run::{Coach, Heat, Run};
use kanto::sim::math::random::{Random, Stream};
use kanto::sim::{Command, Input, Model, Preset, Scenario, Technique};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::novice::{Novice, TICKS_PER_LOOK};

/// Decides every fixture by a table of strengths, with no simulation.
fn decide_by(tournament: &mut Tournament, strengths: &[f64; 16]) {
    loop {
        let Some(fixture) = tournament.fixtures().last() else { return };
        let scores = match fixture {
            Fixture::Qualifier { town } => [strengths[town], 0.0],
            Fixture::Bout { red, white, .. } => [strengths[red], strengths[white]],
        };
        tournament.record(fixture, Decision { scores, flags: Flags([scores[0] > scores[1]; 7]) });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

    #[test]
    fn the_strongest_town_wins_and_the_players_place_follows_from_his_strength(strengths in prop::array::uniform16(0.0..50.0f64)) {
        let mut scores = Scores::default();
        decide_by(&mut scores.tournament, &strengths);
        let tournament = &scores.tournament;
        let stronger = strengths.iter().filter(|&&other| other > strengths[PLAYER]).count();
        let place = [1, 2, 3, 3, 5, 5, 5, 5].get(stronger).copied().unwrap_or(stronger + 1);
        prop_assert_eq!((tournament.champion(), tournament.place()), (Some(tournament.standings()[0]), Some(place)));
        prop_assert_eq!(tournament.next().class(Difficulty::Easy).size, if place <= 2 { Preset::Kowaka } else { Preset::Yowaka });
        prop_assert_eq!(tournament.cups(), [u32::from(place == 1), 0, 0, 0]);
        prop_assert_eq!(Scores::parse(&scores.to_toml()), Ok(scores));
    }
}

#[test]
fn a_winner_climbs_through_the_four_sizes_and_meets_new_winds() {
    let (mut tournament, mut met) = (Tournament::default(), Vec::new());
    for _ in 0..5 {
        let scenario = tournament.scenario(tournament.players_fixture().unwrap(), Difficulty::Easy);
        met.push((scenario.rig.preset.key(), scenario.seed));
        decide_by(&mut tournament, &std::array::from_fn(|town| 40.0 - town as f64));
        // A round that is played again changes nothing.
        let before = tournament.clone();
        tournament.record(Fixture::Qualifier { town: PLAYER }, Decision::default());
        assert_eq!(tournament, before);
        tournament = tournament.next();
    }
    assert_eq!(Vec::from_iter(met.iter().map(|it| it.0)), ["yowaka", "kowaka", "chuwaka", "owaka", "owaka"]);
    assert!(met.is_sorted_by(|a, b| a.1 < b.1) && tournament.cups() == [1, 1, 1, 2]);
}

#[test]
fn a_scores_file_with_an_impossible_tournament_is_refused() {
    let file = |rest: &str| Scores::parse(&format!("version = 2\n[tournament]\nedition = 0\n{rest}"));
    assert!(file("level = 3").is_ok());
    for rest in [
        "level = 4",
        "level = 0\nqualifying = [{town = 16, score = 3.0}]",
        "level = 0\nqualifying = [{town = 1, score = nan}]",
        "level = 0\nqualifying = [{town = 1, score = 3.0}, {town = 1, score = 4.0}]",
        "level = 0\nbouts = [{index = 0, scores = [1.0, 2.0], flags = [true, true, true, true, true, true, true]}]",
    ] {
        assert_eq!(file(rest), Err("its tournament could not have been played".to_owned()), "{rest}");
    }
}

/// A novice plays a run to its end. His thumb wanders by `clumsiness` of the stick's travel, twice a second.
fn perform(scenario: &Scenario, clumsiness: f64) -> Run {
    let mut run = Run::new(&Scenario { model: Model::Modal, ..scenario.clone() }).unwrap();
    let (mut novice, mut thumb) = (Novice::new(1), Random::new(scenario.seed, Stream::Sparks));
    let (mut stick, mut error) = (DVec2::ZERO, DVec2::ZERO);
    while !run.is_decided() {
        if run.state().tick.is_multiple_of(TICKS_PER_LOOK) {
            let mut shown = run.snapshot();
            shown.bearer.as_mut().unwrap().cue = None;
            stick = novice.read(&shown, run.scenario(), None);
        }
        if run.state().tick.is_multiple_of(120) {
            error = thumb.vector().xy() * clumsiness;
        }
        let command =
            run.observation().and_then(|observation| kanto::game::auto_command(run.rig(), &observation));
        run.tick(Input::new(stick + error, command));
    }
    run
}

fn simulate_the_others(tournament: &mut Tournament) {
    while let Some(heat) = Heat::next_in(tournament) {
        let mut heat = heat.unwrap();
        tournament.record(heat.fixture, heat.advance(u64::MAX).unwrap());
    }
}

#[test]
fn a_heat_gives_the_same_result_in_any_slices_and_is_the_run_that_a_player_would_meet() {
    let tournament = Tournament::default();
    let [mut whole, mut sliced] = [(); 2].map(|()| Heat::next_in(&tournament).unwrap().unwrap());
    let decision = whole.advance(u64::MAX).unwrap();
    assert_eq!(std::iter::repeat_with(|| sliced.advance(777)).flatten().next(), Some(decision));

    let mut scenario = tournament.scenario(whole.fixture, Difficulty::Guided);
    scenario.rival = Some(tournament.team_of(whole.fixture.town()));
    assert_eq!(perform(&scenario, 0.0).decision().unwrap().scores[1], decision.scores[0]);
}

/// With `--nocapture` this prints a table in `docs/modes.md`.
#[test]
#[ignore = "slow tier: plays whole tournaments"]
fn a_players_place_rises_with_his_precision() {
    let mut first = Tournament::default();
    for _ in 0..4 {
        let mut field = first.clone();
        simulate_the_others(&mut field);
        let play = |&clumsiness: &f64| {
            let (mut tournament, mut last_round) = (field.clone(), Round::Qualifying);
            while let Some(fixture) = tournament.players_fixture() {
                let run = perform(&tournament.scenario(fixture, Difficulty::Easy), clumsiness);
                tournament.record(fixture, run.decision().unwrap());
                simulate_the_others(&mut tournament);
                last_round = fixture.round();
            }
            (tournament.place().unwrap(), last_round, tournament.score_of(PLAYER).unwrap())
        };
        let results: Vec<_> = [0.3, 0.15, 0.07, 0.0].par_iter().map(play).collect();
        let rivals =
            Vec::from_iter(field.standings()[..15].iter().map(|&town| field.score_of(town).unwrap()));
        println!(
            "{:?}: {results:?}; the rivals qualify with {rivals:.0?}",
            field.class(Difficulty::Easy).size
        );
        assert!(
            results.is_sorted_by(|clumsy, precise| clumsy.0 >= precise.0)
                && results[0].0 > 8
                && results[3].0 <= 5
        );
        decide_by(&mut first, &std::array::from_fn(|town| 40.0 - town as f64));
        first = first.next();
    }
}

/// The points of a novice who does as the banner says, or of a player who does nothing. `None` after a fall.
fn attempt(challenge: Challenge, difficulty: Difficulty, plays: bool) -> Option<f64> {
    let mut run = Run::new(&Scenario { model: Model::Modal, ..challenge.scenario(difficulty) }).unwrap();
    let (mut coach, mut novice) = (Coach::for_challenge(challenge), Novice::new(1));
    while !coach.challenge()?.is_finished() {
        let bearer = run.state().bearer.as_ref().filter(|_| run.outcome().is_none())?;
        let rests = challenge == Challenge::TiredArm && (14.0..32.0).contains(&run.seconds());
        let advice =
            if rests { Some(Command::Technique(Technique::Shoulder)) } else { coach.challenge()?.advice };
        let input = Input::new(novice.stick(bearer.cue), advice.filter(|_| run.state().tick % 120 == 60));
        run.tick(if plays { input } else { Input::default() });
        coach.observe(&run);
    }
    Some(coach.challenge()?.points())
}

#[test]
fn each_challenge_is_under_a_minute_and_gives_gold_to_skill_and_no_more_than_bronze_to_idleness() {
    let rows: Vec<_> = (Challenge::ALL.par_iter())
        .map(|&it| {
            (
                it,
                [
                    attempt(it, Difficulty::Guided, true),
                    attempt(it, Difficulty::Easy, true),
                    attempt(it, Difficulty::Guided, false),
                ],
            )
        })
        .collect();
    println!("{}", Vec::from_iter(rows.iter().map(|row| format!("{row:?}"))).join("\n"));
    for (challenge, points) in rows {
        let [guided, easy, idle] =
            points.map(|points| points.and_then(|points| challenge.standards().medal(points)));
        assert!(challenge.length() < 60.0 && idle <= Some(Medal::Bronze), "{challenge:?}");
        assert!(
            guided.min(easy) >= Some(Medal::Silver) && guided.max(easy) == Some(Medal::Gold),
            "{challenge:?}"
        );
    }
}

#[test]
fn the_wind_of_the_day_depends_on_the_date_alone() {
    let air = |date| Date(date).scenario(Difficulty::Easy).air;
    assert_eq!(
        (air(20270803), Date(20270803).key()),
        (Date(20270803).scenario(Difficulty::Guided).air, "2027-08-03".to_owned())
    );
    let speeds = Vec::from_iter((20270801..=20270831).map(|date| air(date).wind_speed));
    assert!(speeds.iter().all(|speed| (0.4..=1.8).contains(speed)));
    assert!(speeds.iter().any(|&speed| speed < 0.7) && speeds.iter().any(|&speed| speed > 1.5));
}
