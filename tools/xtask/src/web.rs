//! `cargo xtask web`: the wasm modules and the constants, and then what npm makes of them.

use crate::{machine, shell, wire};
use anyhow::Result;
use std::{fs, path::Path, process::Command};

const HOME: &str = "host-web";
const GENERATED: &str = "host-web/generated";
const TARGET: &str = "wasm32-unknown-unknown";
const TARGET_DIR: &str = "target/web";

/// Inlining across crates, before linking as well as after, lets more dead code be seen as dead.
const SMALL_FLAGS: &str =
    "--cfg=wobble_small -Zcross-crate-inline-threshold=always -Cllvm-args=-inline-threshold=15";

/// One wasm file.
struct Module {
    name: &'static str,
    package: &'static str,
    features: &'static str,
    goal: Goal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Small,
    Fast,
}

const CONTRACT: Module =
    Module { name: "contract", package: "wobble-web-engine", features: "", goal: Goal::Small };
const SOLID: Module =
    Module { name: "solid", package: "wobble-web-engine", features: "solid", goal: Goal::Fast };
const PLAYER: Module =
    Module { name: "player", package: "wobble-web-player", features: "", goal: Goal::Fast };

pub fn build_package() -> Result<()> {
    fs::create_dir_all(GENERATED)?;
    fs::write(format!("{GENERATED}/wire.ts"), wire::typescript())?;
    if is_stale("host-web/node_modules/.package-lock.json", "host-web/package-lock.json") {
        npm(&["ci", "--loglevel=error"])?;
    }
    CONTRACT.build()?;
    SOLID.build()?;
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
        let (profile, library, flags) = match self.goal {
            Goal::Small => ("web-small", ",optimize_for_size", SMALL_FLAGS),
            Goal::Fast => ("web", "", "-Ctarget-feature=+simd128"),
        };
        shell::run(
            machine::bare_cargo(TARGET)?
                .args(["--quiet", "--locked", "--profile", profile, "--target-dir", TARGET_DIR])
                .args(["--package", self.package, "--features", self.features])
                .arg(format!("-Zbuild-std-features=compiler-builtins-mem{library}"))
                .env("RUSTFLAGS", format!("-Zunstable-options -Cpanic=immediate-abort {flags}")),
        )?;
        let built =
            format!("{TARGET_DIR}/{TARGET}/{profile}/{}.wasm", self.package.replace('-', "_"));
        let shipped = format!("{GENERATED}/{}.wasm", self.name);
        if self.goal == Goal::Fast {
            fs::copy(built, shipped)?;
        } else if is_stale(&shipped, &built) {
            npm(&["run", "shrink", "--", &format!("../{built}"), "-o", &format!("../{shipped}")])?;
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
