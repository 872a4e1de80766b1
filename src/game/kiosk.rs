//! An exhibition's rules: who may reach the settings, and when a visitor has gone.

use std::collections::VecDeque;

use super::lesson::Side;

/// The return to the demonstration is announced for this many seconds.
const WARNING: f64 = 10.0;

#[derive(Clone, Debug)]
pub struct Kiosk {
    /// Seconds of idleness after which a visitor has gone.
    patience: f64,
    staff_key: Vec<Side>,
    /// The last moves in the title's menu, no more than the key has.
    entered: VecDeque<Side>,
    unlocked: bool,
    /// `None` once he has gone, until someone touches it.
    idle: Option<f64>,
}

impl Kiosk {
    /// `staff_key` has a letter for each move: U, D, L or R.
    pub fn new(patience: f64, staff_key: &str) -> Self {
        let side = |letter: char| "URDL".find(letter.to_ascii_uppercase()).map(|index| Side::ALL[index]);
        let staff_key = staff_key.chars().filter_map(side).collect();
        Self { patience, staff_key, entered: VecDeque::new(), unlocked: false, idle: None }
    }

    pub fn is_locked(&self) -> bool {
        !self.unlocked
    }

    pub fn lock(&mut self) {
        self.unlocked = false;
    }

    /// Takes a move in the title's menu. Says whether it has completed the staff key.
    pub fn enter(&mut self, side: Side) -> bool {
        self.entered.push_back(side);
        if self.entered.len() > self.staff_key.len() {
            self.entered.pop_front();
        }
        let opens = self.is_locked() && !self.entered.is_empty() && self.entered == self.staff_key;
        if opens {
            self.unlocked = true;
            self.entered.clear();
        }
        opens
    }

    /// Someone has done something.
    pub fn stir(&mut self) {
        self.idle = Some(0.0);
    }

    /// Whether nobody is there.
    pub fn is_deserted(&self) -> bool {
        self.idle.is_none()
    }

    /// Lets time pass. Says whether the visitor has just gone, which also locks what staff left open.
    pub fn wait(&mut self, elapsed: f64) -> bool {
        let has_gone = |idle: &mut f64| {
            *idle += elapsed;
            *idle >= self.patience
        };
        let gone = self.idle.take_if(has_gone).is_some();
        self.unlocked &= !gone;
        gone
    }

    /// The seconds left, once there are few.
    pub fn warning(&self) -> Option<f64> {
        Some(self.patience - self.idle?).filter(|&left| left <= WARNING.min(self.patience / 2.0))
    }
}
