// The sky. At dusk it is deep blue, with an afterglow behind the bearer and thin cloud. By day it is a summer sky.

// `scene::textures::Pattern::Cloud`.
const CLOUD_LAYER = 1;
// The cloud layer is low and static, so that its parallax shows the player's drift.
const CLOUD_HEIGHT = 48.0;
const CLOUD_TILE = 150.0;

const ZENITH = vec3f(0.0013, 0.0034, 0.016);
const LOW_SKY = vec3f(0.009, 0.026, 0.1);
const AFTERGLOW = vec3f(0.15, 0.05, 0.018);
const CLOUD = vec3f(0.012, 0.014, 0.033);
const DAY_ZENITH = vec3f(0.055, 0.2, 0.75);
const DAY_LOW_SKY = vec3f(0.55, 0.95, 1.7);
const DAY_CLOUD = vec3f(2.3, 2.3, 2.4);

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    // The eye's x and z.
    @location(1) @interpolate(flat) over: vec2f,
    @location(2) @interpolate(flat) zenith: vec3f,
    @location(3) @interpolate(flat) low_sky: vec3f,
    @location(4) @interpolate(flat) cloud: vec3f,
    // The line of sight, and the curvature of the lens.
    @location(5) @interpolate(flat) lens: vec4f,
}

// One triangle over the whole picture, at infinite depth.
@vertex
fn sky_vertex(invocation: Invocation) -> Sky {
    let eye = eye_of(invocation);
    let clip = vec4f(quad_corner(invocation.vertex) * 2.0 + 1.0, 0.0, 1.0);
    return Sky(
        clip,
        (eye.ray_from_clip * clip).xyz,
        eye.position.xz,
        mix(ZENITH, DAY_ZENITH, view.daylight),
        mix(LOW_SKY, DAY_LOW_SKY, view.daylight),
        mix(CLOUD, DAY_CLOUD, view.daylight),
        vec4f(transpose(eye.clip_from_world)[3].xyz, eye.curvature),
    );
}

// The inverse of `to_clip`: the unit direction that a lens shows where a flat one would show `flat_ray`, whose
// depth is 1. With p the place on the image plane, it solves sin θ = |p| ((1 − c) cos θ + c) for cos θ.
fn through_lens(flat_ray: vec3f, lens: vec4f) -> vec3f {
    let place = flat_ray - lens.xyz;
    let squared = dot(place, place);
    let flatness = 1.0 - lens.w;
    let root = sqrt(1.0 + squared * (flatness - lens.w));
    let cosine = (root - squared * flatness * lens.w) / (1.0 + squared * flatness * flatness);
    return place * (flatness * cosine + lens.w) + lens.xyz * cosine;
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    let ray = through_lens(sky.ray, sky.lens);
    let lowness = 1.0 - abs(ray.y);
    let low = lowness * lowness * lowness;
    let west = saturate(0.5 + 0.5 * ray.z);
    let glow = AFTERGLOW * low * low * low * low * (0.12 + west * west);
    let clear = mix(sky.zenith, sky.low_sky, low * (0.6 + 0.4 * west)) + glow;

    // The layer curves down toward the horizon, which also keeps its texture from vanishing there.
    let on_layer = sky.over + ray.xz * CLOUD_HEIGHT / (0.85 * abs(ray.y) + 0.15);
    let cover = textureSampleLevel(patterns, texture_sampler, on_layer / CLOUD_TILE, CLOUD_LAYER, 0.0).r;
    let cloud = sky.cloud + 0.9 * glow + 0.12 * AFTERGLOW * low;
    // By day the cloud thins out overhead, where white lanterns would be lost against it.
    let clouded = mix(clear, cloud, cover * mix(1.0, cover * (0.1 + 1.3 * lowness * lowness), view.daylight) * smoothstep(0.02, 0.25, ray.y));
    return vec4f(clouded * (0.25 + 0.75 * smoothstep(-0.12, 0.0, ray.y)), 1.0);
}
