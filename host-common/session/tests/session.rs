//! A session, driven as a host drives it.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::tape::{RecordError, Tape};
use wobble_contracts::{Settings, frame::Frame, hash::StateHasher};
use wobble_kit::App;
use wobble_session::{CloseError, Mode, Session, StepOutcome};

/// Keeps every input. It saves `note` on A, loads it on B, lists `notes` on Y, and saves two files
/// when it closes. On X it loads `draft`, and saves `copy` when it hears that there is none.
#[derive(Default)]
struct Notes {
    inputs: Vec<Input>,
}

impl App for Notes {
    fn name(&self) -> &str {
        "notes"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        self.inputs.push(input.clone());
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(input) = self.inputs.last() else { return };
        let save = |name| Request::Save(path(name), "saved".into());
        match input.buttons {
            Buttons::A => frame.requests.push(save("note")),
            Buttons::B => frame.requests.push(Request::Load(path("note"))),
            Buttons::X => frame.requests.push(Request::Load(path("draft"))),
            Buttons::Y => frame.requests.push(Request::List(path("notes"))),
            _ if input.messages.contains(&Message::Missing(path("draft"))) => {
                frame.requests.push(save("copy"));
            }
            _ if input.messages.contains(&Message::Closing) => {
                frame.requests.extend([save("locked"), save("note")]);
            }
            _ => {}
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&format!("{:?}", self.inputs));
    }
}

/// A store that the test can still read while a session has it. It refuses to save `locked`.
#[derive(Clone, Default)]
struct Disk(Rc<RefCell<BTreeMap<Path, String>>>);

impl Store for Disk {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        self.0.borrow_mut().load(file)
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        match file.as_str() {
            "locked" => Err("it is locked".into()),
            _ => self.0.borrow_mut().save(file, text),
        }
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        Store::remove(&mut *self.0.borrow_mut(), file)
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.0.borrow_mut().list(folder)
    }
}

fn path(name: &str) -> Path {
    Path::new(name).unwrap()
}

fn press(buttons: Buttons) -> Input {
    Input::default().buttons(buttons)
}

/// A recording that has loaded the user's `note`, and has saved over it in its last frame.
fn recording(disk: &Disk) -> Session<Notes, Disk> {
    disk.clone().save(&path("note"), "mine").unwrap();
    let settings = Settings::new().with("title", "HI");
    let mut session = Session::record(Notes::default(), settings, disk.clone()).with_hashes(0);
    for buttons in [Buttons::B, Buttons::empty(), Buttons::A] {
        assert_eq!(session.step(press(buttons)), StepOutcome::Played);
    }
    session
}

fn replay(tape: &Tape, disk: &Disk) -> Session<Notes, Disk> {
    Session::replay(Notes::default(), tape.clone(), disk.clone()).with_hashes(tape.frames())
}

#[track_caller]
fn assert_tape_matches_hashes(session: &Session<Notes, Disk>, frames: u32) {
    assert_eq!([session.tape().frames(), session.summary().frames], [frames; 2]);
    assert_eq!(session.hashes().unwrap(), wobble_replay::hashes(Notes::default(), session.tape()));
}

#[test]
fn answers_and_the_hosts_messages_arrive_once_and_in_order_in_the_next_frame() {
    let mut session = Session::live(Notes::default(), Disk::default());
    session.step(press(Buttons::A));
    session.send(Message::Typed('x'));
    session.step(Input::default());
    session.step(Input::default());
    let inputs = &session.app().inputs;
    assert_eq!(inputs[1].messages, [Message::Done(path("note")), Message::Typed('x')]);
    assert_eq!(inputs[2].messages, []);
}

#[test]
fn a_live_session_neither_records_nor_hashes() {
    let mut session = Session::live(Notes::default(), Disk::default());
    session.step(Input::default());
    assert_eq!([session.frames(), session.tape().frames(), session.summary().frames], [1, 0, 0]);
    assert_eq!(session.hashes(), None);
}

#[test]
fn a_replay_ignores_the_host_and_repeats_the_recording_without_its_files() {
    let recorded = recording(&Disk::default());
    assert_tape_matches_hashes(&recorded, 3);
    assert_eq!(recorded.tape().settings().get("title"), Some("HI"));

    let mut replayed = replay(recorded.tape(), &Disk::default());
    for outcome in [[StepOutcome::Played; 3], [StepOutcome::EndOfTape; 3]].concat() {
        replayed.send(Message::Menu);
        assert_eq!(replayed.step(press(Buttons::X)), outcome);
    }
    assert_eq!(replayed.app().inputs[1].messages, [Message::Loaded(path("note"), "mine".into())]);
    assert_eq!(replayed.app().inputs, recorded.app().inputs);
    assert_eq!(replayed.hashes(), recorded.hashes());
    assert_eq!(replayed.summary(), recorded.summary());
}

#[test]
fn a_replay_that_ends_in_mid_save_writes_nothing_and_the_user_then_saves_to_the_disk() {
    let mut recorded = recording(&Disk::default());
    recorded.step(press(Buttons::X));
    let disk = Disk::default();
    let mut session = replay(recorded.tape(), &disk);
    while session.step(Input::default()) == StepOutcome::Played {}
    session.discard_tape();
    session.step(Input::default());
    assert!(disk.0.borrow().is_empty());
    session.step(press(Buttons::A));
    assert_eq!(disk.0.borrow().keys().collect::<Vec<_>>(), [&path("note")]);
}

#[test]
fn a_refresh_lists_the_folders_that_the_app_has_listed() {
    let mut disk = Disk::default();
    let mut session = Session::live(Notes::default(), disk.clone());
    session.step(press(Buttons::Y));
    session.step(Input::default());
    disk.save(&path("notes/new"), "").unwrap();
    session.refresh_listings();
    session.step(Input::default());
    let listing = Message::Listed(path("notes"), vec!["new".into()]);
    assert_eq!(session.app().inputs[2].messages, [listing]);
}

#[test]
fn closing_finishes_a_save_that_takes_several_frames() {
    let mut disk = Disk::default();
    let mut session = Session::live(Notes::default(), disk.clone());
    session.step(press(Buttons::X));
    session.close_app().unwrap_err();
    assert_eq!(disk.load(&path("copy")), Ok(Some("saved".into())));
}

#[test]
fn a_frame_that_the_tape_cannot_hold_is_played_and_stops_the_recording() {
    let mut session = recording(&Disk::default());
    let outcome = session.step(Input::default().touch(Touch::stylus(2000, 0)));
    assert_eq!(outcome, StepOutcome::RecordingFailed(RecordError::TouchOutOfRange));
    assert_eq!(session.step(Input::default()), StepOutcome::Played);
    assert_eq!(session.app().inputs.len(), 5);
    assert_tape_matches_hashes(&session, 3);
}

#[test]
fn a_stopped_recording_is_kept_until_it_is_discarded() {
    let mut session = recording(&Disk::default());
    session.stop_recording();
    session.step(Input::default());
    assert_tape_matches_hashes(&session, 3);
    session.discard_tape();
    assert!(matches!(session.mode(), Mode::Live));
    assert_eq!(session.tape().frames(), 0);
    assert_eq!(session.hashes(), None);
}

#[test]
fn closing_serves_every_request_reports_the_failure_and_is_on_no_tape() {
    let mut disk = Disk::default();
    let mut session = recording(&disk);
    disk.remove(&path("note")).unwrap();
    let failure = CloseError { file: path("locked"), cause: "it is locked".into() };
    assert_eq!(session.close_app(), Err(failure));
    assert_eq!(disk.load(&path("note")), Ok(Some("saved".into())));
    assert_eq!(session.app().inputs[4].messages, [Message::Closing]);
    assert_tape_matches_hashes(&session, 3);
}

#[test]
fn closing_during_a_replay_reaches_the_app_and_ends_the_replay() {
    let disk = Disk::default();
    let mut session = replay(recording(&Disk::default()).tape(), &disk);
    assert_eq!(session.close_app(), Ok(()));
    assert_eq!(session.app().inputs[0], Input::default().message(Message::Closing));
    assert!(disk.0.borrow().is_empty());
    assert!(matches!(session.mode(), Mode::Live));
}
