//! The example, played by a script and compared with its recording.

use crate::app::ToyBox;
use crate::{Screen, wants_another_frame};
use egui::{Pos2, Ui, pos2};
use wobble_op_script::Playback;

/// The panel's margin, which is where the stage's coordinates start.
const MARGIN: f32 = 8.0;

fn centre_of(toys: &ToyBox, name: &str) -> Pos2 {
    let at = toys.stage.physics.body(toys.stage.find(name).unwrap()).unwrap().position();
    pos2(at.x + MARGIN, at.y + MARGIN)
}

fn show(toys: &mut ToyBox) -> impl FnMut(&mut Ui) {
    |ui| toys.ui(ui).unwrap()
}

#[test]
fn a_session_matches_its_recording_and_replays_to_the_same_bits() {
    let mut screen = Screen::new(60.0);
    let mut toys = ToyBox::new().unwrap();
    toys.stage.physics.start();
    screen.run(90, show(&mut toys));
    assert!(centre_of(&toys, "physics").y > 300.0, "the tags have fallen");

    let [first, second] = ["Hop", "Shuffle"].map(|name| centre_of(&toys, name));
    screen.click(first, show(&mut toys));
    screen.run(12, show(&mut toys));
    assert!(centre_of(&toys, "Hop").y < first.y - 20.0, "it has hopped");
    screen.click(second, show(&mut toys));
    screen.run(70, show(&mut toys));
    assert!(centre_of(&toys, "Hop").x > centre_of(&toys, "Toss").x, "the first has gone last");

    screen.drag(centre_of(&toys, "physics"), pos2(380.0, 150.0), 20, show(&mut toys));
    assert!(centre_of(&toys, "physics").distance(pos2(380.0, 150.0)) < 50.0, "it was dragged");
    screen.click(centre_of(&toys, "Toss"), show(&mut toys));
    screen.run(20, show(&mut toys));

    let recording = toys.stage.physics.stop();
    recording.assert_matches("tests/golden/toy-box.ops");
    let mut playback = Playback::new(&recording.tape).unwrap();
    while playback.step().unwrap().is_some() {}
    assert_eq!(playback.player().engine().physics.state_hash(), toys.stage.physics.state_hash());

    assert!(!wants_another_frame(&screen.run(600, show(&mut toys))), "it comes to rest");
}

#[test]
fn a_slider_that_has_fallen_still_slides() {
    let mut screen = Screen::new(60.0);
    let mut toys = ToyBox::new().unwrap();
    screen.run(240, show(&mut toys));
    let centre = centre_of(&toys, "volume");
    toys.stage.physics.start();
    screen.drag(centre - egui::vec2(40.0, 0.0), centre + egui::vec2(60.0, 0.0), 5, show(&mut toys));
    assert_eq!(toys.volume, 1.0);
    assert!(!toys.stage.physics.stop().tape.contains(" grab "), "the body was left alone");
}
