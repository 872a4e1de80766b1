// For a pass that draws one picture.

struct Invocation {
    @builtin(vertex_index) vertex: u32,
}

fn eye_of(invocation: Invocation) -> Eye {
    return view.eyes[0];
}

