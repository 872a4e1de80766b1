//! The two matrix functions behind a digital regulator and its Kalman filter.

use nalgebra::SMatrix;

type Square<const N: usize> = SMatrix<f64, N, N>;

/// Over one step of `dt`, for ẋ = A x + w with w held: the matrices that multiply x and w.
pub(crate) fn discretise<const N: usize>(a: &Square<N>, dt: f64) -> (Square<N>, Square<N>) {
    // A short Taylor series is exact over a tiny step, and the step is then doubled up to `dt`.
    const DOUBLINGS: u32 = 20;
    let tiny = dt / f64::from(1 << DOUBLINGS);
    let identity = Square::<N>::identity();
    let mut held = (identity + a * (tiny / 2.0) + a * a * (tiny * tiny / 6.0)) * tiny;
    // The transition less the identity, which would round its small entries away.
    let mut change = a * held;
    for _ in 0..DOUBLINGS {
        held = held * 2.0 + change * held;
        change = change * 2.0 + change * change;
    }
    (identity + change, held)
}

/// Solves P = Q + Aᵀ P (I + G P)⁻¹ A, where G = B R⁻¹ Bᵀ. `None` if it has no finite solution.
///
/// This is the doubling algorithm: round k gives the cost over a horizon of 2ᵏ steps.
pub(crate) fn solve_riccati<const N: usize>(
    a: &Square<N>,
    g: &Square<N>,
    q: &Square<N>,
) -> Option<Square<N>> {
    const ROUNDS: usize = 17;
    let (mut a, mut g, mut p) = (*a, *g, *q);
    for _ in 0..ROUNDS {
        let shared = (Square::<N>::identity() + g * p).try_inverse()?;
        let ahead = a * shared;
        g += ahead * g * a.transpose();
        p += a.transpose() * p * shared * a;
        a = ahead * a;
    }
    p.iter().all(|entry| entry.is_finite()).then_some(p)
}
