//! Turns the performers' states into the plain data that is drawn.

use glam::{DVec3, Vec3};

use super::kinds::{self, SIZES};
use super::performer::Performer;
use crate::sim::body::Carry;
use crate::sim::math::at_height;
use crate::snapshot::{Figure, SPINE_POINTS, StreetCrossbar, StreetLantern, StreetPole, StreetSnapshot};

/// A snapshot with room for these performers, and all that never changes about them.
pub fn prepare(performers: &[Performer]) -> StreetSnapshot {
    let of_size = |size: usize| kinds::all().iter().find(|kind| kind.size == size);
    let sizes = (0..SIZES.len()).filter_map(of_size).map(|kind| crate::run::dimensions(&kind.rig));
    let mut shown = StreetSnapshot { sizes: sizes.collect(), ..StreetSnapshot::default() };
    for performer in performers {
        let (kind, crew) = (performer.kind(), &performer.crew);
        let (crossbars, lanterns) = (shown.crossbars.len(), shown.lanterns.len());
        shown.crossbars.resize(crossbars + kind.rig.scenario.rig.crossbars.len(), StreetCrossbar::default());
        shown.lanterns.resize(lanterns + kind.rig.hooks.len(), StreetLantern::default());
        let origin = at_height(performer.programme.mark, 0.0);
        let figure = Figure { origin, body: crew.body.clone(), carry: crew.carry };
        shown.poles.push(StreetPole {
            size: kind.size,
            town: performer.programme.town,
            extensions: 0,
            spine: [Vec3::ZERO; SPINE_POINTS],
            crossbars: crossbars..shown.crossbars.len(),
            lanterns: lanterns..shown.lanterns.len(),
            lit: 1.0,
            bearer: figure.clone(),
            crewman: figure,
            pushed_at: None,
        });
    }
    shown
}

/// Shows each performer as he was `back` seconds before his last tick ended.
pub fn fill(shown: &mut StreetSnapshot, performers: &[Performer], back: f64) {
    for (pole, performer) in shown.poles.iter_mut().zip(performers) {
        let (kind, state, origin) = (performer.kind(), performer.state(), pole.bearer.origin);
        let (kanto, design) = (kind.rig.kanto(state.extensions), &kind.rig.scenario.rig);
        let (Some(outline), Some(bearer)) = (kanto.pole.outline(&state.pole, back), &state.bearer) else {
            continue;
        };
        pole.extensions = state.extensions;
        pole.spine =
            kind.spines[state.extensions].each_ref().map(|site| (origin + outline.point(site)).as_vec3());

        let mut lanterns = shown.lanterns[pole.lanterns.clone()].iter_mut().zip(&kind.rig.hooks);
        let rows = shown.crossbars[pole.crossbars.clone()].iter_mut().zip(&design.crossbars);
        let mut lives = 0.0;
        for (index, ((crossbar, row), site)) in rows.zip(&kanto.sites).enumerate() {
            let (centre, axis) =
                ((origin + outline.point(site)).as_vec3(), outline.axis(index, site).as_vec3());
            *crossbar = StreetCrossbar { centre, axis };
            for (drawn, hook) in lanterns.by_ref().take(row.lanterns) {
                let cord = state.cord(hook);
                let cord = (cord.value - cord.rate * back).as_vec3();
                let centre = centre + axis * hook.offset as f32 + cord * design.lantern.hang_length as f32;
                *drawn = StreetLantern { centre, cord, life: state.life(hook) as f32 };
                lives += drawn.life;
            }
        }
        pole.lit = lives / pole.lanterns.len() as f32;

        let crew = &performer.crew;
        (pole.bearer.body, pole.crewman.body) = (bearer.body.clone(), crew.body.clone());
        pole.bearer.carry = rewound(bearer.carry(), bearer.support().rate, back);
        pole.crewman.carry = rewound(crew.carry, at_height(crew.carry.stance_velocity, 0.0), back);
        pole.pushed_at = crew.is_pushing().then(|| shown.crossbars[pole.crossbars.start].centre);
    }
}

fn rewound(carry: Carry, support_velocity: DVec3, back: f64) -> Carry {
    let (support, stance) =
        (carry.support - support_velocity * back, carry.stance - carry.stance_velocity * back);
    Carry { support, stance, ..carry }
}
