//! What a press on the keyboard means: a control, a shortcut or text.

use super::keys::{self, Action};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use wobble_contracts::host::key;

pub struct KeyPress<'a> {
    pub logical: &'a Key,
    pub physical: PhysicalKey,
    pub modifiers: ModifiersState,
    pub is_repeat: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    Action(Action),
    /// Characters for the app.
    Text(String),
}

impl KeyPress<'_> {
    /// `wants_text` says whether the app is asking for text.
    pub fn meaning(&self, wants_text: bool) -> Option<Meaning> {
        let is_command = self.modifiers.control_key() || self.modifiers.super_key();
        if is_command {
            return self.shortcut();
        }
        // Alt-Tab and the like are the desktop's, but a Mac's Option key types characters.
        if self.modifiers.alt_key() && !(wants_text && cfg!(target_os = "macos")) {
            return None;
        }
        let text = self.text();
        match keys::action_of(&self.label()) {
            Some(action) if action == Action::Back || !wants_text || text.is_empty() => {
                (!self.is_repeat || action == Action::Step).then_some(Meaning::Action(action))
            }
            _ => (!text.is_empty()).then_some(Meaning::Text(text)),
        }
    }

    fn shortcut(&self) -> Option<Meaning> {
        let is_ctrl = self.modifiers.control_key();
        if self.modifiers.alt_key() || !(is_ctrl || cfg!(target_os = "macos")) {
            return None;
        }
        match self.label().to_ascii_uppercase().as_str() {
            "Z" if self.modifiers.shift_key() => Some(Meaning::Text(key::REDO.into())),
            "Z" => Some(Meaning::Text(key::UNDO.into())),
            "Y" => Some(Meaning::Text(key::REDO.into())),
            "Q" | "W" => Some(Meaning::Action(Action::Quit)),
            // As in the terminal.
            "C" if is_ctrl => Some(Meaning::Action(Action::Quit)),
            _ => None,
        }
    }

    fn text(&self) -> String {
        match self.logical {
            Key::Named(NamedKey::Enter) => key::ENTER.into(),
            logical => logical.to_text().unwrap_or_default().into(),
        }
    }

    /// The key's label in [`keys::KEYS`].
    fn label(&self) -> String {
        let label = match self.logical {
            Key::Character(text) => return self.label_of_character(text),
            Key::Named(NamedKey::ArrowLeft) => "Left",
            Key::Named(NamedKey::ArrowRight) => "Right",
            Key::Named(NamedKey::ArrowUp) => "Up",
            Key::Named(NamedKey::ArrowDown) => "Down",
            Key::Named(NamedKey::Enter) => "Enter",
            Key::Named(NamedKey::Escape) => "Esc",
            Key::Named(NamedKey::Space) => "P",
            Key::Named(NamedKey::Tab) => "Tab",
            _ => "",
        };
        label.into()
    }

    /// A Latin letter goes by what it types, so the labels hold on any Latin layout. Other letters,
    /// and digits that would need Shift as on AZERTY, go by their place.
    fn label_of_character(&self, text: &str) -> String {
        let PhysicalKey::Code(code) = self.physical else { return text.into() };
        // The codes have the W3C's names, such as `KeyA` and `Digit1`.
        let code = format!("{code:?}");
        let letter = code.strip_prefix("Key").filter(|_| !text.is_ascii());
        let digit = code.strip_prefix("Digit").filter(|_| !self.modifiers.shift_key());
        letter.or(digit).unwrap_or(text).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::KeyCode;
    use wobble_contracts::input::Buttons;

    const NONE: ModifiersState = ModifiersState::empty();
    const CTRL: ModifiersState = ModifiersState::CONTROL;
    const SHIFT: ModifiersState = ModifiersState::SHIFT;

    fn press(logical: &Key, code: KeyCode, modifiers: ModifiersState) -> KeyPress<'_> {
        KeyPress { logical, physical: code.into(), modifiers, is_repeat: false }
    }

    fn text(character: char) -> Option<Meaning> {
        Some(Meaning::Text(character.into()))
    }

    fn action(action: Action) -> Option<Meaning> {
        Some(Meaning::Action(action))
    }

    #[test]
    fn shortcuts_work_on_any_layout_and_while_typing() {
        for (typed, code, modifiers, expected) in [
            ("z", KeyCode::KeyZ, CTRL, text(key::UNDO)),
            ("Z", KeyCode::KeyZ, CTRL, text(key::UNDO)), // Caps Lock
            ("z", KeyCode::KeyY, CTRL, text(key::UNDO)), // QWERTZ
            ("я", KeyCode::KeyZ, CTRL, text(key::UNDO)),
            ("Z", KeyCode::KeyZ, CTRL | SHIFT, text(key::REDO)),
            ("y", KeyCode::KeyY, CTRL, text(key::REDO)),
            ("q", KeyCode::KeyQ, CTRL, action(Action::Quit)),
            ("a", KeyCode::KeyA, CTRL, None),
        ] {
            let logical = Key::Character(typed.into());
            for wants_text in [false, true] {
                assert_eq!(
                    press(&logical, code, modifiers).meaning(wants_text),
                    expected,
                    "{typed}"
                );
            }
        }
    }

    #[test]
    fn a_key_is_a_control_on_any_layout_until_the_app_wants_text() {
        for (typed, code, modifiers, expected) in [
            ('a', KeyCode::KeyQ, NONE, action(Action::Button(Buttons::A))),
            ('ф', KeyCode::KeyA, NONE, action(Action::Button(Buttons::A))),
            ('&', KeyCode::Digit1, NONE, action(Action::Tilt([-1, 0]))),
            ('!', KeyCode::Digit1, SHIFT, text('!')),
            ('z', KeyCode::KeyZ, NONE, text('z')),
        ] {
            let logical = Key::Character(typed.to_string().into());
            let press = press(&logical, code, modifiers);
            assert_eq!([false, true].map(|wants| press.meaning(wants)), [expected, text(typed)]);
        }
    }

    #[test]
    fn holding_escape_goes_back_only_once() {
        let logical = Key::Named(NamedKey::Escape);
        let first = press(&logical, KeyCode::Escape, NONE);
        let repeat = KeyPress { is_repeat: true, ..first };
        for wants_text in [false, true] {
            assert_eq!(first.meaning(wants_text), action(Action::Back));
            assert_eq!(repeat.meaning(wants_text), None);
        }
    }
}
