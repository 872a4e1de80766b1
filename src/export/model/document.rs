//! The glTF document: its JSON, and the part of its one buffer that does not grow with the run's length.
//!
//! The names in the JSON are those of the glTF 2.0 specification.

use std::collections::BTreeMap;

use bytemuck::{Pod, cast_slice};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use super::tracks::Layout;
use super::{Binding, Joint, surface};
use crate::export::Error;
use crate::scene::mesh::Mesh;
use crate::snapshot::Pose;

const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 2 * 8;

#[derive(Default)]
pub struct Document {
    /// The top-level arrays, by name. The specification forbids an empty one.
    lists: BTreeMap<&'static str, Vec<Value>>,
    bytes: Vec<u8>,
    roots: Vec<usize>,
    /// The nodes that move, in the order of their poses.
    joints: Vec<usize>,
}

impl Document {
    /// Adds to one of the top-level arrays, and gives the index by which other entries refer to it.
    pub fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let entries = self.lists.entry(list).or_default();
        entries.push(entry);
        entries.len() - 1
    }

    /// Adds a buffer view of `data`. `target` tells a GPU's loader what kind of buffer it is.
    pub fn add_view(&mut self, data: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": data.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend(data);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn add_accessor<T: Pod>(
        &mut self,
        items: &[T],
        shape: &str,
        component: u32,
        target: Option<u32>,
    ) -> usize {
        let view = self.add_view(cast_slice(items), target);
        self.add("accessors", accessor(view, shape, component, items.len() as u64))
    }

    /// Adds a mesh that bends with its joints. `binding` tells which of them a point of it follows.
    pub fn add_skinned(
        &mut self,
        name: &str,
        mesh: &Mesh,
        joints: &[Joint],
        binding: impl Fn(Vec3) -> Binding,
    ) -> Result<(), Error> {
        let (indices, weights): (Vec<_>, Vec<_>) =
            mesh.vertices.iter().map(|vertex| influences(binding(vertex.position))).unzip();
        let mut attributes = self.add_vertices(mesh);
        attributes["JOINTS_0"] =
            self.add_accessor(&indices, "VEC4", UNSIGNED_SHORT, Some(ARRAY_BUFFER)).into();
        attributes["WEIGHTS_0"] = self.add_accessor(&weights, "VEC4", FLOAT, Some(ARRAY_BUFFER)).into();
        let mesh = surface::add_mesh(self, name, mesh, &attributes)?;

        let unbind = |Joint { rest, .. }: &Joint| {
            let Pose { position, orientation } = rest.inverse();
            Mat4::from_rotation_translation(orientation, position)
        };
        let unbound = self.add_accessor(&joints.iter().map(unbind).collect::<Vec<_>>(), "MAT4", FLOAT, None);
        let armature = format!("{name} armature");
        let nodes = self.add_group(&armature, joints, &json!({}));
        let skin =
            self.add("skins", json!({ "name": armature, "joints": nodes, "inverseBindMatrices": unbound }));
        self.add_root(json!({ "name": name, "mesh": mesh, "skin": skin }));
        Ok(())
    }

    /// Adds a rigid copy of a mesh on each joint.
    pub fn add_copies(&mut self, name: &str, mesh: &Mesh, joints: &[Joint]) -> Result<(), Error> {
        let attributes = self.add_vertices(mesh);
        let mesh = surface::add_mesh(self, name, mesh, &attributes)?;
        self.add_group(name, joints, &json!({ "mesh": mesh }));
        Ok(())
    }

    /// Stands the joints in their `first` poses, and declares tracks for them that follow all else in the buffer.
    pub fn animate(&mut self, first: &[Pose], keys: u64, seconds: f32) -> Layout {
        let layout = Layout { keys, joints: self.joints.len() };
        let times = self.declare_track(&layout, 0, "SCALAR");
        self.amend("accessors", times, json!({ "min": [0.0], "max": [seconds] }));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, pose) in self.joints.clone().into_iter().zip(first) {
            let rotation = pose.orientation.normalize();
            self.amend("nodes", node, json!({ "translation": pose.position, "rotation": rotation }));
            for (path, shape) in [("translation", "VEC3"), ("rotation", "VEC4")] {
                let values = self.declare_track(&layout, 1 + samplers.len(), shape);
                channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
                samplers.push(json!({ "input": times, "output": values }));
            }
        }
        self.add("animations", json!({ "name": "run", "samplers": samplers, "channels": channels }));
        layout
    }

    /// The file as far as its tracks.
    pub fn into_head(mut self, layout: &Layout) -> Result<Vec<u8>, Error> {
        let buffer_bytes = self.bytes.len() as u64 + layout.bytes();
        self.add("buffers", json!({ "byteLength": buffer_bytes }));
        self.add("scenes", json!({ "name": "Kantō", "nodes": self.roots }));
        let mut root = json!(self.lists);
        root["asset"] =
            json!({ "version": "2.0", "generator": concat!("kanto ", env!("CARGO_PKG_VERSION")) });
        root["scene"] = 0.into();
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let too_long = "a .glb holds at most 4 GiB; lower --fps, or choose a part with --from and --to";
        let word = |number: u64| {
            u32::try_from(number).map(u32::to_le_bytes).map_err(|_| Error::Invalid(too_long.to_owned()))
        };
        let file_bytes = HEADER_BYTES + text.len() as u64 + buffer_bytes;
        let header = [*b"glTF", word(2)?, word(file_bytes)?, word(text.len() as u64)?, *b"JSON"];
        Ok([header.as_flattened(), &text, &word(buffer_bytes)?, b"BIN\0", &self.bytes].concat())
    }

    /// Gives a primitive's `attributes`.
    fn add_vertices(&mut self, mesh: &Mesh) -> Value {
        let positions: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let (normals, uvs): (Vec<_>, Vec<_>) =
            mesh.vertices.iter().map(|vertex| (vertex.normal, vertex.uv)).unzip();
        let position = self.add_accessor(&positions, "VEC3", FLOAT, Some(ARRAY_BUFFER));
        let [min, max] = [Vec3::min, Vec3::max].map(|bound| positions.iter().copied().reduce(bound));
        self.amend("accessors", position, json!({ "min": min, "max": max }));
        json!({
            "POSITION": position,
            "NORMAL": self.add_accessor(&normals, "VEC3", FLOAT, Some(ARRAY_BUFFER)),
            "TEXCOORD_0": self.add_accessor(&uvs, "VEC2", FLOAT, Some(ARRAY_BUFFER)),
        })
    }

    /// Adds a node like `template` for each joint, under one that stands still, and gives their indices.
    fn add_group(&mut self, name: &str, joints: &[Joint], template: &Value) -> Vec<usize> {
        let add_joint = |joint: &Joint| {
            let node = self.add("nodes", template.clone());
            self.amend("nodes", node, json!({ "name": joint.name }));
            node
        };
        let nodes: Vec<_> = joints.iter().map(add_joint).collect();
        self.joints.extend(&nodes);
        self.add_root(json!({ "name": name, "children": nodes }));
        nodes
    }

    fn add_root(&mut self, node: Value) {
        let index = self.add("nodes", node);
        self.roots.push(index);
    }

    fn declare_track(&mut self, layout: &Layout, track: usize, shape: &str) -> usize {
        let (start, end) = (layout.start(track), layout.start(track + 1));
        let offset = self.bytes.len() as u64 + start;
        let view =
            self.add("bufferViews", json!({ "buffer": 0, "byteOffset": offset, "byteLength": end - start }));
        self.add("accessors", accessor(view, shape, FLOAT, layout.keys))
    }

    /// Adds properties to an entry.
    fn amend(&mut self, list: &str, index: usize, properties: Value) {
        let entry = self.lists.get_mut(list).and_then(|entries| entries.get_mut(index));
        if let (Some(Value::Object(entry)), Value::Object(properties)) = (entry, properties) {
            entry.extend(properties);
        }
    }
}

fn accessor(view: usize, shape: &str, component: u32, count: u64) -> Value {
    json!({ "bufferView": view, "type": shape, "componentType": component, "count": count })
}

/// A binding as glTF's four joints and four weights. A place with no weight must name joint 0.
fn influences(Binding { joints, share }: Binding) -> ([u16; 4], [f32; 4]) {
    let weights = [1.0 - share, share, 0.0, 0.0];
    let joint = |place: usize| if weights[place] > 0.0 { joints[place] as u16 } else { 0 };
    ([joint(0), joint(1), 0, 0], weights)
}
