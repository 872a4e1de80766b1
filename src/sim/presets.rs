//! The four sizes of the festival, and the calibration pole.
//!
//! Length, mass, and the number and size of the lanterns are published. The rest are estimates.

use serde::Serialize;

use super::bamboo::Tube;
use super::scenario::{CrossbarDesign, Design, LanternDesign, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Owaka,
    Chuwaka,
    Kowaka,
    Yowaka,
    Reference,
}

/// The weight of the largest kantō, N.
pub const OWAKA_WEIGHT: f32 = 490.0;

/// Lanterns on each crossbar, from the lowest up.
const ROWS_OF_46: &[usize] = &[4, 6, 6, 6, 6, 6, 6, 4, 2];
const ROWS_OF_24: &[usize] = &[2, 4, 4, 4, 4, 4, 2];

/// Lengths in m and masses in kg.
struct Size {
    length: f64,
    outer_diameter: [f64; 2],
    wall: [f64; 2],
    rows: &'static [usize],
    lowest_row: f64,
    row_gap: f64,
    crossbar_mass_per_lantern: f64,
    lantern_mass: f64,
    lantern_height_and_diameter: [f64; 2],
    hang_length: f64,
}

const OWAKA: Size = Size {
    length: 12.0,
    outer_diameter: [0.075, 0.045],
    wall: [0.010, 0.006],
    rows: ROWS_OF_46,
    lowest_row: 5.2,
    row_gap: 0.78,
    crossbar_mass_per_lantern: 0.22,
    lantern_mass: 0.59,
    lantern_height_and_diameter: [0.64, 0.45],
    hang_length: 0.40,
};

const CHUWAKA: Size = Size {
    length: 9.0,
    outer_diameter: [0.062, 0.038],
    wall: [0.0085, 0.0055],
    rows: ROWS_OF_46,
    lowest_row: 3.9,
    row_gap: 0.60,
    crossbar_mass_per_lantern: 0.14,
    lantern_mass: 0.36,
    lantern_height_and_diameter: [0.48, 0.36],
    hang_length: 0.30,
};

const KOWAKA: Size = Size {
    length: 7.0,
    outer_diameter: [0.052, 0.032],
    wall: [0.0075, 0.005],
    rows: ROWS_OF_24,
    lowest_row: 3.1,
    crossbar_mass_per_lantern: 0.13,
    lantern_mass: 0.33,
    ..CHUWAKA
};

const YOWAKA: Size = Size {
    length: 5.0,
    outer_diameter: [0.036, 0.024],
    wall: [0.005, 0.0035],
    rows: ROWS_OF_24,
    lowest_row: 2.5,
    row_gap: 0.38,
    crossbar_mass_per_lantern: 0.045,
    lantern_mass: 0.105,
    lantern_height_and_diameter: [0.30, 0.21],
    hang_length: 0.19,
};

impl Preset {
    pub const ALL: [Self; 5] = [Self::Owaka, Self::Chuwaka, Self::Kowaka, Self::Yowaka, Self::Reference];

    pub fn key(self) -> &'static str {
        ["owaka", "chuwaka", "kowaka", "yowaka", "reference"][self as usize]
    }

    /// The height of this size's bearer over an adult's 1.70 m.
    pub(crate) fn bearer_scale(self) -> f64 {
        [1.70, 1.58, 1.36, 1.10, 1.70][self as usize] / 1.70
    }

    pub fn design(self) -> Design {
        match self {
            Self::Owaka => OWAKA.design(self),
            Self::Chuwaka => CHUWAKA.design(self),
            Self::Kowaka => KOWAKA.design(self),
            Self::Yowaka => YOWAKA.design(self),
            Self::Reference => reference(),
        }
    }
}

impl Size {
    fn design(&self, preset: Preset) -> Design {
        let [height, diameter] = self.lantern_height_and_diameter;
        // The inner lanterns just clear the pole, as on a real kantō.
        let spacing = diameter + self.outer_diameter[0];
        let crossbar = |(row, &lanterns): (usize, &usize)| CrossbarDesign {
            height: self.lowest_row + row as f64 * self.row_gap,
            length: lanterns as f64 * spacing,
            mass: lanterns as f64 * self.crossbar_mass_per_lantern,
            lanterns,
        };
        let madake = Section {
            length: self.length,
            outer_diameter: self.outer_diameter,
            wall: self.wall,
            youngs_modulus: 15.2e9,
            density: 800.0,
            strength: Some(186e6),
        };
        Design {
            preset,
            extensions: 0,
            crook: 0.01,
            flower_hat: false,
            damping_ratio: 0.02,
            sections: vec![madake],
            crossbars: self.rows.iter().enumerate().map(crossbar).collect(),
            lantern: LanternDesign {
                mass: self.lantern_mass,
                hang_length: self.hang_length,
                diameter,
                height,
                damping: 0.5,
                drag_coefficient: 0.6,
            },
        }
    }
}

/// A uniform pole fitted to clamped frequencies of 0.428, 2.676 and 7.768 Hz. It is about five times
/// as stiff as bamboo: a calibration, not a validation.
fn reference() -> Design {
    const BENDING_STIFFNESS: f64 = 53_139.0;
    const WHOLE_MASS: f64 = 50.0;
    let size = Size {
        outer_diameter: [0.075; 2],
        wall: [0.009; 2],
        lowest_row: 3.656,
        row_gap: (11.4 - 3.656) / 8.0,
        crossbar_mass_per_lantern: 0.0,
        lantern_mass: 0.4434,
        ..OWAKA
    };
    let mut design = Design { crook: 0.0, ..size.design(Preset::Reference) };
    let carried: f64 = design.crossbars.iter().map(|crossbar| design.laden_mass(crossbar)).sum();
    let section = &mut design.sections[0];
    let tube = Tube::of(section, 0.0);
    section.youngs_modulus *= BENDING_STIFFNESS / tube.bending_stiffness;
    section.density *= (WHOLE_MASS - carried) / (tube.mass_per_length * section.length);
    section.strength = None;
    design
}
