use crate::player::{POCKET, Player};
use wobble_contracts::Settings;
use wobble_nexus::Nexus;

fn error(name: &str, value: &str) -> String {
    Nexus::new(&Settings::new().with(name, value)).unwrap_err().to_string()
}

#[test]
fn other_titles_lay_themselves_out_and_land() {
    let titles = [
        "I",
        "Hello, world!",
        "  wobble\t3DS\r\n",
        "UNCOPYRIGHTABLE",
        "THE QUICK BROWN FOX JUMPS OVER A LAZY D",
        "0123456789 !?.,:;'\"- +=&#*/()",
    ];
    for title in titles {
        let mut player = Player::with(&Settings::new().with("title", title));
        assert!(player.tap(POCKET).wait(240).max_displacement() < 1.0, "{title}");
        let homes: Vec<_> = player.letters().iter().map(|letter| letter.home.unwrap()).collect();
        let is_in_view = |[x, y]: &[f32; 2]| (28.0..372.0).contains(x) && (24.0..148.0).contains(y);
        assert!(homes.iter().all(is_in_view), "{title}: {homes:?}");
        assert!(homes.is_sorted_by(|a, b| a[0] < b[0] || a[1] + 10.0 < b[1]), "{title}: {homes:?}");
    }
}

#[test]
fn a_title_is_the_same_in_either_case_and_however_it_is_spaced() {
    let hash =
        |title| Player::with(&Settings::new().with("title", title)).tap(POCKET).wait(60).hash();
    assert_eq!(hash(" pocket  Nexus\n"), hash("POCKET NEXUS"));
    assert_ne!(hash("POCKET NEXUZ"), hash("POCKET NEXUS"));
}

#[test]
fn what_cannot_be_shown_is_refused_with_the_cause() {
    let long = "word ".repeat(30);
    let cases = [
        ("title", " ", "it has no letters"),
        ("title", "CAFÉ", "'É' cannot be shown; use A-Z, 0-9, spaces and !?.,:;'\"-+=&#*/()"),
        ("title", &long, "it has more than 32 letters"),
        ("title", "WWWWWWWWWWWWWWWW", "it does not fit at the smallest size; use shorter words"),
        ("tagline", "it’s", "'’' cannot be shown; use ASCII"),
        ("tagline", "one *star", "a * starts a coloured part, and none ends it"),
        ("tagline", &long, "it does not fit on the label's three lines"),
        ("tagline", &"m".repeat(30), "it does not fit on the label's three lines"),
        ("tagline", &long.repeat(1000), "it has more than 200 characters"),
        ("reduced-motion", "maybe", "\"maybe\" is neither true nor false"),
        ("solver", "soft", "\"soft\" is neither contract nor solid"),
    ];
    for (name, value, cause) in cases {
        assert_eq!(error(name, value), format!("setting {name:?}: {cause}"));
    }
}

#[test]
fn a_blank_tagline_takes_the_shelf_away() {
    let bodies = |tagline| {
        wobble_kit::App::bodies(&Player::with(&Settings::new().with("tagline", tagline)).app).len()
    };
    assert_eq!(bodies(""), bodies("Hi") - 1);
}

#[test]
fn with_reduced_motion_the_title_is_there_at_once_and_keeps_still() {
    let mut player = Player::with(&Settings::new().with("reduced-motion", "true"));
    assert!(player.tap(POCKET).max_displacement() < 0.01);
    let top_screen = player.wait(300).frame().screens[0].clone();
    for _ in 0..20 {
        assert!(player.peak(37, Player::max_displacement) < 0.01);
        // The backdrop's rays, which sway in full motion, are drawn first.
        assert_eq!(player.frame().screens[0].draws[..5], top_screen.draws[..5]);
    }
}
