//! The first release's examples still do what their comments say.

use std::process::Command;

/// Runs a program that must succeed, and returns the lines that it prints.
fn run(program: &str) -> Vec<String> {
    let output = Command::new(program).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn a_letter_hops_lands_and_returns_to_its_slot() {
    let lines = run(env!("CARGO_BIN_EXE_released-headline"));
    assert!(lines.iter().any(|line| line.starts_with("E lands at ")), "{lines:#?}");
    let last_pose = lines.last().unwrap().replace("-0.0", "0.0");
    assert_eq!(last_pose, "translate(0.0px, 0.0px) scale(1.00, 1.00)");
}

#[test]
fn a_tower_sleeps_until_the_ball_knocks_it_down() {
    let lines = run(env!("CARGO_BIN_EXE_released-wrecking-ball"));
    assert!(lines[0].starts_with("at first, the top brick is asleep, 180 px up"), "{lines:#?}");
    let height = lines[1].split(", ").find_map(|part| part.strip_suffix(" px up")).unwrap();
    assert!(height.parse::<i32>().unwrap() < 150, "{lines:#?}");
}

#[test]
fn a_tape_catches_a_change_of_behaviour() {
    let lines = run(env!("CARGO_BIN_EXE_released-test-by-tape"));
    let expected = "the tape passes, and a faster fade is caught: frame 10 ";
    assert!(lines[0].starts_with(expected), "{lines:#?}");
}
