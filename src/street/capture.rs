//! Builds the street's snapshot from the performers' states.

use glam::{DVec3, Vec3};

use super::kinds::{self, PerformerKind, SIZES};
use super::performer::Performer;
use crate::sim::body::Carry;
use crate::sim::lanterns::Lanterns;
use crate::sim::math::at_height;
use crate::sim::math::lanes::{LANES, Lanes, Vectors, with_simd};
use crate::snapshot::{Figure, SPINE_POINTS, StreetCrossbar, StreetLantern, StreetPole, StreetSnapshot};

/// A snapshot sized for these performers, with their constant data filled in.
pub(crate) fn prepare<'a>(performers: impl Iterator<Item = &'a Performer>) -> StreetSnapshot {
    let of_size = |size: usize| kinds::all().iter().find(|kind| kind.size == size);
    let sizes = (0..SIZES.len()).filter_map(of_size).map(|kind| crate::run::dimensions(&kind.rig));
    let mut shown = StreetSnapshot { sizes: sizes.collect(), ..StreetSnapshot::default() };
    for performer in performers {
        let (kind, recovery) = (performer.kind(), &performer.recovery);
        let (crossbars, lanterns) = (shown.crossbars.len(), shown.lanterns.len());
        shown.crossbars.resize(crossbars + kind.rig.scenario.rig.crossbars.len(), StreetCrossbar::default());
        shown.lanterns.resize(lanterns + kind.rig.hooks.len(), StreetLantern::default());
        let figure =
            Figure { spot: performer.schedule.spot, body: recovery.body.clone(), carry: recovery.carry };
        shown.poles.push(StreetPole {
            size: kind.size,
            town: performer.schedule.town,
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

/// Writes one performer into the snapshot, at the snapshot's time.
pub fn fill(shown: &mut StreetSnapshot, index: usize, performer: &Performer) {
    // A performer that is holding still after a step back is more than a tick ahead.
    let back = performer.lead_over(shown.time).min(performer.kind().rig.dt());
    let (state, recovery) = (performer.state(), &performer.recovery);
    let pole = &mut shown.poles[index];
    let crossbars = &mut shown.crossbars[pole.crossbars.clone()];
    let lanterns = &mut shown.lanterns[pole.lanterns.clone()];
    with_simd(
        #[inline(always)]
        || fill_kanto(pole, crossbars, lanterns, performer, back),
    );
    let Some(bearer) = &state.bearer else { return };
    pole.extensions = state.extensions;
    (pole.bearer.body, pole.crewman.body) = (bearer.body.clone(), recovery.body.clone());
    pole.bearer.carry = rewound(bearer.carry(), bearer.support().rate, back);
    pole.crewman.carry = rewound(recovery.carry, at_height(recovery.carry.stance_velocity, 0.0), back);
    pole.pushed_at = recovery.is_pushing().then(|| crossbars[0].centre);
}

/// Fills in the kantō as it was `back` seconds before its last tick ended.
#[inline(always)]
fn fill_kanto(
    pole: &mut StreetPole,
    crossbars: &mut [StreetCrossbar],
    lanterns: &mut [StreetLantern],
    performer: &Performer,
    back: f64,
) {
    let (PerformerKind { rig, spines, .. }, state) = (performer.kind(), performer.state());
    let (kanto, origin) = (rig.kanto(state.extensions), Vectors::splat(pole.bearer.origin()));
    let turn = pole.bearer.spot.street_from_own;
    let Some(outline) = kanto.pole.outline(&state.pole, back, turn) else { return };
    for (drawn, sites) in pole.spine.chunks_mut(LANES).zip(&spines[state.extensions]) {
        let points = to_f32(origin + outline.points(sites));
        drawn.iter_mut().zip(points).for_each(|(drawn, point)| *drawn = point);
    }
    let (mut columns, mut lives) = (rig.columns.iter().zip(&state.lanterns).peekable(), 0.0);
    for (group, (drawn, sites)) in crossbars.chunks_mut(LANES).zip(&kanto.site_groups).enumerate() {
        let (centres, axes) = (origin + outline.points(sites), outline.axes(group, sites));
        for ((drawn, centre), axis) in drawn.iter_mut().zip(to_f32(centres)).zip(to_f32(axes)) {
            *drawn = StreetCrossbar { centre, axis };
        }
        while let Some((hooks, Lanterns { cord, life })) =
            columns.next_if(|(hooks, _)| hooks.crossbars == group)
        {
            let cords = (cord.value - cord.rate * back).turned(turn);
            let hung = centres + axes * hooks.offset + cords * rig.scenario.rig.lantern.hang_length;
            let (hung, cords) = (to_f32(hung), to_f32(cords));
            for lane in 0..LANES {
                if let Some(index) = hooks.indices[lane] {
                    lanterns[index] =
                        StreetLantern { centre: hung[lane], cord: cords[lane], life: life.0[lane] as f32 };
                }
            }
            lives += life.sum();
        }
    }
    pole.lit = (lives / lanterns.len() as f64) as f32;
}

#[inline(always)]
fn to_f32(vectors: Vectors) -> [Vec3; LANES] {
    let narrow = |Lanes([a, b, c, d]): Lanes| [a as f32, b as f32, c as f32, d as f32];
    // Otherwise the compiler works out each lane by itself, all the way back.
    let [x, y, z] = std::hint::black_box([narrow(vectors.x), narrow(vectors.y), narrow(vectors.z)]);
    let lane = |lane: usize| Vec3::new(x[lane], y[lane], z[lane]);
    [lane(0), lane(1), lane(2), lane(3)]
}

fn rewound(carry: Carry, support_velocity: DVec3, back: f64) -> Carry {
    let (support, stance) =
        (carry.support - support_velocity * back, carry.stance - carry.stance_velocity * back);
    Carry { support, stance, ..carry }
}
