//! Undo and redo.

use crate::player::Player;
use crate::saving::{SAMPLE, disk_with};
use wobble_contracts::host::key;
use wobble_contracts::input::Input;
use wobble_kit::Random;
use wobble_lab::{MOVES, SCENES};

#[test]
fn undo_brings_back_the_keys_that_any_control_took_in_any_scene() {
    for scene in SCENES {
        let mut player = Player::new(&format!("scene={}", scene.word));
        player.press("pause");
        let made = player.make_shot(0.5);
        let points = player.lab.simulation().points();
        for control in MOVES.iter().map(|own| own.word).chain(["clear", "remove key", "set key"]) {
            player.slide("time", 0.5);
            player.turn();
            player.press(control);
            let changed = player.setup().shot;
            assert_ne!(changed, made, "{control}");
            player.press("undo");
            assert_eq!(player.setup().shot, made, "{control}");
            player.type_in(key::REDO);
            assert_eq!(player.setup().shot, changed, "{control}");
            player.type_in(key::UNDO);
        }
        assert!(player.lab.simulation().points() == points, "{}", scene.word);
    }
}

#[test]
fn a_stroke_on_a_slider_is_one_edit_and_undoing_it_does_not_rewind_the_scene() {
    let mut player = Player::new("");
    assert!(!player.has("undo"));
    let [from, to] = [0.1, 0.9].map(|fraction| player.lab.find("gravity", fraction).unwrap());
    player.drag(from, to, 20);
    player.step(Input::default());
    player.press("pause");
    let points = player.lab.simulation().points();
    player.press("undo");
    assert!(player.setup().to_string().contains("gravity=100") && !player.has("undo"));
    assert_eq!(player.lab.simulation().points(), points);
}

#[test]
fn undo_brings_back_the_scene_that_was_reset_left_or_opened_over() {
    let routes: [&[&str]; 4] =
        [&["reset"], &["spheres"], &["scenes", "slits"], &["files", "other"]];
    for route in routes {
        let disk = disk_with("lab/scenes/other.txt", SAMPLE);
        let mut player = Player::with_files("scene=pile spheres=12", disk);
        player.turn();
        player.press("pause");
        let before = player.setup();
        for control in route {
            player.press(control);
            player.wait(0.1);
        }
        if player.setup().scene != before.scene {
            player.press("pause");
        }
        assert_ne!(player.setup(), before);
        player.type_in(key::UNDO);
        assert_eq!(player.setup(), before, "{route:?}");
    }
}

#[test]
fn random_edits_of_a_shot_undo_to_the_start_and_redo_to_the_end() {
    let controls =
        ["time", "set key", "remove key", "clear", "loop", "length", "push", "play", "+"];
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut player = Player::new("scene=rolling");
        player.press("shot");
        let mut shots = vec![player.setup().shot];
        for _ in 0..40 {
            let control = controls[random.index(controls.len())];
            if player.has(control) {
                player.slide(control, random.unit());
                shots.push(player.setup().shot);
            }
        }
        shots.dedup();
        for shot in shots.iter().rev().skip(1) {
            player.press("undo");
            assert_eq!(player.setup().shot, *shot);
        }
        for shot in &shots[1..] {
            player.press("redo");
            assert_eq!(player.setup().shot, *shot);
        }
        assert_eq!(player.setup().to_string().parse(), Ok(player.setup()));
    }
}
