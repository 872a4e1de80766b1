// The shading of a lantern's paper, shared by the mesh in `lantern.wgsl` and the impostor in `impostor.wgsl`.

// `scene::textures::Pattern::Paper`, and its tiles round and up a lantern.
const PAPER_LAYER = 2;
const PAPER_TILES = vec2f(8.0, 4.0);
// The mean colour of that texture.
const MEAN_SHEET = vec3f(0.89, 0.855, 0.825);
// Candlelight that has come straight through the paper, and that which has scattered a long way in it.
const THIN_PAPER = vec3f(1.0, 0.41, 0.065);
const THICK_PAPER = vec3f(1.0, 0.21, 0.01);
// The inside is drawn dimmer than it really is, so that the flame stands out in the vent.
const LINING = vec3f(0.7, 0.144, 0.0065);

const RED_INK = vec3f(0.3, 0.008, 0.016);

// The transmittance of paper with this coverage of a coloured ink and of black.
fn inked(cover: vec2f, ink: vec3f) -> vec3f {
    return mix(mix(vec3f(1.0), ink, cover.x), vec3f(0.007, 0.005, 0.006), cover.y);
}

// A dying candle reddens as it dims.
fn candle_light(brightness: f32) -> vec3f {
    return brightness * vec3f(1.0, 0.6 + 0.4 * brightness, 0.3 + 0.7 * brightness);
}

// The light that falls on a lantern from outside.
fn outer_light(normal: vec3f) -> vec3f {
    // Neighbouring lanterns hang beside, above and below, so the front gets little of their light.
    let exposed = (0.014 + 0.07 * (1.0 - normal.z * normal.z)) * min(f32(view.light_count), 1.0);
    // By day, sunlight scatters inside the lantern, so its shaded side glows too.
    let filled = vec3f(1.7, 1.35, 0.85) * view.daylight;
    return 1.3 * ambient_light(normal) + SKY_LIGHT * saturate(normal.y) + LANTERN_LIGHT * exposed + filled;
}

// What an unlit lantern gains by night: the warm light of the street and of other lanterns, which scatters right
// through its paper. Beside a candle it would not show.
fn borrowed_light(centre: vec3f, brightness: f32) -> vec3f {
    let around = STREET_LIGHT * vec3f(1.3, 1.4, 0.9) + 0.05 * LANTERN_LIGHT * lantern_light(centre).w;
    return around * saturate(1.0 - 2.0 * brightness) * (1.0 - view.daylight);
}

// The light that leaves bare paper toward the eye, for a candle of brightness 1. `to_flame` is in lantern heights.
fn paper_glow(to_flame: vec3f, to_eye: vec3f, facing: f32, age: f32) -> vec3f {
    // Light bounces round the white inside, so it falls off far more gently than the inverse square.
    let squared_range = dot(to_flame, to_flame);
    let received = 0.36 + 0.27 / (0.16 + squared_range);
    // Thin paper scatters mostly forward: there is a soft hot spot on the line from the eye to the flame.
    let along = dot(to_flame, to_eye);
    let hot_spot = exp2(-20.0 * (squared_range - along * along));
    // The outline darkens, which keeps each lantern apart from the one behind it.
    let outward = 0.16 + 0.2 * smoothstep(0.0, 0.55, facing) + 0.75 * facing * facing;
    return glow_of(received * outward + 1.7 * hot_spot, age);
}

fn glow_of(strength: f32, age: f32) -> vec3f {
    let thinness = saturate(0.62 * strength + 0.1 - 0.2 * age);
    return mix(THICK_PAPER, THIN_PAPER, thinness) * strength * (2.85 - 1.15 * age);
}

