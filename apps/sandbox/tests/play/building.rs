//! Shapes, terrain, joints, and undoing them.

use crate::player::{Player, assert_near, disk, world};
use wobble_contracts::input::Buttons;
use wobble_core::vec2;
use wobble_sandbox::scene::{Hue, JointKind, Weight};
use wobble_sandbox::{Outline, Scene};

#[test]
fn every_shape_is_sized_by_dragging_and_lands_on_the_floor() {
    let mut player = Player::in_preset("empty");
    player.tap("Pause/Shape").wait(12).picture("shapes");
    player.tap("Box").trace(&[[6, 150], [46, 180]], 3);
    assert!(player.sprites_at([26, 165]).iter().any(|sprite| sprite.tint == Hue::Pink.color()));
    assert_eq!(player.scene().shapes.len(), 0, "it is only a preview until the stylus lifts");
    player.wait(1).tap("Shape/Heavy/Ball").drag(&[[70, 160], [85, 160]]);
    player.tap("Shape/Light/Triangle").drag(&[[95, 140], [135, 176]]);
    player.tap("Shape/Normal/Oval").drag(&[[140, 150], [190, 176]]);
    player.tap("Shape/Octagon").drag(&[[214, 160], [214, 176]]);
    player.tap("Shape/L-block").drag(&[[236, 140], [272, 180]]);
    player.tap("Shape/Jelly/Draw");
    player.drag(&[
        [278, 130],
        [290, 150],
        [304, 150],
        [316, 130],
        [316, 180],
        [278, 180],
        [278, 134],
    ]);
    player.tap("Pause").wait(70).picture("made");

    let shapes = &player.scene().shapes;
    let words: Vec<_> = shapes
        .iter()
        .map(|shape| shape.geometry.kind.map_or("freehand", |kind| kind.word))
        .collect();
    assert_eq!(words, ["box", "ball", "triangle", "oval", "octagon", "l-block", "freehand"]);
    let sizes: Vec<_> =
        shapes[..6].iter().map(|shape| <[f32; 2]>::from(shape.geometry.size)).collect();
    assert_eq!(
        sizes,
        [[40.0, 30.0], [30.0; 2], [40.0, 36.0], [50.0, 26.0], [32.0; 2], [36.0, 40.0]]
    );
    assert_eq!(
        [0, 1, 2].map(|index| shapes[index].material.weight),
        [Weight::Normal, Weight::Heavy, Weight::Light]
    );
    assert!(
        shapes[6].material.is_jelly() && !shapes[6].geometry.contains_point(vec2(0.0, -20.0), 0.0),
        "the notch is open"
    );
    // A triangle's centre of mass is a third of the way up.
    for (index, height) in [15.0, 15.0, 12.0, 13.0, 16.0].into_iter().enumerate() {
        assert_near(480.0 - player.state(index).position.y, height, 0.6);
    }
    player.assert_matches_tape("shapes");
}

#[test]
fn a_dot_is_a_ball_a_line_a_plank_and_a_loop_that_overshoots_is_still_a_loop() {
    let mut player = Player::in_preset("empty");
    player.tap("Pause").tap_at([30, 100]).drag(&[[60, 100], [120, 180]]);
    player.drag(&[[190, 100], [260, 100], [260, 160], [200, 160], [200, 90]]);
    let shapes = &player.scene().shapes;
    assert!(matches!(shapes[0].geometry.outline, Outline::Ball(_)));
    assert_eq!(shapes[1].geometry.size, vec2(100.0, 8.0));
    assert_eq!(
        (shapes[2].geometry.size, shapes[2].start.position),
        (vec2(60.0, 60.0), world([230, 130]))
    );
}

#[test]
fn terrain_supports_a_ball_until_it_is_erased() {
    let mut player = Player::in_preset("empty");
    player.tap("Land/Line").drag(&[[10, 120], [90, 120]]);
    player.tap("Land/Freehand").drag(&[[110, 90], [130, 120], [150, 128], [170, 120], [190, 90]]);
    player.tap("Land/Points");
    for point in [[210, 90], [250, 130], [290, 90], [290, 90], [300, 170]] {
        player.tap_at(point);
    }
    let points: Vec<_> = player.scene().terrain.iter().map(|ground| ground.points()).collect();
    assert_eq!((points.len(), points[2]), (3, &[[210, 90], [250, 130], [290, 90]].map(world)[..]));

    player.tap("Shape/Ball").tap_at([50, 95]).tap_at([150, 95]).tap_at([250, 95]).wait(40);
    assert_near(player.state(0).position.y, world([0, 120 - 3 - 16]).y, 0.6);
    assert!(player.app().states().iter().all(|state| state.position.y < world([0, 115]).y));
    player.tap("Land/Eraser").drag(&[[35, 120], [65, 120]]).wait(50);
    assert_eq!(player.scene().terrain.len(), 4, "the line is in two");
    assert_near(player.state(0).position.y, 480.0 - 16.0, 1.0);
    player.assert_matches_tape("terrain");
}

#[test]
fn each_joint_holds_as_its_kind_does() {
    let mut player = Player::in_preset("empty");
    player.tap("Pause/Shape/Ball");
    for x in [30, 90, 150, 210, 270] {
        player.tap_at([x, 110]);
    }
    player.tap("Joint/Motor").tap_at([32, 111]);
    player.tap("Joint/Rod").drag(&[[90, 110], [90, 160]]);
    player.tap("Joint/Rope").drag(&[[150, 110], [150, 140]]);
    player.tap("Joint/Spring").drag(&[[210, 50], [210, 110]]);
    player.tap("Shape/Box").drag(&[[262, 100], [300, 120]]).tap("Joint/Pin").tap_at([270, 110]);
    player
        .tap("Joint/Spring")
        .drag(&[[292, 110], [292, 50]])
        .tap("Pause")
        .wait(100)
        .picture("joints");

    let joints = &player.scene().joints;
    let links: Vec<_> = joints.iter().map(|joint| (joint.kind, joint.to)).collect();
    assert_eq!(
        links[..5],
        [
            (JointKind::Pin, None),
            (JointKind::Rod, None),
            (JointKind::Rope, None),
            (JointKind::Spring, None),
            (JointKind::Pin, Some(5))
        ]
    );
    assert_near(player.state(0).spin, 120.0, 1.0);
    assert_near((player.state(0).position - world([30, 110])).length(), 0.0, 0.3);
    assert_near((player.state(1).position - world([90, 160])).length(), 50.0, 0.3);
    assert_near(player.state(2).position.y, world([0, 170]).y, 0.5);
    // At 2 Hz, a spring sags by g / ω².
    assert_near(player.state(3).position.y - world([0, 110]).y, 5.7, 0.5);
    assert_near((player.state(4).position - player.state(5).position).length(), 11.0, 0.3);
    let [pushed, pulled] =
        [[90, 145], [210, 75]].map(|pixel| player.sprites_at(pixel).pop().unwrap().tint);
    assert!(pushed.r + 50 < pushed.b && pulled.g + 50 < pulled.r, "{pushed:?} {pulled:?}");
    player.assert_matches_tape("joints");
}

#[test]
fn a_box_and_two_taps_make_a_car_that_climbs_a_drawn_hill() {
    let mut player = Player::in_preset("empty");
    player.tap("Land/Freehand").drag(&[[150, 192], [190, 182], [230, 164], [270, 156], [318, 156]]);
    player.tap("Shape/Box").drag(&[[20, 160], [110, 182]]).wait(30);
    player.tap("Joint/Wheel").tap_at([34, 186]).wait(20).tap_at([98, 172]).wait(30);
    assert_eq!((player.scene().shapes.len(), player.scene().joints.len()), (3, 2));
    assert_near(player.state(0).angle, 0.0, 0.5);
    player.hold(Buttons::R, 88).picture("car");
    let car = player.state(0);
    assert!(car.position.x > world([230, 0]).x && car.position.y < world([0, 150]).y, "{car:?}");
    assert!(player.app().camera().centre.x > 520.0, "the view follows");
    player.assert_matches_tape("car");
}

#[test]
fn a_wheel_that_just_misses_a_shape_is_on_its_edge_and_a_pedal_ends_a_pause() {
    let mut player = Player::in_scene("ground 330,420 900,420\nbox at=480,407 size=90,20");
    player.tap("Pause/Joint/Wheel").tap_at([125, 133]).tap_at([195, 133]);
    assert_near(player.state(1).position.y - player.state(0).position.y, 10.0, 0.1);
    assert_near(player.state(1).position.y, 417.0 - 16.0, 0.1);
    let car = player.hold(Buttons::R, 60).state(0);
    assert!(car.position.x > 560.0 && car.position.y < 400.0, "{car:?}");
}

#[test]
fn land_that_is_drawn_to_the_edge_of_the_view_goes_on_and_widens_the_world() {
    let mut player = Player::in_scene("box at=480,470 size=20,20");
    let view = player.app().camera();
    player.tap("Land/Freehand").touch([2, 100], 9).trace(&[[2, 100], [300, 120]], 9);
    assert_eq!(player.app().camera(), view, "it only began at an edge");
    player.touch([319, 120], 150).wait(1);
    let ends = player.scene().terrain[0].bounds().grown(-3.0);
    assert_eq!([ends.low.x, ends.high.x], [322.0, 639.0 + 150.0 * 3.0]);
    assert_eq!(player.tap("Undo").scene().world.size.x, 960.0);
    assert_eq!(player.tap("Redo").scene().world.size.x, 1280.0);
    let again = Player::with_disk(player.leave());
    assert_eq!(again.app().camera(), view, "a scene opens where its shapes are");
}

#[test]
fn an_edit_is_undone_and_redone_and_leaves_the_rest_running() {
    let mut player = Player::in_preset("empty");
    player.tap("Shape/Box").tap_at([60, 100]).wait(50);
    let one = player.scene().clone();
    let landed = player.state(0);
    player.tap_at([200, 100]).tap("Zap/Delete").tap_at([60, 175]);
    let last = player.scene().clone();
    player.tap("Undo/Redo");
    assert_eq!(*player.scene(), last);
    player.tap("Undo").wait(50).press(Buttons::Y);
    assert_eq!(*player.scene(), one);
    assert_near(player.state(0).position.y, landed.position.y, 0.3);
    player.assert_matches_tape("history");
}

/// 250 shapes in rows, of which the first 200 are each roped to a neighbour.
pub fn full_scene() -> String {
    let position = |index| {
        format!("{},{}", 240 + 20 * (index % 25) + index / 25 % 2 * 6, 460 - 22 * (index / 25))
    };
    let shapes = (0..Scene::SHAPES).map(|index| {
        format!(
            "{} id={index} at={} size=14,14\n",
            ["ball", "box"][index / 25 % 2],
            position(index)
        )
    });
    let joints = (0..Scene::JOINTS).map(|index| {
        format!(
            "rope from={index} to={} length=60\n",
            index + 1 + usize::from(index % 25 == 24) * 24
        )
    });
    shapes.chain(joints).collect()
}

#[test]
fn more_contacts_than_there_is_room_for_get_a_notice() {
    let heap = format!("wobble-scene 1\n{}end", "box at=480,400 size=40,40\n".repeat(100));
    let player = Player::with_disk(disk(&[("drawing.txt", &heap)]));
    assert!(player.app().notice().unwrap().starts_with("What a squeeze!"));
}

#[test]
fn a_full_scene_refuses_more_with_a_notice() {
    let mut player = Player::in_scene(&format!("view at=480,340 zoom=0.6\n{}", full_scene()));
    let full = player.scene().clone();
    player.wait(20).tap_at([20, 50]).wait(20).picture("full");
    assert!(player.app().notice().unwrap().contains("holds 250 shapes"));
    assert_eq!(player.app().awake(), 250);
    player.tap("Joint/Rod").drag(&[[160, 178], [20, 50]]);
    assert!(player.app().notice().unwrap().contains("holds 200 joints"));
    assert_eq!(*player.scene(), full);
    player.assert_matches_tape("full");
}
