//! The five ways to carry a kantō, and the blend from one to the next.

use serde::{Deserialize, Serialize};

use super::bearer::Limits;

/// Where the pole rests on the bearer, in the order of the contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Technique {
    /// Gripped low in one hand. The only hold that passes torque.
    Nagashi,
    Hand,
    Forehead,
    Shoulder,
    Hip,
}

impl Technique {
    pub const ALL: [Self; 5] = [Self::Nagashi, Self::Hand, Self::Forehead, Self::Shoulder, Self::Hip];

    /// The name in scenarios and tables.
    pub fn key(self) -> &'static str {
        ["nagashi", "hand", "forehead", "shoulder", "hip"][self as usize]
    }

    /// Height of an adult's support above the ground, m.
    pub fn height(self) -> f64 {
        Limits::of(self).height
    }

    /// How far an adult moves the support horizontally without a step, m.
    pub fn reach(self) -> f64 {
        Limits::of(self).reach
    }
}

/// What the bearer holds in his free hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prop {
    #[default]
    None,
    Fan,
    Parasol,
}

impl Prop {
    pub const ALL: [Self; 3] = [Self::None, Self::Fan, Self::Parasol];

    /// The name in scenarios.
    pub fn key(self) -> &'static str {
        ["none", "fan", "parasol"][self as usize]
    }
}

/// A mixture of techniques: one weight each, in the order of [`Technique::ALL`], adding up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blend(pub [f64; 5]);

impl Blend {
    pub fn only(technique: Technique) -> Self {
        Self(Technique::ALL.map(|other| if other == technique { 1.0 } else { 0.0 }))
    }

    pub fn weight(&self, technique: Technique) -> f64 {
        self.0[technique as usize]
    }

    /// The weight of the techniques that leave both hands free for a prop.
    pub(crate) fn hands_free(&self) -> f64 {
        self.weight(Technique::Forehead) + self.weight(Technique::Shoulder) + self.weight(Technique::Hip)
    }

    /// From 0 in any one technique to 1 halfway between two.
    pub(crate) fn changing(&self) -> f64 {
        (2.0 * (1.0 - self.0.iter().map(|weight| weight * weight).sum::<f64>())).clamp(0.0, 1.0)
    }

    /// The weighted sum of a quantity that each technique has.
    pub fn mix<T>(&self, quantity: impl Fn(Technique) -> T) -> T
    where
        T: std::ops::Mul<f64, Output = T> + std::ops::Add<Output = T>,
    {
        let part = |index: usize| quantity(Technique::ALL[index]) * self.0[index];
        part(0) + part(1) + part(2) + part(3) + part(4)
    }
}
