//! Compiles C programs against the debug library, which checks every overflow, and runs them.

use crate::header;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use wobble_contracts::wire::Key;
use wobble_op_script::Script;
use wobble_tests::compare::first_difference;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Cargo does not give a static library to its package's tests, so they ask for it.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = "build --quiet --package wobble-c --all-features --all-targets";
    run(Command::new(env!("CARGO")).args(build.split(' ')));
    Path::new(SCRATCH).join("../debug/libwobble.a")
});

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compile(source: &str) -> PathBuf {
    let program = Path::new(SCRATCH).join(Path::new(source).file_stem().unwrap());
    run(Command::new("cc")
        .args("-std=c99 -Wall -Wextra -Wpedantic -Werror -I include".split(' '))
        .args(["-I", SCRATCH, source])
        .arg(&*LIBRARY)
        .args(["-lm", "-o"])
        .arg(&program));
    program
}

/// The rows of the table in `ops.c`. A key's words are listed under the key's own name.
fn constant_rows() -> String {
    let mut rows = String::new();
    for set in header::sets() {
        for (name, number) in &set.members {
            let keys = Key::ALL.iter().filter(|key| key.word_value(name) == Some(*number));
            for group in keys.map(|key| key.name()).chain([set.prefix]) {
                rows += &format!("{{{group:?}, {name:?}, {}}},\n", set.constant(name));
            }
        }
    }
    rows
}

static OPS: LazyLock<PathBuf> = LazyLock::new(|| {
    fs::write(Path::new(SCRATCH).join("constants.inc"), constant_rows()).unwrap();
    compile("tests/c/ops.c")
});

/// Runs a script in C with each kind of views, and checks that it ends in the same state as in Rust.
fn run_script(path: &Path) -> [String; 2] {
    let mut script = Script::new();
    script.run(&fs::read_to_string(path).unwrap()).unwrap();
    let hash = format!("hash {:016x}\n", script.engine().physics.state_hash());
    [None, Some("callbacks")].map(|views| {
        let printed = run(Command::new(&*OPS).args(views).stdin(File::open(path).unwrap()));
        let answers = printed.strip_suffix(&hash);
        answers.unwrap_or_else(|| panic!("{} ends in another state", path.display())).into()
    })
}

#[test]
fn every_shared_case_passes() {
    let folder = fs::read_dir("../../tests/cases").unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        folder.filter(|path| path.extension().is_some_and(|it| it == "ops")).collect();
    assert_eq!(scripts.len(), 46);
    for path in scripts {
        let want = fs::read_to_string(path.with_extension("out")).unwrap();
        for got in run_script(&path) {
            if let Some(difference) = first_difference(&want, &got, 1.0) {
                panic!("{}: {difference}", path.display());
            }
        }
    }
}

#[test]
fn a_solid_world_has_the_same_bits_as_in_rust() {
    run_script(Path::new("../../tests/scenes/solid-joints.ops"));
}

#[test]
fn the_api_keeps_its_promises() {
    run(&mut Command::new(compile("tests/c/api.c")));
}

#[test]
fn the_example_overshoots_and_comes_to_rest() {
    let printed = run(&mut Command::new(compile("examples/menu.c")));
    let tops: Vec<i32> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert!(tops[0] < 0 && tops.iter().any(|&top| top > 50), "{tops:?}");
    assert_eq!(tops.last(), Some(&40));
}

#[test]
fn the_guide_shows_the_example() {
    let guide = fs::read_to_string("../../docs/c.md").unwrap();
    assert!(guide.contains(&fs::read_to_string("examples/menu.c").unwrap()));
}
