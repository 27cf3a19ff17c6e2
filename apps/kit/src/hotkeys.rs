//! Buttons and keys that the player can bind to commands.

use alloc::string::{String, ToString};
use core::fmt;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::input::Buttons;

/// The buttons that no host, cursor or menu needs.
const BINDABLE: Buttons = Buttons::X
    .union(Buttons::Y)
    .union(Buttons::L)
    .union(Buttons::R)
    .union(Buttons::ZL)
    .union(Buttons::ZR);

/// A button of the console, or a key of a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// One of X, Y, L, R, ZL and ZR.
    Button(Buttons),
    /// A printable ASCII character, in lower case.
    Key(char),
}

impl Trigger {
    /// The triggers among one frame's pressed buttons and typed keys.
    pub fn all(pressed: Buttons, typed: &str) -> impl Iterator<Item = Self> {
        (pressed & BINDABLE).iter().map(Self::Button).chain(typed.chars().filter_map(Self::key))
    }

    fn key(key: char) -> Option<Self> {
        key.is_ascii_graphic().then(|| Self::Key(key.to_ascii_lowercase()))
    }

    /// Parses a trigger from its `Display` form, such as `ZL` or `key:z`.
    pub fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().strip_prefix("key:") {
            Some(key) => key.parse().ok().and_then(Self::key),
            None => Buttons::from_name(&word.to_ascii_uppercase())
                .filter(|button| BINDABLE.contains(*button))
                .map(Self::Button),
        }
    }

    /// The label that is printed on the button or key.
    pub fn legend(self) -> String {
        match self {
            Self::Button(_) => self.to_string(),
            Self::Key(key) => key.to_ascii_uppercase().into(),
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Button(button) => {
                button.iter_names().try_for_each(|(name, _)| out.write_str(name))
            }
            Self::Key(key) => write!(out, "key:{key}"),
        }
    }
}

/// Binds at most one button and one key to each of `N` commands, which are identified by index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hotkeys<const N: usize>([Binding; N]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Binding {
    button: Buttons,
    key: Option<char>,
}

impl StateHash for Binding {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.button.bits()).add(&self.key);
    }
}

impl<const N: usize> Default for Hotkeys<N> {
    fn default() -> Self {
        Self([Binding::default(); N])
    }
}

impl<const N: usize> Hotkeys<N> {
    /// Binds `trigger` to `command`, and unbinds it from any other command.
    pub fn bind(&mut self, command: usize, trigger: Trigger) {
        if let Some(previous) = self.command_of(trigger) {
            match trigger {
                Trigger::Button(_) => self.0[previous].button = Buttons::empty(),
                Trigger::Key(_) => self.0[previous].key = None,
            }
        }
        match trigger {
            Trigger::Button(button) => self.0[command].button = button,
            Trigger::Key(key) => self.0[command].key = Some(key),
        }
    }

    /// Leaves `command` with no button and no key.
    pub fn unbind(&mut self, command: usize) {
        self.0[command] = Binding::default();
    }

    /// The button of `command`, or the empty set.
    pub fn button(&self, command: usize) -> Buttons {
        self.0[command].button
    }

    /// The button and the key of `command`, if it has them.
    pub fn triggers(&self, command: usize) -> impl Iterator<Item = Trigger> {
        self.button(command)
            .iter()
            .map(Trigger::Button)
            .chain(self.0[command].key.map(Trigger::Key))
    }

    /// The command that has `trigger`.
    pub fn command_of(&self, trigger: Trigger) -> Option<usize> {
        (0..N).find(|command| self.triggers(*command).any(|own| own == trigger))
    }
}

impl<const N: usize> StateHash for Hotkeys<N> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}
