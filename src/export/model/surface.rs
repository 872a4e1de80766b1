//! The scene's paints as glTF materials, with their textures inside the file.

use glam::{U8Vec3, Vec3};
use image::RgbaImage;
use serde_json::{Value, json};

use super::document::{Document, ELEMENT_ARRAY_BUFFER, UNSIGNED_INT};
use crate::export::{Error, film};
use crate::scene::art::{self, Painting, Pattern};
use crate::scene::mesh::{Mesh, Paint};

/// A candle through paper, in linear light.
const GLOW: [f32; 3] = [1.0, 0.52, 0.17];

/// Adds a mesh with a primitive for each of its paints. They share the vertices in `attributes`.
pub fn add_mesh(
    document: &mut Document,
    name: &str,
    mesh: &Mesh,
    attributes: &Value,
) -> Result<usize, Error> {
    let mut primitives = Vec::new();
    for (index, (paint, corners)) in sort_by_paint(mesh).into_iter().enumerate() {
        let texture = match paint {
            _ if is_paper(paint) => Some(add_texture(document, &art::lantern_paper(), 0)?),
            Paint { pattern, .. } if pattern == Pattern::Plain as u8 => None,
            Paint { pattern, .. } => {
                Some(add_texture(document, &art::Paintings::fine().patterns, pattern.into())?)
            }
        };
        let material = document.add("materials", material(&format!("{name}.{index}"), paint, texture));
        let indices = document.add_accessor(&corners, "SCALAR", UNSIGNED_INT, Some(ELEMENT_ARRAY_BUFFER));
        primitives.push(json!({ "attributes": attributes, "indices": indices, "material": material }));
    }
    Ok(document.add("meshes", json!({ "name": name, "primitives": primitives })))
}

/// Each paint with the corners of its triangles.
fn sort_by_paint(mesh: &Mesh) -> Vec<(Paint, Vec<u32>)> {
    let mut groups: Vec<(Paint, Vec<u32>)> = Vec::new();
    for triangle in mesh.indices.chunks_exact(3) {
        let paint = mesh.vertices[triangle[0] as usize].paint;
        match groups.iter_mut().find(|group| group.0 == paint) {
            Some((_, corners)) => corners.extend(triangle),
            None => groups.push((paint, triangle.to_vec())),
        }
    }
    groups
}

/// Only a lantern's paper glows fully.
fn is_paper(paint: Paint) -> bool {
    paint.glow == u8::MAX
}

fn material(name: &str, paint: Paint, texture: Option<usize>) -> Value {
    // The scene stores a colour as the square root of its light.
    let root: Vec3 = U8Vec3::from(paint.colour).as_vec3() / 255.0;
    let mut surface = json!({
        "baseColorFactor": (root * root).extend(1.0),
        "metallicFactor": 0.0,
        "roughnessFactor": 0.9 - 0.6 * f32::from(paint.gloss) / 255.0,
    });
    let mut material = json!({ "name": name, "doubleSided": true });
    if let Some(index) = texture {
        surface["baseColorTexture"] = json!({ "index": index });
    }
    if is_paper(paint) {
        material["emissiveTexture"] = surface["baseColorTexture"].clone();
        material["emissiveFactor"] = json!(GLOW);
    }
    material["pbrMetallicRoughness"] = surface;
    material
}

/// Adds the finest level of one layer. Its first row is v = 0, in a painting and in glTF alike.
fn add_texture(document: &mut Document, painting: &Painting, layer: usize) -> Result<usize, Error> {
    let [width, height] = painting.size;
    let texels = &painting.layers[layer];
    let picture = RgbaImage::from_fn(width, height, |x, y| texels[(y * width + x) as usize].into());
    let view = document.add_view(&film::png(picture)?, None);
    let image = document.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
    Ok(document.add("textures", json!({ "source": image })))
}
