//! Work that memory cannot hold is refused, never aborted.

use crate::{CommandResult, TestDir};
use std::process::Command;

fn run_with_limit(dir: &TestDir, mebibytes: u32, arguments: &str) -> CommandResult {
    let script = format!("ulimit -v {} && exec \"$0\" {arguments}", mebibytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_wobble")]).current_dir(dir.path(""));
    shell.output().unwrap().into()
}

#[test]
fn a_large_export_is_refused_and_a_smaller_one_is_made() {
    let dir = TestDir::new();
    for output in ["--gif a.gif", "--pngs a"] {
        run_with_limit(&dir, 512, &format!("shot --size 8192x8192 {output}"))
            .expect(2, "cannot export at this --size: it needs");
    }
    run_with_limit(&dir, 256, "replay spill.json --scale 8 --gif a.gif")
        .expect(2, "cannot export at this --scale: it needs");
    assert_eq!(dir.files(), ["spill.json"]);
    run_with_limit(&dir, 512, "shot --fps 1 --set seconds=1 --gif a.gif --pngs a").success();
}

#[test]
fn a_large_tape_is_refused_and_a_smaller_one_is_played() {
    let dir = TestDir::new();
    let touches = vec!["[0,[1]]"; 1_000_000].join(",");
    dir.write("long.json", format!(r#"{{"v":2,"masks":[[0,1]],"touch":[{touches}]}}"#));
    run_with_limit(&dir, 64, "replay long.json").expect(2, "cannot read long.json: it needs");
    run_with_limit(&dir, 64, "replay spill.json --frames 1").success();
}
