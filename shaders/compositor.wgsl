// Draws a texture on a quad of a WebXR framebuffer: an eye's picture, or the panel.

// The quad's corners are at ±1.
@group(0) @binding(0) var<uniform> clip_from_quad: array<mat4x4f, 4>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn quad_vertex(@builtin(vertex_index) vertex: u32) -> Corner {
    let uv = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let clip = clip_from_quad[vertex >> 2u] * vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
    // wgpu draws with the first row at the top, but the first row of this framebuffer is shown at the bottom.
    return Corner(clip * vec4f(1.0, -1.0, 1.0, 1.0), uv);
}

@fragment
fn quad_fragment(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, corner.uv);
}
