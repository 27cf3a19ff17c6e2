//! `cargo xtask versions`: the oldest and the newest accepted dependencies give the same bits.
//!
//! It builds `tools/version-probe` twice, as a user's project that knows nothing of Cargo.lock.

use crate::shell;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

const FOLDER: &str = "target/versions";

/// The crates that users build with dependencies of their own choice.
const LIBRARIES: [&str; 5] =
    ["wobble-contracts", "wobble-core", "wobble-flexbox", "wobble-kit", "wobble-replay"];

/// The dependencies are appended to it.
const MANIFEST: &str = r#"
[workspace]

[package]
name = "probe"
edition = "2024"

[[bin]]
name = "probe"
path = "../../tools/version-probe/src/main.rs"

[profile.dev]
debug = false
incremental = false

[dependencies]
wobble-contracts.path = "../../contracts"
wobble-core = { path = "../../core", features = ["solid"] }
wobble-kit.path = "../../apps/kit"
wobble-replay.path = "../../host-common/replay"
"#;

pub fn check() -> Result<()> {
    let bounds = lower_bounds()?;
    let oldest = probe("oldest", "=", &bounds)?;
    let newest = probe("newest", "^", &bounds)?;
    let differences: Vec<_> = (oldest.lines().zip(newest.lines()))
        .filter(|(old, new)| old != new)
        .filter_map(|(old, _)| old.split(' ').next())
        .collect();
    ensure!(differences.is_empty(), "the two builds differ in {}", differences.join(", "));
    println!("both pass the self-test, and their {} hashes are equal", oldest.lines().count());
    Ok(())
}

/// The oldest version that the libraries accept, for each of their dependencies from the registry.
fn lower_bounds() -> Result<BTreeMap<String, String>> {
    let metadata = shell::output(&mut shell::cargo("metadata --no-deps --format-version 1"), "")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    list(&metadata["packages"])
        .filter(|package| LIBRARIES.iter().any(|&name| package["name"] == name))
        .flat_map(|package| list(&package["dependencies"]))
        .filter(|dependency| dependency["kind"].is_null() && dependency["source"].is_string())
        .map(|dependency| {
            let [name, range] = ["name", "req"].map(|key| dependency[key].as_str().unwrap_or(""));
            let bound = lower_bound(range)
                .with_context(|| format!("{name} must accept compatible versions, not {range}"))?;
            Ok((name.to_owned(), bound))
        })
        .collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn lower_bound(range: &str) -> Option<String> {
    let numbers: Vec<_> = range.strip_prefix('^')?.split('.').chain(["0", "0"]).take(3).collect();
    Some(numbers.join("."))
}

/// Builds and runs the probe with `operator` before each bound, and returns what it prints.
fn probe(name: &str, operator: &str, bounds: &BTreeMap<String, String>) -> Result<String> {
    let requirements = bounds.iter().map(|(name, bound)| {
        format!("{name} = {{ version = \"{operator}{bound}\", default-features = false }}\n")
    });
    fs::create_dir_all(FOLDER)?;
    fs::write(
        format!("{FOLDER}/Cargo.toml"),
        MANIFEST.to_owned() + &String::from_iter(requirements),
    )?;
    let cargo = |arguments| {
        shell::output(shell::cargo(arguments).arg("--quiet").current_dir(FOLDER), "")
            .with_context(|| format!("the probe fails with the {name} dependencies"))
    };
    cargo("generate-lockfile")?;
    let tree = cargo("tree --depth 1 --prefix none")?;
    let versions: Vec<_> = tree.lines().filter(|line| !line.contains('(')).collect();
    println!("{name}: {}", versions.join(", "));
    cargo("run")
}

#[cfg(test)]
mod tests {
    use super::lower_bound;

    #[test]
    fn a_short_bound_is_completed_and_a_pin_is_refused() {
        assert_eq!(lower_bound("^2.9").unwrap(), "2.9.0");
        assert_eq!(lower_bound("^0.2.11").unwrap(), "0.2.11");
        assert_eq!(lower_bound("=0.2.15"), None);
    }
}
