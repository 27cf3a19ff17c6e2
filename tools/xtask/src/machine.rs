//! The machines that `wobble-cross-check` is built for and run on.

use crate::shell;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

/// Where the builds go.
pub const TARGET_DIR: &str = "target/cross";

/// These settings match `host-3ds`, so the code that is checked is the code that a console runs.
const CONSOLE_PROFILE: [&str; 7] = [
    "profile.release.rustflags=['-Ctarget-cpu=mpcorenovfp']",
    "profile.release.build-override.rustflags=[]",
    "profile.release.lto=false",
    "profile.release.package.taffy.opt-level=0",
    "profile.release.package.wobble-flexbox.opt-level=1",
    "unstable.profile-rustflags=true",
    "profile.release.package.wobble-flexbox.rustflags=\
     ['-Cno-prepopulate-passes', '-Cpasses=always-inline mergefunc globaldce']",
];

/// What kind of file a machine is given to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    Ops,
    Tape,
}

impl InputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Ops => "ops",
            Self::Tape => "tape",
        }
    }
}

/// What a machine does with the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Print every frame's hashes.
    Hash,
    /// Print the hashes, but flip one bit of the rounding mode from frame 100 on.
    HashWithFault,
    /// Print every frame's instruction count. Only the ARM11 can do this.
    Count,
}

/// One way to build and run `wobble-cross-check`.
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

    /// Runs `wobble-cross-check` on a file, and returns what it prints.
    pub fn run(&self, kind: InputKind, file: &Path, mode: Mode) -> Result<String> {
        self.run_with(kind, file, "", mode)
    }

    /// As [`run`](Self::run), with `appendix` after the file's own text.
    pub fn run_with(
        &self,
        kind: InputKind,
        file: &Path,
        appendix: &str,
        mode: Mode,
    ) -> Result<String> {
        let program = self.program();
        let plugin = format!("{TARGET_DIR}/release/libwobble_qemu_counter.so");
        let mut command_line = self.emulator.to_vec();
        let mut options = vec![kind.name()];
        match mode {
            Mode::Hash => {}
            Mode::HashWithFault => options.push("fault"),
            Mode::Count => {
                options.push("count");
                command_line.extend(["-plugin", &plugin]);
            }
        }
        if self.flushes_to_zero {
            options.push("flush");
        }
        command_line.push(&program);

        let input = format!("{}\n{}{appendix}", options.join(" "), fs::read_to_string(file)?);
        shell::output(Command::new(command_line[0]).args(&command_line[1..]), &input)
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

/// A `cargo build --release` for a target with no `std`.
fn bare_release(target: &str) -> Result<Command> {
    let mut cargo = bare_cargo(target)?;
    let mut flags = String::from("-Cpanic=abort");
    if target.ends_with("3ds") {
        cargo.args(CONSOLE_PROFILE.iter().flat_map(|setting| ["--config", setting]));
        // By default this target links with devkitPro, but qemu needs a plain ELF file.
        flags += " -Clinker=rust-lld -Clinker-flavor=ld.lld";
    }
    cargo.args(["--release", "-Zbuild-std-features=compiler-builtins-mem"]).env("RUSTFLAGS", flags);
    Ok(cargo)
}

/// A `cargo build` that builds `core` and `alloc` for `target` too, so that no target need be
/// installed.
pub fn bare_cargo(target: &str) -> Result<Command> {
    let bin = sysroot_with_source()?.join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(bin.join("cargo"));
    cargo
        .env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?)
        // Cargo sets this, and it would make another rustc load this toolchain's libraries.
        .env_remove("LD_LIBRARY_PATH")
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["build", "--target", target, "-Zbuild-std=core,alloc"]);
    Ok(cargo)
}

/// The sysroot of the Rust that `WOBBLE_RUST` names, or else of the Rust on the path.
fn sysroot_with_source() -> Result<PathBuf> {
    let sysroot: PathBuf = match env::var_os("WOBBLE_RUST") {
        Some(folder) => folder.into(),
        None => {
            shell::output(Command::new("rustc").args(["--print", "sysroot"]), "")?.trim().into()
        }
    };
    ensure!(
        sysroot.join("lib/rustlib/src/rust/library").is_dir(),
        "the Rust in {} has no source for its standard library. Run `rustup component add \
         rust-src`, or set WOBBLE_RUST to the folder of a Rust that has it (.ci/run keeps one \
         in ~/.cache/wobble)",
        sysroot.display()
    );
    Ok(sysroot)
}
