//! Gives the Windows program its icon, its version information and its manifest.

const ICON: &str = "assets/icon/kanto.ico";
const MANIFEST: &str = "assets/kanto.manifest";

fn main() {
    println!("cargo::rerun-if-changed={ICON}\ncargo::rerun-if-changed={MANIFEST}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon(ICON).set_manifest_file(MANIFEST);
    // The program works without them, and a type check from another system has no resource compiler.
    if let Err(error) = resources.compile_for("kanto") {
        println!("cargo::warning=kanto.exe will have no icon, because the resource compiler failed: {error}");
    }
}
