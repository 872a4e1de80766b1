// For a multiview pass, which runs each vertex shader once for each layer of its target. A device without
// multiview refuses any module that names `view_index`, so this cannot be a branch in `one_eye.wgsl`.

struct Invocation {
    @builtin(vertex_index) vertex: u32,
    @builtin(view_index) layer: u32,
}

fn eye_of(invocation: Invocation) -> Eye {
    return view.eyes[invocation.layer];
}

