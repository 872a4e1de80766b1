//! The pole as a material: what it is like at each distance along it.
//!
//! Distances count from the main pole's butt, so extensions lie at negative distances.

use std::f64::consts::PI;

use super::scenario::{Design, Section};

/// m.
pub(crate) const EXTENSION_LENGTH: f64 = 1.2;

/// The stainless collar over each extension's joint, on a butt of [`FERRULE_BORE`].
const FERRULE_BORE: f64 = 0.075;
const FERRULE_WIDTH: f64 = 0.040;
const FERRULE_WALL: f64 = 0.001;
/// As good as rigid, and unlike infinity it can fill a whole element.
const FERRULE_STIFFENING: f64 = 1000.0;
/// A joint is a socket with a pin, and splits at this share of the moment that breaks whole bamboo. An estimate.
const JOINT_EFFICIENCY: f64 = 0.3;
const STEEL_DENSITY: f64 = 7900.0;

/// Gauss–Legendre points and weights on 0..1, exact up to the seventh power.
const GAUSS: [(f64, f64); 4] = [
    (0.069_431_844_202_973_71, 0.173_927_422_568_726_93),
    (0.330_009_478_207_571_87, 0.326_072_577_431_273_07),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_07),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_93),
];

/// Points from `from` to `to`, each with the length that it stands for in an integral.
pub(crate) fn gauss_points(from: f64, to: f64) -> impl Iterator<Item = (f64, f64)> {
    GAUSS.into_iter().map(move |(at, weight)| (from + at * (to - from), weight * (to - from)))
}

/// The pole's cross-section at one distance.
#[derive(Clone, Copy, Debug)]
pub struct Tube {
    pub radius: f64,
    /// kg/m.
    pub mass_per_length: f64,
    /// EI, N·m².
    pub bending_stiffness: f64,
    /// EA, N.
    pub axial_stiffness: f64,
    /// I / c: the bending moment for each pascal at the surface, m³.
    pub section_modulus: f64,
    /// Pa; infinite where none is given.
    pub strength: f64,
}

impl Tube {
    /// At `share` of the way up the section.
    pub fn of(section: &Section, share: f64) -> Self {
        let between = |[bottom, top]: [f64; 2]| bottom + share * (top - bottom);
        let outer = between(section.outer_diameter) / 2.0;
        let inner = outer - between(section.wall);
        let area = PI * (outer * outer - inner * inner);
        let second_moment = area * (outer * outer + inner * inner) / 4.0;
        Self {
            radius: outer,
            mass_per_length: section.density * area,
            bending_stiffness: section.youngs_modulus * second_moment,
            axial_stiffness: section.youngs_modulus * area,
            section_modulus: second_moment / outer,
            strength: section.strength.unwrap_or(f64::INFINITY),
        }
    }
}

/// The main pole on top of some extensions.
#[derive(Clone, Debug)]
pub struct Bamboo {
    sections: Vec<Section>,
    pub extensions: usize,
    /// The distance of the lower end: zero or negative.
    pub butt: f64,
    pub tip: f64,
    /// The main pole's curvature without load, toward −z, 1/m. Extensions are straight.
    pub crook_curvature: f64,
}

impl Bamboo {
    pub fn new(design: &Design, extensions: usize) -> Self {
        let tip = design.main_length();
        Self {
            sections: design.sections.clone(),
            extensions,
            butt: -(extensions as f64) * EXTENSION_LENGTH,
            tip,
            // An arc of length L stands κL²/8 off its chord.
            crook_curvature: 8.0 * design.crook / tip,
        }
    }

    /// The same pole turned half round, so that its tip curls toward +z.
    #[must_use]
    pub(crate) fn turned_round(self) -> Self {
        Self { crook_curvature: -self.crook_curvature, ..self }
    }

    pub fn length(&self) -> f64 {
        self.tip - self.butt
    }

    pub(crate) fn ferrule_width(&self) -> f64 {
        FERRULE_WIDTH * self.ferrule_scale()
    }

    fn ferrule_scale(&self) -> f64 {
        self.sections[0].outer_diameter[0] / FERRULE_BORE
    }

    /// The distances of the ferrules' centres.
    fn joints(&self) -> impl Iterator<Item = f64> + use<> {
        (0..self.extensions).map(|joint| -(joint as f64) * EXTENSION_LENGTH)
    }

    pub fn at(&self, distance: f64) -> Tube {
        let mut tube = self.bare_at(distance);
        let reach = self.ferrule_width() / 2.0;
        if self.joints().any(|joint| (distance - joint).abs() < reach) {
            let scale = self.ferrule_scale();
            let area = PI * (FERRULE_BORE + FERRULE_WALL) * FERRULE_WALL * scale * scale;
            tube.mass_per_length += STEEL_DENSITY * area;
            tube.bending_stiffness *= FERRULE_STIFFENING;
            tube.strength *= JOINT_EFFICIENCY;
        }
        tube
    }

    fn bare_at(&self, distance: f64) -> Tube {
        let mut above = distance.max(0.0);
        let last = self.sections.len() - 1;
        for section in &self.sections[..last] {
            if above < section.length {
                return Tube::of(section, above / section.length);
            }
            above -= section.length;
        }
        Tube::of(&self.sections[last], (above / self.sections[last].length).min(1.0))
    }

    /// The stretches that make up `from..to`, in each of which the tube changes smoothly.
    pub(crate) fn smooth_stretches(&self, from: f64, to: f64) -> Vec<(f64, f64)> {
        let section_tops = self.sections.iter().scan(0.0, |top, section| {
            *top += section.length;
            Some(*top)
        });
        let reach = self.ferrule_width() / 2.0;
        let ferrule_edges = self.joints().flat_map(|joint| [joint - reach, joint + reach]);
        let mut cuts: Vec<f64> =
            section_tops.chain(ferrule_edges).filter(|&cut| from < cut && cut < to).collect();
        cuts.extend([from, to]);
        cuts.sort_by(f64::total_cmp);
        cuts.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// Slices of `from..to` to sum over: (distance, length, tube).
    pub(crate) fn slices(&self, from: f64, to: f64) -> impl Iterator<Item = (f64, f64, Tube)> {
        self.smooth_stretches(from, to)
            .into_iter()
            .flat_map(|(bottom, top)| gauss_points(bottom, top))
            .map(|(distance, length)| (distance, length, self.at(distance)))
    }

    /// Of the stretch `from..to`, kg.
    pub(crate) fn mass(&self, from: f64, to: f64) -> f64 {
        self.slices(from, to).map(|(_, length, tube)| length * tube.mass_per_length).sum()
    }
}
