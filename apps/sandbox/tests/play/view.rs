//! The view, the inspector, and playing with no stylus.

use crate::player::{Player, assert_near, world};
use wobble_contracts::Surface;
use wobble_contracts::input::{Buttons, Input, Stick};
use wobble_core::vec2;
use wobble_sandbox::scene::Weight;

fn draws(player: &Player) -> usize {
    player.frame().screen(Surface::Auxiliary).draws.len()
}

#[test]
fn the_view_pans_zooms_and_turns_and_each_snap_is_its_own() {
    let mut player = Player::in_preset("empty");
    player.tap("View").drag(&[[100, 60], [140, 90]]);
    assert_eq!(player.app().camera().centre, world([120, 70]));
    player.repeat(&Input::default().stick(Stick { x: 255, y: 128 }), 10);
    assert_near(player.app().camera().centre.x, 440.0 + 53.5, 0.1);
    player.hold(Buttons::ZR, 30).tap("View/Turn").drag(&[[220, 100], [160, 140]]);
    assert_near(player.app().camera().zoom, 2.0, 0.05);
    assert_eq!(player.app().camera().angle, 90.0);
    player.tap("View").slide("Map", 0.0).picture("view");
    assert!(player.app().camera().centre.x < 200.0);

    let plain = draws(player.tap("Home/Pause").press(Buttons::B).wait(1));
    player.tap("More/Show/Grid/Placing").picture("show").tap("Close");
    assert!(draws(&player) > plain + 25, "the grid shows");
    player
        .tap("Shape/Box")
        .drag(&[[35, 67], [77, 105]])
        .tap("Land/Line")
        .drag(&[[101, 101], [150, 150]]);
    assert_eq!(player.scene().shapes[0].geometry.size, vec2(48.0, 48.0));
    assert_eq!(player.scene().terrain[0].points()[0], world([101, 101]));
    player.tap("More/Placing/Land/Close").drag(&[[201, 101], [250, 150]]);
    assert_eq!(player.scene().terrain[1].points()[0], vec2(528.0, 384.0));
    assert_eq!(
        player.tap("Hand").drag(&[[56, 86], [59, 86]]).state(0).position,
        vec2(379.0, 376.0)
    );
    assert_eq!(
        player.tap("More/Dragging/Close").drag(&[[56, 86], [59, 88]]).state(0).position,
        vec2(384.0, 384.0)
    );
    player.assert_matches_tape("view");
}

#[test]
fn the_inspector_edits_the_selected_shape_and_each_debug_layer_draws() {
    let mut player = Player::in_scene("box at=420,465 size=30,30\nball at=520,350 size=30,30");
    player
        .tap("Hand/Inspect")
        .tap_at([200, 64])
        .tap("Fixed/Heavy/Jelly/Paint")
        .slide("Size", 0.4)
        .slide("Angle", 0.75);
    player.wait(12);
    let ball = player.scene().shapes[1].clone();
    let state = player.state(1);
    assert!(
        ball.material.is_fixed && ball.material.is_jelly() && ball.material.weight == Weight::Heavy
    );
    assert_eq!((ball.geometry.size.x, state.angle, player.wait(20).state(1)), (54.0, 90.0, state));
    assert_eq!(player.tap("Copy").scene().shapes.len(), 3);
    assert_eq!(player.tap("Bin").wait(40).scene().shapes.len(), 2);

    assert_eq!(player.app().awake(), 0);
    let mut before = draws(&player);
    for (switch, more) in [("Contacts", 2), ("Normals", 2), ("Bounds", 8), ("Sleep", 2)] {
        let now = draws(player.tap("More/Show").tap(switch).tap("Close"));
        assert_eq!(now - std::mem::replace(&mut before, now), more, "{switch}");
    }
    player.assert_matches_tape("insight");
}

#[test]
fn the_inspector_turns_a_wheels_motor_round() {
    let mut player = Player::in_preset("car");
    let wheel = player.wait(20).app().camera().to_screen(player.state(2).position);
    player.tap("Hand/Inspect").tap_at([wheel.x as u16, wheel.y as u16]).wait(20);
    player.picture("inspector").slide("Motor", 0.0).wait(2);
    assert_eq!(player.scene().joints[1].motor.speed, -1440.0);
}

#[test]
fn the_plot_trades_height_for_speed_as_a_ball_falls() {
    let mut player = Player::in_scene("ball at=480,100 size=20,20");
    let samples: Vec<_> = player.wait(40).app().energy().samples().copied().collect();
    let [kinetic, height, _, total] = samples[0];
    let last = samples[samples.len() - 1];
    assert!(last[0] > 10.0 * kinetic && last[1] == 0.0 && height > 0.0);
    assert_near(last[3] / total, 1.0, 0.02);
}

#[test]
fn the_plots_least_scale_counts_water_like_a_shape_of_the_same_mass() {
    let least = |lines| Player::in_scene(lines).wait(60).app().least_energy();
    // Water is twice as dense, and the tap has poured half as many drops as the pool holds.
    let shape = least("freehand at=480,400 0,0 80,0 80,96 0,96");
    assert_near(least("water at=480,456 size=80,48") / shape, 1.0, 0.01);
    assert_near(least("tap at=480,400 rate=30") / shape, 0.5, 0.08);
}

/// Takes the cursor to a widget with the d-pad, and presses A.
fn click(player: &mut Player, name: &str) {
    let goal = player.find(name, 0.5).map(f32::from);
    loop {
        let cursor = player.app().cursor().unwrap();
        let toward = |gap: f32, less, more| {
            if gap.abs() < 5.0 {
                Buttons::empty()
            } else if gap < 0.0 {
                less
            } else {
                more
            }
        };
        match toward(goal[0] - cursor.x, Buttons::LEFT, Buttons::RIGHT)
            | toward(goal[1] - cursor.y, Buttons::UP, Buttons::DOWN)
        {
            way if way.is_empty() => break,
            way => player.hold(way, 1),
        };
    }
    player.press(Buttons::A);
}

#[test]
fn the_buttons_alone_draw_choose_and_rebind() {
    let mut player = Player::in_preset("empty");
    player.press(Buttons::X);
    for way in [Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP] {
        player.hold(Buttons::A | way, 16).hold(Buttons::A, 1);
    }
    assert_eq!(player.wait(1).scene().shapes.len(), 1);
    assert_eq!(player.type_in("z").scene().shapes.len(), 0);

    ["More", "Keys", "Redo"].into_iter().for_each(|name| click(&mut player, name));
    player.picture("keys").press(Buttons::Y).press(Buttons::A).type_in("V").press(Buttons::B);
    assert_eq!(player.type_in("u").scene().shapes.len(), 0, "its old key is free");
    assert_eq!(player.press(Buttons::Y).scene().shapes.len(), 1, "Y no longer undoes");
    assert_eq!(player.type_in("zv").scene().shapes.len(), 1);
    player.leave();
    assert!(player.file("settings.txt").unwrap().contains("\nundo key:z\nredo Y key:v\n"));
    player.assert_matches_tape("keys");
}
