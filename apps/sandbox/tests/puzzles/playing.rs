//! Planning, running, winning and getting about.

use crate::player::{Disk, Pixel, Player, stored};
use wobble_contracts::host::{Message, Request, key};
use wobble_contracts::input::{Buttons, Input, Tilt, Touch};
use wobble_contracts::{Settings, frame::Voice};
use wobble_kit::Random;
use wobble_sandbox::Puzzles;
use wobble_sandbox::puzzles::BUILT_IN;

/// A ball that rests on the floor, far from its star.
pub const RESTING: &str = "ball id=ball at=60,188 size=24,24\nstar at=280,186 for=ball";
/// A ball that falls on to its star.
pub const FALLING: &str = "ball id=ball at=60,20 size=24,24\nstar at=60,186 for=ball";

#[test]
fn a_newcomer_is_shown_the_first_puzzle_solves_it_and_goes_on() {
    let mut player = Player::at_the_grid(Disk::new());
    player.assert_within_an_old_consoles_quads("the grid");
    player.picture("first-grid").tap("nudge").wait(70).picture("ghost");
    assert_eq!(player.app().ink(), 0, "the ghost only pretends");
    assert_eq!(player.solve().unwrap().stars, 3);

    let mut notes = Vec::new();
    for _ in 0..120 {
        let sounds = player.wait(1).frame().sounds.iter();
        notes.extend(sounds.filter(|it| it.voice == Voice::Pop).map(|it| it.pitch));
    }
    assert!(notes.len() >= 4 && notes.is_sorted(), "a fanfare rises, but these were {notes:?}");
    player.picture("won").tap("Next");
    assert_eq!(player.scene().name, "Mind the gap");
    assert!(player.solve().is_some());
    player.wait(60).tap("Puzzles").wait(14).picture("grid").tap("13 - 24").wait(14);
    player.picture("second-grid").assert_within_an_old_consoles_quads("the second page");
}

/// The tape has a stroke, pins, an undo, a tilt, water and jelly, for the cross-target check.
#[test]
fn a_tour_of_the_tools_is_stored_as_a_tape() {
    let mut player = Player::at_the_grid(Disk::new());
    player.tap("slide").draw(&[[200, 70], [240, 60], [260, 90]]).tap("Undo");
    assert!(player.solve().is_some());
    player.wait(60).tap("Puzzles").tap("tilt").tap("Go");
    player.repeat(&Input::default().tilt(Tilt { x: 300, y: 0 }), 60).tap("Puzzles");
    assert!(player.tap("pour").solve().is_some());
    assert!(player.tap("Puzzles").tap("squeeze").solve().is_some());
    stored(&player.tape, "../../tests/tapes/puzzles-tour");
}

#[test]
fn time_stands_still_until_go_and_a_retry_runs_the_same_way() {
    let mut player = Player::in_puzzle("ramp");
    player.draw(&[[90, 120], [150, 100], [170, 130]]);
    let start = player.app().states();
    assert_eq!(player.wait(30).app().states(), start);

    let first = player.tap("Go").wait(50).app().states();
    assert_ne!(first, start);
    assert_eq!(player.tap("Retry").app().states(), start);
    assert_eq!(player.wait(7).tap("Go").wait(50).app().states(), first);
}

#[test]
fn a_run_ends_by_itself_once_all_is_still_or_the_ball_is_lost() {
    for mut player in [Player::in_scene(RESTING), Player::in_puzzle("bridge")] {
        assert!(player.tap("Go").wait(30).app().is_running());
        assert!(!player.wait(240).app().is_running());
    }
}

#[test]
fn less_ink_earns_more_stars() {
    for (length, stars) in [(95, 3), (105, 2), (195, 2), (205, 1)] {
        let mut player =
            Player::in_scene(&format!("{FALLING}\nrules ink=300 two-stars=200 three-stars=100"));
        player.draw(&[[100, 150], [100 + length, 150]]).tap("Go");
        let score = player.outcome().unwrap();
        assert_eq!(score.stars, stars);
        assert!(score.ink.abs_diff(length.into()) <= 2, "{score:?} for {length} px");
    }
}

#[test]
fn a_line_ends_where_the_ink_does() {
    let mut player = Player::in_scene(&format!("{RESTING}\nrules ink=100"));
    player.draw(&[[20, 50], [300, 50]]);
    assert!((player.scene().shapes[1].geometry.size.x - 100.0).abs() < 2.0);
    player.draw(&[[20, 90], [100, 90]]);
    assert_eq!(player.scene().shapes.len(), 2);
    assert_eq!(player.app().notice(), Some("Not enough ink. Undo gives some back."));
}

#[test]
fn undo_gives_ink_and_pins_back_and_takes_back_a_clear() {
    let mut player = Player::in_scene(&format!("{RESTING}\nrules pins=1"));
    player.draw(&[[100, 50], [200, 50]]).tap("Pin").draw(&[[150, 53]]);
    let ink = player.app().ink();
    player.draw(&[[110, 50]]);
    assert_eq!(player.app().notice(), Some("No pins left. Undo gives one back."));
    assert_eq!(player.tap("Clear").app().ink(), 0);
    assert_eq!(player.tap("Undo").app().ink(), ink);
    assert_eq!(player.press(Buttons::Y).app().ink(), ink - 20);
    assert_eq!(player.draw(&[[110, 50]]).scene().joints.len(), 1);
}

#[test]
fn every_goal_has_to_be_met_by_its_own_shape() {
    let other = "ball id=other at=200,20 size=24,24";
    for (star, wins) in [("at=200,186 for=other", true), ("at=200,186 for=ball", false)] {
        let mut player = Player::in_scene(&format!("{FALLING}\n{other}\nstar {star}"));
        assert_eq!(player.tap("Go").outcome().is_some(), wins, "{star}");
    }
}

#[test]
fn the_console_the_shoulder_buttons_and_the_arrows_all_tilt_alike() {
    let end = |steer: &dyn Fn(&Player) -> Input| {
        let mut player = Player::in_scene(&format!("{RESTING}\nrules tilt"));
        let input = steer(player.tap("Go"));
        player.repeat(&input, 40).app().states()[0].position.x
    };
    let tipped = end(&|_| Input::default().tilt(Tilt { x: 900, y: -1000 }));
    assert!(tipped > 80.0, "{tipped}");
    assert_eq!(end(&|_| Input::default().buttons(Buttons::R)), tipped);
    let on_arrow = |[x, y]: Pixel| Input::default().touch(Touch::stylus(x, y));
    assert_eq!(end(&|player| on_arrow(player.find("Right"))), tipped);
}

#[test]
fn the_pad_alone_opens_solves_and_leaves_a_puzzle() {
    let walk = |player: &mut Player, [x, y]: [f32; 2], held: Buttons| {
        for _ in 0..400 {
            let cursor = player.app().cursor().unwrap();
            let way = |gap: f32, [less, more]: [Buttons; 2]| match gap {
                ..-4.0 => less,
                4.0.. => more,
                _ => Buttons::empty(),
            };
            let across = way(x - cursor.x, [Buttons::LEFT, Buttons::RIGHT]);
            let down = way(y - cursor.y, [Buttons::UP, Buttons::DOWN]);
            if (across | down).is_empty() {
                return;
            }
            player.hold(across | down | held, 1);
        }
    };
    let mut player = Player::at_the_grid(Disk::new());
    let card = player.press(Buttons::UP).find("bridge").map(f32::from);
    walk(&mut player, card, Buttons::empty());
    player.press(Buttons::A);
    walk(&mut player, [100.0, 112.0], Buttons::empty());
    player.hold(Buttons::A, 1);
    walk(&mut player, [232.0, 112.0], Buttons::A);
    assert!(player.wait(1).press(Buttons::X).outcome().is_some());
    assert_eq!(player.press(Buttons::X).scene().name, "Ramp");
    assert!(player.press(Buttons::B).app().scene().is_none());
}

#[test]
fn escape_ends_a_run_then_the_puzzle_and_is_then_the_hosts() {
    let escape = || Input::default().message(Message::Typed(key::ESCAPE));
    let mut player = Player::in_puzzle("ramp");
    assert!(!player.tap("Go").step(escape()).app().is_running());
    assert!(player.frame().wants_escape);
    assert!(!player.step(escape()).frame().wants_escape);
    assert_eq!(player.tap("Apps").frame().requests, [Request::Menu]);
}

#[test]
fn a_setting_that_names_no_puzzle_is_refused_with_the_cause() {
    let error = |name: &str, value: &str| {
        Puzzles::new(&Settings::new().with(name, value)).unwrap_err().cause
    };
    for value in ["0", "99", "-1", "nudgy", ""] {
        let advice = format!("try a number from 1 to {}", BUILT_IN.len());
        assert!(error("puzzle", value).ends_with(&advice), "{value}");
    }
    assert_eq!(error("scene", "wobble-scene 3\nstar at=1,1\nend"), "line 2: for= is missing");
    assert!(error("scene", "wobble-scene 1\nend").starts_with("It has no goal"));
    assert_eq!(Player::in_puzzle("2").scene().name, "Mind the gap");
}

#[test]
fn random_input_breaks_nothing_and_never_overspends() {
    let mut random = Random::new(24);
    for (key, _) in BUILT_IN {
        let mut player = Player::in_puzzle(key);
        for _ in 0..10 {
            let mut pixel = || [random.index(320) as u16, random.index(240) as u16];
            let path = [pixel(), pixel(), pixel()];
            player.draw(&path[..1 + random.index(3)]);
            let button = [Buttons::X, Buttons::R, Buttons::Y, Buttons::R][random.index(4)];
            player.press(button).wait(4);
            let ink = player.app().scene().map_or(0, |scene| scene.puzzle.rules.ink);
            assert!(player.app().ink() <= ink, "{key}");
        }
    }
}
