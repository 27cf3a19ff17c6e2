//! Every key: what it does, and where the console shows it.

use wobble_contracts::input::Buttons;

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Button(Buttons),
    /// Pushes the circle pad this way.
    Stick([i16; 2]),
    /// Tips the console this way.
    Tilt([i16; 2]),
    Pause,
    Step,
    Screenshot,
    Record,
    #[cfg(feature = "sound")]
    Mute,
    /// Back to the menu of apps.
    Menu,
    /// Closes what is open in the app, or else goes to the menu of apps.
    Back,
    Quit,
}

/// How a key is drawn.
#[derive(Clone, Copy, Debug)]
pub enum KeyStyle {
    /// A keycap, with what it does beside it.
    Cap(&'static str),
    /// A round button of these colours.
    Round([u32; 2]),
    /// A long button, with its name on the console under it.
    Pill(&'static str),
    /// An arm of the d-pad.
    Arm,
    /// A letter by the circle pad.
    Letter,
}

#[derive(Debug)]
pub struct Key {
    /// What is printed on the keyboard's key.
    pub label: &'static str,
    pub action: Action,
    pub style: KeyStyle,
    /// In the console's pixels, from the top screen's corner.
    pub centre: [f32; 2],
}

pub const CIRCLE_PAD: [f32; 2] = [-36.0, 384.0];
pub const D_PAD: [f32; 2] = [-36.0, 484.0];
const FACE_BUTTONS: [f32; 2] = [436.0, 400.0];

const LEFT: [i16; 2] = [-1, 0];
const RIGHT: [i16; 2] = [1, 0];
const UP: [i16; 2] = [0, -1];
const DOWN: [i16; 2] = [0, 1];

pub const KEYS: &[Key] = &[
    key("P", Action::Pause, KeyStyle::Cap("pause"), [-86.0, 62.0]),
    key("N", Action::Step, KeyStyle::Cap("step"), [-86.0, 90.0]),
    key("S", Action::Screenshot, KeyStyle::Cap("screenshot"), [-86.0, 118.0]),
    key("C", Action::Record, KeyStyle::Cap("record"), [-86.0, 146.0]),
    key("Esc", Action::Back, KeyStyle::Cap("back"), [-86.0, 174.0]),
    key("0", Action::Menu, KeyStyle::Cap("all apps"), [-86.0, 202.0]),
    key("1", Action::Tilt(LEFT), KeyStyle::Cap("tilt left"), [425.0, 62.0]),
    key("2", Action::Tilt(RIGHT), KeyStyle::Cap("tilt right"), [425.0, 90.0]),
    key("3", Action::Tilt(UP), KeyStyle::Cap("tilt up"), [425.0, 118.0]),
    key("4", Action::Tilt(DOWN), KeyStyle::Cap("tilt down"), [425.0, 146.0]),
    #[cfg(feature = "sound")]
    key("M", Action::Mute, KeyStyle::Cap("mute"), [425.0, 174.0]),
    pill("L", Buttons::L, "L", [-62.0, 302.0]),
    pill("Q", Buttons::ZL, "ZL", [-10.0, 302.0]),
    pill("E", Buttons::ZR, "ZR", [410.0, 302.0]),
    pill("R", Buttons::R, "R", [462.0, 302.0]),
    pill("Tab", Buttons::SELECT, "SELECT", [410.0, 500.0]),
    pill("Enter", Buttons::START, "START", [462.0, 500.0]),
    round("A", Buttons::A, RIGHT, [0xffb0cf, 0xff5f9e]),
    round("B", Buttons::B, DOWN, [0xfff1a6, 0xffd23f]),
    round("X", Buttons::X, UP, [0xb4f3fb, 0x3fd0e8]),
    round("Y", Buttons::Y, LEFT, [0xffdcae, 0xffb45c]),
    arm("Left", Buttons::LEFT, LEFT),
    arm("Right", Buttons::RIGHT, RIGHT),
    arm("Up", Buttons::UP, UP),
    arm("Down", Buttons::DOWN, DOWN),
    letter("F", LEFT),
    letter("H", RIGHT),
    letter("T", UP),
    letter("G", DOWN),
];

/// What the key with this label does.
pub fn action_of(label: &str) -> Option<Action> {
    KEYS.iter().find(|key| key.label.eq_ignore_ascii_case(label)).map(|key| key.action)
}

/// What a click at a point of the console does.
pub fn action_at(point: [f32; 2]) -> Option<Action> {
    let is_hit = |key: &&Key| {
        (0..2).all(|axis| (point[axis] - key.centre[axis]).abs() <= key.size()[axis] / 2.0)
    };
    KEYS.iter().find(is_hit).map(|key| key.action)
}

impl Key {
    /// Width and height.
    pub fn size(&self) -> [f32; 2] {
        match self.style {
            KeyStyle::Cap(_) => [22.0, 20.0],
            KeyStyle::Round(_) => [28.0; 2],
            KeyStyle::Pill(_) => [42.0, 17.0],
            KeyStyle::Arm | KeyStyle::Letter => [20.0; 2],
        }
    }
}

const fn key(label: &'static str, action: Action, style: KeyStyle, centre: [f32; 2]) -> Key {
    Key { label, action, style, centre }
}

const fn pill(label: &'static str, button: Buttons, name: &'static str, centre: [f32; 2]) -> Key {
    key(label, Action::Button(button), KeyStyle::Pill(name), centre)
}

const fn round(label: &'static str, button: Buttons, direction: [i16; 2], colors: [u32; 2]) -> Key {
    key(
        label,
        Action::Button(button),
        KeyStyle::Round(colors),
        offset(FACE_BUTTONS, direction, 29.0),
    )
}

const fn arm(label: &'static str, button: Buttons, direction: [i16; 2]) -> Key {
    key(label, Action::Button(button), KeyStyle::Arm, offset(D_PAD, direction, 20.0))
}

const fn letter(label: &'static str, direction: [i16; 2]) -> Key {
    key(label, Action::Stick(direction), KeyStyle::Letter, offset(CIRCLE_PAD, direction, 38.0))
}

/// The point `distance` from `centre`, along `direction`.
pub const fn offset(centre: [f32; 2], direction: [i16; 2], distance: f32) -> [f32; 2] {
    [centre[0] + direction[0] as f32 * distance, centre[1] + direction[1] as f32 * distance]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_has_a_key() {
        for button in Buttons::all() {
            assert!(KEYS.iter().any(|key| key.action == Action::Button(button)), "{button:?}");
        }
    }

    #[test]
    fn no_key_hides_another_on_the_keyboard_or_the_console() {
        for key in KEYS {
            assert_eq!(action_of(&key.label.to_lowercase()), Some(key.action));
            assert_eq!(action_at(key.centre), Some(key.action));
        }
    }
}
