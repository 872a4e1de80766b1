// An impostor for a distant lantern: one quad, on which each pixel is shaded as a point of an ellipsoid.
//
// The shader works in a space where the ellipsoid is a unit sphere, seen along z, with the cord pointing up the
// quad.

// The ellipsoid's half axes, and the paper's end, in diameters and heights: fitted to `scene::lantern::OUTLINE`.
const HALF_AXES = vec2f(0.505, 0.535);
const PAPER_END = 0.44;
// The height and the radius of the vent, on the unit sphere.
const VENT = vec2f(0.935, 0.49);
// The mean share of the light that a whole lantern lets out, with its inks and rims.
const MEAN_LANTERN = vec3f(0.56, 0.435, 0.435);
// The least radius, in pixels. A smaller impostor is drawn this large and fainter, to avoid aliasing.
const MIN_RADIUS = 1.1;

// `scene::street::Impostor`.
struct Impostor {
    @location(0) centre: vec3f,
    @location(1) brightness: f32,
    @location(2) up: vec3f,
    @location(3) age: f32,
    @location(4) size: vec2f,
    @location(5) yaw: f32,
    @location(6) opacity: f32,
    @location(7) crest: u32,
}

struct ImpostorPixel {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    // The sine and cosine of the eye's elevation, the texture's u that faces it, and the texture's level.
    @location(1) @interpolate(flat) aspect: vec4f,
    // Brightness, age, opacity, and the radius in pixels.
    @location(2) @interpolate(flat) state: vec4f,
    @location(3) @interpolate(flat) outer_light: vec3f,
    @location(4) @interpolate(flat) crest: u32,
}

@vertex
fn impostor_vertex(invocation: Invocation, impostor: Impostor) -> ImpostorPixel {
    let eye = eye_of(invocation);
    let to_eye = normalize(eye.position - impostor.centre);
    let up = impostor.up;
    let rise = dot(to_eye, up);
    let level = normalize(to_eye - up * rise + vec3f(1e-5, 0.0, 0.0));
    let half_axes = HALF_AXES * impostor.size;
    let elevation = normalize(vec2f(rise / half_axes.y, dot(to_eye, level) / half_axes.x));
    let across = cross(up, level) * half_axes.x;
    let upward = up * elevation.y * half_axes.y - level * elevation.x * half_axes.x;

    let middle = to_clip(eye, impostor.centre);
    let true_radius = half_axes.x * eye.focal_length / max(middle.w, 0.1);
    let radius = max(true_radius, MIN_RADIUS);
    let grown = radius / true_radius;
    let place = quad_corner(invocation.vertex) * (1.0 + 0.6 / radius);
    let corner = to_clip(eye, impostor.centre + (across * place.x + upward * place.y) * grown);
    // The whole quad has the depth of the nearest point, so that it covers the mesh that it cross-fades with.
    let depth = middle.z / max(middle.w - half_axes.y, 0.1);
    // The direction to the eye, with the lantern's tilt removed. `up` is never within 60° of straight down.
    let untilted = level - (up + vec3f(0.0, 1.0, 0.0)) * level.y / (1.0 + up.y);
    let facing_u = 0.25 + (atan2(untilted.x, untilted.z) - impostor.yaw) / 6.2832;
    return ImpostorPixel(
        vec4f(corner.xy, depth * corner.w, corner.w),
        place,
        vec4f(elevation, facing_u, log2(0.186 * f32(textureDimensions(inks).x) / radius)),
        vec4f(impostor.brightness, impostor.age, impostor.opacity / (grown * grown), radius),
        outer_light(to_eye) * (1.0 - 0.8 * impostor.brightness) + borrowed_light(impostor.centre, impostor.brightness),
        impostor.crest,
    );
}

@fragment
fn impostor_fragment(pixel: ImpostorPixel) -> @location(0) vec4f {
    let radius = pixel.state.w;
    let out = length(pixel.place);
    let cover = saturate((1.0 - out) * radius / 1.2 + 0.5) * pixel.state.z;
    if cover < 0.01 {
        discard;
    }
    let facing = sqrt(saturate(1.0 - out * out));
    let elevation = pixel.aspect.xy;
    let point = vec3f(
        pixel.place.x,
        pixel.place.y * elevation.y + facing * elevation.x,
        facing * elevation.y - pixel.place.y * elevation.x,
    );
    let height = point.y * HALF_AXES.y;
    let uv = vec2f(pixel.aspect.z + atan2(point.x, point.z) / 6.2832, saturate(0.5 + 0.5 * height / PAPER_END));
    let ink = inked(textureSampleLevel(inks, texture_sampler, uv, pixel.crest, pixel.aspect.w).rg, RED_INK);
    let to_flame = vec3f(0.0, -0.333, 0.0) - point * vec3f(0.355, HALF_AXES.y, 0.355);
    let glow = paper_glow(to_flame, normalize(vec3f(0.0, 1.5 * elevation.x, elevation.y)), facing, pixel.state.y);

    let on_paper = saturate((PAPER_END - abs(height)) * 2.0 * radius + 0.5);
    let vent_height = VENT.y * abs(elevation.x) + 1e-3;
    let from_vent = (pixel.place - vec2f(0.0, sign(elevation.x) * VENT.x * elevation.y)) / vec2f(VENT.y, vent_height);
    let in_vent = saturate((1.0 - length(from_vent)) * vent_height * radius + 0.5) * saturate(4.0 * vent_height - 0.3);
    // From well below, the flame shows in the vent.
    let flame = 2.5 * THIN_PAPER * saturate(1.0 - dot(from_vent, from_vent)) * saturate(-2.0 * elevation.x - 0.7);
    let candle = candle_light(pixel.state.x);
    let paper = ink * MEAN_SHEET * on_paper * (candle * glow + pixel.outer_light * (0.16 + 0.95 * facing));
    let sharp = mix(paper, candle * (LINING + flame), in_vent);
    // Under a few pixels the detail would alias, so it fades to the mean colour.
    let mean = MEAN_LANTERN * (candle * glow_of(1.25, pixel.state.y) + pixel.outer_light);
    return vec4f(mix(mean, sharp, saturate(0.4 * (radius - 1.4))), 1.0) * cover;
}
