//! The heap that the host needs at its limits, by a counting allocator.
//!
//! A growing buffer counts twice while it is copied, and pointers are as wide as this machine's, so
//! a console needs less. `--nocapture` prints the figures.

use crate::fake_card::off_the_heap;
use crate::rig::{Rig, Row, key, keys, start_quiet_spy, stylus};
use allocation_counter::measure;
use std::fmt::Write;
use wobble_3ds_logic::{Mesh, Reading, Textures};
use wobble_contracts::host::{MAX_FILE_BYTES, Message, Path};
use wobble_contracts::input::{Buttons, Input, Stick, Tilt, Touch};
use wobble_contracts::{Settings, tape::Tape};

const MIB: u64 = 1 << 20;
/// An Old 3DS has 27 MiB, and the main stack takes 2 of them.
const HEAP: u64 = 25 * MIB;
/// What is left free for the gaps between allocations.
const FRAGMENTATION: u64 = 2 * MIB;
/// The most that the host and a running app may hold, beside any tape.
const APP_SHARE: u64 = 14 * MIB + MIB / 2;
/// The most that a tape and its hashes may hold, beside the app that plays it.
const TAPE_SHARE: u64 = HEAP - FRAGMENTATION - APP_SHARE;
/// The most that opening a tape may take. Only the launcher is running then.
const PARSING_SHARE: u64 = HEAP - FRAGMENTATION;

const TAPE_BYTES: usize = 4 << 20;
const TAPE_VALUES: usize = 800_000;
const TAPE_STRINGS: usize = 30_000;
const REPLAY_FRAMES: usize = 108_000;
const RECORDING_FRAMES: u32 = 36_000;
const SHAPES: u16 = 250;
const SOFT_SHAPES: usize = 12;
const DROPS: u16 = 600;
const UNDO_STEPS: u16 = 50;

/// Checks the peak of `action`, and returns the bytes that it leaves allocated.
#[track_caller]
fn assert_fits(what: &str, share: u64, action: impl FnOnce()) -> u64 {
    let usage = measure(action);
    let [peak, held] = [usage.bytes_max, usage.bytes_current.max(0) as u64];
    let [peak_mib, held_mib] = [peak, held].map(|bytes| bytes as f64 / MIB as f64);
    println!("{what}: {peak_mib:.1} MiB at the peak, {held_mib:.1} MiB afterwards");
    assert!(peak <= share, "{what} takes {peak} bytes");
    held
}

fn repeated(item: &str, count: usize) -> String {
    format!("{item},").repeat(count - 1) + item
}

/// A tape of the longest length with these further `fields`, padded to the largest size.
fn largest_tape(fields: &str) -> String {
    let tape = format!(r#"{{"v":3,"masks":[[0,{REPLAY_FRAMES}]],{fields}}}"#);
    let padding = " ".repeat(TAPE_BYTES - tape.len());
    tape + &padding
}

/// The track that takes the most memory for its size.
fn densest_touches(count: usize) -> String {
    let entry = |frame| format!("[{frame},[1,1,1,1,1,1,1,1]]");
    let entries: Vec<_> = (0..count / 8).map(entry).collect();
    format!(r#""touch":[{}]"#, entries.join(","))
}

/// Touches, runs and a file, which together take nearly all the memory that a replay may.
fn heaviest_tracks() -> String {
    let runs = repeated("[0,1],[1,1]", 50_000);
    let loaded = format!(r#"[0,{{"loaded":["a","{}"]}}]"#, "a".repeat(MAX_FILE_BYTES));
    let touches = densest_touches(160_000);
    format!(r#"{touches},"analog":[{runs}],"wobble":{{"v":2,"messages":[{loaded}]}}"#)
}

#[test]
fn the_densest_tapes_within_the_limits_open_and_larger_ones_are_refused() {
    let values = TAPE_VALUES - 10;
    let strings = TAPE_STRINGS - 10;
    let messages = |messages: String| format!(r#""wobble":{{"v":2,"messages":[{messages}]}}"#);
    let loaded = format!(r#"[0,{{"loaded":["a","{}"]}}]"#, "a".repeat(MAX_FILE_BYTES));
    let cases = [
        ("runs", format!(r#""analog":[{}]"#, repeated("[0,1],[1,1]", values / 4)), ""),
        ("every track", heaviest_tracks(), ""),
        ("touches", densest_touches(TAPE_VALUES / 9 * 8 - 8), "over 8 MiB"),
        ("empty lists", format!(r#""touch":[{}]"#, repeated("[1,[]]", values / 2)), ""),
        ("surfaces", format!(r#""touchSurfaces":[[0,[{}]]]"#, repeated("1", values)), ""),
        ("nesting", format!(r#""x":{}{}"#, "[".repeat(2_000_000), "]".repeat(2_000_000)), ""),
        ("messages", messages(repeated(r#"[0,"menu"]"#, strings)), ""),
        ("files", messages(repeated(&loaded, 3)), ""),
        ("more files", messages(repeated(&loaded, 7)), "over 8 MiB"),
        ("one frame's touches", format!(r#""touch":[[0,[{}]]]"#, repeated("1", values)), "8 live"),
        ("a quoted error", format!(r#""frames":"{}""#, "\x7f".repeat(MAX_FILE_BYTES)), "invalid"),
        ("values", format!(r#""axes":[{}]"#, repeated("1", TAPE_VALUES)), "over 800000 values"),
        ("strings", messages(repeated(r#"[0,"menu"]"#, 300_000)), "over 30000 strings"),
        ("a string", messages(loaded.replace("\"aa", "\"aaa")), "a string of over 512 KiB"),
    ];
    for (what, fields, refusal) in cases {
        let mut rig = Rig::running(start_quiet_spy);
        rig.put("a.tape.json", &largest_tape(&fields));
        let held = assert_fits(what, PARSING_SHARE, || rig.choose(Row::Replay));
        assert!(held <= TAPE_SHARE, "{what} holds {held} bytes");
        assert_eq!(rig.is_menu_open(), !refusal.is_empty(), "{what}: {}", rig.notice());
        assert!(rig.notice().contains(refusal), "{what}: {}", rig.notice());
    }
}

#[test]
fn the_busiest_tape_that_the_first_release_recorded_replays_to_its_end() {
    let mut tape = Tape::new("spy", Settings::new());
    for frame in 0..RECORDING_FRAMES {
        let odd = frame % 2;
        let stick = Stick { x: 255, y: odd as u8 };
        let mut input = Input::default()
            .buttons([Buttons::Y, Buttons::B][odd as usize])
            .stick(stick)
            .right_stick(stick)
            .tilt(Tilt { x: -1000, y: -1000 + 50 * odd as i16 })
            .touch(Touch::stylus(319, 239));
        if frame % 1000 == 0 {
            input = input.message(Message::Loaded(Path::new("a").unwrap(), "a".repeat(38_000)));
        }
        tape.push(&input).unwrap();
    }
    let mut rig = Rig::running(start_quiet_spy);
    rig.put("a.tape.json", &tape.to_string());
    let held = assert_fits("opening", PARSING_SHARE, || rig.choose(Row::Replay));
    assert_fits("replaying", TAPE_SHARE - held, || rig.idle(RECORDING_FRAMES));
    assert_eq!(rig.read("a.hashes").lines().count() as u32, RECORDING_FRAMES + 1);
}

fn busy(frame: u32) -> Reading {
    let sign = if frame.is_multiple_of(2) { 1 } else { -1 };
    Reading {
        keys: [key::Y, key::B][frame as usize % 2],
        circle_pad: (150, 100 * sign),
        c_stick: (150, 100 * sign),
        acceleration: (500 * sign, -500, 500 * sign),
        ..stylus(319, 239)
    }
}

#[test]
fn the_busiest_recording_stops_before_it_is_too_large_to_save_recover_and_replay() {
    let mut rig = Rig::running(start_quiet_spy);
    rig.put("note", &"a".repeat(MAX_FILE_BYTES - 200));
    let mut journal = String::new();
    assert_fits("recording", TAPE_SHARE, || {
        rig.choose(Row::Record);
        (0..RECORDING_FRAMES - 200).for_each(|frame| rig.hold(busy(frame), 1));
        for _ in 0..2 {
            rig.hold(keys(key::L), 1);
            rig.idle(61);
        }
        journal = off_the_heap(|| rig.read("spy-001.journal"));
        rig.press(key::L);
    });
    assert_eq!(rig.notice(), "Saved spy-001.tape.json");

    rig.put("spy-002.journal", &journal);
    assert_fits("recovering", TAPE_SHARE, || rig.restart());
    assert_eq!(rig.notice(), "Recovered a recording as spy-002.tape.json");
    rig.choose(Row::Replay);
    rig.press(key::A);
    assert!(!rig.is_menu_open(), "{}", rig.notice());
}

/// A scene with the most joints and terrain, the most points in each shape, and room for as many
/// more shapes as there are steps of undo.
fn largest_scene() -> String {
    let mut scene = String::from("wobble-scene 2\nworld size=4000,1000\nview at=3600,400\n");
    let outline = (0..33).map(|point| {
        let (sine, cosine) = (f64::from(point) * std::f64::consts::TAU / 36.0).sin_cos();
        let radius = if point % 2 == 0 { 28.0 } else { 18.0 };
        format!(" {:.2},{:.2}", radius * cosine, radius * sine)
    });
    let outline: String = outline.collect();
    for id in 0..SHAPES - UNDO_STEPS {
        let [x, y] = [100 + id % 50 * 60, 100 + id / 50 * 60];
        writeln!(scene, "bar id={id} at={x},{y}{outline}").unwrap();
    }
    for id in 0..200 {
        writeln!(scene, "spring from={id} to={}", (id + 50) % (SHAPES - UNDO_STEPS)).unwrap();
    }
    for piece in 0..120 {
        let points =
            (0..5).map(|point| format!(" {},{}", 50 + piece * 30 + point * 7, 600 + point % 2 * 5));
        writeln!(scene, "ground{}", points.collect::<String>()).unwrap();
    }
    scene + "end\n"
}

/// A weightless scene with the most of everything. One shape spins, which fills the rewind buffer.
fn heaviest_scene(variant: u16) -> String {
    let scene = largest_scene().replace("world", "world gravity=0").replace("end\n", "");
    let outline = scene.lines().find_map(|line| line.strip_prefix("bar id=0 at=100,100")).unwrap();
    let spinner = format!("ball at={},800 size=20,20 spin=900\n", 100 + variant);
    let more = (0..UNDO_STEPS - 1).map(|id| format!("bar at={},400{outline}\n", 100 + id * 60));
    let drops =
        (0..DROPS).map(|drop| format!("drops {},{}\n", 100 + drop / 2 * 12, 900 + drop % 2 * 40));
    let rest: String = more.chain(drops).collect();
    let scene = format!("{scene}{spinner}{rest}end\n");
    let scene = scene.replacen("bar at", "bar soft at", SOFT_SHAPES);
    // A closed outline takes more memory than a bar, and has one point fewer.
    let (closed, _) = outline.rsplit_once(' ').unwrap();
    scene.replace("bar ", "freehand ").replace(outline, closed)
}

/// Plays and draws a frame for each reading.
#[derive(Default)]
struct Screens {
    textures: Textures<()>,
    mesh: Mesh,
}

impl Screens {
    fn play(&mut self, rig: &mut Rig, readings: &[Reading]) {
        for reading in readings {
            rig.hold(*reading, 1);
            rig.host.draw();
            self.mesh.build(rig.host.scene(), rig.host.overlay());
            assert!(self.textures.load(&self.mesh.images, |_| Ok(())).is_empty());
        }
    }

    /// Taps the touch screen, and waits for `frames`.
    fn tap(&mut self, rig: &mut Rig, [x, y]: [u16; 2], frames: u32) {
        self.play(rig, &[stylus(x, y), Reading::default()]);
        rig.idle(frames);
    }
}

#[test]
fn the_fullest_sandbox_fits_beside_any_tape_and_then_opens_the_heaviest_one() {
    const MORE: [u16; 2] = [300, 220];
    const SAVED: [u16; 2] = [68, 220];
    const WORLD: [u16; 2] = [114, 220];
    let scenes = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(heaviest_scene);
    let tape = largest_tape(&format!(r#""app":"sandbox",{}"#, heaviest_tracks()));
    assert_fits("the whole run", HEAP - FRAGMENTATION, || {
        let mut rig = Rig::running(wobble_launcher::start);
        let mut screens = Screens::default();
        for (index, scene) in scenes.iter().enumerate() {
            rig.put(&format!("sandbox/scenes/{index}.txt"), scene);
        }
        assert_fits("decoding the atlas", APP_SHARE, || {
            screens.play(&mut rig, &[Reading::default()])
        });
        let held = assert_fits("the fullest Sandbox", APP_SHARE, || {
            [key::DOWN, key::A].into_iter().for_each(|key| rig.press(key));
            rig.idle(40);
            // Undo keeps the scenes that were opened, and then each change of a slider.
            for card in [50, 150, 250] {
                for point in [MORE, SAVED, [card, 40]] {
                    screens.tap(&mut rig, point, 12);
                }
            }
            [MORE, WORLD].into_iter().for_each(|point| screens.tap(&mut rig, point, 0));
            (0..UNDO_STEPS - 3)
                .for_each(|step| screens.tap(&mut rig, [30 + step % 2 * 90, 108], 0));
            rig.idle(600);
            // Between two rows, the list holds nine scenes.
            screens.tap(&mut rig, SAVED, 0);
            screens.play(&mut rig, &[stylus(99, 99)]);
            screens.play(&mut rig, &[stylus(99, 70); 14]);
        });
        assert!(held > 13 * MIB, "the Sandbox was not filled");
        rig.idle(1);
        rig.put("a.tape.json", &tape);
        rig.choose(Row::Replay);
        assert_eq!(rig.notice(), "Replaying a");
    });
}

#[test]
fn each_app_fits_with_the_largest_scene_and_then_opens_the_largest_tape() {
    let scene = largest_scene();
    let scene = format!("{scene}{}", " ".repeat(MAX_FILE_BYTES - scene.len()));
    let tape = largest_tape(&format!(r#""app":"sandbox",{}"#, heaviest_tracks()));
    let mut screens = Screens::default();
    assert_fits("decoding the atlas", APP_SHARE, || {
        screens.play(&mut Rig::running(wobble_launcher::start), &[Reading::default()]);
    });

    for (index, entry) in wobble_launcher::APPS.iter().enumerate() {
        assert_fits("the whole run", HEAP, || {
            let mut rig = Rig::running(wobble_launcher::start);
            rig.put("sandbox/drawing.txt", &scene);
            assert_fits(entry.name, APP_SHARE, || {
                // The fourth app stands beside the other three.
                (0..index).for_each(|_| rig.press(if index < 3 { key::DOWN } else { key::RIGHT }));
                rig.press(key::A);
                screens.play(&mut rig, &[Reading::default(); 30]);
                // In the Sandbox, each tap adds a ball and a step of undo.
                for tap in 0..UNDO_STEPS {
                    screens.tap(&mut rig, [25 + tap % 10 * 30, 170 - tap / 10 * 30], 0);
                }
            });
            if entry.name == "sandbox" {
                rig.put("a.tape.json", &tape);
                rig.choose(Row::Replay);
                assert_eq!(rig.notice(), "Replaying a");
                let saved = rig.read("sandbox/drawing.txt");
                let count = |word| saved.lines().filter(|line| line.starts_with(word)).count();
                assert_eq!(["bar", "ball", "spring", "ground"].map(count), [200, 50, 200, 120]);
            }
        });
    }
}
