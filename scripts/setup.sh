# shellcheck shell=bash
# Functions that install missing packages and tools. The other scripts and .ci/run source this file.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"

# Debian packages. winit and wgpu open their libraries at run time, so the linker does not ask for them.
BUILD_PACKAGES=(build-essential ca-certificates curl pkg-config libudev-dev libasound2-dev)
PLAY_PACKAGES=("${BUILD_PACKAGES[@]}" libvulkan1 mesa-vulkan-drivers libwayland-client0 libx11-xcb1
    libxcursor1 libxi6 libxkbcommon-x11-0 libopenxr-loader1)
# shellcheck disable=SC2034  # read by the scripts that source this one
TEST_PACKAGES=("${PLAY_PACKAGES[@]}" xvfb xdotool umockdev gir1.2-umockdev-1.0 python3-gi
    ffmpeg python3-venv iproute2 xauth dbus-bin dbus-daemon xprintidle)
# An upstream Node.js includes npm, and conflicts with Debian's npm package.
if ! command -v npm >/dev/null; then
    TEST_PACKAGES+=(nodejs npm)
fi

# For cargo's --config. Unoptimised, kanto compiles in a fraction of the time, and is quick enough for a short run.
# shellcheck disable=SC2034  # read by the scripts that source this one
UNOPTIMISED=profile.dev.package.kanto.opt-level=0

say() {
    echo "kanto: $*" >&2
}

as_root() {
    if [[ $EUID -eq 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "there is no sudo here. Run this as root, then try again: $*"
        exit 1
    fi
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian, so no packages are installed for you."
        say "If what follows fails, install your system's equivalents of: $*"
        return
    fi
    local package missing=()
    for package; do
        if [[ " $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null)" != *" installed "* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        say "installing with apt-get: ${missing[*]}"
        as_root sh -c "apt-get update -qq &&
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${missing[*]}"
    fi
}

# Third-party readers for our file formats. The tests look for them here, whatever cargo's target folder is.
READERS=$ROOT/target/readers

need_readers() {
    local python=(mcap==1.6.0 jsonschema==4.26.0) node=gltf-validator@2.0.0-dev.3.10
    local wanted="${python[*]} $node"
    if [[ $(cat "$READERS/installed" 2>/dev/null) == "$wanted" ]]; then
        return
    fi
    say "installing with pip and npm, in $READERS: $wanted"
    python3 -m venv --clear "$READERS/python"
    "$READERS/python/bin/pip" install --quiet --disable-pip-version-check "${python[@]}"
    npm install --prefix "$READERS" --no-save --no-audit --no-fund --ignore-scripts --loglevel error "$node"
    echo "$wanted" >"$READERS/installed"
}

# Where rustup cannot fetch the standard library for wasm, it is built from source.
WASM=wasm32-unknown-unknown

need_wasm_target() {
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"
    local sysroot
    sysroot=$ROOT/target/wasm-std-$(rustc --version | cut -d ' ' -f 2)
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$WASM ]] || { [[ ! -e $sysroot/built ]] && rustup target add "$WASM"; }; then
        return
    fi
    if [[ ! -e $sysroot/built ]]; then
        "$ROOT/scripts/rust-std" "$WASM" "$sysroot"
        touch "$sysroot/built"
    fi
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS+=" --sysroot $sysroot"
}

# Builds a cdylib example for the browser, and writes kanto.js and kanto_bg.wasm into a folder.
build_wasm() {
    local example=$1 folder=$2 cargo=(--manifest-path "$ROOT/Cargo.toml" --locked)
    cargo build "${cargo[@]}" --profile wasm --target "$WASM" --no-default-features --features web --example "$example"
    cargo run "${cargo[@]}" --package kanto-bindgen -- \
        "${CARGO_TARGET_DIR:-$ROOT/target}/$WASM/wasm/examples/$example.wasm" kanto "$folder"
}

# The browser that the site's tests drive, and the packages that drive it and check the scripts.
need_browser_tools() {
    command -v chromium >/dev/null || need_packages chromium
    if [[ ! $ROOT/web/node_modules/.package-lock.json -nt $ROOT/web/package-lock.json ]]; then
        npm ci --prefix "$ROOT/web" --no-audit --no-fund --ignore-scripts --loglevel error
    fi
}

rust_is_at_least() {
    local found
    found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || return 1
    [[ -n $found ]] && printf '%s\n' "$1" "$found" | sort --version-sort --check=quiet
}

# Leaves the user's default toolchain and shell profile as they are.
need_rust() {
    local wanted
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
    if rust_is_at_least "$wanted"; then
        return
    fi
    if ! command -v rustup >/dev/null; then
        if ! command -v apt-get >/dev/null; then
            say "install Rust $wanted or later (see https://rustup.rs), then try again."
            exit 1
        fi
        say "installing rustup, Rust's own installer, in ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$wanted"
    elif ! rustup run "$wanted" true 2>/dev/null; then
        say "installing Rust $wanted with rustup"
        rustup toolchain install --profile minimal "$wanted"
    fi
    export RUSTUP_TOOLCHAIN=$wanted
}
