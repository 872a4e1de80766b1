//! The linear beam in one plane: M q̈ + (K − K_G) q = f, with a displacement and a slope at each node.
//!
//! Natural frequencies, the modal model's shapes and the bearer's plant model all come from it.
//! It uses only matrix–vector products, since nalgebra's large matrix products differ between CPUs.

use std::f64::consts::TAU;

use nalgebra::{DMatrix, DVector};

use super::mesh::{Hermite, Mesh};
use crate::sim::bamboo::{Bamboo, gauss_points};
use crate::sim::math::banded::dot;
use crate::sim::scenario::Design;

/// A displacement and a slope for each node, from the butt up.
pub type Shape = DVector<f64>;

pub struct Planar {
    /// Of the bamboo and the crossbars.
    pub frame_mass: DMatrix<f64>,
    /// Of the lanterns, as points fixed to their crossbars.
    pub lantern_mass: DMatrix<f64>,
    pub stiffness: DMatrix<f64>,
    /// K_G: the stiffness that an upright pole's weight takes away, for each m/s² of gravity.
    pub softening: DMatrix<f64>,
    /// The rigid turn about the butt that moves the tip by 1 m.
    pub toppling: Shape,
    /// The rigid move of 1 m.
    pub sliding: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Butt {
    Pinned,
    Clamped,
}

#[derive(Clone, Debug)]
pub struct Mode {
    /// Without gravity, Hz.
    pub frequency: f64,
    /// Its largest displacement is 1 m, and it leaves the butt on the positive side.
    pub shape: Shape,
}

/// aᵀ M b.
pub(crate) fn form(matrix: &DMatrix<f64>, a: &Shape, b: &Shape) -> f64 {
    a.dot(&(matrix * b))
}

/// Applies one of a [`Hermite`]'s arrays to a shape.
pub fn interpolate(shape: &Shape, at: &Hermite, weights: [f64; 4]) -> f64 {
    dot(&weights, &shape.as_slice()[2 * at.element..])
}

/// All that the pole carries above a distance, itself included, kg.
pub(crate) fn mass_above(bamboo: &Bamboo, design: &Design, distance: f64) -> f64 {
    let above = design.loads().filter(|crossbar| crossbar.height >= distance);
    bamboo.mass(distance, bamboo.tip) + above.map(|crossbar| design.laden_mass(&crossbar)).sum::<f64>()
}

impl Planar {
    pub fn new(bamboo: &Bamboo, mesh: &Mesh, design: &Design) -> Self {
        let size = 2 * (mesh.elements.len() + 1);
        let zeros = DMatrix::zeros(size, size);
        let nodal = |at: &dyn Fn(f64) -> [f64; 2]| Shape::from_iterator(size, mesh.nodes().flat_map(at));
        let mut planar = Self {
            frame_mass: zeros.clone(),
            lantern_mass: zeros.clone(),
            stiffness: zeros.clone(),
            softening: zeros,
            toppling: nodal(&|distance| [(distance - bamboo.butt) / bamboo.length(), 1.0 / bamboo.length()]),
            sliding: nodal(&|_| [1.0, 0.0]),
        };
        for (index, element) in mesh.elements.iter().enumerate() {
            let turns = element.end_turns();
            add_block(&mut planar.frame_mass, index, |i, j| element.mass[i][j]);
            add_block(&mut planar.stiffness, index, |i, j| turns[i].dot(element.bending * turns[j]));
            let top = element.start + element.length;
            for (distance, slice, _) in bamboo.slices(element.start, top) {
                let load = slice * bamboo.mass(distance, bamboo.tip);
                add_square(&mut planar.softening, index, mesh.hermite(distance).slope, load);
            }
            for crossbar in design.loads().filter(|crossbar| crossbar.height > element.start) {
                for (distance, slice) in gauss_points(element.start, top.min(crossbar.height)) {
                    let load = slice * design.laden_mass(&crossbar);
                    add_square(&mut planar.softening, index, mesh.hermite(distance).slope, load);
                }
            }
        }
        for crossbar in design.loads() {
            let at = mesh.hermite(crossbar.height);
            add_square(&mut planar.frame_mass, at.element, at.value, crossbar.mass);
            add_square(
                &mut planar.lantern_mass,
                at.element,
                at.value,
                design.laden_mass(&crossbar) - crossbar.mass,
            );
        }
        planar
    }

    /// The lowest `count` bending modes. `None` if the matrices are too ill-conditioned to solve.
    pub(crate) fn modes(&self, butt: Butt, count: usize) -> Option<Vec<Mode>> {
        let (held, rigid_modes) = if butt == Butt::Pinned { (1, 1) } else { (2, 0) };
        let size = self.stiffness.nrows() - held;
        let free = |matrix: &DMatrix<f64>| matrix.view((held, held), (size, size)).into_owned();
        let whole_mass = &self.frame_mass + &self.lantern_mass;
        let mass = free(&whole_mass);
        // Solving for 1/(ω² + shift) makes the lowest modes the most accurate. The shift, near the first
        // of them, lets a pinned pole's singular stiffness be factorised.
        let arc = Shape::from_fn(size + held, |row, _| {
            let height = self.toppling[row & !1];
            if row % 2 == 0 { height * height } else { 2.0 * height * self.toppling[row] }
        });
        let shift = form(&self.stiffness, &arc, &arc) / form(&whole_mass, &arc, &arc);
        let root = (free(&self.stiffness) + &mass * shift).cholesky()?.unpack();
        let reduced = root.solve_lower_triangular(&root.solve_lower_triangular(&mass)?.transpose())?;
        let eigen = reduced.try_symmetric_eigen(f64::EPSILON, 100 * size)?;
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let mode = |&index: &usize| {
            let shape =
                root.tr_solve_lower_triangular(&eigen.eigenvectors.column(index))?.insert_rows(0, held, 0.0);
            let largest = shape.iter().step_by(2).fold(0.0, |largest, w| w.abs().max(largest));
            let frequency = (1.0 / eigen.eigenvalues[index] - shift).sqrt() / TAU;
            (frequency > 0.0).then(|| Mode { frequency, shape: &shape / largest.copysign(shape[2]) })
        };
        order.iter().skip(rigid_modes).take(count).map(mode).collect()
    }
}

fn add_block(matrix: &mut DMatrix<f64>, element: usize, entry: impl Fn(usize, usize) -> f64) {
    for i in 0..4 {
        for j in 0..4 {
            matrix[(2 * element + i, 2 * element + j)] += entry(i, j);
        }
    }
}

fn add_square(matrix: &mut DMatrix<f64>, element: usize, weights: [f64; 4], factor: f64) {
    add_block(matrix, element, |i, j| factor * weights[i] * weights[j]);
}
