//! `cargo xtask web`: the wasm modules and the constants, and then what npm makes of them.

use crate::{machine, shell, wire};
use anyhow::Result;
use std::{fs, path::Path, process::Command};

const HOME: &str = "host-web";
const GENERATED: &str = "host-web/generated";
const TARGET: &str = "wasm32-unknown-unknown";
const TARGET_DIR: &str = "target/web";
const ENGINE: &str = "wobble-web-engine";
const INSPECTOR: &str = "wobble-web-inspector";

/// One wasm file.
struct Module {
    name: &'static str,
    package: &'static str,
    features: &'static str,
    /// The cargo profile, which says whether to optimise for size or for speed.
    profile: &'static str,
    /// Whether the module needs a browser with wasm's vector instructions.
    uses_simd: bool,
}

const CONTRACT: Module = Module {
    name: "contract",
    package: ENGINE,
    features: "",
    profile: "web-small",
    uses_simd: false,
};
const SOLID: Module =
    Module { name: "solid", package: ENGINE, features: "solid", profile: "web", uses_simd: true };
const SOFT: Module = Module { name: "soft", features: "soft", ..SOLID };
const PLAYER: Module = Module {
    name: "player",
    package: "wobble-web-player",
    features: "",
    profile: "web",
    uses_simd: true,
};

pub fn build_package() -> Result<()> {
    fs::create_dir_all(GENERATED)?;
    fs::write(format!("{GENERATED}/wire.ts"), wire::typescript())?;
    if is_stale("host-web/node_modules/.package-lock.json", "host-web/package-lock.json") {
        npm(&["ci", "--loglevel=error"])?;
    }
    CONTRACT.build()?;
    npm(&["run", "optimise:wasm"])?;
    SOLID.build()?;
    SOFT.build()?;
    npm(&["run", "build:package"])
}

pub fn build_site() -> Result<()> {
    build_package()?;
    PLAYER.build()?;
    npm(&["run", "build:site"])?;
    println!("the site is in {HOME}/site/dist; `npm --prefix {HOME} start` serves it");
    Ok(())
}

impl Module {
    fn build(&self) -> Result<()> {
        let Self { name, package, features, profile, uses_simd } = *self;
        let simd = if uses_simd { "-Ctarget-feature=+simd128" } else { "" };
        let mut outputs = vec![(package, name.to_owned())];
        // One build of the core serves an engine and its inspector, so they agree on its layout.
        if package == ENGINE {
            outputs.push((INSPECTOR, format!("{name}-inspector")));
        }
        shell::run(
            machine::bare_cargo(TARGET)?
                .args(["--quiet", "--locked", "--profile", profile, "--target-dir", TARGET_DIR])
                .args(outputs.iter().flat_map(|(package, _)| ["--package", package]))
                .args(["--features", features, "-Zbuild-std-features=compiler-builtins-mem"])
                .env("RUSTFLAGS", format!("-Zunstable-options -Cpanic=immediate-abort {simd}")),
        )?;
        for (package, name) in outputs {
            let file = package.replace('-', "_");
            let built = format!("{TARGET_DIR}/{TARGET}/{profile}/{file}.wasm");
            fs::copy(built, format!("{GENERATED}/{name}.wasm"))?;
        }
        Ok(())
    }
}

fn npm(arguments: &[&str]) -> Result<()> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    shell::run(Command::new(npm).arg("--silent").args(arguments).current_dir(HOME))
}

/// Whether `made` is missing, or older than what it is made from.
fn is_stale(made: &str, from: &str) -> bool {
    let changed = |file| Path::new(file).metadata().and_then(|about| about.modified()).ok();
    changed(made) < changed(from)
}
