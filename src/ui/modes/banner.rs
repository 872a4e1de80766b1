//! The banner over a lesson or a programme: how far it has come, and what to do now.

use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::{card, terms};
use crate::game::Judge;
use crate::game::contest::{self, EXTENSIONS, HAND_OVER, TURN};
use crate::game::festival::{Festival, HANDING_BACK};
use crate::game::lesson::{Goal, Lesson, Progress};
use crate::input::{Action, Device};
use crate::sim::venue::CIRCLE_RADIUS;
use crate::sim::{Command, Control, Mode, Technique};
use crate::snapshot::Bearer;
use crate::ui::prompts::Glyph;
use crate::ui::sheet::Sheet;
use crate::ui::text::{self, Text, Words};
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, ITEM, MUTED, PAPER, Type};
use crate::ui::{Request, Screen};

const WIDTH: f32 = 600.0;
const PADDING: f32 = 18.0;
/// The hand-back is announced once he has rested this long, s. Until then a piece may be going on.
const RESTED: f64 = 4.0;
/// From this mean wind on, the way to stop is shown, m/s.
const DARING: f64 = 2.5;

/// Something to do, with the button that does it.
type Call = (Option<Glyph>, Words);

/// Hangs from `top`. Says whether the run has one.
pub fn banner(sheet: &Sheet, screen: &Screen, top: Pos2) -> bool {
    let Some(bearer) = &screen.snapshot.bearer else { return false };
    let panel = |height: f32| {
        let panel = Align2::CENTER_TOP.anchor_size(top, vec2(WIDTH, height));
        card(sheet, panel);
        panel.shrink2(vec2(PADDING, 10.0))
    };
    match (screen.game.progress, screen.game.judge) {
        (Some(progress), _) => lesson(sheet, screen, bearer, progress, panel(92.0)),
        (None, Some(judge)) => {
            let inner = panel(66.0);
            score(sheet, screen, judge, inner);
            let call = match judge {
                Judge::Contest(_) => {
                    programme(sheet, screen, bearer, inner.with_max_x(inner.right() - 130.0))
                }
                Judge::Festival(festival) => night(sheet, screen, bearer, festival, inner),
            };
            if let Some(call) = call.filter(|_| screen.scenario.control != Control::Auto) {
                pill(sheet, inner.center_bottom() + vec2(0.0, 18.0), &call, ITEM.bold());
            }
        }
        (None, None) => return false,
    }
    true
}

fn button(sheet: &Sheet, action: Action) -> Option<Glyph> {
    sheet.glyph_for(Request::Act(action))
}

fn steering(sheet: &Sheet, screen: &Screen) -> Option<Glyph> {
    let tilts = sheet.device == Device::Hands && screen.settings.vr.tilt;
    Some(if tilts { Text::Tilt.into() } else { sheet.steering_glyph() })
}

/// A headset's controllers have no button for each technique, and step through them by the shorter way round.
fn button_to(sheet: &Sheet, bearer: &Bearer, technique: Technique) -> Option<Glyph> {
    let ahead = (technique as isize - bearer.technique as isize).rem_euclid(Technique::ALL.len() as isize);
    button(sheet, Action::Technique(technique))
        .or_else(|| button(sheet, Action::StepTechnique(if ahead <= 2 { 1 } else { -1 })))
}

fn change_to(sheet: &Sheet, bearer: &Bearer, technique: Technique) -> Call {
    (
        button_to(sheet, bearer, technique),
        Text::ChangeTo.with("technique", text::technique_in_full(technique)),
    )
}

fn call_width(sheet: &Sheet, (glyph, words): &Call, style: Type) -> f32 {
    glyph.as_ref().map_or(0.0, |glyph| sheet.glyph_width(glyph) + 12.0) + sheet.width_of(words, style)
}

fn say_call(sheet: &Sheet, centre: Pos2, call: &Call, style: Type) {
    let half = vec2(call_width(sheet, call, style) / 2.0, 0.0);
    if let Some(glyph) = &call.0 {
        sheet.glyph(centre - half + vec2(sheet.glyph_width(glyph) / 2.0, 0.0), glyph);
    }
    sheet.text(centre + half, Align2::RIGHT_CENTER, &call.1, style);
}

/// A call on a panel of its own, under the banner.
fn pill(sheet: &Sheet, top: Pos2, call: &Call, style: Type) {
    let size = vec2(call_width(sheet, call, style) + 2.0 * PADDING, 2.2 * style.size);
    let panel = Align2::CENTER_TOP.anchor_size(top, size);
    card(sheet, panel);
    say_call(sheet, panel.center(), call, style);
}

/// A track in `count` lengths, filled as far as `done` of them. Returns the lengths.
fn track(sheet: &Sheet, along: Rect, count: usize, done: f64) -> Vec<Rect> {
    let pitch = (along.width() + 6.0) / count as f32;
    let length = |index: usize| {
        let length = Rect::from_min_size(
            pos2(along.left() + pitch * index as f32, along.bottom() - 6.0),
            vec2(pitch - 6.0, 6.0),
        );
        let share = (done - index as f64).clamp(0.0, 1.0) as f32;
        sheet.painter().rect_filled(length, 3.0, MUTED.gamma_multiply(0.25));
        sheet.painter().rect_filled(length.with_max_x(length.left() + share * length.width()), 3.0, AMBER);
        length
    };
    (0..count).map(length).collect()
}

fn lesson(sheet: &Sheet, screen: &Screen, bearer: &Bearer, progress: Progress, inner: Rect) {
    let Some(step) = progress.step() else { return };
    let [name, about, _] = terms::lesson(progress.lesson);
    let number =
        Text::LessonNumbered.with("number", progress.lesson as usize + 1).with("count", Lesson::ALL.len());
    let number = sheet.text(inner.left_top(), Align2::LEFT_TOP, number, CAPTION);
    sheet.text(number.right_top() + vec2(12.0, 0.0), Align2::LEFT_TOP, name, CAPTION.bold().coloured(AMBER));
    let speed = if step.speed < 1.0 {
        Text::SlowMotion.with("value", step.speed.to_string())
    } else {
        Text::RealSpeed.into()
    };
    sheet.text(inner.right_top(), Align2::RIGHT_TOP, speed, CAPTION);

    let call = match step.goal.command(bearer.technique, screen.game.extensions_asked) {
        Some(Command::Technique(technique)) => change_to(sheet, bearer, technique),
        Some(Command::AddExtension) => (button(sheet, Action::AddExtension), Text::GoalExtend.into()),
        None if matches!(step.goal, Goal::Show(_) | Goal::Stay | Goal::Weather) && is_outside(bearer) => {
            (steering(sheet, screen), Text::BackToTheCircle.into())
        }
        None => (steering(sheet, screen), terms::goal(step.goal).into()),
    };
    let fit = (inner.width() / call_width(sheet, &call, ITEM.bold())).min(1.0);
    say_call(sheet, inner.center() + vec2(0.0, 3.0), &call, ITEM.bold().sized(ITEM.size * fit));
    track(sheet, inner, progress.lesson.steps().len(), progress.done as f64 + progress.share());

    let hint = match progress.done {
        0 => about,
        1 => Text::FollowTheCue,
        _ => return,
    };
    pill(sheet, inner.center_bottom() + vec2(0.0, 16.0), &(None, hint.into()), BODY.sized(14.0));
}

fn is_outside(bearer: &Bearer) -> bool {
    bearer.stance.length() > CIRCLE_RADIUS
}

fn score(sheet: &Sheet, screen: &Screen, judge: &Judge, inner: Rect) {
    let caption = match screen.scenario.mode {
        _ if screen.game.is_assisted => Text::MarkedAsPractice,
        Mode::Contest => Text::OutOfFifty,
        _ => Text::PointsEarned,
    };
    let score = terms::score(screen.scenario.mode, judge.score());
    sheet.text(inner.right_top(), Align2::RIGHT_TOP, score, HEADING.coloured(AMBER));
    sheet.text(inner.right_bottom() + vec2(0.0, 2.0), Align2::RIGHT_BOTTOM, caption, CAPTION.sized(12.0));
}

/// The five techniques over their turns.
fn programme(sheet: &Sheet, screen: &Screen, bearer: &Bearer, inner: Rect) -> Option<Call> {
    let (time, extensions) = (screen.snapshot.time, screen.game.extensions_asked);
    let (called, left) = contest::called(time);
    for (turn, technique) in
        track(sheet, inner, Technique::ALL.len(), time / TURN).into_iter().zip(Technique::ALL)
    {
        let style = if technique == called { ITEM.bold() } else { BODY.sized(14.0).coloured(MUTED) };
        let name = text::technique(technique);
        let fitted = style.sized(style.size * (turn.width() / sheet.width_of(name, style)).min(1.0));
        sheet.text(pos2(turn.center().x, inner.top() + 17.0), Align2::CENTER_CENTER, name, fitted);
    }
    let next = Technique::ALL.get(called as usize + 1).filter(|_| left < HAND_OVER);
    if bearer.technique != called {
        Some(change_to(sheet, bearer, called))
    } else if is_outside(bearer) {
        Some((None, Text::BackToTheCircle.into()))
    } else if called == Technique::Nagashi && extensions < EXTENSIONS {
        Some((button(sheet, Action::AddExtension), Text::FitExtensions.with("count", extensions)))
    } else {
        let soon = |&next| Text::TechniqueNext.with("technique", text::technique_in_full(next));
        next.map(|next| (None, soon(next).with("seconds", left.ceil() as usize)))
    }
}

/// What a second earns, and how hard the wind now blows.
fn night(sheet: &Sheet, screen: &Screen, bearer: &Bearer, festival: &Festival, inner: Rect) -> Option<Call> {
    let air = screen.scenario.air;
    let wind = air.wind_speed + air.wind_rise * screen.snapshot.time / 60.0;
    let readings = [
        (Text::MeanWind, Text::MetresPerSecond.number(wind, 1)),
        (Text::Extensions, screen.snapshot.extensions.into()),
        (Text::EachSecond, format!("+{:.1}", festival.rate()).into()),
    ];
    for (column, (name, value)) in readings.into_iter().enumerate() {
        let left = inner.left() + 150.0 * column as f32;
        sheet.text(
            pos2(left, inner.top() + 4.0),
            Align2::LEFT_TOP,
            value,
            HEADING.sized(22.0).coloured(PAPER),
        );
        sheet.text(pos2(left, inner.bottom() + 2.0), Align2::LEFT_BOTTOM, name, CAPTION.sized(12.0));
    }
    if festival.rested() > RESTED {
        let left = (HANDING_BACK - festival.rested()).ceil() as usize;
        Some((button_to(sheet, bearer, Technique::Hand), Text::HandingBack.with("seconds", left)))
    } else if is_outside(bearer) {
        Some((None, Text::BackToYourMark.into()))
    } else if bearer.technique == Technique::Nagashi {
        None
    } else if wind >= DARING {
        Some((button_to(sheet, bearer, Technique::Nagashi), Text::HowToHandBack.into()))
    } else {
        (screen.game.extensions_asked == 0)
            .then(|| (button(sheet, Action::AddExtension), Text::ExtendToEarn.into()))
    }
}
