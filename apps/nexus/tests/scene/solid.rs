//! The same scene on the solid solver.

use crate::player::{POCKET, Player};
use wobble_contracts::frame::Voice;
use wobble_contracts::input::Buttons;
use wobble_contracts::{Settings, wire::Mode};

fn spilled(solver: &str) -> Player {
    let mut player = Player::with(&Settings::new().with("solver", solver));
    player.tap(POCKET).wait(280);
    player
}

#[test]
fn the_spill_lands_every_letter_in_its_slot_and_both_specials_on_the_floor() {
    let player = spilled("solid");
    assert!(player.letters().iter().all(|letter| letter.mode == Mode::Anchored));
    assert!(player.max_displacement() < 3.0);
    let heights: Vec<_> = player.toys().iter().map(|toy| 506.0 - toy.position[1]).collect();
    assert!(
        heights.len() == 2 && heights.iter().all(|up| (16.0..30.0).contains(up)),
        "{heights:?}"
    );
    assert_ne!(player.toys(), spilled("contract").toys(), "it is another solver");
}

#[test]
fn a_toy_flies_to_the_top_screen_knocks_a_letter_comes_back_and_is_swallowed() {
    let mut player = spilled("solid");
    let toy = player.point_of(1);
    player.slide(toy, [30, 170], 20).slide([30, 170], [26, 10], 6).sounds.clear();
    let flight: Vec<_> = (0..40)
        .map(|_| (player.wait(1).toys()[1].position[1], player.max_displacement()))
        .collect();
    assert!(
        flight.iter().any(|&(y, max_displacement)| y < 200.0 && max_displacement > 8.0),
        "{flight:?}"
    );
    assert!(player.sounds.iter().any(|sound| sound.voice == Voice::Boing));
    assert!(player.wait(150).max_displacement() < 1.0, "the letter is home");

    // It may have bounced into the pocket by itself.
    let toys = player.wait(120).toys();
    assert!(toys.iter().all(|toy| toy.position[1] > 296.0), "{toys:?}");
    let last = toys.len() - 1;
    let toy = player.point_of(last);
    player.slide(toy, [toy[0], 80], 20).slide([toy[0], 80], [160, 80], 20).touch([160, 80], 20);
    assert_eq!(player.toys()[last].mode, Mode::Grabbed);
    assert_eq!(player.wait(60).toys().len(), last);
}

#[test]
fn ten_toys_come_to_rest_on_the_touch_screen() {
    let mut player = spilled("solid");
    for _ in 0..8 {
        player.press(Buttons::X).wait(10);
    }
    let toys = player.wait(600).toys();
    assert!(toys.len() == 10 && toys.iter().all(|toy| toy.position[1] > 296.0), "{toys:?}");
    assert!(toys.iter().filter(|toy| toy.speed < 1.0).count() >= 8, "{toys:?}");
}
