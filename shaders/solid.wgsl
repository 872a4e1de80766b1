// The performers and the player's bamboo, which are seen close and so are shaded at each pixel.
//
// The lights are summed into one strength and one direction: at each pixel, or at the lowest quality at each vertex.

// `scene::textures::Pattern`.
const COAT_LAYER = 3u;
const SHIRT_LAYER = 27u;
const FACE_LAYER = 30u;
// The direction of the bounce light. It is off to one side, because light from straight below would leave the arms
// flat.
const BOUNCE_FROM = vec3f(-0.8, -0.5, -0.33);

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) to_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // Centroid interpolation keeps a sample on a thin triangle's edge from extrapolating these.
    @location(3) @interpolate(perspective, centroid) colour: vec4f,
    @location(4) @interpolate(perspective, centroid) light: vec4f,
    @location(5) @interpolate(flat) finish: vec4f,
    @location(6) in_shadow_map: vec4f,
    @location(7) position: vec3f,
    // Only the pixels whose dither is in this range are drawn.
    @location(8) @interpolate(flat) dither: vec2f,
}

@vertex
fn solid_vertex(invocation: Invocation, vertex: Vertex) -> Surface {
    return surface_at(eye_of(invocation), vertex);
}

@vertex
fn figure_vertex(invocation: Invocation, at_rest: Vertex, figure: Figure) -> Surface {
    var vertex = skinned(at_rest, figure);
    let layer = u32(255.0 * at_rest.finish.x + 0.5);
    vertex.finish.x += figure.top.a * f32(layer == COAT_LAYER || layer == SHIRT_LAYER);
    vertex.finish.x += figure.bottom.a * f32(layer == FACE_LAYER);
    if layer == SHIRT_LAYER {
        vertex.colour = vec4f(vertex.colour.r * figure.top.rgb + vertex.colour.g * figure.bottom.rgb, vertex.colour.a);
    }
    vertex.colour *= vec4f(vec3f(figure.brightness), figure.opacity);
    // A wave runs round the coat's hem.
    let looseness = f32(layer == COAT_LAYER) * saturate(-8.0 * at_rest.position.y);
    let wave = sin(3.0 * view.time + 14.0 * at_rest.position.x + 9.0 * at_rest.position.z + 90.0 * figure.girth);
    vertex.position += vertex.normal * looseness * 0.009 * (1.0 + wave);
    var surface = surface_at(eye_of(invocation), vertex);
    surface.dither = figure.dither;
    return surface;
}

fn surface_at(eye: Eye, vertex: Vertex) -> Surface {
    var light = vec4f(0.0);
    if !RICH {
        light = lantern_light(vertex.position);
    }
    return Surface(
        to_clip(eye, vertex.position),
        eye.position - vertex.position,
        vertex.normal,
        vertex.uv,
        vertex.colour,
        light,
        vertex.finish,
        shadow_coordinates(vertex.position, vertex.normal),
        vertex.position,
        vec2f(0.0, 1.0),
    );
}

@fragment
fn solid_fragment(surface: Surface) -> @location(0) vec4f {
    let layer = i32(surface.finish.x * 255.0 + 0.5);
    let texel = surface.colour * textureSample(patterns, texture_sampler, surface.uv, layer);
    let range = length(surface.to_eye);
    let opacity = texel.a * smoothstep(view.near_fade.x, view.near_fade.y, range);
    // The R2 sequence.
    let dither = fract(dot(floor(surface.clip.xy), vec2f(0.7548777, 0.5698403)));
    if opacity < 0.01 || dither < surface.dither.x || dither >= surface.dither.y {
        discard;
    }
    let albedo = to_linear(texel.rgb);
    let normal = normalize(surface.normal);
    let to_eye = surface.to_eye / range;
    var light = surface.light;
    if RICH {
        light = lantern_light(surface.position);
    }
    let to_light = light.xyz;

    // The lanterns are a broad source, and the road throws some of their light back up.
    let wrapped = saturate(0.5 + 0.5 * dot(normal, to_light));
    let bounced = 0.5 + 0.5 * dot(normal, BOUNCE_FROM);
    // Among the lanterns their light has no direction, and comes from close by.
    let among = saturate(1.0 - 3.0 * dot(to_light, to_light));
    let diffuse = 0.035 + 0.6 * bounced * bounced + 1.05 * wrapped * wrapped + 0.45 * among;
    let highlight = pow(saturate(dot(reflect(-to_eye, normal), to_light)), 10.0) * surface.finish.y;
    let grazing = 1.0 - saturate(dot(normal, to_eye));
    let rim = grazing * grazing * wrapped * surface.finish.w;
    let reflected = albedo * (diffuse + 2.2 * rim) + 0.3 * highlight + 0.1 * rim;

    let glow = 2.0 * surface.finish.z;
    // The lanterns' shadows are too soft to show on a body.
    let sun = sunlight(normal);
    var shaded = vec3f(0.0);
    if sun.g > 0.0 {
        shaded = sun * shadow_at(surface.in_shadow_map);
    }
    let lit = LANTERN_LIGHT * light.w * reflected + albedo * (ambient_light(normal) - shaded + glow);
    let haze = aerial_perspective(range);
    return vec4f(lit * haze.w + haze.rgb, opacity);
}
