// Linear blend skinning, with two bones for each vertex.

// `scene::bearer::skin::BoneTransform`.
struct BoneTransform {
    rotation: vec4f,
    shift: vec3f,
    scale: f32,
}

// A row for each figure, with two texels for each bone. It is a texture because WebGL2 has no storage buffers.
@group(0) @binding(1) var bones: texture_2d<f32>;

fn bone(row: u32, index: u32) -> BoneTransform {
    let rest = textureLoad(bones, vec2u(2u * index + 1u, row), 0);
    return BoneTransform(textureLoad(bones, vec2u(2u * index, row), 0), rest.xyz, rest.w);
}

// `scene::bearer::skin::Binding` and `scene::street::FigureInstance`.
struct Figure {
    @location(5) bones: vec2u,
    @location(6) share: f32,
    @location(7) skeleton: u32,
    @location(8) coat: f32,
    @location(9) opacity: f32,
}

fn skinned(at_rest: Vertex, figure: Figure) -> Vertex {
    let one = bone(figure.skeleton, figure.bones.x);
    let other = bone(figure.skeleton, figure.bones.y);
    var vertex = at_rest;
    vertex.position = mix(
        one.shift + one.scale * rotate(one.rotation, at_rest.position),
        other.shift + other.scale * rotate(other.rotation, at_rest.position),
        figure.share,
    );
    vertex.normal = mix(rotate(one.rotation, at_rest.normal), rotate(other.rotation, at_rest.normal), figure.share);
    return vertex;
}
