//! Files of hashes, and what a check makes of them.

use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::input::{Buttons, Input};
use wobble_contracts::{Settings, Surface, hash::StateHasher};
use wobble_core::REVISION;
use wobble_kit::App;
use wobble_replay::{CheckError, Recorder, Remark, Run, Tape, check, hashes};

const V1: &str = include_str!("samples/v1.hashes");

/// The sample, as this core would write it. A tally has no physics, so only the header can differ.
fn current() -> String {
    V1.replace("core=1", &format!("core={REVISION}"))
}

/// Counts the frames on which a button is held.
#[derive(Clone, Copy)]
struct Tally {
    name: &'static str,
    revision: u32,
    gain: u32,
    color: u32,
    count: u32,
}

const TALLY: Tally = Tally { name: "tally", revision: 1, gain: 1, color: 0, count: 0 };

impl App for Tally {
    fn name(&self) -> &str {
        self.name
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn step(&mut self, input: &Input) {
        self.count += self.gain * u32::from(!input.buttons.is_empty());
    }

    fn draw(&self, frame: &mut Frame) {
        frame.screen_mut(Surface::Primary).background = Color::hex(self.color);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.count);
    }
}

/// A is held from frame 2 on.
fn recording(frames: u32) -> Recorder<Tally> {
    let mut recorder = Recorder::new(TALLY, Settings::new());
    for frame in 0..frames {
        let buttons = if frame < 2 { Buttons::empty() } else { Buttons::A };
        recorder.step(&Input::default().buttons(buttons)).unwrap();
    }
    recorder
}

fn tape(frames: u32) -> Tape {
    recording(frames).tape().clone()
}

#[test]
fn a_recording_replays_to_the_same_hashes() {
    let recorder = recording(4);
    let (tape, _) = Tape::parse(recorder.tape().to_string().as_bytes()).unwrap();
    let mut run = Run::new(TALLY);
    assert_eq!(run.play(&tape), recorder.run().summary());
    assert_eq!(run.app().count, 2);
}

#[test]
fn version_1_is_still_read_and_has_a_line_for_each_frame() {
    assert!(check(TALLY, &tape(4), V1).is_ok());
    assert_eq!(hashes(TALLY, &tape(4)), current());
}

#[test]
fn a_file_that_an_editor_saved_checks_the_same() {
    let file = current();
    let (header, frames) = file.split_once('\n').unwrap();
    let frames = frames.to_uppercase().replace(' ', "\t").replace('\n', " \r\n\r\n");
    let edited = format!("\u{feff}# from the console\r\n{header}\r\n{frames}");
    assert_eq!(check(TALLY, &tape(4), edited.trim_end()), Ok(vec![]));
    assert_eq!(check(TALLY, &tape(4), &edited.replace("\r\n", "\r")), Ok(vec![]));
}

#[test]
fn the_first_frame_whose_state_differs_fails() {
    let result = check(Tally { gain: 2, ..TALLY }, &tape(4), &current());
    assert!(matches!(result, Err(CheckError::Differs { frame: 2, .. })), "{result:?}");
}

#[test]
fn new_art_is_only_remarked_on() {
    let remarks = check(Tally { color: 1, ..TALLY }, &tape(4), &current()).unwrap();
    assert!(matches!(remarks[..], [Remark::NewArt { frame: 0, .. }]), "{remarks:?}");
}

#[test]
fn a_retuned_app_is_reported_as_that() {
    let revised = Tally { revision: 2, ..TALLY };
    let remarks = check(revised, &tape(4), &current()).unwrap();
    assert!(matches!(remarks[..], [Remark::NewRevision { recorded: 1, running: 2, .. }]));
    let error = check(Tally { gain: 2, ..revised }, &tape(4), &current()).unwrap_err();
    assert!(matches!(error, CheckError::Retuned { frame: 2, recorded: 1, running: 2, .. }));
}

#[test]
fn a_changed_core_is_reported_as_that() {
    let older = V1.replace("core=1", "core=0");
    let remarks = check(TALLY, &tape(4), &older).unwrap();
    assert!(matches!(remarks[..], [Remark::NewCore { recorded: 0, running: REVISION, .. }]));
    let error = check(Tally { gain: 2, ..TALLY }, &tape(4), &older).unwrap_err();
    assert!(matches!(error, CheckError::OtherCore { recorded: 0, running: REVISION, .. }));
    assert!(error.to_string().starts_with("frame 2 differs because the core changed"), "{error}");
}

#[test]
fn another_frame_count_or_another_app_fails() {
    let [longer, shorter] = [5, 1].map(|frames| check(TALLY, &tape(frames), V1).unwrap_err());
    assert!(matches!(longer, CheckError::RunIsLonger { recorded: 4, .. }), "{longer}");
    assert!(
        matches!(shorter, CheckError::RunIsShorter { played: 1, recorded: 4, .. }),
        "{shorter}"
    );
    let other = check(Tally { name: "other", ..TALLY }, &tape(4), V1);
    assert!(matches!(other, Err(CheckError::OtherApp { .. })), "{other:?}");
}

#[test]
fn a_damaged_file_is_not_mistaken_for_a_difference() {
    for (file, expected) in [
        ("", "line 1: not a file of hashes"),
        ("{\"v\":1}", "line 1: not a file of hashes"),
        ("wobble-hashes v2 anything", "line 1: version 2 needs a newer Wobble"),
        (&V1[..V1.len() - 3], "line 5: expected frame 3 and its two hashes"),
        (&V1.replace("\n2 ", "\n7 "), "line 4: expected frame 2, found frame 7"),
    ] {
        let error = check(TALLY, &tape(4), file).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
