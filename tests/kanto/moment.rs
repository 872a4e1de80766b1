//! One instant of a run, and the scenes of the reference images. The browser's tests compile this file too.

use kanto::replay::Replay;
use kanto::scene::{Camera, Look, Scene, Style, Venue, View};
use kanto::snapshot::{Dimensions, SPINE_POINTS, Snapshot, StreetCrossbar, StreetLantern, StreetSnapshot};
use kanto::street::Street;

pub const REFERENCE_SIZE: [u32; 2] = [256, 144];

#[derive(Clone)]
pub struct Moment {
    pub dimensions: Dimensions,
    pub snapshot: Snapshot,
}

impl Moment {
    /// It comes from a stored replay, so a change of the physics does not change the pictures.
    pub fn stored() -> Self {
        let replay = Replay::from_bytes(include_bytes!("../references/moment.mcap")).unwrap();
        Self { dimensions: replay.dimensions().clone(), snapshot: replay.frame_at(1.0).unwrap().snapshot }
    }

    pub fn reference(&self, camera: Camera, venue: Venue) -> (Scene, View) {
        let mut scene = Scene { venue, ..Scene::default() };
        scene.add_kanto(&self.dimensions, &self.snapshot, &Style::default());
        if venue == Venue::Street {
            scene.add_street(&self.copied_along_the_street(12));
        }
        (scene, self.view(camera.at(venue), 16.0 / 9.0))
    }

    /// A street in which `count` poles of the largest size each have this moment's shape.
    pub fn copied_along_the_street(&self, count: usize) -> StreetSnapshot {
        let Self { dimensions, snapshot } = self;
        let mut street = Street::new(&Default::default(), 4 * count + 4).snapshot().clone();
        street.poles.retain(|pole| pole.size == 0);
        street.poles.truncate(count);
        let kanto = kanto::scene::Kanto { dimensions, snapshot, style: &Style::default() };
        let [butt, tip] = [0, snapshot.pole.len() - 1].map(|node| snapshot.pole[node].distance as f32);
        for pole in &mut street.poles {
            let shift = pole.bearer.origin();
            pole.pushed_at = None;
            pole.spine = std::array::from_fn(|point| {
                let distance = butt + (tip - butt) * point as f32 / (SPINE_POINTS - 1) as f32;
                kanto::scene::pole::section(&kanto, distance).centre + shift.as_vec3()
            });
            for (copy, bar) in street.crossbars[pole.crossbars.clone()].iter_mut().zip(&snapshot.crossbars) {
                *copy = StreetCrossbar { centre: (bar.centre + shift).as_vec3(), axis: bar.axis.as_vec3() };
            }
            for (copy, lantern) in street.lanterns[pole.lanterns.clone()].iter_mut().zip(&snapshot.lanterns) {
                let centre = lantern.hang_point + lantern.cord * dimensions.hang_length + shift;
                *copy = StreetLantern { centre: centre.as_vec3(), cord: lantern.cord.as_vec3(), life: 1.0 };
            }
        }
        street
    }

    pub fn view(&self, camera: Camera, aspect: f32) -> View {
        camera.view(&self.dimensions, &self.snapshot, Look::default(), aspect)
    }
}
