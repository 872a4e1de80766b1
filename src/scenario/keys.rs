//! Every key of a scenario, with its limits. `docs/scenario.md` lists the same for users.

use std::path::Path;

use super::{Error, town};
use crate::files::table::Range::{Between, Positive};
use crate::files::table::{Alternative, Table};
use crate::files::tree::Node;
use crate::sim::scenario::{
    Air, CrossbarDesign, Design, LanternDesign, RivalPlan, ScriptAction, ScriptEntry, Section, Support,
    TeamPlan,
};
use crate::sim::{
    Command, Control, MAX_EXTENSIONS, MAX_TEAM, MAX_TOWNS, Mode, Model, Preset, Prop, Scenario, SupportKind,
    Technique,
};

const MAX_SEED: u64 = i64::MAX as u64;
const MAX_SECTIONS: usize = 100;
const MAX_CROSSBARS: usize = 100;
const MAX_ROW: u64 = 50;
/// If all the lanterns overlap, the cost grows with the number of pairs. This many take 3 ms a tick.
const MAX_LANTERNS: usize = 1000;
const MAX_SCRIPT: usize = 10_000;
/// The longest run, s.
const MAX_TIME: f64 = 86_400.0;
/// A rival that is later than this would miss a whole technique, s.
const MAX_DELAY: u64 = 29;
const MAX_STREET: u64 = 10_000;
/// The limits on the total length of the sections, m.
const LENGTHS: [f64; 2] = [0.1, 200.0];
/// The relative tolerance on a sum of lengths: 0.1 + 0.7 is slightly under 0.8 in floating point.
const ROUNDING: f64 = 1e-12;

/// Japanese aliases, in the order of [`Technique::ALL`], [`Mode::ALL`] and [`Preset::ALL`].
const TECHNIQUE_NAMES: [&[&str]; 5] =
    [&["流し"], &["hirate", "平手"], &["hitai", "額"], &["kata", "肩"], &["koshi", "腰"]];
const MODE_NAMES: [&[&str]; 5] = [&["練習"], &["妙技会"], &["夜本番"], &["団体規定"], &["団体自由"]];
const PROP_NAMES: [&[&str]; 3] = [&["なし"], &["扇子"], &["傘"]];
const PRESET_NAMES: [&[&str]; 5] =
    [&["ōwaka", "大若"], &["chūwaka", "中若"], &["小若"], &["yōwaka", "幼若"], &[]];

/// The full path of a key that is often written in the wrong table.
fn home_of(key: &str) -> Option<String> {
    let table = match key {
        "seed" | "mode" | "model" | "control" | "gravity" | "contacts" => return Some(key.to_owned()),
        "wind_speed" | "wind_rise" | "wind_toward" | "gustiness" | "shear" => "air",
        "technique" | "skill" | "assist" | "fatigue" | "stamina" => "support",
        "players" | "raise" => "team",
        "poles" => "street",
        "crest" | "colour" => "town",
        "color" => return Some("town.colour".to_owned()),
        "pitch" | "roll" => "start",
        "preset" | "extensions" | "crook" | "sections" | "crossbars" | "flower_hat" => "rig",
        _ => return None,
    };
    Some(format!("{table}.{key}"))
}

fn choices<T: Copy, const N: usize>(
    all: [T; N],
    key: fn(T) -> &'static str,
    other_names: [&'static [&'static str]; N],
) -> [Alternative<T>; N] {
    std::array::from_fn(|index| (all[index], key(all[index]), other_names[index]))
}

/// Replaces the values in `scenario` that the tree gives. A path is relative to `folder`, and is refused without one.
pub fn read(root: &Node, folder: Option<&Path>, scenario: &mut Scenario) -> Result<(), Error> {
    Table::read_top(root, home_of, |top| {
        top.choice("mode", &choices(Mode::ALL, Mode::key, MODE_NAMES), &mut scenario.mode)?;
        *scenario = Scenario { control: scenario.control, ..Scenario::for_mode(scenario.mode) };
        top.count("seed", MAX_SEED, &mut scenario.seed)?;
        top.choice("model", &choices(Model::ALL, Model::key, [&[]; 3]), &mut scenario.model)?;
        let controls = [Control::Guided, Control::Balance, Control::Auto, Control::Direct];
        top.choice("control", &choices(controls, Control::key, [&[]; 4]), &mut scenario.control)?;
        top.number("gravity", Between(0.0, 100.0), &mut scenario.gravity)?;
        top.switch("contacts", &mut scenario.contacts)?;
        top.table("air", |table| air(table, &mut scenario.air))?;
        top.table("support", |table| support(table, &mut scenario.support))?;
        top.table("team", |table| team(table, &mut scenario.team))?;
        if top.has("rival") {
            top.table("rival", |table| rival(table, scenario))?;
        }
        top.table("start", |start| {
            start.number("pitch", Between(-85.0, 85.0), &mut scenario.start.pitch)?;
            start.number("roll", Between(-85.0, 85.0), &mut scenario.start.roll)
        })?;
        top.table("load", |load| {
            load.numbers("tip_force", Between(-1e6, 1e6), scenario.load.tip_force.as_mut())?;
            load.number("ramp", Between(0.0, 1e5), &mut scenario.load.ramp)
        })?;
        top.table("street", |street| street.count("poles", MAX_STREET, &mut scenario.street.poles))?;
        top.table("town", |table| town::read(table, folder, &mut scenario.town))?;
        top.table("rig", |table| rig(table, &mut scenario.rig))?;
        if scenario.starts_raising() && scenario.rig.crossbars.is_empty() {
            // The fork pushes under the lowest crossbar.
            scenario.team.raise = false;
        }
        let entries = top.tables("script", [0, MAX_SCRIPT], |table| script_entry(table, scenario))?;
        scenario.script = entries.unwrap_or_default();
        scenario.script.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(())
    })
}

fn air(table: &mut Table, air: &mut Air) -> Result<(), Error> {
    table.number("density", Between(0.0, 100.0), &mut air.density)?;
    table.number("wind_speed", Between(0.0, 100.0), &mut air.wind_speed)?;
    table.number("wind_rise", Between(0.0, 10.0), &mut air.wind_rise)?;
    table.number("wind_toward", Between(-360.0, 360.0), &mut air.wind_toward)?;
    table.number("gustiness", Between(0.0, 1.0), &mut air.gustiness)?;
    table.number("shear", Between(0.0, 1.0), &mut air.shear)
}

fn support(table: &mut Table, support: &mut Support) -> Result<(), Error> {
    table.choice("kind", &choices(SupportKind::ALL, SupportKind::key, [&[]; 3]), &mut support.kind)?;
    table.choice(
        "technique",
        &choices(Technique::ALL, Technique::key, TECHNIQUE_NAMES),
        &mut support.technique,
    )?;
    table.count("skill", 3, &mut support.skill)?;
    table.number("assist", Between(0.0, 1.0), &mut support.assist)?;
    table.switch("fatigue", &mut support.fatigue)?;
    table.number("stamina", Between(0.01, 1.0), &mut support.stamina)?;
    table.number("rotary_damping", Between(0.0, 1e6), &mut support.rotary_damping)
}

fn team(table: &mut Table, team: &mut TeamPlan) -> Result<(), Error> {
    table.count_between("size", [1, MAX_TEAM as u64], &mut team.size)?;
    table.count_between("players", [1, MAX_TEAM as u64], &mut team.players)?;
    if team.players > team.size {
        let problem = format!("must be at most `team.size`, which is {}, but is {}", team.size, team.players);
        return Err(table.refuse("players", &problem));
    }
    table.switch("raise", &mut team.raise)
}

fn rival(table: &mut Table, scenario: &mut Scenario) -> Result<(), Error> {
    let mut plan = RivalPlan { town: 1, skill: 2, delay: 0 };
    table.count_between("town", [1, MAX_TOWNS as u64 - 1], &mut plan.town)?;
    table.count("skill", 3, &mut plan.skill)?;
    table.count("delay", MAX_DELAY, &mut plan.delay)?;
    if !matches!(scenario.mode, Mode::Contest | Mode::Team) || scenario.support.kind != SupportKind::Bearer {
        return Err(table
            .refuse("town", "needs a bearer and judges with flags; set `mode` to \"team\" or \"contest\""));
    }
    scenario.rival = Some(plan);
    Ok(())
}

/// An entry that would do nothing in this scenario is a mistake too.
fn script_entry(table: &mut Table, scenario: &Scenario) -> Result<ScriptEntry, Error> {
    let at = table.optional_number("at", Between(0.0, MAX_TIME))?;
    let (mut technique, mut prop, mut extend, mut hand_over) = (None, None, None, None);
    table.choice(
        "technique",
        &choices(Technique::ALL, Technique::key, TECHNIQUE_NAMES).map(optional),
        &mut technique,
    )?;
    table.choice("prop", &choices(Prop::ALL, Prop::key, PROP_NAMES).map(optional), &mut prop)?;
    for (key, command, slot) in
        [("extend", Command::AddExtension, &mut extend), ("hand_over", Command::HandOver, &mut hand_over)]
    {
        let mut is_on = true;
        table.switch(key, &mut is_on)?;
        if !is_on {
            return Err(table.refuse(key, "can only be true; leave the entry out to do nothing"));
        }
        *slot = table.has(key).then_some(command);
    }
    let wind = table.optional_number("wind_speed", Between(0.0, 100.0))?.map(ScriptAction::WindSpeed);
    table.refuse_unknown_keys()?;

    let commands = [
        ("technique", technique.map(Command::Technique)),
        ("prop", prop.map(Command::Prop)),
        ("extend", extend),
        ("hand_over", hand_over),
    ];
    let commands = commands.map(|(key, command)| (key, command.map(ScriptAction::Command)));
    let mut actions =
        commands.into_iter().chain([("wind_speed", wind)]).filter_map(|(key, action)| Some((key, action?)));
    let Some(at) = at else { return Err(table.refuse("at", "is missing; give the time in seconds")) };
    match (actions.next(), actions.next()) {
        (None, _) => {
            Err(table
                .refuse("at", "has no action; add one of technique, prop, extend, hand_over or wind_speed"))
        }
        (Some((first, _)), Some((second, _))) => Err(table.refuse(
            second,
            &format!("cannot share an entry with `{first}`; give each action its own [[script]]"),
        )),
        (Some((key, ScriptAction::Command(_))), None) if scenario.support.kind != SupportKind::Bearer => {
            Err(table.refuse(key, "needs a bearer, but `support.kind` is a test stand"))
        }
        (Some((key, ScriptAction::Command(Command::HandOver))), None) if scenario.team.size == 1 => {
            Err(table.refuse(key, "needs another bearer; set `team.size` to 2 or more"))
        }
        (Some((_, action)), None) => Ok(ScriptEntry { at, action }),
    }
}

fn optional<T>((value, key, other_names): Alternative<T>) -> Alternative<Option<T>> {
    (Some(value), key, other_names)
}

fn rig(table: &mut Table, design: &mut Design) -> Result<(), Error> {
    table.choice("preset", &choices(Preset::ALL, Preset::key, PRESET_NAMES), &mut design.preset)?;
    *design = design.preset.design();
    let (usual_section, usual_crossbar) = (design.sections[0], design.crossbars[0]);
    table.count("extensions", MAX_EXTENSIONS as u64, &mut design.extensions)?;
    if let Some(sections) =
        table.tables("sections", [1, MAX_SECTIONS], |table| section(table, usual_section))?
    {
        (design.sections, design.crook) = (sections, 0.0);
    }
    let (length, [shortest, longest]) = (design.main_length(), LENGTHS);
    let typed_length = as_typed(length);
    if !(shortest * (1.0 - ROUNDING)..=longest * (1.0 + ROUNDING)).contains(&length) {
        let problem =
            format!("must add up to a length from {shortest} to {longest} m, but add up to {typed_length}");
        return Err(table.refuse("sections", &problem));
    }
    table.number("crook", Between(0.0, 0.1), &mut design.crook)?;
    table.switch("flower_hat", &mut design.flower_hat)?;
    table.number("damping_ratio", Between(0.0, 5.0), &mut design.damping_ratio)?;
    match table.tables("crossbars", [0, MAX_CROSSBARS], |table| crossbar(table, usual_crossbar, length))? {
        Some(crossbars) => design.crossbars = crossbars,
        None if design.crossbars.iter().any(|crossbar| crossbar.height > length * (1.0 + ROUNDING)) => {
            let problem =
                format!("end at {typed_length} m, below the preset's top crossbar; give `rig.crossbars` too");
            return Err(table.refuse("sections", &problem));
        }
        None => {
            design.crossbars.iter_mut().for_each(|crossbar| crossbar.height = crossbar.height.min(length))
        }
    }
    let lanterns: usize = design.crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
    if lanterns > MAX_LANTERNS {
        let problem = format!("must carry at most {MAX_LANTERNS} lanterns in all, but carry {lanterns}");
        return Err(table.refuse("crossbars", &problem));
    }
    table.table("lantern", |table| lantern(table, &mut design.lantern))
}

/// A sum without its rounding error, for a message: to twelve significant digits.
fn as_typed(sum: f64) -> f64 {
    format!("{sum:.11e}").parse().unwrap_or(sum)
}

fn section(table: &mut Table, mut section: Section) -> Result<Section, Error> {
    table.number("length", Positive(LENGTHS[1]), &mut section.length)?;
    table.numbers("outer_diameter", Positive(2.0), &mut section.outer_diameter)?;
    table.numbers("wall", Positive(1.0), &mut section.wall)?;
    table.number("youngs_modulus", Positive(1e14), &mut section.youngs_modulus)?;
    table.number("density", Positive(1e5), &mut section.density)?;
    section.strength = table.optional_number("strength", Positive(1e14))?;
    for (wall, radius) in section.wall.into_iter().zip(section.outer_diameter.map(|diameter| diameter / 2.0))
    {
        if wall > radius {
            return Err(table.refuse(
                "wall",
                &format!("must be above 0 and at most the radius, {radius}, but is {wall}"),
            ));
        }
    }
    Ok(section)
}

fn crossbar(table: &mut Table, mut crossbar: CrossbarDesign, tip: f64) -> Result<CrossbarDesign, Error> {
    table.number("height", Between(0.0, LENGTHS[1]), &mut crossbar.height)?;
    table.number("length", Positive(50.0), &mut crossbar.length)?;
    table.number("mass", Between(0.0, 1000.0), &mut crossbar.mass)?;
    table.count("lanterns", MAX_ROW, &mut crossbar.lanterns)?;
    if crossbar.height > tip * (1.0 + ROUNDING) {
        let problem = format!("must be from 0 to the tip at {}, but is {}", as_typed(tip), crossbar.height);
        return Err(table.refuse("height", &problem));
    }
    Ok(CrossbarDesign { height: crossbar.height.min(tip), ..crossbar })
}

fn lantern(table: &mut Table, lantern: &mut LanternDesign) -> Result<(), Error> {
    table.number("mass", Positive(1000.0), &mut lantern.mass)?;
    table.number("hang_length", Positive(50.0), &mut lantern.hang_length)?;
    table.number("diameter", Positive(10.0), &mut lantern.diameter)?;
    table.number("height", Positive(10.0), &mut lantern.height)?;
    table.number("damping", Between(0.0, 100.0), &mut lantern.damping)?;
    table.number("drag_coefficient", Between(0.0, 10.0), &mut lantern.drag_coefficient)
}
