//! A kantō's constants for one number of extensions: its pole, and the sites where the world acts on it.

use std::ops::Range;

use glam::DVec3;

use super::bamboo::Bamboo;
use super::bearer::Knack;
use super::pole::mesh::Mesh;
use super::pole::planar::Planar;
use super::pole::rest::Rest;
use super::pole::{MAIN_ELEMENTS, Pole, Site};
use super::scenario::{Scenario, SupportKind};

/// Of a cylinder across the flow.
const ROD_DRAG_COEFFICIENT: f64 = 1.2;
/// A crossbar's diameter over the pole's where they cross. An estimate.
const CROSSBAR_THICKNESS: f64 = 0.4;
/// The main pole is sampled at two points in each of this many spans.
const MAIN_SPANS: usize = 5;

#[derive(Clone, Debug)]
pub struct Kanto {
    pub pole: Pole,
    /// The crossbars; then samples of the bamboo; then the butt and the tip.
    pub sites: Vec<Site>,
    /// One for each site.
    pub pieces: Vec<Piece>,
    /// Of everything, kg.
    pub mass: f64,
    /// The shape that it starts in, upright.
    pub rest: Rest,
    /// How a bearer balances it. `None` on a stand.
    pub knack: Option<Knack>,
    /// How far from a site any part of a lantern or the bamboo can be, m.
    pub reach: f64,
    crossbars: usize,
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
}

impl Piece {
    /// Σ m x² along a crossbar, kg·m².
    pub fn rotary_inertia(&self) -> f64 {
        self.mass * self.crossbar_length * self.crossbar_length / 12.0
    }
}

impl Kanto {
    /// `None` if the pole's modes cannot be found.
    pub fn new(scenario: &Scenario, extensions: usize, dt: f64) -> Option<Self> {
        let design = &scenario.rig;
        let bamboo = Bamboo::new(design, extensions);
        let mesh = Mesh::new(&bamboo, MAIN_ELEMENTS);
        let planar = Planar::new(&bamboo, &mesh, design);
        let pole = Pole::new(bamboo, mesh, &planar, scenario)?;

        let crossbars = design.crossbars.iter().enumerate().map(|(index, crossbar)| {
            let radius = pole.bamboo.at(crossbar.height).radius;
            let drag_area = ROD_DRAG_COEFFICIENT * CROSSBAR_THICKNESS * 2.0 * radius * crossbar.length;
            let mass = crossbar.mass;
            let piece = Piece { mass, point_mass: mass, crossbar_length: crossbar.length, drag_area, radius };
            (pole.crossbar_site(index, crossbar.height), piece)
        });
        let main = samples(&pole, 0.0..pole.bamboo.tip, MAIN_SPANS);
        let below = samples(&pole, pole.bamboo.butt..0.0, extensions.div_ceil(2));
        let ends = [pole.bamboo.butt, pole.bamboo.tip]
            .map(|end| (pole.site(end), Piece { radius: pole.bamboo.at(end).radius, ..Piece::default() }));
        let (sites, pieces): (Vec<Site>, Vec<Piece>) = crossbars.chain(main).chain(below).chain(ends).unzip();

        let carried: f64 = design.crossbars.iter().map(|crossbar| design.laden_mass(crossbar)).sum();
        let longest_arm = design.crossbars.iter().map(|crossbar| crossbar.length / 2.0).fold(0.0, f64::max);
        let with_bearer = scenario.support.kind == SupportKind::Bearer;
        let mut kanto = Self {
            mass: carried + pole.bamboo.mass(pole.bamboo.butt, pole.bamboo.tip),
            rest: if with_bearer { Rest::balanced(&pole, scenario) } else { Rest::unbent(&pole, scenario) },
            pole,
            sites,
            pieces,
            knack: None,
            reach: longest_arm + design.lantern.hang_length + design.lantern.diameter,
            crossbars: design.crossbars.len(),
        };
        kanto.knack = with_bearer.then(|| Knack::new(&kanto, &planar, scenario, dt));
        Some(kanto)
    }

    /// The index of the tip's site.
    pub fn tip(&self) -> usize {
        self.sites.len() - 1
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
        [self.crossbars + 3, self.crossbars + 6, self.tip()]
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
                crossbar_length: 0.0,
                drag_area: ROD_DRAG_COEFFICIENT * area / 2.0,
                radius: pole.bamboo.at(distance).radius,
            };
            (pole.site(distance), piece)
        })
    })
}
