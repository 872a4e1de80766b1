//! Columns of one run's table, or of two, plotted against time as SVG. Columns that share a unit share a panel.

use std::io::Write;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{Error, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::replay::Replay;
use crate::run::table::{COLUMNS, Row};
use crate::sim::Technique;

/// The figure's width and each panel's height, in CSS pixels.
const PANEL: [u32; 2] = [900, 280];
/// The plotting library rounds to whole units, which would make curves jagged. So it draws this much finer.
const FINENESS: u32 = 10;
/// Okabe and Ito's colours, which differ for every kind of colour vision. The second run takes the second of a pair.
const COLOURS: [[RGBColor; 2]; 4] = [
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0)],
    [RGBColor(213, 94, 0), RGBColor(86, 180, 233)],
    [RGBColor(0, 158, 115), RGBColor(204, 121, 167)],
    [RGBColor(0, 0, 0), RGBColor(153, 153, 153)],
];

/// What a figure shows.
#[derive(Clone, Default)]
pub struct Plot {
    /// None means the pitch and the roll.
    pub columns: Vec<String>,
    /// The second run, and the legend's names for both.
    pub compared: Option<(Replay, [String; 2])>,
}

struct Curve {
    column: &'static str,
    unit: &'static str,
    /// 0 or 1.
    run: usize,
    points: Vec<(f64, f64)>,
}

impl Plot {
    pub(super) fn is_asked_for(&self) -> bool {
        !self.columns.is_empty() || self.compared.is_some()
    }

    /// Each column once, with its unit.
    pub(super) fn columns(&self) -> Result<Vec<(&'static str, &'static str)>, Error> {
        let usual = ["pitch", "roll"].map(String::from);
        let mut found = Vec::new();
        for name in if self.columns.is_empty() { &usual[..] } else { &self.columns } {
            let column = COLUMNS.into_iter().find(|(column, _)| *column == name.trim()).ok_or_else(|| {
                let known = COLUMNS.map(|(column, _)| column).join(", ");
                Error::Invalid(format!("--plot: there is no column `{name}`; the columns are {known}"))
            })?;
            found.extend((!found.contains(&column)).then_some(column));
        }
        Ok(found)
    }
}

pub(super) fn write(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let (plot, columns) = (&job.options.plot, job.options.plot.columns()?);
    let runs = std::iter::once(&job.replay).chain(plot.compared.as_ref().map(|(other, _)| other));
    // The other run may be the longer one.
    let span = job.options.from.unwrap_or(0.0) - 1e-6..=job.options.to.unwrap_or(f64::MAX) + 1e-6;
    let mut curves = Vec::new();
    for (run, replay) in runs.enumerate() {
        let first = curves.len();
        curves.extend(columns.iter().map(|&(column, unit)| Curve { column, unit, run, points: Vec::new() }));
        for row in replay.rows() {
            let row = row?;
            for curve in curves[first..].iter_mut().filter(|_| span.contains(&row.time)) {
                curve.points.extend(row.number(curve.column).map(|value| (row.time, value)));
            }
            monitor.check()?;
        }
    }
    let is_empty =
        |column: &str| curves.iter().all(|curve| curve.column != column || curve.points.is_empty());
    if let Some((column, _)) = columns.iter().find(|(column, _)| is_empty(column)) {
        let reason = "a test stand has no bearer's columns, and an older replay lacks the newer ones";
        return Err(Error::Invalid(format!("`{column}` has no values in that time; {reason}")));
    }
    let svg = draw(&curves, plot.compared.as_ref().map(|(_, names)| names));
    let svg = svg.map_err(|error| Error::Invalid(format!("cannot draw the figure: {error}")))?;
    (&output.file).write_all(svg.as_bytes()).map_err(|error| output.failure(&error))?;
    monitor.reached(job.timeline.frames)
}

type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

fn draw(curves: &[Curve], names: Option<&[String; 2]>) -> Drawn<String> {
    // A column with no unit has a panel to itself.
    let panel_of = |curve: &Curve| if curve.unit.is_empty() { curve.column } else { curve.unit };
    let mut panels = Vec::new();
    for curve in curves {
        panels.extend((!panels.contains(&panel_of(curve))).then(|| panel_of(curve)));
    }
    let (width, height) = (PANEL[0], PANEL[1] * panels.len() as u32);
    let times = bounds(curves.iter().flat_map(|curve| &curve.points).map(|point| point.0), 0.0);
    let mut svg = String::new();
    {
        let root =
            SVGBackend::with_string(&mut svg, (width * FINENESS, height * FINENESS)).into_drawing_area();
        root.fill(&WHITE)?;
        for (area, panel) in root.split_evenly((panels.len(), 1)).iter().zip(panels) {
            let shown: Vec<_> = curves.iter().filter(|curve| panel_of(curve) == panel).collect();
            draw_panel(area, &shown, times.clone(), names)?;
        }
        root.present()?;
    }
    let size = |scale: u32| format!("width=\"{}\" height=\"{}\"", width * scale, height * scale);
    Ok(svg.replacen(&size(FINENESS), &size(1), 1))
}

fn draw_panel(
    area: &DrawingArea<SVGBackend, Shift>,
    curves: &[&Curve],
    times: std::ops::Range<f64>,
    names: Option<&[String; 2]>,
) -> Drawn<()> {
    let font = |pixels: u32| ("sans-serif", pixels * FINENESS);
    let is_technique = curves[0].column == "technique";
    let values = bounds(curves.iter().flat_map(|curve| &curve.points).map(|point| point.1), 0.06);
    // The legend has a margin of its own, so that it covers no curve.
    let (plot_area, legend_area) = area.split_horizontally(PANEL[0] * FINENESS * 3 / 4);
    let mut chart = ChartBuilder::on(&plot_area)
        .margin(12 * FINENESS)
        .x_label_area_size(42 * FINENESS)
        .y_label_area_size(78 * FINENESS)
        .build_cartesian_2d(times, if is_technique { -0.4..4.4 } else { values })?;
    let columns = Vec::from_iter(curves.iter().filter(|curve| curve.run == 0).map(|curve| curve.column));
    let quantity = if columns.len() <= 2 { columns.join(", ") } else { "value".to_owned() };
    let technique = |value: &f64| {
        Technique::ALL
            .get(*value as usize)
            .filter(|_| value.fract() == 0.0)
            .map_or("", |it| it.key())
            .to_owned()
    };
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("time (s)")
        .y_desc(if curves[0].unit.is_empty() { quantity } else { format!("{quantity} ({})", curves[0].unit) })
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.12).stroke_width(FINENESS))
        .axis_style(BLACK.stroke_width(FINENESS))
        .set_all_tick_mark_size(4 * FINENESS)
        .label_style(font(15))
        .axis_desc_style(font(17));
    if is_technique {
        mesh.y_label_formatter(&technique);
    }
    mesh.draw()?;

    for (row, curve) in (0..).zip(curves) {
        let column = columns.iter().position(|&column| column == curve.column).unwrap_or(0);
        let pen = COLOURS[column % COLOURS.len()][curve.run ^ (column / COLOURS.len() % 2)]
            .stroke_width(FINENESS * 3 / 2);
        chart.draw_series(LineSeries::new(curve.points.iter().copied(), pen))?;
        let label = names.map_or(curve.column.to_owned(), |names| {
            format!("{}, {}", curve.column, legend_name(&names[curve.run]))
        });
        let (unit, y) = (FINENESS as i32, (22 + 18 * row) * FINENESS as i32);
        legend_area.draw(&PathElement::new([(0, y), (22 * unit, y)], pen))?;
        legend_area.draw(&Text::new(label, (28 * unit, y - 6 * unit), font(15)))?;
    }
    Ok(())
}

/// A file's name, short enough for the legend and without the control characters that XML forbids.
fn legend_name(name: &str) -> String {
    let letters = Vec::from_iter(
        name.chars().filter(|letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')),
    );
    let cut = letters.len().saturating_sub(20);
    (cut > 0).then_some(&'…').into_iter().chain(&letters[cut..]).collect()
}

/// The range of some values, widened by a `margin` of its length. It is never empty.
fn bounds(values: impl Iterator<Item = f64>, margin: f64) -> std::ops::Range<f64> {
    let (least, most) = values.fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)));
    let margin = if most - least > 1e-9 * most.abs().max(1.0) {
        margin * (most - least)
    } else {
        most.abs().max(10.0) / 10.0
    };
    least - margin..most + margin
}

impl Row {
    /// A column's value. A technique is its place in [`Technique::ALL`].
    fn number(&self, column: &str) -> Option<f64> {
        match column {
            "technique" => Some(self.technique as usize as f64),
            _ => serde_json::to_value(self).ok()?[column].as_f64().filter(|value| value.abs() < 1e100),
        }
    }
}
