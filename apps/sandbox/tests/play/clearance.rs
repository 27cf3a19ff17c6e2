//! Wheels, and keeping shapes out of the land.

use crate::drawing::polar;
use crate::player::{Player, assert_near, world};
use wobble_contracts::input::Buttons;

const FLOOR: f32 = 480.0;
/// A car on the floor, with a passenger that is not joined to it.
const PARKED_CAR: &str = "box id=body at=480,454 size=90,20
    ball id=back at=450,464 size=32,32
    ball id=front at=510,464 size=32,32
    box at=480,434 size=20,20
    pin from=back to=body motor=720 driven
    pin from=front to=body motor=720 driven";

#[test]
fn circles_that_are_drawn_over_a_body_become_its_wheels() {
    let mut player = Player::in_preset("empty");
    player.tap("Pause").drag(&[[100, 150], [200, 150], [200, 178], [100, 178], [100, 153]]);
    for x in [120, 180] {
        // Both dip into the floor.
        player.draw(&polar([x, 180], [0.0, 1.05], |_| 15.0));
    }
    player.tap("Joint/Wheel").tap_at([120, 186]).tap_at([184, 168]);
    let axles: Vec<_> = player.scene().joints.iter().map(|joint| (joint.from, joint.to)).collect();
    assert_eq!((player.scene().shapes.len(), axles), (3, vec![(1, Some(0)), (2, Some(0))]));
    assert!(player.tap_at([120, 186]).app().notice().unwrap().starts_with("That is a wheel"));
    assert_eq!((player.scene().shapes.len(), player.scene().joints.len()), (3, 2));
    let car = player.hold(Buttons::R, 60).state(0);
    assert!(car.position.x > 550.0 && car.angle.abs() < 5.0, "{car:?}");
    player.assert_matches_tape("wheels");
}

#[test]
fn balls_that_stand_beside_a_body_raise_it_off_the_floor_as_they_become_wheels() {
    for is_paused in [true, false] {
        let mut player = Player::in_scene(
            "box at=480,465 size=100,30\nball at=414,465 size=30,30\nball at=546,465 size=30,30",
        );
        player.type_in(if is_paused { "k" } else { "" }).tap("Joint/Wheel");
        player.tap_at([92, 175]).wait(30).tap_at([228, 175]).type_in(".j");
        assert_near(player.state(0).position.y, FLOOR - 15.0 - 6.0, 1.0);
        assert_near(player.state(0).angle, 0.0, 1.0);
        for wheel in [1, 2] {
            assert_near(player.state(wheel).position.y, FLOOR - 15.0, 0.5);
        }
    }
}

#[test]
fn a_ball_that_only_touches_a_body_is_its_wheel_and_a_lone_one_gets_advice() {
    let mut player = Player::in_scene(
        "box at=480,470 size=60,20\nball at=526,465 size=30,30\nball at=360,465 size=30,30",
    );
    player.tap("Joint/Wheel").tap_at([210, 175]);
    assert_eq!((player.scene().joints[0].from, player.scene().joints[0].to), (1, Some(0)));
    assert!(player.tap_at([40, 175]).app().notice().unwrap().starts_with("Put this ball against"));
    assert_eq!(player.scene().shapes.len(), 3);
}

#[test]
fn a_pinned_ball_is_driven_once_it_is_a_wheel_and_a_big_ball_is_given_wheels() {
    let mut player = Player::in_scene(
        "box id=a at=400,460 size=60,20\nball id=b at=400,465 size=30,30\npin from=b to=a
        ball at=560,440 size=80,80",
    );
    player.tap("Pause/Joint/Wheel").tap_at([80, 180]).tap_at([215, 170]).tap_at([265, 155]);
    let joints = player.scene().joints.iter();
    let index = |id| player.scene().index_of(id).unwrap();
    let axles: Vec<_> = joints.map(|it| (index(it.from), it.to, it.motor.is_driven)).collect();
    assert_eq!(axles, [(1, Some(0), true), (3, Some(2), true), (4, Some(2), true)]);
}

#[test]
fn the_first_car_starts_level_and_on_the_floor_however_long_each_step_takes() {
    for pause in [1, 8, 60] {
        let mut player = Player::in_preset("empty");
        player.drag(&[[100, 100], [210, 100], [210, 134], [100, 134], [100, 103]]).wait(60);
        player.tap("Joint/Wheel").tap_at([116, 178]).wait(pause).tap_at([194, 178]).wait(60);
        player.tap("Pause/Reset");
        assert_near(player.state(0).angle, 0.0, 0.5);
        for wheel in [1, 2] {
            assert_near(player.state(wheel).position.y, FLOOR - 16.0, 0.5);
        }
    }
}

#[test]
fn land_that_is_drawn_across_a_parked_car_lifts_it_with_its_passenger() {
    // Through its wheels, its body and its roof.
    for y in [182, 166, 156] {
        let mut player = Player::in_scene(PARKED_CAR);
        player.wait(40).tap("Land/Freehand").drag(&[[40, y + 6], [100, y], [230, y], [300, y + 6]]);
        let top = world([0, y]).y - 3.0;
        for (index, height) in [(0, 26.0), (1, 16.0), (2, 16.0), (3, 46.0)] {
            assert_near(player.scene().shapes[index].start.position.y, top - height, 0.5);
            assert_near(player.wait(20).state(index).position.y, top - height, 0.5);
        }
        assert_near(player.tap("Undo").state(1).position.y, FLOOR - 16.0, 0.5);
    }
}

#[test]
fn a_shape_that_is_placed_moved_turned_or_grown_into_the_floor_or_land_comes_out() {
    let mut player = Player::in_scene("ground 500,420 630,420");
    let start = |player: &Player, index: usize| player.scene().shapes[index].start.position;
    player.tap("Pause/Shape/Box").tap_at([40, 188]).tap_at([250, 138]);
    assert_near(start(&player, 0).y, FLOOR - 16.0, 0.1);
    assert_near(start(&player, 1).y, 417.0 - 16.0, 0.1);

    player.tap("Hand/Direct").drag(&[[40, 174], [100, 196]]);
    assert_near((start(&player, 0) - world([100, 174])).length(), 0.0, 0.1);
    player.tap("Hand/Inspect").tap_at([100, 174]).slide("Angle", 0.625);
    assert_near(start(&player, 0).y, FLOOR - 21.1, 0.2);
    player.slide("Angle", 0.5).slide("Height", 0.5);
    assert_near(start(&player, 0).y, FLOOR - 40.0, 0.1);
}

#[test]
fn a_shape_that_grazes_a_wall_or_a_roof_steps_aside_and_a_fixed_one_stays() {
    let mut player = Player::in_scene(
        "ground 400,300 400,480\nground 500,340 630,340\nbox at=450,470 size=20,60 fixed",
    );
    player.tap("Pause/Shape/Ball").tap_at([96, 150]).tap_at([250, 66]);
    for (index, goal) in [(0, [130, 180]), (1, [99, 150]), (2, [250, 69])] {
        assert_near((player.state(index).position - world(goal)).length(), 0.0, 0.1);
    }
}

#[test]
fn a_shape_that_fits_nowhere_is_refused_and_so_is_land_that_leaves_one_no_room() {
    let mut player = Player::in_scene("world size=200,200\nview at=100,100 zoom=0.5");
    player.tap("Shape/Ball").drag(&[[115, 60], [205, 140]]);
    assert_eq!(player.app().notice(), Some("There is no room for it."));
    assert_eq!(player.scene().shapes.len(), 0);
    player.drag(&[[160, 100], [160, 140]]).tap("Land/Line").drag(&[[115, 100], [205, 100]]);
    assert_eq!((player.scene().shapes.len(), player.scene().terrain.len()), (1, 0));
}
