//! The stylus and the buttons.

use crate::player::{MIDDLE, Player};
use crate::saving::{SAMPLE, disk_with};
use wobble_contracts::frame::Primitive;
use wobble_contracts::host::{Request, key};
use wobble_contracts::input::{Buttons, Input, Stick, Touch};
use wobble_core::vec2;
use wobble_kit::Random;
use wobble_lab::{Camera, SCENES};

#[test]
fn a_drag_or_the_circle_pad_turns_the_scene_and_a_shoulder_zooms() {
    let mut player = Player::new("");
    player.drag(MIDDLE, MIDDLE + vec2(-50.0, 20.0), 5);
    let Camera { yaw, pitch, .. } = player.lab.camera();
    assert!((yaw - 90.0).abs() < 0.01 && (pitch - 53.264).abs() < 0.01, "{yaw}, {pitch}");
    for _ in 0..200 {
        player.step(Input::default().stick(Stick { x: 128, y: 255 }).buttons(Buttons::R));
    }
    assert_eq!(player.lab.camera(), Camera { yaw, pitch: 90.0, zoom: 6.0, ..Camera::ISOMETRIC });
}

#[test]
fn a_body_is_thrown_the_way_of_the_stylus_and_dropped_if_the_lid_closes() {
    let speed_after = |end: Input| {
        let mut player = Player::new("scene=pile spheres=10");
        player.wait(2.0);
        player.press("throw");
        player.drag(MIDDLE + vec2(0.0, 25.0), MIDDLE - vec2(0.0, 15.0), 12);
        let held = player.world().drag().unwrap().body.index();
        player.step(end);
        assert_eq!(player.world().drag(), None);
        player.world().bodies()[held].velocity.y
    };
    assert!(speed_after(Input::default()) > 150.0);
    assert!(speed_after(Input::default().touch(Touch::stylus(0, 0).cancel())) <= 0.0);
}

#[test]
fn pause_holds_the_scene_reset_starts_it_again_and_the_menu_is_asked_for() {
    let mut player = Player::new("");
    let start = player.lab.simulation().points();
    player.wait(0.5);
    player.step(Input::default().buttons(Buttons::X));
    let paused = player.lab.simulation().points();
    player.wait(0.5);
    assert!(player.lab.simulation().points() == paused && paused != start);
    player.press("reset");
    assert_eq!(player.lab.simulation().points(), start);
    player.press("scenes");
    player.press("all apps");
    assert_eq!(player.frame.requests, [Request::Menu]);
}

#[test]
fn the_page_of_scenes_loses_no_shot() {
    let mut player = Player::new("scene=pile spheres=10");
    for control in ["pause", "shot", "clear"] {
        player.press(control);
    }
    player.drag(MIDDLE, MIDDLE + vec2(-50.0, 20.0), 5);
    player.press("set key");
    let made = player.lab.simulation().saved();
    for control in ["scenes", "pile"] {
        player.press(control);
    }
    assert_eq!(player.lab.simulation().saved(), made);
    for control in ["scenes", "orbit"] {
        player.press(control);
    }
    let setup = player.lab.simulation().saved();
    assert_eq!((setup.scene.word, &setup.shot), ("orbit", &made.shot));
}

#[test]
fn escape_closes_one_thing_at_a_time_and_is_then_left_to_the_host() {
    let paths: [(&[&str], usize); 5] = [
        (&["scenes"], 1),
        (&["shot"], 1),
        (&["files", "remove"], 2),
        (&["files", "save this"], 2),
        (&["files", "save this", "a", "replace"], 3),
    ];
    for (controls, depth) in paths {
        let mut player = Player::with_files("", disk_with("lab/scenes/a.txt", SAMPLE));
        for control in controls {
            player.press(control);
            player.wait(0.1);
        }
        for _ in 0..depth {
            assert!(player.frame.wants_escape, "{controls:?}");
            player.type_in(key::ESCAPE);
        }
        assert!(!player.frame.wants_escape && !player.frame.wants_text && player.has("throw"));
        assert_eq!(player.close(), disk_with("lab/scenes/a.txt", SAMPLE));
    }
}

#[test]
fn a_named_stop_takes_the_scale_there() {
    let mut player = Player::new("scene=scale");
    player.press("sand");
    player.wait(3.0);
    assert_eq!(player.lab.simulation().readout(), "sand  10⁻² m across");
}

#[test]
fn random_input_on_a_small_stack_keeps_every_sprite_finite() {
    let scribble = || {
        for (seed, scene) in (0..).zip(SCENES) {
            let mut player = Player::new(&format!("scene={}", scene.word));
            let mut random = Random::new(seed);
            for _ in 0..60 {
                let [from, to] =
                    [(); 2].map(|()| vec2(320.0 * random.unit(), 240.0 * random.unit()));
                player.drag(from, if random.chance(0.7) { from } else { to }, 3);
                player.step(
                    Input::default().buttons(Buttons::from_bits_truncate(random.bits() as u16)),
                );
                for draw in player.frame.screens.iter().flat_map(|screen| &screen.draws) {
                    let Primitive::Sprite(sprite) = draw.primitive else { continue };
                    assert!(sprite.transform.apply([1.0; 2]).iter().all(|at| at.is_finite()));
                }
            }
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(scribble).unwrap().join().unwrap();
}
