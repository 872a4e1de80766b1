//! A quantity with its first two time derivatives.
//!
//! Arithmetic on jets applies the product and chain rules, so a formula for a position also gives
//! the velocity and the acceleration, with every centripetal and Coriolis term.

use std::ops::{Add, Mul, Sub};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::lanes::{Lanes, Vectors};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Jet<T> {
    pub value: T,
    pub rate: T,
    pub acceleration: T,
}

/// The jet of `$times`, which is linear in each of its two arguments. It is no function because a closure
/// this large would not be inlined.
macro_rules! product {
    ($a:expr, $b:expr, $times:expr) => {
        Jet {
            value: $times($a.value, $b.value),
            rate: $times($a.rate, $b.value) + $times($a.value, $b.rate),
            acceleration: $times($a.acceleration, $b.value)
                + $times($a.rate, $b.rate) * 2.0
                + $times($a.value, $b.acceleration),
        }
    };
}

impl<T: Copy> Jet<T> {
    #[inline(always)]
    pub(crate) fn constant(value: T) -> Self
    where
        T: Default,
    {
        Self { value, rate: T::default(), acceleration: T::default() }
    }

    /// After `dt` seconds at a steady acceleration.
    pub fn after(self, acceleration: T, dt: f64) -> Self
    where
        T: Add<Output = T> + Mul<f64, Output = T>,
    {
        let value = self.value + (self.rate + acceleration * (0.5 * dt)) * dt;
        Self { value, rate: self.rate + acceleration * dt, acceleration }
    }

    /// Applies a linear function.
    #[inline(always)]
    pub fn map<U>(self, linear: impl Fn(T) -> U) -> Jet<U> {
        Jet { value: linear(self.value), rate: linear(self.rate), acceleration: linear(self.acceleration) }
    }

    /// Applies a function, given with its first and second derivatives at `self.value`.
    #[inline(always)]
    fn chain(self, value: T, slope: T, curvature: T) -> Self
    where
        T: Add<Output = T> + Mul<Output = T>,
    {
        let acceleration = slope * self.acceleration + curvature * self.rate * self.rate;
        Self { value, rate: slope * self.rate, acceleration }
    }
}

/// What a jet of one number and a jet of four have in common, and likewise their vectors.
macro_rules! calculus {
    ($number:ty, $vector:ident) => {
        impl Jet<$number> {
            #[inline(always)]
            pub fn recip(self) -> Self {
                let inverse = self.value.recip();
                let square = inverse * inverse;
                self.chain(inverse, <$number>::default() - square, square * inverse * 2.0)
            }
        }

        impl Jet<$vector> {
            #[inline(always)]
            pub(crate) fn from_parts(x: Jet<$number>, y: Jet<$number>, z: Jet<$number>) -> Self {
                Self {
                    value: $vector { x: x.value, y: y.value, z: z.value },
                    rate: $vector { x: x.rate, y: y.rate, z: z.rate },
                    acceleration: $vector { x: x.acceleration, y: y.acceleration, z: z.acceleration },
                }
            }

            #[inline(always)]
            pub fn dot(self, other: Self) -> Jet<$number> {
                product!(self, other, $vector::dot)
            }
        }

        impl<T: Copy + Mul<$number, Output = T>> Mul<$number> for Jet<T> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: $number) -> Self {
                let Self { value, rate, acceleration } = self;
                Self { value: value * factor, rate: rate * factor, acceleration: acceleration * factor }
            }
        }
    };
}

calculus!(f64, DVec3);
calculus!(Lanes, Vectors);

impl Jet<f64> {
    /// From 0 to 1 as `self` goes from 0 to 1, with no rate and no acceleration at either end.
    pub(crate) fn smootherstep(self) -> Self {
        self * self * self * (Jet::constant(10.0) + self * (self * 6.0 - Jet::constant(15.0)))
    }

    pub fn sin_cos(self) -> (Self, Self) {
        let (sin, cos) = libm::sincos(self.value);
        (self.chain(sin, cos, -sin), self.chain(cos, -sin, -cos))
    }
}

impl Jet<DVec3> {
    #[inline(always)]
    pub fn normalize(self) -> Self {
        let square = self.dot(self);
        let inverse = square.value.recip();
        let root = inverse.sqrt();
        self * square.chain(root, root * inverse * -0.5, root * inverse * inverse * 0.75)
    }
}

impl Jet<Vectors> {
    /// Its length, given one over that.
    #[inline(always)]
    pub fn length(self, inverse: Lanes) -> Jet<Lanes> {
        let rate = self.value.dot(self.rate) * inverse;
        let acceleration =
            (self.value.dot(self.acceleration) + self.rate.length_squared() - rate * rate) * inverse;
        Jet { value: self.value.length_squared() * inverse, rate, acceleration }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Jet<DVec3> {
        Jet {
            value: self.value.lane(lane),
            rate: self.rate.lane(lane),
            acceleration: self.acceleration.lane(lane),
        }
    }

    pub fn set_lane(&mut self, lane: usize, jet: Jet<DVec3>) {
        self.value.set_lane(lane, jet.value);
        self.rate.set_lane(lane, jet.rate);
        self.acceleration.set_lane(lane, jet.acceleration);
    }
}

macro_rules! part_by_part {
    ($($name:ident $method:ident),+) => {$(
        impl<T: $name<Output = T>> $name for Jet<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    value: self.value.$method(other.value),
                    rate: self.rate.$method(other.rate),
                    acceleration: self.acceleration.$method(other.acceleration),
                }
            }
        }
    )+};
}

part_by_part!(Add add, Sub sub);

impl<T, N: Copy> Mul<Jet<N>> for Jet<T>
where
    T: Copy + Add<Output = T> + Mul<N, Output = T> + Mul<f64, Output = T>,
{
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Jet<N>) -> Self {
        product!(self, factor, <T as Mul<N>>::mul)
    }
}
