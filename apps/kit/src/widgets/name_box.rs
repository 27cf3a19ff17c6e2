use super::BACKSPACE;
use alloc::{format, string::String};
use wobble_contracts::hash_fields;

/// A file's name, while it is typed. The first key replaces a name that is only on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameBox {
    text: String,
    is_offered: bool,
}
hash_fields!(NameBox { text, is_offered });

impl NameBox {
    /// The most letters that can be typed.
    pub const LENGTH: usize = 24;

    /// A box with `text` on offer.
    pub const fn offering(text: String) -> Self {
        Self { text, is_offered: true }
    }

    /// The name so far.
    pub fn name(&self) -> &str {
        self.text.trim()
    }

    /// Whether the next key replaces it.
    pub fn is_offered(&self) -> bool {
        self.is_offered
    }

    /// What to show: the text, and a `caret` unless it is on offer.
    pub fn shown(&self, caret: char) -> String {
        if self.is_offered { self.text.clone() } else { format!("{}{caret}", self.text) }
    }

    /// A tap takes up the offer, to add to it. Another puts it on offer again.
    pub fn tap(&mut self) {
        self.is_offered ^= true;
    }

    /// Types `key`, unless some host's files could not have it in their names.
    pub fn type_in(&mut self, key: char) {
        let is_letter = key.is_ascii_alphanumeric() || " -_!'".contains(key);
        if (is_letter || key == BACKSPACE) && core::mem::take(&mut self.is_offered) {
            self.text.clear();
        }
        if key == BACKSPACE {
            self.text.pop();
        } else if is_letter && self.text.len() < Self::LENGTH {
            self.text.push(key);
        }
    }
}
