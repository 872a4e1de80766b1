// Copies one eye's depth into a target that a headset's compositor reads. The target's format and sample
// count differ from the canvas's, so a plain texture copy will not do.

@group(0) @binding(0) var single: texture_depth_2d;
@group(0) @binding(0) var multisampled: texture_depth_multisampled_2d;

// One triangle over the whole target.
@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy_single(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(single, vec2u(pixel.xy), 0);
}

// The nearest sample, so that the edge of a near thing is reprojected with it. A mean would be the depth of nothing.
@fragment
fn copy_multisampled(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    var nearest = 0.0;
    for (var index = 0u; index < textureNumSamples(multisampled); index++) {
        nearest = max(nearest, textureLoad(multisampled, vec2u(pixel.xy), index));
    }
    return nearest;
}
