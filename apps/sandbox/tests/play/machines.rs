//! Sliders, suspension and conveyors.

use crate::player::{Player, assert_near, world};
use std::f32::consts::TAU;
use wobble_contracts::input::Buttons;
use wobble_core::vec2;
use wobble_sandbox::scene::JointKind;

/// A lift of 60 by 10 on the floor, at the pixel 160, 185, with a box on it.
const LIFT: &str = "box at=480,475 size=60,10\nbox at=490,454 size=32,32";

/// The lowest and the highest y of a shape over some frames.
fn heights(player: &mut Player, index: usize, frames: u32) -> [f32; 2] {
    let all: Vec<f32> = (0..frames).map(|_| player.wait(1).state(index).position.y).collect();
    [f32::max, f32::min].map(|pick| all.iter().copied().reduce(pick).unwrap())
}

#[test]
fn a_shape_slides_down_its_rail_without_turning_and_stops_at_the_end() {
    let mut player = Player::in_scene("world gravity=900\nbox at=400,340 size=30,30");
    player.tap("Pause/Reset/Joint").picture("joint-tray").tap("Slider");
    player.drag(&[[80, 50], [200, 140]]).tap("Pause").wait(20);
    // On a slope of 3 in 5, it gains 3/5 of gravity.
    assert_near(player.state(0).velocity.length(), 0.6 * 900.0 * 22.0 / 60.0, 12.0);
    let state = player.wait(100).state(0);
    assert_near((state.position - world([200, 140])).length(), 0.0, 0.5);
    assert_near(state.angle, 0.0, 0.1);
}

#[test]
fn a_motor_makes_a_slider_a_lift_that_keeps_its_rail_through_edits_and_rewinding() {
    let mut player = Player::in_scene(LIFT);
    player.tap("Joint/Slider").drag(&[[160, 186], [163, 85]]);
    assert_eq!(player.scene().joints[0].travel.x, 0.0, "a nearly upright rail is upright");
    player.tap("Joint/Motor").tap_at([136, 186]).wait(30);
    assert_near(player.state(1).velocity.y, -80.0, 2.0);

    // A new start is captured on the way down.
    player.wait(70).tap("Shape/Ball").tap_at([40, 170]).wait(3).picture("lift");
    assert_near(player.state(0).velocity.y, 80.0, 2.0);
    assert_near(player.tap("Reset").wait(3).state(0).velocity.y, 80.0, 2.0);
    let [lowest, highest] = heights(&mut player, 0, 320);
    assert_near(lowest, 475.0, 1.0);
    assert_near(highest, 375.0, 1.0);

    for fraction in [0.3, 0.5, 0.7] {
        let before = player.tap("Time").slide("Rewind", fraction).state(0).velocity.y;
        assert_near(player.tap("Step/Step/Time").state(0).velocity.y, before, 2.0);
        player.tap("Pause").wait(300);
    }
}

#[test]
fn a_second_tap_of_the_motor_hands_a_slider_to_the_arrows_and_it_holds_its_load() {
    let mut player = Player::in_scene(
        &format!("{LIFT}\nslider from=1 travel=0,-100 motor=60").replacen("box", "box id=1", 1),
    );
    player.tap("Pause/Joint/Motor").tap_at([136, 186]).tap("Reset").hold(Buttons::R, 60);
    assert_near(player.wait(60).state(0).position.y, 415.0, 2.0);
    assert_near(player.hold(Buttons::L, 30).state(0).position.y, 445.0, 2.0);
}

#[test]
fn a_rail_on_a_shape_goes_with_it() {
    let mut player = Player::in_scene(
        "world gravity=0 friction=0\nbox id=base at=400,380 size=100,20 angle=90 velocity=50,0\n\
         box id=rider at=400,380 size=16,16 velocity=50,0\n\
         slider from=rider to=base travel=40,0 motor=40 driven",
    );
    player.hold(Buttons::R, 90);
    let offset = player.state(1).position - player.state(0).position;
    assert_near((offset - vec2(0.0, 40.0)).length(), 0.0, 0.5);
}

#[test]
fn suspension_sags_as_its_spring_says_and_no_edit_lowers_it_further() {
    let mut player = Player::in_scene("box at=480,470 size=110,20");
    player.tap("Joint/Suspension").tap_at([120, 184]).wait(20).tap_at([200, 180]).wait(200);
    assert!(player.scene().joints.iter().all(|joint| joint.kind == JointKind::Suspension));
    let sag = |player: &Player| {
        let hubs = [1, 2].map(|wheel| player.state(0).to_local(player.state(wheel).position));
        let rests = player.scene().joints.iter().map(|joint| joint.to_anchor.y);
        (rests.sum::<f32>() - hubs[0].y - hubs[1].y) / 2.0
    };
    let wanted = 900.0 / (2.0 * (TAU * 2.0).powi(2));
    assert_near(sag(&player), wanted, 0.4);
    player.tap("Time/Set start/Time/Reset").wait(100);
    assert_near(sag(&player), wanted, 0.4);
    player.tap("Hand/Inspect").tap_at([110, 178]).wait(20).picture("suspension").press(Buttons::B);
    assert!(player.hold(Buttons::R, 90).state(0).position.x > 600.0);
}

#[test]
fn suspension_softens_a_landing() {
    let hardest_jolt = |axle: &str| {
        let mut player = Player::in_scene(&format!(
            "box id=car at=480,420 size=100,20\nball id=a at=445,445 size=30,30\n\
             ball id=b at=515,445 size=30,30\n{axle} from=a to=car\n{axle} from=b to=car"
        ));
        let speeds: Vec<f32> = (0..90).map(|_| player.wait(1).state(0).velocity.y).collect();
        speeds.array_windows().map(|[before, after]| before - after).fold(0.0, f32::max)
    };
    assert!(hardest_jolt("suspension") < 0.5 * hardest_jolt("pin"));
}

#[test]
fn either_wheel_tool_turns_the_other_kind_of_wheel_into_its_own() {
    let mut player = Player::in_scene(
        "world gravity=0\nbox id=car at=480,380 size=100,20\nball id=a at=450,395 size=30,30\n\
         pin from=a to=car motor=720 driven",
    );
    for (tool, kind) in [("Suspension", JointKind::Suspension), ("Wheel", JointKind::Pin)] {
        let joints = &player.tap("Joint").tap(tool).tap_at([130, 112]).scene().joints;
        assert_eq!(joints.iter().map(|joint| joint.kind).collect::<Vec<_>>(), [kind]);
    }
}

#[test]
fn a_conveyor_carries_things_the_way_that_it_was_dragged_at_the_speed_that_is_set() {
    for (ends, speed) in [([[30, 140], [290, 143]], 80.0), ([[290, 140], [30, 143]], -80.0)] {
        let mut player = Player::in_preset("empty");
        player
            .tap("Land/Conveyor")
            .drag(&ends)
            .tap("Shape/Box")
            .drag(&[[135, 112], [185, 132]])
            .wait(30);
        assert_near(player.state(0).velocity.x, speed, 1.0);
        assert_near(player.state(0).position.y, 430.0 - 6.0 - 10.0, 0.5);

        player.tap("Hand/Inspect").tap_at([160, 141]).slide("Speed", 0.5).wait(90);
        assert_eq!(player.picture("conveyor").app().awake(), 0);
        player.slide("Speed", 0.65).wait(20);
        assert_near(player.state(0).velocity.x, 120.0, 1.0);
        assert!(player.tap("Bin").scene().terrain.is_empty());
        assert_eq!(player.tap("Undo").scene().terrain[0].belt_speed(), Some(120.0));
    }
}

#[test]
fn rails_struts_and_belts_are_deleted_where_they_are_drawn_and_land_never_joins_a_belt() {
    let mut player = Player::in_scene(
        "world gravity=0\nbox id=a at=400,380 size=20,20\nslider from=a travel=100,0\n\
         ball id=b at=560,400 size=20,20\nsuspension from=b\nconveyor 400,450 500,450",
    );
    player.tap("Land/Line").drag(&[[180, 160], [260, 160]]);
    let belts: Vec<_> = player.scene().terrain.iter().map(|it| it.belt_speed()).collect();
    assert_eq!(belts, [Some(80.0), None]);
    player.tap("Zap/Delete").tap_at([160, 90]).tap_at([240, 92]).tap_at([120, 160]);
    let scene = player.scene();
    assert_eq!((scene.shapes.len(), scene.joints.len(), scene.terrain.len()), (2, 0, 1));
}
