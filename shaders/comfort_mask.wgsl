// Darkness over a headset's picture: round its edge while the player is moved, and all over for a cut.
// It is the edge of sight that feels motion, and feeling motion that the body does not is what sickens.

// The angles from the line of sight, rad, at which the vignette is half dark: out of sight, and at its narrowest.
const OPEN = 1.25;
const CLOSED = 0.62;
const FEATHER = 0.2;

struct ComfortMask {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    @location(1) @interpolate(flat) ahead: vec3f,
}

// One triangle over the whole picture.
@vertex
fn place_mask(invocation: Invocation) -> ComfortMask {
    let eye = eye_of(invocation);
    let clip = vec4f(quad_corner(invocation.vertex) * 2.0 + 1.0, 0.0, 1.0);
    // A headset's pictures are lopsided, so the line of sight is not their middle. Clip w is depth along it.
    let ahead = transpose(eye.clip_from_world)[3].xyz;
    return ComfortMask(clip, (eye.ray_from_clip * clip).xyz, ahead);
}

@fragment
fn shade_mask(mask: ComfortMask) -> @location(0) vec4f {
    let angle = acos(saturate(dot(normalize(mask.ray), mask.ahead)));
    let edge = mix(OPEN, CLOSED, view.vignette);
    let clear = (1.0 - smoothstep(edge - FEATHER, edge + FEATHER, angle)) * (1.0 - view.darkness);
    // Squared, so that it looks even: this is linear light.
    return vec4f(0.0, 0.0, 0.0, 1.0 - clear * clear);
}
