// Paper lanterns lit from inside, their candles, and the flames.

// `scene::textures::Pattern::OwnCrest`, and the size of the paper in widths of the crest.
const CREST_LAYER = 8;
const CREST_SCALE = vec2f(3.874, 1.547);

// `scene::lantern::LanternInstance`.
struct Lantern {
    @location(5) world_from_lantern: vec4f,
    @location(6) centre: vec3f,
    @location(7) brightness: f32,
    @location(8) wick: vec3f,
    @location(9) age: f32,
    @location(10) flame: vec3f,
    @location(11) size: vec2f,
    @location(12) crest: u32,
}

struct Shell {
    @builtin(position) clip: vec4f,
    @location(0) to_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // The offset to the flame, in lantern heights.
    @location(3) to_flame: vec3f,
    // The light that falls on the lantern from outside.
    @location(4) @interpolate(perspective, centroid) outer_light: vec3f,
    // The fourth part is the gloss.
    @location(5) @interpolate(flat) colour: vec4f,
    // Brightness, age, and the part: 1 for the paper, a half for its inside, 0 for the rest.
    @location(6) @interpolate(flat) state: vec3f,
    @location(7) @interpolate(flat) crest: u32,
}

@vertex
fn lantern_vertex(invocation: Invocation, vertex: Vertex, lantern: Lantern) -> Shell {
    let eye = eye_of(invocation);
    let scale = lantern.size.xyx;
    // A lantern on the road crumples. Its ribs close up like bellows, its paper dents, and it sags.
    let crumpled = 1.0 - smoothstep(0.6, 1.0, lantern.centre.y / lantern.size.y);
    let waves = vec3f(7.0, 13.0, 9.0) * vertex.position.zxy + vec3f(11.0, -8.0, 17.0) * vertex.position.yzx + 90.0 * lantern.age;
    let dent = crumpled * f32(vertex.finish.z > 0.25) * saturate(8.0 * (0.44 - abs(vertex.position.y)));
    let folded = vertex.position * vec3f(1.0, 1.0 - crumpled * (0.15 + 0.3 * lantern.age), 1.0);
    let dented = folded * (1.0 - dent * (0.03 + 0.06 * dot(abs(sin(waves)), vec3f(1.0))) * vec3f(1.0, 0.0, 1.0));
    var position = lantern.centre + rotate(lantern.world_from_lantern, dented * scale);
    position.y *= 1.0 - 0.3 * crumpled;
    let creased = vertex.normal + 0.45 * dent * cos(waves) * sign(sin(waves));
    let normal = normalize(rotate(lantern.world_from_lantern, creased / scale));
    return Shell(
        to_clip(eye, position),
        eye.position - position,
        normal,
        vertex.uv,
        (lantern.wick + 0.5 * lantern.flame - position) / lantern.size.y,
        outer_light(normal) + borrowed_light(lantern.centre, lantern.brightness) * (0.75 + 0.45 * normal.y),
        vec4f(to_linear(vertex.colour.rgb), vertex.finish.y),
        vec3f(lantern.brightness * (1.0 - view.daylight), lantern.age, vertex.finish.z),
        lantern.crest,
    );
}

@fragment
fn lantern_fragment(shell: Shell) -> @location(0) vec4f {
    let sheet = to_linear(textureSample(patterns, texture_sampler, shell.uv * PAPER_TILES, PAPER_LAYER).rgb);
    // Sharper than the usual level: the bearer sees the paper at a slant, which blurs its lettering.
    let soft = textureSampleBias(inks, texture_sampler, shell.uv, shell.crest, -0.6).rg;
    // Close up, a texel is several pixels wide. So the ink's edge is sharpened again, with some bleed along the
    // fibres.
    let magnified = clamp(1.3 / (f32(textureDimensions(inks).x) * length(fwidth(shell.uv))), 1.0, 4.0);
    let edged = saturate((soft - 0.5) * magnified + 0.5 + (MEAN_SHEET.g - sheet.g) * (magnified - 1.0) * 0.8);
    // The sheet's texture is applied twice, because the tone map flattens its contrast.
    var ink = inked(edged, select(RED_INK, view.own_ink.rgb, shell.crest == 0u)) * sheet * sheet / MEAN_SHEET;
    let on_crest = (shell.uv - vec2f(0.75, 0.5)) * CREST_SCALE + 0.5;
    let footprint = 0.66 * mat2x2f(dpdx(on_crest), dpdy(on_crest));
    if shell.crest == 0u && view.own_ink.w > 0.0 && all(on_crest == saturate(on_crest)) {
        ink *= to_linear(textureSampleGrad(patterns, texture_sampler, on_crest, CREST_LAYER, footprint[0], footprint[1]).rgb);
    }
    let normal = normalize(shell.normal);
    let to_eye = normalize(shell.to_eye);
    let facing = abs(dot(normal, to_eye));
    let brightness = shell.state.x;
    let candle = candle_light(brightness);

    var light: vec3f;
    if shell.state.z < 0.25 {
        let from_flame = saturate(0.3 + 0.7 * dot(normal, normalize(shell.to_flame)));
        let glint = pow(1.0 - min(facing, 1.0), 3.0) * shell.colour.a;
        let inner_light = candle * THIN_PAPER * (0.2 + 1.6 * from_flame);
        light = shell.colour.rgb * (shell.outer_light + inner_light) + candle * THICK_PAPER * 0.08 * glint;
    } else if shell.state.z > 0.75 {
        let glow = candle * paper_glow(shell.to_flame, to_eye, facing, shell.state.y);
        light = ink * (glow + shell.outer_light * (1.0 - 0.8 * brightness) * (0.16 + 0.95 * facing));
    } else {
        light = candle * LINING + 0.3 * shell.outer_light;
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
    // The brightness, and how nearly the flame is seen from the side, which sets its taper.
    @location(1) @interpolate(flat) look: vec2f,
}

// A billboard that faces the eye's position, not its screen, and so is right for each eye of a headset.
// Its long axis is the flame's as the eye sees it; from straight below it shortens to a disc.
@vertex
fn flame_vertex(invocation: Invocation, lantern: Lantern) -> Flame {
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
    return Flame(to_clip(eye, position), place, vec2f(lantern.brightness * (1.0 - view.daylight), side_on));
}

@fragment
fn flame_fragment(flame: Flame) -> @location(0) vec4f {
    let taper = 1.0 - 0.42 * flame.look.y * clamp(flame.place.y + 0.3, -0.3, 1.5);
    let body = 1.0 - smoothstep(0.35, 1.05, length(vec2f(flame.place.x / taper, flame.place.y)));
    let halo = saturate(1.0 - length(flame.place) / HALO);
    return vec4f((vec3f(16.0, 10.5, 4.2) * body + vec3f(4.0, 1.7, 0.22) * halo * halo) * flame.look.x, 0.0);
}
