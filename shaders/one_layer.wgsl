// For a post pass that reads and draws one picture.

@group(0) @binding(0) var source: texture_2d<f32>;

struct Invocation {
    @builtin(vertex_index) vertex: u32,
}

fn layer_of(invocation: Invocation) -> u32 {
    return 0u;
}

fn read_source(uv: vec2f, layer: u32) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}

