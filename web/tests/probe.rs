//! A wasm module for the browser's tests and benchmark. It is the site's code, with two more entry points.

#[path = "../../tests/kanto/moment.rs"]
mod moment;

use kanto::platform::web::Display;
use kanto::render::Quality;
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::scene::{Camera, Venue};
use kanto::sim::Input;
use moment::{Moment, REFERENCE_SIZE};
use wasm_bindgen::prelude::*;

/// Returns the state hash, as `kanto sim --set KEY=VALUE…` would.
#[wasm_bindgen]
pub fn simulate(overrides: &str, seconds: f64) -> String {
    let source = overrides.split_whitespace().fold(Source::default(), Source::with);
    let mut run = Run::new(&source.resolve().unwrap()).unwrap();
    while run.seconds() < seconds && !run.is_over() {
        run.tick(Input::default());
    }
    run.summary().state_hash
}

/// Draws the scene of a reference image on the display's canvas.
#[wasm_bindgen]
pub fn draw_reference(display: &mut Display, camera: &str, is_day: bool) {
    let camera = Camera::ALL.into_iter().find(|it| it.key() == camera).unwrap();
    let (scene, view) =
        Moment::stored().reference(camera, if is_day { Venue::Ground } else { Venue::Street });
    display.draw_still(&scene, &view, REFERENCE_SIZE, Quality::Low).unwrap();
}
