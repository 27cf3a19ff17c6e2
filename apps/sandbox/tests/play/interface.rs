//! Trays, keys, tips and questions.

use crate::player::{Player, assert_near, world};
use wobble_contracts::host::key::{ESCAPE, REDO, UNDO};
use wobble_contracts::input::Buttons;

fn escape(player: &mut Player) -> &mut Player {
    assert!(player.frame().wants_escape);
    player.type_in(&ESCAPE.to_string())
}

#[test]
fn no_tray_hides_the_floor_and_the_view_comes_back_when_it_closes() {
    let mut player = Player::in_scene("box at=480,470 size=20,20");
    let home = player.app().camera();
    let trays = [("Hand", "Pinch"), ("Shape", "Heavy"), ("Land", "Line"), ("Joint", "Pin")];
    for (tray, top_button) in trays.into_iter().chain([("Zap", "Delete"), ("View", "Pan")]) {
        let floor = player.tap(tray).wait(12).app().camera().to_screen(world([160, 190])).y;
        assert!(floor < f32::from(player.find(top_button, 0.5)[1]) - 30.0, "{tray}");
        assert_eq!(player.press(Buttons::B).wait(12).app().camera(), home, "{tray}");
    }
}

#[test]
fn escape_closes_one_thing_at_a_time_and_is_otherwise_left_to_the_host() {
    let mut player = Player::in_scene("box at=480,470 size=20,20");
    player.tap("More/Saved/Save this").type_in("a\n").wait(6).press(Buttons::B);
    let opened = [
        ("Joint", 1),
        ("More/Toys", 1),
        ("More/Saved/Remove", 2),
        ("More/Saved/Remove/A", 2),
        ("More/Saved/Save this", 2),
        ("More/Saved/Save this/Replace", 3),
        ("More/Keys/Undo", 2),
        ("More/Keys/Put them all back", 2),
    ];
    for (taps, depth) in opened {
        player.tap(taps);
        (0..depth).for_each(|_| _ = escape(&mut player));
        assert!(!player.frame().wants_escape, "{taps}");
    }
    escape(player.tap("Hand/Inspect").tap_at([160, 180]));
    escape(player.tap("Land/Points").tap_at([60, 100]));
    escape(player.tap("Shape/Draw").trace(&[[40, 60], [90, 60], [60, 100]], 4));
    assert!(!player.wait(1).frame().wants_escape);
    assert_eq!(player.scene().shapes.len(), 1);
    assert!(player.file("scenes/A.txt").is_some());
}

#[test]
fn the_systems_shortcuts_undo_and_redo_except_while_a_name_is_typed() {
    let mut player = Player::in_preset("empty");
    player.tap_at([100, 100]).tap_at([200, 100]);
    let count = |player: &mut Player, keys: &[char]| {
        player.type_in(&String::from_iter(keys)).scene().shapes.len()
    };
    assert_eq!(count(&mut player, &[UNDO, UNDO]), 0);
    assert_eq!(count(&mut player, &[REDO]), 1);
    assert_eq!(count(player.tap("More/Saved/Save this"), &[UNDO]), 1);
}

#[test]
fn a_scene_opens_ready_for_its_tip_whatever_was_picked_before() {
    let mut player = Player::in_preset("empty");
    player.tap("Time/Slow/Pause/Zap/Delete/More/Pyramid").wait(5);
    let count = player.scene().shapes.len();
    let ball = player.trace(&[[40, 174], [80, 100]], 10).wait(1).state(count - 1);
    assert_eq!(player.scene().shapes.len(), count);
    assert!(ball.position.y < world([0, 140]).y && ball.velocity.x > 50.0, "{ball:?}");
}

#[test]
fn a_tool_that_can_do_nothing_there_says_what_it_needs() {
    let mut player = Player::in_scene("ground 330,400 400,400");
    let hints = [
        ("Land/Freehand", "Drag to draw land."),
        ("Joint/Pin", "A pin goes through a shape. Tap one."),
        ("Land/Line", "Drag to draw land."),
        ("Zap/Delete", "To remove land, tap Land and then Eraser."),
    ];
    for (tool, hint) in hints {
        assert_eq!(player.tap(tool).tap_at([40, 110]).app().notice(), Some(hint));
    }
    assert!(player.app().find("Undo", 0.5).is_none());
}

#[test]
fn undo_is_not_offered_for_opening_the_scene_that_is_open() {
    let mut player = Player::in_preset("tower");
    player.tap_at([160, 50]).tap("Undo/More/Tower");
    assert_eq!((player.app().notice(), player.app().find("Undo", 0.5)), (None, None));
}

#[test]
fn taking_a_key_from_a_command_is_announced_and_putting_all_back_asks() {
    let mut player = Player::in_scene("world gravity=0\nball at=400,390 size=20,20 velocity=60,0");
    player.tap("More/Keys/Slow").type_in("k");
    assert_eq!(player.app().notice(), Some("K is now for Slow, and not for Pause."));
    player.tap("Put them all back").picture("keys-question").tap("Keep").leave();
    assert!(player.file("settings.txt").unwrap().contains("\nslow key:k\n"));
    let x = player.tap("Put them all back/Put back/Close").type_in("k").state(0).position.x;
    assert_near(player.wait(9).state(0).position.x, x, 0.0);
}

#[test]
fn a_hint_goes_away_when_it_has_been_followed() {
    let mut player = Player::in_scene("box at=480,460 size=40,40");
    player.tap("Joint/Pin").wait(30).tap_at([60, 100]).wait(10);
    assert_eq!(player.app().notice(), Some("A pin goes through a shape. Tap one."));
    assert_eq!(player.tap_at([160, 170]).scene().joints.len(), 1);
    assert!(!player.app().notice().is_some_and(|notice| notice.starts_with("A pin")));
}
