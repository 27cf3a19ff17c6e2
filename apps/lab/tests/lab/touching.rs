//! Pokes and throws, and what is left on the screen afterwards.

use crate::every_scene;
use crate::player::{MIDDLE, Player};
use crate::saving::disk_with;
use wobble_contracts::input::Input;
use wobble_core::{Vec2, vec2};
use wobble_lab::SCENES;
use wobble_lab_physics::Vec3;

/// The number of bodies that the screen shows.
fn bodies_in_view(player: &Player) -> usize {
    let offsets = (0..player.world().bodies().len()).map(|body| player.body_on_pad(body) - MIDDLE);
    offsets.filter(|offset| offset.x.abs() < 100.0 && offset.y.abs() < 60.0).count()
}

/// Where the last body is on the pad, or else a place that has dots.
fn something_to_touch(player: &Player) -> Vec2 {
    let world = player.lab.simulation().world();
    world.map_or(MIDDLE, |world| player.body_on_pad(world.bodies().len() - 1))
}

fn fling(player: &mut Player, body: usize, way: Vec2) {
    player.press("throw");
    let from = player.body_on_pad(body);
    player.drag(from, from + way, 6);
    assert!(player.world().drag().is_some());
    player.step(Input::default());
}

#[test]
fn every_scene_answers_a_poke() {
    for words in every_scene() {
        let [mut poked, mut left] = [(); 2].map(|()| Player::new(&words));
        poked.wait(1.0);
        poked.tap(something_to_touch(&poked));
        assert!(!poked.frame.sounds.is_empty(), "{words}");
        poked.wait(0.5);
        left.wait(1.5 + 2.0 / 60.0);
        let [moved, unmoved] = [&poked, &left].map(|player| player.lab.simulation().points());
        assert!(moved != unmoved, "{words}");
        if poked.lab.simulation().world().is_some() {
            let shift = |body| (left.on_pad(moved[body]) - left.body_on_pad(body)).length();
            assert!((0..moved.len()).any(|body| shift(body) > 1.0), "{words}: it does not show");
        }
    }
}

#[test]
fn points_that_are_poked_off_an_attractor_return_to_it() {
    let mut player = Player::new("scene=attractors speed=300");
    let mut attractor = Vec::new();
    for _ in 0..120 {
        player.wait(0.15);
        attractor.extend(player.lab.simulation().points());
    }
    let strays = |player: &Player| {
        let is_stray = |at: &Vec3| attractor.iter().all(|on| (*on - *at).length_squared() > 2.0);
        player.lab.simulation().points().into_iter().filter(is_stray).count()
    };
    player.tap(MIDDLE + vec2(0.0, 10.0));
    assert!(strays(&player) > 15, "{}", strays(&player));
    player.wait(3.0);
    assert!(strays(&player) < 4, "{}", strays(&player));
}

#[test]
fn a_held_body_comes_to_the_stylus_and_stays_there_running_or_paused() {
    let scenes = [
        ("rolling", vec2(50.0, 0.0)),
        ("rolling", vec2(-60.0, 30.0)),
        ("rolling", vec2(0.0, -50.0)),
        ("orbit", vec2(40.0, 20.0)),
        ("conservation", vec2(70.0, -40.0)),
        ("jelly", vec2(10.0, -40.0)),
        ("pile spheres=10", vec2(0.0, -30.0)),
        ("atoms show=glider", vec2(40.0, -20.0)),
        ("scale", vec2(20.0, 20.0)),
    ];
    for ((words, offset), is_paused) in scenes.iter().flat_map(|own| [(own, false), (own, true)]) {
        let mut player = Player::new(&format!("scene={words}"));
        player.press_all(if is_paused { &["throw", "pause"] } else { &["throw"] });
        let stylus = MIDDLE + *offset;
        player.drag(player.body_on_pad(0), stylus, 10);
        player.drag(stylus, stylus, 90);
        let held = player.world().drag().unwrap().body.index();
        let miss = (player.body_on_pad(held) - stylus).length();
        let speed = player.world().bodies()[held].velocity.length();
        assert!(miss < 6.0 && (is_paused || speed < 60.0), "{words}: {miss} px, {speed} px/s");

        // The camera does not jump when the body is let go.
        let before = player.body_on_pad(held);
        player.step(Input::default());
        assert!((player.body_on_pad(held) - before).length() < 10.0, "{words}");
    }
}

#[test]
fn after_any_throw_most_bodies_are_in_view_or_a_reset_is_offered() {
    for words in every_scene() {
        for way in [vec2(90.0, 0.0), vec2(-20.0, -50.0)] {
            let mut player = Player::new(&words);
            let Some(world) = player.lab.simulation().world() else { continue };
            let count = world.bodies().len();
            let body = world.bodies().iter().position(|body| !body.is_fixed()).unwrap();
            fling(&mut player, body, way);
            player.wait(6.0);
            assert!(bodies_in_view(&player) > 0, "{words}");
            assert_eq!(player.has("reset scene"), 2 * bodies_in_view(&player) <= count, "{words}");
        }
    }
}

#[test]
fn planets_that_weak_gravity_lets_go_come_back_with_the_reset_on_offer() {
    let mut player = Player::new("");
    player.slide("gravity", 0.0);
    player.wait(12.0);
    player.press("reset scene");
    player.wait(3.0);
    assert!(bodies_in_view(&player) == 26 && !player.has("reset scene"));
}

#[test]
fn a_camera_that_looks_away_is_offered_a_reset_and_an_untouched_scene_is_not() {
    for scene in SCENES {
        let text = format!("wobble-lab 1\nscene name={}\ncamera at=900,0,0\nend", scene.word);
        let mut player = Player::with_files("", disk_with("lab/last.txt", &text));
        player.wait(1.5);
        player.press("reset view");
        for _ in 0..8 {
            player.wait(0.5);
            assert!(!player.has("reset view") && !player.has("reset scene"), "{}", scene.word);
        }
    }
}
