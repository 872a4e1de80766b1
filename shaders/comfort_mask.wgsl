// Darkens a headset's picture: a vignette while the player is being moved, and the whole picture for a cut.
// Peripheral vision gives most of the false sense of motion that causes sickness.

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
fn mask_vertex(invocation: Invocation) -> ComfortMask {
    let eye = eye_of(invocation);
    let clip = vec4f(quad_corner(invocation.vertex) * 2.0 + 1.0, 0.0, 1.0);
    // A headset's frustums are asymmetric, so the line of sight is not the picture's centre. Clip w is the depth
    // along it.
    let ahead = transpose(eye.clip_from_world)[3].xyz;
    return ComfortMask(clip, (eye.ray_from_clip * clip).xyz, ahead);
}

@fragment
fn mask_fragment(mask: ComfortMask) -> @location(0) vec4f {
    let angle = acos(saturate(dot(normalize(mask.ray), mask.ahead)));
    let edge = mix(OPEN, CLOSED, view.vignette);
    let clear = (1.0 - smoothstep(edge - FEATHER, edge + FEATHER, angle)) * (1.0 - view.darkness);
    // Squared, so that it looks even: this is linear light.
    return vec4f(0.0, 0.0, 0.0, 1.0 - clear * clear);
}
