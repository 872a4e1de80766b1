// From linear light to the target: clean and clamp, bloom, tone map, dither.
//
// The source is declared by `one_layer.wgsl` or `two_layers.wgsl`.

// Nothing in the scene is brighter than a few flames on top of each other.
const BRIGHTEST = 32.0;
// The share of each bloom level that comes from the wider levels under it.
const SPREAD = 0.66;
// The share of all light that is scattered into the bloom.
const BLOOM = 0.1;

// For a picture drawn with one sample a pixel.
override SMOOTH_EDGES: bool;
// For a target that does not encode to sRGB itself.
override ENCODE_SRGB: bool;
// For an equirectangular panorama.
override SPHERICAL: bool;

const PI = 3.14159265;
// As in `render/composite.rs`.
const OVERSCAN = 1.02;

@group(0) @binding(1) var source_sampler: sampler;
@group(1) @binding(0) var bloom: texture_2d<f32>;

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) layer: u32,
}

// A corner of one triangle over the whole viewport.
fn screen_corner(vertex: u32, layer: u32) -> Pixel {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Pixel(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv, layer);
}

@vertex
fn full_screen_vertex(invocation: Invocation) -> Pixel {
    return screen_corner(invocation.vertex, layer_of(invocation));
}

// One NaN would spread through the bloom into a black block. A compiler may assume that floats are never
// NaN, so this looks at the bits: those of a NaN or of a negative number are above infinity's.
fn clean(light: vec3f) -> vec3f {
    let broken = bitcast<vec3u>(light) > vec3u(0x7f800000u);
    return select(min(light, vec3f(BRIGHTEST)), vec3f(0.0), broken);
}

fn tap(pixel: Pixel, offset: vec2f) -> vec3f {
    return clean(read_source(pixel.uv + offset, pixel.layer));
}

// The direction that a point of a panorama shows. The middle of the picture is −z.
fn direction_at(uv: vec2f) -> vec3f {
    let longitude = (uv.x - 0.5) * 2.0 * PI;
    let latitude = (0.5 - uv.y) * PI;
    return vec3f(cos(latitude) * sin(longitude), sin(latitude), -cos(latitude) * cos(longitude));
}

// Within half a texel of a pole, the next row is the same row, half a turn away. This is that row's weight.
fn beyond_the_pole(uv: vec2f, rows: u32) -> f32 {
    return saturate(0.5 - min(uv.y, 1.0 - uv.y) * f32(rows));
}

// A tap of the bloom. In a panorama the offset is measured on the sphere, so that a glow is round even overhead.
fn bloom_tap(pixel: Pixel, offset: vec2f) -> vec3f {
    if !SPHERICAL {
        return tap(pixel, offset);
    }
    let ahead = direction_at(pixel.uv);
    let east = direction_at(vec2f(pixel.uv.x + 0.25, 0.5));
    let moved = normalize(ahead + PI * (2.0 * offset.x * east + offset.y * cross(ahead, east)));
    let uv = vec2f(atan2(moved.x, -moved.z) / (2.0 * PI) + 0.5, acos(clamp(moved.y, -1.0, 1.0)) / PI);
    let beyond = beyond_the_pole(uv, textureDimensions(source).y);
    return clean(mix(read_source(uv, pixel.layer), read_source(uv + vec2f(0.5, 0.0), pixel.layer), beyond));
}

// The mean of four bilinear taps, `reach` texels of the source along each diagonal.
fn blurred(pixel: Pixel, reach: f32) -> vec3f {
    let step = reach / vec2f(textureDimensions(source));
    let flipped = vec2f(step.x, -step.y);
    return 0.25 * (bloom_tap(pixel, -step) + bloom_tap(pixel, step) + bloom_tap(pixel, -flipped) + bloom_tap(pixel, flipped));
}

@fragment
fn downsample(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(blurred(pixel, 0.9), 1.0);
}

@fragment
fn upsample(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(blurred(pixel, 0.7), SPREAD);
}

// Like `full_screen_vertex`, but `layer` is the number of a face of the cube.
@vertex
fn face_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) face: u32) -> Pixel {
    return screen_corner(vertex, face);
}

// A direction in the frame of a face: ahead, right, behind, left, up or down.
fn seen_from_face(d: vec3f, face: u32) -> vec3f {
    switch face {
        case 0u: { return d; }
        case 1u: { return vec3f(d.z, d.y, -d.x); }
        case 2u: { return vec3f(-d.x, d.y, -d.z); }
        case 3u: { return vec3f(-d.z, d.y, d.x); }
        case 4u: { return vec3f(d.x, d.z, -d.y); }
        default: { return vec3f(d.x, -d.z, d.y); }
    }
}

// Copies one face of the cube to its part of a panorama.
@fragment
fn project(pixel: Pixel) -> @location(0) vec4f {
    let seen = seen_from_face(direction_at(pixel.uv), pixel.layer);
    if max(abs(seen.x), abs(seen.y)) > -1.001 * seen.z {
        discard;
    }
    return vec4f(clean(read_source(0.5 + vec2f(seen.x, -seen.y) / (-2.0 * OVERSCAN * seen.z), 0u)), 1.0);
}

// Exponential tone mapping on each channel, as on film, so the brightest gold runs through yellow to white. It is
// linear in the shadows.
fn tone_map(light: vec3f) -> vec3f {
    return 1.0 - exp(-light);
}

// Roughly how bright a colour looks, from 0 to 1.
fn lightness(light: vec3f) -> f32 {
    return light.g / (0.25 + light.g);
}

// The light at a point, blurred along any edge there, after Lottes's FXAA. It stands in for
// multisampling, which triples the cost of a frame on a software renderer.
fn smoothed(pixel: Pixel) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let centre = tap(pixel, vec2f(0.0));
    // Three corners of a triangle round the point: the fewest that give a gradient.
    let above = lightness(tap(pixel, vec2f(0.0, -0.8) * texel));
    let left = lightness(tap(pixel, vec2f(-0.69, 0.4) * texel));
    let right = lightness(tap(pixel, vec2f(0.69, 0.4) * texel));
    let along = vec2f(above - 0.5 * (left + right), 0.87 * (right - left));
    let contrast = length(along);
    let step = along * (0.9 * smoothstep(0.03, 0.12, contrast) / max(contrast, 1e-3)) * texel;
    return (centre + tap(pixel, -step) + tap(pixel, step)) / 3.0;
}

fn encode_srgb(colour: vec3f) -> vec3f {
    return select(1.055 * pow(colour, vec3f(1.0 / 2.4)) - 0.055, 12.92 * colour, colour < vec3f(0.0031308));
}

@fragment
fn finish(pixel: Pixel) -> @location(0) vec4f {
    var light: vec3f;
    if SMOOTH_EDGES {
        light = smoothed(pixel);
    } else {
        light = tap(pixel, vec2f(0.0));
    }
    var scattered = textureSampleLevel(bloom, source_sampler, pixel.uv, 0.0).rgb;
    if SPHERICAL {
        let opposite = textureSampleLevel(bloom, source_sampler, pixel.uv + vec2f(0.5, 0.0), 0.0).rgb;
        scattered = mix(scattered, opposite, beyond_the_pole(pixel.uv, textureDimensions(bloom).y));
    }
    let mapped = tone_map(mix(light, scattered, BLOOM));
    // Jimenez's interleaved gradient noise, one step of an 8-bit sRGB target strong, against banding.
    let noise = fract(52.9829189 * fract(dot(pixel.position.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    let dithered = saturate(mapped + noise * (2.0 / 255.0) * sqrt(mapped));
    return vec4f(select(dithered, encode_srgb(dithered), ENCODE_SRGB), 1.0);
}
