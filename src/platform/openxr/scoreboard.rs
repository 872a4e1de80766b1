//! The score in the corner of the mirror window, for onlookers.

use egui::{Align2, Rect, vec2};

use crate::app::App;
use crate::i18n::Say;
use crate::ui::Overlay;
use crate::ui::game_view::terms;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, GLASS, HEADING};

/// From the window's corner to the plate, and from the plate's edge to its words, in points.
const MARGIN: f32 = 28.0;
const PADDING: f32 = 16.0;

/// Two lines in the player's language. The window's thread knows nothing else of the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The points of a judged run, and otherwise the time held.
    pub headline: String,
    /// The technique, or how the run ended.
    pub caption: String,
}

impl Score {
    /// `None` unless the player has a run of his own.
    pub fn of(app: &App) -> Option<Self> {
        if app.is_at_title() || app.is_arriving() || app.viewer().is_some() {
            return None;
        }
        let (run, language) = (app.performance().run(), app.language());
        let headline = match run.judge() {
            Some(judge) => terms::points(run.scenario().mode, judge.score()).say(language).into_owned(),
            None => text::clock(run.held_seconds()),
        };
        let caption = match run.outcome() {
            Some(outcome) => text::outcome(outcome).say(language).into_owned(),
            None => text::technique_in_full(app.performance().shown().bearer.as_ref()?.technique)
                .say(language)
                .into_owned(),
        };
        Some(Self { headline, caption })
    }
}

pub struct Scoreboard {
    overlay: Overlay,
}

impl Scoreboard {
    /// For targets of `format`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self { overlay: Overlay::new(device, queue, format) }
    }

    pub fn paint(&mut self, score: &Score, target: &wgpu::TextureView) {
        self.overlay.draw(target, |ui| {
            let painter = ui.painter();
            let lines =
                [(&score.headline, HEADING.sized(52.0).coloured(AMBER)), (&score.caption, BODY.sized(24.0))];
            let [headline, caption] =
                lines.map(|(words, style)| painter.layout_no_wrap(words.clone(), style.font(), style.colour));
            let size =
                vec2(headline.size().x.max(caption.size().x), headline.size().y + caption.size().y + 8.0);
            let words = Rect::from_min_size(ui.max_rect().min + egui::Vec2::splat(MARGIN + PADDING), size);
            painter.rect_filled(words.expand(PADDING), 10.0, GLASS);
            painter.galley(
                Align2::LEFT_BOTTOM.anchor_size(words.left_bottom(), caption.size()).min,
                caption,
                AMBER,
            );
            painter.galley(words.min, headline, AMBER);
        });
    }
}
