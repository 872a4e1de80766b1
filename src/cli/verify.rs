//! `kanto verify`.

use std::path::PathBuf;

use clap::Args;

use super::output::{print, print_json};
use super::{Failure, open_replay};
use crate::replay::Error;

#[derive(Args)]
pub struct Arguments {
    /// A replay (.mcap)
    file: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let name = arguments.file.display();
    let replay = open_replay(&arguments.file)?;
    let verdict = match replay.verify() {
        Err(error @ Error::OtherPhysics(_)) if arguments.json => {
            print_json(
                &serde_json::json!({ "matches": false, "seconds": replay.start(), "score": null, "state_hash": null }),
            )?;
            Err(error)
        }
        verdict => verdict,
    };
    let verdict = verdict.map_err(|error| Failure::of_replay(&arguments.file, &error))?;
    if arguments.json {
        print_json(&verdict)?;
    } else if verdict.matches {
        let score = verdict.score.map(|score| format!(" and the score {score}")).unwrap_or_default();
        print(&format!(
            "matches through {:.2} s, with the state hash {}{score}",
            verdict.seconds, verdict.state_hash
        ))?;
    }
    let differs =
        || format!("{name}: its inputs do not give the recorded state or score at {:.2} s", verdict.seconds);
    if verdict.matches { Ok(()) } else { Err(Failure::Unable(differs())) }
}
