//! `babalint-bindgen MODULE.wasm FOLDER` writes `babalint.js` and `babalint_bg.wasm` there.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("give a module and a folder");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("babalint")
        .no_modules(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
