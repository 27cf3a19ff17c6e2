//! Assembles the vertex shader with devkitPro's `picasso`.

use std::{env, path::Path, process::Command};

const SHADER: &str = "src/quad.v.pica";

fn main() {
    println!("cargo::rerun-if-changed={SHADER}");
    let devkitpro = env::var_os("DEVKITPRO").expect("DEVKITPRO should name devkitPro's folder");
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let status = Command::new(Path::new(&devkitpro).join("tools/bin/picasso"))
        .arg("--out")
        .arg(Path::new(&out_dir).join("quad.shbin"))
        .arg(SHADER)
        .status()
        .expect("picasso should be installed, as part of devkitPro's 3ds-dev");
    assert!(status.success(), "picasso refused {SHADER}");
}
