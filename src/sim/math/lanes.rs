//! SIMD types: four f64 lanes, and 3-vectors and symmetric matrices of them.
//!
//! Sites and lanterns are stored and stepped in groups of four. Each lane is rounded exactly as it would be
//! alone, and sums across lanes have a fixed order, so the bits do not depend on the CPU's width.

use std::hint::black_box;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

pub(crate) const LANES: usize = 4;

/// Runs `work` with the widest SIMD instructions that this CPU has. That reaches only the code that is
/// inlined into it, which is why the tick's inner functions are all `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// For the body of a short loop over groups. Without it the compiler vectorises across iterations instead of
/// across the four lanes, and spends three times as long shuffling them.
#[inline(always)]
pub(crate) fn keep_loop_scalar() {
    black_box(());
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(lane: impl Fn(usize) -> f64) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::from_fn(|lane| self.0[lane].abs())
    }

    #[inline(always)]
    pub fn clamp(self, least: f64, most: f64) -> Self {
        Self::from_fn(|lane| self.0[lane].clamp(least, most))
    }

    /// `self` where either is NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| if other.0[lane] > self.0[lane] { other.0[lane] } else { self.0[lane] })
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::from_fn(|lane| if other.0[lane] < self.0[lane] { other.0[lane] } else { self.0[lane] })
    }

    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::splat(1.0) / self
    }

    /// The sine of a number of whole turns, to within 10⁻⁵, from its Taylor series on a quarter turn.
    #[inline(always)]
    pub fn sin_of_turns(self) -> Self {
        // Adding this leaves no room for a fraction, and so rounds to a whole number.
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
        let from_peak = self - 0.25;
        let angle =
            (Self::splat(0.25) - (from_peak - (from_peak + ROUNDER - ROUNDER)).abs()) * std::f64::consts::TAU;
        let mut sum = Self::splat(1.0);
        for power in [9.0, 7.0, 5.0, 3.0] {
            sum = Self::splat(1.0) - sum * angle * angle * (1.0 / (power * (power - 1.0)));
        }
        sum * angle
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        (self.0[0] + self.0[2]) + (self.0[1] + self.0[3])
    }

    /// False where a lane is NaN.
    #[inline(always)]
    pub(crate) fn all_positive(self) -> bool {
        (self.0[0] > 0.0) & (self.0[1] > 0.0) & (self.0[2] > 0.0) & (self.0[3] > 0.0)
    }

    #[inline(always)]
    pub(crate) fn any_positive(self) -> bool {
        (self.0[0] > 0.0) | (self.0[1] > 0.0) | (self.0[2] > 0.0) | (self.0[3] > 0.0)
    }

    /// `yes` in the lanes where `self` is positive, and `no` in the others.
    #[inline(always)]
    pub fn choose(self, yes: Self, no: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] > 0.0 { yes.0[lane] } else { no.0[lane] })
    }
}

macro_rules! lane_by_lane {
    ($($name:ident $method:ident),+) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }

        impl $name<f64> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )+};
}

lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

/// A 3-vector in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vectors {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Vectors {
    pub const ZERO: Self = Self::splat(DVec3::ZERO);

    #[inline(always)]
    pub const fn splat(vector: DVec3) -> Self {
        Self { x: Lanes::splat(vector.x), y: Lanes::splat(vector.y), z: Lanes::splat(vector.z) }
    }

    #[inline(always)]
    pub(crate) fn axes(self) -> [Lanes; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x.0[lane], self.y.0[lane], self.z.0[lane])
    }

    /// One lane's, in every lane.
    #[inline(always)]
    pub(crate) fn spread(&self, lane: usize) -> Self {
        Self::splat(self.lane(lane))
    }

    /// In each lane, that of the lane `by` further round.
    #[inline(always)]
    pub(crate) fn shifted(&self, by: usize) -> Self {
        let shifted = |lanes: &Lanes| Lanes::from_fn(|lane| lanes.0[(lane + by) % LANES]);
        if by == 0 {
            *self
        } else {
            black_box(Self { x: shifted(&self.x), y: shifted(&self.y), z: shifted(&self.z) })
        }
    }

    /// In each lane, the sum across the lanes of one of four.
    #[inline(always)]
    pub(crate) fn sums(four: [Self; LANES]) -> Self {
        let [a, b, c, d] = black_box(&four);
        let sums = |a: Lanes, b: Lanes, c: Lanes, d: Lanes| Lanes([a.sum(), b.sum(), c.sum(), d.sum()]);
        black_box(Self {
            x: sums(a.x, b.x, c.x, d.x),
            y: sums(a.y, b.y, c.y, d.y),
            z: sums(a.z, b.z, c.z, d.z),
        })
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: DVec3) {
        (self.x.0[lane], self.y.0[lane], self.z.0[lane]) = vector.into();
    }

    #[inline(always)]
    pub fn sum(self) -> DVec3 {
        // Seeing the lanes added in pairs, the compiler would work out all that leads here in pairs too.
        let Self { x, y, z } = black_box(self);
        DVec3::new(x.sum(), y.sum(), z.sum())
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes {
        self.dot(self)
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn clamp_length_max(self, most: f64) -> Self {
        self * (Lanes::splat(most) / self.length_squared().sqrt()).clamp(0.0, 1.0)
    }

    #[inline(always)]
    pub(crate) fn turned(self, DMat3 { x_axis, y_axis, z_axis }: DMat3) -> Self {
        Self::splat(x_axis) * self.x + Self::splat(y_axis) * self.y + Self::splat(z_axis) * self.z
    }

    /// The part that is square to a unit vector.
    #[inline(always)]
    pub(crate) fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    /// `self` in the lanes where `condition` is positive, and `other` in the rest.
    #[inline(always)]
    pub(crate) fn when(self, condition: Lanes, other: Self) -> Self {
        let Self { x, y, z } = self;
        Self {
            x: condition.choose(x, other.x),
            y: condition.choose(y, other.y),
            z: condition.choose(z, other.z),
        }
    }
}

macro_rules! axis_by_axis {
    ($($name:ident $method:ident $operand:ty, |$other:ident| $axes:expr;)+) => {$(
        impl $name<$operand> for Vectors {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $operand) -> Self {
                let (x, y, z) = $axes;
                Self { x: self.x.$method(x), y: self.y.$method(y), z: self.z.$method(z) }
            }
        }
    )+};
}

axis_by_axis! {
    Add add Vectors, |other| (other.x, other.y, other.z);
    Sub sub Vectors, |other| (other.x, other.y, other.z);
    Mul mul Lanes, |factor| (factor, factor, factor);
    Mul mul f64, |factor| (factor, factor, factor);
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl AddAssign for Vectors {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// A symmetric 3 × 3 matrix in each lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symmetric {
    pub diagonal: Vectors,
    /// yz, zx and xy.
    off_diagonal: Vectors,
}

impl Symmetric {
    pub const ZERO: Self = Self { diagonal: Vectors::ZERO, off_diagonal: Vectors::ZERO };

    #[inline(always)]
    pub(crate) fn isotropic(scale: Lanes) -> Self {
        Self { diagonal: Vectors { x: scale, y: scale, z: scale }, ..Self::ZERO }
    }

    /// v vᵀ.
    #[inline(always)]
    pub(crate) fn outer(Vectors { x, y, z }: Vectors) -> Self {
        Self {
            diagonal: Vectors { x: x * x, y: y * y, z: z * z },
            off_diagonal: Vectors { x: y * z, y: z * x, z: x * y },
        }
    }

    #[inline(always)]
    pub(crate) fn add_scaled(&mut self, other: Self, factor: Lanes) {
        self.diagonal += other.diagonal * factor;
        self.off_diagonal += other.off_diagonal * factor;
    }

    pub(crate) fn add_to_lane(&mut self, lane: usize, DMat3 { x_axis, y_axis, z_axis }: DMat3) {
        self.diagonal.set_lane(lane, self.diagonal.lane(lane) + DVec3::new(x_axis.x, y_axis.y, z_axis.z));
        let off = DVec3::new(y_axis.z, z_axis.x, x_axis.y);
        self.off_diagonal.set_lane(lane, self.off_diagonal.lane(lane) + off);
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> [Vectors; 3] {
        let Self { diagonal, off_diagonal: off } = *self;
        [
            Vectors { x: diagonal.x, y: off.z, z: off.y },
            Vectors { x: off.z, y: diagonal.y, z: off.x },
            Vectors { x: off.y, y: off.x, z: diagonal.z },
        ]
    }

    #[inline(always)]
    pub fn times(&self, Vectors { x, y, z }: Vectors) -> Vectors {
        let Self { diagonal, off_diagonal: off } = *self;
        Vectors {
            x: diagonal.x * x + off.z * y + off.y * z,
            y: off.z * x + diagonal.y * y + off.x * z,
            z: off.y * x + off.x * y + diagonal.z * z,
        }
    }
}
