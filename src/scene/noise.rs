//! Stateless noise functions: the same arguments always give the same value.

use glam::Vec2;

/// Hashes two integers to a number in [0, 1).
#[inline]
pub fn random(index: u32, salt: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9E37_79B9) ^ salt.wrapping_add(1).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846C_A68B);
    ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// One-dimensional value noise in [−1, 1], with `rate` lattice points per second.
///
/// The time stays f64 until its whole part is removed, so the signal is still smooth after a day's run.
pub(crate) fn smooth_noise(time: f64, rate: f64, salt: u32) -> f32 {
    let phase = time * rate + f64::from(random(salt, 0));
    let step = phase.floor() as i64 as u32;
    let (from, to) = (random(step, salt), random(step.wrapping_add(1), salt));
    2.0 * (from + (to - from) * smoothstep(0.0, 1.0, (phase - phase.floor()) as f32)) - 1.0
}

/// Value noise in [0, 1] that tiles the unit square with `cells` features across and up. It is inlined
/// so that its remainders are by constants.
#[inline(always)]
pub(crate) fn tiled(point: Vec2, cells: [u32; 2]) -> f32 {
    let scaled = (point + 8.0) * Vec2::new(cells[0] as f32, cells[1] as f32);
    let (column, row) = (scaled.x as u32, scaled.y as u32);
    let across = smoothstep(0.0, 1.0, scaled.x - column as f32);
    let up = smoothstep(0.0, 1.0, scaled.y - row as f32);
    let wrapped = |index: u32, count: u32| [index % count, (index + 1) % count];
    let ([left, right], [low, high]) =
        (wrapped(column, cells[0]), wrapped(row, cells[1]).map(|row| row + 977 * cells[0]));
    let bottom = random(left, low) * (1.0 - across) + random(right, low) * across;
    let top = random(left, high) * (1.0 - across) + random(right, high) * across;
    bottom * (1.0 - up) + top * up
}

/// Fractal noise in [0, 1]: octaves of [`tiled`], each with twice the frequency and about half the amplitude.
#[inline(always)]
pub(crate) fn fractal(point: Vec2, cells: [u32; 2], octaves: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * tiled(point + 0.137 * octave as f32, cells.map(|count| count << octave));
        total += weight;
        weight *= 0.55;
    }
    sum / total
}
