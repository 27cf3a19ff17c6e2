//! What apps keep on the card.

use crate::fake_card::Fault;
use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use wobble_contracts::host::{Message, Path};

#[test]
fn a_save_reaches_the_card_and_its_answer_the_tape_but_a_replay_saves_nothing() {
    let mut rig = Rig::new();
    rig.choose(Row::Record);
    rig.press(key::ZL);
    rig.choose(Row::Record);
    assert_eq!(rig.read("note"), "hello");

    rig.put("note", "mine");
    rig.choose(Row::Replay);
    rig.idle(10);
    let done = Message::Done(Path::new("note").unwrap());
    assert!(inputs().iter().any(|input| input.messages == [done.clone()]));
    assert_eq!(rig.read("note"), "mine");

    // The tape has ended, so this save is the player's own.
    rig.press(key::ZL);
    assert_eq!(rig.read("note"), "hello");
}

#[test]
fn a_drawing_that_is_changed_after_a_replay_is_saved_and_the_older_one_is_kept() {
    const MINE: &str = "wobble-scene 1\nbox at=100,100 size=33,33\nend\n";
    let tape = r#"{"v":1,"app":"sandbox","masks":[[0,5]],"wobble":{"v":2,"messages":[
        [1,{"loaded":["sandbox/drawing.txt","wobble-scene 1\nend\n"]}]]}}"#;
    for is_changed in [false, true] {
        let mut rig = Rig::running(wobble_launcher::start);
        rig.put("sandbox/drawing.txt", MINE);
        rig.put("a.tape.json", tape);
        rig.choose(Row::Replay);
        rig.idle(10);
        rig.hold(stylus(160, 100), is_changed.into());
        rig.idle(2);
        assert!(rig.host.step(&keys(key::START)).is_break());
        let mine = if is_changed { "scenes/Before replay" } else { "drawing" };
        assert!(rig.read(&format!("sandbox/{mine}.txt")).contains("size=33,33"));
        assert_eq!(rig.read("sandbox/drawing.txt").contains("ball"), is_changed);
    }
}

#[test]
fn the_sandbox_stays_open_when_a_full_card_cannot_take_its_drawing() {
    let mut rig = Rig::running(wobble_launcher::start);
    [key::DOWN, key::A].into_iter().for_each(|key| rig.press(key));
    rig.idle(30);
    rig.hold(stylus(160, 60), 1);
    rig.idle(2);
    rig.card.fail_after(0, Fault::Full);
    rig.choose(Row::Apps);
    rig.idle(30);
    rig.card.repair();
    rig.choose(Row::Apps);
    assert!(rig.read("sandbox/drawing.txt").contains("ball"));
}

#[test]
fn the_menu_leads_back_to_the_apps() {
    let mut rig = Rig::new();
    rig.choose(Row::Apps);
    assert_eq!(inputs().last().unwrap().messages, [Message::Menu]);
}
