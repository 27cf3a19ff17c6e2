//! Golden runs: the tapes' hashes, and for Nexus its bodies and a few frames as pictures.
//!
//! CONTRIBUTING.md says how to update them.

mod revisions;
mod state_hashes;

use std::fmt::Write;
use wobble_kit::{App, BodyReport};
use wobble_raster::Renderer;
use wobble_replay::{FrameHashes, Header, Run, Tape};

/// A run's hashes are recorded this many times, to show roughly where a change begins.
const CHECKPOINTS: u32 = 12;

fn start(name: &str) -> (Tape, Run<Box<dyn App>>) {
    let file = std::fs::read(format!("{}/tapes/{name}.tape.json", env!("CARGO_MANIFEST_DIR")));
    let (tape, warnings) = Tape::parse(&file.unwrap()).unwrap();
    assert_eq!(warnings, []);
    let run = Run::new(wobble_launcher::start(tape.app().unwrap(), tape.settings()).unwrap());
    (tape, run)
}

/// Compares a run of the tape called `name` with its snapshot, and compares an image of each frame
/// in `pictures`.
fn assert_run(name: &str, pictures: &[u32]) {
    let (tape, mut run) = start(name);

    let mut report = format!("{}\n\n", Header::of(run.app()));
    let mut drawn = Vec::new();
    report += "frame  state             picture           bodies  draws\n";
    for (played, input) in (1..).zip(tape.inputs()) {
        let hashes = run.step(&input);
        if played % (tape.frames() / CHECKPOINTS) == 0 {
            let bodies = run.app().bodies().len();
            let draws: usize = run.frame().screens.iter().map(|screen| screen.draws.len()).sum();
            let FrameHashes { frame, state, picture, .. } = hashes;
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
    assert_run("nexus-spill", &[30, 120]);
}

#[test]
fn two_more_taps_pop_two_toys() {
    assert_run("nexus-two-pops", &[420]);
}

#[test]
fn play_goes_on_after_a_minute_of_rest() {
    assert_run("nexus-idle", &[]);
}

#[test]
fn toys_are_thrown_swallowed_and_tipped_about() {
    assert_run("nexus-busy", &[1500]);
}

#[test]
fn a_full_room_of_toys_is_waved_and_tipped() {
    assert_run("nexus-crowd", &[]);
}

/// Compares only the summary line of each of an app's tapes with the app's snapshot.
fn assert_summaries(app: &str, names: &str) {
    let summary = |name| {
        let (tape, mut run) = start(&format!("{app}-{name}"));
        format!("{name:<12}  revision={} {}\n", run.app().revision(), run.play(&tape))
    };
    insta::assert_snapshot!(app, names.split(' ').map(summary).collect::<String>());
}

#[test]
fn every_lab_tape_matches_its_snapshot() {
    assert_summaries(
        "lab",
        "orbit jelly pile rolling conservation atoms orbitals uncertainty slits attractors scale shot",
    );
}

#[test]
fn the_puzzles_tape_matches_its_snapshot() {
    assert_summaries("puzzles", "tour");
}

#[test]
fn every_sandbox_tape_matches_its_snapshot() {
    assert_summaries(
        "sandbox",
        "shapes terrain joints hands time world edges view insight history presets keeping keys car full water",
    );
}
