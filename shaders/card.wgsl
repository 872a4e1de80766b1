// A lantern too far off to need a mesh: one quad, on which an ellipsoid is worked out at each pixel.
//
// The work is done where the ellipsoid is a unit ball, seen along z with the cord's direction up the card.

// The ellipsoid's half axes, and the paper's end, in diameters and heights: fitted to `scene::lantern::OUTLINE`.
const HALF_AXES = vec2f(0.505, 0.535);
const PAPER_END = 0.44;
// The height and the radius of the vent, on the ball.
const VENT = vec2f(0.935, 0.49);
// The mean share of the light that a whole lantern lets out, with its inks and rims.
const MEAN_LANTERN = vec3f(0.56, 0.435, 0.435);
// In pixels: a smaller card is drawn this large and fainter, or it would twinkle.
const LEAST_RADIUS = 1.1;

// `scene::street::Card`.
struct Card {
    @location(0) centre: vec3f,
    @location(1) brightness: f32,
    @location(2) up: vec3f,
    @location(3) age: f32,
    @location(4) size: vec2f,
    @location(5) yaw: f32,
    @location(6) opacity: f32,
    @location(7) crest: u32,
}

struct Ball {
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
fn place_card(invocation: Invocation, card: Card) -> Ball {
    let eye = eye_of(invocation);
    let to_eye = normalize(eye.position - card.centre);
    let up = card.up;
    let rise = dot(to_eye, up);
    let level = normalize(to_eye - up * rise + vec3f(1e-5, 0.0, 0.0));
    let half_axes = HALF_AXES * card.size;
    let elevation = normalize(vec2f(rise / half_axes.y, dot(to_eye, level) / half_axes.x));
    let across = cross(up, level) * half_axes.x;
    let upward = up * elevation.y * half_axes.y - level * elevation.x * half_axes.x;

    let middle = to_clip(eye, card.centre);
    let true_radius = half_axes.x * eye.focal_length / max(middle.w, 0.1);
    let radius = max(true_radius, LEAST_RADIUS);
    let grown = radius / true_radius;
    let place = quad_corner(invocation.vertex) * (1.0 + 0.6 / radius);
    let corner = to_clip(eye, card.centre + (across * place.x + upward * place.y) * grown);
    // All of it is as deep as its nearest point, so that it covers a shell that it is taking over from.
    let depth = middle.z / max(middle.w - half_axes.y, 0.1);
    // The way to the eye, with the lantern's tilt undone. `up` is never within 60° of straight down.
    let untilted = level - (up + vec3f(0.0, 1.0, 0.0)) * level.y / (1.0 + up.y);
    let facing_u = 0.25 + (atan2(untilted.x, untilted.z) - card.yaw) / 6.2832;
    return Ball(
        vec4f(corner.xy, depth * corner.w, corner.w),
        place,
        vec4f(elevation, facing_u, log2(0.186 * f32(textureDimensions(inks).x) / radius)),
        vec4f(card.brightness, card.age, card.opacity / (grown * grown), radius),
        outer_light(to_eye) * (1.0 - 0.8 * card.brightness),
        card.crest,
    );
}

@fragment
fn shade_card(ball: Ball) -> @location(0) vec4f {
    let radius = ball.state.w;
    let out = length(ball.place);
    let cover = saturate((1.0 - out) * radius / 1.2 + 0.5) * ball.state.z;
    if cover < 0.01 {
        discard;
    }
    let facing = sqrt(saturate(1.0 - out * out));
    let elevation = ball.aspect.xy;
    let point = vec3f(
        ball.place.x,
        ball.place.y * elevation.y + facing * elevation.x,
        facing * elevation.y - ball.place.y * elevation.x,
    );
    let height = point.y * HALF_AXES.y;
    let uv = vec2f(ball.aspect.z + atan2(point.x, point.z) / 6.2832, saturate(0.5 + 0.5 * height / PAPER_END));
    let ink = inked(textureSampleLevel(inks, painting_sampler, uv, ball.crest, ball.aspect.w).rg);
    let to_flame = vec3f(0.0, -0.333, 0.0) - point * vec3f(0.355, HALF_AXES.y, 0.355);
    let glow = paper_glow(to_flame, normalize(vec3f(0.0, 1.5 * elevation.x, elevation.y)), facing, ball.state.y);

    let on_paper = saturate((PAPER_END - abs(height)) * 2.0 * radius + 0.5);
    let vent_height = VENT.y * abs(elevation.x) + 1e-3;
    let from_vent = (ball.place - vec2f(0.0, sign(elevation.x) * VENT.x * elevation.y)) / vec2f(VENT.y, vent_height);
    let in_vent = saturate((1.0 - length(from_vent)) * vent_height * radius + 0.5) * saturate(4.0 * vent_height - 0.3);
    // From well below, the flame shows in the vent.
    let flame = 2.5 * THIN_PAPER * saturate(1.0 - dot(from_vent, from_vent)) * saturate(-2.0 * elevation.x - 0.7);
    let candle = candle_light(ball.state.x);
    let paper = ink * MEAN_SHEET * on_paper * (candle * glow + ball.outer_light * (0.16 + 0.95 * facing));
    let sharp = mix(paper, candle * (LINING + flame), in_vent);
    // Under a few pixels, detail would only sparkle.
    let mean = MEAN_LANTERN * (candle * glow_of(1.25, ball.state.y) + ball.outer_light);
    return vec4f(mix(mean, sharp, saturate(0.4 * (radius - 1.4))), 1.0) * cover;
}
