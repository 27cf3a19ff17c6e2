//! The machines that `wobble-cross-check` is built for and run on.

use crate::shell;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

/// Where the builds go.
pub const TARGET_DIR: &str = "target/cross";

/// The version of conda-forge's Rust that is fetched when ours has no source for its library.
const FETCHED_RUST: &str = "1.95.0";

/// As in `host-3ds`, so that what is checked and counted is what a console runs.
const CONSOLE_PROFILE: [&str; 5] = [
    "profile.release.lto=false",
    "profile.release.package.taffy.opt-level=0",
    "profile.release.package.wobble-flexbox.opt-level=1",
    "unstable.profile-rustflags=true",
    "profile.release.package.wobble-flexbox.rustflags=\
     ['-Cno-prepopulate-passes', '-Cpasses=always-inline mergefunc globaldce']",
];

pub struct Machine {
    pub name: &'static str,
    build: Build,
    /// The command that runs its programs, if this computer cannot.
    emulator: &'static [&'static str],
    flushes_to_zero: bool,
}

enum Build {
    /// For this computer, with this profile.
    Native(&'static str),
    /// For this target, with no `std`.
    Bare(&'static str),
}

/// The machine that the others are compared with.
pub const REFERENCE: Machine = Machine {
    name: "release",
    build: Build::Native("release"),
    emulator: &[],
    flushes_to_zero: false,
};

pub const ARM11: Machine = Machine {
    name: "arm11",
    build: Build::Bare("armv6k-nintendo-3ds"),
    emulator: &["qemu-arm", "-cpu", "arm11mpcore"],
    flushes_to_zero: true,
};

pub const OTHERS: [Machine; 5] = [
    Machine { name: "debug", build: Build::Native("unoptimised"), ..REFERENCE },
    Machine { name: "flush-to-zero", flushes_to_zero: true, ..REFERENCE },
    Machine {
        name: "aarch64",
        build: Build::Bare("aarch64-unknown-none"),
        emulator: &["qemu-aarch64"],
        ..REFERENCE
    },
    Machine {
        name: "wasm32",
        build: Build::Bare("wasm32-unknown-unknown"),
        emulator: &["node", "tools/cross-check/run-wasm.js"],
        ..REFERENCE
    },
    ARM11,
];

impl Machine {
    pub fn build(&self) -> Result<()> {
        let mut cargo = match self.build {
            Build::Native(profile) => shell::cargo(&format!("build --profile {profile}")),
            Build::Bare(target) => bare_release(target)?,
        };
        cargo.args(["--quiet", "--package", "wobble-cross-check", "--target-dir", TARGET_DIR]);
        shell::run(&mut cargo).with_context(|| format!("cannot build for {}", self.name))
    }

    /// What `wobble-cross-check` prints for a job on a file, with more arguments for the emulator.
    pub fn run(&self, job: &str, file: &Path, emulator_arguments: &[&str]) -> Result<String> {
        let program = self.program();
        let mut words = self.emulator.iter().chain(emulator_arguments).copied().chain([&*program]);
        let mut command = Command::new(words.next().unwrap_or_default());
        let mode = if self.flushes_to_zero { " flush" } else { "" };
        shell::ask(command.args(words), &format!("{job}{mode}\n{}", fs::read_to_string(file)?))
            .with_context(|| format!("cannot play {} on {}", file.display(), self.name))
    }

    fn program(&self) -> String {
        match self.build {
            Build::Native(profile) => format!("{TARGET_DIR}/{profile}/wobble-cross-check"),
            Build::Bare(target) => {
                let extension = match target.split('-').next() {
                    Some("wasm32") => ".wasm",
                    Some("armv6k") => ".elf",
                    _ => "",
                };
                format!("{TARGET_DIR}/{target}/release/wobble-cross-check{extension}")
            }
        }
    }
}

/// A release build for `target`, as the check and a console have it.
fn bare_release(target: &str) -> Result<Command> {
    let mut cargo = bare_cargo(target)?;
    let mut flags = String::from("-Cpanic=abort");
    if target.ends_with("3ds") {
        cargo.args(CONSOLE_PROFILE.iter().flat_map(|setting| ["--config", setting]));
        // The target would link with devkitPro, for the console's own system.
        flags += " -Clinker=rust-lld -Clinker-flavor=ld.lld";
    }
    cargo.args(["--release", "-Zbuild-std-features=compiler-builtins-mem"]).env("RUSTFLAGS", flags);
    Ok(cargo)
}

/// A `cargo build` that builds `core` and `alloc` for `target` too, so that no target need be
/// installed.
pub fn bare_cargo(target: &str) -> Result<Command> {
    let bin = toolchain_with_source()?.join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(bin.join("cargo"));
    cargo
        .env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?)
        // Left as cargo set it, this would have the other rustc load our own's libraries.
        .env_remove("LD_LIBRARY_PATH")
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["build", "--target", target, "-Zbuild-std=core,alloc"]);
    Ok(cargo)
}

/// Our own Rust if it has the `rust-src` component, or else conda-forge's, fetched once.
fn toolchain_with_source() -> Result<PathBuf> {
    let has_source = |root: &Path| root.join("lib/rustlib/src/rust/library").is_dir();
    let own =
        PathBuf::from(shell::ask(Command::new("rustc").args(["--print", "sysroot"]), "")?.trim());
    if has_source(&own) {
        return Ok(own);
    }
    let fetched = env::home_dir()
        .context("no home folder")?
        .join(format!(".cache/wobble/rust-{FETCHED_RUST}"));
    if !has_source(&fetched) {
        eprintln!("fetching Rust {FETCHED_RUST} and its source into {}", fetched.display());
        let packages = ["rust", "rust-src"].map(|name| format!("{name}={FETCHED_RUST}"));
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"]);
        shell::run(micromamba.arg(&fetched).args(packages))
            .context("Rust's source is missing: run `rustup component add rust-src`")?;
    }
    Ok(fetched)
}
