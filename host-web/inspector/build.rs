//! Links the module to run in its engine's memory. The two never run at once, so they share a
//! stack. This module's data follows the stack, in a gap that the engine leaves.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=--import-memory");
        println!("cargo::rustc-link-arg=--export=__data_end");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
