//! Where an output may go, and what reaches it.

use crate::{CommandResult, TestDir};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::Stdio;

const SCENE: &str = "wobble-scene 1\nend\n";
/// Each command that writes a file, up to the file's name.
const EXPORTS: [&str; 4] = [
    "replay spill.json --frames 2 --hashes",
    "replay spill.json --frames 2 --png",
    "replay spill.json --frames 2 --gif",
    "shot --size 20x20 --fps 1 --set seconds=1 --gif",
];

#[test]
fn no_output_replaces_an_input_or_another_output_under_any_name() {
    let dir = TestDir::new();
    let tape = dir.read("spill.json");
    fs::create_dir(dir.path("empty")).unwrap();
    symlink("spill.json", dir.path("soft")).unwrap();
    symlink("out", dir.path("dangling")).unwrap();
    symlink(".", dir.path("here")).unwrap();
    fs::hard_link(dir.path("spill.json"), dir.path("hard")).unwrap();
    let before = dir.files();
    for name in ["./spill.json", "empty/../spill.json", "here/spill.json", "soft", "hard"] {
        dir.run(&format!("replay spill.json --png {name}")).expect(2, "both the tape and --png");
    }
    for name in ["./out", "empty/../out", "here/out", "dangling"] {
        dir.run(&format!("replay spill.json --png out --gif {name}"))
            .expect(2, "both --png and --gif");
    }
    dir.run("replay spill.json --png - --gif /dev/stdout").expect(2, "both --png and --gif");
    dir.run("shot --pngs empty --gif here/empty/0001.png")
        .expect(2, "inside empty, which is --pngs");
    dir.run("replay spill.json --hashes ok --gif nowhere/out")
        .expect(2, "cannot write nowhere/out");
    assert_eq!((dir.read("spill.json"), dir.files()), (tape, before));
    dir.run("replay spill.json --frames 1 --png /dev/null --hashes /dev/null").success();
}

#[cfg(target_os = "linux")]
#[test]
fn no_output_goes_among_the_apps_files() {
    let dir = TestDir::new();
    fs::create_dir_all(dir.path("data/wobble/sandbox")).unwrap();
    dir.write("data/wobble/sandbox/drawing.txt", "damaged, but mine");
    symlink("data/wobble/sandbox", dir.path("link")).unwrap();
    for command in EXPORTS.into_iter().chain(["--record", "shot --pngs", "shot --video"]) {
        for name in ["link/drawing.txt", "link/../lab/last.txt", "data/wobble/simulator.txt"] {
            dir.run(&format!("{command} {name}")).expect(2, "among the apps' own files");
        }
    }
    dir.run("play --data new --record new/sandbox/drawing.txt").expect(2, "the apps' own files");
    assert_eq!(dir.read("link/drawing.txt"), "damaged, but mine");
    dir.run("replay spill.json --frames 1 --hashes data/wobble/beside").success();
}

#[test]
fn a_scene_in_any_folder_is_not_replaced_but_an_older_export_is() {
    let dir = TestDir::new();
    dir.write("scene.txt", SCENE);
    for command in EXPORTS {
        dir.run(&format!("{command} scene.txt")).expect(2, "scene.txt was saved by an app");
    }
    assert_eq!(dir.read("scene.txt"), SCENE);
    for _ in 0..2 {
        dir.run("replay spill.json --frames 1 --hashes out").success();
    }
}

#[test]
fn standard_output_gets_the_bytes_of_the_file_and_nothing_else() {
    let dir = TestDir::new();
    for (command, name) in EXPORTS.into_iter().zip(["/dev/fd/1", "/dev/stdout", "-", "-"]) {
        let summary = dir.run(&format!("{command} out")).success();
        let piped = dir.command(&format!("{command} {name}")).output().unwrap();
        assert!(piped.stdout == fs::read(dir.path("out")).unwrap(), "{command} {name}");
        assert!(piped.stderr.ends_with(summary.as_bytes()));
    }
}

#[test]
fn hashes_sent_to_standard_output_are_added_to_the_log_that_it_is() {
    let dir = TestDir::new();
    dir.write("log", "earlier\n");
    let log = File::options().append(true).open(dir.path("log")).unwrap();
    let mut command = dir.command("replay spill.json --frames 1 --dump --hashes /dev/stdout");
    CommandResult::from(command.stdout(log).output().unwrap()).expect(0, "frames=1 ");
    let log = dir.read("log");
    let starts: Vec<_> = log.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(starts, ["earlier", "wobble-hashes", "0"]);
}

#[test]
fn the_next_export_removes_the_drafts_of_one_that_was_killed() {
    let dir = TestDir::new();
    fs::create_dir(dir.path("frames")).unwrap();
    // The pipe is not read past its first line, so the export cannot finish.
    let mut command = dir.command("shot --set seconds=30 --size 400x240 --pngs frames --gif -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).skip_until(b'\n').unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let count = || fs::read_dir(dir.path("frames")).unwrap().count();
    assert!(count() > 0);

    dir.run("shot --size 20x20 --fps 1 --set seconds=1 --pngs frames").success();
    assert!(count() == 1 && dir.path("frames/0001.png").exists());
}
