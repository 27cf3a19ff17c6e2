//! Sets `cfg(bare)` for the targets that are built without `std`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(bare)");
    let os = std::env::var("CARGO_CFG_TARGET_OS");
    if matches!(os.as_deref(), Ok("horizon" | "none" | "unknown")) {
        println!("cargo::rustc-cfg=bare");
    }
}
