//! One table of the state hash of every tape and of every solid op script, with their revisions.
//!
//! These hashes leave out what is drawn, so new art needs no new revision.

use crate::revisions::{Row, assert_changes_raise_a_revision};
use std::{fs, path::Path};
use wobble_contracts::hash::StateHasher;
use wobble_core::REVISION;
use wobble_op_script::Script;

const TESTS: &str = env!("CARGO_MANIFEST_DIR");

/// The sorted names, without `suffix`, of the files in `folder` that end in it.
fn names_in(folder: &str, suffix: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(TESTS).join(folder)).unwrap();
    let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.strip_suffix(suffix)?.into())).collect();
    names.sort();
    names
}

fn play_tape(name: String) -> Row {
    let (tape, mut run) = crate::start(&name);
    let mut states = StateHasher::new();
    for input in tape.inputs() {
        states.add(&run.step(&input).state);
    }
    let app_revision = Some(run.app().revision());
    Row { name, hash: states.finish(), core_revision: REVISION, app_revision }
}

fn run_script(name: String) -> Row {
    let mut script = Script::new();
    let mut states = StateHasher::new();
    for line in fs::read_to_string(format!("{TESTS}/scenes/{name}.ops")).unwrap().lines() {
        let result = script.run_line_with(line, &mut String::new(), &mut |engine| {
            states.add(&engine.physics.state_hash());
        });
        result.unwrap();
    }
    let name = format!("{name}.ops");
    Row { name, hash: states.finish(), core_revision: REVISION, app_revision: None }
}

fn stored_rows() -> Vec<Row> {
    let file = format!("{TESTS}/golden/snapshots/golden__state_hashes__table.snap");
    let snapshot = fs::read_to_string(file).unwrap();
    // The table follows insta's header, which ends with a line of three dashes.
    let (_, table) = snapshot.rsplit_once("---").unwrap();
    let lines = table.trim().lines();
    lines.map(|line| Row::parse(line).unwrap_or_else(|| panic!("not a row: {line}"))).collect()
}

#[test]
fn a_state_hash_changes_only_with_a_revision() {
    let tapes = names_in("tapes", ".tape.json").into_iter().map(play_tape);
    let scripts = names_in("scenes", ".ops").into_iter().filter(|name| name.starts_with("solid-"));
    let rows: Vec<_> = tapes.chain(scripts.map(run_script)).collect();

    // This comes before the snapshot, so that `INSTA_UPDATE=always` cannot store a refused hash.
    assert_changes_raise_a_revision(&stored_rows(), &rows);
    let table: String = rows.iter().map(|row| format!("{row}\n")).collect();
    insta::assert_snapshot!("table", table);
}
