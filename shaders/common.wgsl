// What every shader of the world pass shares: the view, the paintings, and the light of the night.
//
// Colours are linear light, on a scale where lantern paper is about 2. Lengths are metres.

struct Light {
    position: vec3f,
    // Glowing paper, m².
    power: f32,
}

struct Eye {
    clip_from_world: mat4x4f,
    // Its xyz is the world direction in which a point of clip space lies.
    ray_from_clip: mat4x4f,
    position: vec3f,
    // Pixels covered by one metre, one metre away.
    focal_length: f32,
}

// A vertex shader finds its eye with `eye_of`, from `one_eye.wgsl` or `two_eyes.wgsl`.
struct View {
    eyes: array<Eye, 2>,
    // Of the picture being drawn, in pixels.
    size: vec2f,
    // A solid dissolves between these distances from the eye, before the near plane can cut it open.
    near_fade: vec2f,
    // `render::Veil`.
    vignette: f32,
    darkness: f32,
    light_count: u32,
    // Pixels drawn for each pixel of the target.
    pixel_scale: f32,
    lights: array<Light, 16>,
}

// `scene::mesh::Vertex`.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    // Pattern, gloss, glow and sheen.
    @location(4) finish: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var patterns: texture_2d_array<f32>;
@group(1) @binding(1) var paper: texture_2d<f32>;
@group(1) @binding(2) var painting_sampler: sampler;

const LANTERN_LIGHT = vec3f(1.0, 0.64, 0.32);
const SKY_LIGHT = vec3f(0.028, 0.042, 0.085);
// From the shops and stalls along the street, and off the road.
const STREET_LIGHT = vec3f(0.075, 0.05, 0.032);
const HAZE = vec3f(0.017, 0.021, 0.052);

// Paintings and vertex colours are stored as square roots: near enough to sRGB, and far cheaper.
fn to_linear(stored: vec3f) -> vec3f {
    return stored * stored;
}

// The lanterns' light at a point: w is its strength, and xyz the mean direction toward it, which is
// short where the light comes from all round.
fn lantern_light(position: vec3f) -> vec4f {
    var sum = vec4f(0.0, 0.0, 0.0, 1e-6);
    // Mesa 22's software Vulkan compiles a shader again at every draw, and leaks the copy, if it branches
    // on uniforms alone. So the count also depends on the point: nothing is lit far under the ground.
    let count = select(view.light_count, 0u, position.y < -1e6);
    for (var i = 0u; i < count; i++) {
        let light = view.lights[i];
        let toward = light.position - position;
        // A light is a ball about as wide as its paper, not a point.
        let nearness = inverseSqrt(dot(toward, toward) + 0.4 * light.power);
        sum += vec4f(toward * nearness, 1.0) * light.power * nearness * nearness;
    }
    // Levelled off, as an eye adapts: the bearer is lit well, and the crossbars do not burn out.
    let strength = 9.0 * sum.w;
    return vec4f(sum.xyz / sum.w, strength / (1.0 + 0.7 * strength));
}

fn ambient_light(normal: vec3f) -> vec3f {
    return SKY_LIGHT * (0.6 + 0.4 * normal.y) + STREET_LIGHT * (0.7 - 0.4 * normal.y);
}

// The corner of a quad drawn as a strip, each part −1 or 1.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

