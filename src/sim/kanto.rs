//! A kantō's constants for one number of extensions: its pole, and the sites where the world acts on it.

use std::ops::Range;

use glam::DVec3;

use super::bamboo::Bamboo;
use super::bearer::Knack;
use super::math::lanes::{LANES, Lanes};
use super::pole::mesh::Mesh;
use super::pole::place::Places;
use super::pole::planar::Planar;
use super::pole::rest::Rest;
use super::pole::{MAIN_ELEMENTS, Pole, PoleState, Site, Sites};
use super::scenario::{Scenario, SupportKind};

/// Of a cylinder across the flow.
const ROD_DRAG_COEFFICIENT: f64 = 1.2;
/// A crossbar's diameter over the pole's where they cross. An estimate.
const CROSSBAR_THICKNESS: f64 = 0.4;
/// The length of bamboo that recoils from a knock, m.
const RECOILING_LENGTH: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct Kanto {
    pub pole: Pole,
    /// The crossbars; then the butt and the tip; then samples of the bamboo.
    pub sites: Vec<Site>,
    /// One for each site.
    pub pieces: Vec<Piece>,
    /// The same two, four abreast. Spare lanes have no mass and catch no wind.
    pub sites_abreast: Vec<Sites>,
    pub pieces_abreast: Vec<Pieces>,
    /// Of everything, kg.
    pub mass: f64,
    /// The shape that it starts in, upright.
    pub rest: Rest,
    /// How a bearer balances it. `None` on a stand.
    pub knack: Option<Knack>,
    /// How far from a site any part of a lantern or the bamboo can be, m.
    pub reach: f64,
    crossbars: usize,
    /// Which of the main pole's samples, from 1, are about a third and two thirds of the way up.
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
}

impl Pieces {
    fn abreast(pieces: &[Piece]) -> Self {
        let lanes = |part: fn(&Piece) -> f64| Lanes::from_fn(|lane| pieces.get(lane).map_or(0.0, part));
        Self {
            mass: lanes(|piece| piece.mass),
            point_mass: lanes(|piece| piece.point_mass),
            half_length: lanes(|piece| piece.crossbar_length / 2.0),
            rotary_inertia: lanes(|piece| piece.mass * piece.crossbar_length * piece.crossbar_length / 12.0),
            drag_area: lanes(|piece| piece.drag_area),
            radius: lanes(|piece| piece.radius),
        }
    }
}

impl Kanto {
    /// `None` if the pole's modes cannot be found.
    pub fn new(scenario: &Scenario, extensions: usize, spans: usize, dt: f64) -> Option<Self> {
        let design = &scenario.rig;
        let bamboo = Bamboo::new(design, extensions);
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
            };
            (pole.crossbar_site(crossbar.height), piece)
        });
        let main = samples(&pole, 0.0..pole.bamboo.tip, spans);
        let below = samples(&pole, pole.bamboo.butt..0.0, extensions.div_ceil(2));
        let ends = [pole.bamboo.butt, pole.bamboo.tip]
            .map(|end| (pole.site(end), Piece { radius: pole.bamboo.at(end).radius, ..Piece::default() }));
        let (sites, pieces): (Vec<Site>, Vec<Piece>) = crossbars.chain(ends).chain(main).chain(below).unzip();

        let carried: f64 = design.crossbars.iter().map(|crossbar| design.laden_mass(crossbar)).sum();
        let longest_arm = design.crossbars.iter().map(|crossbar| crossbar.length / 2.0).fold(0.0, f64::max);
        let with_bearer = scenario.support.kind == SupportKind::Bearer;
        let mut kanto = Self {
            mass: carried + pole.bamboo.mass(pole.bamboo.butt, pole.bamboo.tip),
            rest: if with_bearer { Rest::balanced(&pole, scenario) } else { Rest::unbent(&pole, scenario) },
            pole,
            sites_abreast: sites.chunks(LANES).map(Sites::abreast).collect(),
            pieces_abreast: pieces.chunks(LANES).map(Pieces::abreast).collect(),
            sites,
            pieces,
            knack: None,
            middle: [(2 * spans).div_ceil(3), 2 * spans + 1 - (2 * spans).div_ceil(3)],
            reach: longest_arm + design.lantern.hang_length + design.lantern.diameter,
            crossbars: design.crossbars.len(),
        };
        kanto.knack = with_bearer.then(|| Knack::new(&kanto, &planar, scenario, dt));
        Some(kanto)
    }

    /// Fills in the places of its sites. While a piece is being fitted, the butt's site moves up to the `grip`.
    pub fn locate(&self, state: &PoleState, grip: Option<f64>, places: &mut [Places]) {
        let Some(grip) = grip.filter(|&grip| grip != self.pole.bamboo.butt) else {
            return self.pole.locate(state, &self.sites_abreast, places);
        };
        let (group, butt) = (self.butt() / LANES, self.butt() % LANES);
        let site =
            |lane: usize| if lane == butt { self.pole.site(grip) } else { self.sites[LANES * group + lane] };
        let gripped = Sites::abreast(&std::array::from_fn::<_, LANES, _>(site));
        let groups = self.sites_abreast.iter().enumerate();
        self.pole.locate(
            state,
            groups.map(|(index, sites)| if index == group { &gripped } else { sites }),
            places,
        );
    }

    /// The places of its sites, for callers outside the tick.
    pub fn places(&self, state: &PoleState) -> Vec<Places> {
        let mut places = vec![Places::default(); self.sites_abreast.len()];
        self.locate(state, None, &mut places);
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
    pub fn bamboo_sites(&self) -> Range<usize> {
        self.crossbars..self.sites.len()
    }

    /// From the butt to the point at a distance along the pole, in the shape that it starts in.
    pub fn at_rest(&self, distance: f64) -> DVec3 {
        let at = self.pole.mesh.hermite(distance);
        self.rest.0[at.element..].iter().flatten().zip(at.value).map(|(&part, weight)| part * weight).sum()
    }

    /// The sites that a bearer watches: low on the main pole, past its middle, and the tip.
    pub fn watched(&self) -> [usize; 3] {
        [self.tip() + self.middle[0], self.tip() + self.middle[1], self.tip()]
    }
}

/// Two equal masses for each span, placed so that they have its centre of mass and its inertia.
fn samples(pole: &Pole, stretch: Range<f64>, spans: usize) -> impl Iterator<Item = (Site, Piece)> {
    let length = (stretch.end - stretch.start) / spans as f64;
    (0..spans).flat_map(move |span| {
        let bottom = stretch.start + span as f64 * length;
        let (mut mass, mut moment, mut inertia, mut area) = (0.0, 0.0, 0.0, 0.0);
        for (distance, slice, tube) in pole.bamboo.slices(bottom, bottom + length) {
            let (up, own) = (distance - bottom, slice * tube.mass_per_length);
            (mass, moment, inertia) = (mass + own, moment + own * up, inertia + own * up * up);
            area += slice * 2.0 * tube.radius;
        }
        let centre = moment / mass;
        let spread = (inertia / mass - centre * centre).max(0.0).sqrt();
        [centre - spread, centre + spread].map(|up| {
            let distance = (bottom + up).clamp(pole.bamboo.butt, pole.bamboo.tip);
            let piece = Piece {
                mass: mass / 2.0,
                point_mass: if pole.needs_point_masses() { mass / 2.0 } else { 0.0 },
                drag_area: ROD_DRAG_COEFFICIENT * area / 2.0,
                radius: pole.bamboo.at(distance).radius,
                ..Piece::default()
            };
            (pole.site(distance), piece)
        })
    })
}
