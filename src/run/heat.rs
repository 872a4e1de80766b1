//! A tournament's fixture between towns that the computer plays. It is simulated in full, a slice at a time.

use super::Run;
use crate::game::difficulty::Difficulty;
use crate::game::tournament::{Decision, Fixture, PLAYER, Tournament};
use crate::sim::{IllConditioned, Input, Rig};

pub struct Heat {
    pub fixture: Fixture,
    run: Run,
}

impl Heat {
    /// The first fixture that does not need the player, if there is one.
    pub fn next_in(tournament: &Tournament) -> Option<Result<Self, IllConditioned>> {
        let fixture = tournament.fixtures().find(|fixture| fixture.town() != PLAYER)?;
        let (red, scenario) =
            (tournament.team_of(fixture.town()), tournament.scenario(fixture, Difficulty::Guided));
        Some(Rig::for_rival(&scenario, red).and_then(|rig| {
            let white =
                scenario.rival.map(|white| Ok(Run::of_rival(Rig::for_rival(&scenario, white)?, white)));
            Ok(Self {
                fixture,
                run: Run { rival: white.transpose()?.map(Box::new), ..Run::of_rival(rig, red) },
            })
        }))
    }

    /// Returns the decision once the fixture is decided.
    pub fn advance(&mut self, ticks: u64) -> Option<Decision> {
        for _ in 0..ticks {
            if self.run.is_decided() {
                break;
            }
            self.run.tick(Input::default());
        }
        self.run.decision()
    }
}
