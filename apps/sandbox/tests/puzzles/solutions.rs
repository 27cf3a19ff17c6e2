//! Every built-in puzzle needs solving, and its solution has room to spare.

use crate::player::{Player, stored};
use wobble_contracts::Settings;
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_kit::App;
use wobble_replay::Tape;
use wobble_sandbox::puzzles::{BUILT_IN, Score, solution};
use wobble_sandbox::{Puzzles, Scene};

/// A tape goes on for this many frames after its last touch, which is time enough to win.
const TAIL: usize = 720;
/// The scene is above this row of the touch screen, and the buttons are below it.
const DOCK: u16 = 200;
const SHIFTS: [[i16; 2]; 8] =
    [[2, 0], [-2, 0], [0, 2], [0, -2], [2, 2], [-2, 2], [2, -2], [-2, -2]];

fn tape_of(key: &str, scene: &Scene) -> Tape {
    let mut tape = Tape::new("puzzles", Settings::new().with("puzzle", key));
    for input in solution(scene).into_iter().chain(vec![Input::default(); TAIL]) {
        tape.push(&input).unwrap();
    }
    tape
}

/// Plays inputs until the puzzle is won, or its run has ended.
fn score_of(key: &str, inputs: impl Iterator<Item = Input>) -> Option<Score> {
    let mut app = Puzzles::new(&Settings::new().with("puzzle", key)).unwrap();
    for input in inputs {
        let was_running = app.is_running();
        app.step(&input);
        if app.score().is_some() || was_running && !app.is_running() {
            break;
        }
    }
    app.score()
}

/// Runs `check` on every puzzle, and reports all the faults that it finds together.
fn check_all(check: impl Fn(&str, Scene) -> Option<String>) {
    let fault = |&(key, text): &(&str, &str)| {
        let scene = text.parse().unwrap_or_else(|error| panic!("{key}: {error}"));
        check(key, scene).map(|fault| format!("{key}: {fault}\n"))
    };
    let faults: String = BUILT_IN.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn each_solution_tape_is_the_hint_and_earns_three_stars() {
    check_all(|key, scene| {
        let tape = stored(&tape_of(key, &scene), &format!("tests/solutions/{key}"));
        let score = score_of(key, tape.inputs());
        score.is_none_or(|score| score.stars < 3).then(|| format!("{score:?}"))
    });
}

#[test]
fn doing_nothing_solves_no_puzzle() {
    check_all(|key, mut scene| {
        scene.puzzle.hint.clear();
        score_of(key, tape_of(key, &scene).inputs()).map(|_| "it solves itself".into())
    });
}

#[test]
#[ignore = "plays each of 13 puzzles 60 times; `.ci/run puzzles` runs it"]
fn a_single_dot_solves_neither_the_seesaw_nor_a_later_puzzle() {
    check_all(|key, _| {
        let wins = |&(x, y): &(u16, u16)| {
            let dot = Input::default().touch(Touch::stylus(x, y));
            let start = [dot, Input::default(), Input::default().buttons(Buttons::X)];
            score_of(key, start.into_iter().chain(vec![Input::default(); TAIL])).is_some()
        };
        if key != "seesaw" && BUILT_IN[..12].iter().any(|(early, _)| *early == key) {
            return None;
        }
        let dots = (12..320).step_by(16).flat_map(|x| [8, 88, 168].map(|y| (x, y)));
        let winners: Vec<_> = dots.filter(wins).collect();
        (!winners.is_empty()).then(|| format!("a dot wins at {winners:?}"))
    });
}

/// All the strokes move together, and then every other stroke moves the opposite way.
#[test]
#[ignore = "plays each puzzle 16 times; `.ci/run puzzles` runs it"]
fn each_solution_still_wins_when_its_strokes_are_shifted_by_2_px() {
    check_all(|key, scene| {
        let tape = tape_of(key, &scene);
        let fails = |&([x, y], alternation): &([i16; 2], i16)| {
            let mut sign = 1;
            let mut was_drawing = false;
            let inputs = tape.inputs().map(|mut input| {
                let touch = input.touches.first_mut().filter(|touch| touch.y < DOCK);
                if std::mem::replace(&mut was_drawing, touch.is_some()) && touch.is_none() {
                    sign *= alternation;
                }
                if let Some(touch) = touch {
                    touch.x = touch.x.saturating_add_signed(sign * x);
                    touch.y = touch.y.saturating_add_signed(sign * y);
                }
                input
            });
            score_of(key, inputs).is_none()
        };
        let cases = SHIFTS.into_iter().flat_map(|shift| [(shift, 1), (shift, -1)]);
        let failures: Vec<_> = cases.filter(fails).collect();
        (!failures.is_empty()).then(|| format!("it fails at {failures:?}"))
    });
}

#[test]
#[ignore = "draws every frame of each puzzle; `.ci/run puzzles` runs it"]
fn each_solution_is_accepted_stroke_by_stroke_and_fits_an_old_console() {
    for (key, _) in BUILT_IN {
        let mut player = Player::in_puzzle(key);
        player.wait(1).picture(key);
        let mut inputs = solution(player.scene()).into_iter().chain(vec![Input::default(); TAIL]);
        while player.app().score().is_none() {
            player.step(inputs.next().expect(key)).assert_within_an_old_consoles_quads(key);
            assert_eq!(player.app().notice(), None, "{key}");
        }
        player.picture(&format!("{key}-solved"));
    }
}
