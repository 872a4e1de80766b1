// Paper lanterns lit from inside, their candles, and the flames.

// `scene::lantern::LanternInstance`.
struct Lantern {
    @location(5) world_from_lantern: vec4f,
    @location(6) centre: vec3f,
    @location(7) brightness: f32,
    @location(8) wick: vec3f,
    @location(9) age: f32,
    @location(10) flame: vec3f,
    @location(11) size: vec2f,
}

// Candlelight that has come straight through the paper, and that which has scattered a long way in it.
const THIN_PAPER = vec3f(1.0, 0.54, 0.135);
const THICK_PAPER = vec3f(1.0, 0.3, 0.018);

struct Shell {
    @builtin(position) clip: vec4f,
    @location(0) to_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // In lantern heights.
    @location(3) to_flame: vec3f,
    // What falls on it from outside.
    @location(4) @interpolate(perspective, centroid) outer_light: vec3f,
    // The fourth part is the gloss.
    @location(5) @interpolate(flat) colour: vec4f,
    // Brightness, age, and the part: 1 for the paper, a half for its inside, 0 for the rest.
    @location(6) @interpolate(flat) state: vec3f,
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

@vertex
fn place_lantern(invocation: Invocation, vertex: Vertex, lantern: Lantern) -> Shell {
    let eye = eye_of(invocation);
    let scale = lantern.size.xyx;
    let position = lantern.centre + rotate(lantern.world_from_lantern, vertex.position * scale);
    let normal = normalize(rotate(lantern.world_from_lantern, vertex.normal / scale));
    // Neighbours hang beside it, above and below, so its face gets little of their light.
    let exposed = 0.012 + 0.06 * (1.0 - normal.z * normal.z);
    let neighbours = LANTERN_LIGHT * lantern_light(lantern.centre).w * exposed;
    return Shell(
        eye.clip_from_world * vec4f(position, 1.0),
        eye.position - position,
        normal,
        vertex.uv,
        (lantern.wick + 0.5 * lantern.flame - position) / lantern.size.y,
        1.3 * ambient_light(normal) + SKY_LIGHT * saturate(normal.y) + neighbours,
        vec4f(to_linear(vertex.colour.rgb), vertex.finish.y),
        vec3f(lantern.brightness, lantern.age, vertex.finish.z),
    );
}

// The light that leaves bare paper toward the eye, for a candle of brightness 1.
fn paper_glow(to_flame: vec3f, to_eye: vec3f, facing: f32, age: f32) -> vec3f {
    // Light bounces round the white inside, so it falls off far more gently than the inverse square.
    let squared_range = dot(to_flame, to_flame);
    let received = 0.45 + 0.24 / (0.16 + squared_range);
    // Thin paper scatters mostly forward: there is a soft hot spot on the line from the eye to the flame.
    let along = dot(to_flame, to_eye);
    let hot_spot = exp2(-20.0 * (squared_range - along * along));
    // The outline darkens, which keeps each lantern apart from the one behind it.
    let outward = 0.16 + 0.2 * smoothstep(0.0, 0.55, facing) + 0.75 * facing * facing;
    let strength = received * outward + 1.7 * hot_spot;
    let thinness = saturate(0.7 * strength + 0.1 - 0.2 * age);
    return mix(THICK_PAPER, THIN_PAPER, thinness) * strength * (2.5 - 0.8 * age);
}

@fragment
fn shade_lantern(shell: Shell) -> @location(0) vec4f {
    // Sharper than the usual level: the bearer sees the paper at a slant, which blurs its lettering.
    let ink = to_linear(textureSampleBias(paper, painting_sampler, shell.uv, -0.6).rgb);
    let normal = normalize(shell.normal);
    let to_eye = normalize(shell.to_eye);
    let facing = abs(dot(normal, to_eye));
    let brightness = shell.state.x;
    // A dying candle reddens as it dims.
    let candle = brightness * vec3f(1.0, 0.6 + 0.4 * brightness, 0.3 + 0.7 * brightness);

    var light: vec3f;
    if shell.state.z < 0.25 {
        let from_flame = saturate(0.3 + 0.7 * dot(normal, normalize(shell.to_flame)));
        let glint = pow(1.0 - min(facing, 1.0), 3.0) * shell.colour.a;
        let inner_light = candle * THIN_PAPER * (0.2 + 1.6 * from_flame);
        light = shell.colour.rgb * (shell.outer_light + inner_light) + candle * THICK_PAPER * 0.08 * glint;
    } else if shell.state.z > 0.75 {
        let glow = candle * paper_glow(shell.to_flame, to_eye, facing, shell.state.y);
        light = ink * (glow + shell.outer_light * (1.0 - 0.8 * brightness));
    } else {
        // The inside is kept dimmer than it is, so that the flame stands out against it in the vent.
        light = candle * THICK_PAPER * vec3f(0.7, 0.48, 0.36) + 0.3 * shell.outer_light;
    }
    return vec4f(light, 1.0);
}

// A flame's quad is this many times as large as the flame, to hold its halo.
const HALO = 3.6;
const FLAME_WIDTH = 0.48;

struct Flame {
    @builtin(position) clip: vec4f,
    // Across and up the flame, which spans −1 to 1 in both.
    @location(0) place: vec2f,
    // Its brightness, and how far it is seen from the side and so tapers.
    @location(1) @interpolate(flat) look: vec2f,
}

// A billboard that faces the eye's position, not its screen, and so is right for each eye of a headset.
// Its long axis is the flame's as the eye sees it; from straight below it shortens to a disc.
@vertex
fn place_flame(invocation: Invocation, lantern: Lantern) -> Flame {
    let eye = eye_of(invocation);
    let middle = lantern.wick + 0.5 * lantern.flame;
    let to_eye = normalize(eye.position - middle);
    let height = length(lantern.flame);
    let sideways = cross(lantern.flame / max(height, 1e-6), to_eye);
    let side_on = length(sideways);
    let across = normalize(sideways + vec3f(1e-5, 0.0, 0.0));
    let half_size = 0.5 * height * vec2f(FLAME_WIDTH, mix(FLAME_WIDTH, 1.0, side_on));
    let place = quad_corner(invocation.vertex) * HALO;
    let position = middle + across * place.x * half_size.x + cross(to_eye, across) * place.y * half_size.y;
    return Flame(eye.clip_from_world * vec4f(position, 1.0), place, vec2f(lantern.brightness, side_on));
}

@fragment
fn shade_flame(flame: Flame) -> @location(0) vec4f {
    let taper = 1.0 - 0.42 * flame.look.y * clamp(flame.place.y + 0.3, -0.3, 1.5);
    let body = 1.0 - smoothstep(0.35, 1.05, length(vec2f(flame.place.x / taper, flame.place.y)));
    let halo = saturate(1.0 - length(flame.place) / HALO);
    return vec4f((vec3f(16.0, 10.5, 4.2) * body + vec3f(4.0, 1.7, 0.22) * halo * halo) * flame.look.x, 0.0);
}
