use super::BACKSPACE;
use alloc::{format, string::String};
use wobble_contracts::hash_fields;

/// A text field for a file name. While its text is selected, the next key replaces it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameField {
    text: String,
    is_selected: bool,
}
hash_fields!(NameField { text, is_selected });

impl NameField {
    /// The maximum number of letters that can be typed.
    pub const LENGTH: usize = 24;

    /// A field whose initial `text` is selected.
    pub const fn with_selected(text: String) -> Self {
        Self { text, is_selected: true }
    }

    /// The name so far.
    pub fn name(&self) -> &str {
        self.text.trim()
    }

    /// Whether the text is selected, so that the next key replaces it.
    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    /// The text to display, followed by `caret` unless it is selected.
    pub fn shown(&self, caret: char) -> String {
        if self.is_selected { self.text.clone() } else { format!("{}{caret}", self.text) }
    }

    /// Toggles the selection, so that the player can add to the text instead of replacing it.
    pub fn tap(&mut self) {
        self.is_selected ^= true;
    }

    /// Types `key`, unless it is not allowed in file names on every host.
    pub fn type_in(&mut self, key: char) {
        let is_letter = key.is_ascii_alphanumeric() || " -_!'".contains(key);
        if (is_letter || key == BACKSPACE) && core::mem::take(&mut self.is_selected) {
            self.text.clear();
        }
        if key == BACKSPACE {
            self.text.pop();
        } else if is_letter && self.text.len() < Self::LENGTH {
            self.text.push(key);
        }
    }
}
