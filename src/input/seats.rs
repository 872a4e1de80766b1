//! Playing together: which device plays each bearer, and whose turn it is.

use super::PadId;
use crate::sim::MAX_TEAM;

/// What one person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The keyboard and the mouse.
    Keyboard,
    Pad(PadId),
    /// A headset's controllers.
    Hands,
}

/// What the screen needs of the players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Party {
    /// One player, who may use any device.
    #[default]
    Alone,
    /// A button on any other device adds a player.
    Gathering,
    /// `turn` is the number of the bearer who has the pole, or `None` in a menu.
    Playing { players: usize, turn: Option<usize> },
}

#[derive(Debug, Default)]
pub struct Seats {
    party: Party,
    /// By bearer. A seat is empty until someone joins, and after its pad is unplugged.
    taken: [Option<Seat>; MAX_TEAM],
}

impl Seats {
    /// `host` is the device in use, which becomes the first player of a new party.
    pub(super) fn arrange(&mut self, party: Party, host: Seat) {
        if party == Party::Alone {
            self.taken = Default::default();
        } else if self.party == Party::Alone {
            self.taken[0] = Some(host);
        } else if party == Party::Gathering {
            // Close any gap that an unplugged pad has left.
            self.taken.sort_by_key(Option::is_none);
        }
        self.party = party;
    }

    pub(crate) fn taken(&self) -> &[Option<Seat>] {
        &self.taken
    }

    pub fn count(&self) -> usize {
        self.taken.iter().flatten().count()
    }

    pub(super) fn has(&self, seat: Seat) -> bool {
        self.taken.contains(&Some(seat))
    }

    /// Gives a device the first empty seat, if the party has one. Returns whether it did.
    pub(super) fn join(&mut self, seat: Seat) -> bool {
        let room = match self.party {
            _ if self.has(seat) => 0,
            Party::Alone => 0,
            Party::Gathering => MAX_TEAM,
            Party::Playing { players, .. } => players,
        };
        self.taken
            .iter_mut()
            .take(room)
            .find(|taken| taken.is_none())
            .map(|empty| *empty = Some(seat))
            .is_some()
    }

    /// A pad that is plugged in during a run takes an empty seat without a press.
    pub(super) fn rejoin(&mut self, seat: Seat) {
        if matches!(self.party, Party::Playing { .. }) {
            self.join(seat);
        }
    }

    /// Returns whether the device had a seat.
    pub(super) fn leave(&mut self, seat: Seat) -> bool {
        self.taken.iter_mut().any(|taken| taken.take_if(|taken| *taken == seat).is_some())
    }

    /// The only device that may move the pole. `None` if any may: an empty seat is anyone's to play.
    pub(super) fn holder(&self) -> Option<Seat> {
        let Party::Playing { turn: Some(bearer), .. } = self.party else { return None };
        self.taken.get(bearer).copied().flatten()
    }

    /// Whether a device may steer and make moves now. Nobody may while the computer has the pole.
    pub(super) fn may_play(&self, seat: Seat) -> bool {
        let is_computers =
            matches!(self.party, Party::Playing { players, turn: Some(bearer) } if bearer >= players);
        !is_computers && self.holder().is_none_or(|holder| holder == seat)
    }
}
