use crate::{CommandResult, TestDir};
use std::process::Stdio;

#[test]
fn the_last_line_counts_the_frames_and_its_hash_follows_the_input() {
    let dir = TestDir::new();
    let spill = dir.run("replay spill.json").success();
    let hash = spill.trim_end().strip_prefix("frames=300 hash=").unwrap();
    assert!(hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok(), "{hash}");

    // The two tapes are the same until the tap on frame 40.
    dir.write("idle.json", r#"{"v":1,"app":"nexus-main","masks":[[0,300]]}"#);
    let [spill, idle] = ["spill", "idle"].map(|name| {
        [40, 41].map(|frames| dir.run(&format!("replay {name}.json --frames {frames}")).success())
    });
    assert_eq!(spill[0], idle[0]);
    assert_ne!(spill[1], idle[1]);
}

#[test]
fn the_dump_shows_eleven_letters_settled_in_their_slots() {
    let dump = TestDir::new().run("replay spill.json --dump").success();
    let bodies = dump.lines().filter_map(|line| line.strip_prefix("body ")).map(|line| {
        let mut fields = line.split(' ').map(|field| field.split_once('=').unwrap());
        ["x", "y", "speed", "mode", "anchorX", "anchorY"].map(|name| {
            fields.next().filter(|field| field.0 == name).unwrap().1.parse::<f32>().unwrap()
        })
    });
    let is_settled = |&[_, y, speed, mode, _, home]: &[f32; 6]| {
        mode == 1.0 && speed < 40.0 && (y - home).abs() < 3.0 && home < 130.0
    };
    assert_eq!(bodies.filter(is_settled).count(), 11, "{dump}");
    assert!(dump.lines().last().unwrap().starts_with("frames=300 "));
}

#[test]
fn a_check_passes_on_its_own_hashes_and_names_the_first_bad_frame() {
    let dir = TestDir::new();
    let written = dir.run("replay spill.json --hashes good").success();
    assert_eq!(dir.run("replay spill.json --check good").success(), written);

    for ending in ["\r\n", "\r"] {
        dir.write("edited", format!("\u{feff}# mine\n{}", dir.read("good")).replace('\n', ending));
        assert_eq!(dir.run("replay spill.json --check edited").success(), written);
    }

    dir.write("late.json", dir.read("spill.json").replace("[40,", "[44,"));
    dir.run("replay late.json --check good").expect(1, "frame 40 differs");
    dir.run("replay spill.json --check good --frames 299").expect(1, "the run has 299 frames");

    dir.write("cut", &dir.read("good")[..500]);
    dir.run("replay spill.json --check cut").expect(2, "cut:14: expected frame 12");
    dir.write("binary", [dir.read("good").as_bytes(), b"\xff"].concat());
    dir.run("replay spill.json --check binary").expect(2, "binary:302: not UTF-8");
}

#[test]
fn a_bad_tape_is_status_2_with_the_file_the_place_and_the_cause() {
    let dir = TestDir::new();
    dir.write("cut.json", &dir.read("spill.json")[..60]);
    dir.run("replay cut.json").expect(2, "cut.json:1:60: the file ends too soon");
    dir.write("long.json", r#"{"v":1,"masks":[[0,99999999999]]}"#);
    dir.run("replay long.json").expect(2, "limit of 5184000 frames");
    std::fs::File::create(dir.path("huge.json")).unwrap().set_len(513 << 20).unwrap();
    dir.run("replay huge.json").expect(2, "huge.json: over a tape's limit of 512 MiB");
    dir.run("replay missing.json").expect(2, "cannot read missing.json");
}

#[test]
fn another_apps_tape_plays_only_when_asked_and_warns_of_what_is_skipped() {
    let dir = TestDir::new();
    dir.write("other.json", r#"{"v":4,"app":"other-main","masks":[[0,2]],"axes":[[0,[]]]}"#);
    dir.run("replay other.json").expect(2, "no app called \"other\"");
    dir.run("replay other.json --app nexus").expect(0, "warning: other.json: skipped `axes`");
}

#[test]
fn a_tapes_settings_start_the_app() {
    let dir = TestDir::new();
    let titled = r#"{"wobble":{"v":1,"settings":{"title":"HI"}},"#;
    dir.write("titled.json", dir.read("spill.json").replacen('{', titled, 1));
    let [plain, stored, set] = ["spill.json", "titled.json", "spill.json --set title=HI"]
        .map(|arguments| dir.run(&format!("replay {arguments}")).success());
    assert_eq!(stored, set);
    assert_ne!(stored, plain);
}

#[cfg(unix)]
#[test]
fn a_long_export_shows_progress_and_when_stopped_leaves_the_old_file() {
    use std::io::{BufRead, BufReader};
    let dir = TestDir::new();
    dir.write("day.json", r#"{"v":1,"app":"nexus","masks":[[0,5184000]]}"#);
    dir.write("out", "precious");
    let mut child =
        dir.command("replay day.json --hashes out").stderr(Stdio::piped()).spawn().unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(progress.contains(" of 5184000"), "{progress}");
    assert_eq!(dir.read("out"), "precious");
    assert_eq!(dir.files(), ["day.json", "out", "spill.json"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (_, closed) = std::io::pipe().unwrap();
    let dir = TestDir::new();
    let mut command = dir.command("replay spill.json --dump");
    CommandResult::from(command.stdout(closed).stderr(Stdio::piped()).output().unwrap()).success();
}
