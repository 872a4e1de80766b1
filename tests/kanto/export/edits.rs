//! Films of several shots: their files, their length, their pictures and their sound.

use kanto::i18n::Language;
use kanto::platform::storage::open_replay;
use kanto::replay::Replay;
use kanto::viewer::edit::{Angle, Edit};
use kanto::viewer::library::Origin;
use proptest::prelude::*;

use super::film::{LIVELY, SMALL, blurred_difference, difference};
use super::{Desk, assert_says, succeed};

const FILM: &str = r#"
title = { text = "秋田竿燈まつり", seconds = 0.5 }

[[shot]]  # The fall comes first.
from = 2.0
to = 2.5
camera = "audience"
speed = 0.5
caption = "-vf 'drawtext' %{pts} $(touch x) <b>&"

[[shot]]
from = 0.25
to = 1.25
camera = "close"
speed = 2

[[shot]]
from = 1.0
to = 1.5
camera = "free"
start = { position = [0, 2, -15], yaw = 180, pitch = 15 }
end = { position = [6, 4, -9], yaw = 150, pitch = 10, field = 40 }
"#;

impl Desk {
    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }
}

#[test]
fn an_edited_film_is_as_long_as_its_parts_and_each_shot_shows_its_own_moment() {
    let desk = Desk::with_replay(LIVELY);
    desk.write("film.toml", FILM);
    succeed(&mut desk.export(&format!("--edit film.toml -o out.mp4 {SMALL} --quality low --fps 4")));
    for stream in desk.streams("out.mp4") {
        assert_eq!(stream["duration"], "2.500000", "0.5 s, and shots of 1, 0.5 and 0.5 s");
    }
    let frames = desk.frames("out.mp4", [128, 72]);
    let still = desk.still(&format!("{SMALL} --quality low --at 0.75 --camera close"));
    let errors: Vec<_> = frames.iter().map(|frame| blurred_difference(frame, &still)).collect();
    assert!(errors[7] < 1.5 && errors[5].min(errors[8]) > 5.0, "{errors:?}");
    assert!(difference(&frames[8], &frames[9]) > 3.0, "the free camera glides");
    assert_eq!(desk.names(), ["film.toml", "out.mp4", "run.mcap", "still.png"]);
}

#[test]
fn the_sound_neither_clicks_nor_drops_out_at_a_cut() {
    let desk = Desk::with_replay("--seconds 12 --set model=modal");
    let shot = |from: f64, camera: &str| {
        format!("[[shot]]\nfrom = {from}\nto = {}\ncamera = '{camera}'\n", from + 1.0)
    };
    desk.write("film.toml", &[shot(3.1, "close"), shot(9.3, "close"), shot(5.7, "close")].concat());
    let sound = desk.sound("--edit film.toml", "anull");
    let steepest = |from: f64, to: f64| {
        let samples = &sound.0[(from * 48e3) as usize..(to * 48e3) as usize];
        samples.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
    };
    for cut in [1.0, 2.0] {
        assert!(steepest(cut - 0.002, cut + 0.002) < steepest(cut - 0.5, cut - 0.002), "a click at {cut} s");
        assert!(sound.level(cut..cut + 0.1) > 0.4 * sound.level(cut - 0.5..cut + 0.5), "a gap at {cut} s");
    }
}

#[test]
fn a_mistake_in_an_edit_is_named_with_its_line() {
    let desk = Desk::with_replay("--seconds 3 --set model=rigid");
    for (text, expected) in [
        ("", "no [[shot]]"),
        ("[[shot]]\nfrom = 1\nto = 9", "film.toml:3: `shot[0].to` is 9, outside the replay"),
        ("[[shot]]\nfrom = 2\nto = 1", "film.toml:3: `shot[0].to` must be after `from`"),
        ("[[shot]]\nto = 1", "`shot[0].from` is missing"),
        (
            "[[shot]]\nform = 0\nto = 1",
            "film.toml:2: unknown key `shot[0].form`; did you mean `shot[0].from`?",
        ),
        ("[[shot]]\nfrom = 0\nto = 1,5", "a number has a comma"),
        ("[[shot]]\nfrom = 0\nto = 1\ncamera = 'audiance'", "did you mean `audience`?"),
        ("[[shot]]\nfrom = 0\nto = 1\ncamera = 'free'", "needs a `start`"),
        ("[[shot]]\nfrom = 0\nto = 1\nstart = { position = [0, -1, 0] }", "`shot[0].start.position`"),
        ("[[shot]]\nfrom = 0\nto = 1\nspeed = 0", "`shot[0].speed` must be"),
        ("[[shot]]\nfrom = 0\nto = 1\ntitle = { text = 'late' }", "above the first"),
        ("title = 'plain'", "`title` must be a table"),
    ] {
        desk.write("film.toml", text);
        assert_says(&mut desk.export("--edit film.toml -o out.mp4"), 2, expected);
    }
    desk.write("film.toml", FILM);
    assert_says(&mut desk.export("--edit film.toml -o out.png"), 2, ".mp4 or .gif");
    assert_says(&mut desk.export("--edit film.toml -o out.mp4 --from 1"), 2, "its own times");
    assert_says(&mut desk.export("--edit none.toml -o out.mp4"), 2, "none.toml: cannot read");
    assert_eq!(desk.names(), ["film.toml", "run.mcap"]);
}

#[test]
#[ignore = "slow tier: it starts the renderer several times"]
fn a_caption_takes_from_the_systems_fonts_what_the_bundled_one_lacks() {
    let desk = Desk::with_replay("--seconds 1 --set model=rigid");
    // Two boxes would look alike.
    let [one, other] = ["髙", "﨑"].map(|rare| {
        desk.write("film.toml", &format!("title = {{ text = '{rare}' }}\n[[shot]]\nfrom = 0\nto = 0.1"));
        let said =
            super::finish(&mut desk.export("--edit film.toml -o out.gif --force --fps 0.3 --quality low"), 0)
                .stderr;
        assert!(said.is_empty(), "scripts/test installs a font: {}", String::from_utf8_lossy(&said));
        desk.read("out.gif")
    });
    assert!(one != other);
    desk.write("film.toml", "[[shot]]\nfrom = 0\nto = 0.04\ncaption = \"\\U0010FFFD\"");
    assert_says(
        &mut desk.export(&format!("--edit film.toml -o out.gif --force {SMALL}")),
        0,
        "no font on this system",
    );
}

fn demonstration() -> Replay {
    open_replay(&Origin::Demonstration).unwrap()
}

#[test]
fn an_edit_that_is_written_back_keeps_its_comments_and_reads_the_same() {
    let replay = demonstration();
    let mut edit = Edit::parse("film", FILM, &replay).unwrap();
    (edit.clips[0].to, edit.clips[1].caption) = (3.0, "\"two\"\nlines # \\".to_owned());
    edit.clips.push(edit.clips[2].clone());
    let text = edit.to_toml(Some(FILM));
    assert!(
        text.contains("# The fall comes first.") && Edit::parse("film", &text, &replay).unwrap() == edit,
        "{text}"
    );
    assert_eq!(Edit::parse("film", &edit.to_toml(None), &replay).unwrap(), edit);

    let typed = "# Top\ntitle = { text = 'a' }\n\n# One\n[[shot]]\nfrom = 1\nto = 2\n\n# Two\n[[shot]]\nfrom = 3\nto = 4\n\
        [shot.start]\nposition = [1, 2, 3]\n\n# Three\n[[shot]]\nfrom = 5\nto = 6\n";
    let clips = Edit::parse("typed", typed, &replay).unwrap().clips;
    let changed = Edit { title: None, clips: vec![clips[2].clone(), clips[1].clone()] };
    let text = changed.to_toml(Some(typed));
    assert_eq!(Edit::parse("typed", &text, &replay).unwrap(), changed, "{text}");
    let lines = Vec::from_iter(
        text.lines().filter(|line| line.starts_with(['#', 'f']) && !line.starts_with("field")),
    );
    assert_eq!(lines, ["# Top", "# Three", "from = 5.0", "# Two", "from = 3.0"]);
}

#[test]
fn a_highlight_lasts_thirty_seconds_in_order_with_no_cut_to_the_same_camera() {
    let runs = [
        "--seconds 160 --set mode=team --set model=modal",
        "--seconds 40 --set model=modal",
        "--seconds 10 --set support.kind=clamped --set model=rigid",
        "--seconds 30 --set model=modal --set script=[{at=15,wind_speed=9}]",
    ];
    for run in runs {
        let replay = Replay::open(&Desk::with_replay(run).path("run.mcap")).unwrap();
        let edit = kanto::ui::text::highlight(&replay, Language::English);
        assert!((edit.seconds() - 30.0).abs() < 1e-9, "{run}: {edit:?}");
        assert!(
            edit.clips.windows(2).all(|two| two[0].to <= two[1].from && two[0].angle != two[1].angle),
            "{edit:?}"
        );
        assert_eq!(Edit::parse("highlight", &edit.to_toml(None), &replay).unwrap(), edit);
        if let Some((fall, _)) = replay.ending() {
            assert!(
                edit.clips.last().is_some_and(|it| it.speed < 1.0 && (it.from..it.to).contains(&fall)),
                "{edit:?}"
            );
        }
        assert_eq!(edit.text().contains("next bearer"), run.contains("team"));
        assert!(edit.clips.iter().all(|clip| clip.angle != Angle::Recorded));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_edit_is_refused_or_gives_a_cue_inside_the_replay(at in 0..FILM.len(), junk in "[-0-9.e\\[\\]{}=,\"\n]{0,4}") {
        let (replay, at) = (demonstration(), FILM.floor_char_boundary(at));
        if let Ok(edit) = Edit::parse("film", &[&FILM[..at], &junk, &FILM[at..]].concat(), &replay) {
            let last = edit.cue(edit.seconds()).map_or(0.0, |cue| cue.time);
            prop_assert!((replay.start()..=replay.end()).contains(&last));
        }
    }
}
