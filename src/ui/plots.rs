//! The lab's live plots.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, UiBuilder, vec2};
use egui_plot::{GridMark, Line, LineStyle, Plot, PlotBounds};
use glam::DVec2;

use super::canvas::Canvas;
use super::theme::{AMBER, CAPTION, MUTED, PAPER, SKY, VERMILION};
use crate::i18n::{Text, Words};
use crate::lab::{History, Sample};

/// The time axis is never shorter than this, s.
const LEAST_SPAN: f64 = 5.0;

/// One run's history in a plot.
pub struct Trace<'a> {
    pub history: &'a History,
    pub pen: Pen,
}

/// Curves in one plot differ in width or dash as well as colour, for colour-blind readers.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Color32,
    pub width: f32,
    /// The length of a dash, in points.
    pub dash: Option<f32>,
}

/// The pens for the two components of a vector.
const PARTS: [(Text, Pen); 2] =
    [(Text::Rightward, Pen::solid(SKY)), (Text::Forward, Pen { colour: AMBER, width: 2.0, dash: Some(5.0) })];

const LIMIT: Pen = Pen { colour: VERMILION, width: 1.5, dash: Some(3.0) };

impl Pen {
    pub(crate) const fn solid(colour: Color32) -> Self {
        Self { colour, width: 1.5, dash: None }
    }

    /// Draws a sample of the line, for a legend.
    pub fn sample(self, canvas: &Canvas, centre: Pos2) {
        let (ends, dash) = ([-12.0, 12.0].map(|x| centre + vec2(x, 0.0)), self.dash.unwrap_or(24.0));
        canvas.painter().extend(Shape::dashed_line(
            &ends,
            Stroke::new(self.width, self.colour),
            dash,
            0.6 * dash,
        ));
    }
}

#[derive(Clone, Copy)]
enum Series {
    Number(fn(&Sample) -> f64),
    /// A horizontal vector: (right, forward).
    Horizontal(fn(&Sample) -> DVec2),
    /// Only some runs have it.
    Optional(fn(&Sample) -> Option<f64>),
    /// The sideways force on the seat, plotted with the force at which the butt slides.
    Slip,
}

struct Quantity {
    name: Text,
    unit: Text,
    /// The minimum range of the axis, so that noise is not magnified to look like an event.
    least_range: f64,
    series: Series,
}

const QUANTITIES: [Quantity; 7] = [
    Quantity {
        name: Text::Lean,
        unit: Text::Degrees,
        least_range: 1.0,
        series: Series::Horizontal(|sample| sample.lean.map(f64::to_degrees)),
    },
    Quantity {
        name: Text::Bend,
        unit: Text::Centimetres,
        least_range: 10.0,
        series: Series::Number(|sample| 100.0 * sample.bow),
    },
    Quantity {
        name: Text::SidewaysForce,
        unit: Text::Newtons,
        least_range: 10.0,
        series: Series::Horizontal(|sample| sample.support_force),
    },
    Quantity { name: Text::SlipLimit, unit: Text::OfTheLimit, least_range: 10.0, series: Series::Slip },
    Quantity {
        name: Text::Stamina,
        unit: Text::Percent,
        least_range: 100.0,
        series: Series::Optional(|sample| sample.stamina.map(|stamina| 100.0 * stamina)),
    },
    Quantity {
        name: Text::Wind,
        unit: Text::MetresPerSecond,
        least_range: 1.0,
        series: Series::Horizontal(|sample| sample.wind),
    },
    Quantity {
        name: Text::Energy,
        unit: Text::Joules,
        least_range: 2.0,
        series: Series::Number(|sample| sample.energy_gained),
    },
];

impl Series {
    fn size(self, sample: &Sample) -> f64 {
        match self {
            Self::Number(read) => read(sample),
            Self::Horizontal(read) => read(sample).length(),
            Self::Optional(read) => read(sample).unwrap_or_default(),
            Self::Slip => sample.support_force.length(),
        }
    }

    fn applies_to(self, history: &History) -> bool {
        match self {
            Self::Number(_) | Self::Horizontal(_) => true,
            Self::Optional(read) => history.samples().any(|sample| read(sample).is_some()),
            Self::Slip => history.samples().any(|sample| sample.slip_limit.is_some()),
        }
    }
}

impl Quantity {
    fn read(&self, sample: &Sample) -> Words {
        let size = self.series.size(sample);
        match (self.series, sample.slip_limit) {
            (Series::Slip, Some(limit)) => self.unit.number(size, 0).with("limit", format!("{limit:.0}")),
            (Series::Slip, None) => Text::Newtons.number(size, 0),
            _ => self.unit.number(size, 1),
        }
    }
}

/// The first trace is the player's. With one trace a vector is plotted as two components; with several, as its
/// length.
pub fn show(canvas: &mut Canvas, panel: Rect, traces: &[Trace]) {
    canvas.panel(panel);
    let inner = panel.shrink(14.0);
    let Some(latest) = traces.first().and_then(|trace| trace.history.samples().next_back()) else { return };
    canvas.text(
        inner.left_bottom(),
        Align2::LEFT_BOTTOM,
        Text::LastSeconds.number(span(latest.time), 0),
        CAPTION,
    );
    if traces.len() == 1 {
        let mut right = inner.right_bottom();
        for (name, pen) in PARTS {
            let words = canvas.text(right, Align2::RIGHT_BOTTOM, name, CAPTION.coloured(pen.colour));
            pen.sample(canvas, words.left_center() - vec2(17.0, 0.0));
            right.x = words.left() - 42.0;
        }
    }
    let shown = || QUANTITIES.iter().filter(|quantity| quantity.series.applies_to(traces[0].history));
    let height = (inner.height() - 16.0) / shown().count() as f32;
    for (index, quantity) in shown().enumerate() {
        let corner = inner.left_top() + vec2(0.0, height * index as f32);
        let cell = Rect::from_min_size(corner, vec2(inner.width(), height - 8.0));
        canvas.text(corner, Align2::LEFT_TOP, quantity.name, CAPTION.coloured(PAPER));
        canvas.text(
            cell.right_top(),
            Align2::RIGHT_TOP,
            quantity.read(latest),
            CAPTION.bold().coloured(PAPER),
        );
        let curves = curves(quantity.series, traces, latest.time);
        plot(canvas, cell.with_min_y(corner.y + 18.0), quantity, curves, span(latest.time));
    }
}

fn span(now: f64) -> f64 {
    now.clamp(LEAST_SPAN, History::SPAN)
}

/// Points of (seconds before now, value).
struct Curve {
    points: Vec<[f64; 2]>,
    pen: Pen,
}

fn curves(series: Series, traces: &[Trace], now: f64) -> Vec<Curve> {
    let curve = |history: &History, pen, read: &dyn Fn(&Sample) -> f64| Curve {
        points: history.samples().map(|sample| [sample.time - now, read(sample)]).collect(),
        pen,
    };
    if let ([alone], Series::Horizontal(read)) = (traces, series) {
        let part = |axis: usize| curve(alone.history, PARTS[axis].1, &|sample| read(sample)[axis]);
        return vec![part(0), part(1)];
    }
    let size = |sample: &Sample| series.size(sample);
    let limit = traces.first().filter(|_| matches!(series, Series::Slip)).map(|own| Curve {
        points: own
            .history
            .samples()
            .filter_map(|sample| Some([sample.time - now, sample.slip_limit?]))
            .collect(),
        pen: LIMIT,
    });
    traces.iter().map(|trace| curve(trace.history, trace.pen, &size)).chain(limit).collect()
}

/// A round range that contains the curves, either starting at zero or symmetric about it.
fn range(curves: &[Curve], least: f64) -> (f64, f64) {
    let values = || curves.iter().flat_map(|curve| &curve.points).map(|&[_, value]| value);
    let peak = values().map(f64::abs).fold(least, f64::max);
    let decade = libm::pow(10.0, libm::log10(peak).floor());
    let round = [1.0, 2.0, 3.0, 5.0].map(|step| step * decade).into_iter().find(|&round| round >= peak);
    let top = round.unwrap_or(10.0 * decade);
    (if values().any(|value| value < 0.0) { -top } else { 0.0 }, top)
}

fn plot(canvas: &mut Canvas, rect: Rect, quantity: &Quantity, mut curves: Vec<Curve>, span: f64) {
    // Draw the thinnest curve last, so that it is not hidden.
    curves.sort_by(|a, b| b.pen.width.total_cmp(&a.pen.width));
    let (bottom, top) = range(&curves, quantity.least_range);
    let marks = [-top, 0.0, top].map(|value| GridMark { value, step_size: top });
    let plot = Plot::new(quantity.name.id())
        .width(rect.width())
        .height(rect.height())
        .min_size(egui::Vec2::ZERO)
        .sense(egui::Sense::empty())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .show_background(false)
        .show_axes([false, true])
        .show_grid([false, true])
        .grid_color(MUTED)
        .y_grid_spacer(|_| marks.into_iter().filter(|mark| mark.value >= bottom).collect())
        .y_axis_min_width(38.0);
    let margin = 0.09 * (top - bottom);
    plot.show(&mut canvas.ui.new_child(UiBuilder::new().max_rect(rect)), |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-span, bottom - margin], [0.0, top + margin]));
        for Curve { points, pen } in curves {
            let style = pen.dash.map_or(LineStyle::Solid, |length| LineStyle::Dashed { length });
            plot.line(Line::new("", points).color(pen.colour).width(pen.width).style(style));
        }
    });
}
