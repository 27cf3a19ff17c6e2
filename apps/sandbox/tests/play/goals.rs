//! Making a puzzle with the Star and Glass tools.

use crate::player::{Player, assert_near, world};
use wobble_contracts::{Settings, input::Buttons, input::Input, input::Touch};
use wobble_core::vec2;
use wobble_kit::App;
use wobble_sandbox::scene::Goal;
use wobble_sandbox::{Puzzles, Scene};

const BALL: &str = "ball at=400,464 size=32,32";

#[test]
fn a_star_is_dragged_from_its_shape_moved_deleted_and_brought_back() {
    let mut player = Player::in_scene(BALL);
    player.tap("Land/Star").wait(20).drag(&[[200, 60], [240, 60]]);
    assert_eq!(player.app().notice(), Some("Drag from a shape to where it has to go."));
    player.drag(&[[80, 174], [200, 100]]).drag(&[[80, 174], [240, 120]]);
    let star = [Goal::Star { position: world([240, 120]), shape: 0 }];
    assert_eq!(player.scene().puzzle.goals, star);
    player.tap("Zap/Delete").wait(20).tap_at([243, 118]);
    assert_eq!(player.scene().puzzle.goals, []);
    assert_eq!(player.tap("Undo").scene().puzzle.goals, star);
}

#[test]
fn a_glass_in_a_dry_scene_lets_the_player_pour_and_a_fifth_goal_is_refused() {
    let mut player = Player::in_scene(BALL);
    player.tap("Water/Glass").wait(20).drag(&[[120, 120], [180, 170]]).picture("glass");
    let glass = player.scene().puzzle.glasses().next().unwrap();
    assert_eq!([glass.inside.low, glass.inside.high], [world([120, 120]), world([180, 170])]);
    assert!(player.scene().puzzle.rules.may_pour);
    (0..4).for_each(|index| _ = player.tap_at([40 + 70 * index, 100]));
    assert_eq!(player.scene().puzzle.goals.len(), 4);
    assert_eq!(player.app().notice(), Some("A puzzle has four goals at most."));
}

#[test]
fn a_puzzle_that_was_made_here_is_saved_and_can_be_won() {
    let mut player = Player::in_scene("ball at=400,464 size=32,32\nground 320,400 330,400");
    player.tap("Pause/Hand/Direct").wait(20).drag(&[[80, 174], [80, 70]]);
    player.tap("Land/Star").wait(20).drag(&[[80, 70], [80, 170]]).leave();
    let settings = Settings::new().with("scene", player.file("drawing.txt").unwrap());
    let mut puzzles = Puzzles::new(&settings).unwrap();
    puzzles.step(&Input::default().buttons(Buttons::X));
    assert_eq!(puzzles.score(), None);
    (0..60).for_each(|_| puzzles.step(&Input::default()));
    assert!(puzzles.score().is_some());
}

#[test]
fn a_glass_holds_water_until_it_is_deleted_and_again_after_an_undo() {
    let mut player = Player::in_scene("glass at=480,410 size=48,48\nwater at=480,370 size=32,48");
    let inside = player.scene().puzzle.glasses().next().unwrap().inside;
    let held = |player: &Player| {
        player.app().drops().iter().filter(|drop| inside.contains(drop.position)).count()
    };
    assert_eq!(held(player.wait(400).picture("glass-of-water")), 24);
    assert_eq!(held(player.tap("Zap/Delete").wait(20).tap_at([160, 100]).wait(60)), 0);
    assert_eq!(held(player.tap("Undo").wait(60)), 24);
}

#[test]
fn a_glass_that_is_put_across_a_shape_lifts_it_on_to_its_rims() {
    let mut player = Player::in_scene("box at=480,470 size=120,20");
    player.tap("Water/Glass").wait(20).drag(&[[136, 130], [184, 180]]);
    assert_near(player.scene().shapes[0].start.position.y, world([160, 130]).y - 10.0, 0.5);
}

#[test]
fn the_player_may_pour_unless_the_scene_can_fill_its_glass() {
    for (water, may_pour) in [
        ("drops 400,470", true),
        ("tap at=400,350 off", true),
        ("tap at=400,350 rate=0", true),
        ("tap at=400,350", false),
        ("water at=400,460 size=40,40", false),
    ] {
        let mut player = Player::in_scene(water);
        let rules = player.tap("Water/Glass").wait(20).tap_at([220, 100]).scene().puzzle.rules;
        assert_eq!((rules.may_pour, rules.ink), (may_pour, 600), "{water}");
    }
}

#[test]
fn glasses_that_no_scene_has_the_water_for_are_refused() {
    let mut player = Player::in_scene(&"glass at=100,380 size=160,160\n".repeat(2));
    player.tap("Water/Glass").wait(20).drag(&[[100, 40], [220, 140]]);
    assert_eq!(player.scene().puzzle.goals.len(), 2);
    assert!(player.app().notice().unwrap().starts_with("A scene has too little water"));
}

#[test]
fn the_largest_glass_can_be_filled_for_three_stars() {
    let mut player = Player::in_preset("empty");
    player.tap("Water/Glass").wait(20).drag(&[[80, 24], [240, 184]]);
    assert_eq!(player.scene().puzzle.capacity(), 252);
    let mut puzzles =
        Puzzles::new(&Settings::new().with("scene", player.scene().to_string())).unwrap();
    let scene = puzzles.scene().unwrap().clone();
    let rim = scene.puzzle.glasses().next().unwrap().inside.low;
    puzzles.step(&Input::default().buttons(Buttons::L));
    for up in [20.0, 40.0, 60.0, 80.0, 100.0, 115.0] {
        for across in [10.0, 150.0] {
            let pixel = scene.view.to_screen(rim + vec2(across, -up));
            puzzles.step(&Input::default().touch(Touch::stylus(pixel.x as u16, pixel.y as u16)));
        }
        puzzles.step(&Input::default());
    }
    puzzles.step(&Input::default().buttons(Buttons::X));
    (0..240).for_each(|_| puzzles.step(&Input::default()));
    assert_eq!(puzzles.score().map(|score| score.stars), Some(3), "{} ink", puzzles.ink());
}

#[test]
fn the_world_cannot_be_made_too_narrow_for_a_goal() {
    for goal in ["star at=720,460 for=ball", "glass at=630,400 size=48,48"] {
        let mut player = Player::in_scene(&format!("{BALL} id=ball\n{goal}"));
        assert_eq!(player.tap("More/World").slide("Width", 0.0).scene().world.size.x, 960.0);
    }
}

#[test]
fn a_puzzle_whose_tap_is_turned_off_is_saved_with_pouring_unless_its_rules_were_typed() {
    for (rules, taps, may_pour) in [("", 1, true), ("", 2, false), ("rules ink=300", 1, false)] {
        let mut player =
            Player::in_scene(&format!("tap at=400,350\nglass at=540,450 size=48,48\n{rules}"));
        player.tap("Water/Tap").wait(20);
        (0..taps).for_each(|_| _ = player.tap_at([80, 60]));
        let saved: Scene = player.app().scene_setting().unwrap().1.parse().unwrap();
        assert_eq!(saved.puzzle.rules.may_pour, may_pour, "{rules} {taps}");
    }
}

#[test]
fn a_puzzle_that_was_tried_by_pouring_is_refused_until_that_is_undone() {
    let open = |player: &Player| {
        Puzzles::new(&Settings::new().with("scene", player.app().scene_setting().unwrap().1))
    };
    let mut player = Player::in_preset("empty");
    player.tap("Water/Glass").wait(20).tap_at([160, 150]).tap("Water/Pour").wait(20);
    player.touch([160, 90], 40).wait(90);
    assert!(open(&player).unwrap_err().cause.starts_with("It is solved before it starts."));
    assert!(open(player.tap("Undo")).is_ok());
}
