//! Every file that the console writes, on a card that fails at each operation in turn.

use crate::fake_card::{FakeCard, Fault};
use crate::rig::{Rig, Row, inputs, key, stylus};
use std::sync::Arc;
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::tape::Tape;
use wobble_file_store::Folder;

const FAULTS: [Fault; 4] = [Fault::PowerLoss, Fault::Full, Fault::FullFolder, Fault::Glitch];
const OLD_OPTIONS: &str = "wobble-3ds-options 1\ntilt off\nend\n";

/// Runs `scenario` with each fault at each operation. It says how many operations there were.
fn at_every_operation(scenario: impl Fn(Fault, usize) -> usize) {
    let operations = scenario(Fault::Glitch, 1_000_000);
    assert!(operations > 5);
    for fault in FAULTS {
        for operation in 0..operations {
            println!("{fault:?} at operation {operation}");
            scenario(fault, operation);
        }
    }
}

/// Plays `action` on a card that fails, and then starts again with the card in order. Returns the
/// notice that the owner saw, and the number of operations.
fn interrupt(rig: &mut Rig, fault: Fault, at: usize, action: impl Fn(&mut Rig)) -> (String, usize) {
    let before = rig.card.state().operations;
    rig.card.fail_after(at, fault);
    action(rig);
    let outcome = (rig.notice().to_owned(), rig.card.state().operations - before);
    for line in rig.notice().lines().filter(|line| line.starts_with("Can't")) {
        let is_full = matches!(fault, Fault::Full | Fault::FullFolder);
        assert_eq!(line.ends_with("the SD card is full"), is_full, "{line}");
    }
    rig.card.repair();
    rig.restart();
    outcome
}

#[test]
fn a_file_of_an_app_is_always_the_old_or_the_new_and_is_listed_once() {
    at_every_operation(|fault, at| {
        let card = Arc::new(FakeCard::default());
        let mut folder = Folder::on(card.clone(), "wobble".into(), ToString::to_string);
        let path = |text: &str| Path::new(text).unwrap();
        folder.save(&path("scenes/Car"), "oldest").unwrap();
        folder.save(&path("scenes/Car"), "old").unwrap();

        let before = card.state().operations;
        card.fail_after(at, fault);
        let is_saved = folder.save(&path("scenes/CAR"), "new").is_ok();
        let operations = card.state().operations - before;
        card.repair();

        let text = folder.load(&path("scenes/car")).unwrap().unwrap();
        assert!(text == "new" || text == "old" && !is_saved, "{text}");
        let listing = folder.serve(&Request::List(path("scenes")));
        assert!(matches!(&listing, Message::Listed(_, names) if names.len() == 1), "{listing:?}");
        folder.remove(&path("scenes/car")).unwrap();
        assert_eq!(folder.load(&path("scenes/car")), Ok(None));
        assert_eq!(folder.load(&path("scenes/car.bak")), Ok(Some(text)));
        operations
    });
}

#[test]
fn an_app_is_told_that_the_card_is_full() {
    let mut rig = Rig::new();
    rig.card.fail_after(0, Fault::Full);
    rig.press(key::ZL);
    let failed = Message::Failed(Path::new("note").unwrap(), "the SD card is full".into());
    assert_eq!(inputs().last().unwrap().messages, [failed]);
}

#[test]
fn hashes_are_always_the_old_or_the_new_and_saved_means_new() {
    at_every_operation(|fault, at| {
        let mut rig = Rig::new();
        rig.put("a.tape.json", r#"{"v":1,"masks":[[0,3]]}"#);
        rig.put("A.HASHES", "old");
        rig.choose(Row::Replay);
        let (notice, operations) = interrupt(&mut rig, fault, at, |rig| rig.idle(2));
        if notice.starts_with("Saved") || rig.read("a.hashes") != "old" {
            assert_eq!(rig.checked_tape("a").frames(), 3);
        }
        assert!(notice.starts_with("Saved a.hashes") || notice.starts_with("Can't write a.hashes"));
        assert_eq!(rig.files().len(), 2, "{:?}", rig.files());
        operations
    });
}

#[test]
fn options_are_always_the_old_or_the_new_and_a_failure_is_reported() {
    at_every_operation(|fault, at| {
        let mut rig = Rig::new();
        rig.put("options.txt", OLD_OPTIONS);
        rig.restart();
        let (notice, operations) = interrupt(&mut rig, fault, at, |rig| rig.choose(Row::Sound));
        assert!(!rig.has_tilt());
        assert!(!rig.has_sound() || notice.starts_with("Can't write options.txt"), "{notice}");
        operations
    });
}

#[test]
fn a_recording_survives_as_one_tape_with_all_that_reached_the_card() {
    const FRAMES: u16 = 150;
    at_every_operation(|fault, at| {
        let mut rig = Rig::new();
        rig.put("spy-001.tape.json", "older");
        let (notice, operations) = interrupt(&mut rig, fault, at, |rig| {
            rig.choose(Row::Record);
            (1..FRAMES).for_each(|x| rig.hold(stylus(x, 9), 1));
            rig.choose(Row::Record);
        });
        let journalled = 60 * rig.card.state().finished_appends as u32;
        let expected = if notice.starts_with("Saved") { FRAMES.into() } else { journalled };

        assert_eq!(rig.read("spy-001.tape.json"), "older");
        let mut files = rig.files();
        files.retain(|file| file != "spy-001.tape.json" && file != "spy-002.hashes");
        assert_eq!(files, ["spy-002.tape.json"][..usize::from(expected > 0)]);
        if expected > 0 {
            let (tape, _) = Tape::parse(rig.read("spy-002.tape.json").as_bytes()).unwrap();
            assert!(tape.frames() >= expected, "{} frames", tape.frames());
            assert!(tape.inputs().zip(0..).skip(1).all(|(input, x)| input.touches[0].x == x));
        }
        operations
    });
}

#[test]
fn a_recovery_that_is_itself_interrupted_is_finished_by_the_next_start() {
    at_every_operation(|fault, at| {
        let mut rig = Rig::new();
        rig.choose(Row::Record);
        rig.idle(130);
        let (_, operations) = interrupt(&mut rig, fault, at, Rig::restart);
        assert_eq!(rig.files(), ["spy-001.tape.json"]);
        assert_eq!(Tape::parse(rig.read("spy-001.tape.json").as_bytes()).unwrap().0.frames(), 120);
        operations
    });
}
