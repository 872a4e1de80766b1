//! The lab's screen: its controls and legend on the left, its plots on the right, captions in between.

use egui::{Align2, Pos2, Rect, Stroke, pos2, vec2};

use super::canvas::{Canvas, MARGIN};
use super::gauges::{self, Dial, Labels};
use super::hud::{self, DIAL_LABELS};
use super::plots::{self, Pen, Trace};
use super::text;
use super::theme::{AMBER, BODY, CAPTION, HEADING, PAPER, colour};
use super::{Request, UiState, headset_view};
use crate::i18n::{Localise, Text};
use crate::input::{Action, LabAction};
use crate::lab::{Exhibit, History, Lab, Specimen, marks};
use crate::scene::stress_colour;
use crate::sim::Model;

pub(crate) const COLUMN: f32 = 250.0;
pub(crate) const PLOTS: f32 = 290.0;
const ROW: f32 = 29.0;

/// Where the close-up of the bearer goes.
pub(crate) fn inset(screen: Rect) -> Rect {
    let corner = screen.shrink(MARGIN).right_bottom() - vec2(PLOTS + 18.0, 22.0);
    Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(170.0, 200.0))
}

pub fn show(canvas: &mut Canvas, state: &UiState, lab: &Lab) {
    let area = canvas.area();
    headset_view::backing(canvas, state, [0.8 * COLUMN, 1.5 * COLUMN], 0.75);
    heading(canvas, state, lab);
    let below = controls(canvas, area.left_top() + vec2(0.0, 82.0), lab);
    match lab.exhibit() {
        Exhibit::Forces => legend(canvas, state.history, below + vec2(0.0, 14.0)),
        Exhibit::Modes => _ = canvas.paragraph(below, COLUMN - 30.0, Text::AboutModes, CAPTION),
        Exhibit::Models => _ = canvas.paragraph(below, COLUMN - 30.0, Text::AboutModels, CAPTION),
    }
    captions(canvas, state, lab);
    if lab.exhibit() != Exhibit::Modes {
        let dial = Dial {
            centre: area.left_bottom() + vec2(64.0, -64.0 - DIAL_LABELS),
            radius: 64.0,
            labels: Labels::Below,
        };
        if state.outcome.is_none() {
            gauges::lean(canvas, dial, state.snapshot);
        }
        plots::show(canvas, area.with_min_x(area.right() - PLOTS), &traces(state, lab));
    }
    if let Some(inset) = state.inset(canvas.screen()) {
        hud::frame(canvas, inset, Text::Footing);
        if let Some(bearer) = state.snapshot.bearer.as_ref().filter(|bearer| bearer.holding) {
            let margin = 100.0 * bearer.footing.margin;
            let words = if margin < 0.0 { Text::BeyondTheFeet } else { Text::InsideTheFeet };
            let lines = [Text::CentreOfPressure.into(), words.number(margin.abs(), 0)];
            for (line, up) in lines.into_iter().zip([30.0, 9.0]) {
                canvas.label(
                    inset.right_top() - vec2(4.0, up),
                    Align2::RIGHT_BOTTOM,
                    line,
                    CAPTION.coloured(PAPER),
                );
            }
        }
    }
}

fn heading(canvas: &Canvas, state: &UiState, lab: &Lab) {
    let name = match lab.exhibit() {
        Exhibit::Forces => Text::Forces,
        Exhibit::Modes => Text::Modes,
        Exhibit::Models => Text::Models,
    };
    let corner = canvas.area().left_top();
    canvas.text(corner, Align2::LEFT_TOP, name, HEADING.sized(26.0));
    // Three decimals, so that a single step shows.
    let time = Text::Seconds.number(state.snapshot.time, 3);
    canvas.text(corner + vec2(0.0, 38.0), Align2::LEFT_TOP, &time, BODY.coloured(AMBER));
}

/// Draws the lab's prompts, and returns the position below them.
fn controls(canvas: &mut Canvas, mut at: Pos2, lab: &Lab) -> Pos2 {
    let speed = Text::Speed.with("value", lab.speed().to_string());
    let rows: [(_, &dyn Localise); _] = [
        (Action::Lab(LabAction::Freeze), if lab.is_frozen() { &Text::Unfreeze } else { &Text::Freeze }),
        (Action::Lab(LabAction::Step), &Text::Step),
        (Action::Lab(LabAction::NextSpeed), &speed),
        (Action::Lab(LabAction::NextExhibit), &Text::NextExhibit),
        (Action::ToggleLab, &Text::CloseLab),
    ];
    for (action, label) in rows {
        canvas.prompt(at, Request::Act(action), label);
        at.y += ROW;
    }
    at
}

pub(crate) fn legend(canvas: &Canvas, history: &History, mut at: Pos2) {
    let wind_force = Text::WindForce.number(marks::WIND_FORCE_MAGNIFIED, 0);
    let entries = [
        (marks::SKY, Text::WindArrows.into()),
        (marks::ROSE, wind_force),
        (marks::JADE, Text::SupportForce.into()),
        (marks::WHITE, Text::TipTrail.into()),
        (marks::AMBER, Text::BodyCentre.into()),
        (marks::CORAL, Text::CentreOfPressure.into()),
    ];
    for (srgb, name) in entries {
        canvas.painter().hline(at.x..=at.x + 22.0, at.y, Stroke::new(3.0, colour(srgb)));
        canvas.text(at + vec2(32.0, 0.0), Align2::LEFT_CENTER, name, CAPTION);
        at.y += 22.0;
    }
    stress_scale(canvas, at + vec2(0.0, 4.0), history.stress_scale());
}

/// The room that [`legend`] needs, in points.
pub(crate) const LEGEND: egui::Vec2 = vec2(296.0, 194.0);

fn stress_scale(canvas: &Canvas, at: Pos2, full_scale: f64) {
    const BANDS: u8 = 40;
    const BAND: f32 = 5.0;
    canvas.text(at, Align2::LEFT_TOP, Text::Stress, CAPTION);
    for band in (0..BANDS).map(f32::from) {
        let rect = Rect::from_min_size(at + vec2(band * BAND, 20.0), vec2(BAND + 0.5, 8.0));
        canvas.painter().rect_filled(rect, 0.0, colour(stress_colour(band / f32::from(BANDS - 1))));
    }
    let ends = at + vec2(0.0, 33.0);
    canvas.text(ends, Align2::LEFT_TOP, "0", CAPTION);
    let most = Text::Megapascals.number(full_scale / 1e6, 0);
    canvas.text(ends + vec2(BAND * f32::from(BANDS), 0.0), Align2::RIGHT_TOP, &most, CAPTION);
}

/// Names each of the kantōs that stand side by side.
fn captions(canvas: &Canvas, state: &UiState, lab: &Lab) {
    for (specimen, foot) in lab.line_up(state.snapshot) {
        let name = match specimen {
            Specimen::Mode { number, hertz } => {
                Text::Mode.with("number", number).with("hertz", format!("{hertz:.2}"))
            }
            Specimen::Model(model) => text::model(model).name.into(),
        };
        if let Some(place) = state.view.project(lab.origin(state.snapshot) + foot) {
            let at = pos2(place.x * canvas.screen().width(), place.y * canvas.screen().height() + 26.0);
            canvas.text(at, Align2::CENTER_TOP, &name, BODY.bold().coloured(colour(specimen.colour())));
            if let Specimen::Model(model) = specimen {
                pen(model).sample(canvas, at + vec2(0.0, 25.0));
            }
        }
    }
}

/// Each model has its own width and dash, so that curves that coincide are all visible.
fn pen(model: Model) -> Pen {
    let (width, dash) = match model {
        Model::Rigid => (4.5, Some(3.0)),
        Model::Modal => (3.0, Some(8.0)),
        Model::Beam => (1.2, None),
    };
    Pen { colour: colour(Specimen::Model(model).colour()), width, dash }
}

fn traces<'a>(state: &UiState<'a>, lab: &'a Lab) -> Vec<Trace<'a>> {
    let own = if lab.exhibit() == Exhibit::Models { pen(state.scenario.model) } else { Pen::solid(PAPER) };
    let others = lab.companions().map(|(run, history)| Trace { history, pen: pen(run.scenario().model) });
    [Trace { history: state.history, pen: own }].into_iter().chain(others).collect()
}
