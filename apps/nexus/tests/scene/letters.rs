use crate::player::{EMPTY_SPACE, POCKET, Player};
use wobble_contracts::frame::{Priority, Voice};
use wobble_contracts::{Surface, input::Buttons, wire::Mode};

#[test]
fn the_scene_sleeps_in_silence_until_the_pocket_is_tapped() {
    let mut player = Player::asleep();
    player.wait(600).tap(EMPTY_SPACE).press(Buttons::X).sounds.clear();
    player.wait(600);
    assert!(player.letters().iter().all(|letter| letter.position == [200.0, 473.0]));
    assert_eq!((player.toys(), player.sounds), (vec![], vec![]));
}

#[test]
fn the_spill_lands_every_letter_in_its_slot_to_a_rising_tune() {
    let mut player = Player::asleep();
    player.wait(40).touch(POCKET, 4).wait(256);
    for letter in player.letters() {
        assert_eq!(letter.mode, Mode::Anchored);
        assert!(letter.speed < 40.0, "{letter:?}");
    }
    assert!(player.max_displacement() < 3.0);
    assert_eq!(player.toys().len(), 2);

    let boings = player.sounds.iter().filter(|sound| sound.voice == Voice::Boing);
    let pitches: Vec<_> = boings.map(|sound| sound.pitch).collect();
    assert_eq!(pitches.len(), 1 + 11);
    assert!(pitches.is_sorted_by(|a, b| a < b), "{pitches:?}");
}

#[test]
fn the_title_is_set_in_two_centred_rows() {
    let letters = Player::playing().letters();
    for (row, y) in [(&letters[..6], 54.5), (&letters[6..], 113.5)] {
        let homes: Vec<_> = row.iter().map(|letter| letter.home.unwrap()).collect();
        assert!(homes.is_sorted_by(|a, b| a[0] + 35.0 < b[0]), "{homes:?}");
        assert!(homes.iter().all(|home| (home[1] - y).abs() < 3.0), "{homes:?}");
        assert!((homes[0][0] + homes[homes.len() - 1][0] - 400.0).abs() < 8.0, "{homes:?}");
    }
}

#[test]
fn the_spill_can_be_skipped_at_any_frame_and_nothing_is_left_behind() {
    for frames in (0..142).step_by(3) {
        let mut player = Player::asleep();
        player.press(Buttons::A).wait(frames).press(Buttons::B).wait(40);
        assert!(player.max_displacement() < 3.0, "skipped after {frames}");
        assert_eq!(player.toys().len(), 2, "skipped after {frames}");
    }
}

#[test]
fn in_the_spill_a_tap_on_empty_space_skips_and_one_on_the_pocket_does_nothing() {
    let toys_after = |point| Player::asleep().tap(POCKET).wait(30).tap(point).toys().len();
    assert_eq!((toys_after(EMPTY_SPACE), toys_after(POCKET)), (2, 0));
}

#[test]
fn a_wave_lifts_each_letter_in_turn() {
    let mut player = Player::playing();
    player.press(Buttons::A);
    let mut lifted_at = [None; 11];
    for frame in 0..90 {
        for (lifted, letter) in lifted_at.iter_mut().zip(player.wait(1).letters()) {
            if letter.position[1] < letter.home.unwrap()[1] - 12.0 {
                lifted.get_or_insert(frame);
            }
        }
    }
    assert!(lifted_at[0].is_some() && lifted_at.is_sorted_by(|a, b| a < b), "{lifted_at:?}");
    assert!(player.wait(30).max_displacement() < 1.0);
}

#[test]
fn only_a_quick_second_tap_in_the_same_place_starts_a_wave() {
    let waves = |pause, second| {
        Player::playing()
            .tap(EMPTY_SPACE)
            .wait(pause)
            .tap(second)
            .peak(30, Player::max_displacement)
            > 12.0
    };
    assert!(waves(5, [50, 40]));
    assert!(!waves(25, [50, 40]));
    assert!(!waves(5, [120, 30]));
}

#[test]
fn b_makes_one_letter_hop() {
    let mut player = Player::playing();
    let letters = player.press(Buttons::B).wait(12).letters();
    let is_up =
        |letter: &&wobble_kit::BodyReport| letter.position[1] < letter.home.unwrap()[1] - 15.0;
    assert_eq!(letters.iter().filter(is_up).count(), 1);
}

#[test]
fn a_thrown_toy_knocks_a_letter_and_the_letter_comes_home() {
    let mut player = Player::playing();
    let toy = player.point_of(1);
    player.slide(toy, [30, 170], 20).slide([30, 170], [26, 10], 6);
    assert!(player.peak(40, Player::max_displacement) > 8.0);
    assert!(player.sounds.iter().any(|sound| sound.voice == Voice::Boing));
    assert!(player.wait(150).max_displacement() < 1.0);
}

#[test]
fn some_pops_reach_the_letters_by_themselves() {
    let mut player = Player::playing();
    let pushes: Vec<_> =
        (0..40).map(|_| player.press(Buttons::X).peak(100, Player::max_displacement)).collect();
    let knocks = pushes.iter().filter(|&&push| push > 5.0).count();
    assert!((4..20).contains(&knocks), "{pushes:.1?}");
}

#[test]
fn in_stereo_the_backdrop_is_behind_the_glass_and_sparks_are_nearest() {
    let frame = Player::asleep().tap(POCKET).wait(100).frame();
    let draws = &frame.screen(Surface::Primary).draws;
    let nearest = |priority| {
        let of_priority = draws.iter().filter(|draw| draw.priority == priority);
        of_priority.map(|draw| draw.depth).fold(f32::MIN, f32::max)
    };
    assert!(draws[0].depth < 0.0);
    assert!(0.0 < nearest(Priority::Essential));
    assert!(nearest(Priority::Essential) < nearest(Priority::Particle));
}

#[test]
fn left_alone_a_letter_hops_now_and_then() {
    assert!(Player::playing().peak(2400, Player::max_displacement) > 3.0);
}
