//! Every key: what it does, and where the console shows it.

use winit::keyboard::{Key as Typed, NamedKey};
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
    Quit,
}

/// How a key is drawn.
#[derive(Clone, Copy, Debug)]
pub enum Look {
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
    pub look: Look,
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
    key("P", Action::Pause, Look::Cap("pause"), [-86.0, 62.0]),
    key("N", Action::Step, Look::Cap("step"), [-86.0, 90.0]),
    key("S", Action::Screenshot, Look::Cap("screenshot"), [-86.0, 118.0]),
    key("C", Action::Record, Look::Cap("record"), [-86.0, 146.0]),
    key("0", Action::Menu, Look::Cap("all apps"), [-86.0, 202.0]),
    key("Esc", Action::Quit, Look::Cap("quit"), [-86.0, 174.0]),
    key("1", Action::Tilt(LEFT), Look::Cap("tilt left"), [425.0, 62.0]),
    key("2", Action::Tilt(RIGHT), Look::Cap("tilt right"), [425.0, 90.0]),
    key("3", Action::Tilt(UP), Look::Cap("tilt up"), [425.0, 118.0]),
    key("4", Action::Tilt(DOWN), Look::Cap("tilt down"), [425.0, 146.0]),
    #[cfg(feature = "sound")]
    key("M", Action::Mute, Look::Cap("mute"), [425.0, 174.0]),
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

/// What a key of the keyboard does. Letters go by what they type, so the labels hold on any layout.
pub fn action_of(typed: &Typed) -> Option<Action> {
    let label = match typed {
        Typed::Character(text) => text,
        Typed::Named(NamedKey::ArrowLeft) => "Left",
        Typed::Named(NamedKey::ArrowRight) => "Right",
        Typed::Named(NamedKey::ArrowUp) => "Up",
        Typed::Named(NamedKey::ArrowDown) => "Down",
        Typed::Named(NamedKey::Enter) => "Enter",
        Typed::Named(NamedKey::Escape) => "Esc",
        Typed::Named(NamedKey::Space) => "P",
        Typed::Named(NamedKey::Tab) => "Tab",
        _ => return None,
    };
    KEYS.iter().find(|key| key.label.eq_ignore_ascii_case(label)).map(|key| key.action)
}

/// The characters that an app is given for a key.
pub fn text_of(typed: &Typed) -> &str {
    match typed {
        Typed::Named(NamedKey::Enter) => "\n",
        _ => typed.to_text().unwrap_or_default(),
    }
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
        match self.look {
            Look::Cap(_) => [22.0, 20.0],
            Look::Round(_) => [28.0; 2],
            Look::Pill(_) => [42.0, 17.0],
            Look::Arm | Look::Letter => [20.0; 2],
        }
    }
}

const fn key(label: &'static str, action: Action, look: Look, centre: [f32; 2]) -> Key {
    Key { label, action, look, centre }
}

const fn pill(label: &'static str, button: Buttons, name: &'static str, centre: [f32; 2]) -> Key {
    key(label, Action::Button(button), Look::Pill(name), centre)
}

const fn round(label: &'static str, button: Buttons, way: [i16; 2], colors: [u32; 2]) -> Key {
    key(label, Action::Button(button), Look::Round(colors), around(FACE_BUTTONS, way, 29.0))
}

const fn arm(label: &'static str, button: Buttons, way: [i16; 2]) -> Key {
    key(label, Action::Button(button), Look::Arm, around(D_PAD, way, 20.0))
}

const fn letter(label: &'static str, way: [i16; 2]) -> Key {
    key(label, Action::Stick(way), Look::Letter, around(CIRCLE_PAD, way, 38.0))
}

/// The point `distance` from `centre`, along `way`.
pub const fn around(centre: [f32; 2], way: [i16; 2], distance: f32) -> [f32; 2] {
    [centre[0] + way[0] as f32 * distance, centre[1] + way[1] as f32 * distance]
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
            assert_eq!(
                action_of(&Typed::Character(key.label.to_lowercase().into())),
                Some(key.action)
            );
            assert_eq!(action_at(key.centre), Some(key.action));
        }
    }
}
