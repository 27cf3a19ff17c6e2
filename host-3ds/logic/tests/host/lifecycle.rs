use crate::fake_card::Fault;
use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use wobble_3ds_logic::Reading;
use wobble_contracts::input::{Buttons, Input, Touch};

const RECORDING: &str = "Recording. To stop, press SELECT and choose Tapes.";

fn cancelled() -> Input {
    Input::default().touch(Touch::stylus(0, 0).cancel())
}

#[test]
fn waking_with_the_stylus_up_is_one_tick_that_cancels_the_touch() {
    let mut rig = Rig::new();
    rig.hold(stylus(100, 100), 5);
    rig.hold(Reading { resumed: true, ..Reading::default() }, 1);
    assert_eq!(inputs()[6..], [cancelled()]);
    assert_eq!(rig.input(Reading::default()), Input::default());
}

#[test]
fn the_press_that_leaves_the_home_menu_is_not_the_apps() {
    let mut rig = Rig::new();
    let leaving = Reading { keys: key::A | key::START, ..stylus(160, 220) };
    assert_eq!(rig.input(Reading { resumed: true, ..leaving }), Input::default());
    assert_eq!(rig.input(leaving), Input::default());
    rig.idle(1);
    let pressed_again = Input::default().buttons(Buttons::A).touch(Touch::stylus(5, 6));
    assert_eq!(rig.input(Reading { keys: key::A, ..stylus(5, 6) }), pressed_again);
}

#[test]
fn the_menu_stops_the_app_cancels_its_touch_and_keeps_its_own_presses() {
    let mut rig = Rig::new();
    rig.hold(stylus(100, 100), 1);
    rig.hold(Reading { keys: key::SELECT, ..stylus(100, 100) }, 1);
    rig.idle(100);
    rig.hold(keys(key::B), 3);
    assert_eq!(inputs()[2..], [cancelled(), Input::default()]);
}

#[test]
fn the_stylus_works_the_menu_too() {
    let mut rig = Rig::new();
    rig.press(key::SELECT);
    for miss in [stylus(5, 60), stylus(160, 2), stylus(160, 239)] {
        rig.hold(miss, 1);
        rig.idle(1);
    }
    rig.hold(stylus(160, 190), 3);
    rig.idle(1);
    rig.hold(stylus(160, 30), 3);
    assert_eq!(inputs(), [Input::default(), Input::default()]);
    assert_eq!(rig.host.close().unwrap(), "Saved spy-001.tape.json");
}

#[test]
fn start_leaves_from_the_app_and_from_the_menu() {
    assert!(Rig::new().host.step(&keys(key::START)).is_break());
    let mut rig = Rig::new();
    rig.press(key::SELECT);
    assert!(rig.host.step(&keys(key::START)).is_break());
    assert_eq!(rig.files(), [""; 0]);
}

#[test]
fn start_saves_the_work_of_the_app_even_after_a_replay() {
    let mut rig = Rig::new();
    rig.put("a.tape.json", r#"{"v":1,"masks":[[0,1]]}"#);
    rig.choose(Row::Replay);
    rig.press(key::ZR);
    rig.card.fail_after(0, Fault::Full);
    rig.press(key::START);
    let warning = "Can't keep drawing: the SD card is full\nPress START again to leave without it.";
    assert_eq!(rig.notice(), warning);
    rig.card.repair();
    assert!(rig.host.step(&keys(key::START)).is_break());
    assert_eq!(rig.read("drawing"), "work");
}

#[test]
fn a_warning_that_has_left_the_screen_is_given_again() {
    let mut rig = Rig::new();
    rig.press(key::ZR);
    rig.card.fail_after(0, Fault::Full);
    rig.press(key::START);
    rig.idle(600);
    rig.press(key::START);
    assert!(rig.host.step(&keys(key::START)).is_break());
}

#[test]
fn recording_or_replaying_asks_before_it_drops_work_that_cannot_be_saved() {
    for row in [Row::Record, Row::Replay] {
        let mut rig = Rig::new();
        rig.put("a.tape.json", r#"{"v":1,"masks":[[0,100]]}"#);
        rig.press(key::ZR);
        rig.card.fail_after(0, Fault::Full);
        rig.choose(row);
        assert!(rig.is_menu_open() && rig.notice().starts_with("Can't keep drawing"));
        rig.press(key::A);
        assert!(!rig.is_menu_open() && !rig.notice().contains("again"));
    }
}

#[test]
fn a_sound_plays_once_and_can_be_muted() {
    let mut rig = Rig::new();
    rig.hold(keys(key::X), 1);
    assert!(rig.is_heard());
    // The frame with the pop in it is still on show.
    rig.go_to(Row::Sound);
    assert!(!rig.is_heard());
    [key::A, key::B, key::X].into_iter().for_each(|key| rig.press(key));
    assert!(!rig.is_heard());
}

#[test]
fn with_no_speaker_the_owner_is_told_once_and_the_hashes_are_the_same() {
    let [with, without] = [true, false].map(|speaker| {
        let mut rig = Rig::new();
        if !speaker {
            rig.host.notify("No sound");
        }
        rig.choose(Row::Record);
        let mut notices = Vec::new();
        for _ in 0..1200 {
            rig.hold(keys(key::X), 1);
            if speaker {
                rig.host.mixer().fill(&mut [[0; 2]; 545]);
            }
            notices.push(rig.notice().to_owned());
        }
        notices.dedup();
        rig.host.close();
        (notices, rig.read("spy-001.hashes"))
    });
    assert_eq!(without.0, [RECORDING, "No sound", ""]);
    assert_eq!(with.1, without.1);
}
