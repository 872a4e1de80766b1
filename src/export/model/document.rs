//! The glTF document: its JSON, and the part of its one buffer that does not grow with the run's length.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use glam::{Mat4, Vec3};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::animation::{self, Channel, Interpolation, Property, Sampler};
use gltf_json::buffer::{Target, View};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Animation, Buffer, Extras, Index, Node, Root, Scene, Skin};
use serde_json::json;

use super::tracks::Layout;
use super::{Joint, materials};
use crate::export::Error;
use crate::scene::Livery;
use crate::scene::bearer::skin::Binding;
use crate::scene::mesh::Mesh;
use crate::snapshot::Pose;

/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 2 * 8;

type Attributes = BTreeMap<Checked<Semantic>, Index<Accessor>>;

pub struct Document {
    pub town: materials::TownTextures,
    /// The tracks that are not streamed: a node, and the times and the values of its scale.
    scales: Vec<(Index<Node>, [Index<Accessor>; 2])>,
    pub root: Root,
    bytes: Vec<u8>,
    scene_nodes: Vec<Index<Node>>,
    /// The animated nodes, in the order of their poses.
    joints: Vec<Index<Node>>,
}

impl Document {
    pub(crate) fn new(livery: Arc<Livery>) -> Self {
        let (town, root) = (materials::TownTextures::new(livery), Root::default());
        Self {
            town,
            root,
            scales: Vec::new(),
            bytes: Vec::new(),
            scene_nodes: Vec::new(),
            joints: Vec::new(),
        }
    }

    /// Adds a mesh that is skinned to `joints`. `binding` gives the joints that a vertex follows.
    pub(crate) fn add_skinned(
        &mut self,
        name: &str,
        mesh: &Mesh,
        joints: &[Joint],
        binding: impl Fn(Vec3) -> Binding,
    ) -> Result<(), Error> {
        let (indices, weights): (Vec<_>, Vec<_>) =
            mesh.vertices.iter().map(|vertex| influences(binding(vertex.position))).unzip();
        let skinning = [
            (Valid(Semantic::Joints(0)), self.add_attribute(&indices, Type::Vec4, ComponentType::U16)),
            (Valid(Semantic::Weights(0)), self.add_attribute(&weights, Type::Vec4, ComponentType::F32)),
        ];
        let mesh = self.add_mesh(name, mesh, skinning.into())?;

        let inverses = joints.iter().map(|joint| joint.rest.inverse());
        let matrices: Vec<_> =
            inverses.map(|pose| Mat4::from_rotation_translation(pose.orientation, pose.position)).collect();
        let view = self.add_data(&matrices, None);
        let armature = format!("{name} armature");
        let skin = Skin {
            inverse_bind_matrices: Some(self.add_accessor(view, Type::Mat4, ComponentType::F32)),
            joints: self.add_group(&armature, joints, None),
            name: Some(armature),
            skeleton: None,
            extensions: None,
            extras: Extras::default(),
        };
        let skin = self.root.push(skin);
        self.add_to_scene(name, Node { mesh: Some(mesh), skin: Some(skin), ..Node::default() });
        Ok(())
    }

    /// Adds a rigid instance of a mesh on each joint.
    pub(crate) fn add_instances(
        &mut self,
        name: &str,
        mesh: &Mesh,
        joints: &[Joint],
    ) -> Result<Vec<Index<Node>>, Error> {
        let mesh = self.add_mesh(name, mesh, Attributes::new())?;
        Ok(self.add_group(name, joints, Some(mesh)))
    }

    /// Adds a mesh whose materials give no light.
    pub(crate) fn add_unlit(&mut self, mesh: &Mesh) -> Result<Index<gltf_json::Mesh>, Error> {
        let first = self.root.materials.len();
        let mesh = self.add_mesh("unlit", mesh, Attributes::new())?;
        for material in &mut self.root.materials[first..] {
            (material.emissive_texture, material.emissive_factor) = Default::default();
        }
        Ok(mesh)
    }

    /// Adds an instance of a mesh under a node. Its scale steps to a new value at each of some times.
    pub(crate) fn add_scaled_child(
        &mut self,
        parent: Index<Node>,
        mesh: Index<gltf_json::Mesh>,
        (times, scales): (Vec<f32>, Vec<Vec3>),
    ) {
        let name = self.root.nodes[parent.value()].name.as_ref().map(|name| format!("{name}.unlit"));
        let child =
            self.root.push(Node { name, mesh: Some(mesh), scale: Some(scales[0].into()), ..Node::default() });
        self.root.nodes[parent.value()].children = Some(vec![child]);
        let views = [self.add_data(&times, None), self.add_data(&scales, None)];
        let input = self.add_accessor(views[0], Type::Scalar, ComponentType::F32);
        self.set_bounds(input, &times[..1], &times[times.len() - 1..]);
        let output = self.add_accessor(views[1], Type::Vec3, ComponentType::F32);
        self.scales.push((child, [input, output]));
    }

    /// Puts the joints in their `first` poses, and declares their tracks, which come last in the buffer.
    pub(crate) fn animate(&mut self, first: &[Pose], keys: u64, seconds: f32) -> Layout {
        debug_assert_eq!(first.len(), self.joints.len());
        let layout = Layout { keys, joints: self.joints.len() };
        let input = self.declare_track(&layout, 0, Type::Scalar);
        self.set_bounds(input, &[0.0], &[seconds]);
        let mut tracks = Vec::new();
        for (node, pose) in self.joints.clone().into_iter().zip(first) {
            let joint = &mut self.root.nodes[node.value()];
            joint.translation = Some(pose.position.into());
            joint.rotation = Some(UnitQuaternion(pose.orientation.normalize().into()));
            for (path, shape) in [(Property::Translation, Type::Vec3), (Property::Rotation, Type::Vec4)] {
                let output = self.declare_track(&layout, 1 + tracks.len(), shape);
                tracks.push((node, path, Interpolation::Linear, [input, output]));
            }
        }
        tracks.extend(
            self.scales.iter().map(|&(node, keys)| (node, Property::Scale, Interpolation::Step, keys)),
        );
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, path, interpolation, [input, output]) in tracks {
            let (path, interpolation) = (Valid(path), Valid(interpolation));
            let sampler =
                Sampler { input, output, interpolation, extensions: None, extras: Extras::default() };
            let sampler = Index::push(&mut samplers, sampler);
            let target = animation::Target { node, path, extensions: None, extras: Extras::default() };
            channels.push(Channel { sampler, target, extensions: None, extras: Extras::default() });
        }
        let name = Some("run".to_owned());
        self.root.push(Animation { name, samplers, channels, extensions: None, extras: Extras::default() });
        layout
    }

    /// The bytes of the file up to its tracks. The container is written here, since the tracks are streamed.
    pub(crate) fn into_head(self, layout: &Layout) -> Result<Vec<u8>, Error> {
        let Self { mut root, bytes, scene_nodes: nodes, .. } = self;
        let buffer_bytes = bytes.len() as u64 + layout.bytes();
        let (byte_length, name) = (buffer_bytes.into(), Some("Kantō".to_owned()));
        root.push(Buffer { byte_length, name: None, uri: None, extensions: None, extras: Extras::default() });
        root.scene = Some(root.push(Scene { name, nodes, extensions: None, extras: Extras::default() }));
        root.asset.generator = Some(concat!("kanto ", env!("CARGO_PKG_VERSION")).to_owned());
        let mut text = root.to_vec().map_err(|error| Error::Invalid(error.to_string()))?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let too_long = "a .glb holds at most 4 GiB; lower --fps, or choose a part with --from and --to";
        let word = |number: u64| {
            u32::try_from(number).map(u32::to_le_bytes).map_err(|_| Error::Invalid(too_long.to_owned()))
        };
        let file_bytes = HEADER_BYTES + text.len() as u64 + buffer_bytes;
        let header = [*b"glTF", word(2)?, word(file_bytes)?, word(text.len() as u64)?, *b"JSON"];
        Ok([header.as_flattened(), &text, &word(buffer_bytes)?, b"BIN\0", &bytes].concat())
    }

    /// Appends `items` to the buffer, and adds a view of them.
    pub(crate) fn add_data<T: Pod>(&mut self, items: &[T], target: Option<Target>) -> Index<View> {
        let view = self.add_view(0, size_of_val(items) as u64, target);
        self.bytes.extend_from_slice(cast_slice(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        view
    }

    /// Adds a view that starts `ahead` bytes after the data added so far.
    fn add_view(&mut self, ahead: u64, length: u64, target: Option<Target>) -> Index<View> {
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some((self.bytes.len() as u64 + ahead).into()),
            byte_length: length.into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Extras::default(),
        })
    }

    /// Adds an accessor for the whole of a view.
    fn add_accessor(&mut self, view: Index<View>, shape: Type, component: ComponentType) -> Index<Accessor> {
        let item_bytes = (shape.multiplicity() * component.size()) as u64;
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: (self.root.buffer_views[view.value()].byte_length.0 / item_bytes).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Extras::default(),
        })
    }

    fn add_attribute<T: Pod>(
        &mut self,
        items: &[T],
        shape: Type,
        component: ComponentType,
    ) -> Index<Accessor> {
        let view = self.add_data(items, Some(Target::ArrayBuffer));
        self.add_accessor(view, shape, component)
    }

    fn declare_track(&mut self, layout: &Layout, track: usize, shape: Type) -> Index<Accessor> {
        let view = self.add_view(layout.start(track), layout.start(track + 1) - layout.start(track), None);
        self.add_accessor(view, shape, ComponentType::F32)
    }

    /// glTF requires bounds on positions and on keyframe times.
    fn set_bounds(&mut self, accessor: Index<Accessor>, min: &[f32], max: &[f32]) {
        let accessor = &mut self.root.accessors[accessor.value()];
        (accessor.min, accessor.max) = (Some(json!(min)), Some(json!(max)));
    }

    /// Adds a mesh with a primitive for each material. They share its vertices and any other `attributes`.
    fn add_mesh(
        &mut self,
        name: &str,
        mesh: &Mesh,
        mut attributes: Attributes,
    ) -> Result<Index<gltf_json::Mesh>, Error> {
        let (positions, normals, uvs): (Vec<_>, Vec<_>, Vec<_>) =
            mesh.vertices.iter().map(|vertex| (vertex.position, vertex.normal, vertex.uv)).collect();
        let position = self.add_attribute(&positions, Type::Vec3, ComponentType::F32);
        let [min, max] =
            [Vec3::min, Vec3::max].map(|bound| positions.iter().copied().reduce(bound).unwrap_or_default());
        self.set_bounds(position, min.as_ref(), max.as_ref());
        attributes.extend([
            (Valid(Semantic::Positions), position),
            (Valid(Semantic::Normals), self.add_attribute(&normals, Type::Vec3, ComponentType::F32)),
            (Valid(Semantic::TexCoords(0)), self.add_attribute(&uvs, Type::Vec2, ComponentType::F32)),
        ]);

        let mut primitives = Vec::new();
        for (index, (material, indices)) in materials::group_triangles(mesh).into_iter().enumerate() {
            let view = self.add_data(&indices, Some(Target::ElementArrayBuffer));
            primitives.push(Primitive {
                attributes: attributes.clone(),
                indices: Some(self.add_accessor(view, Type::Scalar, ComponentType::U32)),
                material: Some(materials::add(self, format!("{name}.{index}"), material)?),
                mode: Valid(Mode::Triangles),
                targets: None,
                extensions: None,
                extras: Extras::default(),
            });
        }
        let name = Some(name.to_owned());
        Ok(self.root.push(gltf_json::Mesh {
            name,
            primitives,
            weights: None,
            extensions: None,
            extras: Extras::default(),
        }))
    }

    /// Adds a node for each joint, under a static parent, and returns their indices.
    fn add_group(
        &mut self,
        name: &str,
        joints: &[Joint],
        mesh: Option<Index<gltf_json::Mesh>>,
    ) -> Vec<Index<Node>> {
        let node = |joint: &Joint| Node { name: Some(joint.name.clone()), mesh, ..Node::default() };
        let nodes: Vec<_> = joints.iter().map(|joint| self.root.push(node(joint))).collect();
        self.joints.extend(&nodes);
        self.add_to_scene(name, Node { children: Some(nodes.clone()), ..Node::default() });
        nodes
    }

    fn add_to_scene(&mut self, name: &str, node: Node) {
        self.scene_nodes.push(self.root.push(Node { name: Some(name.to_owned()), ..node }));
    }
}

/// Converts a binding to glTF's four joints and four weights. A slot with no weight must name joint 0.
fn influences(binding: Binding) -> ([u16; 4], [f32; 4]) {
    let weights = [1.0 - binding.share, binding.share, 0.0, 0.0];
    let joint = |slot: usize| if weights[slot] > 0.0 { binding.bones[slot] as u16 } else { 0 };
    ([joint(0), joint(1), 0, 0], weights)
}
