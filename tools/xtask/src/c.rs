//! `cargo xtask c`: the C library's tests, and then the library as its guide builds it.

use crate::{machine, shell};
use anyhow::{Result, ensure};
use std::process::Command;

const TEST: &str = "test --locked --package wobble-c --all-features";
const BUILD: &str = "--quiet --locked --package wobble-c --profile c";
const CORTEX_M4: &str = "thumbv7em-none-eabihf";
const SCENE: &str = "bindings/c/tests/c/bare.c";
const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror -I bindings/c/include";

pub fn write_header() -> Result<()> {
    shell::run(shell::cargo(&format!("{TEST} header")).env("WRITE_HEADER", "1"))
}

pub fn check() -> Result<()> {
    shell::run(&mut shell::cargo(TEST))?;
    shell::run(&mut shell::cargo(&format!("build {BUILD}")))?;
    shell::run(
        machine::bare_cargo(CORTEX_M4)?
            .args(BUILD.split(' '))
            .args(["--target-dir", machine::TARGET_DIR])
            .arg("-Zbuild-std-features=compiler-builtins-mem"),
    )?;

    run(&format!(
        "c++ -std=c++11 {WARNINGS} -x c++ {SCENE} -L target/c -lwobble -o target/c/scene"
    ))?;
    // With no C library, the link proves that the engine needs none.
    run(&format!(
        "arm-none-eabi-gcc -std=c99 -Os -mcpu=cortex-m4 -mfloat-abi=hard -ffreestanding -nostdlib \
         {WARNINGS} {SCENE} -L {}/{CORTEX_M4}/c -lwobble -Wl,--gc-sections,-z,noexecstack \
         -o target/c/scene.elf",
        machine::TARGET_DIR
    ))?;
    let here = run("target/c/scene")?;
    // qemu's user mode has no Cortex-M4 that starts, and a Cortex-A15 runs the same instructions.
    let there = run("qemu-arm -cpu cortex-a15 target/c/scene.elf")?;
    ensure!(here == there, "the scene's hash is {here} here, and {there} in the Cortex-M4's build");
    print!("{}", run("arm-none-eabi-size target/c/scene.elf")?);
    Ok(())
}

/// Runs a command line that has no quotes, and returns what it prints.
fn run(line: &str) -> Result<String> {
    let mut words = line.split(' ');
    shell::output(Command::new(words.next().unwrap_or_default()).args(words), "")
}
