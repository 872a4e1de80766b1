//! Bending stress along the pole, σ = M c / I, and where it would break.

use super::mesh::Mesh;
use super::{Pole, PoleState};
use crate::sim::bamboo::Bamboo;

/// A point where the stress can peak: an element's end, or either side of a step in section.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    element: usize,
    /// Of the way up the element.
    share: f64,
    section_modulus: f64,
    strength: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Stress {
    pub element: usize,
    /// The node nearest to it.
    pub node: usize,
    /// Pa.
    pub stress: f64,
    /// The pole breaks at 1.
    pub share_of_strength: f64,
}

impl Gauge {
    pub(crate) fn can_break(&self) -> bool {
        self.strength.is_finite()
    }

    pub(crate) fn along(bamboo: &Bamboo, mesh: &Mesh) -> Vec<Self> {
        let mut gauges = Vec::new();
        for (index, element) in mesh.elements.iter().enumerate() {
            for (bottom, top) in bamboo.smooth_stretches(element.start, element.start + element.length) {
                // Just inside the stretch, so that each side of a step has its own section.
                let inset = 1e-6 * (top - bottom);
                gauges.extend([bottom + inset, top - inset].map(|distance| {
                    let tube = bamboo.at(distance);
                    let share = (distance - element.start) / element.length;
                    Self {
                        element: index,
                        share,
                        section_modulus: tube.section_modulus,
                        strength: tube.strength,
                    }
                }));
            }
        }
        gauges
    }
}

impl Pole {
    pub(crate) fn stresses(&self, state: &PoleState) -> impl Iterator<Item = Stress> {
        let moments = self.end_moments(state);
        self.gauges.iter().map(move |&Gauge { element, share, section_modulus, strength }| {
            let [lower, upper] = moments[element];
            let stress = lower.lerp(upper, share).length() / section_modulus;
            Stress {
                element,
                node: element + usize::from(share > 0.5),
                stress,
                share_of_strength: stress / strength,
            }
        })
    }

    /// The node to break at, if the bamboo or a joint is past its strength anywhere.
    pub(crate) fn overloaded_node(&self, state: &PoleState) -> Option<usize> {
        if !self.can_break {
            return None;
        }
        let overloads = self.stresses(state).filter(|at| at.share_of_strength >= 1.0).filter_map(|at| {
            // At the end of a piece, such as in a clamp, it breaks at the element's other node.
            let nodes = [at.node, 2 * at.element + 1 - at.node];
            Some((nodes.into_iter().find(|&node| self.can_part_at(state, node))?, at.share_of_strength))
        });
        overloads.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
    }
}
