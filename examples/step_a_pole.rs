//! Keeps a kantō near its mark in a breeze, by leaning it back toward the mark.
//!
//! `cargo run --example step_a_pole`

use kanto::{Input, Scenario, Simulation};

fn main() -> Result<(), kanto::Error> {
    let scenario = Scenario::default().with("air.wind_speed", 1.5)?.with("support.technique", "shoulder")?;
    let mut kanto = Simulation::new(&scenario)?;
    println!("time, s  pitch, °  from the mark, m");
    for second in 1..=20 {
        while kanto.time() < f64::from(second) && kanto.outcome().is_none() {
            // The bearer walks the way that the pole leans. Forward is −z.
            let [x, _, z] = kanto.support();
            kanto.step(Input::stick(0.05 * z, -0.05 * x));
        }
        let [x, _, z] = kanto.support();
        println!("{:7.1} {:9.2} {:17.2}", kanto.time(), kanto.lean().pitch, (x * x + z * z).sqrt());
        if let Some(outcome) = kanto.outcome() {
            println!("{outcome:?}");
            break;
        }
    }
    Ok(())
}
