//! What the bearer believes, and the orders that are on their way to his limbs.
//!
//! He knows where his own support is. Of the pole he has only blurred sightings of three points: never
//! its true state, and never the wind. Every vector here is a horizontal (x, z).

use std::collections::VecDeque;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::knack::{Forecast, Knack};
use super::plant::{POSITION, STATES, VELOCITY, WIND};
use crate::sim::event::Command;
use crate::sim::math::banded::dot;
use crate::sim::math::random::{Random, Stream};

/// However far he has been carried off, he walks back no harder than from here, m.
const FURTHEST_MINDED: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    estimate: [DVec2; STATES],
    /// The oldest first.
    orders: VecDeque<Order>,
    senses: Random,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// Of the support, m/s².
    pub acceleration: DVec2,
    pub command: Option<Command>,
}

fn weigh(weights: &[f64], vectors: impl IntoIterator<Item = DVec2>) -> DVec2 {
    weights.iter().zip(vectors).fold(DVec2::ZERO, |sum, (&weight, vector)| sum + vector * weight)
}

impl Mind {
    pub fn new(knack: &Knack, seed: u64) -> Self {
        Self {
            estimate: [DVec2::ZERO; STATES],
            orders: vec![Order::default(); knack.delay].into(),
            senses: Random::new(seed, Stream::Senses),
        }
    }

    /// Takes in how far each watched site is from its balanced place.
    pub fn look(&mut self, knack: &Knack, offsets: [DVec2; 3], position: DVec2, velocity: DVec2) {
        let surprises: [DVec2; 3] = std::array::from_fn(|site| {
            let blur = DVec2::new(self.senses.noise(), self.senses.noise()) * knack.blur[site];
            offsets[site] + blur - weigh(&knack.watched[site], self.estimate)
        });
        for (k, estimate) in self.estimate.iter_mut().enumerate() {
            *estimate += weigh(&knack.trust.each_ref().map(|trust| trust[k]), surprises);
        }
        self.estimate[POSITION] = position.clamp_length_max(FURTHEST_MINDED);
        self.estimate[VELOCITY] = velocity;
    }

    /// Starts from the pole as it stands: he has had it still for a while before the run begins.
    pub fn settle(&mut self, knack: &Knack, offsets: [DVec2; 3]) {
        self.explain(knack, offsets, &std::array::from_fn(|k| f64::from(u8::from(k == 0))));
    }

    /// While others hold the pole, he takes whatever lean they give it to be the one that the wind needs.
    pub fn trust_crew(&mut self, knack: &Knack, offsets: [DVec2; 3]) {
        self.explain(knack, offsets, &knack.standing);
    }

    /// Believes in the multiple of `pattern` that best fits what he sees.
    fn explain(&mut self, knack: &Knack, offsets: [DVec2; 3], pattern: &[f64; STATES]) {
        let seen = knack.watched.each_ref().map(|row| dot(row, pattern));
        if dot(&seen, &seen) > 0.0 {
            let amount = weigh(&seen, offsets) / dot(&seen, &seen);
            self.estimate = pattern.map(|part| amount * part);
        }
    }

    /// The lean that he takes the wind to need, toward (x, z), rad.
    pub fn lean_into_wind(&self, knack: &Knack) -> DVec2 {
        self.estimate[WIND] * knack.lean_into_wind
    }

    /// In ticks.
    pub fn delay(&self) -> usize {
        self.orders.len()
    }

    pub fn forecast(&self, forecast: &Forecast) -> DVec2 {
        let orders = self.orders.iter().map(|order| order.acceleration);
        weigh(&forecast.on_estimate, self.estimate) + weigh(&forecast.on_orders, orders)
    }

    /// Sends an order, and gives the one that has just arrived.
    pub fn order(&mut self, order: Order) -> Order {
        let arrived = self.orders.pop_front().unwrap_or(order);
        self.orders.push_back(order);
        arrived
    }

    /// Moves the estimate on a tick, given the acceleration that he felt himself make.
    pub fn expect(&mut self, knack: &Knack, acceleration: DVec2) {
        let before = self.estimate;
        for ((estimate, row), input) in self.estimate.iter_mut().zip(&knack.transition).zip(knack.input) {
            *estimate = weigh(row, before) + acceleration * input;
        }
    }
}
