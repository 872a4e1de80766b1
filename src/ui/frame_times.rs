//! A history of frame times, and the overlay that plots it.

use std::collections::VecDeque;

use egui::{Align2, Rect, Shape, Stroke, pos2, vec2};

use super::UiState;
use super::canvas::Canvas;
use super::theme::{AMBER, CAPTION, HAIRLINE, MUTED, PAPER};
use crate::i18n::Text;

const FRAMES: usize = 200;
/// The top of the graph, in median frame intervals, so that a missed frame stands out at any refresh rate.
const CEILING: f64 = 3.0;

/// In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTime {
    /// Since the frame before.
    pub interval: f64,
    /// The time spent working, without the wait for the display.
    pub work: f64,
}

#[derive(Clone, Debug, Default)]
pub struct FrameTimes(VecDeque<FrameTime>);

impl FrameTimes {
    pub fn record(&mut self, frame: FrameTime) {
        if self.0.len() == FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// The median and the worst.
    fn spread(&self, part: fn(&FrameTime) -> f64) -> Option<[f64; 2]> {
        let mut seconds: Vec<_> = self.0.iter().map(part).collect();
        seconds.sort_by(f64::total_cmp);
        Some([*seconds.get(seconds.len() / 2)?, *seconds.last()?])
    }
}

/// Intervals are a line, and work is bars beneath it.
pub(super) fn show(canvas: &Canvas, state: &UiState) {
    let times = state.frame_times;
    let intervals = times.spread(|frame| frame.interval).filter(|&[middle, _]| middle > 0.0);
    let (Some(intervals), Some(work)) = (intervals, times.spread(|frame| frame.work)) else { return };
    // Beside the plots or the inset, and under the advice.
    let shift = match (state.menu, state.lab, state.viewer) {
        (Some(_), ..) => vec2(0.0, 0.0),
        (None, None, None) => vec2(-198.0, 52.0),
        _ => vec2(-304.0, 116.0),
    };
    let panel = Align2::RIGHT_TOP.anchor_size(canvas.area().right_top() + shift, vec2(224.0, 132.0));
    canvas.panel(panel);
    let inner = panel.shrink(12.0);
    let rate = times.0.len() as f64 / times.0.iter().map(|frame| frame.interval).sum::<f64>();
    canvas.text(
        inner.left_top(),
        Align2::LEFT_TOP,
        Text::FrameRate.number(rate, 0),
        CAPTION.bold().coloured(PAPER),
    );
    for (down, name, spread, colour) in
        [(19.0, Text::FrameInterval, intervals, MUTED), (38.0, Text::FrameWork, work, AMBER)]
    {
        let [middle, worst] = spread.map(|seconds| format!("{:.1}", 1e3 * seconds));
        let words = name.with("middle", middle).with("worst", worst);
        canvas.text(
            inner.left_top() + vec2(0.0, down),
            Align2::LEFT_TOP,
            words,
            CAPTION.sized(12.0).coloured(colour),
        );
    }
    graph(canvas, inner.with_min_y(inner.top() + 60.0), times, CEILING * intervals[0]);
}

fn graph(canvas: &Canvas, rect: Rect, times: &FrameTimes, ceiling: f64) {
    let at = |index: usize, seconds: f64| {
        let x = rect.right() - rect.width() * (times.0.len() - index) as f32 / FRAMES as f32;
        pos2(x, rect.bottom() - rect.height() * (seconds / ceiling).min(1.0) as f32)
    };
    canvas.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, HAIRLINE));
    for (index, frame) in times.0.iter().enumerate() {
        canvas.painter().line_segment([at(index, 0.0), at(index, frame.work)], Stroke::new(1.0, AMBER));
    }
    let line = times.0.iter().enumerate().map(|(index, frame)| at(index, frame.interval)).collect();
    canvas.painter().add(Shape::line(line, Stroke::new(1.0, PAPER)));
}
