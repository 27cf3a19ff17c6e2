//! The camera's spline, and its timeline.

use crate::player::{MIDDLE, Player};
use crate::setup;
use wobble_contracts::input::Input;
use wobble_core::vec2;
use wobble_lab::{Camera, MOVES, SCENES, Setup, Shot};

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

#[test]
fn a_key_takes_the_view_on_show_whether_the_camera_or_the_time_is_moved_first() {
    for scene in SCENES {
        let mut player = Player::new(&format!("scene={}", scene.word));
        player.press_all(&["pause", "shot"]);
        let first = player.turn();
        player.slide("time", 0.4);
        assert_eq!(player.lab.camera(), first);
        player.press("set key");

        player.slide("time", 0.6);
        let second = player.turn();
        player.press("set key");

        // A drag along the timeline previews the shot, and then gives the view back.
        let third = player.turn();
        let [from, to] = [0.1, 0.9].map(|when| player.lab.find("time", when).unwrap());
        player.drag(from, to, 3);
        assert_ne!(player.lab.camera(), third);
        player.step(Input::default());
        player.press("set key");

        for (when, view) in [(0.4, first), (0.6, second), (0.9, third)] {
            player.slide("time", when);
            assert_eq!(player.lab.camera(), view, "{} at {when}", scene.word);
        }
    }
}

#[test]
fn play_starts_over_after_an_edit_or_past_the_last_key_and_else_goes_on() {
    let mut player = Player::new("scene=rolling");
    let shot = player.make_shot(5.0 / 8.0);
    let mut plays_from = |time: Option<f32>| {
        time.into_iter().for_each(|when| player.slide("time", when));
        player.press("play");
        let camera = player.lab.camera();
        player.press("play");
        camera.yaw
    };
    let [start, middle] = [0.0, 0.3].map(|when| shot.camera_at(when).yaw);
    for (time, yaw) in [(None, start), (Some(0.3), middle), (None, middle), (Some(0.8), start)] {
        assert!((plays_from(time) - yaw).abs() < 1.0, "{time:?}");
    }
}

#[test]
fn a_loop_reaches_every_key_and_never_jumps_however_late_the_last_key_is() {
    for when in [0.5, 0.95, 0.985, 1.0] {
        let mut player = Player::new("scene=rolling seconds=4");
        let shot = player.make_shot(when);
        player.press_all(&["loop", "play"]);
        let mut yaws = Vec::new();
        for _ in 0..=240 {
            yaws.push(player.lab.camera().yaw);
            player.step(Input::default());
        }
        for key in shot.keys() {
            assert!(yaws.iter().any(|yaw| (yaw - key.camera.yaw).abs() < 0.2), "{when}");
        }
        assert!(yaws.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.0), "{when}");
        assert!((yaws[240] - yaws[0]).abs() < 0.01, "a lap takes the shot's length");
    }
}

#[test]
fn every_move_that_is_made_to_loop_keeps_its_last_key() {
    for own in &MOVES {
        let mut shot = setup(&format!("shot={}", own.word)).shot;
        shot.loops = true;
        assert!(shot.keys().iter().all(|key| shot.camera_at(key.when) == key.camera));
        let [first, end] = [0.0, shot.period()].map(|when| parts(shot.camera_at(when)));
        assert!((0..5).all(|part| ((end[part] - first[part]) % 360.0).abs() < 1e-3), "{shot:?}");
    }
}
