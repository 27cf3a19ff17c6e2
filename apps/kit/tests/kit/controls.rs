use wobble_contracts::Surface;
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_core::vec2;
use wobble_kit::{Controls, Stylus};

/// What the stylus does in the last of these frames.
fn after(frames: &[&[Touch]]) -> Option<Stylus> {
    let mut controls = Controls::default();
    let inputs =
        frames.iter().map(|touches| touches.iter().copied().fold(Input::default(), Input::touch));
    inputs.fold(None, |_, input| controls.read(&input).stylus)
}

#[test]
fn a_held_button_is_pressed_once() {
    let mut controls = Controls::default();
    let held = [Buttons::A, Buttons::A | Buttons::B, Buttons::empty(), Buttons::A];
    let pressed = held.map(|buttons| controls.read(&Input::default().buttons(buttons)).pressed);
    assert_eq!(pressed, [Buttons::A, Buttons::B, Buttons::empty(), Buttons::A]);
}

#[test]
fn a_stroke_that_wanders_and_comes_back_is_no_tap() {
    let lift = |x| {
        after(&[&[Touch::stylus(10, 10)], &[Touch::stylus(x, 10)], &[Touch::stylus(10, 10)], &[]])
    };
    assert!(matches!(lift(17), Some(Stylus::Lifted(contact)) if contact.is_tap()));
    assert!(matches!(lift(18), Some(Stylus::Lifted(contact)) if !contact.is_tap()));
}

#[test]
fn a_second_finger_and_the_top_screen_do_not_disturb_the_stylus() {
    let stylus = Touch::stylus(10, 20);
    let finger = Touch::new(1, Surface::Auxiliary, 99, 99);
    let held = after(&[&[stylus], &[finger, stylus], &[finger.cancel(), stylus]]);
    assert!(matches!(held, Some(Stylus::Held(contact)) if contact.point == vec2(50.0, 316.0)));
    assert_eq!(after(&[&[stylus], &[finger, stylus.cancel()]]), Some(Stylus::Cancelled));
    assert_eq!(after(&[&[Touch::new(0, Surface::Primary, 5, 5)]]), None);
}
