//! `kanto modes`.

use clap::Args;

use super::output::{print, print_json};
use super::{Failure, ScenarioArguments};
use crate::run::NaturalModes;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    scenario: ScenarioArguments,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let modes = NaturalModes::of(&arguments.scenario.source()?.resolve()?)?;
    if arguments.json {
        return print_json(&modes);
    }
    print(&format!(
        "{:.2} m, {:.2} kg. Without gravity, and with the lanterns fixed:",
        modes.length, modes.mass
    ))?;
    print("mode  clamped, Hz  on a pin, Hz")?;
    let rows = modes.clamped_hz.iter().zip(&modes.pinned_hz).zip(1..);
    rows.into_iter()
        .try_for_each(|((clamped, pinned), mode)| print(&format!("{mode:4} {clamped:12.3} {pinned:13.3}")))
}
