//! `cargo xtask`: development tasks.

mod arm11;
mod c;
mod cross;
mod firmware;
mod machine;
mod random_scripts;
mod shell;
mod versions;
mod web;
mod wire;

use anyhow::{Result, bail};
use std::process::ExitCode;

const USAGE: &str = "\
cargo xtask art [--check]     bake apps/art/ into the atlas, or check that the baked copy is fresh
cargo xtask c [--header]      test the C library here and on a Cortex-M4, or rewrite its header
cargo xtask cross [--fault]   compare every frame's hashes on every target; --fault must fail
cargo xtask firmware          run the embedded-graphics menu on a Cortex-M4, and check its flash and RAM
cargo xtask versions          compare the bits of the oldest and the newest dependencies
cargo xtask web [--package]   build the npm package and the site, or only the package
cargo xtask bench [ARGS]      time Wobble beside its peers
cargo xtask bench --arm11 [--profile]
                              count the ARM11's instructions, and fail above tools/xtask/arm11-ceilings.txt

`c`, `cross`, `firmware`, `web` and `bench --arm11` need a Rust with the rust-src component.
To use another Rust than the one on the path, set WOBBLE_RUST to its folder.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    match arguments {
        ["art", rest @ ..] => {
            shell::run(shell::cargo("run --quiet --package wobble-art-baker --").args(rest))
        }
        ["c"] => c::check(),
        ["c", "--header"] => c::write_header(),
        ["cross"] => cross::check(machine::Mode::Hash),
        ["cross", "--fault"] => cross::check(machine::Mode::HashWithFault),
        ["firmware"] => firmware::check(),
        ["versions"] => versions::check(),
        ["web"] => web::build_site(),
        ["web", "--package"] => web::build_package(),
        ["bench", "--arm11"] => arm11::check(arm11::Detail::Totals),
        ["bench", "--arm11", "--profile"] => arm11::check(arm11::Detail::Profile),
        ["bench", rest @ ..] => {
            shell::run(shell::cargo("run --quiet --release --package wobble-bench --").args(rest))
        }
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no task `{}`; there are:\n{USAGE}", arguments.join(" ")),
    }
}
