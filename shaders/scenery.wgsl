// The static scenery: the road and the town as meshes, and the crowd and the leaves as cut-outs.
//
// Scenery fills most of the picture, so it is lit at its vertices. Its shadows are found at each pixel, and at the
// highest quality so is the light near the eye.

const GLEAM = vec3f(14.0, 5.0, 0.8);
// The light is found at each pixel within the first of these distances, and at the vertices beyond the second.
const NEAR = vec2f(16.0, 22.0);
// `scene::textures::Pattern::DistantCrowd`, and the colour of the benches that it stands in for.
const DISTANT_CROWD = 19;
const BENCH = vec3f(0.42, 0.36, 0.3);

struct Scenery {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The factor on the texture, and the light added after it. Centroid interpolation keeps a sample on a thin
    // triangle's edge from extrapolating them.
    @location(1) @interpolate(perspective, centroid) light: vec3f,
    @location(2) @interpolate(perspective, centroid) added: vec3f,
    @location(3) @interpolate(flat) layer: i32,
    @location(4) @interpolate(perspective, centroid) glow: vec3f,
    // The part of `light` that a shadow removes.
    @location(5) @interpolate(perspective, centroid) direct: vec3f,
    @location(6) in_shadow_map: vec4f,
    // The fourth component is the share of the lanterns' light that is computed at the vertices.
    @location(7) position: vec4f,
    // The fourth component blends the distant crowd's texture to the colour of a bench.
    @location(8) @interpolate(perspective, centroid) colour: vec4f,
    @location(9) normal: vec3f,
}

// Squaring undoes some of the compression, and leaves pools of light under the poles.
fn falling_on(normal: vec3f, lanterns: vec4f) -> vec3f {
    let wrapped = saturate(0.5 + 0.5 * dot(normal, lanterns.xyz));
    return LANTERN_LIGHT * lanterns.w * (0.35 + 0.65 * lanterns.w) * wrapped * wrapped;
}

// All the lanterns' light on a surface, and the part of it that comes from the player's.
fn lanterns_on(position: vec3f, normal: vec3f) -> mat2x3f {
    let others = street_light(position);
    let falling = falling_on(normal, compressed(others + own_light(position)));
    return mat2x3f(falling, max(falling - falling_on(normal, compressed(others)), vec3f(0.0)));
}

@vertex
fn scenery_vertex(invocation: Invocation, vertex: Vertex) -> Scenery {
    let eye = eye_of(invocation);
    let to_eye = eye.position - vertex.position;
    let range = length(to_eye);
    let vertex_share = select(1.0, smoothstep(NEAR.x, NEAR.y, range), FINEST);
    let lanterns = lanterns_on(vertex.position, vertex.normal) * vertex_share;
    let direct = lanterns[1] + sunlight(vertex.normal);
    // Seen at a slant, a worn road mirrors the lanterns beyond it, much blurred.
    let grazing = 1.0 - saturate(dot(vertex.normal, to_eye) / range);
    let mirrored = vertex.position - to_eye * min(MAPPED_HEIGHT / max(to_eye.y, 0.1), 3.0 + 25.0 / range);
    let gleam = GLEAM * street_light(mirrored.xyz * vec3f(1.0, 0.0, 1.0)).w * vertex.finish.y * pow(grazing, 5.0);
    let haze = aerial_perspective(range);
    let colour = to_linear(vertex.colour.rgb);
    let light = colour * (lanterns[0] + ambient_light(vertex.normal)) + gleam;
    let layer = i32(vertex.finish.x * 255.0 + 0.5);
    let is_bench = f32(layer == DISTANT_CROWD) * smoothstep(16.0, 32.0, pixels_per_metre(eye, vertex.position));
    return Scenery(
        to_clip(eye, vertex.position),
        vertex.uv,
        light * haze.w,
        haze.rgb,
        layer,
        colour / max(max(colour.r, colour.b), 1e-3) * 2.0 * vertex.finish.z * (1.0 - view.daylight) * haze.w,
        colour * direct * haze.w,
        shadow_coordinates(vertex.position, vertex.normal),
        vec4f(vertex.position, vertex_share),
        vec4f(colour * haze.w, is_bench),
        vertex.normal,
    );
}

@fragment
fn scenery_fragment(scenery: Scenery) -> @location(0) vec4f {
    let texel = sample_pattern(scenery.uv, scenery.layer);
    let albedo = to_linear(mix(texel.rgb, BENCH, scenery.colour.a));
    // The texture's colour gives the emission its hue, and its alpha gives the strength.
    let glow = scenery.glow * texel.a / max(max(albedo.r, albedo.b), 1e-3);
    let shadow = shadow_at(scenery.in_shadow_map);
    var light = scenery.light - scenery.direct * shadow;
    if FINEST && scenery.position.w < 1.0 {
        let lanterns = lanterns_on(scenery.position.xyz, scenery.normal);
        light += scenery.colour.rgb * (lanterns[0] - lanterns[1] * shadow) * (1.0 - scenery.position.w);
    }
    return vec4f(albedo * (light + glow) + scenery.added, 1.0);
}

// `scene::textures::people::CELLS`.
const CELLS = vec2f(4.0, 2.0);
const SKIN = vec3f(0.72, 0.42, 0.27);
// `scene::textures::Pattern::Seated`, and the number of seated poses. The third claps, and the fourth has both hands up.
const SEATED = 21u;
const SEATED_POSES = 4u;
// `scene::street::crowd::FADE`.
const FADE = 0.25;

// `scene::town::Cutout`.
struct Cutout {
    @location(0) centre: vec3f,
    @location(1) size: vec2f,
    @location(2) facing: vec2f,
    @location(3) colour: vec4f,
    @location(4) layer: u32,
}

struct CutoutPixel {
    @builtin(position) clip: vec4f,
    // The texture coordinates in the two nearest sprites.
    @location(0) uv: vec4f,
    @location(1) light: vec3f,
    // The fourth component is the second sprite's weight.
    @location(2) @interpolate(flat) colour: vec4f,
    // The fourth component is the opacity.
    @location(3) @interpolate(flat) added: vec4f,
    @location(4) @interpolate(flat) layer: u32,
}

fn in_cell(cell: f32, place: vec2f) -> vec2f {
    return (vec2f(cell % CELLS.x, floor(cell / CELLS.x)) + place) / CELLS;
}

// The billboard faces the eye's position, not the image plane, so it does not turn with the head.
@vertex
fn cutout_vertex(invocation: Invocation, cutout: Cutout) -> CutoutPixel {
    let eye = eye_of(invocation);
    let range = distance(eye.position, cutout.centre);
    let to_eye = (eye.position - cutout.centre) / range;
    let level = normalize(to_eye.xz + vec2f(1e-5, 0.0));
    let across = vec3f(level.y, 0.0, -level.x);
    let corner = quad_corner(invocation.vertex);
    let chance = cutout.colour.a;
    let is_person = dot(cutout.facing, cutout.facing) > 0.5;
    let sway = 0.025 * (corner.y + 1.0) * sin(view.time * (1.0 + floor(chance * 16.0) / 10.0) + 400.0 * chance);
    let offset = across * (0.5 * cutout.size.x * corner.x + sway) + cross(to_eye, across) * 0.5 * cutout.size.y * corner.y;
    // A distant person shrinks to nothing at `scene::town::SMALLEST_PERSON`, and the stand's crowd texture takes
    // over.
    // Near the eye he fades out, behind the figure that has faded in.
    let opacity = select(1.0, saturate((range - view.solid_crowd_reach) / FADE + 2.0), is_person);
    let size = select(1.0, saturate((1.8 * pixels_per_metre(eye, cutout.centre) - 10.0) / 5.0), is_person) * f32(opacity > 0.0);
    // Each person joins in at a different level. In a flinch he ducks and leans back, and in applause he bobs.
    let reacts = saturate(4.0 * (view.crowd - 0.7 * chance)) * f32(is_person);
    let bob = 0.03 * reacts.x * sin(view.time * (20.0 + floor(chance * 8.0)) + 400.0 * chance) + 0.05 * reacts.x;
    let recoil = vec3f(-0.25 * cutout.facing.x * reacts.y, bob - 0.16 * reacts.y, -0.25 * cutout.facing.y * reacts.y);
    let position = cutout.centre + (offset + recoil * 0.5 * (corner.y + 1.0)) * size;
    let is_seated = cutout.layer >= SEATED && cutout.layer < SEATED + SEATED_POSES;
    let pose = select(select(cutout.layer, SEATED + 2u, reacts.x > 0.5), SEATED + 3u, reacts.y > 0.5);

    let turned = atan2(dot(cutout.facing, across.xz), dot(cutout.facing, level)) * 8.0 / 6.2832;
    let side = select(floor(chance * 7.9), turned + select(8.5, 8.0, RICH), is_person);
    let place = 0.5 + 0.495 * corner;
    let lanterns = lantern_light(position);
    let normal = normalize(to_eye + vec3f(0.0, 0.6, 0.0) + 0.6 * offset);
    let haze = aerial_perspective(range);
    let light = LANTERN_LIGHT * lanterns.w * (0.4 + 0.6 * lanterns.w) * (0.8 + 0.5 * dot(normal, lanterns.xyz)) + ambient_light(normal);
    return CutoutPixel(
        to_clip(eye, position),
        vec4f(in_cell(floor(side) % 8.0, place), in_cell(floor(side + 1.0) % 8.0, place)),
        light * haze.w,
        vec4f(to_linear(cutout.colour.rgb), smoothstep(0.44, 0.56, fract(side))),
        vec4f(haze.rgb, opacity),
        select(cutout.layer, pose, is_seated),
    );
}

@fragment
fn cutout_fragment(pixel: CutoutPixel) -> @location(0) vec4f {
    var texel = textureSample(patterns, texture_sampler, pixel.uv.xy, pixel.layer);
    if RICH {
        texel = mix(texel, textureSample(patterns, texture_sampler, pixel.uv.zw, pixel.layer), pixel.colour.a);
    }
    // With one sample a pixel the edge is a plain cut.
    let opacity = saturate(2.0 * texel.a - 0.4) * pixel.added.a;
    if opacity < select(0.5, 0.1, RICH) {
        discard;
    }
    let lit = to_linear(texel.rgb) / texel.a;
    let albedo = lit.r * pixel.colour.rgb + lit.g * SKIN + 0.8 * lit.b + 0.008;
    return vec4f(albedo * pixel.light + pixel.added.rgb, opacity);
}
