//! Enums whose variants have a keyword for files and a label for buttons.

use alloc::{string::String, vec::Vec};

/// An enum that can be written to a file and offered as a row of buttons.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant, in the order of the buttons.
    const ALL: &[Self];

    /// The variant's keyword in a file.
    fn word(self) -> &'static str;

    /// The variant's label on a button.
    fn title(self) -> &'static str;

    /// Finds the variant with this keyword.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.word() == word)
    }

    /// Lists every keyword, for an error message.
    fn words() -> String {
        Self::ALL.iter().map(|choice| choice.word()).collect::<Vec<_>>().join(", ")
    }

    /// The next variant, wrapping from the last to the first.
    fn next(self) -> Self {
        *Self::ALL.iter().skip_while(|choice| **choice != self).nth(1).unwrap_or(&Self::ALL[0])
    }
}

/// Defines an enum that is a [`Choice`].
macro_rules! choice {
    ($(#[$info:meta])* $name:ident { $($(#[$doc:meta])* $value:ident = $word:literal $title:literal,)* }) => {
        $(#[$info])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $(#[doc = concat!($title, ".")] $(#[$doc])* $value,)* }

        impl $crate::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$value),*];

            fn word(self) -> &'static str {
                match self { $(Self::$value => $word,)* }
            }

            fn title(self) -> &'static str {
                match self { $(Self::$value => $title,)* }
            }
        }

        impl wobble_contracts::hash::StateHash for $name {
            fn hash_state(&self, hasher: &mut wobble_contracts::hash::StateHasher) {
                hasher.word(*self as u32);
            }
        }
    };
}
pub(crate) use choice;
