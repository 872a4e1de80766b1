# shellcheck shell=bash
# Cross-compiles for Windows with MinGW. Sourced by bundle and check-windows, after setup.sh.

WINDOWS=x86_64-pc-windows-gnu
# shellcheck disable=SC2034  # read by the scripts that source this one
MINGW=x86_64-w64-mingw32

need_mingw() {
    need_packages gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
}

# Runs `cargo build` for Windows with these extra arguments, after installing the compiler and the standard library.
build_for_windows() {
    need_mingw
    need_rust
    local sysroot
    sysroot=$ROOT/target/windows/sysroot-$(rustc --version | cut -d ' ' -f 2)
    if [[ ! -d $(rustc --print sysroot)/lib/rustlib/$WINDOWS ]]; then
        if [[ ! -e $sysroot/complete ]] && ! rustup target add "$WINDOWS"; then
            say "rustup cannot fetch the standard library for Windows; building it from source"
            "$ROOT/scripts/rust-std" "$WINDOWS" "$sysroot"
            touch "$sysroot/complete"
        fi
        if [[ -e $sysroot/complete ]]; then
            export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="--sysroot $sysroot"
        fi
    fi
    cargo build --manifest-path "$ROOT/Cargo.toml" --locked --target "$WINDOWS" --target-dir "$ROOT/target" "$@"
}
