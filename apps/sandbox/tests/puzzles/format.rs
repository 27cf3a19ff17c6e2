//! A puzzle's lines in a scene file.

use crate::player::scene_file;
use crate::playing::FALLING;
use wobble_sandbox::Scene;
use wobble_sandbox::puzzles::BUILT_IN;

const SAMPLE: &str = include_str!("../samples/v3-puzzle.txt");

#[test]
fn the_sample_is_written_back_unchanged_whatever_the_order_of_its_lines() {
    assert_eq!(SAMPLE.parse::<Scene>().unwrap().to_string(), SAMPLE);
    let star = "star at=280,160 for=1\n";
    let star_first = SAMPLE.replace(star, "").replace("name", &format!("{star}name"));
    assert_eq!(star_first.parse::<Scene>().unwrap().to_string(), SAMPLE);
}

#[test]
fn every_built_in_puzzle_survives_being_saved() {
    for (key, text) in BUILT_IN {
        let scene: Scene = text.parse().unwrap();
        assert_eq!(scene.to_string().parse::<Scene>().unwrap().puzzle, scene.puzzle, "{key}");
    }
}

#[test]
fn the_ink_for_stars_follows_the_ink_that_is_given() {
    for (rules, wanted) in [("ink=300", [200, 100]), ("ink=300 three-stars=250", [250, 250])] {
        let scene: Scene = scene_file(&format!("rules {rules}")).parse().unwrap();
        assert_eq!([scene.puzzle.rules.two_stars, scene.puzzle.rules.three_stars], wanted);
    }
}

#[test]
fn a_faulty_line_is_refused_with_its_number_and_the_cause() {
    let cases = [
        ("star at=9,9 for=cat", "no shape has id=cat"),
        ("glass at=9,9 size=2,50", "size is \"2,50\", but should be 2 numbers from 24 to 160"),
        (
            "rules ink=100 two-stars=200",
            "two-stars is \"200\", but should be a whole number from 0 to 100",
        ),
        ("rules pins=1.5", "pins is \"1.5\""),
        ("hint jump", "a hint is one of"),
        ("hint pin 1,1 2,2", "a pin needs one point"),
        ("hint draw", "a stroke needs 1 to 64 points"),
        ("hint left", "seconds= is missing"),
    ];
    for (line, cause) in cases {
        let error = scene_file(&format!("{FALLING}\n{line}")).parse::<Scene>().unwrap_err();
        assert!(error.line == 6 && error.cause.starts_with(cause), "{line}: {error}");
    }
    let error = scene_file(&"glass at=9,9 size=40,40\n".repeat(5)).parse::<Scene>().unwrap_err();
    assert_eq!(error.to_string(), "line 8: a puzzle holds 4 stars and glasses");
}

#[test]
fn a_rules_line_gives_only_the_pins_that_it_names_and_a_second_one_is_refused() {
    let pins = |lines| scene_file(lines).parse::<Scene>().map(|scene| scene.puzzle.rules.pins);
    assert_eq!(["", "rules tilt", "rules pins=3"].map(|it| pins(it).unwrap()), [2, 0, 3]);
    let error = pins("rules pins=3\nrules tilt").unwrap_err();
    assert_eq!(error.to_string(), "line 5: there are rules already");
}

#[test]
fn a_shapes_star_is_removed_with_it() {
    let mut scene: Scene = scene_file(FALLING).parse().unwrap();
    scene.remove(0);
    assert_eq!(scene.puzzle.goals, []);
}
