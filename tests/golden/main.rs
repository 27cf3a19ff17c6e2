//! Golden runs: the tapes' hashes, and for Nexus its bodies and a few frames as pictures.
//!
//! docs/determinism.md says how to refresh them.

use std::fmt::Write;
use wobble_kit::{App, BodyReport};
use wobble_raster::Renderer;
use wobble_replay::{Header, Run, Tape};

/// How many times through a run its hashes are noted, to show roughly where a change sets in.
const CHECKPOINTS: u32 = 12;

fn start(name: &str) -> (Tape, Run<Box<dyn App>>) {
    let file = std::fs::read(format!("{}/tapes/{name}.tape.json", env!("CARGO_MANIFEST_DIR")));
    let (tape, warnings) = Tape::parse(&file.unwrap()).unwrap();
    assert_eq!(warnings, []);
    let run = Run::new(wobble_launcher::start(tape.app().unwrap(), tape.settings()).unwrap());
    (tape, run)
}

/// Pins the tape called `name`, with a picture after each of `pictures` frames.
fn pin(name: &str, pictures: &[u32]) {
    let (tape, mut run) = start(name);

    let mut report = format!("{}\n\n", Header::of(run.app()));
    let mut drawn = Vec::new();
    report += "frame  state             picture           bodies  draws\n";
    for (played, input) in (1..).zip(tape.inputs()) {
        let hashes = run.step(&input);
        if played % (tape.frames() / CHECKPOINTS) == 0 {
            let bodies = run.app().bodies().len();
            let draws: usize = run.frame().screens.iter().map(|screen| screen.draws.len()).sum();
            let (frame, state, picture) = (hashes.frame, hashes.state, hashes.picture);
            writeln!(report, "{frame:>5}  {state:016x}  {picture:016x}  {bodies:>6}  {draws:>5}")
                .unwrap();
        }
        if pictures.contains(&played) {
            drawn.push((played, Renderer::new(1.0).face(run.frame())));
        }
    }
    report += "\nmode            x       y   speed  home\n";
    report.extend(run.app().bodies().iter().map(describe));
    insta::assert_snapshot!(name, format!("{report}\n{}", run.summary()));

    assert_eq!(drawn.len(), pictures.len());
    for (played, picture) in drawn {
        let mut png = Vec::new();
        picture.write_png(&mut png).unwrap();
        insta::assert_binary_snapshot!(&format!("{name}-{played}.png"), png);
    }
}

fn describe(&BodyReport { position: [x, y], speed, mode, home, .. }: &BodyReport) -> String {
    let home = home.map_or("-".into(), |[x, y]| format!("{x:.1}, {y:.1}"));
    format!("{:<9} {x:>7.1} {y:>7.1} {speed:>7.1}  {home}\n", mode.name())
}

#[test]
fn the_pocket_sleeps_and_then_spills_the_title() {
    pin("nexus-spill", &[30, 120]);
}

#[test]
fn two_more_taps_pop_two_toys() {
    pin("nexus-two-pops", &[420]);
}

#[test]
fn play_goes_on_after_a_minute_of_rest() {
    pin("nexus-idle", &[]);
}

#[test]
fn toys_are_thrown_swallowed_and_tipped_about() {
    pin("nexus-busy", &[1500]);
}

#[test]
fn a_full_room_of_toys_is_waved_and_tipped() {
    pin("nexus-crowd", &[]);
}

/// Pins only the last hash of each of an app's tapes.
fn pin_ends(app: &str, names: &str) {
    let summary = |name| {
        let (tape, mut run) = start(&format!("{app}-{name}"));
        format!("{name:<12}  revision={} {}\n", run.app().revision(), run.play(&tape))
    };
    insta::assert_snapshot!(app, names.split(' ').map(summary).collect::<String>());
}

#[test]
fn each_scene_of_the_lab_is_played_with() {
    pin_ends(
        "lab",
        "orbit jelly pile rolling conservation atoms orbitals uncertainty slits attractors scale shot",
    );
}

#[test]
fn each_part_of_the_sandbox_is_played_with() {
    pin_ends(
        "sandbox",
        "shapes terrain joints hands time world edges view insight history presets keeping keys car full",
    );
}
