//! The pole cut into Euler–Bernoulli elements.
//!
//! The mesh is uniform and ignores where sections, ferrules and crossbars lie, so no scenario can
//! make a sliver of an element. Each element's stiffness is the inverse of its flexibility, the
//! integral of 1/EI under a linear moment, which is exact across a step in section or a rigid collar.

use glam::{DMat2, DVec2};

use crate::sim::bamboo::{Bamboo, EXTENSION_LENGTH};
use crate::sim::math::smoothstep;

#[derive(Clone, Debug)]
pub struct Element {
    /// The distance of the lower node.
    pub start: f64,
    pub length: f64,
    /// End moments for each radian that the ends turn from the chord, N·m.
    pub bending: DMat2,
    /// EA/L, N/m.
    pub axial: f64,
    /// The consistent mass matrix, over the [`Hermite`] weights' four coordinates.
    pub mass: [[f64; 4]; 4],
    /// Without load the upper end turns this far from the chord toward −z, and the lower end as far
    /// the other way, rad.
    pub crook_angle: f64,
}

/// The cubic interpolation at one point of an element. Each array weighs the element's (lower
/// position, lower slope, upper position, upper slope).
#[derive(Clone, Copy, Debug, Default)]
pub struct Hermite {
    pub element: usize,
    pub value: [f64; 4],
    pub slope: [f64; 4],
    pub curvature: [f64; 4],
}

#[derive(Clone, Debug)]
pub struct Mesh {
    /// From the butt up: one for each extension, then the main pole's.
    pub elements: Vec<Element>,
}

impl Mesh {
    pub fn new(bamboo: &Bamboo, main_elements: usize) -> Self {
        let main_length = bamboo.tip / main_elements as f64;
        let extensions = (0..bamboo.extensions)
            .map(|k| Element::new(bamboo, bamboo.butt + k as f64 * EXTENSION_LENGTH, EXTENSION_LENGTH, 0.0));
        let main = (0..main_elements)
            .map(|k| Element::new(bamboo, k as f64 * main_length, main_length, bamboo.crook_curvature));
        Self { elements: extensions.chain(main).collect() }
    }

    /// The nodes' distances, from the butt to the tip.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = f64> {
        let tip = self.elements.last().map(|top| top.start + top.length);
        self.elements.iter().map(|element| element.start).chain(tip)
    }

    pub(crate) fn hermite(&self, distance: f64) -> Hermite {
        let element = self.elements.partition_point(|element| element.start <= distance).saturating_sub(1);
        Hermite { element, ..self.elements[element].hermite(distance) }
    }
}

impl Element {
    fn new(bamboo: &Bamboo, start: f64, length: f64, crook_curvature: f64) -> Self {
        let crook_angle = crook_curvature * length / 2.0;
        let mut element =
            Self { start, length, bending: DMat2::ZERO, axial: 0.0, mass: [[0.0; 4]; 4], crook_angle };
        let (mut flexibility, mut axial_flexibility) = (DMat2::ZERO, 0.0);
        for (distance, slice, tube) in bamboo.slices(start, start + length) {
            let up = (distance - start) / length;
            let moment = DVec2::new(up - 1.0, up);
            flexibility +=
                DMat2::from_cols(moment * moment.x, moment * moment.y) * (slice / tube.bending_stiffness);
            axial_flexibility += slice / tube.axial_stiffness;
            let weights = element.hermite(distance).value;
            for (row, row_weight) in element.mass.iter_mut().zip(weights) {
                for (entry, weight) in row.iter_mut().zip(weights) {
                    *entry += slice * tube.mass_per_length * row_weight * weight;
                }
            }
        }
        Self { bending: flexibility.inverse(), axial: 1.0 / axial_flexibility, ..element }
    }

    fn hermite(&self, distance: f64) -> Hermite {
        let (l, u) = (self.length, (distance - self.start) / self.length);
        let rise = smoothstep(u);
        let steepness = 6.0 * u * (1.0 - u) / l;
        let bend = (6.0 - 12.0 * u) / (l * l);
        Hermite {
            element: 0,
            value: [1.0 - rise, l * u * (1.0 - u) * (1.0 - u), rise, l * u * u * (u - 1.0)],
            slope: [-steepness, (1.0 - u) * (1.0 - 3.0 * u), steepness, u * (3.0 * u - 2.0)],
            curvature: [-bend, (6.0 * u - 4.0) / l, bend, (6.0 * u - 2.0) / l],
        }
    }

    /// How far the lower and upper ends turn from the chord, as weights on the four coordinates.
    pub(crate) fn end_turns(&self) -> [DVec2; 4] {
        let chord = DVec2::splat(1.0 / self.length);
        [chord, DVec2::X, -chord, DVec2::Y]
    }
}
