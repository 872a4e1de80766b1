//! The band's music: an original piece in the style of a hayashi.
//!
//! Two players beat one large drum, a hand gong keeps a swung beat, and a flute plays in the min'yō scale.
//! There are four sections of eight bars. In the third and fourth bar of each, the drum and the flute leave
//! room for the crowd's call.

pub use crate::sim::venue::BEAT;

pub(crate) use crate::sim::venue::SECTION;
/// Seconds, after which the piece starts again.
pub const PIECE: f64 = 4.0 * SECTION * BEAT;
/// The second and fourth quarters of a beat are late by this fraction of a beat.
const SWING: f64 = 0.045;

/// One character per quarter beat. `D` is a full stroke on the skin, `d` a light one, and `k` the rim.
const DRUM: [&str; 4] = [
    "D..dD.d.D..dD.k. D..dD.d.D.D.D.kk D...D...D.....kk D...D...D...k.dd \
     D..dD.d.D..dD.k. D.dd.dD.d.D.D.k. D..dD..dD.ddD.d. D.D.D.ddD...k.k.",
    "D.ddD.k.D.ddD.k. D.dd.dd.D.D.D.kk D...D...D.....kk D...D...D...k.dd \
     D.ddD.k.D.ddD.k. D..D..D.d.ddD.k. DddDddD.DddDddD. D.D.D.ddD...k.k.",
    "D...k.kkD...k.kk D..dD.d.D.D.D.kk D...D...D.....kk D...D...D...k.dd \
     d.k.d.kkd.k.d.kk d.ddd.k.d.ddd.k. D..dD..dD.ddD.dd D.D.D.ddD...k.k.",
    "D.ddD.ddD.ddD.k. DddDddD.D.D.D.kk D...D...D.....kk D...D...D...k.dd \
     D.ddD.ddD..dD.k. D..D..D.D..D..D. ddddddddD.ddD.dd D.D.D.D.D.....kk",
];
/// One character per quarter beat, the same in every section. `C` rings on the face, and `c` is damped on the
/// rim.
const GONG: &str = "C.ccC.ccC.ccC.cc C.ccC.ccC.C.C.cc C...C...C.....cc C...C...C...C.cc \
                    C.ccC.ccC.ccC.cc C.ccC.cCc.ccC.cc C.ccC.ccC.ccC.cc C.C.C.ccC...c.c.";
/// One character per half beat. A digit is a degree of [`SCALE`], `-` holds it, and `.` is a breath.
const FLUTE: [&str; 4] = [
    "3-545-65 4-324-3. 5------- -----.34 5-657-65 4-545-43 2-342-1- 2-----..",
    "5-676-54 5-434-5. 7------- -----.76 5-6-7656 4-5-4323 4-543-21 2-----..",
    "2-123-2- 0-121-2. 3------- -----.23 4-3-2321 2-3-4-5- 4543-212 0-----..",
    "5-7-6765 6-545-6. 7------- ---6-.56 7-676-56 5-454-32 3-45-432 5-----..",
];
/// Semitones above the lowest note.
const SCALE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];
/// Hz. A shinobue carries over drums by keeping to its upper octave.
const LOWEST_NOTE: f32 = 740.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Don,
    LightDon,
    Rim,
    Gong,
    DampedGong,
}

/// One note of the flute. Times are seconds into the piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f64,
    pub end: f64,
    pub hertz: f32,
}

/// Every stroke of the drum and then of the gong, with its seconds into the piece.
pub fn hits() -> impl Iterator<Item = (f64, Hit)> {
    symbols(DRUM).chain(symbols([GONG; 4])).filter_map(|(quarter, symbol)| {
        let hit = match symbol {
            'D' => Hit::Don,
            'd' => Hit::LightDon,
            'k' => Hit::Rim,
            'C' => Hit::Gong,
            'c' => Hit::DampedGong,
            _ => return None,
        };
        Some(((quarter as f64 / 4.0 + SWING * (quarter % 2) as f64) * BEAT, hit))
    })
}

/// The flute's notes, sorted by time.
pub fn tune() -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for (half, symbol) in symbols(FLUTE) {
        let [start, end] = [half, half + 1].map(|half| half as f64 / 2.0 * BEAT);
        match (symbol.to_digit(10), notes.last_mut()) {
            (Some(degree), _) => {
                notes.push(Note { start, end, hertz: LOWEST_NOTE * (SCALE[degree as usize] / 12.0).exp2() });
            }
            (None, Some(held)) if symbol == '-' => held.end = end,
            _ => {}
        }
    }
    notes
}

/// The characters of a part, numbered from the start of the piece, without the spaces between bars.
fn symbols(sections: [&'static str; 4]) -> impl Iterator<Item = (usize, char)> {
    sections.into_iter().flat_map(str::chars).filter(|&symbol| symbol != ' ').enumerate()
}
