//! A quantity with its first two time derivatives.
//!
//! Arithmetic on jets applies the product and chain rules, so a formula for a position also gives
//! the velocity and the acceleration, with every centripetal and Coriolis term.

use std::ops::{Add, Mul, Sub};

use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Jet<T> {
    pub value: T,
    pub rate: T,
    pub acceleration: T,
}

impl<T: Copy> Jet<T> {
    pub fn constant(value: T) -> Self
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
    pub fn map<U>(self, linear: impl Fn(T) -> U) -> Jet<U> {
        Jet { value: linear(self.value), rate: linear(self.rate), acceleration: linear(self.acceleration) }
    }

    /// Applies a function that is linear in each argument.
    fn product<U: Copy, V>(self, other: Jet<U>, times: impl Fn(T, U) -> V) -> Jet<V>
    where
        V: Add<Output = V> + Mul<f64, Output = V>,
    {
        Jet {
            value: times(self.value, other.value),
            rate: times(self.rate, other.value) + times(self.value, other.rate),
            acceleration: times(self.acceleration, other.value)
                + times(self.rate, other.rate) * 2.0
                + times(self.value, other.acceleration),
        }
    }
}

impl Jet<f64> {
    /// Applies a function, given with its first and second derivatives at `self.value`.
    fn chain(self, value: f64, slope: f64, curvature: f64) -> Self {
        let acceleration = slope * self.acceleration + curvature * self.rate * self.rate;
        Self { value, rate: slope * self.rate, acceleration }
    }

    pub fn recip(self) -> Self {
        let inverse = 1.0 / self.value;
        self.chain(inverse, -inverse * inverse, 2.0 * inverse * inverse * inverse)
    }

    /// From 0 to 1 as `self` goes from 0 to 1, with no rate and no acceleration at either end.
    pub fn smootherstep(self) -> Self {
        self * self * self * (Jet::constant(10.0) + self * (self * 6.0 - Jet::constant(15.0)))
    }

    pub fn sin_cos(self) -> (Self, Self) {
        let (sin, cos) = libm::sincos(self.value);
        (self.chain(sin, cos, -sin), self.chain(cos, -sin, -cos))
    }
}

impl Jet<DVec3> {
    pub fn from_parts(x: Jet<f64>, y: Jet<f64>, z: Jet<f64>) -> Self {
        Self {
            value: DVec3::new(x.value, y.value, z.value),
            rate: DVec3::new(x.rate, y.rate, z.rate),
            acceleration: DVec3::new(x.acceleration, y.acceleration, z.acceleration),
        }
    }

    pub fn dot(self, other: Self) -> Jet<f64> {
        self.product(other, DVec3::dot)
    }

    pub fn normalize(self) -> Self {
        let square = self.dot(self);
        let inverse = 1.0 / square.value;
        let root = inverse.sqrt();
        self * square.chain(root, -0.5 * root * inverse, 0.75 * root * inverse * inverse)
    }
}

impl<T: Add<Output = T>> Add for Jet<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let acceleration = self.acceleration + other.acceleration;
        Self { value: self.value + other.value, rate: self.rate + other.rate, acceleration }
    }
}

impl<T: Copy + Add<Output = T> + Mul<f64, Output = T>> Sub for Jet<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl<T: Copy + Mul<f64, Output = T>> Mul<f64> for Jet<T> {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.map(|part| part * factor)
    }
}

impl<T: Copy + Add<Output = T> + Mul<f64, Output = T>> Mul<Jet<f64>> for Jet<T> {
    type Output = Self;

    fn mul(self, factor: Jet<f64>) -> Self {
        self.product(factor, |part, factor| part * factor)
    }
}
