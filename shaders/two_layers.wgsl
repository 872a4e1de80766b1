// For a multiview post pass, in which each layer of the target reads the same layer of the source.

@group(0) @binding(0) var source: texture_2d_array<f32>;

struct Invocation {
    @builtin(vertex_index) vertex: u32,
    @builtin(view_index) layer: u32,
}

fn layer_of(invocation: Invocation) -> u32 {
    return invocation.layer;
}

fn read_source(uv: vec2f, layer: u32) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, layer, 0.0).rgb;
}

