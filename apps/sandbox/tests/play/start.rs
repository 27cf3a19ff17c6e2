//! The starting state, which Reset, Save and resuming give back.

use crate::endurance::{pixel, scribble};
use crate::player::{Player, assert_near, world};
use wobble_contracts::input::Buttons;
use wobble_core::{Vec2, vec2};
use wobble_kit::Random;
use wobble_sandbox::Scene;
use wobble_sandbox::scene::State;

const NEW_START: Option<&str> = Some("New start. Undo brings back the old one.");

fn is_near(one: &State, other: &State, tolerance: f32) -> bool {
    let turn = (one.angle - other.angle + 180.0).rem_euclid(360.0) - 180.0;
    (one.position - other.position).length() <= tolerance && turn.abs() <= tolerance
}

#[test]
fn a_see_saw_that_is_built_while_the_scene_runs_comes_back_as_a_see_saw() {
    let mut player = Player::in_preset("empty");
    player.drag(&[[140, 80], [160, 45], [180, 80], [143, 80]]).wait(60);
    player.drag(&[[90, 140], [230, 140]]).wait(16).tap("Joint/Pin").tap_at([160, 152]).wait(60);
    assert_eq!(player.scene().joints.len(), 1);
    let resumed = Player::with_disk(player.leave());
    for player in [&*player.tap("Pause/Reset"), &resumed] {
        assert_near(player.state(0).position.y, 480.0 - 35.0 / 3.0, 1.0);
        assert_near(player.state(1).position.y, 480.0 - 35.0 - 4.0, 2.0);
    }
}

#[test]
fn a_new_start_is_announced_and_undo_brings_the_old_one_back() {
    let mut player = Player::in_scene("box at=400,470 size=120,8\nbox at=440,340 size=24,24");
    let built = player.scene().starts();
    player.wait(90).tap_at([120, 50]);
    assert_eq!(player.wait(14).picture("new-start").app().notice(), NEW_START);
    assert_eq!(player.tap("Undo").app().notice(), Some("The old start is back."));
    assert!(player.state(1).position.y > 440.0, "the rest lies where it lay");
    assert_eq!(player.tap("Pause/Reset").app().states(), built);
}

#[test]
fn land_paint_laws_and_deleting_keep_the_start() {
    let mut player = Player::in_scene("ball at=400,340 size=24,24\nbox at=600,470 size=20,20");
    let start = player.scene().shapes[0].start;
    player.wait(90).tap("Land/Line").drag(&[[40, 100], [140, 130]]);
    player.tap("Zap/Delete").tap_at([280, 180]).tap("Hand/Inspect").tap_at([80, 178]).tap("Paint");
    player.tap("More/World").slide("Gravity", 0.2);
    assert_eq!((player.scene().starts(), player.app().notice()), (vec![start], None));
}

#[test]
fn a_shape_that_is_added_to_a_sleeping_scene_wakes_nothing_and_says_nothing() {
    let mut player = Player::in_scene("box at=400,470 size=20,20\nbox at=400,450 size=20,20");
    player.wait(60).tap_at([250, 60]);
    assert_eq!((player.app().awake(), player.app().notice()), (1, None));
}

#[test]
fn what_falls_out_still_comes_back_at_the_top_after_a_new_start() {
    let mut player = Player::in_scene("world edges=reset\nball at=400,300 size=20,20");
    player.wait(38).tap_at([250, 60]);
    assert!(player.scene().shapes[0].start.position.y > 470.0);
    let mut resumed = Player::with_disk(player.leave());
    assert_near(resumed.wait(10).state(0).position.y, 300.0, 10.0);
}

#[test]
fn the_view_goes_with_a_car_that_is_reset_rewound_or_saved_far_away() {
    let sees_car = |player: &Player| player.app().camera().shows(player.state(1).position);
    let mut player = Player::in_preset("car");
    player.hold(Buttons::R, 300).tap("Pause");
    assert!(sees_car(player.tap("Time").slide("Rewind", 0.3)));
    assert!(sees_car(player.slide("Rewind", 1.0).press(Buttons::B).tap_at([200, 50])));
    assert!(player.scene().shapes[1].start.position.x > 1000.0);
    assert!(sees_car(&Player::with_disk(player.leave())));
    assert!(sees_car(player.tap("Undo/Reset")));
    assert!(player.state(1).position.x < 500.0);
}

#[test]
fn a_reset_never_shows_empty_land() {
    let mut player = Player::in_preset("pyramid");
    let home = player.app().camera();
    player.tap("View").slide("Map", 0.0).press(Buttons::B).wait(10);
    assert!(!player.app().camera().shows(world([100, 180])));
    assert_eq!(player.tap("Reset").app().camera(), home);
}

fn random_edit(player: &mut Player, random: &mut Random) {
    let tools = [
        "Shape/Draw",
        "Shape/Box",
        "Shape/Ball",
        "Land/Freehand",
        "Land/Eraser",
        "Joint/Wheel",
        "Joint/Pin",
        "Joint/Rod",
        "Joint/Spring",
        "Hand/Direct",
        "Zap/Delete",
    ];
    let states = player.app().states();
    let camera = player.app().camera();
    let target = states.get(random.index(states.len().max(1))).map(|state| state.position);
    let target = target.map(|point| camera.to_screen(point));
    let target = target.filter(|at| (0.0..320.0).contains(&at.x) && (40.0..195.0).contains(&at.y));
    let target = target.map_or(pixel(random, [40.0, 195.0]), |at| [at.x as u16, at.y as u16]);
    match random.index(10) {
        0 => _ = player.press(Buttons::X),
        1 => _ = player.type_in(["z", "u", "j"][random.index(3)]),
        2 => {
            player.tap("Hand/Inspect").tap_at(target);
            let change = ["Width", "Angle", "Copy", "Paint", "Bin"][random.index(5)];
            if player.app().find(change, 0.0).is_some() {
                player.slide(change, 0.5 * random.unit());
            }
        }
        3 => _ = player.tap("Time").slide("Rewind", random.unit()),
        4 | 5 => scribble(player.tap(tools[random.index(5)]), random),
        _ => {
            let end = pixel(random, [40.0, 195.0]);
            player.tap(tools[random.index(tools.len())]).drag(&[target, end]);
        }
    }
}

/// Whether every shape's start is its state in one and the same frame that was shown.
fn was_shown(scene: &Scene, frames: &[Vec<(u32, State)>]) -> bool {
    frames.iter().rev().any(|frame| {
        scene.shapes.iter().all(|shape| {
            frame.iter().any(|(id, state)| *id == shape.id && is_near(state, &shape.start, 0.02))
        })
    })
}

/// The even-odd rule.
fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let level = sides.filter(|(from, to)| (from.y < point.y) != (to.y < point.y));
    let crossings =
        level.map(|(from, to)| from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y));
    crossings.filter(|x| *x > point.x).count() % 2 == 1
}

/// Checks a shape's outline against points along the land, and against the floor.
fn assert_out_of_the_land(scene: &Scene) {
    let sides = scene.terrain.iter().flat_map(|ground| ground.points().array_windows());
    let along = |&[from, to]: &[_; 2]| {
        let between = move |step: u8| from + (to - from) * (f32::from(step) / 16.0);
        (0..=16).map(between)
    };
    let land: Vec<Vec2> = sides.flat_map(along).collect();
    for shape in &scene.shapes {
        let below = vec2(shape.start.position.x, scene.world.size.y + 3.0);
        // A box's rounded corners are not in its outline.
        let corner =
            if shape.geometry.kind.is_some_and(|kind| kind.word == "box") { 0.1 } else { 0.0 };
        let rounding = corner * shape.geometry.inner_radius();
        for point in land.iter().chain([&below]).filter(|_| rounding < 1.5) {
            let local = shape.start.to_local(*point);
            let is_inside = match &shape.deformed {
                Some(outline) => encloses(outline, local),
                None => shape.geometry.contains_point(local, 0.0),
            };
            assert!(!is_inside, "shape {} holds {point:?} in\n{scene}", shape.id);
        }
    }
}

#[test]
fn after_any_edits_the_start_is_one_moment_that_was_shown_and_each_change_was_announced() {
    let seeds = std::env::var("SANDBOX_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let mut changes = 0;
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let mut player = Player::in_preset(["empty", "playground", "car"][seed as usize % 3]);
        player.keep_shown().tap("Pause/Reset/Pause");
        for _ in 0..40 {
            // An earlier notice would hide the lack of a new one.
            while player.app().start_notice().is_some() {
                player.wait(10);
            }
            let before = player.wait(random.index(30) as u32).scene().clone();
            random_edit(&mut player, &mut random);
            let scene = player.press(Buttons::B).scene().clone();
            assert!(was_shown(&scene, player.shown()), "seed {seed}:\n{scene}");
            assert_out_of_the_land(&scene);

            let has_changed = scene.shapes.iter().any(|shape| {
                before.shape(shape.id).is_some_and(|old| !is_near(&old.start, &shape.start, 1.5))
            });
            assert!(!has_changed || player.app().start_notice().is_some(), "seed {seed}");
            if has_changed && player.app().start_notice() == NEW_START {
                changes += 1;
                assert_eq!(player.type_in("z").scene().starts(), before.starts(), "seed {seed}");
                assert_eq!(*player.type_in("u").scene(), scene, "seed {seed}");
            }
        }
        let starts = player.scene().starts();
        assert_eq!(Player::with_disk(player.leave()).scene().starts(), starts, "seed {seed}");
        let reset = player.type_in(".j").app().states();
        assert!(reset.iter().zip(&starts).all(|(now, start)| is_near(now, start, 0.01)));
    }
    assert!(changes > 5 * seeds, "{changes} changes are no test");
}
