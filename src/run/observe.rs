//! Builds snapshots from the simulation's state.

use glam::{DVec3, Vec3Swizzles};

use super::Run;
use crate::game::Judge;
use crate::game::crowd::Crowd;
use crate::sim::bamboo::EXTENSION_LENGTH;
use crate::sim::body::{Footing, centre_of_mass};
use crate::sim::math::lean_of;
use crate::sim::pole::place::{Place, Places};
use crate::sim::{Control, Rig, State, Technique};
use crate::snapshot::{
    Bearer, Crossbar, CrossbarDimensions, CrowdMood, Dimensions, HandOver, Lantern, PoleNode, Snapshot,
    Spark, Teammate,
};

pub fn dimensions(rig: &Rig) -> Dimensions {
    let design = &rig.scenario.rig;
    let mut outline = Vec::new();
    let mut bottom = 0.0;
    for section in &design.sections {
        outline.push((bottom, section.outer_diameter[0] / 2.0));
        bottom += section.length;
        outline.push((bottom, section.outer_diameter[1] / 2.0));
    }
    let crossbars = design.crossbars.iter().map(|crossbar| CrossbarDimensions {
        distance: crossbar.height,
        length: crossbar.length,
        lanterns: crossbar.lanterns,
    });
    Dimensions {
        outline,
        extension_length: EXTENSION_LENGTH,
        ferrule_width: rig.kanto(design.extensions).pole.bamboo.ferrule_width(),
        crossbars: crossbars.collect(),
        lantern_diameter: design.lantern.diameter,
        lantern_height: design.lantern.height,
        hang_length: design.lantern.hang_length,
        bearer_scale: design.preset.bearer_scale(),
        flower_hat: design.flower_hat,
    }
}

/// Takes snapshots of a run, reusing its buffers.
#[derive(Clone, Debug, Default)]
pub struct SnapshotBuffer {
    places: Vec<Places>,
    last: Snapshot,
}

impl SnapshotBuffer {
    pub(crate) fn capture(&mut self, run: &Run) -> &Snapshot {
        self.last = snapshot(run, &mut self.places, std::mem::take(&mut self.last));
        &self.last
    }

    /// Like [`Self::capture`], but writes into the caller's snapshot.
    pub(crate) fn capture_into(&mut self, run: &Run, kept: &mut Snapshot) {
        *kept = snapshot(run, &mut self.places, std::mem::take(kept));
    }

    /// The snapshot from the last [`Self::capture`].
    pub fn last(&self) -> &Snapshot {
        &self.last
    }
}

fn refilled<T>(mut list: Vec<T>, items: impl Iterator<Item = T>) -> Vec<T> {
    list.clear();
    list.extend(items);
    list
}

pub fn snapshot(run: &Run, places: &mut Vec<Places>, old: Snapshot) -> Snapshot {
    let rival = run.rival.as_deref().map(|theirs| {
        let mut rival = old.rival.unwrap_or_default();
        rival.snapshot = snapshot(theirs, places, std::mem::take(&mut rival.snapshot));
        (rival.town, rival.flags) = (theirs.town, run.decision().map(|decision| decision.flags.0));
        rival
    });
    let (rig, state) = (run.rig(), run.state());
    let kanto = state.kanto(rig);
    places.resize(kanto.site_groups.len(), Places::default());
    kanto.locate(&state.pole, places);
    let crossbars = (0..rig.scenario.rig.crossbars.len()).map(|index| Place::among(places, index));
    let lanterns = rig.hooks.iter().map(|hook| Lantern {
        hang_point: Place::among(places, hook.crossbar).along(hook.offset).value,
        cord: state.cord(hook).value,
        life: state.life(hook),
    });
    let sparks = state.sparks.alive.iter().map(|spark| Spark {
        position: spark.ball.position,
        velocity: spark.ball.velocity,
        life: spark.life,
    });
    let (readings, support, pole) = (&state.readings, state.support().value, nodes(rig, state, old.pole));
    let totals = crate::sim::totals::totals(rig, state, places);
    Snapshot {
        time: state.time(rig),
        bow: bow(&pole),
        pole,
        extensions: state.extensions,
        crossbars: refilled(
            old.crossbars,
            crossbars.map(|place| Crossbar { centre: place.point.value, axis: place.arm.value }),
        ),
        lanterns: refilled(old.lanterns, lanterns),
        sparks: refilled(old.sparks, sparks),
        bearer: bearer(rig, state, totals.momentum, old.bearer),
        team: refilled(old.team, teammates(rig, state)),
        hand_over: state.team.as_ref().and_then(|team| team.sharing()).map(|(progress, _, partner)| {
            HandOver { progress, partners_force: partner.contact.reaction.force }
        }),
        support,
        support_force: readings.support_force,
        centre_of_mass: readings.centre_of_mass.value,
        lean: lean_of(readings.centre_of_mass.value - support),
        wind: readings.wind,
        wind_force: readings.wind_force,
        energy: totals.kinetic + totals.potential,
        input: readings.input.stick(),
        score: run.judge().map(Judge::score),
        crowd: CrowdMood {
            applause: run.crowd.applause(run.seconds()),
            flinch: run.outcome().map_or(0.0, |_| Crowd::flinch(run.seconds() - run.held_seconds())),
        },
        rival,
    }
}

fn nodes(rig: &Rig, state: &State, old: Vec<PoleNode>) -> Vec<PoleNode> {
    let pole = &state.kanto(rig).pole;
    let places = pole.node_places(&state.pole);
    let node = |(index, distance): (usize, f64)| {
        let place = Place::among(&places, index);
        PoleNode {
            distance,
            position: place.point.value,
            tangent: place.tangent.value,
            ..PoleNode::default()
        }
    };
    let mut nodes = refilled(old, pole.mesh.nodes().enumerate().map(node));
    for at in pole.stresses(&state.pole) {
        let node = &mut nodes[at.node];
        node.stress = node.stress.max(at.stress);
        node.stress_share = node.stress_share.max(at.share_of_strength);
    }
    for (breaks_below, node) in state.pole.breaks.nodes().enumerate() {
        let ([face, _], index) = (pole.broken_ends(&state.pole, node), node + breaks_below);
        let (position, tangent) = (face.place.point.value, face.place.tangent.value);
        nodes.insert(index, PoleNode { position, tangent, ..nodes[index] });
    }
    nodes
}

fn bow(nodes: &[PoleNode]) -> f64 {
    let of_piece = |piece: &[PoleNode]| {
        let [butt, .., tip] = piece else { return 0.0 };
        let chord = (tip.position - butt.position).normalize_or_zero();
        piece.iter().map(|node| (node.position - butt.position).cross(chord).length()).fold(0.0, f64::max)
    };
    PoleNode::pieces(nodes).map(of_piece).fold(0.0, f64::max)
}

fn bearer(rig: &Rig, state: &State, momentum: DVec3, old: Option<Bearer>) -> Option<Bearer> {
    let (mass, earlier) = (state.kanto(rig).mass, old.map(|old| old.footing).unwrap_or_default());
    let (bearer, holding) = (state.bearer.as_ref()?, state.ending.is_none());
    let carry = bearer.carry();
    let (skeleton, limits) = (bearer.body.skeleton(&carry), bearer.limits());
    let footing = Footing {
        centre_of_mass: centre_of_mass(&carry, &skeleton, if holding { mass } else { 0.0 }),
        centre_of_pressure: bearer.motion.centre_of_pressure,
        margin: bearer.motion.margin,
        area: refilled(earlier.area, bearer.body.base_of_support(carry.scale).corners().iter().copied()),
    };
    Some(Bearer {
        number: state.bearer_number(),
        heading: carry.heading,
        prop: bearer.prop(),
        wants_hand_over: bearer.wants_hand_over(),
        technique: bearer.technique(),
        blend: carry.blend,
        holding,
        stance: bearer.motion.stance.value,
        drift: if holding { momentum.xz() / mass } else { carry.stance_velocity },
        cue: bearer.cue.filter(|_| {
            matches!(rig.scenario.control_of(state.bearer_number()), Control::Balance | Control::Guided)
        }),
        stamina: bearer.stamina(),
        slip_limit: Some(limits.friction * state.readings.support_force.y.max(0.0) + limits.grip),
        footing,
        skeleton,
    })
}

fn teammates<'a>(rig: &Rig, state: &'a State) -> impl Iterator<Item = Teammate> + use<'a> {
    let scale = rig.scenario.rig.preset.bearer_scale();
    state.team.iter().flat_map(move |team| {
        team.others().map(move |(number, mate)| {
            let (carry, body, stamina) = match team.sharing().filter(|&(_, partner, _)| partner == number) {
                Some((.., partner)) => (partner.carry(), &partner.body, partner.stamina()),
                None => (mate.carry(scale), &mate.body, mate.stamina.least()),
            };
            Teammate {
                number,
                duty: mate.duty,
                stance: carry.stance,
                velocity: carry.stance_velocity,
                heading: carry.heading,
                reach: 1.0 - carry.relaxed,
                hand: carry.support,
                reaches_up: carry.blend.weight(Technique::Hand) > 0.5,
                feet: body.footprints(),
                stamina,
                pieces: mate.pieces,
            }
        })
    })
}
