// The last of the dusk: deep blue overhead, an afterglow behind the bearer, and thin cloud.

// `scene::art::Pattern::Cloud`.
const CLOUD_LAYER = 1;
// The cloud is low and keeps still, so that it slides past as the bearer walks and shows him his drift.
const CLOUD_HEIGHT = 48.0;
const CLOUD_TILE = 150.0;

const ZENITH = vec3f(0.0025, 0.007, 0.031);
const LOW_SKY = vec3f(0.011, 0.034, 0.11);
const AFTERGLOW = vec3f(0.26, 0.105, 0.035);
const CLOUD = vec3f(0.024, 0.031, 0.07);

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    // The eye's place over the ground.
    @location(1) @interpolate(flat) over: vec2f,
}

// One triangle over the whole picture, at infinite depth.
@vertex
fn place_sky(invocation: Invocation) -> Sky {
    let eye = eye_of(invocation);
    let clip = vec4f(quad_corner(invocation.vertex) * 2.0 + 1.0, 0.0, 1.0);
    return Sky(clip, (eye.ray_from_clip * clip).xyz, eye.position.xz);
}

@fragment
fn shade_sky(sky: Sky) -> @location(0) vec4f {
    let ray = normalize(sky.ray);
    let lowness = 1.0 - abs(ray.y);
    let low = lowness * lowness * lowness;
    let west = saturate(0.5 + 0.5 * ray.z);
    let glow = AFTERGLOW * low * low * low * low * (0.12 + west * west);
    let clear = mix(ZENITH, LOW_SKY, low * (0.6 + 0.4 * west)) + glow;

    // The layer curves down toward the horizon, which also keeps its texture from vanishing there.
    let on_layer = sky.over + ray.xz * CLOUD_HEIGHT / (0.85 * abs(ray.y) + 0.15);
    let cover = textureSampleLevel(patterns, painting_sampler, on_layer / CLOUD_TILE, CLOUD_LAYER, 0.0).r;
    let cloud = CLOUD + 0.9 * glow + 0.12 * AFTERGLOW * low;
    let clouded = mix(clear, cloud, cover * smoothstep(0.02, 0.25, ray.y));
    return vec4f(clouded * (0.25 + 0.75 * smoothstep(-0.12, 0.0, ray.y)), 1.0);
}
