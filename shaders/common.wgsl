// What every shader of the world pass shares: the view, the textures and the lighting.
//
// Colours are linear light, on a scale where lantern paper is about 2. Lengths are metres.

struct Light {
    position: vec3f,
    // Glowing paper, m².
    power: f32,
}

// `scene::shadow::Shadow`.
struct Shadow {
    clip_from_world: mat4x4f,
    strength: f32,
    softness: f32,
}

struct Eye {
    clip_from_world: mat4x4f,
    // Maps a point of clip space to its world direction, in xyz.
    ray_from_clip: mat4x4f,
    position: vec3f,
    // The focal length, in pixels.
    focal_length: f32,
    // Where the line of sight is in the picture, from −1 to 1.
    axis: vec2f,
    // `scene::View::curvature`.
    curvature: f32,
    // In a stereo panorama, how far the eye is to the right of `position`, whichever way it looks.
    offset: f32,
}

// A vertex shader finds its eye with `eye_of`, from `one_eye.wgsl` or `two_eyes.wgsl`.
struct View {
    eyes: array<Eye, 2>,
    // The size of the render target, in pixels.
    size: vec2f,
    // A solid fades out over this range of distances from the eye, before the near plane can cut it open.
    near_fade: vec2f,
    // `render::ComfortMask`.
    vignette: f32,
    darkness: f32,
    light_count: u32,
    // Pixels drawn for each pixel of the target.
    pixel_scale: f32,
    // 1 by day and 0 at dusk.
    daylight: f32,
    // Seconds, modulo 200π.
    time: f32,
    // How far the crowd applauds, and how far it flinches.
    crowd: vec2f,
    // People within this distance are figures, not cut-outs.
    solid_crowd_reach: f32,
    // `lights[0]` is the next `light_count` lights merged. Points further from it than this use it alone.
    merging_distance: f32,
    // `scene::Livery::ink`.
    own_ink: vec4f,
    shadow: Shadow,
    lights: array<Light, 17>,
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
@group(1) @binding(1) var inks: texture_2d_array<f32>;
@group(1) @binding(2) var texture_sampler: sampler;
// `scene::street::LightMap`.
@group(1) @binding(3) var light_map: texture_2d<f32>;
@group(1) @binding(4) var shadow_map: texture_depth_2d;
@group(1) @binding(5) var shadow_sampler: sampler_comparison;

// True above the lowest quality.
override RICH: bool = false;
// True at the highest.
override FINEST: bool = false;
// True when the shader must do its own anisotropic filtering.
override SHARPEN: bool = false;

const LANTERN_LIGHT = vec3f(1.0, 0.58, 0.25);
const SKY_LIGHT = vec3f(0.016, 0.025, 0.058);
// Ambient light from the shops and stalls, and its bounce off the road.
const STREET_LIGHT = vec3f(0.07, 0.043, 0.026);
const HAZE = vec3f(0.018, 0.012, 0.022);
// `scene::shadow::SUN`.
const SUN = vec3f(0.39, 0.78, -0.49);
const SUNLIGHT = vec3f(1.6, 1.42, 1.12);
const DAY_SKY_LIGHT = vec3f(0.25, 0.32, 0.46);
const DAY_GROUND_LIGHT = vec3f(0.3, 0.25, 0.19);
const DAY_HAZE = vec3f(0.42, 0.62, 0.95);
// The light map's extent across and along the street, and the height of its lights.
const MAPPED = vec2f(80.0, 1024.0);
const MAPPED_HEIGHT = 8.5;

// Projects a point of the world. A curved lens divides by a blend of depth and distance, not by depth alone.
fn to_clip(eye: Eye, position: vec3f) -> vec4f {
    // Moving each point against the eye's offset gives omnidirectional stereo, with no seams. The offset fades
    // toward the zenith, where left and right have no meaning.
    let toward = position - eye.position;
    let rightward = vec3f(-toward.z, 0.0, toward.x) * inverseSqrt(dot(toward, toward) + 0.01);
    let flat = eye.clip_from_world * vec4f(position - eye.offset * rightward, 1.0);
    let added = eye.curvature * (distance(position, eye.position) - flat.w);
    return flat + vec4f(eye.axis, 0.0, 1.0) * added;
}

// The scale of the picture at a point, as `scene::frustum::Frustum::pixels_per_metre` has it but never larger. A flat lens
// goes by distance, so that no detail changes as the head turns.
fn pixels_per_metre(eye: Eye, position: vec3f) -> f32 {
    let range = distance(eye.position, position);
    let depth = max(abs((eye.clip_from_world * vec4f(position, 1.0)).w), 0.3 * range);
    return eye.focal_length / select(range, mix(depth, range, eye.curvature), eye.curvature > 0.0);
}

// Textures and vertex colours are stored with a gamma of 2, which is close to sRGB and far cheaper.
fn to_linear(stored: vec3f) -> vec3f {
    return stored * stored;
}

fn sample_pattern(uv: vec2f, layer: i32) -> vec4f {
    if !SHARPEN {
        return textureSample(patterns, texture_sampler, uv, layer);
    }
    // Four samples along the long side of the pixel's footprint.
    let across = dpdx(uv);
    let down = dpdy(uv);
    let long = select(across, down, length(down) > length(across));
    let level = log2(512.0 * max(min(length(across), length(down)), 0.22 * length(long)));
    var sum = vec4f(0.0);
    for (var step = -0.375; step < 0.5; step += 0.25) {
        sum += textureSampleLevel(patterns, texture_sampler, uv + step * long, layer, level);
    }
    return sum / 4.0;
}

// The light of all the other poles, in the form that `lantern_light` sums.
fn street_light(position: vec3f) -> vec4f {
    let uv = clamp(position.xz / MAPPED, vec2f(-0.49), vec2f(0.49)) + 0.5;
    let mapped = textureSampleLevel(light_map, texture_sampler, uv, 0.0);
    let toward = vec3f(32.0 * mapped.x - 16.0, MAPPED_HEIGHT - position.y, 32.0 * mapped.y - 16.0);
    let strength = mapped.z * mapped.z * 190.0 / (118.0 + toward.y * toward.y);
    return vec4f(toward * inverseSqrt(dot(toward, toward) + 40.0), 1.0) * strength;
}

// The lanterns' light at a point: w is its strength, and xyz the mean direction toward it, which is
// short where the light comes from all round.
fn lantern_light(position: vec3f) -> vec4f {
    return compressed(street_light(position) + own_light(position));
}

// The light of the player's lanterns, in the form that `lantern_light` sums.
fn own_light(position: vec3f) -> vec4f {
    var sum = vec4f(0.0);
    // The bounds must depend on the point. Mesa 22's software Vulkan compiles a shader again at every draw, and
    // leaks the copy, if it branches on uniforms alone.
    let is_near = distance(position, view.lights[0].position) < view.merging_distance;
    for (var i = u32(is_near); i <= select(0u, view.light_count, is_near); i++) {
        let light = view.lights[i];
        let toward = light.position - position;
        // A light is a ball about as wide as its paper, not a point.
        let nearness = inverseSqrt(dot(toward, toward) + 0.4 * light.power);
        sum += vec4f(toward * nearness, 1.0) * light.power * nearness * nearness;
    }
    return sum;
}

// Reinhard compression, so that the bearer is lit well and the crossbars do not burn out.
fn compressed(sum: vec4f) -> vec4f {
    let strength = 9.0 * sum.w;
    return vec4f(sum.xyz / (sum.w + 1e-6), strength / (1.0 + 0.7 * strength));
}

// The part of `ambient_light` that a shadow removes.
fn sunlight(normal: vec3f) -> vec3f {
    return SUNLIGHT * saturate(dot(normal, SUN)) * view.daylight;
}

// A surface's place in the shadow map. It is lifted along its normal, so that it does not shadow itself.
fn shadow_coordinates(position: vec3f, normal: vec3f) -> vec4f {
    return view.shadow.clip_from_world * vec4f(position + select(0.07, 0.045, RICH) * normal, 1.0);
}

// The share of the light that is blocked, by percentage-closer filtering. It fades out at the map's edge.
fn shadow_at(coordinates: vec4f) -> f32 {
    let place = coordinates.xyz / max(coordinates.w, 1e-3);
    let strength = view.shadow.strength * saturate(8.0 - 8.0 * max(abs(place.x), abs(place.y)));
    let uv = vec2f(0.5, -0.5) * place.xy + 0.5;
    if !RICH {
        return strength * (1.0 - textureSampleCompareLevel(shadow_map, shadow_sampler, uv, place.z));
    }
    // The taps lie on a golden-angle spiral. The test is in the loop because a software renderer can leave a loop
    // early, but runs both sides of a branch.
    let taps = select(6.0, 12.0, FINEST);
    var lit = 0.0;
    var toward = vec2f(view.shadow.softness, 0.0);
    for (var tap = 0.5; tap < taps && strength > 0.0; tap += 1.0) {
        lit += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + toward * sqrt(tap / taps), place.z);
        toward = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * toward;
    }
    return strength * (1.0 - lit / taps);
}

fn ambient_light(normal: vec3f) -> vec3f {
    let dusk = SKY_LIGHT * (0.6 + 0.4 * normal.y) + STREET_LIGHT * (0.7 - 0.4 * normal.y);
    let day = mix(DAY_GROUND_LIGHT, DAY_SKY_LIGHT, 0.5 + 0.5 * normal.y) + SUNLIGHT * saturate(dot(normal, SUN));
    return mix(dusk, day, view.daylight);
}

// Aerial perspective over a distance: the in-scattered light, and in w the transmittance.
fn aerial_perspective(range: f32) -> vec4f {
    let clear = exp2(-range / mix(260.0, 1500.0, view.daylight));
    return vec4f(mix(HAZE, DAY_HAZE, view.daylight) * (1.0 - clear), clear);
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// The corner of a quad drawn as a strip, each part −1 or 1.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

