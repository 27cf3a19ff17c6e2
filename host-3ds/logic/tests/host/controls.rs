use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use wobble_3ds_logic::Reading;
use wobble_contracts::input::{Stick, Tilt, Touch};

/// The console tipped toward the owner by `pitch`, then with its right edge lowered by `roll`.
fn held(pitch: f64, roll: f64) -> Reading {
    let pitch = pitch.to_radians();
    let roll = roll.to_radians();
    let pull = [roll.sin(), roll.cos() * pitch.cos(), roll.cos() * pitch.sin()];
    let acceleration = pull.map(|share| (-512.0 * share).round() as i16).into();
    Reading { acceleration, ..Reading::default() }
}

fn settled(rig: &mut Rig, reading: Reading) -> Tilt {
    rig.hold(reading, 40);
    rig.input(reading).tilt
}

#[test]
fn each_key_has_its_bit_in_a_tape() {
    use key::*;
    let mut rig = Rig::new();
    let pairs = [(UP, 0x10), (RIGHT, 0x20), (DOWN, 0x40), (LEFT, 0x80), (L, 0x100), (R, 0x200)];
    let more = [(ZL, 0x400), (ZR, 0x800), (X, 0x1000), (A, 0x2000), (B, 0x4000), (Y, 0x8000)];
    for (key, bit) in [pairs, more].concat() {
        assert_eq!(rig.input(keys(key | CIRCLE_PAD_UP)).buttons.bits(), bit);
    }
}

#[test]
fn sticks_follow_the_tape_formats_formula() {
    let mut rig = Rig::new();
    for (raw, x, y) in [
        ((0, 0), 128, 128),
        ((156, 156), 255, 1),
        ((-156, -156), 1, 255),
        ((-1, 100), 128, 47),
        ((i16::MIN, i16::MIN), 0, 255),
    ] {
        let input = rig.input(Reading { circle_pad: raw, ..Reading::default() });
        assert_eq!((input.stick, input.right_stick), (Stick { x, y }, Stick::CENTRE));
        let input = rig.input(Reading { c_stick: raw, ..Reading::default() });
        assert_eq!((input.stick, input.right_stick), (Stick::CENTRE, Stick { x, y }));
    }
}

#[test]
fn the_stylus_is_one_contact_until_it_lifts() {
    let mut rig = Rig::new();
    assert_eq!(rig.input(stylus(160, 180)).touches, [Touch::stylus(160, 180)]);
    assert_eq!(rig.input(stylus(0, 0)).touches, [Touch::stylus(0, 0)]);
    assert_eq!(rig.input(Reading::default()).touches, []);
}

#[test]
fn however_the_console_is_held_at_first_is_level() {
    for (pitch, roll) in [(0.0, 0.0), (40.0, 0.0), (90.0, 0.0), (30.0, 80.0)] {
        let mut rig = Rig::new();
        // The accelerometer takes a while to start.
        rig.idle(10);
        rig.hold(held(pitch, roll), 100);
        assert!(inputs().iter().all(|input| input.tilt == Tilt::default()));
    }
}

#[test]
fn tilt_is_the_sine_of_the_angle_and_returns_to_exactly_level() {
    let mut rig = Rig::new();
    rig.hold(held(0.0, 0.0), 30);
    assert_eq!(settled(&mut rig, held(0.0, 30.0)), Tilt { x: 500, y: 0 });
    assert_eq!(settled(&mut rig, held(0.0, -90.0)), Tilt { x: -1000, y: 0 });
    assert_eq!(settled(&mut rig, held(30.0, 0.0)), Tilt { x: 0, y: 500 });
    let knock = Reading { acceleration: (i16::MIN, 0, i16::MAX), ..Reading::default() };
    assert_eq!(settled(&mut rig, knock), Tilt { x: 1000, y: -1000 });
    assert_eq!(settled(&mut rig, held(0.0, 0.0)), Tilt::default());
}

#[test]
fn a_shaky_hand_changes_the_tilt_at_most_once_at_any_angle() {
    for tenths in 0..100 {
        let mut rig = Rig::new();
        rig.hold(held(40.0, 0.0), 30);
        let roll = f64::from(tenths) / 10.0;
        rig.hold(held(40.0, roll), 40);
        // A tremor of a degree each way, at 9 Hz.
        (0..120).for_each(|frame| rig.hold(held(40.0, roll + f64::from(frame).sin()), 1));
        let changes = inputs()[70..].windows(2).filter(|pair| pair[0].tilt != pair[1].tilt).count();
        assert!(changes <= 1, "{changes} changes at {roll} degrees");
    }
}

#[test]
fn the_menu_levels_the_console_again_and_can_turn_tilt_off() {
    let mut rig = Rig::new();
    rig.hold(held(0.0, 0.0), 30);
    rig.press(key::SELECT);
    rig.press(key::B);
    assert_eq!(settled(&mut rig, held(0.0, 30.0)), Tilt::default());
    assert_eq!(settled(&mut rig, held(0.0, 0.0)), Tilt { x: -500, y: 0 });

    rig.choose(Row::Tilt);
    rig.press(key::B);
    rig.hold(held(0.0, 0.0), 30);
    assert_eq!(settled(&mut rig, held(0.0, 30.0)), Tilt::default());
}
