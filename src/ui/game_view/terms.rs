//! The messages for lessons, faults and the causes of a fall.

use crate::game::contest::{Deduction, Fault};
use crate::game::fall::{Cause, Fall};
use crate::game::lesson::{Goal, Lesson, Side, Sign};
use crate::game::scores::Class;
use crate::i18n::{Text, Words};
use crate::sim::{EndCause, Mode};
use crate::ui::text;

/// The lesson's name, introduction and summary.
pub fn lesson(lesson: Lesson) -> [Text; 3] {
    match lesson {
        Lesson::Lean => [Text::LessonLean, Text::LessonLeanAbout, Text::LessonLeanLearnt],
        Lesson::Drift => [Text::LessonDrift, Text::LessonDriftAbout, Text::LessonDriftLearnt],
        Lesson::Gust => [Text::LessonGust, Text::LessonGustAbout, Text::LessonGustLearnt],
        Lesson::Nagashi => [Text::LessonNagashi, Text::LessonNagashiAbout, Text::LessonNagashiLearnt],
        Lesson::Hand => [Text::LessonHand, Text::LessonHandAbout, Text::LessonHandLearnt],
        Lesson::Forehead => [Text::LessonForehead, Text::LessonForeheadAbout, Text::LessonForeheadLearnt],
        Lesson::Shoulder => [Text::LessonShoulder, Text::LessonShoulderAbout, Text::LessonShoulderLearnt],
        Lesson::Hip => [Text::LessonHip, Text::LessonHipAbout, Text::LessonHipLearnt],
        Lesson::Extension => [Text::LessonExtension, Text::LessonExtensionAbout, Text::LessonExtensionLearnt],
        Lesson::Balance => [Text::LessonBalance, Text::LessonBalanceAbout, Text::LessonBalanceLearnt],
        Lesson::Sight => [Text::LessonSight, Text::LessonSightAbout, Text::LessonSightLearnt],
        Lesson::Gohei => [Text::LessonGohei, Text::LessonGoheiAbout, Text::LessonGoheiLearnt],
        Lesson::Unassisted => [Text::Unassisted, Text::LessonUnassistedAbout, Text::LessonUnassistedLearnt],
        Lesson::Direct => [Text::LessonDirect, Text::LessonDirectAbout, Text::LessonDirectLearnt],
    }
}

/// The lesson's name, after its number if it has one.
pub fn listed(which: Lesson) -> Words {
    let name = lesson(which)[0];
    which.number().map_or(name.into(), |number| Text::LessonListed.with("number", number).with("name", name))
}

/// The goal's instruction, shown once any button that it needs has been pressed.
pub fn goal(goal: Goal) -> Text {
    match goal {
        Goal::Walk(Side::Forward) => Text::GoalWalkForward,
        Goal::Walk(Side::Back) => Text::GoalWalkBack,
        Goal::Walk(Side::Right) => Text::GoalWalkRight,
        Goal::Walk(Side::Left) => Text::GoalWalkLeft,
        Goal::Stop => Text::GoalStop,
        Goal::Return => Text::GoalReturn,
        Goal::Stay => Text::GoalStay,
        Goal::Weather => Text::GoalWeather,
        Goal::Take(_) | Goal::Show(_) => Text::GoalShow,
        Goal::Extend(_) => Text::GoalFitting,
        Goal::Balance => Text::GoalBalance,
        Goal::Carry => Text::GoalCarry,
    }
}

/// The advice on reading this sign.
pub fn sign(sign: Sign) -> Text {
    match sign {
        Sign::Drift => Text::ReadTheDrift,
        Sign::Lean => Text::ReadTheLean,
        Sign::Gohei => Text::ReadTheGohei,
        Sign::Bow => Text::ReadTheBow,
    }
}

/// The heading of the card after a fall.
pub fn ending(end: EndCause) -> Text {
    match end {
        EndCause::Caught => Text::EndCaught,
        EndCause::Slipped => Text::EndSlipped,
        EndCause::Fumbled => Text::EndFumbled,
        EndCause::Exhausted => Text::EndExhausted,
        _ => text::outcome(end.outcome()),
    }
}

pub fn fall(fall: Fall) -> Words {
    let line = match fall.cause {
        Cause::Broke => Text::FallBroke,
        Cause::JointBroke => Text::FallJointBroke,
        Cause::Fumbled => Text::FallFumbled,
        Cause::Exhausted => Text::FallExhausted,
        Cause::Tired => Text::FallTired,
        Cause::Chased => Text::FallChased,
        Cause::Lull => Text::FallLull,
        Cause::Edge => Text::FallEdge,
        Cause::Swung => Text::FallSwung,
        Cause::WrongWay => Text::FallWrongWay,
        Cause::Late => Text::FallLate,
        Cause::Gust => Text::FallGust,
        Cause::Carried => Text::FallCarried,
        Cause::Overpowered => Text::FallOverpowered,
        Cause::Pushed => Text::FallPushed,
        Cause::Outran => Text::FallOutran,
    };
    let wind = Text::MetresPerSecond.number(fall.wind, 1);
    let why = line.with("side", side(fall.side)).with("wind", wind);
    if fall.end == EndCause::Slipped { Text::FallSlipped.with("why", why) } else { why }
}

pub fn side(side: Side) -> Text {
    [Text::SideForward, Text::SideRight, Text::SideBack, Text::SideLeft][side as usize]
}

/// The fault's name and its scoring rule.
pub fn fault(fault: Fault) -> [Text; 2] {
    match fault {
        Fault::Unfinished => [Text::FaultUnfinished, Text::FaultUnfinishedRule],
        Fault::Form => [Text::FaultForm, Text::FaultFormRule],
        Fault::Extensions => [Text::FaultExtensions, Text::FaultExtensionsRule],
        Fault::Circle => [Text::FaultCircle, Text::FaultCircleRule],
        Fault::Sway => [Text::FaultSway, Text::FaultSwayRule],
        Fault::Footwork => [Text::FaultFootwork, Text::FaultFootworkRule],
        Fault::OffCentre => [Text::FaultOffCentre, Text::FaultOffCentreRule],
        Fault::Candles => [Text::FaultCandles, Text::FaultCandlesRule],
    }
}

/// What the judge measured.
pub fn amount(Deduction { fault, amount, .. }: Deduction) -> Words {
    match fault {
        Fault::Unfinished | Fault::Form | Fault::Circle => Text::Seconds.number(amount, 1),
        Fault::Extensions => Text::CountOfExtensions.number(amount, 0),
        Fault::Sway => Text::DegreesASecond.number(amount, 2),
        Fault::Footwork | Fault::OffCentre => Text::Metres.number(amount, 1),
        Fault::Candles => Text::CountOfCandles.number(amount, 0),
    }
}

pub fn mode(mode: Mode) -> Text {
    match mode {
        Mode::Practice => Text::FreePractice,
        Mode::Contest => Text::Contest,
        Mode::Festival => Text::Festival,
    }
}

/// The contest counts in hundredths, and festival night in whole points.
pub fn score(mode: Mode, score: f64) -> String {
    format!("{score:.decimals$}", decimals = if mode == Mode::Contest { 2 } else { 0 })
}

pub fn points(mode: Mode, points: f64) -> Words {
    Text::Points.with("value", score(mode, points))
}

pub fn class(class: Class) -> Words {
    Text::Class
        .with("size", text::size(class.size).name)
        .with("difficulty", text::difficulty(class.difficulty).name)
}
