//! Leaves a gap in the module's memory, between its stack and its data, for an inspector's data.

const STACK_BYTES: usize = 1 << 20;
/// `src/inspector/module.ts` has this number too, and checks that an inspector fits.
const GAP_BYTES: usize = 1 << 17;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=--global-base={}", STACK_BYTES + GAP_BYTES);
    }
    println!("cargo::rerun-if-changed=build.rs");
}
