use crate::fake_card::Fault;
use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use std::panic::{AssertUnwindSafe, catch_unwind};
use wobble_3ds_logic::Reading;
use wobble_contracts::input::{Buttons, Input};
use wobble_contracts::tape::Tape;

const THREE_FRAMES: &str = r#"{"v":1,"masks":[[8192,2],[0,1]]}"#;

#[test]
fn a_recording_holds_every_input_from_a_new_start_and_survives_closing() {
    let mut rig = Rig::new();
    rig.hold(stylus(1, 2), 5);
    rig.choose(Row::Record);
    rig.hold(Reading { acceleration: (0, -512, 0), circle_pad: (70, -9), ..stylus(30, 40) }, 30);
    rig.hold(Reading { acceleration: (200, -400, 0), keys: key::Y, ..stylus(31, 40) }, 30);
    rig.hold(Reading { resumed: true, ..Reading::default() }, 1);
    let played = inputs();
    assert_eq!((played.len(), &played[0]), (62, &Input::default()));
    assert!(played[60].tilt.x < 0 && played[61].touches[0].cancelled);

    rig.host.close();
    assert_eq!(rig.files(), ["spy-001.hashes", "spy-001.tape.json"]);
    assert_eq!(rig.checked_tape("spy-001").inputs().collect::<Vec<_>>(), played);
}

#[test]
fn a_recording_replaces_no_older_one() {
    let mut rig = Rig::new();
    rig.put("SPY-007.TAPE.JSON", "older");
    rig.choose(Row::Record);
    rig.choose(Row::Record);
    assert_eq!(rig.notice(), "Saved spy-008.tape.json");
    rig.choose(Row::Record);
    assert!(rig.host.step(&keys(key::START)).is_break());
    assert_eq!((rig.files().len(), rig.checked_tape("spy-009").frames()), (5, 1));
}

#[test]
fn a_recording_saves_itself_after_ten_minutes() {
    let mut rig = Rig::new();
    rig.choose(Row::Record);
    rig.idle(36_010);
    assert_eq!(rig.checked_tape("spy-001").frames(), 36_000);
    assert_eq!(rig.host.close(), None);
}

#[test]
fn the_tape_of_a_crash_ends_with_the_frame_that_caused_it() {
    let mut rig = Rig::new();
    rig.choose(Row::Record);
    catch_unwind(AssertUnwindSafe(|| rig.press(key::L | key::R))).unwrap_err();
    rig.host.close();
    let (tape, _) = Tape::parse(rig.read("spy-001.tape.json").as_bytes()).unwrap();
    assert_eq!(tape.inputs().last().unwrap().buttons, Buttons::L | Buttons::R);
}

#[test]
fn with_no_card_a_recording_is_kept_until_there_is_one() {
    let mut rig = Rig::new();
    rig.card.fail_after(0, Fault::PowerLoss);
    rig.choose(Row::Record);
    rig.idle(9);
    rig.choose(Row::Record);
    assert!(rig.notice().starts_with("Can't read Wobble's folder: is the SD card in"));
    rig.close_menu();
    rig.idle(50);

    rig.card.repair();
    rig.choose(Row::Record);
    assert_eq!(rig.checked_tape("spy-001").frames(), 10);
}

#[test]
fn start_warns_once_before_it_loses_a_recording() {
    let mut rig = Rig::new();
    rig.card.fail_after(0, Fault::PowerLoss);
    rig.choose(Row::Record);
    rig.press(key::START);
    assert!(rig.notice().ends_with("Press START again to leave without it."));
    assert!(rig.host.step(&keys(key::START)).is_break());
}

#[test]
fn a_replay_ignores_the_controls_and_the_lid_and_writes_its_hashes_beside_the_tape() {
    let mut rig = Rig::new();
    rig.put("a.tape.json", &format!("\u{feff}{THREE_FRAMES}\r\n"));
    rig.put("a.hashes", "older");
    rig.choose(Row::Replay);
    rig.hold(Reading { resumed: true, keys: key::X, ..stylus(9, 9) }, 2);
    assert!(rig.notice().starts_with("Saved a.hashes\nframes=3 hash="));
    rig.idle(1);
    assert_eq!(rig.input(keys(key::Y)).buttons, Buttons::Y, "then the owner plays on");
    assert_eq!(rig.checked_tape("a").frames(), 3);
}

#[test]
fn a_tape_of_no_frames_has_hashes_too() {
    let mut rig = Rig::new();
    rig.put("a.tape.json", r#"{"v":1,"masks":[]}"#);
    rig.choose(Row::Replay);
    assert_eq!(rig.checked_tape("a").frames(), 0);
}

#[test]
fn a_replay_that_is_cut_short_leaves_the_older_hashes() {
    let mut rig = Rig::new();
    rig.put("a.tape.json", THREE_FRAMES);
    rig.put("a.hashes", "older");
    rig.choose(Row::Replay);
    assert_eq!((rig.host.close(), rig.read("a.hashes")), (None, "older".into()));
}

#[test]
fn a_recording_after_an_abandoned_replay_is_saved_as_a_recording() {
    let mut rig = Rig::new();
    rig.put("a.tape.json", r#"{"v":1,"masks":[[0,100]]}"#);
    for row in [Row::Replay, Row::Apps, Row::Record, Row::Record] {
        rig.choose(row);
    }
    assert_eq!(rig.files(), ["a.tape.json", "spy-001.hashes", "spy-001.tape.json"]);
}

#[test]
fn the_list_offers_the_tapes_and_nothing_else() {
    let picked = |presses: &[Reading]| {
        let mut rig = Rig::new();
        for file in ["a.tape.json", "B.TAPE.JSON", "c.tape.json", "._c.tape.json", "wobble.3dsx"] {
            rig.put(file, THREE_FRAMES);
        }
        rig.choose(Row::Replay);
        for &press in [presses, &[keys(key::A)]].concat().iter() {
            rig.hold(press, 1);
            rig.idle(3);
        }
        rig.files().into_iter().find(|file| file.ends_with(".hashes")).unwrap()
    };
    assert_eq!(picked(&[]), "c.hashes");
    assert_eq!(picked(&[keys(key::UP)]), "B.hashes");
    assert_eq!(picked(&[keys(key::DOWN)]), "a.hashes");
    assert_eq!(picked(&[keys(key::LEFT)]), "a.hashes");
    assert_eq!(picked(&[stylus(160, 64)]), "B.hashes");
    assert_eq!(picked(&[keys(key::UP), stylus(160, 190), keys(key::A)]), "c.hashes");
}

#[test]
fn a_thousand_tapes_scroll_by_stylus_and_by_a_held_direction() {
    let mut rig = Rig::new();
    (0..1000).for_each(|index| rig.put(&format!("{index:03}.tape.json"), THREE_FRAMES));
    rig.choose(Row::Replay);
    (1..8).for_each(|step| rig.hold(stylus(160, 20 * step), 1));
    rig.idle(30);
    rig.press(key::A);
    assert!(rig.is_menu_open(), "a fling picks nothing, and A first brings the selection back");
    assert!(rig.host.overlay().screens.iter().map(|it| it.draws.len()).sum::<usize>() < 120);
    rig.idle(40);
    // One step at the press, and one for every four frames from the twentieth.
    rig.hold(keys(key::UP), 57);
    rig.idle(20);
    rig.press(key::A);
    assert_eq!(rig.notice(), "Replaying 988");

    rig.choose(Row::Replay);
    [20, 0].into_iter().for_each(|y| rig.hold(stylus(295, y), 1));
    rig.idle(1);
    rig.hold(stylus(160, 64), 1);
    rig.idle(1);
    assert_eq!(rig.notice(), "Replaying 001");
}

#[test]
fn a_tape_that_cannot_be_played_is_named_with_the_cause_and_the_app_goes_on() {
    for (text, notice) in [
        (&THREE_FRAMES[..20], "a.tape.json:1:"),
        (r#"{"v":1,"app":"doom","masks":[]}"#, "a.tape.json: there is no app called \"doom\""),
        (r#"{"v":1,"masks":[[0,108001]]}"#, "a.tape.json is over 30 minutes"),
        (&" ".repeat(5 << 20), "Can't read a.tape.json: it is over 4 MiB"),
    ] {
        let mut rig = Rig::new();
        rig.put("a.tape.json", text);
        rig.choose(Row::Replay);
        assert!(rig.notice().starts_with(notice), "{}", rig.notice());
        rig.close_menu();
        assert_eq!(rig.input(keys(key::Y)).buttons, Buttons::Y);
    }
}

#[test]
fn with_no_tapes_the_menu_says_where_they_go() {
    let mut rig = Rig::new();
    rig.choose(Row::Replay);
    assert_eq!(rig.notice(), "Record a tape, or copy one to /3ds/wobble.");
}
