//! Recordings that end with no chance to save.

use crate::fake_card::Fault;
use crate::rig::{FOLDER, Rig, Row, start_spy};
use std::cell::RefCell;
use wobble_3ds_logic::{Card, Host, Job};
use wobble_contracts::input::{Buttons, Touch};
use wobble_contracts::{host::Message, tape::Tape};

const SAMPLE: &str = include_str!("../samples/recording-1.journal");

fn recovered(journal: &str) -> Rig {
    let mut rig = Rig::new();
    rig.put("spy-004.journal", journal);
    rig.restart();
    rig
}

fn tape(rig: &Rig, file: &str) -> Tape {
    Tape::parse(rig.read(file).as_bytes()).unwrap().0
}

#[test]
fn a_journal_of_version_1_becomes_a_tape() {
    for journal in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let rig = recovered(&journal);
        assert_eq!(rig.notice(), "Recovered a recording as spy-004.tape.json");
        assert_eq!(rig.files(), ["spy-004.tape.json"]);
        let inputs: Vec<_> = tape(&rig, "spy-004.tape.json").inputs().collect();
        assert_eq!(inputs.len(), 120);
        assert_eq!(inputs[40].touches, [Touch::stylus(160, 180)]);
        assert_eq!([inputs[59].buttons, inputs[60].buttons], [Buttons::A; 2]);
        assert_eq!(inputs[65].messages, [Message::Menu]);
    }
}

#[test]
fn a_journal_that_is_cut_off_anywhere_gives_its_whole_lines() {
    for cut in (0..SAMPLE.len()).step_by(5) {
        let rig = recovered(&SAMPLE[..cut]);
        let whole_lines = SAMPLE[..=cut].matches("}\n").count() as u32;
        let frames: Vec<_> = rig.files().iter().map(|file| tape(&rig, file).frames()).collect();
        assert_eq!(frames, [60 * whole_lines][..usize::from(whole_lines > 0)], "cut at {cut}");
    }
}

#[test]
fn a_newer_journal_is_left_alone_and_another_tape_of_its_name_is_kept() {
    let rig = recovered("wobble-journal 2\n");
    assert!(rig.notice().starts_with("Can't read spy-004.journal: it should start with"));
    assert_eq!(rig.files(), ["spy-004.journal"]);

    let mut rig = Rig::new();
    rig.put("spy-004.journal", SAMPLE);
    rig.put("spy-004.tape.json", r#"{"v":1,"masks":[[0,200]]}"#);
    rig.restart();
    let frames = rig.files().into_iter().map(|file| tape(&rig, &file).frames());
    assert_eq!(frames.collect::<Vec<_>>(), [200, 120]);
}

#[test]
fn no_frame_waits_for_the_journal_and_a_slow_card_loses_nothing() {
    thread_local! {
        static JOBS: RefCell<Vec<Job>> = const { RefCell::new(Vec::new()) };
    }
    let mut rig = Rig::new();
    let card = Card::new(rig.card.clone(), FOLDER, |job| {
        JOBS.with_borrow_mut(|jobs| jobs.push(job));
        Box::new(())
    });
    rig.host = Host::new(card, start_spy).unwrap();
    rig.idle(1);
    rig.choose(Row::Record);
    for _ in 0..3 {
        let operations = rig.card.state().operations;
        rig.idle(300);
        assert_eq!(rig.card.state().operations, operations);
        let jobs = JOBS.take();
        assert_eq!(jobs.len(), 1);
        jobs.into_iter().for_each(|job| job());
    }
    rig.restart();
    assert_eq!(tape(&rig, "spy-001.tape.json").frames(), 602);
}

#[test]
fn the_owner_hears_at_once_that_the_card_has_filled_and_the_recording_goes_on() {
    let mut rig = Rig::new();
    rig.choose(Row::Record);
    rig.card.fail_after(0, Fault::Full);
    rig.idle(62);
    assert_eq!(rig.notice(), "Can't write spy-001.journal: the SD card is full");
    rig.card.repair();
    rig.idle(100);
    rig.choose(Row::Record);
    assert_eq!(rig.checked_tape("spy-001").frames(), 163);
}
