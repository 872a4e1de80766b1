//! The SVG figure, as Python's XML parser reads it.

use kanto::run::table::COLUMNS;

use super::{Desk, NO_GPU, assert_says, succeed};

const READ: &str = "import json, sys, xml.etree.ElementTree as tree
nodes = list(tree.parse(sys.argv[1]).iter())
curves = [[[float(it) for it in pair.split(',')] for pair in node.get('points', '').split()] for node in nodes]
print(json.dumps([[node.text.strip() for node in nodes if node.tag.endswith('text')], [it for it in curves if len(it) > 9]]))";

impl Desk {
    /// Its texts, and the points of each curve.
    fn figure(&self) -> (Vec<String>, Vec<Vec<[f64; 2]>>) {
        serde_json::from_slice(&succeed(self.command("python3", "").args(["-c", READ, "out.svg"]))).unwrap()
    }
}

#[test]
fn a_figure_draws_the_tables_own_values_of_two_runs_with_units_and_a_legend() {
    let desk = Desk::with_replay("--seconds 3 --set start.pitch=3 --csv run.csv");
    succeed(&mut desk.kanto("sim --seconds 5 --set air.wind_speed=3 --record <b>&\u{1}.mcap"));
    succeed(desk.export("-o out.svg --plot pitch,bow --compare <b>&\u{1}.mcap").envs(NO_GPU));
    let (texts, curves) = desk.figure();
    for expected in ["time (s)", "pitch (°)", "bow (m)", "pitch, run", "bow, <b>&"] {
        assert!(texts.iter().any(|text| text == expected), "{expected}: {texts:?}");
    }
    assert_eq!(Vec::from_iter(curves.iter().map(Vec::len)), [61, 101, 61, 101]);
    // The first curve is the pitch, scaled and shifted, with y down.
    let mut table = csv::Reader::from_path(desk.path("run.csv")).unwrap();
    assert!(table.headers().unwrap().iter().eq(COLUMNS.map(|(name, _)| name)));
    let pitches: Vec<f64> = table.records().map(|row| row.unwrap()[1].parse().unwrap()).collect();
    let scale = (curves[0][0][1] - curves[0][30][1]) / (pitches[0] - pitches[30]);
    let error =
        |(point, pitch): (&[f64; 2], &f64)| (point[1] - curves[0][0][1] - scale * (pitch - pitches[0])).abs();
    assert!(scale < -100.0 && curves[0].iter().zip(&pitches).map(error).all(|error| error < 4.0));
}

#[test]
fn every_column_can_be_plotted_and_a_wrong_one_is_named() {
    let desk = Desk::with_replay("--seconds 1");
    succeed(&mut desk.export(&format!("-o out.svg --plot {}", COLUMNS.map(|(name, _)| name).join(","))));
    let (texts, curves) = desk.figure();
    assert!(curves.len() == COLUMNS.len() && texts.iter().any(|text| text == "forehead"));
    assert_says(
        &mut desk.export("-o other.svg --plot pich"),
        2,
        "no column `pich`; the columns are time, pitch",
    );
    assert_says(&mut desk.export("-o other.csv --plot pitch"), 2, "must end in .svg");
    let stand = Desk::with_replay("--seconds 1 --set support.kind=pinned");
    assert_says(&mut stand.export("-o out.svg --plot stamina"), 2, "`stamina` has no values");
    assert_eq!(stand.names(), ["run.mcap"]);
}
