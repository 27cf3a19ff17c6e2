//! What apps keep on the card.

use crate::rig::{Rig, Row, inputs, key};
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
fn the_menu_leads_back_to_the_apps() {
    let mut rig = Rig::new();
    rig.choose(Row::Apps);
    assert_eq!(inputs().last().unwrap().messages, [Message::Menu]);
}
