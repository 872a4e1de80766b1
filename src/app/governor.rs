//! Lowers the automatic quality when frames run late.

use super::App;
use crate::render::Quality;
use crate::ui::frame_times::FrameTime;
use crate::ui::menu::Page;

/// A frame is late beyond this interval, s, on a screen and in a headset. No headset runs below 72 Hz.
const LATE: [f64; 2] = [1.0 / 40.0, 1.0 / 62.0];
/// Frames are judged by their median over at least this long, s, and this many, so that a stall does not count.
const WINDOW: (f64, usize) = (3.0, 8);
/// A headset's first steps, which need no new shaders and so cause no stall.
const RENDER_SCALES: [f64; 3] = [1.0, 0.85, 0.7];
/// The last step must have shortened the frames to this share, or it is the display that is slow.
const WORTHWHILE: f64 = 0.95;

#[derive(Default)]
pub(super) struct Governor {
    intervals: Vec<f64>,
    steps: usize,
    most_steps: usize,
    /// The median interval before the first step, s.
    before: f64,
    is_settled: bool,
}

impl Governor {
    /// The adapter's `default`, less the steps taken.
    pub fn quality(&mut self, default: Quality, in_headset: bool) -> Quality {
        let scalings = if in_headset { RENDER_SCALES.len() - 1 } else { 0 };
        self.most_steps = scalings + default as usize;
        Quality::ALL[(default as usize).saturating_sub(self.steps.saturating_sub(scalings))]
    }

    fn record(&mut self, interval: f64, late: f64) {
        self.intervals.push(interval);
        if self.intervals.len() < WINDOW.1 || self.intervals.iter().sum::<f64>() < WINDOW.0 {
            return;
        }
        self.intervals.sort_by(f64::total_cmp);
        let median = self.intervals[self.intervals.len() / 2];
        self.intervals.clear();
        if median <= late || self.is_settled {
            return;
        }
        if self.steps == 0 {
            self.before = median;
        }
        if self.steps < self.most_steps {
            self.steps += 1;
            tracing::info!("frames take {:.0} ms, so the quality steps down", 1e3 * median);
        } else {
            // A television at 30 Hz, or a phone that is saving power, gains nothing from a worse picture.
            self.is_settled = true;
            if (WORTHWHILE..1.0 / WORTHWHILE).contains(&(median / self.before)) {
                self.steps = 0;
            }
        }
    }
}

impl App {
    /// Call after each frame that was shown. A quality that the player has chosen is never lowered.
    pub fn record_frame(&mut self, frame: FrameTime) {
        self.frame_times.record(frame);
        // Catching up and the other towns' heats slow the frames for a while, whatever the quality.
        let is_busy =
            self.street.is_catching_up() || self.menu().is_some_and(|menu| menu.page == Page::Tournament);
        if self.settings.picture.quality.is_none() && !is_busy {
            self.governor.record(frame.interval, LATE[usize::from(self.is_in_headset)]);
        }
    }

    /// Multiplies the width and height that a headset's runtime recommends.
    pub fn render_scale(&self) -> f64 {
        let steps = if self.settings.picture.quality.is_none() { self.governor.steps } else { 0 };
        self.settings.vr.render_scale * RENDER_SCALES[steps.min(RENDER_SCALES.len() - 1)]
    }
}
