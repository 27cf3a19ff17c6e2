//! Soft shapes.

use crate::endurance::pixel;
use crate::player::{Player, assert_near, world};
use wobble_core::Vec2;
use wobble_kit::Random;
use wobble_sandbox::Scene;
use wobble_sandbox::scene::Consistency;

/// A long jelly that hangs over a peg.
const DRAPED: &str =
    "ball at=480,420 size=30,30 fixed\nbox at=480,395 size=140,16 soft=0.2\nworld friction=1.5";

fn span(outline: &[Vec2], axis: fn(&Vec2) -> f32) -> f32 {
    let [most, least] = [f32::max, f32::min].map(|pick| outline.iter().map(axis).reduce(pick));
    most.unwrap() - least.unwrap()
}

fn height(player: &Player, index: usize) -> f32 {
    span(player.app().outline(index), |point| point.y)
}

#[track_caller]
fn assert_same_outline(found: &[Vec2], wanted: &[Vec2], tolerance: f32) {
    assert_eq!(found.len(), wanted.len());
    found.iter().zip(wanted).for_each(|(a, b)| assert_near((*a - *b).length(), 0.0, tolerance));
}

#[test]
fn jelly_sags_by_its_softness_and_the_old_kind_not_at_all() {
    let mut player =
        Player::in_scene("box at=440,450 size=60,60 soft\nbox at=540,450 size=60,60 jelly");
    assert_near(height(player.wait(200), 0), 60.0 * 0.91, 2.0);
    assert!(player.app().outline(1).is_empty());
    assert_near(player.state(1).position.y, 450.0, 0.3);
    player.tap("Hand/Inspect").tap_at([120, 160]).slide("Soft", 0.0).wait(200);
    assert_near(height(&player, 0), 60.0 * 0.98, 1.0);
}

#[test]
fn every_shape_and_every_scribble_becomes_a_soft_body_of_about_its_size() {
    let mut player = Player::in_preset("empty");
    player.tap("Pause/Shape/Jelly/Shape");
    let check = |player: &mut Player| {
        let Some(shape) = player.scene().shapes.first() else { return 0 };
        let outline: Vec<_> =
            player.app().outline(0).iter().map(|point| shape.start.to_local(*point)).collect();
        assert!(!outline.is_empty(), "{}", player.scene());
        assert_near(span(&outline, |point| point.x), shape.geometry.size.x, 9.0);
        assert_near(span(&outline, |point| point.y), shape.geometry.size.y, 9.0);
        player.tap("Undo");
        1
    };
    for kind in ["Box", "Ball", "Triangle", "Oval", "Octagon", "L-block"] {
        assert_eq!(check(player.tap("Shape").tap(kind).tap_at([160, 100])), 1);
    }
    player.tap("Shape/Draw");
    let mut random = Random::new(4);
    let mut made = 0;
    for _ in 0..300 {
        let path: Vec<_> =
            (0..2 + random.index(9)).map(|_| pixel(&mut random, [40.0, 185.0])).collect();
        made += check(player.drag(&path));
    }
    assert!(made > 250, "{made}");
}

#[test]
fn a_draped_jelly_is_picked_where_it_hangs_and_starts_draped_once_that_is_the_start() {
    let mut player = Player::in_scene(DRAPED);
    let draped = player.wait(240).picture("draped").tap("Pause").app().outline(1).to_vec();
    assert!(height(&player, 1) > 40.0);
    player.tap("Shape/Ball").tap_at([30, 170]);
    assert_same_outline(player.app().outline(1), &draped, 0.01);
    assert_same_outline(player.tap("Reset").app().outline(1), &draped, 0.05);
    let mut next = Player::with_disk(player.leave());
    assert_same_outline(next.tap("Pause/Reset").app().outline(1), &draped, 0.05);

    let tip = *draped.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap() - world([0, 0]);
    player.tap("Zap/Delete").tap_at([tip.x as u16, tip.y as u16]);
    assert_eq!(player.scene().shapes.len(), 2);
    assert_same_outline(player.tap("Undo").app().outline(1), &draped, 0.1);
}

#[test]
fn rewinding_brings_back_each_shape_that_a_jelly_had() {
    let mut player = Player::in_scene(DRAPED);
    player.tap("Time/Reset");
    let shown: Vec<_> = (0..40).map(|_| player.wait(1).app().outline(1).to_vec()).collect();
    let now = player.slide("Rewind", 0.4).app().outline(1);
    assert!(shown.iter().any(|then| then.iter().zip(now).all(|(a, b)| (*a - *b).length() < 0.1)));
}

#[test]
fn jelly_hangs_from_every_joint() {
    for (tool, end) in [("Pin", 60), ("Rod", 40), ("Rope", 40), ("Spring", 40), ("Slider", 40)] {
        let mut player = Player::in_scene("box at=480,368 size=50,50 soft");
        player.tap("Pause/Reset/Joint").tap(tool).drag(&[[160, 60], [160, end]]).tap("Pause");
        let hanging = player.wait(400).state(0).position;
        assert!(hanging.y < 385.0, "{tool}: {hanging:?}");
    }
}

#[test]
fn every_hand_carries_jelly() {
    for tool in ["Pinch", "Direct", "Elastic"] {
        let mut player = Player::in_scene("ball at=400,458 size=44,44 soft");
        player
            .wait(30)
            .tap("Hand")
            .tap(tool)
            .trace(&[[80, 168], [220, 70]], 20)
            .touch([220, 70], 90);
        assert!((player.state(0).position - world([220, 70])).length() < 25.0, "{tool}");
    }
    let mut player = Player::in_scene("ball at=480,458 size=44,44 soft");
    player.wait(30).tap("Hand/Sling").drag(&[[160, 168], [100, 190]]);
    assert!(player.state(0).velocity.x > 400.0);
}

#[test]
fn jelly_that_is_made_rigid_or_fixed_is_saved_so_and_stands_clear_of_the_floor() {
    for button in ["Jelly", "Fixed"] {
        let mut player = Player::in_scene("box at=480,450 size=60,60 soft=0.2");
        player.wait(100).tap("Time/Set start/Hand/Inspect").tap_at([160, 165]).tap(button).wait(30);
        assert!(player.app().outline(0).is_empty());
        assert_eq!(
            player.scene().to_string().parse::<Scene>().unwrap().shapes,
            player.scene().shapes
        );
        if button == "Jelly" {
            assert_near(player.scene().shapes[0].start.position.y, 449.5, 0.6);
        }
        assert!(height(player.tap("Undo"), 0) < 55.0);
    }
}

#[test]
fn one_jelly_too_many_is_refused_with_the_limit() {
    let row =
        (0..Scene::SOFT_SHAPES).map(|it| format!("ball at={},470 size=20,20 soft\n", 30 * it + 20));
    let mut player = Player::in_scene(&row.collect::<String>());
    player.tap("Shape/Jelly/Box").tap_at([250, 100]);
    assert!(player.app().notice().unwrap().contains("12 jellies"));
    assert!(player.scene().shapes.iter().all(|it| it.material.consistency == Consistency::JELLY));
}

#[test]
fn pins_stay_on_the_same_part_of_a_jelly_that_is_resized_or_made_rigid() {
    let hung = "box id=a at=480,380 size=160,40 soft\npin from=a at=-70,0\npin from=a at=70,0";
    for (widget, fraction) in [("Width", 0.4), ("Jelly", 0.5), ("Fixed", 0.5)] {
        let mut player = Player::in_scene(hung);
        player.wait(160).tap("Pause/Hand/Inspect").tap_at([160, 125]).wait(20);
        let scene = player.slide(widget, fraction).scene();
        let shape = &scene.shapes[0];
        assert!(shape.deformed.is_none(), "{widget}");
        for (pin, side) in scene.joints.iter().zip([-1.0, 1.0]) {
            assert_near(pin.from_anchor.x, side * 70.0 / 160.0 * shape.geometry.size.x, 2.0);
            assert_near(pin.from_anchor.y, 0.0, 2.0);
            assert_near(pin.ends(scene)[0].y, 380.0, 1.0);
        }
    }
}

#[test]
fn a_wheel_comes_along_when_its_jelly_is_resized() {
    let cart = "box id=a at=480,380 size=160,40 soft\nball id=b at=550,400 size=24,24";
    let mut player = Player::in_scene(&format!("{cart}\npin from=b to=a"));
    player.tap("Pause/Reset/Hand/Inspect").tap_at([160, 90]).wait(20).slide("Width", 0.4);
    let width = player.scene().shapes[0].geometry.size.x;
    assert!(width < 120.0);
    assert_near(player.state(1).position.x, 480.0 + 70.0 / 160.0 * width, 0.5);
}

#[test]
fn a_thin_jelly_with_a_hollow_stands_up() {
    let corners = "0,0 25,0 25,70 75,70 75,0 100,0 100,95 0,95";
    let mut player = Player::in_scene(&format!("freehand at=480,420 soft {corners}"));
    assert_near(height(player.wait(400).picture("jelly-u"), 0), 95.0, 9.5);
}
