//! `[town]`: from a scenario, through a replay, to the picture and the model.

use image::{RgbImage, Rgba, RgbaImage};
use kanto::game::scores::Class;
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::run::Run;
use kanto::sim::town::Crest;
use kanto::sim::{Mode, Scenario};

use super::{Desk, assert_says, succeed};

const TOWN: &str = "[town]\nname = '本町'\ncrest = 'secret-folder/crest.png'\ncolour = '#1f3fd0'\n";

/// With `town/town.toml`, whose crest is a green disc on a clear ground.
fn desk_with_a_town() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("town/secret-folder")).unwrap();
    std::fs::write(desk.path("town/town.toml"), TOWN).unwrap();
    let disc = |x: u32, y: u32| {
        Rgba([0, 200, 0, 255 * u8::from(x.abs_diff(50).pow(2) + y.abs_diff(40).pow(2) < 1500)])
    };
    RgbaImage::from_fn(100, 80, disc).save(desk.path("town/secret-folder/crest.png")).unwrap();
    desk
}

fn count(picture: &RgbImage, channel: usize) -> usize {
    let stands_out = |pixel: &&image::Rgb<u8>| {
        (0..3)
            .all(|other| other == channel || u16::from(pixel[channel]) > u16::from(pixel[other]) * 3 / 2 + 20)
    };
    picture.pixels().filter(|pixel| pixel.0.iter().all(|&it| it < 245)).filter(stands_out).count()
}

#[test]
fn a_town_travels_in_the_replay_without_its_path_and_changes_the_picture_but_not_the_run() {
    let desk = desk_with_a_town();
    let own = succeed(
        &mut desk.kanto("sim town/town.toml --seconds 1 --json --record run.mcap --set mode=contest"),
    );
    let plain = succeed(&mut desk.kanto("sim --seconds 1 --json --record plain.mcap --set mode=contest"));
    let hash = |json: &[u8]| serde_json::from_slice::<serde_json::Value>(json).unwrap()["state_hash"].clone();
    assert!(!hash(&own).is_null() && hash(&own) == hash(&plain));
    std::fs::remove_dir_all(desk.path("town")).unwrap();
    assert!(!desk.read("run.mcap").windows(6).any(|bytes| bytes == b"secret"));
    succeed(&mut desk.kanto("verify run.mcap"));

    let town = Replay::open(&desk.path("run.mcap")).unwrap().scenario().unwrap().town;
    let contest = Class::usual(Mode::Contest);
    assert_eq!(Class::of(&Scenario { town, ..contest.scenario() }), Some(contest), "its score counts");

    let flags = "--camera audience --size 300x500 --quality low";
    let own = desk.still(flags);
    std::fs::rename(desk.path("plain.mcap"), desk.path("run.mcap")).unwrap();
    let plain = desk.still(flags);
    assert!(
        count(&own, 1) > count(&plain, 1) + 400,
        "green crests: {} and {}",
        count(&own, 1),
        count(&plain, 1)
    );
    assert!(
        count(&own, 2) > count(&plain, 2) + 40,
        "blue ink and coat: {} and {}",
        count(&own, 2),
        count(&plain, 2)
    );
}

#[test]
fn the_models_paper_has_the_towns_crest() {
    let desk = desk_with_a_town();
    succeed(&mut desk.kanto("sim town/town.toml --seconds 0.1 --record run.mcap"));
    succeed(&mut desk.export("-o out.glb"));
    let model = desk.read("out.glb");
    let starts = (0..model.len()).filter(|&at| model[at..].starts_with(b"\x89PNG"));
    let green = starts.map(|at| count(&image::load_from_memory(&model[at..]).unwrap().into_rgb8(), 1));
    assert_eq!(green.filter(|&pixels| pixels > 3000).count(), 2, "the paper and the coat");
}

#[test]
fn a_missing_broken_or_oversized_crest_is_named_and_so_is_a_bad_name_or_colour() {
    let desk = desk_with_a_town();
    let whole = desk.read("town/secret-folder/crest.png");
    std::fs::write(desk.path("cut.png"), &whole[..whole.len() / 2]).unwrap();
    RgbImage::new(5000, 2).save(desk.path("wide.png")).unwrap();
    std::fs::File::create(desk.path("heavy.png")).unwrap().set_len(30_000_000).unwrap();
    for (assignment, expected) in [
        ("crest=none.png", "names none.png, but it cannot be read"),
        ("crest=cut.png", "not a whole PNG"),
        ("crest=town/town.toml", "not a whole PNG"),
        ("crest=wide.png", "5000x2 pixels"),
        ("crest=heavy.png", "larger than the 20 MB"),
        ("crest=16", "a number from 0 to 15"),
        ("name=秋田竿燈会", "at most 4"),
        ("colour=red", "such as \"#b3261e\""),
        ("color=#b3261e", "did you mean `town.colour`"),
    ] {
        assert_says(
            &mut desk.kanto(&format!("sim town/town.toml --seconds 0 --set town.{assignment}")),
            2,
            expected,
        );
    }
}

#[test]
fn a_replay_whose_crest_is_broken_says_so_and_still_exports() {
    let (desk, mut scenario) = (Desk::new(), Scenario::default());
    scenario.town.crest = Crest::Picture(b"\x89PNG but no more"[..].into());
    let run = Run::new(&scenario).unwrap();
    Recorder::create(&desk.path("run.mcap"), false, &run, &Gaze::default()).unwrap().finish(&run).unwrap();
    assert_says(&mut desk.export("-o out.glb"), 0, "`town.crest` holds a picture, but it is not a whole PNG");
}
