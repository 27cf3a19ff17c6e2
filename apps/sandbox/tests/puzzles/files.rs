//! The progress file, and the player's own puzzles.

use crate::player::{Disk, Player, disk, scene_file};
use crate::playing::FALLING;
use wobble_contracts::host::{Message, Path, Request};
use wobble_contracts::input::Input;
use wobble_sandbox::puzzles::{Progress, Score};

const PROGRESS: &str = "puzzles/progress.txt";
const SAMPLE: &str = include_str!("../samples/progress-v1.txt");

fn saved(player: &Player, file: &str) -> Progress {
    player.file(file).expect(file).parse().unwrap()
}

fn win(player: &mut Player, key: &str) -> Score {
    let score = player.tap(key).solve().unwrap();
    player.wait(4).tap("Puzzles");
    score
}

#[test]
fn version_1_opens_however_it_was_saved_and_is_written_back_unchanged() {
    let crlf = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    for text in [SAMPLE, &crlf, &SAMPLE.replace('\n', "\r"), &SAMPLE.to_uppercase()] {
        let player = Player::at_the_grid(disk(&[(PROGRESS, text)]));
        assert_eq!(player.app().progress().score("bridge"), Some(Score { stars: 2, ink: 204 }));
        assert_eq!(player.app().progress().to_string(), SAMPLE);
    }
}

#[test]
fn a_win_is_saved_at_once_and_only_a_better_one_replaces_it() {
    let mut player = Player::at_the_grid(disk(&[(PROGRESS, SAMPLE)]));
    let better = win(&mut player, "bridge");
    let worse = win(&mut player, "nudge");
    assert!(better.ink < 204 && worse.ink > 67);
    let progress = saved(&player, PROGRESS);
    assert_eq!(progress.score("bridge"), Some(better));
    assert_eq!(progress.score("nudge"), Some(Score { stars: 3, ink: 67 }));
    assert!(progress.score("own-0123456789abcdef").is_some());
}

#[test]
fn what_a_second_window_has_solved_is_kept() {
    let mut player = Player::at_the_grid(Disk::new());
    player.disk = disk(&[(PROGRESS, SAMPLE)]);
    win(&mut player, "ramp");
    let progress = saved(&player, PROGRESS);
    assert!(progress.score("ramp").is_some() && progress.score("bridge").is_some());
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_left_alone() {
    let cases = [
        (SAMPLE.replace("puzzles 1", "puzzles 2"), "line 1: version 2 needs a newer Wobble"),
        (SAMPLE.replace("stars=3", "stars=9"), "line 3: stars is \"9\""),
        (SAMPLE.replace("end\n", ""), "it may be cut off"),
    ];
    for (text, cause) in cases {
        let mut player = Player::at_the_grid(disk(&[(PROGRESS, &text)]));
        assert!(player.app().notice().unwrap().contains(cause), "{:?}", player.app().notice());
        let score = win(&mut player, "ramp");
        assert_eq!(player.file(PROGRESS), Some(&*text));
        let again = Player::at_the_grid(player.disk);
        assert_eq!(again.app().progress().score("ramp"), Some(score));
    }
}

#[test]
fn wins_from_while_the_file_was_damaged_are_kept_once_it_is_mended_or_gone() {
    let mut player = Player::at_the_grid(disk(&[(PROGRESS, "?"), ("puzzles/progress-2.txt", "?")]));
    let score = win(&mut player, "ramp");
    assert_eq!(player.app().notice(), None, "the damage is reported only once");
    let fallback = ("puzzles/progress-3.txt", player.file("puzzles/progress-3.txt").unwrap());
    for files in [&[fallback][..], &[fallback, (PROGRESS, SAMPLE)]] {
        let mut again = Player::at_the_grid(disk(files));
        assert_eq!(again.app().progress().score("ramp"), Some(score));
        assert_eq!(again.app().progress().score("bridge").is_some(), files.len() == 2);
        win(&mut again, "nudge");
        assert_eq!(saved(&again, PROGRESS).score("ramp"), Some(score));
    }
}

#[test]
fn a_save_that_fails_is_reported_each_time_and_tried_again_on_leaving() {
    let mut player = Player::in_puzzle("ramp");
    player.solve();
    assert!(matches!(player.wait(1).frame().requests[..], [Request::Save(..)]));
    for _ in 0..2 {
        player.disk.clear();
        player.answer_instead(Message::Failed(Path::new(PROGRESS).unwrap(), "it is full".into()));
        assert_eq!(player.wait(2).app().notice(), Some("Can't save progress.txt: it is full."));
        assert_eq!(player.wait(300).app().notice(), None);
        player.step(Input::default().message(Message::Closing));
    }
    assert!(saved(&player, PROGRESS).score("ramp").is_some());
}

#[test]
fn a_saved_scene_with_a_goal_is_playable_and_the_rest_say_why_they_are_not() {
    let mut player = Player::at_the_grid(disk(&[
        ("sandbox/scenes/Drop.txt", &scene_file(FALLING)),
        ("sandbox/scenes/Heap.txt", &scene_file("box at=160,180 size=40,40")),
        ("sandbox/scenes/Torn.txt", "wobble-scene 3\nstar"),
    ]));
    player.tap("Yours").wait(8);
    assert!(player.tap("Heap").app().notice().unwrap().starts_with("It has no goal yet."));
    assert!(player.tap("Torn").app().notice().unwrap().starts_with("Can't read Torn.txt: line 2"));
    assert_eq!(player.tap("Drop").tap("Go").outcome(), Some(Score { stars: 3, ink: 0 }));
    assert_eq!(player.wait(70).app().find("Next"), None);
    assert!(player.file(PROGRESS).unwrap().contains("solved puzzle=own-"));
    assert!(player.tap("Puzzles").wait(4).picture("yours").app().find("Drop").is_some());
}

#[test]
fn many_saved_puzzles_take_several_pages() {
    let file = |number| Path::new(format!("sandbox/scenes/No {number:02}.txt")).unwrap();
    let mut player =
        Player::at_the_grid((1..=14).map(|it| (file(it), scene_file(FALLING))).collect());
    player.tap("Yours").wait(2).tap("Yours 1/2").wait(6).tap("No 14");
    assert_eq!(player.scene().name, "No 14");
}
