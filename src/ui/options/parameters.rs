//! The menu's editors for the scenario keys that are not on the first page of free practice.
//!
//! A parameter is read and written in the scenario's TOML form, so a change passes the same checks as a file.

use toml::Value;

use crate::i18n::{Text, Words};
use crate::sim::Scenario;
use crate::ui::text;
use Steps::{Add, Choice, Notches, Switch, Times};

/// The factor of a multiplicative step, used where no fixed step suits every pole.
const RATIO: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Air,
    Bearer,
    Bamboo,
    Lanterns,
    World,
}

#[derive(Debug, PartialEq)]
enum Steps {
    /// The step, the minimum and the maximum.
    Add(f64, f64, f64),
    Times,
    Notches(&'static [f64]),
    Choice(&'static [(&'static str, Text)]),
    Switch,
}

/// A unit's symbol, its size in the scenario's own unit, and the decimals shown.
type Unit = (&'static str, f64, usize);
const PLAIN: Unit = ("", 1.0, 2);
const WHOLE: Unit = ("", 1.0, 0);
const DEGREES: Unit = ("°", 1.0, 0);
const NEWTONS: Unit = (" N", 1.0, 0);
const METRES: Unit = (" m", 1.0, 2);
const MILLIMETRES: Unit = (" mm", 1e-3, 1);
const KILOGRAMS: Unit = (" kg", 1.0, 2);
const PERCENT: Unit = (" %", 1e-2, 1);

#[derive(Debug, PartialEq)]
pub struct Parameter {
    /// A dotted key. After a `/` comes the index of one item, or the field to change in every item.
    pub path: &'static str,
    pub name: Text,
    pub about: Text,
    steps: Steps,
    unit: Unit,
}

// No step is NaN.
impl Eq for Parameter {}

const fn parameter(path: &'static str, [name, about]: [Text; 2], steps: Steps, unit: Unit) -> Parameter {
    Parameter { path, name, about, steps, unit }
}

const MODES: Steps = Choice(&[
    ("practice", Text::FreePractice),
    ("contest", Text::Contest),
    ("festival", Text::Festival),
    ("team", Text::TeamRelay),
    ("free", Text::FreeRoutine),
]);
const SUPPORTS: Steps = Choice(&[
    ("bearer", Text::SupportBearer),
    ("pinned", Text::SupportPinned),
    ("clamped", Text::SupportClamped),
]);
const TECHNIQUES: Steps = Choice(&[
    ("nagashi", Text::Nagashi),
    ("hand", Text::Hand),
    ("forehead", Text::Forehead),
    ("shoulder", Text::Shoulder),
    ("hip", Text::Hip),
]);
const GRAVITIES: Steps = Notches(&[0.0, 1.62, 3.71, 5.0, 7.5, 9.81, 12.0, 15.0, 24.8]);
const STREETS: Steps = Notches(&[0.0, 10.0, 28.0, 70.0, 140.0, 280.0]);
const DAMPINGS: Steps = Notches(&[0.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0]);
const FORCES: Steps = Add(5.0, -500.0, 500.0);

#[rustfmt::skip]
const AIR: &[Parameter] = &[
    parameter("air.wind_toward", [Text::ParamBearing, Text::AboutBearing], Add(15.0, -180.0, 180.0), DEGREES),
    parameter("air.gustiness", [Text::ParamGustiness, Text::AboutGustiness], Add(0.05, 0.0, 1.0), PLAIN),
    parameter("air.wind_rise", [Text::ParamRise, Text::AboutRise], Add(0.2, 0.0, 10.0), (" m/s", 1.0, 1)),
    parameter("seed", [Text::ParamSeed, Text::AboutSeed], Add(1.0, 0.0, 1e9), WHOLE),
    parameter("air.shear", [Text::ParamShear, Text::AboutShear], Add(0.05, 0.0, 1.0), PLAIN),
    parameter("air.density", [Text::ParamAir, Text::AboutAir], Add(0.2, 0.0, 5.0), (" kg/m³", 1.0, 1)),
];
#[rustfmt::skip]
const BEARER: &[Parameter] = &[
    parameter("support.assist", [Text::ParamAssist, Text::AboutAssist], Add(0.05, 0.0, 1.0), (" %", 1e-2, 0)),
    parameter("support.technique", [Text::ParamTechnique, Text::AboutTechnique], TECHNIQUES, WHOLE),
    parameter("team.size", [Text::ParamTeam, Text::AboutTeam], Add(1.0, 1.0, 5.0), WHOLE),
    parameter("team.raise", [Text::ParamRaise, Text::AboutRaise], Switch, WHOLE),
    parameter("support.stamina", [Text::ParamStamina, Text::AboutStamina], Add(0.1, 0.1, 1.0), (" %", 1e-2, 0)),
    parameter("start.pitch", [Text::ParamPitch, Text::AboutPitch], Add(1.0, -85.0, 85.0), DEGREES),
    parameter("start.roll", [Text::ParamRoll, Text::AboutRoll], Add(1.0, -85.0, 85.0), DEGREES),
    parameter("support.kind", [Text::ParamSupport, Text::AboutSupport], SUPPORTS, WHOLE),
    parameter("support.rotary_damping", [Text::ParamFriction, Text::AboutFriction], DAMPINGS, (" N·m·s", 1.0, 0)),
    parameter("load.tip_force/0", [Text::ParamForceRight, Text::AboutForceRight], FORCES, NEWTONS),
    parameter("load.tip_force/1", [Text::ParamForceUp, Text::AboutForceUp], FORCES, NEWTONS),
    parameter("load.tip_force/2", [Text::ParamForceBack, Text::AboutForceBack], FORCES, NEWTONS),
    parameter("load.ramp", [Text::ParamRamp, Text::AboutRamp], Add(1.0, 0.0, 120.0), (" s", 1.0, 0)),
];
#[rustfmt::skip]
const BAMBOO: &[Parameter] = &[
    parameter("rig.crook", [Text::ParamCrook, Text::AboutCrook], Add(0.005, 0.0, 0.1), PERCENT),
    parameter("rig.damping_ratio", [Text::ParamDamping, Text::AboutDamping], Add(0.005, 0.0, 0.5), PERCENT),
    parameter("rig.flower_hat", [Text::FlowerHat, Text::AboutFlowerHat], Switch, WHOLE),
    parameter("rig.sections/length", [Text::ParamLength, Text::AboutLength], Add(0.5, 0.5, 40.0), METRES),
    parameter("rig.sections/outer_diameter", [Text::ParamDiameter, Text::AboutDiameter], Times, MILLIMETRES),
    parameter("rig.sections/wall", [Text::ParamWall, Text::AboutWall], Times, MILLIMETRES),
    parameter("rig.sections/youngs_modulus", [Text::ParamModulus, Text::AboutModulus], Times, (" GPa", 1e9, 1)),
    parameter("rig.sections/density", [Text::ParamDensity, Text::AboutDensity], Times, (" kg/m³", 1.0, 0)),
    parameter("rig.sections/strength", [Text::ParamStrength, Text::AboutStrength], Times, (" MPa", 1e6, 0)),
];
#[rustfmt::skip]
const LANTERNS: &[Parameter] = &[
    parameter("rig.crossbars/lanterns", [Text::ParamRow, Text::AboutRow], Add(1.0, 0.0, 12.0), WHOLE),
    parameter("rig.crossbars/height", [Text::ParamBarHeight, Text::AboutBarHeight], Add(0.1, 0.0, 40.0), METRES),
    parameter("rig.crossbars/length", [Text::ParamBarLength, Text::AboutBarLength], Times, METRES),
    parameter("rig.crossbars/mass", [Text::ParamBarMass, Text::AboutBarMass], Times, KILOGRAMS),
    parameter("rig.lantern.mass", [Text::ParamLanternMass, Text::AboutLanternMass], Times, KILOGRAMS),
    parameter("rig.lantern.hang_length", [Text::ParamCord, Text::AboutCord], Times, METRES),
    parameter("rig.lantern.diameter", [Text::ParamLanternWidth, Text::AboutLanternWidth], Times, METRES),
    parameter("rig.lantern.height", [Text::ParamLanternHeight, Text::AboutLanternHeight], Times, METRES),
    parameter("rig.lantern.damping", [Text::ParamSwing, Text::AboutSwing], Add(0.1, 0.0, 10.0), (" /s", 1.0, 1)),
    parameter("rig.lantern.drag_coefficient", [Text::ParamDrag, Text::AboutDrag], Add(0.1, 0.0, 3.0), PLAIN),
];
#[rustfmt::skip]
const WORLD: &[Parameter] = &[
    parameter("mode", [Text::ParamMode, Text::AboutMode], MODES, WHOLE),
    parameter("street.poles", [Text::ParamStreet, Text::AboutStreet], STREETS, WHOLE),
    parameter("gravity", [Text::ParamGravity, Text::AboutGravity], GRAVITIES, (" m/s²", 1.0, 2)),
    parameter("contacts", [Text::ParamContacts, Text::AboutContacts], Switch, WHOLE),
];

impl Group {
    pub const ALL: [Self; 5] = [Self::Air, Self::Bearer, Self::Bamboo, Self::Lanterns, Self::World];

    pub fn name(self) -> Text {
        [Text::GroupAir, Text::GroupBearer, Text::GroupBamboo, Text::GroupLanterns, Text::GroupWorld]
            [self as usize]
    }

    pub fn parameters(self) -> &'static [Parameter] {
        [AIR, BEARER, BAMBOO, LANTERNS, WORLD][self as usize]
    }
}

impl Parameter {
    /// The value to display, or a dash if the scenario has no such part.
    pub fn read(&self, scenario: &Scenario) -> Words {
        let mut whole = self.whole(scenario);
        let (symbol, size, decimals) = self.unit;
        let first = whole.as_mut().and_then(|whole| self.leaves(whole).into_iter().next());
        let words = first.and_then(|value| match (&self.steps, &*value) {
            (Choice(choices), Value::String(now)) => {
                Some(choices.iter().find(|(key, _)| key == now)?.1.into())
            }
            (_, Value::Boolean(on)) => Some(text::on_or_off(*on).into()),
            _ => Some(format!("{:.decimals$}{symbol}", number(value)? / size).replace('-', "−").into()),
        });
        words.unwrap_or_else(|| "—".to_owned().into())
    }

    /// The `KEY=VALUE` of the next value (+1) or the one before (−1).
    pub fn step(&self, by: isize, scenario: &Scenario) -> Option<String> {
        let mut whole = self.whole(scenario)?;
        for value in self.leaves(&mut whole) {
            *value = self.stepped(value, by)?;
        }
        Some(format!("{}={whole}", self.key()))
    }

    fn key(&self) -> &'static str {
        self.path.split_once('/').map_or(self.path, |(key, _)| key)
    }

    /// The whole value of this parameter's key.
    fn whole(&self, scenario: &Scenario) -> Option<Value> {
        let tree = Value::try_from(scenario).ok()?;
        self.key().split('.').try_fold(&tree, Value::get).cloned()
    }

    /// The values within `whole` that this parameter changes.
    fn leaves<'a>(&self, whole: &'a mut Value) -> Vec<&'a mut Value> {
        let Some((_, part)) = self.path.split_once('/') else { return vec![whole] };
        if let Ok(index) = part.parse::<usize>() {
            return whole.get_mut(index).into_iter().collect();
        }
        let fields = whole.as_array_mut().into_iter().flatten().filter_map(|item| item.get_mut(part));
        let spread = |field: &'a mut Value| match field {
            Value::Array(ends) => ends.iter_mut().collect(),
            single => vec![single],
        };
        fields.flat_map(spread).collect()
    }

    fn stepped(&self, value: &Value, by: isize) -> Option<Value> {
        let next = match self.steps {
            Switch => return Some(Value::Boolean(!value.as_bool()?)),
            Choice(choices) => {
                let keys: Vec<_> = choices.iter().map(|&(key, _)| key).collect();
                return Some(super::cycle(&keys, value.as_str()?, by).into());
            }
            Add(step, least, most) => {
                // A file may have set it beyond these ends.
                let now = number(value)?;
                (now + step * by as f64).clamp(least.min(now), most.max(now))
            }
            Times => number(value)? * if by > 0 { RATIO } else { 1.0 / RATIO },
            Notches(notches) => crate::settings::notch(notches, number(value)?, by),
        };
        // Rounding to twelve digits removes floating-point error, so that stepping back undoes a step.
        let tidy: f64 = format!("{next:.11e}").parse().ok()?;
        Some(if value.is_integer() { Value::Integer(next as i64) } else { Value::Float(tidy + 0.0) })
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
