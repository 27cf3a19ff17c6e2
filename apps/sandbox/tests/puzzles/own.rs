//! A player's own puzzle is framed so that it can be played, or is refused with the cause.

use crate::player::{Disk, Player, scene_file};
use crate::playing::RESTING;
use wobble_contracts::{Settings, input::Buttons};
use wobble_core::vec2;
use wobble_kit::App;
use wobble_sandbox::{Puzzles, Scene};

fn file(lines: &str) -> String {
    format!("wobble-scene 3\n{lines}\nend\n")
}

fn open(lines: &str) -> Player {
    Player::start(Settings::new().with("scene", file(lines)), Disk::new())
}

#[test]
fn the_view_is_widened_to_a_star_or_a_ball_that_is_on_neither_screen() {
    let ball = "ball id=ball size=24,24";
    for lines in [
        format!("{ball} at=480,460\nstar at=900,460 for=ball"),
        format!("{ball} at=480,260\nstar at=600,460 for=ball"),
        format!("view at=160,100 angle=30\n{ball} at=20,88\nstar at=930,376 for=ball"),
        format!("world size=3840,480\n{ball} at=20,460\nstar at=3800,460 for=ball"),
    ] {
        let player = open(&lines);
        let scene = player.scene();
        let (star, _) = scene.puzzle.stars().next().unwrap();
        assert!(scene.view.shows(star) && scene.view.shows(scene.shapes[0].start.position));
        let (_, shared) = player.app().scene_setting().unwrap();
        assert_eq!(shared.parse::<Scene>(), file(&lines).parse());
    }
}

#[test]
fn the_view_is_kept_if_the_two_screens_show_everything() {
    let lines = "ball id=ball at=480,100 size=24,24\nstar at=600,460 for=ball";
    assert_eq!(open(lines).scene().view, Scene::default().view);
}

#[test]
fn a_ball_is_not_lost_on_its_way_to_a_star() {
    let slope = "ground 0,100 960,400\nball id=b at=20,88 size=24,24\nstar at=930,376 for=b";
    // This ball rolls with its centre under the screen.
    let low = "world tilt=10\nball id=b at=30,450 size=60,60\nstar at=300,425 for=b";
    for lines in [format!("view at=160,100\n{slope}"), format!("view at=160,330\n{low}")] {
        assert!(open(&lines).press(Buttons::X).outcome().is_some(), "{lines}");
    }
}

#[test]
fn a_puzzle_that_cannot_be_won_is_refused_with_the_cause() {
    let glass = "glass at=160,160 size=48,48";
    let dry = "It has a glass, but no water, no running tap and nothing to pour.";
    for (lines, cause) in [
        (glass.into(), dry),
        (
            "glass at=160,120 size=160,148\nrules no-draw pour".into(),
            "It has too little water and ink to fill its glass.",
        ),
        (format!("{glass}\ntap at=160,40 off"), dry),
        (format!("{glass}\nrules ink=0 pour"), dry),
        (
            RESTING.replace("24,24", "24,24 fixed"),
            "It has a star for a fixed shape, which can't move.",
        ),
        (RESTING.replace("280,", "340,"), "It has a star beyond the edge of the world."),
        (glass.replace("160,", "400,"), "It has a glass beyond the edge of the world."),
    ] {
        let settings = Settings::new().with("scene", scene_file(&lines));
        assert_eq!(Puzzles::new(&settings).unwrap_err().cause, cause);
    }
}

#[test]
fn a_glass_needs_no_room_among_the_shapes() {
    let at = |index: usize| format!("{},{}", 10 + index % 25 * 10, 10 + index / 25 * 10);
    let boxes: String =
        (0..Scene::SHAPES).map(|index| format!("box at={} size=6,6\n", at(index))).collect();
    let mut player =
        Player::in_scene(&format!("{boxes}glass at=290,160 size=24,24\ntap at=290,120"));
    assert!(player.tap("Go").outcome().is_some());
}

#[test]
fn a_puzzle_is_refused_if_all_of_its_goals_are_met_at_its_start() {
    let full = "glass at=160,160 size=48,48\nwater at=160,164 size=48,40";
    let touching = "ball id=ball at=60,188 size=24,24\nstar at=70,180 for=ball";
    let cause = |lines: &str| {
        Puzzles::new(&Settings::new().with("scene", scene_file(lines))).err().map(|it| it.cause)
    };
    let solved = "It is solved before it starts. If you tried it in the Sandbox, undo that.";
    for lines in [full, touching, &format!("{full}\n{touching}")] {
        assert_eq!(cause(lines).as_deref(), Some(solved));
    }
    assert_eq!(cause(&format!("{full}\n{RESTING}")), None);
}

#[test]
fn the_view_is_widened_to_the_water_that_a_glass_needs() {
    let glass = "glass at=480,450 size=48,48";
    let pool = "water at=100,460 size=100,40";
    for far in [pool, "tap at=100,460"] {
        assert!(open(&format!("{glass}\n{far}")).scene().view.shows(vec2(100.0, 460.0)), "{far}");
    }
    let supplied = open(&format!("{glass}\n{pool}\ntap at=400,350"));
    assert_eq!(supplied.scene().view, Scene::default().view);
}
