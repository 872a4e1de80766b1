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
    @location(8) opacity: f32,
    @location(9) dither: vec2f,
    @location(10) girth: f32,
    @location(11) brightness: f32,
    // The colours of summer clothes. Their fourth parts are added to the layers of the cloth and of the face.
    @location(12) top: vec4f,
    @location(13) bottom: vec4f,
}

fn skinned(at_rest: Vertex, figure: Figure) -> Vertex {
    let one = bone(figure.skeleton, figure.bones.x);
    let other = bone(figure.skeleton, figure.bones.y);
    // `scene::bearer::Looks::stretch`, from the hem to the neck. The first two bones are the trunk's.
    let height = at_rest.position.y;
    let is_trunk = figure.bones.x < 2u || (height < 0.1 && figure.bones.x < 15u);
    let stout = figure.girth * f32(is_trunk) * smoothstep(-0.3, -0.1, height) * (1.0 - smoothstep(0.5, 0.6, height));
    let position = at_rest.position * (1.0 + stout * vec3f(0.3, 0.0, 1.0));
    var vertex = at_rest;
    vertex.position = mix(
        one.shift + one.scale * rotate(one.rotation, position),
        other.shift + other.scale * rotate(other.rotation, position),
        figure.share,
    );
    vertex.normal = mix(rotate(one.rotation, at_rest.normal), rotate(other.rotation, at_rest.normal), figure.share);
    return vertex;
}
