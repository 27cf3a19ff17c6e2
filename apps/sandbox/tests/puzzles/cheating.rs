//! The cheap wins that players try, and the honest strokes that look like them.

use crate::player::{Pixel, Player};
use crate::playing::RESTING;
use wobble_contracts::input::{Buttons, Input, Tilt};
use wobble_kit::Random;

const BALL: &str = "ball id=ball at=160,100 size=40,40\nstar at=280,20 for=ball";

#[track_caller]
fn assert_refused(lines: &str, stroke: &[Pixel], advice: &str) {
    let mut player = Player::in_scene(lines);
    let before = player.scene().clone();
    player.draw(stroke);
    assert_eq!((player.scene(), player.app().ink()), (&before, 0));
    assert_eq!(player.app().notice(), Some(advice));
}

#[test]
fn nothing_can_be_drawn_inside_the_ball_or_round_it() {
    let in_the_way = "Something is in the way.";
    assert_refused(BALL, &[[163, 104]], in_the_way);
    assert_refused(BALL, &[[148, 100], [172, 102]], in_the_way);
    assert_refused(BALL, &[[120, 60], [200, 60], [200, 140], [120, 140], [120, 60]], in_the_way);
}

#[test]
fn nothing_can_be_drawn_in_solid_land_or_a_glass_but_a_closed_room_is_free() {
    let hill = "ground 20,60 140,60 140,160 20,160 20,60";
    assert_refused(&format!("{BALL}\n{hill}"), &[[60, 110]], "Something is in the way.");
    assert_refused(
        "glass at=160,150 size=60,80\nrules pour",
        &[[160, 160]],
        "Something is in the way.",
    );
    let mut player = Player::in_scene(&format!("{BALL}\nground 9,9 310,9 310,190 9,190 9,9"));
    assert_eq!(player.draw(&[[60, 110]]).scene().shapes.len(), 2);
}

#[test]
fn closed_ground_is_solid_however_many_points_it_has_and_however_wide_it_is() {
    let in_the_way = "Something is in the way.";
    for corners in [31, 32, 33, 100, 500] {
        let point = |index: u16| {
            let angle = f32::from(index % corners) / f32::from(corners) * std::f32::consts::TAU;
            let radius = 80.0 + 8.0 * (7.0 * angle).sin();
            format!(" {:.2},{:.2}", 170.0 + radius * angle.cos(), 100.0 + radius * angle.sin())
        };
        let lines = format!("{RESTING}\nground{}", (0..=corners).map(point).collect::<String>());
        for pixel in [[170, 100], [125, 100], [200, 135]] {
            assert_refused(&lines, &[pixel], in_the_way);
        }
        let mut player = Player::in_scene(&lines);
        assert_eq!(player.draw(&[[30, 30]]).picture("land").scene().shapes.len(), 2);
    }
    let wide = "ground -300,40 700,40 700,120 -300,120 -300,40";
    assert_refused(&format!("{RESTING}\n{wide}"), &[[160, 80]], in_the_way);
}

#[test]
fn the_stripes_refuse_a_shape_and_a_pin_and_cut_a_line_short() {
    let lines = format!("{RESTING}\nbox at=240,50 size=40,40\nkeep-out at=240,100 size=160,200");
    assert_refused(&lines, &[[200, 120], [260, 120]], "Not on the stripes!");
    let mut player = Player::in_scene(&lines);
    player.draw(&[[60, 120], [260, 120]]).tap("Pin").draw(&[[240, 50]]);
    let plank = &player.scene().shapes[2];
    assert!((150.0..=160.0).contains(&(plank.start.position.x + plank.geometry.size.x / 2.0)));
    assert_eq!(player.scene().joints, []);
}

#[test]
fn a_line_that_grazes_the_ground_is_lifted_on_to_it_whole() {
    let mut player = Player::in_scene(&format!("{RESTING}\nground 100,120 300,120"));
    let plank = &player.draw(&[[120, 119], [220, 119]]).scene().shapes[1];
    assert!((plank.start.position.y - 113.0).abs() < 0.2, "{:?}", plank.start);
    assert!(plank.geometry.size.x > 98.0);
}

#[test]
fn no_scribble_is_pushed_out_of_anything_when_the_scene_starts() {
    let things = format!("{BALL}\nground 0,160 120,130 320,170\nbox at=70,70 size=50,30");
    let weightless = crate::player::scene_file(&things).replace("320,200", "320,200 gravity=0");
    let mut random = Random::new(9);
    for _ in 0..12 {
        let settings = wobble_contracts::Settings::new().with("scene", &weightless);
        let mut player = Player::start(settings, Default::default());
        for _ in 0..5 {
            let corner = [random.index(250) as u16, random.index(140) as u16];
            let mut pixel = || corner.map(|from| from + random.index(60) as u16);
            player.draw(&[pixel(), pixel(), pixel()][..1 + usize::from(corner[0] % 3)]);
        }
        let start = player.app().states();
        assert!(start.len() > 2);
        for (before, after) in start.iter().zip(player.tap("Go").wait(20).app().states()) {
            assert!((before.position - after.position).length() < 0.3, "{before:?} {after:?}");
        }
    }
}

#[test]
fn the_ball_cannot_be_pinned() {
    let mut player = Player::in_scene(BALL);
    assert_eq!(player.tap("Pin").draw(&[[170, 100]]).scene().joints, []);
}

#[test]
fn a_dot_costs_as_much_as_the_ball_that_it_becomes() {
    let mut player = Player::in_scene(RESTING);
    let width = player.draw(&[[160, 60]]).scene().shapes[1].geometry.size.x;
    assert_eq!(player.app().ink(), (width * std::f32::consts::PI) as u32);
}

#[test]
fn tilting_does_nothing_in_a_puzzle_that_does_not_offer_it() {
    let mut player = Player::in_scene(RESTING);
    let tipped = Input::default().tilt(Tilt { x: 1000, y: -1000 }).buttons(Buttons::R);
    assert_eq!(player.tap("Go").repeat(&tipped, 40).app().states()[0].position.x, 60.0);
}

#[test]
fn a_stroke_during_a_run_only_ends_the_run() {
    let mut player = Player::in_scene(RESTING);
    player.tap("Go").draw(&[[40, 100], [90, 100]]);
    assert_eq!((player.app().is_running(), player.scene().shapes.len()), (false, 1));
}

#[test]
fn a_stroke_that_is_held_while_the_scene_starts_is_dropped() {
    let mut player = Player::in_scene(RESTING);
    let held = Input::default().touch(wobble_contracts::input::Touch::stylus(90, 100));
    player.trace(&[[40, 100], [90, 100]]).step(held.buttons(Buttons::X)).wait(2);
    assert_eq!((player.app().is_running(), player.app().ink()), (true, 0));
}
