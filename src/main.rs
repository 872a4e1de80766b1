//! The `kanto` program.

fn main() -> std::process::ExitCode {
    kanto::cli::main()
}
