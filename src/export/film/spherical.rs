//! The tags by which players recognise a 360° video or picture.
//!
//! ffmpeg cannot be told to write them, so they are added to its finished file: the boxes of Google's Spherical Video
//! V2, and the XML of V1 for older players.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use crate::viewer::export::Projection;

const V1_UUID: [u8; 16] = 0xffcc8263_f855_4a93_8814_587a02521fdd_u128.to_be_bytes();
const HEADER: usize = 8;

/// The bytes to reserve at the start of a video for its index and these tags. Each frame of the picture and of the
/// sound has an entry in several tables.
pub fn room_for_index(frames: u64, seconds: f64) -> u64 {
    16_384 + 48 * (frames + (seconds * 50.0) as u64)
}

/// Tags a video whose index is followed by free space, within its first `room` bytes. No sample moves.
pub fn tag_video(mut file: &File, room: u64, projection: Projection) -> io::Result<()> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(room + 4096).read_to_end(&mut head)?;
    let tagged = tagged_head(&head, projection)
        .ok_or_else(|| io::Error::other("ffmpeg left no room for the 360° tags"))?;
    file.rewind()?;
    file.write_all(&tagged)
}

fn tagged_head(head: &[u8], projection: Projection) -> Option<Vec<u8>> {
    let is_stereo = projection == Projection::Stereo;
    let equirectangular = [new_box(b"prhd", &[0; 16]), new_box(b"equi", &[0; 20])].concat();
    let sphere = [new_box(b"svhd", b"\0\0\0\0kanto\0"), new_box(b"proj", &equirectangular)].concat();
    let v2 = [new_box(b"st3d", &[0, 0, 0, 0, is_stereo.into()]), new_box(b"sv3d", &sphere)].concat();
    let fields = [
        ("Spherical", "true"),
        ("Stitched", "true"),
        ("StitchingSoftware", "kanto"),
        ("ProjectionType", "equirectangular"),
        ("StereoMode", if is_stereo { "top-bottom" } else { "mono" }),
    ];
    let xml = format!(
        "<?xml version=\"1.0\"?><rdf:SphericalVideo xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\" \
         xmlns:GSpherical=\"http://ns.google.com/videos/1.0/spherical/\">{}</rdf:SphericalVideo>",
        elements("GSpherical", &fields)
    );
    let v1 = new_box(b"uuid", &[&V1_UUID[..], xml.as_bytes()].concat());

    // The picture is the first track.
    let free = find(head, b"free")?;
    let index =
        append(&head[..free.start], &[b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"], &v2)?;
    let index = append(&index, &[b"moov", b"trak"], &v1)?;
    let padding = free.end.checked_sub(index.len() + HEADER)?;
    Some([index, new_box(b"free", &vec![0; padding])].concat())
}

/// The XMP that marks a picture as a whole sphere.
pub fn xmp([width, height]: [u32; 2]) -> String {
    let [width, height] = [width, height].map(|side| side.to_string());
    let fields = [
        ("ProjectionType", "equirectangular"),
        ("UsePanoramaViewer", "True"),
        ("FullPanoWidthPixels", &width),
        ("FullPanoHeightPixels", &height),
        ("CroppedAreaImageWidthPixels", &width),
        ("CroppedAreaImageHeightPixels", &height),
        ("CroppedAreaLeftPixels", "0"),
        ("CroppedAreaTopPixels", "0"),
    ];
    format!(
        "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\
         <rdf:Description rdf:about=\"\" xmlns:GPano=\"http://ns.google.com/photos/1.0/panorama/\">{}\
         </rdf:Description></rdf:RDF></x:xmpmeta>",
        elements("GPano", &fields)
    )
}

fn elements(space: &str, fields: &[(&str, &str)]) -> String {
    fields.iter().map(|(name, value)| format!("<{space}:{name}>{value}</{space}:{name}>")).collect()
}

fn new_box(kind: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [&((HEADER + contents.len()) as u32).to_be_bytes()[..], kind, contents].concat()
}

/// The bytes of the first box of a kind, in a series of boxes.
fn find(boxes: &[u8], kind: &[u8; 4]) -> Option<std::ops::Range<usize>> {
    let mut start = 0;
    loop {
        let (length, name) = boxes.get(start..start + HEADER)?.split_first_chunk()?;
        let end = start + (u32::from_be_bytes(*length) as usize).max(HEADER);
        if name == kind {
            return (end <= boxes.len()).then_some(start..end);
        }
        start = end;
    }
}

/// The series of boxes, with `extra` added at the end of the box that `path` leads to.
fn append(boxes: &[u8], path: &[&[u8; 4]], extra: &[u8]) -> Option<Vec<u8>> {
    let Some((kind, deeper)) = path.split_first() else { return Some([boxes, extra].concat()) };
    let found = find(boxes, kind)?;
    // The sample description has a version and a count before its boxes.
    let own_fields = if *kind == b"stsd" { 8 } else { 0 };
    let (fields, children) = boxes[found.start + HEADER..found.end].split_at_checked(own_fields)?;
    let changed = new_box(kind, &[fields, &append(children, deeper, extra)?].concat());
    Some([&boxes[..found.start], &changed, &boxes[found.end..]].concat())
}
