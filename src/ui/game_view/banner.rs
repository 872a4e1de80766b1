//! The banner of a lesson, a challenge or a scored mode: the progress so far, and what to do now.

use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::card;
use crate::game::Judge;
use crate::game::challenge::{Challenge, ChallengeProgress, FULL_MARKS, NEAR_THE_MARK};
use crate::game::contest::{self, EXTENSIONS, TURN};
use crate::game::festival::{Festival, HANDING_BACK};
use crate::game::lesson::{Aid, Goal, Lesson, Progress, Sign};
use crate::game::routine::{self, FIGURES, Routine, SHOWING};
use crate::i18n::{Text, Words};
use crate::input::{Action, Device};
use crate::sim::venue::CIRCLE_RADIUS;
use crate::sim::{Command, Control, Mode, Prop, Technique};
use crate::snapshot::Bearer;
use crate::ui::canvas::Canvas;
use crate::ui::hud::{COLUMN, PADDING};
use crate::ui::prompts::Glyph;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HEADING, JADE, MUTED, TextStyle};
use crate::ui::{Request, UiState};

/// The hand-back is announced after resting this long, s. Before that, an extension may be being fitted.
const RESTED: f64 = 4.0;
/// From this mean wind speed, m/s, the banner explains how to hand back. In much more wind the change to the
/// grip is fumbled.
const HAND_BACK_WIND: f64 = 2.0;
/// The next technique is announced this long before it is called, s.
const NOTICE: f64 = 5.0;
/// In a challenge, the banner advises a rest below this stamina.
const SPENT: f64 = 0.15;

const INSTRUCTION: TextStyle = TextStyle { size: 17.0, bold: true, ..BODY };

/// An instruction to the player, with the button that carries it out.
type Instruction = (Option<Glyph>, Words);

/// `top` is the middle of the banner's upper edge. Returns its lower edge, or `None` if the run has no banner.
pub fn banner(canvas: &Canvas, state: &UiState, top: Pos2) -> Option<f32> {
    let bearer = state.snapshot.bearer.as_ref()?;
    let panel = |height: f32| {
        let panel = Align2::CENTER_TOP.anchor_size(top, vec2(COLUMN, height));
        card(canvas, panel);
        (panel, panel.shrink2(vec2(PADDING, 10.0)))
    };
    if let Some(progress) = state.game.progress {
        let (panel, inner) = panel(48.0);
        return Some(lesson(canvas, state, bearer, progress, inner, panel));
    }
    let (mut panel, instruction) = if let Some(progress) = state.game.challenge {
        let (panel, inner) = panel(80.0);
        (panel, challenge_status(canvas, bearer, progress, inner))
    } else {
        let judge = state.game.judge?;
        let (panel, inner) = panel(if matches!(judge, Judge::Festival(_)) { 66.0 } else { 80.0 });
        score(canvas, state, judge, inner);
        let instruction = match judge {
            Judge::Free(routine) => routine_status(canvas, state, bearer, routine, inner),
            Judge::Contest(_) | Judge::Team(_) => contest_status(canvas, state, bearer, inner),
            Judge::Festival(festival) => festival_status(canvas, state, bearer, festival, inner),
        };
        (panel, instruction)
    };
    if let Some(gap) = gap(state) {
        panel = panel_below(canvas, panel, &(None, gap), BODY.sized(14.0));
    }
    if state.scenario.team.players > 1 {
        let whose =
            if bearer.number < state.scenario.team.players { Text::PlayersTurn } else { Text::ComputersTurn };
        let words = whose.with("number", bearer.number + 1);
        panel = panel_below(canvas, panel, &(None, words), INSTRUCTION.coloured(JADE));
    }
    let is_played = state.scenario.control_of(bearer.number) != Control::Auto;
    let raising = state.snapshot.is_being_raised().then(|| (None, Text::TeamIsRaising.into()));
    if let Some(instruction) = raising.or(instruction).filter(|_| is_played) {
        panel = panel_below(canvas, panel, &instruction, INSTRUCTION);
    }
    Some(panel.bottom())
}

/// How far the player is ahead of the rival or the ghost.
fn gap(state: &UiState) -> Option<Words> {
    let (name, theirs) = match &state.snapshot.rival {
        Some(rival) => (text::town(rival.town), rival.snapshot.score?),
        None => (Text::Ghost, state.game.ghost_score?),
    };
    let lead = state.game.judge?.score() - theirs;
    let words = if lead < 0.0 { Text::Behind } else { Text::Ahead };
    Some(words.with("name", name).with("value", format!("{:.1}", lead.abs())))
}

/// The instruction for a command.
fn prompt(canvas: &Canvas, bearer: &Bearer, command: Command) -> Instruction {
    match command {
        Command::Technique(technique) => change_to(canvas, bearer, technique),
        Command::AddExtension => (button(canvas, Action::AddExtension), Text::GoalExtend.into()),
        Command::HandOver => (button(canvas, Action::HandOver), Text::PassThePole.into()),
        Command::Prop(prop) => {
            (button(canvas, Action::NextProp), Text::TakeUp.with("prop", text::prop(prop)))
        }
    }
}

/// Draws a challenge's points and its time, and returns the instruction.
fn challenge_status(
    canvas: &Canvas,
    bearer: &Bearer,
    progress: ChallengeProgress,
    inner: Rect,
) -> Option<Instruction> {
    let points = text::score(Mode::Practice, progress.points());
    canvas.text(
        inner.left_top(),
        Align2::LEFT_TOP,
        points,
        HEADING.coloured(if progress.rate > 0.0 { AMBER } else { MUTED }),
    );
    let whole = Text::OutOf.with("value", FULL_MARKS as usize);
    canvas.text(inner.left_top() + vec2(0.0, 35.0), Align2::LEFT_TOP, whole, CAPTION.sized(12.0));
    let name = text::challenge(progress.challenge).name;
    canvas.text(inner.right_top() + vec2(0.0, 6.0), Align2::RIGHT_TOP, name, INSTRUCTION);
    progress_bar(canvas, inner, 1, progress.time / progress.challenge.length());
    match progress.advice {
        _ if bearer.stamina < SPENT && bearer.technique != Technique::Shoulder => Some(rest(canvas, bearer)),
        _ if bearer.technique == Technique::Shoulder && progress.challenge == Challenge::TiredArm => {
            Some((button_to(canvas, bearer, Technique::Hand), Text::BackWhenRested.into()))
        }
        Some(command) => Some(prompt(canvas, bearer, command)),
        None => (bearer.stance.length() > NEAR_THE_MARK).then(|| (None, Text::BackToYourMark.into())),
    }
}

/// Advice to change to a technique that rests the tired muscles. The shoulder lasts longest.
fn rest(canvas: &Canvas, bearer: &Bearer) -> Instruction {
    let other = if bearer.technique == Technique::Shoulder { Technique::Hand } else { Technique::Shoulder };
    (button_to(canvas, bearer, other), Text::RestInAnother.with("technique", text::technique_in_full(other)))
}

/// Whether a hand-over has been asked for, or is under way.
fn is_passing(state: &UiState, bearer: &Bearer) -> bool {
    bearer.wants_hand_over || state.snapshot.hand_over.is_some()
}

/// Draws the free routine's time and how much of each technique has been shown, and returns the instruction.
fn routine_status(
    canvas: &Canvas,
    state: &UiState,
    bearer: &Bearer,
    routine: &Routine,
    inner: Rect,
) -> Option<Instruction> {
    let left = text::rough_clock((routine::LENGTH - state.snapshot.time).max(0.0));
    canvas.text(inner.right_top() + vec2(0.0, 2.0), Align2::RIGHT_TOP, left, INSTRUCTION);
    let shown = routine.sheet().showings.map(|showing| showing.seconds / SHOWING);
    for (figure, (technique, _)) in FIGURES.into_iter().enumerate() {
        let right = inner.right() - 46.0 * (FIGURES.len() - 1 - figure) as f32;
        let slot = inner.with_min_x(right - 42.0).with_max_x(right);
        let current = routine.current().filter(|&(now, _)| now == figure).map(|(_, it)| it.seconds / SHOWING);
        let style = if current.is_some() { BODY.bold().coloured(AMBER) } else { CAPTION };
        canvas.text(
            slot.center_bottom() - vec2(0.0, 9.0),
            Align2::CENTER_BOTTOM,
            text::technique_glossed(technique).0,
            style,
        );
        progress_bar(canvas, slot, 1, current.unwrap_or(shown[figure]));
    }

    let is_earning = routine.current().is_some_and(|(_, showing)| showing.seconds < SHOWING - 0.1);
    let unshown =
        FIGURES.into_iter().zip(shown).find(|&(_, shown)| shown < 0.99).map(|((technique, _), _)| technique);
    if is_passing(state, bearer) {
        Some((None, Text::GoalPassing.into()))
    } else if is_outside(bearer) {
        Some((None, Text::BackToTheCircle.into()))
    } else if state.snapshot.warnings().fatigue > 0.0 && !state.snapshot.team.is_empty() {
        Some((button(canvas, Action::HandOver), Text::PassWhenTired.into()))
    } else if state.game.extensions_asked > state.snapshot.extensions {
        Some((None, Text::GoalFitting.into()))
    } else if is_earning || bearer.blend.changing() > 0.1 {
        let has_free_hand = bearer.prop == Prop::None && bearer.blend.hands_free() > 0.9;
        has_free_hand.then(|| (button(canvas, Action::NextProp), Text::PropToEarn.into()))
    } else if state.game.extensions_asked == 0 {
        Some((button(canvas, Action::AddExtension), Text::ExtendToEarn.into()))
    } else {
        let more = || (button(canvas, Action::AddExtension), Text::ExtendAndRepeat.into());
        Some(unshown.map_or_else(more, |technique| change_to(canvas, bearer, technique)))
    }
}

fn button(canvas: &Canvas, action: Action) -> Option<Glyph> {
    canvas.glyph_for(Request::Act(action))
}

fn steering(canvas: &Canvas, state: &UiState) -> Option<Glyph> {
    let tilts = canvas.device == Device::Hands && state.settings.vr.tilt;
    (state.scenario.control != Control::Direct)
        .then(|| if tilts { Text::Tilt.into() } else { canvas.steering_glyph() })
}

/// Headset controllers have no button for each technique, so this falls back on stepping the shorter way round.
fn button_to(canvas: &Canvas, bearer: &Bearer, technique: Technique) -> Option<Glyph> {
    let ahead = (technique as isize - bearer.technique as isize).rem_euclid(Technique::ALL.len() as isize);
    button(canvas, Action::Technique(technique))
        .or_else(|| button(canvas, Action::StepTechnique(if ahead <= 2 { 1 } else { -1 })))
}

fn change_to(canvas: &Canvas, bearer: &Bearer, technique: Technique) -> Instruction {
    (
        button_to(canvas, bearer, technique),
        Text::ChangeTo.with("technique", text::technique_in_full(technique)),
    )
}

/// Draws an instruction on its own panel below `above`, and returns that panel.
fn panel_below(canvas: &Canvas, above: Rect, (glyph, words): &Instruction, style: TextStyle) -> Rect {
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

/// A progress bar of `count` segments along the bottom of a rectangle, with `done` of them filled.
fn progress_bar(canvas: &Canvas, along: Rect, count: usize, done: f64) {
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
    state: &UiState,
    bearer: &Bearer,
    progress: Progress,
    inner: Rect,
    mut panel: Rect,
) -> f32 {
    let [name, about, _] = text::lesson(progress.lesson);
    let number = match progress.lesson.number() {
        Some(number) => Text::LessonNumbered.with("number", number).with("count", Lesson::ALL.len()),
        None => Text::HeadsetLesson.into(),
    };
    canvas.text(inner.left_top(), Align2::LEFT_TOP, name, CAPTION.bold().coloured(AMBER));
    canvas.text(inner.right_top(), Align2::RIGHT_TOP, number, CAPTION.sized(12.0));
    progress_bar(canvas, inner, progress.lesson.steps().len(), progress.done as f64 + progress.share());
    let Some(step) = progress.step() else { return panel.bottom() };

    let has_strayed = matches!(step.goal, Goal::Show(_) | Goal::Stay | Goal::Weather) && is_outside(bearer);
    let instruction =
        match step.goal.command(bearer.technique, state.game.extensions_asked, state.game.hand_overs_asked) {
            Some(command) => prompt(canvas, bearer, command),
            None if has_strayed => (steering(canvas, state), Text::BackToTheCircle.into()),
            None => (steering(canvas, state), text::goal(step.goal).into()),
        };
    panel = panel_below(canvas, panel, &instruction, INSTRUCTION);
    let has_ticks = state.view.is_under_the_pole() && !state.in_headset;
    let hint = match (progress.done, step.aid) {
        (0, _) => Some(about),
        _ if has_strayed && state.scenario.control == Control::Balance => Some(Text::ReturnFromBeyond),
        (1, Aid::Cue) if progress.lesson == Lesson::Direct => Some(Text::FollowTheRing),
        (1, Aid::Cue) => Some(Text::FollowTheCue),
        (_, Aid::Cue) => None,
        (_, Aid::Dials) if state.scenario.control == Control::Guided => Some(Text::ReadThePlaceDial),
        (_, Aid::Dials) => Some(Text::ReadTheLeanDial),
        (_, Aid::Nothing) if progress.lesson.sign() == Sign::Lean && has_ticks => Some(Text::ReadTheTicks),
        (_, Aid::Nothing) => Some(text::sign(progress.lesson.sign())),
    };
    if let Some(hint) = hint {
        panel = panel_below(canvas, panel, &(None, hint.into()), BODY.sized(14.0));
    }
    if step.speed < 1.0 {
        let speed = Text::SlowMotion.with("value", step.speed.to_string());
        panel = panel_below(canvas, panel, &(None, speed), CAPTION);
    }
    panel.bottom()
}

fn is_outside(bearer: &Bearer) -> bool {
    bearer.stance.length() > CIRCLE_RADIUS
}

fn score(canvas: &Canvas, state: &UiState, judge: &Judge, inner: Rect) {
    let caption = match state.scenario.mode {
        _ if state.game.is_assisted => Text::MarkedAsPractice,
        Mode::Contest | Mode::Team => Text::OutOfFifty,
        _ => Text::PointsEarned,
    };
    let score = text::score(state.scenario.mode, judge.score());
    canvas.text(inner.left_top(), Align2::LEFT_TOP, score, HEADING.coloured(AMBER));
    canvas.text(inner.left_top() + vec2(0.0, 35.0), Align2::LEFT_TOP, caption, CAPTION.sized(12.0));
}

/// Draws the contest's called technique and its progress, and returns the instruction.
fn contest_status(canvas: &Canvas, state: &UiState, bearer: &Bearer, inner: Rect) -> Option<Instruction> {
    let (time, extensions) = (state.snapshot.time, state.game.extensions_asked);
    let (called, left) = contest::called(time);
    progress_bar(canvas, inner, Technique::ALL.len(), time / TURN);
    canvas.text(
        inner.right_top() + vec2(0.0, 6.0),
        Align2::RIGHT_TOP,
        text::technique_in_full(called),
        INSTRUCTION,
    );
    let next = Technique::ALL.get(called as usize + 1).filter(|_| left < NOTICE);
    let is_relay = state.scenario.mode == Mode::Team && !state.snapshot.team.is_empty();
    if is_passing(state, bearer) {
        Some((None, Text::GoalPassing.into()))
    } else if is_relay && state.game.hand_overs_asked < called as usize {
        Some(prompt(canvas, bearer, Command::HandOver))
    } else if bearer.technique != called {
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

/// Draws festival night's earning rate and mean wind, and returns the instruction.
fn festival_status(
    canvas: &Canvas,
    state: &UiState,
    bearer: &Bearer,
    festival: &Festival,
    inner: Rect,
) -> Option<Instruction> {
    let air = state.scenario.air;
    let wind = air.wind_speed + air.wind_rise * state.snapshot.time / 60.0;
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
    } else if is_passing(state, bearer) {
        Some((None, Text::GoalPassing.into()))
    } else if state.snapshot.warnings().fatigue > 0.0 && bearer.blend.weight(bearer.technique) > 0.5 {
        let pass = || (button(canvas, Action::HandOver), Text::PassWhenTired.into());
        Some(if state.snapshot.team.is_empty() { rest(canvas, bearer) } else { pass() })
    } else if is_outside(bearer) {
        Some((None, Text::BackToYourMark.into()))
    } else if bearer.technique == Technique::Nagashi {
        None
    } else if wind >= HAND_BACK_WIND {
        Some((button_to(canvas, bearer, Technique::Nagashi), Text::HowToHandBack.into()))
    } else {
        (state.game.extensions_asked == 0)
            .then(|| (button(canvas, Action::AddExtension), Text::ExtendToEarn.into()))
    }
}
