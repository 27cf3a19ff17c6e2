//! Dragging, playback and the world's parameters.

use crate::player::{Player, assert_near, world};
use wobble_contracts::input::{Buttons, Input, Tilt};
use wobble_sandbox::scene::Parameter;

/// A plank in the middle of the screen, where nothing falls.
const FLOATING_PLANK: &str = "world gravity=0\nbox at=480,390 size=60,16";

#[test]
fn each_drag_tool_moves_and_throws_a_shape() {
    let mut player = Player::in_scene(FLOATING_PLANK);
    let pull = [[185, 100], [185, 140]];
    player.tap("Hand/Direct").trace(&pull, 8).touch(pull[1], 12);
    assert_near((player.state(0).position - world([160, 140])).length(), 0.0, 0.2);
    assert_eq!(player.state(0).angle, 0.0);
    player.trace(&[pull[1], [225, 140]], 10).wait(1);
    assert_near(player.state(0).velocity.x, 4.0 * 60.0, 10.0);

    player.tap("Reset/Hand/Pinch").trace(&pull, 8).touch(pull[1], 6);
    assert!(player.state(0).angle > 30.0, "it swings by its end");

    player.wait(1).tap("Reset/Hand/Elastic").trace(&pull, 2).touch(pull[1], 16);
    assert!(player.state(0).position.y > world(pull[1]).y + 8.0, "it overshoots");

    player.wait(1).tap("Reset/Hand/Sling").trace(&[[160, 100], [130, 120]], 6).picture("sling");
    assert_near((player.state(0).position - world([160, 100])).length(), 0.0, 0.1);
    assert_eq!(<[f32; 2]>::from(player.wait(1).state(0).velocity), [270.0, -180.0]);

    player.tap("Reset/Zap/Explode").tap_at([160, 130]);
    assert!(player.state(0).velocity.y < -300.0);
    assert_eq!(player.tap("Reset/Zap/Delete").tap_at([160, 100]).scene().shapes.len(), 0);
    player.assert_matches_tape("hands");
}

#[test]
fn dragging_while_paused_moves_the_start_of_a_shape_and_its_joints() {
    let mut player = Player::in_preset("pendulum");
    player.tap("Pause/Reset/Hand/Direct");
    let bob = player.state(0).position;
    let hook = player.scene().joints[0].to_anchor;
    let [x, y] = <[f32; 2]>::from(player.app().camera().to_screen(bob)).map(|part| part as u16);
    player.drag(&[[x, y], [x + 30, y - 10]]);
    assert_near(player.scene().shapes[0].start.position.x - bob.x, 30.0, 0.02);
    assert_near(player.scene().joints[0].to_anchor.y - hook.y, -10.0, 0.02);
}

#[test]
fn time_stops_steps_slows_rewinds_and_starts_again() {
    let mut player = Player::in_scene("world gravity=0\nball at=400,390 size=20,20 velocity=60,0");
    let x = |player: &mut Player| player.state(0).position.x;
    let paused = x(player.tap("Pause"));
    assert_eq!(x(player.wait(5).tap("Time")), paused);
    assert_near(x(player.tap("Step")), paused + 1.0, 0.01);
    let slowed = x(player.tap("Slow/Pause"));
    assert_near(x(player.wait(20)), slowed + 5.0, 0.01);
    assert_eq!(x(player.tap("Slow/Pause/Reset")), 400.0);

    player.tap("Pause").press(Buttons::B).wait(38).tap_at([160, 60]).wait(30).tap("Time").wait(6);
    let floor = player.app().camera().to_screen(world([0, 190])).y;
    assert!(floor < f32::from(player.find("Step", 0.5)[1]) - 30.0, "the tray hides nothing");
    assert_eq!(player.scene().shapes.len(), 2, "drawn while it ran");
    let now = x(&mut player);
    assert_near(x(player.slide("Rewind", 0.5).picture("time")), (400.0 + now) / 2.0, 1.5);
    assert_eq!(x(player.slide("Rewind", 0.0)), 400.0);
    assert_near(x(player.tap("Pause").wait(9)), 410.0, 0.01);
    player.assert_matches_tape("time");
}

#[test]
fn the_rewind_reaches_back_ten_seconds_and_no_more() {
    let mut player = Player::in_scene("world gravity=0\nball at=20,390 size=20,20 velocity=60,0");
    let now = player.wait(700).tap("Time").state(0).position.x;
    assert_near(player.slide("Rewind", 0.0).state(0).position.x, now - 600.0, 0.1);
}

#[test]
fn the_sliders_and_the_tilt_change_how_things_fall_slide_and_bounce() {
    let mut player =
        Player::in_scene("ball at=400,370 size=20,20\nbox at=500,470 size=20,20 velocity=100,0");
    assert_near(player.wait(20).state(1).velocity.x, 0.0, 0.5);
    player.tap("More/World").slide("Gravity", 1.0).slide("Friction", 0.0).slide("Bounciness", 1.0);
    player.slide("Spring stiffness", 1.0).slide("Spring damping", 0.0).picture("world");
    let parameters = [
        Parameter::Gravity,
        Parameter::Friction,
        Parameter::Bounce,
        Parameter::Stiffness,
        Parameter::Damping,
    ];
    assert_eq!(
        parameters.map(|parameter| player.scene().world[parameter]),
        [2000.0, 0.0, 1.0, 10.0, 0.0]
    );
    player.tap("Close/Reset").wait(11);
    assert_near(player.state(0).velocity.y, 2000.0 * 12.0 / 60.0, 0.5);
    assert_near(player.wait(26).state(0).position.y, 370.0, 4.0);
    assert_near(player.state(1).velocity.x, 100.0, 0.5);

    let tipped = Input::default().tilt(Tilt { x: -500, y: 0 });
    assert_eq!(player.tap("Reset").repeat(&tipped, 6).state(0).velocity.x, 0.0);
    player.tap("More/Tilt the console/Close/Reset").repeat(&tipped, 6);
    assert_near(player.state(0).velocity.x, -100.0, 0.5);
    player.tap("More").slide("Tilt", 1.0).tap("Close/Reset").wait(5);
    assert_near(player.state(0).velocity.x, 200.0, 0.5);

    player.assert_matches_tape("world");
}

#[test]
fn the_edges_bounce_wrap_clamp_and_reset() {
    let mut player = Player::in_scene(
        "world gravity=0 bounce=1 friction=0\nball at=900,200 size=20,20 velocity=600,0",
    );
    for (edges, x, speed) in [
        ("Bounce", 850.0, -600.0),
        ("Wrap", 90.0, 600.0),
        ("Clamp", 950.0, 0.0),
        ("Reset", 920.0, 600.0),
    ] {
        player.tap("More/World");
        player.tap(edges).press(Buttons::B).tap("Reset").wait(14);
        assert_near(player.state(0).position.x, x, 11.0);
        assert_near(player.state(0).velocity.x, speed, 6.0);
    }
    player.assert_matches_tape("edges");
}

#[test]
fn a_spring_swings_at_the_sliders_rate_whatever_hangs_on_it() {
    for weight in ["light", "heavy"] {
        let lines = format!(
            "world gravity=0 stiffness=1 damping=0\nball id=a at=400,400 size=20,20 weight={weight}\nspring from=a to-at=400,300 length=80"
        );
        assert_near(Player::in_scene(&lines).wait(29).state(0).position.y, 360.0, 1.5);
    }
}

#[test]
fn the_world_widens_but_never_leaves_out_what_was_made() {
    let mut player = Player::in_scene("ground 600,400 700,400");
    player.tap("More/World");
    for (fraction, width) in [(1.0, 3840.0), (0.5, 2240.0), (0.0, 960.0)] {
        assert_eq!(player.slide("Width", fraction).scene().world.size.x, width);
    }
}

#[test]
fn a_motor_turns_the_largest_shape_and_the_smallest() {
    for shape in ["size=600,600 weight=heavy", "size=6,6 weight=light"] {
        let lines =
            format!("world size=2000,2000\nbox id=a at=999,999 {shape}\npin from=a motor=120");
        assert_near(Player::in_scene(&lines).wait(30).state(0).spin, 120.0, 1.0);
    }
}
