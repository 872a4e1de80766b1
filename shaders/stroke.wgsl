// Lines and dots with round ends, widened on the screen and smoothed by their distance from the middle.

// `scene::Stroke`.
struct Stroke {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) colour: vec4f,
    @location(3) width_metres: f32,
    @location(4) width_pixels: f32,
    @location(5) softness: f32,
    @location(6) internodes: f32,
}

// Strokes are cut off this far in front of the eye, just outside the near plane.
const NEAREST = 0.06;
// The least radius, in pixels. A thinner stroke would alias.
const MIN_RADIUS = 0.6;

struct StrokePixel {
    @builtin(position) clip: vec4f,
    // Pixels along the stroke from its start and across it from its middle, and its radius there.
    @location(0) place: vec3f,
    @location(1) colour: vec4f,
    // Its length in pixels, its softness, and its internodes.
    @location(2) @interpolate(flat) shape: vec3f,
}

// Clips the segment from `point` to `other` at the near limit, and returns the clipped `point`.
fn in_front(point: vec4f, other: vec4f) -> vec4f {
    if point.w >= NEAREST {
        return point;
    }
    return mix(point, other, (NEAREST - point.w) / (other.w - point.w));
}

@vertex
fn stroke_vertex(invocation: Invocation, stroke: Stroke) -> StrokePixel {
    let eye = eye_of(invocation);
    let whole_start = to_clip(eye, stroke.start);
    let whole_end = to_clip(eye, stroke.end);
    if max(whole_start.w, whole_end.w) <= NEAREST {
        return StrokePixel();
    }
    let start = in_front(whole_start, whole_end);
    let end = in_front(whole_end, whole_start);
    let span = (end.xy / end.w - start.xy / start.w) * 0.5 * view.size;
    let span_length = length(span);
    let along = select(vec2f(1.0, 0.0), span / span_length, span_length > 1e-3);

    let corner = quad_corner(invocation.vertex);
    let point = select(start, end, corner.x > 0.0);
    let width = stroke.width_metres * eye.focal_length / point.w + stroke.width_pixels * view.pixel_scale;
    let wanted = 0.5 * width;
    let radius = max(wanted, MIN_RADIUS);
    let out = corner * (radius + 0.5);
    let shift = (along * out.x + vec2f(-along.y, along.x) * out.y) * 2.0 / view.size;
    // With w = 1, interpolation is linear in screen space, as distances in pixels need.
    return StrokePixel(
        vec4f(point.xy / point.w + shift, point.z / point.w, 1.0),
        vec3f(out.x + select(0.0, span_length, corner.x > 0.0), out.y, radius),
        stroke.colour * wanted / radius,
        vec3f(span_length, stroke.softness, stroke.internodes),
    );
}

@fragment
fn stroke_fragment(pixel: StrokePixel) -> @location(0) vec4f {
    let off_line = length(vec2f(pixel.place.x - clamp(pixel.place.x, 0.0, pixel.shape.x), pixel.place.y));
    let crisp = saturate(pixel.place.z + 0.5 - off_line);
    let soft = saturate(1.0 - off_line / (pixel.place.z + 0.5));
    // Shades bamboo as a cylinder with nodes, once it is wide enough to show them.
    let across = pixel.place.y / pixel.place.z;
    let internode = pixel.shape.x / max(pixel.shape.z, 1e-3);
    let from_node = abs(fract(pixel.place.x / (internode + 1e-3) + 0.5) - 0.5) * internode;
    let node = saturate(0.22 * pixel.place.z + 0.5 - from_node);
    let modelled = (1.3 - 0.9 * across * across) * (1.0 - 0.6 * node);
    let shade = mix(1.0, modelled, min(pixel.shape.z, 1.0) * saturate(pixel.place.z - 0.8));
    return vec4f(pixel.colour.rgb * shade, pixel.colour.a) * mix(crisp, soft * soft, pixel.shape.y);
}
