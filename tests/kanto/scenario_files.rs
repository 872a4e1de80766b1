//! Scenario files: what is accepted, and the error messages for the rest.

use kanto::scenario::Source;
use kanto::sim::{Preset, Scenario, Technique};

use crate::runs::scenario;

fn read(text: &str) -> Result<Scenario, String> {
    Source::from_text("pole.toml", text).resolve().map_err(|error| error.to_string())
}

fn read_bytes(bytes: &[u8]) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("大若 の竿.toml");
    std::fs::write(&path, bytes).unwrap();
    Source::open(&path).and_then(|source| source.resolve()).map_err(|error| error.to_string())
}

#[test]
fn the_manuals_example_is_valid_and_shows_the_defaults() {
    let manual = include_str!("../../docs/scenario.md");
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(read(example), Ok(Scenario::default()));
    assert_eq!(read(""), Ok(Scenario::default()));
}

#[test]
fn a_mistake_is_named_with_its_file_line_key_and_range() {
    let mistakes = [
        (
            "\n[air]\nwind_speed = -1",
            "pole.toml:3: `air.wind_speed` must be a number from 0 to 100, but is -1",
        ),
        ("gravity = nan", "pole.toml:1: `gravity` must be a number from 0 to 100, but is NaN"),
        ("gravity = inf", "but is inf"),
        ("[air]\nwind_sped = 1", "pole.toml:2: unknown key `air.wind_sped`; did you mean `air.wind_speed`?"),
        ("[suport]\nskill = 1", "pole.toml:1: unknown key `suport`; did you mean `support`?"),
        ("wind_speed = 3", "did you mean `air.wind_speed`?"),
        ("[air]\nseed = 3", "did you mean `seed`?"),
        ("[start]\nyaw = 3", "the keys here are pitch, roll"),
        (
            "model = 'modle'",
            "`model` must be one of rigid, modal, beam, but is the text \"modle\"; did you mean `modal`?",
        ),
        ("support.skill = 4", "`support.skill` must be a whole number from 0 to 3, but is 4"),
        ("rig.extensions = 1.5", "from 0 to 7, but is 1.5"),
        ("seed = 99999999999999999999999999999999999999999999", "`seed` must be a whole number"),
        ("contacts = 1", "must be true or false"),
        ("air = 3", "`air` must be a table"),
        ("load.tip_force = [1, 2]", "a list of 3 numbers"),
        ("rig.sections = []", "a list of 1 to 100 tables"),
        (
            "rig.sections = [\n{},\n{ length = 0 }]",
            "pole.toml:3: `rig.sections[1].length` must be a number above 0",
        ),
        (
            "rig.sections = [{ youngs_modulus = -1 }]",
            "youngs_modulus` must be a number above 0 and at most 1e14",
        ),
        ("rig.sections = [{ wall = [0.01, 0.03] }]", "wall` must be above 0 and at most the radius, 0.0225"),
        ("rig.sections = [{ length = 6 }]", "below the preset's top crossbar"),
        (
            "[rig]\ncrossbars = [{ height = 12.1 }]",
            "pole.toml:2: `rig.crossbars[0].height` must be from 0 to the tip at 12",
        ),
        ("rig.lantern.mass = 0", "`rig.lantern.mass` must be a number above 0"),
        ("seed = 1\nseed = 2", "pole.toml:2: `seed = 2` is not valid TOML: duplicate key"),
        ("\ngravity = 9,81", "pole.toml:2: `gravity = 9,81` is not valid TOML: a number has a comma"),
        ("gravity = ９.８", "full-width"),
        ("model = “beam”", "curly"),
        ("support.technique = 「腰」", "Japanese quotation marks"),
        ("support.technique = 腰", "put the word in quotation marks"),
        ("start.roll = ー3", "minus sign"),
        ("gravity = 9。8", "full-width"),
        ("gravity = '9.8'", "without quotation marks"),
        ("```toml\nseed = 2\n```", "pole.toml:1: ````toml` is not valid TOML: it is a Markdown fence"),
        ("gravity = .5", "a digit on each side"),
        ("air.wind_speed = 3 m/s", "no unit"),
        ("contacts = TRUE", "in small letters"),
        ("load.tip_force = [1,5, 0, 0]", "a decimal comma"),
    ];
    for (text, expected) in mistakes {
        let message = read(text).unwrap_err();
        assert!(message.contains(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn the_edges_of_what_is_valid_are_valid() {
    let edges = [
        "rig.crossbars = []",
        "rig.crossbars = [{ height = 12, mass = 0, lanterns = 3 }]",
        "rig = { sections = [{ length = 0.1 }, { length = 0.7 }], crossbars = [{ height = 0.8 }] }",
        "rig.sections = [{ outer_diameter = [0.04, 0.04], wall = [0.02, 0.02] }]",
        "gravity = 0\nmode = 'practice'\nstreet.poles = 0",
    ];
    for text in edges {
        let mut run = kanto::run::Run::new(&read(text).unwrap()).unwrap();
        crate::runs::idle(&mut run, 0.5);
        assert_eq!(run.outcome(), None, "{text}");
    }
}

#[test]
fn lists_replace_a_presets_whole_and_the_lantern_key_by_key() {
    let rig =
        scenario("rig.lantern.mass=1 rig.sections=[{length=9}] rig.preset=chuwaka rig.lantern={damping=2}")
            .rig;
    assert_eq!((rig.lantern.mass, rig.lantern.damping, rig.lantern.diameter), (1.0, 2.0, 0.36));
    assert_eq!((rig.crook, rig.sections[0].strength, rig.crossbars.len()), (0.0, None, 9));
}

#[test]
fn an_override_wins_over_the_file_and_is_blamed_for_its_own_mistakes() {
    let file = Source::from_text("pole.toml", "[air]\nwind_speed = 2\nshear = 0");
    let air = file.clone().with("air.wind_speed=4").with("air.wind_speed = .5").resolve().unwrap().air;
    assert_eq!((air.wind_speed, air.shear), (0.5, 0.0));
    for (assignment, expected) in [
        ("air.shear=2", "from 0 to 1"),
        ("air.shear", "KEY=VALUE"),
        ("air.shear=0,5", "comma"),
        ("air.shear.x=1", "table"),
    ] {
        let message = file.clone().with(assignment).resolve().unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("--set {assignment}: ")) && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "# 竿燈\r\ngravity = 10\r\n[support]\r\ntechnique = \"腰\"\r\nskill = 3.0\r\nkind = \"Bearer\"\r\n[rig]\r\npreset = \"小若\"\r\n";
    let clean = scenario("gravity=10.0 support.technique=hip support.skill=3 rig.preset=kowaka");
    assert_eq!((clean.support.technique, clean.rig.preset), (Technique::Hip, Preset::Kowaka));
    let marked = format!("\u{feff}{text}");
    let forms: [Vec<u8>; 6] = [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# 30\xb0\r\n", text.as_bytes()].concat(),
        [&encoding_rs::SHIFT_JIS.encode("# 竿燈の表\r\n").0, text.as_bytes()].concat(),
    ];
    for bytes in forms {
        assert_eq!(read_bytes(&bytes).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_key_or_a_value_that_is_not_utf_8_is_refused_with_its_line() {
    let shift_jis = |line: &str| encoding_rs::SHIFT_JIS.encode(&format!("# 竿燈\n{line}")).0.into_owned();
    let unmarked_utf16 = "\nseed = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lines =
        ["support.technique = \"腰\"", "mode = \"表\"", "風 = 1", "'風' = 1", "gravity = ９", "mode = '#腰'"];
    for bytes in lines.map(shift_jis).into_iter().chain([unmarked_utf16]) {
        let message = read_bytes(&bytes).unwrap_err();
        assert!(message.contains("toml:2: ") && message.ends_with("save it as UTF-8"), "{message}");
    }
}

#[test]
fn the_rounding_of_a_sum_of_sections_neither_refuses_a_pole_nor_shows_in_a_message() {
    let pole = |count, length: f64| {
        format!("rig.sections = [{}]", format!("{{ length = {length} }},").repeat(count))
    };
    assert!(read(&(pole(10, 0.01) + "\nrig.crossbars = []")).is_ok());
    assert!(read(&pole(6, 0.01)).unwrap_err().ends_with("add up to 0.06"));
    assert!(read(&pole(3, 0.1)).unwrap_err().contains("end at 0.3 m"));
}

#[test]
fn a_file_that_is_not_a_scenario_is_refused() {
    assert!(read_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\r\xff\xff").unwrap_err().contains("not text"));
    assert!(read_bytes(&vec![b' '; 2 << 20]).unwrap_err().contains("larger than"));
    assert!(read(&format!("a = {}", "[".repeat(100_000))).is_err());
}
