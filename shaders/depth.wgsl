// Copies one eye's depth into a target that a headset's compositor reads. The two differ in format and sample
// count, so a plain texture copy does not work.

@group(0) @binding(0) var single: texture_depth_2d;
@group(0) @binding(0) var multisampled: texture_depth_multisampled_2d;

// One triangle over the whole target.
@vertex
fn full_screen_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy_single(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(single, vec2u(pixel.xy), 0);
}

// Takes the nearest sample, so that an edge is reprojected with the near object. A mean would match neither
// surface.
@fragment
fn copy_multisampled(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    var nearest = 0.0;
    for (var index = 0u; index < textureNumSamples(multisampled); index++) {
        nearest = max(nearest, textureLoad(multisampled, vec2u(pixel.xy), index));
    }
    return nearest;
}
