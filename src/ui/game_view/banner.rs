//! The banner beside a lesson or a programme: how far it has come, and what to do now.

use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::{card, terms};
use crate::game::Judge;
use crate::game::contest::{self, EXTENSIONS, HAND_OVER, TURN};
use crate::game::festival::{Festival, HANDING_BACK};
use crate::game::lesson::{Aid, Goal, Lesson, Progress, Sign};
use crate::i18n::{Text, Words};
use crate::input::{Action, Device};
use crate::sim::venue::CIRCLE_RADIUS;
use crate::sim::{Command, Control, Mode, Technique};
use crate::snapshot::Bearer;
use crate::ui::canvas::Canvas;
use crate::ui::hud::{COLUMN, PADDING};
use crate::ui::prompts::Glyph;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, MUTED, TextStyle};
use crate::ui::{Request, UiState};

/// The hand-back is announced once he has rested this long, s. Until then a piece may be going on.
const RESTED: f64 = 4.0;
/// From this mean wind on, the way to stop is shown, m/s. In much more, the change to the grip is fumbled.
const DARING: f64 = 2.0;

const CALL: TextStyle = TextStyle { size: 17.0, bold: true, ..BODY };

/// Something to do, with the button that does it.
type Call = (Option<Glyph>, Words);

/// Hangs from the middle of its upper edge, `top`. Returns its lower edge, or `None` if the run has no banner.
pub fn banner(canvas: &Canvas, screen: &UiState, top: Pos2) -> Option<f32> {
    let bearer = screen.snapshot.bearer.as_ref()?;
    let panel = |height: f32| {
        let panel = Align2::CENTER_TOP.anchor_size(top, vec2(COLUMN, height));
        card(canvas, panel);
        (panel, panel.shrink2(vec2(PADDING, 10.0)))
    };
    if let Some(progress) = screen.game.progress {
        let (panel, inner) = panel(48.0);
        return Some(lesson(canvas, screen, bearer, progress, inner, panel));
    }
    let judge = screen.game.judge?;
    let (panel, inner) = panel(if matches!(judge, Judge::Contest(_)) { 80.0 } else { 66.0 });
    score(canvas, screen, judge, inner);
    let call = match judge {
        Judge::Contest(_) => programme(canvas, screen, bearer, inner),
        Judge::Festival(festival) => night(canvas, screen, bearer, festival, inner),
    };
    let call = call.filter(|_| screen.scenario.control != Control::Auto);
    Some(call.map_or(panel, |call| say_under(canvas, panel, &call, CALL)).bottom())
}

fn button(canvas: &Canvas, action: Action) -> Option<Glyph> {
    canvas.glyph_for(Request::Act(action))
}

fn steering(canvas: &Canvas, screen: &UiState) -> Option<Glyph> {
    let tilts = canvas.device == Device::Hands && screen.settings.vr.tilt;
    (screen.scenario.control != Control::Direct)
        .then(|| if tilts { Text::Tilt.into() } else { canvas.steering_glyph() })
}

/// A headset's controllers have no button for each technique, and step through them by the shorter way round.
fn button_to(canvas: &Canvas, bearer: &Bearer, technique: Technique) -> Option<Glyph> {
    let ahead = (technique as isize - bearer.technique as isize).rem_euclid(Technique::ALL.len() as isize);
    button(canvas, Action::Technique(technique))
        .or_else(|| button(canvas, Action::StepTechnique(if ahead <= 2 { 1 } else { -1 })))
}

fn change_to(canvas: &Canvas, bearer: &Bearer, technique: Technique) -> Call {
    (
        button_to(canvas, bearer, technique),
        Text::ChangeTo.with("technique", text::technique_in_full(technique)),
    )
}

/// A call on a panel of its own, under another panel. Returns the new one.
fn say_under(canvas: &Canvas, above: Rect, (glyph, words): &Call, style: TextStyle) -> Rect {
    let indent = glyph.as_ref().map_or(0.0, |glyph| canvas.glyph_width(glyph) + 10.0);
    let words = canvas.lay_out(COLUMN - 2.0 * PADDING - indent, words, style);
    let panel =
        Rect::from_min_size(above.left_bottom() + vec2(0.0, 6.0), vec2(COLUMN, words.size().y + 18.0));
    card(canvas, panel);
    if let Some(glyph) = glyph {
        canvas.glyph(panel.left_center() + vec2(PADDING + canvas.glyph_width(glyph) / 2.0, 0.0), glyph);
    }
    canvas.painter().galley(panel.min + vec2(PADDING + indent, 12.0), words, style.colour);
    panel
}

/// A track in `count` lengths along the foot of a rectangle, filled as far as `done` of them.
fn track(canvas: &Canvas, along: Rect, count: usize, done: f64) {
    let pitch = (along.width() + 4.0) / count as f32;
    for index in 0..count {
        let corner = pos2(along.left() + pitch * index as f32, along.bottom() - 5.0);
        let length = Rect::from_min_size(corner, vec2(pitch - 4.0, 5.0));
        let share = (done - index as f64).clamp(0.0, 1.0) as f32;
        canvas.painter().rect_filled(length, 2.5, MUTED.gamma_multiply(0.25));
        canvas.painter().rect_filled(length.with_max_x(length.left() + share * length.width()), 2.5, AMBER);
    }
}

fn lesson(
    canvas: &Canvas,
    screen: &UiState,
    bearer: &Bearer,
    progress: Progress,
    inner: Rect,
    mut panel: Rect,
) -> f32 {
    let [name, about, _] = terms::lesson(progress.lesson);
    let number = match progress.lesson.number() {
        Some(number) => Text::LessonNumbered.with("number", number).with("count", Lesson::ALL.len()),
        None => Text::HeadsetLesson.into(),
    };
    canvas.text(inner.left_top(), Align2::LEFT_TOP, name, CAPTION.bold().coloured(AMBER));
    canvas.text(inner.right_top(), Align2::RIGHT_TOP, number, CAPTION.sized(12.0));
    track(canvas, inner, progress.lesson.steps().len(), progress.done as f64 + progress.share());
    let Some(step) = progress.step() else { return panel.bottom() };

    let has_strayed = matches!(step.goal, Goal::Show(_) | Goal::Stay | Goal::Weather) && is_outside(bearer);
    let call = match step.goal.command(bearer.technique, screen.game.extensions_asked) {
        Some(Command::Technique(technique)) => change_to(canvas, bearer, technique),
        Some(Command::AddExtension) => (button(canvas, Action::AddExtension), Text::GoalExtend.into()),
        None if has_strayed => (steering(canvas, screen), Text::BackToTheCircle.into()),
        None => (steering(canvas, screen), terms::goal(step.goal).into()),
    };
    panel = say_under(canvas, panel, &call, CALL);
    let has_ticks = screen.view.is_under_the_pole() && !screen.in_headset;
    let hint = match (progress.done, step.aid) {
        (0, _) => Some(about),
        _ if has_strayed && screen.scenario.control == Control::Balance => Some(Text::ReturnFromBeyond),
        (1, Aid::Cue) if progress.lesson == Lesson::Direct => Some(Text::FollowTheRing),
        (1, Aid::Cue) => Some(Text::FollowTheCue),
        (_, Aid::Cue) => None,
        (_, Aid::Dials) if screen.scenario.control == Control::Guided => Some(Text::ReadThePlaceDial),
        (_, Aid::Dials) => Some(Text::ReadTheLeanDial),
        (_, Aid::Nothing) if progress.lesson.sign() == Sign::Lean && has_ticks => Some(Text::ReadTheTicks),
        (_, Aid::Nothing) => Some(terms::sign(progress.lesson.sign())),
    };
    if let Some(hint) = hint {
        panel = say_under(canvas, panel, &(None, hint.into()), BODY.sized(14.0));
    }
    if step.speed < 1.0 {
        let speed = Text::SlowMotion.with("value", step.speed.to_string());
        panel = say_under(canvas, panel, &(None, speed), CAPTION);
    }
    panel.bottom()
}

fn is_outside(bearer: &Bearer) -> bool {
    bearer.stance.length() > CIRCLE_RADIUS
}

fn score(canvas: &Canvas, screen: &UiState, judge: &Judge, inner: Rect) {
    let caption = match screen.scenario.mode {
        _ if screen.game.is_assisted => Text::MarkedAsPractice,
        Mode::Contest => Text::OutOfFifty,
        _ => Text::PointsEarned,
    };
    let score = terms::score(screen.scenario.mode, judge.score());
    canvas.text(inner.left_top(), Align2::LEFT_TOP, score, HEADING.coloured(AMBER));
    canvas.text(inner.left_top() + vec2(0.0, 35.0), Align2::LEFT_TOP, caption, CAPTION.sized(12.0));
}

/// The technique that is called, over a track of the five turns.
fn programme(canvas: &Canvas, screen: &UiState, bearer: &Bearer, inner: Rect) -> Option<Call> {
    let (time, extensions) = (screen.snapshot.time, screen.game.extensions_asked);
    let (called, left) = contest::called(time);
    track(canvas, inner, Technique::ALL.len(), time / TURN);
    canvas.text(inner.right_top() + vec2(0.0, 6.0), Align2::RIGHT_TOP, text::technique_in_full(called), CALL);
    let next = Technique::ALL.get(called as usize + 1).filter(|_| left < HAND_OVER);
    if bearer.technique != called {
        Some(change_to(canvas, bearer, called))
    } else if is_outside(bearer) {
        Some((None, Text::BackToTheCircle.into()))
    } else if called == Technique::Nagashi && extensions < EXTENSIONS {
        Some((button(canvas, Action::AddExtension), Text::FitExtensions.with("count", extensions)))
    } else {
        let soon = |&next| Text::TechniqueNext.with("technique", text::technique_in_full(next));
        next.map(|next| (None, soon(next).with("seconds", left.ceil() as usize)))
    }
}

/// What a second earns, and how hard the wind now blows.
fn night(
    canvas: &Canvas,
    screen: &UiState,
    bearer: &Bearer,
    festival: &Festival,
    inner: Rect,
) -> Option<Call> {
    let air = screen.scenario.air;
    let wind = air.wind_speed + air.wind_rise * screen.snapshot.time / 60.0;
    let readings = [
        (Text::EachSecond, Words::from(format!("+{:.1}", festival.rate()))),
        (Text::MeanWind, Text::MetresPerSecond.number(wind, 1)),
    ];
    for (row, (name, value)) in readings.into_iter().enumerate() {
        let right = inner.right_top() + vec2(0.0, 12.0 + 22.0 * row as f32);
        let value = canvas.text(right, Align2::RIGHT_CENTER, value, BODY.bold().sized(14.0));
        canvas.text(value.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, name, CAPTION.sized(12.0));
    }
    if festival.rested() > RESTED {
        let left = (HANDING_BACK - festival.rested()).ceil() as usize;
        Some((button_to(canvas, bearer, Technique::Hand), Text::HandingBack.with("seconds", left)))
    } else if screen.snapshot.warnings().fatigue > 0.0 && bearer.blend.weight(bearer.technique) > 0.5 {
        // The shoulder lasts longest.
        let rest =
            if bearer.technique == Technique::Shoulder { Technique::Hand } else { Technique::Shoulder };
        Some((
            button_to(canvas, bearer, rest),
            Text::RestInAnother.with("technique", text::technique_in_full(rest)),
        ))
    } else if is_outside(bearer) {
        Some((None, Text::BackToYourMark.into()))
    } else if bearer.technique == Technique::Nagashi {
        None
    } else if wind >= DARING {
        Some((button_to(canvas, bearer, Technique::Nagashi), Text::HowToHandBack.into()))
    } else {
        (screen.game.extensions_asked == 0)
            .then(|| (button(canvas, Action::AddExtension), Text::ExtendToEarn.into()))
    }
}
