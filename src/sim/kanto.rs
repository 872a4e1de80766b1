//! A kantō's constants for one number of extensions: its pole, and the sites where the world acts on it.

use std::ops::Range;

use glam::DVec3;

use super::bamboo::Bamboo;
use super::bearer::Gains;
use super::math::lanes::{LANES, Lanes};
use super::math::quadrature::gauss_rule;
use super::pole::mesh::Mesh;
use super::pole::place::Places;
use super::pole::planar::Planar;
use super::pole::rest::Rest;
use super::pole::{MAIN_ELEMENTS, ModalKinematics, Pole, PoleState, Site, Sites};
use super::scenario::{Air, Scenario, SupportKind};

/// The drag coefficient of a cylinder across the flow.
const ROD_DRAG_COEFFICIENT: f64 = 1.2;
/// A crossbar's diameter over the pole's where they cross. An estimate.
const CROSSBAR_THICKNESS: f64 = 0.4;
/// The length of bamboo that recoils from a knock, m.
const RECOILING_LENGTH: f64 = 1.0;
/// The most wind from behind in which a bearer can keep the pole's bow pointing into it, m/s. An estimate.
const LIGHT_WIND: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct Kanto {
    pub pole: Pole,
    /// The crossbars; then the butt and the tip; then samples of the bamboo.
    pub sites: Vec<Site>,
    /// One for each site.
    pub pieces: Vec<Piece>,
    /// The sites and the pieces in SIMD groups of four. Spare lanes have no mass and catch no wind.
    pub site_groups: Vec<Sites>,
    pub piece_groups: Vec<Pieces>,
    /// Of the whole kantō, kg.
    pub mass: f64,
    /// The shape that it starts in, upright.
    pub rest: Rest,
    /// Those of the bearer's estimator and regulator. `None` on a stand.
    pub gains: Option<Gains>,
    /// How far from a site any part of a lantern or the bamboo can be, m.
    pub reach: f64,
    crossbars: usize,
    /// Which of the main pole's samples, from 1, are the two to either side of its middle one.
    middle: [usize; 2],
}

/// The crossbar or the stretch of bamboo that a site stands for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    pub mass: f64,
    /// The part of `mass` that the pole model leaves to loads.
    pub point_mass: f64,
    /// Zero for bamboo.
    pub crossbar_length: f64,
    /// C_D A across it, m².
    pub drag_area: f64,
    /// Of the pole there, m.
    pub radius: f64,
    /// What a lantern moves when it knocks on the pole there, kg.
    pub recoiling_mass: f64,
    /// From a crossbar up the pole to its butt, and to its tip, m.
    pub to_ends: [f64; 2],
}

/// A [`Piece`] in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    pub mass: Lanes,
    pub point_mass: Lanes,
    pub half_length: Lanes,
    /// Σ m x² along a crossbar, kg·m².
    pub rotary_inertia: Lanes,
    pub drag_area: Lanes,
    pub radius: Lanes,
    pub recoiling_mass: Lanes,
    pub to_ends: [Lanes; 2],
}

impl Pieces {
    fn pack(pieces: &[Piece]) -> Self {
        let lanes = |part: fn(&Piece) -> f64| Lanes::from_fn(|lane| pieces.get(lane).map_or(0.0, part));
        Self {
            mass: lanes(|piece| piece.mass),
            point_mass: lanes(|piece| piece.point_mass),
            half_length: lanes(|piece| piece.crossbar_length / 2.0),
            rotary_inertia: lanes(|piece| piece.mass * piece.crossbar_length * piece.crossbar_length / 12.0),
            drag_area: lanes(|piece| piece.drag_area),
            radius: lanes(|piece| piece.radius),
            recoiling_mass: lanes(|piece| piece.recoiling_mass),
            to_ends: [lanes(|piece| piece.to_ends[0]), lanes(|piece| piece.to_ends[1])],
        }
    }
}

/// A bearer turns the pole so that it bows back over him, where he sees the face of the lanterns. But a bow that
/// points upwind is unstable, like a weathervane, so in more than a light wind from behind he leaves it forward.
fn can_bow_backward(air: &Air) -> bool {
    air.wind_speed * libm::cos(air.wind_toward.to_radians()) <= LIGHT_WIND
}

impl Kanto {
    /// `None` if the pole's modes cannot be found.
    pub fn new(scenario: &Scenario, extensions: usize, main_samples: usize, dt: f64) -> Option<Self> {
        let design = &scenario.rig;
        let with_bearer = scenario.support.kind == SupportKind::Bearer;
        let bamboo = Bamboo::new(design, extensions);
        let bamboo =
            if with_bearer && can_bow_backward(&scenario.air) { bamboo.turned_round() } else { bamboo };
        let mesh = Mesh::new(&bamboo, MAIN_ELEMENTS);
        let planar = Planar::new(&bamboo, &mesh, design);
        let pole = Pole::new(bamboo, mesh, &planar, scenario)?;

        let crossbars = design.crossbars.iter().map(|crossbar| {
            let radius = pole.bamboo.at(crossbar.height).radius;
            let drag_area = ROD_DRAG_COEFFICIENT * CROSSBAR_THICKNESS * 2.0 * radius * crossbar.length;
            let mass = crossbar.mass;
            let recoiling_mass = mass + RECOILING_LENGTH * pole.bamboo.at(crossbar.height).mass_per_length;
            let piece = Piece {
                mass,
                point_mass: mass,
                crossbar_length: crossbar.length,
                drag_area,
                radius,
                recoiling_mass,
                to_ends: [pole.bamboo.butt, pole.bamboo.tip].map(|end| end - crossbar.height),
            };
            (pole.crossbar_site(crossbar.height), piece)
        });
        let main = samples(&pole, 0.0..pole.bamboo.tip, main_samples)?;
        let below = samples(&pole, pole.bamboo.butt..0.0, (1 + extensions * main_samples / 12).max(2))?;
        let [butt, (tip_site, tip)] = [pole.bamboo.butt, pole.bamboo.tip]
            .map(|end| (pole.site(end), Piece { radius: pole.bamboo.at(end).radius, ..Piece::default() }));
        let (mass, drag_area) = design.hat_mass_and_drag_area().unwrap_or_default();
        let ends = [butt, (tip_site, Piece { mass, point_mass: mass, drag_area, ..tip })];
        let (sites, pieces): (Vec<Site>, Vec<Piece>) = crossbars.chain(ends).chain(main).chain(below).unzip();

        let carried: f64 = design.loads().map(|crossbar| design.laden_mass(&crossbar)).sum();
        let longest_arm = design.crossbars.iter().map(|crossbar| crossbar.length / 2.0).fold(0.0, f64::max);
        let mut kanto = Self {
            mass: carried + pole.bamboo.mass(pole.bamboo.butt, pole.bamboo.tip),
            rest: if with_bearer { Rest::balanced(&pole, scenario) } else { Rest::unbent(&pole, scenario) },
            pole,
            site_groups: sites.chunks(LANES).map(Sites::pack).collect(),
            piece_groups: pieces.chunks(LANES).map(Pieces::pack).collect(),
            sites,
            pieces,
            gains: None,
            middle: [main_samples / 2, main_samples / 2 + 2],
            reach: longest_arm + design.lantern.hang_length + design.lantern.diameter,
            crossbars: design.crossbars.len(),
        };
        kanto.gains = with_bearer.then(|| Gains::new(&kanto, &planar, scenario, dt));
        Some(kanto)
    }

    /// The same kantō, with the same sites, on a pole in the `beam` model.
    #[must_use]
    pub(crate) fn as_beam(&self) -> Self {
        let (pole, mut sites, mut pieces) = (self.pole.as_beam(), self.sites.clone(), self.pieces.clone());
        for (index, (site, piece)) in sites.iter_mut().zip(&mut pieces).enumerate() {
            if index < self.crossbars {
                *site = pole.crossbar_site(site.distance);
            } else {
                // A beam has the bamboo's mass in its elements. The tip's mass is a flower hat's.
                *site = pole.site(site.distance);
                piece.point_mass = if index == self.tip() { piece.mass } else { 0.0 };
            }
        }
        Self {
            pole,
            site_groups: sites.chunks(LANES).map(Sites::pack).collect(),
            piece_groups: pieces.chunks(LANES).map(Pieces::pack).collect(),
            sites,
            pieces,
            ..self.clone()
        }
    }

    /// Its sites while a piece is being fitted, when the butt's moves up to the `grip`.
    pub(crate) fn sites_gripped_at<'a>(&self, grip: f64, room: &'a mut Vec<Sites>) -> &'a [Sites] {
        let (group, butt) = (self.butt() / LANES, self.butt() % LANES);
        let site =
            |lane: usize| if lane == butt { self.pole.site(grip) } else { self.sites[LANES * group + lane] };
        room.clone_from(&self.site_groups);
        room[group] = Sites::pack(&std::array::from_fn::<_, LANES, _>(site));
        room
    }

    /// Fills in the places of its sites.
    pub(crate) fn locate(&self, state: &PoleState, places: &mut [Places]) {
        self.pole.locate(state, &self.site_groups, &mut ModalKinematics::default(), places);
    }

    /// The places of its sites, for callers outside the tick.
    pub fn places(&self, state: &PoleState) -> Vec<Places> {
        let mut places = vec![Places::default(); self.site_groups.len()];
        self.locate(state, &mut places);
        places
    }

    /// The index of the butt's site.
    pub fn butt(&self) -> usize {
        self.crossbars
    }

    pub fn tip(&self) -> usize {
        self.crossbars + 1
    }

    /// The indices of the sites that are not crossbars.
    pub(crate) fn bamboo_sites(&self) -> Range<usize> {
        self.crossbars..self.sites.len()
    }

    /// From the butt to the point at a distance along the pole, in the shape that it starts in.
    pub(crate) fn at_rest(&self, distance: f64) -> DVec3 {
        let at = self.pole.mesh.hermite(distance);
        self.rest.0[at.element..].iter().flatten().zip(at.value).map(|(&part, weight)| part * weight).sum()
    }

    /// The sites that a bearer watches: low on the main pole, past its middle, and the tip.
    pub(crate) fn watched(&self) -> [usize; 3] {
        [self.tip() + self.middle[0], self.tip() + self.middle[1], self.tip()]
    }
}

/// Points that stand for a stretch of the bamboo, by Gauss's rule for its mass. Each catches the wind of
/// the part that is nearest to it.
fn samples(pole: &Pole, stretch: Range<f64>, count: usize) -> Option<Vec<(Site, Piece)>> {
    if stretch.is_empty() {
        return Some(Vec::new());
    }
    let (middle, half) = (stretch.start.midpoint(stretch.end), (stretch.end - stretch.start) / 2.0);
    let cut = |index: usize| stretch.start + 2.0 * half * index as f64 / (2 * count) as f64;
    let slices = (0..2 * count).flat_map(|index| pole.bamboo.slices(cut(index), cut(index + 1)));
    let masses: Vec<(f64, f64)> = slices
        .map(|(distance, slice, tube)| ((distance - middle) / half, slice * tube.mass_per_length))
        .collect();
    let rule = gauss_rule(&masses, count)?;
    let edge = |index: usize| match index {
        0 => stretch.start,
        _ if index == count => stretch.end,
        _ => middle + half * rule[index - 1].0.midpoint(rule[index].0),
    };
    let sample = |(index, &(place, mass)): (usize, &(f64, f64))| {
        let (distance, nearest) = (middle + half * place, pole.bamboo.slices(edge(index), edge(index + 1)));
        let area: f64 = nearest.map(|(_, slice, tube)| slice * 2.0 * tube.radius).sum();
        let piece = Piece {
            mass,
            point_mass: if pole.needs_point_masses() { mass } else { 0.0 },
            drag_area: ROD_DRAG_COEFFICIENT * area,
            radius: pole.bamboo.at(distance).radius,
            ..Piece::default()
        };
        (pole.site(distance), piece)
    };
    Some(rule.iter().enumerate().map(sample).collect())
}
