//! Converts the scene's materials to glTF's, with their textures embedded in the file.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::U8Vec3;
use gltf_json::image::MimeType;
use gltf_json::material::{EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::texture::Info;
use gltf_json::{Extras, Image, Index};
use image::RgbaImage;

use super::document::Document;
use crate::export::{Error, film};
use crate::scene::mesh::{Material, Mesh};
use crate::scene::textures::{self, Livery, Pattern, Texture, Textures};

/// The colour of a candle through paper, in linear light.
const GLOW: [f32; 3] = [1.0, 0.52, 0.17];

/// The player's town, and the textures that are already in the file.
pub struct TownTextures {
    livery: Arc<Livery>,
    /// By pattern. `None` is the lanterns' paper.
    embedded: BTreeMap<Option<u8>, Info>,
}

impl TownTextures {
    pub fn new(livery: Arc<Livery>) -> Self {
        Self { livery, embedded: BTreeMap::new() }
    }
}

/// Each of a mesh's materials, with the indices of its triangles.
pub(crate) fn group_triangles(mesh: &Mesh) -> Vec<(Material, Vec<u32>)> {
    let mut groups: Vec<(Material, Vec<u32>)> = Vec::new();
    for triangle in mesh.indices.chunks_exact(3) {
        let material = mesh.vertices[triangle[0] as usize].material;
        match groups.iter_mut().find(|group| group.0 == material) {
            Some((_, indices)) => indices.extend(triangle),
            None => groups.push((material, triangle.to_vec())),
        }
    }
    groups
}

pub fn add(
    document: &mut Document,
    name: String,
    material: Material,
) -> Result<Index<gltf_json::Material>, Error> {
    // Only a lantern's paper has the full glow.
    let is_paper = material.glow == u8::MAX;
    let (key, livery) = ((!is_paper).then_some(material.pattern), Arc::clone(&document.town.livery));
    let texture = match key {
        _ if let Some(embedded) = document.town.embedded.get(&key) => Some(embedded.clone()),
        None => Some(add_texture(document, &textures::lantern_paper(&livery), 0)?),
        Some(pattern) if pattern == Pattern::Plain as u8 => None,
        Some(pattern) if pattern == Pattern::OwnCoat as u8 => {
            Some(add_texture(document, &Textures::fine().of_town(&livery).patterns, 0)?)
        }
        Some(pattern) => Some(add_texture(document, &Textures::fine().patterns, pattern.into())?),
    };
    document.town.embedded.extend(texture.clone().map(|texture| (key, texture)));
    // The scene stores colours with a gamma of 2.
    let colour = U8Vec3::from(material.colour).as_vec3() / 255.0;
    Ok(document.root.push(gltf_json::Material {
        name: Some(name),
        double_sided: true,
        emissive_texture: texture.clone().filter(|_| is_paper),
        emissive_factor: EmissiveFactor(if is_paper { GLOW } else { [0.0; 3] }),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor((colour * colour).extend(1.0).into()),
            base_color_texture: texture,
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(0.9 - 0.6 * f32::from(material.gloss) / 255.0),
            ..Default::default()
        },
        ..Default::default()
    }))
}

/// Embeds the finest mip level of one layer. The first row is v = 0, in our textures and in glTF alike.
fn add_texture(document: &mut Document, texture: &Texture, layer: usize) -> Result<Info, Error> {
    let ([width, height], texels) = (texture.size, &texture.layers[layer]);
    let picture = RgbaImage::from_fn(width, height, |x, y| texels[(y * width + x) as usize].into());
    let mut png = Vec::new();
    film::encode_png(picture, None, &mut png)?;
    let image = Image {
        buffer_view: Some(document.add_data(&png, None)),
        mime_type: Some(MimeType("image/png".to_owned())),
        uri: None,
        name: None,
        extensions: None,
        extras: Extras::default(),
    };
    let source = document.root.push(image);
    let texture =
        gltf_json::Texture { source, sampler: None, name: None, extensions: None, extras: Extras::default() };
    Ok(Info { index: document.root.push(texture), tex_coord: 0, extensions: None, extras: Extras::default() })
}
