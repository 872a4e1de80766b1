// Linear blend skinning, with two bones for each vertex.

// `scene::bearer::skin::BoneTransform`.
struct BoneTransform {
    rotation: vec4f,
    shift: vec3f,
    scale: f32,
}

@group(0) @binding(1) var<storage> bones: array<BoneTransform>;

// `scene::bearer::skin::Binding` and `scene::street::FigureInstance`.
struct Figure {
    @location(5) bones: vec2u,
    @location(6) share: f32,
    @location(7) first_bone: u32,
    @location(8) coat: f32,
    @location(9) opacity: f32,
}

fn skinned(at_rest: Vertex, figure: Figure) -> Vertex {
    let one = bones[figure.first_bone + figure.bones.x];
    let other = bones[figure.first_bone + figure.bones.y];
    var vertex = at_rest;
    vertex.position = mix(
        one.shift + one.scale * rotate(one.rotation, at_rest.position),
        other.shift + other.scale * rotate(other.rotation, at_rest.position),
        figure.share,
    );
    vertex.normal = mix(rotate(one.rotation, at_rest.normal), rotate(other.rotation, at_rest.normal), figure.share);
    return vertex;
}
