use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use wobble_3ds_logic::{Host, Reading};
use wobble_contracts::input::{Buttons, Input, Touch};

fn cancelled() -> Input {
    Input::default().touch(Touch::stylus(0, 0).cancel())
}

fn is_heard(host: &mut Host) -> bool {
    let mut samples = vec![[0; 2]; Host::SAMPLE_RATE as usize];
    host.mixer().fill(&mut samples);
    samples.iter().any(|&sample| sample != [0; 2])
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
    rig.hold(stylus(160, 60), 3);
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
fn a_sound_plays_once_and_can_be_muted() {
    let mut rig = Rig::new();
    rig.hold(keys(key::X), 1);
    assert!(is_heard(&mut rig.host));
    // The frame with the pop in it is still on show.
    rig.go_to(Row::Sound);
    assert!(!is_heard(&mut rig.host));
    [key::A, key::B, key::X].into_iter().for_each(|key| rig.press(key));
    assert!(!is_heard(&mut rig.host));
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
    assert_eq!(without.0, ["SELECT opens the menu. START leaves.", "No sound", ""]);
    assert_eq!(with.1, without.1);
}
