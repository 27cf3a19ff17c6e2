//! `cargo xtask firmware`: links the menu for a Cortex-M4, runs it under qemu, and measures it.

use crate::{machine, shell};
use anyhow::{Context, Result, ensure};
use std::process::Command;

const TARGET: &str = "thumbv7em-none-eabihf";
const QEMU: &str = "-machine mps2-an386 -display none -serial none -monitor none -semihosting";

// In bytes. Each is the figure in docs/microcontrollers.md plus at most 3%. Raise one only on purpose.
const FLASH_CEILING: u32 = 35_600;
const FLASH_WITHOUT_DRAWING_CEILING: u32 = 30 * 1024;
const STATIC_RAM_CEILING: u32 = 8_750;
const STACK_CEILING: u32 = 4_490;

pub fn check() -> Result<()> {
    let (flash_without_drawing, _) = sizes(&build(&["--no-default-features"])?)?;
    let firmware = build(&[])?;
    let (flash, static_ram) = sizes(&firmware)?;

    let mut qemu = Command::new("qemu-system-arm");
    let sent = shell::bytes(qemu.args(QEMU.split(' ')).args(["-kernel", &firmware]), "")?;
    let (pixels, stack) = sent.split_last_chunk().context("the firmware sent nothing")?;
    let mut desktop = shell::cargo("run --quiet --locked --package wobble-menu -- --pixels");
    ensure!(pixels == shell::bytes(&mut desktop, "")?, "the firmware draws other pixels");
    println!("the Cortex-M4 and this computer draw the same {} pixels", pixels.len() / 2);

    let rows = [
        ("flash", flash, FLASH_CEILING),
        ("flash without drawing", flash_without_drawing, FLASH_WITHOUT_DRAWING_CEILING),
        ("static RAM", static_ram, STATIC_RAM_CEILING),
        ("peak stack", u32::from_le_bytes(*stack), STACK_CEILING),
    ];
    for (name, bytes, ceiling) in rows {
        println!("{name:<22} {bytes:>6} bytes, of at most {ceiling:>6}");
    }
    for (name, bytes, ceiling) in rows {
        ensure!(bytes <= ceiling, "the {name} is over its ceiling in {}", file!());
    }
    Ok(())
}

/// Returns the path of the ELF file.
fn build(options: &[&str]) -> Result<String> {
    shell::run(
        machine::bare_cargo(TARGET)?
            .args(["--quiet", "--locked", "--package", "wobble-menu", "--profile", "firmware"])
            .args(["--target-dir", machine::TARGET_DIR])
            .args(options),
    )?;
    Ok(format!("{}/{TARGET}/firmware/wobble-menu", machine::TARGET_DIR))
}

/// The flash and the static RAM that an ELF file takes.
fn sizes(file: &str) -> Result<(u32, u32)> {
    let table = shell::output(Command::new("size").arg(file), "")?;
    let mut numbers = table.split_whitespace().filter_map(|word| word.parse::<u32>().ok());
    let mut next = || numbers.next().context("`size` printed no table");
    let [text, data, bss] = [next()?, next()?, next()?];
    Ok((text + data, data + bss))
}
