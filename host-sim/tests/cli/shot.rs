use crate::TestDir;
use crate::export::{play_gif, read_png};
use std::fs;

const BRIEF: &str = "shot --size 90x160 --fps 5 --set seconds=1";

#[test]
fn the_same_seed_and_shot_give_the_same_frames_and_others_do_not() {
    let dir = TestDir::new();
    let film = |folder: &str, more: &str| {
        let summary = dir.run(&format!("{BRIEF} --pngs {folder} {more}")).success();
        (summary, fs::read(dir.path(folder).join("0005.png")).unwrap())
    };
    let first = film("a", "--set seed=4 --set shot=crane");
    assert!(first.0.starts_with("frames=5 hash="));
    assert!(first == film("b", "--set seed=4 --set shot=crane"));
    assert!(first.1 != film("c", "--set seed=5 --set shot=crane").1);
    assert!(first.1 != film("d", "--set seed=4 --set shot=push").1);
    let jelly = film("jelly", "--set scene=jelly");
    assert!(jelly == film("e", "jelly") && jelly != first);
    assert_eq!(fs::read_dir(dir.path("a")).unwrap().count(), 5);
    assert_eq!(read_png(&dir, "a/0001.png").0, [90, 160]);
}

#[test]
fn a_gif_of_a_saved_scene_lasts_as_long_as_its_shot_and_shows_what_the_pngs_do() {
    let dir = TestDir::new();
    dir.write("mine.txt", include_str!("../../../apps/lab/tests/samples/v1.txt"));
    dir.run("shot mine.txt --size 200x120 --fps 2 --gif mine.gif --pngs frames").success();
    let (size, delays, shown) = play_gif(&dir, "mine.gif");
    let (_, exact) = read_png(&dir, "frames/0012.png");
    assert_eq!((size, delays), ([200, 120], vec![50; 12]));
    let error: usize = shown.iter().zip(&exact).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 3 * exact.len() && exact.iter().any(|part| *part > 200));
}

#[test]
fn what_cannot_be_filmed_is_refused_before_anything_is_written() {
    let dir = TestDir::new();
    for (arguments, message) in [
        ("", "--gif"),
        ("--gif a.gif --size 0x10", "such as 1280x720"),
        ("--gif a.gif --fps 60", "lower --fps"),
        ("--gif a.gif --set scene=obit", "\"obit\" should be one of orbit, jelly"),
        ("spill.json --gif a.gif", "spill.json: line 1: it should start with \"wobble-lab 1\""),
        ("spill.json --gif spill.json", "give each its own file"),
        ("--gif a --pngs a", "give each its own file"),
        ("--pngs -", "--pngs needs a folder"),
        ("--pngs a/b", "there is no folder a"),
        ("--gif a.gif --after -1", "from 0 to 600"),
        ("--pngs .", "not an empty folder"),
        ("--video a.txt", "should end in .mp4"),
        ("--video a.mp4 --size 101x100", "must be even"),
    ] {
        dir.run(&format!("shot {arguments}")).expect(2, message);
    }
    assert_eq!(dir.files(), ["spill.json"]);
}

#[cfg(unix)]
#[test]
fn a_video_is_what_ffmpeg_makes_of_every_frame_and_its_absence_or_failure_is_told() {
    use std::os::unix::fs::PermissionsExt;
    let dir = TestDir::new();
    let film = || {
        let mut command = dir.command(&format!("{BRIEF} --video a.mp4"));
        crate::CommandResult::from(command.env("PATH", dir.path("")).output().unwrap())
    };
    let install = |script: &str| {
        dir.write("ffmpeg", format!("#!/bin/sh\nPATH='{}'\n{script}", env!("PATH")));
        fs::set_permissions(dir.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    film().expect(2, "needs ffmpeg, which is not installed");
    install("echo no encoder >&2; exit 1");
    film().expect(2, "no encoder");
    assert!(!dir.path("a.mp4").exists());
    install("for last; do :; done; cat > \"$last\"");
    film().success();
    assert_eq!(fs::metadata(dir.path("a.mp4")).unwrap().len(), 5 * 90 * 160 * 4);
    let piped = dir.command(&format!("{BRIEF} --video -")).env("PATH", dir.path("")).output();
    assert!(piped.unwrap().stdout == fs::read(dir.path("a.mp4")).unwrap());
}
