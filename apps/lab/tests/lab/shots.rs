//! The camera's spline, and its timeline.

use crate::player::{MIDDLE, Player};
use crate::setup;
use wobble_core::vec2;
use wobble_lab::{Camera, MOVES, Setup, Shot};

fn parts(Camera { yaw, pitch, zoom, target }: Camera) -> [f32; 5] {
    [yaw, pitch, 100.0 * zoom, target.x, target.z]
}

fn shot_of(lines: &str) -> Shot {
    format!("wobble-lab 1\nscene name=orbit\n{lines}\nend").parse::<Setup>().unwrap().shot
}

#[test]
fn every_move_passes_through_its_keys_and_three_of_the_eight_loop_with_no_seam() {
    const STEP: f32 = 1.0 / 480.0;
    let shots = MOVES.each_ref().map(|own| setup(&format!("shot={}", own.word)).shot);
    assert_eq!((shots.len(), shots.iter().filter(|shot| shot.loops).count()), (8, 3));
    for shot in shots {
        assert!(shot.keys().iter().all(|key| shot.camera_at(key.when) == key.camera));
        let [first, second, last, end] =
            [0.0, STEP, 1.0 - STEP, 1.0].map(|when| parts(shot.camera_at(when)));
        for part in 0..5 {
            let leaving = second[part] - first[part];
            let arriving = end[part] - last[part];
            if shot.loops {
                assert!(((end[part] - first[part]) % 360.0).abs() < 1e-3, "{shot:?}");
                assert!((leaving - arriving).abs() < 0.02, "{shot:?}");
            } else {
                assert!(leaving.abs() < 0.02 && arriving.abs() < 0.02, "{shot:?}");
            }
        }
    }
}

#[test]
fn the_spline_is_catmull_rom() {
    let keys = [(0.0, 0), (0.25, 10), (0.5, 50), (0.75, 20)];
    let shot =
        shot_of(&keys.map(|(when, pitch)| format!("key when={when} pitch={pitch}\n")).concat());
    assert_eq!(shot.camera_at(0.375).pitch, (9.0 * (10.0 + 50.0) - 20.0) / 16.0);
}

#[test]
fn a_full_turn_stays_a_full_turn() {
    let turntable = setup("shot=turntable").shot;
    let typed = shot_of("shot loop\nkey when=0 yaw=45\nkey when=1 yaw=405");
    for shot in [turntable, typed] {
        for step in 0..=36_u8 {
            let yaw = shot.camera_at(f32::from(step) / 36.0).yaw;
            assert!((yaw - 45.0 - 10.0 * f32::from(step)).abs() < 1e-3, "{step}: {yaw}");
        }
    }
    assert_eq!(shot_of("key when=0 yaw=0\nkey when=1 yaw=-720").camera_at(0.5).yaw, -360.0);
}

#[test]
fn keys_that_are_set_by_hand_keep_the_turns_that_the_stylus_made() {
    let mut player = Player::new("");
    for control in ["shot", "push"] {
        player.press(control);
    }
    player.slide("length", 0.0);
    player.slide("time", 1.0);
    let before = player.lab.camera().yaw;
    for _ in 0..3 {
        player.drag(MIDDLE + vec2(80.0, 0.0), MIDDLE - vec2(80.0, 0.0), 10);
        player.wait(0.1);
    }
    player.press("set key");
    player.slide("time", 0.5);
    assert!(player.lab.find("remove key", 0.5).is_none());
    player.press("set key");
    assert_eq!(player.lab.simulation().saved().shot.keys().len(), 3);
    player.press("remove key");

    player.slide("time", 0.0);
    player.press("play");
    player.wait(1.5);
    assert!(player.lab.camera().yaw > before + 360.0, "{:?}", player.lab.camera());
    assert_eq!(player.lab.simulation().saved().shot.keys()[1].camera, player.lab.camera());
}

#[test]
fn a_cleared_shot_starts_from_the_view_on_show() {
    let mut player = Player::new("shot=spiral");
    player.press("shot");
    player.wait(3.0);
    player.press("clear");
    let camera = player.lab.camera();
    let shot = player.lab.simulation().saved().shot;
    assert!(camera.yaw > 90.0 && shot.keys().len() == 1 && shot.camera_at(1.0) == camera);
}
