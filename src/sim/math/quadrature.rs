//! Gauss's rule for any distribution of mass along a line, by the method of Golub and Welsch.

use nalgebra::DMatrix;

/// `count` masses that have the same first 2 × `count` moments as many `masses`. Both are (place, mass),
/// with places from −1 to 1, and these are in order. `None` unless the masses are at `count` places or more.
pub(crate) fn gauss_rule(masses: &[(f64, f64)], count: usize) -> Option<Vec<(f64, f64)>> {
    let total: f64 = masses.iter().map(|&(_, mass)| mass).sum();
    // The recurrence of the polynomials that are orthonormal under the masses, with the last two of them.
    let mut recurrence = DMatrix::zeros(count, count);
    let (mut before, mut last, mut norm) = (vec![0.0; masses.len()], vec![1.0; masses.len()], 0.0);
    let mean = |term: &dyn Fn(usize, f64) -> f64| {
        masses.iter().enumerate().map(|(index, &(place, mass))| mass * term(index, place)).sum::<f64>()
            / total
    };
    for degree in 0..count {
        let centre = mean(&|index, place| place * last[index] * last[index]);
        recurrence[(degree, degree)] = centre;
        if degree > 0 {
            (recurrence[(degree, degree - 1)], recurrence[(degree - 1, degree)]) = (norm, norm);
        }
        let next = |(index, &(place, _)): (usize, &(f64, f64))| {
            (place - centre) * last[index] - norm * before[index]
        };
        let next: Vec<f64> = masses.iter().enumerate().map(next).collect();
        norm = mean(&|index, _| next[index] * next[index]).sqrt();
        (before, last) = (last, next.iter().map(|value| value / norm).collect());
    }
    let eigen = recurrence.try_symmetric_eigen(f64::EPSILON, 100 * count)?;
    let shares = eigen.eigenvectors.row(0);
    let mut rule: Vec<(f64, f64)> =
        eigen.eigenvalues.iter().zip(&shares).map(|(&place, share)| (place, total * share * share)).collect();
    rule.sort_by(|a, b| a.0.total_cmp(&b.0));
    rule.iter().all(|(place, mass)| place.abs() <= 1.0 && mass.is_finite()).then_some(rule)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_has_the_moments_of_a_stepped_distribution() {
        let step = |index: u32| (f64::from(index) / 50.0 - 1.0, if index < 20 { 30.0 } else { 0.1 });
        let masses: Vec<(f64, f64)> = (0..=100).map(step).collect();
        for count in [1, 2, 5, 9] {
            let rule = gauss_rule(&masses, count).unwrap();
            assert!(rule.len() == count && rule.iter().all(|&(_, mass)| mass > 0.0));
            for power in 0..2 * count {
                let moment = |masses: &[(f64, f64)]| -> f64 {
                    masses.iter().map(|&(place, mass)| mass * libm::pow(place, power as f64)).sum()
                };
                assert!((moment(&rule) - moment(&masses)).abs() < 1e-9, "moment {power} of {count}");
            }
        }
    }
}
