//! `wasm-bindgen --target web`, without the minutes that its whole command line takes to build.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, name, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: kanto-bindgen MODULE.wasm NAME FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
