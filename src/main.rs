//! The `kanto` program.

fn main() {}
