// The shadow map: only the depth of each thing, as the light sees it.

fn in_shadow_map(position: vec3f) -> vec4f {
    return view.shadow.clip_from_world * vec4f(position, 1.0);
}

@vertex
fn solid_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return in_shadow_map(vertex.position);
}

@vertex
fn figure_shadow(at_rest: Vertex, figure: Figure) -> @builtin(position) vec4f {
    // A figure that is fading shrinks to his pelvis, so that his shadow does not pop.
    return in_shadow_map(mix(bone(figure.skeleton, 0u).shift, skinned(at_rest, figure).position, figure.opacity));
}

// The first fields and the size of a `scene::lantern::LanternInstance`.
struct LanternPlace {
    @location(5) world_from_lantern: vec4f,
    @location(6) centre: vec3f,
    @location(11) size: vec2f,
}

@vertex
fn lantern_shadow(vertex: Vertex, lantern: LanternPlace) -> @builtin(position) vec4f {
    return in_shadow_map(lantern.centre + rotate(lantern.world_from_lantern, vertex.position * lantern.size.xyx));
}
